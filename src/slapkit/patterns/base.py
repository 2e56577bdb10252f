"""`Pattern`, and the classes that its operators `|`, `&` and `~` return."""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import wraps
from types import MethodType
from typing import Any, NoReturn, TypeVar, cast

import attrs
from typing_extensions import override

from slapkit._support.checks import check_rule, shown
from slapkit._support.english import clause, sentence
from slapkit._support.frozen import shared
from slapkit._support.part import Combinator, Part, built_in
from slapkit.card import Cards, CardsLike, Match, cards
from slapkit.errors import RulesError, RulesTypeError

P = TypeVar("P", bound="Pattern")


class _DefaultName:
    """Like a property, but a subclass's field or attribute called `name` can take its place."""

    def __get__(self, pattern: "Pattern | None", cls: "type[Pattern]") -> str:
        return cls.kind if pattern is None else pattern._default_name()


class Pattern(Part):
    """An arrangement of cards that players may slap. It depends only on the pile.

    Combine patterns with `|` (either), `&` (both) and `~` (not). To write your own, subclass this
    and write `matches`.

    >>> from slapkit.patterns import Doubles, Sandwich
    >>> pattern = Doubles() | Sandwich()
    >>> pattern("7H 2C 7S")
    True
    >>> pattern.matches("7H 2C 7S")
    (Match(name='sandwich', positions=(0, 2)),)

    Attributes:
        name: What its matches are called. Unless the class sets it, that is its `kind`.
    """

    __slots__ = ()

    name: str = cast("str", _DefaultName())

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if inspect.isfunction(method := inspect.getattr_static(cls, "matches")):
            cls.matches = _TakesText(method)  # type: ignore[method-assign, assignment]

    @abstractmethod
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        """Return every match in the pile, or `()` if there is none. `pile[-1]` is the top card.

        Callers may pass text such as `"7H 7S"`. Your own method always receives a tuple of cards.
        """

    def __call__(self, pile: CardsLike) -> bool:
        """Whether the pile matches."""
        return bool(scan(self, cards(pile)))

    @property
    def parts(self) -> "tuple[Pattern, ...]":
        """The patterns that `|` joined to make this one, in order. Otherwise just this pattern."""
        return (self,)

    def named(self, name: str) -> "Pattern":
        """Return this pattern under a new name. All that it finds is reported as one match."""
        return Named(self, name)

    def _default_name(self) -> str:
        return self.kind

    def __or__(self, other: "Pattern") -> "Pattern":
        return any_of([self, other])

    def __and__(self, other: "Pattern") -> "Pattern":
        return all_of([self, other])

    def __invert__(self) -> "Pattern":
        return Not(self)

    def __ror__(self, other: "Pattern") -> "Pattern":
        return any_of([other, self])

    def __rand__(self, other: "Pattern") -> "Pattern":
        return all_of([other, self])

    def __add__(self, other: object) -> NoReturn:
        raise RulesTypeError("+ joins penalties: join patterns with | (either) or & (both)")

    def __bool__(self) -> NoReturn:
        raise RulesTypeError(
            "a pattern is neither true nor false: combine patterns with |, & and ~ instead of "
            "'or', 'and' and 'not', or call pattern(pile) to test a pile"
        )


class _TakesText:
    """Wraps `matches` so that `pattern.matches("7H")` parses the text and checks the answer."""

    def __init__(self, method: Any) -> None:
        self._method = method
        self.__closure__ = method.__closure__  # attrs looks here, to keep `super()` working.
        self.__isabstractmethod__ = getattr(method, "__isabstractmethod__", False)

    def __get__(self, pattern: Pattern | None, cls: object = None) -> Any:
        if pattern is None:
            return self._method

        @wraps(self._method)
        def matches(pattern: Pattern, pile: CardsLike) -> tuple[Match, ...]:
            pile = cards(pile)
            return vetted(pattern, self._method(pattern, pile), pile)

        return MethodType(matches, pattern)


def takes_text(
    method: Callable[[P, Cards], tuple[Match, ...]],
) -> Callable[[P, CardsLike], tuple[Match, ...]]:
    """Let callers pass text to a `matches` that is written for cards."""
    return cast("Callable[[P, CardsLike], tuple[Match, ...]]", _TakesText(method))


def vetted(pattern: Pattern, answer: Iterable[Match], pile: Cards) -> tuple[Match, ...]:
    """Return a pattern's answer as a tuple. Raise unless it is matches that fit the pile."""
    if type(answer) is not tuple:
        answer = check_rule.ordered(answer or (), f"the matches of {pattern!r}")
    for match in answer:
        if type(match) is not Match:
            raise RulesTypeError(f"{pattern!r} must answer with Match values, not {shown(match)}")
        if match.positions and match.positions[-1] >= len(pile):
            raise RulesError(
                f"{pattern!r} reports position {match.positions[-1]}, outside a pile of "
                f"{len(pile)}: positions are counted from 0 at the bottom"
            )
    return answer


def scan(pattern: Pattern, pile: Cards) -> tuple[Match, ...]:
    """Return a pattern's matches in a pile that is already a tuple of cards."""
    answer = type(pattern).matches(pattern, pile)
    return vetted(pattern, answer, pile) if answer else ()


def one_match(name: str, *positions: int) -> tuple[Match, ...]:
    """Return the answer of a pattern that found one match."""
    small = len(name) < 50 and len(positions) < 10  # Keep large matches out of the cache.
    return ((_shared_match if small else Match)(name, positions),)


_shared_match = shared(Match)


def as_pattern(value: Pattern) -> Pattern:
    """Return `value` if it is a pattern. Otherwise raise, with a hint."""
    remedy = "use one from slapkit.patterns, such as Doubles()"
    if isinstance(value, list | tuple | set | frozenset):
        remedy = "join patterns with |, or call any_of(patterns)"
    elif callable(value):
        remedy = "decorate a function with @predicate to make a pattern of it"
    return check_rule.instance(value, "the pattern", Pattern, remedy)  # type: ignore[type-abstract]


def any_of(patterns: Iterable[Pattern]) -> Pattern:
    """Join patterns with `|`, so that any of them may match. An empty list gives `Never()`.

    >>> from slapkit.patterns import Doubles, Joker
    >>> any_of([Doubles(), Joker(), Doubles()])
    Doubles() | Joker()
    """
    parts: list[Pattern] = []
    for pattern in check_rule.ordered(patterns, "the patterns of any_of"):
        parts += as_pattern(pattern).parts
    try:
        parts = list(dict.fromkeys(parts))
    except TypeError as error:
        raise RulesTypeError(f"patterns must be frozen (use @attrs.frozen): {error}") from error
    return AnyOf(tuple(parts)) if len(parts) > 1 else parts[0] if parts else Never()


def all_of(patterns: Iterable[Pattern]) -> Pattern:
    """Join one or more patterns with `&`, so that all of them must match.

    >>> from slapkit.patterns import Flush, Run
    >>> all_of([Run(), Flush()]).matches("4H 5H 6H")
    (Match(name='run_and_flush', positions=(0, 1, 2)),)
    """
    members: list[Pattern] = []
    for pattern in check_rule.ordered(patterns, "the patterns of all_of"):
        members += pattern.members if isinstance(pattern, AllOf) else [as_pattern(pattern)]
    if not members:
        raise RulesError("all_of needs at least one pattern")
    return AllOf(tuple(members)) if len(members) > 1 else members[0]


@built_in
class Never(Pattern):
    """Matches nothing, for a game without slapping."""

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return ()

    @override
    def describe(self) -> str:
        return "Nothing can be slapped."


@built_in
class AnyOf(Combinator, Pattern):
    """The result of `a | b`. It reports the matches of each part, from left to right.

    Attributes:
        parts: The patterns, any of which may match.
    """

    members: tuple[Pattern, ...]

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return tuple([match for member in self.members for match in scan(member, pile)])

    def _default_name(self) -> str:
        return "_or_".join(member.name for member in self.members)

    @property
    def parts(self) -> tuple[Pattern, ...]:
        return self.members

    @override
    def describe(self) -> str:
        return sentence(", or ".join(map(as_clause, self.members)))

    def __repr__(self) -> str:
        return " | ".join(map(repr, self.members))


@built_in
class AllOf(Combinator, Pattern):
    """The result of `a & b`. When both match, it reports one match, with the cards of both.

    Attributes:
        parts: The patterns, all of which must match.
    """

    members: tuple[Pattern, ...]

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        found: tuple[Match, ...] = ()
        for member in self.members:
            if not (answer := scan(member, pile)):
                return ()
            found += answer
        return _merged(self.name, found)

    def _default_name(self) -> str:
        return "_and_".join(member.name for member in self.members)

    @override
    def describe(self) -> str:
        return sentence(", and ".join(map(as_clause, self.members)))

    def __repr__(self) -> str:
        return " & ".join(_operand(member, AnyOf) for member in self.members)


@built_in
class Not(Combinator, Pattern):
    """The result of `~a`. When `a` does not match, it reports one match, with no cards in it.

    Attributes:
        pattern: What the pile must not show.
    """

    pattern: Pattern = attrs.field(converter=as_pattern)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return () if scan(self.pattern, pile) else one_match(self.name)

    def _default_name(self) -> str:
        return f"not_{self.pattern.name}"

    @override
    def describe(self) -> str:
        return f"It is not true that {as_clause(self.pattern)}."

    def __repr__(self) -> str:
        return f"~{_operand(self.pattern, AnyOf, AllOf)}"


def _pattern_name(name: str) -> str:
    if not check_rule.text(name, "a pattern's name").strip():
        raise RulesError("a pattern's name cannot be blank")
    return name


@built_in
class Named(Combinator, Pattern):
    """The result of `a.named("x")`. It reports one match, by that name, with the cards of `a`.

    Attributes:
        pattern: What the pile must show.
        name: What players call it.
    """

    pattern: Pattern = attrs.field(converter=as_pattern)
    name: str = attrs.field(converter=_pattern_name)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        found = scan(self.pattern, pile)
        return found and _merged(self.name, found)

    @override
    def describe(self) -> str:
        return self.pattern.describe()

    def __repr__(self) -> str:
        return f"{_operand(self.pattern, AnyOf, AllOf, Not)}.named({self.name!r})"


def _merged(name: str, matches: tuple[Match, ...]) -> tuple[Match, ...]:
    return one_match(name, *[position for match in matches for position in match.positions])


def _operand(pattern: Pattern, *looser: type[Pattern]) -> str:
    """Write an operand, in brackets if its own operator binds less tightly."""
    return f"({pattern!r})" if isinstance(pattern, looser) else repr(pattern)


def as_clause(pattern: Pattern) -> str:
    """Describe a pattern in words that fit inside a sentence."""
    while isinstance(pattern, Named):
        pattern = pattern.pattern
    text = clause(pattern.describe())
    if isinstance(pattern, AnyOf | AllOf):
        return f"{'one' if isinstance(pattern, AnyOf) else 'each'} of these is true ({text})"
    return text
