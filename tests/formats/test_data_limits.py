"""Plain data and rules files at their limits, and the forms that are seldom written."""

import json
import os
from collections.abc import Sequence
from functools import reduce

import attrs
import pytest

from slapkit import (
    Card,
    Host,
    InvalidValue,
    LogError,
    News,
    Pattern,
    Pay,
    Place,
    Rules,
    RulesError,
    View,
    cards,
    dumps_rules,
    find_rules,
    from_data,
    load_rules,
    loads,
    loads_rules,
    presets,
    save_rules,
    to_data,
)
from slapkit.effects import Reverse
from slapkit.limits import MAX_BYTES
from slapkit.patterns import Doubles, Flush, Joker, Run
from slapkit.triggers import OnPlay
from tests.support.helpers import ERS, python, table
from tests.support.plugins import red_seven


def mistake(call, *arguments):
    with pytest.raises(RulesError) as caught:
        call(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("data", "kind", "value"),
    [
        ("7H 2C", tuple[Card, ...], cards("7H 2C")),
        ("7H", list[Card], [Card.parse("7H")]),
        ([1], tuple[int], (1,)),
        ({"kind": "pay", "count": 1, "to": 0}, Pay, Pay(1, 0)),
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
    for call in (lambda: to_data(len), lambda: from_data(3, Card)):
        with pytest.raises(InvalidValue) as caught:
            call()
        assert not isinstance(caught.value, RulesError)


def test_lists_may_be_nested_as_deep_as_the_limit_and_no_deeper():
    deepest = reduce(lambda inner, _: [inner], range(50), "joker")
    assert from_data({"pattern": deepest}, Rules).pattern == Joker()
    assert from_data({"pattern": {"kind": "not", "pattern": deepest}}, Rules).pattern == ~Joker()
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
    assert str(mistake(loads_rules, "zzz = 1")).endswith(", extends, plugins")
    assert str(mistake(find_rules, "zzz")).endswith(f"{known}, or name a .toml or .json rules file")


def test_the_deepest_pattern_comes_back_from_a_trigger_in_a_view():
    deepest = reduce(lambda inner, _: ~inner, range(50), Run())
    view = table("2C|3C", triggers=[OnPlay(deepest, Reverse())]).view(0)
    assert from_data(to_data(view), View) == view
    news = attrs.evolve(Host(table("2C|3C"), now=0).news(0), view=view)
    assert from_data(to_data(news), News) == news


def test_a_set_is_written_in_one_order_whatever_it_holds():
    assert to_data([{8, 1}, {10, 9, "J"}]) == [[1, 8], [9, 10, "J"]]


def test_a_record_of_your_own_is_written_as_a_table():
    assert to_data(attrs.make_class("Score", ["points"])(3)) == {"points": 3}


def test_an_attribute_that_is_no_field_is_not_lost_in_silence():
    rules = type("Noted", (Rules,), {})(pattern=Joker())
    vars(rules)["note"] = "ours"
    assert "and lose note:" in str(mistake(to_data, rules))


@attrs.frozen
class Weighted(Doubles):
    choice: tuple[Pattern, int]


def test_saved_rules_keep_a_plain_value_that_lies_beside_a_part():
    rules = Rules(pattern=Weighted((Joker(), 3)))
    assert dumps_rules(rules).endswith('pattern = {kind = "weighted", choice = ["joker", 3]}\n')


def test_an_option_of_a_preset_counts_as_a_setting():
    saved = dumps_rules(presets.ers(special_cards=False))
    assert saved == 'extends = "ers"\nchallenge = "no_challenge"\n'


@pytest.mark.parametrize(("width", "lines"), [(100, 1), (101, 4)])
def test_a_list_is_split_when_its_line_would_pass_100_columns(width, lines):
    shortest = dumps_rules(Rules(pattern=Joker() | Run().named("x"))).rstrip()
    rules = Rules(pattern=Joker() | Run().named("x" * (1 + width - len(shortest))))
    assert len(dumps_rules(rules).splitlines()) == lines


def test_find_rules_takes_plug_ins(tmp_path):
    (path := tmp_path / "ours.toml").write_text("pattern = 'red_seven'")
    assert find_rules(path, plugins=[red_seven]).pattern == red_seven


def test_rules_are_saved_as_utf_8_in_any_locale(tmp_path):
    save_rules(ERS.evolve(name="Zoë"), here := tmp_path / "here.toml")
    code = "import sys, slapkit; slapkit.save_rules(slapkit.load_rules(sys.argv[1]), sys.argv[2])"
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    python("-c", code, here, there := tmp_path / "there.toml", env=ascii_only, check=True)
    assert there.read_bytes() == here.read_bytes()


def test_of_two_keys_at_odds_the_one_whose_removal_mends_the_file_is_blamed():
    error = mistake(loads_rules, "pattern = 'joker'\ndecks = 2\nhand_size = 60")
    assert error.path == ("hand_size",)


def test_deep_json_is_refused_before_the_parser_recurses_into_it():
    unclosed = "[" * 201  # The parser would call this a mistake of syntax.
    with pytest.raises(RulesError, match="nested more than 50 deep"):
        loads_rules(unclosed, "json")
    with pytest.raises(LogError, match="nested more than 50 deep"):
        loads(unclosed + "\n")


def test_brackets_in_text_or_side_by_side_are_not_nesting():
    rules = loads_rules(
        json.dumps({"name": '"' + "[{" * 200, "pattern": [{"kind": "doubles"}] * 300}), "json"
    )
    assert rules.name.count("[") == 200
