"""A user's own parts get all that the built-in ones get."""

import re
import warnings
from collections import Counter
from random import Random

import attrs
import pytest

from slapkit import Game, dumps, loads, presets, simulate, to_data
from slapkit.bots import HumanLike
from slapkit.effects import Lock, Pool, Score, Win
from slapkit.patterns import Never, OnTop
from slapkit.testing import check_rules
from slapkit.triggers import OnPlay
from tests.support import twins
from tests.support.helpers import played_at_random, reachable
from tests.support.twins import EightsDo, twinned, undeclared

RULES = {name: preset() for name, preset in presets.ALL.items()}
RULES["ers with all"] = presets.ers(run=True, add_to_ten=True, slap_special=True, strict=True)
RULES["slappy with marriages"] = presets.slappy(same_rank_marriages=True)
each_preset = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
PLUGINS = [cls for cls in vars(twins).values() if getattr(cls, "__module__", "") == twins.__name__]
PLUGINS = [cls for cls in PLUGINS if isinstance(cls, type)]
DOUBTFUL = [
    {},
    {"jokers": 0},
    {"goal": "first_out"},
    {"goal": "slap_out", "slap_in": False},
    {"own_piles": True, "contest": "first_wins"},
    {"own_piles": False, "contest": "last_takes", "refill": "never"},
    {"points_to_win": 5},
]


@each_preset
def test_no_built_in_part_is_left(rules):
    parts = [each for each in reachable(twinned(rules)) if hasattr(each, "describe_with")]
    ours = {type(each).__name__ for each in parts if type(each) not in PLUGINS}
    assert ours <= {"AnyOf", "AllOf", "Not", "Named", "InOrder"}
    assert len(parts) >= 6


@each_preset
def test_the_same_sheet_and_warnings(rules):
    assert twinned(rules).describe() == rules.describe()
    warnings = [rules.evolve(**changes).warnings() for changes in DOUBTFUL]
    assert [twinned(rules).evolve(**changes).warnings() for changes in DOUBTFUL] == warnings
    assert sum(map(len, warnings)) >= 3


@each_preset
@pytest.mark.parametrize("players", [2, 4])
def test_the_same_games_views_narration_and_timings(rules, players):
    def story(rules):
        game = played_at_random(Game.deal(rules, players, seed=players), 200, seed=1)
        assert loads(dumps(game), plugins=PLUGINS) == game
        bot, rng = HumanLike(wrong=0.2), Random(0)
        return [
            (each.events, each.narrate(), seen(view := each.view(0)), bot.decide(view, rng))
            for each in game.replay()
        ]

    def seen(view):
        return to_data(attrs.astuple(view, recurse=False)[2:])

    assert story(twinned(rules)) == story(rules)


@each_preset
def test_the_same_report(rules):
    def figures(rules):
        report = simulate(rules, [HumanLike()] * 3, games=2, seed=1, max_actions=600)
        return attrs.astuple(report, recurse=False)[:-1]

    assert figures(twinned(rules)) == figures(rules)


@pytest.mark.parametrize(
    ("rules", "effect"),
    [
        (presets.irish_snap().evolve(pattern=Never(), goal="slap_out"), Win()),
        (presets.irish_snap(), Lock()),
        (presets.ers(), Score()),
        (presets.ers(), Pool()),
        (presets.ers().evolve(points_to_win=3), Score()),
        (presets.ers().evolve(points_to_win=3), Lock()),
    ],
)
def test_a_trigger_is_judged_by_the_effects_that_it_declares(rules, effect):
    built_in = rules.evolve(triggers=[OnPlay(OnTop("8"), effect)]).warnings()
    assert rules.evolve(triggers=[EightsDo(effect.kind)]).warnings() == built_in
    assert built_in != rules.warnings() or (rules.points_to_win, effect) == (3, Lock())
    silent = rules.evolve(triggers=[undeclared(EightsDo)(effect.kind)])
    assert set(silent.warnings()) <= set(built_in)


@each_preset
def test_twins_that_declare_nothing_play_the_same_games(rules):
    game = played_at_random(Game.deal(rules, 3, seed=3), 200, seed=1)
    twin = Game.deal(twinned(rules, undeclared), 3, seed=3)
    for entry, moment in zip(game.log, list(game.replay())[1:], strict=True):
        twin = twin.apply(entry.action)
        assert (twin.state, twin.narrate()) == (moment.state, moment.narrate())


@each_preset
def test_twins_that_declare_nothing_get_no_new_warning_and_lose_no_rule(rules):
    def words(text):
        return Counter(re.findall(r"\w+", text.lower()))

    silent = twinned(rules, undeclared)
    for changes in DOUBTFUL if rules._has_slapping else [{}, {"points_to_win": 5}]:
        assert set(silent.evolve(**changes).warnings()) <= set(rules.evolve(**changes).warnings())
    assert set(words(rules.describe()) - words(silent.describe())) <= {"none"}


@pytest.mark.slow
@each_preset
def test_what_the_twins_declare_is_true(rules):
    with warnings.catch_warnings(action="ignore"):
        check_rules(twinned(rules), games=8)
