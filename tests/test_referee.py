"""The fairness figure is a test too: docs/reference/figures.md runs it."""

import pickle
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slapkit import (
    Collect,
    IllegalAction,
    InvalidValue,
    Leave,
    Play,
    Reason,
    Referee,
    Slap,
    dumps,
    loads,
    testing,
)
from slapkit import events as ev
from slapkit.penalties import Burn, Lockout
from tests.helpers import reachable, table

# Seat 1 played the top card, seat 2 has the turn, and the tick is 2. Times are exact in binary.
MATCHED = table("7H 2C 3C|7S 4D 5D|9S 9H|KS KH", "p0 p1", wrong_slap=Burn())
EVEN = dict.fromkeys(range(4), 0.25)


def slap(referee, seat, at, reaction=None):
    return referee.submit(Slap(seat, seen=2), at=at, reaction=reaction)


def since_the_match(referee):
    return [(type(entry.events[0]), entry.action.seat) for entry in referee.game.log[2:]]


def test_the_faster_hand_beats_the_faster_link():
    referee = slap(Referee(MATCHED, now=10, lag={1: 0.25}), 0, 10.375, 0.375)
    assert (referee.game, referee.deadline) == (MATCHED, 10.625)
    referee = slap(referee, 1, 10.5, 0.25)
    assert since_the_match(referee) == [(ev.PileWon, 1), (ev.Ignored, 0)]
    race = referee.race
    assert (race.winner, race.slapped, race.margin, referee.deadline) == (1, True, 0.125, None)
    assert loads(dumps(referee.game)) == referee.game


@pytest.mark.parametrize(
    ("at", "reaction", "credited"),
    [(1, 0.875, 0.875), (1, 0, 0.75), (1, -5, 0.75), (1, 9, 1), (1, None, 0.75), (0.125, None, 0)],
)
def test_credited_time_is_held_within_the_allowance(at, reaction, credited):
    referee = Referee(MATCHED, now=0, lag={0: 60}, max_lag=0.25)
    assert slap(referee, 0, at, reaction).race.timings[0].credited == credited


def test_with_no_lag_nothing_waits_and_arrival_decides():
    referee = slap(Referee(MATCHED, now=0.1), 3, 0.7, 0.6)
    assert (since_the_match(referee), referee.deadline) == ([(ev.PileWon, 3)], None)
    referee = slap(referee, 2, 0.8, 0.0)
    assert referee.game.events == (ev.Ignored(2, Reason.LATE),)
    assert referee.race.margin == pytest.approx(0.1)


def test_advance_settles_at_the_deadline_and_not_before():
    referee = slap(Referee(MATCHED, now=0, lag=EVEN), 0, 0.5, 0.5)
    assert referee.advance(0.749).game == MATCHED
    assert since_the_match(referee.advance(0.75)) == [(ev.PileWon, 0)]
    assert referee.advance(3).shown_at == 3


def test_submit_first_does_what_fell_due():
    referee = slap(Referee(MATCHED, now=0, lag=EVEN), 0, 0.5, 0.5)
    assert since_the_match(slap(referee, 1, 0.875, 0)) == [(ev.PileWon, 0), (ev.Ignored, 1)]


@pytest.mark.parametrize(("clockwise", "order"), [(True, [2, 3, 0, 1]), (False, [2, 1, 0, 3])])
def test_ties_go_in_playing_order_after_the_top_cards_player(clockwise, order):
    game = table("7H 2C|7S 4D|9S 9H|7D KH", clockwise=clockwise).play(0)
    referee = Referee(game.play(game.turn), now=0, lag=EVEN)
    for seat in range(4):
        referee = slap(referee, seat, 0.5, 0.5)
    assert [seat for _, seat in since_the_match(referee)] == order


def test_a_seat_that_cannot_act_is_not_waited_for():
    game = table("7H 2C|7S 4D|9S|", "p0 s0 p1", wrong_slap=Lockout())
    assert slap(Referee(game, now=0, lag={0: 0.25, 3: 0.25}), 1, 0.5).race.winner == 1


def test_an_overtaken_play_is_late_and_not_a_missed_slap():
    referee = Referee(MATCHED, now=0, lag=EVEN).submit(Play(2, seen=2), at=0.5, reaction=0.5)
    assert since_the_match(slap(referee, 0, 0.625, 0.375)) == [(ev.PileWon, 0), (ev.Ignored, 2)]
    covered = slap(referee, 0, 0.625, 0.625).advance(1)
    assert since_the_match(covered) == [(ev.Played, 2), (ev.Ignored, 0)]
    assert (covered.race.slapped, covered.game.state.burned) == (False, ())


def test_a_quick_foul_does_not_close_the_race():
    referee = Referee(MATCHED, now=0, lag=EVEN).submit(Play(3, seen=2), at=0.25, reaction=0.25)
    referee = slap(slap(referee, 0, 0.4375, 0.4375).advance(0.5), 1, 0.625, 0.375)
    assert since_the_match(referee) == [(ev.Fouled, 3), (ev.PileWon, 1), (ev.Ignored, 0)]


def test_anything_else_is_applied_at_once():
    referee = Referee(MATCHED.rewind(), now=0, lag=EVEN).submit(Slap(2, seen=1), at=0.5)
    assert type(referee.game.events[0]) is ev.Fouled
    assert referee.shown_at == 0
    assert referee.submit(Play(1, seen=1), at=1).shown_at == 1


def test_a_flood_of_repeats_grows_nothing():
    def flood(referee, start):
        for n in range(start, start + 50):
            for action in (Slap(0, seen=2), Slap(1, seen=n + 3), Play(3, seen=2)):
                referee = referee.submit(action, at=0.5, reaction=0.5)
        return referee

    once = flood(Referee(MATCHED, now=0, lag=EVEN), 0)
    assert flood(once, 50) == once
    assert since_the_match(once) == [(ev.Ignored, 1)]
    assert slap(once, 1, 0.5, 0.25).race.winner == 1, "a stale slap does not cost the real one"


def test_a_held_action_of_a_seat_that_leaves_is_dropped():
    referee = slap(Referee(MATCHED, now=0, lag=EVEN), 0, 0.5, 0.5).submit(Leave(0), at=0.5)
    assert (since_the_match(referee.advance(9)), referee.deadline) == ([(ev.Left, 0)], None)


def test_lag_can_be_updated_during_play():
    referee = slap(Referee(MATCHED, now=0, lag={1: 0.125, 2: 0.0625}), 0, 0.5)
    assert (referee.deadline, referee.with_lag({1: 0.25}).deadline) == (0.625, 0.75)
    assert referee.with_lag({1: 9}).lag == (0, 0.3, 0.0625, 0)
    assert referee.advance(0.6).with_lag({1: 0}).deadline == 0.6


def test_an_owed_pile_is_collected_after_a_pause_that_slaps_on_their_way_can_beat():
    owed = table("QS 2C|3H 3S 8D", "p0 p1 p1")
    referee = Referee(owed, now=0, lag={1: 0.25}, collect_after=1)
    assert referee.deadline == 1.25
    assert referee.advance(1.25).game.log[-1].action == Collect(0, seen=3)
    assert referee.submit(Slap(1, seen=3), at=1.125, reaction=0.875).race.winner == 1


def test_a_stalled_seat_is_played_for_and_fouls_do_not_put_that_off():
    referee = Referee(table("2C 3C|9D 4D", "p0"), now=0, play_after=5)
    referee = referee.submit(Slap(1, seen=1), at=4)
    assert referee.deadline == 5
    late = referee.advance(100)
    assert (late.game.state.tick, late.deadline) == (2, 105)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("referee.submit(Slap(0), at=2)", "needs seen"),
        ("referee.submit(Collect(0, seen=2), at=2)", "owed"),
        ("referee.submit(Slap(9, seen=2), at=2)", "no seat 9"),
        ("referee.submit(Slap(0, seen=2), at=0.5)", "backwards"),
        ("referee.submit(Slap(0, seen=2), at=2, reaction=nan)", "finite"),
        ("referee.submit(Slap(0, seen=2), at=2, reaction='0.2')", "must be a number"),
        ("referee.advance(0)", "backwards"),
        ("referee.advance(nan)", "finite"),
        ("referee.with_lag({0: -1})", "at least 0"),
        ("referee.with_lag({7: 0.1})", "no seat 7"),
        ("referee.with_lag([0.1, 0.1])", "by seat"),
        ("Referee(MATCHED, now=float('inf'))", "finite"),
        ("Referee(MATCHED, now=0, play_after=0)", "at least"),
    ],
)
def test_bad_input(code, words):
    with pytest.raises(InvalidValue, match=words):
        eval(code, globals() | {"referee": Referee(MATCHED, now=1, lag=EVEN), "nan": float("nan")})


def test_a_referee_is_an_immutable_value():
    lag = dict(EVEN)
    referee = slap(Referee(MATCHED, now=0, lag=lag), 0, 0.5, 0.5)
    lag.clear()
    twin = pickle.loads(pickle.dumps(referee))
    assert (twin, hash(twin), twin.deadline) == (referee, hash(referee), 0.75)
    assert not any(isinstance(item, list | dict | set) for item in reachable(referee))


@given(testing.games(max_actions=20), st.data())
@settings(max_examples=80)
def test_whatever_arrives_nothing_waits_for_ever_and_the_log_replays(game, data):
    times = st.sampled_from([0, 0.05, 0.2])
    lag = {seat: data.draw(times) for seat in range(len(game.names))}
    referee = Referee(game, now=0, lag=lag, collect_after=data.draw(times))
    for _ in range(15):
        action = data.draw(testing.actions(referee.game)).aimed_at(referee.game.state.tick)
        at = referee.now + data.draw(times)
        with suppress(IllegalAction):  # What fell due may have ended the game.
            referee = referee.submit(action, at=at, reaction=data.draw(times))
        assert referee.deadline is None or referee.now < referee.deadline <= referee.now + 0.41
    referee = referee.advance(referee.now + 1).advance(referee.now + 2)
    assert referee.deadline is None
    assert list(referee.game.replay())[-1] == referee.game
