"""Checks on arguments, which raise a clear error as soon as a bad value is passed."""

import math
import operator
import os
import re
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from enum import Enum
from itertools import islice
from numbers import Complex, Number, Real
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar

from slapkit._support.english import with_article
from slapkit.errors import (
    IllegalAction,
    InvalidType,
    InvalidValue,
    Reason,
    RulesError,
    RulesTypeError,
    SeatTypeError,
)
from slapkit.limits import MAX_WHOLE

if TYPE_CHECKING:
    from pathlib import Path

T = TypeVar("T")
E = TypeVar("E", bound=Enum)


class _ShortRepr(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python raises an error if it is asked to print an integer with thousands of digits.
        return "a huge number" if x.bit_length() > 256 else super().repr_int(x, level)

    def _hidden(self, x: object, level: int) -> str:
        return f"{type(x).__name__}(...)"

    # These classes hold hidden cards, and a server may show an error's message to a player.
    repr_State = repr_Cue = repr_Foul = _hidden  # noqa: N815


_short = _ShortRepr()
_short.maxlevel = 2
_short.maxstring = _short.maxother = 60


def shown(value: object) -> str:
    """Quote a value for a message, keeping it short."""
    return _short.repr(value)


def as_int(value: Any) -> int | None:
    """Return an integer of any type as a plain int, or `None` for anything else, bools included."""
    try:  # NumPy 1 lets its own bool be an index.
        return None if type(value).__name__ in ("bool", "bool_") else operator.index(value)
    except TypeError:
        return None


def _is_real(value: object) -> bool:
    if isinstance(value, Complex):
        return isinstance(value, Real) and not isinstance(value, bool)
    return isinstance(value, Number)  # A Decimal is a Number, but not a Real.


class Checks:
    """Each method returns a good value, and raises `bad_value` or `bad_type` for a bad one."""

    def __init__(self, bad_value: type[InvalidValue], bad_type: type[InvalidType]) -> None:
        self._bad_value = bad_value
        self._bad_type = bad_type

    def whole(self, value: Any, name: str, least: int = 0, most: int | None = MAX_WHOLE) -> int:
        """Return an integer of any type, such as NumPy's, as a plain int."""
        if type(value) is not int:
            value = as_int(given := value)
            if value is None:
                raise self._bad_type(f"{name} must be a whole number (an int), not {shown(given)}")
        if value < least:
            raise self._bad_value(f"{name} must be at least {least:,}, not {shown(value)}")
        if most is not None and value > most:
            raise self._bad_value(f"{name} must be at most {most:,}, not {shown(value)}")
        return int(value)

    def number(
        self, value: Any, name: str, least: float = -math.inf, most: float = math.inf
    ) -> float:
        """Return a finite real number of any type as a plain float."""
        if type(value) is not float and not _is_real(value):
            raise self._bad_type(f"{name} must be a number, not {shown(value)}")
        try:
            number = float(value)
        except (OverflowError, ValueError):
            number = math.inf
        if not -1e300 < number < 1e300:
            raise self._bad_value(f"{name} must be a finite number, not {shown(value)}")
        if number < least:
            raise self._bad_value(f"{name} must be at least {least}, not {number}")
        if number > most:
            raise self._bad_value(f"{name} must be at most {most}, not {number}")
        return number

    def flag(self, value: object, name: str) -> bool:
        if not isinstance(value, bool):
            raise self._bad_type(f"{name} must be True or False, not {shown(value)}")
        return value

    def text(self, value: object, name: str) -> str:
        if not isinstance(value, str):
            raise self._bad_type(f"{name} must be text, not {shown(value)}")
        return value

    def path(self, value: object) -> "Path":
        from pathlib import Path  # Only what touches files should pay for this import.

        if not isinstance(
            name := os.fspath(value) if isinstance(value, os.PathLike) else value, str
        ):
            raise self._bad_type(f"a file's path must be text or a Path, not {shown(value)}")
        if re.search(r"[\0\ud800-\udc7f\udd00-\udfff]", name):  # \udc80-\udcff stand for bytes.
            raise self._bad_value(f"the path {shown(name)} has a character that no path can have")
        return Path(name)

    def seed(self, value: object) -> str:
        """Return a seed, which is a whole number or text, as text."""
        if isinstance(value, str):
            if re.search(r"[\ud800-\udfff]", value):
                raise self._bad_value(f"the seed {shown(value)} is not valid Unicode text")
            return value
        if (number := as_int(value)) is None:
            raise self._bad_type(f"a seed must be a whole number or text, not {shown(value)}")
        try:
            return str(number)
        except ValueError:
            raise self._bad_value("this seed has too many digits: give it as text") from None

    def choice(self, value: object, name: str, options: type[E]) -> E:
        if isinstance(value, options):
            return value
        if isinstance(value, str) and value in [option.value for option in options]:
            return options(value)
        error = self._bad_value if isinstance(value, str) else self._bad_type
        raise error(f"{name} must be {' or '.join(map(repr, options))}, not {shown(value)}")

    def ordered(self, value: Any, name: str, at_most: int | None = None) -> tuple[Any, ...]:
        """Return an iterable as a tuple. Text, a set or a mapping is surely a mistake here."""
        if type(value) is not tuple and type(value) is not list:
            if isinstance(value, str | bytes | Set | Mapping) or not isinstance(value, Iterable):
                raise self._bad_type(f"{name} must be a list or a tuple, not {shown(value)}")
        if at_most is None:
            return tuple(value)
        if len(items := tuple(islice(value, at_most + 1))) > at_most:
            raise self._bad_value(f"{name} can be at most {at_most:,}")
        return items

    def instance(self, value: object, name: str, expected: type[T], remedy: str = "") -> T:
        if isinstance(value, expected):
            return value
        if isinstance(value, type) and issubclass(value, expected):
            raise self._bad_type(
                f"{name} is the class {value.__name__}, where an instance was meant: "
                f"write {value.__name__}(...)"
            )
        if isinstance(value, UnionType):
            remedy = "these are classes, where instances were meant, so put () after each"
        problem = f"{name} must be {with_article(expected.__name__)}, not {shown(value)}"
        raise self._bad_type(f"{problem}: {remedy}" if remedy else problem)


check = Checks(InvalidValue, InvalidType)
check_rule = Checks(RulesError, RulesTypeError)


def seat_number(value: int) -> int:
    """Return a seat's number as a plain int, without checking it against a table's size."""
    if (seat := value if type(value) is int else as_int(value)) is None:
        message = f"a seat is a whole number counted from 0, not {shown(value)}"
        raise SeatTypeError(Reason.NO_SUCH_SEAT, message)
    if not 0 <= seat <= MAX_WHOLE:
        message = f"there is no seat {shown(seat)}: seats are counted from 0"
        raise IllegalAction(Reason.NO_SUCH_SEAT, message)
    return seat


def optional_seat(value: int | None) -> int | None:
    """Do as `seat_number` does, but allow `None`."""
    return None if value is None else seat_number(value)


def seat_among(value: int, seats: int) -> int:
    """Return a seat's number, or raise if a table of this size has no such seat."""
    seat = value if type(value) is int and 0 <= value < seats else seat_number(value)
    if seat >= seats:
        message = f"there is no seat {shown(seat)}: the seats are 0 to {seats - 1}"
        raise IllegalAction(Reason.NO_SUCH_SEAT, message)
    return seat


def seconds_by_seat(
    given: Mapping[int, float], name: str, defaults: Sequence[float]
) -> tuple[float, ...]:
    """Return the seconds of every seat: those that are given, and the defaults for the others."""
    check.instance(given, name, Mapping, "give seconds by seat, as in {0: 0.05}")  # type: ignore[type-abstract]
    seconds = list(defaults)
    for seat, value in given.items():
        seconds[seat_among(seat, len(seconds))] = check.number(value, name, 0)
    return tuple(seconds)
