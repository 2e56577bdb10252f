"""How often the fastest hand wins a race under lag. Run it with `python -m tests.fairness`."""

from random import Random

from slapkit import Game, Referee, Slap, presets

SEATS = range(4)
MATCHED = Game.from_hands(presets.ers(), ["7H 2C", "7S 3C", "4C", "5C"]).play(0).play(1)


def score(races, seed=0):
    """Count the races that the fastest hand wins under the referee, and by order of arrival."""
    rng = Random(seed)
    by_referee = by_arrival = 0
    for _ in range(races):
        allowances = {seat: rng.uniform(0.010, 0.300) for seat in SEATS}
        round_trips = [max(0.010, allowances[seat] * rng.uniform(0.5, 1)) for seat in SEATS]
        reactions = [rng.uniform(0.200, 0.500) for _ in SEATS]
        arrivals = sorted((round_trips[seat] + reactions[seat], seat) for seat in SEATS)

        referee = Referee(MATCHED, now=0.0, lag=allowances)
        for at, seat in arrivals:
            referee = referee.submit(Slap(seat, seen=2), at=at, reaction=reactions[seat])
        fastest = reactions.index(min(reactions))
        by_referee += referee.game.log[2].action.seat == fastest
        by_arrival += arrivals[0][1] == fastest
    return by_referee, by_arrival


if __name__ == "__main__":
    races = 10_000
    for judge, wins in zip(("the referee", "order of arrival"), score(races), strict=True):
        print(
            f"By {judge}, the fastest hand wins {wins:,} of {races:,} races ({wins / races:.1%})."
        )
