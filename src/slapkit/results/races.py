"""Finding the races in a game's log, with the reaction times that a timed log has."""

from collections.abc import Iterator
from itertools import pairwise

import attrs

from slapkit.actions import Slap
from slapkit.events import Fouled, Ignored, Played
from slapkit.game import Game, still_racing
from slapkit.log import Entry


@attrs.define
class RecordedRace:
    """One race, from the card that made a match until nobody could slap it any more.

    Attributes:
        seats: The seats whose slap would have been good when it began.
        patterns: The names of the matches then.
        began_at: When it began, if the log is timed.
        slaps: Each seat's first good or late slap that has a reaction time.
        ended_by: The entry that ended it, or `None` if it is still open.
        cards: How many cards were played during it without ending it.
        missed_by: The seats that lost the chance to slap because a card was played.
    """

    seats: tuple[int, ...]
    patterns: tuple[str, ...]
    began_at: float | None
    slaps: dict[int, Entry] = attrs.Factory(dict)
    ended_by: Entry | None = None
    cards: int = 0
    missed_by: set[int] = attrs.Factory(set)


def races_in(game: Game) -> Iterator[RecordedRace]:
    """Replay a game, and yield its races in order."""
    moments = pairwise(game.replay())
    race: RecordedRace | None = None
    if (start := next(game.replay())).slappers:
        race = _new_race(start, None)
    for entry, (before, after) in zip(game.log, moments, strict=True):
        first, kinds = entry.events[0], set(map(type, entry.events))
        if race is not None:
            seat = entry.action.seat
            timed = entry.reaction is not None and seat in race.seats
            if timed and isinstance(entry.action, Slap) and not isinstance(first, Fouled):
                race.slaps.setdefault(seat, entry)
            if race.ended_by is None and not isinstance(first, Ignored):
                still_good = still_racing(before.slappers, after)
                if Played in kinds:
                    race.missed_by |= {*before.slappers} - still_good
                    race.cards += bool(still_good)
                race.ended_by = None if still_good else entry
        if after.slappers and (race is None or race.ended_by is not None):
            yield from [race] if race else []
            race = _new_race(after, entry.at)
    yield from [race] if race else []


def _new_race(game: Game, at: float | None) -> RecordedRace:
    return RecordedRace(game.slappers, tuple(dict.fromkeys(m.name for m in game.matches)), at)
