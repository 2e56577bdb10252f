"""Lockouts from slapping (ruling 22)."""

from slapkit.engine.table import Table
from slapkit.events import Event, LockedOut, LockoutLifted
from slapkit.state import Locked


def lock_out(table: Table, seat: int, cards: int | None, events: list[Event]) -> None:
    """Give the seat a lockout, in place of any that it has."""
    drop_lockout(table, seat)
    lockouts = (*table.lockouts, Locked(seat, cards))
    table.lockouts = tuple(sorted(lockouts, key=lambda lockout: lockout.seat))
    events.append(LockedOut(seat, cards))


def drop_lockout(table: Table, seat: int) -> None:
    """Forget the seat's lockout, if it has one."""
    table.lockouts = tuple(lockout for lockout in table.lockouts if lockout.seat != seat)


def count_down_lockouts(table: Table, events: list[Event]) -> None:
    """Count one played card off each lockout that lasts a number of cards."""
    events += [LockoutLifted(lockout.seat) for lockout in table.lockouts if lockout.cards == 1]
    table.lockouts = tuple(
        lockout if lockout.cards is None else Locked(lockout.seat, lockout.cards - 1)
        for lockout in table.lockouts
        if lockout.cards != 1
    )


def lift_lockouts(table: Table, events: list[Event]) -> None:
    """Let everybody slap again."""
    events += [LockoutLifted(lockout.seat) for lockout in table.lockouts]
    table.lockouts = ()
