"""The one model of time for bots, which `autoplay` and `Schedule` share."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeAlias

from slapkit._support.checks import shown
from slapkit.actions import PLAYERS_ACTIONS, Action, Slap
from slapkit.bots.protocol import Bot, Intent
from slapkit.errors import InvalidValue
from slapkit.view import View

Plan: TypeAlias = tuple[float, Action, tuple[Action, ...], bool]
"""When, and what. Then the options that the bot had: its moves, and whether it might slap."""

# Without this, a bot that fouls in no time would stop the clock.
_LEAST_TIME_TO_ACT_AGAIN = 0.1


class Plans:
    """What each bot means to do. A plan stands until the pile or the bot's own options change.

    Attributes:
        by_seat: The plans.
        tick: The pile that they are for.
        acted: The seats that have already done something about that pile.
    """

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.by_seat: dict[int, Plan] = {}
        self.tick: int | None = None
        self.acted: tuple[int, ...] = ()

    def forget(self, tick: int) -> None:
        """Start afresh, on a new pile."""
        self.tick, self.acted = tick, ()
        self.by_seat.clear()

    def ask(
        self,
        bots: Mapping[int, Bot] | Sequence[Bot],
        views: Iterable[View],
        now: float,
        tempo: float = 1.0,
    ) -> None:
        """Show each bot its view, and take up its intent unless it has a plan that stands."""
        plans = self.by_seat
        for view in views:
            seat: int = view.seat  # type: ignore[assignment]
            if view.tick != self.tick:
                self.forget(view.tick)
            elif seat in plans and not _stands(plans[seat], view):
                del plans[seat]
            if (intent := bots[seat].decide(view, self.rng)) is None:
                continue
            if (
                not isinstance(intent, Intent)
                or type(action := intent.action) not in PLAYERS_ACTIONS
                or action.seat != seat
            ):
                raise InvalidValue(
                    f"the bot in seat {seat} must answer with None or an Intent for its own seat "
                    f"to play, slap, collect or leave, not {shown(intent)}"
                )
            if seat not in plans and view.winner is None:
                delay = (
                    max(intent.delay, _LEAST_TIME_TO_ACT_AGAIN)
                    if seat in self.acted
                    else intent.delay
                )
                plans[seat] = now + delay * tempo, action, view.moves, view.may_slap

    def pop(self, by: float) -> Plan | None:
        """Take the first plan, if it is due by some time. Chance settles a dead heat."""
        first, level = None, 0
        for plan in self.by_seat.values():
            if plan[0] < by:
                first, level, by = plan, 1, plan[0]
            elif plan[0] == by and ((level := level + 1) == 1 or self.rng.randrange(level) == 0):
                first = plan
        if first is not None:
            del self.by_seat[seat := first[1].seat]
            if seat not in self.acted:
                self.acted += (seat,)
        return first


def _stands(plan: Plan, view: View) -> bool:
    _, action, moves, may_slap = plan
    # A hand on its way to the pile does not stop because the turn has moved.
    same_moves = type(action) is Slap or moves == view.moves
    return same_moves and may_slap == view.may_slap and view.winner is None
