"""`&` and `named` keep the matches that they are given."""

import pytest
from hypothesis import given

from slapkit import Game, Match, State, presets, simulate, testing
from slapkit.bots import HumanLike
from slapkit.patterns import AnyPair, Anywhere, Doubles, Flush, Joker, Never, OnTop, Run, SumToTen
from tests.support.helpers import ERS, table

PATTERNS, PILES = testing.patterns(allow_own_piles=True), testing.piles(min_size=1)
TWO_PAIRS = State(hands=["2C", "3C", "2D", "3D"]).with_piles(["7H", "9D", "7S", "9C"])


@given(PATTERNS, PATTERNS, PILES)
def test_a_condition_that_holds_changes_nothing(pattern, other, pile):
    condition = ~~other if other(pile) else ~other
    found = pattern.matches(pile)
    assert (pattern & condition).matches(pile) == found
    assert (pattern & Anywhere("*")).matches(pile) == found
    assert (pattern & ~condition).matches(pile) == ()
    if any(match.positions for match in found):
        assert (condition & pattern).matches(pile) == found


@given(PATTERNS, PILES)
def test_a_name_changes_only_the_name(pattern, pile):
    before, after = pattern.matches(pile), pattern.named("x").matches(pile)
    cards = [at for match in after for at in match.positions]
    assert {match.name for match in after} == ({"x"} if before else set())
    assert sorted(cards) == sorted({at for match in before for at in match.positions})
    assert all(any({*old.positions} <= {*new.positions} for new in after) for old in before)
    if len(cards) == sum(len(match.positions) for match in before):  # No two share a card.
        assert [m.positions for m in after] == [*dict.fromkeys(m.positions for m in before)]
    assert pattern.named("x").seconds_to_see == pattern.seconds_to_see


def test_a_name_joins_a_chain_of_matches_and_no_others():
    found = (AnyPair() | AnyPair("suit")).named("x").matches("7H KS 7D 9D KC")
    assert found == (Match("x", [0, 2, 3]), Match("x", [1, 4]))


def test_two_sides_with_cards_make_one_match_and_a_condition_is_not_in_its_name():
    found = (Run() & ~Joker() & Flush(2)).matches("4S 5H 6H")
    assert found == (Match("run_and_flush", [0, 1, 2]),)


def test_a_condition_keeps_narration_and_the_report():
    rules = ERS.evolve(pattern=ERS.pattern & ~OnTop("7H/7D"))
    assert "the doubles and top bottom" in table("4H 2C|4S 2D", "p0 p1 s0", rules).narrate()[0]

    def report(pattern):
        return simulate(ERS.evolve(pattern=pattern), [HumanLike()] * 2, games=2, seed=1)

    plain, held = report(ERS.pattern), report(ERS.pattern & ~Never())
    assert (held.piles_by_pattern, held.mean_seconds) == (
        plain.piles_by_pattern,
        plain.mean_seconds,
    )


@pytest.mark.parametrize("pattern", [AnyPair() & ~Anywhere("JK"), AnyPair().named("snap")])
def test_two_pairs_stay_two_duels(pattern):
    game = Game.from_state(presets.totem().evolve(pattern=pattern), TWO_PAIRS).slap(0)
    assert (game.events[1].seat, len(game.events[1].cards)) == (2, 2)


def test_operators_pass_on_the_time_to_see_and_what_can_match():
    easy, hard = Doubles(), SumToTen()
    assert [p.seconds_to_see for p in (easy | hard, easy & hard, ~hard)] == [0, 0.15, 0.15]
    cards = ERS._stock
    joined = easy | Joker(), easy & Joker(), ~Joker(), Joker().named("x")
    assert [pattern.can_match(cards) for pattern in joined] == [True, False, True, False]
