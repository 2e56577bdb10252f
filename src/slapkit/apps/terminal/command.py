"""`slapkit play`: sets up a table from the command's options, and shows it."""

import sys
import warnings
from argparse import Namespace
from typing import Literal

from slapkit import Game, InvalidValue, find_rules, printable
from slapkit.apps.terminal.app import SlapApp
from slapkit.apps.terminal.saving import reopen, saved_level
from slapkit.apps.terminal.table import Table
from slapkit.bots import HumanLike, Rival


def run(args: Namespace) -> None:
    with warnings.catch_warnings(record=True) as caught:
        table = open_table(args)
    notices = [str(each.message) for each in caught]
    for warning in (*notices, *table.view.rules.warnings()):
        warnings.warn(warning, stacklevel=1)
    # Textual draws on standard error.
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise InvalidValue("the game needs a terminal, not a pipe or a file")
    app = SlapApp(table, args.logs, level=args.level, notices=notices)
    if args.resume:
        app.saver.saved = table.host.game
    app.run()
    if app.saver.path and not table.view.over:
        print(printable(f"To go on from your last save, use --resume {app.saver.path}"))
    if app.return_code:
        raise SystemExit(app.return_code)


def open_table(args: Namespace) -> Table:
    if args.resume:
        game, time_used = reopen(args.resume, args.parts)
    else:
        rules = find_rules(args.rules, plugins=args.parts)
        if args.players not in (seats := rules.player_range):
            raise InvalidValue(
                f"{rules.name} is for {seats[0]} to {seats[-1]} players, not {args.players}"
            )
        names = [args.name, *(f"Bot {seat}" for seat in range(1, args.players))]
        game, time_used = Game.deal(rules, names, seed=args.seed), 0.0
    args.level = args.level or (saved_level(args.resume) if args.resume else "rival")
    patience = args.patience or "auto"
    bots = [_opponent(args.level) for _ in game.names]
    table = Table(game, bots, seed=args.seed, time_used=time_used, play_after=patience)
    if args.resume and not game.over:
        table.pause()  # There may be a match on the pile.
    return table


def _opponent(level: Literal["easy", "normal", "hard", "rival"]) -> HumanLike | Rival:
    if level != "rival":
        return HumanLike.at_level(level)
    normal = HumanLike.at_level("normal")
    return Rival(reaction=normal.reaction, pace=normal.pace)
