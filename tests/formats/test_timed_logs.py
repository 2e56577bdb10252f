"""Times in the log: what a host stamps, and that nothing loses it."""

import json

import pytest

from slapkit import (
    Host,
    InvalidValue,
    Leave,
    LogError,
    Play,
    Recorder,
    Referee,
    Slap,
    dumps,
    load,
    loads,
    read_log,
    save,
    summary,
)
from slapkit.formats.read_logs import NEWEST
from slapkit.patterns import Doubles, Sandwich
from tests.support.helpers import ROOT, table

START = table("7H 2C 5D|7S 4D 9C|2H 8C", pattern=Doubles() | Sandwich())


def hosted():
    host = Host(START, now=50, lag={0: 0.25}, handicaps={1: 0.25}, play_after=5)
    host.submit(Play(0, seen=0), at=51)
    host.submit(Play(1, seen=1), at=52)
    host.submit(Slap(1, seen=2), at=52.25, reaction=0.25)
    host.submit(Slap(0, seen=2), at=52.5, reaction=0.375)
    host.submit(Slap(2, seen=2), at=52.75)
    host.advance(58, catch_up=True)
    host.submit(Leave(2), at=59, note="Zoë's train came")
    return host.game


def test_each_line_has_its_times_and_no_others():
    header, *lines = map(json.loads, dumps(hosted()).splitlines())
    assert (header["version"], header["timed"]) == (NEWEST, True)
    assert [{key: line[key] for key in list(line)[2:]} for line in lines] == [
        {"at": 1},
        {"at": 2},
        {"at": 2.5, "reaction": 0.375, "lag": 0.125},
        {"at": 2.5, "reaction": 0.25, "handicap": 0.25},
        {"at": 2.75, "reaction": 0.75},
        {"at": 7.75, "automatic": True},  # The host waited for a move that could be on its way.
        {"at": 9, "note": "Zoë's train came"},
    ]


def test_times_survive_every_way_of_keeping_a_game(tmp_path):
    game, path = hosted(), tmp_path / "game.jsonl"
    save(game, path)
    assert tuple(load(path).log) == read_log(path).entries == tuple(game.log)
    for actions in range(len(game.log) + 1):
        earlier = game.rewind(actions)
        assert dumps(earlier) + dumps(game, since=len(earlier.log)) == dumps(game)
        assert dumps(loads(dumps(earlier))) == dumps(earlier)
    recorder = Recorder(tmp_path / "recorded.jsonl")
    for moment in game.replay():
        recorder.record(moment)
    assert (tmp_path / "recorded.jsonl").read_text() == dumps(game)


def test_a_timed_log_is_verified_like_any_other():
    with pytest.raises(LogError, match="line 2: in the event played"):
        loads(dumps(hosted()).replace('"card": "7H"', '"card": "8H"'))


@pytest.mark.parametrize("time", ['"at": -1.0', '"at": "soon"', '"at": 1e999', '"note": "x"'])
def test_a_bad_time_is_refused_with_its_line(time):
    with pytest.raises(LogError, match=r"line 2: .*at"):
        loads(dumps(hosted()).replace('"at": 1.0', time))


def test_a_bare_referee_stamps_nothing():
    referee = Referee(START, now=0).submit(Play(0, seen=0), at=1)
    assert dumps(referee.game) == dumps(START.play(0, seen=0))
    with pytest.raises(InvalidValue, match="only a timed log keeps notes"):
        referee.submit(Leave(0), at=2, note="bye")


@pytest.mark.parametrize("name", ["logs-v1/ers", "logs-v2/host"])
@pytest.mark.parametrize("same_recorder", [False, True])
def test_a_host_records_on_in_an_older_log(name, same_recorder, tmp_path):
    lines = (ROOT / f"tests/fixtures/{name}.jsonl").read_text().splitlines(keepends=True)
    (path := tmp_path / "game.jsonl").write_text("".join(lines[:9]))
    old, recorder = load(path), Recorder(path)
    if same_recorder:
        recorder.record(old)
    host = Host(old, now=0, play_after=1)
    host.advance(3, catch_up=True)
    recorder.record(host.game)
    assert (load(path), read_log(path).header.version) == (host.game, NEWEST)
    assert path.read_text().splitlines(keepends=True)[1:9] == lines[1:9]
    assert loads("".join(lines[:9]) + dumps(host.game, since=8)) == host.game
    assert host.game.log[-1].at == 3


def test_a_recorder_does_not_take_other_times_for_the_same_game(tmp_path):
    save(hosted(), path := tmp_path / "game.jsonl")
    with pytest.raises(LogError, match="does not have this entry"):
        Recorder(path).record(loads(dumps(hosted()).replace('"at": 1.0', '"at": 1.5')))


def test_a_summary_has_reactions_by_pattern_and_the_cards_held():
    seats = summary(hosted()).seats
    assert [dict(seat.reactions) for seat in seats] == [
        {"doubles": (time,)} for time in (0.375, 0.25, 0.75)
    ]
    assert [seat.cards for seat in seats] == [3, 2, 0]


@pytest.mark.parametrize(
    ("hands", "script", "missed"),
    [
        ("7H 2C|7S 4D|9C 8C", "p0 p1 p2", [1, 1, 1]),
        ("7H 2C|7S 4D|7C 8C", "p0 p1 p2", [0, 0, 0]),
        ("7H 2C 3C|7S 4D|7C 8C", "p0 p1 p2 p0", [1, 1, 1]),
        ("7H|7S 4D|9C 8C", "p0 p1 p2", [0, 1, 1]),
        ("7H 2C|7S 4D|9C 8C", "p0 p1 s2 p2", [0, 0, 0]),
    ],
)
def test_a_summary_counts_a_covered_match_once_for_those_who_could_slap(hands, script, missed):
    seats = summary(table(hands, script, pattern=Doubles())).seats
    assert ([seat.missed for seat in seats], seats[0].reactions) == (missed, ())
