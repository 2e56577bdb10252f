"""The bundle of parts and options that makes a game."""

from typing import Self, Unpack

from slapkit._support.fields import call_repr, evolved
from slapkit.errors import RulesTypeError
from slapkit.rules.options import Changes, Goal, Lead, Options
from slapkit.rules.sheet import rule_sheet

__all__ = ["Goal", "Lead", "Rules"]


class Rules(Options):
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

    __slots__ = ()

    def evolve(self, **changes: Unpack[Changes]) -> Self:
        """Return a copy with some keywords changed."""
        return evolved(self, changes, RulesTypeError)

    def describe(self) -> str:
        """Return a rule sheet for players, as plain text with one paragraph to a line."""
        return rule_sheet(self)

    def __repr__(self) -> str:
        return call_repr(self)
