import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slapkit import (
    Game,
    LogError,
    LogWarning,
    Recorder,
    dumps,
    load,
    loads,
    read_log,
    save,
    testing,
)
from slapkit.bots import HumanLike, autoplay
from slapkit.formats.read_logs import NEWEST
from slapkit.patterns import predicate
from slapkit.penalties import Burn
from tests.support.damage import damaged_bytes, damaged_data
from tests.support.helpers import ERS, ROOT, VERSION, endless, played_at_random, python, table
from tests.support.plugins import HOUSE_RULES, PLUGINS

GAME = table("KC 2C 3C|4D 5D 6D", "p0 s1 p1 s0", wrong_slap=Burn())
TEXT = dumps(GAME)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@given(testing.games(testing.rules(allow_own_piles=True)), st.integers(0, 60))
@settings(max_examples=60)
def test_every_game_round_trips_and_begins_with_its_earlier_moments(game, back):
    text = dumps(game)
    loaded = loads(text)
    assert (loaded, loaded.state, dumps(loaded)) == (game, game.state, text)
    assert text.startswith(dumps(game.rewind(min(back, len(game.log)))))


def test_a_game_from_any_position_with_any_names_round_trips(path):
    game = Game.from_state(GAME.rules, GAME.state, names=["Zoë\u2028\n", "\ud800"]).play(1)
    save(game, path)
    assert load(path) == game


def test_a_game_saved_in_a_challenge_plays_on_to_the_same_end_in_another_process(path):
    games = autoplay(Game.deal(ERS, 3, seed=4), [HumanLike()] * 3, seed=4)
    middle = next(game for game in games if len(game.log) > 50 and game.state.challenge)
    save(middle, path)
    code = """if True:
        import sys, slapkit
        from slapkit.bots import HumanLike, autoplay
        *_, end = autoplay(slapkit.load(sys.argv[1]), [HumanLike()] * 3, seed=9)
        print(slapkit.dumps(end), end="")
    """
    *_, end = autoplay(middle, [HumanLike()] * 3, seed=9)
    assert end.over
    assert python("-c", code, path).stdout == dumps(end)


def test_a_changed_event_names_the_line_and_both_sides():
    with pytest.raises(
        LogError, match=r"line 2: in the event played, the log has .KD. for card, but .*KC"
    ):
        loads(TEXT.replace('"card": "KC"', '"card": "KD"'))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (VERSION, '"version": 99, "novelty": 1', "version 99.*upgrade"),
        (VERSION, '"version": true', "whole number"),
        ("slapkit-log", "other", "not a slapkit log"),
        ('"turn": 0', '"turn": 9', "line 1.*no sense"),
        ('"burn"', '"os.system"', "line 1: wrong_slap: unknown penalty kind 'os.system'"),
        (
            '"kind": "play", "seat": 0, "source": null',
            '"kind": "collect", "seat": 0',
            "line 2.*owed",
        ),
        ('"seat": 1}', '"seat": true}', r"line 2: events\[2\].seat"),
        ('"chances": 3', '"chances": 3, "chances": 3', "line 2.*twice"),
        ('"chances": 3', '"chances": ', "line 2: not valid JSON"),
        ('"chances": 3', '"chances": ' + "[" * 60 + "]" * 60, "line 2.*50 deep"),
        ('"chances": 3', '"chances": ' + "[" * 100_000, "line 2.*50 deep"),
        ('"chances": 3', '"chances": 3' + " " * 1_000_000, "line 2.*1 MB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_log_is_refused_even_when_recovering(old, new, words):
    assert old in TEXT
    with pytest.raises(LogError, match=words):
        loads(TEXT.replace(old, new, 1), recover=True)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        "\n" + TEXT.replace("\n", "\n \n"),
        TEXT.rstrip(),
    ],
    ids=["mark", "windows", "blank lines", "no last line end"],
)
def test_a_log_as_an_editor_saves_it_loads_and_can_be_recorded_in(path, text):
    path.write_bytes(text.encode())
    assert load(path) == loads(text) == GAME
    Recorder(path).record(GAME.play(1))
    assert load(path) == GAME.play(1)


@pytest.mark.slow
def test_a_log_cut_at_any_byte(path):
    for cut in range(len(TEXT)):
        path.write_text(TEXT[:cut])
        whole_lines = TEXT[: cut + 1].count("\n")
        if whole_lines == 0:
            with pytest.raises(LogError, match=r"empty|first line is cut short"):
                load(path, recover=True)
            continue
        if "\n" in TEXT[cut - 1 : cut + 1]:
            game = load(path)
        else:
            with pytest.raises(LogError, match=f"line {whole_lines + 1}.*cut short.*recover=True"):
                load(path)
            with pytest.warns(LogWarning, match="cut short"):
                game = load(path, recover=True)
        assert game == GAME.rewind(len(GAME.log) + 1 - whole_lines)
        Recorder(path).record(GAME)
        assert path.read_text() == TEXT


@pytest.mark.filterwarnings("ignore::slapkit.LogWarning")
def test_a_killed_writer_leaves_a_log_that_recovers_and_goes_on(path):
    code = """if True:
        import sys, slapkit
        game = slapkit.Game.from_hands(slapkit.presets.ers(), ["2C", "3C"]).play(0)
        recorder = slapkit.Recorder(sys.argv[1])
        while True:
            recorder.record(game := game.slap(1))
            if len(game.log) == 200:
                print(flush=True)
    """
    with subprocess.Popen([sys.executable, "-c", code, path], stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.kill()
    game = load(path, recover=True)
    assert len(game.log) >= 200
    Recorder(path).record(game.play(1))
    assert load(path) == game.play(1)


def test_a_recorder_writes_only_what_is_new(path):
    recorder = Recorder(path, sync=True)
    recorder.record(GAME.rewind(2))
    path.write_text(path.read_text().replace("Seat 0", "Marked"))
    for game in (GAME, GAME):
        recorder.record(game)
    assert path.read_text() == TEXT.replace("Seat 0", "Marked")


@pytest.mark.parametrize("other", [GAME.rewind(), GAME.rewind().play(1), table("2C|3C")])
def test_a_recorder_leaves_another_games_log_alone(path, other):
    recorder = Recorder(path)
    recorder.record(GAME)
    for each in (recorder, Recorder(path)):
        with pytest.raises(LogError, match="another file"):
            each.record(other)
    assert path.read_text() == TEXT


def test_a_recorder_leaves_any_other_file_alone(path):
    path.write_text("shopping list")
    with pytest.raises(LogError, match="not a slapkit log"):
        Recorder(path).record(GAME)
    assert path.read_text() == "shopping list"


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (table("2C|3C", pattern=predicate(lambda pile: True).named("x")), "lambda"),
        (Game.from_hands(ERS, ["2C", "3C"], names=["x" * 10**6, "y"]), "1 MB"),
    ],
    ids=["plug-in", "size"],
)
def test_a_save_that_is_refused_leaves_the_old_file_and_nothing_else(path, game, words):
    save(GAME, path)
    with pytest.raises(LogError, match=words):
        save(game, path)
    assert (path.read_text(), list(path.parent.iterdir())) == (TEXT, [path])


@pytest.mark.skipif(os.name != "posix", reason="needs modes and symbolic links")
def test_saving_keeps_a_files_mode_and_follows_a_link(path):
    path.touch(mode=0o600)
    (link := path.with_name("link")).symlink_to(path)
    save(GAME, link)
    assert (path.read_text(), path.stat().st_mode & 0o777) == (TEXT, 0o600)


def test_read_log_needs_no_plug_in_and_runs_no_rule(path):
    game = played_at_random(Game.deal(HOUSE_RULES, ["Ada", "Bo"], seed=1), 30)
    save(game, path)
    assert load(path, plugins=PLUGINS) == game
    with pytest.raises(LogError, match=r"game.jsonl, line 1.*'counted_aloud'"):
        load(path)
    header, entries = read_log(path)
    assert (header.version, header.names, header.start) == (NEWEST, game.names, game.start)
    assert (header.rules["wrong_slap"]["kind"], entries) == ("pay_everyone", tuple(game.log))
    path.write_text(TEXT.replace('"card": "KC"', '"card": "KD"'))
    assert read_log(path).entries[0].events[0].card.code == "KD"


def test_a_built_in_is_never_taken_for_a_missing_plug_in():
    @predicate
    def sandwich(pile):
        return False

    game = table("2C|3C", pattern=sandwich)
    assert loads(dumps(game), plugins=[sandwich]) == game
    with pytest.raises(LogError, match=r"'sandwich'.*plugins="):
        loads(dumps(game))


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_saving_to_a_pipe_does_not_replace_it(path):
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        save(GAME, path)
        assert (pipe.read(), path.is_fifo()) == (TEXT, True)


def test_a_log_that_another_program_respaced_loads_the_same():
    game = GAME.slap(1, seen=10).slap(0, seen=2).leave(0)
    lines = [json.loads(line) for line in dumps(game).splitlines()]
    respaced = [json.dumps(line, separators=(",", ":"), sort_keys=True) for line in lines]
    assert loads("\n".join(respaced)) == loads(dumps(game)) == game


def test_a_long_game_round_trips():
    game = endless(5000)
    assert loads(dumps(game)) == game


@given(st.data())
@settings(max_examples=400)
@pytest.mark.filterwarnings("ignore::slapkit.LogWarning")
def test_a_damaged_log_gives_an_error_or_a_valid_game(tmp_path_factory, data):
    good = (ROOT / "tests/fixtures/logs-v1/slappy.jsonl").read_bytes()
    lines = good.splitlines()
    index = data.draw(st.sampled_from([0, 0, 0, 1, 2, 5, len(lines) - 1]))
    lines[index] = json.dumps(data.draw(damaged_data(json.loads(lines[index])))).encode()
    path = tmp_path_factory.getbasetemp() / "damaged.jsonl"
    path.write_bytes(data.draw(st.just(b"\n".join(lines)) | damaged_bytes(good)))
    with suppress(LogError):
        game = load(path, recover=True)
        assert loads(dumps(game)) == game
        assert read_log(path, recover=True).entries == tuple(game.log)
