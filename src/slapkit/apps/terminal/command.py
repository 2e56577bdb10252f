"""`slapkit play`: sets up a table from the command's options, and shows it."""

import sys
import warnings
from argparse import Namespace

from slapkit import Game, InvalidValue, find_rules
from slapkit.apps.terminal.app import SlapApp
from slapkit.apps.terminal.saving import reopen
from slapkit.apps.terminal.table import Table
from slapkit.bots import HumanLike, Rival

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


def run(args: Namespace) -> None:
    table = open_table(args)
    for warning in table.view.rules.warnings():
        warnings.warn(warning, stacklevel=1)
    # Textual draws on standard error.
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise InvalidValue("the game needs a terminal, not a pipe or a file")
    app = SlapApp(table, args.logs)
    app.run()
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
    patience = args.patience or "auto"
    bots = [_opponent(args.level) for _ in game.names]
    table = Table(game, bots, seed=args.seed, time_used=time_used, play_after=patience)
    if args.resume and not game.over:
        table.pause()  # There may be a match on the pile.
    return table


def _opponent(level: str) -> HumanLike | Rival:
    normal = LEVELS["normal"]
    return Rival(reaction=normal.reaction, pace=normal.pace) if level == "rival" else LEVELS[level]
