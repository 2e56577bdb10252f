"""Every script in examples/ runs. The two games have test files of their own."""

from random import Random

import pytest

from examples.blind_slapping import GAMBLERS, Gambler
from examples.bot_skills import SKILLS
from slapkit import Game, Slap, presets, simulate
from slapkit.bots import HumanLike, Intent
from slapkit.penalties import Burn
from tests.support.helpers import ROOT, python


def output_of(script, count, flag="--games"):
    result = python("-m", f"examples.{script}", flag, count)
    assert result.returncode == 0, result.stderr
    return result.stdout


def rows(markdown):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.splitlines()[2:]]


def test_every_example_has_a_test():
    programs = [
        *ROOT.glob("examples/*.py"),
        *(p.parent for p in ROOT.glob("examples/*/__main__.py")),
    ]
    folder = ROOT / "tests" / "examples"
    tests = "".join(path.name + path.read_text("utf-8") for path in folder.glob("*.py"))
    tests += " ".join(f"test_{path.parent.name}" for path in folder.glob("*/test_*.py"))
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


def test_the_gambler_never_slaps_a_single_card():
    one = Game.from_hands(presets.ers(), ["2C 3C", "5D 6D"]).play(0)
    slaps = [Gambler().decide(game.view(0), Random(1)) for game in (one, one.play(1))]
    assert slaps == [None, Intent(Slap(0), delay=0.0)]


def test_bot_skills():
    wins = {skill: cell for skill, _, cell in rows(output_of("bot_skills", 20))}
    report = simulate(presets.slappy(), [HumanLike(), HumanLike(anticipation=1)], games=20, seed=1)
    assert list(wins) == list(SKILLS)
    assert wins["Both, against `anticipation=1`"].startswith(f"{report.wins[0] / 20:.1%}")
    assert float(wins["`memory=1`"].partition("%")[0]) >= 90


@pytest.mark.extras
@pytest.mark.slow
def test_learner():
    pytest.importorskip("pettingzoo")
    curve = rows(output_of("learner", 60, "--rounds"))
    first, *_, last = ([int(cell.rstrip("%")) for cell in row[1:]] for row in curve)
    assert 40 < first[0] < 60
    assert first[1:3] == [50, 50]
    wins, slaps_a_match, slaps_anything_else, against_a_bot = last
    assert wins > 65
    assert against_a_bot > first[3]
    assert slaps_a_match > slaps_anything_else


@pytest.mark.extras
@pytest.mark.slow
def test_dask_cluster():
    report = simulate(presets.ers(), [HumanLike()] * 2, games=30, seed=1)
    expected = f"Wins by seat: {report.wins}. Mean length: {report.mean_cards:.1f} cards.\n"
    assert output_of("dask_cluster", 30) == expected
