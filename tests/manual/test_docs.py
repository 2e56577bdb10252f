"""What the examples in the docs, which conftest.py runs, cannot check for themselves."""

import re

import attrs
import pytest

from docs import drawings
from slapkit import Effect, Rules, limits, patterns, presets
from slapkit.formats.data.registry import PART_FAMILIES, kinds_with
from tests.compatibility.test_api import command_lines
from tests.support.helpers import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_gallery_draws_every_built_in_pattern():
    built = drawings.on_page_markdown(page("games/gallery.md"))
    assert {cls.__name__ for cls in patterns.BUILT_IN.values()} <= set(re.findall("## (.*)", built))
    assert built.count("<svg") == 2 * len(drawings.GALLERY) - 1


def test_the_picture_in_the_readme_is_what_the_library_draws():
    assert page("table.svg") == drawings.table(), "run python docs/drawings.py"


@pytest.mark.parametrize("preset", presets.ALL)
def test_every_game_is_named_and_taught(preset):
    rules = presets.ALL[preset]()
    assert rules.name in " ".join((ROOT / "README.md").read_text("utf-8").split())
    section = page("games/index.md").split(f"\n## {rules.name}\n")[1].split("\n## ")[0]
    players = rules.player_range
    how_many = f"`presets.{preset}()`, for {players[0]} to {players[-1]} players"
    assert how_many in " ".join(section.split())
    topics = ["When to slap", "What a mistake costs", "Who plays next", "Who wins"]
    assert [each for each in re.findall(r"\*\*(.+?)\.\*\*", section) if each in topics] == topics


def test_every_ruling_has_a_test():
    rulings = re.findall(r"^\| (\d+) \|", page("games/rulings.md"), re.MULTILINE)
    files = [*ROOT.glob("tests/engine/test_rulings*.py")]
    tested = re.findall(r"def test_(\d+)_", "".join(file.read_text("utf-8") for file in files))
    assert list(map(int, rulings)) == sorted(set(map(int, tested)))


def test_the_rules_format_lists_every_kind_and_key():
    text = page("reference/rules-format.md")
    kinds = [each for family in (*PART_FAMILIES, Effect) for each in kinds_with(())[family].items()]
    assert [kind for kind, _ in kinds if f"`{kind}`" not in text] == []
    fields = [field for _, cls in [*kinds, ("", Rules)] for field in attrs.fields(cls)]
    keys = {field.alias for field in fields if field.init} - {"members"}  # Stored as `parts`.
    assert [key for key in keys if not re.search(f"`{key}[` ]", text)] == []


def test_every_option_and_limit_is_in_the_reference():
    own_pages = {"play": "examples/terminal-game.md", "serve": "examples/browser-game.md"}
    for _, _, command, *_, option in map(str.split, command_lines()):
        shared = option in ("--plugins", "RULES") or command not in own_pages
        text = page("reference/commands.md" if shared else own_pages[command])
        assert option in text or option == "--help", (command, option)
    for name in limits.__all__:
        assert re.search(rf"{getattr(limits, name):,}\b.*`{name}`", page("reference/limits.md"))


def test_no_command_has_single_quotes_which_windows_would_pass_on():
    for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        assert not re.search(r"pip install[^`\n]*'", path.read_text("utf-8")), path


def test_the_architecture_page_names_only_files_that_exist():
    page = (ROOT / "docs/contributing/architecture.md").read_text("utf-8")
    named = set(re.findall(r"`([\w/]+(?:\.py|/))`", page))
    folders = [ROOT, ROOT / "src/slapkit", ROOT / "src/slapkit/engine"]
    assert len(named) > 20
    assert [name for name in named if not any((each / name).exists() for each in folders)] == []
