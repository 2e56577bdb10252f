"""The base class of patterns, challenge policies, penalties, triggers and effects."""

import inspect
from abc import ABC
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import filterfalse
from types import UnionType
from typing import TYPE_CHECKING, Any

import attrs

from slapkit._support.checks import shown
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

__all__ = ["built_in"]  # This tells type checkers that the import above is meant for others.


_RULES = {"matches", "sanctions", "effects", "after_play"}
_DECIDING = _RULES | {"call"}  # A `Count` matches whatever its `call` says.
_DECLARATIONS = (
    *("does_nothing", "can_match", "is_condition", "matches_alone", "reads"),
    *("possible_effects", "has_victim", "fires_on", "fires_if", "limited_to"),
)
# These say how a part is shown, and a subclass of a built-in has its own name and sentence.
_ABOUT_WORDS = ("does_nothing", "nameless", "say")


def is_built_in(definition: object) -> bool:
    """Whether a class or a function was written in slapkit."""
    return definition.__module__.startswith("slapkit.")


class Part(Kinded, Printed, ABC):
    """A piece of the rules. Parts are equal if they have the same class and attributes."""

    __slots__ = ()

    does_nothing: bool = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        own: Any = vars(cls)
        for name in own.keys() & {field.name for field in getattr(cls, "__attrs_attrs__", ())}:
            if not hasattr(own[name], "__get__") and name not in inspect.get_annotations(cls):
                raise RulesError(
                    f"{name} in {cls.__name__} would be ignored, as it is a field of the base "
                    f"class: give it a type, as in `{name}: ... = ...`, under @attrs.frozen"
                )
        _forget_doubtful_declarations(cls)
        # A class writes `describe` or `describe_with`, and the other one follows from it.
        if "describe" in own:
            if "describe_with" not in own:
                cls.describe_with = Part.describe_with  # type: ignore[method-assign]
        elif with_names := own.get("describe_with"):

            def describe(self: Part) -> str:
                """Say what this does in a sentence."""
                return str(with_names(self, {}))

            describe.__module__ = cls.__module__
            cls.describe = describe  # type: ignore[method-assign]
        elif is_built_in(cls.describe) and (cls.__doc__ or _RULES & set(own)):
            # A built-in's sentence would not be true of a subclass that has a rule of its own.
            cls.describe, cls.describe_with = Part.describe, Part.describe_with  # type: ignore[method-assign]

    def describe(self) -> str:
        """Say what this does in a sentence. By default that is the docstring's first paragraph."""
        # A subclass that keeps its parent's rule, and has no docstring, keeps its sentence too.
        author = next((c for c in type(self).__mro__ if c.__doc__ or _RULES & set(vars(c))), Part)
        return summary(author.__doc__, self.kind)

    def describe_with(self, card_names: Mapping[str, str]) -> str:
        """Say what this does, for the sheet of rules that have these `card_names`.

        By default this is `describe()`. Write this method in its place to use the names.
        """
        return self.describe()

    def _declaration_errors(self) -> Iterator[tuple[str, str]]:
        """Yield the name of each declaration that has a wrong value, and what it must be."""
        if not isinstance(self.does_nothing, bool):
            yield "does_nothing", "True or False"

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


def _forget_doubtful_declarations(cls: type) -> None:
    """Set back to its default whatever a class inherits that may not be true of it."""
    fields = {field.name for field in getattr(cls, "__attrs_attrs__", ())}
    for name in {*_DECLARATIONS, *_ABOUT_WORDS} - fields:
        if len(owners := [base for base in cls.__mro__ if name in vars(base)]) > 1:
            newer = filterfalse(is_built_in, cls.__mro__[: cls.__mro__.index(owners[0])])
            new_rule = name in _DECLARATIONS and any(_DECIDING & set(vars(c)) for c in newer)
            new_words = name in _ABOUT_WORDS and is_built_in(owners[0]) and not is_built_in(cls)
            if new_rule or new_words:
                setattr(cls, name, vars(owners[-1])[name])


def check_declarations(parts: tuple[Part, ...]) -> None:
    """Refuse a plug-in that declares something which could be misread."""
    for part in all_parts(parts):
        for name, expected in () if is_built_in(type(part)) else part._declaration_errors():
            raise RulesError(
                f"{name} in {type(part).__name__} must be {expected}, "
                f"not {shown(getattr(part, name))}"
            )


def is_tuple_of(value: object, kind: type | UnionType) -> bool:
    """Whether a value is a tuple whose items all have a type."""
    return isinstance(value, tuple) and all(isinstance(item, kind) for item in value)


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

    @property
    def _adds_a_level(self) -> bool:
        return True

    def __attrs_post_init__(self) -> None:
        if _depth(self) > MAX_NESTING:
            raise RulesError(f"combinators can be nested at most {MAX_NESTING} deep: flatten some")


def _depth(part: object) -> int:
    if not isinstance(part, Combinator):
        return 0
    return part._adds_a_level + max(map(_depth, parts_within(part)))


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
