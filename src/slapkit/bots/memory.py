"""What a player with a perfect memory knows about the face-down cards."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter
from random import Random
from typing import TypeAlias

import attrs

from slapkit._support.checks import check, shown
from slapkit.actions import Source
from slapkit.bots.unknown_cards import Bag, Deal, Slot
from slapkit.card import Card, Cards
from slapkit.errors import InvalidValue
from slapkit.events import (
    CardsMoved,
    Ejected,
    Event,
    Finished,
    Fouled,
    Joined,
    Left,
    OpenMatchWon,
    PileWon,
    Played,
    Pooled,
    Refilled,
    Shuffled,
)
from slapkit.game import Game, resumed
from slapkit.state import Place, State
from slapkit.view import View

Stack: TypeAlias = tuple[Source, int] | Place
"""Some face-down cards: a seat's hand or reserve, the burned cards or the discards."""

_IN_PLAIN_SIGHT = attrs.fields_dict(State).keys() & attrs.fields_dict(View).keys()
# Each of these events adds one to `Bookmark.changes`.
_CHANGES = {Played, PileWon, Fouled, Left, Ejected, Finished, Joined, OpenMatchWon}
_count = attrgetter("count")


@attrs.frozen
class Bookmark:
    """Enough of a view to recognise it, and the view that comes after it.

    `changes` is a sum of counts that never fall. Every action that moves a card raises it.
    """

    seat: int | None
    rules: str
    changes: int
    pile: Cards
    hand_sizes: tuple[int, ...]
    fronts: tuple[Card | None, ...]


class Memory:
    """Follows one seat's views, and knows where every card that it has seen has gone.

    It knows the order of won piles, cards paid from a known place, and front cards that were in
    view. After a shuffle it knows which cards were shuffled, but not their order. It assumes that
    the cards that it has not seen are the rest of the rules' pack.

    >>> from slapkit import Game, presets
    >>> game = Game.from_hands(presets.ers(), ["7H", "7S 9D"]).play(0).play(1).slap(1)
    >>> memory = Memory()
    >>> for moment in game.replay():
    ...     memory.see(moment.view(0))
    >>> memory.sample(Random(1)).state.hands[1][1:]
    (Card.parse('7H'), Card.parse('7S'))
    """

    def __init__(self) -> None:
        self._view: View | None = None
        self._mark: Bookmark | None = None
        self._unseen = Bag(())
        self._dealt_from_the_pack = True
        self._stacks: dict[Stack, list[Slot]] = defaultdict(list)

    def see(self, view: View) -> None:
        """Take in the seat's next view. Show it every one, from the deal on.

        For a seat that joined later, the first view is the one in which it joined.

        Raises:
            InvalidValue: If a view was skipped, or this is another seat's or another game's.
                The memory stays as it was. A skipped view in which no card moved may go unnoticed.
        """
        events = check.instance(view, "a view", View, "pass game.view(seat)").events
        at_the_start = not events or (type(events[0]), events[0].seat) == (Joined, view.seat)
        if self._mark is None and at_the_start:
            self._start(view)
        elif not self._go_on(view):
            raise InvalidValue(
                "this view does not follow the last that the memory saw: show it every view of "
                "one seat, from the deal on, and make a new Memory for each game"
            )

    @property
    def next_cards(self) -> tuple[Card | None, ...]:
        """Each hand's front card, or `None` where this seat cannot know it or there is none."""
        return tuple(map(self._next_card, range(len(self._latest.names))))

    def sample(self, rng: Random) -> Game:
        """Return a game that looks the same to this seat, with the unknown cards dealt at random.

        Its log is empty. It has a new secret, so its later shuffles differ from the real game's.
        """
        view, deal = self._latest, Deal(check.instance(rng, "rng", Random))

        def cards(place: Stack) -> list[Card]:
            return [*map(deal.card_in, self._stacks[place])]

        state = State(
            hands=[cards((Source.HAND, seat)) for seat in range(len(view.names))],
            reserves=[cards((Source.RESERVE, seat)) for seat in range(len(view.names))],
            burned=cards(Place.BURNED),
            discards=cards(Place.DISCARDS),
            secret=rng.randbytes(32).hex() if view.rules._has_shuffles else "",
            **{name: getattr(view, name) for name in _IN_PLAIN_SIGHT},
        )
        return resumed(view.rules, state, view.names)

    @property
    def _latest(self) -> View:
        if self._view is None:
            raise InvalidValue("the memory is empty: call see(view) first")
        return self._view

    def _next_card(self, seat: int) -> Card | None:
        front = next(iter(self._stacks[Source.HAND, seat]), None)
        if not isinstance(front, Bag):
            return front
        bags = front.sources()
        possible = set().union(*[bag.cards for bag in bags])
        trusted = self._dealt_from_the_pack or self._unseen not in bags
        return possible.pop() if len(possible) == 1 and trusted else None

    def _start(self, view: View) -> None:
        """Forget everything, and know only what this view shows."""
        sizes: dict[Stack, int] = {
            Place.BURNED: view.burned_size,
            Place.DISCARDS: view.discard_size,
        }
        for seat in range(len(view.names)):
            sizes[Source.HAND, seat] = view.hand_sizes[seat]
            sizes[Source.RESERVE, seat] = view.reserve_sizes[seat]
        self._unseen = unseen = Bag(stock := view.rules._stock)
        unseen.cards -= Counter(view.pile)
        self._dealt_from_the_pack = unseen.cards.total() + len(view.pile) == len(stock)
        while unseen.cards.total() < sum(sizes.values()):
            unseen.cards.update(stock)
            self._dealt_from_the_pack = False
        self._stacks = defaultdict(list, {place: [unseen] * size for place, size in sizes.items()})
        self._look_at(view, bookmark(view))

    def _go_on(self, view: View) -> bool:
        """Take in the next view, or the same one again. For any other, return False."""
        mark = bookmark(view)
        if self._mark is not None and follows(view, mark, self._mark):
            for event in view.events:
                self._follow(event)
        elif mark != self._mark:
            return False
        self._look_at(view, mark)
        return True

    def _look_at(self, view: View, mark: Bookmark) -> None:
        self._view, self._mark = view, mark
        for seat, front in enumerate(view.fronts if view.rules.hands_face_out else ()):
            if front is not None:
                self._reveal(self._stacks[Source.HAND, seat], front)

    def _follow(self, event: Event) -> None:
        stacks, hand = self._stacks, (Source.HAND, event.seat)
        match event:
            case Played():
                self._take((event.source, event.seat), event.card)
            case CardsMoved(to=to):
                for card in event.cards:
                    slot = self._take((event.source, event.seat), card)
                    if to is Place.BURNED:
                        stacks[to].insert(0, slot)
                    elif to is not Place.PILE:
                        stacks[to if isinstance(to, Place) else (Source.HAND, to)].append(slot)
            case PileWon():
                stacks[hand] += [*stacks[Place.BURNED], *event.pile]
                stacks[Place.BURNED] = []
                if len(event.cards) > event.burned + len(event.pile):
                    stacks[hand] += stacks[Place.DISCARDS]
                    stacks[Place.DISCARDS] = []
            case Refilled():
                stacks[hand] += event.cards
            case Shuffled(count=count):
                bag = Bag(stacks[hand][-count:])
                bag.absorb(self._unseen)
                stacks[hand][-count:] = [bag] * count

    def _take(self, place: Stack, shown: Card | None) -> Slot:
        # A stack is empty here only if another game's view was mistaken for the next one.
        stack = self._stacks[place] or [self._unseen]
        if shown is not None:
            self._reveal(stack, shown)
        return stack.pop(0)

    def _reveal(self, stack: list[Slot], card: Card) -> None:
        """Learn which card is at the front of a stack."""
        while stack and isinstance(bag := stack[0], Bag):
            if card not in bag.cards and not bag.holders(card):
                # The hands were not dealt from the pack. Or the pack has two of this card, and we
                # guessed wrongly where the first came from.
                self._dealt_from_the_pack = False
                self._unseen.cards[card] += 1
                if not bag.holders(card):
                    self._give_up_on(bag.sources())
            elif doubtful := bag.remove(card):
                self._give_up_on(doubtful)
            else:
                stack[0] = card

    def _give_up_on(self, doubtful: list[Bag]) -> None:
        """Treat some bags' cards as never seen. The memory then knows less, but is not wrong."""
        lost = {bag: self._unseen for bag in doubtful if bag is not self._unseen}
        slots = dict.fromkeys(chain.from_iterable(self._stacks.values()))
        for bag in {source for s in slots if isinstance(s, Bag) for source in s.sources()}:
            bag.draws = Counter(lost.get(source, source) for source in bag.draws.elements())
        for stack in self._stacks.values():
            stack[:] = [self._unseen if slot in lost else slot for slot in stack]
        for bag in lost:
            self._unseen.cards += bag.cards


def bookmark(view: View) -> Bookmark:
    """Return the bookmark of a view."""
    changes = view.tick + sum(map(_count, view.fouls)) + len(view.gone) + len(view.names)
    return Bookmark(view.seat, view.rules.name, changes, view.pile, view.hand_sizes, view.fronts)


def follows(view: View, mark: Bookmark, last: Bookmark) -> bool:
    """Whether a view's events explain the step from the last bookmark to its own, `mark`."""
    changes, face_up = last.changes, {*last.pile}
    for event in view.events:
        changes += type(event) in _CHANGES
        if type(event) is Played:
            face_up.add(event.card)
        elif type(event) is CardsMoved and event.to is Place.PILE:
            changes += len(event.cards)
            face_up.update(filter(None, event.cards))
        elif type(event) is Pooled:  # Winning an open match is one change, even if it pools a pile.
            changes += type(view.events[0]) is not OpenMatchWon
        elif type(event) is PileWon and not face_up.issuperset(event.pile):
            return False
    as_expected = (mark.seat, mark.rules, mark.changes) == (last.seat, last.rules, changes)
    return bool(view.events) and as_expected and face_up.issuperset(view.pile)


@attrs.frozen
class StoredMemory(Bookmark):
    """One seat's bookmark and memory, for a snapshot.

    Each stack and bag is text with a word for each slot: a card, or the index of a bag in `bags`.
    Bag 0 has the cards that were never seen. A bag refers only to the bags before it.
    """

    dealt_from_the_pack: bool
    hands: tuple[str, ...]
    reserves: tuple[str, ...]
    burned: str
    discards: str
    bags: tuple[str, ...]


def stored(memory: Memory, mark: Bookmark) -> StoredMemory:
    """Write down a memory, whose bookmark is `mark`."""
    numbers: dict[Bag, int] = {}
    bags: list[str] = []

    def word(slot: Slot) -> str:
        if not isinstance(slot, Bag):
            return slot.code
        if slot not in numbers:
            bags.append(text(slot.slots()))
            numbers[slot] = len(bags) - 1
        return str(numbers[slot])

    def text(slots: Iterable[Slot]) -> str:
        return " ".join(map(word, slots))

    word(memory._unseen)
    stacks, seats = memory._stacks, range(len(mark.hand_sizes))
    return StoredMemory(
        **attrs.asdict(mark, recurse=False),
        dealt_from_the_pack=memory._dealt_from_the_pack,
        hands=tuple(text(stacks[Source.HAND, seat]) for seat in seats),
        reserves=tuple(text(stacks[Source.RESERVE, seat]) for seat in seats),
        burned=text(stacks[Place.BURNED]),
        discards=text(stacks[Place.DISCARDS]),
        bags=tuple(bags),
    )


def restored(data: StoredMemory) -> Memory:
    """Return the memory that was written down. It needs another view before it can `sample`."""
    if not data.bags or len({*map(len, (data.hand_sizes, data.hands, data.reserves))}) != 1:
        raise InvalidValue("a memory needs a bag, and a hand and a reserve for each seat")
    bags: dict[str, Bag] = {}

    def slots(text: str) -> list[Slot]:
        if missing := [word for word in text.split() if word.isdigit() and word not in bags]:
            raise InvalidValue(f"there is no bag {shown(missing[0])}")
        return [bags.get(word) or Card.parse(word) for word in text.split()]

    for number, text in enumerate(data.bags):
        bags[str(number)] = Bag(slots(text))
    memory = Memory()
    memory._mark = Bookmark(*[getattr(data, name) for name in attrs.fields_dict(Bookmark)])
    memory._unseen, memory._dealt_from_the_pack = bags["0"], data.dealt_from_the_pack
    memory._stacks[Place.BURNED] = slots(data.burned)
    memory._stacks[Place.DISCARDS] = slots(data.discards)
    for seat, (hand, reserve) in enumerate(zip(data.hands, data.reserves, strict=True)):
        memory._stacks[Source.HAND, seat] = slots(hand)
        memory._stacks[Source.RESERVE, seat] = slots(reserve)
    return memory
