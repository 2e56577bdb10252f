"""Short games that between them use all that version 4 of the log added, and a stored host.

`python -m tests.compatibility.version_4_games` writes any file that is missing, and no other.
"""

import json

from slapkit import Game, Host, Leave, Play, Slap, dumps, presets, to_data
from slapkit.bots import HumanLike, Schedule
from slapkit.patterns import Anywhere, Doubles, Sandwich
from tests.compatibility.version_3_games import FIXTURES

FOLDER = FIXTURES / "logs-v4"
PATTERN = (Doubles() | Sandwich()).named("pair") & ~Anywhere("JK")
RULES = presets.ers().evolve(pattern=PATTERN, time_limit=5)
HANDS, NAMES = ["7H 2C 9S 4H", "3S 9D 5C KD"], ["Zoë", "Bo"]


def evening():
    """Return a host in its second game, with a cooldown, a stand-in and a time to show cards."""
    host = Host(Game.deal(RULES, NAMES, seed=1), now=100, seed=1, show_delay=0.25)
    host.submit(Leave(0), at=101)
    host.rematch(at=110, game=Game.from_hands(RULES, HANDS, names=NAMES))
    host.submit(Play(0, seen=host.game.state.tick), at=111)
    host.submit(Slap(0, seen=host.game.state.tick), at=111.5)
    host.set_bot(1, HumanLike(pace=4, wrong=0), at=112)
    return host


def files():
    host, schedule = evening(), Schedule(seed=1)
    yield FIXTURES / "release-0.4.0/host.json", json.dumps(host.snapshot(log=True)) + "\n"
    yield FIXTURES / "release-0.4.0/news.json", json.dumps(to_data(host.news(0))) + "\n"
    schedule.update(Game.from_hands(RULES, HANDS).play(0), {1: HumanLike(wrong=0)}, now=0.5)
    yield FIXTURES / "release-0.4.0/schedule.json", json.dumps(schedule.snapshot()) + "\n"
    yield FOLDER / "mid_cooldown.jsonl", dumps(Game.from_state(RULES, host.game.state).slap(0))
    host.advance(1000, catch_up=True)
    yield FOLDER / "evening.jsonl", dumps(host.game)
    yield FOLDER / "already_over.jsonl", dumps(Game.from_state(RULES, host.game.state).slap(0))


if __name__ == "__main__":
    for path, content in files():
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_text(content, encoding="utf-8", newline="\n")
