"""The browser game's table, on its own: no socket, and the time is whatever a test says."""

import json
import subprocess
import sys

import pytest

import slapkit
from slapkit import Game, presets
from slapkit.apps.browser import Table
from slapkit.bots import HumanLike
from slapkit.penalties import Burn, Eject, Lockout
from tests.apps.browser.command import ROOT

NAMES = ["Ada", "Bo", "Cy"]
FILES = sorted((ROOT / "examples" / "rules").iterdir())


def laid(rules, *hands):
    game = Game.from_hands(rules, hands, names=NAMES[: len(hands)])
    return Table(game, dict.fromkeys(range(len(hands)), 0.0), now=0.0)


def act(table, seat, kind, now, seen=None, **fields):
    action = {"kind": kind, "seen": table.host.game.state.tick if seen is None else seen, **fields}
    table.act(seat, {"type": "act", "action": action}, now)


def test_the_table_needs_no_extra_and_slapkit_does_not_load_the_apps():
    code = """
import sys, slapkit
assert "slapkit.apps" not in sys.modules
from slapkit.apps.browser import PAGE
assert (PAGE / "table.js").is_file() and not {"websockets", "asyncio"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("rules", [*presets.ALL, *FILES], ids=lambda r: getattr(r, "name", r))
def test_bots_play_any_rules_to_a_summary(rules):
    game = Game.deal(slapkit.find_rules(rules), 4, seed=1)
    table = Table(game, {}, now=0.0, seed=1, slap_window=0)
    while not table.host.game.over:
        table.host.advance(now := table.host.deadline)
    summary = slapkit.summary(table.host.game)
    rows = json.loads(json.dumps(table.message_for(None, now)))["summary"]
    assert [(row["seat"], row["cards_played"]) for row in rows] == [
        (seat, summary.seats[seat].cards_played) for seat in summary.places
    ]


def test_a_race_that_the_slowest_loses_tells_who_has_slapped_and_who_lost():
    table = laid(presets.irish_snap(), "AC 5D", "3C 4D", "9C 9D")
    act(table, 0, "play", 0.0)
    act(table, 2, "slap", 0.3)
    table.host.advance(0.4)
    view = table.message_for(1, 0.4)["view"]
    assert (view["call"], view["slapped"]) == ("A", [2])
    act(table, 0, "slap", 0.5)
    act(table, 1, "slap", 0.7, seen=1)
    message = table.message_for(1, 0.7)
    assert (message["race"]["loser"], message["slowest"]) == (1, [1])
    assert "You are last to slap, and pick up 1 card." in message["lines"]


def test_a_foul_comes_with_its_cost_whatever_follows_it():
    table = laid(presets.ers().evolve(wrong_slap=Burn(2) + Lockout()), "7H 2C 3C 4C", "8S 9D")
    act(table, 0, "play", 0.0)
    act(table, 0, "slap", 0.5)
    act(table, 1, "play", 0.6)
    message = table.message_for(0, 0.6)
    assert message["foul"]["lines"] == [
        "You slap, but nothing matches.",
        "You burn 2 cards.",
        "You may not slap until a pile is won.",
    ]
    assert table.message_for(0, 0.7, message["cursor"])["foul"] is None


def test_being_put_out_is_told_from_leaving_even_after_a_restart():
    table = laid(presets.ers().evolve(wrong_slap=Eject()), "7H 2C", "8S 9D", "3C")
    act(table, 0, "play", 0.0)
    act(table, 1, "slap", 0.5)
    table.act(2, {"action": {"kind": "leave"}}, 0.6)
    for each in table, Table(table.host.game, {}, now=0.0):
        assert [s["ejected"] for s in each.message_for(0, 1.0)["seats"]] == [False, True, False]


@pytest.mark.parametrize(
    ("seat", "kind", "fields", "words"),
    [
        (0, "play", {"source": "reserve"}, "you have no cards left there"),
        (0, "collect", {}, "the pile is not yours"),
        (2, "play", {}, "you have no cards to play"),
    ],
)
def test_a_refusal_speaks_to_the_player(seat, kind, fields, words):
    with pytest.raises(slapkit.IllegalAction, match=words):
        act(laid(presets.slappy(), "7H 2C", "8S 9D", ""), seat, kind, 0.0, **fields)


def test_a_pause_keeps_a_held_slap():
    table = laid(presets.ers(), "7H 2C", "7S 9D")
    table.attend({0: 0.02, 1: 0.25}, 0.0)
    act(table, 0, "play", 0.0)
    act(table, 1, "play", 0.0)
    act(table, 0, "slap", 0.32)
    table.host.pause(0.33)
    table.host.resume(100.0)
    act(table, 1, "slap", 100.42, seen=2)
    assert table.host.referee.race.winner == 0


def test_a_bot_does_not_pounce_when_a_pause_ends():
    game = Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"]).play(0).play(1)
    table = Table(game, {0: 0.0}, now=0.0, bots=[HumanLike(reaction=1, spread=0, miss=0)])
    table.host.pause(0.1)
    table.host.resume(100.0)
    assert table.host.deadline == pytest.approx(100.9)


def test_bots_act_though_the_game_is_paused_every_half_second():
    game = Game.from_hands(presets.ers(), ["7H 2C", "8S 9D"]).play(0)
    table = Table(game, {0: 0.0}, now=0.0, bots=[HumanLike(wrong=0, pace=1.2)])
    sizes = []
    for start in (0.0, 10.0, 20.0):
        table.host.resume(start)
        table.host.pause(start + 0.5)
        sizes.append(len(table.host.game.state.pile))
    assert sizes == [1, 1, 2]


def test_a_card_that_is_played_for_a_player_is_not_told_as_their_own():
    table = laid(presets.ers(), "7H 4C 3C", "8S 9D 4D")
    table.host.advance(10.0)
    table.attend({0: 0.0, 1: None}, 10.0)
    table.host.advance(table.host.deadline)
    table.attend({0: 0.0, 1: 0.0}, 13.0)
    act(table, 0, "play", 14.0)
    act(table, 1, "play", 15.0)
    assert table.message_for(1, 15.0)["lines"] == [
        "The table plays 7♥ for Ada.",
        "A bot plays 8♠ for you.",
        "Ada plays 4♣.",
        "You play 9♦.",
    ]


def test_a_card_that_is_played_for_a_player_may_come_from_their_own_pile():
    state = slapkit.State(hands=["", "3C"]).with_piles(["7H", "9D"])
    table = Table(Game.from_state(presets.classic_snap(), state), {0: 0.0, 1: 0.0}, now=0.0)
    table.host.advance(10.0)
    assert table.message_for(0, 10.0)["lines"][-1] == "The table plays 7♥ for you."


def test_your_own_foul_is_told_though_another_follows_it():
    table = laid(presets.ers(), "7H 2C", "8S 9D")
    act(table, 0, "play", 0.0)
    act(table, 0, "slap", 0.5)
    act(table, 1, "slap", 0.6)
    assert [table.message_for(seat, 0.6)["foul"]["seat"] for seat in (0, 1, None)] == [0, 1, 1]


def test_a_blind_collect_does_not_snatch_a_match():
    table = laid(presets.ers(), "QH 2C", "7S 7D 3C")
    for seat in 0, 1, 1:
        act(table, seat, "play", 0.0)
    act(table, 0, "collect", 0.01)
    act(table, 1, "slap", 0.3, seen=3)
    table.host.advance(1.0)
    assert table.host.referee.race.winner == 1


def test_wrong_slaps_do_not_keep_a_bot_waiting():
    game = Game.from_hands(presets.ers(), ["7H 2C", "8S 9D"]).play(0)
    table = Table(game, {0: 0.0}, now=0.0, bots=[HumanLike(wrong=0, pace=1)])
    act(table, 0, "slap", 0.9)
    table.host.advance(1.0)
    assert table.host.game.state.pile == slapkit.cards("7H 8S")
