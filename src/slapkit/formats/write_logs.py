"""Writing logs, whole or as a game goes on."""

import json
import os
from collections.abc import Iterable, Iterator

import attrs

from slapkit._support.checks import check
from slapkit.errors import InvalidValue, LogError, RulesError
from slapkit.formats.atomic_write import replace_file
from slapkit.formats.data import to_data
from slapkit.formats.data.encode import unstructure
from slapkit.formats.data.registry import plugin_kinds, plugins_in
from slapkit.formats.migrations import same_events
from slapkit.formats.read_logs import (
    FORMAT,
    LINE_LIMIT,
    NEWEST,
    LogHeader,
    LogReader,
    open_log,
    rules_of,
)
from slapkit.game import Game
from slapkit.limits import MAX_BYTES
from slapkit.log import Entry


def dumps(game: Game, *, since: int | None = None) -> str:
    """Return a game's log as JSON Lines. It holds every hidden card.

    The same game always gives the same text, which begins with that of each earlier moment.

    >>> from slapkit import presets
    >>> start = Game.deal(presets.ers(), 2)
    >>> dumps(start) + dumps(start.play(0), since=0) == dumps(start.play(0))
    True

    Args:
        game: The game.
        since: Give no header, and only the entries from this one on, to append to a stored log.

    Raises:
        LogError: If the game could not be loaded again.
    """
    check.instance(game, "the game", Game)
    if since is None:
        return "".join(_all_lines(game))
    return "".join(_lines(game.log[check.whole(since, "since", 0, len(game.log)) :]))


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game's log to a file. If that fails, the old file is left as it was.

    A process that is killed while saving can leave a `.slapkit-*.tmp` file in the same folder. It
    is safe to delete.
    """
    replace_file(path, _all_lines(check.instance(game, "the game", Game)))


class Recorder:
    """Keeps a file up to date with a game, appending only what is new.

    If the file already holds an earlier moment of the game, even one that a crash cut short,
    recording goes on from there. A file that holds anything else is left as it is. The file is
    open only during `record`, so there is nothing to close. When a `Host` takes over a game that
    had no times, the file is written again once, with a new header.

    Args:
        path: The log file.
        sync: Call `os.fsync` after each write. On Linux and Windows, the log then survives a power
            cut as well as a crash. On macOS, the drive may still lose the last writes.
    """

    def __init__(self, path: str | os.PathLike[str], *, sync: bool = False) -> None:
        self._path = check.path(path).absolute()
        self._sync = sync
        self._recorded: Game | None = None
        self._size = 0

    def record(self, game: Game) -> None:
        """Append the entries of a game that the file lacks.

        Raises:
            LogError: If the game does not continue what is in the file.
        """
        check.instance(game, "the game", Game)
        size = self._path.stat().st_size if self._path.exists() else 0
        recorded = self._recorded if size == self._size else None
        if recorded and recorded._timed == game._timed and game.continues(recorded):
            self._append(dumps(game, since=len(recorded.log)))
        elif size and (kept := self._resume(game)) is not None:
            self._append(dumps(game, since=kept))
        else:
            save(game, self._path)
        self._recorded, self._size = game, self._path.stat().st_size

    def _append(self, text: str) -> None:
        with self._path.open("a", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            if self._sync:
                stream.flush()
                os.fsync(stream.fileno())

    def _resume(self, game: Game) -> int | None:
        """Check that the file is an earlier moment of the game, mend its end, and count entries.

        Returns `None` if the game has become timed since, so that the file needs a new header.
        """
        advice = "record in another file, or replace this one with save()"
        entries, kept = iter(game.log), 0
        with open_log(self._path) as stream:
            reader = LogReader(stream, str(self._path), recover=True)
            if not _is_header_of(game, header := reader.header()):
                raise reader.error(f"this is the log of another game: {advice}")
            for entry in reader.entries():
                if (ours := next(entries, None)) is None or not _is_same_entry(entry, ours):
                    raise reader.error(f"the game does not have this entry: {advice}")
                kept += 1
        if game._timed and not header.timed:
            return None
        with self._path.open("r+b") as raw:
            tail_start = raw.seek(max(0, raw.seek(0, os.SEEK_END) - MAX_BYTES - 1))
            tail = raw.read()
            if reader.cut:
                raw.truncate(tail_start + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1)
            elif not tail.endswith(b"\n"):
                raw.write(b"\n")
        return kept


def _header(game: Game) -> LogHeader:
    try:
        rules = to_data(game.rules)
    except RulesError as error:
        raise LogError(str(error)) from None
    plugins = plugin_kinds(game.rules)
    return LogHeader(FORMAT, NEWEST, rules, game._first_names, game.start, plugins, game._timed)


def _is_same_entry(stored: Entry, ours: Entry) -> bool:
    rest_is_equal = stored == ours or attrs.evolve(stored, events=ours.events) == ours
    return rest_is_equal and same_events(stored.events, ours.events)


def _is_header_of(game: Game, stored: LogHeader) -> bool:
    """Compare headers by meaning, since another release may write the same rules differently."""
    ours = _header(game)
    try:
        rules = to_data(rules_of(stored, plugins_in(game.rules)))
    except InvalidValue:
        return False
    return attrs.evolve(stored, rules=rules, version=ours.version, timed=ours.timed) == ours


def _all_lines(game: Game) -> Iterator[str]:
    yield _line(unstructure(_header(game)))
    yield from _lines(game.log)


def _lines(entries: Iterable[Entry]) -> Iterator[str]:
    return (_line(unstructure(entry)) for entry in entries)


def _line(data: object) -> str:
    # In ASCII, a cut cannot split a character and no name can act on a terminal.
    line = json.dumps(data, ensure_ascii=True)
    if len(line) > MAX_BYTES:
        raise LogError(f"cannot store this game: {LINE_LIMIT}, and one would be {len(line):,}")
    return line + "\n"
