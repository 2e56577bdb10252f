"""Patterns made from plain functions."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, overload

from typing_extensions import override

from slapkit._support.checks import check_rule, shown
from slapkit._support.english import with_article
from slapkit._support.part import built_in, summary
from slapkit.card import Cards, Match, checks_its_cards
from slapkit.errors import RulesError, RulesTypeError
from slapkit.patterns.base import Pattern, one_match, takes_text

Function: TypeAlias = Callable[[Cards], object]


@overload
def predicate(
    function: Function,
    *,
    cards: int | None = ...,
    includes: Iterable[int] | None = ...,
    seconds_to_see: float = ...,
) -> Pattern: ...
@overload
def predicate(
    *, cards: int | None = ..., includes: Iterable[int] | None = ..., seconds_to_see: float = ...
) -> Callable[[Function], Pattern]: ...
def predicate(
    function: Function | None = None,
    *,
    cards: int | None = None,
    includes: Iterable[int] | None = None,
    seconds_to_see: float = 0.0,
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
        includes: Which of those `cards` are in the match, if not all. They are indexes into what
            the function is given, so `(0, -1)` means the oldest and the newest.
        seconds_to_see: How much longer a person takes to spot it than two cards of one rank.
    """
    cards = None if cards is None else check_rule.whole(cards, "cards in @predicate", 1)
    included = None if includes is None else _indexes(includes, cards)
    seconds = check_rule.number(seconds_to_see, "seconds_to_see in @predicate", 0)

    def decorate(function: Function) -> Pattern:
        if not callable(function) or not hasattr(function, "__qualname__"):
            raise RulesTypeError(
                f"@predicate needs a function of the pile, not {shown(function)}: give options by "
                "name, as in @predicate(cards=2)"
            )
        return Predicate(function, cards, seconds, included)

    return decorate if function is None else decorate(function)


def _indexes(includes: Iterable[int], cards: int | None) -> tuple[int, ...]:
    if cards is None:
        raise RulesError("includes in @predicate needs cards too, as in cards=4, includes=(0, 3)")
    if not isinstance(includes, set | frozenset):
        includes = check_rule.ordered(includes, "includes in @predicate")
    name = "each index of includes in @predicate"
    return tuple(sorted({check_rule.whole(at, name, -cards, cards - 1) % cards for at in includes}))


@built_in
class Predicate(Pattern):
    """What `@predicate` makes."""

    function: Function
    cards: int | None
    seconds_to_see: float
    includes: tuple[int, ...] | None = None

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        start = len(pile) - (self.cards or 1)
        if start < 0 or not self._is_true(self.function(pile[start:] if self.cards else pile)):
            return ()
        included = range(self.cards or 1) if self.includes is None else self.includes
        return one_match(self.name, *[start + at for at in included])

    def _is_true(self, answer: object) -> bool:
        if type(answer) is bool:
            return answer
        # Python takes each of these as true, whatever is in it.
        has_false = isinstance(answer, list | tuple | set) and any(each is False for each in answer)
        if has_false or isinstance(answer, Iterator):
            raise RulesTypeError(
                f"the predicate {self.name} must return true or false, not "
                f"{with_article(type(answer).__name__)}: put all(...) or any(...) round it"
            )
        return bool(answer)

    @property
    def is_condition(self) -> bool:  # type: ignore[override]
        return self.includes == ()

    @property
    def matches_alone(self) -> Cards | None:  # type: ignore[override]
        return () if (self.cards or 1) > 1 else None

    @override
    @checks_its_cards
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
        options: dict[str, object] = {"cards": self.cards, "includes": self.includes}
        options |= {"seconds_to_see": self.seconds_to_see or None}
        given = [f"{key}={value}" for key, value in options.items() if value is not None]
        return f"predicate({', '.join([self.name, *given])})"

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle looks a function up by name, but after `@predicate` that name is the pattern's.
        # So rename the function to `name.function`, where pickle will find it.
        if self._under_its_name() == self:
            self.function.__qualname__ = f"{self._decorated_name}.function"
        elif module := sys.modules.get(self.function.__module__):  # A function may have made it.
            for name in (name for name, value in vars(module).items() if value is self):
                self.function.__qualname__ = f"{name}.function"
        return Predicate, (self.function, self.cards, self.seconds_to_see, self.includes)

    @property
    def _decorated_name(self) -> str:
        return self.function.__qualname__.removesuffix(".function")

    def _under_its_name(self) -> object:
        found: object = sys.modules.get(self.function.__module__)
        for name in self._decorated_name.split("."):
            found = getattr(found, name, None)
        return found
