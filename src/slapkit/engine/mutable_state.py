"""The working copy of a state that one action changes."""

from slapkit._support.frozen import Assignable, quick_copier, shared
from slapkit.actions import Source
from slapkit.card import Cards
from slapkit.state import FoulCount, FoulKind, State

# Looking a member up on its enum is slow enough to show in a profile.
HAND, RESERVE = Source.HAND, Source.RESERVE

_foul_count = shared(FoulCount)


class MutableState(Assignable, State):
    """A state whose fields can be assigned. It never leaves the engine."""

    __slots__ = ()

    def take(self, seat: int, source: Source, count: int) -> Cards:
        """Remove up to `count` cards from the front of a stack. Return the stack from before."""
        stacks = [*self.hands] if source is HAND else [*self.reserves]
        stack = stacks[seat]
        stacks[seat] = stack[count:]
        if source is HAND:
            self.hands = tuple(stacks)
        else:
            self.reserves = tuple(stacks)
        return stack

    def put_under_hand(self, seat: int, cards: Cards) -> None:
        """Add cards to the back of a hand."""
        hands = [*self.hands]
        hands[seat] += cards
        self.hands = tuple(hands)

    def count_foul(self, seat: int, kind: FoulKind) -> tuple[int, bool]:
        """Return a new foul's number for the seat and kind, and whether it is a repeat."""
        counts = {(each.seat, each.kind): each for each in self.fouls}
        before = counts.get((seat, kind))
        nth, repeat = (before.count + 1, before.recent) if before else (1, False)
        counts[seat, kind] = _foul_count(seat, kind, nth, True)
        self.fouls = tuple([counts[key] for key in sorted(counts)])
        return nth, repeat

    def forget_recent_fouls(self) -> None:
        """Mark every foul as no longer recent, so that `OncePerCard` punishes the next one."""
        for each in self.fouls:
            if each.recent:
                self.fouls = tuple([_foul_count(f.seat, f.kind, f.count) for f in self.fouls])
                return


thaw = quick_copier(MutableState, State)
"""Returns a working copy of a state."""

frozen_copy = quick_copier(State, State)
"""Returns an immutable copy of a working state, to show to a plug-in."""
