"""Generating JSON Schemas from the classes themselves, so that they always fit the data."""

import builtins
import inspect
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

import attrs

from slapkit import presets
from slapkit._support.checks import shown
from slapkit._support.english import spoken
from slapkit._support.frozen import Between, Kinded, snake_case
from slapkit._support.part import Part, summary
from slapkit.actions import PLAYERS_ACTIONS
from slapkit.card import Card, Rank, deck
from slapkit.challenges import FaceCards
from slapkit.effects import Effect
from slapkit.errors import InvalidType
from slapkit.events import Event, Scored
from slapkit.formats.data import is_for_clients
from slapkit.formats.data.decode import HouseRules
from slapkit.formats.data.encode import field_data, unstructure
from slapkit.formats.data.errors import Problem
from slapkit.formats.data.registry import Plugin, as_plugins, kinds_with, signature_of
from slapkit.limits import MAX_CARD_NAME, MAX_TRIGGERS, MAX_WHOLE
from slapkit.patterns import Pattern
from slapkit.patterns.base import AllOf
from slapkit.penalties import Penalty
from slapkit.rules import Rules
from slapkit.state import State
from slapkit.view import View

Schema: TypeAlias = dict[str, Any]

_DIALECT: Schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}
_BOUNDS = {">=": "minimum", "<=": "maximum", ">": "exclusiveMinimum", "<": "exclusiveMaximum"}
# The range of a whole number in a built-in class. All are counts or seats, except for points.
_COUNT = {"minimum": 0, "maximum": MAX_WHOLE}
_POINTS = {(Scored, "points"), (Scored, "total"), (View, "scores"), (State, "scores")}
_RANK = {"enum": [rank.value for rank in Rank]}
# Limits that a field's converter checks, which cannot be read from its type or its validator.
_ALSO: dict[tuple[Any, str], Schema] = {
    (Rules, "triggers"): {"maxItems": MAX_TRIGGERS},
    (Rules, "card_names"): {
        "patternProperties": {
            r"^(JK|(10|[2-9AJQK])[CDHS]?|\*[CDHS])$": {
                "type": "string",
                "minLength": 1,
                "maxLength": MAX_CARD_NAME,
            }
        },
        "additionalProperties": False,
    },
    (AllOf, "parts"): {"minItems": 1},
    (FaceCards, "cancel"): {"items": _RANK},
    (FaceCards, "chances"): {
        "propertyNames": _RANK,
        "additionalProperties": {"type": "integer", "minimum": 1, "maximum": MAX_WHOLE},
    },
}


def json_schema(
    type: builtins.type | Literal["message"], *, plugins: Iterable[Plugin] = ()
) -> Schema:
    """Return the JSON Schema (2020-12) of `Rules`, `News`, `View`, `Event` or `Action`.

    It describes what `to_data` writes. The schema of `Rules` also describes rules files, and gives
    the default of each setting under `else`, since defaults apply only when there is no `extends`.
    The schemas of what clients read allow keys and kinds that a later release may add.

    >>> decks = json_schema(Rules)["properties"]["decks"]
    >>> decks["minimum"], decks["maximum"]
    (1, 100)

    Args:
        type: The class. Any one kind of part, event or action will do as well. Pass `"message"` for
            what `Host.receive` takes.
        plugins: Your own parts, to be offered beside the built-in ones.
    """
    if type == "message":
        return _message_schema()
    if not (isinstance(type, builtins.type) and (attrs.has(type) or issubclass(type, Part))):
        raise InvalidType(f"there is no schema for {shown(type)}: use Rules, View, Event or Action")
    writer = _Writer(as_plugins(plugins), is_for_clients(type))
    try:
        reference = writer.schema(type)["$ref"]
    except Problem as problem:
        raise InvalidType(f"there is no schema for {type.__name__}: {problem}") from None
    name, definitions = reference.rpartition("/")[2], writer.definitions
    recurs = json.dumps(reference) in json.dumps(definitions)
    root = definitions[name] if recurs else definitions.pop(name)
    schema = _DIALECT | root
    return dict(json.loads(json.dumps(schema | {"$defs": definitions})))  # A deep copy.


def _message_schema() -> Schema:
    writer, reaction = _Writer((), False), "The seconds from showing the pile to the action."
    for cls in PLAYERS_ACTIONS:
        table = writer.definitions[writer.schema(cls)["$ref"].rpartition("/")[2]]
        keys = table["properties"]
        keys["seat"]["description"] = "Ignored, as the host goes by the connection."
        keys["reaction"] = writer.schema(float | None) | {"description": reaction}
        if "seen" in keys:
            keys["seen"] = writer.schema(int, _COUNT) | {"description": keys["seen"]["description"]}
        table["required"] = [key for key in ("kind", "seen") if key in keys]
    about = {"title": "Message", "description": "What a client sends to a host."}
    kinds = {"anyOf": [*map(writer.schema, PLAYERS_ACTIONS)], "$defs": writer.definitions}
    return dict(json.loads(json.dumps(_DIALECT | about | kinds)))


class _Writer:
    """Writes schemas, and gathers a definition for each class that they refer to."""

    def __init__(self, plugins: tuple[Plugin, ...], open_ended: bool) -> None:
        self._kinds, self._open_ended = kinds_with(plugins), open_ended
        self._names: dict[object, str] = {}
        self.definitions: dict[str, Schema] = {}

    def schema(self, kind: Any, bounds: Schema | None = None) -> Schema:
        """Return the schema of a type. `bounds` are those of any number in it."""
        origin, arguments = get_origin(kind) or kind, get_args(kind)
        if kind in _SCALARS:
            bounded = kind is int or (kind is float and bounds is not _COUNT)
            return {"type": _SCALARS[kind], **(bounds or {} if bounded else {})}
        if kind in (Any, object):
            return {}
        if origin is Literal:
            return {"enum": unstructure(arguments)}
        if origin in (Union, UnionType):
            return {"anyOf": [self.schema(each, bounds) for each in arguments]}
        if origin in (dict, Mapping):
            values = self.schema(arguments[1] if arguments else Any, bounds)
            return {"type": "object", "additionalProperties": values}
        if origin is tuple and arguments and arguments[-1] is not ...:
            size = dict.fromkeys(("minItems", "maxItems"), len(arguments))
            return {"type": "array", "prefixItems": [*map(self.schema, arguments)], **size}
        if origin in (tuple, list, frozenset, set, Sequence):
            items = self.schema(arguments[0] if arguments else Any, bounds)
            array = {"type": "array", "items": items}
            return {"anyOf": [items, array]} if kind == tuple[Effect, ...] else array
        return self._reference(kind)

    def _reference(self, thing: Any) -> Schema:
        """Return a `$ref` to a class, a preset or a predicate, and define it if it is new."""
        if thing not in self._names:
            title = snake_case(thing.kind if isinstance(thing, Part) else thing.__name__)
            name = re.sub(r"\W|_", "", title.title())
            while name in self.definitions:
                name += "_"
            self._names[thing] = name
            self.definitions[name] = {
                "title": spoken(title).strip().capitalize(),
                "description": _description(thing),
            }
            self.definitions[name] |= self._definition(thing)
        return {"$ref": f"#/$defs/{self._names[thing]}"}

    def _definition(self, thing: Any) -> Schema:
        if thing is Card:
            return {"enum": [card.code for card in deck(jokers=1)]}
        if thing in self._kinds:
            return self._family(thing)
        if thing is Rules:
            return self._rules()
        if inspect.isfunction(thing):
            return self._table(thing, thing.__name__)
        if isinstance(thing, type) and issubclass(thing, Enum):
            return {"enum": unstructure(list(thing))}
        if isinstance(thing, Part) or (isinstance(thing, type) and issubclass(thing, Kinded)):
            return self._table(thing, thing.kind)
        if not attrs.has(thing):
            raise Problem(f"{shown(thing)} cannot be read from plain data")
        return self._table(thing, None)

    def _family(self, family: type) -> Schema:
        forms = self._forms(self._kinds[family], by_name=issubclass(family, Part))
        if family in (Pattern, Penalty):
            forms.append({"type": "array", "items": self._reference(family)})
        if self._open_ended:
            # With no `type` for this kind, TypeScript can still narrow a union by its known kinds.
            other = {"kind": {"not": {"enum": list(self._kinds[family])}}}
            other |= {} if issubclass(family, Part) else {"seat": self.schema(int, _COUNT)}
            forms.append({"type": "object", "properties": other, "required": list(other)})
        return {"anyOf": forms}

    def _forms(self, members: Mapping[str, Any], by_name: bool) -> list[Schema]:
        """List each member as a table and, if it needs no argument, by its name alone."""
        bare = [
            name
            for name, member in members.items()
            if by_name and not any(each.required for each in signature_of(member).values())
        ]
        return [*map(self._reference, members.values()), *([{"enum": bare}] if bare else [])]

    def _rules(self) -> Schema:
        table = self._table(Rules, None)
        extras = {
            "$schema": {"type": "string", "description": "Where an editor finds this schema."},
            "plugins": self.schema(tuple[str, ...])
            | {"description": "The kinds in these rules that are plug-ins, and must be given."},
            "extends": {
                "anyOf": self._forms(presets.ALL, by_name=True),
                "description": "A preset, whose settings take the place of the defaults.",
            },
        }
        # Tools fill in a `default` wherever a key is absent, which would override the preset. So
        # the defaults are given only for rules that extend nothing.
        settings = table["properties"]
        defaults = {
            key: {"default": each.pop("default")} if "default" in each else {}
            for key, each in settings.items()
        }
        house = self._table(HouseRules, None)["properties"]
        face_cards = self._table(FaceCards, None)
        for each in (*house.values(), *face_cards["properties"].values()):
            each.pop("default", None)
        changed = face_cards | {"description": "Changes to the challenge that the preset has."}
        settings["challenge"]["anyOf"] = [{"$ref": settings["challenge"].pop("$ref")}, changed]
        return table | {
            "if": {"properties": {"extends": {}}, "required": ["extends"]},
            "else": {"properties": defaults, "required": table["required"]},
            "properties": extras | settings | house,
            "required": [],
        }

    def _table(self, make: Any, kind: str | None) -> Schema:
        properties: Schema = {} if kind is None else {"kind": {"const": kind}}
        required = list(properties)
        explained = _explanations(make)
        # Ajv can write one event's defaults into another, as it tries each kind in turn.
        defaults = {} if make in self._kinds[Event].values() else dict(_defaults(make))
        fields = {field.alias: field for field in getattr(make, "__attrs_attrs__", ())}
        usual = _COUNT if make.__module__.startswith("slapkit.") else {}
        for key, parameter in signature_of(make).items():
            limits = dict(_limits(fields[key].validator)) if key in fields else {}
            if (make, key) in _POINTS:
                limits = _COUNT | {"minimum": -MAX_WHOLE}
            choices = {"enum": limits.pop("enum")} if "enum" in limits else {}
            properties[key] = {
                **self.schema(parameter.kind, limits or usual),
                **choices,
                **_ALSO.get((make, key), {}),
                **({"description": explained[key]} if key in explained else {}),
                **({"default": defaults[key]} if defaults.get(key) is not None else {}),
            }
            required += [key] * parameter.required
        closed = {"required": required, "additionalProperties": self._open_ended}
        return {"type": "object", "properties": properties, **closed}


def _description(thing: Any) -> str:
    if isinstance(thing, Part):
        return thing.describe()
    text = summary(thing.__doc__, thing.__name__)
    if isinstance(thing, type) and issubclass(thing, Enum):
        meanings = _explanations(thing)
        text += "".join(f"\n\n`{m.value}`: {meanings[m.name]}" for m in thing if m.name in meanings)
    return text


def _explanations(thing: Any) -> dict[str, str]:
    """Read the `Attributes:` and `Args:` of a docstring, and of those of the bases."""
    owners = reversed(getattr(thing, "__mro__", [thing]))
    text = "\n".join(inspect.cleandoc(owner.__doc__ or "") for owner in owners)
    entries = re.findall(r"(?m)^ {4}(\w+): (.+(?:\n {8}.+)*)", text)
    return {name: " ".join(words.split()) for name, words in entries}


def _defaults(make: Any) -> Iterator[tuple[str, object]]:
    if inspect.isfunction(make):
        yield from ((name, p.default) for name, p in inspect.signature(make).parameters.items())
    elif isinstance(make, type) and attrs.has(make):
        for field in attrs.fields(make):
            default: Any = field.default
            if default is attrs.NOTHING or not field.init or getattr(default, "takes_self", False):
                continue
            default = default.factory() if hasattr(default, "takes_self") else default
            yield field.alias, field_data(make, field, default)


def _limits(validator: Any) -> Iterator[tuple[str, object]]:
    """Read the range or the choices of one of our validators, or of those that attrs offers."""
    if isinstance(validator, Between):
        yield from (("minimum", validator.least), ("maximum", validator.most))
    elif hasattr(validator, "compare_op"):
        yield _BOUNDS[validator.compare_op], validator.bound
    elif isinstance(options := getattr(validator, "options", None), tuple | list):
        yield "enum", unstructure(options)
    for each in getattr(validator, "_validators", ()):
        yield from _limits(each)
