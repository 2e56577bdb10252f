"""What a host costs, against another revision: `python -m benchmarks.hosting [REVISION]`.

Each revision runs in a process of its own. They take turns, and each ratio is the median.
"""

import json
import os
import subprocess
import sys
import tarfile
from io import BytesIO
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

MOVES, ROUNDS = 100, 21


def move(host, cursors):
    """Make one move, and write both seats' news as JSON."""
    from slapkit import to_data

    game, now = host.game, host.referee.now + 1
    seat = game.state.tick % 2 if game.slappers else game.turn
    kind = "slap" if game.slappers else game.moves[0].kind
    host.receive(seat, {"kind": kind, "seen": game.state.tick, "reaction": 0.4}, at=now)
    for seat in (0, 1):
        news = host.news(seat, cursors[seat])
        cursors[seat] = news.cursor
        json.dumps(to_data(news))


def measure():
    """Return the seconds that each way of hosting takes, and the size of a snapshot."""
    from slapkit import Game, Host, presets

    def new_host():
        host, cursors = Host(Game.deal(presets.ers(), 2, seed=3), now=0, seed=1), [None, None]
        for _ in range(70):  # Enough to fill the news that a snapshot keeps.
            move(host, cursors)
        return host, cursors, json.dumps(host.snapshot())

    host, cursors, text = new_host()
    in_memory = snapshots = 0.0
    for _ in range(MOVES):
        start = process_time()
        move(host, cursors)
        moved = process_time()
        size = len(json.dumps(host.snapshot()))
        in_memory, snapshots = in_memory + moved - start, snapshots + process_time() - moved

    host, cursors, text = new_host()
    start = process_time()
    for _ in range(MOVES):
        move(host := Host.restore(json.loads(text)), cursors)
        text = json.dumps(host.snapshot())
    return in_memory, process_time() - start, snapshots, size, *without_a_host()


def without_a_host():
    """Return the seconds for a card of `simulate`, for a step, and for a step with a view."""
    from slapkit import Game, Slap, presets, simulate
    from slapkit.bots import HumanLike

    rules, start = presets.ers(), process_time()
    report = simulate(rules, [HumanLike()] * 2, games=5, seed=1)
    seconds = [(process_time() - start) / report.mean_cards]
    for seats in ((), (0,)):
        game, start = Game.deal(rules, 2, seed=3), process_time()
        for step in range(5000):
            game = Game.deal(rules, 2, seed=step) if game.over else game
            game = game.apply(Slap(step % 2) if game.slappers else game.moves[0])
            list(map(game.view, seats))
        seconds.append(process_time() - start)
    return seconds


def worker(source):
    command = [sys.executable, __file__, "--worker"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": source}, **pipes)


def ask(process):
    print(file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def compare(revision):
    archive = subprocess.check_output(["git", "archive", revision, "src"])
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with worker("src") as ours, worker(f"{folder}/src") as theirs:
            rounds = [zip(ask(ours), ask(theirs), strict=True) for _ in range(ROUNDS)]
    names = "A move in memory", "A move, restored and stored", "A snapshot", "A snapshot's size"
    names += "A card of simulate", "A step", "A step with a view"
    print(f"| Cost, against {revision} | Median | Middle half |\n|---|---|---|")
    for name, pairs in zip(names, zip(*rounds, strict=True), strict=True):
        low, _, high = quantiles(ratios := [mine / other for mine, other in pairs])
        print(f"| {name} | {median(ratios):.2f} | {low:.2f} to {high:.2f} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["--worker"]:
        for _ in sys.stdin:
            print(json.dumps(measure()), flush=True)
    else:
        compare(sys.argv[1] if sys.argv[1:] else "HEAD")
