"""Facts about a whole pattern, from the parts that its operators have joined."""

import math
from collections.abc import Iterator

from slapkit.card import Cards
from slapkit.patterns.base import AllOf, AnyOf, Condition, Joined, Named, Not, Pattern, scan


def seconds_to_spot(pattern: Pattern, pile: Cards) -> float:
    """Return how long a person takes to see that a pile matches.

    The pile must match. If it matches in several ways, the one that is quickest to see counts.
    """
    if type(pattern) is AnyOf:  # Bots ask at every match, and `isinstance` is slow for a part.
        best = math.inf
        for part in pattern.members:  # A part is never quicker than its own `seconds_to_see`.
            if part.seconds_to_see < best and scan(part, pile):
                best = min(best, seconds_to_spot(part, pile))
        return best if best < math.inf else 0.0
    if type(pattern) is AllOf or type(pattern) is Named or type(pattern) is Condition:
        return max([seconds_to_spot(part, pile) for part in pattern.inner])
    return pattern.seconds_to_see


def single_patterns(pattern: Pattern, *, conditions: bool = True) -> Iterator[Pattern]:
    """Yield the patterns in this one that no operator made, except those under a `~`.

    Without `conditions`, those under an `as_condition()` are left out too.
    """
    if not isinstance(pattern, Joined):
        yield pattern
    elif not isinstance(pattern, Not) and (conditions or not isinstance(pattern, Condition)):
        for part in pattern.inner:
            yield from single_patterns(part, conditions=conditions)


def match_names(pattern: Pattern) -> Iterator[str | None]:
    """Yield the names that a pattern's matches can have, and `None` for any that are unknown."""
    if isinstance(pattern, AnyOf):
        for part in pattern.members:
            yield from match_names(part)
    elif not isinstance(pattern, AllOf):
        yield from () if pattern.does_nothing else [pattern.name]
    elif all(part.is_condition is not None for part in pattern.members):
        sides = tuple(part for part in pattern.members if not part.is_condition)
        yield from [AllOf(sides).name] if sides[1:] else match_names((*sides, *pattern.members)[0])
    else:
        yield None
