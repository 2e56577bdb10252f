"""Rules files that add to a game, and house rules that are pasted together."""

import tomllib
from itertools import permutations

import attrs
import pytest
from jsonschema import Draft202012Validator

import slapkit
from slapkit import Pattern, Rules, RulesError, dumps_rules, json_schema, loads_rules, presets
from slapkit.challenges import FaceCards
from slapkit.effects import Reverse, Shuffle
from slapkit.patterns import Doubles, Flush, Joker, Never, OnTop, Run, Sandwich, any_of
from slapkit.penalties import Burn
from slapkit.triggers import OnPileWon, OnPlay
from tests.support.helpers import ERS, SLAPPY

SCHEMA = Draft202012Validator(json_schema(Rules))
SHUFFLE = '{ kind = "on_pile_won", effect = "shuffle" }'


def without(rules, *names):
    return any_of(part for part in rules.pattern.parts if part.name not in names)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ('extends = "ers"\nadd_patterns = "joker"', ERS.evolve(pattern=ERS.pattern | Joker())),
        ('extends = "ers"\nadd_patterns = ["doubles"]\ndrop_patterns = []', ERS),
        (
            'extends = "slappy"\ndrop_patterns = ["twins", { name = "Toppy bottom" }]',
            SLAPPY.evolve(pattern=without(SLAPPY, "twins", "toppy_bottom")),
        ),
        (
            'extends = "ers"\nadd_patterns = [{ kind = "sandwich", gap = 2 }]\n'
            'drop_patterns = ["sandwich"]',
            ERS.evolve(pattern=without(ERS, "sandwich") | Sandwich(2)),
        ),
        (
            'extends = "snap"\ndrop_patterns = ["doubles", "doubles"]',
            presets.snap().evolve(pattern=Never()),
        ),
        (
            'extends = "beggar_my_neighbour"\nadd_patterns = ["run"]',
            presets.beggar_my_neighbour().evolve(pattern=Run()),
        ),
        (
            f'pattern = "run"\nadd_patterns = ["flush"]\nadd_triggers = [{SHUFFLE}]\n'
            'triggers = [{ kind = "on_pile_won", effect = "reverse" }]',
            Rules(pattern=Run() | Flush(), triggers=[OnPileWon(Reverse()), OnPileWon(Shuffle())]),
        ),
        (
            'extends = "bataille_corse"\nchallenge.cancel = ["10"]',
            presets.bataille_corse().evolve(
                challenge=attrs.evolve(presets.bataille_corse().challenge, cancel=["10"])
            ),
        ),
    ],
)
def test_a_file_changes_the_game_and_keeps_the_rest(text, rules):
    assert loads_rules(text) == rules
    SCHEMA.validate(tomllib.loads(text))


def test_house_rules_paste_together_in_any_order():
    entries = [
        '[[add_patterns]]\nkind = "on_top"\nshape = "6 9"',
        'jokers = 2\nchallenge.pass_on = true\n[[add_patterns]]\nkind = "joker"',
        '[[drop_patterns]]\nname = "sandwich"',
        '[[add_triggers]]\nkind = "on_play"\npattern = "doubles"\neffect = "reverse"',
        'wrong_slap = { kind = "burn", count = 2 }\nchallenge.cancel = ["10"]',
    ]
    wanted = ERS.evolve(
        jokers=2,
        wrong_slap=Burn(2),
        challenge=FaceCards(cancel=["10"], pass_on=True),
        triggers=[OnPlay(Doubles(), Reverse())],
    )
    for order in permutations(entries):
        rules = loads_rules("\n".join(['extends = "ers"', *order]))
        assert rules.evolve(pattern=ERS.pattern) == wanted
        assert {*rules.pattern.parts} == {*without(ERS, "sandwich").parts, OnTop("6 9"), Joker()}


def test_a_list_that_is_pasted_below_a_heading_adds_to_the_rest():
    rules = loads_rules(
        'extends = "snap"\n[[add_patterns]]\nkind = "run"\nadd_patterns = ["flush"]'
    )
    assert rules.pattern == Doubles() | Run() | Flush()


def test_a_plug_in_keeps_a_key_that_is_also_a_setting():
    @attrs.frozen
    class Wild(Doubles):
        jokers: int

    text = 'extends = "snap"\n[[add_patterns]]\nkind = "wild"\njokers = 3\ndecks = 2'
    rules = loads_rules(text, plugins=iter([Wild]))
    assert rules == presets.snap().evolve(pattern=Doubles() | Wild(3), decks=2)


@pytest.mark.parametrize(
    ("lines", "path", "words"),
    [
        ('drop_patterns = ["doubles", "run"]', ("drop_patterns", 1), "'run': choose from doubles"),
        ('drop_patterns = "sandwitch"', ("drop_patterns", 0), "did you mean 'sandwich'"),
        ('[[drop_patterns]]\nkind = "run"', ("drop_patterns", 0, "kind"), "choose from name"),
        ('add_patterns = ["joker", "jokr"]', ("add_patterns", 1), "did you mean 'joker'"),
        ('drop_patterns = "doubles"\nadd_patterns = "doubles"', ("add_patterns",), "both dropped"),
        ('add_pattern = "joker"', ("add_pattern",), "did you mean 'add_patterns'"),
        ('[[add_triggers]]\neffect = "win"', ("add_triggers", 0, "kind"), "'kind' is missing"),
        ('challenge.cancle = ["10"]', ("challenge", "cancle"), "did you mean 'cancel'"),
        ('decks = 2\n[[add_patterns]]\nkind = "run"\ndecks = 3', ("decks",), "given twice"),
        (
            'challenge.pass_on = true\n[[add_patterns]]\nkind = "run"\nchallenge.pass_on = false',
            ("challenge",),
            "given twice",
        ),
        ('[[add_patterns]]\nkind = "run"\nname = "Ours"', ("add_patterns", 0, "name"), "above the"),
        ('[wrong_slap]\nkind = "burn"\ndecks = 2', ("wrong_slap", "decks"), "above the first"),
        ('[[drop_patterns]]\nname = "doubles"\nname = "Ours"', (), "above the first"),
        ('add_patterns = "run"\nadd_patterns = "joker"', (), r"its own \[\[add_patterns\]\] table"),
        ('drop_patterns = ["doubles"]\n[[drop_patterns]]', (), r"its own \[\[drop_patterns"),
    ],
)
def test_a_mistake_has_its_place_and_its_remedy(lines, path, words):
    with pytest.raises(RulesError, match=words) as caught:
        loads_rules(f'extends = "ers"\n{lines}')
    assert caught.value.path == path


@pytest.mark.parametrize(
    ("pattern", "lines"),
    [
        (ERS.pattern | Joker(), ['add_patterns = ["joker"]']),
        (without(ERS, "marriage"), ['drop_patterns = ["marriage"]']),
        (
            without(ERS, "marriage") | Flush(),
            ['drop_patterns = ["marriage"]', 'add_patterns = ["flush"]'],
        ),
        (Doubles() | Joker(), ['pattern = ["doubles", "joker"]']),
        (
            Joker() | ERS.pattern,
            ['pattern = ["joker", "doubles", "sandwich", "marriage", "top_bottom", "sum_to_ten"]'],
        ),
    ],
)
def test_saved_rules_add_and_drop_where_that_is_shorter(pattern, lines):
    assert dumps_rules(ERS.evolve(pattern=pattern)).splitlines() == ['extends = "ers"', *lines]


def test_dropping_and_adding_many_patterns_compares_each_only_a_few_times(monkeypatch):
    def listed(start):
        return [{"kind": "named", "name": f"p{start + n}", "pattern": "joker"} for n in range(300)]

    compared, equal = [], Pattern.__eq__
    monkeypatch.setattr(Pattern, "__eq__", lambda a, b: compared.append(1) or equal(a, b))
    names = [f"P{n}" for n in range(300)]
    data = {"pattern": listed(0), "drop_patterns": names, "add_patterns": listed(300)}
    assert slapkit.from_data(data, slapkit.Rules).pattern.parts[0].name == "p300"
    assert 0 < len(compared) < 3000
