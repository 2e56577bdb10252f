"""Narration of own piles, duels, points and cards that have names."""

import gettext
from importlib.resources import files

import pytest

from slapkit import Game, InvalidValue, narrate, presets
from slapkit.effects import Score
from slapkit.patterns import AnyPair, Anywhere, Joker, OnTop, SuitTotal
from slapkit.penalties import Burn, LosePoints
from slapkit.triggers import OnPileWon
from tests.support.helpers import ERS, run

FRENCH = gettext.translation("slapkit", files("slapkit") / "locale", ["fr"])
SNAP, FRUIT, TOTEM = presets.classic_snap(), presets.fruit_bell(), presets.totem()
POINTS = ERS.evolve(points_to_win=9, wrong_slap=LosePoints(), triggers=[OnPileWon(Score(2))])
TACO = ERS.evolve(card_names={"2": "taco", "3": "{name} %s", "JK": "gorilla"})


def played(rules, hands, script):
    hands = hands.split("|")
    return run(Game.from_hands(rules, hands, names=["Ada", "Bo", "Cy"][: len(hands)]), script)


@pytest.mark.parametrize(
    ("rules", "hands", "script", "said"),
    [
        (SNAP, "7H 2C|7S 3C", "p0 p1 s0", "Ada slaps the pair and takes 2 cards."),
        (SNAP, "7H 2C|7S|7D", "p0 p1 p2 s0", "Ada slaps the 7♥ 7♠ 7♦ and takes 3 cards."),
        (SNAP, "7H 2C|9S 3C|7D 4C", "p0 p1 p2 s0 s1", "Bo slaps, but no new card has been played."),
        (SNAP, "7H 2C|9S", "p0 s0", "nothing matches. Ada puts 1 face-up card in the pool."),
        (SNAP, "7H|9S 3C", "p0 p1 p0", "Ada takes back 1 face-up card as a new hand. Ada shuffles"),
        (TOTEM, "7H 2C|7S 3C", "p0 p1 s0", "Ada slaps the pair and wins the duel. Bo loses the "),
        (TOTEM, "7H 2C|7S 3C|4C", "p0 p1 s2", "Cy slaps, but is not in a duel."),
        (TOTEM, "7H 2C|JK 3C", "p0 p1 s0", "Ada slaps the joker and plays next. Ada puts 1 face"),
        (FRUIT, "3D 2C|2D", "p0", "Ada plays 3 bananas."),
        (FRUIT, "4D 2C|5C AD|AD 3C", "p0 p1 p2 s0", "slaps the 5 bananas and 5 limes and takes 3"),
        (FRUIT.evolve(card_names={}), "5D 2C|2D", "p0 s1", "Bo slaps the suit total and takes 1"),
        (POINTS, "7H 2C|7S 3C", "p0 s1", "Bo loses 1 point, and now has -1."),
        (POINTS, "7H 2C|7S 3C", "p0 s1 p1 s1", "Bo scores 2 points, and now has 1."),
        (TACO, "3H 2C|7S", "p0", "Ada plays {name} %s."),
        (TACO.evolve(wrong_slap=Burn(face_up=True)), "7H|2C 4C", "p0 s1", "Bo burns taco, face up"),
        (TACO.evolve(pattern=Joker()), "JK 2C|7S", "p0 s1", "Bo slaps the gorilla and"),
        (TACO.evolve(pattern=OnTop("2 7")), "2C 4C|7S", "p0 p1 s0", "slaps the taco, 7♠ and"),
        (SNAP.evolve(pattern=Anywhere("K")), "KC 4C|7S", "p0 p1 s0", "slaps the match and"),
        (
            SNAP.evolve(pattern=Anywhere("K") & AnyPair("suit") | SuitTotal(30)),
            "KC 4C|7H|9C",
            "p0 p1 p2 s0",
            "Ada slaps the pair and takes 2 cards.",
        ),
    ],
)
def test_what_is_said(rules, hands, script, said):
    game = played(rules, hands, script)
    assert said in " ".join(game.narrate())
    assert game.view(None).narrate() == game.narrate()


def test_the_fruit_has_french_names():
    game = played(FRUIT, "4D 2C|AD 3C", "p0 p1 s0")
    assert narrate(game.history(), game.names, rules=FRUIT, you=0, translations=FRENCH) == (
        "Vous jouez 4 bananes.",
        "Bo joue 1 banane.",
        "Vous tapez (5 bananes) et prenez 2 cartes.",
    )


def test_rules_must_be_rules():
    with pytest.raises(InvalidValue, match="the rules must be"):
        narrate([], ["Ada"], rules="fruit_bell")
