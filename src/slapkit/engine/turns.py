"""Whose turn comes next (rulings 8, 10, 12, 25 and 34)."""

from slapkit._support.frozen import shared
from slapkit.engine.mutable_state import MutableState
from slapkit.events import ChallengePassed, Event, PileOwed, Skipped
from slapkit.rules import Rules
from slapkit.state import Challenge, State

_pile_owed = shared(PileOwed)


def next_holder(state: State, after: int, aside: int | None = None) -> int | None:
    """Find the first seat after `after` that holds cards, and is not `aside`. It may be `after`."""
    hands, seat = state.hands, after
    for _ in hands:
        seat = (seat + 1 if state.clockwise else seat - 1) % len(hands)
        if (hands[seat] or state.holds_cards(seat)) and seat != aside:
            return seat
    return None


def owe_pile(table: MutableState, seat: int, events: list[Event]) -> None:
    """End any challenge, and give the seat the turn so that it can collect."""
    if table.pile:  # With no pile there is no event, and `owed_to` only names the winner.
        events.append(_pile_owed(seat, table.challenge is not None))
    table.challenge = None
    table.turn = table.owed_to = seat


def pass_turn(rules: Rules, table: MutableState, player: int, events: list[Event]) -> None:
    """Move the turn on from the seat that has just played."""
    if table.owed_to is not None:
        return
    challenge, table.turn = table.challenge, player
    if challenge is not None and challenge.owner != player:
        if not table.hands[player]:
            rescue_turn(rules, table, events)
    elif (follower := next_holder(table, player, player)) is not None:
        table.turn = follower
    elif player in table.gone:
        rescue_turn(rules, table, events)
    elif challenge is not None or not (
        rules.slap_in and (table.hands[player] or table.reserves[player])
    ):
        owe_pile(table, player, events)


def rescue_turn(rules: Rules, table: MutableState, events: list[Event]) -> None:
    """Move the turn on if its seat has nothing left to play and nothing to collect."""
    stuck = table.turn
    if stuck is None or table.owed_to is not None or table.holds_cards(stuck):
        return
    if table.challenge is not None:
        _fail_answer(rules, table, stuck, table.challenge, events)
    elif (follower := next_holder(table, stuck)) is not None:
        table.turn = follower
    elif table.top_player is not None:
        owe_pile(table, table.top_player, events)
    else:
        owe_pile(table, next(s for s in table.seats_after(stuck) if s not in table.gone), events)


def make_skips(table: MutableState, events: list[Event]) -> None:
    """Pass the turn on for each `Skipped` event. If the pile is owed, drop those events instead."""
    if table.turn is None or table.owed_to is not None:
        events[:] = [event for event in events if type(event) is not Skipped]
    elif passes := sum(event.count for event in events if type(event) is Skipped):
        owner = table.challenge and table.challenge.owner
        ring = [table.turn, *(seat for seat in table.other_holders(table.turn) if seat != owner)]
        table.turn = ring[passes % len(ring)]


def _fail_answer(
    rules: Rules, table: MutableState, answerer: int, challenge: Challenge, events: list[Event]
) -> None:
    heir = next_holder(table, answerer, challenge.owner) if rules.challenge.pass_on else None
    if heir is None:
        owe_pile(table, challenge.owner, events)
    else:
        table.turn = heir
        events.append(ChallengePassed(heir, challenge.chances))
