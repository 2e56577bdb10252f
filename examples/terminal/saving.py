"""Saving a game's log without touching anyone else's file."""

from itertools import count
from pathlib import Path

from slapkit import Game, LogError, Recorder


class Saver:
    """Keeps one game in one new file, however often it is saved."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path: Path | None = None

    def save(self, game: Game) -> Path:
        """Bring the file up to date and return its path. May raise `OSError` or `LogError`."""
        path = self._path = self._path or self._new_file()
        try:
            Recorder(path).record(game)  # Unlike `slapkit.save`, it refuses an unrelated file.
        except (OSError, LogError):
            self._path = None  # The next try starts another file.
            raise
        return path

    def _new_file(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        numbers = count(1)
        while True:
            path = self._folder / f"game-{next(numbers)}.jsonl"
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            return path
