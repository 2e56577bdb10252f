"""Plain data to values."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_type_hints

import attrs

from slapkit import effects, presets
from slapkit._support.part import Part
from slapkit.actions import PLAYERS_ACTIONS, Action
from slapkit.challenges import ChallengePolicy, FaceCards
from slapkit.effects import Effect
from slapkit.events import Event
from slapkit.formats.kinds import PART_FAMILIES, AnyAction, Plugin, kinds_with
from slapkit.formats.problems import Problem, expected, known_name, plain_name
from slapkit.formats.strict import Hook, at, built, strict_converter
from slapkit.log import Entry
from slapkit.patterns import Count, Pattern, all_of, any_of
from slapkit.patterns.base import AllOf, AnyOf
from slapkit.penalties import Penalty, in_order
from slapkit.rules import Rules

# Where the stored form of a class's arguments is not what its fields hold.
_STORED_AS: dict[Any, dict[str, Any]] = {
    Rules: {"hand_size": int | Literal["all"] | None, "pack": str | tuple[str, ...] | None},
    FaceCards: {"chances": dict[str, int], "cancel": tuple[str, ...]},
    Count: {"ranks": str | tuple[str, ...]},
    Entry: {"action": AnyAction},
}
_JOINS: dict[Any, Callable[..., Any]] = {
    Pattern: any_of,
    Penalty: in_order,
    AnyOf: any_of,
    AllOf: all_of,
}
_NOUNS: dict[type, str] = {Pattern: "pattern", ChallengePolicy: "challenge", Penalty: "penalty"}


class _Argument(NamedTuple):
    hook: Hook
    kind: Any
    required: bool


class Structurer:
    """Builds values from plain data, with one set of plug-ins. It raises only `Problem`."""

    def __init__(self, plugins: tuple[Plugin, ...]) -> None:
        self._kinds = kinds_with(plugins)
        self._signatures: dict[Any, dict[str, _Argument]] = {}
        self._converter = converter = strict_converter()
        converter.register_structure_hook_func(attrs.has, self._record)
        for family in (Action, Event, Effect, *PART_FAMILIES):
            converter.register_structure_hook(family, self._member_hook(family))
        converter.register_structure_hook(Rules, self._rules)
        converter.register_structure_hook(AnyAction, self._member_hook(Action))
        converter.register_structure_hook_func(
            lambda kind: kind == tuple[Effect, ...], self._effects
        )

    def structure(self, data: Any, kind: Any) -> Any:
        """Build a value of a given type."""
        return self._converter.structure(data, kind)

    def _record(self, data: Any, cls: Any) -> Any:
        return built(cls, **self._arguments(_table(data), cls))

    def _rules(self, data: Any, _: Any) -> Any:
        table = _table(data)
        make: Callable[..., Rules] = Rules
        if "extends" in table:
            make = at("extends", self._preset, table.pop("extends"), None).evolve
        keywords = self._arguments(table, Rules, partial=make is not Rules, also=("extends",))
        if keywords.get("hand_size") == "all":
            keywords["hand_size"] = None
        return built(make, **keywords)

    def _effects(self, data: Any, _: Any) -> Any:
        if not isinstance(data, list):
            return (self.structure(data, Effect),)
        return tuple(self.structure(data, list[Effect]))

    def _preset(self, data: Any, _: Any) -> Any:
        kind, options = _kind_and_arguments(data, "preset")
        return self._record(options, presets.ALL[known_name(kind, presets.ALL, "preset")])

    def _member_hook(self, family: type) -> Hook:
        kinds, noun = self._kinds[family], _NOUNS.get(family, family.__name__.lower())
        advice = ", or pass your own in plugins=" if family in PART_FAMILIES else ""
        what = f"{noun} kind"
        parts = tuple[family, ...]  # type: ignore[valid-type]

        # A client must not be able to act as the host, just by naming one of the host's actions.
        from_anyone = {cls.kind: cls for cls in PLAYERS_ACTIONS} if family is Action else kinds

        def hook(data: Any, wanted: Any) -> Any:
            if wanted in effects.BUILT_IN and isinstance(data, dict):
                data = {"kind": wanted.kind} | data  # Version 1 wrote sanctions with no kind.
            if isinstance(data, list) and family in _JOINS:
                value = built(_JOINS[family], self.structure(data, parts))
            else:
                kind, arguments = _kind_and_arguments(data, noun)
                member = kinds[
                    known_name(kind, from_anyone if wanted is Action else kinds, what, advice)
                ]
                value = self._member(member, arguments)
            if wanted is not AnyAction and not isinstance(value, wanted):
                raise expected(f"a {wanted.__name__}", data)
            return value

        return hook

    def _member(self, member: Any, arguments: dict[str, Any]) -> Any:
        if not isinstance(member, type):  # A @predicate, which takes no arguments.
            self._arguments(arguments, Part)
            return member
        if member is AnyOf or member is AllOf:
            return built(_JOINS[member], self._arguments(arguments, member)["parts"])
        return built(member, **self._arguments(arguments, member))

    def _arguments(
        self, table: dict[str, Any], make: Any, partial: bool = False, also: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        if (signature := self._signatures.get(make)) is None:
            signature = self._signatures[make] = {
                name: _Argument(self._converter.get_structure_hook(kind), kind, required)
                for name, (kind, required) in _signature(make).items()
            }
        keywords = {}
        for key, value in table.items():
            name = key if key in signature else known_name(key, [*signature, *also], "key")
            hook, kind, _ = signature[name]
            keywords[name] = at(name, hook, value, kind)
        if len(keywords) < len(signature) and not partial:
            for name, argument in signature.items():
                if argument.required and name not in keywords:
                    raise Problem(f"the key {name!r} is missing")
        return keywords


@lru_cache(maxsize=32)
def structurer(plugins: tuple[Plugin, ...] = ()) -> Structurer:
    """Return the structurer for some plug-ins, which is costly to make each time."""
    return Structurer(plugins)


def _signature(make: Any) -> dict[str, tuple[Any, bool]]:
    """Return each argument's stored type, and whether it must be given."""
    if make in (AnyOf, AllOf):
        return {"parts": (tuple[Pattern, ...], True)}
    if inspect.isfunction(make):
        return {
            name: (p.annotation, False) for name, p in inspect.signature(make).parameters.items()
        }
    if not attrs.has(make):
        return {}
    try:
        hints = get_type_hints(make)
    except NameError as error:
        raise Problem(f"the annotations of {make.__name__} cannot be read: {error}") from error
    for cls, stored in _STORED_AS.items():
        hints |= stored if issubclass(make, cls) else {}
    return {
        field.alias: (hints.get(field.name, field.type or Any), field.default is attrs.NOTHING)
        for field in attrs.fields(make)
        if field.init
    }


def _table(data: Any) -> dict[str, Any]:
    """Copy a table, with its keys spelt in one way."""
    if not isinstance(data, dict):
        raise expected("a table of keys and values", data)
    table = {}
    for key, value in data.items():
        if not isinstance(key, str):
            raise expected("keys that are text", key)
        name = key if key.isidentifier() and key.islower() else plain_name(key)
        if name in table:
            raise Problem(f"the key {name[:60]!r} is given twice: keep one")
        table[name] = value
    return table


def _kind_and_arguments(data: Any, noun: str) -> tuple[Any, dict[str, Any]]:
    if isinstance(data, str):
        if data.lstrip().startswith("{"):
            raise Problem("this is JSON text: read it with json.loads first")
        return data, {}
    if not isinstance(data, dict):
        raise expected(f"the {noun}'s kind as text, or a table with a 'kind'", data)
    table = _table(data)
    if "kind" not in table:
        raise Problem(f"the key 'kind' is missing: say which {noun} this is")
    return table.pop("kind"), table
