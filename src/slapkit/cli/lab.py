"""The `simulate` command."""

import json
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.util import find_spec

import slapkit
from slapkit._support.checks import check
from slapkit.bots import HumanLike
from slapkit.cli.output import say
from slapkit.cli.summary import as_json, as_table
from slapkit.cli.telling import chosen_rules, chosen_seed
from slapkit.errors import InvalidValue
from slapkit.game import Game

_MOST_JOBS = 256


def simulate_command(arguments: Namespace) -> None:
    """Simulate each set of rules with the same seed, and show them side by side."""
    seed, games = chosen_seed(arguments), arguments.games
    check.whole(arguments.jobs, "--jobs", 1, _MOST_JOBS)
    variants = [chosen_rules(name) for name in arguments.rules]
    # Whatever can be refused is refused before the long wait.
    for rules in variants:
        Game.deal(rules, arguments.players)
    if arguments.plot:
        if find_spec("matplotlib") is None:
            raise InvalidValue("--plot needs matplotlib: install slapkit with its extra 'lab'")
        from slapkit.cli import plot

        plot.check_target(arguments.plot)

    reports: list[slapkit.Report] = []
    with _workers(arguments.jobs) as executor, _progress(games * len(variants)) as show:
        for rules in variants:
            report = slapkit.simulate(
                rules,
                [HumanLike()] * arguments.players,
                games=games,
                seed=seed,
                max_actions=arguments.max_actions,
                executor=executor,
                on_progress=lambda done: show(games * len(reports) + done),
            )
            reports.append(report)

    names = [rules.name for rules in variants]
    labels = names if len(set(names)) == len(names) else arguments.rules
    if arguments.json:
        rows = [as_json(report, seed) for report in reports]
        print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
    else:
        for line in as_table(labels, reports, seed):
            say(line)
    if arguments.plot:
        plot.draw(labels, reports, arguments.plot)


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    # Ctrl-C reaches every process in the terminal. Only this one answers it, by ending the rest.
    others = set(active_children())
    deaf = (signal.SIGINT, signal.SIG_IGN)
    usual_hook = threading.excepthook
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=deaf)
    try:
        yield pool
    except KeyboardInterrupt:
        # Before Python 3.12, the pool's thread trips over cancelled work when its workers end.
        threading.excepthook = lambda _: None
        for worker in set(active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()
        threading.excepthook = usual_hook


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty() or find_spec("tqdm") is None:
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit="game", leave=False) as bar:
        yield lambda done: bar.update(done - bar.n)
