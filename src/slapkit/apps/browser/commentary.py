"""What the page says about a game: its story, its fouls and its result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

import slapkit
from slapkit import Collect, Entry, Event, Explanation, Game, Taken, to_data
from slapkit.events import DuelWon, Ejected, Fouled, OpenMatchWon, PileWon, Played, Slapped

FACES = slapkit.deck(jokers=1)


def message_for(game: Game, seat: int | None, since: int = 0) -> dict[str, Any]:
    """Return what `table.js` draws, for a game that has no host, such as one read from a log.

    Args:
        game: The game to show.
        seat: Whose view to show. `None` is a spectator's.
        since: The first entry of the log to tell.
    """
    shown = {"view": to_data(game.view(seat)), "events": to_data(game.history_for(seat, since))}
    return shown | commentary(game, seat, since)


def commentary(game: Game, you: int | None, since: int) -> dict[str, Any]:
    """Say what happened in the log from entry `since` on. Nothing here gives a hidden card away."""
    entries = game.log[since:]
    # A view says that a seat is gone, but not whether it chose to go.
    ejected = {e.seat for e in game.history() if type(e) is Ejected} if game.state.gone else ()
    return {
        "seats": [{"ejected": seat in ejected} for seat in range(len(game.names))],
        "lines": [line for entry in entries for line in told(entry, game, you)],
        "foul": last_foul(entries, game, you),
        "why": why_slapped(game, since),
        "slowest": slowest_in(game),
        "card_names": {to_data(c): name for c in FACES if (name := game.rules.name_of(c))},
        "summary": standings(game) if game.over else None,
    }


def good_slaps(
    game: Game, events: Iterable[Event]
) -> Iterator[tuple[int | None, list[Explanation]]]:
    """Yield who was first in each race that has ended, if the events say, and what they slapped."""
    first = None
    for event in events:
        if isinstance(event, Slapped) and first is None:
            first = event.seat
        elif isinstance(event, PileWon | DuelWon | OpenMatchWon) and event.matches:
            explained = game.rules.explain(event.tops)
            yield event.seat, [each for each in explained if each.match in event.matches]
        elif isinstance(event, PileWon) and (first is not None or event.how is Taken.LOST_RACE):
            yield first, list(game.rules.explain(event.tops))
            first = None


def why_slapped(game: Game, since: int) -> dict[str, list[str]] | None:
    """Return the words and the rules for the latest race that has ended, if one has."""
    if not (races := list(good_slaps(game, game.history(since)))):
        return None
    words, rules = [each.words for each in races[-1][1]], [each.rule for each in races[-1][1]]
    return {"words": list(dict.fromkeys(words)), "rules": list(dict.fromkeys(rules))}


def slowest_in(game: Game) -> list[int]:
    """Return who has yet to slap in a race that the slowest loses, or who has just lost one."""
    if game.state.slapped:
        return list(game.slappers)
    for back, entry in enumerate(reversed(game.log), 1):
        for event in reversed(entry.events):
            if isinstance(event, Played):
                return []
            if isinstance(event, PileWon) and event.how is Taken.LOST_RACE:
                # The pile is collected only when several players never slapped.
                gave_up = isinstance(entry.action, Collect)
                return (
                    list(game.rewind(back).slappers)
                    if gave_up
                    else [event.seat] * (not event.sat_out)
                )
    return []


def told(entry: Entry, game: Game, you: int | None) -> list[str]:
    """Narrate an entry, and say who made the move if the player did not."""
    # When several players have not slapped, narration names only one. The page marks them all.
    events = [event for event in entry.events if not getattr(event, "in_race", False)]
    if isinstance(entry.action, Collect):
        events = [attrs.evolve(e, how=Taken.COLLECTED) if type(e) is PileWon else e for e in events]
    return in_words(events, entry, game, you)


def in_words(events: Sequence[Event], entry: Entry, game: Game, you: int | None) -> list[str]:
    """Narrate some of an entry's events. A card or a foul is put down to whoever really made it."""
    mover = "The table" if entry.automatic else "A bot" if entry.stand_in else ""
    lines = list(slapkit.narrate(events, game.names, you=you, rules=game.rules, ending=game.ending))
    for event in (event for event in events if mover and isinstance(event, Played | Fouled)):
        (own,) = slapkit.narrate([event], game.names, you=you, rules=game.rules)
        (line,) = slapkit.narrate([attrs.evolve(event, seat=0)], [mover], rules=game.rules)
        whom = "you" if event.seat == you else game.names[event.seat]
        playing = ", while playing" * isinstance(event, Fouled)
        lines[lines.index(own)] = f"{line.removesuffix('.')}{playing} for {whom}."
    return lines


def last_foul(entries: Sequence[Entry], game: Game, you: int | None) -> dict[str, Any] | None:
    """Tell your latest foul, or else anyone's, together with what it cost."""
    fouls = [
        (e.events[at:], e) for e in entries for at, x in enumerate(e.events) if type(x) is Fouled
    ]
    if not fouls:
        return None
    events, entry = ([each for each in fouls if each[0][0].seat == you] or fouls)[-1]
    return {"seat": events[0].seat, "lines": in_words(events, entry, game, you)}


def standings(game: Game) -> list[dict[str, Any]]:
    summary, slapped = slapkit.summary(game), [Counter[str]() for _ in game.names]
    for seat, explained in good_slaps(game, game.history()):
        if seat is not None:
            slapped[seat].update(dict.fromkeys([each.words for each in explained], 1))
    others = [e for entry in game.log if entry.automatic or entry.stand_in for e in entry.events]
    rows = []
    for seat in summary.places:
        not_own = Counter(e.foul for e in others if isinstance(e, Fouled) and e.seat == seat)
        fouls = (Counter(dict(summary.seats[seat].fouls)) - not_own).most_common()
        ours = {"fouls": fouls, "stand_in_fouls": not_own.total(), "seat": seat}
        rows.append(
            attrs.asdict(summary.seats[seat]) | ours | {"slapped": slapped[seat].most_common()}
        )
    return rows
