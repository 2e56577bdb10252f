"""What each bot means to do and when. `autoplay` and `Schedule` share this, so they agree."""

import math
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeAlias

from slapkit._support.checks import shown
from slapkit.actions import PLAYERS_ACTIONS, Action, Slap
from slapkit.bots.protocol import Bot, Intent
from slapkit.errors import InvalidValue
from slapkit.game import Game, still_racing
from slapkit.view import View

Plan: TypeAlias = tuple[float, Action, tuple[Action, ...], bool]
"""When an action is due, and the action. Then the bot's `moves` and `may_slap` when it chose."""

# Without this, a bot that fouls again and again with no delay would keep time from passing.
_LEAST_TIME_TO_ACT_AGAIN = 0.1


class Plans:
    """Each bot's plan. A plan is kept until the pile changes, or the bot's own options do.

    Attributes:
        by_seat: The plans.
        tick: The tick of the pile that they are for.
        slappers: The seats whose slap is good on that pile.
        acted: The seats that have already acted on that pile.
        handicaps: The seconds added to each seat's slaps. Empty if there are none.
    """

    def __init__(self, rng: Random, handicaps: Sequence[float] = ()) -> None:
        self.rng, self.handicaps = rng, handicaps
        self.by_seat: dict[int, Plan] = {}
        self.tick: int | None = None
        self.slappers: tuple[int, ...] = ()
        self.acted: tuple[int, ...] = ()

    def move_on_to(self, game: Game) -> None:
        """Drop the old pile's plans. Keep a slap that is good on that pile and the next."""
        plans, self.by_seat = self.by_seat, {}
        for seat in sorted(still_racing(self.slappers, game)) if self.slappers else ():
            if seat in plans and type(plans[seat][1]) is Slap:
                self.by_seat[seat] = plans[seat]
        self.tick, self.acted = game.state.tick, ()

    def ask(self, bots: Sequence[Bot], game: Game, now: float) -> None:
        """Show every seat's bot its view."""
        if game.state.tick != self.tick:
            self.move_on_to(game)
        self.slappers = game.slappers
        for view in game.views():
            self.show(bots, view, now, 1.0)

    def show(
        self, bots: Mapping[int, Bot] | Sequence[Bot], view: View, now: float, tempo: float
    ) -> None:
        """Show one bot its view. Use its answer, unless it already has a plan."""
        seat: int = view.seat  # type: ignore[assignment]
        plans = self.by_seat
        if seat in plans and not _still_possible(plans[seat], view):
            del plans[seat]
        if (intent := bots[seat].decide(view, self.rng)) is None:
            return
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
            delay = intent.delay * tempo
            if seat in self.acted:
                delay = max(delay, _LEAST_TIME_TO_ACT_AGAIN)
            plans[seat] = now + delay, action, view.moves, view.may_slap

    def pop(self, by: float) -> Plan | None:
        """Take the earliest plan, if it is due by some time."""
        if (first := self._earliest(self.by_seat.values(), by)) is None:
            return None
        if self.handicaps and self.slappers and type(first[1]) is Slap:
            # A slap came before any card. Handicaps decide only which slap that is.
            slaps = [plan for plan in self.by_seat.values() if type(plan[1]) is Slap]
            evened = [(plan[0] + self.handicaps[plan[1].seat], *plan[1:]) for plan in slaps]
            first = self._earliest(evened, math.inf) or first
        del self.by_seat[seat := first[1].seat]
        if seat not in self.acted:
            self.acted += (seat,)
        return first

    def _earliest(self, plans: Iterable[Plan], by: float) -> Plan | None:
        """A tie is decided at random."""
        first, tied = None, 0
        for plan in plans:
            if plan[0] < by:
                first, tied, by = plan, 1, plan[0]
            elif plan[0] == by and ((tied := tied + 1) == 1 or self.rng.randrange(tied) == 0):
                first = plan
        return first


def _still_possible(plan: Plan, view: View) -> bool:
    _, action, moves, may_slap = plan
    # A player who has begun to slap does not stop because the turn has moved.
    same_moves = type(action) is Slap or moves == view.moves
    return same_moves and may_slap == view.may_slap and view.winner is None
