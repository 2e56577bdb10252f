"""How much does slapping back in lengthen Egyptian Rat Screw?

Run it with `python -m examples.slapping_in [--games N]`.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor

from slapkit import presets, simulate
from slapkit.bots import HumanLike


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each figure")
    games = parser.parse_args().games

    print("| Players | Mean cards without | Mean cards with | Longer by | Unfinished |")
    print("|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for players in (2, 3, 4, 6):
            bots = [HumanLike()] * players
            without, with_it = (
                simulate(presets.ers(slap_in=slap_in), bots, games=games, seed=1, executor=pool)
                for slap_in in (False, True)
            )
            means = [report.mean_cards or math.nan for report in (without, with_it)]
            errors = [report.mean_cards_error or math.nan for report in (without, with_it)]
            ratio = means[1] / means[0]
            margin = 1.96 * ratio * math.hypot(errors[0] / means[0], errors[1] / means[1])
            print(
                f"| {players} | {means[0]:,.0f} | {means[1]:,.0f} | {ratio - 1:.0%} ± {margin:.0%} "
                f"| {without.unfinished + with_it.unfinished} |"
            )


if __name__ == "__main__":
    main()
