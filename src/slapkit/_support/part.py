"""The base class of patterns, challenge policies, penalties, triggers and effects."""

import inspect
from abc import ABC
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import attrs

from slapkit._support.english import sentence
from slapkit._support.frozen import Kinded, Printed, call_repr, fields_of
from slapkit.errors import RulesError
from slapkit.limits import MAX_NESTING

# `@built_in` is `@attrs.frozen`, except that comparing, printing and pickling are left to `Part`.
# The methods that attrs generates would ignore any attributes that a user's subclass adds.
if TYPE_CHECKING:
    from attrs import frozen as built_in
else:
    built_in = partial(attrs.frozen, eq=False, repr=False, getstate_setstate=False)

__all__ = ["Combinator", "Part", "all_parts", "built_in", "held_by", "parts_within", "summary"]


class Part(Kinded, Printed, ABC):
    """A piece of the rules. Parts are equal if they have the same class and attributes."""

    __slots__ = ()

    def describe(self) -> str:
        """Say what this does in a sentence. By default that is the docstring's first paragraph."""
        return summary(type(self).__doc__, self.kind)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and held_by(self) == held_by(other)

    def __hash__(self) -> int:
        return hash((type(self), *[getattr(self, field.name) for field in fields_of(self)]))

    def __repr__(self) -> str:
        held = held_by(self)
        if held.keys() - {field.name for field in fields_of(self)}:
            return f"<{type(self).__name__} {held}>"  # Its arguments are unknown.
        return call_repr(self)

    def __setstate__(self, state: Any) -> None:
        for name, value in _attributes(state).items():
            object.__setattr__(self, name, value)


def held_by(part: object) -> dict[str, Any]:
    """Return all of an object's attributes, whether in slots or in its dict."""
    return _attributes(object.__getstate__(part))


def _attributes(state: Any) -> dict[str, Any]:
    """Return a result of `__getstate__`, which is a dict or a pair of dicts, as one dict."""
    plain, slotted = state if isinstance(state, tuple) else (state, {})
    return {**(plain or {}), **slotted}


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
    arguments = [getattr(value, field.name) for field in fields_of(value) if field.init]
    for item in value if isinstance(value, tuple) else arguments:
        yield from [item] if isinstance(item, Part) else parts_within(item)


def all_parts(value: object) -> Iterator[Part]:
    """Yield the parts that a value holds at any depth, outer parts before inner ones."""
    for part in parts_within(value):
        yield part
        yield from all_parts(part)


def summary(docstring: str | None, name: str) -> str:
    """Return a docstring's first paragraph as a sentence. With no docstring, use the name."""
    paragraph = inspect.cleandoc(docstring or "").partition("\n\n")[0]
    return sentence(" ".join(paragraph.split()) or name.replace("_", " "))
