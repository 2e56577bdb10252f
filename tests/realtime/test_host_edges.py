"""A host's rarer cases: who sits out, short pauses, several broken bots, and old settings."""

import json

import pytest

from slapkit import Game, Host, Play, Slap, presets
from slapkit.bots import HumanLike, Intent
from slapkit.penalties import Burn, Lockout
from tests.realtime.test_cooldown import hosted
from tests.support.helpers import ROOT, table


def test_a_lockout_that_lasts_for_the_whole_pile_is_the_whole_penalty():
    host, (news,) = hosted(table("7H 2C|8S 4D", "p0", wrong_slap=Lockout()), "s0")
    assert host.game.state.locked_out(0)
    assert (news.cooldown_cards, 0 in news.view.cooling) == (0, False)


def test_a_wrong_slap_that_is_paid_for_from_the_reserve_is_not_free():
    game = table("7H|8S 4D", "p0", reserves="2C 3C|5D", wrong_slap=Burn())
    host, (news,) = hosted(game, "s0")
    assert (len(host.game.state.reserves[0]), news.cooldown_cards) == (1, 0)


def test_a_second_wrong_slap_counts_although_another_seat_made_one_in_between():
    game = table("7H 2C 3C 4C|8S 4D 5D 6D", "p0", wrong_slap=Burn())
    host, _ = hosted(game, "s0 s1 s0")
    assert (host.news(0).cooldown_cards, host.news(1).cooldown_cards) == (3, 0)


def test_a_short_pause_is_not_added_to_a_slap_that_was_made_after_it():
    host = Host(table("7H 2C|7S 9D", "p0 p1"), now=0, lag={1: 0.3})
    host.pause(0.2)
    host.resume(0.3)
    host.submit(Slap(0, seen=2), at=0.4)
    host.submit(Slap(1, seen=2), at=0.75)
    host.advance(2)
    race = host.news(0).race
    assert (race.winner, race.margin) == (0, pytest.approx(0.05))


def test_when_two_bots_raise_advance_raises_one_error_and_logs_the_other(caplog):
    class Broken:
        def decide(self, view, rng):
            raise LookupError(view.seat)

    host = Host(table("7H 2C|8S 4D|2D"), now=0, bots={1: Broken(), 2: Broken()})
    caplog.clear()
    with pytest.raises(LookupError) as raised:
        host.advance(1)
    logged = [record.exc_info[1] for record in caplog.records]
    assert sorted(error.args[0] for error in (raised.value, *logged)) == [1, 2]


def test_a_play_after_that_an_earlier_release_stored_outlasts_a_rematch():
    snapshot = json.loads((ROOT / "tests/fixtures/release-0.3.0/host.json").read_text("utf-8"))
    host = Host.restore(snapshot, now=0)
    host.rematch(at=0, game=Game.deal(presets.ers(), 2, seed=1))
    assert host.turn_left(0) == 4


def test_a_tables_only_bot_cannot_act_again_in_no_time():
    class Hammer:
        asked = 0

        def decide(self, view, rng):
            self.asked += 1
            assert self.asked < 20
            return Intent(Slap(view.seat), 0.0)

    host = Host(table("2C 5D 6C|9D 4C 3H|8D 7C", "p0"), now=0, bots={1: Hammer()})
    host.advance(0)
    host.advance(0.5)
    assert host.deadline > 0.5


def test_a_pause_of_no_length_does_not_undo_an_earlier_one():
    host = Host(table("7H 2C|7S 9D", "p0 p1"), now=0, lag={1: 0.3})
    host.submit(Slap(0, seen=2), at=0.3)
    for start, end in [(0.4, 0.5), (0.55, 0.55)]:
        host.pause(start)
        host.resume(end)
    host.submit(Slap(1, seen=2), at=0.62)
    host.advance(5)
    assert host.news(0).race.winner == 0


def test_a_bots_winning_move_that_is_due_counts_before_a_rematch():
    game = Game.from_hands(presets.slappy(), ["2C", "9D 4C"])
    host = Host(game, now=0, bots={0: HumanLike(wrong=0, pace=1)})
    host.rematch(at=1.5)
    assert host.wins == (0, 1)


def test_a_snapshot_that_is_taken_after_ctrl_c_in_a_bot_goes_on():
    class Interrupted:
        def decide(self, view, rng):
            if view.pile:
                raise KeyboardInterrupt

    host = Host(table("2C 5D|9D 4C"), now=0, bots={1: Interrupted()})
    with pytest.raises(KeyboardInterrupt):
        host.submit(Play(0, seen=0), at=1)
    host = Host.restore(host.snapshot(), bots={1: HumanLike(wrong=0)})
    host.advance(1)
    host.advance(host.deadline)
    assert len(host.game.state.pile) == 2
