"""The command line."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NoReturn

from slapkit import Game, Rules, SlapkitError, find_rules, presets, printable
from slapkit.bots import HumanLike, Rival

from .saving import reopen
from .table import Bots, Table

# Spotting a pattern takes a person most of a second. Each pace is longer than its reaction, so
# that a match is seldom covered before there has been time to slap it. An easy bot takes no
# notice of the cards to come; a hard one recalls most of them, and is ready for their matches.
LEVELS = {
    "easy": HumanLike(
        reaction=1.6, spread=0.25, miss=0.3, wrong=0.03, pace=2.0, anticipation=1.0, memory=0.0
    ),
    "normal": HumanLike(
        reaction=1.1, spread=0.2, miss=0.15, wrong=0.02, pace=1.4, anticipation=0.75, memory=0.3
    ),
    "hard": HumanLike(
        reaction=0.6, spread=0.12, miss=0.05, wrong=0.01, pace=0.9, anticipation=0.5, memory=0.8
    ),
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {printable(message)}\n")


def opponents(level: str) -> Bots:
    """Make a bot for each seat that is asked for. A rival keeps its level for the next deal."""
    normal = LEVELS["normal"]
    if level == "rival":
        return defaultdict(lambda: Rival(reaction=normal.reaction, pace=normal.pace))
    return defaultdict(lambda: LEVELS[level])


def tables(rules: Rules, names: Sequence[str], bots: Bots, seed: int | None) -> Iterator[Table]:
    """Deal one game after another."""
    for number in count():
        this = None if seed is None else seed + number
        yield Table(Game.deal(rules, names, seed=this), bots, this)


def resumed(log: Path, bots: Bots, seed: int | None) -> Table:
    """Open a saved game. It starts paused, as there may be a match on the pile."""
    game, time_used = reopen(log)
    table = Table(game, bots, seed, time_used)
    if not game.over:
        table.pause()
    return table


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="python -m examples.terminal", description="Play against bots.")
    add = parser.add_argument
    choices = f"{', '.join(presets.ALL)}, or a .toml or .json file"
    add("rules", nargs="?", default="ers", metavar="RULES", help=f"{choices} (default: ers)")
    add("--players", type=int, default=2, metavar="N", help="seats, yours included (default: 2)")
    skill = "the bots' skill (default: rival, which adapts to yours)"
    add("--level", choices=["rival", *LEVELS], default="rival", help=skill)
    add("--name", default="Player", help="your name (default: Player)")
    add("--seed", type=int, metavar="S", help="repeat a deal")
    add("--logs", type=Path, default=Path(), metavar="FOLDER", help="where to save (default: .)")
    add("--resume", type=Path, metavar="LOG", help="go on with a saved game, its rules and seats")
    args = parser.parse_args(argv)

    bots = opponents(args.level)
    try:
        first = resumed(args.resume, bots, args.seed) if args.resume else None
        rules = first.view.rules if first else find_rules(args.rules)
    except (SlapkitError, OSError, ValueError) as error:
        parser.error(str(error))
    seats = rules.player_range
    if not first and args.players not in seats:
        parser.error(f"{rules.name} is for {seats[0]} to {seats[-1]} players, not {args.players}")
    for warning in rules.warnings():
        print(f"warning: {printable(warning)}", file=sys.stderr)
    # Textual draws on standard error.
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        parser.error("the game needs a terminal, not a pipe or a file")
    try:
        from .app import SlapApp
    except ModuleNotFoundError as error:
        parser.error(f'{error.name} is missing: run pip install ".[terminal]"')

    deals: Iterator[Table]
    if first:  # Newcomers may have made its table too big for a new deal.
        deals = chain([first], tables(rules, first.view.names[: seats[-1]], bots, args.seed))
    else:
        names = [args.name, *(f"Bot {seat}" for seat in range(1, args.players))]
        deals = tables(rules, names, bots, args.seed)
    app = SlapApp(deals, args.logs)
    app.run()
    return app.return_code or 0


if __name__ == "__main__":
    sys.exit(main())
