"""Saying what is wrong with plain data, and where."""

import difflib
import json
import re
from collections.abc import Collection
from typing import Any

from slapkit._support.checks import shown


class Problem(Exception):
    """Something wrong in plain data. It gathers its place as it rises, and never escapes."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self._place = ""

    def within(self, step: str | int) -> "Problem":
        """Add the key or index that leads to the problem."""
        self._place = (f"[{step}]" if isinstance(step, int) else f".{step}") + self._place
        return self

    def __str__(self) -> str:
        place = self._place.removeprefix(".")
        return f"{place}: {self.args[0]}" if place else str(self.args[0])


def expected(what: str, data: object) -> Problem:
    """Describe a value of the wrong type."""
    found = json.dumps(data) if data is None or isinstance(data, bool) else shown(data)
    return Problem(f"expected {what}, not {found}")


def plain_name(name: str) -> str:
    """Spell a name in one way, whatever its letter case and whatever stands for underscores."""
    return re.sub(r"[\s-]+", "_", name.strip()).lower()


def known_name(name: object, valid: Collection[str], what: str, advice: str = "") -> str:
    """Return the valid name that was meant, or raise with the nearest."""
    if not isinstance(name, str):
        raise expected(f"a {what}, as text", name)
    if name in valid:
        return name
    by_spelling = {plain_name(each): each for each in valid}
    if (spelling := plain_name(name)) in by_spelling:
        return by_spelling[spelling]
    nearest = difflib.get_close_matches(spelling[:100], by_spelling, n=1)
    guess = f"did you mean {by_spelling[nearest[0]]!r}? " if nearest else ""
    choices = f"choose from {', '.join(valid)}" if valid else "there are none here"
    hint = f"{guess}{choices.capitalize() if guess else choices}{advice}"
    raise Problem(f"unknown {what} {shown(name)}: {hint}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise Problem(f"the key {shown(key)} is given twice: keep one")
            seen.add(key)
    return table


# `json.loads` would silently keep the last of two equal keys.
parse_json = json.JSONDecoder(object_pairs_hook=_without_repeats).decode
