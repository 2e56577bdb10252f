"""Rules that people type, in TOML or JSON."""

import os
import re
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path

from slapkit import presets
from slapkit._support.checks import check
from slapkit.errors import RulesError
from slapkit.formats.data import from_data
from slapkit.formats.kinds import Plugin
from slapkit.formats.nesting import TOO_DEEP
from slapkit.formats.problems import Problem, known_name, parse_json
from slapkit.limits import MAX_BYTES, MAX_NESTING
from slapkit.rules import Rules

# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_TOO_MANY_KEY_PARTS = rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}){{{MAX_NESTING + 5}}}"


def _parse_toml(text: str) -> object:
    if re.search(_TOO_MANY_KEY_PARTS, text):
        raise Problem(TOO_DEEP)
    return tomllib.loads(text)


_PARSERS: dict[str, Callable[[str], object]] = {".toml": _parse_toml, ".json": parse_json}


def load_rules(path: str | os.PathLike[str], *, plugins: Iterable[Plugin] = ()) -> Rules:
    """Read a rules file, as TOML or JSON according to its extension.

    Args:
        path: The file.
        plugins: Your own parts that the file may name.

    Raises:
        RulesError: If anything in the file is wrong. It names the file and the place.
        OSError: If the file cannot be opened.
    """
    file = check.path(path)
    if (parse := _PARSERS.get(file.suffix.lower())) is None:
        raise RulesError(f"{file}: the name of a rules file must end in .toml or .json")
    with file.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise RulesError(f"{file}: a rules file can be at most 1 MB ({MAX_BYTES:,} bytes)")
    try:
        return from_data(parse(content.decode("utf-8-sig")), Rules, plugins=plugins)
    except (RulesError, Problem) as error:
        raise RulesError(f"{file}: {error}") from error.__cause__
    except UnicodeDecodeError as error:
        raise RulesError(f"{file}: not UTF-8 text ({error.reason}): save it as UTF-8") from None
    except RecursionError:
        raise RulesError(f"{file}: {TOO_DEEP}") from None
    except ValueError as error:
        raise RulesError(f"{file}: not valid {file.suffix[1:].upper()}: {error}") from None


def find_rules(name: str | os.PathLike[str], *, plugins: Iterable[Plugin] = ()) -> Rules:
    """Return the rules that a person named: a preset or, if it has an extension, a rules file.

    >>> find_rules("Beggar my neighbour").name
    'Beggar-My-Neighbour'
    """
    if not isinstance(name, str) or Path(name).suffix:
        return load_rules(name, plugins=plugins)
    try:
        preset = known_name(name, presets.ALL, "preset", ", or name a .toml or .json rules file")
    except Problem as problem:
        raise RulesError(str(problem)) from None
    return presets.ALL[preset]()
