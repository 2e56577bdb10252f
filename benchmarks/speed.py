"""Speed and memory, as ratios within one run. Run it with `python -m benchmarks.speed`.

It needs the extra `bench`. Contestants take turns, and each ratio is the median over the rounds.
"""

import gc
import json
import os
import platform
import subprocess
import sys
import tempfile
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from random import Random
from statistics import median, quantiles
from time import perf_counter

import chess
import open_spiel.python.games  # noqa: F401 - registers python_tic_tac_toe.
import pyspiel

from slapkit import Game, Host, Slap, dumps, loads, presets, simulate, to_data
from slapkit.bots import HumanLike, Memory
from slapkit.events import Played
from tests.support.helpers import endless

ERS = presets.ers()
SEEDS = count()
choice = Random(0).choice


def random_game():
    game = Game.deal(ERS, 2, seed=next(SEEDS))
    while not game.over:
        game = game.apply(
            Slap(choice(slappers)) if (slappers := game.slappers) else choice(game.moves)
        )
    return game


def slapkit_steps():
    return len(random_game().log)


def simulated_cards(games=10, executor=None):
    report = simulate(ERS, [HumanLike()] * 2, games=games, seed=next(SEEDS), executor=executor)
    return report.mean_cards * report.finished


def rate(work, seconds=0.1):
    """Repeat work that returns how much it did, and return how much it does in a second."""
    done, start = 0, perf_counter()
    while (elapsed := perf_counter() - start) < seconds:
        done += work()
    return done / elapsed


def open_spiel_steps(game):
    state = game.new_initial_state()
    while not state.is_terminal():
        state = state.child(choice(state.legal_actions()))
    return state.move_number()


def chess_steps():
    # It stops at mate, stalemate or 200 plies: asking for draws at every step would slow it down.
    board = chess.Board()
    while board.ply() < 200 and (moves := list(board.legal_moves)):
        board = board.copy(stack=False)
        board.push(choice(moves))
    return board.ply()


def duration(work):
    gc.collect()
    start = perf_counter()
    work()
    return perf_counter() - start


def report(measure, ours, theirs, rounds=41):
    ratios = []
    for turn in range(rounds):
        if turn % 2:
            ratios.append(ours() / theirs())
        else:
            ratios.append(1 / (theirs() / ours()))
    low, _, high = quantiles(ratios)
    print(f"| {measure} | {median(ratios):.2f} | {low:.2f} to {high:.2f} |", flush=True)


def against_other_libraries():
    ours = partial(rate, slapkit_steps)
    for name in ("crazy_eights", "python_tic_tac_toe"):
        theirs = partial(rate, partial(open_spiel_steps, pyspiel.load_game(name)))
        report(f"Actions a second, against OpenSpiel's `{name}`", ours, theirs)
    report("Actions a second, against python-chess", ours, partial(rate, chess_steps))


def late_against_early():
    def next_thousand(game):
        actions = [entry.action for entry in endless(len(game.log) + 1000).log[-1000:]]
        return partial(rate, lambda: len(applied(game, actions).log) - len(game.log), 0.05)

    early, late = next_thousand(endless(1000)), next_thousand(endless(100_000))
    report("Cost of an action at the 100,000th, against the 1,000th", early, late)


def applied(game, actions):
    for action in actions:
        game = game.apply(action)
    return game


def stateless_requests():
    def request_after(actions):
        # Both tables are at the same point of the game's loop, so the work should be the same.
        stored = json.dumps(Host(endless(actions), now=0, bots={1: HumanLike()}).snapshot())

        def request():
            host = Host.restore(json.loads(stored))
            move = host.game.moves[0].aimed_at(host.game.state.tick)
            cursor = host.news(0, "").cursor
            host.receive(move.seat, to_data(move), at=0.1)
            json.dumps([host.snapshot(), to_data(host.news(0, cursor))])
            return dumps(host.game, since=0).count("\n")

        return partial(rate, request, 0.05)

    early, late = request_after(10), request_after(10_000)
    report("Cost of a stored request at the 10,000th, against the 10th", early, late)


def sampling():
    memories, rng = [], Random(0)
    for _ in range(20):
        moments, memory = list(random_game().replay()), Memory()
        for game in moments[: rng.randrange(1, len(moments))]:
            memory.see(game.view(0))
        memories.append(memory)
    samples = partial(rate, lambda: len([memory.sample(rng) for memory in memories]))
    steps = partial(rate, slapkit_steps)
    report("Cost of `Memory.sample`, in actions", steps, samples)


def simulating():
    games = [random_game() for _ in range(200)]
    cards = sum(type(event) is Played for game in games for event in game.history())
    cards_an_action = cards / sum(len(game.log) for game in games)
    del games

    report(
        "`simulate` in cards a second, against that loop",
        partial(rate, partial(simulated_cards, 20)),
        lambda: rate(slapkit_steps) * cards_an_action,
    )
    with ProcessPoolExecutor(2) as pool:
        simulated_cards(100, pool)
        two, one = (partial(rate, partial(simulated_cards, 500, each)) for each in (pool, None))
        report("`simulate` with two jobs, against one", two, one, rounds=15)


def importing():
    with tempfile.TemporaryDirectory() as cache:
        compiled = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}

        def seconds(module):
            code = f"from time import perf_counter as t; a = t(); import {module}; print(t() - a)"
            return float(subprocess.check_output([sys.executable, "-c", code], env=compiled))

        ours, theirs = partial(seconds, "slapkit"), partial(seconds, "attrs")
        ours()
        report("`import slapkit`, against `import attrs`", ours, theirs)


def loading():
    game = endless(100_000)
    long, short = (partial(duration, partial(loads, dumps(g))) for g in (game, endless(10_000)))
    playing = partial(duration, partial(applied, endless(0), [entry.action for entry in game.log]))
    report("Loading 100,000 actions, against 10,000", long, short, rounds=9)
    report("Loading 100,000 actions, against playing them", long, playing, rounds=9)

    # With `seen` on every action, as a referee records them, no two lines are alike.
    ticks = [moment.state.tick for moment in game.replay()]
    aimed = [entry.action.aimed_at(tick) for entry, tick in zip(game.log, ticks, strict=False)]
    text = dumps(applied(endless(0), aimed))
    playing = partial(duration, partial(applied, endless(0), aimed))
    loading = partial(duration, partial(loads, text))
    report("The same, with `seen` on every action", loading, playing, rounds=9)


def history_bytes():
    tracemalloc.start()
    games = [random_game() for _ in range(100)]
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    each = kept / sum(len(game.log) for game in games)
    print(f"| Bytes that finished games keep for each action | {each:.0f} | |")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Median | Middle half |\n|---|---|---|")
    against_other_libraries()
    history_bytes()
    late_against_early()
    stateless_requests()
    sampling()
    simulating()
    importing()
    loading()
