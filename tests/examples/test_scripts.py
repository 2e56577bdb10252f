"""Every script in examples/ runs. The two games have test files of their own."""

import pytest

from examples.blind_slapping import GAMBLERS, Gambler
from slapkit import presets, simulate
from slapkit.bots import HumanLike
from slapkit.penalties import Burn
from tests.helpers import ROOT, python


def output_of(script, games):
    result = python("-m", f"examples.{script}", "--games", games)
    assert result.returncode == 0, result.stderr
    return result.stdout


def rows(markdown):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.splitlines()[2:]]


def test_every_example_has_a_test():
    programs = [
        *ROOT.glob("examples/*.py"),
        *(p.parent for p in ROOT.glob("examples/*/__main__.py")),
    ]
    tests = "".join(
        path.name + path.read_text("utf-8") for path in ROOT.glob("tests/examples/*.py")
    )
    assert [program.stem for program in programs if f"test_{program.stem}" not in tests] == []


def test_slapping_in():
    table = rows(output_of("slapping_in", 3))
    report = simulate(presets.ers(), [HumanLike()] * 2, games=3, seed=1)
    assert [row[0] for row in table] == ["2", "3", "4", "6"]
    assert table[0][1] == f"{report.mean_cards:,.0f}"


def test_blind_slapping():
    wins = {habit: cells for habit, *cells in rows(output_of("blind_slapping", 8))}
    rules, bots = presets.ers().evolve(wrong_slap=Burn(3)), [Gambler(), HumanLike()]
    assert list(wins) == list(GAMBLERS)
    report = simulate(rules, bots, games=8, seed=1)
    assert wins["at every card"][2].startswith(f"{report.wins[0] / 8:.1%}")
    assert dict(report.fouls)["wrong_slap"] > report.piles_by_slap


@pytest.mark.extras
def test_dask_cluster():
    report = simulate(presets.ers(), [HumanLike()] * 2, games=30, seed=1)
    expected = f"Wins by seat: {report.wins}. Mean length: {report.mean_cards:.1f} cards.\n"
    assert output_of("dask_cluster", 30) == expected
