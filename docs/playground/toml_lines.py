"""Where things are in valid TOML, which neither tomli nor tomlkit will say."""

import re
from collections import Counter
from collections.abc import Set
from functools import cache
from typing import Any, NamedTuple

import tomli
import tomlkit

from docs.playground.source import ADDS_TO
from slapkit import RulesError, loads_rules

Path = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|\#[^\n]*'''
    r"""|[\n\[\]{},=]|[^\s\[\]{},=\#"'\ufeff]+""",
    re.DOTALL,
)


class Statement(NamedTuple):
    """A table's header, or a key with its whole value. Lines are counted from 0."""

    key: str  # The top-level key that it belongs to.
    lines: range
    under: str | None  # The top-level key of the header above it, if there is one.


class Outline:
    """The statements and comments of a document, and the line on which each value starts."""

    def __init__(self, toml: str) -> None:
        self.statements: list[Statement] = []
        self.comments: dict[int, str] = {}
        self._starts: dict[Path, int] = {}
        self._tokens: list[tuple[str, int]] = []
        line = position = 0
        for token in _TOKEN.finditer(toml + "\n"):
            line += toml.count("\n", position, position := token.start())
            if token[0].startswith("#"):
                self.comments[line] = token[0].rstrip()
            else:
                self._tokens.append((token[0], line))
        self._tokens.reverse()
        self._read_statements()

    def line_of(self, path: Path) -> int | None:
        """Return the line, from 1, of a value or else of the nearest value that holds it."""
        path = tuple(map(_spelling, path))
        starts = (self._starts.get(path[:end]) for end in range(len(path), 0, -1))
        return next((line + 1 for line in starts if line is not None), None)

    def _read_statements(self) -> None:
        table: Path = ()
        repeats: Counter[Path] = Counter()  # How many times each [[header]] has come.
        while self._tokens:
            if self._take("\n"):
                continue
            first = self._tokens[-1][1]
            if self._take("["):
                repeated, table = self._take("["), ()
                for step in self._key("]"):
                    table += (repeats[table] - 1, step) if repeats[table] else (step,)
                if repeated and self._take("]"):
                    repeats[table] += 1
                    table += (repeats[table] - 1,)
                self._note(path := table, first)
            else:
                key = self._key("=")
                pasted = len(table) == 2 and _is_house_rule(table[0]) and _is_setting(key[0])
                self._read_value(path := key if pasted else table + key)
            lines = range(first, self._tokens[-1][1] + 1)
            self.statements.append(Statement(str(path[0]), lines, str(table[0]) if table else None))

    def _read_value(self, path: Path) -> None:
        token, line = self._tokens.pop()
        self._note(path, line)
        if closing := {"[": "]", "{": "}"}.get(token):
            index = 0
            while not self._take(closing):
                if not (self._take("\n") or self._take(",")):
                    self._read_value(path + ((index,) if token == "[" else self._key("=")))
                    index += 1
        else:
            while self._tokens[-1][0] not in ("\n", ",", "]", "}"):  # A date may hold a space.
                self._tokens.pop()

    def _key(self, end: str) -> Path:
        text = ""
        while not self._take(end):
            text += self._tokens.pop()[0]
        steps, table = [], tomli.loads(f"{text} = 0")
        while table:
            step, table = table.popitem()
            steps.append(step)
        return tuple(steps)

    def _take(self, token: str) -> bool:
        return self._tokens[-1][0] == token and bool(self._tokens.pop())

    def _note(self, path: Path, line: int) -> None:
        for end in range(1, len(path) + 1):
            self._starts.setdefault(tuple(map(_spelling, path[:end])), line)


def _spelling(step: str | int) -> str | int:
    """A rules file may write `wrong_slap` as "Wrong slap"."""
    return re.sub(r"[\W_]", "", step).lower() if isinstance(step, str) else step


def _is_house_rule(heading: str | int) -> bool:
    return _spelling(heading) in map(_spelling, ADDS_TO)


@cache
def _is_setting(key: str | int) -> bool:
    """Ask slapkit whether it takes a key below a house rule for a setting of the rules."""
    table = {"name": "doubles", key: [False]}  # No key takes this value, so the error finds it.
    try:
        loads_rules(tomlkit.dumps({"extends": "ers", "drop_patterns": [table]}))
    except RulesError as error:
        return error.path[:2] != ("drop_patterns", 0)
    return False


def _settings(toml: str) -> dict[str, Any]:
    """Return the value of each top-level key, or its values if it was also pasted further down."""
    settings = tomli.loads(toml)
    for heading, tables in list(settings.items()):
        for table in tables if isinstance(tables, list) else ():
            for key in list(table) if isinstance(table, dict) else ():
                if _is_house_rule(heading) and _is_setting(key):
                    value = table.pop(key)
                    settings[key] = [settings[key], value] if key in settings else value
    return settings


def updated(old: str, new: str, keep: Set[str] = frozenset()) -> str:
    """Change `old` to say what `new` does, except for the keys in `keep`. Comments stay."""
    old = old.removeprefix("\ufeff")
    before, after = _settings(old), _settings(new)
    changed = {key for key in before | after if repr(before.get(key)) != repr(after.get(key))}
    outline, lines = Outline(old), [f"{line}\n" for line in old.removesuffix("\n").split("\n")]
    changed -= keep
    changed |= {key for key, _, under in outline.statements if under in changed}
    places, end_of_plain_keys = {}, -1
    for key, span, under in outline.statements:
        if not under:
            places[key] = end_of_plain_keys = span[-1]
        for at in span if key in changed else ():
            lines[at] = f"{outline.comments[at]}\n" if at in outline.comments else ""

    lines = ["", *lines, ""]  # With room to add before the first line and after the last.
    new_lines = new.split("\n")
    for key, span, under in Outline(new).statements:
        if key in changed:
            # After a table's header, a plain key would become part of that table.
            at = -1 if under else places.get(key, end_of_plain_keys) + 1
            lines[at] += "".join(f"{new_lines[line]}\n" for line in span)
    return "".join(lines).strip("\n") + "\n"
