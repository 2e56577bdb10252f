"""Playing many games between bots, to see what a rule does."""

import copy
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from typing import Any

from slapkit._support.checks import check, seconds_by_seat, shown
from slapkit.bots.protocol import Bot, as_bots
from slapkit.errors import InvalidType
from slapkit.events import Taken
from slapkit.game import Game
from slapkit.patterns.inspecting import match_names
from slapkit.results.summary import most_first
from slapkit.rules import Rules
from slapkit.simulation.experiment import Experiment, Tally
from slapkit.simulation.report import Report, seconds_interval
from slapkit.state import FoulKind, State

__all__ = ["Report", "simulate"]

# Short batches let Ctrl-C stop promptly. Limiting how many are queued limits the memory used.
_MOST_GAMES_IN_A_BATCH = 20
_MOST_BATCHES_UNDER_WAY = 256


def simulate(
    rules: Rules,
    bots: Iterable[Bot],
    *,
    games: int,
    seed: int | str,
    max_actions: int = 100_000,
    executor: Executor | None = None,
    on_progress: Callable[[int], object] | None = None,
    rotate_lead: bool = True,
    measure: Callable[[Game], Mapping[str, Any]] | None = None,
    start: Callable[[int], Game | State] | None = None,
    handicaps: Mapping[int, float] | None = None,
) -> Report:
    """Play many games between bots, and report on them.

    >>> from slapkit import presets
    >>> from slapkit.bots import HumanLike
    >>> report = simulate(presets.slappy(), [HumanLike()] * 3, games=20, seed=1)
    >>> sum(report.wins), report.unfinished, report.game(7).over
    (20, 0, True)

    Args:
        rules: The game to play.
        bots: One for each seat. Every game gets fresh copies of them.
        games: How many to play.
        seed: Decides every deal and every choice. The report is the same whatever the workers.
        max_actions: When to give up on a game and count it as unfinished.
        executor: Where to play. A pool of processes must be able to pickle the rules, the bots,
            `measure` and `start`.
        on_progress: Called now and then with the number of games played so far.
        rotate_lead: Let the seats take turns to play first. Otherwise seat 0 always does.
        measure: Called with each game as it ends, in the worker. What it returns becomes
            one of the report's `rows`.
        start: Replaces the deal. It is called with a game's number, from 0, and returns the `Game`
            or `State` to play from, which also says who plays first. It must always give the same
            position for the same number.
        handicaps: Seconds to add to each slap of some seats, as in `{0: 0.2}`, to even the game.

    Raises:
        SimulationError: If a game raises, with the game's number.
    """
    seated = as_bots(bots)
    experiment = Experiment(
        rules,
        copy.deepcopy(seated),
        check.seed(seed),
        check.whole(max_actions, "max_actions", 1, None),
        check.flag(rotate_lead, "rotate_lead"),
        start,
        () if handicaps is None else seconds_by_seat(handicaps, "handicaps", [0.0] * len(seated)),
    )
    games = check.whole(games, "games", 1, None)
    if executor is not None:
        check.instance(executor, "executor", Executor, "pass one such as ProcessPoolExecutor(2)")
    for name, function in {"on_progress": on_progress, "measure": measure, "start": start}.items():
        if function is not None and not callable(function):
            raise InvalidType(f"{name} must be a function, not {shown(function)}")
    experiment.deal(0)  # If the rules cannot be dealt, say so now, and not from a worker.

    size = max(1, min(_MOST_GAMES_IN_A_BATCH, games // 50))
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    total = Tally()
    with closing(
        _tallies(partial(experiment.tally, measure=measure), batches, executor)
    ) as tallies:
        for done, tally in enumerate(tallies, 1):
            total.add(tally)
            if on_progress is not None:
                on_progress(min(done * size, games))
    return _report(experiment, games, total)


def _tallies(
    tally: Callable[[range], Tally], batches: Iterator[range], executor: Executor | None
) -> Generator[Tally, None, None]:
    """Yield each batch's tally, in order."""
    if executor is None:
        yield from map(tally, batches)
        return
    under_way: deque[Future[Tally]] = deque()
    try:
        for batch in batches:
            under_way.append(executor.submit(tally, batch))
            if len(under_way) == _MOST_BATCHES_UNDER_WAY:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()


def _report(experiment: Experiment, games: int, tally: Tally) -> Report:
    finished, blunders = games - tally.unfinished, experiment.rules._has_blunders
    fouls = [kind for kind in FoulKind if blunders or kind is not FoulKind.BLUNDER]
    return Report(
        games=games,
        wins=tuple(tally.wins[seat] for seat in range(len(experiment.bots))),
        first_player_wins=tally.first_player_wins,
        unfinished=tally.unfinished,
        unfinished_examples=tuple(tally.unfinished_examples),
        histogram=tuple(sorted(tally.lengths.items())),
        piles_by_slap=tally.piles[Taken.SLAPPED],
        piles_by_pattern=most_first(_with_unslapped(tally.patterns, experiment.rules)),
        piles_by_challenge=tally.piles["challenge"],
        piles_unopposed=tally.piles["unopposed"],
        fouls=tuple((kind, tally.fouls[kind]) for kind in fouls),
        piles_by_lost_race=tally.piles[Taken.LOST_RACE],
        piles_given=tally.piles[Taken.GIVEN],
        piles_by_lost_duel=tally.piles[Taken.LOST_DUEL],
        mean_seconds=tally.milliseconds / 1000 / finished if finished else None,
        mean_seconds_interval=seconds_interval(
            finished, tally.milliseconds, tally.squared_milliseconds
        ),
        rows=tuple(tally.rows),
        seconds=tuple(tally.seconds),
        experiment=experiment,
    )


def _with_unslapped(slapped: Mapping[str, int], rules: Rules) -> Mapping[str, int]:
    """Add a 0 for each pattern that was never slapped, if it is certain which those are."""
    names = dict.fromkeys(filter(None, match_names(rules.pattern)), 0)
    return {**names, **slapped} if slapped.keys() <= names.keys() else slapped
