"""Patterns made from plain functions."""

import sys
from collections.abc import Callable
from typing import TypeAlias, overload

from typing_extensions import override

from slapkit._support.checks import check_rule, shown
from slapkit._support.part import built_in, summary
from slapkit.card import Cards, Match
from slapkit.errors import RulesTypeError
from slapkit.patterns.base import Pattern, one_match, takes_text

Function: TypeAlias = Callable[[Cards], object]


@overload
def predicate(
    function: Function, *, cards: int | None = ..., seconds_to_see: float = ...
) -> Pattern: ...
@overload
def predicate(
    *, cards: int | None = ..., seconds_to_see: float = ...
) -> Callable[[Function], Pattern]: ...
def predicate(
    function: Function | None = None, *, cards: int | None = None, seconds_to_see: float = 0.0
) -> Pattern | Callable[[Function], Pattern]:
    """Make a pattern of a function that says whether some cards match.

    The pattern takes the function's name and docstring.

    >>> @predicate(cards=2, seconds_to_see=0.1)
    ... def two_reds(top):
    ...     '''The top two cards are red.'''
    ...     return top[0].red and top[1].red
    >>> two_reds.matches("2C 7H 9D")
    (Match(name='two_reds', positions=(1, 2)),)

    Args:
        function: Takes a tuple of cards, with the top card last.
        cards: The function is given exactly this many cards from the top, and the match includes
            them. A shorter pile does not match. If this is left out, the function is given the
            whole pile, which is never empty, and the match includes only the top card.
        seconds_to_see: How much longer a person takes to spot it than two cards of one rank.
    """
    cards = None if cards is None else check_rule.whole(cards, "cards in @predicate", 1)
    seconds = check_rule.number(seconds_to_see, "seconds_to_see in @predicate", 0)

    def decorate(function: Function) -> Pattern:
        if not callable(function) or not hasattr(function, "__qualname__"):
            raise RulesTypeError(
                f"@predicate needs a function of the pile, not {shown(function)}: give options by "
                "name, as in @predicate(cards=2)"
            )
        return Predicate(function, cards, seconds)

    return decorate if function is None else decorate(function)


@built_in
class Predicate(Pattern):
    """What `@predicate` makes."""

    function: Function
    cards: int | None
    seconds_to_see: float

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        start = len(pile) - (self.cards or 1)
        if start >= 0 and self.function(pile[start:] if self.cards else pile):
            return one_match(self.name, *range(start, len(pile)))
        return ()

    @override
    def can_match(self, cards: Cards) -> bool:
        return len(cards) >= (self.cards or 1)

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.function.__name__

    @override
    def describe(self) -> str:
        return summary(self.function.__doc__, self.name)

    def __repr__(self) -> str:
        if self._under_its_name() is not self.function:
            return self.name
        options = {"cards": self.cards, "seconds_to_see": self.seconds_to_see}
        given = [f"{key}={value}" for key, value in options.items() if value]
        return f"predicate({', '.join([self.name, *given])})"

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle looks a function up by name, but after `@predicate` that name is the pattern's.
        # So rename the function to `name.function`, where pickle will find it.
        if self._under_its_name() == self:
            self.function.__qualname__ = f"{self._decorated_name}.function"
        return Predicate, (self.function, self.cards, self.seconds_to_see)

    @property
    def _decorated_name(self) -> str:
        return self.function.__qualname__.removesuffix(".function")

    def _under_its_name(self) -> object:
        found: object = sys.modules.get(self.function.__module__)
        for name in self._decorated_name.split("."):
            found = getattr(found, name, None)
        return found
