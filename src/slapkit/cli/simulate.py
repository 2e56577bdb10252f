"""The `simulate` command, with its bots' options and its worker processes."""

import json
import os
import signal
import sys
import threading
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import slapkit
from slapkit._support.checks import check, shown
from slapkit.bots import HumanLike
from slapkit.cli.commands import chosen_rules, chosen_seed, say
from slapkit.cli.plugins import plugins_from
from slapkit.cli.report import as_csv, as_json, as_table, row_for
from slapkit.errors import InvalidValue, SlapkitError
from slapkit.formats.atomic_write import replace_file
from slapkit.formats.data.registry import plugin_kinds
from slapkit.game import Game
from slapkit.patterns.inspecting import match_names
from slapkit.rules import Rules

_MOST_JOBS = 256


def simulate_command(arguments: Namespace) -> None:
    """Simulate each set of rules with the same seed, and show them side by side."""
    seed, games = chosen_seed(arguments), arguments.games
    check.whole(arguments.jobs, "--jobs", 1, _MOST_JOBS)
    variants = [chosen_rules(name, arguments) for name in arguments.rules]
    # Check every option now, so that a mistake is not found after a long wait.
    for rules in variants:
        Game.deal(rules, arguments.players)
    bots, handicaps = chosen_bots(arguments, variants), chosen_handicaps(arguments)
    for path in map(Path, filter(None, (arguments.plot, arguments.csv))):
        if not path.parent.is_dir() or path.is_dir():
            raise InvalidValue(f"{path}: name a file, in a folder that exists")
    if arguments.plot:
        if find_spec("matplotlib") is None:
            raise InvalidValue("--plot needs matplotlib: install slapkit with its extra 'lab'")
        from slapkit.cli import plot

        plot.check_target(arguments.plot)

    reports: list[slapkit.Report] = []
    pool = workers(arguments.jobs, arguments.plugins)
    with pool as executor, _progress(games * len(variants)) as show:
        for rules in variants:
            report = slapkit.simulate(
                rules,
                bots,
                games=games,
                seed=seed,
                max_actions=arguments.max_actions,
                executor=executor,
                handicaps=handicaps,
                on_progress=lambda done: show(games * len(reports) + done),
                measure=row_for if arguments.csv else None,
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
    if arguments.csv:
        # Excel misreads a name that is not ASCII unless a file begins with a byte-order mark. But
        # a program that reads from a pipe would take the mark for part of the first heading.
        text, target = as_csv(labels, reports), Path(arguments.csv)
        is_a_file = target.is_file() or not target.exists()
        replace_file(target, "\ufeff" * (is_a_file and not text.isascii()) + text)
    if arguments.plot:
        plot.draw(labels, reports, arguments.plot)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty() or find_spec("tqdm") is None:
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit="game", leave=False) as bar:
        yield lambda done: bar.update(done - bar.n)


_SKILLS = {
    "reaction": "mean seconds to slap",
    "spread": "standard deviation of that time",
    "skew": "how far its slow tail reaches, from 0 to 2",
    "miss": "chance of overlooking a match",
    "wrong": "chance of slapping a card that makes no match",
    "pace": "seconds to play a card",
    "reserve": "readiness to play from the reserve, from 0 to 1",
    "anticipation": "share of the usual time to slap a card that was seen coming",
    "memory": "chance of recalling a card from an earlier pile",
}


def add_bot_options(command: ArgumentParser) -> None:
    """Add an option for each setting of `HumanLike`, and one for handicaps."""
    group = command.add_argument_group(
        "the bots", "Give one number for all seats, or one for each, as in --reaction 0.5,0.7"
    )
    for name, meaning in _SKILLS.items():
        words = f"{meaning} (default: {getattr(HumanLike(), name):g})"
        group.add_argument(f"--{name}", type=_numbers, metavar="X", help=words)
    group.add_argument(
        "--handicap", type=_numbers, metavar="X", help="seconds added to each slap (default: 0)"
    )
    group.add_argument(
        "--effort",
        type=_seconds_by_name,
        metavar="NAME=X",
        help="extra seconds to see a match, for all seats, as in sandwich=0.1,run=0.2; or none",
    )


def chosen_bots(arguments: Namespace, variants: Sequence[Rules]) -> list[HumanLike]:
    """Return a bot for each seat."""
    found = {name for rules in variants for name in match_names(rules.pattern)}
    names = sorted(filter(None, found))
    for name in (name for name in arguments.effort or () if name not in names):
        if None not in found and not any(map(plugin_kinds, variants)):
            raise InvalidValue(
                f"--effort: these rules have no match {shown(name)}, only {', '.join(names)}"
            )
        # The list may not be complete: a plug-in can give its matches any name.
        warnings.warn(f"--effort: no pattern in these rules is called {shown(name)}", stacklevel=1)
    skills = {name: _by_seat(arguments, name) for name in _SKILLS if getattr(arguments, name)}
    return [
        HumanLike(effort=arguments.effort, **{name: skills[name][seat] for name in skills})
        for seat in range(arguments.players)
    ]


def chosen_handicaps(arguments: Namespace) -> dict[int, float] | None:
    """Return each seat's handicap, if any was given."""
    return dict(enumerate(_by_seat(arguments, "handicap"))) if arguments.handicap else None


def _by_seat(arguments: Namespace, option: str) -> list[float]:
    numbers: list[float] = getattr(arguments, option)
    players: int = arguments.players
    if len(numbers) not in (1, players):
        raise InvalidValue(
            f"--{option} has {len(numbers)} numbers, but there are {players} players: give one "
            f"number or {players}, or add --players {len(numbers)}"
        )
    return numbers * (players // len(numbers))


def _numbers(text: str) -> list[float]:
    try:
        return [float(number) for number in text.split(",")]
    except ValueError:
        raise ArgumentTypeError(f"must be a number, or a list like 0.5,0.7, not {text!r}") from None


def _seconds_by_name(text: str) -> dict[str, float]:
    pairs = [] if text == "none" else [pair.rpartition("=") for pair in text.split(",")]
    try:
        return {name.strip(): float(seconds) for name, _, seconds in pairs}
    except ValueError:
        raise ArgumentTypeError(f"must be like sandwich=0.1,run=0.2, not {text!r}") from None


_MOST_ON_WINDOWS = 61


@contextmanager
def workers(jobs: int, plugins: Sequence[str] = ()) -> Iterator[Executor | None]:
    """Yield a pool, or `None` for one job."""
    if jobs == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    others, usual_hook = set(active_children()), threading.excepthook
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(plugins,))
    # Before Python 3.12, the pool's thread prints a traceback if workers end with work cancelled.
    threading.excepthook = lambda _: None
    try:
        yield pool
    except BaseException as error:
        for worker in set(active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise SlapkitError("a worker was killed, perhaps for lack of memory") from None
        raise
    finally:
        pool.shutdown()
        threading.excepthook = usual_hook


def _start_worker(plugins: Sequence[str]) -> None:
    plugins_from(plugins)
    # Ctrl-C reaches every process in the terminal. Only the parent handles it, and stops the rest.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
