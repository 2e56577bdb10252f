"""The browser game's server, with real WebSocket clients on loopback."""

import asyncio
import json
import re
import socket
from contextlib import asynccontextmanager, suppress
from functools import wraps
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

import slapkit
from slapkit import Game, Play, cli, presets, to_data
from slapkit.apps.browser.lobby import Lobby
from slapkit.apps.browser.storage import Player, Saved, Store, key_of
from slapkit.bots import HumanLike
from tests.apps.browser.command import ROOT, command
from tests.apps.browser.page import played_between

websockets = pytest.importorskip("websockets")
server = pytest.importorskip("slapkit.apps.browser.server")
open_lobby = pytest.importorskip("slapkit.apps.browser.command").open_lobby

pytestmark = pytest.mark.extras

# It plays at once but never slaps in time, so a seeded game always goes the same way.
DOZY = HumanLike(reaction=1000, spread=0, miss=0, wrong=0, pace=0)
SLEEPY = HumanLike(miss=1, wrong=0, pace=1000)
UNHURRIED = {"bots": [DOZY], "stand_in": SLEEPY, "play_after": None, "slap_window": 0}
EIGHTS = ROOT / "examples" / "rules" / "eights-reverse.toml"
JOINING = presets.ers(slap_in=True).evolve(joining=True)


def in_a_loop(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 60))

    return run


def laid(*hands, pacing=UNHURRIED, rules=None, played=0, **options):
    """A game of ERS under way between Ada and Bo, whose tokens are their names."""
    game = Game.from_hands(rules or presets.ers(), hands, names=["Ada", "Bo"])
    for _ in range(played):
        game = game.play(game.turn)
    return Lobby(game.rules, 2, saved_with(game), pacing, **options)


def saved_with(game):
    players = [Player(name, key_of(name)) for name in game.names]
    return Saved(players, game, [player.id for player in players])


def opened(options, parts=()):
    args = cli.parser().parse_args(["serve", *map(str, options)])
    args.parts = parts
    return open_lobby(args)


def empty(rules, seats, pacing=UNHURRIED, **options):
    return Lobby(rules, seats, Saved([]), pacing, **options)


@asynccontextmanager
async def serving(lobby):
    async with await server.listen(lobby, "127.0.0.1", 0) as listening:
        yield listening.sockets[0].getsockname()[1]


@asynccontextmanager
async def slow_link(port, one_way):
    """A relay that holds every byte back, pings included."""

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(65536):
                await asyncio.sleep(one_way)
                writer.write(chunk)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    listening = await asyncio.start_server(relay, "127.0.0.1", 0)
    try:
        yield listening.sockets[0].getsockname()[1]
    finally:
        listening.close()


@pytest.fixture
def clock(monkeypatch):
    """The server's time, which stands still until a test moves it. Pings take real time."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(server, "monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(server, "BURST_SECONDS", 0)


class Client:
    @classmethod
    async def connect(cls, port, token=None, **hello):
        self = cls()
        self.token, self.states = token, []
        address = f"ws://127.0.0.1:{port}/socket"
        self.socket = await websockets.connect(address, proxy=None, max_queue=None)
        await self.send("hello", token=token, **hello)
        await self.next("state")
        return self

    @classmethod
    async def join(cls, port, name):
        self = await cls.connect(port)
        await self.send("join", name=name)
        self.token = (await self.next("seated"))["token"]
        await self.until(lambda state: state["seat"] is not None)
        return self

    @property
    def state(self):
        return self.states[-1]

    @property
    def events(self):
        return [event for state in self.states for event in state["events"]]

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def act(self, kind, reaction=None, **fields):
        action = {"kind": kind, "seen": self.state["view"]["tick"], **fields}
        await self.send("act", action=action, reaction=reaction)

    async def next(self, kind):
        while True:
            message = json.loads(await self.socket.recv())
            if message["type"] == "state":
                table = message["table"] or {"view": None, "events": [], "lines": []}
                self.states.append(message["lobby"] | table)
            if message["type"] == kind:
                return message

    async def until(self, condition):
        while not condition(self.state):
            await self.next("state")
        return self.state

    async def sees(self, tick):
        await self.until(lambda state: state["view"] and state["view"]["tick"] >= tick)

    async def heard(self):
        """Wait until the server has dealt with all that was sent."""
        await self.refused("nonsense")

    async def refused(self, kind, **fields):
        await self.send(kind, **fields)
        return (await self.next("error"))["message"]

    async def play_out(self, *, slaps):
        await self.sees(0)
        acted = None
        while (view := self.state["view"])["winner"] is None:
            if acted != view["tick"]:
                if view["matches"] and view["may_slap"] and slaps(view):
                    acted = view["tick"]
                    await self.act("slap")
                elif view["moves"] and not view["matches"]:
                    acted = view["tick"]
                    move = view["moves"][acted % len(view["moves"])]
                    await self.send("act", action={**move, "seen": acted})
            await self.next("state")


async def whole_game(lobby):
    """Ada slaps every match, Bo only once she has no cards, and a spectator looks on."""
    async with serving(lobby) as port:
        ada, bo = await Client.join(port, "Ada"), await Client.join(port, "Bo")
        spectator = await Client.connect(port)
        await ada.send("deal")
        await asyncio.gather(
            ada.play_out(slaps=lambda view: True),
            bo.play_out(slaps=lambda view: not view["hand_sizes"][0] + view["reserve_sizes"][0]),
            spectator.play_out(slaps=lambda view: False),
        )
    return ada, bo, spectator


@pytest.mark.usefixtures("no_rate_limit")
@pytest.mark.parametrize("rules", ["ers", "slappy", EIGHTS], ids=["ers", "slappy", "file"])
@in_a_loop
async def test_a_whole_game_reaches_every_client_once_and_is_logged(rules, tmp_path):
    lobby = empty(slapkit.find_rules(rules), 3, seed="3", store=Store(tmp_path / "game.jsonl"))
    clients = await whole_game(lobby)
    game = slapkit.load(tmp_path / "game.jsonl")
    assert game.over
    assert game == lobby.table.host.game
    assert game.names == ("Ada", "Bo", "Bot 3")
    assert {entry.action.seat for entry in game.log} == {0, 1, 2}
    for seat, client in zip([0, 1, None], clients, strict=True):
        assert client.events == to_data(game.history_for(seat))
        told = [line for state in client.states for line in state["lines"]]
        assert told == list(
            slapkit.narrate(game.history(), game.names, you=seat, ending=game.ending)
        )
        assert client.state["view"] == to_data(game.view(seat))
        assert client.state["summary"][0]["seat"] == game.winner


@pytest.mark.usefixtures("no_rate_limit")
@in_a_loop
async def test_in_slappy_no_message_carries_a_seats_own_front_card():
    lobby = empty(presets.slappy().evolve(jokers=0), 3, seed="3")  # Now every card is unique.
    ada, bo, spectator = await whole_game(lobby)
    # Each moment of the game, by how many events there had been.
    moments = {len(game.history()): game for game in lobby.table.host.game.replay()}
    checked = 0
    for seat, client in [(0, ada), (1, bo), (None, spectator)]:
        told = 0
        for state in filter(lambda state: state["view"], client.states):
            told += len(state["events"])
            now = moments[told].state
            fronts = [hand[0] for each, hand in enumerate(now.hands) if hand and each != seat]
            hidden = {card for stack in (*now.hands, *now.reserves) for card in stack}
            hidden -= set(fronts if seat is not None else ())
            # A pile that has just been won lay face up for all to see, wherever it is now.
            won = [event for event in state["events"] + state["view"]["events"] if "pile" in event]
            hidden -= {card for event in won for card in slapkit.cards(event["pile"])}
            text = json.dumps(state, ensure_ascii=False)
            assert not [
                card for card in hidden if f'"{to_data(card)}"' in text or str(card) in text
            ]
            if seat is not None:
                assert state["view"]["fronts"][seat] is None
                assert list(filter(None, state["view"]["fronts"])) == to_data(fronts)
                checked += bool(now.hands[seat]) and now.hands[seat][0] in hidden
    assert checked > 10


@in_a_loop
async def test_a_slower_link_with_a_faster_hand_wins(clock):
    lobby = laid("7H 2C", "7S 9D")
    async with serving(lobby) as port, slow_link(port, 0.1) as slow_port:
        near, far = await Client.connect(port, "Ada"), await Client.connect(slow_port, "Bo")
        assert far.state["seats"][1]["round_trip"] >= 0.2
        await near.act("play")
        await far.sees(1)
        await far.act("play")
        await asyncio.gather(near.sees(2), far.sees(2))
        clock.now = 0.30
        await near.act("slap", reaction=0.30)
        await near.heard()
        clock.now = 0.45
        await far.act("slap", reaction=0.277)
        await near.sees(3)
    assert near.state["view"]["hand_sizes"] == [1, 3]
    race = slapkit.from_data(near.state["race"], slapkit.Race)
    assert (race.winner, race.margin) == (1, pytest.approx(0.023))


@in_a_loop
async def test_a_boasted_reaction_does_not_win(clock):
    lobby = laid("7H 2C", "7S 9D", played=2)
    async with serving(lobby) as port:
        ada, bo = await Client.connect(port, "Ada"), await Client.connect(port, "Bo")
        clock.now = 0.5
        await ada.act("slap", reaction=0.5)
        await ada.heard()
        clock.now = 0.9
        await bo.act("slap", reaction=0.01)
        await ada.until(lambda state: state["race"] and len(state["race"]["timings"]) == 2)
    assert slapkit.from_data(ada.state["race"], slapkit.Race).winner == 0


@in_a_loop
async def test_only_a_token_gives_a_seat():
    lobby = laid("7H 2C", "8S 9D")
    async with serving(lobby) as port:
        bo = await Client.connect(port, "Bo")
        await bo.act("play", seat=0)
        await bo.until(lambda state: state["events"])
        assert lobby.table.host.game.log[0].action == Play(1, seen=0)
        for token in ["wrong", key_of("Ada"), 0, ["Ada"], "\ud800"]:
            stranger = await Client.connect(port, token, seat=0)
            assert stranger.state["seat"] is None
            await stranger.act("play", seat=0)
            assert "no seat" in (await stranger.next("error"))["message"]
    assert len(lobby.table.host.game.log) == 1


@in_a_loop
async def test_a_player_who_reconnects_gets_the_seat_and_what_they_missed():
    lobby = laid("7H 2C 3C", "8S 9D 4D")
    async with serving(lobby) as port:
        ada, bo = await Client.connect(port, "Ada"), await Client.connect(port, "Bo")
        await ada.act("play")
        await asyncio.gather(ada.sees(1), bo.sees(1))
        await ada.socket.close()
        await bo.until(lambda state: state["players"][0]["away"])
        await bo.act("play")
        await bo.sees(2)
        back = await Client.connect(port, "Ada", cursor=ada.state["cursor"])
        assert back.state["seat"] == 0
        assert ada.events + back.events == to_data(lobby.table.host.game.history_for(0))

        assert "no longer free" in await (await Client.connect(port)).refused("claim", token="Ada")
        assert (await Client.connect(port, "Ada")).state["seat"] == 0
        await back.socket.wait_closed()
        assert back.socket.close_code == server.REPLACED


@pytest.mark.parametrize("connected", [True, False], ids=["idle", "away"])
@in_a_loop
async def test_a_player_who_does_nothing_does_not_stall_the_game(connected):
    idle = UNHURRIED | {"play_after": 0.05}
    away = UNHURRIED | {"stand_in": HumanLike(miss=1, wrong=0, pace=0)}
    async with serving(laid("7H 2C", "8S 9D", pacing=idle if connected else away)) as port:
        client = await Client.connect(port, "Ada" if connected else "Bo")
        await client.sees(1)
    assert client.state["view"]["pile"][0] == "7H"


@in_a_loop
async def test_the_game_waits_while_no_player_is_connected():
    lobby = laid("7H 2C", "8S 9D")
    async with serving(lobby) as port:
        bo, watcher = await Client.connect(port, "Bo"), await Client.connect(port)
        assert lobby.table.host.deadline is not None
        await bo.socket.close()
        await watcher.until(lambda state: state["paused"])
        assert lobby.table.host.deadline is None


@in_a_loop
async def test_the_lobby():
    async with serving(empty(presets.ers(), 2)) as port:
        late = await Client.connect(port)
        for name in ["", "  ", "x" * 17]:
            await late.send("join", name=name)
            assert "1 to 16" in (await late.next("error"))["message"]
        ada, bo = await Client.join(port, " <b>Ada</b>\n"), await Client.join(port, "Bo")
        assert len(ada.token) >= 43
        assert ada.token != bo.token
        await late.send("join", name="Cy")
        assert "taken" in (await late.next("error"))["message"]
        await bo.socket.close()
        await ada.until(lambda state: (state["players"][1] or {}).get("away"))
        await ada.send("deal")
        await ada.sees(0)
        assert ada.state["view"]["names"] == ["<b>Ada</b>", "Bot 2"]
        assert (await Client.connect(port, bo.token)).state["seat"] is None
        for client, message in [(ada, "deal"), (late, "join")]:
            await client.send(message, name="Cy")
            assert "under way" in (await client.next("error"))["message"]
        assert ada.token not in json.dumps(late.states)


@in_a_loop
async def test_names_are_told_apart_and_can_be_changed_between_games():
    async with serving(empty(presets.ers(), 5)) as port:
        first, *_, last = [await Client.join(port, n) for n in ["Ada", "ada", "Bot 5", "Di"]]
        await last.send("join", name="Ada")
        await last.until(lambda state: state["players"][3]["name"] != "Di")
        await first.send("join", name="Ada")
        await first.send("deal")
        await first.sees(0)
        assert first.state["view"]["names"] == ["Ada", "ada (2)", "Bot 5 (2)", "Ada (3)", "Bot 5"]
        assert "when it ends" in await first.refused("join", name="Cy")


@in_a_loop
async def test_a_watcher_who_sits_down_after_a_game_is_not_taken_for_its_bot():
    game = Game.deal(presets.slappy(), ["Ada", "Bot 2"]).leave(0)
    saved = Saved([ada := Player("Ada", key_of("Ada"))], game, [ada.id, None])
    async with serving(Lobby(game.rules, 2, saved, UNHURRIED)) as port:
        cy = await Client.join(port, "Cy")
    assert cy.state["players"][cy.state["seat"]]["name"] == "Cy"
    assert (cy.state["seat"], cy.state["view"]["seat"]) == (1, None)


@in_a_loop
async def test_a_newcomer_sits_down_mid_game_and_keeps_the_seat_through_a_restart(tmp_path):
    log = tmp_path / "game.jsonl"
    async with serving(laid("7H 2C", "7S 9D", rules=JOINING, played=2, store=Store(log))) as port:
        newcomer = await Client.join(port, "Bo")
        await newcomer.act("slap")
        await newcomer.sees(3)
    assert newcomer.state["view"]["names"] == ["Ada", "Bo", "Bo (2)"]
    assert newcomer.state["view"]["hand_sizes"] == [1, 1, 2]
    again = opened(["--players", "2", "--log", str(log)])
    assert again.seat_of(newcomer.token) == 2


def test_newcomers_fill_the_page_and_no_more_and_their_seats_go_with_them():
    lobby = laid("7H 2C", "7S 9D", rules=JOINING)
    assert [lobby.seat_of(lobby.join("Cy", 0.0)) for _ in range(7)] == [2, 3, 4, 5, 6, 7, 8]
    with pytest.raises(slapkit.InvalidValue, match="every seat is taken"):
        lobby.join("Cy", 0.0)
    lobby.end()
    lobby.settle({2: 0.0}, 0.0)
    lobby.deal(0.0)
    assert lobby.table.host.game.names == ("Bot 1", "Cy")


def test_a_player_who_comes_and_goes_does_not_use_up_the_table():
    lobby = laid("7H 2C", "7S 9D", rules=JOINING)
    for _ in range(12):
        lobby.leave(lobby.seat_of(lobby.join("Cy", 0.0)), 0.0)
    token = lobby.join("Di", 0.0)
    lobby.leave(1, 0.0)
    lobby.leave(0, 0.0)
    lobby.settle({lobby.seat_of(token): 0.0}, 0.0)
    assert len(lobby.message_for(None)["players"]) == 3
    lobby.deal(0.0)
    assert lobby.table.host.game.names == ("Bot 1", "Di")
    assert lobby.table_for(lobby.seat_of(token), 0.0, None)["view"]["seat"] == 1


@pytest.mark.parametrize("state", ["under way", "over", "ended"])
def test_the_same_command_resumes_a_table_that_a_newcomer_made_larger(state, tmp_path):
    slapkit.save_rules(JOINING, tmp_path / "open.toml")
    options = [str(tmp_path / "open.toml"), "--players", "2", "--log", str(tmp_path / "game.jsonl")]
    lobby = laid("7H 2C", "7S 9D", rules=JOINING, store=Store(tmp_path / "game.jsonl"))
    token = lobby.join("Cy", 0.0)
    lobby.end()
    lobby.settle({0: 0.0, 1: 0.0, 2: 0.0}, 0.0)
    lobby.deal(0.0)
    for seat in (0, 1) if state == "over" else ():
        lobby.leave(seat, 0.0)
    lobby.settle({}, 0.0)
    if state == "ended":
        lobby.end()
        lobby.settle({}, 0.0)
    again = opened(options)
    assert again.seat_of(token) == 2
    assert (again.table and again.table.host.game) == (lobby.table and lobby.table.host.game)


@in_a_loop
async def test_an_abandoned_game_can_be_ended_and_no_other(tmp_path):
    async with serving(laid("7H 2C", "8S 9D", store=Store(tmp_path / "game.jsonl"))) as port:
        ada, newcomer = await Client.connect(port, "Ada"), await Client.connect(port)
        assert "only a game that" in await newcomer.refused("end")
        await ada.socket.close()
        await newcomer.until(lambda state: state["abandoned"] and state["paused"])
        await newcomer.send("end")
        await newcomer.until(lambda state: state["view"] is None and state["open"])
    assert slapkit.load(tmp_path / "game.1.jsonl").names == ("Ada", "Bo")


@in_a_loop
async def test_a_player_can_give_up_a_seat():
    async with serving(laid("7H 2C", "8S 9D")) as port:
        ada, bo = await Client.connect(port, "Ada"), await Client.connect(port, "Bo")
        await ada.send("leave")
        await ada.until(lambda state: state["seat"] is None)
        assert (ada.state["players"][0], ada.state["view"]["winner"]) == (None, 1)
        assert (await Client.connect(port, "Ada")).state["seat"] is None
        await bo.send("leave")
        await ada.until(lambda state: state["view"] is None)


@in_a_loop
async def test_a_flood_of_fouls_does_not_fill_the_log(clock):
    lobby = laid("7H 2C", "8S 9D", played=1)
    async with serving(lobby) as port:
        ada = await Client.connect(port, "Ada")
        for _ in range(100):
            await ada.act("play")
        for _ in range(100 - server.BURST):
            assert "too fast" in (await ada.next("error"))["message"]
        assert len(lobby.table.host.game.log) == 2
        clock.now = server.BURST_SECONDS
        await ada.act("slap")
        await ada.until(lambda _: len(lobby.table.host.game.log) > 2)


@in_a_loop
async def test_a_watcher_costs_the_others_nothing(monkeypatch):
    lobby, asked = laid("7H 2C", "8S 9D"), []
    message_for = lobby.message_for
    monkeypatch.setattr(lobby, "message_for", lambda *who: asked.append(who) or message_for(*who))
    async with serving(lobby) as port:
        watchers = [await Client.connect(port) for _ in range(10)]
        for watcher in watchers * 2:  # By its second sign of life, each has been pinged.
            await watcher.next("alive")
    assert len(asked) == 10


def test_the_time_limit_runs_only_while_someone_plays_and_outlasts_a_restart(tmp_path):
    log = tmp_path / "game.jsonl"
    lobby = laid("7H 2C", "8S 9D", rules=presets.ers().evolve(time_limit=60), store=Store(log))
    lobby.settle({0: 0.0}, 100.0)
    lobby.table.act(0, {"action": {"kind": "play", "seen": 0}}, 125.0)
    lobby.settle({}, 125.0)
    assert lobby.table_for(0, 500.0, None)["time_left"] == 35
    again = opened(["--log", str(log)])
    again.settle({0: 0.0}, 7.0)
    assert again.table_for(0, 12.0, None)["time_left"] == 30


def test_the_files_of_an_earlier_release_resume_with_their_seats_and_time(tmp_path):
    log = tmp_path / "game.jsonl"
    slapkit.save(Game.deal(presets.ers().evolve(time_limit=60), ["Ada", "Bot 2"]).play(0), log)
    players = [{"name": "Ada", "key": key_of("Ada")}, None]
    seats = {"deal": "9f0c11aa", "time_used": 25.0, "players": players}
    log.with_suffix(".jsonl.seats").write_text(json.dumps(seats))
    for _ in range(2):
        lobby = opened(["--log", str(log)])
        lobby.settle({lobby.seat_of("Ada"): 0.0}, 7.0)
        assert lobby.table_for(0, 7.0, None)["time_left"] == 35
    lobby.leave(0, 8.0)
    lobby.settle({lobby.seat_of(lobby.join("Cy", 8.0)): 0.0}, 8.0)
    lobby.deal(8.0)
    lobby.settle({0: 0.0}, 8.0)
    again = opened(["--log", str(log)])
    assert again.table_for(0, 0.0, None)["time_left"] == 60


def test_bots_keep_the_level_that_they_have_found_unless_a_reaction_is_given():
    lobby = opened(["snap", "--seed", "1"])
    lobby.settle({lobby.seat_of(lobby.join("Ada", 0.0)): 0.0}, 0.0)
    lobby.deal(0.0)
    while lobby.playing:
        lobby.table.host.advance(now := lobby.table.host.deadline)
    levels = [bot.level for bot in lobby.table.host.bots.values()]
    assert len({0.9, *levels}) == 3
    lobby.deal(now)
    assert [bot.level for bot in lobby.table.host.bots.values()] == levels

    lobby = opened(["--reaction", "0.4"])
    lobby.deal(0.0)
    assert lobby.table.host.bots[1] == HumanLike(reaction=0.4, spread=0.1, pace=1.2)


def test_handicaps_are_set_between_games_and_outlast_a_restart(tmp_path):
    log, game = tmp_path / "game.jsonl", played_between(0.4, 0.6)
    lobby = Lobby(game.rules, 2, saved_with(game), UNHURRIED, store=Store(log))
    lobby.settle({0: 0.0, 1: 0.0}, 0.0)
    lobby.even_up(True)
    lobby.deal(0.0)
    lobby.settle({0: 0.0, 1: 0.0}, 0.0)
    with pytest.raises(slapkit.InvalidValue, match="only after a game"):
        lobby.even_up(False)
    again = opened(["--log", str(log)])
    assert again.table.host.referee.handicaps == (pytest.approx(0.2, abs=0.07), 0.0)


def test_the_command_warns_of_doubtful_rules(tmp_path):
    (tmp_path / "odd.toml").write_text('extends = "snap"\npattern = "joker"')
    with command(tmp_path / "odd.toml") as running:
        (warning,) = slapkit.load_rules(tmp_path / "odd.toml").warnings()
        assert running.interrupt() == (0, f"slapkit: warning: {warning}\n")


MALFORMED = [
    *("", "{", "null", "[]", "[" * 1024, b"\xff\x00", '{"type": ["act"]}', '{"type": "act"}'),
    *(
        f'{{"type": "act", "action": {action}}}'
        for action in [
            *("7", "{}", '{"kind": "cheat"}', '{"kind": []}', '{"kind": "play"}'),
            *('{"kind": "call_time"}', '{"kind": "join", "name": "Cy"}'),
            *('{"kind": "play", "seen": "0"}', '{"kind": "play", "seen": -1}'),
            *('{"kind": "play", "seen": 0, "source": "sleeve"}', '{"kind": "collect", "seen": 0}'),
        ]
    ),
    *(
        f'{{"type": "act", "action": {{"kind": "play", "seen": 0}}, "reaction": {reaction}}}'
        for reaction in ["NaN", "Infinity", '"soon"', "[]", "true", "9" * 900]
    ),
]


@pytest.mark.usefixtures("no_rate_limit")
@in_a_loop
async def test_malformed_and_oversized_messages_do_not_stop_the_game(caplog):
    lobby = laid("7H 2C", "8S 9D")
    async with serving(lobby) as port:
        ada, bo = await Client.connect(port, "Ada"), await Client.connect(port, "Bo")
        for message in MALFORMED:
            await ada.socket.send(message)
            assert (await ada.next("error"))["message"]
        assert len(lobby.table.host.game.log) == 0
        await ada.socket.send("x" * (server.MAX_MESSAGE + 1))
        await ada.socket.wait_closed()
        assert ada.socket.close_code == 1009
        for cursor in ["x", ["first", 99], ":", 7, ada.state["cursor"] + "99"]:
            ada = await Client.connect(port, "Ada", cursor=cursor)
        await ada.act("play")
        await bo.sees(1)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@in_a_loop
async def test_a_client_that_stops_reading_holds_nobody_up_and_misses_nothing(monkeypatch):
    unblocked, send = asyncio.Event(), server.Client.send

    async def blocking_send(client, kind, **fields):  # As when a socket's buffers are full.
        if client.token is None and kind == "state" and fields["table"]["events"]:
            await unblocked.wait()
        await send(client, kind, **fields)

    monkeypatch.setattr(server.Client, "send", blocking_send)
    lobby = laid("7H 2C 3C", "8S 9D 4D")
    async with serving(lobby) as port:
        players = [await Client.connect(port, "Ada"), await Client.connect(port, "Bo")]
        slow = await Client.connect(port)
        for tick in range(4):
            await players[tick % 2].act("play")
            await asyncio.gather(*(player.sees(tick + 1) for player in players))
        unblocked.set()
        await slow.sees(4)
    assert [state["view"]["tick"] for state in slow.states] == [0, 1, 4]
    assert slow.events == to_data(lobby.table.host.game.history_for(None))


def fetch(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


@in_a_loop
async def test_only_the_page_is_served_and_only_to_its_own_origin():
    async with serving(empty(presets.ers(), 2)) as port:
        status, page = await asyncio.to_thread(fetch, port, "/")
        assert status == 200
        for path in re.findall(r'(?:href|src)="([\w.]+)"', page):
            assert (await asyncio.to_thread(fetch, port, f"/{path}"))[0] == 200
        assert (await asyncio.to_thread(fetch, port, "/../server.py"))[0] == 404
        assert (await asyncio.to_thread(fetch, port, "/", Host=f"other.test:{port}"))[0] == 403
        address = f"ws://127.0.0.1:{port}/socket"
        await websockets.connect(address, proxy=None, origin=f"http://127.0.0.1:{port}")
        for origin in ["https://other.test", "http://127.0.0.1:1", "null", "http://["]:
            with pytest.raises(websockets.InvalidStatus, match="403"):
                await websockets.connect(address, proxy=None, origin=origin)


@in_a_loop
async def test_the_command_resumes_from_its_log_after_a_crash(tmp_path):
    log = tmp_path / "game.jsonl"
    with command("slappy", "--players", 2, "--log", log) as first:
        ada, bo = await Client.join(first.port, "Ada"), await Client.join(first.port, "Bo")
        await ada.send("deal")
        await ada.sees(0)
        await ada.act("play")
        await bo.sees(1)
    with log.open("a") as stream:
        stream.write('{"action": {"kind": "pl')
    with command("--log", log) as second:
        assert "Slappy for 2, resumed" in second.greeting
        back = await Client.connect(second.port, bo.token, cursor=bo.state["cursor"])
        assert (back.state["view"], back.events) == (bo.state["view"], [])
        await back.act("play")
        await back.sees(2)
        with socket.create_connection(("127.0.0.1", second.port)):  # Browsers keep a spare one.
            status, errors = await asyncio.to_thread(second.interrupt)
    assert status == 0
    assert re.fullmatch(r"slapkit: warning: .* cut short.*\n", errors)
    assert slapkit.load(log).state.tick >= 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.jsonl", "game.jsonl.seats"]
    assert bo.token not in (tmp_path / "game.jsonl.seats").read_text()


@pytest.mark.parametrize("rules", ["ers", "snap"], ids=["same rules", "other rules"])
def test_a_finished_log_is_kept_when_the_next_game_is_dealt(rules, tmp_path):
    log, finished = tmp_path / "game.jsonl", Game.deal(presets.ers(), 2).leave(0)
    slapkit.save(finished, log)
    (tmp_path / "game.1.jsonl").write_text("older")
    lobby = opened([rules, "--log", str(log)])
    seat = lobby.seat_of(lobby.join("Ada", 0.0))
    lobby.settle({seat: 0.0}, 0.0)
    lobby.deal(0.0)
    lobby.settle({seat: 0.0}, 0.0)
    assert slapkit.load(log) == lobby.table.host.game
    assert lobby.table.host.game.rules == slapkit.find_rules(rules)
    assert slapkit.load(tmp_path / "game.2.jsonl") == finished
    assert (tmp_path / "game.1.jsonl").read_text() == "older"


def test_a_log_that_cannot_be_written_is_reported_once(tmp_path, capsys):
    log = tmp_path / "gone" / "game.jsonl"
    lobby = laid("7H 2C", "8S 9D", store=Store(log))
    lobby.settle({0: 0.0}, 0.0)
    lobby.table.act(0, {"action": {"kind": "play", "seen": 0}}, 0.1)
    lobby.settle({0: 0.0}, 0.1)
    assert capsys.readouterr().err.count("not being saved") == 1
    log.parent.mkdir()
    lobby.settle({0: 0.0}, 0.2)
    assert slapkit.load(log) == lobby.table.host.game


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("poker", "preset"),
        ("missing.toml", "missing.toml"),
        ("--players 1", "2 to 9 players"),
        ("--pace -1", "pace"),
        ("--port {busy}", "already in use"),
        ("--port 70000", "cannot listen"),
        ("--log notes.txt", "not a slapkit log"),
        ("--log nowhere/game.jsonl", "folder is missing"),
        ("--log other.jsonl", "not a list of seats"),
        ("slappy --log game.jsonl", "unfinished game of Egyptian Rat Screw for 2"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_no_file(
    arguments, complaint, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("milk\n")
    (tmp_path / "other.jsonl.seats").write_text("[]")
    slapkit.save(Game.deal(presets.ers(), 2), "game.jsonl")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with socket.create_server(("127.0.0.1", 0)) as busy:
        options = arguments.format(busy=busy.getsockname()[1]).split()
        assert cli.main(["serve", "--port", "0", *options]) == 1
    assert re.fullmatch(f"slapkit: .*{complaint}.*\n", capsys.readouterr().err)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
