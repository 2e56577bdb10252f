"""What the browser game's server tells players and whoever runs it, where that is easily wrong."""

import asyncio
import os
import socket

import pytest

import slapkit
from slapkit import Game, InvalidValue, cli, presets
from slapkit.bots import HumanLike
from slapkit.penalties import Eject
from tests.apps.browser.command import command
from tests.apps.browser.test_server import (
    JOINING,
    UNHURRIED,
    Client,
    Lobby,
    empty,
    fetch,
    in_a_loop,
    laid,
    opened,
    saved_with,
    serving,
)

pytestmark = pytest.mark.extras


def test_a_second_server_cannot_use_the_same_log_by_any_name(tmp_path, capsys):
    (tmp_path / "link").symlink_to(tmp_path)
    with command("--log", tmp_path / "game.jsonl"):
        for _ in range(2):  # A refusal leaves the lock as it was.
            assert cli.main(["serve", "--port", "0", "--log", f"{tmp_path}/link/game.jsonl"]) == 1
            assert "another server is using" in capsys.readouterr().err


def test_a_name_that_the_output_cannot_show_does_not_stop_the_server(tmp_path, monkeypatch):
    slapkit.save_rules(presets.ers().evolve(name="Łódź"), tmp_path / "rules.toml")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with command(tmp_path / "rules.toml") as server:
        assert fetch(server.port, "/")[0] == 200


def test_an_unknown_host_gets_the_resolvers_own_reason(monkeypatch, capsys):
    def unknown(*args, **kwargs):
        raise socket.gaierror(8, "nodename nor servname provided")  # As on macOS.

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert cli.main(["serve", "--host", "nowhere.test"]) == 1
    error = capsys.readouterr().err
    assert ("nodename" in error, os.strerror(8) in error) == (True, False)


@in_a_loop
async def test_the_cookies_of_other_apps_do_not_keep_the_page_out():
    async with serving(empty(presets.ers(), 2)) as port:
        assert (await asyncio.to_thread(fetch, port, "/", Cookie="a=" + "x" * 30_000))[0] == 200


def test_a_time_limit_that_was_just_edited_replaces_an_earlier_choice(tmp_path):
    def started_with(seconds):
        (tmp_path / "rules.toml").write_text(f'extends = "ers"\ntime_limit = {seconds}')
        return opened([tmp_path / "rules.toml", "--log", tmp_path / "game.jsonl"])

    lobby = started_with(60)
    lobby.settle({lobby.seat_of(lobby.join("Ada", 0.0)): 0.0}, 0.0)
    lobby.limit_time(300)
    lobby.settle({0: 0.0}, 0.0)
    assert started_with(60).rules.time_limit == 300
    assert started_with(90).rules.time_limit == 90


def test_the_players_time_limit_outlasts_a_restart_that_names_no_rules(tmp_path):
    (tmp_path / "rules.toml").write_text('extends = "ers"\ntime_limit = 60')
    lobby = opened([tmp_path / "rules.toml", "--log", tmp_path / "game.jsonl"])
    lobby.settle({lobby.seat_of(lobby.join("Ada", 0.0)): 0.0}, 0.0)
    lobby.limit_time(300)
    lobby.deal(0.0)
    lobby.leave(0, 1.0)
    lobby.limit_time(180)
    lobby.settle({}, 1.0)
    assert opened(["--log", tmp_path / "game.jsonl"]).message_for(None)["time_limit"] == 180


def test_you_are_told_what_dealing_would_cost_a_friend_who_is_away():
    lobby = laid("7H 2C", "7S", played=2)
    lobby.settle({0: 0.0, 1: 0.0}, 0.0)
    assert lobby.message_for(0)["deal_note"] == ""
    lobby.table.act(0, {"action": {"kind": "slap", "seen": 2}}, 1.0)
    lobby.settle({0: 0.0, 1: 0.0}, 2.0)
    assert (lobby.game.over, lobby.message_for(0)["deal_note"]) == (True, "")
    lobby.settle({0: 0.0}, 3.0)
    assert lobby.message_for(0)["deal_note"] == (
        "If you deal now, Bo loses their seat, and the count of games won starts again."
    )


def test_you_are_told_that_the_count_of_games_starts_again_after_a_friend_has_left():
    lobby = laid("7H 2C", "7S", played=2)
    lobby.settle({0: 0.0, 1: 0.0}, 0.0)
    lobby.table.act(0, {"action": {"kind": "slap", "seen": 2}}, 1.0)
    lobby.leave(1, 2.0)
    lobby.settle({0: 0.0}, 2.0)
    note = lobby.message_for(0)["deal_note"]
    assert note == "If you deal now, the count of games won starts again."


def test_an_ejected_player_watches_until_the_next_game():
    rules = JOINING.evolve(wrong_slap=Eject())
    game = Game.from_hands(rules, ["7H 2C", "8S 2D", "9S 3D"], names=["Ada", "Bo", "Cy"])
    lobby = Lobby(rules, 3, saved_with(game.play(0).slap(1)), UNHURRIED)
    lobby.settle(dict.fromkeys(range(3), 0.0), 0.0)
    lobby.leave(1, 1.0)
    assert (lobby.message_for(None, "Bo")["open"], lobby.message_for(None)["open"]) == (False, True)
    with pytest.raises(InvalidValue, match="put out of this game"):
        lobby.join("Bob", 2.0, "Bo")
    assert lobby.seat_of(lobby.join("Di", 2.0, "Cy")) is not None


@in_a_loop
async def test_an_ejected_player_who_leaves_is_refused_a_new_seat_by_the_server():
    rules = JOINING.evolve(wrong_slap=Eject())
    game = Game.from_hands(rules, ["7H 2C", "8S 2D", "9S 3D"], names=["Ada", "Bo", "Cy"])
    async with serving(Lobby(rules, 3, saved_with(game.play(0).slap(1)), UNHURRIED)) as port:
        bo = await Client.connect(port, "Bo")
        await bo.send("leave")
        assert not (await bo.until(lambda state: state["seat"] is None))["open"]
        assert "put out of this game" in await bo.refused("join", name="Bob")


def test_a_stand_in_is_blamed_for_its_own_fouls():
    wild = HumanLike(wrong=1, reaction=0.3, spread=0, pace=99)
    lobby = laid("7H 2C", "8S 9D", pacing=UNHURRIED | {"stand_in": wild})
    lobby.settle({0: 0.0}, 0.0)
    cursor = lobby.table_for(0, 0.0, None)["cursor"]
    lobby.table.act(0, {"action": {"kind": "play", "seen": 0}}, 20.0)
    for now in (20.0, 20.5, 21.0):
        lobby.settle({0: 0.0}, now)
    lines = lobby.table_for(0, 21.0, cursor)["lines"]
    assert "A bot slaps, but nothing matches, while playing for Bo." in lines
