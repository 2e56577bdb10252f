"""Simulate on a Dask cluster, which needs the extra `cluster`.

Run it with `python -m examples.dask_cluster [--scheduler ADDRESS] [--games N]`. With no address it
starts a cluster on this machine. A remote one needs slapkit installed on its workers.
"""

import argparse

from distributed import Client

from slapkit import presets, simulate
from slapkit.bots import HumanLike


def connect(scheduler: str | None) -> Client:
    if scheduler:
        return Client(scheduler)
    return Client(host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", metavar="ADDRESS")
    parser.add_argument("--games", type=int, default=2000)
    arguments = parser.parse_args()

    with connect(arguments.scheduler) as client:
        bots, executor = [HumanLike()] * 2, client.get_executor()
        report = simulate(presets.ers(), bots, games=arguments.games, seed=1, executor=executor)
    print(f"Wins by seat: {report.wins}. Mean length: {report.mean_cards:.1f} cards.")


if __name__ == "__main__":
    main()
