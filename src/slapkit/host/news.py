"""What a host reads from a seat and tells it, and the record of the game that it is told from."""

import json
import re
import secrets
import zlib
from base64 import b64decode, b64encode
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from slapkit._support.checks import check, shown
from slapkit._support.frozen import OMIT_DEFAULT, Immutable
from slapkit.actions import Action
from slapkit.errors import InvalidValue
from slapkit.events import Event, as_shown
from slapkit.formats.data import from_data, to_data
from slapkit.formats.data.decode_basic_types import parse_json
from slapkit.formats.data.errors import Problem
from slapkit.game import Game
from slapkit.limits import MAX_MESSAGE, MAX_STORED_NEWS
from slapkit.referee import Race
from slapkit.view import View

if TYPE_CHECKING:
    from gettext import NullTranslations

_CURSOR = r"(?P<table>[^\W_]+)(?:_(?P<game>[0-9]{1,16}))?-(?P<told>[0-9]{1,16})-\w+"


@attrs.frozen(kw_only=True)
class News(Immutable):
    """What `Host.news` returns. It is safe to send to its seat: `to_data` makes JSON of it.

    Attributes:
        view: The table now, as the seat sees it.
        events: What has happened since the cursor, with hidden cards left out.
        races: The races that have been decided since the cursor, in order. A restored host has
            only those of the last 64 actions before its snapshot.
        race: The latest race, if there has been one. Unlike those in `races`, it gains the slaps
            that arrive after it was decided, so it is the one to keep on the screen.
        cursor: Pass this to the next call of `news`, to get only what is newer.
        missing: True if the host cannot tell what happened since the cursor. Then `events` and
            `races` are empty, and a client should draw the table again from `view`.
        paused: Whether the game is paused.
        time_left: The seconds until time is called, or `None` if the rules have no time limit.
        cooldown: For how many more seconds this seat's slaps are dropped, after a wrong slap.
        played_for: The seats that the host has made a move for since the cursor, because they
            took too long.
        turn_left: The seconds until the host moves for the seat that has the turn, or `None` if it
            will wait for ever.
        stand_ins: The seats in which a bot is now playing for a person.
        game_number: Which game at this table this is, counted from 0. When it goes up, `events`
            start again from the new game's deal.
        wins: The games that each seat has won at this table, this one included once it is over.
    """

    view: View
    events: tuple[Event, ...]
    races: tuple[Race, ...]
    race: Race | None
    cursor: str
    missing: bool
    paused: bool
    time_left: float | None
    cooldown: float
    played_for: tuple[int, ...]
    turn_left: float | None = None
    stand_ins: tuple[int, ...] = ()
    game_number: int = 0
    wins: tuple[int, ...] = ()
    _is_for_clients: ClassVar[bool] = True

    def narrate(self, *, translations: "NullTranslations | None" = None) -> tuple[str, ...]:
        """Tell `events` in sentences, which call the view's own seat "you"."""
        view = attrs.evolve(self.view, events=self.events)
        return view.narrate(you=view.seat, translations=translations)


@attrs.frozen
class Update:
    """What every seat may know of one entry of the log."""

    events: tuple[Event, ...]
    races: tuple[Race, ...]
    played_for: int | None


@attrs.frozen(kw_only=True)
class StoredFeed:
    """A feed in a snapshot.

    The latest updates are lines of JSON, which are decoded only when a seat asks for them. They are
    compressed into `packed`. Version 1 listed them in `latest`, with a `checksum`.
    """

    game_id: str
    game_number: int = 0
    entries: int
    packed: str = ""
    latest: tuple[str, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    checksum: int = attrs.field(default=0, metadata=OMIT_DEFAULT)


class Feed:
    """Numbers the entries of one game from its deal, even when a restore has shortened its log."""

    def __init__(self, table_id: str = "", game_number: int = 0) -> None:
        # Seats see this in every cursor. A digest of the deal would tell them about hidden cards.
        self._table_id = table_id or secrets.token_hex(6)
        self.game_number = game_number
        self._before_the_log = self._oldest = 0
        self._lines: dict[int, str] = {}  # Updates that have been written as JSON.
        self._restored = range(0)  # The updates that came from a snapshot.
        self._races: dict[int, tuple[Race, ...]] = {}
        self._cursors: dict[int, str] = {}  # The latest few, since every seat has the same ones.

    def for_the_next_game(self) -> "Feed":
        """Return an empty feed, which knows this one's cursors as those of an earlier game."""
        return Feed(self._table_id, self.game_number + 1)

    def add_races(self, game: Game, races: tuple[Race, ...]) -> None:
        """Keep the races that were decided by the game's latest entries."""
        if races:
            self._races[self._entries(game) - 1] = races

    def cursor(self, game: Game) -> str:
        """Return the cursor of a client that has been told everything."""
        return self._cursor_at(self._entries(game), game)

    def since(self, cursor: object, game: Game) -> list[Update] | None:
        """Return the updates after a cursor, or `None` if this feed does not have them all."""
        start, end = 0, self._entries(game)
        if cursor is not None:
            found = re.fullmatch(_CURSOR, cursor) if isinstance(cursor, str) else None
            if not found or found["table"] != self._table_id:
                return None
            if int(found["game"] or 0) >= self.game_number:
                start = int(found["told"])
                if start > end or int(found["game"] or 0) > self.game_number:
                    return None
                if start > self._oldest and cursor != self._cursor_at(start, game):
                    return None
        if start < self._oldest:
            return None
        return [self._update(number, game) for number in range(start, end)]

    def stored(self, game: Game) -> StoredFeed:
        """Return what a snapshot keeps."""
        end = self._entries(game)
        numbers = range(max(self._oldest, end - MAX_STORED_NEWS), end)
        text = "\n".join([self._line(number, game) for number in numbers])
        return StoredFeed(
            game_id=self._table_id,
            game_number=self.game_number,
            entries=end,
            packed=b64encode(zlib.compress(text.encode(), 1)).decode(),
        )

    @classmethod
    def restored(cls, stored: StoredFeed, game: Game) -> Self:
        """Return the feed that was stored. The game may have all of its log, or only the end."""
        lines = stored.latest
        try:
            if stored.packed:
                lines = tuple(zlib.decompress(b64decode(stored.packed)).decode().splitlines())
            whole = stored.packed or stored.checksum == _checksum("\n".join(lines))
        except (ValueError, zlib.error):
            whole = False
        if not whole or stored.entries < len(lines) or stored.game_number < 0:
            raise InvalidValue("its latest news is damaged")
        if stored.entries < len(game.log):
            raise InvalidValue("the game has more actions than it had when the snapshot was taken")
        feed = cls(stored.game_id, stored.game_number)
        feed._before_the_log = stored.entries - len(game.log)
        feed._lines = dict(enumerate(lines, stored.entries - len(lines)))
        feed._oldest = min(feed._before_the_log, stored.entries - len(lines))
        feed._restored = range(stored.entries - len(lines), stored.entries)
        return feed

    def _entries(self, game: Game) -> int:
        return self._before_the_log + len(game.log)

    def _cursor_at(self, told: int, game: Game) -> str:
        if told in self._cursors:
            return self._cursors[told]
        # A server that crashes can lose its last write, and then go on differently. The checksum
        # of the last entry shows when a client was told of that lost entry.
        last = json.loads(self._line(told - 1, game))["events"] if told > self._oldest else []
        game_id = f"{self._table_id}_{self.game_number}" if self.game_number else self._table_id
        cursor = f"{game_id}-{told}-{_checksum(json.dumps(last)):x}"
        self._cursors = dict([*self._cursors.items(), (told, cursor)][-3:])
        return cursor

    def _line(self, number: int, game: Game) -> str:
        if number not in self._lines:
            self._lines[number] = json.dumps(to_data(self._update(number, game)))
        return self._lines[number]

    def _update(self, number: int, game: Game) -> Update:
        if number in self._restored:
            return from_data(json.loads(self._lines[number]), Update)
        entry = game.log[number - self._before_the_log]
        played_for = entry.action.seat if entry.automatic else None
        return Update(as_shown(entry.events), self._races.get(number, ()), played_for)


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def read_message(seat: int, data: object) -> tuple[Action, float | None]:
    """Return the action in a message, made by the sender's seat, and its reaction time."""
    if isinstance(data, str | bytes):
        if len(data) > MAX_MESSAGE:
            raise InvalidValue(f"a message can be at most {MAX_MESSAGE:,} characters")
        try:
            data = parse_json(data.decode() if isinstance(data, bytes) else data)
        except (Problem, ValueError) as error:
            raise InvalidValue(f"this message is not valid JSON: {error}") from None
    if not isinstance(data, dict):
        example = '{"kind": "slap", "seen": 4, "reaction": 0.3}'
        raise InvalidValue(f"a message must be an action such as {example}, not {shown(data)}")
    fields = {**data, "seat": seat}
    if (reaction := fields.pop("reaction", None)) is not None:
        reaction = check.number(reaction, "reaction")
    return from_data(fields, Action), reaction
