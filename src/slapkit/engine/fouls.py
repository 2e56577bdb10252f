"""Recording fouls, and carrying out their penalties (rulings 19 to 24)."""

import sys

from slapkit._support.checks import shown
from slapkit._support.records import shared
from slapkit._support.twins import quick_builder
from slapkit.card import Cards
from slapkit.engine.lockouts import drop_lockout, lock_out
from slapkit.engine.table import HAND, RESERVE, Table, frozen_copy
from slapkit.errors import RulesError, RulesTypeError
from slapkit.events import CardsMoved, ChallengeEnded, Ejected, Event, Fouled
from slapkit.penalties import sanctions_of
from slapkit.rules import Rules
from slapkit.sanctions import Foul, Lock, Pay, Remove
from slapkit.state import FoulCount, FoulKind, Place

_foul = quick_builder(Foul)
_foul_count = shared(FoulCount)
_fouled = shared(Fouled)


def punish(
    rules: Rules, table: Table, kind: FoulKind, seat: int, against: int | None, events: list[Event]
) -> None:
    """Record a foul, ask its penalty for sanctions, and carry them out."""
    nth, repeat = _record(table, seat, kind)
    events.append(_fouled(seat, kind, against))
    penalty = rules.penalty_for(kind)
    foul = _foul(kind, seat, against, nth, repeat, frozen_copy(table))
    for sanction in sanctions_of(penalty, foul):
        match sanction:
            case Pay(to=int(payee)) if payee >= len(table.hands):
                raise RulesError(f"{penalty!r} pays seat {payee}, which does not exist")
            case Pay() | Lock() | Remove() if seat in table.gone:
                pass
            case Pay(count=count, to=to):
                _pay(table, seat, count, to, events)
            case Lock(cards=cards):
                lock_out(table, seat, cards, events)
            case Remove():
                events.append(Ejected(seat))
                remove(table, seat, events)
            case _:
                raise RulesTypeError(
                    f"{penalty!r} must answer with Pay, Lock or Remove, not {shown(sanction)}"
                )


def _record(table: Table, seat: int, kind: FoulKind) -> tuple[int, bool]:
    """Count a foul. Return its number for the seat and kind, and whether it is a repeat."""
    counts = {(each.seat, each.kind): each for each in table.fouls}
    before = counts.get((seat, kind))
    nth, repeat = (before.count + 1, before.recent) if before else (1, False)
    counts[seat, kind] = _foul_count(seat, kind, nth, True)
    table.fouls = tuple([counts[key] for key in sorted(counts)])
    return nth, repeat


def forget_recent_fouls(table: Table) -> None:
    """Start afresh for `OncePerCard`, as a played card or a won pile does."""
    for each in table.fouls:
        if each.recent:
            table.fouls = tuple([_foul_count(f.seat, f.kind, f.count) for f in table.fouls])
            return


def remove(table: Table, seat: int, events: list[Event]) -> None:
    """Make a seat gone: burn its cards and let its claims lapse."""
    _pay(table, seat, sys.maxsize, Place.BURNED, events)
    table.gone |= {seat}
    drop_lockout(table, seat)
    if table.challenge is not None and table.challenge.owner == seat:
        table.challenge = None
        events.append(ChallengeEnded(seat))
    if table.owed_to == seat:
        table.owed_to = None
    if table.top_player == seat:
        table.top_player = None


def _pay(table: Table, seat: int, count: int, to: int | Place, events: list[Event]) -> None:
    if to == seat or to in table.gone:
        to = Place.DISCARDS  # So that no foul is free.
    for source in (HAND, RESERVE):
        if paid := table.take(seat, source, count):
            count -= len(paid)
            _deliver(table, paid, to)
            events.append(CardsMoved(seat, paid, source, to))


def _deliver(table: Table, paid: Cards, to: int | Place) -> None:
    # Cards are paid one at a time, so those that slide underneath end up reversed.
    match to:
        case Place.DISCARDS:
            table.discards += paid
        case Place.BURNED:
            table.burned = paid[::-1] + table.burned
        case Place.PILE:
            table.pile = paid[::-1] + table.pile
            table.tick += len(paid)
        case seat:
            table.put_under_hand(seat, paid)
