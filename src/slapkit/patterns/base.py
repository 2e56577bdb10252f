"""`Pattern`, and the classes that its operators `|`, `&` and `~` return."""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from types import MethodType
from typing import Any, Literal, NoReturn, TypeAlias, TypeVar, cast, get_args

import attrs
from typing_extensions import override

from slapkit._support.checks import check_rule, shown
from slapkit._support.english import clause, sentence, spoken
from slapkit._support.frozen import OMIT_DEFAULT, call_repr, is_flag, shared
from slapkit._support.part import (
    Combinator,
    Part,
    all_parts,
    built_in,
    held_by,
    is_tuple_of,
    parts_within,
)
from slapkit.card import Card, Cards, CardsLike, Match, Rank, cards, checks_its_cards, deck
from slapkit.errors import RulesError, RulesTypeError

LAMBDA = "<lambda>"

P = TypeVar("P", bound="Pattern")
Reads: TypeAlias = Literal["any_order", "bottom_card", "pile_size"]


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
        does_nothing: Whether it stands for no rule, so that the rule sheet leaves it out.
        seconds_to_see: How much longer a person takes to spot it than to spot two cards of one
            rank. Bots take that much longer to slap it, unless they have an `effort` of their own.
        is_condition: `True` if its matches never include a card, and `False` if they always do.
            The default, `None`, means unknown.
        matches_alone: All of the cards that make a match when they are the only card in the pile.
            The default, `None`, means unknown.
        reads: `"any_order"` if the order of the cards never decides whether they match.
            `"bottom_card"` or `"pile_size"` if it needs that fact about one whole pile. Otherwise
            `None`, which is the default.
        nameless: Whether players have no name for it. Then the rule sheet gives only its sentence,
            and narration names the cards of a match.
    """

    __slots__ = ()

    name: str = cast("str", _DefaultName())
    seconds_to_see: float = 0.0
    is_condition: bool | None = None
    matches_alone: Cards | None = None
    reads: Reads | None = None
    nameless: bool = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if inspect.isfunction(method := inspect.getattr_static(cls, "matches")):
            cls.matches = _TakesText(method)  # type: ignore[method-assign, assignment]

    # `Any` lets a caller pass text, and also lets a subclass say that it is given `Cards`.
    @abstractmethod
    def matches(self, pile: Any) -> tuple[Match, ...]:
        """Return every match in the pile, or `()` if there is none. `pile[-1]` is the top card.

        Callers may pass text such as `"7H 7S"`. Your own method always receives a tuple of cards.
        """

    def __call__(self, pile: CardsLike) -> bool:
        """Whether the pile matches."""
        return bool(scan(self, cards(pile)))

    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        """Whether some of these cards could ever make a match. If not, the rules have a warning.

        It is given all the cards of the rules. The default is true. Return false only when you are
        sure.
        """
        return True

    def call(self, n: int) -> Rank | None:
        """Return the rank that players say aloud for a pile's nth card, counting from 1, or `None`.

        Views show it as their `call`. By default it is the call of any pattern that this one holds.
        """
        calls = (part.call(n) for part in parts_within(self) if isinstance(part, Pattern))
        return next(filter(None, calls), None)

    @checks_its_cards
    def say(self, cards: Cards, card_names: Mapping[str, str]) -> str | Cards:
        """Return the words for a match in narration, as in "Ada slaps the sandwich".

        Return `cards` to have the cards named instead. If you do not write this, a match is called
        by its own name or, if the pattern is `nameless`, by its cards.

        Args:
            cards: The cards of the match.
            card_names: The rules' names for cards, ranks and suits.
        """
        return cards if self.nameless else spoken(self.name)

    @property
    def parts(self) -> "tuple[Pattern, ...]":
        """The patterns that `|` joined to make this one, in order. Otherwise just this pattern."""
        return (self,)

    def named(self, name: str) -> "Pattern":
        """Return this pattern with a new name for its matches. Those that share a card join up."""
        return Named(self, name)

    def as_condition(self) -> "Pattern":
        """Return the same test, with a match that includes no card.

        Joined to another pattern with `&`, it only decides whether that pattern's matches count.

        >>> from slapkit.patterns import AnyPair, OnTop
        >>> (AnyPair() & OnTop("red").as_condition()).matches("7C 7S 2H")
        (Match(name='any_pair', positions=(0, 1)),)
        """
        return Condition(self)

    def _declaration_errors(self) -> Iterator[tuple[str, str]]:
        yield from super()._declaration_errors()
        if not isinstance(self.is_condition, bool | None):
            yield "is_condition", "True, False or None"
        if not (self.matches_alone is None or is_tuple_of(self.matches_alone, Card)):
            yield "matches_alone", "None or a tuple of cards, such as cards('JH JD')"
        if self.reads not in (None, *get_args(Reads)):
            yield "reads", "None, 'any_order', 'bottom_card' or 'pile_size'"
        if not isinstance(self.nameless, bool):
            yield "nameless", "True or False"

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
    """Return `value` if it is a pattern that has a name. Otherwise raise, with a hint."""
    if _any_pattern(value).kind == LAMBDA:
        raise RulesError(
            "a lambda has no name to tell players: write the predicate with def, or add "
            ".named('a name')"
        )
    return value


def _any_pattern(value: Pattern) -> Pattern:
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
        parts += alternatives(as_pattern(pattern))
    try:
        parts = list(dict.fromkeys(parts))
    except TypeError as error:
        raise RulesTypeError(_why_unhashable(parts, error)) from error
    return AnyOf(tuple(parts)) if len(parts) > 1 else parts[0] if parts else Never()


def alternatives(pattern: Pattern) -> tuple[Pattern, ...]:
    """Return the `parts` of a pattern, even if it is a plug-in with a field of that name."""
    return pattern.members if isinstance(pattern, AnyOf) else (pattern,)


def _why_unhashable(patterns: list[Pattern], error: TypeError) -> str:
    for part in all_parts(tuple(patterns)):
        for name, value in held_by(part).items():
            try:
                hash(value)
            except TypeError:
                if not list(parts_within((value,))):
                    return (
                        f"the field {name} of {type(part).__name__} holds {shown(value)}, which "
                        "can change: use a tuple for a list, and a tuple of pairs for a dict"
                    )
    return f"patterns must be frozen (use @attrs.frozen): {error}"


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

    does_nothing = True
    is_condition = False
    matches_alone = ()
    reads = "any_order"

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return ()

    @override
    def describe(self) -> str:
        return "Nothing can be slapped."

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return False


class Joined(Combinator, Pattern):
    """A pattern that is made of others, and works out what it declares from what they do."""

    __slots__ = ()

    nameless = True

    @property
    def inner(self) -> tuple[Pattern, ...]:
        return cast("tuple[Pattern, ...]", tuple(parts_within(self)))

    @property
    def seconds_to_see(self) -> float:  # type: ignore[override]
        return max(each.seconds_to_see for each in self.inner)

    @property
    def does_nothing(self) -> bool:  # type: ignore[override]
        return not isinstance(self, Not) and all(each.does_nothing for each in self.inner)

    @property
    def reads(self) -> Reads | None:  # type: ignore[override]
        return "any_order" if all(each.reads == "any_order" for each in self.inner) else None

    def _alone(self, verdict: Callable[[Iterator[bool]], bool]) -> Cards | None:
        """Work out `matches_alone`. `verdict` is told which inner patterns a card matches alone."""
        inner = [each.matches_alone for each in self.inner]
        known = [each for each in inner if each is not None]
        if len(known) < len(inner):
            return None
        return tuple(card for card in deck(jokers=1) if verdict(card in each for each in known))


@built_in
class AnyOf(Joined):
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
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return _described(self.members, "or", card_names)

    @property
    def seconds_to_see(self) -> float:  # type: ignore[override]
        return min(member.seconds_to_see for member in self.members)

    @property
    def is_condition(self) -> bool | None:  # type: ignore[override]
        said = {member.is_condition for member in self.members}
        return said.pop() if len(said) == 1 else None

    @property
    def matches_alone(self) -> Cards | None:  # type: ignore[override]
        return self._alone(any)

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return any(member.can_match(cards) for member in self.members)

    def __repr__(self) -> str:
        return " | ".join(map(repr, self.members))


@built_in
class AllOf(Joined):
    """The result of `a & b`, which matches when both do.

    A side whose matches include no card is a *condition*, and the result is the other side's
    matches. If both sides include cards, the result is one match, with the cards of both.

    Attributes:
        parts: The patterns, all of which must match.
    """

    members: tuple[Pattern, ...]

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        answers = []
        for member in self.members:
            if not (answer := scan(member, pile)):
                return ()
            answers.append((member, answer))
        sides = [side for side in answers if any(match.positions for match in side[1])]
        if len(sides) < 2:
            return (sides or answers)[0][1]
        name = "_and_".join(member.name for member, _ in sides)
        return _merged(name, [match for _, answer in sides for match in answer])

    def _default_name(self) -> str:
        return "_and_".join(member.name for member in self.members)

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return _described(self.members, "and", card_names)

    @property
    def is_condition(self) -> bool | None:  # type: ignore[override]
        said = {member.is_condition for member in self.members}
        return False if False in said else None if None in said else True

    @property
    def matches_alone(self) -> Cards | None:  # type: ignore[override]
        return self._alone(all)

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return all(member.can_match(cards) for member in self.members)

    def __repr__(self) -> str:
        return " & ".join(_operand(member, AnyOf) for member in self.members)


@built_in
class Not(Joined):
    """The result of `~a`. When `a` does not match, it reports one match, with no cards in it.

    Attributes:
        pattern: What the pile must not show.
    """

    is_condition = True

    pattern: Pattern = attrs.field(converter=as_pattern)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return () if scan(self.pattern, pile) else one_match(self.name)

    def _default_name(self) -> str:
        return f"not_{self.pattern.name}"

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        if isinstance(inner := _as_described(self.pattern), Not):
            return inner.pattern.describe_with(card_names)
        return f"It is not true that {as_clause(self.pattern, card_names)}."

    @property
    def matches_alone(self) -> Cards | None:  # type: ignore[override]
        return self._alone(lambda matched: not any(matched))

    def __repr__(self) -> str:
        return f"~{_operand(self.pattern, AnyOf, AllOf)}"


@built_in
class Condition(Joined):
    """The result of `a.as_condition()`. When `a` matches, it reports one match, with no cards.

    Attributes:
        pattern: What the pile must show.
    """

    is_condition = True

    pattern: Pattern = attrs.field(converter=as_pattern)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return one_match(self.name) if scan(self.pattern, pile) else ()

    def _default_name(self) -> str:
        return self.pattern.name

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return self.pattern.describe_with(card_names)

    @property
    def matches_alone(self) -> Cards | None:  # type: ignore[override]
        return self.pattern.matches_alone

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return self.pattern.can_match(cards)

    def __repr__(self) -> str:
        return f"{_operand(self.pattern, AnyOf, AllOf, Not)}.as_condition()"


def _pattern_name(name: str) -> str:
    if not check_rule.text(name, "a pattern's name").strip():
        raise RulesError("a pattern's name cannot be blank")
    return name


@built_in
class Named(Joined):
    """The result of `a.named("x")`. It renames the matches of `a`, and joins any that share a card.

    Attributes:
        pattern: What the pile must show.
        name: What players call it.
        as_one: Join all of the matches. Games that were stored before log version 4 need this.
    """

    pattern: Pattern = attrs.field(converter=_any_pattern)
    name: str = attrs.field(converter=_pattern_name)
    as_one: bool = attrs.field(default=False, validator=is_flag, metadata=OMIT_DEFAULT)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        found = scan(self.pattern, pile)
        if len(found) < 2 or self.as_one:
            return found and _merged(self.name, found)
        groups: list[set[int]] = []
        for match in found:
            cards = set(match.positions)
            touching = [group for group in groups if group & cards or group == cards]
            place = groups.index(touching[0]) if touching else len(groups)
            groups = [group for group in groups if group not in touching]
            groups.insert(place, cards.union(*touching))
        return tuple([one_match(self.name, *sorted(group))[0] for group in groups])

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        if self.pattern.kind == LAMBDA:
            return sentence(spoken(self.name))
        return self.pattern.describe_with(card_names)

    @property
    def is_condition(self) -> bool | None:  # type: ignore[override]
        return self.pattern.is_condition

    @property
    def matches_alone(self) -> Cards | None:  # type: ignore[override]
        return self.pattern.matches_alone

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return self.pattern.can_match(cards)

    @property
    def nameless(self) -> bool:  # type: ignore[override]
        return not self._adds_a_level

    @property
    def _adds_a_level(self) -> bool:
        """False for the wrapper that opening an old game puts round `a & b`."""
        return not (self.as_one and type(self.pattern) is AllOf and self.name == self.pattern.name)

    def __repr__(self) -> str:
        if self.as_one:
            return call_repr(self)
        return f"{_operand(self.pattern, AnyOf, AllOf, Not)}.named({self.name!r})"


def _described(members: Iterable[Pattern], word: str, card_names: Mapping[str, str]) -> str:
    # "It is not true that" goes last, or it would seem to cover what follows it.
    in_order = sorted(members, key=lambda member: isinstance(_as_described(member), Not))
    return sentence(f", {word} ".join(as_clause(member, card_names) for member in in_order))


def _merged(name: str, matches: Iterable[Match]) -> tuple[Match, ...]:
    return one_match(name, *[position for match in matches for position in match.positions])


def _as_described(pattern: Pattern) -> Pattern:
    """Return the pattern whose sentence this one has. A name, a condition and `~~` add no words."""
    negation = None
    while isinstance(pattern, Named | Condition | Not):
        if isinstance(pattern, Not):
            negation = pattern if negation is None else None
        pattern = pattern.pattern
    return pattern if negation is None else negation


def _operand(pattern: Pattern, *looser: type[Pattern]) -> str:
    """Write an operand, in brackets if its own operator binds less tightly."""
    return f"({pattern!r})" if isinstance(pattern, looser) else repr(pattern)


def as_clause(pattern: Pattern, card_names: Mapping[str, str]) -> str:
    """Describe a pattern in words that fit inside a sentence."""
    text = clause(pattern.describe_with(card_names))
    if isinstance(pattern := _as_described(pattern), AnyOf | AllOf):
        return f"{'one' if isinstance(pattern, AnyOf) else 'each'} of these is true ({text})"
    return text
