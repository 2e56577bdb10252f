"""Effects: the changes to a game that a trigger or a penalty can ask for.

Only the engine moves cards, so no plug-in can lose or invent one. In each effect, *the seat* is the
player who made the foul, played the card or took the pile.
"""

from enum import auto
from types import EllipsisType
from typing import TypeAlias, cast

import attrs
from typing_extensions import override

from slapkit._support.checks import as_int, check_rule, optional_seat, seat_number
from slapkit._support.english import clause, counted
from slapkit._support.frozen import OMIT_DEFAULT, Word, at_least, is_flag
from slapkit._support.part import Part, built_in
from slapkit.errors import RulesError
from slapkit.limits import MAX_WHOLE
from slapkit.state import Place

__all__ = [
    "Effect",
    "For",
    "GivePile",
    "Lock",
    "Pay",
    "Pool",
    "Remove",
    "RemoveEmpty",
    "Reverse",
    "Sanction",
    "Score",
    "Shuffle",
    "Skip",
    "Who",
    "Win",
]

_PLACES = {
    Place.DISCARDS: "in the discards",
    Place.BURNED: "face down under the pile",
    Place.PILE: "face up at the bottom of the pile",
}


class Effect(Part):
    """The base class of the effects. You cannot add your own: the engine knows only these."""

    __slots__ = ()


def _payee(to: int | Place | None) -> int | Place | None:
    if to is None:
        return None
    if as_int(to) is not None:
        return seat_number(cast("int", to))
    return check_rule.choice(to, "where Pay sends cards, if not to a seat,", Place)


@built_in
class Pay(Effect):
    """The seat gives up cards from the front of its hand, then of its reserve.

    A seat that has fewer than `count` cards pays all that it has.

    Attributes:
        count: How many cards.
        to: A seat's number, or a `Place`. If that seat is the payer, or is out of the game, the
            cards go to the discards. `None` is the seat that the trigger or penalty is for, which
            is useful inside a `For`.
    """

    count: int = attrs.field(validator=at_least(1))
    to: int | Place | None = attrs.field(default=None, converter=_payee)

    @override
    def describe(self) -> str:
        to = Place.DISCARDS if self.to is None else self.to
        where = _PLACES[to] if isinstance(to, Place) else f"under seat {to}'s hand"
        return f"Put {counted(self.count, 'card')} {where}."


@built_in
class Lock(Effect):
    """The seat may not slap until a pile is won.

    Attributes:
        cards: End the lockout sooner, once this many more cards have been played.
        lasting: Continue the lockout when a pile is won, so that only `cards` ends it.
    """

    cards: int | None = attrs.field(default=None, validator=at_least(1, optional=True))
    lasting: bool = attrs.field(default=False, validator=is_flag, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.lasting and self.cards is None:
            raise RulesError("a lasting lockout needs cards, or nothing would lift it")

    @override
    def describe(self) -> str:
        if self.cards is None:
            return "You may not slap until a pile is won."
        pile = "even if a pile is won" if self.lasting else "or until a pile is won"
        return f"You may not slap for the next {counted(self.cards, 'card')}, {pile}."


@built_in
class Remove(Effect):
    """The seat is out of the game, as if it had left."""

    @override
    def describe(self) -> str:
        return "You are out of the game."


@built_in
class GivePile(Effect):
    """A seat picks up the pile. This does nothing if a pile was already taken in this action.

    Attributes:
        to: The seat that picks it up. `None` is the seat that the effect happens for.
    """

    to: int | None = attrs.field(default=None, converter=optional_seat)

    @override
    def describe(self) -> str:
        return "You take the pile." if self.to is None else f"Seat {self.to} takes the pile."


@built_in
class Reverse(Effect):
    """The direction of play is reversed."""


@built_in
class Skip(Effect):
    """The player who would play next loses that turn, unless a pile is waiting to be collected.

    Attributes:
        count: How many turns are skipped.
    """

    count: int = attrs.field(default=1, validator=at_least(1))

    @override
    def describe(self) -> str:
        if self.count == 1:
            return "The next turn is skipped."
        return f"The next {self.count:,} turns are skipped."


@built_in
class Shuffle(Effect):
    """The seat shuffles the pile that it has just taken.

    Attributes:
        whole_hand: Shuffle all of its hand instead.
    """

    whole_hand: bool = attrs.field(default=False, validator=is_flag)

    @override
    def describe(self) -> str:
        return "Shuffle your whole hand." if self.whole_hand else "Shuffle the cards that you took."


@built_in
class RemoveEmpty(Effect):
    """Everyone who has no cards is out of the game."""


@built_in
class Win(Effect):
    """The seat wins the game when the current action ends."""

    @override
    def describe(self) -> str:
        return "You win the game."


@built_in
class Pool(Effect):
    """With `own_piles`, the seat's face-up pile goes on top of the pool, where it is nobody's."""

    @override
    def describe(self) -> str:
        return "Put your face-up pile on the pool."


@built_in
class Score(Effect):
    """The seat gains points, and wins if that brings it to the rules' `points_to_win`.

    Attributes:
        points: How many. Below zero, it loses points.
        per_card: Multiply `points` by the number of cards that the seat has just taken.
    """

    points: int = attrs.field(default=1, validator=at_least(-MAX_WHOLE))
    per_card: bool = attrs.field(default=False, validator=is_flag)

    @override
    def describe(self) -> str:
        each = " for each card that you took" if self.per_card else ""
        verb = "lose" if self.points < 0 else "score"
        return f"You {verb} {counted(abs(self.points), 'point')}{each}."


class Who(Word):
    """The seats that a `For` makes an effect happen for.

    Attributes:
        OTHERS: Every other seat, in playing order.
        NEXT: The next other seat that holds cards.
        PREVIOUS: The seat that played the card before this one. For a penalty or a won pile,
            there is no such seat, and nothing happens.
    """

    OTHERS = auto()
    NEXT = auto()
    PREVIOUS = auto()


_WHO = {
    Who.OTHERS: "each other player",
    Who.NEXT: "the next player",
    Who.PREVIOUS: "the player of the card before",
}


def _who(who: int | Who | str) -> int | Who:
    if as_int(who) is not None:
        return seat_number(cast("int", who))
    return check_rule.choice(who, "who in For, if not a seat,", Who)


def _inner(effect: Effect) -> Effect:
    if isinstance(effect, For):
        raise RulesError("a For cannot hold another For: list them one after the other")
    return check_rule.instance(effect, "effect in For", Effect, "use one from slapkit.effects")


@built_in
class For(Effect):
    """An effect happens for other seats, one after another.

    >>> print(For(Who.OTHERS, Pay(2)).describe())
    Each other player gives you 2 cards.

    Attributes:
        who: A seat's number, or a `Who`. The seats are chosen once, before any is affected. One
            that is out of the game when its turn comes is left out.
        effect: What happens for each of them.
    """

    who: int | Who = attrs.field(converter=_who)
    effect: Effect = attrs.field(converter=_inner)

    @override
    def describe(self) -> str:
        who = _WHO[self.who] if isinstance(self.who, Who) else f"seat {self.who}"
        match self.effect:
            case Pay(count=count, to=None):
                return f"{who.capitalize()} gives you {counted(count, 'card')}."
            case GivePile(to=None):
                return f"{who.capitalize()} takes the pile."
        return f'This applies to {who}: "{clause(self.effect.describe())}".'


Sanction: TypeAlias = Pay | Lock | Remove | GivePile | Pool | Score | For
"""The effects that `Penalty.sanctions` may return. A `For` must hold one of the others."""

PossibleEffects: TypeAlias = tuple[Effect | EllipsisType, ...]
"""What a penalty or a trigger declares that it may answer with. `...` stands for any effect."""

BUILT_IN = (Pay, Lock, Remove, GivePile, Reverse, Skip, Shuffle, RemoveEmpty, Win, Pool, Score, For)
