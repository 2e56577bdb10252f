"""Ties, late hands, and moves that the referee makes itself. Times are exact in binary."""

import pytest

from slapkit import (
    CallTime,
    IllegalAction,
    Leave,
    Play,
    Reason,
    Referee,
    Slap,
    Timing,
    presets,
)
from slapkit import events as ev
from slapkit.penalties import Burn, Eject
from tests.support.helpers import table

FOUR = "7H 2C 3C|7S 4D 5D|9S 9H|KS KH"
MATCHED = table(FOUR, "p0 p1")
LAST_HAND = table(FOUR, "p0 p1", presets.irish_snap())
EVEN = dict.fromkeys(range(4), 0.25)


def slap(referee, seat, at, reaction=None):
    return referee.submit(Slap(seat, seen=2), at=at, reaction=reaction)


def since_the_match(referee):
    return [(type(entry.events[0]), entry.action.seat) for entry in referee.game.log[2:]]


def credits(referee):
    return [(timing.action.seat, timing.credited) for timing in referee.race.timings]


def test_a_slap_that_arrives_on_the_deadline_is_in_the_race():
    referee = slap(Referee(MATCHED, now=0, lag=EVEN), 0, 0.5, 0.5)
    assert slap(referee, 2, referee.deadline, 0.5).race.winner == 2


@pytest.mark.parametrize(("first", "order"), [(0, [2, 3, 0]), (2, [0, 1, 2])])
def test_if_the_top_cards_player_has_left_ties_start_from_the_turn(first, order):
    game = table("7H 2C|7S 4D|7C 9H|7D KH", first=first).play(first).play(first + 1)
    referee = Referee(game.leave(first + 1), now=0, lag=EVEN)
    for seat in sorted(order):
        referee = slap(referee, seat, 0.5, 0.5)
    assert [seat for seat, _ in credits(referee)] == order


def test_a_move_that_falls_due_as_time_runs_out_is_made_first():
    referee = Referee(table("2C 3C|9D 4D", time_limit=8), now=0, play_after=8).advance(8)
    assert [type(entry.action) for entry in referee.game.log] == [Play, CallTime]


def test_collect_after_never_plays_a_card():
    assert Referee(MATCHED, now=0, collect_after=0).deadline is None


def test_a_move_made_for_a_seat_is_timed_from_when_the_pile_was_shown():
    assert credits(Referee(MATCHED, now=10, play_after=1).advance(11)) == [(2, 1)]


@pytest.mark.parametrize(("game", "deadline"), [(MATCHED, 0.5), (MATCHED.rewind(), 0.25)])
def test_a_move_made_for_a_seat_waits_for_the_window_only_on_a_match(game, deadline):
    assert Referee(game, now=0, play_after=0.25, slap_window=0.5).deadline == deadline


def test_a_move_just_as_the_window_closes_keeps_its_reported_time():
    play = Play(2, seen=2)
    referee = Referee(MATCHED, now=0, slap_window=0.5).submit(play, at=0.5, reaction=0.5)
    assert referee.race.timings == (Timing(play, 0.5, 0.5, reported=True),)


def test_rounding_on_a_large_clock_does_not_make_a_true_report_an_estimate():
    now = 1_700_000_000.0
    assert slap(Referee(MATCHED, now=now), 0, now + 0.3, 0.3).race.timings[0].reported


@pytest.mark.parametrize("seat", [2, 3], ids=["in turn", "out of turn"])
def test_a_held_play_that_the_first_hand_beats_is_dropped(seat):
    referee = Referee(LAST_HAND, now=0, lag=EVEN).submit(Play(seat, seen=2), at=0.5, reaction=0.5)
    assert since_the_match(slap(referee, 0, 0.5, 0.375).advance(1)) == [(ev.Slapped, 0)]


def test_a_play_from_no_seat_is_refused_even_under_a_hand():
    with pytest.raises(IllegalAction, match="there is no seat 4"):
        slap(Referee(LAST_HAND, now=0), 0, 0.25).submit(Play(4, seen=2), at=0.5)


def test_a_seat_is_told_each_reason_for_which_it_is_ignored():
    referee = Referee(table(FOUR), now=0)
    for seen in (0, 5, 0, 6):
        referee = referee.submit(Slap(0, seen=seen), at=1)
    assert [event.reason for event in referee.game.history()] == [Reason.EMPTY_PILE, Reason.LATE]


def test_a_slap_that_is_held_as_the_game_ends_is_answered():
    referee = slap(Referee(table("7H 2C|7S 4D", "p0 p1"), now=0, lag={1: 0.25}), 0, 0.5)
    assert referee.submit(Leave(1), at=0.5).game.events == (ev.Ignored(0, Reason.GAME_OVER),)


def test_the_held_slap_of_an_ejected_seat_goes_with_the_pile():
    referee = Referee(table(FOUR, "p0 p1", out_of_turn=Eject()), now=0, lag=EVEN)
    referee = referee.submit(Play(3, seen=2), at=0.25, reaction=0.25)
    referee = slap(slap(referee, 3, 0.5, 0.5), 0, 0.5, 0.375).advance(9)
    assert since_the_match(referee) == [(ev.Fouled, 3), (ev.PileWon, 0)]


def test_a_slap_at_a_match_with_a_card_burned_under_it_joins_the_same_race():
    referee = Referee(table(FOUR, "p0 p1", out_of_turn=Burn(face_up=True)), now=0, lag=EVEN)
    referee = referee.submit(Play(3, seen=2), at=0.25, reaction=0.125)
    referee = slap(referee, 0, 0.375, 0.375).advance(0.5)
    referee = Referee.restore(referee.snapshot()).submit(Slap(1, seen=3), at=0.5, reaction=0.25)
    assert credits(referee.advance(1)) == [(1, 0.25), (0, 0.375)]


def test_stragglers_are_ranked_by_the_reactions_that_they_report():
    referee = slap(slap(Referee(MATCHED, now=0), 0, 0.5), 1, 0.75).with_lag({2: 0.25})
    assert credits(slap(referee, 2, 0.8125, 0.625)) == [(0, 0.5), (2, 0.625), (1, 0.75)]


def test_a_straggler_that_ties_with_the_winner_keeps_its_reported_time():
    referee = slap(Referee(MATCHED, now=0), 0, 0.5).with_lag({1: 0.25})
    assert slap(referee, 1, 0.625, 0.5).race.timings[1].reported


def test_the_loser_never_looks_quicker_than_a_hand_that_beat_it():
    referee = slap(slap(slap(Referee(LAST_HAND, now=0), 0, 0.25), 1, 0.375), 2, 0.5)
    race = slap(referee.with_lag({3: 0.25}), 3, 0.5625, 0.4375).race
    assert (race.loser, race.timings[-1]) == (3, Timing(Slap(3, seen=2), 0.5, 0.5625, lag=0.125))


def test_a_race_that_a_stragglers_arrival_settles_is_reported_with_it():
    referee = slap(slap(Referee(MATCHED, now=0, lag=EVEN), 0, 0.5, 0.5), 1, 1, 0.875)
    assert [race.margin for race in referee.races] == [0.375]


def test_a_pause_or_a_resume_on_the_deadline_settles_the_race():
    referee = slap(Referee(MATCHED, now=0, lag=EVEN), 0, 0.5, 0.5)
    assert referee.pause(0.75).race.winner == referee.resume(0.75).race.winner == 0


def test_no_time_passes_for_a_straggler_during_a_pause():
    referee = slap(Referee(MATCHED, now=0), 0, 0.5).pause(0.625).resume(100)
    assert slap(referee, 1, 100.125).race.margin == 0.25
