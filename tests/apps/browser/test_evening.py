"""What the browser game keeps from one game to the next, and through a restart."""

import shutil
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import slapkit
from slapkit import cli, presets
from slapkit.apps.browser.storage import Store
from slapkit.bots import HumanLike
from tests.apps.browser.command import ROOT, command
from tests.apps.browser.test_server import (
    JOINING,
    Client,
    in_a_loop,
    laid,
    opened,
    server,
    serving,
)

pytestmark = pytest.mark.extras

SEVENS = """
from slapkit.patterns import predicate

@predicate(cards=1)
def seven(pile):
    "A seven is on top."
    return pile[-1].rank == "7"
"""


class Evening:
    """Ada and Bo at a lobby. Ada slaps in 0.4 s and Bo in 0.6 s."""

    def __init__(self, *options):
        self.options, self.now, self.lobby = options, 0.0, opened(options)
        self.tokens = [self.lobby.join(name, 0.0) for name in ("Ada", "Bo")]
        self.settle()

    def settle(self):
        self.lobby.settle({self.lobby.seat_of(token): 0.0 for token in self.tokens}, self.now)

    def restart(self):
        self.now, self.lobby = 0.0, opened(self.options)
        self.settle()

    def play(self):
        self.lobby.deal(self.now)
        host, due = self.lobby.table.host, None
        while not (game := host.game).over:
            tick, people = game.state.tick, [seat for seat in game.slappers if seat < 2]
            if not people and game.turn < 2:
                self.now += 0.6
                host.submit(game.moves[0].aimed_at(tick), at=self.now)
            elif people and due != tick:
                due, shown = tick, self.now
                for seat in people:
                    self.now = shown + 0.4 + 0.2 * seat + 0.01 * (tick % 5)
                    if not host.game.over:
                        host.submit(slapkit.Slap(seat, seen=tick), at=self.now)
            else:
                host.advance(now := host.deadline)
                self.now = now
        self.settle()

    @property
    def offer(self):
        return self.lobby.message_for(0)["evening"]

    @property
    def seconds(self):
        return [self.offer["suggested"][player.id] for player in self.lobby.players[:2]]


@pytest.mark.parametrize(
    "options",
    [("ers", "--reaction", 5), ("slappy", "--players", 2)],
    ids=["a slow bot", "short games"],
)
def test_handicaps_are_offered_and_outlast_a_new_name_and_a_restart(options, tmp_path):
    evening, needed = Evening(*options, "--seed", 4, "--log", tmp_path / "game.jsonl"), [20]
    while needed[-1]:
        assert len(needed) < 40
        evening.lobby.limit_time(120)
        evening.play()
        needed.append(evening.offer["races_needed"])
        if len(needed) == 2:
            evening.restart()
    assert needed == sorted(needed, reverse=True)
    assert (seconds := evening.seconds) == [pytest.approx(0.2, abs=0.05), 0]
    evening.lobby.rename(0, "Zoe")
    evening.lobby.rename(1, "Ada")
    evening.settle()
    evening.restart()
    assert evening.seconds == seconds
    evening.lobby.even_up(True)
    evening.play()
    assert evening.lobby.table.host.referee.handicaps[:2] == tuple(seconds)
    assert evening.seconds == pytest.approx(seconds, abs=0.05)


def test_the_tally_lasts_until_the_players_change(tmp_path):
    evening, winners = Evening("slappy", "--players", 2, "--log", tmp_path / "game.jsonl"), []
    for number in range(4):
        evening.play()
        winners.append(evening.lobby.game.winner)
        assert evening.lobby.game.start.turn == number % 2
        if number == 1:
            evening.lobby.rename(0, "Zoe")
            evening.settle()
            evening.restart()
        wins = evening.lobby.table_for(0, evening.now, None)["wins"]
        assert wins == [winners.count(0), winners.count(1)]
    evening.lobby.leave(1, evening.now)
    evening.lobby.settle({0: 0.0}, evening.now)
    evening.tokens[1] = evening.lobby.join("Cy", evening.now)
    evening.settle()
    evening.lobby.deal(evening.now)
    assert evening.lobby.table.host.wins == (0, 0)


def test_a_chosen_time_limit_is_played_and_resumed_by_the_same_command(tmp_path):
    evening = Evening("ers", "--log", tmp_path / "game.jsonl")
    with pytest.raises(slapkit.InvalidValue, match="time_limit"):
        evening.lobby.limit_time("soon")
    evening.lobby.limit_time(180)
    evening.settle()
    evening.restart()
    evening.lobby.deal(0.0)
    evening.settle()
    with pytest.raises(slapkit.InvalidValue, match="under way"):
        evening.lobby.limit_time(None)
    evening.restart()
    assert evening.lobby.table_for(0, 0.0, None)["time_left"] == 180


def test_a_game_counts_once_though_its_log_took_a_deleted_logs_name(tmp_path):
    evening = Evening("slappy", "--players", 2, "--log", tmp_path / "game.jsonl")
    for number in range(3):
        evening.play()
        if number == 1:
            (tmp_path / "game.1.jsonl").unlink()
    assert len(Store(tmp_path / "game.jsonl").load().earlier_games) == 1


def test_a_game_that_was_given_up_is_not_among_the_earlier_games(tmp_path):
    evening = Evening("slappy", "--players", 2, "--log", tmp_path / "game.jsonl")
    evening.play()
    evening.lobby.deal(0.0)
    evening.settle()
    evening.lobby.stop()
    evening.settle()
    earlier = Store(tmp_path / "game.jsonl").load().earlier_games
    assert [each.game.over for each in earlier] == [True]


def test_a_name_loses_its_number_once_it_is_free():
    lobby = laid("7H 2C", "7S 9D", rules=JOINING)
    lobby.leave(lobby.seat_of(lobby.join("Cy", 0.0)), 0.0)
    assert lobby.players[lobby.seat_of(lobby.join("Cy", 0.0))].name == "Cy"

    lobby = opened(["--players", 3])
    lobby.join("Cy", 0.0)
    again = lobby.seat_of(lobby.join("Cy", 0.0))  # As from a second phone.
    lobby.settle({again: 0.0}, 0.0)
    assert lobby.players[again].name == "Cy (2)"
    lobby.deal(0.0)
    assert lobby.game.names == ("Bot 1", "Cy", "Bot 3")


def test_the_files_of_0_3_0_resume(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/release-0.3.0/browser", tmp_path, dirs_exist_ok=True)
    before = slapkit.load(log := tmp_path / "game.jsonl")
    lobby = opened(["slappy", "--log", log])
    lobby.settle({lobby.seat_of("Ada"): 0.0}, 0.0)
    message = lobby.table_for(0, 0.0, None)
    assert (message["view"]["seat"], message["stand_ins"]) == (0, [1])
    assert [seat["handicap"] for seat in message["seats"]] == [0.2, 0, 0]
    lobby.settle({0: 0.0}, 20.0)
    assert len(slapkit.load(log).log) > len(before.log)


def test_the_files_of_0_4_0_open_with_their_tally_races_and_time_limit(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/release-0.4.0/browser", tmp_path, dirs_exist_ok=True)
    lobby = opened(["slappy", "--log", tmp_path / "game.jsonl"])
    message = lobby.message_for(0)
    assert (message["time_limit"], message["evening"]["races_needed"]) == (180, 16)
    assert lobby.table_for(0, 0.0, None)["wins"] == [2, 0]


def test_the_files_of_0_5_0_keep_the_players_time_limit_only_under_the_same_rules(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/release-0.5.0/browser", tmp_path, dirs_exist_ok=True)
    (rules := tmp_path / "rules.toml").write_text('extends = "slappy"\ntime_limit = 600')
    lobby = opened([rules, "--log", tmp_path / "game.jsonl"])
    assert (lobby.message_for(0)["time_limit"], sum(lobby.table.host.wins)) == (180, 2)
    rules.write_text('extends = "slappy"\ntime_limit = 900')
    assert opened([rules, "--log", tmp_path / "game.jsonl"]).message_for(0)["time_limit"] == 900


@in_a_loop
async def test_a_flood_closes_its_connection_and_gains_no_allowance():
    lobby = laid("7H 2C", "8S 9D")
    async with serving(lobby) as port:
        ada, bo = await Client.connect(port, "Ada"), await Client.connect(port, "Bo")
        for _ in range(3):
            lobby.table.host.note_round_trip(0, 0.3)  # As if its pongs had queued.
        for _ in range(server.FLOOD + 1):
            await ada.socket.send("0")
        await ada.socket.wait_closed()
        assert ada.socket.close_code == 1008
        await bo.until(lambda state: state["stand_ins"] == [0])
        ada = await Client.connect(port, "Ada")
        assert ada.state["seats"][0]["round_trip"] < 0.3


@in_a_loop
async def test_rules_with_a_plug_in_are_served_and_resumed(tmp_path):
    (parts := tmp_path / "parts.py").write_text(SEVENS)
    (rules := tmp_path / "house.toml").write_text('pattern = "seven"')
    options = "--plugins", parts, "--log", tmp_path / "game.jsonl"
    with command(rules, *options) as first:
        ada = await Client.join(first.port, "Ada")
        await ada.send("deal")
        await ada.sees(0)
    assert cli.main(["serve", "--log", str(tmp_path / "game.jsonl")]) == 1
    with command(*options) as second:
        assert (await Client.connect(second.port, ada.token)).state["view"] == ada.state["view"]


@in_a_loop
async def test_a_bug_in_a_plug_in_stops_its_game_and_not_the_server(capsys):
    class Broken(HumanLike):
        def decide(self, view, rng):
            return 1 / 0 if view.pile else None

    lobby = laid("7H 2C", "8S 9D", pacing={"stand_in": Broken()})
    async with serving(lobby) as port:
        ada = await Client.connect(port, "Ada")
        await ada.act("play")
        await ada.until(lambda state: "An error stopped the game" in state["notice"])
        await ada.send("deal")
        await ada.until(lambda state: state["playing"] and not state["notice"])
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_listening_everywhere_prints_an_address_that_opens():
    with command("--host", "0.0.0.0") as running:
        address = urlsplit(running.greeting.split(" at ")[1].split()[0])
        assert address.hostname != "0.0.0.0"
        connection = HTTPConnection(address.netloc, timeout=30)
        connection.request("GET", "/")
        assert connection.getresponse().status == 200
        connection.close()


@pytest.mark.parametrize(("name", "extra"), [("play", "terminal"), ("serve", "server")])
def test_without_its_extra_a_command_names_it(name, extra, monkeypatch, capsys):
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    assert cli.main([name]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith(f"the extra `{extra}`")


def test_every_preset_takes_a_time_limit():
    for name in presets.ALL:
        (lobby := opened([name])).limit_time(180)
        lobby.deal(0.0)
        assert lobby.table.host.time_left(0.0) == 180
