"""What a referee says when it refuses an argument or a snapshot."""

from math import nan

import pytest

from slapkit import IllegalAction, InvalidValue, Reason, Referee, Slap
from tests.realtime.test_snapshots import mid_race
from tests.support.helpers import table

GAME = table("7H 2C|7S 9D", "p0 p1")
REFEREE = Referee(GAME, now=1)
SLAP = Slap(0, seen=2)


def refusal(call, *arguments, **keywords):
    with pytest.raises(InvalidValue) as caught:
        call(*arguments, **keywords)
    return str(caught.value)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"now": nan}, "now must be a finite number, not nan"),
        ({"max_lag": -1}, "max_lag must be at least 0, not -1.0"),
        ({"collect_after": -1}, "collect_after must be at least 0, not -1.0"),
        ({"play_after": 0}, "play_after must be at least 0.001, not 0.0"),
        ({"lag": {0: -1}}, "lag must be at least 0, not -1.0"),
        ({"lag": [1]}, "lag must be a Mapping, not [1]: give seconds by seat, as in {0: 0.05}"),
    ],
)
def test_a_bad_setting_is_named(setting, words):
    assert refusal(Referee, GAME, **{"now": 0} | setting) == words


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("at", lambda: REFEREE.submit(SLAP, at=nan)),
        ("reaction", lambda: REFEREE.submit(SLAP, at=2, reaction=nan)),
        ("now", lambda: REFEREE.advance(nan)),
        ("at", lambda: REFEREE.pause(nan)),
        ("at", lambda: REFEREE.resume(nan)),
        ("at", lambda: REFEREE.pause(2).resume(nan)),
    ],
)
def test_a_bad_time_is_named_as_the_caller_knows_it(name, call):
    assert refusal(call) == f"{name} must be a finite number, not nan"


def test_what_is_no_action_is_quoted():
    assert refusal(REFEREE.submit, "slap", at=2) == (
        "the action must be an Action, not 'slap': use Play, Slap, Collect or Leave"
    )


def test_an_action_without_seen_is_told_why_it_needs_it():
    assert refusal(REFEREE.submit, Slap(0), at=2) == (
        "a referee needs seen on every play, slap and collect, to tell a late slap from a wrong "
        "one: pass the tick of the view that the player acted on"
    )


def test_a_slap_during_a_pause_is_refused_for_that_reason():
    with pytest.raises(IllegalAction, match=r"^the game is paused: resume it first$") as caught:
        REFEREE.pause(2).submit(SLAP, at=3)
    assert caught.value.reason is Reason.PAUSED


def test_a_snapshot_says_what_game_it_needs():
    assert refusal(Referee.restore, REFEREE.snapshot(), game=GAME.rewind()) == (
        "this game is not in the snapshot's position: pass the game as it was when the snapshot "
        "was taken, or leave it out"
    )
    assert refusal(Referee.restore, REFEREE.snapshot(), game=3).endswith(
        ": game must be a Game, not 3"
    )


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("lag.0", -1, "each seat needs an allowance for lag, from 0 to max_lag"),
        ("play_after", 0, "a pause is too short"),
        ("showing.at", 9, "it tells of times that have not come"),
        ("result.showing.at", 9, "it tells of times that have not come"),
        ("showing.first_tick", 9, "the pile that was shown is not the one on the table"),
        (
            "ends_at",
            None,
            "it must say when time runs out if, and only if, the rules have a time_limit",
        ),
        (
            "result.stragglers",
            [4],
            "its race has no winner, or waits for a seat that does not exist",
        ),
        (
            "result.race.timings.0.action",
            {"kind": "leave", "seat": 0},
            "Leave(seat=0) cannot be in a race at this table",
        ),
        ("held.0.timing.action.seen", 4, "it holds an action that was aimed at another pile"),
    ],
)
def test_a_snapshot_whose_times_make_no_sense_says_how(key, value, words):
    place = snapshot = mid_race().snapshot()
    *steps, last = (int(step) if step.isdigit() else step for step in f"times.{key}".split("."))
    for step in steps:
        place = place[step]
    place[last] = value
    assert refusal(Referee.restore, snapshot) == f"cannot restore this snapshot: {words}"


def test_settings_at_their_limits_are_restored():
    referee = Referee(GAME, now=0, lag={0: 0.3}, collect_after=0, play_after=0.001)
    assert Referee.restore(referee.snapshot(), game=GAME) == referee
