"""Short ways to set a table and to read one."""

import gc
import subprocess
import sys
from collections import Counter
from enum import Enum
from pathlib import Path
from random import Random
from types import FunctionType

import attrs

from slapkit import (
    Blunder,
    CallTime,
    Collect,
    Game,
    Join,
    Leave,
    Play,
    Rules,
    Slap,
    Source,
    presets,
)
from slapkit.formats.read_logs import NEWEST
from slapkit.testing.random_play import random_action

ROOT = Path(__file__).parents[2]
VERSION = f'"version": {NEWEST}'
ERS = presets.ers()
SLAPPY = presets.slappy()

_ACTIONS = {"p": Play, "s": Slap, "c": Collect, "l": Leave, "r": lambda s: Play(s, Source.RESERVE)}
_ACTIONS |= {"b": Blunder, "t": CallTime, "j": lambda seat: Join(seat, "Newcomer")}


def table(hands, script="", rules=ERS, *, reserves=None, first=0, clockwise=True, **changes):
    """Deal hands separated by `|`, with some rules changed, and run a script."""
    game = Game.from_hands(
        rules.evolve(**changes),
        hands.split("|"),
        reserves=reserves and reserves.split("|"),
        first=first,
        clockwise=clockwise,
    )
    return run(game, script)


def run(game, script):
    """Apply words such as `p0`: the first letter of an action, as in `_ACTIONS`, and a seat."""
    for word in script.split():
        game = game.apply(_ACTIONS[word[0]](int(word[1:])))
    return game


def text(cards):
    return " ".join(card.code for card in cards)


def hands(game):
    return "|".join(map(text, game.state.hands))


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def all_cards(state):
    return Counter(sum(state.hands + state.reserves, state.pile + state.burned + state.discards))


def played_at_random(game, actions, seed=0):
    rng = Random(seed)
    while len(game.log) < actions and not game.over:
        game = game.apply(random_action(game, rng))
    return game


def endless(actions):
    """Return a game of any length: one seat always slaps back the pair that was played."""
    game = table("7H 7C 7H 7C|7S 7D 7S 7D")
    slaps = [Slap(0), Slap(1)]
    for _ in range(actions):
        sizes = [len(hand) for hand in game.state.hands]
        game = game.apply(slaps[sizes.index(min(sizes))] if game.slappable else game.moves[0])
    return game


def reachable(value):
    """Yield every object that a value holds, code and enums aside."""
    seen, stack = set(), [value]
    while stack:
        item = stack.pop()
        if id(item) not in seen and not isinstance(item, type | Enum | FunctionType):
            seen.add(id(item))
            yield item
            held = gc.get_referents(item)
            if isinstance(item, Rules):  # Its dict is only where cached_property keeps results.
                held = [*vars(item).values(), *attrs.astuple(item, recurse=False)]
            stack += held


def python(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", "cwd": ROOT, "timeout": 300} | options
    return subprocess.run([sys.executable, *map(str, arguments)], **options)
