"""What a host reads from a seat and tells it, and the record of the game that it is told from."""

import json
import re
import secrets
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from functools import lru_cache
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
        cooldown: For how many more seconds this seat's slaps are dropped after a wrong slap, if the
            host was given its `cooldown` in seconds.
        cooldown_cards: How many more cards this seat must sit out after a wrong slap, not counting
            the card that is on top now. The seat is in `view.cooling` until it may slap again.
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
    cooldown_cards: int = 0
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


@attrs.frozen(eq=False)
class Feed:
    """Numbers the entries of one game from its deal, even when a restore has shortened its log.

    Attributes:
        table_id: Seats see this in every cursor, so it is random. A digest of the deal would tell
            them about hidden cards.
        game_number: Which game at the table this is.
    """

    table_id: str = attrs.Factory(lambda: secrets.token_hex(6))
    game_number: int = 0
    _before_the_log: int = 0
    _oldest: int = 0
    _restored: range = range(0)  # The updates that came from a snapshot.
    _races: Mapping[int, tuple[Race, ...]] = attrs.Factory(dict)
    # These two only save work. They are filled in from the stored game, and never from a draft.
    _lines: dict[int, str] = attrs.Factory(dict)  # Updates that have been written as JSON.
    _cursors: dict[int, str] = attrs.Factory(dict)  # The latest few: every seat has the same ones.

    def for_the_next_game(self) -> "Feed":
        """Return an empty feed, which knows this one's cursors as those of an earlier game."""
        return Feed(self.table_id, self.game_number + 1)

    def with_races(self, game: Game, races: tuple[Race, ...]) -> "Feed":
        """Add the races that were decided by the game's latest entries."""
        return attrs.evolve(self, races={**self._races, self._entries(game) - 1: races})

    def cursor(self, game: Game) -> str:
        """Return the cursor of a client that has been told everything."""
        return self._cursor_at(self._entries(game), game)

    def since(self, cursor: object, game: Game) -> list[Update] | None:
        """Return the updates after a cursor, or `None` if this feed does not have them all."""
        start, end = 0, self._entries(game)
        if cursor is not None:
            found = re.fullmatch(_CURSOR, cursor) if isinstance(cursor, str) else None
            if not found or found["table"] != self.table_id:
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
            game_id=self.table_id,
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
        before, restored = stored.entries - len(game.log), stored.entries - len(lines)
        return cls(
            stored.game_id,
            stored.game_number,
            before_the_log=before,
            oldest=min(before, restored),
            restored=range(restored, stored.entries),
            lines=dict(enumerate(lines, restored)),
        )

    def _entries(self, game: Game) -> int:
        return self._before_the_log + len(game.log)

    def _cursor_at(self, told: int, game: Game) -> str:
        if told in self._cursors:
            return self._cursors[told]
        # A server that crashes can lose its last write, and then go on differently. The checksum
        # of the last entry shows when a client was told of that lost entry.
        if told - 1 in self._restored:
            checksum = _checksum(json.dumps(json.loads(self._lines[told - 1])["events"]))
        else:
            checksum = _checksum_of(
                self._update(told - 1, game).events if told > self._oldest else ()
            )
        game_id = f"{self.table_id}_{self.game_number}" if self.game_number else self.table_id
        cursor = f"{game_id}-{told}-{checksum:x}"
        if len(self._cursors) > 3:
            del self._cursors[next(iter(self._cursors))]
        self._cursors[told] = cursor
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


@lru_cache(maxsize=512)  # The same events recur all through a game.
def _checksum_of(events: tuple[Event, ...]) -> int:
    return _checksum(json.dumps(to_data(events)))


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
