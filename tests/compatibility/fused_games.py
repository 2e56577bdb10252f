"""Games in which release 0.3.0 reported as one match what later releases report as several.

Run under 0.3.0, this wrote `tests/fixtures/release-0.3.0-fused`.
"""

import json
from pathlib import Path
from random import Random

import attrs

from slapkit import Game, Host, Pattern, Slap, State, dumps, presets
from slapkit.bots import HumanLike
from slapkit.patterns import AnyPair, Anywhere, Doubles, Flush, Joker, OnTop, Sandwich, predicate
from slapkit.testing.random_play import random_action

FOLDER = Path(__file__).parents[1] / "fixtures" / "release-0.3.0-fused"


@predicate
def two_alike(tops):
    return len({card.rank for card in tops}) < len(tops)


@attrs.frozen
class Deep(Pattern):
    """Passes on another pattern's matches, in a pile of three or more."""

    pattern: Pattern

    def matches(self, pile):
        return self.pattern.matches(pile) if len(pile) > 2 else ()


PLUGINS = [two_alike, Deep]
ERS, TOTEM = presets.ers(), presets.totem().evolve(pack="A 2 3", jokers=1)
TWO_PAIRS = State(hands=["2C", "3C", "2D", "3D"]).with_piles(["7H", "9D", "7S", "9C"])
RULES = {
    "condition": ERS.evolve(pattern=ERS.pattern & ~OnTop("7H/7D"), pack="A 2 7 8 Q K"),
    "nested": ERS.evolve(
        pattern=(((Doubles() & ~Joker()) | Sandwich()) & Flush(2)) | (~Flush(2) & Anywhere("KS")),
        pack="2H 2H 2H 2H 3H 3H 3S 3S KS",
    ),
    "duel": TOTEM.evolve(pattern=AnyPair() & ~Anywhere("JK")),
    "named": TOTEM.evolve(
        pattern=AnyPair().named("twins") | (Joker() | AnyPair("suit")).named("x")
    ),
    "plug_in": presets.classic_snap().evolve(pattern=Deep(AnyPair().named("x")), pack="A 2 3"),
    "predicate": TOTEM.evolve(pattern=two_alike),
}


def played(rules):
    game, rng = Game.deal(rules, 4, seed=1), Random(1)
    if rules.own_piles:
        game = Game.from_state(rules, TWO_PAIRS.evolve(hands=game.state.hands, secret="s")).slap(0)
    while not game.over and len(game.log) < 150:
        game = game.apply(random_action(game, rng))
    return game


def hosted(rules):
    """Return a host in a race for two pairs, in which seat 0 has slapped."""
    host = Host(Game.from_state(rules, TWO_PAIRS), now=0, lag={1: 0.25}, bots={3: HumanLike()})
    host.submit(Slap(0, seen=0), at=0.125)
    return host


if __name__ == "__main__":
    files = {f"{name}.jsonl": dumps(played(rules)) for name, rules in RULES.items()}
    for name in ("duel", "predicate"):
        files[f"{name}-host.json"] = json.dumps(hosted(RULES[name]).snapshot()) + "\n"
        files[f"{name}-host.jsonl"] = dumps(hosted(RULES[name]).game)
    files["duel-referee.json"] = json.dumps(hosted(RULES["duel"]).referee.snapshot()) + "\n"
    FOLDER.mkdir()
    for name, content in files.items():
        (FOLDER / name).write_text(content, encoding="utf-8", newline="\n")
