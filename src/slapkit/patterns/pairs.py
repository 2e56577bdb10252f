"""Patterns that compare the top card with one other."""

import attrs

from slapkit._part import at_least, is_flag
from slapkit._words import counted
from slapkit.card import RANK_NUMBERS, Cards, Rank
from slapkit.match import Match
from slapkit.patterns.base import Pattern, one_match

_ROYALS = frozenset({Rank.KING, Rank.QUEEN})
_MAKES_TEN = {
    rank: other
    for rank, number in RANK_NUMBERS.items()
    for other, other_number in RANK_NUMBERS.items()
    if number + other_number == 10
}


@attrs.frozen(repr=False)
class Doubles(Pattern):
    """The top two cards share a rank.

    >>> Doubles()("7H 7S"), Doubles()("7H 7S 2C")
    (True, False)
    """

    def matches(self, pile: Cards) -> tuple[Match, ...]:
        top = len(pile) - 1
        if top > 0 and pile[top].rank is pile[top - 1].rank:
            return one_match(self.name, top - 1, top)
        return ()


@attrs.frozen(repr=False)
class Sandwich(Pattern):
    """The top card shares a rank with an earlier one, with exactly `gap` cards between them.

    >>> Sandwich()("7H 2C 7S"), Sandwich(gap=2)("7H 2C 7S")
    (True, False)
    """

    gap: int = attrs.field(default=1, validator=at_least(1))

    def matches(self, pile: Cards) -> tuple[Match, ...]:
        top = len(pile) - 1
        other = top - self.gap - 1
        if other >= 0 and pile[top].rank is pile[other].rank:
            return one_match(self.name, other, top)
        return ()

    def describe(self) -> str:
        return (
            "The top card shares a rank with an earlier card, "
            f"with {counted(self.gap, 'card')} between them."
        )


@attrs.frozen(repr=False)
class Marriage(Pattern):
    """The top two cards are a king and a queen or, with `same_rank`, two of either.

    >>> Marriage()("QH KS"), Marriage()("KH KS"), Marriage(same_rank=True)("KH KS")
    (True, False, True)
    """

    same_rank: bool = attrs.field(default=False, validator=is_flag)

    def matches(self, pile: Cards) -> tuple[Match, ...]:
        top = len(pile) - 1
        if top > 0 and pile[top].rank in _ROYALS and pile[top - 1].rank in _ROYALS:
            if self.same_rank or pile[top].rank is not pile[top - 1].rank:
                return one_match(self.name, top - 1, top)
        return ()

    def describe(self) -> str:
        if self.same_rank:
            return "The top two cards are a king and a queen, two kings or two queens."
        return "The top two cards are a king and a queen, in either order."


@attrs.frozen(repr=False)
class TopBottom(Pattern):
    """The top card shares a rank with the bottom card.

    >>> TopBottom()("4S 9D 2C 4H"), TopBottom()("4S")
    (True, False)
    """

    def matches(self, pile: Cards) -> tuple[Match, ...]:
        top = len(pile) - 1
        if top > 0 and pile[top].rank is pile[0].rank:
            return one_match(self.name, 0, top)
        return ()


@attrs.frozen(repr=False)
class SumToTen(Pattern):
    """The top card and an earlier one, with exactly `gap` cards between them, total ten.

    An ace is 1, or has no value with `aces=False`. Jacks, queens, kings and jokers have none.

    >>> SumToTen()("AH 9C"), SumToTen()("KH 10C")
    (True, False)
    """

    gap: int = attrs.field(default=0, validator=at_least(0))
    aces: bool = attrs.field(default=True, validator=is_flag)

    def matches(self, pile: Cards) -> tuple[Match, ...]:
        top = len(pile) - 1
        other = top - self.gap - 1
        if other >= 0 and _MAKES_TEN.get(pile[top].rank) is pile[other].rank:
            if self.aces or Rank.ACE not in (pile[top].rank, pile[other].rank):
                return one_match(self.name, other, top)
        return ()

    def describe(self) -> str:
        which = "The top two cards"
        if self.gap:
            which = f"The top card and an earlier card, with {counted(self.gap, 'card')} between,"
        values = "an ace is 1; J, Q and K" if self.aces else "A, J, Q and K"
        return f"{which} add up to ten ({values} have no value)."
