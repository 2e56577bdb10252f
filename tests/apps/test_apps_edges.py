"""Edges of both games: presses in doubt, quitting, who is blamed, and the lock on a log."""

import pytest

import slapkit
from slapkit import Game, presets
from slapkit.bots import HumanLike
from slapkit.penalties import Burn
from tests.apps.browser import test_server as served
from tests.apps.browser.command import command
from tests.apps.test_terminal import STEADY, run, sit
from tests.apps.test_terminal_keys import fouls, laid
from tests.support.helpers import python

pytestmark = pytest.mark.extras

from slapkit.apps.browser.commentary import standings  # noqa: E402
from slapkit.apps.terminal.held_keys import HeldKeys  # noqa: E402
from slapkit.apps.terminal.saving import saved_level  # noqa: E402
from slapkit.apps.terminal.table import Table  # noqa: E402


def test_a_press_in_doubt_is_not_lost_when_another_key_follows():
    keys, acted = HeldKeys(), []
    for key, now in [("play", 5.0), ("play", 5.5), ("slap", 5.55)]:
        keys.arrived(key, now, lambda key=key: acted.append(key))
    assert acted == ["play", "play", "slap"]


@run
async def test_the_first_repeat_of_a_held_key_does_not_act_on_the_next_frame():
    async with sit(laid("2C 3C 4C 5C|9S 7H 5D 3D").play(0)) as you:
        you.wait(1.7)
        await you.pilot.press("space")
        you.wait(0.5)
        for _ in range(40):
            await you.pilot.press("space")
            you.wait(0.05)
        assert (len(you.game.state.pile), fouls(you.game)) == (2, 1)


@run
async def test_quitting_asks_again_after_you_have_gone_back_to_the_game():
    async with sit(laid("7C 3C|8S 7H").play(0)) as you:
        await you.press("q", "p", "p")
        assert "Paused." in await you.sees()
        await you.press("q")
        assert "not saved" in await you.sees()
        assert not you.app._exit


@run
async def test_quitting_asks_if_a_card_was_played_since_the_last_save(tmp_path):
    async with sit(laid("7C 3C|8S 7H"), tmp_path) as you:
        await you.press("s", "enter", "q")
        assert not you.app._exit
        assert "not saved" in await you.sees()


@run
async def test_a_second_deal_is_saved_with_the_same_level(tmp_path):
    async with sit(laid("7C 3C|8S 7H"), tmp_path) as you:
        you.app.saver.level = "hard"
        await you.press("p", "n", "s")
    assert saved_level(tmp_path / "game-1.jsonl") == "hard"


def test_a_person_with_no_cards_who_sits_out_is_not_taken_for_a_watcher():
    # The last card was a king, so the pile may yet come back.
    game = Game.from_hands(presets.ers(), ["KC", "8S 2H 4D", "9S 3H 5D"]).play(0)
    table = Table(game, STEADY)
    table.slap()
    assert 0 in table.view.cooling
    assert not table.watching


def test_the_count_of_games_won_is_not_said_to_start_again_for_the_same_players():
    lobby = served.laid("7H 2C", "7S", played=2)
    lobby.settle({0: 0.0, 1: 0.0}, 0.0)
    lobby.table.act(0, {"action": {"kind": "slap", "seen": 2}}, 1.0)
    lobby.settle({0: 0.0, 1: 0.0}, 2.0)
    assert lobby.message_for(0)["deal_note"] == ""


def test_a_stand_ins_foul_is_counted_only_for_the_seat_that_it_played():
    host = slapkit.Host(laid("7C 3C 4C|8S 7H 9H").play(0), now=0)
    host.set_bot(0, HumanLike(wrong=1, reaction=0.3, spread=0, pace=99), at=0)
    host.submit(slapkit.Play(1).aimed_at(1), at=0)
    host.advance(1, catch_up=True)
    host.submit(slapkit.Slap(1).aimed_at(host.game.state.tick), at=1)
    host.advance(2)
    host.submit(slapkit.Leave(0), at=2)
    rows = {row["seat"]: (row["fouls"], row["stand_in_fouls"]) for row in standings(host.game)}
    assert rows == {0: ([], 1), 1: ([("wrong_slap", 1)], 0)}


def test_a_foul_that_the_table_made_for_a_slow_player_is_not_counted_as_their_own():
    game = laid("7C 3C 4C|7S 8H 9H", presets.ers().evolve(missed_slap=Burn()))
    host = slapkit.Host(game.play(0).play(1), now=0, play_after=10)
    host.advance(15)  # The table plays on the two sevens.
    host.submit(slapkit.Leave(1), at=15)
    rows = {row["seat"]: (row["fouls"], row["stand_in_fouls"]) for row in standings(host.game)}
    assert rows[0] == ([], 1)


def test_a_second_server_cannot_use_a_link_to_the_log_itself(tmp_path):
    (tmp_path / "latest.jsonl").symlink_to(tmp_path / "game.jsonl")
    with command("--log", tmp_path / "game.jsonl") as first:
        # On the same port, a server that got past the lock would stop too, and not run for ever.
        link = tmp_path / "latest.jsonl"
        second = python("-m", "slapkit", "serve", "--port", first.port, "--log", link)
    assert "another server is using" in second.stderr
