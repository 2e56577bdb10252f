"""Whole games of each preset, which must never change.

After adding a preset, write its files with `python -m tests.compatibility.test_golden`. That
never touches a file that exists.
"""

from random import Random

import pytest

import slapkit
from slapkit import Game, Leave, load, presets
from slapkit.testing.random_play import random_action
from tests.support.helpers import ROOT

GOLDEN = ROOT / "tests" / "golden"
LOGS = ROOT / "tests" / "fixtures"


def playthrough(name):
    """Play a small deal to its end, with fouls but with nobody leaving."""
    rules = presets.ALL[name]()
    rules = rules.evolve(hand_size=rules.hand_size or 7)
    game, rng = Game.deal(rules, ["Ada", "Bo", "Cy"], seed=name), Random(name)
    while not game.over:
        if not isinstance(action := random_action(game, rng), Leave):
            game = game.apply(action)
    return game


def told(game):
    lines = []
    for moment in game.replay():
        lines += [*moment.narrate(), f"    {moment.view(None).hand_sizes}, turn {moment.turn}"]
    return lines


def full_deal(name):
    game, rng = Game.deal(presets.ALL[name](), ["Zoë", "Bo", "Cy"], seed=1), Random(1)
    while len(game.log) < 120 and not game.over:
        game = game.apply(random_action(game, rng))
    return game


@pytest.mark.parametrize("name", presets.ALL)
def test_every_preset_plays_its_golden_game(name):
    # A file may begin with the rule sheet, which a release is free to reword, and a blank line.
    golden = (GOLDEN / f"{name}.txt").read_text(encoding="utf-8")
    *lines, state = golden.rpartition("\n\n")[2].splitlines()
    game = playthrough(name)
    # The files do not say why a game ended.
    said = [line.replace(" got rid of every card, and wins", " wins") for line in told(game)]
    assert (said, game.state) == (lines, eval(state, vars(slapkit)))


@pytest.mark.parametrize("name", presets.ALL)
def test_every_preset_has_a_log_that_loads(name):
    (path,) = LOGS.glob(f"logs-v*/{name}.jsonl")
    assert load(path) == full_deal(name)


if __name__ == "__main__":
    for name in presets.ALL:
        if not (path := GOLDEN / f"{name}.txt").exists():
            game = playthrough(name)
            path.write_text("\n".join([*told(game), repr(game.state), ""]), "utf-8", newline="\n")
            slapkit.save(full_deal(name), max(LOGS.glob("logs-v*")) / f"{name}.jsonl")
