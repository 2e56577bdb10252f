"""How a race for the pile went."""

import attrs

from slapkit.actions import Action, Slap


@attrs.frozen
class Timing:
    """One action in a race.

    Attributes:
        action: What the seat did.
        credited: The seconds that it is credited with, from being shown the pile to acting.
        at: When the action arrived.
    """

    action: Action
    credited: float
    at: float


@attrs.frozen
class Race:
    """The result of a race for a pile that matched.

    A runner-up that arrives after the race was settled is added when it does, so `margin` can
    appear a moment after `winner`.

    Attributes:
        tick: The tick of the pile that was raced for.
        timings: Each seat's first action, the quickest first.
    """

    tick: int
    timings: tuple[Timing, ...]

    @property
    def winner(self) -> int:
        """The seat that was quickest."""
        return self.timings[0].action.seat

    @property
    def slapped(self) -> bool:
        """Whether a slap won. If not, the match was covered or collected first."""
        return isinstance(self.timings[0].action, Slap)

    @property
    def margin(self) -> float | None:
        """By how many seconds the winner beat the next slap, or `None` if no other came."""
        slaps = [timing for timing in self.timings[1:] if isinstance(timing.action, Slap)]
        return slaps[0].credited - self.timings[0].credited if slaps else None
