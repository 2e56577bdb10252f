"""What outlasts the server: the game's log and, in a file beside it, who sits where."""

import hashlib
import json
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count, zip_longest
from pathlib import Path
from typing import Any

import slapkit
from slapkit import Game, LogError, Recorder
from slapkit.apps.browser.handicaps import Played


@dataclass(frozen=True)
class Player:
    name: str
    key: str
    """The digest of the player's token, so that reading the file gives nobody a seat."""
    handicap: float = 0.0
    wanted_name: str = ""
    """What the player typed. `name` has a number too, for as long as someone else has it."""

    @property
    def id(self) -> str:
        return id_of(self.key)


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def id_of(key: str) -> str:
    """Return a public label, by which a browser knows the seats that it holds tokens for."""
    return key[:12]


@dataclass(frozen=True)
class Saved:
    players: Sequence[Player | None]
    """Who has each seat. `None` leaves it to a bot."""
    game: Game | None = None
    lineup: Sequence[str | None] = ()
    """The id of the person who was in each seat of the game."""
    earlier_wins: Sequence[int] = ()
    earlier_games: Sequence[Played] = field(default=(), compare=False)
    choices: Mapping[str, Any] = field(default_factory=dict)
    """The settings of the rules that the players have chosen in the lobby."""
    rules_limit: float | None = None
    """The time limit that the rules themselves had. If that changes, the players' choice goes."""
    time_used: float = 0.0
    """The seconds played before the log had times. Only a file from slapkit 0.2 has any."""


class Store:
    def __init__(self, log: Path, plugins: Sequence[Any] = ()) -> None:
        self._log, self._plugins = log, plugins
        self._seats = log.with_name(log.name + ".seats")
        self._recorder = Recorder(log)
        self._written = Saved([])
        self._data: dict[str, Any] = {}  # What the seats file holds.
        self._time_used = 0.0
        self._earlier: list[tuple[str, list[str | None]]] = []  # Each log's name, and its lineup.
        self._failing = False

    def load(self) -> Saved:
        if not os.access(self._log.parent, os.W_OK):
            raise LogError(f"{self._log}: its folder is missing or cannot be written to")
        begun = self._log.exists() and self._log.stat().st_size > 0
        game = slapkit.load(self._log, plugins=self._plugins, recover=True) if begun else None
        try:
            self._written = self._with_seats(game, json.loads(self._seats.read_bytes()))
        except FileNotFoundError:
            self._written = Saved([], game)
        except (ValueError, LookupError, TypeError):
            raise LogError(f"{self._seats}: not a list of seats: move it away") from None
        return self._written

    def _with_seats(self, game: Game | None, data: dict[str, Any]) -> Saved:
        players = [each and Player(**each) for each in data["players"]]
        # Files from before slapkit 0.4 have no lineup.
        named = zip_longest(players, game.names if game else ())
        lineup = data.get("lineup", [p.id if p and p.name == n else None for p, n in named])
        self._time_used, self._earlier = float(data.get("time_used", 0)), data.get("earlier", [])
        games = []
        for name, people in self._earlier:
            with suppress(OSError, LogError):  # The user is free to delete old logs.
                earlier = slapkit.load(self._log.with_name(name), plugins=self._plugins)
                games += [Played(earlier, people)] * (len(people) == len(earlier.names))
        wins, choices = data.get("wins", ()), data.get("choices", {})
        limit = data.get("rules_limit")
        return Saved(players, game, lineup, wins, games, choices, limit, self._time_used)

    def save(self, saved: Saved) -> None:
        """Bring the files up to date. A full disk is reported once, and does not stop the game."""
        try:
            self._write(saved)
        except (OSError, LogError) as error:
            if not self._failing:
                print(f"warning: the game is not being saved: {error}", file=sys.stderr)
            self._failing = True
        else:
            self._written, self._failing = saved, False

    def _write(self, saved: Saved) -> None:
        before = self._written
        if before.game and not (saved.game and saved.game.continues(before.game)):
            self._set_aside(before.game, before.lineup)
            self._written, self._time_used = Saved([]), 0.0
        data = {
            "time_used": self._time_used,
            "players": [player and asdict(player) for player in saved.players],
            "lineup": list(saved.lineup),
            "wins": list(saved.earlier_wins),
            "choices": dict(saved.choices),
            "rules_limit": saved.rules_limit,
            "earlier": self._earlier[::-1][: len(saved.earlier_games)][::-1],
        }
        if data != self._data:
            slapkit.replace_file(self._seats, json.dumps(data))
            self._data = data
        if saved.game:
            self._recorder.record(saved.game)

    def _set_aside(self, game: Game, lineup: Sequence[str | None]) -> None:
        """Keep the last game, as game.1.jsonl or the next free number."""
        paths = (self._log.with_stem(f"{self._log.stem}.{number}") for number in count(1))
        if self._log.exists():
            path = self._log.rename(next(path for path in paths if not path.exists()))
            # The name may be that of an old log which the user has deleted.
            self._earlier = [each for each in self._earlier if each[0] != path.name]
            self._earlier += [(path.name, list(lineup))] * game.over
