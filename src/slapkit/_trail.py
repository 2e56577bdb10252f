"""An immutable sequence that is cheap to extend and shares its past.

A trail is a pair: its newest few items, and an older trail whose items are full groups of items.
Like carrying in arithmetic, adding an item costs the same on average however long the trail is.
A million items nest only five deep, so tuples' own comparing, hashing and pickling are safe.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

Trail: TypeAlias = "tuple[tuple[Any, ...], Trail | None]"

EMPTY: Trail = ((), None)
_GROUP = 16


def extended(trail: Trail, item: object) -> Trail:
    """Return the trail with one more item."""
    newest, older = trail
    newest += (item,)
    if len(newest) < _GROUP:
        return newest, older
    return (), extended(older or EMPTY, newest)


def size(trail: "Trail | None") -> int:
    """Count the items."""
    return 0 if trail is None else len(trail[0]) + _GROUP * size(trail[1])


def item_at(trail: Trail, index: int) -> Any:
    """Return one item, by a valid index that is not negative."""
    newest, older = trail
    grouped = _GROUP * size(older)
    if older is None or index >= grouped:
        return newest[index - grouped]
    return item_at(older, index // _GROUP)[index % _GROUP]


def items_from(trail: Trail, start: int) -> Iterator[Any]:
    """Yield the items from a valid index on, without walking the earlier ones."""
    newest, older = trail
    grouped = _GROUP * size(older)
    if older is not None and start < grouped:
        skip = start % _GROUP
        for group in items_from(older, start // _GROUP):
            yield from group[skip:]
            skip = 0
    yield from newest[max(0, start - grouped) :]


def starts_with(trail: "Trail | None", prefix: "Trail | None") -> bool:
    """Whether one trail begins with another. Groups that they share are not looked into."""
    if prefix is None or prefix is trail:
        return True
    if trail is None or size(prefix) > size(trail):
        return False
    newest, older = prefix
    ours = tuple(islice(items_from(trail, _GROUP * size(older)), len(newest)))
    return ours == newest and starts_with(trail[1], older)
