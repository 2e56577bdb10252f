"""`--plugins`, through the real command."""

import json

import pytest

from tests.support.helpers import python

PARTS = '''
import attrs
from slapkit import Pay, Penalty
from slapkit.patterns import Doubles, predicate

@predicate(cards=2)
def two_reds(top):
    """The top two cards are red."""
    return top[0].red and top[1].red

@attrs.frozen
class Fine(Penalty):
    """Pay three."""
    def sanctions(self, foul):
        yield Pay(3, "burned")
'''
# Workers that start afresh, as on Windows and macOS, have to import the plug-ins again.
SPAWN = "import multiprocessing as m, sys, slapkit.cli; m.set_start_method('spawn'); "
SPAWN += "sys.exit(slapkit.cli.main())"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "my-parts.py").write_text(PARTS)
    (tmp_path / "mine.py").write_text(PARTS)
    (tmp_path / "house.toml").write_text(
        'extends = "snap"\nadd_patterns = ["two_reds"]\nwrong_slap = "fine"\nhand_size = 5'
    )

    def run(line):
        done = python("-P", "-c", SPAWN, *line.split(), cwd=tmp_path)
        return done.returncode, done.stdout, done.stderr

    return run


def test_every_command_takes_them(run):
    assert "two reds: The top two cards are red." in run("rules house.toml --plugins mine")[1]
    assert '"const": "two_reds"' in run("schema rules --plugins mine.py --plugins ./mine.py")[1]
    told = run("demo house.toml --seed 1 --save game.jsonl --plugins my-parts.py")[1]
    assert "slaps the two reds" in told
    assert run("replay game.jsonl --plugins mine")[1].split("\n")[1:] == told.split("\n")[1:]
    status, _, error = run("replay game.jsonl")
    assert (status, error.count("\n")) == (1, 1)
    assert error.endswith("'two_reds'. To use parts of your own, name their file with --plugins\n")


@pytest.mark.parametrize("source", ["my-parts.py", "mine"])
def test_workers_have_them_too(run, source):
    line = f"simulate house.toml --games 9 --seed 1 --json --effort two_reds=0.1 --plugins {source}"
    status, printed, error = run(f"{line} --jobs 2")
    assert (status, printed, error) == run(line)
    assert json.loads(printed)[0]["piles_by_pattern"]["two_reds"] > 0


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        ("lost.py", None, "lost.py: there is no such Python file"),
        ("house.toml", None, "cannot import house.toml: ModuleNotFoundError: No module named"),
        ("bad.py", "x = 1\n1 / 0", "cannot import bad.py, line 2: ZeroDivisionError"),
        ("bad.py", "def f(:", "cannot import bad.py: SyntaxError: "),
        ("bad.py", "exit(3)", "cannot import bad.py, line 1: SystemExit: 3"),
        ("empty.py", "from slapkit.patterns import Doubles", "empty.py defines no part: write a"),
    ],
)
def test_a_bad_file_gets_one_line(run, tmp_path, source, code, line):
    if code:
        (tmp_path / source).write_text(code)
    status, printed, error = run(f"rules ers --plugins {source}")
    assert (status, printed, error.count("\n")) == (1, "", 1)
    assert error.startswith(f"slapkit: {line}")


def pattern_from(module, name):
    return f"""
from slapkit.patterns import predicate
import {module}

def {name}(top):
    return False
{name}.__doc__ = {module}.WORDS
{name} = predicate(cards=1)({name})
"""


def test_two_files_cannot_get_each_others_helper(run, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "rules.py").write_text(pattern_from("helper", f"from_{folder}"))
        (tmp_path / folder / "helper.py").write_text(f"WORDS = 'From {folder}.'")
    status, _, error = run("rules ers --plugins a/rules.py --plugins b/rules.py")
    assert status == 1
    assert all(str(tmp_path / folder / "helper.py") in error for folder in "ab")
    (tmp_path / "a" / "more.py").write_text(pattern_from("helper", "more"))
    assert run("rules ers --plugins a/rules.py --plugins a/more.py")[::2] == (0, "")


def test_a_neighbour_comes_before_an_installed_module_as_for_a_script(run, tmp_path):
    (tmp_path / "RULES.PY").write_text(pattern_from("colorsys", "mine"))
    (tmp_path / "colorsys.py").write_text("WORDS = 'My own module.'")
    (tmp_path / "mine.toml").write_text('pattern = "mine"')
    assert "My own module." in run("rules mine.toml --plugins RULES.PY")[1]


def test_parts_that_a_function_made_reach_the_workers(run, tmp_path):
    (tmp_path / "made.py").write_text("""
from slapkit import Pay, Penalty
from slapkit.patterns import predicate

def make(red, name):
    def both(top):
        "Two of a colour."
        return top[0].red == top[1].red == red
    both.__name__ = name
    return predicate(cards=2)(both)

def fine(count):
    class Fine(Penalty):
        "Pay."
        def sanctions(self, foul):
            yield Pay(count, "burned")
    return attrs.frozen(Fine)

import attrs
two_reds, two_blacks, Fine = make(True, "two_reds"), make(False, "two_blacks"), fine(3)
""")
    line = "simulate house.toml --games 9 --seed 1 --json --plugins made.py"
    status, printed, error = run(f"{line} --jobs 2")
    assert (status, printed, error) == (0, *run(line)[1:])


def rules_with(folder, *files):
    plugins = [word for file in files for word in ("--plugins", file)]
    return python("-P", "-m", "slapkit", "rules", "ers", *plugins, cwd=folder)


def test_two_files_cannot_get_each_others_helper_through_another_helper(tmp_path):
    for name in "ab":
        (folder := tmp_path / name).mkdir()
        (folder / "rules.py").write_text(pattern_from(f"only_{name}", f"from_{name}"))
        (folder / f"only_{name}.py").write_text("from words import WORDS")
        (folder / "words.py").write_text(f"WORDS = 'From {name}.'")
    assert "are both called words" in rules_with(tmp_path, "a/rules.py", "b/rules.py").stderr


def test_two_files_cannot_get_each_others_package_of_helpers(tmp_path):
    for name in "ab":
        (package := tmp_path / name / "helpers").mkdir(parents=True)
        (package / "__init__.py").touch()
        (package / "words.py").write_text(f"WORDS = 'From {name}.'")
        (tmp_path / name / "rules.py").write_text(pattern_from("helpers.words", f"from_{name}"))
    assert "are both called helpers" in rules_with(tmp_path, "a/rules.py", "b/rules.py").stderr


@pytest.mark.parametrize(
    "line", ["import helpers.words", "from helpers import words", "import helpers.only_{}"]
)
def test_two_files_cannot_share_a_helper_in_a_folder_with_no_init_file(tmp_path, line):
    for name in "ab":
        (folder := tmp_path / name / "helpers").mkdir(parents=True)
        (folder / "words.py").touch()
        (folder / f"only_{name}.py").write_text("from . import words")
        (tmp_path / name / "rules.py").write_text(line.format(name))
    assert "both called helpers.words" in rules_with(tmp_path, "a/rules.py", "b/rules.py").stderr


def test_two_such_folders_can_have_one_name_if_their_files_differ(tmp_path):
    for name in "ab":
        (folder := tmp_path / name / "helpers").mkdir(parents=True)
        (folder / f"{name}.py").write_text(f"WORDS = 'From {name}.'")
        (tmp_path / name / "rules.py").write_text(pattern_from(f"helpers.{name}", f"from_{name}"))
    assert rules_with(tmp_path, "a/rules.py", "b/rules.py").stderr == ""


def test_a_helper_cannot_have_the_name_of_a_module_that_is_already_imported(tmp_path):
    (tmp_path / "rules.py").write_text(pattern_from("argparse", "mine"))
    (tmp_path / "argparse.py").write_text("WORDS = 'My own module.'")
    assert "are both called argparse" in rules_with(tmp_path, "rules.py").stderr
