"""How a race for the pile went."""

import attrs

from slapkit._support.fields import OMIT_DEFAULT
from slapkit.actions import Action, Slap


@attrs.frozen
class Timing:
    """One action in a race.

    Attributes:
        action: What the seat did.
        credited: The seconds that the referee takes it to have needed, from seeing the pile to
            acting.
        at: When the action arrived.
        reported: True if `credited` is what the client measured. False if it is an estimate,
            because the client gave no time, or gave one that its connection cannot explain.
        lag: How much longer than `credited` the action took to arrive.
        handicap: The seconds that were added to this slap to even the game.
        offset: If cards landed while the pile went on matching, the seconds from the first pile of
            the race to the one that this action was aimed at.
    """

    action: Action
    credited: float
    at: float
    reported: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    lag: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)
    handicap: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)
    offset: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)

    @property
    def total(self) -> float:
        """The time that decides the race: `offset + credited + handicap`. The lowest wins."""
        return self.offset + self.credited + self.handicap


@attrs.frozen
class Race:
    """The result of a race for a pile that matched.

    A slap that arrives after the race was decided is added when it arrives. So `margin` can be
    `None` at first, and have a value a moment later.

    Attributes:
        tick: The tick of the pile on which the race began.
        timings: Each seat's first action, the quickest first.
        loser: Under `Contest.LAST_TAKES` or in a duel, the seat that had to take the cards.
    """

    tick: int
    timings: tuple[Timing, ...]
    loser: int | None = attrs.field(default=None, metadata=OMIT_DEFAULT)

    @property
    def winner(self) -> int:
        """The seat that was quickest."""
        return self.timings[0].action.seat

    @property
    def slapped(self) -> bool:
        """Whether a slap came first. If not, the match was covered or collected first."""
        return isinstance(self.timings[0].action, Slap)

    @property
    def margin(self) -> float | None:
        """By how many seconds the winner beat the next slap, or `None` if no other came."""
        slaps = [timing for timing in self.timings[1:] if isinstance(timing.action, Slap)]
        return slaps[0].total - self.timings[0].total if slaps else None
