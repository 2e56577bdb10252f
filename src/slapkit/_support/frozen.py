"""Building blocks for frozen classes: base classes, checks on fields, and quick constructors."""

import re
from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from functools import lru_cache, wraps
from typing import Any, ClassVar, NamedTuple, ParamSpec, Self, TypeVar, cast

import attrs

from slapkit._support.checks import Checks, check_rule
from slapkit.errors import InvalidType, InvalidValue
from slapkit.limits import MAX_WHOLE

P = ParamSpec("P")
T = TypeVar("T")


class Word(StrEnum):
    """An enum whose members equal their text, and whose repr is valid Python."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Printed:
    """Makes Hypothesis print a value's repr, which can be pasted into a test, not its fields."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


class Immutable(Printed):
    """A value that cannot change, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Kinded:
    """A class that stored data names with a `kind` key.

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


def snake_case(name: str) -> str:
    """Turn ``SumToTen`` into ``sum_to_ten``."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def shared(make: Callable[P, T]) -> Callable[P, T]:
    """Cache a constructor of immutable values, so that equal ones share memory in a long game."""
    return cast("Callable[P, T]", lru_cache(maxsize=4096)(make))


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
            number = _checked(self.check, owner, field, value, self.least, self.most)
            object.__setattr__(owner, field.name, number)


def at_least(
    least: int, most: int = MAX_WHOLE, *, optional: bool = False, checks: Checks = check_rule
) -> Between:
    """Return a validator for a whole-number field."""
    return Between(checks.whole, least, most, optional)


def is_flag(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
    """Validate a field of the rules that is true or false."""
    _checked(check_rule.flag, owner, field, value)


def _checked(
    check: Callable[..., T], owner: object, field: "attrs.Attribute[Any]", *arguments: object
) -> T:
    try:
        return check(arguments[0], field.name, *arguments[1:])
    except InvalidValue as error:
        error.where = type(owner).__name__
        raise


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


class Assignable:
    """List this before a frozen, slotted base class to get a subclass that is not frozen."""

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__  # Python restores fast assignment only if both are reset.


def quick_builder(record: Callable[P, T]) -> Callable[P, T]:
    """Return a constructor that takes every field, in order, and checks none of them.

    attrs sets each field of a frozen class through a function call, which is slow. This instead
    fills in a subclass whose fields can be assigned, and then changes the object's class to the
    frozen one. Python allows that because the two classes have the same slots.
    """
    return cast("Callable[P, T]", quick_copier(cast("type[T]", record), None))


def quick_copier(
    record: type[T], source: type | None, but: Collection[str] = ()
) -> Callable[..., T]:
    """Return a constructor that copies fields from its first argument, an instance of `source`.

    It copies the fields that both classes have, `but` for those named. The remaining fields are
    its other arguments, in order.
    """
    names = list(attrs.fields_dict(cast("Any", record)))
    copied = attrs.fields_dict(source).keys() - but if source else ()
    arguments = ["_source"] * bool(source) + [name for name in names if name not in copied]
    lines = [f"def build({', '.join(arguments)}):", "self = assignable()"]
    lines += [f"self.{name} = {'_source.' * (name in copied)}{name}" for name in names]
    assignable: type = record
    if not issubclass(record, Assignable):
        assignable = type(f"_Unfinished{record.__name__}", (Assignable, record), {"__slots__": ()})
        lines.append("self.__class__ = record")
    scope = {"assignable": assignable, "record": record}
    exec("\n    ".join([*lines, "return self"]), scope)
    return cast("Callable[..., T]", scope["build"])


def quick_evolver(record: type[T]) -> Callable[..., T]:
    """Return a function like `attrs.evolve` for one class, which is quicker and checks nothing."""
    unfinished = type(f"_Unfinished{record.__name__}", (Assignable, record), {"__slots__": ()})
    thaw: Callable[[T], Any] = quick_copier(unfinished, record)

    def evolve(value: T, **changes: object) -> T:
        copy = thaw(value)
        for name in changes:
            setattr(copy, name, changes[name])
        copy.__class__ = record
        return cast("T", copy)

    return evolve


class _ByIdentity(NamedTuple):
    value: Any

    def __eq__(self, other: Any) -> bool:
        return self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


def remembered(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """Cache a function of one immutable value. It goes by identity, so no hash is needed."""
    cached = lru_cache(64)(lambda key: function(key.value))
    return wraps(function)(lambda value: cached(_ByIdentity(value)))
