"""The bundle of parts and options that makes a game."""

from enum import auto
from typing import Any

import attrs

from slapkit._support.checks import check_rule
from slapkit._support.part import at_least, call_repr, is_flag
from slapkit._support.records import Word
from slapkit._support.words import clause, counted, printable, spoken
from slapkit.challenges import ChallengePolicy, NoChallenge
from slapkit.errors import RulesError, RulesTypeError
from slapkit.limits import MAX_DECKS, MAX_JOKERS, MAX_SEATS
from slapkit.patterns.base import Never, Pattern, as_pattern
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


@attrs.frozen(kw_only=True, repr=False)
class Rules:
    """The rules of one game. They can be compared, printed, saved and sent.

    >>> from slapkit.patterns import Doubles, Sandwich
    >>> from slapkit.penalties import Burn
    >>> rules = Rules(pattern=Doubles() | Sandwich())
    >>> rules.evolve(wrong_slap=Burn(2))
    Rules(pattern=Doubles() | Sandwich(), wrong_slap=Burn(count=2))

    Attributes:
        name: A label for people. The engine never reads it.
        pattern: What may be slapped.
        challenge: Which cards start a challenge.
        wrong_slap: The cost of slapping a pile that does not match.
        out_of_turn: The cost of playing without having the turn.
        missed_slap: The cost of covering a match.
        slap_in: Whether a seat with no cards may always slap.
        lead: Who plays first after a pile is won.
        goal: How the game is won.
        decks: How many decks of 52 are shuffled together.
        jokers: How many jokers are added in all.
        hand_size: The cards dealt to each hand. `None` deals all that the reserves do not need.
        reserve_size: The cards dealt to each reserve, a second stack that its owner may play from.
        hands_face_out: Whether every seat but its owner sees the front card of a hand.
    """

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
    hand_size: int | None = attrs.field(
        default=None, validator=attrs.validators.optional(at_least(1))
    )
    reserve_size: int = attrs.field(default=0, validator=at_least(0))
    hands_face_out: bool = attrs.field(default=False, validator=is_flag)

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

    def evolve(self, **changes: Any) -> "Rules":
        """Return a copy with some keywords changed."""
        keywords = attrs.fields_dict(Rules)
        if unknown := changes.keys() - keywords:
            raise RulesTypeError(f"Rules has no {min(unknown)!r}: it has {', '.join(keywords)}")
        return attrs.evolve(self, **changes)

    def penalty_for(self, foul: FoulKind) -> Penalty:
        """Return the penalty for a kind of foul, such as the one in a `Fouled` event."""
        penalty: Penalty = getattr(self, check_rule.choice(foul, "a foul", FoulKind))
        return penalty

    def describe(self) -> str:
        """Return a rule sheet for players, as plain text with one paragraph to a line."""
        sections = {
            "The deal": _deal(self),
            "Your turn": _turn(self),
            "Slapping": _slapping(self),
            "Challenges": [] if self.challenge == NoChallenge() else [self.challenge.describe()],
            "Penalties": _penalties(self),
            "Winning": [_WINNING[self.goal]],
        }
        blocks = [[self.name], *([title, *lines] for title, lines in sections.items() if lines)]
        return "\n\n".join("\n  ".join(map(printable, block)) for block in blocks)

    def __repr__(self) -> str:
        return call_repr(self)


_WINNING = {
    Goal.ALL_CARDS: "Hold all the cards. Discards that no slap has taken do not count.",
    Goal.LAST_WITH_CARDS: "Be the only one left with cards, once nobody else can win the pile.",
}


def _deal(rules: Rules) -> list[str]:
    most = rules.player_range[-1]
    jokers = f", including {counted(rules.jokers, 'joker')}" if rules.jokers else ""
    lines = [f"{f'2 to {most:,}' if most > 2 else 2} players, {rules._deck_size:,} cards{jokers}."]
    reserve = f"a reserve of {counted(rules.reserve_size, 'card')}"
    if rules.hand_size is not None:
        also = f" and {reserve}" if rules.reserve_size else ""
        hand = counted(rules.hand_size, "card")
        lines.append(f"Each player gets a hand of {hand}{also}. The rest are put away.")
    elif rules.reserve_size:
        lines.append(f"Each player gets {reserve}. All the rest are dealt as hands.")
    else:
        lines.append("All the cards are dealt.")
    if rules.hands_face_out:
        lines.append("Your hand faces outward: everyone but you sees its front card.")
    else:
        lines.append("Nobody looks at any hand.")
    return lines + ["Nobody looks at a reserve."] * bool(rules.reserve_size)


def _turn(rules: Rules) -> list[str]:
    source = "your hand or your reserve, as you choose," if rules.reserve_size else "your hand"
    leads = "and leads" if rules.lead is Lead.WINNER else "and the turn goes on round the table"
    return [
        f"Play the next card of {source} face up onto the pile.",
        f"Whoever wins the pile puts it under their hand, {leads}.",
    ]


def _slapping(rules: Rules) -> list[str]:
    parts = [part for part in rules.pattern.parts if part != Never()]
    if not parts:
        return [Never().describe()]
    with_no_cards = (
        "With no cards you may still slap, and so get back in."
        if rules.slap_in
        else "With no cards you may slap only while your last card is on top or challenging, "
        "or the pile is owed to you."
    )
    return [
        "The first to slap any of these wins the pile:",
        *(f"- {spoken(part.name)}: {part.describe()}" for part in parts),
        with_no_cards,
    ]


def _penalties(rules: Rules) -> list[str]:
    fouls = {
        "A wrong slap, which wrongs whoever played the top card": rules.wrong_slap,
        "Playing out of turn, which wrongs whoever has the turn": rules.out_of_turn,
        "Covering a match with your card": rules.missed_slap,
    }
    lines = [
        f"- {foul}: {clause(cost.describe())}."
        for foul, cost in fouls.items()
        if cost != NoPenalty()
    ]
    return lines or ["None."]
