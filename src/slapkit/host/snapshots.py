"""A host as plain data, and back."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

import attrs

from slapkit._support.checks import check, seat_among, seconds_by_seat
from slapkit._support.frozen import OMIT_DEFAULT
from slapkit.bots import Bot, HumanLike, Rival
from slapkit.bots.protocol import as_bots_by_seat
from slapkit.errors import InvalidValue
from slapkit.formats import Plugin, dumps, loads
from slapkit.formats.data import from_data, to_data
from slapkit.formats.data.registry import as_plugins
from slapkit.formats.snapshots import HOST
from slapkit.game import Game
from slapkit.host.bot_plans import BotPlans, Question
from slapkit.host.news import Feed, StoredFeed
from slapkit.host.state import Evening, HostState
from slapkit.penalties import NoPenalty
from slapkit.referee.arbitration import Arbiter
from slapkit.referee.snapshots import restored, snapshot_of

_BUILT_IN: dict[str, Any] = {"human_like": HumanLike, "rival": Rival}


@attrs.frozen
class StoredBot:
    """One bot, which may be in several seats. Only a built-in one has a `kind` and `settings`."""

    seats: tuple[int, ...]
    kind: str | None
    settings: object
    state: object


@attrs.frozen(kw_only=True)
class StoredHost:
    """A host's snapshot. Version 1 had no `evening`, and kept the cooldowns here."""

    bots: tuple[StoredBot, ...]
    news: StoredFeed
    offset: float
    tempo: float
    round_trips: tuple[tuple[int, tuple[float, ...]], ...]
    evening: Evening | None = None
    question: Question | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    log: str | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    cooldown: float | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    cooling_until: tuple[tuple[int, float], ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)


def stored_state(state: HostState, log: bool) -> dict[str, Any]:
    """Return a host's snapshot."""
    if log and state.game._record.lacks_start:
        raise InvalidValue("this host was restored without its log: pass it to restore as game=")
    stored = StoredHost(
        bots=_store_bots(state.bots),
        news=state.feed.stored(state.game),
        offset=state.offset,
        tempo=state.last_tempo if callable(state.tempo) else state.tempo,
        round_trips=tuple(state.round_trips.items()),
        evening=state.evening,
        question=state.question,
        log=dumps(state.game) if log else None,
    )
    if (plans := state.plans).is_behind(state.game, state.bots):  # Asking them was interrupted.
        (plans := plans.draft()).drop(*plans.seats)
    parts = {"referee": snapshot_of(state.arbiter), "schedule": plans.stored()}
    return HOST.sealed(stored) | parts


def restored_state(
    snapshot: object,
    bots: Mapping[int, Bot] | None,
    game: Game | None,
    plugins: Iterable[Plugin],
    now: float | None,
) -> HostState:
    """Return the state that a snapshot was taken of. The arguments are those of `Host.restore`."""
    with HOST.opened(snapshot, StoredHost) as stored:
        data = cast("dict[str, Any]", snapshot)
        if game is None and stored.log is not None:
            game = loads(stored.log, plugins=(plugins := as_plugins(plugins)))
        arbiter = restored(data.get("referee"), game, plugins)
        if arbiter.dealt_at is None:
            raise InvalidValue("its referee is not timed, so it is not a host's")
        game, seats = arbiter.game, len(arbiter.game.names)
        plans = BotPlans.restore(data.get("schedule"), game=game)
        for seat, trips in stored.round_trips:
            seconds_by_seat({seat: min(trips, default=-1)}, "a round trip", [0] * seats)
        with_bots = {seat_among(seat, seats) for bot in stored.bots for seat in bot.seats}
        if not with_bots >= plans.seats:
            raise InvalidValue("its bots are not those that its schedule has plans for")
        for time in (stored.question.at, stored.question.retry_at) if stored.question else ():
            check.number(time, "the time of a question")
        evening = stored.evening or Evening(people=frozenset(range(seats)) - with_bots)
        if data["version"] < 3:  # `None` was the default then. The game in progress keeps it.
            evening = attrs.evolve(evening, auto_play_after=arbiter.play_after is None)
        return HostState(
            arbiter=_with_old_cooldowns(arbiter, stored),
            offset=check.number(stored.offset, "offset") if now is None else now - arbiter.now,
            evening=evening,
            feed=Feed.restored(stored.news, game),
            plans=plans,
            tempo=check.number(stored.tempo, "tempo", 0),
            last_tempo=stored.tempo,
            question=stored.question,
            round_trips=dict(stored.round_trips),
            just_restored=now is None,
            bots=_restore_bots(stored.bots, as_bots_by_seat(bots, seats)),  # Last: it changes them.
        )


def _with_old_cooldowns(arbiter: Arbiter, stored: StoredHost) -> Arbiter:
    """Move the cooldowns of a version 1 snapshot into its referee."""
    if stored.cooldown is None:
        return arbiter
    game = arbiter.game
    default = 3.0 if game.rules.wrong_slap == NoPenalty() else 0.0
    present = set(range(len(game.names))) - game.state.gone
    running = [
        pair for pair in stored.cooling_until if pair[0] in present and pair[1] > arbiter.now
    ]
    cooldown = None if stored.cooldown == default else check.number(stored.cooldown, "cooldown", 0)
    return attrs.evolve(arbiter, cooldown=cooldown, cooldowns=tuple(running))


def _store_bots(bots: Mapping[int, Bot]) -> tuple[StoredBot, ...]:
    """Return what a snapshot keeps of the bots."""
    seats_of: dict[int, list[int]] = {}
    for seat in sorted(bots):
        seats_of.setdefault(id(bots[seat]), []).append(seat)
    return tuple(_stored(bots[seats[0]], tuple(seats)) for seats in seats_of.values())


def _stored(bot: Any, seats: tuple[int, ...]) -> StoredBot:
    kind = next((kind for kind, cls in _BUILT_IN.items() if type(bot) is cls), None)
    state = bot.getstate() if hasattr(bot, "getstate") else None
    return StoredBot(seats, kind, to_data(bot) if kind else None, state)


def _restore_bots(stored: Iterable[StoredBot], given: Mapping[int, Bot]) -> dict[int, Bot]:
    """Return the bots by seat, each with its memory back. If that fails, no bot is changed."""
    bots: dict[int, Bot] = {}
    states: dict[int, tuple[Any, object]] = {}
    for each in stored:
        rebuilt = None if given.keys() >= set(each.seats) else _rebuilt(each)
        for seat in each.seats:
            bots[seat] = bot = given.get(seat, rebuilt)  # type: ignore[assignment]
            if each.state is not None and hasattr(bot, "setstate"):
                states[id(bot)] = bot, each.state
    done = []
    try:
        for each_bot, state in states.values():
            done.append((each_bot, each_bot.getstate()))
            each_bot.setstate(state)
    except Exception:
        for each_bot, state in done:
            each_bot.setstate(state)
        raise
    return bots


def _rebuilt(stored: StoredBot) -> Bot:
    if stored.kind not in _BUILT_IN:
        seats = ", ".join(map(str, stored.seats))
        raise InvalidValue(f"the bot in seat {seats} is not built in: pass it in bots=")
    bot: Bot = from_data(stored.settings, _BUILT_IN[stored.kind])
    return bot
