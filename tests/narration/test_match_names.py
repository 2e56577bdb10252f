"""Narration names a match readably."""

import pytest

from slapkit import Game, Rules, State
from slapkit.patterns import Doubles, Flush, OnTop, Run, Sandwich


@pytest.mark.parametrize(
    ("pattern", "pile", "said", "logged"),
    [
        (OnTop("6 9"), "2C 6H 9S", "6♥ 9♠", ["on_top"]),
        (Sandwich() | Sandwich(2), "7H 7C 2D 7S", "sandwich", ["sandwich"] * 2),
        (Sandwich() & Sandwich(2), "7H 7C 2D 7S", "sandwich", ["sandwich_and_sandwich"]),
        (Run() & Flush(), "2H 3H 4H", "run and flush", ["run_and_flush"]),
        (~Doubles(), "2C 3C", "match", ["not_doubles"]),
        (OnTop("6 9") & ~Flush(), "6H 9S", "6♥ 9♠", ["on_top"]),
        ((Doubles() | Run()) & Flush(2), "2H 2H", "2♥ 2♥", ["doubles_or_run_and_flush"]),
        (OnTop("6 9").named("lucky_pair"), "6H 9S", "lucky pair", ["lucky_pair"]),
    ],
)
def test_a_slap_is_told_in_words_that_a_player_would_use(pattern, pile, said, logged):
    start = State(hands=["2C", "3C"], pile=pile)
    game = Game.from_state(Rules(pattern=pattern), start, names=["Ada", "Bo"]).slap(0)
    assert game.narrate() == (f"Ada slaps the {said} and takes {len(start.pile)} cards.",)
    assert [match.name for match in game.events[0].matches] == logged
