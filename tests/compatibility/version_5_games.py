"""Short games that between them use all that version 5 of the log added, and a stored host.

`python -m tests.compatibility.version_5_games` writes any file that is missing, and no other.
"""

import json

from slapkit import Cooldown, Game, Host, Leave, Play, Slap, dumps, presets, to_data
from slapkit.bots import HumanLike
from slapkit.patterns import AnyPair, OnTop
from slapkit.penalties import NoPenalty
from tests.compatibility.version_3_games import FIXTURES
from tests.support.helpers import played_at_random, table

FOLDER = FIXTURES / "logs-v5"
RULES = presets.totem().evolve(pattern=AnyPair("suit") & OnTop("red").as_condition())


def evening():
    """Return a host that is paused in a race of its second game. Cy sits out, and a bot is Bo."""
    rules, names = presets.ers().evolve(time_limit=60, wrong_slap=NoPenalty()), ["Zoë", "Bo", "Cy"]
    host = Host(Game.deal(rules, names, seed=1), now=100, seed=1, handicaps={0: 0.25})
    host.submit(Leave(0), at=101)
    host.submit(Leave(2), at=101)
    hands = ["7H 2C 9S 4H", "7S 9D 5C KD", "3S 8D 6C"]
    host.rematch(at=110, game=Game.from_hands(rules, hands, names=names))
    for at, action in enumerate([Play(0), Slap(2), Play(1)], start=111):
        host.submit(action.aimed_at(host.game.state.tick), at=at)
    host.advance(113.25)
    host.set_bot(1, HumanLike(reaction=2, wrong=0, memory=1), at=113.25)
    host.submit(Slap(0, seen=host.game.state.tick), at=113.5)
    host.pause(113.5)
    return host


def files():
    host = evening()
    yield FIXTURES / "release-0.5.0/host.json", json.dumps(host.snapshot(log=True)) + "\n"
    yield FIXTURES / "release-0.5.0/news.json", json.dumps(to_data(host.news(2))) + "\n"
    yield FOLDER / "condition.jsonl", dumps(played_at_random(Game.deal(RULES, 3, seed=1), 40))
    race = table("7H 2C|7S 3C", "p0", presets.irish_snap()).apply(Cooldown(0, True)).play(1)
    yield FOLDER / "sat_out.jsonl", dumps(race.slap(1))


if __name__ == "__main__":
    for path, content in files():
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_text(content, encoding="utf-8", newline="\n")
