"""Triggers: house rules that make something happen when a card is played or a pile is taken."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from types import EllipsisType
from typing import Literal

import attrs
from typing_extensions import override

from slapkit._support.checks import check_rule
from slapkit._support.english import clause
from slapkit._support.part import Part, built_in, is_tuple_of
from slapkit.card import Cards, cards
from slapkit.effects import Effect, PossibleEffects
from slapkit.errors import RulesError
from slapkit.events import PileWon, Played, Taken
from slapkit.limits import MAX_EFFECTS
from slapkit.patterns.base import Pattern, as_clause, as_pattern, scan
from slapkit.state import State

__all__ = ["Cue", "OnPileWon", "OnPlay", "OnSlap", "Trigger"]


@attrs.frozen
class Cue:
    """The facts about one played card or taken pile, which `Trigger.effects` receives.

    Attributes:
        event: What has just happened. The trigger's effects happen for this event's seat.
        pile: The pile as it was when the card landed, or when it was taken. With `own_piles`, this
            is the top card of each pile, as patterns read them.
        previous: The seat that played the card before this one. `None` for a taken pile, for a
            pile's first card, and if that seat is out of the game.
        state: The position now, after the effects of earlier triggers.
    """

    event: Played | PileWon
    pile: Cards = attrs.field(converter=cards)
    previous: int | None
    state: State


class Trigger(Part):
    """Adds effects when a card is played or a pile is taken. Subclass it and write `effects`.

    >>> from slapkit.effects import Reverse
    >>> from slapkit.patterns import OnTop
    >>> print(OnPlay(OnTop("8"), Reverse()).describe())
    When you play a card, and the top card is an eight: the direction of play is reversed.

    Attributes:
        possible_effects: One example of each effect that it answers with, as for a `Penalty`.
        fires_on: The only moments at which it answers with anything. `Played` stands for a played
            card, and a `Taken` for a pile that is taken in that way. The default, `None`, means
            unknown.
        fires_if: Set this only if the trigger always returns exactly its `possible_effects`. Use
            `True` if it does so at every moment in `fires_on`, or a pattern if it does so only when
            `cue.pile` matches that. The default, `None`, means unknown.
        does_nothing: Whether it stands for no rule, so that the rule sheet leaves it out.
    """

    __slots__ = ()

    possible_effects: PossibleEffects = (...,)
    fires_on: tuple[type[Played] | Taken, ...] | None = None
    fires_if: Pattern | Literal[True] | None = None

    @abstractmethod
    def effects(self, cue: Cue) -> Iterable[Effect]:
        """Return or yield the effects, in the order that they happen. Return `()` to do nothing."""

    def _declaration_errors(self) -> Iterator[tuple[str, str]]:
        yield from super()._declaration_errors()
        if not is_tuple_of(self.possible_effects, Effect | EllipsisType):
            yield "possible_effects", "a tuple of effects, such as (Score(1),)"
        if (moments := self.fires_on) is not None:
            if not isinstance(moments, tuple) or any(m not in (Played, *Taken) for m in moments):
                yield "fires_on", "None or a tuple such as (Played, Taken.SLAPPED)"
        if (test := self.fires_if) is not None:
            complete = moments is not None and ... not in self.possible_effects
            if not (complete and (test is True or isinstance(test, Pattern))):
                yield "fires_if", "None or, with fires_on and possible_effects, True or a pattern"


def effects_of(trigger: Trigger, cue: Cue) -> tuple[Effect, ...]:
    """Return a trigger's effects as a tuple. Raise if they are not effects, or are too many."""
    if (answer := trigger.effects(cue)) == ():
        return ()
    return _as_effects(answer, f"the effects of {type(trigger).__name__}")


def _as_effects(answer: Iterable[Effect], name: str) -> tuple[Effect, ...]:
    effects = check_rule.ordered(answer, name, at_most=MAX_EFFECTS)
    for effect in effects:
        check_rule.instance(effect, f"each of {name}", Effect, "use one from slapkit.effects")
    return effects


def _one_or_more(effect: Effect | Iterable[Effect]) -> tuple[Effect, ...]:
    several = isinstance(effect, Iterable) and not isinstance(effect, str)
    if effects := _as_effects(effect if several else [effect], "a trigger's effects"):  # type: ignore[arg-type, list-item]
        return effects
    raise RulesError("a trigger needs at least one effect")


def _rule(when: str, effects: tuple[Effect, ...]) -> str:
    return f"{when}: {'; then '.join(clause(effect.describe()) for effect in effects)}."


class _SameEffects(Trigger):
    """A trigger that answers with the effects that it holds, if any pattern that it holds fits."""

    __slots__ = ()

    effect: tuple[Effect, ...]

    @property
    def possible_effects(self) -> PossibleEffects:  # type: ignore[override]
        return self.effect

    @property
    def fires_if(self) -> Pattern | Literal[True]:  # type: ignore[override]
        return self.pattern if isinstance(self, OnPlay | OnSlap) else True


@built_in
class OnPlay(_SameEffects):
    """Apply effects when a card is played and the pile then matches a pattern.

    Attributes:
        pattern: What the pile must show. It need not be something that can be slapped.
        effect: What happens for the card's player: one effect or a list, kept as a tuple.
    """

    fires_on = (Played,)

    pattern: Pattern = attrs.field(converter=as_pattern)
    effect: tuple[Effect, ...] = attrs.field(converter=_one_or_more)

    @override
    def effects(self, cue: Cue) -> tuple[Effect, ...]:
        return self.effect if type(cue.event) is Played and scan(self.pattern, cue.pile) else ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        when = f"When you play a card, and {as_clause(self.pattern, card_names)}"
        return _rule(when, self.effect)


@built_in
class OnSlap(_SameEffects):
    """Apply effects when a slap wins a pile that matches a pattern.

    Attributes:
        pattern: What the pile must show. It need not be what made the slap good.
        effect: What happens for the slapper: one effect or a list, kept as a tuple.
    """

    fires_on = (Taken.SLAPPED,)

    pattern: Pattern = attrs.field(converter=as_pattern)
    effect: tuple[Effect, ...] = attrs.field(converter=_one_or_more)

    @override
    def effects(self, cue: Cue) -> tuple[Effect, ...]:
        slapped = type(cue.event) is PileWon and cue.event.how is Taken.SLAPPED
        return self.effect if slapped and scan(self.pattern, cue.pile) else ()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        when = f"When your slap wins the pile, and {as_clause(self.pattern, card_names)}"
        return _rule(when, self.effect)


@built_in
class OnPileWon(_SameEffects):
    """Apply effects whenever a pile is taken, by a slap or in any other way.

    Attributes:
        effect: What happens for the taker: one effect or a list, kept as a tuple.
    """

    fires_on = tuple(Taken)

    effect: tuple[Effect, ...] = attrs.field(converter=_one_or_more)

    @override
    def effects(self, cue: Cue) -> tuple[Effect, ...]:
        return self.effect if type(cue.event) is PileWon else ()

    @override
    def describe(self) -> str:
        return _rule("When you take the pile", self.effect)


BUILT_IN = (OnPlay, OnSlap, OnPileWon)
