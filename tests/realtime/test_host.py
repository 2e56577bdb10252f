"""`Host`, one promise at a time. `test_host_machine.py` stores one before every call."""

import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slapkit import (
    Game,
    Host,
    IllegalAction,
    InvalidValue,
    Join,
    Leave,
    News,
    Play,
    Referee,
    Slap,
    SlapkitError,
    dumps,
    from_data,
    limits,
    presets,
    to_data,
)
from slapkit import events as ev
from slapkit.bots import HumanLike, Intent
from slapkit.penalties import Burn
from tests.support.damage import damaged_data
from tests.support.helpers import ERS, endless, of_kind, table
from tests.support.plugins import HOUSE_RULES, PLUGINS

STEADY = HumanLike(spread=0, miss=0, wrong=0)
OPEN = table("2C 5D 6H|9D 4C 3S", "p0")
MATCHED = table("7H 2C 5D|7S 4D 9C", "p0 p1")


def stored(host, **keywords):
    return Host.restore(json.loads(json.dumps(host.snapshot())), **keywords)


def kinds(host, since=0):
    return [(entry.action.kind, entry.action.seat, entry.at) for entry in host.game.log[since:]]


@pytest.mark.parametrize("catch_up", [False, True])
def test_a_bot_acts_after_its_delay_in_running_time(catch_up):
    host = Host(OPEN, now=0, bots={1: STEADY})
    host.advance(0.5, catch_up=catch_up)
    host.pause(0.5)
    host.advance(30, catch_up=catch_up)
    assert (host.deadline, host.paused, host.news(0).paused) == (None, True, True)
    host = stored(host, game=host.game)
    host.resume(60)
    assert host.deadline == 60.5
    host.advance(60.5, catch_up=catch_up)
    assert kinds(host, 1) == [("play", 1, 1.0)]


def test_many_short_pauses_do_not_stop_a_bot():
    host = Host(OPEN, now=0, bots={1: STEADY})
    for second in range(4):
        host.pause(second + 0.25)
        host.resume(second + 1)
    assert kinds(host, 1) == [("play", 1, 1.0)]


def test_catching_up_makes_each_move_on_time_and_a_late_timer_makes_one():
    late, caught_up = (Host(OPEN, now=100, bots={1: STEADY}, play_after=10) for _ in range(2))
    late.advance(115)
    caught_up.advance(115, catch_up=True)
    assert kinds(late, 1) == [("play", 1, 15)]
    assert kinds(caught_up, 1) == [("play", 1, 1), ("play", 0, 11), ("play", 1, 12)]
    assert [entry.automatic for entry in caught_up.game.log] == [False, False, True, False]
    assert caught_up.news(1).played_for == (0,)


def test_a_late_timer_does_not_cost_a_bot_its_race():
    host = Host(MATCHED, now=0, bots={1: STEADY})
    host.submit(Slap(0, seen=2), at=0.9)
    assert [timing.action.seat for timing in host.news(0).race.timings] == [1, 0]


def test_advancing_at_the_deadline_always_acts_whatever_the_clock():
    for start in (0.1, 1e9 + 0.7, -3.3, 86_400.123456):
        host = Host(Game.deal(ERS, 2, seed=1), now=start, bots={0: STEADY, 1: STEADY}, tempo=0.37)
        for _ in range(30):
            before = host.deadline
            host.advance(before)
            assert host.deadline != before


def test_a_clock_may_step_back_a_little_and_a_new_one_needs_a_pause():
    host = Host(OPEN, now=1000)
    host.advance(1005)
    host.receive(1, {"kind": "play", "seen": 1}, at=1003)
    assert host.game.log[-1].at == 5
    with pytest.raises(InvalidValue, match=r"1,000 seconds before .* pause\(\) and then resume"):
        host.advance(5)
    host.pause()
    host.resume(5)
    host.receive(0, {"kind": "play", "seen": 2}, at=7)
    assert host.game.log[-1].at == 7


def test_by_default_an_owed_pile_is_collected_and_no_match_is_snatched():
    owed = table("QH 2C|7S 7D 3C", "p0 p1 p1")
    host = Host(owed, now=0)
    host.receive(0, {"kind": "collect", "seen": 3}, at=0.01)
    host.receive(1, {"kind": "slap", "seen": 3}, at=0.4)
    assert host.news(1).races[0].winner == 1
    assert Host(owed, now=0).deadline == 2


def test_the_seat_is_the_senders_and_a_message_may_be_text():
    for message in ({"kind": "slap", "seat": 0, "seen": 2}, '{"kind": "slap", "seen": 2}'):
        host = Host(MATCHED, now=0)
        host.receive(1, message, at=1)
        assert host.game.log[-1].action == Slap(1, seen=2)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"kind": "call_time"}, "unknown action kind"),
        ({"kind": "join", "name": "Eve"}, "unknown action kind"),
        ({"kind": "slap"}, "needs seen"),
        ({"kind": "slap", "seen": 9}, "no view has had that tick"),
        ({"kind": "slap", "seen": 1, "reaction": "quick"}, "reaction must be a number"),
        ('{"kind": "slap", "seen": 1, "reaction": NaN}', "finite"),
        ({"kind": "slap", "seen": 1, "note": "hi"}, "unknown key"),
        ({"kind": "collect", "seen": 2}, "no view has had that tick"),
        ("{", "not valid JSON"),
        (b"\xff", "not valid JSON"),
        ("[" * 900, "not valid JSON"),
        (" " * 2000, "at most 1,000"),
        ([], "must be an action"),
        (None, "must be an action"),
    ],
)
def test_bad_data_is_named_and_changes_nothing(data, words):
    host = Host(OPEN, now=0, bots={1: STEADY})
    before = host.snapshot()
    with pytest.raises(SlapkitError, match=words):
        host.receive(0, data, at=5)
    assert host.snapshot() == before


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"bots": [STEADY]}, "by seat"),
        ({"bots": {2: STEADY}}, "no seat 2"),
        ({"bots": {1: HumanLike}}, "a bot is an instance"),
        ({"cooldown": -1}, "cooldown must be at least 0"),
        ({"tempo": "slow"}, "tempo must be a number"),
        ({"handicaps": {0: -1}}, "handicaps must be at least 0"),
        ({"handicaps": {"Ada": 0.1}}, "a seat is a whole number"),
        ({"lag": {0: None}}, "lag must be a number"),
        ({"now": None}, "now must be a number"),
    ],
)
def test_a_bad_setting_is_named(setting, words):
    with pytest.raises(InvalidValue, match=words):
        Host(OPEN, **{"now": 0} | setting)


def test_no_slap_is_taken_in_a_pause_but_a_seat_may_leave():
    host = Host(table("7H 2C|7S 4D|9C", "p0 p1"), now=0)
    host.pause(1)
    with pytest.raises(IllegalAction, match="paused"):
        host.receive(0, {"kind": "slap", "seen": 2}, at=2)
    host.submit(Leave(2), at=50, note="lost the connection")
    assert (host.game.log[-1].at, host.game.log[-1].note) == (1, "lost the connection")


def test_a_bot_whose_slap_is_dropped_does_not_hold_up_the_game():
    host = Host(OPEN, now=0, bots={1: HumanLike(wrong=0.9)}, seed=1, cooldown=1000)
    host.submit(Slap(1, seen=1), at=0)
    host.advance(60, catch_up=True)
    assert host.game.turn == 0


def test_the_allowance_ignores_one_slow_measurement_and_follows_a_change():
    host = Host(OPEN, now=0, lag={0: 0.05})
    assert host.referee.lag == (0.05, 0)
    for trip in (0.04, 0.29, 0.045):
        host.note_round_trip(0, trip)
    assert host.referee.lag[0] == 0.05
    for _ in range(8):
        host.note_round_trip(0, 0.01)
    assert host.referee.lag[0] == 0.01


def test_a_stand_in_plays_until_the_person_is_back():
    host = Host(OPEN, now=0, lag={1: 0.2})
    host.set_bot(1, STEADY, at=5)
    assert (host.deadline, host.bots, host.referee.lag) == (6, {1: STEADY}, (0, 0))
    host.set_bot(1, HumanLike(pace=3, wrong=0), at=5.5)
    assert stored(host).deadline == 8.5
    host.set_bot(1, None, at=6)
    assert (host.deadline, stored(host, bots={1: STEADY}).bots) == (None, {})


def test_tempo_may_depend_on_the_game():
    host = Host(OPEN, now=0, bots={0: STEADY, 1: STEADY}, tempo=lambda game: len(game.state.pile))
    host.advance(3, catch_up=True)
    assert kinds(host, 1) == [("play", 1, 1), ("play", 0, 3)]


def test_a_newcomer_gets_news_and_can_be_measured():
    host = Host(table("2C 5D|9D 4C", slap_in=True, joining=True), now=0)
    host.submit(Join(2, "Cy"), at=1)
    host.note_round_trip(2, 0.1)
    assert (host.news(2).narrate(), host.referee.lag[2]) == (("You join the game.",), 0.1)


def test_the_time_limit_runs_only_in_play_and_goes_on_from_a_timed_game():
    host = Host(table("2C 5D 6H|9D 4C", time_limit=60), now=100, play_after=None)
    host.submit(Play(0, seen=0), at=110)
    assert (host.time_left(115), host.news(0).time_left) == (45, 50)
    host.pause(120)
    assert host.time_left(500) == 40
    again = Host(host.game, now=7, play_after=None)
    assert (again.time_left(7), again.deadline) == (50, 57)
    again.submit(Play(1, seen=1), at=8)
    assert again.game.log[-1].at == 11


def test_news_gives_each_event_and_race_once_and_survives_json():
    host = Host(MATCHED, now=0, lag={1: 0.25})
    first = host.news(0)
    assert (first.events, first.missing) == (MATCHED.history_for(0), False)
    host.submit(Slap(0, seen=2), at=0.375, reaction=0.375)
    host.submit(Slap(1, seen=2), at=0.5, reaction=0.25)
    news = stored(host).news(0, json.loads(json.dumps(first.cursor)))
    assert news == host.news(0, first.cursor) == from_data(to_data(news), News)
    assert (news.events, [race.margin for race in news.races]) == (host.game.history(2), [0.125])
    nothing = host.news(0, news.cursor)
    assert (nothing.events, nothing.races, nothing.missing) == ((), (), False)


def test_a_cursor_that_the_host_cannot_follow_gives_the_present_position():
    host, cursors = Host(endless(0), now=0, slap_window=0), []
    for entry in endless(limits.MAX_STORED_NEWS + 1).log:
        cursors.append(host.news(0).cursor)
        host.submit(entry.action.aimed_at(host.game.state.tick), at=len(cursors))
    short, ahead = stored(host), host.news(0).cursor.replace("-65-", "-66-")
    for cursor in [Host(host.game, now=0).news(0).cursor, ahead, 7, [], "", None, cursors[0]]:
        news = short.news(0, cursor)
        assert (news.missing, news.events, news.view) == (True, (), host.game.view(0))
    assert short.news(0, cursors[1]).events == host.game.history_for(0, 1)
    assert stored(host, game=host.game).news(0).events == host.game.history_for(0)


def test_a_cursor_from_a_write_that_was_lost_is_noticed():
    host = Host(OPEN, now=0)
    before_the_crash = stored(host)
    host.submit(Play(1, seen=1), at=1)
    before_the_crash.submit(Slap(0, seen=1), at=1)
    before_the_crash.submit(Play(1, seen=1), at=2)
    assert before_the_crash.news(1, host.news(1).cursor).missing


def test_a_client_learns_of_a_runner_up_that_arrives_after_the_result():
    host = Host(MATCHED, now=0)
    host.submit(Slap(0, seen=2), at=0.25)
    told = host.news(1)
    host.submit(Slap(1, seen=2), at=0.375)
    assert (told.race.margin, host.news(1, told.cursor).race.margin) == (None, 0.125)


def test_a_late_timer_does_not_let_a_bots_play_beat_a_quicker_slap():
    bots = {0: HumanLike(miss=1, wrong=0, pace=0.3), 1: HumanLike(miss=0, reaction=0.4, spread=0)}
    host = Host(MATCHED, now=0, bots=bots)
    host.advance(0.55)
    assert (host.referee.race.winner, host.referee.race.slapped) == (1, True)


def test_a_bots_wrong_slap_does_not_win_the_match_that_the_next_card_makes():
    game = table("7H 2C|7S 9D|3C 4C", "p0")
    host = Host(game, now=0, bots={2: HumanLike(wrong=1, miss=1, reaction=0.5, spread=0)})
    host.submit(Play(1, seen=1), at=0.45)
    host.advance(0.5)
    assert [event.kind for event in host.game.events] == ["ignored"]


def test_a_bots_slap_that_outlasts_a_card_keeps_its_reaction():
    host = Host(
        table("7H 2C|7S 4C|7D 8C", "p0 p1", presets.snap()), now=0, bots={0: STEADY}, slap_window=0
    )
    due = host.deadline
    host.submit(Play(2, seen=2), at=0.25)
    host = stored(host)
    host.advance(due)
    assert (host.game.events[0].kind, host.game.log[-1].reaction) == ("pile_won", round(due, 3))


def test_a_bot_that_may_not_slap_takes_its_turn_even_with_no_delays():
    host = Host(table("2C 9H 5H|9D 4C 6H", "p0 p1"), now=0, tempo=0)
    host.submit(Slap(1, seen=2), at=0.1)
    host.submit(Play(0, seen=2), at=0.2)
    host.set_bot(1, STEADY, at=0.2)
    host.advance(0.2)
    assert host.deadline == 0.7, "its play waits for the slap window"


def test_the_time_left_stops_when_the_game_ends():
    host = Host(table("2C|3C", time_limit=60), now=0)
    host.submit(Leave(0), at=10)
    host.advance(40)
    assert (host.time_left(50), host.news(0).time_left) == (50, 50)


def test_news_is_the_same_whatever_the_hidden_cards_are():
    def told(hands):
        host = Host(table(hands, wrong_slap=Burn()), now=0)
        for at, action in enumerate([Play(0, seen=0), Slap(1, seen=1), Play(1, seen=1)]):
            host.submit(action, at=at)
        host.submit(Slap(0, seen=2), at=3)
        return to_data(stored(host).news(0)) | {"cursor": None}

    assert told("7H 2C 3C|KD 7S 9D") == told("7H 9D KD|3C 7S 2C")


def test_a_snapshot_does_not_grow_with_the_game():
    bots = {1: HumanLike(memory=0.8)}
    early, late = (
        json.dumps(Host(endless(n), now=0, bots=bots, seed=1).snapshot()) for n in (120, 3120)
    )
    assert len(late) - len(early) < 30


class Counting:
    def __init__(self):
        self.views = 0

    def decide(self, view, rng):
        self.views += 1
        return Intent(view.moves[0], self.views) if view.moves else None

    def getstate(self):
        return self.views

    def setstate(self, state):
        self.views = state


def test_a_bot_of_your_own_is_passed_again_and_gets_its_state_back():
    host = Host(OPEN, now=0, bots={1: Counting()})
    host.advance(1)
    with pytest.raises(InvalidValue, match="the bot in seat 1 is not built in: pass it in bots="):
        stored(host)
    assert stored(host, bots={1: Counting()}).bots[1].views == 2


def test_a_damaged_snapshot_leaves_the_callers_bots_as_they_were():
    bots = {0: Counting(), 1: HumanLike(memory=0.5)}
    snapshot = Host(OPEN, now=0, bots=bots).snapshot()
    snapshot["bots"][0]["state"], snapshot["bots"][1]["state"] = 99, {"memories": 3}
    with pytest.raises(InvalidValue, match="cannot restore this snapshot"):
        Host.restore(snapshot, bots=bots)
    assert bots[0].views == 1


def test_plug_ins_are_named():
    host = Host(Game.deal(HOUSE_RULES, 2), now=0)
    assert stored(host, plugins=PLUGINS).game.rules == HOUSE_RULES
    with pytest.raises(InvalidValue, match=r"^cannot restore this snapshot: these rules need"):
        stored(host)


def mid_game():
    bots = {0: HumanLike(memory=0.8), 2: STEADY}
    game = Game.deal(presets.ers().evolve(hand_size=4, time_limit=90), 3, seed=3)
    host = Host(game, now=0, bots=bots, seed=1, lag={1: 0.1}, play_after=2, handicaps={0: 0.1})
    host.advance(9, catch_up=True)
    return host


def test_other_things_are_not_taken_for_a_hosts_snapshot():
    snapshot = mid_game().snapshot()
    for other, words in [
        (Referee(OPEN, now=0).snapshot(), "not what a host's snapshot"),
        (snapshot | {"version": 99}, "upgrade slapkit"),
        (snapshot | {"news": snapshot["news"] | {"packed": "AAAA"}}, "news is damaged"),
        (snapshot | {"bots": []}, "its bots are not"),
        (snapshot | {"schedule": None}, "not what a schedule's snapshot"),
        (snapshot | {"referee": Referee(mid_game().game, now=0).snapshot()}, "not timed"),
    ]:
        with pytest.raises(InvalidValue, match=words):
            Host.restore(other)


@given(st.data())
def test_any_damage_is_a_clear_error_or_a_host_that_works(data):
    snapshot = mid_game().snapshot()
    damaged = data.draw(damaged_data(snapshot))
    try:
        host = Host.restore(damaged)
    except SlapkitError:
        return
    host.pause()
    host.resume(0)
    host.advance(20, catch_up=True)
    assert stored(host).news(1, host.news(1).cursor).view == host.game.view(1)


def test_a_seed_repeats_a_game_between_bots_and_a_copy_goes_its_own_way():
    host = mid_game()
    twin = copy.deepcopy(host)
    host.advance(1000, catch_up=True)
    assert (host.game.over, host.deadline, twin.game.over) == (True, None, False)
    twin.advance(1000, catch_up=True)
    assert dumps(twin.game) == dumps(host.game)
    assert (
        len(host.news(0).races)
        >= len([e for e in of_kind(host.game.history(), ev.PileWon) if e.matches])
        > 0
    )
