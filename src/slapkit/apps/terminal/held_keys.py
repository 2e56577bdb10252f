"""Telling a new press from a key that is held down. A terminal never says that a key is up.

A held key is sent again after up to a second, and then in a quick stream. So a key that comes soon
after the same key waits for a moment, to see whether a stream follows.
"""

from collections.abc import Callable

_LONGEST_WAIT_TO_REPEAT = 1.0
_STREAM = 0.12  # Repeats come faster than this, and a finger does not.


class HeldKeys:
    def __init__(self) -> None:
        self._key, self._at = "", 0.0
        self._waiting: Callable[[], None] | None = None

    @property
    def waiting(self) -> bool:
        """Whether a press is in doubt. Game time must stand still, so that it loses no race."""
        return self._waiting is not None

    def arrived(self, key: str, now: float, act: Callable[[], None]) -> None:
        """Call `act` now or shortly, unless this is a repeat."""
        gap = now - self._at if key == self._key else _LONGEST_WAIT_TO_REPEAT
        if gap < _STREAM:
            self._waiting = None
        else:
            self.flush()
            self._waiting = act
            if gap >= _LONGEST_WAIT_TO_REPEAT:
                self.flush()
        self._key, self._at = key, now

    def tick(self, now: float) -> None:
        """Act on a press that no stream has followed."""
        if now - self._at >= _STREAM:
            self.flush()

    def flush(self) -> None:
        act, self._waiting = self._waiting, None
        if act:
            act()
