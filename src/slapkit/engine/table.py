"""The working copy of a state that one action changes."""

from slapkit.actions import Source
from slapkit.card import Cards
from slapkit.state import Challenge, FoulCount, Locked, State

# Looking a member up on its enum is slow enough to show in a profile.
HAND, RESERVE = Source.HAND, Source.RESERVE


class Table(State):
    """A state whose fields can be assigned. It never leaves the engine.

    It has the same slots as `State`, so `freeze` can change its class instead of copying it.
    """

    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__  # Python restores fast assignment only if both are reset.

    def __init__(self, state: State) -> None:
        self.hands: tuple[Cards, ...] = state.hands
        self.reserves: tuple[Cards, ...] = state.reserves
        self.pile: Cards = state.pile
        self.burned: Cards = state.burned
        self.discards: Cards = state.discards
        self.turn: int | None = state.turn
        self.clockwise: bool = state.clockwise
        self.top_player: int | None = state.top_player
        self.challenge: Challenge | None = state.challenge
        self.owed_to: int | None = state.owed_to
        self.winner: int | None = state.winner
        self.tick: int = state.tick
        self.gone: frozenset[int] = state.gone
        self.lockouts: tuple[Locked, ...] = state.lockouts
        self.fouls: tuple[FoulCount, ...] = state.fouls

    def freeze(self) -> State:
        """Turn this into an immutable `State`."""
        self.__class__ = State  # type: ignore[assignment]
        return self

    def take(self, seat: int, source: Source, count: int) -> Cards:
        """Remove up to `count` cards from the front of a hand or a reserve."""
        stacks = list(self.hands if source is HAND else self.reserves)
        stack = stacks[seat]
        stacks[seat] = stack[count:]
        if source is HAND:
            self.hands = tuple(stacks)
        else:
            self.reserves = tuple(stacks)
        return stack[:count]

    def put_under_hand(self, seat: int, cards: Cards) -> None:
        """Add cards to the back of a hand."""
        hands = list(self.hands)
        hands[seat] += cards
        self.hands = tuple(hands)
