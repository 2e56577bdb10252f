import csv
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import mean
from types import SimpleNamespace

import attrs
import pytest

from slapkit import Game, dumps, load, patterns, presets, save, save_rules, simulate
from slapkit.bots import HumanLike
from slapkit.cli import main
from slapkit.cli.report import row_for
from slapkit.cli.simulate import workers
from slapkit.events import Fouled, PileWon
from tests.support.helpers import ERS, ROOT, SLAPPY, of_kind, python, table

FRIDAY = ROOT / "examples" / "rules" / "friday-night.toml"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            result = main(list(map(str, arguments)))
        except SystemExit as stop:
            result = stop.code
        out, err = capsys.readouterr()
        assert result == status
        return err if status else out

    return run


@pytest.mark.parametrize("rules", [*presets.ALL, FRIDAY], ids=str)
def test_demo_plays_to_a_winner_and_rules_prints_a_sheet(run, rules):
    told = run("demo", rules, "--players", 4, "--seed", 3)
    assert told.endswith("wins the game.\n")
    assert told == run("demo", rules, "--players", 4, "--seed", 3)
    assert "\nWinning\n" in run("rules", rules)


def test_demo_shows_a_seed_that_repeats_it(run):
    told = run("demo", "slappy")
    assert told == run("demo", "slappy", "--seed", told.partition("(seed ")[2].partition(")")[0])


def test_a_game_that_does_not_end_says_so(run):
    assert run("demo", "--max-actions", 7).endswith("no winner after 7 actions.\n")


def test_a_saved_demo_replays_in_the_same_words(run):
    told = run("demo", "slappy", "--seed", 1, "--save", "game.jsonl")
    assert load("game.jsonl").over
    assert told == run("demo", "slappy", "--seed", 1)
    assert run("replay", "game.jsonl").splitlines()[1:] == told.splitlines()[1:]


def test_replay_adds_only_what_the_seat_sees(run):
    save(table("2C KC|9D QD", "p0", SLAPPY), "game.jsonl")
    told = [run("replay", "game.jsonl", *seat) for seat in ([], ["--seat", 0], ["--seat", 1])]
    assert [("9♦" in each, "K♣" in each) for each in told] == [(0, 0), (1, 0), (0, 1)]


def test_replay_recovers_on_request(run, tmp_path, capsys):
    (tmp_path / "cut.jsonl").write_text(dumps(table("2C 3C|9D", "p0 p1"))[:-9])
    assert "--recover" in run("replay", "cut.jsonl", status=1)
    assert main(["replay", "cut.jsonl", "--recover"]) == 0
    out, err = capsys.readouterr()
    assert ("verified: 1 action" in out, "warning" in err, err.count("\n")) == (True, True, 1)


def test_names_cannot_act_on_the_terminal(run, tmp_path):
    evil = "\x1b[2J\r\n\x9b\u202e"
    rules = ERS.evolve(name=evil, pattern=ERS.pattern.named(evil))
    save(
        Game.from_hands(rules, ["7H", "7S"], names=[evil, "Bo"]).play(0).play(1).slap(0), "a.jsonl"
    )
    header = json.loads((tmp_path / "a.jsonl").read_text().partition("\n")[0])
    (tmp_path / "a.json").write_text(json.dumps(header["rules"]))
    (tmp_path / "bad.json").write_text(json.dumps({evil + "x": 1}))
    outputs = [run("replay", "a.jsonl"), run("rules", "a.json"), run("rules", "bad.json", status=1)]
    for output in [*outputs, run("simulate", "a.json", "--games", 1)]:
        assert "\\x1b" in output
        assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 2, "required"),
        ("demo erz", 1, "did you mean 'ers'"),
        ("demo slappy --players 10", 1, "between 2 and 9"),
        ("demo --players many", 2, "whole number"),
        ("demo slappy --save nowhere/a.jsonl", 1, "nowhere/a.jsonl: No such file"),
        ("rules missing.toml", 1, "missing.toml: No such file"),
        (f"replay {FRIDAY}", 1, "not a slapkit log"),
        (f"replay {ROOT}/tests/fixtures/logs-v1/ers.jsonl --seat 3", 1, "no seat 3"),
        ("replay game.jsonl --speed 0", 2, "above 0"),
        ("replay game.jsonl --speed nan", 2, "above 0"),
        ("replay game.jsonl --speed fast", 2, "above 0"),
        ("simulate ers --reaction quick", 2, "a list like 0.5,0.7"),
        ("simulate ers --reaction 0.5,0.6,0.7", 1, "add --players 3"),
        ("simulate ers --miss 0,2", 1, "miss in HumanLike must be at most 1"),
        ("simulate ers --pace nan", 1, "finite"),
        ("simulate ers --effort sandwich", 2, "like sandwich=0.1"),
        ("simulate ers --effort sandwich=-1", 1, "at least 0"),
        ("simulate snap --effort sandwich=1", 1, "no match 'sandwich', only doubles"),
        ("simulate ers --handicap 0,-1", 1, "handicaps must be at least 0"),
        ("simulate ers --jobs 999", 1, "--jobs must be at most 256"),
        ("simulate ers --games 0", 2, "from 1"),
        ("simulate ers slappy --players 10", 1, "between 2 and 9"),
    ],
)
def test_an_error_is_one_line(run, arguments, status, words):
    error = run(*arguments.split(), status=status)
    assert (error.count("\n"), words in error) == (1, True)


def test_simulate_prints_rules_side_by_side(run):
    lines = run("simulate", "slappy", "snap", "--games", 20, "--seed", 1).splitlines()
    rows = json.loads(run("simulate", "slappy", "snap", "--games", 20, "--seed", 1, "--json"))
    assert lines[2].split() == [row["name"] for row in rows] == ["Slappy", "Snap"]
    assert ["mean", *(f"{row['mean_cards']:.1f}" for row in rows)] in map(str.split, lines)
    assert [sum(row["wins"]) + row["unfinished"] for row in rows] == [rows[0]["games"]] * 2


def test_jobs_change_nothing():
    command = ["-m", "slapkit", "simulate", "slappy", "--games", 50, "--seed", 1, "--json"]
    assert json.loads(python(*command).stdout) == json.loads(python(*command, "--jobs", 2).stdout)


@pytest.mark.extras
def test_simulate_draws_a_plot_even_with_no_finished_game(run, tmp_path):
    run("simulate", "slappy", "ers", "--games", 5, "--max-actions", 25, "--plot", "out.png")
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert ".png" in run("simulate", "ers", "--plot", "out.txt", status=1)


def test_a_terminal_without_suit_signs_still_gets_the_game():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = python("-m", "slapkit", "demo", "slappy", env=ascii_only)
    assert (result.returncode, result.stderr, "\\u" in result.stdout) == (0, "", False)


def start(*arguments):
    command = [sys.executable, "-m", "slapkit", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A test runner that was started in the background would pass on its deafness to Ctrl-C.
    hear = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    return subprocess.Popen(command, **pipes, start_new_session=True, preexec_fn=hear)


LONG_GAME = ("demo", "slapjack", "--players", "52", "--seed", "1")


@posix
def test_a_closed_pipe_ends_it_quietly():
    with start(*LONG_GAME) as process:
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


@posix
def test_ctrl_c_ends_it_quietly():
    with start(*LONG_GAME) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)


@pytest.mark.skipif(sys.platform != "linux", reason="watches the workers through /proc")
def test_ctrl_c_ends_a_simulation_and_its_workers_quietly():
    with start("simulate", "ers", "--games", "1000000", "--jobs", "2") as process:
        try:
            wait_until_workers_are_busy(process.pid)
            os.killpg(process.pid, signal.SIGINT)
            assert (process.communicate(timeout=60), process.returncode) == ((b"", b""), 130)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def wait_until_workers_are_busy(group):
    for _ in range(600):
        busy = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = stat.read_text().rpartition(")")[2].split()
                is_worker = int(fields[2]) == group != int(stat.parent.name)
                if is_worker and int(fields[11]) > 40:  # Hundredths of a second of work.
                    busy.append(int(stat.parent.name))
        if len(busy) == 2:
            return busy
        time.sleep(0.1)
    pytest.fail("the workers did not start")


@pytest.mark.skipif(sys.platform != "linux", reason="watches the workers through /proc")
@pytest.mark.parametrize("victim", ["a worker", "the parent"])
def test_killing_one_process_of_a_simulation_ends_them_all(victim):
    with start("simulate", "ers", "--games", "1000000", "--jobs", "2") as process:
        try:
            workers = wait_until_workers_are_busy(process.pid)
            os.kill(workers[0] if victim == "a worker" else process.pid, signal.SIGTERM)
            _, errors = process.communicate(timeout=60)  # Any that lived would hold the pipes open.
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    if victim == "a worker":
        line = b"slapkit: a worker was killed, perhaps for lack of memory\n"
        assert (errors, process.returncode) == (line, 1)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr("slapkit.cli.simulate.sys", SimpleNamespace(platform="win32"))
    with workers(200) as pool:
        assert pool._max_workers == 61


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        ("1-2", "'1-2"),
        ("\t=1", "'\\t=1"),
        ('Zoë, "Z"', 'Zoë, "Z"'),
        ("True", "'True"),
        ("March 3", "'March 3"),
        ("Snap for 3", "Snap for 3"),
    ],
)
def test_csv_has_a_row_a_game_and_keeps_names_as_text(run, name, cell):
    save_rules(rules := SLAPPY.evolve(name=name), "ours.json")
    run("simulate", "ours.json", "snap", "--games", 3, "--seed", 1, "--csv", "games.csv")
    with Path("games.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    report = simulate(rules, [HumanLike()] * 2, games=3, seed=1)
    assert [row["rules"] for row in rows] == [cell] * 3 + ["Snap"] * 3
    assert [int(row["winner"]) for row in rows[:3]] == [report.game(n).winner for n in range(3)]
    assert mean(int(row["cards"]) for row in rows[:3]) == pytest.approx(report.mean_cards)
    assert mean(float(row["seconds"]) for row in rows[:3]) == pytest.approx(report.mean_seconds)


def test_csv_keeps_a_name_whole_where_semicolons_part_the_cells(run):
    save_rules(SLAPPY.evolve(name="a;=1+1"), "ours.json")
    run("simulate", "ours.json", "--games", 1, "--csv", "games.csv")
    _, cells = csv.reader(Path("games.csv").read_text("utf-8").splitlines(), delimiter=";")
    assert len(cells) == 1


def test_a_share_of_wins_is_of_the_finished_games(run):
    command = "simulate", "slappy", "--games", 40, "--seed", 1, "--max-actions", 15
    (report,) = json.loads(run(*command, "--json"))
    finished, (low, high) = sum(report["wins"]), report["win_intervals"][0]
    lines = [" ".join(line.split()) for line in run(*command).splitlines()]
    assert 5 < finished < 35
    assert f"seat 0 {report['wins'][0] / finished:.1%} ({low * 100:.1f}-{high * 100:.1f})" in lines
    assert f"first to play {report['first_player_wins'] / finished:.1%}" in lines
    assert (low + high) / 2 == pytest.approx(report["wins"][0] / finished, abs=0.04)


def test_a_csv_row_adds_up_its_games_events(run):
    run("simulate", "ers", "--games", 1, "--seed", 1, "--csv", "games.csv")
    (row,) = csv.DictReader(Path("games.csv").read_text("utf-8").splitlines())
    events = list(simulate(ERS, [HumanLike()] * 2, games=1, seed=1).game(0).history())
    piles = of_kind(events, PileWon)
    expected = {
        "first": 0,
        "piles_by_slap": sum(bool(pile.matches) for pile in piles),
        "piles_collected": sum(not pile.matches for pile in piles),
        "fouls": len(of_kind(events, Fouled)),
        "biggest_pile": max(len(pile.cards) for pile in piles),
    }
    assert {column: int(row[column]) for column in expected} == expected


def test_the_biggest_pile_is_the_biggest_of_any_seat():
    assert row_for(table("7H 2C 3C|7S 9D", "p0 p1 s0"))["biggest_pile"] == 2


def test_the_bots_skills_are_options_for_all_seats_or_for_each(run):
    options = "--reaction 0.4,0.6,0.5 --memory 0.5 --miss 0 --skew 0,1,2 --effort twins=0.3"
    command = f"simulate slappy --players 3 --games 30 --seed 1 {options}".split()
    bots = [
        HumanLike(reaction=reaction, memory=0.5, miss=0, skew=skew, effort={"twins": 0.3})
        for skew, reaction in enumerate((0.4, 0.6, 0.5))
    ]
    low, high = simulate(SLAPPY, bots, games=30, seed=1).mean_seconds_interval
    assert json.loads(run(*command, "--json"))[0]["mean_seconds_interval"] == [low, high]
    assert ["95%", "interval", f"{low:.1f}-{high:.1f}"] in map(
        str.split, run(*command).splitlines()
    )


def test_every_setting_of_the_bots_has_an_option(run):
    words = run("simulate", "--help").split()
    assert [name for name in attrs.fields_dict(HumanLike) if f"--{name}" not in words] == []


@pytest.mark.parametrize(
    ("options", "effort", "handicaps"),
    [
        ("--effort none", {}, None),
        ("--effort twins=0.3,joker=0.2", {"twins": 0.3, "joker": 0.2}, None),
        ("--handicap 0,0.2", None, {1: 0.2}),
    ],
)
def test_efforts_and_handicaps_reach_the_simulation(run, options, effort, handicaps):
    (shown,) = json.loads(run(*f"simulate slappy --games 9 --seed 1 --json {options}".split()))
    report = simulate(SLAPPY, [HumanLike(effort=effort)] * 2, games=9, seed=1, handicaps=handicaps)
    assert (shown["seed"], shown["mean_seconds"]) == (1, report.mean_seconds)
    assert shown["piles_by_pattern"] == dict(report.piles_by_pattern)


def test_the_table_has_a_row_for_each_way_that_any_of_the_rules_take_piles(run):
    lines = run("simulate", "totem", "irish_snap", "--games", 2, "--seed", 1).splitlines()
    totem, irish = (
        simulate(rules, [HumanLike()] * 2, games=2, seed=1)
        for rules in (presets.totem(), presets.irish_snap())
    )
    rows = [" ".join(line.split()) for line in lines]
    assert f"by losing a duel {totem.piles_by_lost_duel / 2:.2f} -" in rows
    assert f"by slapping last - {irish.piles_by_lost_race / 2:.2f}" in rows
    assert len({len(line) for line in lines if line.startswith("  ")}) == 1, "columns line up"


@pytest.mark.extras
def test_the_plot_draws_the_reports_figures(monkeypatch, tmp_path):
    from slapkit.cli import plot

    figures = []
    monkeypatch.setattr(plot.Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    report = simulate(ERS.evolve(hand_size=6), [HumanLike()] * 2, games=20, seed=1, max_actions=30)
    plot.draw(["Short"], [report], tmp_path / "out.svg")
    axes = {each.get_label(): each for each in figures[0].axes}
    piles = report.piles_by_slap + report.piles_by_challenge + report.piles_unopposed
    ways = [label.get_text() for label in axes["piles"].get_yticklabels()]
    bars = dict(zip(ways, (bar.get_width() * piles for bar in axes["piles"].patches), strict=True))
    assert bars["(a challenge)"] == pytest.approx(report.piles_by_challenge)
    assert bars["doubles"] == pytest.approx(dict(report.piles_by_pattern)["doubles"])
    assert [*axes["wins"].lines[1].get_ydata()] == [wins / report.finished for wins in report.wins]
    assert axes["lengths"].lines[0].get_xdata()[0] == report.median_cards
    assert (
        figures[0].legends[0].get_texts()[0].get_text() == f"Short ({report.unfinished} unfinished)"
    )
    assert figures[0].get_suptitle() == "20 games each, between 2 bots"


def test_effort_is_not_refused_when_the_names_of_the_matches_are_uncertain(tmp_path):
    pattern = (patterns.Doubles() | ~patterns.Flush(2)) & patterns.OnTop("red")
    save_rules(presets.ers().evolve(pattern=pattern), path := tmp_path / "r.toml")
    assert main(["simulate", str(path), "--games", "1", "--effort", "on_top=0.2"]) == 0
