"""`slapkit serve`: sets up a lobby from the command's options, and serves it."""

import asyncio
import logging
import os
import socket
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path

from filelock import FileLock, Timeout

from slapkit import Game, InvalidValue, Rules, find_rules, printable
from slapkit.apps.browser.lobby import Lobby, most_players
from slapkit.apps.browser.server import listen
from slapkit.apps.browser.storage import Saved, Store
from slapkit.bots import HumanLike, Rival


def run(args: Namespace) -> None:
    # Browsers open spare connections and drop them, and each would print a traceback.
    logging.getLogger("websockets.server").addFilter(lambda log: "handshake" not in log.msg)
    with suppress(KeyboardInterrupt), _only_server_of(args.log):
        asyncio.run(_serve(open_lobby(args), args.host, args.port))


@contextmanager
def _only_server_of(log: Path | None) -> Iterator[None]:
    """Lock a log, as two servers would give its players each other's hands. A crash unlocks it."""
    if log is None or not os.access(log.parent, os.W_OK):  # Loading says what is wrong with it.
        yield
        return
    lock = FileLock(f"{log.resolve()}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InvalidValue(f"another server is using {log}: stop it, or name another log") from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, and deletes the file when it is released.
            Path(lock.lock_file).unlink()
        lock.release()


def open_lobby(args: Namespace) -> Lobby:
    store = Store(args.log, args.parts) if args.log else None
    saved = store.load() if store else Saved([])
    game = saved.game
    if game and not args.rules:
        rules = game.rules
    else:
        rules = find_rules(args.rules or "ers", plugins=args.parts)
    seats, most = args.players, most_players(rules)
    if seats is None:
        seats = len(game.start.hands if game else saved.players) or min(3, most)
    if not 2 <= seats <= most:
        raise InvalidValue(f"{rules.name} seats 2 to {most} players here, not {seats}")
    if game and not _fits(game, rules, seats):
        if not game.over:
            raise InvalidValue(
                f"{args.log} holds an unfinished game of {game.rules.name} "
                f"for {len(game.start.hands)}: "
                "leave out RULES and --players to resume it, or name another log"
            )
        saved = replace(saved, game=None, lineup=(), earlier_games=(), choices={})
    if args.rules and rules.time_limit != saved.rules_limit:
        saved = replace(saved, choices={}, rules_limit=rules.time_limit)
    if not 1 <= args.patience <= 3600:
        raise InvalidValue(f"--patience is from 1 to 3600 seconds, not {args.patience}")
    options = {
        "bots": [_bot(args.reaction, args.pace) for _ in range(most)],
        "stand_in": HumanLike(miss=1.0, wrong=0.0, pace=args.patience / 4),
        "collect_after": args.patience / 5,
        "play_after": args.patience,
    }
    for warning in rules.warnings():
        warnings.warn(warning, stacklevel=1)
    return Lobby(rules, seats, saved, options, store=store, seed=args.seed)


def _bot(reaction: float | None, pace: float) -> Rival | HumanLike:
    if reaction is None:
        return Rival(reaction=0.9, pace=pace)
    return HumanLike(reaction=reaction, spread=reaction / 4, pace=pace)


def _fits(game: Game, rules: Rules, seats: int) -> bool:
    """The players may have chosen a time limit, and newcomers may have made the table larger."""
    dealt, same = len(game.start.hands), game.rules.evolve(time_limit=rules.time_limit) == rules
    return same and (dealt >= seats if rules.joining else dealt == seats)


async def _serve(lobby: Lobby, host: str, port: int) -> None:
    try:
        server = await listen(lobby, host, port)
    except (OSError, OverflowError) as error:
        code = getattr(error, "errno", None) or 0
        # A name that is unknown has a number too, but from another list than the system's errors.
        why = os.strerror(code) if code > 0 and not isinstance(error, socket.gaierror) else error
        raise InvalidValue(f"cannot listen on {host} port {port}: {why}") from None
    bound, port, *_ = next(iter(server.sockets)).getsockname()
    if ip_address(bound).is_unspecified:
        host = _address_on_the_network(bound)
    address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    what = f"{lobby.rules.name} for {len(lobby.players)}{', resumed,' if lobby.playing else ''}"
    line, encoding = f"{printable(what)} at {address} (Ctrl-C stops it)", sys.stdout.encoding
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    try:
        await asyncio.Event().wait()
    finally:
        # A connection may arrive just as the server stops, and asyncio would print a traceback.
        # Closing the server would print another, so that is left to the end of the process.
        asyncio.get_running_loop().set_exception_handler(lambda loop, context: None)


def _address_on_the_network(everywhere: str) -> str:
    """Return the address at which other devices reach this one, or loopback if it has none."""
    # Connecting a UDP socket sends nothing. It only picks the route to these example addresses.
    family, elsewhere, loopback = (
        (socket.AF_INET6, "2001:db8::1", "::1")
        if ":" in everywhere
        else (socket.AF_INET, "192.0.2.1", "127.0.0.1")
    )
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((elsewhere, 9))
        return str(probe.getsockname()[0])
    return loopback
