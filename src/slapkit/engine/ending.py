"""Who has won, and why (rulings 26 to 28, 37, 43 to 46, 50, 64, 66 and 70)."""

from collections import Counter

from slapkit.actions import Action
from slapkit.card import Match
from slapkit.engine.legality import claimants, good_slaps, slappers
from slapkit.engine.lockouts import lift_if_nobody_may_slap
from slapkit.engine.mutable_state import MutableState
from slapkit.engine.payments import remove
from slapkit.events import Event, Finished, Scored, WinClaimed
from slapkit.rules import Goal, Rules
from slapkit.rules.fields import SHEDDING
from slapkit.state import Ending, State

ALL_CARDS, SLAP_OUT, ONE_LOSER = Goal.ALL_CARDS, Goal.SLAP_OUT, Goal.ONE_LOSER


def settle_ending(
    rules: Rules,
    before: State,
    table: MutableState,
    action: Action,
    matches: tuple[Match, ...],
    events: list[Event],
) -> tuple[int, Ending] | None:
    """Let any seats that have finished drop out. Return the winner and why, if there now is one."""
    if (rules.triggers or rules.goal is SLAP_OUT or rules.points_to_win) and (
        claim := _first_claim(rules, before, table, events)
    ):
        return (table.finished[0], Ending.SHED) if table.finished else claim
    if rules.goal is ONE_LOSER:
        for seat in clear_seats(table, matches):
            table.finished += (seat,)
            remove(rules, table, Finished(seat), events)
        lift_if_nobody_may_slap(rules, table, events)
    if (won := find_winner(rules, table, matches)) is None and getattr(action, "final", False):
        return _leaders(rules, table)[0], Ending.TIME
    return won


def find_winner(
    rules: Rules, state: State, matches: tuple[Match, ...]
) -> tuple[int, Ending] | None:
    """Return the seat that has won in this position and why, if one has."""
    if state.gone and len(state.gone) == len(state.hands) - 1:
        (last,) = set(range(len(state.hands))) - state.gone
        return (state.finished[0], Ending.SHED) if state.finished else (last, Ending.FORFEIT)
    by_goal = Ending.SHED if rules.goal in SHEDDING else Ending.CARDS
    if not (state.pile and rules.goal is ALL_CARDS):
        if (winner := _by_goal(rules, state, matches)) is not None:
            return winner, by_goal
    just_taken = state.top_player is None if rules.own_piles else not state.pile
    if state.time_called and just_taken and len(leaders := _leaders(rules, state)) == 1:
        return leaders[0], Ending.TIME
    # A seat is owed an empty pile only when nobody has a card, and then it wins.
    return None if state.pile or state.owed_to is None else (state.owed_to, by_goal)


def beat_a_cooldown(rules: Rules, state: State, matches: tuple[Match, ...], seat: int) -> bool:
    """Whether a seat would have won here before log version 5, as its rivals are in a cooldown."""
    rivals = set(slappers(rules, state, matches)) - {seat}
    return rules.goal is Goal.LAST_WITH_CARDS and not rivals and _by_goal(rules, state, ()) == seat


def likely_ending(rules: Rules, state: State, winner: int) -> Ending:
    """Say why a game ended, for a final position that was written without saying so."""
    shedding = rules.goal in SHEDDING
    signs = {
        Ending.POINTS: rules.points_to_win and state.scores[winner] >= rules.points_to_win,
        Ending.FORFEIT: len(state.gone) == len(state.hands) - 1 and not state.finished,
        Ending.SHED: shedding and not state.holds_cards(winner),
        Ending.CARDS: not shedding and not state.other_holders(winner),
        Ending.TIME: state.time_called,
    }
    return next((ending for ending, holds in signs.items() if holds), Ending.CLAIM)


def clear_seats(state: State, matches: tuple[Match, ...]) -> list[int]:
    """Return the seats that have got rid of their cards for good (ruling 43), in playing order."""
    if matches or state.turn is None:
        return []
    busy = state.gone.union(claimants(state), state.owners or ())
    others = state.seats_after(state.turn)[:-1]  # The seat with the turn is never clear.
    return [seat for seat in others if seat not in busy and not state.holds_cards(seat)]


def _first_claim(
    rules: Rules, before: State, state: State, events: list[Event]
) -> tuple[int, Ending] | None:
    for at, event in enumerate(events):
        if type(event) is WinClaimed and (seat := event.seat) not in state.gone:
            if type(cause := events[at - 1]) is Scored and cause.total >= (
                rules.points_to_win or 0
            ):
                return seat, Ending.POINTS
            slapped_out = rules.goal is SLAP_OUT and not before.holds_cards(seat)
            return seat, Ending.SHED if slapped_out and events[0].seat == seat else Ending.CLAIM
    return None


def _by_goal(rules: Rules, state: State, matches: tuple[Match, ...]) -> int | None:
    if rules.goal in SHEDDING:
        clear = clear_seats(state, matches) if rules.goal is Goal.FIRST_OUT else []
        return clear[0] if clear else None
    # Both remaining goals are won by the only seat that has cards or could still take the pile.
    # A cooldown never decides who is out (ruling 71).
    hopeful = {*claimants(state), *good_slaps(rules, state, matches)} if state.pile else ()
    winner = None
    for seat, hand in enumerate(state.hands):
        if hand or state.holds_cards(seat) or seat in hopeful:
            if winner is not None:
                return None
            winner = seat
    return winner


def _leaders(rules: Rules, state: State) -> list[int]:
    """Return the seats that are ahead, in playing order, with the seat that has the turn last."""
    if state.finished:
        return [state.finished[0]]
    present = [seat for seat in state.seats_after(state.turn or 0) if seat not in state.gone]
    if rules.points_to_win:
        held = {seat: state.scores[seat] for seat in present}
    else:
        face_up = Counter(state.owners or ())
        held = {s: len(state.hands[s]) + len(state.reserves[s]) + face_up[s] for s in present}
    best = (min if rules.goal in SHEDDING and not rules.points_to_win else max)(held.values())
    return [seat for seat in present if held[seat] == best]
