"""Rules that are being edited. A draft is always TOML, which the form writes and is filled from."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

import tomli
import tomlkit
from attrs import fields_dict

from docs.playground.cookbook import entries
from docs.playground.mixing import Boxes
from docs.playground.source import ADDS_TO, python_for
from docs.playground.toml_lines import Outline, updated
from docs.playground.toml_tables import with_tables_edited
from slapkit import Rules, RulesError, dumps_rules, from_data, limits, loads_rules, presets, to_data
from slapkit.apps.browser import Table, rule_sheet
from slapkit.patterns import Never

_ALL_FOUR_SUITS = re.compile(r"\b(\w+)C \1D \1H \1S\b")
MAX_CHARACTERS = 20_000
TOO_LONG = f"the playground takes rules of up to {MAX_CHARACTERS:,} characters"
MAX_BRACKETS = 2 * limits.MAX_NESTING + 10  # A combinator is a table with a list in it.
_COMMENT_OR_TEXT = r"""#.*|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?"""


def rules_in(toml: str) -> Rules:
    """Read untrusted text. It is measured first, as a browser has little stack to overflow."""
    if len(toml) > MAX_CHARACTERS:
        raise RulesError(TOO_LONG)
    depth = 0
    for mark in re.sub(_COMMENT_OR_TEXT, "", toml):
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        if depth > MAX_BRACKETS:
            raise RulesError(f"brackets are nested more than {MAX_BRACKETS} deep")
    if toml.lstrip().startswith("{"):
        raise RulesError("this looks like JSON, and the playground reads TOML")
    return loads_rules(toml)


def read(toml: str) -> dict[str, Any]:
    """Return all that the page shows of some rules, or else the problem with them."""
    try:
        rules = rules_in(toml)
        python = python_for(rules)
    except RulesError as error:
        return {"toml": toml, "problem": _problem(error, toml)}
    boxes = _boxes(toml, rules)
    return {
        "toml": toml,
        "extends": _preset_named_in(toml) or _preset_named_in(dumps_rules(rules)),
        "form": _form_of(rules),
        "sheet": rule_sheet(rules),
        "warnings": rules.warnings(),
        "python": python,
        "ticked": [*boxes.ticked],
        "locked": boxes.locked(),
        "most_players": min(Table.MAX_PLAYERS, rules.player_range[-1]),
    }


def write(form: dict[str, Any], origin: str, toml: str = "") -> dict[str, Any]:
    """Put the form's changes into the TOML, and read that. Mistakes go in too, so none is lost."""
    try:
        return read(rewritten(toml, from_data(form, Rules)))
    except RulesError:
        whole = to_data(Rules(pattern=Never())) | form  # An empty box means the default.
        changes = {key: value for key, value in whole.items() if not _is_as_in(origin, key, value)}
        return read(updated(toml, tomlkit.dumps({"extends": origin} | changes)))


def tick(toml: str, anchor: str, on: bool) -> dict[str, Any]:
    """Add one of the cookbook's rules to the TOML, or take it out, and read that."""
    boxes = _boxes(toml, rules_in(toml))
    after = rewritten(toml, boxes.changed(anchor, on))
    return read(after) | {"notice": boxes.replaced_by(anchor) * on}


def _boxes(toml: str, rules: Rules) -> Boxes:
    """No rule was written for the cookbook's whole games, although each extends a preset."""
    return Boxes(rules, None if rules.name in _whole_games() else _preset_named_in(toml))


@cache
def _whole_games() -> set[str]:
    return {loads_rules(each.code).name for each in entries().values() if each.is_whole_game}


def rewritten(toml: str, rules: Rules) -> str:
    """Write the rules. A setting that has not changed stays as the reader spelt it."""
    fresh = dumps_rules(rules)
    with suppress(RulesError):
        old = rules_in(toml)
        same = {key for key in fields_dict(Rules) if getattr(old, key) == getattr(rules, key)}
        same |= {key for key, setting in ADDS_TO.items() if setting in same}
        # slapkit writes from the nearest preset, which may not be the one that the reader named.
        form = _form_of(rules)
        whole = {key: value for key, value in form.items() if key not in same}
        for text in (
            with_tables_edited(toml, _form_of(old), form),
            updated(toml, fresh, keep=same | {"extends"}),
            updated(toml, tomlkit.dumps(whole), keep=same | {"extends"}),
        ):
            with suppress(RulesError):
                if text and rules_in(text) == rules:
                    return text
    return updated(toml, fresh)


def _is_as_in(preset: str, key: str, value: object) -> bool:
    with suppress(RulesError):
        return from_data({"extends": preset, key: value}, Rules) == presets.ALL[preset]()
    return False


def _form_of(rules: Rules) -> dict[str, Any]:
    form = _without_nones(to_data(rules))
    if rules.pack:
        form["pack"] = _ALL_FOUR_SUITS.sub(r"\1", " ".join(form["pack"]))
    return form


def _without_nones(data: Any) -> Any:
    """TOML cannot write None, which is the default wherever it is allowed."""
    if isinstance(data, dict):
        return {key: _without_nones(value) for key, value in data.items() if value is not None}
    return [*map(_without_nones, data)] if isinstance(data, list) else data


def _preset_named_in(toml: str) -> str | None:
    extends = tomli.loads(toml.removeprefix("\ufeff")).get("extends")
    name = extends.get("kind") if isinstance(extends, dict) else extends
    return name if name in presets.ALL else None


def _problem(error: RulesError, toml: str) -> dict[str, Any]:
    # A table is known by its kind, so that is the line to point at.
    line = Outline(toml).line_of((*error.path, "kind")) if error.path else error.line
    return {"message": error.problem, "path": error.path, "line": line}
