"""What a simulation found."""

import math
from bisect import bisect_left
from itertools import accumulate
from statistics import NormalDist
from typing import Any

import attrs

from slapkit._support.checks import check
from slapkit.game import Game
from slapkit.rules import Rules
from slapkit.simulation.experiment import Experiment
from slapkit.state import FoulKind

_Z95 = NormalDist().inv_cdf(0.975)


@attrs.frozen(kw_only=True)
class Report:
    """What `simulate` found.

    Wins and lengths count the finished games only. Piles and fouls count all games. A figure that
    needs a finished game is `None` if there was none. Counts by name are `(name, count)` pairs:
    pass them to `dict` to look one up.

    Attributes:
        games: How many games were played, finished or not.
        wins: The games won by each seat.
        first_player_wins: The games won by whichever seat played first.
        unfinished: The games that reached `max_actions` with no winner.
        unfinished_examples: The numbers of the first ten of those.
        histogram: How many games had each length, as `(cards played, games)`, shortest first.
        piles_by_slap: The piles won by a slap.
        piles_by_pattern: The races that a slap won, by match name, commonest first. A slap at
            several matches counts under each. A pattern that was never slapped has 0, unless
            a plug-in gave some match a name other than its own.
        piles_by_challenge: The piles collected after a challenge.
        piles_unopposed: The piles collected because nobody else could play.
        fouls: The fouls of each kind that the rules have.
        piles_by_lost_race: The piles that the slowest player to slap had to pick up.
        piles_given: The piles that a penalty or a trigger gave to a seat.
        piles_by_lost_duel: The piles that the loser of a duel had to pick up.
        mean_seconds: The mean length of a game, as if the bots had played in real time.
        mean_seconds_interval: The 95% interval for that mean. It needs two finished games, and is
            too narrow with fewer than about 30.
        rows: What `measure` returned for each game, in order. Empty if there was none.
        seconds: How long each game in `rows` lasted.
    """

    games: int
    wins: tuple[int, ...]
    first_player_wins: int
    unfinished: int
    unfinished_examples: tuple[int, ...]
    histogram: tuple[tuple[int, int], ...] = attrs.field(repr=False)
    piles_by_slap: int
    piles_by_pattern: tuple[tuple[str, int], ...]
    piles_by_challenge: int
    piles_unopposed: int
    fouls: tuple[tuple[FoulKind, int], ...]
    piles_by_lost_race: int = 0
    piles_given: int = 0
    piles_by_lost_duel: int = 0
    mean_seconds: float | None = None
    mean_seconds_interval: tuple[float, float] | None = None
    rows: tuple[dict[str, Any], ...] = attrs.field(default=(), repr=False, hash=False)
    seconds: tuple[float, ...] = attrs.field(default=(), repr=False)
    _experiment: Experiment = attrs.field(repr=False)

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._experiment.rules

    @property
    def finished(self) -> int:
        """How many games had a winner."""
        return self.games - self.unfinished

    @property
    def win_intervals(self) -> tuple[tuple[float, float], ...]:
        """Each seat's 95% interval for its share of the finished games, by Wilson's method."""
        return tuple(_wilson(wins, self.finished) for wins in self.wins)

    @property
    def mean_minutes(self) -> float | None:
        """`mean_seconds`, in minutes."""
        return None if self.mean_seconds is None else self.mean_seconds / 60

    @property
    def mean_cards(self) -> float | None:
        """The mean number of cards played in a game."""
        total = sum(cards * games for cards, games in self.histogram)
        return total / self.finished if self.finished else None

    @property
    def mean_cards_error(self) -> float | None:
        """The standard error of that mean. It is `None` with fewer than two finished games."""
        mean, finished = self.mean_cards, self.finished
        if mean is None or finished < 2:
            return None
        squares = sum((cards - mean) ** 2 * games for cards, games in self.histogram)
        return math.sqrt(squares / (finished - 1) / finished)

    @property
    def median_cards(self) -> float | None:
        """The median number of cards played in a game."""
        if not self.finished:
            return None
        lower, upper = (self.finished + 1) // 2, self.finished // 2 + 1
        return (self._nth_shortest(lower) + self._nth_shortest(upper)) / 2

    @property
    def p95_cards(self) -> int | None:
        """The 95th percentile: 95% of the games took this many cards or fewer."""
        return self._nth_shortest(math.ceil(self.finished * 95 / 100)) if self.finished else None

    def game(self, number: int) -> Game:
        """Play one of the games again, and return it with its log. They are numbered from 0."""
        return self._experiment.play(check.whole(number, "a game's number", 0, self.games - 1))[1]

    def _nth_shortest(self, nth: int) -> int:
        lengths, counts = zip(*self.histogram, strict=True)
        return int(lengths[bisect_left(list(accumulate(counts)), nth)])


def seconds_interval(games: int, total: int, squares: int) -> tuple[float, float] | None:
    """Return the 95% interval for a mean, from the sums of milliseconds and of their squares."""
    if games < 2:
        return None
    margin = _Z95 * math.isqrt((games * squares - total**2) // (games - 1))
    return max(0.0, total - margin) / games / 1000, (total + margin) / games / 1000


def _wilson(successes: int, trials: int) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z95**2 / 2
    spread = _Z95 * math.sqrt(successes * (trials - successes) / trials + _Z95**2 / 4)
    scale = trials + _Z95**2
    low, high = (centre - spread) / scale, (centre + spread) / scale
    return (low if successes else 0.0), (high if successes < trials else 1.0)
