"""Finding the races in a game's log, with the reaction times that a timed log has."""

from collections.abc import Iterator
from itertools import pairwise

import attrs

from slapkit.actions import PLAYERS_ACTIONS, Slap
from slapkit.errors import InvalidValue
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
        stood_in: The seats in which a stand-in may have been racing, in place of the person.
        missed_by: The seats that lost the chance to slap because a card was played.
    """

    seats: tuple[int, ...]
    patterns: tuple[str, ...]
    began_at: float | None
    slaps: dict[int, Entry] = attrs.Factory(dict)
    ended_by: Entry | None = None
    cards: int = 0
    stood_in: set[int] = attrs.Factory(set)
    missed_by: set[int] = attrs.Factory(set)


def races_in(game: Game) -> Iterator[RecordedRace]:
    """Replay a game, and yield its races in order."""
    if game._record.lacks_start:
        raise InvalidValue(
            "this game was restored without its log, so it has no figures: pass the log to "
            "restore as game=, or store it with snapshot(log=True)"
        )
    moments, absences = pairwise(game.replay()), _absences(game)
    race: RecordedRace | None = None
    if (start := next(game.replay())).slappers:
        race = _new_race(start, None)
    for entry, (before, after), away in zip(game.log, moments, absences, strict=True):
        first, kinds = entry.events[0], set(map(type, entry.events))
        if race is not None:
            seat = entry.action.seat
            race.stood_in |= away if race.ended_by is None else set()
            timed = entry.reaction is not None and seat in race.seats and not entry.stand_in
            if timed and isinstance(entry.action, Slap) and not isinstance(first, Fouled):
                race.slaps.setdefault(seat, entry)
            if race.ended_by is None and not isinstance(first, Ignored):
                still_good = still_racing(before.slappers, after)
                if Played in kinds:
                    race.missed_by |= {*before.slappers} - still_good
                    race.cards += bool(still_good)
                race.ended_by = None if still_good else entry
                if still_good:  # A seat can come into a race, as when its cooldown ends.
                    race.seats = tuple(sorted({*race.seats, *after.slappers}))
        if after.slappers and (race is None or race.ended_by is not None):
            yield from [race] if race else []
            race = _new_race(after, entry.at)
    yield from [race] if race else []


def _absences(game: Game) -> list[set[int]]:
    """For each entry, return the seats whose last move or next move was a stand-in's."""
    entries = list(enumerate(game.log))
    absences: list[set[int]] = [set() for _ in entries]
    for in_order in (entries, entries[::-1]):
        away: set[int] = set()
        for index, entry in in_order:
            if isinstance(entry.action, PLAYERS_ACTIONS) and not entry.automatic:
                (away.add if entry.stand_in else away.discard)(entry.action.seat)
            absences[index] |= away
    return absences


def _new_race(game: Game, at: float | None) -> RecordedRace:
    return RecordedRace(game.slappers, tuple(dict.fromkeys(m.name for m in game.matches)), at)
