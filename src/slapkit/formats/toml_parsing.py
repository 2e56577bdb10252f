"""Reading TOML as people type and paste it, and saying how to mend their mistakes."""

import re
from typing import Any

import attrs
import tomli

from slapkit._support.english import printable
from slapkit.formats.data.decode import HOUSE_KEYS
from slapkit.formats.data.decode_basic_types import TOO_DEEP
from slapkit.formats.data.errors import Problem, misplaced_setting, plain_name
from slapkit.formats.data.registry import Plugin, signature_of
from slapkit.limits import MAX_NESTING
from slapkit.rules import Rules

# tomli's time and memory grow with the square of the number of parts in a dotted key.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_TOO_MANY_KEY_PARTS = rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}){{{MAX_NESTING + 5}}}"

_TWICE = "this key is given twice: keep one, or join the two"
# Each is matched against tomli's reason, a newline, and the rest of the line from the mistake.
_REMEDIES = {
    r"\n(?![ \t])[\s\u200b-\u200f\u2060\ufeff]": "retype the special space here as a plain one",
    r"\n[\u2018-\u201f«»]": 'use straight quotes ("), and not curly ones',
    r"\n```": "this line is Markdown, and not part of the rules: delete it",
    r"\n(//|;)": "start a comment with #",
    "overwrite|Duplicate|twice|immutable": _TWICE,
    r"value\n(?i:true|false|yes|no|on|off)\b(?![ -]\w)": "write true or false, in small letters",
    r"value\n((?i:none|null)\b|$|#)": "give the key a value, or leave the line out",
    r"value\n(\w+(?: \w+)*)": r'put text in quotes: "\1"',
    r"value\n|Expected newline": 'give one value: a plain number, "text in quotes" or a [list]',
    r"(key part|statement|key/value pair)\n(\*|[^\0-~])": 'put this key in quotes, as in "*D"',
    r"statement\n\{": "this looks like JSON: put it in a .json file",
    "Expected '='|statement": "write key = value, with _ between a key's words, or quotes round it",
    "Unclosed array": "put a comma between the items of a list, and ] at its end",
    "inline table|key part": "write a table as { a = 1, b = 2 }",
    "Illegal char|Unterminated|Expected \"'": 'end the text with a straight quote (")',
}


def parse_toml(text: str) -> dict[str, Any]:
    """Parse text. A mistake is reported with its line, and with what to write instead."""
    if re.search(_TOO_MANY_KEY_PARTS, text):
        raise Problem(TOO_DEEP)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        reason, lines = error.msg, error.doc.rstrip().split("\n")
        row, column = error.lineno, error.colno
    if row > len(lines):  # The text ended too soon.
        row, column = len(lines), len(lines[-1]) + 1
    clue = f"{reason}\n{lines[row - 1][column - 1 :][:60]}"
    fits = [
        found.expand(say) for sign, say in _REMEDIES.items() if (found := re.search(sign, clue))
    ]
    remedy, line = fits[0] if fits else reason, printable(lines[row - 1].strip()[:120])
    if remedy == _TWICE and (key := re.match(r"\[*((add|drop)_\w+)", line)):
        remedy += f", or write every one of them as its own [[{key[1]}]] table"
    elif remedy == _TWICE and any(each.startswith("[") for each in lines[: row - 1]):
        remedy += ". If it is a setting of the rules, move it above the first [heading]"
    raise Problem(
        f"not valid TOML in `{line}`: {remedy} (at line {row}, column {column})", line=row
    )


# Built-in parts have keys called `name` and `pattern` too, so those always stay where they are.
_SETTINGS = {"extends", "plugins", *attrs.fields_dict(Rules), *HOUSE_KEYS} - {"name", "pattern"}


def lift_settings(file: dict[str, Any], plugins: tuple[Plugin, ...]) -> None:
    """Move such settings to the top level of a parsed file."""
    settings = _SETTINGS.difference(*map(signature_of, plugins))
    lists = [file[key] for key in file if plain_name(key) in HOUSE_KEYS]
    for table in [table for each in lists for table in _listed(each) if isinstance(table, dict)]:
        for key in [key for key in table if plain_name(key) in settings]:
            value = table.pop(key)
            file[key] = _joined(key, file[key], value) if key in file else value
    # The keys of these two tables are cards, so a setting in one would be called an unknown card.
    names = file["card_names"].values() if isinstance(file.get("card_names"), dict) else ()
    for heading in ("card_names", "pack"):
        for key in file[heading] if isinstance(file.get(heading), dict) else ():
            if key in {*_SETTINGS, "name", "pattern"} and key not in names:
                raise misplaced_setting(key).within(heading)


def _joined(key: str, first: Any, second: Any) -> Any:
    if plain_name(key) in HOUSE_KEYS:
        return _listed(first) + _listed(second)
    if key in ("challenge", "card_names") and isinstance(first, dict) and isinstance(second, dict):
        if first | second == second | first:  # They disagree on no key.
            return first | second
    if first != second:
        raise Problem(f"the key {key!r} is given twice: keep one, or join the two", path=(key,))
    return first


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
