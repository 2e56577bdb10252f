"""What happens at the table: enough to animate it without comparing states.

Later releases may add kinds and fields, so match by keyword and skip what you do not know.
"""

import attrs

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
class Event:
    """The base of all events."""

    seat: int
    """Whom the event is about."""


@attrs.frozen
class Played(Event):
    """The seat put a card on the pile."""

    card: Card
    """The card, now face up."""
    source: Source
    """Where it came from."""


@attrs.frozen
class TurnPassed(Event):
    """The turn went to the seat from another one."""


@attrs.frozen
class ChallengeStarted(Event):
    """The seat started a challenge, replacing any other."""

    chances: int
    """How many cards the answer may take."""


@attrs.frozen
class ChanceSpent(Event):
    """The seat played a card that did not answer the challenge."""

    chances: int
    """How many are left."""


@attrs.frozen
class ChallengePassed(Event):
    """The seat took over the answer from one that ran out of cards."""

    chances: int
    """How many it inherits."""


@attrs.frozen
class ChallengeEnded(Event):
    """The seat's challenge was cancelled by a card, or lapsed because the seat is gone."""


@attrs.frozen
class PileOwed(Event):
    """The pile is owed to the seat, which ends any challenge. A match can still be slapped."""

    by_challenge: bool
    """True if the seat's challenge won it, false if play simply could not go on."""


@attrs.frozen
class PileWon(Event):
    """The seat took the pile, which ends any challenge."""

    cards: tuple[Card | None, ...]
    """All that went under its hand: burned cards, the pile, then after a slap the discards.

    In what a seat is shown, each face-down card is `None`.
    """
    pile: Cards
    """The face-up part of `cards`, which the matches' positions count in."""
    burned: int
    """How many of `cards` were burned."""
    matches: tuple[Match, ...]
    """Why the slap was good. Empty if the pile was collected."""


@attrs.frozen
class Fouled(Event):
    """The seat made a mistake. Whatever it costs follows as further events."""

    foul: FoulKind
    """Which mistake."""
    against: int | None
    """The seat that was wronged, if any."""


@attrs.frozen
class CardsMoved(Event):
    """The seat gave up cards, as a penalty or because it is gone."""

    cards: tuple[Card | None, ...]
    """The cards in the order they were paid. In what a seat is shown, a face-down one is `None`."""
    source: Source
    """Where they came from. A payment that takes from both sources makes two events."""
    to: int | Place
    """The seat whose hand they went under, or the place they went to."""


@attrs.frozen
class LockedOut(Event):
    """The seat may not slap until its lockout lifts."""

    cards: int | None
    """How many played cards will lift it, if it need not wait for a pile to be won."""


@attrs.frozen
class LockoutLifted(Event):
    """The seat's lockout is over."""


@attrs.frozen
class Left(Event):
    """The seat left the game, giving up any lockout and any claim to the pile."""


@attrs.frozen
class Ejected(Event):
    """A penalty put the seat out of the game, as if it had left."""


@attrs.frozen
class Ignored(Event):
    """The seat's action changed nothing and cost nothing."""

    reason: Reason
    """Why."""


@attrs.frozen
class GameWon(Event):
    """The seat won the game."""
