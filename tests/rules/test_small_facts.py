"""Facts about joined patterns, endings and old games that no wider test would notice."""

import attrs

from slapkit import Ending, Match, Pattern, Rules, Trigger, presets
from slapkit.effects import For, Win
from slapkit.formats.migrations import with_fused_matches
from slapkit.patterns import AnyPair, Anywhere, Doubles, Flush, Joker, Run, SuitTotal
from slapkit.penalties import ForfeitPile
from slapkit.triggers import OnPileWon
from tests.support.helpers import table


def test_a_name_joins_matches_that_include_no_card():
    assert (~Joker() | Anywhere("7")).named("x").matches("7H") == (Match("x", []),)


def test_two_sides_take_as_long_to_see_as_the_slower():
    assert (Run() & Flush()).seconds_to_see == Run().seconds_to_see


def test_a_seat_with_no_cards_that_wins_by_anothers_slap_has_not_slapped_out():
    rules = presets.ers().evolve(goal="slap_out", slap_in=True, triggers=[OnPileWon(For(0, Win()))])
    game = table("7H|7S 2C|3C", "p0 p1 s2", rules)
    assert (game.winner, game.ending) == (0, Ending.CLAIM)


@attrs.frozen
class Counting(Trigger):
    pattern: Pattern

    def effects(self, cue):
        return ()


def test_an_old_game_fuses_the_matches_in_a_trigger_and_those_of_suit_totals():
    rules = Rules(pattern=SuitTotal().named("five"), triggers=[Counting(AnyPair() & ~Doubles())])
    old = with_fused_matches(rules)
    assert old.pattern.matches("5H 5C") == (Match("five", [0, 1]),)
    assert len(old.triggers[0].pattern.matches("7H 9D 7S 9C")) == 1


def test_the_sheet_tells_a_forfeit_in_one_sentence_and_in_the_words_of_its_heading():
    assert (
        "- A wrong slap, which wrongs whoever played the top card: the player you wronged takes "
        "the pile (the next player, if there is none).\n"
    ) in presets.ers().evolve(wrong_slap=ForfeitPile()).describe()
