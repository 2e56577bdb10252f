"""What each stored `kind` stands for, and the keys that it takes. Nothing else can be built."""

import inspect
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple, NewType, TypeAlias, get_type_hints

import attrs

from slapkit import effects, events, patterns, penalties, triggers
from slapkit._support.checks import check_rule, shown
from slapkit._support.english import spoken
from slapkit._support.frozen import remembered
from slapkit._support.part import Part, parts_within
from slapkit.actions import ALL_ACTIONS, Action
from slapkit.challenges import ChallengePolicy, FaceCards, NoChallenge
from slapkit.effects import Effect
from slapkit.errors import RulesError, RulesTypeError
from slapkit.events import Event
from slapkit.formats.data.errors import Problem
from slapkit.log import Entry
from slapkit.patterns import Count, Pattern
from slapkit.patterns.base import AllOf, AnyOf, Condition, Named, Not
from slapkit.patterns.predicates import Predicate
from slapkit.penalties import InOrder, Penalty
from slapkit.rules import Rules
from slapkit.triggers import Trigger

Plugin: TypeAlias = type[Pattern] | type[ChallengePolicy] | type[Penalty] | type[Trigger] | Pattern
"""A class of your own pattern, challenge policy, penalty or trigger, or a `@predicate` pattern."""

AnyAction = NewType("AnyAction", Action)
"""Any action, as in a log. Reading a plain `Action` accepts only those that a player may send."""

PART_FAMILIES = (Pattern, ChallengePolicy, Penalty, Trigger)

_BUILT_IN_PARTS: tuple[Any, ...] = (
    *(*patterns.BUILT_IN.values(), AnyOf, AllOf, Not, Condition, Named),
    *(NoChallenge, FaceCards),
    *(*penalties.BUILT_IN, *triggers.BUILT_IN, *effects.BUILT_IN),
)
BUILT_IN_KINDS = frozenset(cls.kind for cls in _BUILT_IN_PARTS)
_EVENTS = [getattr(events, name) for name in events.__all__ if name != "Event"]


def kinds_with(plugins: tuple[Plugin, ...]) -> dict[type, dict[str, Any]]:
    """Map each base class to its classes by kind. A plug-in can replace a built-in."""
    kinds: dict[type, dict[str, Any]] = {
        Action: {cls.kind: cls for cls in ALL_ACTIONS},
        Event: {cls.kind: cls for cls in _EVENTS},
        Effect: {cls.kind: cls for cls in effects.BUILT_IN},
    }
    for family in PART_FAMILIES:
        own: dict[str, Plugin] = {}
        for plugin in plugins:
            if issubclass(plugin if isinstance(plugin, type) else type(plugin), family):
                if own.setdefault(plugin.kind, plugin) != plugin:
                    raise RulesError(
                        f"two plug-ins have the kind {plugin.kind!r}: give one another `kind`"
                    )
        kinds[family] = {cls.kind: cls for cls in _BUILT_IN_PARTS if issubclass(cls, family)} | own
    return kinds


@lru_cache(maxsize=256)
def stand_in(family: type, kind: str) -> Any:
    """Return a class that does nothing, in the place of a plug-in that a client does not have."""
    answer = None if family is ChallengePolicy else ()
    methods = dict.fromkeys(family.__abstractmethods__, lambda self, question: answer)  # type: ignore[attr-defined]
    about = {"kind": kind, "__doc__": f"The rule called {spoken(kind)} applies."}
    return type("Unknown", (family,), about | methods)


def as_plugins(plugins: Iterable[Plugin]) -> tuple[Plugin, ...]:
    """Check a caller's `plugins` argument, and return it as a tuple."""
    listed = (
        plugins if isinstance(plugins, set | frozenset) else check_rule.ordered(plugins, "plugins")
    )
    for plugin in listed:
        is_class = isinstance(plugin, type) and issubclass(plugin, PART_FAMILIES)
        if not is_class and not isinstance(plugin, Predicate):
            raise RulesTypeError(
                "a plug-in is a subclass of Pattern, ChallengePolicy, Penalty or Trigger (the "
                f"class, not an instance), or a @predicate, not {shown(plugin)}"
            )
    return tuple(listed)


@remembered
def plugins_in(value: object) -> tuple[Any, ...]:
    """Return the plug-ins that a value uses, which are needed to load it again."""
    return tuple(dict.fromkeys(_plugins_in(value)))


def _plugins_in(value: object) -> Iterator[Any]:
    if isinstance(value, Predicate):
        yield value
    elif isinstance(value, Part) and type(value) not in (*_BUILT_IN_PARTS, InOrder):
        yield type(value)
    for part in parts_within(value):
        yield from _plugins_in(part)


# These arguments are stored as a different type from the one that their field is annotated with.
_STORED_AS: dict[Any, dict[str, Any]] = {
    Rules: {
        "hand_size": int | Literal["all"] | None,
        "pack": str | tuple[str, ...] | dict[str, int] | None,
    },
    FaceCards: {"chances": dict[str, int], "cancel": tuple[str, ...]},
    Count: {"ranks": str | tuple[str, ...]},
    Entry: {"action": AnyAction},
}


class Parameter(NamedTuple):
    """One key of a stored table."""

    kind: Any
    required: bool


def signature_of(make: Any) -> dict[str, Parameter]:
    """Return the keys that a class or a preset is stored with."""
    if make in (AnyOf, AllOf):
        return {"parts": Parameter(tuple[Pattern, ...], True)}
    if inspect.isfunction(make):
        options = inspect.signature(make).parameters
        return {name: Parameter(option.annotation, False) for name, option in options.items()}
    if not isinstance(make, type) or not attrs.has(make):
        return {}
    try:
        hints = get_type_hints(make)
    except NameError as error:
        raise Problem(f"the annotations of {make.__name__} cannot be read: {error}") from error
    for cls, stored in _STORED_AS.items():
        hints |= stored if issubclass(make, cls) else {}
    return {
        field.alias: Parameter(
            hints.get(field.name, field.type or Any), field.default is attrs.NOTHING
        )
        for field in attrs.fields(make)
        if field.init
    }


def plugin_kinds(rules: Rules) -> tuple[str, ...]:
    """Return the kinds in the rules that are not built in."""
    return tuple(sorted({plugin.kind for plugin in plugins_in(rules)}))
