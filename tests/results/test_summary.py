import pytest
from hypothesis import given

from slapkit import (
    Cooldown,
    FoulKind,
    Goal,
    Host,
    Play,
    SeatSummary,
    Slap,
    Summary,
    from_data,
    presets,
    summary,
    testing,
    to_data,
)
from slapkit import events as ev
from slapkit.bots import HumanLike
from slapkit.effects import Win
from slapkit.patterns import Never, OnTop
from slapkit.penalties import Burn, Eject
from slapkit.triggers import OnPlay
from tests.support.helpers import of_kind, table

ACE_WINS = [OnPlay(OnTop("A"), Win())]


def test_each_seats_figures():
    game = table("7H 2C QD 5C|7S 9D 3H 4H 8H", "p0 p1 s0 p0 s1 p1 p0 p1 p1 c0", wrong_slap=Burn())
    assert summary(game).seats == (
        SeatSummary(
            cards_played=3,
            piles_by_slap=1,
            piles_collected=1,
            patterns=(("doubles", 1), ("top_bottom", 1)),
            fouls=(),
            biggest_pile=6,
            cards=9,
            chances=1,
        ),
        SeatSummary(
            cards_played=4,
            piles_by_slap=0,
            piles_collected=0,
            patterns=(),
            fouls=((FoulKind.WRONG_SLAP, 1),),
            biggest_pile=0,
            chances=1,
        ),
    )


@pytest.mark.parametrize(
    ("hands", "script", "changes", "places"),
    [
        # Holders by their count, then the latest to run out, then the latest to go.
        ("2C|3C|4C 4D|5C 5D 5H|6C|7C|AC", "p0 p1 p2 p3 l5 s4 p6", {}, (6, 3, 2, 1, 0, 4, 5)),
        ("2C|3C 4C|5C AC", "p0 p1 p2 p1 p2", {}, (2, 1, 0)),
        ("2C 2D 2H|3C 3D|4C", "p0 p1 p2", {"goal": Goal.FIRST_OUT}, (2, 1, 0)),
        ("2C 2D 2H|3C|4C 4D|5C", "p0 p1 p2 p3 p0 p2", {"goal": Goal.ONE_LOSER}, (1, 3, 2, 0)),
        ("2C 2D|3C|4C|AC 5C", "p0 p1 p2 p3", {"goal": Goal.SLAP_OUT}, (3, 1, 2, 0)),
        ("2C 2D|3C 3D 3H", "p0", {}, (1, 0)),
    ],
)
def test_places(hands, script, changes, places):
    game = table(hands, script, pattern=Never(), triggers=ACE_WINS, wrong_slap=Eject(), **changes)
    assert summary(game).places == places


def test_a_pile_that_was_lost_or_given_counts_as_collected():
    game = table("7H 2C 3C|7S 9D 4D", "p0 p1 s0 p1 s0", presets.irish_snap())
    assert [(seat.piles_by_slap, seat.piles_collected) for seat in summary(game).seats] == [
        (0, 1)
    ] * 2


@given(testing.games())
def test_every_seat_is_placed_once_and_every_pile_counted(game):
    result = summary(game)
    assert sorted(result.places) == list(range(len(game.names)))
    assert game.winner in (None, result.places[0])
    piles = sum(seat.piles_by_slap + seat.piles_collected for seat in result.seats)
    assert piles == len(of_kind(game.history(), ev.PileWon))
    assert from_data(to_data(result), Summary) == result


def test_chances_count_every_match_and_a_slap_at_two_matches_is_timed_once():
    host = Host(table("7H 2C 4C 9C|7S 2D 4D 8D"), now=0)
    for at, action in enumerate([Play(0), Play(1), Slap(1), Play(1), Play(0), Play(1)]):
        host.submit(action.aimed_at(host.game.state.tick), at=at)
    ada, bo = summary(host.game).seats
    assert (bo.slap_times, len(bo.reactions), ada.slap_times) == ((1.0,), 2, ())
    assert [(each.chances, each.missed) for each in (ada, bo)] == [(2, 1), (2, 1)]


def test_a_match_that_ends_a_cooldown_is_a_chance_and_one_that_is_sat_out_is_not():
    game = table("2C 7H|7S 4D", "p0").apply(Cooldown(0, True)).play(1).play(0)
    assert [each.chances for each in summary(game).seats] == [0, 1]
    assert summary(game.apply(Cooldown(0, False))).seats[0].chances == 1


def test_what_a_stand_in_misses_is_not_the_persons_miss():
    host = Host(table("7H 2C 4C|7S 3D 5D"), now=0)
    host.set_bot(0, HumanLike(miss=1, wrong=0), at=0)
    host.set_bot(1, HumanLike(miss=1, wrong=0), at=0)
    host.advance(3.5, catch_up=True)
    assert (len(host.game.log), summary(host.game).seats[0].missed) == (3, 0)
