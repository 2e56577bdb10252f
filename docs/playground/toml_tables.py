"""Changing a value inside a `[table]` of a TOML document, so that the table keeps its form."""

from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from docs.playground.source import ADDS_TO


def with_tables_edited(toml: str, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    """Make in `toml` the change from one form's data to another's.

    Return `None` unless all of the change is inside tables that have a heading.
    """
    try:
        document = tomlkit.parse(toml.removeprefix("\ufeff"))
        tables = {
            ADDS_TO.get(key, key): table
            for key, table in document.items()
            if isinstance(table, Table | AoT) and not key.startswith("drop_")
        }
        for key in before | after:
            if before.get(key) != after.get(key):
                _edit(tables[key], before[key], after[key])
    except (TOMLKitError, KeyError, ValueError):
        return None
    return document.as_string()


def _edit(table: Any, before: Any, after: Any) -> None:
    if isinstance(table, AoT):
        before, after = (each if isinstance(each, list) else [each] for each in (before, after))
        first = len(before) - len(table)  # The preset's own parts come before those of the file.
        for each in zip(table, before[first:], after[first:], strict=True):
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
