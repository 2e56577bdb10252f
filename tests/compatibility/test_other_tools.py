"""How slapkit's values look in other people's tools: Hypothesis and `help`."""

import pydoc
import re

import attrs
import pytest
from hypothesis import Phase, given, settings

import slapkit
from slapkit import bots, challenges, effects, events, patterns, penalties, testing, triggers
from tests.support.helpers import ERS

MODULES = [bots, challenges, effects, events, patterns, penalties, triggers, slapkit]
PUBLIC = {name: getattr(module, name) for module in MODULES for name in module.__all__}


def reported(strategy, fails):
    """Return the value that a property test fails on, and what Hypothesis prints for it."""
    tried = []

    @settings(phases=[Phase.generate], max_examples=500)
    @given(strategy)
    def test(value):
        tried.append(value)
        assert not fails(value)

    with pytest.raises(AssertionError) as caught:
        test()
    report = "\n".join(caught.value.__notes__)
    return tried[-1], re.search(r"(?s)value=(.*),\n\)", report)[1]


def test_a_failing_game_of_two_actions_is_printed_as_short_code_that_plays_it():
    game, code = reported(testing.games(ERS, max_actions=2), lambda game: len(game.log) == 2)
    assert len(code) < 700
    assert eval(code, dict(PUBLIC)) == game


@pytest.mark.parametrize(
    ("strategy", "fails"),
    [
        ("games", lambda game: game.rules.triggers and len(game.log) > 5),
        ("rules", lambda rules: rules.name == "custom" and rules.pack),
        ("patterns", lambda pattern: "&" in repr(pattern) and "named" in repr(pattern)),
        ("penalties", lambda penalty: "+" in repr(penalty)),
        ("challenge_policies", lambda policy: "cancel" in repr(policy)),
        ("triggers", lambda trigger: len(trigger.effect) > 1),
        ("piles", lambda pile: len(pile) == 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_whatever_a_strategy_draws_is_printed_as_one_line_that_pastes_back(strategy, fails):
    value, code = reported(getattr(testing, strategy)(), fails)
    assert "\n" not in code
    assert eval(code, dict(PUBLIC)) == value


def fields_in(record):
    if isinstance(record, type) and attrs.has(record):
        return [field.name for field in attrs.fields(record) if not field.name.startswith("_")]
    return list(getattr(record, "_fields", []))


@pytest.mark.parametrize("name", [name for name in PUBLIC if fields_in(PUBLIC[name])])
def test_help_explains_every_field_of_a_record(name):
    record = PUBLIC[name]
    family = [base for base in record.__mro__ if base in (record, slapkit.Action, slapkit.Event)]
    shown = "".join(pydoc.render_doc(base, renderer=pydoc.plaintext) for base in family)
    explained = re.findall(r"(?m)^ \| {6}(\w+): \S+ \S", shown)
    assert [field for field in fields_in(record) if field not in explained] == []
