"""Patterns that look for particular cards on top: a joker, a shape, or the rank that was called."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial

import attrs
from typing_extensions import override

from slapkit._support.checks import check, check_rule, shown
from slapkit._support.english import counted, listed, spoken
from slapkit._support.frozen import at_least, is_flag
from slapkit._support.part import built_in
from slapkit.card import (
    Card,
    Cards,
    Match,
    Rank,
    Suit,
    checks_its_cards,
    deck,
    is_code,
    name_in,
    rule_rank,
)
from slapkit.errors import InvalidValue, RulesError
from slapkit.limits import MAX_COUNT
from slapkit.patterns.base import Pattern, one_match, takes_text

__all__ = ["Count", "Joker", "OnTop"]


@built_in
class Joker(Pattern):
    """The top card is a joker.

    >>> Joker()("4S JK"), Joker()("JK 4S")
    (True, False)
    """

    is_condition = False
    matches_alone = (Card(Rank.JOKER),)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        if pile and pile[-1].suit is None:
            return one_match(self.name, len(pile) - 1)
        return ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return f"The top card is {slot_in_words('JK', card_names)}."

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return any(card.suit is None for card in cards)

    @override
    @checks_its_cards
    def say(self, cards: Cards, card_names: Mapping[str, str]) -> str | Cards:
        return card_names.get("JK", spoken(self.name))


def tidy_shape(shape: str, name: str = "the shape of OnTop") -> str:
    """Return a shape in its standard spelling, so that equal shapes make equal patterns."""
    spaced = check_rule.text(shape, name).replace(",", " ")
    with suppress(InvalidValue):
        return Card.parse(shape).code
    slots = "/".join(piece.strip() for piece in spaced.split("/")).split()
    if not slots:
        raise RulesError(f"{name} needs at least one slot, as in OnTop('K * Q')")
    tidy = partial(_tidy_choice, in_words=len(slots) == 1)  # "two red" would be misread.
    return " ".join("/".join(map(tidy, slot.split("/"))) for slot in slots)


def _tidy_choice(choice: str, in_words: bool) -> str:
    if choice.lower() in ("*", "red", "black"):
        return choice.lower()
    if choice.startswith("*"):
        with suppress(InvalidValue):
            return f"*{Card(Rank.ACE, choice[1:]).suit}"
    if in_words or is_code(choice):
        with suppress(InvalidValue):
            return Rank.parse(choice).value
        with suppress(InvalidValue):
            return Card.parse(choice).code
    raise RulesError(
        f"unknown rank or card {shown(choice)} in a shape: a slot is a rank (J), a card (QS), "
        "a suit (*H), a colour (red or black), choices (J/Q/K) or *"
    )


def _choices_for(card: Card) -> frozenset[str]:
    by_suit = {f"*{card.suit}", "red" if card.red else "black"} if card.suit else set()
    return frozenset({"*", card.rank.value, card.code, *by_suit})


_CHOICES = {card: _choices_for(card) for card in deck(jokers=1)}
_GROUPS = {"*": "any card", "red": "a red card", "black": "a black card"}
_GROUPS |= {f"*{suit}": f"a {suit.name.lower().removesuffix('s')}" for suit in Suit}


def fits(card: Card, slot: str) -> bool:
    """Whether a card is among a slot's choices."""
    return not _CHOICES[card].isdisjoint(slot.split("/"))


def cards_that_fit(slot: str) -> Cards:
    """Return each different card that is among a slot's choices."""
    return tuple(card for card in _CHOICES if fits(card, slot))


def _shape(shape: str) -> str:
    return tidy_shape(shape)


@built_in
class OnTop(Pattern):
    """The top of the pile is certain cards in a certain order, such as a jack, or a 6 then a 9.

    >>> OnTop("K * Q", either_order=True)("QD 5C KH")
    True

    Attributes:
        shape: A word for each card, ending with the top one. A word is a rank (`J`), a card (`QS`),
            a suit (`*H`), a colour (`red`, `black`), choices (`J/Q/K`), or `*` for any card.
        either_order: Also match the same cards in the reverse order.
    """

    is_condition = False
    nameless = True

    shape: str = attrs.field(converter=_shape)
    either_order: bool = attrs.field(default=False, validator=is_flag)

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        slots = self.shape.split()
        if (start := len(pile) - len(slots)) < 0:
            return ()
        top = pile[start:]
        if all(map(fits, top, slots)) or (self.either_order and all(map(fits, top, slots[::-1]))):
            return one_match(self.name, *range(start, len(pile)))
        return ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        slots = [slot_in_words(slot, card_names) for slot in self.shape.split()]
        if len(slots) == 1:
            return f"The top card is {slots[0]}."
        reverse = ", or the reverse" if self.either_order else ""
        return f"The top {len(slots)} cards, as played, are {', then '.join(slots)}{reverse}."

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        slots, held = Counter(self.shape.split()), Counter(cards)
        return slots.total() <= len(cards) and all(
            sum(copies for card, copies in held.items() if fits(card, slot)) >= times
            for slot, times in slots.items()
        )

    @property
    def matches_alone(self) -> Cards:  # type: ignore[override]
        return () if " " in self.shape else cards_that_fit(self.shape)


def slot_in_words(slot: str, card_names: Mapping[str, str]) -> str:
    """Write a slot such as `J/Q` as "a jack or a queen"."""
    return listed((_in_words(choice, card_names) for choice in slot.split("/")), "or")


def _in_words(choice: str, card_names: Mapping[str, str]) -> str:
    if choice in card_names:
        return f'"{card_names[choice]}"'
    if choice in _GROUPS:
        return _GROUPS[choice]
    if choice not in tuple(Rank):
        name = name_in(card_names, card := Card.parse(choice))
        return f'"{name}"' if name else str(card)
    return f"{'an' if choice in ('A', '8') else 'a'} {Rank(choice).name.lower()}"


def _tidy_cycle(ranks: str | Iterable[Rank | str]) -> str:
    given = ranks.replace(",", " ").split() if isinstance(ranks, str) else ranks
    cycle = [rule_rank(rank) for rank in check_rule.ordered(given, "a count's ranks", MAX_COUNT)]
    if not cycle:
        raise RulesError("a count needs at least one rank, as in Count('A 2 3')")
    if Rank.JOKER in cycle:
        raise RulesError("a joker cannot be called in a count: slap it with Joker() instead")
    return " ".join(cycle)


@lru_cache(maxsize=16)
def _cycle(ranks: str) -> tuple[Rank, ...]:
    return tuple(map(Rank, ranks.split()))


@built_in
class Count(Pattern):
    """Players call out the next rank as they play each card, and the card is the rank called.

    After the last rank the count returns to the first. It also starts again with each new pile.

    >>> Count()("9C 4D 3H"), Count()("9C 4D 4H"), Count().call(14)
    (True, False, Rank.ACE)

    Attributes:
        ranks: The ranks to call, in order.
        within: Also match a card whose rank is called up to this many calls earlier or later.
    """

    is_condition = False
    reads = "pile_size"

    ranks: str = attrs.field(default="A 2 3 4 5 6 7 8 9 10 J Q K", converter=_tidy_cycle)
    within: int = attrs.field(default=0, validator=at_least(0))

    @override
    def call(self, n: int) -> Rank:
        """Return the rank that is called for a pile's nth card, counting from 1."""
        cycle = _cycle(self.ranks)
        return cycle[(check.whole(n, "a card's number in the pile", 1) - 1) % len(cycle)]

    @override
    @takes_text
    def matches(self, pile: Cards) -> tuple[Match, ...]:
        if not pile:
            return ()
        size, top = len(_cycle(self.ranks)), len(pile) - 1
        reach = min(self.within, size // 2)
        for at in range(top - reach, top + reach + 1):
            if pile[top].rank == self.call(1 + (at if at >= 0 else at + size)):
                return one_match(self.name, top)
        return ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        near = f", or within {counted(self.within, 'step')} of it" if self.within else ""
        calls = ", ".join(card_names.get(rank, rank) for rank in self.ranks.split())
        return (
            f"The top card is the rank just called{near} (as the cards are played, call out "
            f"{calls} and repeat; start again with each new pile)."
        )

    @override
    @checks_its_cards
    def can_match(self, cards: Cards) -> bool:
        return any(card.rank in _cycle(self.ranks) for card in cards)

    @property
    def matches_alone(self) -> Cards:  # type: ignore[override]
        cycle = _cycle(self.ranks)
        near = [rank for at, rank in enumerate(cycle) if min(at, len(cycle) - at) <= self.within]
        return cards_that_fit("/".join(near))
