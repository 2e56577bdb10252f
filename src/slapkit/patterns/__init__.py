"""Patterns: the arrangements of cards that players may slap, and ways to combine them.

Most patterns include the top card, so a match ends when the next card is played. Jokers are a rank
of their own, with no suit, no place in a run and no value in a sum.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from slapkit.card import Match as Match
from slapkit.patterns import pairs, sequences, top_cards, whole_table
from slapkit.patterns.base import Never as Never
from slapkit.patterns.base import Pattern as Pattern
from slapkit.patterns.base import all_of as all_of
from slapkit.patterns.base import any_of as any_of
from slapkit.patterns.pairs import *  # noqa: F403
from slapkit.patterns.predicates import predicate as predicate
from slapkit.patterns.sequences import *  # noqa: F403
from slapkit.patterns.top_cards import *  # noqa: F403
from slapkit.patterns.whole_table import *  # noqa: F403

if not TYPE_CHECKING:  # Type checkers cannot follow this, and go by the imports.
    __all__ = ["BUILT_IN", "Match", "Never", "Pattern", "all_of", "any_of", "predicate"]
    __all__ += pairs.__all__ + sequences.__all__ + top_cards.__all__ + whole_table.__all__

_CLASSES = [
    getattr(m, name) for m in (pairs, sequences, top_cards, whole_table) for name in m.__all__
]

BUILT_IN: Mapping[str, type[Pattern]] = MappingProxyType(
    {cls.kind: cls for cls in (*_CLASSES, Never)}
)
"""The built-in pattern classes by kind. Only `OnTop` and `Anywhere` need an argument."""
