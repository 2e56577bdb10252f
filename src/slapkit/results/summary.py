"""The end of a game: who came where, and what each seat did."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product
from typing import TypeVar

import attrs

from slapkit._support.checks import check
from slapkit.events import (
    CardsMoved,
    DuelWon,
    Ejected,
    Event,
    Fouled,
    Left,
    OpenMatchWon,
    PileOwed,
    PileWon,
    Played,
    Slapped,
    Taken,
)
from slapkit.game import Game
from slapkit.results.races import races_in
from slapkit.rules.fields import SHEDDING
from slapkit.state import FoulKind, State

K = TypeVar("K", bound=str)

_COUNTED = frozenset({PileWon, DuelWon, OpenMatchWon, PileOwed, Fouled, Slapped})


@attrs.frozen(kw_only=True)
class SeatSummary:
    """What one seat did in a game. Counts by name are pairs: pass them to `dict` to look one up.

    Attributes:
        cards_played: The cards that it put on the pile in its turn.
        piles_by_slap: The piles that it won by slapping.
        piles_collected: The piles that it took in any other way: owed to it, given to it, or left
            to it because it lost a race.
        patterns: The times that it made the first good slap, by match name, most first. A slap at
            several matches counts under each.
        fouls: Its fouls of each kind that it made, most first.
        biggest_pile: The most cards that it took at once, face-down ones included.
        cards: The cards that it holds at the end.
        reactions: Its reaction times in seconds, in order, for each match name. A slap that came
            too late to win counts too, if it arrived. A stand-in's slap does not. Empty unless the
            log is timed.
        missed: The matches that it could have slapped, and that a card then covered. A race that
            another seat won is not counted.
        chances: The matches that it could have slapped, whether it won them, lost them or let them
            pass. `missed` is a share of these. Neither counts what a stand-in could have slapped.
        slap_times: The times in `reactions`, in order, with each slap listed only once.
        duels_won: Under `Contest.DUEL`, its good slaps, at duels and at open matches. They win no
            pile, but they count in `patterns`.
        score: Its points at the end, if the rules have `points_to_win`.
    """

    cards_played: int
    piles_by_slap: int
    piles_collected: int
    patterns: tuple[tuple[str, int], ...]
    fouls: tuple[tuple[FoulKind, int], ...]
    biggest_pile: int
    cards: int = 0
    reactions: tuple[tuple[str, tuple[float, ...]], ...] = ()
    missed: int = 0
    duels_won: int = 0
    score: int = 0
    chances: int = 0
    slap_times: tuple[float, ...] = ()


@attrs.frozen
class Summary:
    """How a game went. It holds no hidden card, so every seat may be shown it.

    Attributes:
        places: The seats from first to last.
        seats: Each seat's figures, by seat number.
    """

    places: tuple[int, ...]
    seats: tuple[SeatSummary, ...]


def summary(game: Game) -> Summary:
    """Rank the seats, and count what each did in the game's log. The game need not be over.

    The winner is first. Then come the seats that finished, in order; those that hold cards, most
    first; those that ran out, latest first; and those that left or were ejected, latest first.
    If the goal is to get rid of cards, fewer is better,
    so seats with no cards come before those with some.

    In a game with points, the seats after the winner go by points, and that order breaks ties.

    >>> from slapkit import presets
    >>> game = Game.from_hands(presets.ers(), ["7H", "7S", "2C"]).play(0).play(1).slap(2)
    >>> summary(game).places, summary(game).seats[2].biggest_pile
    ((2, 1, 0), 2)

    Raises:
        InvalidValue: If the game is from a snapshot that was restored without its log.
    """
    events = check.instance(game, "the game", Game).history()
    counts = count_by_seat(events, len(game.names))
    for race in races_in(game):
        for seat in set(race.seats) - (race.stood_in - race.slaps.keys()):
            counts[seat].chances += 1
            counts[seat].missed += seat in race.missed_by
        for seat, slap in race.slaps.items():
            counts[seat].slap_times.append(slap.reaction or 0.0)
        for (seat, slap), name in product(race.slaps.items(), race.patterns):
            counts[seat].reactions.setdefault(name, []).append(slap.reaction or 0.0)
    seats = [each.summary(game.state, seat) for seat, each in enumerate(counts)]
    return Summary(_places(game, events), tuple(seats))


@attrs.define
class Counts:
    """One seat's running totals. `piles` is by `Taken`, with collected piles split by cause."""

    cards_played: int = 0
    biggest_pile: int = 0
    duels_won: int = 0
    missed: int = 0
    chances: int = 0
    slap_times: list[float] = attrs.Factory(list)
    reactions: dict[str, list[float]] = attrs.Factory(dict)
    piles: Counter[str] = attrs.Factory(Counter)
    patterns: Counter[str] = attrs.Factory(Counter)
    fouls: Counter[FoulKind] = attrs.Factory(Counter)

    def summary(self, state: State, seat: int) -> SeatSummary:
        """Return a seat's figures, in a game that has reached this state."""
        return SeatSummary(
            cards_played=self.cards_played,
            piles_by_slap=self.piles[Taken.SLAPPED],
            piles_collected=self.piles.total() - self.piles[Taken.SLAPPED],
            patterns=most_first(self.patterns),
            fouls=most_first(self.fouls),
            biggest_pile=self.biggest_pile,
            cards=state.cards_held(seat),
            reactions=tuple(sorted((name, tuple(each)) for name, each in self.reactions.items())),
            missed=self.missed,
            chances=self.chances,
            slap_times=tuple(self.slap_times),
            duels_won=self.duels_won,
            score=state.scores[seat] if state.scores else 0,
        )


def count_by_seat(events: Iterable[Event], seats: int) -> list[Counts]:
    """Count what each seat did."""
    counts, owed_as, collected = [Counts() for _ in range(seats)], "unopposed", Taken.COLLECTED
    first_slap = True
    for event in events:
        if type(event) is Played:
            counts[event.seat].cards_played += 1
        elif type(event) not in _COUNTED:  # Most events are not, and this is quicker to ask.
            continue
        elif type(event) is PileWon:
            taker, first_slap = counts[event.seat], True
            taker.piles[owed_as if event.how is collected else event.how] += 1
            taker.biggest_pile = max(taker.biggest_pile, len(event.cards))
            for name in {match.name for match in event.matches}:
                taker.patterns[name] += 1
        elif type(event) is DuelWon or type(event) is OpenMatchWon:
            counts[event.seat].duels_won += 1
            counts[event.seat].patterns.update({match.name for match in event.matches})
        elif type(event) is Slapped and first_slap:
            counts[event.seat].patterns.update({match.name for match in event.matches})
            first_slap = False
        elif type(event) is PileOwed:
            owed_as = "challenge" if event.by_challenge else "unopposed"
        elif type(event) is Fouled:
            counts[event.seat].fouls[event.foul] += 1
    return counts


def most_first(counts: Mapping[K, int]) -> tuple[tuple[K, int], ...]:
    """Return counts as pairs, the largest first, and equal ones by name."""
    return tuple(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))


def _places(game: Game, events: Iterable[Event]) -> tuple[int, ...]:
    state, shedding = game.state, game.rules.goal in SHEDDING
    piles = state.piles
    # The moment at which a seat ran out of cards or left is that of its last such event.
    latest = {
        event.seat: moment
        for moment, event in enumerate(events)
        if isinstance(event, Played | CardsMoved | Left | Ejected)
    }

    def rank(seat: int) -> tuple[int, int]:
        if seat in state.finished:
            return 0, state.finished.index(seat)
        if seat in state.gone:
            return 3, -latest.get(seat, -1)
        # A face-up pile is still to be got rid of, even if it cannot be played.
        face_up = len(piles[seat]) if piles and shedding and not state.refills else 0
        if held := state.cards_held(seat) + face_up:
            return (2, held) if shedding else (1, -held)
        return (1, latest.get(seat, -1)) if shedding else (2, -latest.get(seat, -1))

    scores = state.scores or (0,) * len(game.names)
    return tuple(sorted(range(len(scores)), key=lambda s: (s != game.winner, -scores[s], rank(s))))
