"""`Pattern`, and the combinators behind its operators."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ClassVar, NamedTuple, NoReturn, TypeAlias, cast

import attrs

from slapkit._support.checks import check_rule, shown
from slapkit._support.part import Combinator, Part
from slapkit._support.records import shared
from slapkit._support.words import clause, sentence
from slapkit.card import Cards, CardsLike, Rank, cards
from slapkit.errors import RulesError, RulesTypeError
from slapkit.match import Match

# `| Any` lets callers of `matches` pass text, while a user's own method may declare only `Cards`.
Pile: TypeAlias = Cards | Any


class _DefaultName:
    """Like a property, but a subclass's field or attribute called `name` can take its place."""

    def __get__(self, pattern: "Pattern | None", cls: "type[Pattern]") -> str:
        return cls.kind if pattern is None else pattern._default_name()


class Clue(NamedTuple):
    """A quick test that a pile must pass before a pattern is worth asking about it."""

    least_cards: int
    at: int
    ranks: frozenset[Rank]


_NO_CLUE = Clue(1, 0, frozenset(Rank))
_RANK_ORDER = {rank: place for place, rank in enumerate(Rank)}


class Pattern(Part):
    """A reason to slap. It reads the pile and nothing else.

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

    _scan: ClassVar[Callable[[Any, Cards], Iterable[Match]]]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # A subclass writes `matches` for a tuple of cards. Callers get a version that takes text
        # too, while the engine, which has cards already, calls the method as it was written.
        method: Any = cls.matches
        if not hasattr(method, "as_written"):
            cls.matches = method = _taking_text(method)  # type: ignore[method-assign]
        cls._scan = method.as_written

    @abstractmethod
    def matches(self, pile: Pile) -> tuple[Match, ...]:
        """Return every match in the pile, which is read from the bottom up.

        Callers may pass text. A subclass's own method always receives a tuple of cards.
        """

    def __call__(self, pile: CardsLike) -> bool:
        """Whether the pile matches."""
        return bool(self.matches(pile))

    @property
    def parts(self) -> "tuple[Pattern, ...]":
        """The alternatives of `a | b`, in order and without repeats, or else just this pattern."""
        return (self,)

    def named(self, name: str) -> "Pattern":
        """Return a pattern that reports one match, by this name, covering what this one covers."""
        return Named(self, name)

    def _default_name(self) -> str:
        return self.kind

    def _clue(self, top: Rank) -> Clue:
        return _NO_CLUE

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


def _taking_text(method: Callable[[Pattern, Cards], Iterable[Match]]) -> Any:
    @wraps(method)
    def matches(self: Pattern, pile: CardsLike) -> tuple[Match, ...]:
        pile = cards(pile)
        return vetted(self, method(self, pile), pile)

    vars(matches)["as_written"] = method
    return matches


def vetted(pattern: Pattern, answer: Iterable[Match], pile: Cards) -> tuple[Match, ...]:
    """Freeze a pattern's answer, refusing one that is not matches within the pile."""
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
    """Do what `pattern.matches` does, without first reading the pile as text."""
    answer = pattern._scan(pile)
    return vetted(pattern, answer, pile) if answer else ()


@shared
def one_match(name: str, *positions: int) -> tuple[Match, ...]:
    """Return the answer of a pattern that found one match."""
    return (Match(name, positions),)


def as_pattern(value: Pattern) -> Pattern:
    """Pass a pattern, and say how to make one of anything else."""
    remedy = "use one from slapkit.patterns, such as Doubles()"
    if isinstance(value, list | tuple | set | frozenset):
        remedy = "join patterns with |, or call any_of(patterns)"
    elif callable(value):
        remedy = "decorate a function with @predicate to make a pattern of it"
    return check_rule.instance(value, "the pattern", Pattern, remedy)  # type: ignore[type-abstract]


def any_of(patterns: Iterable[Pattern]) -> Pattern:
    """Join patterns with `|`. None at all gives `Never()`.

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
    """Join one or more patterns with `&`.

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


@attrs.frozen(repr=False)
class Never(Pattern):
    """Matches nothing, for a game without slapping."""

    def matches(self, pile: Pile) -> tuple[Match, ...]:
        return ()

    def describe(self) -> str:
        return "Nothing can be slapped."


@attrs.frozen(repr=False)
class AnyOf(Combinator, Pattern):
    """What `a | b` makes: the matches of each part, left to right."""

    members: tuple[Pattern, ...]
    _shortlists: tuple[tuple[tuple[int, int, frozenset[Rank], Pattern], ...], ...] = attrs.field(
        init=False, eq=False
    )

    @_shortlists.default
    def _for_each_top_rank(self) -> object:
        """List the members that could match, with their clues. Most piles then ask none."""
        return tuple(
            tuple((*clue, member) for member in self.members if (clue := member._clue(top)).ranks)
            for top in Rank
        )

    def matches(self, pile: Pile) -> tuple[Match, ...]:
        if not (size := len(pile)):
            return sum([member.matches(()) for member in self.members], ())
        found: tuple[Match, ...] = ()
        for least_cards, at, ranks, member in self._shortlists[_RANK_ORDER[pile[-1].rank]]:
            if size >= least_cards and pile[at].rank in ranks and (answer := member._scan(pile)):
                found += answer if type(answer) is tuple else vetted(member, answer, pile)
        return found

    def _default_name(self) -> str:
        return "_or_".join(member.name for member in self.members)

    @property
    def parts(self) -> tuple[Pattern, ...]:
        return self.members

    def describe(self) -> str:
        return sentence(", or ".join(map(_as_clause, self.members)))

    def __repr__(self) -> str:
        return " | ".join(map(repr, self.members))


@attrs.frozen(repr=False)
class AllOf(Combinator, Pattern):
    """What `a & b` makes: one match that covers the cards of both."""

    members: tuple[Pattern, ...]

    def matches(self, pile: Pile) -> tuple[Match, ...]:
        found: tuple[Match, ...] = ()
        for member in self.members:
            if not (answer := scan(member, pile)):
                return ()
            found += answer
        return _merged(self.name, found)

    def _default_name(self) -> str:
        return "_and_".join(member.name for member in self.members)

    def describe(self) -> str:
        return sentence(", and ".join(map(_as_clause, self.members)))

    def __repr__(self) -> str:
        return " & ".join(_operand(member, AnyOf) for member in self.members)


@attrs.frozen(repr=False)
class Not(Combinator, Pattern):
    """What `~a` makes: a match that covers no card, when `a` has none."""

    pattern: Pattern = attrs.field(converter=as_pattern)

    def matches(self, pile: Pile) -> tuple[Match, ...]:
        return () if scan(self.pattern, pile) else one_match(self.name)

    def _default_name(self) -> str:
        return f"not_{self.pattern.name}"

    def describe(self) -> str:
        return f"It is not so that {_as_clause(self.pattern)}."

    def __repr__(self) -> str:
        return f"~{_operand(self.pattern, AnyOf, AllOf)}"


def _pattern_name(name: str) -> str:
    if not check_rule.text(name, "a pattern's name").strip():
        raise RulesError("a pattern's name cannot be blank")
    return name


@attrs.frozen(repr=False)
class Named(Combinator, Pattern):
    """What `a.named("x")` makes: one match, by that name, that covers what `a` covers."""

    pattern: Pattern = attrs.field(converter=as_pattern)
    name: str = attrs.field(converter=_pattern_name)

    def matches(self, pile: Pile) -> tuple[Match, ...]:
        found = scan(self.pattern, pile)
        return found and _merged(self.name, found)

    def describe(self) -> str:
        return self.pattern.describe()

    def _clue(self, top: Rank) -> Clue:
        return self.pattern._clue(top)

    def __repr__(self) -> str:
        return f"{_operand(self.pattern, AnyOf, AllOf, Not)}.named({self.name!r})"


def _merged(name: str, matches: tuple[Match, ...]) -> tuple[Match, ...]:
    return one_match(name, *[position for match in matches for position in match.positions])


def _operand(pattern: Pattern, *looser: type[Pattern]) -> str:
    """Write an operand, in brackets if its own operator binds less tightly."""
    return f"({pattern!r})" if isinstance(pattern, looser) else repr(pattern)


def _as_clause(pattern: Pattern) -> str:
    while isinstance(pattern, Named):
        pattern = pattern.pattern
    text = clause(pattern.describe())
    if isinstance(pattern, AnyOf | AllOf):
        return f"{'one' if isinstance(pattern, AnyOf) else 'each'} of these holds ({text})"
    return text
