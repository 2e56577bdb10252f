"""Penalties: what it costs a player to break a rule. Join several with `+`."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from types import EllipsisType
from typing import NoReturn

import attrs
from typing_extensions import override

from slapkit._support.checks import check_rule
from slapkit._support.english import clause, counted, sentence
from slapkit._support.frozen import OMIT_DEFAULT, at_least, is_flag
from slapkit._support.part import Combinator, Part, built_in, is_tuple_of, parts_within
from slapkit.effects import GivePile, Lock, Pay, Pool, PossibleEffects, Remove, Sanction, Score
from slapkit.errors import RulesTypeError
from slapkit.state import FoulKind, Place, State

__all__ = [
    "Burn",
    "Discard",
    "Eject",
    "ForfeitPile",
    "Foul",
    "FoulKind",
    "FromNth",
    "GiveCards",
    "GivePile",
    "Lock",
    "Lockout",
    "LosePoints",
    "NoPenalty",
    "OncePerCard",
    "Pay",
    "PayEach",
    "Penalty",
    "Place",
    "PoolPile",
    "Remove",
    "Sanction",
    "TakePile",
    "WhenEmpty",
]


@attrs.frozen
class Foul:
    """The facts about one broken rule, which `Penalty.sanctions` receives.

    Attributes:
        kind: Which rule was broken.
        seat: The offender: the seat that broke it.
        against: The seat that played the top card, after a wrong slap, or that had the turn, after
            a play out of turn. It can be the offender. After other fouls it is `None`.
        nth: How many fouls of this kind the offender has made in the game, counting this one.
        repeat: Whether it made the same kind of foul since the last card was played or pile won.
        state: The position at the foul. After a missed slap, the new card is already on the pile.
    """

    kind: FoulKind
    seat: int
    against: int | None
    nth: int
    repeat: bool
    state: State


class Penalty(Part):
    """Decides what a foul costs. Subclass it and write `sanctions`.

    >>> print((Burn(2) + Lockout()).describe())
    Burn 2 cards, face down under the pile; then you may not slap until a pile is won.

    Attributes:
        does_nothing: Whether it stands for no rule, so that the rule sheet leaves it out.
        possible_effects: One example of each effect that it can return. An example stands for any
            amount and any seat, but `Score(1)` stands only for gains and `Score(-1)` only for
            losses. `...` among them means that there may be others, so the default, `(...,)`,
            means unknown.
        has_victim: Whether its answer depends on `foul.against`. Unless this is `False`, the rule
            sheet says who that player is. The default, `None`, means unknown.
    """

    __slots__ = ()

    possible_effects: PossibleEffects = (...,)
    has_victim: bool | None = None

    @abstractmethod
    def sanctions(self, foul: Foul) -> Iterable[Sanction]:
        """Return or yield the effects that punish the offender, in the order that they happen."""

    def _declaration_errors(self) -> Iterator[tuple[str, str]]:
        yield from super()._declaration_errors()
        if not is_tuple_of(self.possible_effects, Sanction | EllipsisType):
            yield "possible_effects", "a tuple of sanctions, such as (Pay(1, Place.BURNED),)"
        if not isinstance(self.has_victim, bool | None):
            yield "has_victim", "True, False or None"

    def __add__(self, other: "Penalty") -> "Penalty":
        return in_order([self, other])

    def __radd__(self, other: "Penalty") -> "Penalty":
        return in_order([other, self])

    def __or__(self, other: object) -> NoReturn:
        raise RulesTypeError("| joins patterns: join penalties with +")


def as_penalty(value: Penalty) -> Penalty:
    """Return `value` if it is a penalty. Otherwise raise, with a hint."""
    remedy = "use one from slapkit.penalties, such as Burn() or NoPenalty()"
    if isinstance(value, list | tuple):
        remedy = "join penalties with +"
    return check_rule.instance(value, "the penalty", Penalty, remedy)  # type: ignore[type-abstract]


def in_order(penalties: Iterable[Penalty]) -> Penalty:
    """Join any number of penalties with `+`."""
    members: list[Penalty] = []
    for penalty in penalties:
        members += penalty.members if isinstance(penalty, InOrder) else [as_penalty(penalty)]
    return InOrder(tuple(members)) if len(members) > 1 else members[0] if members else NoPenalty()


def sanctions_of(penalty: Penalty, foul: Foul) -> tuple[Sanction, ...]:
    """Return a penalty's sanctions as a tuple. Raise if they are not an ordered collection."""
    answer = penalty.sanctions(foul)
    if type(answer) is tuple:
        return answer
    return check_rule.ordered(answer, f"the sanctions of {penalty!r}")


@built_in
class NoPenalty(Penalty):
    """The foul costs nothing."""

    does_nothing = True
    possible_effects = ()
    has_victim = False

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return ()


@built_in
class GiveCards(Penalty):
    """Give cards to the seat that the foul was against, or discard them if there is none.

    Attributes:
        count: How many cards.
    """

    possible_effects = (Pay(1, 0), Pay(1, Place.DISCARDS))
    has_victim = True

    count: int = attrs.field(default=1, validator=at_least(1))

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (Pay(self.count, Place.DISCARDS if foul.against is None else foul.against),)

    @override
    def describe(self) -> str:
        return (
            f"Give {counted(self.count, 'card')} to the player you wronged "
            "(to the discards if there is none)."
        )


@built_in
class Discard(Penalty):
    """Put cards aside, face down. The next good slap wins these discards with the pile.

    Attributes:
        count: How many cards.
    """

    possible_effects = (Pay(1, Place.DISCARDS),)
    has_victim = False

    count: int = attrs.field(default=1, validator=at_least(1))

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (Pay(self.count, Place.DISCARDS),)

    @override
    def describe(self) -> str:
        return f"Discard {counted(self.count, 'card')}, for the next good slap to take."


@built_in
class Burn(Penalty):
    """Put cards under the pile, where whoever takes the pile gets them too.

    Attributes:
        count: How many cards.
        face_up: Make each card the pile's new bottom card, so that it can be part of a match.
    """

    has_victim = False

    count: int = attrs.field(default=1, validator=at_least(1))
    face_up: bool = attrs.field(default=False, validator=is_flag)

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (Pay(self.count, Place.PILE if self.face_up else Place.BURNED),)

    @property
    def possible_effects(self) -> PossibleEffects:  # type: ignore[override]
        return (Pay(1, Place.PILE if self.face_up else Place.BURNED),)

    @override
    def describe(self) -> str:
        where = "face up at the bottom of the pile" if self.face_up else "face down under the pile"
        return f"Burn {counted(self.count, 'card')}, {where}."


@built_in
class Lockout(Penalty):
    """The offender may not slap until a pile is won.

    Attributes:
        cards: End the lockout sooner, once this many more cards have been played.
        lasting: Continue the lockout when a pile is won, so that only `cards` ends it.
    """

    possible_effects = (Lock(),)
    has_victim = False

    cards: int | None = attrs.field(default=None, validator=at_least(1, optional=True))
    lasting: bool = attrs.field(default=False, validator=is_flag, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        Lock(self.cards, self.lasting)  # Raises for a lockout that would never end.

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (Lock(self.cards, self.lasting),)

    @override
    def describe(self) -> str:
        return Lock(self.cards, self.lasting).describe()


@built_in
class PayEach(Penalty):
    """Give cards to every other seat that holds cards, or discard them if no seat does.

    Attributes:
        count: How many cards each seat is given.
    """

    possible_effects = (Pay(1, 0), Pay(1, Place.DISCARDS))
    has_victim = False

    count: int = attrs.field(default=1, validator=at_least(1))

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        payees = foul.state.other_holders(foul.seat) or (Place.DISCARDS,)
        return tuple(Pay(self.count, payee) for payee in payees)

    @override
    def describe(self) -> str:
        return f"Give {counted(self.count, 'card')} to each other player who has cards."


@built_in
class TakePile(Penalty):
    """You pick up the pile."""

    possible_effects = (GivePile(),)
    has_victim = False

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (GivePile(),)


@built_in
class ForfeitPile(Penalty):
    """The player you wronged takes the pile (the next player, if there is none)."""

    possible_effects = (GivePile(0),)
    has_victim = True

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        state, offender = foul.state, foul.seat
        present = [seat for seat in state.seats_after(offender) if seat not in state.gone]
        for taker in (foul.against, *state.other_holders(offender), *present):
            if taker not in (None, offender):
                return (GivePile(taker),)
        return ()


@built_in
class Eject(Penalty):
    """You are out of the game."""

    possible_effects = (Remove(),)
    has_victim = False

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (Remove(),)


@built_in
class PoolPile(Penalty):
    """With `own_piles`, the offender's face-up pile goes on the pool, for anyone to win."""

    possible_effects = (Pool(),)
    has_victim = False

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (Pool(),)

    @override
    def describe(self) -> str:
        return Pool().describe()


@built_in
class LosePoints(Penalty):
    """The offender loses points, in a game with `points_to_win`. A score can go below zero.

    Attributes:
        points: How many.
    """

    possible_effects = (Score(-1),)
    has_victim = False

    points: int = attrs.field(default=1, validator=at_least(1))

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return (Score(-self.points),)

    @override
    def describe(self) -> str:
        return Score(-self.points).describe()


class _Combined(Combinator, Penalty):
    """A penalty that is made of others, and works out what it declares from what they do."""

    __slots__ = ()

    @property
    def _inner(self) -> tuple[Penalty, ...]:
        return tuple(part for part in parts_within(self) if isinstance(part, Penalty))

    @property
    def possible_effects(self) -> PossibleEffects:  # type: ignore[override]
        return tuple(effect for each in self._inner for effect in each.possible_effects)

    @property
    def has_victim(self) -> bool | None:  # type: ignore[override]
        said = {each.has_victim for each in self._inner}
        return True if True in said else None if None in said else False


@built_in
class InOrder(_Combined):
    """The result of `a + b`. Every member sees the position as it was before any was paid."""

    members: tuple[Penalty, ...]

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return tuple(each for member in self.members for each in sanctions_of(member, foul))

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        costs = (clause(member.describe_with(card_names)) for member in self.members)
        return sentence("; then ".join(costs))

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.members))


def _on_condition(condition: str, penalty: Penalty, card_names: Mapping[str, str]) -> str:
    cost = clause(penalty.describe_with(card_names))
    return f"{condition}, ({cost})." if isinstance(penalty, InOrder) else f"{condition}, {cost}."


@built_in
class FromNth(_Combined):
    """Apply `penalty` to a seat's `nth` foul of this kind in the game, and to every later one.

    >>> three_strikes = Burn() + FromNth(3, Eject())

    Attributes:
        nth: The first foul that it applies to.
        penalty: What that foul, and each later one, costs.
    """

    nth: int = attrs.field(validator=at_least(1))
    penalty: Penalty = attrs.field(converter=as_penalty)

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return sanctions_of(self.penalty, foul) if foul.nth >= self.nth else ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return _on_condition(
            f"Once you have done it {counted(self.nth, 'time')}", self.penalty, card_names
        )


@built_in
class OncePerCard(_Combined):
    """Apply `penalty` to a seat only once, until another card is played or the pile is won.

    Attributes:
        penalty: What the first such foul costs.
    """

    penalty: Penalty = attrs.field(converter=as_penalty)

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return () if foul.repeat else sanctions_of(self.penalty, foul)

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return _on_condition("At most once for each card played", self.penalty, card_names)


@built_in
class WhenEmpty(_Combined):
    """Apply `penalty` if the offender held no cards at the moment of the foul.

    Attributes:
        penalty: What the foul then costs.
    """

    penalty: Penalty = attrs.field(converter=as_penalty)

    @override
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        return () if foul.state.holds_cards(foul.seat) else sanctions_of(self.penalty, foul)

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        return _on_condition("If you had no cards", self.penalty, card_names)


BUILT_IN = (
    *(NoPenalty, GiveCards, Discard, Burn, PayEach, Lockout, TakePile, ForfeitPile, Eject),
    *(PoolPile, LosePoints),
    *(FromNth, OncePerCard, WhenEmpty),
)
