import itertools
import random
import textwrap

import attrs
import pytest
from hypothesis import Phase, find, given, settings

from slapkit import (
    Challenge,
    ChallengePolicy,
    Match,
    Pattern,
    Pay,
    Penalty,
    Place,
    presets,
    testing,
)
from slapkit.events import DuelWon, OpenMatchWon, Pooled, Refilled, Scored
from slapkit.testing import RulesCheckFailed, check_rules
from tests.support.helpers import ERS, SLAPPY, of_kind
from tests.support.plugins import HOUSE_RULES

CALLS = itertools.count()
DICE = random.Random(0)


@attrs.frozen
class EveryThirdLook(Pattern):
    def matches(self, pile):
        return (Match(self.name, [0]),) if next(CALLS) % 3 == 0 else ()


@attrs.frozen
class RandomFine(Penalty):
    def sanctions(self, foul):
        return [Pay(DICE.randint(1, 3), Place.BURNED)]


@attrs.define(unsafe_hash=True)
class KeepsCount(ChallengePolicy):
    cards: int = 0

    def after_play(self, flip):
        self.cards += 1


@attrs.frozen
class ForgetsJokers(Pattern):
    def matches(self, pile):
        return (Match(self.name, [0]),) if pile[-1].rank.number > 12 else ()


@attrs.frozen
class AssumesAVictim(Penalty):
    def sanctions(self, foul):
        return [Pay(1, foul.against + 0)]


@attrs.frozen
class OffByOne(Pattern):
    def matches(self, pile):
        return (Match(self.name, [len(pile)]),) if len(pile) > 2 else ()


@attrs.frozen
class ChallengesTheGone(ChallengePolicy):
    def after_play(self, flip):
        return Challenge(0, 1) if flip.card.rank == "A" else None


class NotAttrs(Pattern):
    def __init__(self, size):
        self.size = size

    def matches(self, pile):
        return ()


@pytest.mark.parametrize(
    ("changes", "words", "reproduces"),
    [
        ({"pattern": EveryThirdLook()}, "impure", None),
        ({"wrong_slap": RandomFine()}, "impure", None),
        ({"challenge": KeepsCount()}, "impure", None),
        ({"pattern": ForgetsJokers(), "jokers": 2}, "TypeError", TypeError),
        ({"missed_slap": AssumesAVictim()}, "TypeError", TypeError),
        ({"pattern": OffByOne()}, "outside a pile", ValueError),
        ({"challenge": ChallengesTheGone()}, "not in play", ValueError),
        ({"pattern": NotAttrs(3)}, "does not survive a save and a load", None),
    ],
)
def test_a_broken_plug_in_is_caught_with_a_short_game(changes, words, reproduces):
    rules = ERS.evolve(**changes)
    with pytest.raises(RulesCheckFailed, match=words) as caught:
        check_rules(rules)
    code = textwrap.dedent(str(caught.value).rpartition(":\n")[2])
    assert "Game.deal" in code
    assert code.count("game.apply") <= 20
    if reproduces:
        with pytest.raises(reproduces):
            exec(code, {"rules": rules})


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("rules", [HOUSE_RULES, *(make() for make in presets.ALL.values())])
def test_sound_rules_pass(rules):
    assert check_rules(rules, games=12) is None


@given(testing.piles(min_size=2, max_size=4, jokers=False), testing.games(SLAPPY, max_players=3))
def test_strategies_keep_to_their_arguments(pile, game):
    assert 2 <= len(pile) <= 4
    assert all(card.suit for card in pile)
    assert (game.rules, len(game.names) <= 3) == (SLAPPY, True)


def test_games_include_challenges_and_fouls():
    assert find(testing.games(ERS), lambda game: game.state.challenge and game.state.fouls).log


@given(testing.games())
def test_by_default_a_game_needs_nothing_newer_than_one_pile(game):
    assert not any([game.rules.own_piles, game.rules.points_to_win, game.rules.card_names])


@pytest.mark.parametrize("kind", [DuelWon, OpenMatchWon, Pooled, Refilled, Scored])
def test_when_asked_games_reach_every_event_of_own_piles(kind):
    games = testing.games(testing.rules(allow_own_piles=True))
    first_found = settings(max_examples=2000, phases=[Phase.generate], derandomize=True)
    assert find(games, lambda game: of_kind(game.history(), kind), settings=first_found).log


@attrs.frozen
class AssumesAPool(Penalty):
    def sanctions(self, foul):
        return [Pay(foul.state.pool[-1].rank.number, Place.BURNED)]


def test_a_plug_in_is_checked_under_own_piles():
    with pytest.raises(RulesCheckFailed, match="IndexError"):
        check_rules(presets.classic_snap().evolve(wrong_slap=AssumesAPool()), games=3)
