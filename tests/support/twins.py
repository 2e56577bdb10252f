"""A twin of every part that a preset uses, written with public names alone, as a user would.

Each has its built-in's class name, so that `twinned` can swap them.
"""

from collections import Counter
from functools import cache

import attrs

import slapkit
from slapkit import (
    Challenge,
    ChallengePolicy,
    GivePile,
    Match,
    Pattern,
    Pay,
    Penalty,
    Place,
    Rank,
    Remove,
    Trigger,
)
from slapkit.effects import Pool
from slapkit.events import Played

RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K"
FACES = {"J": "a jack", "Q": "a queen", "K": "a king", "A": "an ace"}


def top(pattern, pile, count):
    return (Match(pattern.name, range(len(pile) - count, len(pile))),)


def pair(pattern, pile, other, fit):
    found = 0 <= other < len(pile) - 1 and fit(pile[other].rank, pile[-1].rank)
    return (Match(pattern.name, [other, len(pile) - 1]),) if found else ()


def grouped(pile, key):
    keys = [key(card) for card in pile]
    return [[at for at, its in enumerate(keys) if its == k] for k in dict.fromkeys(keys) if k]


def pips(card):
    return number if (number := card.rank.number or 0) <= 10 else 0


@attrs.frozen
class Never(Pattern):
    """Nothing can be slapped."""

    does_nothing = True
    matches_alone = ()

    def matches(self, pile):
        return ()


@attrs.frozen
class Doubles(Pattern):
    """The top two cards share a rank."""

    is_condition = False
    matches_alone = ()

    def matches(self, pile):
        return pair(self, pile, len(pile) - 2, str.__eq__)


@attrs.frozen
class Sandwich(Pattern):
    """The top card shares a rank with an earlier card, with 1 card between them."""

    is_condition = False
    matches_alone = ()

    seconds_to_see = 0.05

    def matches(self, pile):
        return pair(self, pile, len(pile) - 3, str.__eq__)


@attrs.frozen
class Marriage(Pattern):
    is_condition = False
    matches_alone = ()

    seconds_to_see = 0.05
    same_rank: bool = False

    def matches(self, pile):
        def fit(*ranks):
            return set(ranks) <= {"K", "Q"} and (self.same_rank or len(set(ranks)) == 2)

        return pair(self, pile, len(pile) - 2, fit)

    def describe(self):
        also = "or two of either" if self.same_rank else "in either order"
        return f"The top two cards are a king and a queen, {also}."


@attrs.frozen
class TopBottom(Pattern):
    """The top card shares a rank with the bottom card."""

    is_condition = False
    matches_alone = ()
    reads = "bottom_card"

    seconds_to_see = 0.1

    def matches(self, pile):
        return pair(self, pile, 0, str.__eq__)


@attrs.frozen
class SumToTen(Pattern):
    """The top two cards add up to ten (an ace is 1; J, Q and K have no value)."""

    is_condition = False
    matches_alone = ()

    seconds_to_see = 0.15

    def matches(self, pile):
        return pair(
            self, pile, len(pile) - 2, lambda a, b: (a.number or 99) + (b.number or 99) == 10
        )


@attrs.frozen
class AddToTen(Pattern):
    """The top 1 or more cards add up to ten (an ace is 1; J, Q and K cannot be in the sum)."""

    is_condition = False
    matches_alone = slapkit.cards("10C 10D 10H 10S")

    seconds_to_see = 0.2

    def matches(self, pile):
        for count in range(1, min(len(pile), 10) + 1):
            if sum(card.rank.number or 99 for card in pile[-count:]) == 10:
                return top(self, pile, count)
        return ()

    def say(self, cards, card_names):
        return "total of ten"


@attrs.frozen
class Run(Pattern):
    is_condition = False
    matches_alone = ()

    seconds_to_see = 0.15
    wrap: bool = False

    def matches(self, pile):
        count = 0
        while count < len(pile) and self.is_run([card.rank.number for card in pile[-count - 1 :]]):
            count += 1
        return top(self, pile, count) if count >= 3 else ()

    def is_run(self, numbers):
        if None in numbers or (1 in numbers[1:-1] and not self.wrap):
            return False
        steps = {(b - a) % 13 for a, b in zip(numbers, numbers[1:], strict=False)}  # noqa: RUF007
        return steps <= {1} or steps <= {12}

    def describe(self):
        ace = "K, A, 2 counts" if self.wrap else "an ace is low or high, but K, A, 2 does not count"
        return f"The top 3 cards have ranks in a row, going up or going down ({ace})."


@attrs.frozen
class Joker(Pattern):
    """The top card is a joker."""

    is_condition = False
    matches_alone = slapkit.cards("JK")

    def matches(self, pile):
        return top(self, pile, 1) if pile and pile[-1].rank == "JK" else ()

    def can_match(self, cards):
        return any(card.rank == "JK" for card in cards)


@attrs.frozen
class OnTop(Pattern):
    is_condition = False
    nameless = True

    shape: str

    def matches(self, pile):
        return top(self, pile, 1) if pile and pile[-1].rank in self.shape.split("/") else ()

    def describe(self):
        *others, last = [FACES[rank] for rank in self.shape.split("/")]
        return f"The top card is {', '.join(others) + ' or ' if others else ''}{last}."

    def say(self, cards, card_names):
        return cards


@attrs.frozen
class Count(Pattern):
    is_condition = False
    reads = "pile_size"

    def call(self, n):
        return Rank(RANKS.split()[(n - 1) % 13])

    def matches(self, pile):
        return top(self, pile, 1) if pile and pile[-1].rank == self.call(len(pile)) else ()

    def describe(self):
        return (
            "The top card is the rank just called (as the cards are played, call out "
            f"{RANKS.replace(' ', ', ')} and repeat; start again with each new pile)."
        )


@attrs.frozen
class AnyPair(Pattern):
    """Any two of the cards that are showing share a rank."""

    is_condition = False
    matches_alone = ()
    reads = "any_order"

    def matches(self, pile):
        return [Match(self.name, at) for at in grouped(pile, lambda card: card.rank) if len(at) > 1]

    def can_match(self, cards):
        return max(Counter(card.rank for card in cards).values()) > 1

    def say(self, cards, card_names):
        return "pair" if len(cards) == 2 else cards


@attrs.frozen
class SuitTotal(Pattern):
    is_condition = False
    reads = "any_order"

    seconds_to_see = 0.15

    def matches(self, pile):
        suits = grouped(pile, lambda card: pips(card) and card.suit)
        return [Match(self.name, at) for at in suits if sum(pips(pile[n]) for n in at) == 5]

    def describe_with(self, card_names):
        a, b, c, d = [f'"{card_names.get(f"*{suit}")}"' for suit in "CDHS"]
        return f"The cards that are showing have exactly 5 of one kind: {a}, {b}, {c} or {d}."

    def say(self, cards, card_names):
        return f"5 {card_names[f'*{cards[0].suit}']}"


@attrs.frozen
class NoPenalty(Penalty):
    """The foul costs nothing."""

    does_nothing = True

    def sanctions(self, foul):
        return ()


@attrs.frozen
class GiveCards(Penalty):
    """Give 1 card to the player you wronged (to the discards if there is none)."""

    possible_effects = (Pay(1, 0), Pay(1, Place.DISCARDS))
    has_victim = True

    def sanctions(self, foul):
        yield Pay(1, Place.DISCARDS if foul.against is None else foul.against)


@attrs.frozen
class Discard(Penalty):
    """Discard 1 card, for the next good slap to take."""

    possible_effects = (Pay(1, Place.DISCARDS),)
    has_victim = False

    def sanctions(self, foul):
        yield Pay(1, Place.DISCARDS)


@attrs.frozen
class Burn(Penalty):
    """Burn 1 card, face down under the pile."""

    possible_effects = (Pay(1, Place.BURNED),)
    has_victim = False

    def sanctions(self, foul):
        yield Pay(1, Place.BURNED)


@attrs.frozen
class PayEach(Penalty):
    """Give 1 card to each other player who has cards."""

    possible_effects = (Pay(1, 0), Pay(1, Place.DISCARDS))
    has_victim = False

    def sanctions(self, foul):
        return [Pay(1, to) for to in foul.state.other_holders(foul.seat) or [Place.DISCARDS]]


@attrs.frozen
class TakePile(Penalty):
    """You pick up the pile."""

    possible_effects = (GivePile(),)
    has_victim = False

    def sanctions(self, foul):
        yield GivePile()


@attrs.frozen
class PoolPile(Penalty):
    """Put your face-up pile on the pool."""

    possible_effects = (Pool(),)
    has_victim = False

    def sanctions(self, foul):
        yield Pool()


@attrs.frozen
class Eject(Penalty):
    """You are out of the game."""

    possible_effects = (Remove(),)
    has_victim = False

    def sanctions(self, foul):
        yield Remove()


@attrs.frozen
class WhenEmpty(Penalty):
    penalty: Penalty

    def sanctions(self, foul):
        return () if foul.state.holds_cards(foul.seat) else self.penalty.sanctions(foul)

    @property
    def possible_effects(self):
        return self.penalty.possible_effects

    @property
    def has_victim(self):
        return self.penalty.has_victim

    def describe(self):
        return f"If you had no cards, {self.penalty.describe().lower()}"


@attrs.frozen
class NoChallenge(ChallengePolicy):
    """No card starts a challenge."""

    does_nothing = True

    def after_play(self, flip):
        return None


@attrs.frozen
class FaceCards(ChallengePolicy):
    chances: tuple[tuple[Rank, int], ...]
    pass_on: bool = False

    def after_play(self, flip):
        if chances := dict(self.chances).get(flip.card.rank):
            return Challenge(flip.seat, chances)
        return flip.challenge and Challenge(flip.challenge.owner, flip.challenge.chances - 1)

    def describe(self):
        *others, last = [f"{rank.name.lower()} {count}" for rank, count in self.chances]
        return (
            "After a challenge card, the next player has a few chances to play one too, which "
            "starts a new challenge. The number of chances depends on the card: "
            f"{', '.join(others)} and {last}. If they fail, the challenger collects the pile, "
            "unless a good slap comes first."
        )

    def limited_to(self, cards):
        ranks = {card.rank for card in cards}
        return attrs.evolve(self, chances=tuple(each for each in self.chances if each[0] in ranks))


@attrs.frozen
class EightsDo(Trigger):
    """No preset has a trigger. This one keeps its effect out of sight, in its code."""

    fires_on = (Played,)

    effect: str

    @property
    def possible_effects(self):
        return (slapkit.from_data(self.effect, slapkit.Effect),)

    def effects(self, cue):
        if isinstance(cue.event, Played) and cue.event.card.rank == "8":
            yield slapkit.from_data(self.effect, slapkit.Effect)


@cache
def undeclared(cls):
    """Return a subclass that writes its method again, and so loses all that the class declares."""
    (method,) = {"matches", "sanctions", "effects", "after_play"}.intersection(dir(cls))
    own = {method: lambda self, question: getattr(cls, method)(self, question)}
    return type(cls.__name__, (cls,), own | {"__doc__": cls.__doc__, "__module__": __name__})


def twinned(value, change=lambda cls: cls):
    """Return rules, or a part, with a twin in place of every part that no operator made."""
    if isinstance(value, tuple):
        return tuple(twinned(each, change) for each in value)
    if not isinstance(value, slapkit.Rules | Pattern | Penalty | ChallengePolicy):
        return value
    cls = change(twin) if (twin := globals().get(type(value).__name__)) else type(value)
    return cls(**{name: twinned(getattr(value, name), change) for name in attrs.fields_dict(cls)})
