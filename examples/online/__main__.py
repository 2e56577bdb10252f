"""Serve a slap card game to browsers. Bots fill the seats that nobody takes."""

import argparse
import asyncio
import logging
import os
import sys
import warnings
from pathlib import Path

import slapkit
from examples.online.lobby import Lobby
from examples.online.storage import Saved, Store
from examples.online.table import Pacing, most_players
from slapkit.bots import HumanLike, Rival


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m examples.online", description=__doc__)
    add = parser.add_argument
    add("rules", nargs="?", metavar="RULES", help="a preset or a rules file (default: ers)")
    add("--players", type=int, metavar="N", help="seats at the table (default: 3)")
    add("--host", default="127.0.0.1", help="where to listen (default: this machine only)")
    add("--port", type=int, default=8765, metavar="P", help="0 picks a free one (default: 8765)")
    add("--log", type=Path, metavar="FILE", help="record the game here, and resume it from here")
    add("--reaction", type=float, metavar="S", help="a bot's seconds to slap (default: adapt)")
    add("--pace", type=float, default=1.2, metavar="S", help="a bot's seconds to play (1.2)")
    add("--patience", type=float, default=10, metavar="S", help="seconds to take a turn (10)")
    add("--seed", help="deal the same cards in every game")
    return parser.parse_args(argv)


def fits(game: slapkit.Game, seats: int) -> bool:
    """Under `joining`, newcomers to an earlier game may have made the table larger."""
    dealt = len(game.start.hands)
    return dealt >= seats if game.rules.joining else dealt == seats


def open_lobby(args: argparse.Namespace) -> Lobby:
    store = args.log and Store(args.log)
    saved = store.load() if store else Saved([])
    game = saved.game
    rules = game.rules if game and not args.rules else slapkit.find_rules(args.rules or "ers")
    seats, most = args.players, most_players(rules)
    if seats is None:
        seats = len(game.start.hands if game else saved.players) or min(3, most)
    if not 2 <= seats <= most:
        raise ValueError(f"{rules.name} seats 2 to {most} players here, not {seats}")
    if game and not (game.rules == rules and fits(game, seats)):
        if not game.over:
            raise ValueError(
                f"{args.log} holds an unfinished game of {game.rules.name} "
                f"for {len(game.start.hands)}: "
                "leave out RULES and --players to resume it, or name another log"
            )
        saved = Saved(saved.players)
    if args.reaction is None:
        bot = [Rival(reaction=0.9, pace=args.pace) for _ in range(most)]
    else:
        bot = HumanLike(reaction=args.reaction, spread=args.reaction / 4, pace=args.pace)
    if not 1 <= args.patience <= 3600:
        raise ValueError(f"--patience is from 1 to 3600 seconds, not {args.patience}")
    stand_in = HumanLike(miss=1.0, wrong=0.0, pace=args.patience / 4)
    pacing = Pacing(bot, stand_in, collect_after=args.patience / 5, play_after=args.patience)
    for warning in rules.warnings():
        print(f"warning: {slapkit.printable(warning)}", file=sys.stderr)
    return Lobby(rules, seats, saved, pacing, store=store, seed=args.seed)


async def run(lobby: Lobby, host: str, port: int) -> None:
    try:
        from examples.online.server import listen
    except ModuleNotFoundError as error:
        raise ValueError(f'{error.name} is missing: pip install -e ".[server]"') from None
    try:
        server = await listen(lobby, host, port)
    except (OSError, OverflowError) as error:
        code = getattr(error, "errno", None) or 0
        why = os.strerror(code) if code > 0 else error
        raise ValueError(f"cannot listen on {host} port {port}: {why}") from None
    async with server:
        port = next(iter(server.sockets)).getsockname()[1]
        address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        what = f"{lobby.rules.name} for {len(lobby.players)}{', resumed,' if lobby.playing else ''}"
        print(f"{slapkit.printable(what)} at {address} (Ctrl-C stops it)", flush=True)
        await asyncio.Event().wait()


def main(argv: list[str] | None = None) -> None:
    args = arguments(argv)
    try:
        asyncio.run(run(open_lobby(args), args.host, args.port))
    except (ValueError, OSError) as error:  # slapkit's complaints about input are ValueErrors.
        sys.exit(f"error: {slapkit.printable(str(error))}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    # Browsers open spare connections and drop them, and each would print a traceback.
    logging.getLogger("websockets.server").addFilter(lambda log: "handshake" not in log.msg)
    main()
