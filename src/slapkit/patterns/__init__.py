"""Patterns: the arrangements of cards that players may slap, and ways to combine them.

Most patterns include the top card, so a match ends when the next card is played. Jokers are a rank
of their own, with no suit, no place in a run and no value in a sum.
"""

from collections.abc import Mapping
from types import MappingProxyType

from slapkit.card import Match
from slapkit.patterns.base import Never, Pattern, all_of, any_of
from slapkit.patterns.pairs import Doubles, Marriage, Sandwich, SumToTen, TopBottom
from slapkit.patterns.predicates import predicate
from slapkit.patterns.sequences import AddToTen, Flush, Run
from slapkit.patterns.top_cards import Count, Joker, OnTop
from slapkit.patterns.whole_table import AnyPair, Anywhere, SuitTotal

__all__ = [
    "BUILT_IN",
    "AddToTen",
    "AnyPair",
    "Anywhere",
    "Count",
    "Doubles",
    "Flush",
    "Joker",
    "Marriage",
    "Match",
    "Never",
    "OnTop",
    "Pattern",
    "Run",
    "Sandwich",
    "SuitTotal",
    "SumToTen",
    "TopBottom",
    "all_of",
    "any_of",
    "predicate",
]

BUILT_IN: Mapping[str, type[Pattern]] = MappingProxyType(
    {
        cls.kind: cls
        for cls in (
            *(Doubles, Sandwich, Marriage, TopBottom, SumToTen),
            *(AddToTen, Run, Joker, Flush, OnTop, Count, Never),
            *(AnyPair, SuitTotal, Anywhere),
        )
    }
)
"""The built-in pattern classes by kind. Only `OnTop` and `Anywhere` need an argument."""
