"""Cards that a seat gives up, as a penalty or on leaving (rulings 19 to 21, 24 and 48)."""

import sys
from itertools import cycle, islice

from slapkit.card import Cards
from slapkit.engine.lockouts import drop_lockout
from slapkit.engine.mutable_state import HAND, RESERVE, MutableState
from slapkit.engine.own_piles import pool_pile
from slapkit.events import CardsMoved, ChallengeEnded, Event
from slapkit.rules import Rules
from slapkit.state import Place


def pay(table: MutableState, seat: int, count: int, to: int | Place, events: list[Event]) -> None:
    """Move up to `count` cards from the front of the seat's hand, and then of its reserve."""
    if to == seat or to in table.gone:
        to = Place.DISCARDS  # A seat cannot pay itself or a gone seat, but must still lose cards.
    elif to is Place.PILE and table.slapped:
        to = Place.BURNED  # A face-up card would change the pile in the middle of a race.
    for source in (HAND, RESERVE):
        if paid := table.take(seat, source, count)[:count]:
            count -= len(paid)
            _deliver(table, paid, to)
            events.append(CardsMoved(seat, paid, source, to))


def remove(rules: Rules, table: MutableState, why: Event, events: list[Event]) -> None:
    """Take a seat out of the game, with its cards and any right to the pile. `why` names it."""
    events.append(why)
    seat = why.seat
    pool_pile(table, seat, events)
    if rules.share_on_leaving and (held := len(table.hands[seat] + table.reserves[seat])):
        for heir in islice(cycle(table.other_holders(seat)), held):
            pay(table, seat, 1, heir, events)
    pay(table, seat, sys.maxsize, Place.BURNED, events)
    table.gone |= {seat}
    table.cooling -= {seat}
    drop_lockout(table, seat)
    if table.challenge is not None and table.challenge.owner == seat:
        table.challenge = None
        events.append(ChallengeEnded(seat))
    if table.owed_to == seat:
        table.owed_to = None
    if table.top_player == seat:
        table.top_player = None


def _deliver(table: MutableState, paid: Cards, to: int | Place) -> None:
    # Cards are paid one at a time, so those that slide underneath end up reversed.
    match to:
        case Place.DISCARDS:
            table.discards += paid
        case Place.BURNED:
            table.burned = paid[::-1] + table.burned
        case Place.PILE:
            table.pile = paid[::-1] + table.pile
            table.tick += len(paid)
            if table.owners is not None:
                table.owners = (None,) * len(paid) + table.owners
        case seat:
            table.put_under_hand(seat, paid)
