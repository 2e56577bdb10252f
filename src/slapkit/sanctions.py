"""What a penalty is told, and what it may answer.

The engine carries sanctions out, always on the offender, so no penalty can lose or invent a card.
"""

from typing import TypeAlias, cast

import attrs

from slapkit._support.checks import as_int, check_rule, seat_number
from slapkit._support.fields import at_least
from slapkit.limits import MAX_WHOLE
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


def _card_count(count: int) -> int:
    # `sys.maxsize` is a natural way to say "all", and a short seat pays what it has.
    return min(check_rule.whole(count, "count in Pay", 1, None), MAX_WHOLE)


def _payee(to: int | Place) -> int | Place:
    if as_int(to) is not None:
        return seat_number(cast("int", to))
    return check_rule.choice(to, "where Pay sends cards, if not to a seat,", Place)


@attrs.frozen
class Pay:
    """The offender gives up cards from the front of its hand, then of its reserve.

    A short seat pays what it has.

    Attributes:
        count: How many cards.
        to: A seat or a place. Cards for the offender itself, or for a gone seat, are discarded.
    """

    count: int = attrs.field(converter=_card_count)
    to: int | Place = attrs.field(converter=_payee)


@attrs.frozen
class Lock:
    """The offender may not slap until a pile is won.

    Attributes:
        cards: Lift it sooner, once this many more cards have been played.
    """

    cards: int | None = attrs.field(default=None, validator=at_least(1, optional=True))


@attrs.frozen
class Remove:
    """The offender is out of the game, and its cards are burned."""


Sanction: TypeAlias = Pay | Lock | Remove
"""One thing that a penalty does to the offender."""
