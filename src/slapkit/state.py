"""`State`, which is one position of a game, and the values that it is made of."""

from collections.abc import Hashable, Iterable
from enum import auto
from functools import lru_cache
from operator import attrgetter
from typing import Self, TypedDict, Unpack

import attrs

from slapkit._support.checks import check, optional_seat, seat_among, seat_number
from slapkit._support.frozen import OMIT_DEFAULT, Immutable, Word, at_least, evolved
from slapkit.card import Card, Cards, CardsLike, cards, codes
from slapkit.errors import InvalidType, InvalidValue
from slapkit.limits import MAX_WHOLE


class FoulKind(Word):
    """A way to break the rules. Each value is also the keyword of `Rules` that sets its penalty.

    Attributes:
        WRONG_SLAP: Slapping a pile that does not match.
        OUT_OF_TURN: Playing a card when it is another player's turn.
        MISSED_SLAP: Playing a card on a pile that matches, instead of slapping it.
        BLUNDER: A foul that the library cannot see, such as a wrong word. `Blunder` reports it.
    """

    WRONG_SLAP = auto()
    OUT_OF_TURN = auto()
    MISSED_SLAP = auto()
    BLUNDER = auto()


class Place(Word):
    """Somewhere other than a hand that a penalty can send cards.

    Attributes:
        DISCARDS: Face down, beside the pile. The next good slap wins them.
        BURNED: Face down, under the pile, where they cannot be part of a match.
        PILE: Face up, at the bottom of the pile, where they can be part of a match.
    """

    DISCARDS = auto()
    BURNED = auto()
    PILE = auto()


class Ending(Word):
    """Why a game ended.

    Attributes:
        CARDS: The winner reached the goal of holding cards.
        SHED: The winner reached the goal of getting rid of its cards.
        POINTS: The winner reached `points_to_win`.
        TIME: Time was up, and the winner was ahead.
        FORFEIT: All the other seats left or were put out.
        CLAIM: The effect `Win` gave the game to the winner.
    """

    CARDS = auto()
    SHED = auto()
    POINTS = auto()
    TIME = auto()
    FORFEIT = auto()
    CLAIM = auto()


@attrs.frozen
class Challenge(Immutable):
    """A challenge in progress. The seat that has the turn is trying to answer it.

    Attributes:
        owner: The challenger, who takes the pile if the answer fails.
        chances: How many more cards the answering seat may play.
    """

    owner: int = attrs.field(converter=seat_number)
    chances: int = attrs.field(validator=at_least(0, checks=check))


@attrs.frozen
class Locked(Immutable):
    """A lockout: a seat may not slap for a time. A won pile ends it, unless it is `lasting`.

    Attributes:
        seat: Who may not slap.
        cards: The lockout ends after this many more cards are played. `None` waits for a won pile.
        lasting: Whether the lockout continues when a pile is won.
    """

    seat: int = attrs.field(converter=seat_number)
    cards: int | None = attrs.field(
        default=None, validator=at_least(1, optional=True, checks=check)
    )
    lasting: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if check.flag(self.lasting, "lasting") and self.cards is None:
            raise InvalidValue("a lasting lockout needs cards, or nothing would lift it")


def _foul_kind(kind: FoulKind | str) -> FoulKind:
    return check.choice(kind, "a foul's kind", FoulKind)


@attrs.frozen(order=True)
class FoulCount(Immutable):
    """How often one seat has made one kind of foul.

    Attributes:
        seat: The offender.
        kind: The foul.
        count: How many times in this game.
        recent: Whether one of them came since the last card was played or pile won.
    """

    seat: int = attrs.field(converter=seat_number)
    kind: FoulKind = attrs.field(converter=_foul_kind)
    count: int = attrs.field(validator=at_least(1, checks=check))
    recent: bool = False

    def __attrs_post_init__(self) -> None:
        check.flag(self.recent, "recent")


def by_seat(stacks: Iterable[CardsLike]) -> tuple[Cards, ...]:
    """Read a stack of cards for each seat."""
    return tuple(map(cards, check.ordered(stacks, "hands and reserves, one for each seat,")))


def _seats(seats: Iterable[int]) -> frozenset[int]:
    listed = seats if isinstance(seats, set | frozenset) else check.ordered(seats, "seats")
    return frozenset(map(seat_number, listed))


def _seats_in_order(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(seat_number, check.ordered(seats, "slapped and finished")))


def _lockouts(lockouts: Iterable[Locked]) -> tuple[Locked, ...]:
    each = [check.instance(one, "a lockout", Locked) for one in check.ordered(lockouts, "lockouts")]
    return tuple(sorted(each, key=lambda lockout: lockout.seat))


def _fouls(fouls: Iterable[FoulCount]) -> tuple[FoulCount, ...]:
    each = [check.instance(one, "a foul", FoulCount) for one in check.ordered(fouls, "fouls")]
    return tuple(sorted(each))


def _owners(owners: Iterable[int | None] | None) -> tuple[int | None, ...] | None:
    return None if owners is None else tuple(map(optional_seat, check.ordered(owners, "owners")))


def _scores(scores: Iterable[int]) -> tuple[int, ...]:
    return tuple([check.whole(n, "a score", -MAX_WHOLE) for n in check.ordered(scores, "scores")])


def _ending(ending: Ending | str | None) -> Ending | None:
    return None if ending is None else check.choice(ending, "ending", Ending)


def _show(pile: Cards) -> str:
    return repr(codes(pile))


def _show_each(stacks: tuple[Cards, ...]) -> str:
    return repr(tuple(map(codes, stacks)))


@lru_cache(maxsize=256)
def playing_order(seats: int, after: int, clockwise: bool) -> tuple[int, ...]:
    """Return every seat in playing order, starting with the next one and ending with `after`."""
    direction = 1 if clockwise else -1
    return tuple([(after + steps * direction) % seats for steps in range(1, seats + 1)])


class StateChanges(TypedDict, total=False):
    """The keywords of `State.evolve`."""

    hands: Iterable[CardsLike]
    reserves: Iterable[CardsLike]
    pile: CardsLike
    burned: CardsLike
    discards: CardsLike
    turn: int | None
    clockwise: bool
    top_player: int | None
    challenge: Challenge | None
    owed_to: int | None
    winner: int | None
    tick: int
    gone: Iterable[int]
    lockouts: Iterable[Locked]
    fouls: Iterable[FoulCount]
    slapped: Iterable[int]
    finished: Iterable[int]
    time_called: bool
    secret: str
    owners: Iterable[int | None] | None
    refills: bool
    scores: Iterable[int]
    cooling: Iterable[int]
    ending: Ending | None


@attrs.frozen(kw_only=True, weakref_slot=False)
class State(Immutable):
    """Everything that decides what happens next, hidden cards included.

    Get one from `game.state`, change it with `evolve`, and play on with `Game.from_state`.

    >>> state = State(hands=["7H 2C", "7S 9D"]).evolve(pile="KD")
    >>> state.pile, state.turn
    ((Card.parse('KD'),), 0)

    Attributes:
        hands: Each seat's hand, next card first.
        reserves: Each seat's reserve, next card first.
        pile: Every face-up card, bottom first. With `own_piles`, that is the pool, and then the
            other face-up cards in the order that they were played.
        burned: The face-down cards under the pile, bottom first.
        discards: The face-down cards that the next good slap wins with the pile, oldest first.
        turn: Who must play or collect. `None` once the game is over.
        clockwise: Whether play goes up the seat numbers.
        top_player: Who played the top card.
        challenge: The challenge in progress, if there is one.
        owed_to: The seat that must pick up the pile with `Collect`, as after winning a challenge.
        winner: Who won the game.
        tick: How many times the face-up pile has changed.
        gone: The seats that are out of the game, because they left, were put out or finished.
        lockouts: The lockouts in force, by seat.
        fouls: The fouls made so far, by seat and kind.
        slapped: Under `Contest.LAST_TAKES`, the seats that have slapped this pile, in order.
        finished: Under `Goal.ONE_LOSER`, the seats that have got rid of their cards, in order.
        time_called: Whether time is up, so that the game ends when the current pile is won.
        secret: The seed of the next `Shuffle`. Keep it from players, as it gives the order away.
        owners: With `own_piles`, whose face-up pile each card of `pile` is on, or `None` for a card
            in the pool. Under rules with one pile, this is `None` itself. See `with_piles`.
        refills: Whether a seat's face-up pile becomes its hand when it has no other cards.
            `Game.from_state` sets this from the rules.
        scores: Each seat's points. Empty unless the rules have `points_to_win`.
        cooling: The seats that may not slap until a `Cooldown` ends their wait.
        ending: Why the game ended. It is not part of the position, so comparisons ignore it.
    """

    hands: tuple[Cards, ...] = attrs.field(converter=by_seat, repr=_show_each)
    reserves: tuple[Cards, ...] = attrs.field(
        default=attrs.Factory(lambda state: ((),) * len(state.hands), takes_self=True),
        converter=by_seat,
        repr=_show_each,
    )
    pile: Cards = attrs.field(default=(), converter=cards, repr=_show)
    burned: Cards = attrs.field(default=(), converter=cards, repr=_show)
    discards: Cards = attrs.field(default=(), converter=cards, repr=_show)
    turn: int | None = attrs.field(default=0, converter=optional_seat)
    clockwise: bool = True
    top_player: int | None = attrs.field(default=None, converter=optional_seat)
    challenge: Challenge | None = None
    owed_to: int | None = attrs.field(default=None, converter=optional_seat)
    winner: int | None = attrs.field(default=None, converter=optional_seat)
    tick: int = attrs.field(default=0, validator=at_least(0, checks=check))
    gone: frozenset[int] = attrs.field(default=frozenset(), converter=_seats)
    lockouts: tuple[Locked, ...] = attrs.field(default=(), converter=_lockouts)
    fouls: tuple[FoulCount, ...] = attrs.field(default=(), converter=_fouls)
    slapped: tuple[int, ...] = attrs.field(
        default=(), converter=_seats_in_order, metadata=OMIT_DEFAULT
    )
    finished: tuple[int, ...] = attrs.field(
        default=(), converter=_seats_in_order, metadata=OMIT_DEFAULT
    )
    time_called: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    secret: str = attrs.field(default="", metadata=OMIT_DEFAULT)
    owners: tuple[int | None, ...] | None = attrs.field(
        default=None, converter=_owners, metadata=OMIT_DEFAULT
    )
    refills: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    scores: tuple[int, ...] = attrs.field(default=(), converter=_scores, metadata=OMIT_DEFAULT)
    cooling: frozenset[int] = attrs.field(
        default=frozenset(), converter=_seats, metadata=OMIT_DEFAULT
    )
    ending: Ending | None = attrs.field(
        default=None, converter=_ending, eq=False, metadata=OMIT_DEFAULT
    )

    def __attrs_post_init__(self) -> None:
        check.flag(self.clockwise, "clockwise")
        check.flag(self.time_called, "time_called")
        check.flag(self.refills, "refills")
        check.text(self.secret, "secret")
        if self.challenge is not None:
            check.instance(self.challenge, "challenge", Challenge)

    @property
    def piles(self) -> tuple[Cards, ...]:
        """With `own_piles`, each seat's face-up pile, bottom first. Otherwise this is empty."""
        if self.owners is None:
            return ()
        piles: list[list[Card]] = [[] for _ in self.hands]
        for card, owner in zip(self.pile, self.owners, strict=False):
            if owner is not None:
                piles[owner].append(card)
        return tuple(map(tuple, piles))

    @property
    def pool(self) -> Cards:
        """With `own_piles`, the face-up cards that are nobody's, bottom first."""
        return self.pile[: (self.owners or ()).count(None)]

    def with_piles(self, piles: Iterable[CardsLike], pool: CardsLike = ()) -> Self:
        """Return a copy in which each seat has a face-up pile, for rules with `own_piles`.

        The piles count as played in seat order, ending with that of `top_player`. If there is no
        `top_player`, the last seat that has a pile becomes it.

        >>> state = State(hands=["2C", "3C"]).with_piles(["4H 7H", "7S"], pool="KD")
        >>> codes(state.pile), state.owners, state.top_player
        ('KD 4H 7H 7S', (None, 0, 0, 1), 1)
        """
        piles, pool = tuple(map(cards, check.ordered(piles, "piles"))), cards(pool)
        if len(piles) != len(self.hands):
            raise InvalidValue(f"there are {len(self.hands)} seats: give one pile for each")
        last = self.top_player
        if last is None:
            last = max((seat for seat, pile in enumerate(piles) if pile), default=None)
        order = playing_order(len(piles), last or 0, True)
        return self.evolve(
            pile=[*pool, *(card for seat in order for card in piles[seat])],
            owners=[None] * len(pool) + [seat for seat in order for _ in piles[seat]],
            top_player=last,
        )

    def holds_cards(self, seat: int) -> bool:
        """Whether a seat has cards in its hand, its reserve or, with a refill, its own pile."""
        if type(seat) is not int or seat >= len(self.hands):
            seat = seat_among(seat, len(self.hands))
        if self.hands[seat] or self.reserves[seat]:
            return True
        return self.refills and seat in (self.owners or ())

    def cards_held(self, seat: int) -> int:
        """Count the cards that a seat has to play. See `holds_cards`."""
        seat = seat_among(seat, len(self.hands))
        face_up = (self.owners or ()).count(seat) if self.refills else 0
        return len(self.hands[seat]) + len(self.reserves[seat]) + face_up

    def locked_out(self, seat: int) -> bool:
        """Whether a penalty stops the seat from slapping."""
        return bool(self.lockouts) and any(lockout.seat == seat for lockout in self.lockouts)

    def seats_after(self, seat: int) -> tuple[int, ...]:
        """Return all seats, even those out of the game, in playing order and ending with `seat`.

        >>> State(hands=["2C", "3C", "4C"], clockwise=False).seats_after(1)
        (0, 2, 1)
        """
        return playing_order(len(self.hands), seat_number(seat), self.clockwise)

    def other_holders(self, seat: int) -> tuple[int, ...]:
        """Return the other seats that hold cards, in playing order, starting after `seat`."""
        return tuple(filter(self.holds_cards, self.seats_after(seat)[:-1]))

    @property
    def position(self) -> Hashable:
        """The state without `tick` and `fouls`. Keep these in a set to find a game that loops."""
        return _position(self)

    def evolve(self, **changes: Unpack[StateChanges]) -> Self:
        """Return a copy with some fields changed. `Game.from_state` checks that it is playable."""
        return evolved(self, changes, InvalidType)


_position = attrgetter(
    *(name for name in attrs.fields_dict(State) if name not in ("tick", "fouls", "ending"))
)
