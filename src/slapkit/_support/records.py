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


def assignable(record: type) -> Callable[[], Any]:
    """Return a blank, assignable twin of a frozen, slotted class, for the hot path.

    A frozen class pays for a function call to set each field. Filling in the twin and then setting
    its `__class__` to the real one, which Python allows as the slots are the same, does not.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"_Unfinished{record.__name__}", (record,), {"__slots__": (), **plain})


def quick_builder(record: Callable[P, T]) -> Callable[P, T]:
    """Return a constructor that uses `assignable`, for a class with no checks on its fields."""
    cls = cast("Any", record)
    names = [field.name for field in attrs.fields(cls)]
    lines = [
        f"def build({', '.join(names)}):",
        "self = twin()",
        *(f"self.{name} = {name}" for name in names),
        "self.__class__ = record",
        "return self",
    ]
    scope = {"twin": assignable(cls), "record": cls}
    exec("\n    ".join(lines), scope)
    return cast("Callable[P, T]", scope["build"])
