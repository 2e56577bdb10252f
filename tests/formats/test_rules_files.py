import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slapkit import Goal, RulesError, find_rules, load_rules, presets, testing, to_data
from slapkit.challenges import FaceCards
from slapkit.patterns import Doubles, Flush, Never, Run, Sandwich, TopBottom
from slapkit.penalties import Burn, Lockout, NoPenalty
from tests.support.damage import damaged_bytes
from tests.support.helpers import ERS, ROOT, SLAPPY, table
from tests.support.plugins import PLUGINS, CountedAloud, red_seven

EXAMPLES = sorted((ROOT / "examples" / "rules").iterdir())
FRIDAY = ROOT / "examples" / "rules" / "friday-night.toml"


@pytest.fixture
def read(tmp_path):
    def read(content, name="house.toml", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_rules(path, **options)

    return read


def test_friday_night():
    assert load_rules(FRIDAY) == ERS.evolve(
        name="Friday night",
        pattern=Doubles() | Sandwich() | Run(4, wrap=True),
        wrong_slap=Burn(2) + Lockout(),
        challenge=FaceCards({"J": 1, "Q": 2, "K": 3, "A": 4, "JK": 5}),
        slap_in=True,
    )


def test_the_bicycle_rules():
    rules = load_rules(ROOT / "examples" / "rules" / "bicycle.toml")
    piles = {"3C 7D": ["tens"], "3C KH 7D": ["tens"], "4C AH 6D": ["tens"], "3C 5H 7D": []}
    piles |= {"QC KH AD 2S": ["run"], "2C 3H 4D": [], "JK": ["joker"]}
    assert {pile: [m.name for m in rules.pattern.matches(pile)] for pile in piles} == piles
    game = table("2C 3C|9D|5S", "p0 s2", rules)
    assert (len(game.state.burned), game.may_slap(2), game.slap(2).state.gone) == (1, True, {2})


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_every_example_is_sound_however_an_editor_saves_it(path, read):
    rules = load_rules(path)
    testing.check_rules(rules, games=4)
    saved = "\ufeff\r\n" + path.read_text(encoding="utf-8").replace("\n", "\r\n\r\n")
    assert read(saved, path.name.upper()) == rules


def test_names_as_people_type_them(read):
    typed = """
        Extends = { kind = "ERS", Slap-In = true }
        pattern = ["Top Bottom", "top-bottom", { kind = "All Of", parts = ["FLUSH", "run"] }]
        goal = "Last with cards"
        challenge = { kind = "Face Cards", chances = { j = 1, t = 2 }, cancel = ["jk"] }
    """
    assert read(typed) == presets.ers(slap_in=True).evolve(
        pattern=TopBottom() | Flush() & Run(),
        goal=Goal.LAST_WITH_CARDS,
        challenge=FaceCards({"J": 1, "10": 2}, cancel=["JK"]),
    )


def test_all_and_empty_lists(read):
    rules = read('extends = "slappy"\nhand_size = "all"\npattern = []\nwrong_slap = []')
    assert rules == SLAPPY.evolve(hand_size=None, pattern=Never(), wrong_slap=NoPenalty())


def test_plug_ins(read):
    text = 'pattern = ["Red Seven", { kind = "counted_aloud", start = "k" }]'
    assert read(text, plugins=PLUGINS).pattern == red_seven | CountedAloud("K")


@given(testing.rules(allow_own_piles=True))
@settings(max_examples=40)
def test_any_built_in_rules_can_be_written(tmp_path_factory, rules):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps(to_data(rules)))
    assert load_rules(path) == rules


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("slapin = true", "unknown key 'slapin': did you mean 'slap_in'"),
        ('slap_in = "no"', "slap_in: expected true or false, not 'no'"),
        ("slap_in = 1", "slap_in: expected true or false"),
        ("slap_in = true\nslap-in = false", "twice"),
        ('pattern = ["doubles", "sandwitch"]', r"pattern\[1\].*did you mean 'sandwich'"),
        ('pattern = "burn"', "unknown pattern kind 'burn'"),
        ('pattern = { kind = "run", lenght = 4 }', "pattern: .*did you mean 'length'"),
        ('pattern = { kind = "run", length = 1 }', "pattern: length must be at least 2"),
        ('pattern = "on_top"', "'shape' is missing"),
        ("pattern = { length = 4 }", "'kind' is missing"),
        ('wrong_slap = [{ kind = "burn", count = 1.5 }]', r"wrong_slap\[0\].count: .*not 1.5"),
        ('challenge = ["face_cards"]', "challenge: expected"),
        ('challenge = { kind = "face_cards", chances = { J = "1" } }', "challenge.chances.J"),
        ('challenge = { kind = "face_cards", chances = { J = 1, j = 2 } }', "twice"),
        ('hand_size = "most"', "hand_size: .*'all'"),
        ("name = 2026-12-25", "name: expected text"),
        ('lead = "loser"', "winner, in_turn"),
        ("decks = 101", "at most 100"),
        ("slap_in = yes", "not valid TOML.*line 2"),
        ("pattern = " + "[" * 51 + '"run"' + "]" * 51, "50 deep"),
        ("pattern = " + '{ kind = "not", pattern = ' * 51 + '"run"' + "}" * 51, "50 deep"),
        ("pattern = " + "[" * 100_000, "50 deep"),
        ("a." * 100_000 + "a = 1", "50 deep"),
        ("[" + '"a b" . ' * 50_000 + "a]", "50 deep"),
        ('challenge = { kind = "face_cards", cancel = [10] }', r"cancel\[0\].*in quotes"),
        ("# " + "x" * 1_000_000, "1 MB"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_names_the_file_the_place_and_the_remedy(read, line, words):
    with pytest.raises(RulesError, match=f"house.toml: .*{words}"):
        read(f'extends = "ers"\n{line}')


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        ("", "a.toml", "'pattern' is missing: .* extends"),
        ('extends = "erz"', "a.toml", "extends: .*did you mean 'ers'"),
        ('extends = { kind = "ers", stict = true }', "a.toml", "did you mean 'strict'"),
        ('extends = "ers"'.encode("utf-16"), "a.toml", "save it as UTF-8"),
        ('{"pattern": "run", "pattern": "joker"}', "a.json", "twice"),
        ('{"pattern": "run",}', "a.json", "not valid JSON"),
        ("[]", "a.json", "expected a table"),
        ("pattern: run", "a.yaml", ".toml or .json"),
    ],
)
def test_a_file_that_is_no_rules_file(read, content, name, words):
    with pytest.raises(RulesError, match=words):
        read(content, name)


def test_find_rules_takes_a_preset_or_a_file():
    assert find_rules("Bataille-Corse") == presets.bataille_corse()
    assert find_rules(str(FRIDAY)) == find_rules(FRIDAY) == load_rules(FRIDAY)
    with pytest.raises(RulesError, match="did you mean 'slappy'"):
        find_rules("slapy")


@given(st.data())
@settings(max_examples=300)
def test_a_damaged_file_gives_an_error_or_valid_rules(tmp_path_factory, data):
    example = data.draw(st.sampled_from(EXAMPLES))
    path = tmp_path_factory.getbasetemp() / example.name
    path.write_bytes(data.draw(damaged_bytes(example.read_bytes())))
    with suppress(RulesError):
        assert load_rules(path).player_range
