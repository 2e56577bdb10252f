"""`Rules`: the parts and options that make a game."""

from functools import cached_property
from typing import Self, Unpack

from slapkit._support.frozen import call_repr, evolved, explains_its_arguments
from slapkit._support.part import all_parts
from slapkit.card import CardsLike, cards
from slapkit.errors import RulesTypeError
from slapkit.patterns import Pattern
from slapkit.patterns.pairs import Prefilter, prefilter_for
from slapkit.rules.explanations import Explanation, explanations
from slapkit.rules.fields import Changes, Contest, Extras, Goal, Lead, Refill, RuleFields

__all__ = ["Contest", "Explanation", "Extras", "Goal", "Lead", "Refill", "Rules"]


@explains_its_arguments(RulesTypeError)
class Rules(RuleFields):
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
        missed_slap: The cost of playing a card on top of a match, instead of slapping it.
        slap_in: Whether a seat with no cards may always slap.
        lead: Who plays first after a pile is won.
        goal: How the game is won.
        decks: How many decks are shuffled together.
        jokers: How many jokers are added in all.
        hand_size: The cards dealt to each hand. `None` deals all that the reserves do not need.
        reserve_size: The cards dealt to each reserve, a second stack that its owner may play from.
        hands_face_out: Whether every seat but its owner sees the front card of a hand.
        triggers: What else happens when a card lands or a pile is taken, in order.
        contest: Who takes the cards when there is a match.
        slap_when_owed: Whether a pile can still be slapped once a seat is due to pick it up.
        blunder: The cost of a foul that your program reports, such as a wrong word.
        joining: Whether new players may join. They have no cards until they win a slap.
        share_on_leaving: Whether a leaving seat's cards are dealt to the others, and not burned.
        time_limit: After this many seconds, the game ends when the current pile is won.
        pack: The cards of one deck, in place of the usual 52. A rank alone means all four suits.
            It may also map each card, rank or name to a number, as in `{"5D": 2, "taco": 11}`.
        extras: What happens to the cards that are left over when the hands are equal.
        own_piles: Whether each seat plays onto a face-up pile of its own. Patterns then read only
            the top card of each pile.
        refill: With `own_piles`, whether a seat's face-up pile becomes its next hand.
        points_to_win: The score that wins the game. Seats score through the effect `Score`.
        card_names: What players call a card (`5D`), a rank (`A`) or a suit (`*D`). Names change
            only words and pictures.
    """

    def evolve(self, **changes: Unpack[Changes]) -> Self:
        """Return a copy of these rules with some settings changed. It takes any keyword of `Rules`.

        >>> from slapkit import presets
        >>> presets.ers().evolve(decks=2).decks
        2
        """
        return evolved(self, changes, RulesTypeError)

    def describe(self) -> str:
        """Return a rule sheet for players, as plain text with one paragraph to a line."""
        from slapkit.rules.sheet import rule_sheet  # Imported late, to keep start-up quick.

        return rule_sheet(self)

    def warnings(self) -> tuple[str, ...]:
        """Return a sentence for each setting that is allowed, but is probably a mistake.

        >>> from slapkit.patterns import Joker
        >>> Rules(pattern=Joker()).warnings()
        ('The pattern Joker() can never match, as there are no jokers: set jokers.',)
        """
        from slapkit.rules.warnings import warnings_about

        return warnings_about(self)

    def explain(self, pile: CardsLike) -> tuple[Explanation, ...]:
        """Say why a pile can be slapped: return an `Explanation` for each of its matches.

        >>> from slapkit import presets
        >>> (why,) = presets.ers().explain("2C KH QS")
        >>> why.words, why.rule
        ('marriage', 'The top two cards are a king and a queen, in either order.')

        Args:
            pile: The cards that the pattern reads, with the top card last, such as `game.tops`.
        """
        return explanations(self, cards(pile))

    # These are not fields, so that `attrs.fields(Rules)` lists only what a user sets.
    @cached_property
    def _prefilter(self) -> Prefilter:
        return prefilter_for(self.pattern)

    @cached_property
    def _has_other_endings(self) -> bool:
        """Whether a game can end other than by one seat taking all the cards, or by leavings."""
        more = self.triggers or self.own_piles or self.points_to_win or self.time_limit
        return bool(more) or self.goal is not Goal.ALL_CARDS

    @cached_property
    def _callers(self) -> tuple[Pattern, ...]:
        """The patterns that have a `call` of their own."""
        parts = all_parts((self.pattern, *self.triggers))
        return tuple(
            p for p in parts if isinstance(p, Pattern) and type(p).call is not Pattern.call
        )

    def __repr__(self) -> str:
        return call_repr(self)
