import sys
import time

import pytest

from slapkit import Game, Host, Leave, presets, save
from slapkit.cli import main
from slapkit.effects import Score
from slapkit.patterns import Count
from slapkit.triggers import OnPileWon
from tests.support.helpers import ERS, SLAPPY

START = Game.from_hands(ERS, ["2C 5D 7H", "9D 4C 3S"], names=["Ada", "Bo"])


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    """Replay a game, with each wait written among the lines instead of being waited."""
    monkeypatch.setattr(time, "sleep", lambda seconds: print(f"[{seconds:g} s]"))

    def run(game, *options):
        save(game, path := tmp_path / "game.jsonl")
        status = main(["replay", str(path), *options])
        out, err = capsys.readouterr()
        return status, out.splitlines()[3:], err

    return run


def hosted(game):
    host = Host(game, now=100, play_after=4, slap_window=0)
    host.submit(host.game.moves[0].aimed_at(game.state.tick), at=101)
    host.advance(105)
    host.pause(106)
    host.resume(900)
    host.submit(Leave(0), at=901, note="lost \x1b[2J connection")
    return host.game


def test_a_timed_log_is_told_at_its_own_pace_with_notes_and_no_pauses(replay):
    assert replay(hosted(START), "--speed", "2")[:2] == (
        0,
        [
            "Ada plays 2♣.",
            "[2 s]",
            "Bo plays 9♦. (This move was automatic.)",
            "[1 s]",
            "Ada leaves the game. Ada burns 2 cards. "
            "Bo is the only player left, and wins the game. (Note: lost \\x1b[2J connection)",
        ],
    )


def test_without_a_speed_nothing_waits(replay):
    assert not any(line.startswith("[") for line in replay(hosted(START))[1])


def test_actions_from_before_the_game_was_hosted_are_told_at_once(replay):
    lines = replay(hosted(START.play(0).play(1)), "--speed", "1")[1]
    assert lines[:4] == ["Ada plays 2♣.", "Bo plays 9♦.", "Ada plays 5♦.", "[4 s]"]


def test_lines_are_flushed_before_each_wait(replay, monkeypatch):
    monkeypatch.setattr(sys.stdout, "flush", lambda: sys.stdout.write("[flush]\n"))
    assert replay(hosted(START), "--speed", "1")[1][1:3] == ["[flush]", "[4 s]"]


def test_a_tiny_speed_asks_for_no_more_than_sleep_can_take(replay):
    assert "[1e+06 s]" in replay(hosted(START), "--speed", "1e-320")[1]


def test_a_log_with_no_times_cannot_have_a_speed(replay):
    status, lines, error = replay(START.play(0), "--speed", "1")
    assert (status, lines) == (1, [])
    assert "game.jsonl has no times, which only a Host records: replay it without --speed" in error


def test_an_action_aimed_at_a_future_pile_is_not_called_late(replay):
    game = START.play(0).slap(1, seen=0).slap(1, seen=2)
    assert replay(game)[1][1:3] == [
        "Bo is too late: the pile has changed.",
        "Bo is ignored, for aiming at a pile that does not exist yet.",
    ]


def test_replay_calls_and_shows_cards_by_their_names(replay):
    rules = SLAPPY.evolve(pattern=Count(), card_names={"A": "taco", "9": "cat"})
    game = Game.from_hands(rules, ["9C 5D", "AD 4C"], names=["Ada", "Bo"]).play(0)
    assert replay(game, "--seat", "0")[1][:2] == [
        "    Ada sees taco at the front of Bo's hand.",
        '"taco!" Ada plays cat.',
    ]


def test_replay_counts_own_piles_and_shows_the_points_and_the_cards_that_stay(replay):
    rules = presets.classic_snap().evolve(points_to_win=5, triggers=[OnPileWon(Score())])
    game = Game.from_hands(rules, ["7H 2C", "9S 3C", "7D 4C"], names=["Ada", "Bo", "Cy"])
    assert replay(game.play(0).play(1).play(2).slap(0))[1][5:8] == [
        "    Cards: Ada 3, Bo 2, Cy 1",
        "    Points: Ada 1, Bo 0, Cy 0",
        "    Showing: Bo has 9♠",
    ]
