"""Checks on the fields of attrs classes, and reprs that leave out default values."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

import attrs

from slapkit._support.checks import Checks, check_rule
from slapkit.errors import InvalidType
from slapkit.limits import MAX_WHOLE

T = TypeVar("T")


OMIT_DEFAULT = {"omit_default": True}
"""The metadata of a field that is left out of stored data and messages while it has its default."""


class Between:
    """Checks that a field is a number in a range, and stores it as a plain int or float."""

    def __init__(
        self, check: Callable[..., float], least: float, most: float, optional: bool = False
    ) -> None:
        self.check, self.least, self.most, self.optional = check, least, most, optional

    def __call__(self, owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if value is not None or not self.optional:
            name = f"{field.name} in {type(owner).__name__}"
            object.__setattr__(owner, field.name, self.check(value, name, self.least, self.most))


def at_least(
    least: int, most: int = MAX_WHOLE, *, optional: bool = False, checks: Checks = check_rule
) -> Between:
    """Return a validator for a whole-number field."""
    return Between(checks.whole, least, most, optional)


def is_flag(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
    """Validate a field of the rules that is true or false."""
    check_rule.flag(value, f"{field.name} in {type(owner).__name__}")


def fields_of(value: object) -> "tuple[attrs.Attribute[Any], ...]":
    """Return a value's attrs fields, or none."""
    return getattr(type(value), "__attrs_attrs__", ())


def evolved(value: T, changes: Mapping[str, object], error: type[InvalidType]) -> T:
    """Return a copy with some fields changed. Raise if one of them does not exist."""
    keywords = [str(field.alias) for field in fields_of(value) if field.init]
    if unknown := changes.keys() - keywords:
        raise error(f"{type(value).__name__} has no {min(unknown)!r}: it has {', '.join(keywords)}")
    return attrs.evolve(value, **changes)  # type: ignore[misc]


def explains_its_arguments(error: type[InvalidType]) -> Callable[[type[T]], type[T]]:
    """Make a class that inherits its `__init__` refuse wrong arguments under its own name."""

    def decorate(cls: Any) -> Any:
        inherited = cls.__init__

        @wraps(inherited)
        def init(self: object, *arguments: object, **keywords: object) -> None:
            try:
                inherited(self, *arguments, **keywords)
            except TypeError as raised:
                if not str(raised).startswith(inherited.__qualname__):
                    raise
                problem = str(raised).replace(inherited.__qualname__, cls.__name__)
                names = ", ".join(attrs.fields_dict(cls))
                raise error(f"{problem}: its keywords are {names}") from None

        cls.__init__ = init
        return cls

    return decorate


def call_repr(value: object) -> str:
    """Write the call that builds a value, leaving out the arguments that have their default."""
    arguments = [
        f"{field.alias}={(field.repr if callable(field.repr) else repr)(held)}"
        for field in fields_of(value)
        if field.init and (held := getattr(value, field.name)) != field.default
    ]
    return f"{type(value).__name__}({', '.join(arguments)})"
