"""The command line."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NoReturn

from slapkit import Game, Rules, SlapkitError, find_rules, presets, printable
from slapkit.bots import Bot, HumanLike

from .table import Table

# Spotting a pattern takes a person most of a second. Each pace is longer than its reaction, so
# that a match is seldom covered before there has been time to slap it.
LEVELS = {
    "easy": HumanLike(reaction=1.6, spread=0.25, miss=0.3, wrong=0.03, pace=2.0),
    "normal": HumanLike(reaction=1.1, spread=0.2, miss=0.15, wrong=0.02, pace=1.4),
    "hard": HumanLike(reaction=0.6, spread=0.12, miss=0.05, wrong=0.01, pace=0.9),
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {printable(message)}\n")


def tables(rules: Rules, names: Sequence[str], bot: Bot, seed: int | None) -> Iterator[Table]:
    """Deal one game after another."""
    for number in count():
        this = None if seed is None else seed + number
        yield Table(Game.deal(rules, names, seed=this), bot, this)


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="python -m examples.terminal", description="Play against bots.")
    add = parser.add_argument
    choices = f"{', '.join(presets.ALL)}, or a .toml or .json file"
    add("rules", nargs="?", default="ers", metavar="RULES", help=f"{choices} (default: ers)")
    add("--players", type=int, default=2, metavar="N", help="seats, yours included (default: 2)")
    add("--level", choices=LEVELS, default="normal", help="the bots' speed (default: normal)")
    add("--name", default="Player", help="your name (default: Player)")
    add("--seed", type=int, metavar="S", help="repeat a deal")
    add("--logs", type=Path, default=Path(), metavar="FOLDER", help="where to save (default: .)")
    args = parser.parse_args(argv)

    try:
        rules = find_rules(args.rules)
    except (SlapkitError, OSError) as error:
        parser.error(str(error))
    if args.players not in (seats := rules.player_range):
        parser.error(f"{rules.name} is for {seats[0]} to {seats[-1]} players, not {args.players}")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        parser.error("the game needs a terminal, not a pipe or a file")
    try:
        from .app import SlapApp
    except ModuleNotFoundError as error:
        parser.error(f"{error.name} is missing: run pip install '.[terminal]'")

    names = [args.name, *(f"Bot {seat}" for seat in range(1, args.players))]
    app = SlapApp(tables(rules, names, LEVELS[args.level], args.seed), args.logs)
    app.run()
    return app.return_code or 0


if __name__ == "__main__":
    sys.exit(main())
