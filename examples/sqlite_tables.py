"""Many tables in one SQLite file, served by processes that keep nothing in memory.

`create`, `handle` and `stored` are the host. The rest tries it out with simulated players:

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
    Action,
    Game,
    Race,
    Referee,
    SlapkitError,
    dumps,
    from_data,
    loads,
    presets,
    to_data,
)
from slapkit.bots import HumanLike, Schedule

BOT = HumanLike()  # With no `memory`, which would live in one process and die with it.
SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (name PRIMARY KEY, bots, referee, schedule);
CREATE TABLE IF NOT EXISTS history (id INTEGER PRIMARY KEY, name, lines, races);
CREATE TABLE IF NOT EXISTS requests (name, seat, key, refusal, PRIMARY KEY (name, seat, key));
CREATE INDEX IF NOT EXISTS history_by_name ON history (name);
"""


@contextmanager
def transaction(path):
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Lock before reading, or two could go on from one snapshot.
        yield db


def create(path, name, referee, bots=(), seed=None):
    """Store a new table, with bots in the seats given."""
    schedule = Schedule(seed=seed)
    schedule.update(referee.game, dict.fromkeys(bots, BOT), now=referee.now)
    row = map(json.dumps, (list(bots), referee.snapshot(), schedule.snapshot()))
    with transaction(path) as db:
        for statement in SCHEMA.split(";"):
            db.execute(statement)
        db.execute("INSERT INTO tables VALUES (?, ?, ?, ?)", (name, *row))
        db.execute("INSERT INTO history VALUES (NULL, ?, ?, '[]')", (name, dumps(referee.game)))


def handle(path, name, seat, now, key=None, action=None, reaction=None):
    """Serve a seat that acts, or only looks. An action that is sent again has the same `key`."""
    if action is not None and not isinstance(action, dict):
        raise TypeError('an action is a dict, such as {"kind": "slap", "seen": 2}')
    if action is not None and key is None:
        raise ValueError("an action needs a key, to tell a retry from a new one")
    with transaction(path) as db:
        query = "SELECT bots, referee, schedule FROM tables WHERE name = ?"
        if (row := db.execute(query, (name,)).fetchone()) is None:
            raise LookupError(f"there is no table called {name!r}")
        seats, referee, schedule = map(json.loads, row)
        referee, schedule, races = Referee.restore(referee), Schedule.restore(schedule), []
        now = max(now, referee.now)  # Another process may have got in first, or have a fast clock.

        def adopt(after):
            races.extend(after.races)
            schedule.update(after.game, dict.fromkeys(seats, BOT), now=after.now)
            return after

        # No timer ran, so do each thing that fell due, at the time when it did.
        while (due := deadline(referee, schedule)) is not None and due <= now:
            referee = adopt(referee.advance(due))
            if move := schedule.pop_due(due):
                referee = adopt(referee.submit(move, at=due))
        referee = adopt(referee.advance(now))

        query = "SELECT refusal FROM requests WHERE name = ? AND seat = ? AND key = ?"
        done = db.execute(query, (name, seat, key)).fetchone()
        refusal = done[0] if done else None
        if action is not None and not done:
            try:
                move = from_data({**action, "seat": seat}, Action)
                referee = adopt(referee.submit(move, at=now, reaction=reaction))
            except SlapkitError as error:
                refusal = str(error)
            db.execute("INSERT INTO requests VALUES (?, ?, ?, ?)", (name, seat, key, refusal))

        if lines := dumps(referee.game, since=0):  # A restored game's log has only what is new.
            row = name, lines, json.dumps([to_data(race) for race in races])
            db.execute("INSERT INTO history VALUES (NULL, ?, ?, ?)", row)
        row = json.dumps(referee.snapshot()), json.dumps(schedule.snapshot()), name
        db.execute("UPDATE tables SET referee = ?, schedule = ? WHERE name = ?", row)
        view = to_data(referee.game.view(seat))
        return {"view": view, "refusal": refusal, "deadline": deadline(referee, schedule)}


def deadline(referee, schedule):
    return min({referee.deadline, schedule.deadline} - {None}, default=None)


def stored(path, name):
    """Return a table's whole game and its races. This replays the log, so no request calls it."""
    with transaction(path) as db:
        query = "SELECT lines, races FROM history WHERE name = ? ORDER BY id"
        rows = db.execute(query, (name,)).fetchall()
    races = [from_data(race, Race) for _, each in rows for race in json.loads(each)]
    return loads("".join(lines for lines, _ in rows)), races


ROUND_TRIPS = {0: 0.02, 1: 0.25}  # Of the simulated players. A bot sits in seat 2.


def play(ask, rng):
    """Play a table to its end through `ask`. Return the true reactions, by tick and seat."""
    now, on_the_way, reactions = 0.0, [], defaultdict(dict)
    while True:
        for seat, trip in ROUND_TRIPS.items():
            answer = ask(seat, now)
            view, tick = answer["view"], answer["view"]["tick"]
            if view["winner"] is not None:
                return reactions
            slap = view["matches"] and view["may_slap"]
            if (slap or view["moves"]) and seat not in reactions[tick]:
                action = ({"kind": "slap"} if slap else view["moves"][0]) | {"seen": tick}
                reaction = reactions[tick][seat] = rng.uniform(0.3, 0.6) if slap else 0.8
                on_the_way.append((now + reaction + trip, seat, f"tick {tick}", action, reaction))
        on_the_way.sort()
        if on_the_way and on_the_way[0][0] <= answer["deadline"]:
            now, seat, *request = on_the_way.pop(0)
            ask(seat, now, *request)
        else:
            now = answer["deadline"]


def try_table(workers, path, seed):
    name, game = f"Table {seed}", Game.deal(presets.ers().evolve(time_limit=90), 3, seed=seed)
    create(path, name, Referee(game, now=0.0, lag=ROUND_TRIPS, play_after=10), [2], seed)
    reactions = play(lambda *request: workers.apply(handle, (path, name, *request)), Random(seed))
    game, races = stored(path, name)
    fair = overtook = 0
    for race in races:
        # The bot has no link, so the time that it is credited with is its true one.
        true = {t.action.seat: t.credited for t in race.timings if t.action.seat == 2}
        true |= reactions[race.tick]
        fair += race.winner == min(true, key=true.get)
        overtook += race.timings[0].at > min(timing.at for timing in race.timings)
    return (
        f"{name}: {game.names[game.winner]} wins. The fastest hand won {fair} of {len(races)} "
        f"races, {overtook} after a slower one had arrived."
    )


if __name__ == "__main__":
    # Each of the two workers is replaced by a new process after 200 requests.
    workers = get_context("spawn").Pool(2, maxtasksperchild=200)
    with TemporaryDirectory() as folder, workers, ThreadPool(3) as clients:
        path = Path(folder, "tables.db")
        print(*clients.map(partial(try_table, workers, path), [1, 2, 3]), sep="\n")
