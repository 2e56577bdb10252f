"""Rules that are nested as deeply as the limit allows take no exponential work."""

import sys
from itertools import count

import pytest

from slapkit import Game, dumps_rules, presets
from slapkit.patterns import Doubles, Sandwich
from slapkit.patterns.base import Not
from slapkit.penalties import Burn, FromNth, OncePerCard, WhenEmpty

ROUND_A_PATTERN = {
    "not": lambda inner: Not(Not(inner)),
    "named": lambda inner: (~inner).named("x"),
    "condition": lambda inner: (~inner).as_condition(),
    "or": lambda inner: ~inner | Sandwich(),
    "and": lambda inner: Sandwich() & ~inner,
    "both": lambda inner: (inner | Sandwich()) & Doubles(),
}
ROUND_A_PENALTY = {
    "nth": lambda inner: FromNth(2, inner),
    "once": OncePerCard,
    "empty": WhenEmpty,
    "in_order": lambda inner: OncePerCard(inner) + Burn(),
}


def calls_to_use(**changes):
    rules, calls = presets.ers().evolve(**changes), count()
    sys.setprofile(lambda *_: next(calls))
    try:
        rules.describe(), rules.warnings(), dumps_rules(rules), rules.explain("7C 7D 7H")
        Game.from_hands(rules, ["7C 2C 3C", "7D 4D"]).play(0).slap(0).play(1).slap(1).narrate()
    finally:
        sys.setprofile(None)
    return next(calls)


@pytest.mark.parametrize("kind", [*ROUND_A_PATTERN, *ROUND_A_PENALTY])
def test_twice_the_depth_takes_at_most_eight_times_the_work(kind):
    wrap = (ROUND_A_PATTERN | ROUND_A_PENALTY)[kind]
    key, part = ("pattern", Doubles()) if kind in ROUND_A_PATTERN else ("wrong_slap", Burn())
    parts = [part := wrap(part) for _ in range(18)]
    assert calls_to_use(**{key: parts[17]}) < 8 * calls_to_use(**{key: parts[8]})
