"""One action, from its legality to the ending."""

from functools import cache
from typing import TypeAlias

from slapkit._support.records import shared
from slapkit._support.twins import freeze
from slapkit.actions import Action, Collect, Play, Slap
from slapkit.engine.ending import find_winner
from slapkit.engine.fouls import remove
from slapkit.engine.legality import barred, legal_moves, reason_to_ignore
from slapkit.engine.lockouts import lift_lockouts
from slapkit.engine.playing import play
from slapkit.engine.slapping import slap, take_pile
from slapkit.engine.table import thaw
from slapkit.engine.turns import rescue_turn
from slapkit.events import Event, GameWon, Ignored, Left, TurnPassed
from slapkit.match import Match
from slapkit.patterns.shortlists import find_matches
from slapkit.rules import Rules
from slapkit.state import State

Matches: TypeAlias = tuple[Match, ...]
Moves: TypeAlias = tuple[Action, ...]

_ignored = shared(Ignored)
_turn_passed = cache(TurnPassed)


def step(
    rules: Rules, state: State, matches: Matches, moves: Moves, action: Action
) -> tuple[State, Matches, Moves, tuple[Event, ...]]:
    """Return the next state, its matches and its legal moves, and the events on the way.

    Matches and moves travel with their state, so that each is worked out only once.
    """
    is_first_move = moves and action is moves[0]  # Then it is known to be legal.
    if not is_first_move and (reason := reason_to_ignore(rules, state, action)):
        return state, matches, moves, (_ignored(action.seat, reason),)

    table = thaw(state)
    events: list[Event] = []
    if type(action) is Play:
        play(rules, table, action, matches, events)
    elif type(action) is Slap:
        slap(rules, table, action.seat, matches, events)
    elif type(action) is Collect:
        take_pile(rules, table, action.seat, (), events)
    else:
        events.append(Left(action.seat))
        remove(table, action.seat, events)
        rescue_turn(rules, table, events)

    if table.pile is not state.pile:
        matches = find_matches(rules._shortlists, table.pile)
    if table.lockouts and len(barred(rules, table)) == len(table.hands):
        lift_lockouts(table, events)
    if (winner := find_winner(rules, table, matches)) is not None:
        table.winner = winner
        table.turn = table.challenge = table.owed_to = None
        events.append(GameWon(winner))
    elif table.turn != state.turn:
        events.append(_turn_passed(table.turn))
    freeze(table, State)
    return table, matches, legal_moves(table), tuple(events)
