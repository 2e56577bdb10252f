"""Short games that between them use all that version 5 of the log added.

`python -m tests.compatibility.version_5_games` writes any file that is missing, and no other.
"""

from slapkit import Cooldown, Game, dumps, presets
from slapkit.patterns import AnyPair, OnTop
from tests.compatibility.version_3_games import FIXTURES
from tests.support.helpers import played_at_random, table

FOLDER = FIXTURES / "logs-v5"
RULES = presets.totem().evolve(pattern=AnyPair("suit") & OnTop("red").as_condition())


def files():
    yield FOLDER / "condition.jsonl", dumps(played_at_random(Game.deal(RULES, 3, seed=1), 40))
    race = table("7H 2C|7S 3C", "p0", presets.irish_snap()).apply(Cooldown(0, True)).play(1)
    yield FOLDER / "sat_out.jsonl", dumps(race.slap(1))


if __name__ == "__main__":
    for path, content in files():
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_text(content, encoding="utf-8", newline="\n")
