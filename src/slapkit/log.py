"""A game's record of its actions and their events."""

from collections.abc import Iterator, Sequence
from itertools import islice, starmap
from operator import attrgetter
from typing import overload

import attrs

from slapkit._support import history
from slapkit._support.checks import check, shown
from slapkit._support.english import counted
from slapkit._support.frozen import OMIT_DEFAULT, Immutable
from slapkit.actions import Action
from slapkit.errors import InvalidValue
from slapkit.events import Event


@attrs.frozen
class Entry(Immutable):
    """One action, and all that it caused.

    A game that a `Host` runs has a *timed* log, whose entries also say when each action happened.
    In any other game, only `action` and `events` are set. Times never change an outcome.

    Attributes:
        action: What the seat did.
        events: What happened, hidden cards included.
        at: The seconds of play since the deal. Pauses are not counted.
        reaction: For an action in a race, the seconds from seeing the pile to acting, as the
            referee credited them.
        lag: For an action in a race, how much longer than `reaction` it took to arrive. The referee
            put that time down to the seat's connection.
        handicap: For a slap in a race, the seconds that were added to `reaction` to even the game.
        automatic: Whether the host made this move for a seat that took too long.
        note: Text that the host gave with the action, such as why a player left.
        stand_in: Whether a bot made this move in a seat that a person had.
    """

    action: Action
    events: tuple[Event, ...]
    at: float | None = attrs.field(default=None, kw_only=True, metadata=OMIT_DEFAULT)
    reaction: float | None = attrs.field(default=None, kw_only=True, metadata=OMIT_DEFAULT)
    lag: float = attrs.field(default=0.0, kw_only=True, metadata=OMIT_DEFAULT)
    handicap: float = attrs.field(default=0.0, kw_only=True, metadata=OMIT_DEFAULT)
    automatic: bool = attrs.field(default=False, kw_only=True, metadata=OMIT_DEFAULT)
    note: str | None = attrs.field(default=None, kw_only=True, metadata=OMIT_DEFAULT)
    stand_in: bool = attrs.field(default=False, kw_only=True, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.at is not None:
            for name in ("at", "reaction", "lag", "handicap"):
                check.number(getattr(self, name) or 0, name, 0)
        elif _times(self) != (None, 0, 0, False, None, False):
            raise InvalidValue("an entry needs at, if it has anything but action and events")


_times = attrgetter("reaction", "lag", "handicap", "automatic", "note", "stand_in")


def _entry(first: Action | Entry, events: tuple[Event, ...]) -> Entry:
    """Read a step of a game's history. A timed step holds its whole entry in the action's place."""
    return first if isinstance(first, Entry) else Entry(first, events)


@attrs.frozen(repr=False)
class Log(Immutable, Sequence[Entry]):
    """Every entry of a game, oldest first, ignored actions included.

    Indexes and slices work as on a tuple, and reading a few entries does not walk the rest.
    """

    _steps: history.History = history.EMPTY

    def __len__(self) -> int:
        return history.length(self._steps)

    def __iter__(self) -> Iterator[Entry]:
        return starmap(_entry, history.steps_from(self._steps, 0))

    @overload
    def __getitem__(self, index: int) -> Entry: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Entry, ...]: ...

    def __getitem__(self, index: int | slice) -> Entry | tuple[Entry, ...]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"no entry {shown(index)} in {self!r}") from None
        if isinstance(chosen, int):
            return _entry(*next(history.steps_from(self._steps, chosen)))
        if not chosen:
            return ()
        first, last = sorted((chosen[0], chosen[-1]))
        steps = list(islice(history.steps_from(self._steps, first), last - first + 1))
        return tuple(starmap(_entry, steps[:: chosen.step]))

    def __repr__(self) -> str:
        return f"<Log of {counted(len(self), 'action')}>"
