"""The commands that tell a game or its rules. Users' text must stay text in a terminal."""

import json
import secrets
import shutil
import sys
import textwrap
import time
from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import TextIO

import slapkit
from slapkit._support.english import counted, listed, printable
from slapkit.bots import HumanLike, autoplay
from slapkit.card import Card
from slapkit.errors import InvalidValue
from slapkit.events import PileWon, Played
from slapkit.game import Game
from slapkit.narration.names import Wording
from slapkit.rules import Rules
from slapkit.view import View

_NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
_LONGEST_WAIT = 1e6  # `time.sleep` overflows on what a tiny --speed would ask of it.


def chosen_seed(arguments: Namespace) -> int:
    """Return the seed that was asked for, or a new one that is short enough to type again."""
    return secrets.randbelow(1_000_000) if arguments.seed is None else int(arguments.seed)


def chosen_rules(name: str, arguments: Namespace) -> Rules:
    """Return the rules that were named, and print their warnings."""
    return _with_warnings(slapkit.find_rules(name, plugins=arguments.parts))


def _with_warnings(rules: Rules) -> Rules:
    for warning in rules.warnings():
        complain(f"warning: {warning}")
    return rules


def demo(arguments: Namespace) -> None:
    """Play a whole game between bots."""
    players, seed = arguments.players, chosen_seed(arguments)
    names = _NAMES[:players] if players <= len(_NAMES) else players
    start = Game.deal(chosen_rules(arguments.rules, arguments), names, seed=seed)
    games = autoplay(start, [HumanLike()] * players, seed=seed, max_actions=arguments.max_actions)
    if arguments.save:  # Saved first, so that a reader who stops early still gets the whole log.
        end = deque(games, maxlen=1)[0]
        slapkit.save(end, arguments.save)
        games = islice(end.replay(), 1, None)
    say(f"{_title(start)} (seed {seed})")
    _tell(start, games, None)


def replay(arguments: Namespace) -> None:
    """Verify a log, then tell its game."""
    game = slapkit.load(arguments.file, plugins=arguments.parts, recover=arguments.recover)
    game.view(arguments.seat)  # Refuse a seat that does not exist before saying anything.
    if arguments.speed and all(entry.at is None for entry in game.log):
        raise InvalidValue(
            f"{arguments.file} has no times, which only a Host records: replay it without --speed"
        )
    _with_warnings(game.rules)
    games = game.replay()
    start = next(games)
    say(f"{_title(start)} (verified: {counted(len(game.log), 'action')})")
    _tell(start, _paced(games, arguments.speed) if arguments.speed else games, arguments.seat)


def _paced(games: Iterable[Game], speed: float) -> Iterator[Game]:
    """Yield each game when its last action is due. An action with no time is due at once."""
    previous = None
    for game in games:
        if (at := game.log[-1].at) is not None:
            if previous is not None and at > previous:
                sys.stdout.flush()  # Or a pipe would get the whole game at the end.
                time.sleep(min((at - previous) / speed, _LONGEST_WAIT))
            previous = at
        yield game


def rule_sheet(arguments: Namespace) -> None:
    """Print the rules for players."""
    width = max(40, min(shutil.get_terminal_size().columns, 100))
    for paragraph in chosen_rules(arguments.rules, arguments).describe().split("\n"):
        indent = "    " if paragraph.startswith("  - ") else "  "
        for line in textwrap.wrap(paragraph, width, subsequent_indent=indent) or [""]:
            say(line)


def schema(arguments: Namespace) -> None:
    """Print a JSON Schema."""
    kind = getattr(slapkit, arguments.name.title(), arguments.name)
    print(json.dumps(slapkit.json_schema(kind, plugins=arguments.parts), indent=2))


def _title(game: Game) -> str:
    return f"{game.rules.name}: {listed(Wording().seats(game.names))}"


def _tell(start: Game, later: Iterable[Game], seat: int | None) -> None:
    game, before = start, start.view(seat)
    _say_standings(before)
    _say_fronts(before, (None,) * len(game.names))
    for game in later:
        view = game.view(seat)
        entry = game.log[-1]
        remarks = ["(This move was automatic.)"] * entry.automatic
        remarks += [f"(Note: {entry.note})"] * bool(entry.note)
        say(" ".join([*_call(view), *game.narrate(), *remarks]))
        if not view.over:
            if any(isinstance(event, PileWon) for event in view.events):
                _say_standings(view)
            _say_fronts(view, before.fronts)
        before = view
    if not game.over:
        say(f"The game stops here, with no winner after {counted(len(game.log), 'action')}.")


def _call(view: View) -> list[str]:
    if view.call and any(isinstance(event, Played) for event in view.events):
        return [f'"{view.rules.name_of(view.call) or view.call.name.capitalize()}!"']
    return []


def _say_standings(view: View) -> None:
    wording = Wording(rules=view.rules)
    names = wording.seats(view.names)
    stacks = view.hand_sizes, view.reserve_sizes, map(len, view.piles)
    held = map(sum, zip_longest(*stacks, fillvalue=0))
    piles = zip(
        ["the pool has", *map("{} has".format, names)], [view.pool, *view.piles], strict=False
    )
    lines = {
        "Cards": zip(names, held, strict=True),
        "Points": zip(names, view.scores, strict=False),
        "Showing": [(name, wording.card(pile[-1])) for name, pile in piles if pile],
    }
    for title, pairs in lines.items():
        if line := ", ".join(f"{name} {value}" for name, value in pairs):
            say(f"    {title}: {line}")
    say()


def _say_fronts(view: View, before: Iterable[Card | None]) -> None:
    names = Wording().seats(view.names)
    news = [
        f"{view.rules.name_of(card) or card} at the front of {names[seat]}'s hand"
        for seat, (card, was) in enumerate(zip_longest(view.fronts, before))
        if card is not None and card != was
    ]
    if news and view.seat is not None:
        say(f"    {names[view.seat]} sees {listed(news)}.")


_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def say(line: str = "", stream: TextIO | None = None) -> None:
    """Print one line. Escape control characters, and any that the stream cannot encode."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        line = line.translate(_SUIT_LETTERS)
    print(printable(line).encode(encoding, "backslashreplace").decode(encoding), file=stream)


def complain(message: str) -> None:
    """Print one line on standard error."""
    say(f"slapkit: {message}", sys.stderr)
