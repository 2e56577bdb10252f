"""The `slapkit` command and its options."""

import argparse
import math
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from slapkit import __version__, presets
from slapkit.cli import commands
from slapkit.cli.commands import complain
from slapkit.cli.plugins import plugins_from
from slapkit.cli.simulate import add_bot_options, simulate_command
from slapkit.errors import InvalidValue, LogWarning, SlapkitError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        arguments = parser().parse_args(argv)
        with warnings.catch_warnings(action="always", category=LogWarning):
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            arguments.parts = plugins_from(arguments.plugins)
            arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except SlapkitError as error:
        if isinstance(error, InvalidValue) and error.missing_plugins:
            advice = "To use parts of your own, name their file with --plugins"
            error = InvalidValue(f"{error.problem}. {advice}", where=error.where)
        complain(str(error))
        return 1
    return 0


_RULES = f"a preset ({', '.join(presets.ALL)}), or a .toml or .json rules file"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help)")
        raise SystemExit(2)


def parser() -> argparse.ArgumentParser:
    """Return a parser whose result has the command to call as `run`."""
    top = _Parser(prog="slapkit", description="Play, explain and study slap card games.")
    top.add_argument("--version", action="version", version=f"slapkit {__version__}")
    subparsers = top.add_subparsers(
        required=True, metavar="{demo,play,serve,rules,replay,simulate,schema}"
    )

    demo = subparsers.add_parser("demo", help="play a game between bots, and tell it")
    demo.add_argument("rules", nargs="?", default="ers", metavar="RULES", help=_RULES)
    _add_game_options(demo)
    demo.add_argument("--save", metavar="FILE", help="write the game's log here")
    demo.set_defaults(run=commands.demo)

    _add_play_options(subparsers.add_parser("play", help="play against bots, in the terminal"))
    _add_serve_options(subparsers.add_parser("serve", help="serve a game to browsers and phones"))

    rules = subparsers.add_parser("rules", help="print a rule sheet")
    rules.add_argument("rules", metavar="RULES", help=_RULES)
    rules.set_defaults(run=commands.rule_sheet)

    replay = subparsers.add_parser("replay", help="verify a log, and tell its game")
    replay.add_argument("file", metavar="FILE", help="a log")
    replay.add_argument("--seat", type=int, metavar="N", help="add the cards that this seat sees")
    replay.add_argument("--recover", action="store_true", help="accept a last line cut short")
    replay.add_argument(
        "--speed",
        type=_positive,
        metavar="N",
        help="tell it at N times the pace that it was played at",
    )
    replay.set_defaults(run=commands.replay)

    simulate = subparsers.add_parser("simulate", help="play many games, and compare rules")
    simulate.add_argument("rules", nargs="+", metavar="RULES", help=_RULES)
    _add_game_options(simulate)
    simulate.add_argument("--games", type=_count, default=1000, metavar="N", help="default: 1000")
    simulate.add_argument("--jobs", type=_count, default=1, metavar="J", help="processes to use")
    simulate.add_argument("--json", action="store_true", help="print JSON instead of a table")
    simulate.add_argument("--csv", metavar="FILE", help="write a row for each game here")
    simulate.add_argument("--plot", metavar="FILE", help="draw a picture (.png, .svg or .pdf)")
    add_bot_options(simulate)
    simulate.set_defaults(run=simulate_command)

    schema = subparsers.add_parser("schema", help="print a JSON Schema")
    names = ("rules", "view", "event", "action", "news", "message")
    schema.add_argument(
        "name", type=str.lower, choices=names, metavar="NAME", help=", ".join(names)
    )
    schema.set_defaults(run=commands.schema)

    for command in subparsers.choices.values():
        command.add_argument(
            "--plugins",
            action="append",
            default=[],
            metavar="FILE_OR_MODULE",
            help="run this Python code, and offer the parts that it defines",
        )
    return top


def _add_play_options(play: argparse.ArgumentParser) -> None:
    add = play.add_argument
    add("rules", nargs="?", default="ers", metavar="RULES", help=_RULES)
    add("--players", type=_count, default=2, metavar="N", help="seats, with yours (default: 2)")
    skill = "the bots' skill (default: rival, which adapts to yours)"
    add("--level", choices=["rival", "easy", "normal", "hard"], help=skill)
    add("--name", default="Player", help="your name (default: Player)")
    add("--patience", type=_positive, metavar="S", help="seconds for a turn (10 in a timed game)")
    add("--seed", type=int, metavar="S", help="repeat the deals")
    add("--logs", type=Path, default=Path(), metavar="FOLDER", help="where to save (default: .)")
    add("--resume", type=Path, metavar="LOG", help="go on with a saved game, its rules and seats")
    play.set_defaults(run=partial(_run_app, "terminal", "terminal", ["textual"]))


def _add_serve_options(serve: argparse.ArgumentParser) -> None:
    add = serve.add_argument
    add("rules", nargs="?", metavar="RULES", help=_RULES)
    add("--players", type=int, metavar="N", help="seats at the table (default: 3)")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets in phones (default: this machine only)")
    add("--port", type=int, default=8765, metavar="P", help="0 picks a free one (default: 8765)")
    add("--log", type=Path, metavar="FILE", help="record the game here, and resume it from here")
    add("--reaction", type=float, metavar="S", help="a bot's seconds to slap (default: adapt)")
    add("--pace", type=float, default=1.2, metavar="S", help="a bot's seconds to play (1.2)")
    add("--patience", type=float, default=10, metavar="S", help="seconds to take a turn (10)")
    add("--seed", help="deal the same cards in every game")
    serve.set_defaults(run=partial(_run_app, "browser", "server", ["websockets", "filelock"]))


def _run_app(app: str, extra: str, libraries: list[str], arguments: argparse.Namespace) -> None:
    for library in libraries:
        if find_spec(library) is None:
            raise InvalidValue(
                f"this command needs {library}: install slapkit with the extra `{extra}`"
            )
    import_module(f"slapkit.apps.{app}.command").run(arguments)


def _add_game_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--players", type=_count, default=2, metavar="N", help="default: 2")
    command.add_argument("--seed", type=int, metavar="S", help="default: a new one, which is shown")
    command.add_argument(
        "--max-actions",
        type=_count,
        default=100_000,
        metavar="N",
        help="give up on a game after this many (default: 100000)",
    )


def _positive(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"must be a number above 0, such as 1 or 2.5, not {text!r}")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)
