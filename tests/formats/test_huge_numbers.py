"""Release 0.1.0 stored whole numbers of any size. It wrote the files that these tests read."""

import json

import attrs
import pytest

from slapkit import (
    Action,
    Event,
    Rules,
    RulesError,
    State,
    View,
    dumps,
    from_data,
    load,
    load_rules,
    loads,
    loads_rules,
    presets,
    to_data,
)
from slapkit.challenges import FaceCards
from slapkit.limits import MAX_WHOLE as MOST
from slapkit.patterns import AddToTen, Doubles, Flush, Run, Sandwich, SumToTen
from slapkit.penalties import Burn, Discard, Eject, FromNth, GiveCards, Lockout
from tests.support.helpers import ROOT

FOLDER = ROOT / "tests/fixtures/release-0.1.0-huge-numbers"
RULES = presets.ers().evolve(
    pattern=Doubles() | Sandwich(MOST) | Run(MOST) | Flush(MOST) | AddToTen(MOST) | SumToTen(MOST),
    challenge=FaceCards({"J": MOST, "Q": MOST, "K": 2, "A": MOST}),
    wrong_slap=Burn(MOST) + Lockout(MOST) + FromNth(MOST, Eject()),
    out_of_turn=Lockout(MOST) + GiveCards(MOST),
    missed_slap=Discard(MOST),
)


def test_a_rules_file_opens_with_the_largest_number_in_their_place():
    assert load_rules(FOLDER / "rules.json") == RULES


def test_a_log_opens_though_its_challenge_counts_down_from_a_huge_number():
    game = load(FOLDER / "game.jsonl")
    assert (game.rules, len(game.log), len(game.state.burned)) == (RULES, 9, 4)
    assert loads(dumps(game)) == game


def test_wire_data_opens():
    stored = json.loads((FOLDER / "wire.json").read_text("utf-8"))
    views, events, actions, (state,) = (
        from_data(stored[kind.__name__], list[kind]) for kind in (View, Event, Action, State)
    )
    assert (views[-1].rules, views[-1].challenge.chances) == (RULES, MOST)
    assert (events[1].chances, actions[2].seen, state.challenge.chances) == (MOST, MOST, MOST)


def test_a_plug_ins_own_number_is_never_lowered():
    @attrs.frozen
    class Seeded(Doubles):
        count: int

    rules = Rules(pattern=Seeded(10**20))
    assert from_data(to_data(rules), Rules, plugins=[Seeded]) == rules


@pytest.mark.parametrize(
    "line",
    [
        'wrong_slap = { kind = "burn", count = HUGE }',
        'add_triggers = [{ kind = "on_pile_won", effect = { kind = "pay", count = HUGE } }]',
        "challenge.chances = { J = HUGE }",
    ],
)
def test_a_huge_number_in_a_typed_file_is_refused(line):
    with pytest.raises(RulesError, match="at most 9,007,199,254,740,991"):
        loads_rules(f'extends = "ers"\n{line.replace("HUGE", str(2**60))}')
