"""Whole numbers have a ceiling, and any type of number is stored as a plain one."""

import enum
import json
from decimal import Decimal
from fractions import Fraction

import pytest

import slapkit
from slapkit import Game, Slap, SlapkitError, dumps, loads, to_data
from tests.support.helpers import ERS, endless, reachable, table

LARGEST = 2**53 - 1
NAMES = {"ERS": ERS, "game": table("2C 3C|9D 4D|5S 6S", "p0 p1 p2")}
for module in (slapkit.patterns, slapkit.penalties, slapkit.challenges, slapkit.effects, slapkit):
    NAMES |= {name: getattr(module, name) for name in module.__all__}

# Each stores n, however large.
STORING = [
    *("Play(n)", "Leave(n)", "Join(n, 'Cy')", "Play(0, seen=n)", "Slap(0, seen=n)"),
    *("Collect(0, seen=n)", "Blunder(0, seen=n)", "Slap(0).aimed_at(n)", "Match('x', [n])"),
    *("Sandwich(n)", "SumToTen(n)", "AddToTen(n)", "Run(n)", "Flush(n)", "Count(within=n)"),
    *("Burn(n)", "GiveCards(n)", "Discard(n)", "PayEach(n)", "Lockout(n)", "FromNth(n, Burn())"),
    *("Pay(n, 0)", "Pay(1, n)", "Lock(n)", "GivePile(n)", "Skip(n)", "FaceCards({'J': n})"),
    *("Challenge(n, 1)", "Challenge(0, n)", "Locked(n)", "Locked(0, n)"),
    *("FoulCount(n, 'wrong_slap', 1)", "FoulCount(0, 'wrong_slap', n)"),
    *(f"game.state.evolve({field}=n)" for field in ("tick", "turn", "top_player", "owed_to")),
    *(f"game.state.evolve({field}=[n])" for field in ("gone", "slapped", "finished")),
]
# Each has a lower ceiling of its own.
BOUNDED = [
    *(f"ERS.evolve({field}=n)" for field in ("decks", "jokers", "hand_size", "reserve_size")),
    *("deck(n)", "deck(1, n)", "Game.deal(ERS, n, seed=1)", "Game.deal(ERS, 3, seed=1, dealer=n)"),
    *("Game.deal(ERS, 3, seed=1, first=n)", "Game.from_hands(ERS, ['2C'] * 3, first=n)"),
    *("game.view(n)", "game.may_slap(n)", "game.history_for(n)", "game.rewind(n)"),
    *("game.narrate(you=n)", "game.slap(n)"),
]
UNBOUNDED = [
    *("Game.deal(ERS, 2, seed=n)", "game.history(n)", "Count().call(n)"),
    "game.state.evolve(hands=['2C'] * 17).seats_after(n)",
]


class Index:
    """An integer as NumPy's are: it is not an int, but can stand for one."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


class Size(enum.IntEnum):
    TWO = 2


def build(code, n):
    return eval(code, NAMES | {"n": n})


@pytest.mark.parametrize("code", STORING)
def test_the_largest_whole_number_is_the_last_that_javascript_keeps(code):
    assert str(LARGEST) in json.dumps(to_data(build(code, LARGEST)))
    with pytest.raises(SlapkitError, match=r"at most 9,007,199,254,740,991|no seat"):
        build(code, LARGEST + 1)


@pytest.mark.parametrize("code", STORING + BOUNDED)
def test_a_number_too_long_to_print_is_refused_in_a_few_words(code):
    for huge in (10**5000, -(10**5000), [10**5000]):
        with pytest.raises(SlapkitError) as caught:
            build(code, huge)
        assert len(str(caught.value)) < 200


def test_a_log_has_no_entry_at_a_huge_index():
    with pytest.raises(IndexError, match="no entry"):
        NAMES["game"].log[10**5000]


def test_a_game_that_took_the_largest_seen_can_be_saved():
    game = table("2C|3C").apply(Slap(0, seen=LARGEST))
    assert loads(dumps(game)) == game


@pytest.mark.parametrize("two", [Index(2), Size.TWO], ids=["index", "int subclass"])
@pytest.mark.parametrize("code", STORING + BOUNDED + UNBOUNDED)
def test_any_type_of_integer_is_stored_as_a_plain_one(code, two):
    value = build(code, two)
    assert (value, repr(value)) == (build(code, 2), repr(build(code, 2)))
    assert not any(isinstance(item, Index) for item in reachable(value))


@pytest.mark.parametrize("bad", [True, 2.0, "2"])
@pytest.mark.parametrize("code", STORING + BOUNDED + UNBOUNDED[1:])
def test_what_only_looks_like_an_integer_is_refused(code, bad):
    with pytest.raises(SlapkitError):
        build(code, bad)


@pytest.mark.parametrize("seconds", [90, Fraction(90), Decimal(90)])
def test_any_type_of_real_number_is_stored_as_a_plain_float(seconds):
    assert repr(ERS.evolve(time_limit=seconds).time_limit) == "90.0"


@pytest.mark.parametrize(
    "seconds",
    [True, 1j, "90", Decimal("sNaN"), float("inf"), 10**5000, Fraction(1, 10**5000)],
    ids=lambda seconds: type(seconds).__name__,
)
def test_what_is_no_length_of_time_is_refused(seconds):
    with pytest.raises(slapkit.RulesError, match="time_limit"):
        ERS.evolve(time_limit=seconds)


@pytest.mark.extras
def test_numpys_numbers_neither_overflow_nor_reach_another_game():
    import numpy as np

    assert repr(build("Burn(n)", np.int64(2))) == "Burn(count=2)"
    assert type(ERS.evolve(time_limit=np.float32(1.5)).time_limit) is float
    assert len(endless(300).rewind(np.int8(1)).log) == 299
    game = Game.from_hands(ERS, ["2C"] * 19, first=11)
    game.state.seats_after(np.int8(11))
    assert type(game.play(11).turn) is int
    with pytest.raises(SlapkitError):
        build("Burn(n)", np.True_)
