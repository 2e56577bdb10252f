"""Narration names a match readably."""

import pytest

from slapkit import Game, Rules, State, narrate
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
        (
            (Doubles() | Run()) & Flush(2),
            "2H 2H",
            "doubles and flush",
            ["doubles_or_run_and_flush"],
        ),
        (OnTop("6 9") & ~~OnTop("6 9"), "6H 9S", "6♥ 9♠", ["on_top"]),
        (OnTop("9") & Flush(2), "6S 9S", "6♠ 9♠", ["on_top_and_flush"]),
        (OnTop("6 9").named("lucky_pair"), "6H 9S", "lucky pair", ["lucky_pair"]),
    ],
)
def test_a_slap_is_told_in_words_that_a_player_would_use(pattern, pile, said, logged):
    start = State(hands=["2C", "3C"], pile=pile)
    game = Game.from_state(Rules(pattern=pattern), start, names=["Ada", "Bo"]).slap(0)
    assert game.narrate() == (f"Ada slaps the {said} and takes {len(start.pile)} cards.",)
    assert [match.name for match in game.events[0].matches] == logged


@pytest.mark.parametrize(("pattern", "said"), [(OnTop("7 7"), "7♥ 7♠"), (Doubles(), "doubles")])
def test_with_no_rules_to_ask_a_match_is_told_by_its_name_or_its_cards(pattern, said):
    game = Game.from_state(Rules(pattern=pattern), State(hands=["2C", "3C"], pile="7H 7S")).slap(0)
    assert narrate(game.events, ["Ada", "Bo"]) == (f"Ada slaps the {said} and takes 2 cards.",)
