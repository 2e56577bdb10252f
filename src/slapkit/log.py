"""A game's record of its actions and their events."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import overload

import attrs

from slapkit import _trail
from slapkit._words import counted
from slapkit.actions import Action
from slapkit.events import Event


@attrs.frozen
class Entry:
    """One action, and all that it caused."""

    action: Action
    """What the seat did."""
    events: tuple[Event, ...]
    """What happened, hidden cards included."""


@attrs.frozen(repr=False)
class Log(Sequence[Entry]):
    """Every entry of a game, oldest first, ignored actions included.

    Indexes and slices work as on a tuple, and reading a few entries does not walk the rest.
    """

    _steps: _trail.Trail = _trail.EMPTY

    def __len__(self) -> int:
        return _trail.size(self._steps)

    def __iter__(self) -> Iterator[Entry]:
        return starmap(Entry, _trail.items_from(self._steps, 0))

    @overload
    def __getitem__(self, index: int) -> Entry: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Entry, ...]: ...

    def __getitem__(self, index: int | slice) -> Entry | tuple[Entry, ...]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"no entry {index} in {self!r}") from None
        if isinstance(chosen, range):
            return tuple([Entry(*_trail.item_at(self._steps, each)) for each in chosen])
        return Entry(*_trail.item_at(self._steps, chosen))

    def __repr__(self) -> str:
        return f"<Log of {counted(len(self), 'action')}>"
