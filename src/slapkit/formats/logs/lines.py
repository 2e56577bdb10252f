"""The lines of a log, and reading them one at a time."""

import json
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Any, TextIO, TypeVar

import attrs

from slapkit._support.checks import check, shown
from slapkit._support.fields import OMIT_DEFAULT
from slapkit.errors import LogError, LogWarning
from slapkit.events import Event
from slapkit.formats.data.decode import structurer
from slapkit.formats.data.errors import Problem
from slapkit.formats.data.json_parsing import parse_json
from slapkit.formats.data.nesting_limit import check_nesting
from slapkit.formats.data.registry import AnyAction
from slapkit.formats.logs.versions import NEWEST, within_limits
from slapkit.limits import MAX_BYTES
from slapkit.log import Entry
from slapkit.state import State

T = TypeVar("T")

FORMAT = "slapkit-log"
LINE_LIMIT = f"a line of a log can be at most 1 MB ({MAX_BYTES:,} bytes)"
_USUAL_LINE = re.compile(
    r'\{"action": (?P<action>\{[^{}]*"seen": )(?P<seen>null|0|[1-9][0-9]{0,14})\}, '
    r'"events": (?P<events>\[.*\])(?:, "at": (?P<at>(?:0|[1-9][0-9]{0,9})\.[0-9]+))?\}\n?'
)


@attrs.frozen
class LogHeader:
    """The first line of a log.

    Attributes:
        format: Always `slapkit-log`.
        version: The version of the format, which covers the rulings too.
        rules: The rules as plain data, so that no plug-in is needed. `from_data` builds them.
        names: Each seat's name.
        start: The starting position, card by card.
        plugins: The kinds in the rules that are not built in, so that loading never mistakes one
            of them for a built-in with the same name.
        timed: Whether a `Host` ran the game, so that its entries have times.
    """

    format: str
    version: int
    rules: dict[str, object]
    names: tuple[str, ...]
    start: State
    plugins: tuple[str, ...] = ()
    timed: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)


def open_log(path: str | os.PathLike[str]) -> TextIO:
    """Open a log as text, with or without a byte-order mark and Windows line ends."""
    return check.path(path).open(encoding="utf-8-sig")


class LogReader:
    """Reads a header and then entries, and knows which line it is on."""

    def __init__(self, stream: TextIO, path: str | None, recover: bool) -> None:
        self.cut = False
        self._path = path
        self._recover = recover
        self._number = 1
        self._lines = self._lines_of(stream)

    def error(self, message: object) -> LogError:
        """Return an error about the current line."""
        return LogError(f"{self._where}: {message}")

    def warn_if_cut(self) -> None:
        """Tell the caller of a public function that the last line was left out."""
        if self.cut:
            message = f"{self._where}: the last line was cut short, and is left out"
            warnings.warn(message, LogWarning, stacklevel=3)

    def header(self) -> LogHeader:
        """Read the first line."""
        if (line := next(self._lines, None)) is None:
            raise self.error("the log is empty")
        try:
            return _header(_parsed(line))
        except json.JSONDecodeError as error:
            if line.startswith("{") and not line.endswith("\n"):
                raise self.error(
                    "the first line is cut short, so no game can be recovered"
                ) from None
            raise self.error(f"not a slapkit log: {_not_json(error)}") from None
        except Problem as problem:
            raise self.error(problem) from None

    def entries(self) -> Iterator[Entry]:
        """Read the remaining lines."""
        for line in self._lines:
            try:
                entry = _entry(line)
            except json.JSONDecodeError as error:
                if line.endswith("\n"):
                    raise self.error(_not_json(error)) from None
                if not self._recover:
                    raise self.error(
                        "the last line is cut short, as by a crash: use recover=True (or "
                        "--recover) to get the game up to that line"
                    ) from None
                self.cut = True
                return
            except Problem as problem:
                raise self.error(problem) from None
            yield entry

    @property
    def _where(self) -> str:
        return f"{self._path}, line {self._number}" if self._path else f"line {self._number}"

    def _lines_of(self, stream: TextIO) -> Iterator[str]:
        for number in count(1):
            try:
                line = stream.readline(MAX_BYTES + 1)
            except UnicodeDecodeError as error:
                problem = f"not UTF-8 text ({error.reason}): save it as UTF-8"
                raise LogError(f"{self._path}: {problem}") from None
            if not line:
                return
            self._number = number
            if len(line.encode(errors="replace")) - line.endswith("\n") > MAX_BYTES:
                raise self.error(LINE_LIMIT)
            if not line.isspace():
                yield line


def _not_json(error: json.JSONDecodeError) -> str:
    return f"not valid JSON at column {error.colno}: {error.msg}"


def _parsed(line: str) -> Any:
    try:
        return parse_json(line)
    except json.JSONDecodeError:
        raise
    except ValueError as error:  # A number with thousands of digits.
        raise Problem(str(error)) from None


def _header(data: Any) -> LogHeader:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Problem(f'not a slapkit log: its first line must have "format": "{FORMAT}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise Problem(f"the version must be a whole number from 1, not {shown(version)}")
    if version > NEWEST:
        raise Problem(
            f"this log has version {shown(version)}, and this slapkit reads up to version "
            f"{NEWEST}: upgrade slapkit"
        )
    check_nesting(data)
    if version == 1:
        data = within_limits(data, data.get("plugins"))
    return _decode(data, LogHeader)


def _entry(line: str) -> Entry:
    # Apart from `seen` and `at`, the same lines recur all game long. Remembering how their pieces
    # decode makes loading five times as fast. A line in any other layout is decoded whole.
    if len(line) < 500 and (usual := _USUAL_LINE.fullmatch(line)):
        with suppress(json.JSONDecodeError, Problem):
            action, seen = _piece(usual["action"] + "null}", AnyAction), usual["seen"]
            action = action if seen == "null" else action.aimed_at(int(seen))
            at = float(usual["at"]) if usual["at"] else None
            return Entry(action, _piece(usual["events"], tuple[Event, ...]), at=at)
    data = _parsed(line)
    try:
        return _decode(data, Entry)
    except Problem:
        check_nesting(data)  # No field of an entry is recursive, so only bad data can be deep.
        raise


@lru_cache(maxsize=4096)
def _piece(text: str, kind: Any) -> Any:
    return _decode(_parsed(text), kind)


def _decode(data: object, kind: type[T]) -> T:
    value: T = structurer().structure(data, kind)
    return value
