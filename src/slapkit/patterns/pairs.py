"""Patterns that compare the top card's rank with one other card's.

The *prefilter* is the engine's quick way to read a pile, and gives the same answer as asking the
pattern. It works out once, for each possible top card, which other cards would make a match.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

import attrs
from typing_extensions import override

from slapkit._support.english import counted
from slapkit._support.frozen import at_least, is_flag
from slapkit._support.part import built_in
from slapkit.card import Card, Cards, Match, Rank, checks_its_cards, deck
from slapkit.patterns.base import AnyOf, Named, Pattern, one_match, scan, takes_text
from slapkit.patterns.top_cards import slot_in_words

__all__ = ["Doubles", "Marriage", "Sandwich", "SumToTen", "TopBottom"]


class Pair(Pattern):
    """A pattern of two cards: the top one, and one at `_index` with a rank in `_partners`."""

    __slots__ = ()

    is_condition = False
    matches_alone = ()

    @property
    def _index(self) -> int:
        """The other card's index in the pile: 0 for the bottom, or negative from the top."""
        return -2

    @abstractmethod
    def _partners(self, top: Rank) -> set[Rank]: ...

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        top = len(pile) - 1
        other = index + len(pile) if (index := self._index) else 0
        if 0 <= other < top and pile[other].rank in self._partners(pile[top].rank):
            return one_match(self.name, other, top)
        return ()

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        ranks = Counter(card.rank for card in cards)
        return -self._index <= len(cards) and any(
            ranks[other] > (other is top) for top in ranks for other in self._partners(top)
        )


@built_in
class Doubles(Pair):
    """The top two cards share a rank.

    >>> Doubles()("7H 7S"), Doubles()("7H 7S 2C")
    (True, False)
    """

    @override
    def _partners(self, top: Rank) -> set[Rank]:
        return {top}


@built_in
class Sandwich(Pair):
    """The top card shares a rank with an earlier one, with exactly `gap` cards between them.

    >>> Sandwich()("7H 2C 7S"), Sandwich(gap=2)("7H 2C 7S")
    (True, False)

    Attributes:
        gap: How many cards lie between the two.
    """

    seconds_to_see = 0.05

    gap: int = attrs.field(default=1, validator=at_least(1))

    @property
    def _index(self) -> int:
        return -2 - self.gap

    @override
    def _partners(self, top: Rank) -> set[Rank]:
        return {top}

    @override
    def describe(self) -> str:
        return (
            "The top card shares a rank with an earlier card, "
            f"with {counted(self.gap, 'card')} between them."
        )


@built_in
class Marriage(Pair):
    """The top two cards are a king and a queen, in either order.

    >>> Marriage()("QH KS"), Marriage()("KH KS"), Marriage(same_rank=True)("KH KS")
    (True, False, True)

    Attributes:
        same_rank: Count two kings, or two queens, too.
    """

    seconds_to_see = 0.05

    same_rank: bool = attrs.field(default=False, validator=is_flag)

    @override
    def _partners(self, top: Rank) -> set[Rank]:
        royals = {Rank.KING, Rank.QUEEN}
        if top not in royals:
            return set()
        return royals if self.same_rank else royals - {top}

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        king, queen = slot_in_words("K", card_names), slot_in_words("Q", card_names)
        also = ", or two of either" if self.same_rank else ", in either order"
        return f"The top two cards are {king} and {queen}{also}."


@built_in
class TopBottom(Pair):
    """The top card shares a rank with the bottom card.

    >>> TopBottom()("4S 9D 2C 4H"), TopBottom()("4S")
    (True, False)
    """

    seconds_to_see = 0.1
    reads = "bottom_card"

    @property
    def _index(self) -> int:
        return 0

    @override
    def _partners(self, top: Rank) -> set[Rank]:
        return {top}


_ACE_TO_NINE = tuple(Rank)[:9]
_MAKES_TEN = dict(zip(_ACE_TO_NINE, reversed(_ACE_TO_NINE), strict=True))


@built_in
class SumToTen(Pair):
    """The top card and an earlier one, with exactly `gap` cards between them, total ten.

    An ace is 1, or has no value with `aces=False`. Jacks, queens, kings and jokers have none.

    >>> SumToTen()("AH 9C"), SumToTen()("KH 10C")
    (True, False)

    Attributes:
        gap: How many cards lie between the two.
        aces: Whether an ace counts as 1.
    """

    seconds_to_see = 0.15

    gap: int = attrs.field(default=0, validator=at_least(0))
    aces: bool = attrs.field(default=True, validator=is_flag)

    @property
    def _index(self) -> int:
        return -2 - self.gap

    @override
    def _partners(self, top: Rank) -> set[Rank]:
        other = _MAKES_TEN.get(top)
        return {other} if other and (self.aces or Rank.ACE not in (top, other)) else set()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        which = "The top two cards"
        if self.gap:
            which = f"The top card and an earlier card, with {counted(self.gap, 'card')} between,"
        ace = slot_in_words("A", card_names)
        values = f"{ace} is 1; J, Q and K" if self.aces else "A, J, Q and K"
        return f"{which} add up to ten ({values} have no value)."


# A test passes if the pile has at least so many cards, and the card at an index is in a set. Then
# there is a match with the given name or, if a pattern is given instead, that pattern is asked.
Test: TypeAlias = tuple[int, int, frozenset[Card], str | Pattern]
Prefilter: TypeAlias = tuple[tuple[Test, ...], ...]

_EVERY_CARD = frozenset(deck(jokers=1))
_RANK_INDEX = {card: list(Rank).index(card.rank) for card in _EVERY_CARD}
_PAIRS = (Doubles, Sandwich, Marriage, TopBottom, SumToTen)


def prefilter_for(pattern: Pattern) -> Prefilter:
    """List the tests to make for each rank of the top card."""
    members = pattern.members if type(pattern) is AnyOf else (pattern,)
    by_rank = []
    for rank in Rank:
        tests: list[Test] = []
        for member in members:
            if (pair := _built_in_pair(member)) is None:
                tests.append((1, 0, _EVERY_CARD, member))
            elif ranks := pair._partners(rank):
                partners = frozenset([card for card in _EVERY_CARD if card.rank in ranks])
                tests.append((max(2, -pair._index), pair._index, partners, member.name))
        by_rank.append(tuple(tests))
    return tuple(by_rank)


def _built_in_pair(pattern: Pattern) -> Pair | None:
    # The class must be exactly ours, since a subclass may have a `matches` of its own.
    while type(pattern) is Named:
        pattern = pattern.pattern
    return pattern if isinstance(pattern, Pair) and type(pattern) in _PAIRS else None


def find_matches(prefilter: Prefilter, pile: Cards) -> tuple[Match, ...]:
    """Return the matches in a pile. An empty pile has none, whatever the pattern."""
    found: tuple[Match, ...] = ()
    if size := len(pile):
        for least_cards, index, partners, answer in prefilter[_RANK_INDEX[pile[-1]]]:
            if size >= least_cards and pile[index] in partners:
                if isinstance(answer, str):
                    found += one_match(answer, index % size, size - 1)
                else:
                    found += scan(answer, pile)
    return found
