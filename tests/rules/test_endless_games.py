"""Rules whose games do not end get a warning, and following its advice makes them end."""

from random import Random

import pytest

from slapkit import Game, Match, Pattern, Place, deck, presets
from slapkit.effects import GivePile, Pay
from slapkit.patterns import Doubles, Flush, Never, OnTop
from slapkit.testing import check_rules
from slapkit.testing.random_play import careful_action
from slapkit.triggers import OnPileWon, OnPlay
from tests.support.helpers import ERS

IRISH = presets.irish_snap()
PAYS_BACK = {"triggers": [OnPileWon(Pay(1, Place.PILE))]}
BURNS = {"triggers": [OnPileWon(Pay(1, Place.BURNED))]}

# Rules, the remedy in their warning, and that remedy as changes.
ENDLESS = [
    (presets.classic_snap().evolve(pattern=Never()), "add a pattern", {"pattern": Doubles()}),
    (IRISH.evolve(goal="slap_out"), "set slap_in", {"slap_in": True}),
    (IRISH.evolve(goal="slap_out", pattern=Never()), "goal to first_out", {"goal": "first_out"}),
    (ERS.evolve(**PAYS_BACK), "pay to burned", BURNS),
    (ERS.evolve(**PAYS_BACK), "pay to burned", {"time_limit": 60}),
    (ERS.evolve(pattern=~Doubles()), "with &", {"pattern": ~Doubles() & Flush(2)}),
    (ERS.evolve(triggers=[OnPlay(OnTop("red"), GivePile())]), "time_limit", {"time_limit": 60}),
]


def games_that_end(rules):
    ended = 0
    for seed in range(5):
        game, rng = Game.deal(rules.evolve(hand_size=8), 2, seed=seed), Random(seed)
        while not game.over and len(game.log) < 1500:
            game = game.apply(careful_action(game, rng))
        ended += game.over
    return ended


@pytest.mark.parametrize(("rules", "advice", "remedy"), ENDLESS)
def test_the_warning_is_true_and_its_remedy_works(rules, advice, remedy):
    (warning,) = rules.warnings()
    assert advice in warning
    assert games_that_end(rules) <= 1
    assert rules.evolve(**remedy).warnings() == ()
    assert games_that_end(rules.evolve(**remedy)) >= 3  # With so few cards, a deal can loop.


def test_a_plug_in_gets_the_same_warnings_and_check_rules_sees_its_games_go_on():
    class Anything(Pattern):
        matches_alone = deck(jokers=1)

        def matches(self, pile):
            return (Match(self.name, [len(pile) - 1]),) if pile else ()

    rules, built_in = (
        ERS.evolve(pattern=each | Doubles(), triggers=[OnPlay(each, GivePile())])
        for each in (Anything(), OnTop("*"))
    )
    assert rules.warnings() == built_in.warnings() != ()
    with pytest.warns(UserWarning, match="3 of 3 games did not end in 5,200 actions.*time_limit"):
        check_rules(rules, games=1)


def test_check_rules_passes_on_the_advice_of_the_rules():
    with pytest.warns(UserWarning, match="did not end.*set slap_in") as caught:
        check_rules(IRISH.evolve(goal="slap_out"), games=1)
    assert caught[0].filename == __file__
