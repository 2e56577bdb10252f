"""Finding out what parts do, by asking them about sample piles, fouls and cues.

Rule sheets, warnings and narration learn about a part only in this way, so they treat a plug-in as
they do a built-in. The samples are the same every time. They can miss a rare case.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import chain, filterfalse, product
from random import Random
from typing import TypeVar

from slapkit._support.part import all_parts
from slapkit.actions import Source
from slapkit.card import Card, Cards, Match, Rank, deck
from slapkit.effects import Effect, For
from slapkit.events import PileWon, Played, Taken
from slapkit.limits import MAX_WHOLE
from slapkit.patterns.base import AllOf, AnyOf, Named, Pattern, scan
from slapkit.penalties import Foul, Penalty, sanctions_of
from slapkit.rules.fields import RuleFields
from slapkit.state import FoulKind, State
from slapkit.triggers import Cue, Trigger, effects_of

T = TypeVar("T")


def answer(question: Callable[..., Iterable[T]], *arguments: object) -> tuple[T, ...]:
    """Ask a part. If it raises, it has no answer: a real game, or `check_rules`, will show why."""
    try:
        return tuple(question(*arguments))
    except Exception:
        return ()


@cache
def sample_piles() -> tuple[Cards, ...]:
    """Return each card alone, each pair of ranks, sets and runs, some random piles, and a deck."""
    cards, draw = deck(jokers=1), Random(0).random
    piles: list[Cards] = [(card,) for card in cards]
    piles += product(cards[:13], cards[13:26])
    piles += [cards[rank:52:13] for rank in range(13)] + [cards[at : at + 5] for at in range(9)]
    piles += [tuple([cards[int(draw() * 53)] for _ in range(3 + n % 6)]) for n in range(120)]
    return (*piles, cards)


def _sample_matches(pattern: Pattern) -> list[Match]:
    return [match for pile in sample_piles() for match in answer(scan, pattern, pile)]


def speakers(pattern: Pattern) -> Iterator[tuple[str, tuple[Pattern, ...]]]:
    """Yield each name that a pattern's matches can have, with the parts that make such a match."""
    if isinstance(pattern, AnyOf):
        yield from chain.from_iterable(map(speakers, pattern.parts))
    elif not isinstance(pattern, AllOf):
        found = () if isinstance(pattern, Named) else _sample_matches(pattern)
        for name in dict.fromkeys([match.name for match in found] or [pattern.name]):
            yield name, (pattern,) * (name == pattern.name)
    elif len(sides := tuple(filterfalse(_is_condition, pattern.members))) > 1:
        yield AllOf(sides).name, sides
    else:
        yield from speakers((*sides, pattern.members[0])[0])


def _is_condition(pattern: Pattern) -> bool:
    return {bool(match.positions) for match in _sample_matches(pattern)} == {False}


def ignores_order(pattern: Pattern) -> bool:
    """Whether a pattern matches the same cards in any order."""
    found = _changes(pattern, lambda pile: pile[-1:] + pile[:-1])
    return (True, True) in found and not found & {(True, False), (False, True)}


def reads_whole_pile(pattern: Pattern) -> bool:
    """Whether a pattern depends on where a pile begins: on its bottom card, or on its size."""
    lost = (True, False) in _changes(pattern, lambda pile: (Card(Rank.JOKER), *pile))
    return lost and not ignores_order(pattern)


def _changes(pattern: Pattern, change: Callable[[Cards], Cards]) -> set[tuple[bool, bool]]:
    """Return whether the sample piles of several cards match, before and after a change."""
    ask = partial(answer, scan, pattern)
    return {(bool(ask(pile)), bool(ask(change(pile)))) for pile in sample_piles() if len(pile) > 1}


class Probe:
    """Asks the penalties and the triggers of some rules what they would do."""

    def __init__(self, rules: RuleFields) -> None:
        self._rules = rules

    @cached_property
    def effects(self) -> list[Effect]:
        """Every effect that was seen from any penalty or trigger."""
        penalties = [each for kind in FoulKind for each in self.cost_of(kind)]
        return penalties + [each for trigger in self.by_trigger for each in trigger]

    def has(self, kind: type[Effect]) -> bool:
        """Whether any penalty or trigger asks for an effect of this class."""
        return any(isinstance(effect, kind) for effect in self.effects)

    @cached_property
    def by_trigger(self) -> list[list[Effect]]:
        """For each trigger, the effects that it holds or answers with, and those inside a `For`."""
        cues = [*self.plays, *self.slaps, *self.collects] if self._rules.triggers else []
        return [
            _effects_in([trigger, *(each for cue in cues for each in self.ask(trigger, cue))])
            for trigger in self._rules.triggers
        ]

    @staticmethod
    def ask(trigger: Trigger, cue: Cue) -> tuple[Effect, ...]:
        """Return what a trigger does on one cue."""
        return answer(effects_of, trigger, cue)

    def cost_of(self, kind: FoulKind, *, to_others: bool = True) -> list[Effect]:
        """Return the effects of a foul's penalty. Those inside a `For` are `to_others`."""
        answers = [each for against in (1, None) for each in self._sanctions(kind, against)]
        return _effects_in(answers) if to_others else [e for e in answers if type(e) is not For]

    def has_a_victim(self, kind: FoulKind) -> bool:
        """Whether a penalty depends on the seat that the foul was against."""
        return self._sanctions(kind, 1) != self._sanctions(kind, 2)

    @cached_property
    def plays(self) -> list[Cue]:
        """A cue for the top card of each sample pile."""
        return [
            Cue(Played(0, pile[-1], Source.HAND), pile, 2 if len(pile) > 1 else None, state)
            for pile, state in self._positions
        ]

    @cached_property
    def slaps(self) -> list[Cue]:
        """A cue for winning each sample pile with a slap."""
        return list(self._won(Taken.SLAPPED))

    @cached_property
    def collects(self) -> list[Cue]:
        """A cue for collecting each sample pile."""
        return list(self._won(Taken.COLLECTED))

    def _won(self, how: Taken) -> Iterator[Cue]:
        after, pattern = self._state(()), self._rules.pattern
        for pile in sample_piles():
            matches = answer(scan, pattern, pile) if how is Taken.SLAPPED else ()
            yield Cue(PileWon(0, pile, pile, 0, matches, how), pile, None, after)

    def _sanctions(self, kind: FoulKind, against: int | None) -> list[Effect]:
        # Each part is asked by itself too, since the one that holds it may seldom pass a foul on.
        whole, stock = self._rules.penalty_for(kind), self._rules._stock
        states = self._state(stock[:1]), self._state(stock[:20], hand=())
        return [
            effect
            for penalty in all_parts((whole,))
            if isinstance(penalty, Penalty)
            for nth, state in product((1, MAX_WHOLE), states)
            for effect in answer(sanctions_of, penalty, Foul(kind, 0, against, nth, False, state))
        ]

    @cached_property
    def _positions(self) -> list[tuple[Cards, State]]:
        return [(pile, self._state(pile)) for pile in sample_piles()]

    def _state(self, pile: Cards, hand: Cards | None = None) -> State:
        rules, held = self._rules, deck()[:5]
        owners = [(at + 1 - len(pile)) % 3 for at in range(len(pile))]  # The top card is seat 0's.
        return State(
            hands=[held if hand is None else hand, held, held],
            pile=pile,
            top_player=0 if pile else None,
            owners=owners if rules.own_piles else None,
            scores=[0] * 3 if rules.points_to_win else (),
        )


def _effects_in(parts: Iterable[object]) -> list[Effect]:
    different = tuple({id(part): part for part in parts}.values())
    return [part for part in all_parts(different) if isinstance(part, Effect)]
