"""What a host reads from a seat and tells it, and the record of the game that it is told from."""

import json
import re
import secrets
import zlib
from typing import TYPE_CHECKING, Self

import attrs

from slapkit._support.checks import check, shown
from slapkit._support.frozen import Immutable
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

_CURSOR = r"(?P<game>\w+)-(?P<told>[0-9]{1,16})-\w+"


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


@attrs.frozen
class StoredFeed:
    """A feed in a snapshot.

    The latest updates are kept as JSON text, and are decoded only when a seat asks for them. So
    they add almost nothing to the cost of a request. The checksum finds damage at once anyway.
    """

    game_id: str
    entries: int
    latest: tuple[str, ...]
    checksum: int


class Feed:
    """Numbers the entries of one game from its deal, even when a restore has shortened its log."""

    def __init__(self) -> None:
        # Seats see this in every cursor. A digest of the deal would tell them about hidden cards.
        self._game_id = secrets.token_hex(6)
        self._before_the_log = 0
        self._stored: dict[int, str] = {}
        self._races: dict[int, tuple[Race, ...]] = {}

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
            if not found or found["game"] != self._game_id or (start := int(found["told"])) > end:
                return None
            if start > self._oldest and cursor != self._cursor_at(start, game):
                return None
        if start < self._oldest:
            return None
        return [self._update(number, game) for number in range(start, end)]

    def stored(self, game: Game) -> StoredFeed:
        """Return what a snapshot keeps."""
        end = self._entries(game)
        latest = tuple(
            self._stored.get(number) or json.dumps(to_data(self._update(number, game)))
            for number in range(max(self._oldest, end - MAX_STORED_NEWS), end)
        )
        return StoredFeed(self._game_id, end, latest, _checksum(latest))

    @classmethod
    def restored(cls, stored: StoredFeed, game: Game) -> Self:
        """Return the feed that was stored. The game may have all of its log, or only the end."""
        if stored.checksum != _checksum(stored.latest) or stored.entries < len(stored.latest):
            raise InvalidValue("its latest news is damaged")
        if stored.entries < len(game.log):
            raise InvalidValue("the game has more actions than it had when the snapshot was taken")
        feed = cls()
        feed._game_id, feed._before_the_log = stored.game_id, stored.entries - len(game.log)
        feed._stored = dict(enumerate(stored.latest, stored.entries - len(stored.latest)))
        return feed

    @property
    def _oldest(self) -> int:
        return min([self._before_the_log, *self._stored])

    def _entries(self, game: Game) -> int:
        return self._before_the_log + len(game.log)

    def _cursor_at(self, told: int, game: Game) -> str:
        # A server that crashes can lose its last write, and then go on differently. The checksum
        # of the last entry shows when a client was told of that lost entry.
        last = self._update(told - 1, game).events if told > self._oldest else ()
        return f"{self._game_id}-{told}-{_checksum((json.dumps(to_data(last)),)):x}"

    def _update(self, number: int, game: Game) -> Update:
        if number in self._stored:
            return from_data(json.loads(self._stored[number]), Update)
        entry = game.log[number - self._before_the_log]
        played_for = entry.action.seat if entry.automatic else None
        return Update(as_shown(entry.events), self._races.get(number, ()), played_for)


def _checksum(lines: tuple[str, ...]) -> int:
    return zlib.crc32("\n".join(lines).encode(errors="replace"))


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
