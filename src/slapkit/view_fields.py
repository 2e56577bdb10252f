"""The fields of `View`, kept apart because `View` and the drawing code each need the other."""

from operator import attrgetter

import attrs

from slapkit._support.frozen import OMIT_DEFAULT, Immutable
from slapkit.actions import Action
from slapkit.card import Card, Cards, Match, Rank, cards, some_hidden
from slapkit.engine.own_piles import DUEL, is_duel
from slapkit.errors import InvalidValue
from slapkit.events import Event
from slapkit.rules import Rules
from slapkit.state import Challenge, Ending, FoulCount, Locked, by_seat


@attrs.frozen(weakref_slot=False)
class ViewFields(Immutable):
    """The fields of `View`, which explains them."""

    seat: int | None
    rules: Rules
    names: tuple[str, ...]
    pile: Cards = attrs.field(converter=cards)
    hand_sizes: tuple[int, ...]
    reserve_sizes: tuple[int, ...]
    burned_size: int
    discard_size: int
    fronts: tuple[Card | None, ...] = attrs.field(converter=some_hidden)
    turn: int | None
    clockwise: bool
    top_player: int | None
    challenge: Challenge | None
    owed_to: int | None
    winner: int | None
    tick: int
    gone: frozenset[int]
    lockouts: tuple[Locked, ...]
    fouls: tuple[FoulCount, ...]
    matches: tuple[Match, ...]
    may_slap: bool
    moves: tuple[Action, ...]
    events: tuple[Event, ...]
    slapped: tuple[int, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    finished: tuple[int, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    time_called: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    call: Rank | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    piles: tuple[Cards, ...] = attrs.field(default=(), converter=by_seat, metadata=OMIT_DEFAULT)
    pool: Cards = attrs.field(default=(), converter=cards, metadata=OMIT_DEFAULT)
    tops: Cards = attrs.field(
        default=attrs.Factory(lambda view: view.pile, takes_self=True),
        converter=cards,
        metadata=OMIT_DEFAULT,
    )
    top_owners: tuple[int | None, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    in_duel: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    owners: tuple[int | None, ...] | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    scores: tuple[int, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    cooling: frozenset[int] = attrs.field(default=frozenset(), metadata=OMIT_DEFAULT)
    ending: Ending | None = attrs.field(default=None, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        # The engine's own views skip this. It is for those that are read from data.
        seats = len(self.names)
        optional = [name for name in ("piles", "scores") if getattr(self, name)]
        for name in ("hand_sizes", "reserve_sizes", "fronts", *optional):
            if len(getattr(self, name)) != seats:
                raise InvalidValue(f"{name} must have one item for each of the {seats} names")
        named = [self.seat, self.turn, self.top_player, self.owed_to, self.winner, *self.gone]
        named += [
            *self.slapped,
            *self.finished,
            *self.cooling,
            *self.top_owners,
            *(self.owners or ()),
        ]
        named += [self.challenge.owner] if self.challenge else []
        named += map(attrgetter("seat"), (*self.lockouts, *self.fouls, *self.events))
        if any(seat is not None and not 0 <= seat < seats for seat in named):
            raise InvalidValue(f"this view names a seat that is not among its {seats} seats")
        if self.piles and (len(self.top_owners), len(self.owners or ())) != (
            len(self.tops),
            len(self.pile),
        ):
            raise InvalidValue("owners and top_owners must have one item for each of their cards")
        if any(at >= len(self.tops) for match in self.matches for at in match.positions):
            raise InvalidValue("a match includes a card that is not on the table")

    @property
    def over(self) -> bool:
        """Whether the game has a winner."""
        return self.winner is not None

    @property
    def good_slap(self) -> bool:
        """Whether a slap by this seat would be good now."""
        if not self.matches or not self.may_slap or self.winner is not None:
            return False
        return self.rules.contest is not DUEL or self.in_duel or not all(map(is_duel, self.matches))
