"""Does it pay to slap without looking, when a wrong slap burns 1, 2 or 3 cards?

A blind slap beats any reaction, but is usually wrong. Each gambler here plays two-handed Egyptian
Rat Screw against an ordinary bot. Run it with `python -m examples.blind_slapping [--games N]`.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from random import Random

from slapkit import Slap, View, presets, simulate
from slapkit.bots import HumanLike, Intent
from slapkit.events import Played
from slapkit.penalties import Burn

ORDINARY = HumanLike()


@dataclass(frozen=True)
class Gambler:
    """Slaps blind at some of the cards that land, and otherwise plays as an ordinary bot."""

    chance: float = 1.0
    least_pile: int = 2  # One card never matches.

    def decide(self, view: View, rng: Random) -> Intent | None:
        if view.seat is not None and view.may_slap and self._gambles(view, rng):
            return Intent(Slap(view.seat), delay=0.0)
        return ORDINARY.decide(view, rng)

    def _gambles(self, view: View, rng: Random) -> bool:
        just_landed = any(isinstance(event, Played) for event in view.events)
        return just_landed and len(view.pile) >= self.least_pile and rng.random() < self.chance


GAMBLERS = {
    "never": Gambler(chance=0),
    "at every card": Gambler(),
    "at one card in ten": Gambler(chance=0.1),
    "on piles of 5 or more": Gambler(least_pile=5),
    "on piles of 10 or more": Gambler(least_pile=10),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each figure")
    games = parser.parse_args().games

    print("| Slaps blind | Wins, burn 1 | Wins, burn 2 | Wins, burn 3 |")
    print("|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for habit, gambler in GAMBLERS.items():
            cells = [habit]
            for burn in (1, 2, 3):
                rules = presets.ers().evolve(wrong_slap=Burn(burn))
                report = simulate(rules, [gambler, ORDINARY], games=games, seed=1, executor=pool)
                low, high = report.win_intervals[0]
                cells.append(f"{report.wins[0] / report.finished:.1%} ({low:.1%} to {high:.1%})")
            print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
