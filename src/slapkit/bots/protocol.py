"""What a bot is."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Protocol, runtime_checkable

import attrs

from slapkit._support.checks import check, seat_among, shown
from slapkit.actions import Action
from slapkit.errors import InvalidType
from slapkit.view import View


@attrs.frozen(weakref_slot=False)
class Intent:
    """What a bot means to do, unless something else happens first.

    Attributes:
        action: A play, slap, collect or leave of the bot's own seat.
        delay: How many seconds it takes to do it.
    """

    action: Action
    delay: float = 0.0

    def __attrs_post_init__(self) -> None:
        check.instance(self.action, "an intent's action", Action)
        object.__setattr__(self, "delay", check.number(self.delay, "an intent's delay", 0))


@runtime_checkable
class Bot(Protocol):
    """Anything with a `decide` method. It may keep whatever memory it likes."""

    def decide(self, view: View, rng: Random, /) -> Intent | None:
        """Say what to do about this view, or `None` to wait.

        A bot is shown a view at the start and after every action, the last included. It must act
        when it has the turn. Draw any randomness from `rng`, so that a seed repeats the game.
        """


def as_bots(bots: Iterable[Bot]) -> tuple[Bot, ...]:
    """Check that each item of a list is a bot, and return them as a tuple."""
    seated = check.ordered(bots, "bots, one for each seat,")
    for bot in seated:
        if isinstance(bot, type) or not callable(getattr(bot, "decide", None)):
            raise InvalidType(
                f"a bot is an instance with a decide method, such as HumanLike(), not {shown(bot)}"
            )
    return seated


def as_bots_by_seat(bots: Mapping[int, Bot] | None, seats: int) -> dict[int, Bot]:
    """Check the bots for a table of so many seats, and return them as a new dict."""
    if bots is None:
        return {}
    check.instance(bots, "bots", Mapping, "give them by seat, as in {1: HumanLike()}")  # type: ignore[type-abstract]
    numbers = [seat_among(seat, seats) for seat in bots]
    return dict(zip(numbers, as_bots(bots.values()), strict=True))


def bot_randomness(seed: int | str | None) -> Random:
    """Return the bots' generator. It differs from the deal's, even when both have the same seed."""
    return Random(None if seed is None else f"bots {check.seed(seed)}")
