"""Changing a value inside a `[table]` of a TOML document, so that the table keeps its form."""

from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table


def with_tables_edited(toml: str, old: str, new: str) -> str | None:
    """Make in `toml` the change from `old` to `new`, which slapkit wrote before and after it.

    Return `None` unless all of the change is inside tables that have a heading.
    """
    before, after = tomli.loads(old), tomli.loads(new)
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    try:
        document = tomlkit.parse(toml)
        if not all(key in after and isinstance(document.get(key), Table | AoT) for key in changed):
            return None
        for key in changed:
            _edit(document[key], before.get(key, {}), after[key])
    except (TOMLKitError, ValueError):
        return None
    return document.as_string()


def _edit(table: Any, before: Any, after: Any) -> None:
    if isinstance(table, AoT):
        if not isinstance(before, list) or not isinstance(after, list):
            raise ValueError
        for each in zip(table, before, after, strict=True):
            _edit(*each)
        return
    before, after = ({"kind": each} if isinstance(each, str) else each for each in (before, after))
    if not isinstance(before, dict) or not isinstance(after, dict):
        raise ValueError
    for key in before | after:
        if key not in after:
            table.pop(key, None)
        elif isinstance(table.get(key), Table | AoT):
            _edit(table[key], before.get(key, {}), after[key])
        elif before.get(key) != after[key]:
            table[key] = _inline(after[key])


def _inline(value: object) -> object:
    (array := tomlkit.array()).append(value)  # Inside an array, tomlkit writes no headings.
    return array[0]
