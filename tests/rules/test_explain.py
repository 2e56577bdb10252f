"""Every match says which rule made it, and conditions keep out of the way."""

import pickle

import attrs
import pytest
from hypothesis import given

from slapkit import (
    Game,
    Match,
    Rules,
    RulesError,
    State,
    dumps_rules,
    loads_rules,
    presets,
    simulate,
    svg,
    testing,
)
from slapkit.apps.browser import message_for
from slapkit.bots import HumanLike
from slapkit.patterns import (
    AddToTen,
    AnyPair,
    Doubles,
    Flush,
    Joker,
    OnTop,
    Run,
    Sandwich,
    predicate,
)
from tests.support.helpers import ERS, table

TENS = OnTop("10S 10H")


@given(testing.patterns(allow_own_piles=True), testing.piles(min_size=1, max_size=5))
def test_explanations_agree_with_the_game_the_sheet_and_narration(pattern, pile):
    rules = Rules(pattern=pattern, card_names={"K": "taco", "*D": "bananas"})
    game, explained = (
        Game.from_state(rules, State(hands=["2C"] * 2, pile=pile)),
        rules.explain(pile),
    )
    assert tuple(each.match for each in explained) == game.matches
    for each in explained:
        assert f" {each.rule}\n" in rules.describe()
        assert each.words in game.slap(0).narrate()[0]
        assert each.match in each.pattern.matches(pile)


@pytest.mark.parametrize(
    ("pattern", "pile", "made_by", "words"),
    [
        (OnTop("6 9") | OnTop("K"), "6H KS", OnTop("K"), "K♠"),
        (Sandwich() | Sandwich(2), "7H 2C 3D 7S", Sandwich(2), "sandwich"),
        (Doubles() & ~Joker(), "7H 7S", Doubles(), "doubles"),
        (~Joker() & (Run() | Doubles()), "7H 7S", Doubles(), "doubles"),
        (Run() & ~Joker() & Flush(), "2H 3H 4H", Run() & Flush(), "run and flush"),
        (AddToTen() & Flush(2), "4H 6H", AddToTen() & Flush(2), "total of ten and flush"),
        (AnyPair() & Flush(), "7H 2H 7H", AnyPair() & Flush(), "pair and flush"),
        (Doubles().named("twins"), "7H 7S", Doubles().named("twins"), "twins"),
        (TENS & ~~TENS, "10S 10H", TENS, "10♠ 10♥"),
        (~Doubles() & ~Joker(), "7H", ~Doubles(), "match"),
    ],
)
def test_the_part_that_made_a_match(pattern, pile, made_by, words):
    (why,) = Rules(pattern=pattern).explain(pile)
    assert (why.pattern, why.words) == (made_by, words)


def test_the_rule_is_the_whole_line_of_the_sheet_with_the_names_of_the_cards():
    (why,) = Rules(pattern=Doubles() & ~Joker(), card_names={"JK": "cat"}).explain("7H 7S")
    assert why.rule.endswith('share a rank, and it is not true that the top card is "cat".')
    (why,) = presets.fruit_bell().explain("2D 4C 3D")
    assert (why.words, "suit" in why.rule) == ("5 bananas", False)


def test_an_empty_pile_has_no_explanation_as_it_has_no_match():
    assert Rules(pattern=~Doubles()).explain("") == ()


@pytest.mark.parametrize("condition", [TENS.as_condition(), ~~TENS, ~(~TENS).as_condition()])
def test_a_condition_keeps_the_other_sides_match_and_reads_plainly(condition):
    rules = ERS.evolve(pattern=condition & Doubles())
    assert [rules.pattern.matches(pile) for pile in ("10S 10H", "10H 10S")] == [
        (Match("doubles", [0, 1]),),
        (),
    ]
    assert "- The top 2 cards, as played, are 10♠, then 10♥, and the top two" in rules.describe()
    assert loads_rules(dumps_rules(rules)) == rules
    report = simulate(rules, [HumanLike()] * 2, games=1, seed=1, max_actions=5)
    assert report.piles_by_pattern == (("doubles", 0),)


def test_a_condition_alone_has_its_patterns_name_and_no_card():
    assert TENS.as_condition().matches("10S 10H") == (Match("on_top", []),)
    assert repr((Doubles() | Joker()).as_condition()) == "(Doubles() | Joker()).as_condition()"
    assert "one of these is true (" in (Flush() & (Doubles() | Joker()).as_condition()).describe()
    assert "no jokers" in ERS.evolve(pattern=Doubles() & Joker().as_condition()).warnings()[0]


@predicate(cards=3, includes=(-1, 0))
def bookends(top):
    return top[0].suit == top[2].suit


@predicate
def red(pile):
    return pile[-1].red


def test_includes_decides_who_is_in_a_duel():
    pattern = bookends & red.as_condition()
    game = table("2C 2C|4H 2C|9S 2C|KH 2C", "p0 p1 p2 p3", presets.totem(), pattern=pattern)
    assert (game.matches, game.slappers) == ((Match("bookends", [1, 3]),), (1, 3))
    assert pickle.loads(pickle.dumps(bookends)) == bookends
    assert predicate(bookends.function, cards=3, includes=()).is_condition


@pytest.mark.parametrize(
    "options",
    [{"includes": [0]}, *({"cards": 2, "includes": each} for each in ([2], [-3], 0, ["0"]))],
)
def test_includes_is_checked(options):
    with pytest.raises(RulesError, match="includes in @predicate"):
        predicate(**options)


@pytest.mark.parametrize("wrap", [lambda found: found, list, tuple, set, lambda it: map(bool, it)])
def test_a_predicate_that_forgets_all_is_told_so(wrap):
    @predicate(cards=2)
    def reds(top):
        return wrap(card.red for card in top)

    with pytest.raises(RulesError, match=r"reds must return true or false.*all\(\.\.\.\)"):
        reds("2C 3H")


def test_a_predicate_may_return_what_it_found():
    found = predicate(lambda pile: [card for card in pile if card.red])
    assert (found("2C 3H"), found("2C 3C")) == (True, False)


def test_a_picture_names_the_match_of_the_pattern_that_it_is_given():
    assert "Match: total of ten" in svg.pile("4H 6S", AddToTen(), rules=presets.snap())


@pytest.mark.parametrize("name", ["not_on_top", "anywhere"])
def test_the_browser_is_sent_the_words_and_the_rule(name):
    pattern = OnTop("K") | Doubles().named(name) | OnTop("7 7")
    game = table("7H|7S", "p0 p1 s1", pattern=pattern)
    message, words = message_for(game, 0), [name.replace("_", " "), "7♥ 7♠"]
    assert message["why"] == {"words": words, "rules": [p.describe() for p in pattern.parts[1:]]}
    assert message["summary"][0]["slapped"] == [(each, 1) for each in words]
    assert message_for(game, 0, since=3)["why"] is None


def test_the_browser_explains_a_race_that_the_slowest_loses_and_only_your_own_duel():
    game = table("7H 4C|7S 2C|3C", "p0 p1 s2 s1", presets.irish_snap())
    assert message_for(game, 0, since=3)["why"]["words"] == ["doubles"]
    slapped = {e["seat"]: e["slapped"] for e in message_for(game.leave(0).leave(2), 0)["summary"]}
    assert slapped == {0: [], 1: [], 2: [("doubles", 1)]}
    pattern = bookends | Doubles()
    duel = table("4H 2C|9S 2C|9H 2C", "p0 p1 p2 s0", presets.totem(), pattern=pattern)
    assert message_for(duel, 0)["why"]["words"] == ["bookends"]


@attrs.frozen
class Renaming(Doubles):
    def matches(self, pile):
        return [Match("twins", each.positions) for each in super().matches(pile)]


@pytest.mark.parametrize(
    ("pattern", "rows"),
    [
        (Renaming() | Joker(), {"twins"}),
        (Doubles() | (Flush(30) & Renaming()), {"doubles"}),
        (Doubles() | (Flush(30) & Run() & ~Joker()), {"doubles", "flush_and_run"}),
    ],
)
def test_a_report_has_a_row_of_zero_only_when_that_is_certain(pattern, rows):
    report = simulate(ERS.evolve(pattern=pattern), [HumanLike()] * 2, games=1, seed=1)
    assert dict(report.piles_by_pattern).keys() == rows
