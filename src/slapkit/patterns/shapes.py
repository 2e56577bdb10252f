"""Patterns that look for particular cards on top."""

from contextlib import suppress

import attrs
from typing_extensions import override

from slapkit._support.checks import check_rule, shown
from slapkit._support.fields import is_flag
from slapkit._support.part import built_in
from slapkit._support.words import listed
from slapkit.card import Card, Cards, Rank, deck
from slapkit.errors import InvalidValue, RulesError
from slapkit.match import Match
from slapkit.patterns.base import Pattern, one_match, takes_text


@built_in
class Joker(Pattern):
    """The top card is a joker.

    >>> Joker()("4S JK"), Joker()("JK 4S")
    (True, False)
    """

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        if pile and pile[-1].suit is None:
            return one_match(self.name, len(pile) - 1)
        return ()


def _tidy_shape(shape: str) -> str:
    """Spell a shape in one way, so that equal shapes make equal patterns."""
    spaced = check_rule.text(shape, "the shape of OnTop").replace(",", " ")
    slots = "/".join(piece.strip() for piece in spaced.split("/")).split()
    if not slots:
        raise RulesError("the shape of OnTop needs at least one slot, as in OnTop('K * Q')")
    return " ".join("/".join(map(_tidy_choice, slot.split("/"))) for slot in slots)


def _tidy_choice(choice: str) -> str:
    if choice == "*":
        return choice
    with suppress(InvalidValue):
        return Rank.parse(choice).value
    with suppress(InvalidValue):
        return Card.parse(choice).code
    raise RulesError(
        f"unknown rank or card {shown(choice)} in a shape: a slot is a rank (J), a card (QS), "
        "choices (J/Q/K) or *"
    )


# The choices that each card fits.
_FITS = {card: frozenset({"*", card.rank, card.code}) for card in deck(jokers=1)}


def _fit(slots: list[str], top: Cards) -> bool:
    for slot, card in zip(slots, top, strict=True):
        if _FITS[card].isdisjoint(slot.split("/")):
            return False
    return True


@built_in
class OnTop(Pattern):
    """The top cards fit a shape, read bottom to top or, with `either_order`, both ways.

    Each slot of the shape is a rank (`J`), a card (`QS`), choices (`J/Q/K`) or `*` for any card.

    >>> OnTop("K * Q", either_order=True)("QD 5C KH")
    True
    """

    shape: str = attrs.field(converter=_tidy_shape)
    either_order: bool = attrs.field(default=False, validator=is_flag)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        slots = self.shape.split()
        if (start := len(pile) - len(slots)) < 0:
            return ()
        if _fit(slots, pile[start:]) or (self.either_order and _fit(slots[::-1], pile[start:])):
            return one_match(self.name, *range(start, len(pile)))
        return ()

    @override
    def describe(self) -> str:
        slots = [listed(map(_say, slot.split("/")), "or") for slot in self.shape.split()]
        if len(slots) == 1:
            return f"The top card is {slots[0]}."
        reverse = ", or the reverse" if self.either_order else ""
        return f"The top {len(slots)} cards, as played, are {', then '.join(slots)}{reverse}."


def _say(choice: str) -> str:
    if choice == "*":
        return "any card"
    if choice not in tuple(Rank):
        return str(Card.parse(choice))
    return f"{'an' if choice in ('A', '8') else 'a'} {Rank(choice).name.lower()}"
