"""Building rules, parts and other values from plain data."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any, get_args

import attrs

from slapkit import effects, presets
from slapkit._support.checks import shown
from slapkit._support.english import with_article
from slapkit._support.part import Part, is_built_in
from slapkit.actions import PLAYERS_ACTIONS, Action
from slapkit.challenges import ChallengePolicy, FaceCards
from slapkit.effects import Effect
from slapkit.errors import RulesError
from slapkit.events import Event
from slapkit.formats.data.decode_basic_types import Hook, at, built, strict_converter
from slapkit.formats.data.encode import unstructure
from slapkit.formats.data.errors import (
    KIND_HINTS,
    Problem,
    UnknownName,
    expected,
    key_at_fault,
    known_name,
    misplaced_setting,
    plain_name,
    preset_hints,
    rules_key_hints,
)
from slapkit.formats.data.own_names import with_names_read
from slapkit.formats.data.registry import (
    BUILT_IN_KINDS,
    PART_FAMILIES,
    AnyAction,
    Plugin,
    kinds_with,
    signature_of,
    stand_in,
)
from slapkit.limits import MAX_WHOLE
from slapkit.patterns import Never, Pattern, all_of, any_of
from slapkit.patterns.base import AllOf, AnyOf, alternatives
from slapkit.penalties import Penalty, in_order
from slapkit.rules import Rules
from slapkit.rules.packs import as_card_names
from slapkit.triggers import Trigger


@attrs.frozen
class DroppedPattern:
    """A pattern to take out of the game.

    Attributes:
        name: The name of its matches, such as `sandwich`.
    """

    name: str


@attrs.frozen
class HouseRules:
    """Changes to the patterns and triggers of the game that a file extends.

    Attributes:
        add_patterns: More patterns that can be slapped, after those that the game has.
        drop_patterns: The game's patterns to take out, by the names of their matches.
        add_triggers: More triggers, after those that the game has.
    """

    add_patterns: Pattern = attrs.field(factory=Never)
    drop_patterns: tuple[str | DroppedPattern, ...] = ()
    add_triggers: tuple[Trigger, ...] = ()

    def applied_to(self, pattern: Pattern, triggers: tuple[Trigger, ...]) -> dict[str, Any]:
        """Return the new pattern and triggers. Dropping comes first, so a file can replace one."""
        names = dict.fromkeys(part.name for part in alternatives(pattern) if part != Never())
        by_spelling, dropped = {plain_name(name): name for name in names}, set()
        advice = ", which are the patterns that this game has" * bool(names)
        for index, each in enumerate(self.drop_patterns):
            name = each if isinstance(each, str) else each.name
            name = name if name in names else by_spelling.get(plain_name(name), name)
            try:
                dropped.add(known_name(name, names, "pattern", advice))
            except Problem as problem:
                raise problem.within(index).within("drop_patterns") from None
        added = alternatives(self.add_patterns)
        among_added = set(added) if len(added) > 1 else added  # A lone plug-in may have no hash.
        for part in alternatives(pattern):
            if part.name in dropped and part in among_added:
                message = f"the pattern {shown(part.name)} is both dropped and added: keep one"
                raise Problem(message, path=("add_patterns",))
        parts = [*(part for part in alternatives(pattern) if part.name not in dropped), *added]
        return {
            "pattern": any_of([part for part in parts if part != Never()]),
            "triggers": triggers + self.add_triggers,
        }


HOUSE_KEYS = tuple(attrs.fields_dict(HouseRules))


_JOINS: dict[Any, Callable[..., Any]] = {
    Pattern: any_of,
    Penalty: in_order,
    AnyOf: any_of,
    AllOf: all_of,
}
_NOUNS: dict[type, str] = {Pattern: "pattern", ChallengePolicy: "challenge", Penalty: "penalty"}
_SKIPPING = tuple[Event, ...], tuple[Action, ...]
_MAY_BE_NONE = {field.name for field in attrs.fields(Rules) if field.default is None}
# Release 0.1.0 stored numbers of any size under these keys.
_ONCE_UNLIMITED = {"count", "cards", "chances", "nth", "gap", "length", "min_cards", "seen"}
# It wrote all of these settings. Rules that lack one were typed, so a huge number is a mistake.
_FIRST_SETTINGS = {field.name for field in attrs.fields(Rules) if not field.metadata}


class Structurer:
    """Builds values from plain data, given a set of plug-ins. Every error is a `Problem`.

    A `lenient` one is for clients, which may be older than their server, or lack its plug-ins. It
    skips the keys, events and actions that it does not know, and stands in for unknown parts.
    A `typed` one is for rules that a person wrote. It refuses a huge number, and does not lower it.
    """

    def __init__(self, plugins: tuple[Plugin, ...], lenient: bool, typed: bool) -> None:
        self._plugins, self._lenient, self._typed = plugins, lenient, typed
        self._kinds = kinds_with(plugins)
        self._rules_in = lru_cache(32)(lambda text: self._new_rules(json.loads(text)))
        self._signatures: dict[Any, dict[str, tuple[Hook, Any, bool]]] = {}
        self._converter = converter = strict_converter()
        converter.register_structure_hook_func(attrs.has, self._record)
        for family in (Action, Event, Effect, *PART_FAMILIES):
            converter.register_structure_hook(family, self._member_hook(family))
        converter.register_structure_hook(Rules, self._rules)
        converter.register_structure_hook(AnyAction, self._member_hook(Action))
        converter.register_structure_hook_func(
            lambda kind: kind == tuple[Effect, ...], self._effects
        )
        converter.register_structure_hook_func(
            lambda kind: kind == tuple[str | DroppedPattern, ...], self._dropped
        )
        if lenient:
            converter.register_structure_hook_func(_SKIPPING.__contains__, self._known_items)

    def structure(self, data: Any, kind: Any) -> Any:
        """Build a value of a given type."""
        return self._converter.structure(data, kind)

    def _record(self, data: Any, cls: Any) -> Any:
        return built(cls, **self._arguments(_table(data), cls))

    def _known_items(self, data: Any, kind: Any) -> Any:
        if not isinstance(data, list):
            raise expected("a list", data)
        items = []
        for index, item in enumerate(data):
            with suppress(UnknownName):
                items.append(at(index, self.structure, item, get_args(kind)[0]))
        return tuple(items)

    def _rules(self, data: Any, _: Any) -> Any:
        # A server reads the same rules on every request, and they are slow to build.
        try:
            text = json.dumps(data) if isinstance(data, dict) and "pattern" in data else ""
        except (TypeError, ValueError):
            text = ""
        if 0 < len(text) < 10_000 and json.loads(text) == data:
            return self._rules_in(text)
        return self._new_rules(data)

    def _new_rules(self, data: Any) -> Any:
        table = _settings(data)
        at("$schema", self.structure, table.pop("$schema", ""), str)  # Only editors use it.
        needed = at("plugins", self.structure, table.pop("plugins", []), tuple[str, ...])
        missing = tuple(sorted(set(needed).difference(plugin.kind for plugin in self._plugins)))
        if missing and not self._lenient:
            kinds = ", ".join(map(shown, missing[:20]))
            raise Problem(
                f"these rules need plug-ins of the kinds {kinds}", missing_plugins=missing
            )
        # Rules that list their plug-ins mean the built-in part by any other kind that has one.
        meant = tuple(p for p in self._plugins if p.kind in needed or p.kind not in BUILT_IN_KINDS)
        meant += tuple(stand_in(family, kind) for kind in missing for family in PART_FAMILIES)
        meant, typed = meant if needed else self._plugins, not table.keys() >= _FIRST_SETTINGS
        if (meant, typed) != (self._plugins, self._typed):
            return structurer(meant, self._lenient, typed)._new_rules(data)
        house = {key: table.pop(key) for key in HOUSE_KEYS if key in table}
        base = Rules(pattern=Never())
        if extends := "extends" in table:
            base = at("extends", self._preset, table.pop("extends"), None)
        names = base.card_names
        with suppress(RulesError):  # A mistake in the names is reported below, with its place.
            names = as_card_names(table.get("card_names", names))
        if names:
            table, house = (built(with_names_read, each, names) for each in (table, house))
        if "challenge" in table:
            table["challenge"] = at(
                "challenge", _whole_challenge, table["challenge"], base.challenge
            )
        keywords = self._arguments(table, Rules, partial=extends)
        if house:
            given = [keywords.get(key, getattr(base, key)) for key in ("pattern", "triggers")]
            keywords |= self._record(house, HouseRules).applied_to(*given)
        return _part(base.evolve, Rules, keywords)

    def _dropped(self, data: Any, _: Any) -> Any:
        def one(item: Any, kind: type) -> Any:
            return self._record(item, kind) if isinstance(item, dict) else self.structure(item, str)

        items = data if isinstance(data, list) else [data]
        return tuple(at(index, one, item, DroppedPattern) for index, item in enumerate(items))

    def _effects(self, data: Any, _: Any) -> Any:
        if not isinstance(data, list):
            return (self.structure(data, Effect),)
        return tuple(self.structure(data, list[Effect]))

    def _preset(self, data: Any, _: Any) -> Any:
        kind, options = _kind_and_arguments(data, "preset")
        return self._record(options, presets.ALL[known_preset(kind)])

    def _member_hook(self, family: type) -> Hook:
        kinds, noun = self._kinds[family], _NOUNS.get(family, family.__name__.lower())
        what = f"{noun} kind"
        parts = tuple[family, ...]  # type: ignore[valid-type]

        # Where a plain `Action` is wanted, the data may come from a player. A player must not be
        # able to send the actions that only the server may take, such as `CallTime`.
        from_anyone = {cls.kind: cls for cls in PLAYERS_ACTIONS} if family is Action else kinds

        def hook(data: Any, wanted: Any) -> Any:
            if wanted in effects.BUILT_IN and isinstance(data, dict):
                data = {"kind": wanted.kind} | data  # Version 1 wrote sanctions with no kind.
            if isinstance(data, list) and family in _JOINS:
                value = built(_JOINS[family], self.structure(data, parts))
            else:
                kind, arguments = _kind_and_arguments(data, noun)
                valid = from_anyone if wanted is Action else kinds
                try:
                    member = kinds[known_name(kind, valid, what, "", KIND_HINTS.get(family))]
                except Problem as problem:
                    if family in PART_FAMILIES and isinstance(kind, str):
                        if self._lenient:
                            return stand_in(family, kind)()
                        problem.missing_plugins = (kind,)
                    raise
                value = self._member(member, arguments)
            if wanted is not AnyAction and not isinstance(value, wanted):
                raise expected(with_article(wanted.__name__), data)
            return value

        return hook

    def _member(self, member: Any, arguments: dict[str, Any]) -> Any:
        if not isinstance(member, type):  # A @predicate, which takes no arguments.
            self._arguments(arguments, Part)
            return member
        if member is AnyOf or member is AllOf:
            return built(_JOINS[member], self._arguments(arguments, member)["parts"])
        return _part(member, member, self._arguments(arguments, member))

    def _arguments(self, table: dict[str, Any], make: Any, partial: bool = False) -> dict[str, Any]:
        if (signature := self._signatures.get(make)) is None:
            signature = self._signatures[make] = {
                name: (self._converter.get_structure_hook(kind), kind, required)
                for name, (kind, required) in signature_of(make).items()
            }
        keywords = {}
        for key, value in table.items():
            if self._lenient and key not in signature:
                continue
            name = key if key in signature else _known_key(key, signature, make)
            hook, kind, required = signature[name]
            if name in _ONCE_UNLIMITED and not self._typed and is_built_in(make):
                value = _capped(value)
            try:
                keywords[name] = at(name, hook, value, kind)
            except Problem as problem:
                skipped = self._lenient and isinstance(problem, UnknownName)
                if required or not (skipped or value is None):  # Null can stand for absent.
                    raise
        if len(keywords) < len(signature) and not partial:
            for name, (_, _, required) in signature.items():
                if required and name not in keywords:
                    hint = ': add it, or start from a game with extends = "ers"' * (make is Rules)
                    raise Problem(f"the key {name!r} is missing{hint}", path=(name,))
        return keywords


@lru_cache(maxsize=32)
def structurer(
    plugins: tuple[Plugin, ...] = (), lenient: bool = False, typed: bool = False
) -> Structurer:
    """Return a structurer for these plug-ins. It is slow to make, so it is cached."""
    return Structurer(plugins, lenient, typed)


def known_preset(name: object, advice: str = "") -> str:
    """Return a preset's exact name, however it was spelt, or raise with the nearest one."""
    return known_name(name, presets.ALL, "preset", advice, preset_hints())


def _known_key(key: str, keys: Collection[str], make: Any) -> str:
    if make is Rules:
        return known_name(
            key, [*keys, *HOUSE_KEYS, "extends", "plugins"], "key", "", rules_key_hints()
        )
    if key in (*attrs.fields_dict(Rules), *HOUSE_KEYS, "extends") and _is_in_rules_files(make):
        raise misplaced_setting(key)
    return known_name(key, keys, "key")


def _is_in_rules_files(make: Any) -> bool:
    return not isinstance(make, type) or issubclass(make, Part | DroppedPattern)


def _capped(data: Any) -> Any:
    """Lower a number, or those in a table, to `MAX_WHOLE`. No game is long enough to notice."""
    if isinstance(data, dict):
        return {key: _capped(value) for key, value in data.items()}
    return min(data, MAX_WHOLE) if type(data) is int else data


def _part(make: Callable[..., Any], cls: Any, keywords: dict[str, Any]) -> Any:
    """Build rules or a part. If that fails, set the error's path to the key at fault."""
    try:
        return built(make, **keywords)
    except Problem as problem:
        problem.path = problem.path or key_at_fault(cls, keywords)
        raise


def _table(data: Any) -> dict[str, Any]:
    """Copy a table, with its keys in small letters and underscores."""
    if not isinstance(data, dict):
        raise expected("a table of keys and values", data)
    table = {}
    for key, value in data.items():
        if not isinstance(key, str):
            raise expected("keys that are text", key)
        name = key if key.isidentifier() and key.islower() else plain_name(key)
        if name in table:
            raise Problem(f"the key {name[:60]!r} is given twice: keep one", path=(key,))
        table[name] = value
    return table


def _settings(data: Any) -> dict[str, Any]:
    """Copy a table of rules, reading its nulls, and a `hand_size` of "all"."""
    table = _table(data)
    # Some tools write null for every absent key, which must not override the preset. They give
    # themselves away by a null for a setting that cannot be `None`.
    if any(value is None and key not in _MAY_BE_NONE for key, value in table.items()):
        table = {key: value for key, value in table.items() if value is not None}
    if isinstance(size := table.get("hand_size"), str) and plain_name(size) == "all":
        table["hand_size"] = None
    return table


def _whole_challenge(data: Any, policy: ChallengePolicy) -> Any:
    """Fill in a `challenge` table that has no kind with the values of the preset's challenge."""
    if isinstance(data, dict) and isinstance(policy, FaceCards) and "kind" not in _table(data):
        return unstructure(policy) | {k: v for k, v in _table(data).items() if v is not None}
    return data


def _kind_and_arguments(data: Any, noun: str) -> tuple[Any, dict[str, Any]]:
    if isinstance(data, str):
        if data.lstrip().startswith("{"):
            raise Problem("this is JSON text: read it with json.loads first")
        return data, {}
    if not isinstance(data, dict):
        raise expected(f"the {noun}'s kind as text, or a table with a 'kind'", data)
    table = _table(data)
    if "kind" not in table:
        raise Problem(f"the key 'kind' is missing: say which {noun} this is", path=("kind",))
    return table.pop("kind"), table
