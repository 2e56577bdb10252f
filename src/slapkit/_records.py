"""Building blocks for the library's immutable values."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


class Word(StrEnum):
    """An enum whose members equal their text, and whose repr pastes back."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


def snake_case(name: str) -> str:
    """Turn ``SumToTen`` into ``sum_to_ten``."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def shared(make: Callable[P, T]) -> Callable[P, T]:
    """Reuse immutable results that recur, so that a long history holds each only once."""
    return cast("Callable[P, T]", lru_cache(maxsize=4096)(make))


def quick_builder(record: Callable[P, T]) -> Callable[P, T]:
    """Return a faster constructor for a frozen, slotted class with no checks on its fields.

    A frozen class pays for a function call to set each field. This fills an assignable subclass
    instead, and then changes the instance's class, which Python allows when the slots are the same.
    """
    cls = cast("Any", record)
    names = [field.name for field in attrs.fields(cls)]
    lines = [
        f"def build({', '.join(names)}):",
        "self = new(assignable)",
        *(f"self.{name} = {name}" for name in names),
        "self.__class__ = frozen",
        "return self",
    ]
    thawed = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    assignable = type(cls.__name__, (cls,), thawed)
    scope = {"new": object.__new__, "assignable": assignable, "frozen": cls}
    exec("\n    ".join(lines), scope)
    return cast("Callable[P, T]", scope["build"])
