"""What happens at the table: every move of a card, and why.

Later releases may add kinds and fields, so match by keyword and skip what you do not know.
"""

import attrs

from slapkit._support.records import Kinded
from slapkit.actions import Source
from slapkit.card import Card, Cards
from slapkit.errors import Reason
from slapkit.match import Match
from slapkit.state import FoulKind, Place

__all__ = [
    "CardsMoved",
    "ChallengeEnded",
    "ChallengePassed",
    "ChallengeStarted",
    "ChanceSpent",
    "Ejected",
    "Event",
    "Fouled",
    "GameWon",
    "Ignored",
    "Left",
    "LockedOut",
    "LockoutLifted",
    "PileOwed",
    "PileWon",
    "Played",
    "TurnPassed",
]


@attrs.frozen
class Event(Kinded):
    """The base of all events.

    Attributes:
        seat: Whom the event is about.
        kind: The name that it has in a log and on the wire, such as `"pile_won"`.
    """

    seat: int

    def _as_shown(self) -> "Event":
        """Return what any seat may see of this event. Until a kind says, that is nothing."""
        raise NotImplementedError(f"{type(self).__name__} does not say what a seat may see of it")


class _InTheOpen(Event):
    """An event that the whole table sees, all of it."""

    __slots__ = ()

    def _as_shown(self) -> Event:
        return self


@attrs.frozen
class Played(_InTheOpen):
    """The seat put a card on the pile.

    Attributes:
        card: The card, now face up.
        source: Where it came from.
    """

    card: Card
    source: Source


@attrs.frozen
class TurnPassed(_InTheOpen):
    """The turn went to the seat from another one."""


@attrs.frozen
class ChallengeStarted(_InTheOpen):
    """The seat started a challenge, replacing any other.

    Attributes:
        chances: How many cards the answer may take.
    """

    chances: int


@attrs.frozen
class ChanceSpent(_InTheOpen):
    """The seat played a card that did not answer the challenge.

    Attributes:
        chances: How many are left.
    """

    chances: int


@attrs.frozen
class ChallengePassed(_InTheOpen):
    """The seat took over the answer from one that ran out of cards.

    Attributes:
        chances: How many it inherits.
    """

    chances: int


@attrs.frozen
class ChallengeEnded(_InTheOpen):
    """The seat's challenge was cancelled by a card, or lapsed because the seat is gone."""


@attrs.frozen
class PileOwed(_InTheOpen):
    """The pile is owed to the seat, which ends any challenge. A match can still be slapped.

    Attributes:
        by_challenge: True if the seat's challenge won it, false if play simply could not go on.
    """

    by_challenge: bool


@attrs.frozen
class PileWon(Event):
    """The seat took the pile, which ends any challenge.

    Attributes:
        cards: All that went under its hand: burned cards, the pile, then after a slap the discards.
            In what a seat is shown, each face-down card is `None`.
        pile: The face-up part of `cards`, which the matches' positions count in.
        burned: How many of `cards` were burned.
        matches: Why the slap was good. Empty if the pile was collected.
    """

    cards: tuple[Card | None, ...]
    pile: Cards
    burned: int
    matches: tuple[Match, ...]

    def _as_shown(self) -> Event:
        if len(self.cards) == len(self.pile):
            return self
        discards = len(self.cards) - self.burned - len(self.pile)
        return attrs.evolve(self, cards=(None,) * self.burned + self.pile + (None,) * discards)


@attrs.frozen
class Fouled(_InTheOpen):
    """The seat made a mistake. Whatever it costs follows as further events.

    Attributes:
        foul: Which mistake.
        against: The seat that was wronged, if any.
    """

    foul: FoulKind
    against: int | None


@attrs.frozen
class CardsMoved(Event):
    """The seat gave up cards, as a penalty or because it is gone.

    Attributes:
        cards: The cards in the order they were paid. In what a seat is shown, a face-down one is
            `None`.
        source: Where they came from. A payment that takes from both sources makes two events.
        to: The seat whose hand they went under, or the place they went to.
    """

    cards: tuple[Card | None, ...]
    source: Source
    to: int | Place

    def _as_shown(self) -> Event:
        return (
            self if self.to is Place.PILE else attrs.evolve(self, cards=(None,) * len(self.cards))
        )


@attrs.frozen
class LockedOut(_InTheOpen):
    """The seat may not slap until its lockout lifts.

    Attributes:
        cards: How many played cards will lift it, if it need not wait for a pile to be won.
    """

    cards: int | None


@attrs.frozen
class LockoutLifted(_InTheOpen):
    """The seat's lockout is over."""


@attrs.frozen
class Left(_InTheOpen):
    """The seat left the game, giving up any lockout and any claim to the pile."""


@attrs.frozen
class Ejected(_InTheOpen):
    """A penalty put the seat out of the game, as if it had left."""


@attrs.frozen
class Ignored(_InTheOpen):
    """The seat's action changed nothing and cost nothing.

    Attributes:
        reason: Why.
    """

    reason: Reason


@attrs.frozen
class GameWon(_InTheOpen):
    """The seat won the game."""


def as_shown(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Retell events with only what every seat may see of them."""
    return tuple([event._as_shown() for event in events])
