"""What a penalty is told, and what it may answer.

The engine carries sanctions out, always on the offender, so no penalty can lose or invent a card.
"""

from typing import TypeAlias

import attrs

from slapkit._support.checks import check_rule, seat_number
from slapkit._support.part import at_least
from slapkit.state import FoulKind, Place, State


@attrs.frozen
class Foul:
    """What a penalty is told.

    Attributes:
        kind: Which mistake was made.
        seat: The offender.
        against: The seat that was wronged, if any.
        nth: How many fouls of this kind the offender has made in the game, counting this one.
        repeat: Whether it had already made one since the last card was played or pile won.
        state: The table at the moment of the foul. After a missed slap, the card has landed.
    """

    kind: FoulKind
    seat: int
    against: int | None
    nth: int
    repeat: bool
    state: State


def _payee(to: int | Place) -> int | Place:
    if isinstance(to, int):
        return seat_number(to)
    return check_rule.choice(to, "where Pay sends cards, if not to a seat,", Place)


@attrs.frozen
class Pay:
    """The offender gives up cards from the front of its hand, then of its reserve.

    A short seat pays what it has.

    Attributes:
        count: How many cards.
        to: A seat or a place. Cards for the offender itself, or for a gone seat, are discarded.
    """

    count: int = attrs.field(validator=at_least(1))
    to: int | Place = attrs.field(converter=_payee)


@attrs.frozen
class Lock:
    """The offender may not slap until a pile is won.

    Attributes:
        cards: Lift it sooner, once this many more cards have been played.
    """

    cards: int | None = attrs.field(default=None, validator=attrs.validators.optional(at_least(1)))


@attrs.frozen
class Remove:
    """The offender is out of the game, and its cards are burned."""


Sanction: TypeAlias = Pay | Lock | Remove
"""One thing that a penalty does to the offender."""
