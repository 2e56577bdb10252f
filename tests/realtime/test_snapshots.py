"""Snapshots as stored data. `test_referee_machine.py` restores one before every call."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slapkit import Game, InvalidValue, Play, Referee, Slap, SlapkitError, dumps, presets
from tests.support.damage import damaged_data
from tests.support.helpers import ROOT, endless, table
from tests.support.plugins import HOUSE_RULES, PLUGINS

FIXTURES = ROOT / "tests/fixtures/snapshots-v1"


def mid_race():
    """Return a referee with a settled race behind it, and a race for the last hand under way."""
    game = table(
        "7H 2C 3C|7S 2D 5D|9S 9H 4H|KS KH 4S", "p0 p1", presets.irish_snap(), time_limit=90
    )
    referee = Referee(game, now=0, lag={3: 0.25}, collect_after=2, play_after=9, slap_window=0.5)
    for seat in (1, 2, 3):
        referee = referee.submit(Slap(seat, seen=2), at=0.5, reaction=0.5)
    referee = referee.submit(Play(0, seen=3), at=1).submit(Play(1, seen=4), at=2)
    referee = referee.submit(Slap(2, seen=5), at=2.25).submit(Slap(0, seen=1), at=2.5)
    return referee.submit(Slap(1, seen=5), at=2.625, reaction=0.625)


def test_a_version_1_snapshot_plays_on():
    referee = Referee.restore(json.loads((FIXTURES / "referee.json").read_text("utf-8")))
    assert (referee.race.loser, referee.deadline, referee.time_left) == (0, 2.875, 87.375)
    referee = referee.submit(Slap(3, seen=5), at=2.75, reaction=0.5).advance(3)
    assert [timing.action.seat for timing in referee.race.timings] == [2, 3, 1]
    assert referee.race.loser == 0


def test_a_game_supplies_the_history():
    referee = mid_race()
    assert Referee.restore(referee.snapshot(), game=referee.game) == referee
    assert len(Referee.restore(referee.snapshot()).game.log) == 0


def test_a_game_in_another_position_is_refused():
    referee = mid_race()
    game = referee.game
    renamed = Game.from_state(game.rules, game.state, names=["a", "b", "c", "d"])
    changed = Game.from_state(game.rules.evolve(time_limit=5), game.state)
    for other in (game.rewind(2), renamed, changed):
        with pytest.raises(InvalidValue, match="not in the snapshot's position"):
            Referee.restore(referee.snapshot(), game=other)


def test_a_snapshot_does_not_grow_with_the_game():
    early, late = (json.dumps(Referee(endless(n), now=0).snapshot()) for n in (12, 3012))
    assert len(late) - len(early) < 12  # The tick has more digits.


def test_plugins_are_named_or_come_with_the_game():
    referee = Referee(Game.deal(HOUSE_RULES, 2), now=0)
    assert Referee.restore(referee.snapshot(), plugins=PLUGINS) == referee
    assert Referee.restore(referee.snapshot(), game=referee.game) == referee
    with pytest.raises(InvalidValue, match=r"need plug-ins of the kinds 'counted_aloud'"):
        Referee.restore(referee.snapshot())


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("format", "slapkit-log", "not what a referee's snapshot"),
        ("version", 99, "upgrade slapkit"),
        ("version", True, "has version True"),
        ("names", ["Ada"], "4 seats but 1 name"),
        ("times.lag", [0], "each seat needs an allowance"),
        ("times.lag", [0, 0, 0, 9], "each seat needs an allowance"),
        ("times.play_after", 0, "too short"),
        ("times.collect_after", -1, "too short"),
        ("times.slap_window", -1, "too short"),
        ("times.play_after", 1e308, "too large"),
        ("times.handicaps", [-1], "each handicap"),
        ("times.held.0.timing.credited", -1, "less than no time"),
        ("times.now", 2.125, "times that have not come"),
        ("times.showing.last_tick", 6, "not the one on the table"),
        ("times.ends_at", None, "when time runs out"),
        ("times.result.race.timings", [], "no winner"),
        ("times.result.stragglers", [4], "does not exist"),
        ("times.held.0.timing.action.seat", 4, "cannot be in a race"),
        ("times.held.0.timing.action.seen", 4, "aimed at another pile"),
        ("times.running.0.action", {"kind": "leave", "seat": 0}, "cannot be in a race"),
        ("times.paused", "no", "times.paused: expected true or false"),
    ],
)
def test_damage_is_named(key, value, words):
    place = snapshot = mid_race().snapshot()
    *steps, last = key.split(".")
    for step in steps:
        place = place[int(step) if step.isdigit() else step]
    place[last] = value
    with pytest.raises(InvalidValue, match=f"cannot restore this snapshot: .*{words}"):
        Referee.restore(snapshot)


def test_json_text_is_told_to_be_read_first():
    with pytest.raises(InvalidValue, match=r"json\.loads"):
        Referee.restore(json.dumps(mid_race().snapshot()))


@given(st.data())
def test_any_damage_is_a_clear_error_or_a_referee_that_works(data):
    try:
        referee = Referee.restore(data.draw(damaged_data(mid_race().snapshot())))
    except SlapkitError:
        return
    later = referee.advance(referee.now + 60)
    assert Referee.restore(later.snapshot()).game.state == later.game.state


def test_since_gives_only_the_later_entries():
    game = table("7H 2C|7S 9D", "p0 p1 s0")
    lines = dumps(game).splitlines(keepends=True)
    assert [dumps(game, since=n) for n in (0, 2, 3)] == ["".join(lines[1:]), lines[3], ""]
    with pytest.raises(InvalidValue, match="since must be at most 3"):
        dumps(game, since=4)
