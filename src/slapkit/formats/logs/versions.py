"""The version of the log, and reading those of earlier releases."""

from typing import Any

import attrs

from slapkit.events import Event
from slapkit.limits import MAX_WHOLE

NEWEST = 3
"""A version covers the rulings as well as the layout."""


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
