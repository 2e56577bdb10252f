"""Plain data and rules files at their limits, and the forms that are seldom written."""

import json
from collections.abc import Sequence
from functools import reduce

import attrs
import pytest

from slapkit import (
    Card,
    InvalidValue,
    Pattern,
    Pay,
    Place,
    Rules,
    RulesError,
    cards,
    dumps_rules,
    find_rules,
    from_data,
    load_rules,
    loads_rules,
    presets,
    to_data,
)
from slapkit.limits import MAX_BYTES
from slapkit.patterns import Doubles, Flush, Joker, Run
from tests.helpers import ERS


def mistake(call, *arguments):
    with pytest.raises(RulesError) as caught:
        call(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("data", "kind", "value"),
    [
        ("7H 2C", tuple[Card, ...], cards("7H 2C")),
        ("7H", list[Card], [Card.parse("7H")]),
        ([1, 2], Sequence[int], (1, 2)),
        ([1, [2.5, None]], tuple, (1, (2.5, None))),
        ({"a": [1]}, dict, {"a": (1,)}),
        ({"count": 1, "to": "burned"}, Pay, Pay(1, Place.BURNED)),
    ],
)
def test_forms_that_are_read_though_we_do_not_write_them(data, kind, value):
    assert from_data(data, kind) == value


@attrs.frozen
class Loose(Doubles):
    kind = "loose-pair"
    note = attrs.field(default=None)


def test_a_plug_in_may_have_a_hyphen_in_its_kind():
    assert from_data(to_data(Loose()), Pattern, plugins=[Loose]) == Loose()


def test_a_field_with_no_annotation_takes_any_plain_value():
    cls = attrs.make_class("Mine", ["note"])
    assert from_data({"note": [1, "a"]}, cls) == cls((1, "a"))


def test_only_rules_and_parts_fail_with_a_rules_error():
    with pytest.raises(InvalidValue) as caught:
        to_data(len)
    assert not isinstance(caught.value, RulesError)


def test_lists_may_be_nested_as_deep_as_the_limit_and_no_deeper():
    deepest = reduce(lambda inner, _: [inner], range(50), "joker")
    assert from_data({"pattern": deepest}, Rules).pattern == Joker()
    assert "50 deep" in str(mistake(from_data, {"pattern": [deepest]}, Rules))


def test_a_rules_file_may_be_as_long_as_the_limit_and_no_longer(tmp_path):
    longest = 'extends = "ers"'.ljust(MAX_BYTES)
    (path := tmp_path / "long.toml").write_text(longest)
    assert load_rules(path) == loads_rules(longest) == ERS
    path.write_text(longest + "é", encoding="utf-8")
    limit = "a rules file can be at most 1 MB (1,000,000 bytes)"
    assert str(mistake(load_rules, path)) == f"{path}: {limit}"


def test_json_is_indented_by_two_and_ends_its_last_line():
    assert dumps_rules(ERS, "json") == '{\n  "extends": "ers"\n}\n'


def test_saved_rules_spell_out_all_of():
    rules = Rules(pattern=Flush() & Run())
    assert json.loads(dumps_rules(rules, "json")) == {
        "pattern": {"kind": "all_of", "parts": ["flush", "run"]}
    }


@pytest.mark.parametrize(
    ("text", "start", "path"),
    [
        ("extend = 'ers'", "unknown key 'extend': did you mean 'extends'? ", ("extend",)),
        ("'$schema' = 7", "$schema: expected text, in quotes, not 7", ("$schema",)),
        ("decks = 1\nDecks = 2", "the key 'decks' is given twice: keep one", ("Decks",)),
        ("extends = 'zzz'", "extends: unknown preset 'zzz': choose from ", ("extends",)),
    ],
)
def test_a_mistake_at_the_top_of_a_file_names_its_key(text, start, path):
    error = mistake(loads_rules, text)
    assert (str(error)[: len(start)], error.path) == (start, path)


def test_an_unknown_name_ends_with_what_else_would_do():
    known = ", ".join(presets.ALL)
    assert str(mistake(loads_rules, "extends = 'zzz'")).endswith(known)
    assert str(mistake(loads_rules, "zzz = 1")).endswith(", extends")
    assert str(mistake(find_rules, "zzz")).endswith(f"{known}, or name a .toml or .json rules file")
