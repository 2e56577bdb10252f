"""The edges of reading cards and their names, and of counting a seat's chances."""

import attrs
import pytest

from slapkit import (
    Card,
    Challenge,
    Cooldown,
    Flip,
    Host,
    InvalidType,
    InvalidValue,
    Match,
    Play,
    Rules,
    RulesError,
    Slap,
    Source,
    cards,
    dumps_rules,
    events,
    from_data,
    loads_rules,
    summary,
    to_data,
)
from slapkit.bots import HumanLike
from slapkit.patterns import Anywhere, Joker, OnTop, Pattern
from tests.support.helpers import ERS, table

ACE_IS_KING = 'extends = "ers"\ncard_names = { A = "King" }\n'


def test_a_suit_that_is_not_text_is_a_type_error():
    with pytest.raises(InvalidType, match="a suit must be"):
        Card("Q", 2)


def test_words_after_a_card_are_not_dropped():
    with pytest.raises(InvalidValue, match="unknown card"):
        cards(["queen of hearts king of spades"])


def test_a_path_with_no_extension_is_taken_for_a_files_name():
    with pytest.raises(InvalidValue, match="leave out the folder"):
        Card.parse("images/queen_of_hearts")


def test_cards_that_may_be_hidden_can_be_one_text():
    assert events.CardsMoved(0, "7H 10S", Source.HAND, 1).cards == cards("7H 10S")


def test_a_method_that_checks_its_cards_still_takes_keywords():
    assert Joker().say(cards=cards("JK"), card_names={"JK": "wizard"}) == "wizard"


def test_a_name_is_read_in_any_letter_case():
    assert ERS.evolve(card_names={"A": "king"}, pack=["KING"]).pack == cards("AC AD AH AS")


def test_a_code_comes_before_a_name_that_looks_like_it():
    named = 'extends = "ers"\ncard_names = { 3 = "2" }\n'
    assert loads_rules(named + 'pattern = { kind = "on_top", shape = "2" }').pattern == OnTop("2")


def test_a_name_that_a_suit_shares_with_a_rank_means_the_rank():
    rules = ERS.evolve(card_names={"*D": "star", "A": "star"}, pack=["star"])
    assert rules.pack == cards("AC AD AH AS")


def test_a_suits_letter_alone_is_no_key_of_card_names():
    with pytest.raises(RulesError, match="unknown key 'D'"):
        ERS.evolve(card_names={"D": "Dame"})


def test_a_name_is_read_in_the_slot_of_anywhere():
    rules = loads_rules(ACE_IS_KING + 'pattern = { kind = "anywhere", slot = "king" }')
    assert rules.pattern == Anywhere("A")


def test_a_files_names_replace_those_of_the_game_that_it_extends():
    text = """extends = "fruit_bell"
        card_names = { A = "King" }
        pattern = { kind = "on_top", shape = "king" }
    """
    assert loads_rules(text).pattern == OnTop("A")


def test_a_plug_ins_settings_reach_it_as_they_were_written():
    @attrs.frozen
    class Drawn(Pattern):
        kind = "drawn"
        shape: str

        def matches(self, pile) -> tuple[Match, ...]:
            return ()

    text = ACE_IS_KING + 'pattern = { kind = "drawn", shape = "king" }'
    assert loads_rules(text, plugins=[Drawn]).pattern == Drawn("king")


def test_a_person_who_takes_a_seat_back_and_slaps_late_has_had_a_chance():
    host = Host(table("7H 2C 4C|7S 3D 5D"), now=0)
    host.set_bot(0, HumanLike(miss=1, wrong=0), at=0)
    host.advance(2, catch_up=True)
    host.set_bot(0, None, at=2)
    host.submit(Play(1).aimed_at(host.game.state.tick), at=2)
    tick = host.game.state.tick
    host.submit(Slap(1).aimed_at(tick), at=3)
    host.submit(Slap(0).aimed_at(tick), at=3.25)
    host.advance(4)
    ada = summary(host.game).seats[0]
    assert (ada.piles_by_slap, ada.chances, ada.slap_times) == (0, 1, (1.25,))


def test_a_seat_that_drops_out_of_a_race_keeps_its_chance():
    game = table("7H 2C|7S 4D", "p0 p1").apply(Cooldown(0, True))
    assert game.slappers == (1,)
    assert [each.chances for each in summary(game).seats] == [1, 1]


@pytest.mark.parametrize(
    ("names", "shape"),
    [
        ({"A": "red"}, "red red"),
        ({"A": "red", "2": "red"}, "red"),
        ({"JK": "*"}, "K * K"),
        ({"A": "*H"}, "*H/black"),
        ({"A": "K Q"}, "K Q"),
    ],
)
def test_a_name_never_changes_a_shape_that_was_stored(names, shape):
    rules = ERS.evolve(card_names=names, pattern=OnTop(shape))
    assert from_data(to_data(rules), Rules) == loads_rules(dumps_rules(rules)) == rules


def test_a_name_is_read_however_the_keys_are_spelt():
    rules = loads_rules(ACE_IS_KING + "challenge.Chances = { king = 3 }")
    assert rules.challenge.chances == (("A", 3),)
    named = 'extends = "ers"\ncard_names = { ace = "taco", "queen of hearts" = "big cat" }\n'
    for shape, read in [("taco taco", "A A"), ("big cat", "QH"), ("two of clubs", "2C")]:
        rules = loads_rules(named + f'pattern = {{ kind = "on_top", shape = "{shape}" }}')
        assert rules.pattern == OnTop(read)
    assert ERS.evolve(card_names={"A": "King"}, pack=[" king"]).pack == cards("AC AD AH AS")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (ACE_IS_KING + "challenge.chances = { king = 3, A = 1 }", "twice"),
        (ACE_IS_KING + 'pack = ["king of hearts"]', "card_names uses too"),
        ('card_names = { "" = "x" }\npattern = { kind = "on_top", shape = "x" }', "card_names|'x'"),
        (
            'card_names = { "*D" = "hearts" }\npattern = { kind = "on_top", shape = "*hearts" }',
            "card_names uses too",
        ),
    ],
)
def test_a_name_that_is_unclear_is_refused(text, error):
    with pytest.raises(RulesError, match=error):
        loads_rules(text)


def test_a_flip_that_cannot_have_happened_says_what_to_pass():
    with pytest.raises(InvalidValue, match="pass reversed"):
        Flip(1, "2H", "2H JH", None)
    with pytest.raises(InvalidValue, match="pass None"):
        Flip(1, "2H", "JH 2H", Challenge(0, 0))
    with pytest.raises(InvalidValue, match="a joker has no suit"):
        Card("Joker", "*")
