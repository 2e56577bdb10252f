"""The working copy of a state that one action changes."""

from slapkit._support.twins import Assignable, quick_copier
from slapkit.actions import Source
from slapkit.card import Cards
from slapkit.state import State

# Looking a member up on its enum is slow enough to show in a profile.
HAND, RESERVE = Source.HAND, Source.RESERVE


class Table(Assignable, State):
    """A state whose fields can be assigned. It never leaves the engine."""

    __slots__ = ()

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


thaw = quick_copier(Table, State)
"""Returns a working copy of a state."""

frozen_copy = quick_copier(State, State)
"""Returns the table as it stands, for a plug-in to look at."""
