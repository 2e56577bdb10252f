"""A referee as plain data that does not grow with the game, and back."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, cast

import attrs

from slapkit._support.checks import check
from slapkit.errors import InvalidValue
from slapkit.events import Event
from slapkit.formats.data import rules_needing, to_data
from slapkit.formats.data.registry import Plugin, as_plugins, plugin_kinds, plugins_in
from slapkit.formats.migrations import with_fused_matches, with_renamed_guesses
from slapkit.formats.snapshots import REFEREE
from slapkit.game import Game, marked, resumed
from slapkit.referee.arbitration import RACING, Arbiter
from slapkit.referee.state import LEAST_PAUSE, RefereeState
from slapkit.state import State


@attrs.frozen
class _Stored:
    plugins: tuple[str, ...]
    names: tuple[str, ...]
    state: State
    times: RefereeState
    events: tuple[Event, ...] = ()
    has_history: bool = True


def snapshot_of(arbiter: Arbiter) -> dict[str, Any]:
    """Return all that is needed to go on, and no history."""
    game = arbiter.game
    times = RefereeState(
        **{name: getattr(arbiter, name) for name in attrs.fields_dict(RefereeState)}
    )
    # A timed referee is a host's, whose views must be the same after a restore as before it.
    events = () if arbiter.dealt_at is None else game.events
    has_history = bool(game.log) or game._record.lacks_start
    stored = _Stored(plugin_kinds(game.rules), game.names, game.state, times, events, has_history)
    return REFEREE.sealed(stored) | {"rules": to_data(game.rules)}


def restored(snapshot: object, game: Game | None, plugins: Iterable[Plugin]) -> Arbiter:
    """Return the arbiter that a snapshot was taken of."""
    with REFEREE.opened(with_renamed_guesses(snapshot), _Stored) as stored:
        data = cast("dict[str, Any]", snapshot)
        if game is not None:  # It brings its own plug-ins.
            own = plugins_in(check.instance(game, "game", Game).rules)
            plugins = list(dict.fromkeys([*as_plugins(plugins), *own]))
        rules = rules_needing(data.get("rules"), stored.plugins, plugins)
        if data["version"] < 3:
            rules = with_fused_matches(rules)
        here = resumed(rules, stored.state, stored.names)
        attrs.evolve(here.view(None), events=stored.events)  # This checks the events' seats.
        if _largest(data["times"]) >= 1e300:
            raise InvalidValue("it has a number that is too large")
        for problem in _problems(stored.times, here):
            raise InvalidValue(problem)
    if game and (game.rules, game.names, game.state) != (here.rules, here.names, here.state):
        raise InvalidValue(
            "this game is not in the snapshot's position: pass the game as it was when the "
            "snapshot was taken, or leave it out"
        )
    here = game or marked(here, lacks_start=stored.has_history)
    if stored.times.dealt_at is not None:
        here = marked(here, stored.events, timed=True)
    arbiter = Arbiter(game=here, **attrs.asdict(stored.times, recurse=False))
    return attrs.evolve(arbiter, held=tuple(sorted(arbiter.held, key=arbiter.order)))


def _largest(data: Any) -> float:
    """Return the size of the largest number in some plain data."""
    if type(data) in (list, dict):
        return max(map(_largest, data.values() if type(data) is dict else data), default=0)
    return abs(data) if type(data) in (int, float) else 0


def _problems(times: RefereeState, game: Game) -> Iterator[str]:
    seats, result, tick = range(len(game.names)), times.result, game.state.tick
    if len(times.lag) != len(seats) or not all(0 <= lag <= times.max_lag for lag in times.lag):
        yield "each seat needs an allowance for lag, from 0 to max_lag"
    pause = math.inf if times.play_after is None else times.play_after
    if (
        min(times.collect_after or 0, times.slap_window, times.show_delay, times.cooldown or 0) < 0
        or pause < LEAST_PAUSE
    ):
        yield "a pause is too short"
    if len(times.handicaps) > len(seats) or min(times.handicaps, default=0) < 0:
        yield "each handicap must be for a seat, and at least 0"
    if any(seat not in seats or seat in game.state.gone for seat in times.cooling):
        yield "each cooldown must be for a seat that is in the game"
    if any(length < 0 for _, length in times.sitting_out + times.short_pauses):
        yield "a cooldown or a pause cannot have a length below 0"
    showings = [
        times.showing,
        *times.earlier,
        *([result.showing, *result.earlier] if result else ()),
    ]
    past = [times.turn_at, *(showing.at for showing in showings)]
    if max(past) > times.now + times.show_delay or (times.dealt_at or -math.inf) > times.now:
        yield "it tells of times that have not come"
    if not times.showing.first_tick <= times.showing.last_tick == tick:
        yield "the pile that was shown is not the one on the table"
    if (times.ends_at is None) != (game.rules.time_limit is None):
        yield "it must say when time runs out if, and only if, the rules have a time_limit"
    if result and not (result.race.timings and result.stragglers.issubset(seats)):
        yield "its race has no winner, or waits for a seat that does not exist"
    held = [claim.timing for claim in times.held]
    for timing in (*held, *times.running, *(result.race.timings if result else ())):
        if not isinstance(timing.action, RACING) or timing.action.seat not in seats:
            yield f"{timing.action} cannot be in a race at this table"
        if min(timing.credited, timing.lag, timing.handicap) < 0:
            yield "an action in a race cannot take less than no time"
    if any(getattr(timing.action, "seen", None) != tick for timing in held):
        yield "it holds an action that was aimed at another pile"
