"""The fairness figure is a test too: docs/reference/figures.md runs it."""

import pickle

import pytest

from slapkit import (
    CallTime,
    Collect,
    IllegalAction,
    InvalidValue,
    Join,
    Leave,
    Play,
    Reason,
    Referee,
    Slap,
    dumps,
    loads,
    presets,
)
from slapkit import events as ev
from slapkit.challenges import NoChallenge
from slapkit.patterns import OnTop, TopBottom
from slapkit.penalties import Burn, Lockout
from tests.support.helpers import of_kind, reachable, table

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
    referee = Referee(MATCHED, now=0, max_lag=0.25).with_lag({0: 60})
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
        ("Referee(MATCHED, now=0, slap_window=-1)", "slap_window must be at least 0"),
        ("Referee(MATCHED, now=0, time_used=-1)", "time_used must be at least 0"),
        ("referee.pause(0)", "backwards"),
        ("referee.pause(2).resume(nan)", "finite"),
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


def test_a_pause_keeps_a_held_slap_and_no_time_passes_in_it():
    referee = Referee(table("7H 2C|7S 9D", "p0 p1"), now=0, lag={0: 0.02, 1: 0.25})
    paused = slap(referee, 0, 0.32, 0.30).pause(0.4)
    assert (paused.paused, paused.deadline, paused.advance(50).game) == (True, None, referee.game)
    with pytest.raises(IllegalAction, match="paused"):
        slap(paused, 1, 0.7)  # Too long after the pause to have been on its way.
    for clock in (1000, -7):
        resumed = paused.resume(clock)
        assert (resumed.paused, resumed.deadline) == (False, pytest.approx(clock + 0.15))
        assert slap(resumed, 1, clock + 0.35, 0.5).race.winner == 0
        assert slap(resumed, 1, clock + 0.1, 0.25).race.winner == 1


def test_a_pause_stops_the_stall_timer_and_the_time_limit():
    referee = Referee(table("2C 3C|9D 4D", time_limit=60), now=0, play_after=8, time_used=10)
    resumed = referee.pause(2).resume(500)
    assert (resumed.deadline, resumed.time_left) == (506, 48)
    assert referee.resume(3) == referee.advance(3)


def test_time_is_called_at_the_limit_and_for_good_a_minute_later():
    referee = Referee(table("2C 3C 5C|9D 4D", "p0", time_limit=60), now=5)
    assert (referee.deadline, referee.advance(64).time_left) == (65, 1)
    assert not referee.advance(64.9).game.state.time_called
    called = referee.advance(65)
    assert (called.game.log[-1].action, called.deadline, called.time_left) == (CallTime(1), 125, 0)
    assert called.advance(125).game.log[-1].action == CallTime(1, final=True)
    assert Referee(MATCHED, now=0).time_left is None


@pytest.mark.parametrize(("window", "winner"), [(0, 0), (0.125, 0), (0.5, 1)])
def test_a_slap_window_stops_a_blind_collect(window, winner):
    owed = table("QH 2C|7S 7D 3C", "p0 p1 p1")
    referee = Referee(owed, now=0, lag={0: 0.25, 1: 0.125}, slap_window=window)
    referee = referee.submit(Collect(0, seen=3), at=0.0625, reaction=0)
    referee = referee.submit(Slap(1, seen=3), at=0.375, reaction=0.25).advance(2)
    assert referee.race.winner == referee.game.log[3].events[0].seat == winner


def test_a_move_in_the_window_lands_when_the_window_closes_and_other_piles_have_none():
    referee = Referee(MATCHED, now=0, slap_window=0.5).submit(Play(2, seen=2), at=0.125)
    assert (referee.deadline, referee.advance(0.5).game.state.tick) == (0.5, 3)
    plain = Referee(MATCHED.rewind(), now=0, slap_window=0.5)
    assert plain.submit(Play(1, seen=1), at=0.125).game == MATCHED.rewind().play(1, seen=1)


def test_a_seat_can_slap_sooner_than_its_own_move_in_the_window():
    referee = Referee(MATCHED, now=0, lag={2: 0.25}, slap_window=0.5)
    referee = slap(referee.submit(Play(2, seen=2), at=0.25, reaction=0), 0, 0.375, 0.375)
    assert slap(referee, 2, 0.5, 0.25).race.winner == 2


def test_a_card_burned_under_a_match_does_not_void_a_slap_or_win_the_race():
    game = table("7H 2C|7S 4D|9S 9H|KS KH", "p0 p1", out_of_turn=Burn(face_up=True))
    referee = Referee(game, now=0, lag=EVEN).submit(Play(3, seen=2), at=0.25, reaction=0.125)
    referee = slap(referee, 0, 0.375, 0.375).advance(0.5)
    assert since_the_match(referee) == [(ev.Fouled, 3)]
    assert slap(referee, 1, 0.5, 0.25).advance(1).race.winner == 1
    race = referee.advance(1).race
    assert (race.winner, race.tick, len(race.timings)) == (0, 2, 1)


def test_a_foul_that_spoils_the_match_is_no_race():
    game = table(
        "7H 2C|3S 4D|7S 9H|KS KH", "p0 p1 p2", pattern=TopBottom(), out_of_turn=Burn(1, True)
    )
    referee = Referee(game, now=0, lag=EVEN).submit(Play(0, seen=3), at=0.25, reaction=0.125)
    referee = referee.submit(Slap(1, seen=3), at=0.375, reaction=0.375).advance(1)
    assert (referee.race, referee.game.events) == (None, (ev.Ignored(1, Reason.LATE),))


def test_every_race_can_be_read_once_after_the_call_that_settled_it():
    game = table("JS JH 2C|JD JC 3C", "p0", pattern=OnTop("J"), challenge=NoChallenge())
    referee = Referee(game, now=0, lag={1: 0.25}).submit(Slap(0, seen=1), at=0.5)
    assert referee.races == ()
    referee = referee.submit(Play(0, seen=2), at=1)
    assert [(race.tick, race.winner) for race in referee.races] == [(1, 0)]
    assert referee.advance(1).races == referee.with_lag({}).races == ()
    game = table("JS 3H 2C|2D JC 3C", "p0", pattern=OnTop("J"), challenge=NoChallenge())
    stalled = Referee(game, now=0, play_after=1, lag={1: 0.25}).submit(Play(0, seen=2), at=1.5)
    assert [(race.winner, race.slapped) for race in stalled.races] == [(1, False)]


@pytest.mark.parametrize(
    ("reaction", "reported"), [(0.875, True), (None, False), (0, False), (9, False)]
)
def test_a_timing_says_whether_the_client_reported_it(reaction, reported):
    referee = Referee(MATCHED, now=0, lag={0: 0.25})
    assert slap(referee, 0, 1, reaction).race.timings[0].reported is reported


def test_the_seat_that_has_the_turn_is_waited_for_though_it_may_not_slap():
    game = table("7H 2C|7S 4D|9S 9H", "p0 s2 p1", wrong_slap=Lockout())
    referee = slap(Referee(game, now=0, lag={2: 0.25}), 0, 0.5, 0.5)
    assert referee.deadline == 0.75
    assert not referee.submit(Play(2, seen=2), at=0.625, reaction=0.375).race.slapped


def test_the_stall_timer_starts_again_when_the_turn_moves_without_a_card():
    referee = Referee(table("2C 3C|9D 4D|5H 6H", "p0"), now=0, play_after=5)
    assert referee.submit(Leave(1), at=3).deadline == 8


def test_an_ignored_action_is_logged_again_on_a_new_pile():
    referee = Referee(table("2C 3C|9D 4D", "p0"), now=0).submit(Slap(0, seen=0), at=1)
    referee = referee.submit(Play(1, seen=1), at=2).submit(Slap(0, seen=0), at=3)
    assert len(of_kind(referee.game.history(), ev.Ignored)) == 2


def test_a_straggler_is_counted_once_and_only_for_its_own_pile():
    referee = slap(Referee(MATCHED, now=0), 0, 0.5)
    referee = slap(slap(slap(referee, 1, 0.625), 1, 0.75), 0, 0.75)
    referee = referee.submit(Slap(2, seen=1), at=0.75).submit(Play(3, seen=2), at=0.75)
    assert [(t.action.seat, t.credited) for t in referee.race.timings] == [(0, 0.5), (1, 0.625)]


def test_a_straggler_never_looks_quicker_than_the_winner():
    referee = slap(Referee(MATCHED, now=0), 0, 0.5).with_lag({1: 0.25})
    assert slap(referee, 1, 0.625, 0.375).race.margin == 0


LAST_HAND = table("7H 2C|7S 4D|9S 9H", "p0 p1", presets.irish_snap())


def test_the_last_hand_takes_the_pile_and_the_race_says_who_lost():
    referee = slap(Referee(LAST_HAND, now=0, lag={2: 0.25}), 0, 0.375, 0.375)
    referee = slap(slap(referee, 1, 0.4375, 0.4375), 2, 0.5, 0.25).advance(1)
    assert (referee.race.winner, referee.race.loser) == (2, 1)
    assert [len(hand) for hand in referee.game.state.hands] == [1, 3, 2]
    assert slap(Referee(MATCHED, now=0), 0, 1).race.loser is None


def test_a_card_on_its_way_as_the_first_hand_lands_is_dropped():
    referee = slap(Referee(LAST_HAND, now=0), 0, 0.25).submit(Play(2, seen=2), at=0.375)
    assert (since_the_match(referee), referee.race) == ([(ev.Slapped, 0)], None)


def test_a_seat_that_has_walked_away_loses_after_collect_after():
    referee = slap(Referee(LAST_HAND, now=0, collect_after=2), 0, 0.5)
    assert referee.deadline == 2.5
    assert referee.advance(2.5).race.loser == 2


def test_a_seat_can_join_during_a_race_and_win_it():
    game = table("7H 2C|7S 4D", "p0 p1", slap_in=True, joining=True)
    referee = slap(Referee(game, now=0, lag={1: 0.25}), 0, 0.5, 0.5)
    referee = referee.submit(Join(2, "Cy"), at=0.5)
    assert (referee.lag, referee.game.names[2]) == ((0, 0.25, 0), "Cy")
    assert referee.advance(1).race.winner == 0
    assert slap(referee.with_lag({2: 0.25}), 2, 0.625, 0.375).advance(1).race.winner == 2
