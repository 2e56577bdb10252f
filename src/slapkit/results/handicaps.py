"""Working out from timed logs what would make the races between some players even."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import NormalDist, fmean, quantiles
from typing import TypeAlias

from slapkit._support.checks import check, shown
from slapkit._support.english import counted
from slapkit.actions import Slap
from slapkit.errors import InvalidValue, TooFewRaces
from slapkit.game import Game
from slapkit.results.races import races_in

_FEWEST_RACES = 20
_FEWEST_SLAPS = 3
_NORMAL = NormalDist()

_Races: TypeAlias = list[tuple[float | None, float]]
"""For each of a player's races: their reaction, if a slap was seen, and how long they had."""


def suggest_handicaps(
    games: Iterable[Game],
    *,
    players: Iterable[str] | None = None,
    ids: Iterable[Sequence[str]] | None = None,
) -> dict[str, float]:
    """Return, by player's name, the seconds to add to each slap so that the races are even.

    The slowest player gets 0. A log shows mostly the slaps that won, which makes a slow player look
    quicker than they are. So this also uses the races that each player lost. It allows for any
    handicaps that the games were played with, so use its answer in their place. Races in which a
    stand-in had a player's seat are left out for that player.

    Args:
        games: Games that a `Host` ran, or that were loaded from their logs.
        players: The names to answer for, such as the people at a table that also has bots. The
            default is everyone.
        ids: For each game, a label for each seat, to use in place of the game's names. Use it if
            players can change their names.

    Raises:
        TooFewRaces: If a player has been in fewer than 20 timed races, or fewer than 3 of their
            slaps were seen. The message says who.
        InvalidValue: If two of the players in one game have the same name.
    """
    if isinstance(games, Game):
        games = [games]
    names = None if players is None else check.ordered(players, "players")
    records: dict[str, _Races] = {check.text(name, "a name"): [] for name in names or ()}
    for game, labels in _labelled(games, ids):
        for name, times in Counter(labels).items():
            if times > 1 and (names is None or name in names):
                raise InvalidValue(
                    f"{times} players in one game are called {shown(name)}, so their races cannot "
                    "be told apart: give each a name of their own"
                )
        for seat, reaction, had in _races_of(game):
            if names is None or labels[seat] in names:
                records.setdefault(labels[seat], []).append((reaction, had))
    _check_there_are_enough(records)
    means = {name: _mean_reaction(races) for name, races in records.items()}
    return {name: round(max(means.values()) - mean, 3) for name, mean in means.items()}


def _labelled(
    games: Iterable[Game], ids: Iterable[Sequence[str]] | None
) -> Iterator[tuple[Game, Sequence[str]]]:
    games = check.ordered(games, "games")
    names = [check.instance(game, "each game", Game, "load each log first").names for game in games]
    labels = (
        names
        if ids is None
        else [
            tuple(check.text(label, "an id") for label in check.ordered(each, "a game's ids"))
            for each in check.ordered(ids, "ids")
        ]
    )
    if list(map(len, labels)) != list(map(len, names)):
        raise InvalidValue("ids must have a list for each game, with a label for each of its seats")
    return zip(games, labels, strict=True)


def _races_of(game: Game) -> Iterator[tuple[int, float | None, float]]:
    handicaps = {entry.action.seat: entry.handicap for entry in game.log if entry.handicap}
    for race in races_in(game):
        last = race.ended_by
        # In a race over several cards, the log does not say which card each slap was aimed at.
        if last is None or last.at is None or race.began_at is None or race.cards:
            continue
        lasted = last.at - race.began_at if last.reaction is None else last.reaction + last.handicap
        for seat in sorted(set(race.seats) - race.stood_in):
            slap = race.slaps.get(seat)
            had = lasted - handicaps.get(seat, 0.0) * isinstance(last.action, Slap)
            yield seat, slap.reaction if slap else None, had


def _check_there_are_enough(records: dict[str, _Races]) -> None:
    if not records:
        problem = "too few races to tell: pass games that a Host ran, which have times"
        raise TooFewRaces(problem, _FEWEST_RACES)
    slaps = {name: sum(time is not None for time, _ in races) for name, races in records.items()}
    needed = {n: max(_FEWEST_RACES - len(records[n]), _FEWEST_SLAPS - slaps[n]) for n in records}
    if needed[name := max(needed, key=needed.__getitem__)] > 0:
        raise TooFewRaces(
            f"too few races to tell: {shown(name)} has slapped in {slaps[name]:,} of "
            f"{counted(len(records[name]), 'timed race')}, and it takes {_FEWEST_SLAPS} of "
            f"{_FEWEST_RACES}: play another game",
            needed[name],
        )


def _mean_reaction(races: _Races) -> float:
    # A player who has begun to slap cannot stop at once, so slaps are seen for a while after the
    # race is over. Where none was seen, the player was slower than that, or overlooked the match.
    lateness = [time - had for time, had in races if time is not None and time > had]
    reach = quantiles(lateness, n=10, method="inclusive")[-1] if len(lateness) > 2 else 0.0
    seen = [time for time, had in races if time is not None and time <= had + reach]
    unseen = [had + reach for time, had in races if time is None or time > had + reach]
    return _fitted_mean(seen, unseen)


def _fitted_mean(seen: list[float], at_least: list[float]) -> float:
    """Fit a bell curve to times that were seen, and to lower limits for those that were not.

    This is expectation-maximisation. Each round guesses the unseen times from the curve so far,
    and then fits the curve again. An unseen time may also be a match that was overlooked. A few
    made-up races with a usual spread and rate of misses keep a short log from giving a wild answer.
    """
    mean, spread, miss = fmean(seen), 0.15, 0.1
    for _ in range(200):
        count, total, squares = float(len(seen)), sum(seen), sum(time * time for time in seen)
        for limit in at_least:
            z = (limit - mean) / spread
            slower, density = 1 - _NORMAL.cdf(z), spread * _NORMAL.pdf(z)
            weight = (1 - miss) / (miss + (1 - miss) * slower)
            count += weight * slower
            total += weight * (mean * slower + density)
            squares += weight * ((mean**2 + spread**2) * slower + (mean + limit) * density)
        mean, races = total / count, len(seen) + len(at_least)
        spread = ((squares - count * mean**2 + 5 * 0.12**2) / (count + 5)) ** 0.5
        miss = (races - count + 10 * 0.1) / (races + 10)
    return mean
