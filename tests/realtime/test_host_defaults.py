"""What a host's default settings must hold up against: tricks, pauses and exceptions."""

import json
from contextlib import suppress

import pytest

from slapkit import (
    CallTime,
    Collect,
    Ending,
    Game,
    Host,
    IllegalAction,
    InvalidValue,
    Join,
    Leave,
    Play,
    Referee,
    Slap,
    Source,
    presets,
    simulate,
)
from slapkit import events as ev
from slapkit.bots import HumanLike, Intent, autoplay
from slapkit.patterns import Doubles
from slapkit.penalties import Discard
from tests.realtime.test_host import MATCHED, OPEN, STEADY, stored
from tests.support.helpers import ERS, SLAPPY, of_kind, table


def slap(host, seat, at, **keywords):
    host.submit(Slap(seat, seen=host.game.state.tick), at=at, **keywords)


def play(host, seat, at):
    host.submit(Play(seat, seen=host.game.state.tick), at=at)


def test_a_seat_in_a_cooldown_misses_no_slap():
    host = Host(table("2C 7H 3C|7S 4D 5D", "p0", pattern=Doubles(), missed_slap=Discard()), now=0)
    slap(host, 1, 1)
    play(host, 1, 1.5)
    play(host, 0, 2)
    slap(host, 1, 2.3)
    play(host, 1, 3)
    assert [event.foul for event in of_kind(host.game.history(), ev.Fouled)] == ["wrong_slap"]


def test_a_bot_in_a_cooldown_keeps_its_pace_at_a_match():
    host = Host(table("2C 7H 3C|7S 4D 5D", "p0", pattern=Doubles()), now=0)
    slap(host, 1, 1)
    play(host, 1, 1.5)
    host.set_bot(1, HumanLike(pace=3, wrong=0), at=1.5)
    play(host, 0, 2)
    host.advance(4.9, catch_up=True)
    assert (host.game.slappable, host.deadline) == (True, 5)


def test_a_message_that_is_refused_does_not_even_do_what_was_due():
    host = Host(table("7H|7S", "p0 p1", presets.snap()), now=0, bots={1: STEADY})
    before = host.snapshot()
    with pytest.raises(IllegalAction, match="over"):
        host.receive(0, {"kind": "leave"}, at=0.6)
    assert host.snapshot() == before


def test_a_handicap_ranks_a_slap_only_against_slaps():
    host = Host(table("7H 2C|7S 9D", "p0 p1"), now=0, handicaps={1: 0.25})
    slap(host, 1, 0.30)
    play(host, 0, 0.35)
    host.advance(2, catch_up=True)
    assert host.game.view(None).hand_sizes == (1, 3)


def test_a_pause_changes_no_winner():
    host = Host(MATCHED, now=0, lag={1: 0.25})
    slap(host, 0, 0.35, reaction=0.35)
    host.pause(0.4)
    slap(host, 1, 0.5, reaction=0.25)
    (host := stored(host)).resume(9)
    host.advance(10)
    assert host.referee.race.winner == 1


def test_a_move_that_arrives_within_its_allowance_beats_play_after():
    game = table("2C 5D|9D 4C", rules=SLAPPY, reserves="3H|4H")
    host = Host(game, now=0, play_after=5, lag={0: 0.25})
    host.advance(5.05)
    host.submit(Play(0, Source.RESERVE, seen=0), at=5.1, reaction=4.85)
    assert [(entry.action.source, entry.automatic) for entry in host.game.log] == [
        ("reserve", False)
    ]


def test_a_time_limit_ends_a_game_in_which_nobody_plays():
    host = Host(table("2C 5D 6D|9D", "p0", time_limit=30), now=0, play_after=None)
    host.advance(89, catch_up=True)
    assert (host.game.over, host.deadline) == (False, 90)
    host.advance(90)
    assert (host.game.log[-1].action, host.game.ending) == (CallTime(1, final=True), Ending.TIME)
    assert host.news(0).narrate()[-1] == "Time has run out, and you win the game."


def test_a_time_limit_ends_games_between_bots_that_would_go_round_for_ever():
    rules = presets.classic_snap().evolve(refill="turn_over", time_limit=20)
    blind = [HumanLike(miss=1, wrong=0)] * 2
    *_, end = autoplay(Game.deal(rules, 2, seed=1), blind, seed=1)
    report = simulate(rules, blind, games=3, seed=1)
    assert (end.ending, report.unfinished) == (Ending.TIME, 0)
    assert 80 <= report.mean_minutes * 60 < 83


def test_a_late_timer_does_not_let_a_bot_win_a_match_that_nobody_has_seen():
    class Sly:
        def decide(self, view, rng):
            return Intent(view.moves[0], 0.3) if view.moves else Intent(Slap(0), 0.4)

    host = Host(table("7H 7D 2H|7S 4D", "p0 p1", pattern=Doubles()), now=0, bots={0: Sly()})
    host.advance(1.1)
    assert (len(host.game.state.pile), host.game.slappable) == (3, True)
    slap(host, 1, 1.4)
    host.advance(3)
    assert of_kind(host.game.history(), ev.PileWon)[0].seat == 1


@pytest.mark.parametrize("cls", [Host, Referee])
def test_a_lag_past_max_lag_is_an_error(cls):
    with pytest.raises(InvalidValue, match=r"seat 1 is 3 seconds, but max_lag is 0\.3"):
        cls(OPEN, now=0, lag={1: 3})


def test_free_repeats_are_dropped_and_a_huge_name_is_refused():
    host = Host(table("2C 5D|9D 4C", slap_in=True, joining=True), now=0)
    for step in range(200):
        play(host, 1, step / 2000)
    with pytest.raises(InvalidValue, match="a name can be at most 1,000"):
        host.submit(Join(2, "🂡" * 45_000), at=1)
    assert len(host.game.log) == 1


def test_a_seen_one_above_the_tick_is_refused():
    with pytest.raises(InvalidValue, match="no view has had that tick"):
        Host(OPEN, now=0).receive(0, {"kind": "slap", "seen": 2}, at=1)


def test_of_two_round_trips_the_longer_counts_and_a_stand_in_drops_them():
    host = Host(OPEN, now=0, lag={1: 0.05})
    host.note_round_trip(1, 0.2)
    assert host.referee.lag == (0, 0.2)
    host.set_bot(1, STEADY, at=0)
    host.set_bot(1, None, at=0)
    assert host.referee.lag == (0, 0)


def test_a_bot_gets_no_allowance():
    host = Host(OPEN, now=0, bots={1: STEADY}, lag={1: 0.2})
    host.note_round_trip(1, 0.2)
    assert host.referee.lag == (0, 0)


def test_a_bot_in_two_seats_is_still_one_after_a_restore():
    bots = stored(Host(OPEN, now=0, bots=dict.fromkeys([0, 1], HumanLike(memory=1)))).bots
    assert bots[0] is bots[1]


@pytest.mark.parametrize("tempo", [2.5, lambda game: 2.5])
def test_a_snapshot_keeps_the_last_tempo(tempo):
    assert stored(Host(OPEN, now=0, bots={1: STEADY}, tempo=tempo)).tempo == 2.5


def test_the_bots_of_a_seeded_host_play_alike_even_if_they_sit_down_after_a_restore():
    kept = Host(Game.deal(ERS, 2, seed=1), now=0, seed=5)
    hosts = kept, Host.restore(json.loads(json.dumps(kept.snapshot())))
    for host in hosts:
        host.set_bot(0, HumanLike(), at=0)
        host.set_bot(1, HumanLike(), at=0)
        host.advance(60, catch_up=True)
    assert hosts[0].game == hosts[1].game
    kept.submit(Leave(0), at=60)
    assert kept.game.ending is Ending.FORFEIT


def test_a_cooldown_ends_when_bots_play_on_without_the_host():
    host = Host(table("2C 5D|9D 4C", "p0"), now=0)
    slap(host, 0, 0.5)
    assert host.game.state.cooling == {0}
    assert next(autoplay(host.game, [STEADY] * 2)).view(0).may_slap


@pytest.mark.parametrize("delay", [{"handicaps": {0: 0.5}}, {"lag": {1: 0.3}}])
def test_the_final_call_waits_for_a_slap_that_is_held(delay):
    host = Host(table("7H 2C|7S 9D 4D", "p0 p1", time_limit=1), now=0, play_after=None, **delay)
    host.advance(1)
    slap(host, 0, 60.9)
    host.advance(62, catch_up=True)
    assert host.game.winner == 0


def test_a_bots_mistake_refuses_no_message_and_stops_no_pause(caplog):
    class Greedy:
        def decide(self, view, rng):
            return Intent(Collect(view.seat), 0.2)

    host = Host(MATCHED, now=0, bots={1: Greedy()})
    slap(host, 0, 0.21)
    assert host.referee.race.winner == 0
    host.pause(1)
    assert host.paused
    assert [type(record.exc_info[1]) for record in caplog.records] == [IllegalAction] * 2
    host.resume(2)
    with pytest.raises(IllegalAction, match="collect"):
        host.advance(3)


def test_a_slap_that_arrives_as_a_pause_begins_is_in_the_race():
    host = Host(MATCHED, now=0, lag={1: 0.25})
    slap(host, 0, 0.35)
    host.pause(0.4)
    slap(host, 1, 0.4, reaction=0.25)
    host.resume(9)
    assert host.referee.race.winner == 1


def test_a_rematch_counts_a_winning_slap_that_was_due():
    host = Host(table("7H 2C|7S", "p0 p1", slap_in=True), now=0, lag={1: 0.2})
    slap(host, 0, 0.3)
    assert not host.game.over
    assert (host.rematch(at=10).winner, host.wins) == (0, (1, 0))


def test_a_seeded_host_that_is_given_wins_deals_no_game_twice():
    host = Host(Game.deal(presets.ers(), 2).leave(0), now=0, seed=9)
    host.rematch(at=1)
    again = Host(host.game.leave(0), now=0, seed=9, wins={1: 1})
    again.rematch(at=1)
    assert set(again.game.state.hands) != set(host.game.state.hands)


def test_a_new_host_ends_a_game_whose_time_was_called_early():
    game = table("2C 5D|9D 4C", "p0", time_limit=600).call_time()
    assert Host(game, now=2, play_after=None).deadline == 62


@pytest.mark.parametrize("cls", [Host, Referee])
@pytest.mark.parametrize("pauses", [[(0.4, 0.45)], [(0.36, 0.4), (0.42, 0.55)], [(0.4, 9)], []])
@pytest.mark.parametrize(("arrives", "winner"), [(0.59, 1), (0.61, 0)])
def test_a_pause_of_any_length_changes_no_winner_of_untimed_slaps(cls, pauses, arrives, winner):
    def call(judge, name, *arguments, **keywords):
        judge = getattr(judge, name)(*arguments, **keywords) or judge
        return cls.restore(json.loads(json.dumps(judge.snapshot())))

    steps = [(0.35, "submit", Slap(0, seen=2)), (arrives, "submit", Slap(1, seen=2))]
    steps += [step for a, b in pauses for step in [(a, "pause"), (b, "resume")]]
    judge = cls(MATCHED, now=0, lag={1: 0.25})
    for at, name, *action in sorted(steps):
        with suppress(IllegalAction):  # It came too late in a long pause.
            judge = call(judge, name, *action, at=at)
    judge = call(judge, "advance", 10)
    assert getattr(judge, "referee", judge).race.winner == winner


def test_a_slap_that_was_made_after_a_short_pause_is_not_charged_for_it():
    host = Host(MATCHED, now=0, lag={1: 0.25})
    host.pause(0.1)
    host.resume(0.3)
    slap(host, 0, 0.55)
    slap(host, 1, 0.79)
    assert host.referee.race.winner == 1


def test_in_a_timed_game_the_host_plays_for_a_player_who_sits_still():
    timed, untimed = table("2C 5D 6D|9D 4C", time_limit=30), table("2C 5D|9D 4C")
    waits = [
        Host(game, now=0, **setting).turn_left(0)
        for setting in ({}, {"play_after": None}, {"play_after": 3})
        for game in (timed, untimed)
    ]
    assert waits == [10, None, None, None, 3, 3]
    for setting, expected in ({}, [10, None]), ({"play_after": None}, [None, None]):
        host, waits = Host(untimed, now=0, **setting), []
        for game in (timed, untimed):
            (host := stored(host)).rematch(at=0, game=game)
            waits.append(host.turn_left(0))
        assert waits == expected
