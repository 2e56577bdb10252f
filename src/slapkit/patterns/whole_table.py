"""Patterns that look at every card that they are shown, in any order.

They are made for `own_piles`, where a pattern is shown the top card of each pile. Under rules with
one pile they read that pile, all the way down.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Literal

import attrs
from typing_extensions import override

from slapkit._support.checks import check_rule, shown
from slapkit._support.english import listed, spoken
from slapkit._support.frozen import at_least
from slapkit._support.part import built_in
from slapkit.card import RANK_NUMBERS, Card, Cards, Match, Suit, checks_its_cards, deck
from slapkit.errors import RulesError
from slapkit.patterns.base import Pattern, one_match, takes_text
from slapkit.patterns.top_cards import cards_that_fit, fits, slot_in_words, tidy_shape

__all__ = ["AnyPair", "Anywhere", "SuitTotal"]

_KEYS: dict[str, Callable[[Card], Hashable]] = {
    "rank": lambda card: card.rank,
    "suit": lambda card: card.suit,
    "card": lambda card: card,
}


def _groups(pile: Cards, key: Callable[[Card], Hashable]) -> Iterable[list[int]]:
    """Group positions by a key, in order of first position. A key of `None` is in no group."""
    groups: dict[Hashable, list[int]] = {}
    for position, card in enumerate(pile):
        groups.setdefault(key(card), []).append(position)
    groups.pop(None, None)
    return groups.values()


@built_in
class AnyPair(Pattern):
    """Two or more cards share a rank, or a suit, or are the same card. Each group is one match.

    >>> AnyPair().matches("7H 2C 9D 7S")
    (Match(name='any_pair', positions=(0, 3)),)

    Attributes:
        by: What the cards must share. Jokers have a rank of their own, and no suit.
    """

    is_condition = False
    matches_alone = ()
    reads = "any_order"

    by: Literal["rank", "suit", "card"] = "rank"

    def __attrs_post_init__(self) -> None:
        if check_rule.text(self.by, "by") not in _KEYS:
            raise RulesError(f"by must be 'rank', 'suit' or 'card', not {shown(self.by)}")

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        groups = [group for group in _groups(pile, _KEYS[self.by]) if len(group) > 1]
        return tuple([one_match(self.name, *group)[0] for group in groups])

    @override
    def describe(self) -> str:
        shared = "are the same card" if self.by == "card" else f"share a {self.by}"
        return f"Any two of the cards that are showing {shared}."

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return any(len(group) > 1 for group in _groups(cards, _KEYS[self.by]))

    @override
    @checks_its_cards
    def say(self, cards: Cards, card_names: Mapping[str, str]) -> str | Cards:
        return "pair" if len(cards) == 2 else cards


def _value(card: Card) -> int:
    number = RANK_NUMBERS.get(card.rank, 0)
    return number if number <= 10 else 0


@built_in
class SuitTotal(Pattern):
    """The cards of one suit add up to exactly `total`. Each such suit is one match.

    An ace is 1. Jacks, queens and kings have no value, and are not part of the match.

    >>> SuitTotal()("2D 4C 3D"), SuitTotal()("5H"), SuitTotal()("5H AH")
    (True, True, False)

    Attributes:
        total: The sum to look for.
    """

    seconds_to_see = 0.15
    is_condition = False
    reads = "any_order"

    total: int = attrs.field(default=5, validator=at_least(1))

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        suits = _groups(pile, lambda card: card.suit if _value(card) else None)
        found = [suit for suit in suits if sum([_value(pile[at]) for at in suit]) == self.total]
        return tuple([one_match(self.name, *suit)[0] for suit in found])

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        kinds = [f'"{name}"' for key, name in card_names.items() if key.startswith("*")]
        if len(kinds) == len(Suit):
            total = f"exactly {self.total:,} of one kind: {listed(kinds, 'or')}"
            return f"The cards that are showing have {total}."
        return (
            f"The cards of one suit that are showing add up to exactly {self.total:,} "
            f"({slot_in_words('A', card_names)} is 1; J, Q and K have no value)."
        )

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        small = _groups(cards, lambda card: card.suit if _value(card) <= self.total else None)
        return any(sum([_value(cards[at]) for at in suit]) >= self.total for suit in small)

    @property
    def matches_alone(self) -> Cards:  # type: ignore[override]
        return tuple(card for card in deck() if _value(card) == self.total)

    @override
    @checks_its_cards
    def say(self, cards: Cards, card_names: Mapping[str, str]) -> str | Cards:
        kind = cards and card_names.get(f"*{cards[0].suit}")
        return f"{sum(map(_value, cards))} {kind}" if kind else spoken(self.name)


def _one_slot(slot: str) -> str:
    if len((tidy := tidy_shape(slot, "the slot of Anywhere")).split()) > 1:
        raise RulesError(f"Anywhere takes one slot, such as 'K' or 'J/Q', not {shown(slot)}")
    return tidy


@built_in
class Anywhere(Pattern):
    """Some card that is showing fits a slot. The match includes no card, so it suits `&`.

    >>> while_a_king_shows = Anywhere("K") & AnyPair("suit")
    >>> while_a_king_shows.matches("KD 2C 9C")[0].positions
    (1, 2)

    Attributes:
        slot: What to look for, written like one slot of `OnTop`: `K`, `QS`, `*H`, `red` or `J/Q`.
    """

    is_condition = True
    nameless = True
    reads = "any_order"

    slot: str = attrs.field(converter=_one_slot)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        return one_match(self.name) if any(fits(card, self.slot) for card in pile) else ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return f"One of the cards that are showing is {slot_in_words(self.slot, card_names)}."

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return any(fits(card, self.slot) for card in cards)

    @property
    def matches_alone(self) -> Cards:  # type: ignore[override]
        return cards_that_fit(self.slot)
