"""Patterns made from plain functions."""

import sys
from collections.abc import Callable

from typing_extensions import override

from slapkit._support.checks import shown
from slapkit._support.part import built_in, summary
from slapkit.card import Cards, Match
from slapkit.errors import RulesTypeError
from slapkit.patterns.base import Pattern, one_match, takes_text


def predicate(function: Callable[[Cards], bool]) -> Pattern:
    """Make a pattern of a function that says whether a pile matches.

    The pattern takes the function's name and docstring, and its match includes only the top card.
    The function is never given an empty pile.

    >>> @predicate
    ... def red_seven(pile):
    ...     '''The top card is a red seven.'''
    ...     return pile[-1].code in ("7H", "7D")
    >>> red_seven.matches("2C 7H")
    (Match(name='red_seven', positions=(1,)),)
    """
    if not callable(function) or not hasattr(function, "__qualname__"):
        raise RulesTypeError(f"@predicate needs a function of the pile, not {shown(function)}")
    return Predicate(function)


@built_in
class Predicate(Pattern):
    """What `@predicate` makes."""

    function: Callable[[Cards], bool]

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return one_match(self.name, len(pile) - 1) if pile and self.function(pile) else ()

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.function.__name__

    @override
    def describe(self) -> str:
        return summary(self.function.__doc__, self.name)

    def __repr__(self) -> str:
        return f"predicate({self.name})" if self._under_its_name() is self.function else self.name

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle looks a function up by name, but after `@predicate` that name is the pattern's.
        # So rename the function to `name.function`, where pickle will find it.
        if self._under_its_name() == self:
            self.function.__qualname__ = f"{self._decorated_name}.function"
        return Predicate, (self.function,)

    @property
    def _decorated_name(self) -> str:
        return self.function.__qualname__.removesuffix(".function")

    def _under_its_name(self) -> object:
        found: object = sys.modules.get(self.function.__module__)
        for name in self._decorated_name.split("."):
            found = getattr(found, name, None)
        return found
