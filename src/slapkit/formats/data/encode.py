"""Turning rules, actions, events and other values into JSON-ready data."""

import json
import math
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, cached_property, lru_cache
from typing import Any

import attrs
import cattrs

from slapkit._support.checks import shown
from slapkit._support.frozen import OMIT_DEFAULT, fields_of, remembered
from slapkit._support.part import Part, held_by
from slapkit.actions import Action
from slapkit.card import Card
from slapkit.challenges import FaceCards
from slapkit.events import Event
from slapkit.formats.data.errors import Problem
from slapkit.formats.data.registry import plugin_kinds
from slapkit.game import Game
from slapkit.log import Log
from slapkit.patterns.base import AllOf, AnyOf
from slapkit.patterns.predicates import Predicate
from slapkit.penalties import InOrder
from slapkit.rules import Rules

_AS_THEY_ARE = frozenset({str, int, bool, type(None)})


def unstructure(value: object) -> Any:
    """Return JSON-ready data, or raise a `Problem`."""
    return value if (kind := type(value)) in _AS_THEY_ARE else _hook_for(kind)(value)


def _refuse(value: object) -> None:
    raise Problem(
        f"{shown(value)} has no JSON form: use text, numbers, true or false, None, cards, enums, "
        "tuples and attrs classes"
    )


def _refuse_game(value: object) -> None:
    raise Problem("a game holds every hidden card: send its views, or store it with dumps")


def _float(value: float) -> float | None:
    if not math.isfinite(value):
        _refuse(value)
    return value


def _record_hook(cls: type) -> Callable[[object], dict[str, Any]]:
    """Return a function that writes a class's fields."""
    fields = [field for field in attrs.fields(cls) if field.init] if attrs.has(cls) else []
    if any(field.alias == "kind" for field in fields) and issubclass(cls, Part):
        raise Problem(f"{cls.__name__} has a field called 'kind', which is reserved: rename it")
    tag = {}
    if issubclass(cls, Part | Action | Event):
        tag["kind"] = cls.kind

    ours = next((base for base in cls.__mro__ if base.__module__.startswith("slapkit.")), cls)
    omitting = [(field, field.metadata == OMIT_DEFAULT) for field in fields]
    special = issubclass(cls, Rules | FaceCards)

    def hook(value: object) -> dict[str, Any]:
        if ours is not cls and not isinstance(value, Part):
            _check_nothing_is_added(value, ours)
        data: dict[str, Any] = tag.copy()
        for field, omits in omitting:
            held = getattr(value, field.name)
            if omits and held == _default_of(field, value):
                continue
            try:
                data[field.alias] = field_data(cls, field, held) if special else unstructure(held)
            except Problem as problem:
                raise problem.within(field.alias) from None
        return data

    return hook


@remembered  # Every view and snapshot of a game has the same rules.
def _rules_as_json(rules: Rules) -> str:
    plugins = {"plugins": kinds} if (kinds := plugin_kinds(rules)) else {}
    return json.dumps(_record_hook(type(rules))(rules) | plugins)


def _default_of(field: "attrs.Attribute[Any]", value: object) -> Any:
    default: Any = field.default
    return default.factory(value) if isinstance(default, attrs.Factory) else default  # type: ignore[arg-type]


def _each(values: Any) -> list[Any]:
    return [unstructure(value) for value in values]


def field_data(cls: type, field: "attrs.Attribute[Any]", value: Any) -> Any:
    """Return the stored form of what one of a class's fields holds."""
    if field.name == "hand_size" and issubclass(cls, Rules):
        return value or "all"  # TOML has no null.
    if field.name == "chances" and issubclass(cls, FaceCards):
        return {rank.value: count for rank, count in value}
    return unstructure(value)


def _check_nothing_is_added(value: object, ours: type) -> None:
    """Refuse a user's subclass that has more attributes, since reading it back would lose them."""
    held = held_by(value).keys() | {field.name for field in fields_of(value)}
    memos = {name for name in held if isinstance(getattr(ours, name, None), cached_property)}
    if added := held - memos - attrs.fields_dict(ours).keys():
        raise Problem(
            f"{type(value).__name__} would be read back as {ours.__name__}, and lose "
            f"{', '.join(sorted(added))}: store that separately"
        )


def _when(*classes: type) -> Callable[[Any], bool]:
    return lambda cls: isinstance(cls, type) and issubclass(cls, classes)


def _in_stable_order(values: Any) -> list[Any]:
    return sorted(_each(values), key=lambda data: (len(repr(data)), repr(data)))


# If a value fits two of these entries, the later one is used.
_HOOKS: dict[tuple[type, ...], Callable[[Any], Any]] = {
    (int,): int,
    (float,): _float,
    (Enum,): lambda member: unstructure(member.value),
    (tuple, list): _each,
    (frozenset, set): _in_stable_order,
    (Mapping,): lambda table: dict(zip(_each(table), _each(table.values()), strict=True)),
    (Card,): cache(lambda card: card.code),
    (AnyOf, InOrder): lambda joined: _each(joined.members),
    (AllOf,): lambda joined: {"kind": AllOf.kind, "parts": _each(joined.members)},
    (Predicate,): lambda pattern: {"kind": pattern.kind},
    (Rules,): lambda rules: json.loads(_rules_as_json(rules)),
    (Game, Log): _refuse_game,
}

_converter = cattrs.BaseConverter(unstructure_fallback_factory=lambda _: _refuse)
_converter.register_unstructure_hook(bytes, _refuse)
_converter.register_unstructure_hook(str, str.__str__)  # Plain text, even from a text enum.
_converter.register_unstructure_hook_factory(attrs.has, _record_hook)
_converter.register_unstructure_hook_factory(_when(Part), _record_hook)
for _classes, _hook in _HOOKS.items():
    _converter.register_unstructure_hook_func(_when(*_classes), _hook)
_hook_for: Callable[[type], Callable[[Any], Any]] = lru_cache(256)(_converter.get_unstructure_hook)
