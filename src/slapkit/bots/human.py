"""A bot with a person's delays and mistakes."""

from functools import cache
from random import Random

import attrs

from slapkit._support.checks import check
from slapkit._support.twins import quick_builder
from slapkit.actions import Slap
from slapkit.bots.protocol import Intent
from slapkit.events import Played
from slapkit.patterns import Never
from slapkit.view import View

_intent = quick_builder(Intent)
_slap = cache(Slap)


@attrs.frozen(kw_only=True)
class HumanLike:
    """A bot that plays at a steady pace, and slaps with a person's delays and mistakes.

    >>> sharp = HumanLike(reaction=0.3, miss=0.02)
    >>> blind = HumanLike(wrong=1.0)

    Attributes:
        reaction: The mean number of seconds that it takes to slap.
        spread: The standard deviation of that time.
        miss: The chance that it overlooks a match.
        wrong: The chance that it slaps a newly played card that makes no match.
        pace: The seconds that it takes to play or collect.
        reserve: The chance that it plays from its reserve when it has the choice.
    """

    reaction: float = 0.5
    spread: float = 0.12
    miss: float = 0.1
    wrong: float = 0.01
    pace: float = 1.0
    reserve: float = 0.5

    def __attrs_post_init__(self) -> None:
        for seconds in ("reaction", "spread", "pace"):
            check.number(getattr(self, seconds), f"{seconds}, in seconds,", 0)
        for chance in ("miss", "wrong", "reserve"):
            check.number(getattr(self, chance), f"the chance {chance}", 0, 1)

    def decide(self, view: View, rng: Random, /) -> Intent | None:
        """Slap if it sees a reason to, or else take its turn."""
        if view.matches:
            tempted = rng.random() >= self.miss
        else:
            tempted = rng.random() < self.wrong and _could_be_mistaken(view)
        if tempted and view.may_slap and view.seat is not None and view.winner is None:
            # A bell curve with a standard deviation of 1, and no freak values.
            bell = 2 * (rng.random() + rng.random() + rng.random()) - 3
            delay = self.reaction + self.spread * bell
            return _intent(_slap(view.seat), delay if delay > 0 else 0.0)
        if not (moves := view.moves):
            return None
        from_reserve = len(moves) > 1 and rng.random() < self.reserve
        return _intent(moves[1 if from_reserve else 0], self.pace)


def _could_be_mistaken(view: View) -> bool:
    """Only a card that has just landed fools anyone, and only in a game with slapping."""
    just_played = bool(view.events) and isinstance(view.events[0], Played)
    return just_played and not isinstance(view.rules.pattern, Never)
