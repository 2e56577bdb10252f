"""Reading what earlier releases stored, so that their games replay as they were played."""

from typing import Any

import attrs

from slapkit._support.frozen import fields_of
from slapkit._support.part import Part
from slapkit.events import Event
from slapkit.limits import MAX_WHOLE
from slapkit.patterns import BUILT_IN, AnyPair, Anywhere, Pattern, SuitTotal
from slapkit.patterns.base import AllOf, Named, Not
from slapkit.patterns.predicates import Predicate
from slapkit.rules import Rules
from slapkit.triggers import OnPlay, OnSlap

# Each of these finds at most one match, which includes the top card.
_SIMPLE = {*BUILT_IN.values(), Predicate} - {AnyPair, SuitTotal, Anywhere}


def with_fused_matches(rules: Rules) -> Rules:
    """Before log version 4, `&` and `named` made one match of all that they found. Keep that."""
    return rules.evolve(pattern=_fused(rules.pattern), triggers=_fused(rules.triggers))


def _fused(value: Any) -> Any:
    # Inside these, it only matters which cards match, and that has not changed.
    if type(value) in (Not, OnPlay, OnSlap) or (isinstance(value, Pattern) and _is_simple(value)):
        return value
    if type(value) in (Named, AllOf):
        inner = value.pattern if type(value) is Named else value
        return Named(inner, value.name, as_one=True)
    if type(value) is tuple:
        return tuple(map(_fused, value))
    held = {str(f.alias): getattr(value, f.name) for f in fields_of(value) if f.init}
    changes = {key: new for key in held if (new := _fused(held[key])) != held[key]}
    return attrs.evolve(value, **changes) if changes and isinstance(value, Part) else value  # type: ignore[misc]


def _is_simple(pattern: Pattern, named: bool = False) -> bool:
    """Whether a pattern gives the same one match as it did, so that it can stay as it is."""
    if type(pattern) is Named:
        return _is_simple(pattern.pattern, named=True)
    if type(pattern) is AllOf:
        return all(_is_simple(side, named) for side in pattern.members)
    return type(pattern) in _SIMPLE or (named and type(pattern) in (Not, Anywhere))


def with_renamed_guesses(snapshot: Any) -> Any:
    """Version 3 of a referee's snapshot kept only some wrong slaps, under the key `guessed`."""
    match snapshot:
        case {"version": 3, "times": {"guessed": seats, **times}}:
            return snapshot | {"times": times | {"slapped_wrongly": seats}}
    return snapshot


def within_limits(data: Any, plugins: object = None) -> Any:
    """Lower any number above `MAX_WHOLE`, which 0.1.0 allowed. No game is long enough to notice."""
    if isinstance(data, list):
        return [within_limits(item, plugins) for item in data]
    if isinstance(data, dict) and not (isinstance(plugins, list) and data.get("kind") in plugins):
        return {key: within_limits(value, plugins) for key, value in data.items()}
    return min(data, MAX_WHOLE) if type(data) is int else data


def same_events(recorded: tuple[Event, ...], replayed: tuple[Event, ...]) -> bool:
    """Compare events. Chances that count down from a number that was lowered need not be equal."""

    def roughly(event: Any) -> Any:
        huge = getattr(event, "chances", 0) > MAX_WHOLE // 2
        return attrs.evolve(event, chances=MAX_WHOLE) if huge else event

    return recorded == replayed or [*map(roughly, recorded)] == [*map(roughly, replayed)]
