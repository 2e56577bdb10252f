"""One action, from its legality to the ending."""

from functools import cache
from typing import TypeAlias

from slapkit._support.records import shared
from slapkit.actions import Action, Collect, Play, Slap
from slapkit.engine.ending import ALL_CARDS, find_winner
from slapkit.engine.fouls import remove
from slapkit.engine.legality import entitled_to_slap, legal_moves, reason_to_ignore
from slapkit.engine.lockouts import lift_lockouts
from slapkit.engine.playing import play
from slapkit.engine.slapping import slap, take_pile
from slapkit.engine.table import thaw
from slapkit.engine.turns import rescue_turn
from slapkit.events import Event, GameWon, Ignored, Left, TurnPassed
from slapkit.match import Match
from slapkit.patterns.base import vetted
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

    if (pile := table.pile) is not state.pile:
        found = pile and rules.pattern._scan(pile)
        matches = vetted(rules.pattern, found, pile) if found else ()
    if table.lockouts and not entitled_to_slap(rules, table):
        lift_lockouts(table, events)
    # `find_winner` would say the same. This saves calling it for most cards.
    may_end = not pile or table.gone or rules.goal is not ALL_CARDS
    if may_end and (winner := find_winner(rules, table, matches)) is not None:
        table.winner = winner
        table.turn = table.challenge = table.owed_to = None
        events.append(GameWon(winner))
    elif table.turn != state.turn:
        events.append(_turn_passed(table.turn))
    table.__class__ = State  # type: ignore[assignment]
    return table, matches, legal_moves(table), tuple(events)
