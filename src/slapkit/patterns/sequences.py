"""Patterns of several cards in a row at the top of the pile."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import attrs
from typing_extensions import override

from slapkit._support.frozen import at_least, is_flag
from slapkit._support.part import built_in
from slapkit.card import RANK_NUMBERS, Cards, Match, checks_its_cards
from slapkit.patterns.base import Pattern, one_match, takes_text
from slapkit.patterns.top_cards import cards_that_fit, slot_in_words

__all__ = ["AddToTen", "Flush", "Run"]

_ACE = 1
_RANKS = 13
_UP, _DOWN = 1, _RANKS - 1


@built_in
class AddToTen(Pattern):
    """Any number of cards at the top of the pile add up to ten.

    An ace is 1. A jack, a queen, a king or a joker cannot be part of the sum.

    >>> AddToTen()("KD 2C 3D 5H"), AddToTen()("10C"), AddToTen()("2C KD 8H")
    (True, True, False)

    Attributes:
        min_cards: The sum must have at least this many cards.
    """

    seconds_to_see = 0.2
    is_condition = False

    min_cards: int = attrs.field(default=1, validator=at_least(1))

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        total, start = 0, len(pile)
        while start > 0 and total < 10:
            start -= 1
            # A card with no value takes the total past ten: J, Q and K count 11 to 13 here.
            total += RANK_NUMBERS.get(pile[start].rank, 11)
        if total == 10 and len(pile) - start >= self.min_cards:
            return one_match(self.name, *range(start, len(pile)))
        return ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return (
            f"The top {self.min_cards} or more cards add up to ten "
            f"({slot_in_words('A', card_names)} is 1; J, Q and K cannot be in the sum)."
        )

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        lowest = sorted(filter(None, (card.rank.number for card in cards)))[: self.min_cards]
        return len(lowest) == self.min_cards and sum(lowest) <= 10

    @property
    def matches_alone(self) -> Cards:  # type: ignore[override]
        return cards_that_fit("10") if self.min_cards == 1 else ()

    @override
    @checks_its_cards
    def say(self, cards: Cards, card_names: Mapping[str, str]) -> str | Cards:
        return "total of ten"


@built_in
class Run(Pattern):
    """The top cards have ranks in a row, going up or going down, such as 4, 5, 6.

    An ace is low or high. If an ordered run is longer than `length`, the match has all its cards.

    >>> Run()("QS KS AS"), Run()("KS AS 2S"), Run(wrap=True)("KS AS 2S")
    (True, False, True)

    Attributes:
        length: The fewest cards that make a run.
        wrap: Let a run pass through an ace, as in K, A, 2.
        ordered: Whether the cards must lie in order.
    """

    seconds_to_see = 0.15
    is_condition = False
    matches_alone = ()

    length: int = attrs.field(default=3, validator=at_least(2))
    wrap: bool = attrs.field(default=False, validator=is_flag)
    ordered: bool = attrs.field(default=True, validator=is_flag)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        if len(pile) < self.length:
            return ()
        found = self._in_order(pile) if self.ordered else self._in_any_order(pile)
        if found < self.length:
            return ()
        return one_match(self.name, *range(len(pile) - found, len(pile)))

    def _in_order(self, pile: Cards) -> int:
        """Count the cards in the run that ends at the top."""
        count, above, direction = 0, None, None
        for card in reversed(pile):
            number = RANK_NUMBERS.get(card.rank)
            if number is None:
                break
            if above is not None:
                step = (above - number) % _RANKS
                direction = direction or step
                through_ace = above == _ACE and count > 1
                if step not in (_UP, _DOWN) or step != direction or (through_ace and not self.wrap):
                    break
            count, above = count + 1, number
        return count

    def _in_any_order(self, pile: Cards) -> int:
        numbers = sorted([RANK_NUMBERS.get(card.rank, 0) for card in pile[-self.length :]])
        return self.length if tuple(numbers) in _sorted_runs(self.length, self.wrap) else 0

    @override
    def describe(self) -> str:
        order = "going up or going down" if self.ordered else "in any order"
        ace = "K, A, 2 counts" if self.wrap else "an ace is low or high, but K, A, 2 does not count"
        return f"The top {self.length} cards have ranks in a row, {order} ({ace})."

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        held = Counter(card.rank.number for card in cards)
        runs = _sorted_runs(self.length, self.wrap) if self.length <= len(cards) else ()
        return any(Counter(run) <= held for run in runs)


@lru_cache(maxsize=32)
def _sorted_runs(length: int, wrap: bool) -> frozenset[tuple[int, ...]]:
    starts = _RANKS if wrap else _RANKS + 2 - length
    return frozenset(
        tuple(sorted((start + step) % _RANKS + 1 for step in range(length)))
        for start in range(starts)
    )


@built_in
class Flush(Pattern):
    """The top `length` cards share a suit.

    >>> Flush()("2H 9H KH"), Flush(2)("JK JK")
    (True, False)

    Attributes:
        length: How many cards.
    """

    seconds_to_see = 0.1
    is_condition = False
    matches_alone = ()

    length: int = attrs.field(default=3, validator=at_least(2))

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        start = len(pile) - self.length
        if start < 0 or (suit := pile[-1].suit) is None:
            return ()
        if all(card.suit is suit for card in pile[start:]):
            return one_match(self.name, *range(start, len(pile)))
        return ()

    @override
    def describe(self) -> str:
        return f"The top {self.length} cards share a suit."

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        suits = Counter(card.suit for card in cards if card.suit)
        return max(suits.values(), default=0) >= self.length
