"""What a host's default settings must hold up against: tricks, pauses and exceptions."""

import json

import attrs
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
    Slap,
    Source,
    presets,
    simulate,
)
from slapkit import events as ev
from slapkit.bots import HumanLike, Intent, autoplay
from slapkit.patterns import Doubles, Pattern, Sandwich
from slapkit.penalties import Burn, Discard
from tests.realtime.test_host import MATCHED, OPEN, STEADY, kinds, stored
from tests.support.helpers import ERS, SLAPPY, of_kind, table


def slap(host, seat, at, **keywords):
    host.submit(Slap(seat, seen=host.game.state.tick), at=at, **keywords)


def play(host, seat, at):
    host.submit(Play(seat, seen=host.game.state.tick), at=at)


def cooldown_after_a_wrong_slap(game, seat=0, **settings):
    host = Host(game, now=0, **settings)
    slap(host, seat, 1)
    assert of_kind(host.game.history(len(game.log)), ev.Fouled)
    return host.news(seat).cooldown


@pytest.mark.parametrize(
    ("game", "seconds"),
    [
        (table("7H 2C|8S 4D", "p0"), 3),
        (table("7H 2C|8S 4D", "p0", wrong_slap=Burn()), 0),
        (table("7H|8S 4D|2C 3C", "p0", wrong_slap=Burn(), slap_in=True), 3),
        (table("7H 2C|8S 4D", "p1", presets.classic_snap(), first=1), 3),
        (table("7H 2C|8S 4D", "p0", presets.classic_snap()), 3),
        (table("7H 2C 5C|8S 4D", "p0 p1 p0", presets.classic_snap()), 0),
        (table("7H 2C|8S 4D", "p0", presets.irish_snap()), 3),
        (table("7H 2C|8S 4D", "p0 p1", presets.irish_snap()), 0),
        (table("7H 2C|8S 4D", "p0", presets.totem()), 3),
        (table("7H 2C|8S 4D", "p0 p1", presets.totem()), 0),
    ],
)
def test_a_wrong_slap_starts_a_cooldown_if_it_cost_no_card(game, seconds):
    assert cooldown_after_a_wrong_slap(game) == seconds
    assert cooldown_after_a_wrong_slap(game, cooldown=30) == 30
    assert cooldown_after_a_wrong_slap(game, cooldown=0) == 0


def test_slapping_a_second_card_of_your_own_starts_a_cooldown_whatever_it_cost():
    host, left = Host(table("2C 3C 4C 5C 6C 7C|8D 9D", rules=presets.slapjack()), now=0), []
    for step, (act, seat) in enumerate(
        [(play, 0), (slap, 0), (slap, 0), (play, 1), (play, 0), (slap, 0)]
    ):
        act(host := stored(host), seat, step)
        left.append(host.news(0).cooldown)
    assert left == [0, 0, 0, 0, 0, 3]


def test_no_other_foul_starts_a_cooldown():
    host = Host(OPEN, now=0, cooldown=30)
    play(host, 0, 1)
    assert (host.game.events[0].foul, host.news(0).cooldown) == ("out_of_turn", 0)


def test_a_cooldown_drops_slaps_and_stands_still_in_the_seats_own_turn_and_in_a_pause():
    host = Host(table("7H 2C 3C|7S 2D 9D", "p0", pattern=Doubles() | Sandwich()), now=0)
    slap(host, 0, 1)
    play(host, 1, 2)
    slap(host := stored(host), 0, 50)
    assert (kinds(host), host.news(0).cooldown, host.news(1).cooldown) == ([], 2, 0)
    assert (host.game.slappers, host.news(0).view.may_slap) == ((1,), False)
    play(host, 0, 60)
    host.pause(61)
    host.resume(100)
    assert host.deadline == 101
    host.advance(101)
    assert host.game.narrate(you=0) == ("You may slap again.",)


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


class Moody(Pattern):
    """Doubles, unless it has been told to raise."""

    tantrums = 0

    def matches(self, pile):
        if Moody.tantrums and len(pile) > 1:
            Moody.tantrums -= 1
            raise ZeroDivisionError
        return Doubles().matches(pile)


@attrs.define
class Flaky:
    tantrums: int = 0

    def decide(self, view, rng):
        if self.tantrums:
            self.tantrums -= 1
            raise ZeroDivisionError
        return Intent(view.moves[0], 1.0) if view.moves else None


def test_after_a_pattern_raises_in_a_bots_move_the_host_goes_on(monkeypatch):
    host = Host(table("2C 5D|9D 4C", "p0", pattern=Moody()), now=0, bots={1: STEADY})
    monkeypatch.setattr(Moody, "tantrums", 1)
    with pytest.raises(ZeroDivisionError):
        host.advance(1)
    assert host.deadline == 1
    host.advance(1)
    assert kinds(host, 1) == [("play", 1, 1)]


@pytest.mark.parametrize("restore", [False, True])
def test_after_a_bot_raises_it_is_asked_again(restore):
    bots = {1: Flaky()}
    host = Host(table("2C 5D|9D 4C"), now=0, bots=bots)
    bots[1].tantrums = 1
    with pytest.raises(ZeroDivisionError):
        play(host, 0, 1)
    host = stored(host, bots=bots, game=host.game) if restore else host
    for _ in range(2):
        host.advance(host.deadline)
    assert kinds(host) == [("play", 0, 1), ("play", 1, 2.5)]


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
    host = Host(table("2C 5D 6D|9D", "p0", time_limit=30), now=0)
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


def test_a_lag_past_max_lag_is_an_error():
    with pytest.raises(InvalidValue, match=r"seat 1 is 3 seconds, but max_lag is 0\.3"):
        Host(OPEN, now=0, lag={1: 3})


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
    host = Host(table("7H 2C|7S 9D 4D", "p0 p1", time_limit=1), now=0, **delay)
    host.advance(1)
    slap(host, 0, 60.9)
    host.advance(62, catch_up=True)
    assert host.game.winner == 0


def test_a_bots_mistake_refuses_no_message_and_stops_no_pause():
    class Greedy:
        def decide(self, view, rng):
            return Intent(Collect(view.seat), 0.2)

    host = Host(MATCHED, now=0, bots={1: Greedy()})
    slap(host, 0, 0.21)
    assert host.referee.race.winner == 0
    with pytest.raises(IllegalAction, match="collect"):
        host.pause(1)
    assert host.paused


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
    assert Host(game, now=2).deadline == 62
