"""Reading rules files, and writing them in their shortest form, in TOML or JSON."""

import inspect
import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations, groupby
from pathlib import Path
from typing import Any, Literal, TypeAlias, cast

import attrs
import tomlkit
from tomlkit.items import Array

from slapkit import presets
from slapkit._support.checks import check, check_rule, shown
from slapkit._support.english import printable
from slapkit._support.frozen import fields_of
from slapkit._support.part import Part, parts_within
from slapkit.card import Cards
from slapkit.effects import Effect
from slapkit.errors import InvalidValue, RulesError, restated
from slapkit.formats.atomic_write import replace_file
from slapkit.formats.data import from_data, to_data
from slapkit.formats.data.decode import known_preset
from slapkit.formats.data.decode_basic_types import TOO_DEEP, parse_json
from slapkit.formats.data.encode import field_data, unstructure
from slapkit.formats.data.errors import Problem
from slapkit.formats.data.registry import Plugin, as_plugins, plugin_kinds, plugins_in
from slapkit.formats.toml_parsing import lift_settings, parse_toml
from slapkit.limits import MAX_BYTES
from slapkit.patterns.base import AllOf, AnyOf, alternatives
from slapkit.patterns.predicates import Predicate
from slapkit.penalties import InOrder
from slapkit.rules import Rules
from slapkit.rules.packs import written, written_out

Format: TypeAlias = Literal["toml", "json"]

_PARSERS: dict[str, Callable[[str], Any]] = {"toml": parse_toml, "json": parse_json}
_JSON_HINT = 'JSON needs "straight quotes" round text, no comments, and no comma before ] or }'
_TOO_LONG = f"a rules file can be at most 1 MB ({MAX_BYTES:,} bytes)"


def load_rules(path: str | os.PathLike[str], *, plugins: Iterable[Plugin] = ()) -> Rules:
    """Read a rules file, as TOML or JSON according to its extension.

    Args:
        path: The file.
        plugins: Your own parts that the file may name.

    Raises:
        RulesError: If anything in the file is wrong. It names the file and the place.
        OSError: If the file cannot be opened.
    """
    format = _format_of(file := check.path(path))
    with file.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise RulesError(f"{file}: {_TOO_LONG}")
    try:
        return loads_rules(content.decode(), format, plugins=plugins)
    except RulesError as error:
        raise restated(error, RulesError, str(file)) from error.__cause__
    except UnicodeDecodeError as error:
        raise RulesError(f"{file}: not UTF-8 text ({error.reason}): save it as UTF-8") from None


def loads_rules(text: str, format: Format = "toml", *, plugins: Iterable[Plugin] = ()) -> Rules:
    """Read rules from the text of a rules file. See `load_rules`.

    >>> loads_rules('extends = "snap"\\ndecks = 2').decks
    2
    """
    parse, plugins = _PARSERS[_known_format(format)], as_plugins(plugins)
    if len(check_rule.text(text, "a rules file").encode(errors="replace")) > MAX_BYTES:
        raise RulesError(_TOO_LONG)
    try:
        data = parse(text.removeprefix("\ufeff"))
        if format == "toml":
            lift_settings(data, plugins)
    except Problem as problem:
        raise restated(problem, RulesError) from None
    except RecursionError:
        raise RulesError(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        line = printable(error.doc[error.pos - error.colno + 1 :].partition("\n")[0].strip()[:120])
        message = f"not valid JSON in `{line}`: {error}. {_JSON_HINT}"
        raise RulesError(message, line=error.lineno) from None
    except ValueError as error:
        raise RulesError(f"not valid {format.upper()}: {error}") from None
    return from_data(data, Rules, plugins=plugins)


def dumps_rules(rules: Rules, format: Format = "toml") -> str:
    """Return the text of a short rules file, which names the nearest preset and what differs.

    >>> print(dumps_rules(presets.ers().evolve(decks=2, slap_in=True)), end="")
    extends = "ers"
    slap_in = true
    decks = 2

    Raises:
        RulesError: If the file would not load as the same rules, as with a faulty plug-in.
    """
    whole = to_data(check_rule.instance(rules, "the rules", Rules))
    if _known_format(format) == "json":
        text = json.dumps(brief_rules(rules), indent=2, ensure_ascii=False) + "\n"
    else:
        try:
            text = _as_toml(brief_rules(rules))
        except TypeError:
            raise RulesError("TOML has no way to write None: save these rules as JSON") from None
    stored = text.encode(errors="replace").decode()
    if to_data(loads_rules(stored, format, plugins=plugins_in(rules))) != whole:
        raise RulesError("these rules would not be read back as they are: is their text valid?")
    return text


def _as_toml(table: dict[str, Any]) -> str:
    """Write one line for each setting. A list that is too long gets one line for each item."""
    settings = {key: _inline(value) for key, value in table.items()}
    for key, value in settings.items():
        if isinstance(value, Array):
            value.multiline(len(f"{key} = {value.as_string()}") > 100)
    return tomlkit.dumps(settings)


def _inline(value: Any) -> Any:
    if isinstance(value, list):
        (array := tomlkit.array()).extend(map(_inline, value))
        return array
    if isinstance(value, dict):
        (table := tomlkit.inline_table()).update({key: _inline(value[key]) for key in value})
        return table
    return value


def save_rules(rules: Rules, path: str | os.PathLike[str]) -> None:
    """Write rules to a file, as TOML or JSON according to its extension.

    The text is that of `dumps_rules`. If writing fails, any earlier file is left as it was.
    """
    replace_file(path, dumps_rules(rules, _format_of(check.path(path))))


def find_rules(name: str | os.PathLike[str], *, plugins: Iterable[Plugin] = ()) -> Rules:
    """Return a preset by its name or, if the name has an extension, the rules in that file.

    >>> find_rules("Beggar my neighbour").name
    'Beggar-My-Neighbour'
    """
    if not isinstance(name, str) or Path(name).suffix:
        return load_rules(name, plugins=plugins)
    try:
        preset = known_preset(name, ", or name a .toml or .json rules file")
    except Problem as problem:
        raise RulesError(str(problem)) from None
    return presets.ALL[preset]()


def _known_format(format: Format) -> Format:
    if check.text(format, "format") not in _PARSERS:
        raise InvalidValue(f"format must be 'toml' or 'json', not {shown(format)}")
    return format


def _format_of(file: Path) -> Format:
    if (format := file.suffix.lower().removeprefix(".")) not in _PARSERS:
        raise RulesError(f"{file}: the name of a rules file must end in .toml or .json")
    return cast("Format", format)


def brief_rules(rules: Rules) -> dict[str, Any]:
    """Return the table with the fewest settings that reads as these rules."""
    choices = [{"extends": how, **_changes(rules, base)} for how, base in _bases()]
    choices = [table for table in choices if None not in table.values()]  # TOML has no null.
    pack = {"pack": _brief_pack(rules.pack, rules.card_names)} if rules.pack else {}
    choices = [
        table | pack if "pack" in table else table for table in [*choices, _arguments(rules)]
    ]
    needs = {"plugins": list(kinds)} if (kinds := plugin_kinds(rules)) else {}
    return needs | min(choices, key=_cost)


def _brief_pack(pack: Cards, card_names: Mapping[str, str]) -> object:
    """Write a pack as text, or as numbers of cards if that is shorter and keeps their order."""
    counts: Counter[str] = Counter()
    for rank, run in groupby(pack, key=lambda card: card.rank):
        cards = list(run)
        in_turn = written_out({rank: len(cards)}, {}) == tuple(cards)
        counts.update([rank.value if in_turn else card.code for card in cards])
    with suppress(RulesError):  # A card's name may look like another card.
        if written_out(counts, card_names) == pack:
            return min(written(pack), dict(counts), key=lambda form: len(repr(form)))
    return written(pack)


def _changes(rules: Rules, base: Rules) -> dict[str, Any]:
    """Return what differs from a preset, with patterns added and dropped if that is shorter."""
    whole = _arguments(rules, base)
    wanted, given = alternatives(rules.pattern), alternatives(base.pattern)
    kept = tuple(part for part in given if part in wanted)
    if not kept or wanted[: len(kept)] != kept:  # The order of the patterns could not be kept.
        return whole
    edits = {
        "drop_patterns": [part.name for part in given if part not in kept],
        "add_patterns": _brief(wanted[len(kept) :]),
    }
    edited: dict[str, Any] = {}
    for key, value in whole.items():
        edited |= {k: edits[k] for k in edits if edits[k]} if key == "pattern" else {key: value}
    return min(whole, edited, key=lambda table: len(repr(table)))


def _bases() -> Iterator[tuple[object, Rules]]:
    """Yield every preset under every choice of its options, with the `extends` that names it."""
    for name, preset in presets.ALL.items():
        options = inspect.signature(preset).parameters.values()
        flips = [(o.name, not o.default) for o in options if o.name not in attrs.fields_dict(Rules)]
        for count in range(len(flips) + 1):
            for chosen in map(dict, combinations(flips, count)):
                yield {"kind": name, **chosen} if chosen else name, preset(**chosen)


def _cost(table: dict[str, Any]) -> tuple[int, int]:
    extends = table.get("extends")
    options = len(extends) - 1 if isinstance(extends, dict) else 0
    both = {"add_patterns", "drop_patterns"} <= table.keys()  # They change one setting.
    return len(table) + options - both, len(repr(table))


def _arguments(value: object, base: object = None) -> dict[str, Any]:
    """Return the arguments that differ from `base`, or from their defaults if there is no base."""
    return {
        str(field.alias): _brief(held) if _has_parts(held) else field_data(type(value), field, held)
        for field in fields_of(value)
        if field.init
        and (held := getattr(value, field.name)) != getattr(base, field.name, field.default)
    }


def _has_parts(value: object) -> bool:
    return next(parts_within((value,)), None) is not None


def _brief(value: Any) -> Any:
    match value:
        case AnyOf() | InOrder():
            return [_brief(member) for member in value.members]
        case AllOf():
            return {"kind": value.kind, "parts": [_brief(member) for member in value.members]}
        case (Effect() as effect,):
            return _brief(effect)
        case tuple():
            return [_brief(item) for item in value]
        case Part():
            arguments = {} if isinstance(value, Predicate) else _arguments(value)
            return {"kind": value.kind, **arguments} if arguments else value.kind
    return unstructure(value)
