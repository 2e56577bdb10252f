import json
import tomllib
from functools import cache
from typing import Literal

import attrs
import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from slapkit import (
    Action,
    Event,
    InvalidType,
    News,
    Pattern,
    Rank,
    Rules,
    RulesError,
    View,
    dumps_rules,
    from_data,
    json_schema,
    presets,
    testing,
    to_data,
)
from slapkit.cli import main
from slapkit.formats.data.registry import kinds_with
from tests.support.helpers import ROOT, table
from tests.support.plugins import HOUSE_RULES, PLUGINS

ROOTS = (Rules, News, View, Event, Action)


@cache
def validator(cls):
    return Draft202012Validator(json_schema(cls))


@pytest.mark.parametrize("cls", ROOTS)
def test_the_command_prints_a_sound_schema_in_which_all_is_explained(cls, capsys):
    assert main(["schema", cls.__name__.lower()]) == 0
    schema = json.loads(capsys.readouterr().out)
    assert schema == json_schema(cls)
    Draft202012Validator.check_schema(schema)
    for definition in (schema, *schema["$defs"].values()):
        assert definition["title"]
        assert definition["description"]
        for key, field in definition.get("properties", {}).items():
            assert key == "kind" or field["description"]


def test_every_kind_is_there():
    definitions = [each for cls in ROOTS for each in json_schema(cls)["$defs"].values()]
    kinds = {each.get("properties", {}).get("kind", {}).get("const") for each in definitions}
    assert kinds - {None} == {*presets.ALL}.union(*kinds_with(()).values())


@given(testing.games(testing.rules(allow_own_piles=True), max_actions=30))
@settings(max_examples=40)
def test_all_that_we_write_is_valid(game):
    validator(Rules).validate(to_data(game.rules))
    validator(Rules).validate(tomllib.loads(dumps_rules(game.rules)))
    validator(View).validate(to_data(game.view(0)))
    for event in {*game.history(), *game.history_for(0)}:
        validator(Event).validate(to_data(event))
    for action in {entry.action for entry in game.log}:
        validator(Action).validate(to_data(action))


def test_the_rules_files_that_we_ship_are_valid():
    page = (ROOT / "docs/games/cookbook.md").read_text("utf-8")
    texts = [block.partition("\n")[2].partition("```")[0] for block in page.split("```toml")[1:]]
    texts += [path.read_text("utf-8") for path in (ROOT / "examples/rules").glob("*.toml")]
    assert len(texts) > 90
    for text in texts:
        validator(Rules).validate({"extends": "ers"} | tomllib.loads(text))


@pytest.mark.parametrize(
    "mistake",
    [
        {"extends": "erz"},
        {"extends": {"kind": "ers", "strictt": True}},
        {"deks": 2},
        {"decks": 0},
        {"decks": 101},
        {"decks": "2"},
        {"slap_in": 1},
        {"goal": "most_cards"},
        {"hand_size": "none"},
        {"hand_size": 0},
        {"time_limit": 0},
        {"pattern": "on_top"},
        {"pattern": "burn"},
        {"pattern": {"gap": 2}},
        {"pattern": ["doubles", {"kind": "run", "length": 1}]},
        {"wrong_slap": {"kind": "from_nth", "nth": 3}},
        {"challenge": ["face_cards"]},
        {"challenge": {"kind": "face_cards", "chances": {"Z": 1}}},
        {"challenge": {"kind": "face_cards", "chances": {"J": 0}}},
        {"challenge": {"kind": "face_cards", "cancel": ["11"]}},
        {"triggers": [{"kind": "on_pile_won", "effect": "burn"}]},
        {"triggers": [{"kind": "on_pile_won", "effect": "win"}] * 101},
        {"$schema": 7},
    ],
)
def test_mistakes_in_rules_are_not_valid(mistake):
    data = {"extends": "ers"} | mistake
    assert not validator(Rules).is_valid(data)
    with pytest.raises(RulesError):
        from_data(data, Rules)


@pytest.mark.parametrize(
    ("cls", "data"),
    [
        (Rules, {"decks": 2}),
        (Action, {"kind": "slap"}),
        (Action, {"kind": "slap", "seat": -1}),
        (Action, {"kind": "slap", "seat": 0, "seen": 2**53}),
        (Event, {"kind": "played", "seat": 0, "card": "1S", "source": "hand"}),
        (Event, {"seat": 0}),
        (View, to_data(table("2C|9D").view(0)) | {"hand_sizes": "many"}),
    ],
)
def test_other_mistakes_are_not_valid(cls, data):
    assert not validator(cls).is_valid(data)


def test_a_rules_file_can_name_its_schema():
    data = {"$schema": "./rules.schema.json", "extends": "snap"}
    validator(Rules).validate(data)
    assert from_data(data, Rules) == presets.snap()


def test_plugins_come_with_their_words_defaults_ranges_and_choices():
    @attrs.frozen
    class Doubles(Pattern):
        """A court card, deep in the pile.

        Attributes:
            depth: How far down
                it may lie.
        """

        kind = "deep"
        depth: int = attrs.field(
            default=2, validator=[attrs.validators.ge(1), attrs.validators.lt(9)]
        )
        rank: Literal[Rank.JACK, Rank.KING] = Rank.JACK
        side: str = attrs.field(default="up", validator=attrs.validators.in_(("up", "down")))
        skip: tuple[int, ...] = attrs.Factory(tuple)

        def matches(self, pile):
            return ()

    schema = json_schema(Rules, plugins=[*PLUGINS, Doubles])
    ours = schema["$defs"]["Doubles_"]
    assert (ours["title"], ours["description"]) == ("Doubles", "A court card, deep in the pile.")
    assert ours["properties"] == {
        "kind": {"const": "deep"},
        "depth": {
            **{"type": "integer", "minimum": 1, "exclusiveMaximum": 9},
            **{"description": "How far down it may lie.", "default": 2},
        },
        "rank": {"enum": ["J", "K"], "default": "J"},
        "side": {"type": "string", "enum": ["up", "down"], "default": "up"},
        "skip": {"type": "array", "items": {"type": "integer"}, "default": []},
    }
    rules = HOUSE_RULES.evolve(pattern=HOUSE_RULES.pattern | Doubles(rank=Rank.KING))
    assert from_data(to_data(rules), Rules, plugins=[*PLUGINS, Doubles]) == rules
    for data in (to_data(rules), tomllib.loads(dumps_rules(rules))):
        Draft202012Validator(schema).validate(data)
        assert not validator(Rules).is_valid(data)


@pytest.mark.parametrize("wrong", ["Rules", int, presets.ers()])
def test_only_a_class_of_ours_has_a_schema(wrong):
    with pytest.raises(InvalidType, match="use Rules, View, Event or Action"):
        json_schema(wrong)
