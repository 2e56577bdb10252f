"""The parts and options that a game is made of."""

from enum import auto
from typing import Literal, TypedDict

import attrs

from slapkit._support.checks import check_rule
from slapkit._support.fields import at_least, is_flag
from slapkit._support.records import Immutable, Word
from slapkit.challenges import ChallengePolicy, NoChallenge
from slapkit.errors import RulesError
from slapkit.limits import MAX_DECKS, MAX_JOKERS, MAX_SEATS
from slapkit.patterns.base import Pattern, as_pattern
from slapkit.patterns.shortlists import Shortlists, shortlists_for
from slapkit.penalties import NoPenalty, Penalty, as_penalty
from slapkit.state import FoulKind


class Goal(Word):
    """How a game is won. Whatever the goal, the only seat that is not gone wins.

    Attributes:
        ALL_CARDS: Be the only seat with cards when the pile is empty.
        LAST_WITH_CARDS: Be the only seat that has cards or could still win the pile.
    """

    ALL_CARDS = auto()
    LAST_WITH_CARDS = auto()


class Lead(Word):
    """Who plays first after a pile is won.

    Attributes:
        WINNER: The seat that won it.
        IN_TURN: The next seat with cards after the one that played the top card.
    """

    WINNER = auto()
    IN_TURN = auto()


def _name(name: str) -> str:
    return check_rule.text(name, "the name of the rules")


def _policy(policy: ChallengePolicy) -> ChallengePolicy:
    remedy = "use FaceCards() or NoChallenge() from slapkit.challenges"
    return check_rule.instance(policy, "challenge", ChallengePolicy, remedy)  # type: ignore[type-abstract]


def _lead(lead: Lead | str) -> Lead:
    return check_rule.choice(lead, "lead", Lead)


def _goal(goal: Goal | str) -> Goal:
    return check_rule.choice(goal, "goal", Goal)


class Changes(TypedDict, total=False):
    """The keywords of `Rules.evolve`."""

    name: str
    pattern: Pattern
    challenge: ChallengePolicy
    wrong_slap: Penalty
    out_of_turn: Penalty
    missed_slap: Penalty
    slap_in: bool
    lead: Lead | Literal["winner", "in_turn"]
    goal: Goal | Literal["all_cards", "last_with_cards"]
    decks: int
    jokers: int
    hand_size: int | None
    reserve_size: int
    hands_face_out: bool


@attrs.frozen(kw_only=True, repr=False)
class Options(Immutable):
    """The fields of `Rules`, which explains them."""

    name: str = attrs.field(default="custom", converter=_name)
    pattern: Pattern = attrs.field(converter=as_pattern)
    challenge: ChallengePolicy = attrs.field(default=NoChallenge(), converter=_policy)
    wrong_slap: Penalty = attrs.field(default=NoPenalty(), converter=as_penalty)
    out_of_turn: Penalty = attrs.field(default=NoPenalty(), converter=as_penalty)
    missed_slap: Penalty = attrs.field(default=NoPenalty(), converter=as_penalty)
    slap_in: bool = attrs.field(default=False, validator=is_flag)
    lead: Lead = attrs.field(default=Lead.WINNER, converter=_lead)
    goal: Goal = attrs.field(default=Goal.ALL_CARDS, converter=_goal)
    decks: int = attrs.field(default=1, validator=at_least(1, MAX_DECKS))
    jokers: int = attrs.field(default=0, validator=at_least(0, MAX_JOKERS))
    hand_size: int | None = attrs.field(default=None, validator=at_least(1, optional=True))
    reserve_size: int = attrs.field(default=0, validator=at_least(0))
    hands_face_out: bool = attrs.field(default=False, validator=is_flag)

    _shortlists: Shortlists = attrs.field(init=False, eq=False)

    @_shortlists.default
    def _shortlists_for_the_pattern(self) -> Shortlists:
        return shortlists_for(self.pattern)

    def __attrs_post_init__(self) -> None:
        if not self.player_range:
            raise RulesError(
                f"{self._deck_size} cards are too few for two players: "
                "lower hand_size or reserve_size, or add decks"
            )

    @property
    def _deck_size(self) -> int:
        return 52 * self.decks + self.jokers

    @property
    def player_range(self) -> range:
        """The numbers of players that the cards can be dealt to."""
        most = self._deck_size // ((self.hand_size or 1) + self.reserve_size)
        return range(2, min(most, MAX_SEATS) + 1)

    def penalty_for(self, foul: FoulKind) -> Penalty:
        """Return the penalty for a kind of foul, such as the one in a `Fouled` event."""
        penalty: Penalty = getattr(self, check_rule.choice(foul, "a foul", FoulKind))
        return penalty
