"""A game's steps, as an immutable sequence that is cheap to extend and shares its past.

A trail is a pair: its newest few items, and an older trail whose items are full groups of items.
Like carrying in arithmetic, extending it costs the same on average however long it is. A million
steps nest only six deep, so tuples' own comparing, hashing and pickling are safe.

Each step is two items side by side, an action and its events, which saves a tuple for each.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

Step: TypeAlias = tuple[Any, Any]
Trail: TypeAlias = "tuple[tuple[Any, ...], Trail | None]"

EMPTY: Trail = ((), None)
_GROUP = 16


def extended(trail: Trail, items: Step | tuple[object]) -> Trail:
    """Return the trail with one more step."""
    newest, older = trail
    newest += items
    if len(newest) < _GROUP:
        return newest, older
    return (), extended(older or EMPTY, (newest,))


def length(trail: Trail) -> int:
    """Count the steps."""
    return _size(trail) // 2


def steps_from(trail: Trail, start: int) -> Iterator[Step]:
    """Yield the steps from an index on, without walking the earlier ones."""
    items = _items_from(trail, 2 * start)
    return zip(items, items, strict=True)


def starts_with(trail: "Trail | None", prefix: "Trail | None") -> bool:
    """Whether one trail begins with another. Groups that they share are not looked into."""
    if prefix is None or prefix is trail:
        return True
    if trail is None or _size(prefix) > _size(trail):
        return False
    newest, older = prefix
    ours = tuple(islice(_items_from(trail, _GROUP * _size(older)), len(newest)))
    return ours == newest and starts_with(trail[1], older)


def _size(trail: "Trail | None") -> int:
    return 0 if trail is None else len(trail[0]) + _GROUP * _size(trail[1])


def _items_from(trail: Trail, start: int) -> Iterator[Any]:
    newest, older = trail
    grouped = _GROUP * _size(older)
    if older is not None and start < grouped:
        skip = start % _GROUP
        for group in _items_from(older, start // _GROUP):
            yield from group[skip:]
            skip = 0
    yield from newest[max(0, start - grouped) :]
