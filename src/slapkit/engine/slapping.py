"""Slapping, and taking the pile (rulings 15 to 17)."""

from slapkit._support.twins import quick_builder
from slapkit.engine.fouls import forget_recent_fouls, punish
from slapkit.engine.lockouts import lift_lockouts
from slapkit.engine.table import Table
from slapkit.engine.turns import next_holder, rescue_turn
from slapkit.events import Event, PileWon
from slapkit.match import Match
from slapkit.rules import Lead, Rules
from slapkit.state import FoulKind

WINNER = Lead.WINNER
_pile_won = quick_builder(PileWon)


def slap(
    rules: Rules, table: Table, seat: int, matches: tuple[Match, ...], events: list[Event]
) -> None:
    """Win a pile that matches, or pay for slapping one that does not."""
    if matches:
        take_pile(rules, table, seat, matches, events)
    else:
        punish(rules, table, FoulKind.WRONG_SLAP, seat, table.top_player, events)
        rescue_turn(rules, table, events)


def take_pile(
    rules: Rules, table: Table, seat: int, matches: tuple[Match, ...], events: list[Event]
) -> None:
    """Give the seat the pile. No matches means that it was collected, not slapped."""
    won = table.burned + table.pile
    if matches:
        won += table.discards
        table.discards = ()
    events.append(_pile_won(seat, won, table.pile, len(table.burned), matches))
    table.put_under_hand(seat, won)

    if table.top_player is None or rules.lead is WINNER:
        table.turn = seat
    else:
        table.turn = next_holder(table, table.top_player)
    table.pile = table.burned = ()
    table.top_player = table.challenge = table.owed_to = None
    table.tick += 1
    if table.lockouts:
        lift_lockouts(table, events)
    if table.fouls:
        forget_recent_fouls(table)
