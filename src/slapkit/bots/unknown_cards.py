"""Cards whose order is not known, and what can be worked out as they are turned over."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import TypeAlias, TypeVar

from slapkit.card import Card

T = TypeVar("T")

Slot: TypeAlias = "Card | Bag"
"""One place for a face-down card: the card if it is known, or else the bag that it is from."""


class Bag:
    """Cards that were shuffled together. Their slots share them, in an unknown order.

    Attributes:
        cards: The cards that were known before the shuffle.
        draws: The cards that were not, counted by the older bag that each came from.
    """

    def __init__(self, slots: Iterable[Slot]) -> None:
        counts = Counter(slots).items()
        self.cards = Counter({slot: n for slot, n in counts if not isinstance(slot, Bag)})
        self.draws = Counter({slot: n for slot, n in counts if isinstance(slot, Bag)})

    def slots(self) -> list[Slot]:
        """Return all that is in the bag."""
        return [*self.cards.elements(), *self.draws.elements()]

    def absorb(self, unseen: "Bag") -> None:
        """Merge in each older bag whose cards are all in this one, so that bags do not pile up."""
        while whole := [
            b for b, n in self.draws.items() if b is not unseen and n == len(b.slots())
        ]:
            del self.draws[whole[0]]
            self.cards += whole[0].cards
            self.draws += whole[0].draws

    def sources(self, stop_at: Card | None = None) -> list["Bag"]:
        """Return this bag and the older ones behind it, but none behind a bag with `stop_at`."""
        found = [self]
        for bag in found:
            if stop_at not in bag.cards:
                found += [source for source in bag.draws if source not in found]
        return found

    def holders(self, card: Card) -> list["Bag"]:
        """Return the nearest bags from which a card could have reached this one."""
        return [bag for bag in self.sources(card) if card in bag.cards]

    def remove(self, card: Card) -> list["Bag"]:
        """Take out a card that one of this bag's slots turned out to hold.

        Returns:
            An empty list, if that worked. If the card could have come through several older
            bags, nothing is taken out, and the result is the bags that are now in doubt.
        """
        steps, bag = [], self
        while card not in bag.cards:
            ways = [source for source in bag.draws if source.holders(card)]
            # If only one bag has the card and we draw on it directly, assume that it came that
            # way. This rules out no order of the cards that a longer way would allow.
            if len(ways) > 1 and (len(holders := bag.holders(card)) > 1 or holders[0] not in ways):
                return [source for way in ways for source in way.sources()]
            steps.append((bag, bag := ways[0] if len(ways) == 1 else holders[0]))
        _take_one(bag.cards, card)
        for drawer, source in steps:
            _take_one(drawer.draws, source)
        return []


def _take_one(counts: Counter[T], key: T) -> None:
    counts[key] -= 1
    if not counts[key]:
        counts.pop(key)


class Deal:
    """One random guess at the order of the cards in every bag."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._left: dict[Bag, list[Card]] = {}

    def card_in(self, slot: Slot) -> Card:
        """Return the card in a slot."""
        if not isinstance(slot, Bag):
            return slot
        if slot not in self._left:
            self._left[slot] = [*slot.cards.elements(), *map(self.card_in, slot.draws.elements())]
            self._rng.shuffle(self._left[slot])
        return self._left[slot].pop()
