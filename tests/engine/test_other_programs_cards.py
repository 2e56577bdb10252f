"""Cards as other programs write them are read, or refused with what to write."""

from collections import namedtuple

import attrs
import pytest

from slapkit import (
    Card,
    Cue,
    Flip,
    Game,
    InvalidValue,
    Rank,
    Rules,
    SlapkitError,
    Source,
    State,
    Suit,
    cards,
    events,
    from_data,  # noqa: F401 - the cases below are evaluated.
    loads_rules,
    patterns,
    svg,
)
from slapkit.bots import HumanLike
from slapkit.challenges import FaceCards
from slapkit.patterns import Anywhere, Count, OnTop
from tests.support.helpers import ERS, table

QH = Card.parse("QH")
THEIRS = namedtuple("Theirs", "rank suit")("A", "S")


def test_english_words_are_read_wherever_one_rank_suit_or_card_is():
    assert {Card("Queen", "Hearts"), Card("QUEEN", "heart"), Card("q", " hearts ")} == {QH}
    assert {Card.parse("Queen of Hearts"), Card.parse("q_of_h"), *cards(["queen_of_hearts"])} == {
        QH
    }
    assert Card("Joker") == Card.parse("joker") == Card.parse("JK")
    assert Card.parse("ten of clubs") == Card.parse("10 of clubs") == Card.parse("T of C")
    assert (Rank("two"), Rank.parse("Ace"), Suit("Spades")) == ("2", "A", "S")
    assert FaceCards({"Jack": 1}, ["ten"]) == FaceCards({"J": 1}, "10")
    assert (OnTop("jack/queen"), Anywhere("*hearts")) == (OnTop("J/Q"), Anywhere("*H"))
    assert Count(["ace", "two"]) == Count("A 2")
    assert ERS.evolve(pack=["jack", "two of clubs"]) == ERS.evolve(pack="J 2C")
    assert ERS.evolve(pack={"jack": 4}) == ERS.evolve(pack="J")
    names = ERS.evolve(card_names={"Queen": "a", "hearts": "b", "two of clubs": "c"}).card_names
    assert list(names) == ["Q", "*H", "2C"]


def test_numbers_are_read_only_when_asked_for():
    assert " ".join(map(Rank.from_number, range(1, 15))) == "A 2 3 4 5 6 7 8 9 10 J Q K A"


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("Card(12, 'H')", "Rank.from_number"),
        ("Card('12', 'H')", "Rank.from_number"),
        ("Card.parse('12H')", "Rank.from_number"),
        ("Card.parse('1 of hearts')", "Rank.from_number"),
        ("cards([12])", "Rank.from_number"),
        ("FaceCards({11: 1})", "Rank.from_number"),
        ("Rank.from_number(0)", "at least 1"),
        ("Rank.from_number(15)", "at most 14"),
        ("Card('Queen')", "needs a suit"),
        ("Card.parse('queen')", "has no suit"),
        ("Card('Joker', 'Hearts')", 'Card("Joker")'),
        ("Card.parse('joker of hearts')", "'JK' for a joker"),
        ("Card('Q', 2)", "a word such as hearts"),
        ("Card('Hearts', 'Queen')", "the rank comes first"),
        ("Card.parse('HQ')", "the rank comes before the suit"),
        ("Card.parse('hearts_queen')", "the rank comes before the suit"),
        ("Card.parse('queen_of_hearts.png')", "leave out the folder and the extension"),
        ("cards('queen_of_hearts 7H')", "go in a list"),
        ("OnTop('two red')", "a rank (J)"),
        ("ERS.evolve(pack='ace king')", "such as 'AS'"),
        ("from_data('queen of hearts', Card)", "such as 'AS'"),
        ("HumanLike.at_level('expert')", "'easy', 'normal' or 'hard'"),
    ],
)
def test_what_is_ambiguous_is_refused_with_what_to_write(code, advice):
    with pytest.raises(InvalidValue) as caught:
        eval(code)
    assert advice in str(caught.value)


def test_a_rules_files_own_names_come_before_english_words():
    named = 'extends = "ers"\ncard_names = { A = "King", 2 = "joker" }\n'
    lines = """pack = ["king", "queen"]
        challenge.chances = { king = 3 }
        challenge.cancel = ["joker"]
        pattern = [{ kind = "on_top", shape = "king/queen" }, { kind = "count", ranks = ["king"] }]
    """
    codes = lines.replace("king", "A").replace("joker", "2")
    assert loads_rules(named + lines) == loads_rules(named + codes)
    assert loads_rules(named + "pack = { joker = 4 }") == loads_rules(named + 'pack = "2"')


PLAYED, VIEW = events.Played(0, QH, Source.HAND), table("2C|3C").view(0)
GIVEN_THEIRS = [
    lambda: Flip(0, THEIRS, (), None),
    lambda: Flip(0, QH, [THEIRS], None),
    lambda: Cue(PLAYED, [THEIRS], None, State(hands=["2C"] * 2)),
    lambda: ERS.pattern([THEIRS]),
    lambda: ERS.pattern.matches([THEIRS]),
    lambda: ERS.explain([THEIRS]),
    lambda: ERS.evolve(pack=[THEIRS]),
    lambda: FaceCards().limited_to([THEIRS]),
    lambda: Game.from_hands(ERS, [[THEIRS], "2C"]),
    lambda: State(hands=["2C"] * 2, pile=[THEIRS]),
    lambda: svg.card(THEIRS),
    lambda: events.Played(0, THEIRS, Source.HAND),
    lambda: events.PileWon(0, (THEIRS,), (), 0, ()),
    lambda: events.PileWon(0, (), (), 0, (), tops=(THEIRS,)),
    lambda: events.CardsMoved(0, (THEIRS,), Source.HAND, 1),
    lambda: events.Pooled(0, (THEIRS,)),
    lambda: events.DuelWon(0, (), (THEIRS,), ()),
    lambda: attrs.evolve(VIEW, pile=[THEIRS]),
    lambda: attrs.evolve(VIEW, fronts=[THEIRS, None]),
]


@pytest.mark.parametrize("call", GIVEN_THEIRS)
def test_another_programs_card_is_never_passed_over(call):
    with pytest.raises(SlapkitError, match=r"Card\(rank, suit\)"):
        call()


@pytest.mark.parametrize("cls", patterns.BUILT_IN.values())
def test_no_method_of_a_pattern_passes_one_over(cls):
    pattern = cls("K") if cls in (OnTop, Anywhere) else cls()
    for call in (
        pattern.can_match,
        lambda pile: pattern.say(pile, {}),
        Rules(pattern=pattern).explain,
    ):
        with pytest.raises(SlapkitError, match=r"Card\(rank, suit\)"):
            call([THEIRS])


def test_the_levels_get_harder():
    easy, normal, hard = map(HumanLike.at_level, ("easy", "normal", "hard"))
    assert normal == HumanLike(
        reaction=1.1, spread=0.2, miss=0.15, wrong=0.02, pace=1.4, anticipation=0.75, memory=0.3
    )
    assert easy.reaction > normal.reaction > hard.reaction
