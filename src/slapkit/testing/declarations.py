"""Watching what each part is asked in a real game, and holding its declarations to its answers."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import attrs

from slapkit._support.frozen import fields_of
from slapkit._support.part import Part, is_built_in
from slapkit.card import Cards, Match, codes
from slapkit.challenges import ChallengePolicy, Flip
from slapkit.effects import Effect, For, GivePile, Pay, Sanction
from slapkit.events import PileWon, Played
from slapkit.game import Game, resumed
from slapkit.patterns.base import Pattern, scan
from slapkit.penalties import Foul, Penalty, sanctions_of
from slapkit.rules import Rules
from slapkit.rules.declared_effects import sort_of
from slapkit.state import Challenge
from slapkit.triggers import Cue, Trigger, effects_of


class Watcher:
    """Plays games again, with a spy round each part.

    It does not reach inside a plug-in that holds other parts, as that may depend on their classes.

    Attributes:
        watched: Each part that has a spy.
        answered: The `id` of each of those that has ever answered with something.
    """

    def __init__(self, rules: Rules) -> None:
        self.stock = rules._stock
        self.watched: list[Part] = []
        self.answered: set[int] = set()
        self.contradictions: list[str] = []
        self._rules: Rules = self._with_spies(rules)

    def contradiction_in(self, game: Game) -> str | None:
        """Return the first declaration that a game shows to be false, as a sentence."""
        self.contradictions, again = [], resumed(self._rules, game.start, None)
        for entry in game.log:
            again = again.apply(entry.action)
        return next(iter(self.contradictions), None)

    def _with_spies(self, value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(self._with_spies, value))
        spy = next((spy for family, spy in _SPIES.items() if isinstance(value, family)), None)
        if spy is None and not isinstance(value, Rules):
            return value
        inner = value
        if spy is None or is_built_in(type(value)):
            held = {str(f.alias): getattr(value, f.name) for f in fields_of(value) if f.init}
            spied = {key: new for key in held if (new := self._with_spies(held[key])) != held[key]}
            inner = attrs.evolve(value, **spied) if spied else value
        if spy is None:
            return inner
        self.watched.append(value)
        return spy(self, value, inner)


class _Spy:
    """Passes each question on to `inner`, which is `part` with spies round any parts inside it."""

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, watcher: Watcher, part: Any, inner: Any) -> None:
        self.watcher, self.part, self.inner = watcher, part, inner
        for name in {"name", "pass_on"}.intersection(dir(part)):  # The engine reads these.
            setattr(self, name, getattr(part, name))
        self.piles: dict[frozenset[object], tuple[Cards, bool]] = {}

    def __repr__(self) -> str:
        return repr(self.part)

    def note(self, answer: object, doubts: Iterator[tuple[str, str]]) -> None:
        """Take an answer, and the name of each declaration that it contradicts, with the reason."""
        found = list(doubts)
        if answer:
            self.watcher.answered.add(id(self.part))
            found += [("does_nothing", f"it answered {answer}")] * self.part.does_nothing
        self.watcher.contradictions += [f"{name} of {self!r}, as {why}" for name, why in found]

    def undeclared(self, answer: tuple[Effect, ...]) -> Iterator[tuple[str, str]]:
        if ... not in (declared := self.part.possible_effects):
            for effect in answer:
                if isinstance(effect, Effect) and sort_of(effect) not in map(sort_of, declared):
                    yield "possible_effects", f"it answered with {effect!r}"


class _PatternSpy(_Spy, Pattern):
    @cached_property
    def _can_match(self) -> bool:
        return bool(self.part.can_match(self.watcher.stock))

    def matches(self, pile: Cards) -> tuple[Match, ...]:
        self.note(answer := scan(self.inner, pile), self._doubts(pile, answer))
        return answer

    def _doubts(self, pile: Cards, answer: tuple[Match, ...]) -> Iterator[tuple[str, str]]:
        part, matched = self.part, bool(answer)
        seen = f"it {'matched' if matched else 'did not match'} {codes(pile)}"
        if matched and not self._can_match:
            yield "can_match", seen
        if any(bool(match.positions) is part.is_condition for match in answer):
            yield "is_condition", f"on {codes(pile)} it answered {answer}"
        if len(pile) == 1 and part.matches_alone is not None:
            if (pile[0] in part.matches_alone) != matched:
                yield "matches_alone", seen
        if part.reads == "any_order":
            other, was = self.piles.setdefault(frozenset(Counter(pile).items()), (pile, matched))
            if was != matched:
                yield "reads", f"{seen}, unlike {codes(other)}"


class _WatchedFoul(Foul):
    """A foul that notes whether `against` is read."""

    def __getattribute__(self, name: str) -> Any:
        if name == "against":
            vars(self)["was_read"] = True
        return super().__getattribute__(name)


class _PenaltySpy(_Spy, Penalty):
    def sanctions(self, foul: Foul) -> tuple[Sanction, ...]:
        # The spies inside a part would read the foul, and they watch it for themselves.
        if self.part.has_victim is False and self.inner is self.part:
            foul = _WatchedFoul(*attrs.astuple(foul, recurse=False))
        self.note(answer := sanctions_of(self.inner, foul), self._doubts(foul, answer))
        return answer

    def _doubts(self, foul: Foul, answer: tuple[Sanction, ...]) -> Iterator[tuple[str, str]]:
        yield from self.undeclared(answer)
        # A penalty can read a whole foul just to copy it, so its answer must name that seat too.
        if hasattr(foul, "was_read") and foul.against is not None:
            seats = [e.to for e in answer if isinstance(e, Pay | GivePile)]
            if foul.against in [*seats, *(e.who for e in answer if isinstance(e, For))]:
                yield "has_victim", f"it read foul.against, and answered {answer}"


class _TriggerSpy(_Spy, Trigger):
    def effects(self, cue: Cue) -> tuple[Effect, ...]:
        self.note(answer := effects_of(self.inner, cue), self._doubts(cue, answer))
        return answer

    def _doubts(self, cue: Cue, answer: tuple[Effect, ...]) -> Iterator[tuple[str, str]]:
        yield from self.undeclared(answer)
        moment = cue.event.how if isinstance(cue.event, PileWon) else Played
        seen = f"on {getattr(moment, '__name__', repr(moment))} it answered {answer}"
        if (moments := self.part.fires_on) is not None and moment not in moments:
            yield from [("fires_on", seen)] * bool(answer)
        elif (test := self.part.fires_if) is not None:
            if answer != (self.part.possible_effects if test is True or test(cue.pile) else ()):
                yield "fires_if", f"{seen} to {codes(cue.pile)}"


class _PolicySpy(_Spy, ChallengePolicy):
    def after_play(self, flip: Flip) -> Challenge | None:
        answer: Challenge | None = self.inner.after_play(flip)
        self.note(answer, self._doubts(flip, answer))
        return answer

    def _doubts(self, flip: Flip, answer: Challenge | None) -> Iterator[tuple[str, str]]:
        limited = self.part.limited_to(self.watcher.stock)
        if limited is not self.part and (other := limited.after_play(flip)) != answer:
            yield "limited_to", f"after {flip.card.code} its result answered {other}, not {answer}"


_SPIES: dict[type, type[_Spy]] = {
    Pattern: _PatternSpy,
    Penalty: _PenaltySpy,
    Trigger: _TriggerSpy,
    ChallengePolicy: _PolicySpy,
}
