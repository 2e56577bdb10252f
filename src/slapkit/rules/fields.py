"""The fields of `Rules`, kept apart because `Rules` and its rule sheet each need the other."""

from collections.abc import Iterable, Mapping
from enum import auto
from typing import Literal, TypedDict

import attrs

from slapkit._support.checks import check, check_rule
from slapkit._support.english import counted
from slapkit._support.frozen import OMIT_DEFAULT, Between, Immutable, Word, at_least, is_flag
from slapkit._support.part import all_parts, check_declarations
from slapkit.card import Card, Cards, CardsLike, Rank, deck, name_in
from slapkit.challenges import ChallengePolicy, NoChallenge
from slapkit.effects import Effect
from slapkit.errors import RulesError
from slapkit.limits import (
    MAX_DECKS,
    MAX_EFFECTS,
    MAX_JOKERS,
    MAX_PACK,
    MAX_SEATS,
    MAX_TRIGGERS,
    MAX_WHOLE,
)
from slapkit.patterns.base import Pattern, as_pattern
from slapkit.patterns.inspecting import single_patterns
from slapkit.penalties import NoPenalty, Penalty, as_penalty
from slapkit.rules.packs import CardNames, as_card_names, as_pack, read_pack, written
from slapkit.state import FoulKind
from slapkit.triggers import Trigger


class Goal(Word):
    """How a game is won. Under any goal, a seat also wins if all the others have gone.

    Attributes:
        ALL_CARDS: Be the only seat with cards when the pile is empty.
        LAST_WITH_CARDS: Be the only seat that has cards or could still win the pile.
        FIRST_OUT: Be the first to get rid of every card.
        SLAP_OUT: Get rid of every card, and then be the first to slap a match.
        ONE_LOSER: A seat that gets rid of every card drops out. Play goes on until one seat is
            left. The first seat that dropped out wins.
    """

    ALL_CARDS = auto()
    LAST_WITH_CARDS = auto()
    FIRST_OUT = auto()
    SLAP_OUT = auto()
    ONE_LOSER = auto()


SHEDDING = frozenset({Goal.FIRST_OUT, Goal.SLAP_OUT, Goal.ONE_LOSER})


class Lead(Word):
    """Who plays first after a pile is won.

    Attributes:
        WINNER: The seat that won it.
        IN_TURN: The next seat with cards after the one that played the top card.
    """

    WINNER = auto()
    IN_TURN = auto()


class Contest(Word):
    """Who takes the cards when there is a match.

    Attributes:
        FIRST_WINS: The first seat to slap wins the pile.
        LAST_TAKES: Everyone must slap. The slowest seat has to pick up the pile.
        WINS_MATCHED: With `own_piles`, the first seat to slap wins only the piles that match.
        DUEL: With `own_piles`, only the seats whose top cards match may slap. The first to slap
            wins the duel, and the loser has to pick up their piles and the pool.
    """

    FIRST_WINS = auto()
    LAST_TAKES = auto()
    WINS_MATCHED = auto()
    DUEL = auto()


class Refill(Word):
    """With `own_piles`, what a seat does when it must play and has no face-down cards.

    Attributes:
        NEVER: Nothing. It has no cards, and its face-up pile stays on the table.
        TURN_OVER: It turns its face-up pile over, and that is its new hand.
        SHUFFLE: It shuffles its face-up pile, and that is its new hand.
    """

    NEVER = auto()
    TURN_OVER = auto()
    SHUFFLE = auto()


class Extras(Word):
    """What happens to the cards that are left over when the hands are equal.

    Attributes:
        DEALT: They are dealt too, so the first seats get one card more.
        PUT_AWAY: They are left out of the game.
        PILE: They start the pile, face up.
    """

    DEALT = auto()
    PUT_AWAY = auto()
    PILE = auto()


def _name(name: str) -> str:
    return check_rule.text(name, "the name of the rules")


def _policy(policy: ChallengePolicy) -> ChallengePolicy:
    remedy = "use FaceCards() or NoChallenge() from slapkit.challenges"
    return check_rule.instance(policy, "challenge", ChallengePolicy, remedy)  # type: ignore[type-abstract]


def _lead(lead: Lead | str) -> Lead:
    return check_rule.choice(lead, "lead", Lead)


def _goal(goal: Goal | str) -> Goal:
    return check_rule.choice(goal, "goal", Goal)


def _contest(contest: Contest | str) -> Contest:
    return check_rule.choice(contest, "contest", Contest)


def _refill(refill: Refill | str) -> Refill:
    return check_rule.choice(refill, "refill", Refill)


def _extras(extras: Extras | str) -> Extras:
    return check_rule.choice(extras, "extras", Extras)


def _triggers(triggers: Iterable[Trigger]) -> tuple[Trigger, ...]:
    listed = check_rule.ordered(triggers, "triggers", MAX_TRIGGERS)
    if sum(isinstance(part, Effect) for part in all_parts(listed)) > MAX_EFFECTS:
        raise RulesError(f"the triggers can hold at most {MAX_EFFECTS:,} effects in all")
    remedy = "use one from slapkit.triggers, such as OnPileWon(Shuffle())"
    return tuple(check_rule.instance(each, "a trigger", Trigger, remedy) for each in listed)  # type: ignore[type-abstract]


def _show(pack: Cards | None) -> str:
    return repr(pack and written(pack))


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
    goal: Goal | Literal["all_cards", "last_with_cards", "first_out", "slap_out", "one_loser"]
    decks: int
    jokers: int
    hand_size: int | None
    reserve_size: int
    hands_face_out: bool
    triggers: Iterable[Trigger]
    contest: Contest | Literal["first_wins", "last_takes", "wins_matched", "duel"]
    slap_when_owed: bool
    blunder: Penalty
    joining: bool
    share_on_leaving: bool
    time_limit: float | None
    pack: CardsLike | Mapping[str, int] | None
    extras: Extras | Literal["dealt", "put_away", "pile"]
    own_piles: bool
    refill: Refill | Literal["never", "turn_over", "shuffle"]
    points_to_win: int | None
    card_names: Mapping[str, str]


@attrs.frozen(kw_only=True, repr=False)
class RuleFields(Immutable):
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
    triggers: tuple[Trigger, ...] = attrs.field(
        default=(), converter=_triggers, metadata=OMIT_DEFAULT
    )
    contest: Contest = attrs.field(
        default=Contest.FIRST_WINS, converter=_contest, metadata=OMIT_DEFAULT
    )
    slap_when_owed: bool = attrs.field(default=True, validator=is_flag, metadata=OMIT_DEFAULT)
    blunder: Penalty = attrs.field(default=NoPenalty(), converter=as_penalty, metadata=OMIT_DEFAULT)
    joining: bool = attrs.field(default=False, validator=is_flag, metadata=OMIT_DEFAULT)
    share_on_leaving: bool = attrs.field(default=False, validator=is_flag, metadata=OMIT_DEFAULT)
    time_limit: float | None = attrs.field(
        default=None,
        validator=Between(check_rule.number, 0.001, MAX_WHOLE, True),
        metadata=OMIT_DEFAULT,
    )
    pack: Cards | None = attrs.field(
        default=None, converter=as_pack, repr=_show, metadata=OMIT_DEFAULT
    )
    extras: Extras = attrs.field(default=Extras.DEALT, converter=_extras, metadata=OMIT_DEFAULT)
    own_piles: bool = attrs.field(default=False, validator=is_flag, metadata=OMIT_DEFAULT)
    refill: Refill = attrs.field(default=Refill.NEVER, converter=_refill, metadata=OMIT_DEFAULT)
    points_to_win: int | None = attrs.field(
        default=None, validator=at_least(1, optional=True), metadata=OMIT_DEFAULT
    )
    card_names: Mapping[str, str] = attrs.field(
        default=CardNames(), converter=as_card_names, metadata=OMIT_DEFAULT
    )

    def __attrs_post_init__(self) -> None:
        if self.pack is not None:
            try:
                object.__setattr__(self, "pack", read_pack(self.pack, self.card_names))
            except RulesError as error:
                error.path = ("pack",)
                raise
        check_declarations((self.pattern, self.challenge, *self._penalties, *self.triggers))
        for part in single_patterns(self.pattern):
            check_rule.number(part.seconds_to_see, f"seconds_to_see of {part.kind}", 0)
        if not self.own_piles and self.contest in (Contest.WINS_MATCHED, Contest.DUEL):
            raise RulesError(
                f"the contest {self.contest} compares the players' piles: set own_piles to true, "
                "or contest to first_wins",
                path=("contest",),
            )
        if not self.own_piles and self.refill is not Refill.NEVER:
            raise RulesError(
                "a refill turns a player's own pile into their hand: set own_piles to true, or "
                "refill to never",
                path=("refill",),
            )
        if self.own_piles and self.contest is Contest.LAST_TAKES:
            raise RulesError(
                "the contest last_takes is played on one pile, so it cannot be combined with "
                "own_piles: change one of the two",
                path=("contest",),
            )
        if self._deck_size - self.jokers > MAX_PACK:
            raise RulesError(
                f"the pack, times decks, can be at most {MAX_PACK:,} cards", path=("pack",)
            )
        if self.joining and (not self.slap_in or self.goal in SHEDDING):
            raise RulesError(
                "a newcomer has no cards, so joining needs slap_in, and a goal that is not won by "
                "shedding cards",
                path=("joining",),
            )
        if not self.player_range:
            raise RulesError(
                f"with {counted(self._deck_size, 'card')} there are too few for two players: "
                "lower hand_size or reserve_size, or add decks",
                path=("hand_size",) if self.hand_size else (),
            )

    @property
    def _deck_size(self) -> int:
        return len(self.pack or deck()) * self.decks + self.jokers

    @property
    def _stock(self) -> Cards:
        """All the cards, unshuffled."""
        return (self.pack or deck()) * self.decks + (Card(Rank.JOKER),) * self.jokers

    @property
    def _penalties(self) -> tuple[Penalty, ...]:
        return self.wrong_slap, self.out_of_turn, self.missed_slap, self.blunder

    @property
    def _has_slapping(self) -> bool:
        return not self.pattern.does_nothing

    @property
    def _has_blunders(self) -> bool:
        return not self.blunder.does_nothing

    @property
    def _has_shuffles(self) -> bool:
        return bool(self.triggers) or self.refill is Refill.SHUFFLE

    @property
    def player_range(self) -> range:
        """The numbers of players that the cards can be dealt to."""
        most = self._deck_size // ((self.hand_size or 1) + self.reserve_size)
        return range(2, min(most, MAX_SEATS) + 1)

    def penalty_for(self, foul: FoulKind) -> Penalty:
        """Return the penalty for a kind of foul, such as the one in a `Fouled` event."""
        penalty: Penalty = getattr(self, check_rule.choice(foul, "a foul", FoulKind))
        return penalty

    def name_of(self, card: Card | Rank) -> str | None:
        """Return what `card_names` calls a card or a rank, or `None` if it gives no name.

        A card's own name comes first. Otherwise the names of its rank and its suit are used.

        >>> from slapkit import presets
        >>> presets.fruit_bell().name_of(Card.parse("3D"))
        '3 bananas'
        """
        if isinstance(card, Rank):
            return self.card_names.get(card)
        return name_in(self.card_names, check.instance(card, "a card, if not a rank,", Card))
