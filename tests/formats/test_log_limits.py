"""Logs at their limits, and the whole of each message about one."""

import json
import os
import sys
from types import SimpleNamespace

import attrs
import pytest

from slapkit import (
    Game,
    InvalidValue,
    LogError,
    LogWarning,
    Recorder,
    dumps,
    load,
    loads,
    read_log,
    save,
)
from slapkit.formats.read_logs import NEWEST
from slapkit.limits import MAX_BYTES
from slapkit.patterns import Joker
from tests.support.helpers import ERS, VERSION, table
from tests.support.plugins import HOUSE_RULES, PLUGINS

GAME = table("7H 2C|7S 9D", "p0 p1 s0")
TEXT = dumps(GAME)
HEADER, FIRST, *_ = TEXT.splitlines(keepends=True)
LIMIT = "a line of a log can be at most 1 MB (1,000,000 bytes)"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def refusal(call, *arguments, **keywords):
    with pytest.raises(InvalidValue) as caught:
        call(*arguments, **keywords)
    return str(caught.value)


def with_events(change):
    entry = json.loads(FIRST)
    return HEADER + json.dumps(entry | {"events": change(entry["events"])}) + "\n"


def with_a_header_of(size):
    spare = size + 1 - len(dumps(Game.from_hands(ERS, ["2C", "3C"], names=["x", "y"])))
    return Game.from_hands(ERS, ["2C", "3C"], names=["x" * (1 + spare), "y"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "line 1: the log is empty"),
        (HEADER[:9], "line 1: the first line is cut short, so no game can be recovered"),
        ("list", "line 1: not a slapkit log: not valid JSON at column 1: Expecting value"),
        ('{"a":}\n', "line 1: not a slapkit log: not valid JSON at column 6: Expecting value"),
        ("[]", 'line 1: not a slapkit log: its first line must have "format": "slapkit-log"'),
        (
            HEADER.replace(VERSION, '"version": 0'),
            "line 1: the version must be a whole number from 1, not 0",
        ),
        (
            HEADER.replace(VERSION, '"version": 99'),
            f"line 1: this log has version 99, and this slapkit reads up to version {NEWEST}: "
            "upgrade slapkit",
        ),
        (
            TEXT[:-9],
            "line 4: the last line is cut short, as by a crash: use recover=True (or --recover) "
            "to get the game up to that line",
        ),
        (
            with_events(lambda events: events[:1]),
            "line 2: the log has no more events, but the rules give the event turn_passed. Either "
            "the file was edited, or a plug-in has changed since it was written",
        ),
        (
            TEXT + TEXT,
            f"line {len(GAME.log) + 2}: a second log begins here, but a file holds one game: "
            "split the file",
        ),
        (
            HEADER + '{"action": {"kind": "collect", "seat": 0}, "events": []}',
            "line 2: the log has a collect by seat 0, but seat 0 cannot collect: nobody is owed "
            "the pile. Either the file was edited, or a plug-in has changed since it was written",
        ),
        (
            HEADER + FIRST.replace("]}", '], "extra": 1}'),
            "line 2: unknown key 'extra': choose from action, events, at, reaction, lag, handicap, "
            "automatic, note, stand_in",
        ),
        (
            dumps(Game.deal(HOUSE_RULES, 2, seed=0)),
            "line 1: these rules need plug-ins of the kinds 'counted_aloud', 'pay_everyone', "
            "'red_seven', 'spade_challenge'. To use parts of your own, pass them in plugins=",
        ),
    ],
    ids=range(13),
)
def test_a_bad_log_says_where_and_why(path, text, words):
    path.write_text(text)
    assert refusal(loads, text) == words
    assert refusal(load, path) == f"{path}, {words}"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: loads(3), "a log must be text, not 3"),
        (lambda: dumps(3), "the game must be a Game, not 3"),
        (lambda: save(3, "unwritten"), "the game must be a Game, not 3"),
        (lambda: Recorder("unwritten").record(3), "the game must be a Game, not 3"),
        (lambda: dumps(GAME, since=-1), "since must be at least 0, not -1"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    assert refusal(call) == words


def test_a_log_in_another_encoding_is_told_to_be_saved_again(path):
    path.write_text(TEXT, encoding="utf-16")
    assert refusal(load, path) == f"{path}: not UTF-8 text (invalid start byte): save it as UTF-8"


def test_a_number_too_long_to_read_is_a_log_error():
    with pytest.raises(LogError, match=r"^line 2: .*digits"):
        loads(HEADER + "9" * 5000)


def test_a_cut_log_is_read_only_on_request_and_with_a_warning(path):
    path.write_text(TEXT[:-9])
    assert refusal(read_log, path) == refusal(load, path)
    with pytest.warns(LogWarning) as caught:  # noqa: PT031
        assert read_log(path, recover=True).entries == tuple(GAME.rewind().log)
        assert load(path, recover=True) == loads(TEXT[:-9], recover=True) == GAME.rewind()
    words = "line 4: the last line was cut short, and is left out"
    assert [str(each.message) for each in caught] == [f"{path}, {words}"] * 2 + [words]


def test_the_warning_about_a_cut_log_points_at_the_caller():
    with pytest.warns(LogWarning) as caught:
        loads(TEXT[:-9], recover=True)
    assert caught[0].filename == __file__


def test_a_line_may_be_as_long_as_the_limit_and_no_longer():
    longest = dumps(game := with_a_header_of(MAX_BYTES))
    assert loads(longest) == loads(longest.rstrip()) == game
    for longer in (" " + longest, longest.replace("xx", "xé", 1)):
        assert refusal(loads, longer) == f"line 1: {LIMIT}"
    assert refusal(dumps, with_a_header_of(MAX_BYTES + 1)) == (
        f"cannot store this game: {LIMIT}, and one would be 1,000,001"
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("kept", [1, 40])
def test_a_recorder_drops_a_cut_line_and_nothing_else(path, line_end, kept):
    whole = (HEADER + FIRST).replace("\n", line_end)
    path.write_bytes((whole + FIRST[:kept]).encode())
    Recorder(path).record(GAME)
    assert path.read_bytes().decode() == whole + dumps(GAME, since=1)


def test_a_recorder_drops_the_longest_of_cut_lines(path):
    path.write_text(HEADER + "{".ljust(MAX_BYTES))
    Recorder(path).record(GAME)
    assert path.read_text() == TEXT


@pytest.mark.parametrize("held", ["", HEADER, HEADER.rstrip()], ids=["empty", "ended", "unended"])
def test_a_recorder_adds_a_line_end_only_where_one_is_missing(path, held):
    path.write_text(held)
    Recorder(path).record(GAME)
    assert path.read_text() == TEXT


def test_a_recorder_goes_on_in_a_log_that_has_plug_ins(path):
    save(game := Game.deal(HOUSE_RULES, 2, seed=0), path)
    Recorder(path).record(game.play(0))
    assert load(path, plugins=PLUGINS) == game.play(0)


def test_a_recorder_says_where_a_file_parts_from_its_game(path):
    save(GAME, path)
    record, advice = (
        Recorder(path).record,
        "record in another file, or replace this one with save()",
    )
    assert refusal(record, table("2C|3C")) == (
        f"{path}, line 1: this is the log of another game: {advice}"
    )
    assert refusal(record, GAME.rewind()) == (
        f"{path}, line 4: the game does not have this entry: {advice}"
    )


def test_a_failed_save_names_the_file_that_was_asked_for(path):
    with pytest.raises(FileNotFoundError) as caught:
        save(GAME, path / "inside")
    assert str(caught.value) == f"[Errno 2] No such file or directory: {str(path / 'inside')!r}"


def test_a_read_only_file_gives_the_systems_own_error(path):
    path.touch(0o555)
    with pytest.raises(PermissionError, match=r"^\[Errno 13\] Permission denied: "):
        save(GAME, path)


@pytest.mark.parametrize("stream", ["__stdout__", "__stderr__"])
def test_saving_to_the_file_that_output_goes_to_keeps_what_is_printed(path, monkeypatch, stream):
    with path.open("w") as output:
        monkeypatch.setattr(sys, stream, output)
        print("before", file=output)
        save(GAME, path)
        assert path.read_text() == "before\n" + TEXT


def test_saving_needs_no_standard_streams(path, monkeypatch):
    (closed := path.open("w")).close()
    monkeypatch.setattr(sys, "__stdout__", None)
    monkeypatch.setattr(sys, "__stderr__", closed)
    save(GAME, path)
    assert load(path) == GAME


def test_a_file_is_saved_even_if_its_owner_and_its_folder_are_out_of_reach(path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    path.touch()
    monkeypatch.setattr(os, "chown", refuse, raising=False)
    monkeypatch.setattr(os, "open", refuse)
    save(GAME, path)
    monkeypatch.undo()
    assert load(path) == GAME


@attrs.frozen
class Seeded(Joker):
    seed: int = 2**60


def test_a_plug_ins_large_number_is_kept_in_a_version_1_log():
    game = table("2C|3C", pattern=Seeded() | Joker())
    text = dumps(game).replace(VERSION, '"version": 1')
    assert loads(text, plugins=[Seeded]) == game


def test_a_header_that_is_nested_too_deep_is_refused(path):
    path.write_text(HEADER.replace('"rules": {', '"rules": {"a": ' + "[" * 60 + "]" * 60 + ", "))
    assert refusal(read_log, path).endswith("line 1: nested more than 50 deep, which is the limit")


def test_text_with_only_carriage_returns_loads():
    assert loads(TEXT.replace("\n", "\r")) == GAME


def test_bad_json_is_placed_by_its_column_in_the_whole_line():
    assert refusal(loads, HEADER + FIRST.replace("]}", "]]")).startswith(
        f"line 2: not valid JSON at column {len(FIRST) - 1}: "
    )


def test_a_recorder_does_not_wait_for_the_disk_unless_asked(path, monkeypatch):
    save(GAME.rewind(), path)
    monkeypatch.setattr(os, "fsync", pytest.fail)
    Recorder(path).record(GAME)
    assert path.read_text() == TEXT


def test_saving_works_when_the_descriptor_of_a_standard_stream_is_gone(path, monkeypatch):
    path.touch()
    monkeypatch.setattr(sys, "__stdout__", SimpleNamespace(fileno=lambda: -1))
    save(GAME, path)
    assert load(path) == GAME
