"""Many tables in one SQLite file, served by processes that keep nothing in memory.

`create`, `handle`, `changing` and `stored` are the server. The rest tries it out:

    python -m examples.sqlite_tables
"""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing, contextmanager
from functools import partial
from multiprocessing import get_context
from multiprocessing.pool import ThreadPool
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from slapkit import (
    Game,
    Host,
    News,
    Referee,
    SlapkitError,
    dumps,
    from_data,
    loads,
    presets,
    to_data,
)
from slapkit.bots import HumanLike

SCHEMA = """
CREATE TABLE IF NOT EXISTS hosts (name PRIMARY KEY, snapshot);
CREATE TABLE IF NOT EXISTS history (id INTEGER PRIMARY KEY, name, lines);
CREATE TABLE IF NOT EXISTS requests (name, seat, key, refusal, PRIMARY KEY (name, seat, key));
CREATE INDEX IF NOT EXISTS history_by_name ON history (name);
"""


@contextmanager
def transaction(path, *, write):
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db, db:
        # A writer locks before it reads, or two could go on from one snapshot.
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield db


def clock(path):
    """Return the database's time. Every worker must use one clock, or races are misjudged."""
    with transaction(path, write=False) as db:
        return db.execute("SELECT (julianday('now') - 2440587.5) * 86400").fetchone()[0]


def create(path, name, host):
    """Store a new table."""
    with transaction(path, write=True) as db:
        insert(db, name, host)


def insert(db, name, host):
    for statement in SCHEMA.split(";"):
        db.execute(statement)
    if db.execute("SELECT 1 FROM history WHERE name = ?", (name,)).fetchone():
        raise ValueError(f"there is already a table called {name!r}")
    db.execute("INSERT INTO hosts VALUES (?, ?)", (name, json.dumps(host.snapshot())))
    append(db, name, dumps(host.game))


def append(db, name, lines):
    if lines:
        db.execute("INSERT INTO history (name, lines) VALUES (?, ?)", (name, lines))


def restored(db, name):
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'hosts'").fetchone():
        for (snapshot,) in db.execute("SELECT snapshot FROM hosts WHERE name = ?", (name,)):
            return Host.restore(json.loads(snapshot))
    raise LookupError(f"there is no table called {name!r}")


@contextmanager
def changing(path, name, now=None):
    """Lock a table, give its host and the database, and store the host afterwards."""
    now = clock(path) if now is None else now
    with transaction(path, write=True) as db:
        host = restored(db, name)
        host.advance(now, catch_up=True)  # No timer ran, so do each thing at the time it was due.
        number = host.news(None, cursor="").game_number
        yield host, db
        if host.news(None, cursor="").game_number != number:
            raise ValueError("use the function rematch, which also stores the old game")
        append(db, name, dumps(host.game, since=0))  # A restored log has only what is new.
        store(db, name, host)


def store(db, name, host):
    db.execute("UPDATE hosts SET snapshot = ? WHERE name = ?", (json.dumps(host.snapshot()), name))


def rematch(path, name, now=None, **options):
    """Deal the next game, and keep the old one's log under another name."""
    now = clock(path) if now is None else now
    with transaction(path, write=True) as db:
        host = restored(db, name)
        host.advance(now, catch_up=True)
        number = host.news(None, cursor="").game_number
        append(db, name, dumps(host.rematch(at=now, **options), since=0))
        db.execute("UPDATE history SET name = ? WHERE name = ?", (f"{name}/{number}", name))
        append(db, name, dumps(host.game))
        store(db, name, host)


def handle(path, name, seat, now=None, cursor=None, key=None, message=None):
    """Serve a seat that acts, or only looks. A message that is sent again has the same `key`."""
    now = clock(path) if now is None else now
    if message is None or not is_a_key(key):
        with transaction(path, write=False) as db:
            host = restored(db, name)
        if message is not None:
            return answer(host, seat, cursor, "a message needs a key: a short text or a number")
        if host.deadline is None or host.deadline > now:  # Nothing is due, so nothing is written.
            host.advance(now)
            return answer(host, seat, cursor)

    # SQLite cannot hold every number that JSON can.
    stored_key = key if type(key) in (int, float) and abs(key) < 2**63 else str(key)
    with changing(path, name, now) as (host, db):
        query = "SELECT refusal FROM requests WHERE name = ? AND seat = ? AND key = ?"
        done = db.execute(query, (name, seat, stored_key)).fetchone()
        refusal = done[0] if done else None
        if message is not None and not done:
            try:
                host.receive(seat, message, at=now)
            except SlapkitError as error:
                refusal = str(error)
            db.execute(
                "INSERT INTO requests VALUES (?, ?, ?, ?)", (name, seat, stored_key, refusal)
            )
        return answer(host, seat, cursor, refusal)


def is_a_key(key):
    text = str(key)
    return isinstance(key, str | int | float) and len(text) <= 200 and text.isprintable()


def answer(host, seat, cursor, refusal=None):
    return {"news": to_data(host.news(seat, cursor)), "refusal": refusal, "deadline": host.deadline}


def stored(path, name):
    """Return a table's whole game. This replays the log, so no request calls it."""
    with transaction(path, write=False) as db:
        return game_in(db, name)


def game_in(db, name):
    rows = db.execute("SELECT lines FROM history WHERE name = ? ORDER BY id", (name,))
    return loads("".join(lines for (lines,) in rows))


def upgrade(path):
    """Make hosts of the tables in a file from version 0.2.0, which stored their referees."""
    with transaction(path, write=True) as db:
        for name, bots, text in db.execute("SELECT name, bots, referee FROM tables").fetchall():
            snapshot = json.loads(text)
            referee = Referee.restore(snapshot, game=game_in(db, name))
            settings = "max_lag", "collect_after", "play_after", "slap_window"
            if snapshot["times"]["held"]:  # A new host could not take over a race, so finish it.
                running = referee.resume(referee.now)
                running = running.advance(running.deadline)
                referee = running.pause(running.now) if referee.paused else running
            host = Host(
                referee.game,
                now=referee.now,
                bots={seat: HumanLike() for seat in json.loads(bots)},
                lag=dict(enumerate(referee.lag)),
                time_used=max(0, (referee.game.rules.time_limit or 0) - (referee.time_left or 0)),
                **{setting: snapshot["times"][setting] for setting in settings},
            )
            if referee.paused:
                host.pause()
            db.execute("DELETE FROM history WHERE name = ?", (name,))  # It needs a new header.
            insert(db, name, host)
        db.execute("DROP TABLE tables")


ROUND_TRIPS = {0: 0.02, 1: 0.25}  # Of the simulated players. A bot sits in seat 2.


def play(ask, rng):
    """Play a table to its end through `ask`. Return its races, and the true reactions by tick."""
    now, on_the_way, cursors, races, reactions = 0.0, [], {}, [], defaultdict(dict)
    while True:
        for seat, trip in ROUND_TRIPS.items():
            answer = ask(seat, now, cursors.get(seat))
            news = from_data(answer["news"], News)
            view, tick, cursors[seat] = news.view, news.view.tick, news.cursor
            races += news.races if seat == 0 else ()
            if view.over:
                return races, reactions
            if (view.good_slap or view.moves) and seat not in reactions[tick]:
                message = {"kind": "slap"} if view.good_slap else to_data(view.moves[0])
                reaction = reactions[tick][seat] = rng.uniform(0.3, 0.6) if view.good_slap else 0.8
                message |= {"seen": tick, "reaction": reaction}
                on_the_way.append((now + reaction + trip, seat, f"tick {tick}", message))
        on_the_way.sort()
        if on_the_way and on_the_way[0][0] <= answer["deadline"]:
            now, seat, key, message = on_the_way.pop(0)
            ask(seat, now, cursors[seat], key, message)
        else:
            now = answer["deadline"]


def new_host(rules, seed):
    game, bots = Game.deal(rules, 3, seed=seed), {2: HumanLike(memory=0.8)}
    return Host(game, now=0.0, bots=bots, seed=seed, lag=ROUND_TRIPS, play_after=10)


def try_table(workers, path, seed):
    create(path, name := f"Table {seed}", new_host(presets.ers().evolve(time_limit=60), seed))
    races, reactions = play(lambda *args: workers.apply(handle, (path, name, *args)), Random(seed))
    game = stored(path, name)
    fair = overtook = 0
    for race in races:
        # The bot has no link, so the time that it is credited with is its true one.
        true = {t.action.seat: t.credited for t in race.timings if t.action.seat == 2}
        true |= reactions[race.tick]
        fair += race.winner == min(true, key=true.get)
        overtook += race.timings[0].at > min(timing.at for timing in race.timings)
    return (
        f"{name}: {game.names[game.winner]} wins. The fastest player won {fair} of {len(races)} "
        f"races, {overtook} after a slower one had arrived."
    )


if __name__ == "__main__":
    # Each of the two workers is replaced by a new process after 200 requests.
    workers = get_context("spawn").Pool(2, maxtasksperchild=200)
    with TemporaryDirectory() as folder, workers, ThreadPool(3) as clients:
        path = Path(folder, "tables.db")
        print(*clients.map(partial(try_table, workers, path), [1, 2, 3]), sep="\n")
