"""Sheets and warnings go by what parts declare, and `check_rules` holds parts to that."""

import warnings

import attrs
import pytest
from hypothesis import given, settings

from slapkit import (
    ChallengePolicy,
    Pattern,
    Penalty,
    Place,
    Rules,
    RulesError,
    Taken,
    Trigger,
    cards,
    deck,
    patterns,
    penalties,
    presets,
    testing,
)
from slapkit.challenges import FaceCards, NoChallenge
from slapkit.effects import For, GivePile, Lock, Pay, Pool, Reverse, Score, Who
from slapkit.events import PileWon, Played
from slapkit.patterns import Anywhere, Doubles, Flush, Joker, OnTop, TopBottom, predicate
from slapkit.penalties import Burn, FromNth, GiveCards, LosePoints, NoPenalty, PayEach, PoolPile
from slapkit.testing import RulesCheckFailed, check_rules
from slapkit.triggers import OnPileWon, OnPlay, OnSlap
from tests.support.helpers import ERS, table
from tests.support.plugins import Spades
from tests.support.twins import undeclared

SNAP, IRISH, FRUIT = presets.classic_snap(), presets.irish_snap(), presets.fruit_bell()


def claiming(cls, **declarations):
    return type("Own", (cls,), declarations)


@attrs.frozen
class Doubling(Penalty):
    def sanctions(self, foul):
        yield Pay(2 ** (foul.nth - 1), Place.BURNED)


@attrs.frozen
class PoolsTheSecondTime(Penalty):
    def sanctions(self, foul):
        return [Pool()] * (foul.nth == 2)


@attrs.frozen
class ScoresRarely(Trigger):
    def effects(self, cue):
        return [Score(5)] * (len(cue.pile) == 17)


@attrs.frozen
class UnlessCollected(Trigger):
    def effects(self, cue):
        return [Reverse()] * (isinstance(cue.event, PileWon) and cue.event.how != Taken.COLLECTED)


@predicate
def pair_and_no_joker(tops):
    return len(tops) > 1 and tops[-1].rank == tops[-2].rank and all(card.suit for card in tops)


@pytest.mark.parametrize(
    "rules",
    [
        ERS.evolve(wrong_slap=Doubling()),
        ERS.evolve(triggers=[ScoresRarely()], points_to_win=5),
        ERS.evolve(wrong_slap=Burn() + Doubling(), points_to_win=5),
        IRISH.evolve(triggers=[UnlessCollected()]),
        FRUIT.evolve(pattern=pair_and_no_joker),
        SNAP.evolve(pattern=patterns.Never(), wrong_slap=Doubling()),
        ERS.evolve(triggers=[claiming(ScoresRarely, possible_effects=(Pay(1, 5),))()]),
        ERS.evolve(triggers=[OnPlay(OnTop("8"), Pay(1, Place.PILE))]),
        ERS.evolve(triggers=[OnSlap(OnTop("*"), [GivePile(), Pay(1, Place.PILE)])]),
        ERS.evolve(triggers=[OnPlay(OnTop("QS"), GivePile())]),
        ERS.evolve(pattern=~undeclared(Doubles)()),
    ],
)
def test_no_warning_is_given_that_is_not_certain(rules):
    assert rules.warnings() == ()


def test_what_one_part_declares_counts_beside_a_part_that_declares_nothing():
    (warning,) = IRISH.evolve(wrong_slap=Doubling() + FromNth(2, Burn())).warnings()
    assert "takes cards from the offender" in warning
    assert "Nobody can reach" in ERS.evolve(points_to_win=5, wrong_slap=LosePoints()).warnings()[0]


@pytest.mark.parametrize(
    ("words", "true_of", "untrue_of"),
    [
        ("top card of the pool", {"wrong_slap": PoolsTheSecondTime()}, {}),
        ("top card of the pool", {"wrong_slap": Burn(face_up=True)}, {"wrong_slap": Burn()}),
        ("is the newest", {"pattern": OnTop("A J", either_order=True)}, {}),
        ("is the newest", {"pattern": Anywhere("K") & Doubles()}, {"pattern": ~Anywhere("K")}),
        ("which wrongs", {"wrong_slap": Burn() + Doubling()}, {"wrong_slap": Burn() + PayEach()}),
        ("which wrongs", {"wrong_slap": Burn() + GiveCards()}, {"wrong_slap": Burn()}),
        ("is put out", {"triggers": [ScoresRarely()]}, {"triggers": [OnPileWon(Reverse())]}),
        ("any discards", {"triggers": [OnPileWon(For(Who.NEXT, Pay(1)))]}, {"wrong_slap": Burn()}),
        ("takes over their", {"challenge": Spades(pass_on=True)}, {"challenge": Spades()}),
        ("Challenges", {"challenge": FaceCards()}, {"challenge": FaceCards(), "pack": "2 3 4"}),
        ("jack 1, queen 2", {"challenge": FaceCards()}, {"challenge": FaceCards(), "pack": "2 J"}),
        ("Any ten", *({"challenge": FaceCards(cancel="10"), "pack": p} for p in ("10 J", "9 J"))),
    ],
)
def test_a_sheet_is_true_whatever_its_parts_do(words, true_of, untrue_of):
    plain = SNAP.evolve(wrong_slap=NoPenalty())
    assert plain.evolve(**true_of).describe().count(words) == 1
    assert words not in plain.evolve(**untrue_of).describe()


def test_a_subclass_keeps_declarations_only_while_it_keeps_the_method():
    mixin = type("Mixin", (), {"matches": lambda self, pile: ()})
    assert claiming(TopBottom)().reads == "bottom_card"
    for cls in (undeclared(TopBottom), type("Own", (mixin, TopBottom), {})):
        assert (cls().reads, cls().matches_alone, cls().is_condition) == (None, None, None)
    assert claiming(patterns.Count, call=lambda self, n: "K")("2").can_match(cards("KH"))
    assert claiming(undeclared(Burn))().possible_effects == (...,)
    assert undeclared(OnPileWon)(Reverse()).fires_on is None
    assert claiming(TopBottom, matches=mixin.matches, reads="any_order")().reads == "any_order"


def test_a_penalty_that_moves_no_card_is_still_a_rule_if_it_has_its_own_sentence():
    class Apologise(NoPenalty):
        """Say sorry."""

    game = table("2C|3C", "b0", blunder=Apologise())
    assert "flinch: say sorry." in game.rules.describe()


@pytest.mark.parametrize(
    ("key", "cls", "name", "value"),
    [
        ("wrong_slap", Doubling, "possible_effects", (Pay,)),
        ("wrong_slap", Doubling, "possible_effects", Pay(1)),
        ("wrong_slap", Doubling, "possible_effects", (Reverse(),)),
        ("wrong_slap", Doubling, "has_victim", "no"),
        ("triggers", ScoresRarely, "possible_effects", (Score,)),
        ("triggers", ScoresRarely, "fires_on", (PileWon,)),
        ("triggers", ScoresRarely, "fires_if", True),
        ("pattern", Doubles, "reads", "top"),
        ("pattern", Doubles, "matches_alone", "JK"),
        ("pattern", Doubles, "is_condition", 0),
        ("pattern", Doubles, "nameless", None),
        ("challenge", Spades, "does_nothing", "no"),
    ],
)
def test_a_declaration_that_could_be_misread_is_refused(key, cls, name, value):
    part = claiming(cls, **{name: value})()
    held = [part] if key == "triggers" else ~part if key == "pattern" else part
    with pytest.raises(RulesError, match=f"{name} in Own must be"):
        ERS.evolve(**{key: held})


ALWAYS = {"possible_effects": (Reverse(),), "fires_on": tuple(Taken)}
FALSE = [
    ("possible_effects", claiming(Burn, possible_effects=(Pay(1, Place.PILE),))()),
    ("possible_effects", claiming(GiveCards, possible_effects=(Pay(1),))()),
    ("possible_effects", claiming(LosePoints, possible_effects=(Score(1),))()),
    ("possible_effects", claiming(penalties.ForfeitPile, possible_effects=(GivePile(),))()),
    ("possible_effects", claiming(UnlessCollected, possible_effects=(Lock(),))()),
    ("possible_effects", claiming(OnPileWon, possible_effects=(Lock(),))(For(Who.NEXT, Lock()))),
    ("has_victim", claiming(GiveCards, has_victim=False)()),
    ("does_nothing", claiming(Burn, does_nothing=True)()),
    ("fires_on", claiming(UnlessCollected, fires_on=(Played, Taken.COLLECTED))()),
    ("fires_if", claiming(UnlessCollected, **ALWAYS, fires_if=True)()),
    ("fires_if", claiming(UnlessCollected, **ALWAYS, fires_if=Joker())()),
    ("can_match", claiming(Doubles, can_match=lambda self, cards: False)()),
    ("is_condition", claiming(Doubles, is_condition=True)()),
    ("is_condition", claiming(Anywhere, is_condition=False)("K")),
    ("matches_alone", claiming(OnTop, matches_alone=())("red")),
    ("matches_alone", claiming(Doubles, matches_alone=deck())()),
    ("reads", claiming(OnTop, reads="any_order")("red black")),
    ("limited_to", claiming(Spades, limited_to=lambda self, cards: NoChallenge())()),
]


@pytest.mark.parametrize(("name", "part"), FALSE)
def test_check_rules_names_the_declaration_that_a_game_contradicts(name, part):
    changes = {
        Pattern: lambda: {"pattern": Flush(2) | (part & ~Joker()).named("x")},
        Penalty: lambda: {"wrong_slap": PayEach() + FromNth(1, part)},
        Trigger: lambda: {"triggers": [part]},
        ChallengePolicy: lambda: {"challenge": part},
    }
    (change,) = [change() for family, change in changes.items() if isinstance(part, family)]
    with pytest.raises(RulesCheckFailed, match=rf"a declaration is false: {name} of Own\("):
        check_rules(ERS.evolve(pack="2 K", **change), games=3, max_actions=40)


def test_check_rules_never_asks_a_pattern_that_a_condition_guards():
    @predicate(cards=1)
    def high(top):
        return top[0].rank.number > 6

    with warnings.catch_warnings(action="error"):
        check_rules(presets.slappy().evolve(pattern=~Joker() & high, jokers=20), games=4)


@given(testing.patterns(allow_own_piles=True))
def test_a_built_in_pattern_knows_which_cards_match_alone(pattern):
    assert set(pattern.matches_alone) == {card for card in deck(jokers=1) if pattern([card])}


@pytest.mark.slow
@settings(max_examples=40)
@given(testing.rules(allow_own_piles=True))
def test_what_the_built_ins_declare_is_true_however_they_are_combined(rules):
    with warnings.catch_warnings(action="ignore"):
        check_rules(rules.evolve(time_limit=1), games=3, max_actions=80)


NEEDS = {"on_top": ["K red"], "anywhere": ["K"], "from_nth": [2, PoolPile()]}
NEEDS |= {"once_per_card": [GiveCards()], "when_empty": [penalties.Eject()]}


@pytest.mark.parametrize("cls", [*patterns.BUILT_IN.values(), *penalties.BUILT_IN])
def test_what_each_built_in_declares_is_true(cls):
    part = cls(*NEEDS.get(cls.kind, []))
    rules = Rules(pattern=Doubles(), pack="A 2 3 4 9 K", jokers=1, slap_in=True, time_limit=1)
    keys = ["pattern"] if isinstance(part, Pattern) else ["wrong_slap", "missed_slap"]
    assert ... not in getattr(part, "possible_effects", ())
    check_rules(rules.evolve(**dict.fromkeys(keys, part)), games=2, max_actions=100)


def test_a_part_that_does_nothing_is_not_on_the_sheet_even_with_a_name():
    rules, quiet = presets.beggar_my_neighbour(), claiming(ScoresRarely, does_nothing=True)()
    other = rules.evolve(pattern=patterns.Never().named("x"), triggers=[quiet])
    assert other.describe() == rules.describe()
    assert "The first to slap" in rules.evolve(pattern=~patterns.Never()).describe()
