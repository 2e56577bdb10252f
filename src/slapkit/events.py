"""The events that actions cause. Together they record every move of a card, and its reason.

Later releases may add kinds and fields. So in a `match` statement, name fields by keyword, and skip
events that you do not know.
"""

from enum import auto

import attrs

from slapkit._support.frozen import OMIT_DEFAULT, Immutable, Kinded, Word
from slapkit.actions import Source
from slapkit.card import Card, Cards, Match, as_card, some_hidden
from slapkit.card import cards as as_cards
from slapkit.errors import Reason
from slapkit.state import FoulKind, Place

__all__ = [
    "CardsMoved",
    "ChallengeEnded",
    "ChallengePassed",
    "ChallengeStarted",
    "ChanceSpent",
    "CooldownEnded",
    "CooldownStarted",
    "DuelWon",
    "Ejected",
    "Event",
    "Finished",
    "Fouled",
    "GameWon",
    "Ignored",
    "Joined",
    "Left",
    "LockedOut",
    "LockoutLifted",
    "OpenMatchWon",
    "PileOwed",
    "PileWon",
    "Played",
    "Pooled",
    "Refilled",
    "Reversed",
    "Scored",
    "Shuffled",
    "Skipped",
    "Slapped",
    "TimeCalled",
    "TurnPassed",
    "WinClaimed",
]


class Taken(Word):
    """How a seat came to take the pile.

    Attributes:
        SLAPPED: It made the first good slap.
        COLLECTED: It had the right to pick up the pile, as after winning a challenge, and did.
        LOST_RACE: Everyone had to slap, and it was the slowest or did not slap.
        GIVEN: A penalty or a trigger gave it the pile.
        LOST_DUEL: It was in a duel, and another seat in the duel slapped first.
    """

    SLAPPED = auto()
    COLLECTED = auto()
    LOST_RACE = auto()
    GIVEN = auto()
    LOST_DUEL = auto()


@attrs.frozen
class Event(Kinded, Immutable):
    """The base class of all events.

    Attributes:
        seat: The number of the player that the event is about.
        kind: The event's name in a log and in plain data, such as `"pile_won"`.
    """

    seat: int

    def _as_shown(self) -> "Event":
        """Return this event without its hidden cards. Each kind must override this."""
        raise NotImplementedError(f"{type(self).__name__} does not say what a seat may see of it")


class _InTheOpen(Event):
    """An event that holds no hidden card, so every seat sees all of it."""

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

    card: Card = attrs.field(converter=as_card)
    source: Source


class TurnPassed(_InTheOpen):
    """It is now this seat's turn, and before the action it was another's."""

    __slots__ = ()


@attrs.frozen
class ChallengeStarted(_InTheOpen):
    """The seat started a challenge, which replaces any that was running.

    Attributes:
        chances: How many cards the next player may play in trying to answer it.
    """

    chances: int


@attrs.frozen
class ChanceSpent(_InTheOpen):
    """The seat played a card that did not answer the challenge.

    Attributes:
        chances: How many more cards the seat may play in trying to answer it.
    """

    chances: int


@attrs.frozen
class ChallengePassed(_InTheOpen):
    """The seat must now answer the challenge, as the player who was answering ran out of cards.

    Attributes:
        chances: How many chances that player had left.
    """

    chances: int


class ChallengeEnded(_InTheOpen):
    """The seat's challenge ended with no winner, as when a card cancels it or the seat leaves."""

    __slots__ = ()


@attrs.frozen
class PileOwed(_InTheOpen):
    """The seat must collect the pile, and any challenge ends. A match can still be slapped first.

    Attributes:
        by_challenge: Whether the reason is that the seat won its challenge.
        in_race: Whether the reason is that everyone must slap, and this seat has not yet. If both
            are false, the reason is that nobody else can play a card.
    """

    by_challenge: bool
    in_race: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)


@attrs.frozen
class PileWon(Event):
    """The seat took the pile, which ends any challenge.

    Attributes:
        cards: Every card that went under its hand: the burned cards, the pile and, after a slap,
            the discards. In a view, each face-down card is `None`.
        pile: The face-up cards among `cards`.
        burned: How many of `cards` were burned.
        matches: Why the slap was good. Empty unless a slap won the pile.
        how: How the seat came to take the pile. Stored data leaves this out when it follows from
            `matches`: `SLAPPED` if there are any, and `COLLECTED` if there are none.
        tops: The cards that patterns read at that moment. A match's positions are indexes into
            these. Under rules with one pile they are `pile`, and stored data leaves them out.
        piles_of: With `own_piles`, the seats whose face-up piles were taken. `None` is the pool.
        sat_out: Whether the seat lost a race or a duel while a cooldown stopped it from slapping.
    """

    cards: tuple[Card | None, ...] = attrs.field(converter=some_hidden)
    pile: Cards = attrs.field(converter=as_cards)
    burned: int
    matches: tuple[Match, ...]
    how: Taken = attrs.field(metadata=OMIT_DEFAULT)
    tops: Cards = attrs.field(
        default=attrs.Factory(lambda event: event.pile, takes_self=True),
        converter=as_cards,
        metadata=OMIT_DEFAULT,
    )
    piles_of: tuple[int | None, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    # It is not compared, because a log from before version 5 never has it.
    sat_out: bool = attrs.field(default=False, eq=False, metadata=OMIT_DEFAULT)

    @how.default
    def _slapped_or_collected(self) -> Taken:
        return Taken.SLAPPED if self.matches else Taken.COLLECTED

    def _as_shown(self) -> Event:
        if len(self.cards) == len(self.pile):
            return self
        discards = len(self.cards) - self.burned - len(self.pile)
        return attrs.evolve(self, cards=(None,) * self.burned + self.pile + (None,) * discards)


@attrs.frozen
class Fouled(_InTheOpen):
    """The seat broke a rule. The penalty, if there is one, follows as further events.

    Attributes:
        foul: Which rule it broke.
        against: The seat that the foul was against, if any. `GiveCards` pays this seat.
    """

    foul: FoulKind
    against: int | None


@attrs.frozen
class CardsMoved(Event):
    """The seat gave up cards, as a penalty, for a trigger, or because it is out of the game.

    Attributes:
        cards: The cards, in the order they were paid. In a view, each face-down card is `None`.
        source: Where they came from. A payment that takes from both sources makes two events.
        to: The seat whose hand they went under, or the place they went to.
    """

    cards: tuple[Card | None, ...] = attrs.field(converter=some_hidden)
    source: Source
    to: int | Place

    def _as_shown(self) -> Event:
        return (
            self if self.to is Place.PILE else attrs.evolve(self, cards=(None,) * len(self.cards))
        )


@attrs.frozen
class LockedOut(_InTheOpen):
    """The seat may not slap for a time. `LockoutLifted` says when it may again.

    Attributes:
        cards: The lockout ends after this many more cards are played. `None` waits for a won pile.
        lasting: Whether the lockout continues when a pile is won.
    """

    cards: int | None
    lasting: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)


class LockoutLifted(_InTheOpen):
    """The seat's lockout is over."""

    __slots__ = ()


class CooldownStarted(_InTheOpen):
    """The seat slapped wrongly, and the host will not let it slap for a while."""

    __slots__ = ()


class CooldownEnded(_InTheOpen):
    """The seat's wait after a wrong slap is over."""

    __slots__ = ()


class Left(_InTheOpen):
    """The seat left the game. Its lockout, its challenge and its right to collect all end."""

    __slots__ = ()


class Ejected(_InTheOpen):
    """A penalty or a trigger put the seat out of the game, as if it had left."""

    __slots__ = ()


@attrs.frozen
class Ignored(_InTheOpen):
    """The seat's action changed nothing and cost nothing.

    Attributes:
        reason: Why it was ignored.
    """

    reason: Reason


@attrs.frozen
class Slapped(_InTheOpen):
    """The seat slapped in time, in a game where the slowest player has to pick up the pile.

    Attributes:
        matches: Why the slap was good.
    """

    matches: tuple[Match, ...]


@attrs.frozen
class Reversed(_InTheOpen):
    """The direction of play changed, because of a card that the seat played or a pile it took.

    Attributes:
        clockwise: Whether play now goes up the seat numbers.
    """

    clockwise: bool


@attrs.frozen
class Skipped(_InTheOpen):
    """Turns were skipped, because of a card that the seat played or a pile that it took.

    Attributes:
        count: How many turns.
    """

    count: int


@attrs.frozen
class Shuffled(_InTheOpen):
    """The seat shuffled cards at the back of its hand. No event shows their new order.

    Attributes:
        count: How many cards.
    """

    count: int


@attrs.frozen
class Joined(_InTheOpen):
    """A new player joined the game in this seat, with no cards.

    Attributes:
        name: What they are called.
    """

    name: str


class TimeCalled(_InTheOpen):
    """Time is up. The game ends when the current pile is won, unless the leaders are then tied."""

    __slots__ = ()


class Finished(_InTheOpen):
    """The seat got rid of its last card and is safe. The other players play on."""

    __slots__ = ()


class WinClaimed(_InTheOpen):
    """The seat will win when this action ends, unless it is put out or another claimed first."""

    __slots__ = ()


class GameWon(_InTheOpen):
    """The seat won the game."""

    __slots__ = ()


@attrs.frozen
class Pooled(_InTheOpen):
    """The seat's face-up pile went on top of the pool, where it belongs to nobody.

    Attributes:
        cards: The pile, bottom first.
    """

    cards: Cards = attrs.field(converter=as_cards)


@attrs.frozen
class Refilled(_InTheOpen):
    """The seat had no other cards to play, so its face-up pile became its hand.

    Under `Refill.SHUFFLE`, a `Shuffled` event follows. Then comes the `Played` event.

    Attributes:
        cards: The pile, bottom first.
    """

    cards: Cards = attrs.field(converter=as_cards)


@attrs.frozen
class DuelWon(_InTheOpen):
    """The seat was the first in its duel to slap. A `PileWon` event follows, for the loser.

    Attributes:
        matches: The duels that the seat was in.
        tops: The top cards at that moment. A match's positions are indexes into these.
        rivals: The other seats in those duels, in playing order. The first of them loses.
    """

    matches: tuple[Match, ...]
    tops: Cards = attrs.field(converter=as_cards)
    rivals: tuple[int, ...]


@attrs.frozen
class OpenMatchWon(_InTheOpen):
    """Under `Contest.DUEL`, the seat was the first to slap a match that anyone could slap.

    It has the turn. If it has a face-up pile, a `Pooled` event follows. The tick rises by one.

    Attributes:
        matches: The matches that were open to everyone.
        tops: The top cards at that moment. A match's positions are indexes into these.
    """

    matches: tuple[Match, ...]
    tops: Cards = attrs.field(converter=as_cards)


@attrs.frozen
class Scored(_InTheOpen):
    """The seat gained or lost points.

    Attributes:
        points: How many it gained. A loss is below zero.
        total: Its score now.
    """

    points: int
    total: int


def as_shown(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Return the events with `None` in place of each face-down card."""
    for event in events:
        if not isinstance(event, _InTheOpen):
            return tuple([event._as_shown() for event in events])
    return events
