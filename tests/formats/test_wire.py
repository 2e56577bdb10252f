import dataclasses
import enum
import json
from typing import Any, Literal

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slapkit import (
    Action,
    Card,
    Entry,
    Event,
    InvalidValue,
    Pattern,
    Penalty,
    Play,
    Rank,
    Rules,
    RulesError,
    Slap,
    SlapkitError,
    Source,
    State,
    View,
    cards,
    from_data,
    testing,
    to_data,
)
from slapkit.patterns import Doubles, Joker, predicate
from slapkit.penalties import Burn, OncePerCard
from tests.support.damage import damaged_data
from tests.support.helpers import ERS, table
from tests.support.plugins import HOUSE_RULES, PLUGINS


def through_json(value, kind, **options):
    data = to_data(value)
    assert repr(data) == repr(json.loads(json.dumps(data))), "only plain data"
    return from_data(data, kind, **options)


@given(testing.games(testing.rules(allow_own_piles=True)))
@settings(max_examples=60)
def test_everything_comes_back_equal(game):
    assert through_json(game.rules, Rules) == game.rules
    assert through_json(game.state, State) == game.state
    for seat in (0, None):
        assert through_json(game.view(seat), View) == game.view(seat)
    for entry in game.log:
        assert through_json(entry, Entry) == entry
        assert through_json(entry.action, type(entry.action)) == entry.action
    for event in game.history() + game.history_for(0):
        assert through_json(event, Event) == through_json(event, type(event)) == event


def test_the_shapes_that_other_languages_see():
    game = table("10H|2C", "p0")
    assert to_data(game.events) == [
        {"kind": "played", "seat": 0, "card": "10H", "source": "hand"},
        {"kind": "turn_passed", "seat": 1},
    ]
    play = {"kind": "play", "seat": 0, "source": "reserve", "seen": 3}
    assert to_data(Play(0, Source.RESERVE, seen=3)) == play
    assert type(to_data(game.events[0])["source"]) is str
    assert from_data("10H", Card) == Card.parse("10H")


def test_a_game_is_not_wire_data():
    with pytest.raises(InvalidValue, match=r"views.*dumps"):
        to_data(table("2C|3C"))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (None, "not null"),
        ([], "kind"),
        ('{"kind": "slap", "seat": 0}', "json.loads"),
        ({"seat": 0}, "'kind' is missing"),
        ({"kind": "slap"}, "'seat' is missing"),
        ({"kind": "slop", "seat": 0}, "did you mean 'slap'"),
        ({"kind": ["slap"], "seat": 0}, "as text"),
        ({"kind": "played", "seat": 0}, "unknown action kind"),
        ({"kind": "slap", "seat": "0"}, "seat: expected a whole number"),
        ({"kind": "slap", "seat": True}, "not true"),
        ({"kind": "slap", "seat": 1.5}, "not 1.5"),
        ({"kind": "slap", "seat": -1}, "counted from 0"),
        ({"kind": "slap", "seat": 0, "seen": 1.5}, "seen: expected a whole number"),
        ({"kind": "slap", "seat": 0, "source": "hand"}, "unknown key 'source'"),
        ({"kind": "play", "seat": 0, "source": "sleeve"}, "hand, reserve"),
        ({"kind": "slap", "seat": 0, 3: 4}, "keys that are text"),
    ],
)
def test_a_malformed_action_is_refused(data, words):
    with pytest.raises(InvalidValue, match=words):
        from_data(data, Action)


def test_one_kind_is_not_taken_for_another():
    with pytest.raises(InvalidValue, match="expected a Play"):
        from_data(to_data(Slap(0)), Play)


@given(st.data())
@settings(max_examples=400)
def test_damaged_data_gives_an_error_or_a_valid_value(data):
    game = table("KC 2C 3C|4D 5D 6D", "p0 s1", wrong_slap=OncePerCard(Burn()) + Burn())
    values = [(game.rules, Rules), (game.view(0), View), (game.events[1], Event), (Play(1), Action)]
    value, kind = data.draw(st.sampled_from(values))
    try:
        result = from_data(data.draw(damaged_data(to_data(value))), kind)
    except SlapkitError:
        return
    assert through_json(result, kind) == result


@pytest.mark.parametrize("wrap", [lambda p: ~p, lambda p: (p & Joker()) | Doubles()])
def test_the_deepest_pattern_comes_back(wrap):
    pattern = Doubles()
    with pytest.raises(RulesError, match="50"):  # noqa: PT012
        while True:
            pattern = wrap(pattern)
    view = table("2C|3C", pattern=pattern).view(0)
    assert through_json(view, View) == view


def test_data_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(RulesError, match="50 deep"):
        from_data(loop, Pattern)


def test_plug_ins_are_found_only_through_plugins():
    assert through_json(HOUSE_RULES, Rules, plugins=PLUGINS) == HOUSE_RULES
    assert to_data(HOUSE_RULES.challenge)["kind"] == "spade_challenge"
    with pytest.raises(RulesError, match=r"need plug-ins .*'red_seven'.*plugins="):
        through_json(HOUSE_RULES, Rules, plugins=PLUGINS[:1])
    with pytest.raises(RulesError, match="not an instance"):
        through_json(HOUSE_RULES, Rules, plugins=[HOUSE_RULES.challenge])


class Quiet(Pattern):
    def matches(self, pile):
        return ()


def test_a_plug_in_wins_over_a_built_in_of_its_kind():
    mine = type("Joker", (Quiet,), {})
    assert through_json(mine(), Pattern, plugins=[mine]) == mine() != Joker()
    with pytest.raises(RulesError, match="would not come back equal"):
        to_data(mine() | Joker())


class Mood(enum.Enum):
    CALM = 1
    WILD = 2


@attrs.frozen
class Many(Quiet):
    card: Card
    run: tuple[Card, ...]
    ranks: frozenset[Rank]
    pair: "tuple[int, str]"
    mood: Mood
    side: Literal["up", "down"]
    weight: float | None
    inner: Pattern
    cost: Penalty
    _private: int
    anything: Any = (1, "a")


def test_a_plug_ins_fields_can_be_of_many_types():
    fields = (Card.parse("AS"), cards("2C JK"), frozenset({Rank.TEN, Rank.ACE}), (1, "a"))
    many = Many(*fields, Mood.WILD, "up", 0.5, ~Quiet(), Burn() + Burn(), 3)
    assert through_json(many, Pattern, plugins=[Many, Quiet]) == many
    for key, bad in {
        "mood": True,
        "side": "left",
        "pair": [1],
        "ranks": "A",
        "weight": "1",
    }.items():
        with pytest.raises(RulesError, match=key):
            from_data(to_data(many) | {key: bad}, Pattern, plugins=[Many, Quiet])


def holding(annotation, value, name="thing", decorate=attrs.frozen):
    return decorate(type("Mine", (Quiet,), {"__annotations__": {name: annotation}}))(value)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (holding(object, len), "thing.*no JSON form"),
        (holding(bytes, b"x"), "no JSON form"),
        (holding(float, float("nan")), "no JSON form"),
        (holding(int, "text"), "would not load"),
        (holding(str, "x", "kind"), "reserved"),
        (holding(int, 1, decorate=dataclasses.dataclass(frozen=True)), "attrs.frozen"),
        (predicate(lambda pile: True).named("x"), "<lambda>"),
    ],
)
def test_what_cannot_be_stored_is_refused_when_storing(pattern, words):
    with pytest.raises(RulesError, match=words):
        to_data(ERS.evolve(pattern=pattern))
    with pytest.raises(RulesError, match=words):
        to_data({"patterns": [pattern]})
