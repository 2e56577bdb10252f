"""The FastAPI example on uvicorn, with real sockets on loopback."""

import json
import socket
from contextlib import ExitStack

import pytest

pytestmark = pytest.mark.extras
pytest.importorskip("fastapi")

from websockets import ConnectionClosed  # noqa: E402
from websockets.sync.client import connect  # noqa: E402

from benchmarks.rooms import create, server  # noqa: E402


class Client:
    def __init__(self, link, **hello):
        self.link, self.news, self.events = link, None, []
        self.send(**hello)
        self.until(lambda news: True)

    def send(self, **message):
        self.link.send(json.dumps(message))

    def next(self, key):
        while True:
            message = json.loads(self.link.recv(30))
            if "ping" in message:
                self.send(pong=message["ping"])
            if "news" in message:
                self.news = message["news"]
                self.events += self.news["events"]
            if key in message:
                return message[key]

    def until(self, condition):
        while not (self.news and condition(self.news)):
            self.next("news")
        return self.news


@pytest.fixture
def enter():
    with ExitStack() as links:

        def enter(port, code, **hello):
            address = f"ws://127.0.0.1:{port}/rooms/{code}"
            return Client(links.enter_context(connect(address, proxy=None)), **hello)

        yield enter


def test_an_evening_goes_on_after_the_server_is_killed(enter, tmp_path, capfd):
    with server(tmp_path / "db") as (_, port):
        room, other = (create(port, people=["Ada", "Bo"], rules="slappy") for _ in range(2))
        code, (adas, bos) = room["code"], room["keys"]
        ada, watcher = enter(port, code, key=adas), enter(port, code.lower())
        assert ada.news["paused"]
        bo = enter(port, code, key=bos)
        bo.send(kind="rematch")
        assert bo.next("error") == "this game is not over"
        bo.send(kind="leave")
        assert ada.until(lambda news: news["view"]["winner"] == 0)["wins"] == [1, 0]
        ada.send(kind="rematch")
        tick = bo.until(lambda news: news["game_number"] == 1)["view"]["tick"]
        missed_from = bo.news["cursor"]
        bo.send(kind="play", seen=tick)
        before = ada.until(lambda news: news["view"]["pile"])
        assert watcher.until(lambda news: news["view"]["pile"])["view"]["fronts"] == [None, None]
        watcher.send(kind="leave")
        assert watcher.next("error") == "you are only watching"
        assert enter(port, other["code"]).news["view"]["pile"] == []
    with server(tmp_path / "db") as (_, port):  # The first was killed with SIGKILL.
        ada = enter(port, code, key=adas, cursor=before["cursor"])
        assert (ada.news["view"], ada.events) == (before["view"], [])
        assert (ada.news["wins"], ada.news["stand_ins"]) == ([1, 0], [1])
        bo = enter(port, code, key=bos, cursor=missed_from)
        assert bo.events[0]["kind"] == "played"
        ada.send(kind="play", seen=before["view"]["tick"])
        assert bo.until(lambda news: len(news["view"]["pile"]) == 2)["stand_ins"] == []
        ada.link.close()
        bo.until(lambda news: news["stand_ins"] == [0])
    assert capfd.readouterr().err == ""


def test_a_player_who_leaves_before_the_first_card_is_not_waited_for(enter, tmp_path):
    with server(tmp_path / "db") as (_, port):
        room = create(port, people=["Ada", "Bo", "Cy"])
        ada, _, cy = (enter(port, room["code"], key=key) for key in room["keys"])
        cy.send(kind="leave")
        cy.until(lambda news: news["view"]["gone"])
        cy.link.close()
        assert not ada.until(lambda news: news["view"]["gone"] and news["stand_ins"])["paused"]


def test_bad_requests_are_refused_and_the_room_goes_on(enter, tmp_path, capfd):
    with server(tmp_path / "db") as (_, port):
        for bad in ({"people": ["Ada"]}, {"people": []}, {"people": ["A", "B"], "rules": "x.toml"}):
            assert "detail" in create(port, **bad)
        room = create(port, people=["Ada"], bots=1)
        for code, key in [("NOSUCH", None), (room["code"], "wrong"), (room["code"], [])]:
            with pytest.raises(ConnectionClosed, match="unknown code or key"):
                enter(port, code, key=key)
        ada = enter(port, room["code"], key=room["keys"][0])
        for text in ("{", "[]", '{"kind": "call_time"}', '{"pong": 7}', "[" * 1024, b"\xff"):
            ada.link.send(text)
            assert ada.next("error")
        ada.send(kind="play", seen=0)
        ada.until(lambda news: news["view"]["tick"] >= 2)  # The bot has answered.
    assert capfd.readouterr().err == ""


def test_clients_that_vanish_in_the_middle_of_a_reply_print_no_error(enter, tmp_path, capfd):
    with server(tmp_path / "db") as (_, port):
        room = create(port, people=["Ada", "Bo"])
        for number in range(30):
            with connect(f"ws://127.0.0.1:{port}/rooms/{room['code']}", proxy=None) as link:
                link.send(json.dumps({"key": room["keys"][0]}))
                if number % 2:
                    link.socket.shutdown(socket.SHUT_RDWR)
        assert enter(port, room["code"]).news["paused"]
    assert capfd.readouterr().err == ""
