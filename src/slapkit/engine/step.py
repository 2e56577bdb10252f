"""One action, from its legality to the ending."""

from slapkit._checks import check, shown
from slapkit._records import shared
from slapkit.actions import Action, Collect, Leave, Play, Slap
from slapkit.card import Cards
from slapkit.engine.ending import find_winner
from slapkit.engine.fouls import remove
from slapkit.engine.legality import entitled_to_slap, reason_to_ignore
from slapkit.engine.lockouts import lift_lockouts
from slapkit.engine.playing import play
from slapkit.engine.slapping import slap, take_pile
from slapkit.engine.table import Table
from slapkit.engine.turns import rescue_turn
from slapkit.errors import InvalidType
from slapkit.events import Event, GameWon, Ignored, Left, TurnPassed
from slapkit.match import Match
from slapkit.patterns.base import scan
from slapkit.rules import Rules
from slapkit.state import State

_ignored = shared(Ignored)
_turn_passed = shared(TurnPassed)


def matches_on(rules: Rules, pile: Cards) -> tuple[Match, ...]:
    """Return the pile's matches. An empty pile has none, whatever the pattern says."""
    return scan(rules.pattern, pile) if pile else ()


def step(
    rules: Rules, state: State, matches: tuple[Match, ...], action: Action
) -> tuple[State, tuple[Match, ...], tuple[Event, ...]]:
    """Return the next state, its matches, and the events on the way.

    The matches travel with the state so that each pile is read only once.
    """
    if not isinstance(action, (Play, Slap, Collect, Leave)):
        check.instance(action, "the action", Action, "use Play, Slap, Collect or Leave")
        raise InvalidType(f"the action must be a Play, Slap, Collect or Leave, not {shown(action)}")
    if reason := reason_to_ignore(rules, state, action):
        return state, matches, (_ignored(action.seat, reason),)

    table = Table(state)
    events: list[Event] = []
    if isinstance(action, Play):
        play(rules, table, action, bool(matches), events)
    elif isinstance(action, Slap):
        slap(rules, table, action.seat, matches, events)
    elif isinstance(action, Collect):
        take_pile(rules, table, action.seat, (), events)
    else:
        events.append(Left(action.seat))
        remove(table, action.seat, events)
        rescue_turn(rules, table, events)

    if table.tick != state.tick:
        matches = scan(rules.pattern, table.pile) if table.pile else ()
    if table.lockouts and not entitled_to_slap(rules, table):
        lift_lockouts(table, events)
    winner = find_winner(rules, table, bool(matches))
    if winner is not None:
        table.winner = winner
        table.turn = table.challenge = table.owed_to = None
        events.append(GameWon(winner))
    elif table.turn != state.turn and table.turn is not None:
        events.append(_turn_passed(table.turn))
    return table.freeze(), matches, tuple(events)
