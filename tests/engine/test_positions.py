"""Which positions a game can start from, and what tells one position from another."""

import attrs
import pytest

from slapkit import Challenge, FoulCount, Game, InvalidValue, Locked, Rules, State, cards
from slapkit.patterns import Doubles
from tests.support.helpers import ERS, table

PLAIN = Rules(pattern=Doubles())
LAST = PLAIN.evolve(contest="last_takes")
ONE_LOSER = PLAIN.evolve(goal="one_loser")
START = State(hands=["2C", "3C", "4C", ""], pile="7H 7S")
RACE = {"slapped": [0], "turn": 1, "owed_to": 1}
FOUL = FoulCount(0, "wrong_slap", 1)


def problem_with(rules, **changes):
    with pytest.raises(InvalidValue) as caught:
        Game.from_state(rules, START.evolve(**changes))
    return str(caught.value).removeprefix("this position makes no sense: ")


@pytest.mark.parametrize(
    "change",
    [
        *({field: 4} for field in ("turn", "top_player", "owed_to", "winner")),
        *({field: [4]} for field in ("gone", "slapped")),
        {"challenge": Challenge(4, 1)},
        {"lockouts": [Locked(4)]},
        {"fouls": [FoulCount(4, "wrong_slap", 1)]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_no_field_may_name_a_seat_that_does_not_exist(change):
    (field,) = change
    assert problem_with(PLAIN, **change) == f"{field} names seat 4, but the seats are 0 to 3"


@pytest.mark.parametrize(
    ("rules", "changes", "problem"),
    [
        (
            PLAIN,
            {"gone": [3], "winner": 3, "turn": None},
            "winner must name a seat in play, but seat 3 is gone",
        ),
        (PLAIN, {"gone": [0], "turn": 1}, "seat 0 is gone, so it must hold no cards"),
        (PLAIN, {"lockouts": [Locked(0), Locked(0, 2)]}, "a seat can have only one lockout"),
        (PLAIN, {"fouls": [FOUL, FOUL]}, "a seat can have only one count for each kind of foul"),
        (
            PLAIN,
            {"pile": "", "owed_to": 0},
            "the pile is empty, so challenge, owed_to and top_player must be None",
        ),
        (PLAIN, {"winner": 0}, "it has a winner, so turn, challenge and owed_to must be None"),
        (PLAIN, {"turn": None}, "it has no winner, so some seat must have the turn"),
        (
            PLAIN,
            {"challenge": Challenge(1, 0)},
            "a challenge with no chances left is over, so set owed_to instead",
        ),
        (PLAIN, {"time_called": True}, "time_called is for rules that have a time_limit"),
        (PLAIN, {"gone": [3], "finished": [3]}, "finished is for Goal.ONE_LOSER"),
        (ONE_LOSER, {"finished": [3]}, "a seat that has finished must be gone"),
        (
            ONE_LOSER,
            {"gone": [3], "finished": [3], "winner": 0, "turn": None},
            "seat 3 finished first, so it is the winner",
        ),
        (
            ONE_LOSER,
            {"pile": "7H"},
            "seat 3 is rid of its cards, so it must be finished and gone",
        ),
        (LAST, {"slapped": [0, 0]}, "a seat can be in slapped, or in finished, only once"),
        (PLAIN, RACE, "slapped is for a pile that matches, under Contest.LAST_TAKES"),
        (
            LAST,
            RACE | {"pile": "7H"},
            "slapped is for a pile that matches, under Contest.LAST_TAKES",
        ),
        (
            PLAIN,
            {"reserves": [""]},
            "there are 4 hands but 1 reserves: give each seat one of each, even if it is empty",
        ),
    ],
)
def test_a_position_that_play_cannot_reach_is_refused_with_the_reason(rules, changes, problem):
    assert problem_with(rules, **changes) == problem


@pytest.mark.parametrize(
    "changes",
    [{"slapped": [0, 2]}, {"turn": 2, "owed_to": 2}, {"owed_to": None}],
    ids=["one laggard", "the second is owed", "nobody is owed"],
)
def test_an_open_race_is_owed_to_the_first_of_two_laggards(changes):
    assert problem_with(LAST, **RACE | changes) == (
        "in an open race, two seats have yet to slap, and the first is owed the pile"
    )


@pytest.mark.parametrize(
    "game",
    [
        table("7H 2C|7S 3C|4C", "p0 p1 s0", LAST),
        table("7H 2C|7S|4C", "p0 p1", ONE_LOSER),
        table("2C|3C|4C 5C", "p0 p1", ONE_LOSER),
        table("7H 2C|7S|4C", "p0 p1", PLAIN, goal="first_out"),
        table("7H 2C|7S|4C", "p0 t0", PLAIN, time_limit=9),
        table("|".join(["2C"] * 1000)),
    ],
    ids=["a race", "a last card", "two finished", "not yet out", "time called", "1,000 seats"],
)
def test_a_position_that_play_reaches_is_taken(game):
    fresh = Game.from_state(game.rules, game.state)
    assert (fresh.winner, fresh.moves, fresh.slappers) == (game.winner, game.moves, game.slappers)


def test_a_position_tells_apart_all_but_the_tick_and_the_fouls():
    changes = {"hands": ["9D"] * 4, "reserves": ["9D"] * 4, "challenge": Challenge(1, 1)}
    changes |= dict.fromkeys(["pile", "burned", "discards"], cards("9D"))
    changes |= dict.fromkeys(["turn", "top_player", "owed_to", "winner", "tick"], 1)
    changes |= dict.fromkeys(["gone", "slapped", "finished", "cooling"], (1,))
    changes |= {"clockwise": False, "time_called": True, "secret": "x"}
    changes |= {"lockouts": [Locked(0)], "fouls": [FOUL]}
    changes |= {"owners": [0], "refills": True, "scores": [1], "ending": "time"}
    assert changes.keys() == attrs.fields_dict(State).keys()
    same = [
        n for n, value in changes.items() if START.evolve(**{n: value}).position == START.position
    ]
    assert same == ["tick", "fouls", "ending"]


def test_a_deal_keeps_its_direction():
    game = Game.deal(ERS, 3, seed=1, clockwise=False)
    assert (game.state.clockwise, game.play(0).turn) == (False, 2)
