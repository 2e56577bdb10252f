"""What patterns, challenge policies and penalties have in common."""

import inspect
from abc import ABC
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, TypeAlias

import attrs

from slapkit._support.checks import check_rule
from slapkit._support.records import snake_case
from slapkit._support.words import sentence
from slapkit.errors import RulesError
from slapkit.limits import MAX_NESTING

Validator: TypeAlias = Callable[[Any, "attrs.Attribute[Any]", Any], None]


class Part(ABC):
    """A piece of the rules.

    Attributes:
        kind: The name it is stored under: its class's name in snake case, unless the class sets
            one.
    """

    __slots__ = ()

    kind: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" not in vars(cls):
            cls.kind = snake_case(cls.__name__).lstrip("_")

    def describe(self) -> str:
        """Say what this does in a sentence. By default that is the docstring's first paragraph."""
        return summary(type(self).__doc__, self.kind)

    # attrs replaces these two. They make a part written as a plain class a value as well.
    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        if not attrs.has(type(self)) and self.__getstate__():
            return f"<{type(self).__name__} {self.__getstate__()}>"  # Its arguments are unknown.
        return call_repr(self)


class Combinator:
    """A built-in part that is made of others."""

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        if _depth(self) > MAX_NESTING:
            raise RulesError(f"combinators can be nested at most {MAX_NESTING} deep: flatten some")


def _depth(part: object) -> int:
    return 1 + max(map(_depth, parts_within(part))) if isinstance(part, Combinator) else 0


def parts_within(value: object) -> Iterator[Part]:
    """Yield the parts that a value's fields, or a tuple's items, hold."""
    cls = type(value)
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    arguments = [getattr(value, field.name) for field in fields if field.init]
    for item in value if isinstance(value, tuple) else arguments:
        yield from [item] if isinstance(item, Part) else parts_within(item)


def call_repr(value: object) -> str:
    """Write the call that builds a value, leaving out the arguments that have their default."""
    cls = type(value)
    arguments = [
        f"{field.alias}={(field.repr if callable(field.repr) else repr)(argument)}"
        for field in (attrs.fields(cls) if attrs.has(cls) else ())
        if field.init and (argument := getattr(value, field.name)) != field.default
    ]
    return f"{cls.__name__}({', '.join(arguments)})"


def summary(docstring: str | None, name: str) -> str:
    """Make a sentence of a docstring's first paragraph or, lacking one, of a name."""
    paragraph = inspect.cleandoc(docstring or "").partition("\n\n")[0]
    return sentence(" ".join(paragraph.split()) or name.replace("_", " "))


def at_least(least: int, most: int | None = None) -> Validator:
    """Return a validator for a whole-number field."""

    def validate(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        check_rule.whole(value, f"{field.name} in {type(owner).__name__}", least, most)

    return validate


def is_flag(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
    """Validate a field that is true or false."""
    check_rule.flag(value, f"{field.name} in {type(owner).__name__}")
