"""The server that keeps nothing in memory, against a host that is never stored."""

import json
import re
import sqlite3
from contextlib import closing, suppress
from itertools import count, cycle
from multiprocessing import get_context
from random import Random

import pytest

from examples.sqlite_tables import (
    ROUND_TRIPS,
    changing,
    clock,
    create,
    handle,
    new_host,
    play,
    rematch,
    stored,
    upgrade,
)
from slapkit import Game, Host, IllegalAction, Referee, Slap, dumps, presets, to_data
from slapkit.bots import HumanLike
from slapkit.events import Fouled
from slapkit.patterns import OnTop
from slapkit.penalties import Discard
from tests.support.helpers import python

PATIENCE = 60  # Only so that a broken worker fails a test instead of hanging it.
MOMENTS = ["BEGIN", "INSERT INTO requests", "UPDATE hosts", "COMMIT", "the answer"]
WRONG_SLAP = {"kind": "slap", "seen": 1}


def serve(pipe):
    """Handle requests. One that names a moment stops there, and waits to be killed."""
    connect = sqlite3.connect

    def reach(step):
        if moment and step.startswith(moment):
            pipe.send(moment)
            pipe.recv()

    def traced(*args, **options):
        db = connect(*args, **options)
        db.set_trace_callback(reach)
        return db

    sqlite3.connect = traced
    while True:
        moment, request = pipe.recv()
        answer = handle(*request)
        reach("the answer")
        pipe.send(answer)


class Worker:
    def __init__(self):
        self.start()

    def start(self):
        context = get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def send(self, *request, stop_at=None):
        self.pipe.send((stop_at, request))

    def receive(self):
        assert self.pipe.poll(PATIENCE)
        return self.pipe.recv()

    def kill(self):
        self.process.kill()  # SIGKILL, by its id.
        self.process.join()
        self.pipe.close()


@pytest.fixture
def workers():
    pair = [Worker(), Worker()]
    yield pair
    for worker in pair:
        worker.kill()


@pytest.fixture
def path(tmp_path):
    """A file with one table, at which every slap is wrong."""
    rules = presets.ers().evolve(pattern=OnTop("JK"), wrong_slap=Discard())
    game = Game.deal(rules, 2, seed=1).play(0)
    create(tmp_path / "tables.db", "t", Host(game, now=0.0, cooldown=0))
    return tmp_path / "tables.db"


def fouls(path):
    return [event.seat for event in stored(path, "t").history() if isinstance(event, Fouled)]


def unbroken(host, requests):
    """Return the game of a host that has timers, and that hears each message once."""
    for seat, now, _, *sent in requests:
        while host.deadline is not None and host.deadline <= now:
            host.advance(host.deadline)
        if sent:
            with suppress(IllegalAction):
                host.receive(seat, sent[1], at=now)
    return host.game


@pytest.mark.slow
def test_killing_workers_changes_no_game(workers, tmp_path):
    path, turns, actions, moments, killed = tmp_path / "t.db", cycle([0, 1]), count(), [], []

    def ask(*request):
        requests.append(request)
        turn = next(turns)
        worker, other = workers[turn], workers[1 - turn]
        if len(request) == 3 or not moments or next(actions) % 3:
            worker.send(path, name, *request)
            return worker.receive()
        worker.send(path, name, *request, stop_at=moments.pop())
        killed.append(worker.receive())
        other.send(path, name, *request)  # The retry, which may have to wait for the lock.
        worker.kill()
        worker.start()
        return other.receive()

    expected = {}
    for seed, name in enumerate(["ers", "irish_snap"]):
        rules, requests = presets.ALL[name]().evolve(time_limit=30), []
        create(path, name, new_host(rules, seed))
        moments.extend(MOMENTS)
        races, _ = play(ask, Random(seed))
        assert races
        expected[name] = unbroken(new_host(rules, seed), requests)

    assert sorted(killed) == sorted(MOMENTS * 2)
    for name, game in expected.items():
        assert game.over
        assert list(stored(path, name).log) == list(game.log)


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_foul_is_paid_for_once_wherever_its_worker_dies(moment, path):
    worker = Worker()
    try:
        worker.send(path, "t", 1, 1.0, None, "a", WRONG_SLAP, stop_at=moment)
        assert worker.receive() == moment
    finally:
        worker.kill()
    assert fouls(path) == ([1] if moment == "the answer" else [])
    handle(path, "t", 1, 2.0, None, "a", WRONG_SLAP)
    assert fouls(path) == [1]


def test_two_workers_at_one_table_lose_nothing_and_repeat_nothing(workers, path):
    for key in range(20):
        for seat, worker in enumerate(workers):
            worker.send(path, "t", seat, 1.0, None, key, WRONG_SLAP)
            worker.send(path, "t", 1 - seat, 1.0, None, key, WRONG_SLAP)
        assert [worker.receive()["refusal"] for worker in workers * 2] == [None] * 4
    assert sorted(fouls(path)) == [0] * 20 + [1] * 20


def test_a_held_slap_outlives_its_worker_and_the_faster_player_takes_the_pile(workers, tmp_path):
    path, slap = tmp_path / "t.db", {"kind": "slap", "seen": 2}
    game = Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"]).play(0).play(1)
    for name, far_reaction, hands in [("near", 0.31, [3, 1]), ("far", 0.29, [1, 3])]:
        create(path, name, Host(game, now=0.0, lag=ROUND_TRIPS))
        workers[0].send(path, name, 0, 0.32, None, "a", slap | {"reaction": 0.30})
        assert workers[0].receive()["news"]["view"]["hand_sizes"] == [1, 1]
        workers[0].kill()
        workers[0].start()
        workers[1].send(
            path, name, 1, far_reaction + 0.25, None, "a", slap | {"reaction": far_reaction}
        )
        assert workers[1].receive()["news"]["view"]["hand_sizes"] == hands


def test_a_request_needs_no_history_and_only_appends_to_it(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE history SET lines = 'not a log'")
        assert handle(path, "t", 1, 1.0, None, "a", WRONG_SLAP)["refusal"] is None
        (old,), (new,) = db.execute("SELECT lines FROM history ORDER BY id")
    assert old == "not a log"
    assert json.loads(new)["action"] == WRONG_SLAP | {"seat": 1}


def test_a_slow_clock_does_not_turn_time_back(path):
    handle(path, "t", 0, 5.0, None, "a", WRONG_SLAP)
    assert handle(path, "t", 1, 4.0, None, "a", WRONG_SLAP)["refusal"] is None
    assert [entry.at for entry in stored(path, "t").log[1:]] == [5.0, 5.0]


def test_one_look_catches_up_with_a_whole_game(tmp_path):
    rules = presets.ers().evolve(time_limit=200)
    create(tmp_path / "t.db", "t", new_host(rules, 1))
    assert handle(tmp_path / "t.db", "t", 0, 3600.0)["deadline"] is None
    log = list(stored(tmp_path / "t.db", "t").log)
    assert len(log) > 30
    assert log == list(unbroken(new_host(rules, 1), [(0, 3600.0, None)]).log)


def test_a_look_needs_no_lock_and_writes_nothing(path):
    before = path.read_bytes()
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert handle(path, "t", 0, 5.0)["news"]["view"]["tick"] == 1
    assert path.read_bytes() == before


def test_a_paused_table_can_be_looked_at_and_its_bot_waits(tmp_path):
    path, game = tmp_path / "t.db", Game.from_hands(presets.ers(), ["2C 5D", "9D 4C"]).play(0)
    create(path, "t", Host(game, now=0.0, bots={1: HumanLike(pace=1.0, wrong=0)}))
    with changing(path, "t", 0.5) as (host, _):
        host.pause()
    news = handle(path, "t", 0, 30.0)["news"]
    assert (news["paused"], news["view"]["pile"]) == (True, ["2C"])
    with changing(path, "t", 60.0) as (host, _):
        host.resume(60.0)
    assert handle(path, "t", 0, 60.25)["deadline"] == 60.5
    assert handle(path, "t", 0, 60.5)["news"]["view"]["pile"] == ["2C", "9D"]


def test_a_stored_bot_is_ready_for_a_match_that_it_remembers(tmp_path):
    # Seat 0 wins two sevens in sight of the bot, and plays them again with a five between.
    game = Game.from_hands(presets.ers(slap_in=True), ["7H", "7S 5D 2C"])
    bot = HumanLike(reaction=1.0, spread=0, miss=0, wrong=0, pace=2.0, memory=1.0)
    create(path := tmp_path / "t.db", "t", Host(game, now=0.0, bots={1: bot}))
    for now, kind, seen in [(1, "play", 0), (3.1, "slap", 2), (4, "play", 3), (7, "play", 5)]:
        answer = handle(path, "t", 0, now, None, now, {"kind": kind, "seen": seen})
    assert answer["news"]["view"]["pile"] == ["7H", "5D", "7S"]
    assert answer["deadline"] == 7 + bot.reaction * bot.anticipation


@pytest.mark.parametrize("paused", [False, True])
def test_a_file_from_0_2_0_goes_on_after_an_upgrade(paused, tmp_path):
    rules = presets.ers().evolve(time_limit=90)
    game = Game.from_hands(rules, ["7H 2C", "7S 9D", "4C"]).play(0).play(1)
    referee = Referee(game, now=100.0, lag=ROUND_TRIPS, play_after=10, time_used=30)
    referee = referee.submit(Slap(0, seen=2), at=100.25, reaction=0.25)
    snapshot = json.dumps((referee.pause(100.25) if paused else referee).snapshot())
    with closing(sqlite3.connect(path := tmp_path / "t.db", isolation_level=None)) as db:
        db.execute("CREATE TABLE tables (name PRIMARY KEY, bots, referee, schedule)")
        db.execute("CREATE TABLE history (id INTEGER PRIMARY KEY, name, lines, races)")
        db.execute("INSERT INTO tables VALUES ('t', '[2]', ?, '{}')", (snapshot,))
        db.execute("INSERT INTO history VALUES (NULL, 't', ?, '[]')", (dumps(game),))
    upgrade(path)
    news = handle(path, "t", 0, 100.5)["news"]
    assert (news["view"]["hand_sizes"], news["time_left"]) == ([3, 1, 1], 59.5)
    assert news["paused"] == paused
    handle(path, "t", 0, 111.0)
    assert len(stored(path, "t").log) == (3 if paused else 4)


def test_a_seat_acts_only_as_itself_and_is_sent_only_its_view(path):
    answer = handle(path, "t", 1, 1.0, None, "a", WRONG_SLAP | {"seat": 0})
    assert fouls(path) == [1]
    assert json.loads(json.dumps(answer))["news"]["view"] == to_data(stored(path, "t").view(1))


@pytest.mark.parametrize(
    "action", [{"kind": "collect", "seen": 1}, {"kind": "call_time"}, {}, "slap"]
)
def test_a_refusal_changes_nothing_and_is_repeated_to_a_retry(action, path):
    before = stored(path, "t")
    refusal = handle(path, "t", 1, 1.0, None, "a", action)["refusal"]
    assert refusal
    assert handle(path, "t", 1, 2.0, None, "a", action)["refusal"] == refusal
    assert stored(path, "t") == before


@pytest.mark.parametrize("key", [None, {"a": 1}, [1], "x" * 1000, "\ud800"], ids=ascii)
def test_a_message_without_a_usable_key_is_refused(key, path):
    assert "needs a key" in handle(path, "t", 1, 1.0, None, key, WRONG_SLAP)["refusal"]
    assert fouls(path) == []


def test_the_time_is_the_databases_unless_one_is_given(tmp_path):
    game = Game.deal(presets.ers(), 2, seed=1)
    create(path := tmp_path / "t.db", "t", Host(game, now=clock(path) - 100))
    handle(path, "t", 0, key=10**30, message={"kind": "play", "seen": 0})
    assert 100 <= stored(path, "t").log[0].at < 100 + PATIENCE


def test_a_rematch_begins_a_new_log_and_keeps_the_old_one(tmp_path):
    create(path := tmp_path / "t.db", "t", new_host(presets.ers().evolve(time_limit=20), 1))
    with pytest.raises(ValueError, match="rematch"), changing(path, "t", 500.0) as (host, _):
        host.rematch(at=500.0)
    rematch(path, "t", 500.0)
    news = handle(path, "t", 0, 515.0)["news"]
    assert (stored(path, "t/0").over, sum(news["wins"])) == (True, 1)
    assert to_data(stored(path, "t").view(0)) == news["view"]


def test_the_hosts_own_mistakes_are_errors(path):
    with pytest.raises(LookupError, match="no table called 'u'"):
        handle(path, "u", 0, 1.0)
    with pytest.raises(LookupError, match="no table called 't'"):
        handle(path.with_name("new.db"), "t", 0, 1.0)
    with pytest.raises(ValueError, match="already a table called 't'"):
        create(path, "t", new_host(presets.ers(), 1))


@pytest.mark.slow
def test_sqlite_tables_gives_every_race_to_the_fastest_player():
    result = python("-m", "examples.sqlite_tables")
    assert result.returncode == 0, result.stderr
    tables = re.findall(
        r"wins\. The fastest player won (\d+) of (\d+) races, (\d+) ", result.stdout
    )
    assert len(tables) == 3
    for won, races, overtook in tables:
        assert int(won) == int(races) > int(overtook) > 0
