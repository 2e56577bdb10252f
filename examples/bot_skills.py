"""What is each of `HumanLike`'s skills worth, against a bot that differs only in lacking it?

Run it with `python -m examples.bot_skills [--games N]`.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from random import Random

import attrs

from slapkit import Play, View, presets, simulate
from slapkit.bots import HumanLike, Intent

ORDINARY, INATTENTIVE = HumanLike(), HumanLike(anticipation=1)


class CoinTosser:
    """An ordinary bot that leaves the choice between its hand and its reserve to chance."""

    def decide(self, view: View, rng: Random) -> Intent | None:
        intent = ORDINARY.decide(view, rng)
        if intent is not None and isinstance(intent.action, Play):
            return attrs.evolve(intent, action=rng.choice(view.moves))
        return intent


class NotLooking:
    """An ordinary bot that never slaps the sooner for having seen a card coming."""

    def decide(self, view: View, rng: Random) -> Intent | None:
        return (INATTENTIVE if view.matches else ORDINARY).decide(view, rng)


SLAPPY, ERS = presets.slappy(), presets.ers()
SKILLS = {
    "Watching the front cards": (SLAPPY, ORDINARY, NotLooking()),
    "Saving the reserve for big piles": (SLAPPY, ORDINARY, CoinTosser()),
    "Both, against `anticipation=1`": (SLAPPY, ORDINARY, INATTENTIVE),
    "`memory=0.1`": (ERS, HumanLike(memory=0.1), ORDINARY),
    "`memory=0.5`": (ERS, HumanLike(memory=0.5), ORDINARY),
    "`memory=1`": (ERS, HumanLike(memory=1), ORDINARY),
    "Slapping 0.05 s sooner, for comparison": (ERS, HumanLike(reaction=0.45), ORDINARY),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each figure")
    games = parser.parse_args().games

    print("| Skill | Game | Wins |")
    print("|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for skill, (rules, *bots) in SKILLS.items():
            report = simulate(rules, bots, games=games, seed=1, executor=pool)
            share, (low, high) = report.wins[0] / report.finished, report.win_intervals[0]
            print(f"| {skill} | {rules.name} | {share:.1%} ({low:.1%} to {high:.1%}) |")


if __name__ == "__main__":
    main()
