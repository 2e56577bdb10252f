"""The whole of each message about plain data and rules files, which says what to do about it."""

import pickle
from math import inf
from typing import Any, Literal

import attrs
import pytest

import slapkit
from slapkit import (
    Action,
    Event,
    InvalidValue,
    Pattern,
    Rules,
    Slap,
    dumps_rules,
    from_data,
    json_schema,
    loads_rules,
    to_data,
)
from slapkit.patterns import Joker, OnTop
from slapkit.penalties import Burn
from tests.support.helpers import ERS, table
from tests.support.plugins import red_seven


def plugin(kind="mine", **fields):
    namespace = {"kind": kind, "__annotations__": fields, "matches": lambda self, pile: ()}
    return attrs.frozen(type("Mine", (Pattern,), namespace))


def refusal(call, *arguments, **keywords):
    with pytest.raises(InvalidValue) as caught:
        call(*arguments, **keywords)
    return str(caught.value)


@attrs.frozen
class Capped(Burn):
    most: int | None = 3


@attrs.frozen(kw_only=True)
class Staked(Rules):
    stake: int = 5
    limit: int = 9


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        (None, Action, "expected the action's kind as text, or a table with a 'kind', not null"),
        ([], Event, "expected the event's kind as text, or a table with a 'kind', not []"),
        ({"seat": 0}, Action, "the key 'kind' is missing: say which action this is"),
        ({"kind": 7}, Action, "expected an action kind, as text, not 7"),
        (" {}", Action, "this is JSON text: read it with json.loads first"),
        (
            "slop",
            Action,
            "unknown action kind 'slop': did you mean 'slap'? Choose from play, slap, collect, "
            "leave",
        ),
        ("zzz", Action, "unknown action kind 'zzz': choose from play, slap, collect, leave"),
        ("slap", Action, "the key 'seat' is missing"),
        ({"kind": "slap", "seat": 0, "SEAT": 0}, Action, "the key 'seat' is given twice: keep one"),
        ({"kind": "slap", 3: 4}, Action, "expected keys that are text, not 3"),
        ({"kind": "play", "seat": 0}, Slap, "expected a Slap, not {'kind': 'play', 'seat': 0}"),
        (
            {"kind": "play", "seat": 0, "source": "sleeve"},
            Action,
            "source: unknown source 'sleeve': did you mean 'reserve'? Choose from hand, reserve",
        ),
        ("joker", OnTop, "expected an OnTop, not 'joker'"),
        ("7H", list[int], "expected a list, not '7H'"),
        ("a", type("Name", (str,), {}), "expected Name, not 'a'"),
        ({"X": [""]}, dict[str, list[int] | None], "X[0]: expected a whole number, not ''"),
        ("all_of", Pattern, "the key 'parts' is missing"),
        (3, Rules, "expected a table of keys and values, not 3"),
        (inf, float, "expected a number, not inf"),
        ("left", Literal["up", "down"], "expected 'up' or 'down', not 'left'"),
        (1.5, int | str, "expected a whole number, not 1.5; or expected text, in quotes, not 1.5"),
        (
            None,
            int | str,
            "expected a whole number, not null; or expected text, in quotes, not null",
        ),
        (3, list[int], "expected a list, not 3"),
        ([1], tuple[int, int], "expected a list of 2, not [1]"),
        ([], dict[str, int], "expected a table of keys and values, not []"),
        ({"a": {"b": "c"}}, dict[str, dict[str, int]], "a.b: expected a whole number, not 'c'"),
        ([1, [{}]], Any, "[1][0]: expected a number, not {}"),
        (1, complex, "<class 'complex'> cannot be read from plain data"),
    ],
)
def test_data_that_cannot_be_read(data, kind, words):
    assert refusal(from_data, data, kind) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "extends = 7",
            "extends: expected the preset's kind as text, or a table with a 'kind', not 7",
        ),
        (
            "extends = {strict = true}",
            "extends: the key 'kind' is missing: say which preset this is",
        ),
        (
            "challenge = 'none'",
            "challenge: unknown challenge kind 'none': did you mean 'no_challenge'? Choose from"
            " no_challenge, face_cards. To use parts of your own, pass them in plugins=",
        ),
        (
            "challenge = 7",
            "challenge: expected the challenge's kind as text, or a table with a 'kind', not 7",
        ),
        (
            "pattern = {kind = 'red_seven', suit = 'H'}",
            "pattern: unknown key 'suit': there are none here",
        ),
        (
            "pattern = 'joker'\nwrong_slap = 7",
            "wrong_slap: expected the penalty's kind as text, or a table with a 'kind', not 7",
        ),
        (
            "triggers = [{kind = 'on_pile_won', effect = 7}]",
            "triggers[0].effect: expected the effect's kind as text, or a table with a 'kind', "
            "not 7",
        ),
    ],
)
def test_rules_that_cannot_be_read(text, words):
    assert refusal(loads_rules, text, plugins=[red_seven]) == words


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (
            table("2C|3C"),
            "not storable: a game holds every hidden card: send its views, or store it with dumps",
        ),
        (
            [inf],
            "not storable: inf has no JSON form: use text, numbers, true or false, None, cards,"
            " enums, tuples and attrs classes",
        ),
        (
            Staked(pattern=Joker()),
            "not storable: Staked would be read back as Rules, and lose limit, stake: store "
            "that separately",
        ),
        (
            plugin(size=float)(inf),
            "not storable: size: inf has no JSON form: use text, numbers, true or false, None, "
            "cards, enums, tuples and attrs classes",
        ),
        (plugin("a b")(), "not storable: the kind 'a b': use a name made of letters, digits and _"),
        (
            plugin(size=int)("big"),
            "not storable: the plug-ins (mine) would not load: size: expected a whole number, "
            "not 'big'. Make each plug-in an @attrs.frozen class with annotated fields, and a "
            "kind that no other part of these rules has",
        ),
        (
            plugin("joker")() | Joker() | red_seven,
            "not storable: the plug-ins (joker, red_seven) would not come back equal. Make each"
            " plug-in an @attrs.frozen class with annotated fields, and a kind that no other "
            "part of these rules has",
        ),
    ],
)
def test_what_cannot_be_stored(value, words):
    assert refusal(to_data, value) == words


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: from_data("joker", Pattern, plugins=[3]),
            "a plug-in is a subclass of Pattern, ChallengePolicy, Penalty or Trigger (the "
            "class, not an instance), or a @predicate, not 3",
        ),
        (
            lambda: from_data("joker", Pattern, plugins=3),
            "plugins must be a list or a tuple, not 3",
        ),
        (
            lambda: from_data("joker", Pattern, plugins=[plugin(), plugin()]),
            "two plug-ins have the kind 'mine': give one another `kind`",
        ),
        (
            lambda: from_data("mine", Pattern, plugins=[plugin(size="Lost")]),
            "the annotations of Mine cannot be read: name 'Lost' is not defined",
        ),
        (lambda: json_schema(3), "there is no schema for 3: use Rules, View, Event or Action"),
        (
            lambda: json_schema(plugin(size=complex)),
            "there is no schema for Mine: <class 'complex'> cannot be read from plain data",
        ),
        (lambda: loads_rules(3), "a rules file must be text, not 3"),
        (lambda: loads_rules("", 3), "format must be text, not 3"),
        (lambda: loads_rules("", "yaml"), "format must be 'toml' or 'json', not 'yaml'"),
        (
            lambda: loads_rules('{"a": 1, "b": 2, "b": 3}', "json"),
            "the key 'b' is given twice: keep one",
        ),
        (lambda: dumps_rules(3), "the rules must be a Rules, not 3"),
        (
            lambda: dumps_rules(ERS.evolve(name="\ud800")),
            "these rules would not be read back as they are: is their text valid?",
        ),
        (
            lambda: dumps_rules(ERS.evolve(wrong_slap=Capped(most=None))),
            "TOML has no way to write None: save these rules as JSON",
        ),
    ],
)
def test_a_wrong_argument(call, words):
    assert refusal(call) == words


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ('extends = "ers"\ndecks = 0', ("decks must be at least 1, not 0", ("decks",), None, ())),
        (
            'pattern = "doubles"\nrefill = "shuffle"\njokers = 1',
            ("a refill", ("refill",), None, ()),
        ),
        ('name = "x"\n\ndecks = two', ("not valid TOML", (), 3, ())),
        ('pattern = ["doubles", "mine"]', ("unknown pattern", ("pattern", 1), None, ("mine",))),
    ],
)
def test_an_error_has_its_facts_also_after_pickling(text, facts, tmp_path):
    (path := tmp_path / "house.toml").write_text(text)
    with pytest.raises(slapkit.RulesError) as caught:
        slapkit.load_rules(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.problem[: len(facts[0])], error.path, error.line, error.missing_plugins) == facts
    assert str(error).startswith(f"{error.where}: {error.problem}")
    assert error.where.startswith(str(path))
