"""Who has won (rulings 26 to 28, 37, 43 to 46, 50, 64 and 66)."""

from collections import Counter
from collections.abc import Iterable

from slapkit.card import Match
from slapkit.engine.legality import claimants, slappers
from slapkit.engine.lockouts import lift_if_nobody_may_slap
from slapkit.engine.mutable_state import MutableState
from slapkit.engine.payments import remove
from slapkit.events import Event, Finished, WinClaimed
from slapkit.rules import Goal, Rules
from slapkit.rules.fields import SHEDDING
from slapkit.state import State

ALL_CARDS, SLAP_OUT, ONE_LOSER = Goal.ALL_CARDS, Goal.SLAP_OUT, Goal.ONE_LOSER


def settle_ending(
    rules: Rules, table: MutableState, matches: tuple[Match, ...], events: list[Event]
) -> int | None:
    """Let any seats that have finished drop out, and return the winner, if there now is one."""
    if rules.goal is ONE_LOSER and _first_claim(table, events) is None:
        for seat in clear_seats(table, matches):
            table.finished += (seat,)
            remove(rules, table, Finished(seat), events)
        lift_if_nobody_may_slap(rules, table, events)
    return find_winner(rules, table, matches, events)


def find_winner(
    rules: Rules, state: State, matches: tuple[Match, ...], events: Iterable[Event] = ()
) -> int | None:
    """Return the seat that has won in this position, after these events, if one has."""
    if rules.triggers or rules.goal is SLAP_OUT or rules.points_to_win:
        if (claimant := _first_claim(state, events)) is not None:
            return (*state.finished, claimant)[0]
    if state.gone and len(state.gone) == len(state.hands) - 1:
        return (*state.finished, *set(range(len(state.hands))) - state.gone)[0]
    if not (state.pile and rules.goal is ALL_CARDS):
        if (winner := _by_goal(rules, state, matches)) is not None:
            return winner
    just_taken = state.top_player is None if rules.own_piles else not state.pile
    if state.time_called and just_taken and (winner := _on_time(rules, state)) is not None:
        return winner
    # A seat is owed an empty pile only when nobody has a card, and then it wins.
    return None if state.pile else state.owed_to


def clear_seats(state: State, matches: tuple[Match, ...]) -> list[int]:
    """Return the seats that have got rid of their cards for good (ruling 43), in playing order."""
    if matches or state.turn is None:
        return []
    busy = state.gone.union(claimants(state), state.owners or ())
    others = state.seats_after(state.turn)[:-1]  # The seat with the turn is never clear.
    return [seat for seat in others if seat not in busy and not state.holds_cards(seat)]


def _first_claim(state: State, events: Iterable[Event]) -> int | None:
    claims = (event.seat for event in events if type(event) is WinClaimed)
    return next((seat for seat in claims if seat not in state.gone), None)


def _by_goal(rules: Rules, state: State, matches: tuple[Match, ...]) -> int | None:
    if rules.goal in SHEDDING:
        clear = clear_seats(state, matches) if rules.goal is Goal.FIRST_OUT else []
        return clear[0] if clear else None
    # Both remaining goals are won by the only seat that has cards or could still take the pile.
    hopeful = {*claimants(state), *slappers(rules, state, matches)} if state.pile else ()
    winner = None
    for seat, hand in enumerate(state.hands):
        if hand or state.holds_cards(seat) or seat in hopeful:
            if winner is not None:
                return None
            winner = seat
    return winner


def _on_time(rules: Rules, state: State) -> int | None:
    if state.finished:
        return state.finished[0]
    present = set(range(len(state.hands))) - state.gone
    if rules.points_to_win:
        held = {seat: state.scores[seat] for seat in present}
    else:
        face_up = Counter(state.owners or ())
        held = {s: len(state.hands[s]) + len(state.reserves[s]) + face_up[s] for s in present}
    best = (min if rules.goal in SHEDDING and not rules.points_to_win else max)(held.values())
    leader, *level = (seat for seat in present if held[seat] == best)
    return None if level else leader
