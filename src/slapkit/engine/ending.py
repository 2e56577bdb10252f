"""Who has won (rulings 26 to 28)."""

from slapkit.engine.legality import claimants, slappers
from slapkit.match import Match
from slapkit.rules import Goal, Rules
from slapkit.state import State

ALL_CARDS = Goal.ALL_CARDS


def find_winner(rules: Rules, state: State, matches: tuple[Match, ...]) -> int | None:
    """Return the seat that has won in this position, if one has."""
    if state.gone and len(state.gone) == len(state.hands) - 1:
        return min(set(range(len(state.hands))) - state.gone)
    if state.pile and rules.goal is ALL_CARDS:
        return None
    # With an empty pile only cards keep a seat in contention, so one search serves both goals.
    hopeful = {*claimants(state), *slappers(rules, state, matches)} if state.pile else ()
    winner = None
    for seat, hand in enumerate(state.hands):
        if hand or state.reserves[seat] or seat in hopeful:
            if winner is not None:
                return None
            winner = seat
    return winner
