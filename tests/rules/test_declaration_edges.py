"""Declarations of parts that are joined, subclassed or only partly known."""

from random import Random

import attrs
import pytest

from slapkit import Penalty, RulesError, Taken, presets
from slapkit.bots import HumanLike
from slapkit.challenges import FaceCards
from slapkit.effects import For, Lock, Reverse
from slapkit.patterns import Anywhere, Doubles, Flush, Run
from slapkit.state import Challenge
from slapkit.testing import RulesCheckFailed, check_rules
from slapkit.triggers import OnPileWon
from tests.support.helpers import ERS, table
from tests.support.twins import undeclared


def test_a_policy_that_starts_its_own_challenges_stays_on_the_sheet_with_no_face_cards():
    class TwosToo(FaceCards):
        """A two starts a challenge, as a face card does."""

        def after_play(self, flip):
            return Challenge(flip.seat, 1) if flip.card.rank == "2" else super().after_play(flip)

    assert "A two starts a challenge" in ERS.evolve(challenge=TwosToo(), pack="2 3 4").describe()


def test_one_side_with_cards_is_enough_to_know_that_a_joined_pattern_is_no_condition():
    unknown = undeclared(Flush)()
    assert (Doubles() & unknown).is_condition is False
    assert (Anywhere("K") & unknown).is_condition is None


def test_a_bot_takes_as_long_to_see_a_condition_as_to_see_the_way_in_which_it_is_met():
    def delay(pattern):
        game = table("2H 4D 9C|3S 9D", "p0 p1 p0", presets.snap(), pattern=pattern)
        return HumanLike().decide(game.view(1), Random(1)).delay

    either = Doubles() | Run()
    assert delay(either.as_condition()) == delay(either) == delay(Run())


def test_a_trigger_cannot_promise_an_exact_answer_and_leave_its_effects_open():
    class Vague(OnPileWon):
        possible_effects = (Reverse(), ...)
        fires_on = tuple(Taken)
        fires_if = True

    with pytest.raises(RulesError, match="fires_if in Vague must be"):
        ERS.evolve(triggers=[Vague(Reverse())])


@attrs.frozen
class LocksTheVictim(Penalty):
    has_victim = False

    def sanctions(self, foul):
        return [] if foul.against is None else [For(foul.against, Lock())]


def test_check_rules_finds_a_victim_who_is_named_only_in_a_for():
    with pytest.raises(RulesCheckFailed, match="a declaration is false: has_victim of Locks"):
        check_rules(ERS.evolve(wrong_slap=LocksTheVictim()), games=3, max_actions=40)
