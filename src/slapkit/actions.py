"""The actions of players, and of the host: the program that runs the game.

An action's `seen` is the `tick` of the pile that the player was looking at. If it is not the
current tick, the action is ignored and has no penalty. With `seen=None` this is not checked.
"""

from enum import auto
from typing import Self

import attrs

from slapkit._support.checks import check, seat_number
from slapkit._support.frozen import OMIT_DEFAULT, Immutable, Kinded, Word


class Source(Word):
    """Which of a player's two face-down stacks a card comes from.

    Attributes:
        HAND: The main stack. Piles that the player takes go under it.
        RESERVE: A second stack, in games that deal one.
    """

    HAND = auto()
    RESERVE = auto()


def _source(source: Source | str | None) -> Source | None:
    return None if source is None else check.choice(source, "a source", Source)


def _flag(value: bool) -> bool:
    return check.flag(value, "this option")


def _seen(seen: int | None) -> int | None:
    return None if seen is None else check.whole(seen, "seen")


@attrs.frozen
class Action(Kinded, Immutable):
    """The base class of all actions.

    A player can `Play`, `Slap`, `Collect` and `Leave`. Only the program that runs the game should
    send the others, such as `Join` and `CallTime`, so `from_data(data, Action)` refuses them.

    Attributes:
        seat: The number of the player who acts, counted from 0.
        kind: The action's name in a log and in plain data, such as `"slap"`.
    """

    seat: int = attrs.field(converter=seat_number)

    def aimed_at(self, tick: int) -> Self:
        """Return a copy with `seen` set to `tick`. An action that has no `seen` is unchanged.

        >>> Play(0).aimed_at(4)
        Play(seat=0, source=None, seen=4)
        """
        aim = {"seen": tick} if hasattr(self, "seen") else {}
        return attrs.evolve(self, **aim)


@attrs.frozen
class Play(Action):
    """Put the seat's next card face up on the pile. Doing so out of turn is a foul.

    >>> Play(0, Source.RESERVE, seen=4)
    Play(seat=0, source=Source.RESERVE, seen=4)

    Attributes:
        source: Where the card comes from. `None` is the hand, or the reserve if the hand is empty.
        seen: The `tick` that the player saw. The action is ignored if the pile is at another tick.
    """

    source: Source | None = attrs.field(default=None, converter=_source)
    seen: int | None = attrs.field(default=None, converter=_seen, kw_only=True)


@attrs.frozen
class Slap(Action):
    """Slap the pile. A player can do this at any time, but it is a foul if nothing matches.

    Attributes:
        seen: The `tick` that the player saw. The action is ignored if the pile is at another tick.
    """

    seen: int | None = attrs.field(default=None, converter=_seen, kw_only=True)


@attrs.frozen
class Collect(Action):
    """Pick up the pile without a slap, as after winning a challenge. Only `owed_to` may do so.

    Attributes:
        seen: The `tick` that the player saw. The action is ignored if the pile is at another tick.
    """

    seen: int | None = attrs.field(default=None, converter=_seen, kw_only=True)


@attrs.frozen
class Leave(Action):
    """Leave the game and not return. The seat's cards go under the pile, or to the others."""


def _name(name: str) -> str:
    return check.text(name, "a name")


@attrs.frozen
class Join(Action):
    """Add a new player, who starts with no cards. The rules must have `joining=True`.

    Attributes:
        seat: The new seat's number, which must be one more than the highest so far.
        name: The newcomer's name.
    """

    name: str = attrs.field(converter=_name)


@attrs.frozen
class CallTime(Action):
    """Say that time is up, so the game ends when the current pile is won. Needs a `time_limit`.

    Attributes:
        final: End the game at once, for the seat that is ahead. A host does this a minute after
            time is up.
    """

    final: bool = attrs.field(default=False, converter=_flag, kw_only=True, metadata=OMIT_DEFAULT)


@attrs.frozen
class Cooldown(Action):
    """Start or end the wait that follows a wrong slap. A `Host` makes this action by itself.

    Attributes:
        on: True to stop the seat from slapping, and false to let it slap again.
    """

    on: bool = attrs.field(converter=_flag)


@attrs.frozen
class Blunder(Action):
    """Report a foul that the library cannot see, such as saying the wrong word.

    Attributes:
        seen: The `tick` when it happened. The action is ignored if the pile is at another tick.
    """

    seen: int | None = attrs.field(default=None, converter=_seen, kw_only=True)


PLAYERS_ACTIONS = (Play, Slap, Collect, Leave)
ALL_ACTIONS = (*PLAYERS_ACTIONS, Join, CallTime, Blunder, Cooldown)

OVERTIME = 60.0
"""The seconds after time is up at which `CallTime(final=True)` is due."""
