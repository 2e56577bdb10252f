"""Saving a game without touching anyone else's file, and opening it again.

Version 0.2.0 kept no times in the log, but in a `.time` file beside it, which is still read.
The bots' level is in a `.level` file beside the log.
"""

import math
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from slapkit import Game, LogError, Recorder, load, replace_file


class Saver:
    """Keeps one game in one new file, however often it is saved."""

    def __init__(self, folder: Path, level: str = "rival") -> None:
        self._folder, self.level = folder, level
        self.path: Path | None = None
        self.saved: Game | None = None

    def save(self, game: Game) -> Path:
        """Bring the file up to date and return its path. May raise `OSError` or `LogError`."""
        path = self.path = self.path or self._new_file()
        try:
            Recorder(path).record(game)  # Unlike `slapkit.save`, it refuses an unrelated file.
            replace_file(_level_file(path), f"{self.level}\n")
        except (OSError, LogError):
            self.path = None  # The next try starts another file.
            raise
        self.saved = game
        return path

    def _new_file(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        numbers = count(1)
        while True:
            path = self._folder / f"game-{next(numbers)}.jsonl"
            if _time_file(path).exists() or _level_file(path).exists():
                continue
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            return path


def reopen(path: Path, plugins: Sequence[Any]) -> tuple[Game, float]:
    """Return a saved game, and the time in its `.time` file."""
    game, file = load(path, plugins=plugins, recover=True), _time_file(path)
    if game.rules.time_limit is None or not file.exists():
        return game, 0.0
    try:
        seconds = float(file.read_text(encoding="utf-8"))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise LogError(f"{file} must hold the seconds used: delete it to start the clock again")
    return game, seconds


def saved_level(log: Path) -> str:
    """Return the level that a game was saved with. Releases before 0.5.0 kept none."""
    if not (file := _level_file(log)).exists():
        return "rival"
    level = file.read_text(encoding="utf-8-sig", errors="replace").strip()
    if level not in ("rival", "easy", "normal", "hard"):
        raise LogError(f"{file} must hold rival, easy, normal or hard: or pass --level")
    return level


def _time_file(log: Path) -> Path:
    return log.with_suffix(".time")


def _level_file(log: Path) -> Path:
    return log.with_suffix(".level")
