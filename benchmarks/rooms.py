"""How much of one core the FastAPI example needs for some live tables, with their storage.

    python -m benchmarks.rooms [TABLES]

Each table is two people at Egyptian Rat Screw, who play after a second, and slap after half of one.
"""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import quantiles
from time import monotonic

from websockets.asyncio.client import connect

EXAMPLES = Path(__file__).parent.parent / "examples"


@contextmanager
def server(database):
    """Run the example on a free port of loopback, and yield its process and the port."""
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        options = f"--fd {listener.fileno()} --ws-max-size 1024 --log-level warning".split()
        with subprocess.Popen(
            [sys.executable, "-m", "uvicorn", "fastapi_rooms:app", "--app-dir", EXAMPLES, *options],
            env=os.environ | {"ROOMS_DB": str(database)},
            pass_fds=[listener.fileno()],
        ) as process:
            try:
                yield process, listener.getsockname()[1]
            finally:
                process.kill()


def create(port, **room):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("POST", "/rooms", json.dumps(room), {"Content-Type": "application/json"})
        return json.load(connection.getresponse())
    finally:
        connection.close()


async def person(port, code, key, waits):
    rng, plan, planned, sent_at = Random(key), None, None, None

    async def send(delay, message):
        nonlocal sent_at
        await asyncio.sleep(delay * rng.uniform(0.7, 1.3))
        sent_at = monotonic()
        await link.send(json.dumps(message))

    async with connect(f"ws://127.0.0.1:{port}/rooms/{code}", proxy=None) as link:
        await link.send(json.dumps({"key": key}))
        try:
            async for text in link:
                if "ping" in (message := json.loads(text)):
                    await link.send(json.dumps({"pong": message["ping"]}))
                    continue
                if sent_at:
                    waits.append(monotonic() - sent_at)
                    sent_at = None
                if not (news := message.get("news")) or news["paused"]:
                    continue
                view = news["view"]
                moves = [{"kind": "slap"}] if view["matches"] else view["moves"]
                move = moves and moves[0] | {"seen": view["tick"]}
                if (move := {"kind": "rematch"} if view["winner"] is not None else move) != planned:
                    planned = move
                    if plan:
                        plan.cancel()
                    plan = move and asyncio.create_task(send(0.5 if view["matches"] else 1, move))
        finally:
            if plan:
                plan.cancel()


def cpu_seconds(process):
    """Read a running process's time on the processor. This needs Linux."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def measure(tables, seconds=30):
    with tempfile.TemporaryDirectory() as folder, server(Path(folder, "db")) as (process, port):
        rooms, waits, people = [create(port, people=["A", "B"]) for _ in range(tables)], [], []
        for room in rooms:
            for key in room["keys"]:
                people.append(asyncio.create_task(person(port, room["code"], key, waits)))
            await asyncio.sleep(0.03)
        await asyncio.sleep(seconds)  # Until each snapshot holds as much news as it ever will.
        waits.clear()
        before = cpu_seconds(process)
        await asyncio.sleep(seconds)
        share = (cpu_seconds(process) - before) / seconds
        if any(each.done() for each in people):
            raise RuntimeError("a connection was lost")
        for each in people:
            each.cancel()
        await asyncio.gather(*people, return_exceptions=True)
    slowest = quantiles(waits, n=100)[-1] * 1000
    moves = f"{len(waits) / seconds:.0f} moves a second"
    return f"{tables} tables, {moves}: {share:.0%} of a core; 99% answered in {slowest:.0f} ms"


if __name__ == "__main__":
    print(asyncio.run(measure(int(sys.argv[1]) if sys.argv[1:] else 200)))
