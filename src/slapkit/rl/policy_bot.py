"""A trained policy as a bot."""

from collections.abc import Callable
from random import Random
from typing import Any, SupportsIndex, TypeAlias

import attrs

from slapkit._support.checks import check, shown
from slapkit.actions import Slap
from slapkit.bots import Bot, Intent
from slapkit.errors import InvalidType, InvalidValue
from slapkit.events import Fouled, Ignored, Slapped
from slapkit.limits import MAX_PACK
from slapkit.rl.observations import (
    ENDS_A_STEP,
    Choice,
    card_landed,
    move_for,
    observe,
    slap_part,
    slaps_allowed,
)
from slapkit.view import View

Policy: TypeAlias = Callable[[dict[str, Any]], SupportsIndex]


def as_bot(policy: Policy, *, depth: int = 5, reaction: float = 0.5, pace: float = 1.0) -> Bot:
    """Return a bot that asks a policy what to do, for a `Host`, `autoplay` or `simulate`.

    >>> from slapkit import presets, simulate
    >>> from slapkit.bots import HumanLike
    >>> never_slaps = as_bot(lambda seen: Choice.WAIT)
    >>> simulate(presets.snap(), [never_slaps, HumanLike()], games=5, seed=1).wins
    (0, 5)

    Args:
        policy: Takes what `observe` returns, and returns a `Choice` or its number. It is asked at
            the start, after each card and after each won pile. Copies of the bot share it.
        depth: The `depth` of the environment that it was trained in.
        reaction: The seconds that a `SLAP` takes. A `COMMIT` takes none.
        pace: The seconds that it takes to play or collect.
    """
    if not callable(policy):
        raise InvalidType(f"a policy is a function of an observation, not {shown(policy)}")
    depth = check.whole(depth, "depth", 1, MAX_PACK)
    return _PolicyBot(
        policy, depth, check.number(reaction, "reaction", 0), check.number(pace, "pace", 0)
    )


@attrs.define(eq=False)
class _PolicyBot:
    policy: Policy
    depth: int
    reaction: float
    pace: float
    choices: dict[int, int] = attrs.Factory(dict)  # What each of its seats has yet to carry out.

    def __deepcopy__(self, memo: object) -> "_PolicyBot":
        # A simulation copies its bots for every game, and a network can be large.
        return attrs.evolve(self, choices=dict(self.choices))

    def decide(self, view: View, rng: Random, /) -> Intent | None:
        if (seat := view.seat) is None or view.over:
            return None
        first, earlier = next(iter(view.events), None), self.choices.get(seat)
        if earlier is None or not first or any(isinstance(e, ENDS_A_STEP) for e in view.events):
            answer = self.policy(observe(view, depth=self.depth))
            self.choices[seat] = check.whole(answer, "a policy's choice", 0, max(Choice))
        elif isinstance(first, Fouled | Ignored | Slapped) and first.seat == seat:
            self.choices[seat] -= slap_part(earlier) == Choice.SLAP  # It has made its one slap.
        if slaps_allowed(view)[Choice.SLAP]:
            if card_landed(view.events) and slap_part(earlier or 0) == Choice.COMMIT:
                return Intent(Slap(seat), 0.0)
            if slap_part(self.choices[seat]) == Choice.SLAP:
                return Intent(Slap(seat), self.reaction)
        return Intent(move_for(self.choices[seat], view.moves), self.pace) if view.moves else None

    def getstate(self) -> list[list[int]]:
        return [[seat, choice] for seat, choice in self.choices.items()]

    def setstate(self, state: Any) -> None:
        try:
            self.choices = {
                check.whole(seat, "a seat"): check.whole(choice, "a choice", 0, max(Choice))
                for seat, choice in check.ordered(state, "it")
            }
        except (TypeError, ValueError) as error:
            raise InvalidValue(f"this is not what a policy's bot stored: {error}") from None
