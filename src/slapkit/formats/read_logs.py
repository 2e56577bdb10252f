"""Loading logs of any version: as they were recorded, or by replaying them."""

import io
import json
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count, zip_longest
from typing import Any, NamedTuple, TextIO, TypeVar

import attrs

from slapkit._support.checks import check, shown
from slapkit._support.english import spoken, with_article
from slapkit._support.frozen import OMIT_DEFAULT
from slapkit.errors import IllegalAction, InvalidValue, LogError, LogWarning, restated
from slapkit.events import Event
from slapkit.formats.data import rules_needing, to_data
from slapkit.formats.data.decode import structurer
from slapkit.formats.data.decode_basic_types import check_nesting, parse_json
from slapkit.formats.data.errors import Problem
from slapkit.formats.data.registry import AnyAction, Plugin, as_plugins
from slapkit.formats.migrations import same_events, with_fused_matches, within_limits
from slapkit.game import Game, marked, replayed, resumed, with_times
from slapkit.limits import MAX_BYTES
from slapkit.log import Entry
from slapkit.rules import Rules
from slapkit.state import State

T = TypeVar("T")

FORMAT = "slapkit-log"
NEWEST = 5
"""A version covers the rulings as well as the layout."""
LINE_LIMIT = f"a line of a log can be at most 1 MB ({MAX_BYTES:,} bytes)"
_CAUSES = "Either the file was edited, or a plug-in has changed since it was written"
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

    def error(self, problem: str | InvalidValue) -> LogError:
        """Return an error about the current line."""
        error = LogError(problem) if isinstance(problem, str) else problem
        return restated(error, LogError, self._where, self._number)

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
    if isinstance(data, dict) and data.get("format") == FORMAT:
        raise Problem("a second log begins here, but a file holds one game: split the file")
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


class RecordedLog(NamedTuple):
    """A log as it was recorded, not checked against any rule.

    Attributes:
        header: The first line.
        entries: Each further line.
    """

    header: LogHeader
    entries: tuple[Entry, ...]


def load(
    path: str | os.PathLike[str], *, plugins: Iterable[Plugin] = (), recover: bool = False
) -> Game:
    """Replay a log through the engine, checking each recorded event, and return the game.

    Args:
        path: The file.
        plugins: Your own parts that its rules may name.
        recover: If a crash cut the last line short, warn and return the game up to that line.

    Raises:
        LogError: If the log is damaged or does not replay. It names the file and the line.
        OSError: If the file cannot be opened.
    """
    with open_log(path) as stream:
        reader = LogReader(stream, os.fspath(path), recover)
        game = _replay(reader, plugins)
    reader.warn_if_cut()
    return game


def loads(text: str, *, plugins: Iterable[Plugin] = (), recover: bool = False) -> Game:
    """Replay a log that is given as text, and return the game. See `load`.

    >>> from slapkit import Game, dumps, presets
    >>> game = Game.deal(presets.ers(), 2).play(0)
    >>> loads(dumps(game)) == game
    True
    """
    stream = io.StringIO(check.text(text, "a log").removeprefix("\ufeff"), newline=None)
    reader = LogReader(stream, None, recover)
    game = _replay(reader, plugins)
    reader.warn_if_cut()
    return game


def read_log(path: str | os.PathLike[str], *, recover: bool = False) -> RecordedLog:
    """Return a log's header and entries as recorded, running no rule and needing no plug-in."""
    with open_log(path) as stream:
        reader = LogReader(stream, os.fspath(path), recover)
        log = RecordedLog(reader.header(), tuple(reader.entries()))
    reader.warn_if_cut()
    return log


def rules_of(header: LogHeader, plugins: Iterable[Plugin]) -> Rules:
    """Return the rules that a log's game was played under."""
    rules = rules_needing(header.rules, header.plugins, plugins)
    return with_fused_matches(rules) if header.version < 4 else rules


def _replay(reader: LogReader, plugins: Iterable[Plugin]) -> Game:
    plugins = as_plugins(plugins)
    header = reader.header()
    try:
        game = resumed(rules_of(header, plugins), header.start, header.names)
    except InvalidValue as error:
        raise reader.error(error) from error.__cause__
    game = marked(game, timed=header.timed)
    for entry in reader.entries():
        try:
            after = replayed(game, entry)
        except IllegalAction as error:
            action = f"{with_article(spoken(entry.action.kind))} by seat {entry.action.seat}"
            raise reader.error(f"the log has {action}, but {error}. {_CAUSES}") from None
        if not same_events(entry.events, after.events):
            raise reader.error(f"{_difference(entry.events, after.events)}. {_CAUSES}")
        game = with_times(game, after, entry)
    return game


def _difference(recorded: tuple[Event, ...], again: tuple[Event, ...]) -> str:
    was, now = next(pair for pair in zip_longest(recorded, again) if pair[0] != pair[1])
    if type(was) is not type(now):
        names = ["no more events" if e is None else f"the event {e.kind}" for e in (was, now)]
        return f"the log has {names[0]}, but the rules give {names[1]}"
    key = next(k for k in attrs.fields_dict(type(was)) if getattr(was, k) != getattr(now, k))
    old, new = (shown(to_data(getattr(event, key))) for event in (was, now))
    return f"in the event {was.kind}, the log has {old} for {key}, but the rules give {new}"
