"""Reading JSON, numbers, text and containers strictly. By default, cattrs would turn "2" into 2."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import accumulate
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

import cattrs

from slapkit._support.checks import shown
from slapkit.card import Card, card_for_code, cards, deck
from slapkit.errors import InvalidValue, SlapkitError
from slapkit.formats.data.errors import Problem, expected, known_name, plain_name
from slapkit.limits import MAX_NESTING

TOO_DEEP = f"nested more than {MAX_NESTING} deep, which is the limit"

# `MAX_NESTING` counts only parts inside parts. The data has up to seven more levels: a host's news,
# its view, the rules, the list of triggers, a trigger, the innermost part, and its argument.
_MAX_LEVELS = MAX_NESTING + 7


def check_nesting(data: object) -> None:
    """Refuse data that is nested past the limit."""
    level = [(data, 0)]
    for _ in range(_MAX_LEVELS + 1):
        if not level:
            return
        # Nested lists are flattened as they are read, so no later check would see their depth.
        if any(lists > MAX_NESTING for _, lists in level):
            break
        level = [
            (inner, lists + 1 if isinstance(inner, list) else 0)
            for outer, lists in level
            for inner in _inside(outer)
            if type(inner) not in _SCALARS
        ]
    raise Problem(TOO_DEEP)


def _inside(data: object) -> list[object]:
    if isinstance(data, list):
        return data
    if not isinstance(data, dict):
        return []
    if "parts" not in data:
        return list(data.values())
    # A table and the `parts` that it lists are one combinator, so they are one level.
    return [
        inner
        for key, value in data.items()
        for inner in (value if key == "parts" and isinstance(value, list) else [value])
    ]


_MOST_BRACKETS = 4 * MAX_NESTING  # Well past what `check_nesting` allows.
_QUOTED = r'"(?:\\.|[^"\\])*+"?'


def parse_json(text: str) -> Any:
    """Parse text. Its depth is checked first, because in a browser deep JSON crashes Python."""
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        steps = ((mark in "[{") - (mark in "]}") for mark in re.sub(_QUOTED, "", text))
        if any(depth > _MOST_BRACKETS for depth in accumulate(steps)):
            raise Problem(TOO_DEEP)
    return _decode(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        (key, _), *_ = Counter(key for key, _ in pairs).most_common(1)
        raise Problem(f"the key {shown(key)} is given twice: keep one")
    return table


# `json.loads` would silently keep the last of two equal keys.
_decode = json.JSONDecoder(object_pairs_hook=_without_repeats).decode


Hook: TypeAlias = Callable[[Any, Any], Any]

_SCALARS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "text, in quotes",
    NoneType: "null",
}
_BY_CODE = {card.code: card for card in deck(jokers=1)}


def strict_converter() -> cattrs.BaseConverter:
    """Return a converter for scalars, cards, enums, unions and containers."""
    converter = cattrs.BaseConverter(structure_fallback_factory=lambda _: _unsupported)
    for scalar in _SCALARS:
        converter.register_structure_hook(scalar, _scalar)
    converter.register_structure_hook(float, _float)
    converter.register_structure_hook(Card, lambda data, _: built(card_for_code, data))
    converter.register_structure_hook_func(_is_one_of((Any,)), _untyped)
    converter.register_structure_hook_func(_is_one_of((object,)), lambda data, _: data)
    converter.register_structure_hook_func(_is_one_of((Literal,)), _literal)
    for origins, factory in {
        (Union, UnionType): _union_hook,
        (tuple, list, frozenset, set, Sequence): _collection_hook,
        (dict, Mapping): _mapping_hook,
    }.items():
        converter.register_structure_hook_factory(_is_one_of(origins), factory)
    converter.register_structure_hook(Enum, _enum)
    return converter


def built(make: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    """Call a constructor, and report its refusal as a problem with the data."""
    try:
        return make(*arguments, **keywords)
    except InvalidValue as error:
        raise Problem(error.problem, path=error.path) from error
    except (SlapkitError, ValueError, TypeError) as error:
        raise Problem(str(error)) from error


def at(step: str | int, hook: Hook, data: Any, kind: Any) -> Any:
    """Read the data under one key or index, and add that key or index to any error's path."""
    try:
        return hook(data, kind)
    except Problem as problem:
        raise problem.within(step) from problem.__cause__


def _is_one_of(origins: tuple[Any, ...]) -> Callable[[Any], bool]:
    return lambda kind: (get_origin(kind) or kind) in origins


def _unsupported(data: Any, kind: Any) -> None:
    raise Problem(f"{shown(kind)} cannot be read from plain data")


def _scalar(data: Any, kind: type) -> Any:
    if type(data) is kind:
        return data
    if kind is int and type(data) is float and data.is_integer():  # JSON Schema allows 2.0.
        return int(data)
    if issubclass(kind, Enum):  # cattrs sends enums that are also text or numbers here.
        return _enum(data, kind)
    raise expected(_SCALARS.get(kind, kind.__name__), data)


def _float(data: Any, _: Any) -> Any:
    if type(data) not in (int, float) or not abs(data) <= sys.float_info.max:
        raise expected("a number", data)
    return data


def _enum(data: Any, kind: type[Enum]) -> Any:
    if by_text := _members_by_text(kind):
        return by_text[known_name(data, by_text, kind.__name__.lower())]
    return kind(_literal(data, Literal[tuple(member.value for member in kind)]))


@lru_cache
def _members_by_text(kind: type[Enum]) -> dict[str, Enum] | None:
    by_value = {member.value: member for member in kind}
    return by_value if all(isinstance(value, str) for value in by_value) else None


def _literal(data: Any, kind: Any) -> Any:
    options = [(each, each.value if isinstance(each, Enum) else each) for each in get_args(kind)]
    for option, stored in options:
        if type(data) is type(stored) and data == stored:
            return option
    if isinstance(data, str) and plain_name(data) != data:
        with suppress(Problem):
            return _literal(plain_name(data), kind)
    raise expected(" or ".join(repr(stored) for _, stored in options), data)


def _untyped(data: Any, _: Any) -> Any:
    if isinstance(data, list):
        return tuple([at(index, _untyped, item, Any) for index, item in enumerate(data)])
    if data is not None and not isinstance(data, str | int):
        return _float(data, float)
    return data


def _union_hook(union: Any, converter: cattrs.BaseConverter) -> Hook:
    optional = NoneType in get_args(union)
    kinds = [kind for kind in get_args(union) if kind is not NoneType]
    hooks = [(converter.get_structure_hook(kind), kind) for kind in kinds]

    def hook(data: Any, _: Any) -> Any:
        if data is None and optional:
            return None
        problems = []
        for alternative, kind in hooks:
            try:
                return alternative(data, kind)
            except Problem as problem:
                problems.append(problem)
        # If one alternative fitted well enough to find a mistake inside the data, it was meant.
        problems = [problem for problem in problems if problem.path][:1] or problems
        raise problems[0] if len(problems) == 1 else Problem("; or ".join(map(str, problems)))

    return hook


def _collection_hook(collection: Any, converter: cattrs.BaseConverter) -> Hook:
    origin, kinds = get_origin(collection) or collection, get_args(collection) or (Any, ...)
    fixed = origin is tuple and kinds[-1] is not ...
    kinds = kinds if fixed else kinds[:1]
    hooks = [converter.get_structure_hook(kind) for kind in kinds]
    make = tuple if origin is Sequence else origin

    def hook(data: Any, _: Any) -> Any:
        if isinstance(data, str) and kinds == (Card,):
            return make(built(cards, data))
        if kinds == (Card,) and not fixed and type(data) is list:
            with suppress(KeyError, TypeError):  # A short cut for cards as we write them.
                return make([_BY_CODE[code] for code in data])
        if not isinstance(data, list) or (fixed and len(data) != len(kinds)):
            raise expected(f"a list of {len(kinds)}" if fixed else "a list", data)
        return make(
            [at(i, hooks[i * fixed], item, kinds[i * fixed]) for i, item in enumerate(data)]
        )

    return hook


def _mapping_hook(mapping: Any, converter: cattrs.BaseConverter) -> Hook:
    key_kind, value_kind = get_args(mapping) or (Any, Any)
    key_hook, value_hook = map(converter.get_structure_hook, (key_kind, value_kind))

    def hook(data: Any, _: Any) -> Any:
        if not isinstance(data, dict):
            raise expected("a table of keys and values", data)
        return {
            key_hook(key, key_kind): at(shown(key).strip("'"), value_hook, value, value_kind)
            for key, value in data.items()
        }

    return hook
