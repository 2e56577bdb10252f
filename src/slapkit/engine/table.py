"""The working copy of a state that one action changes."""

from slapkit.actions import Source
from slapkit.card import Cards
from slapkit.state import Challenge, FoulCount, Locked, State

# Looking a member up on its enum is slow enough to show in a profile.
HAND, RESERVE = Source.HAND, Source.RESERVE


class Table(State):
    """A state whose fields can be assigned. It never leaves the engine.

    It has the same slots as `State`, so setting its `__class__` freezes it without a copy.
    """

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__  # Python restores fast assignment only if both are reset.

    hands: tuple[Cards, ...]
    reserves: tuple[Cards, ...]
    pile: Cards
    burned: Cards
    discards: Cards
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

    def take(self, seat: int, source: Source, count: int) -> Cards:
        """Remove up to `count` cards from the front of a hand or a reserve."""
        stacks = [*self.hands] if source is HAND else [*self.reserves]
        stack = stacks[seat]
        stacks[seat] = stack[count:]
        if source is HAND:
            self.hands = tuple(stacks)
        else:
            self.reserves = tuple(stacks)
        return stack[:count]

    def put_under_hand(self, seat: int, cards: Cards) -> None:
        """Add cards to the back of a hand."""
        hands = [*self.hands]
        hands[seat] += cards
        self.hands = tuple(hands)


def thaw(state: State) -> Table:
    """Return a working copy of a state."""
    table: Table = Table()
    table.hands = state.hands
    table.reserves = state.reserves
    table.pile = state.pile
    table.burned = state.burned
    table.discards = state.discards
    table.turn = state.turn
    table.clockwise = state.clockwise
    table.top_player = state.top_player
    table.challenge = state.challenge
    table.owed_to = state.owed_to
    table.winner = state.winner
    table.tick = state.tick
    table.gone = state.gone
    table.lockouts = state.lockouts
    table.fouls = state.fouls
    return table
