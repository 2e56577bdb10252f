"""What a host's snapshot holds beside its referee: the table's settings and tally, and the bots."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from slapkit._support.checks import check
from slapkit._support.frozen import OMIT_DEFAULT
from slapkit.bots import Bot, HumanLike, Rival
from slapkit.errors import InvalidValue
from slapkit.formats.data import from_data, to_data
from slapkit.host.news import StoredFeed
from slapkit.penalties import NoPenalty
from slapkit.referee.arbitration import Arbiter
from slapkit.referee.cooldowns import USUAL_COOLDOWN

_BUILT_IN: dict[str, Any] = {"human_like": HumanLike, "rival": Rival}


@attrs.frozen
class StoredBot:
    """One bot, which may be in several seats. Only a built-in one has a `kind` and `settings`."""

    seats: tuple[int, ...]
    kind: str | None
    settings: object
    state: object


@attrs.frozen(kw_only=True)
class Evening:
    """What lasts from one game to the next at a table.

    Attributes:
        seed: The host's seed, for repeatable deals.
        earlier_wins: The games that each seat won before this one.
        first: The seat that played first in this game.
        clockwise: The direction that this game began in.
        people: The seats that a person has had. A bot in one of them is a stand-in.
    """

    seed: str | None = None
    earlier_wins: tuple[int, ...] = ()
    first: int = 0
    clockwise: bool = True
    people: frozenset[int] = frozenset()


@attrs.frozen(kw_only=True)
class StoredHost:
    """A host's snapshot. Version 1 had no `evening`, and kept the cooldowns here."""

    bots: tuple[StoredBot, ...]
    news: StoredFeed
    offset: float
    tempo: float
    round_trips: tuple[tuple[int, tuple[float, ...]], ...]
    evening: Evening | None = None
    log: str | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    cooldown: float | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    cooling_until: tuple[tuple[int, float], ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)


def with_old_cooldowns(arbiter: Arbiter, stored: StoredHost) -> Arbiter:
    """Move the cooldowns of a version 1 snapshot into its referee."""
    if stored.cooldown is None:
        return arbiter
    game = arbiter.game
    default = USUAL_COOLDOWN if game.rules.wrong_slap == NoPenalty() else 0.0
    present = set(range(len(game.names))) - game.state.gone
    running = [
        pair for pair in stored.cooling_until if pair[0] in present and pair[1] > arbiter.now
    ]
    cooldown = None if stored.cooldown == default else check.number(stored.cooldown, "cooldown", 0)
    return attrs.evolve(arbiter, cooldown=cooldown, cooldowns=tuple(running))


def store_bots(bots: Mapping[int, Bot]) -> tuple[StoredBot, ...]:
    """Return what a snapshot keeps of the bots."""
    seats_of: dict[int, list[int]] = {}
    for seat in sorted(bots):
        seats_of.setdefault(id(bots[seat]), []).append(seat)
    return tuple(_stored(bots[seats[0]], tuple(seats)) for seats in seats_of.values())


def _stored(bot: Any, seats: tuple[int, ...]) -> StoredBot:
    kind = next((kind for kind, cls in _BUILT_IN.items() if type(bot) is cls), None)
    state = bot.getstate() if hasattr(bot, "getstate") else None
    return StoredBot(seats, kind, to_data(bot) if kind else None, state)


def restore_bots(stored: Iterable[StoredBot], given: Mapping[int, Bot]) -> dict[int, Bot]:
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
