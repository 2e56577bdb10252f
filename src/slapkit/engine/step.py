"""One whole action: check it, carry it out, and finish in the order of ruling 42."""

from functools import cache
from operator import attrgetter
from typing import TypeAlias

from slapkit._support.frozen import shared
from slapkit.actions import Action, Blunder, CallTime, Collect, Cooldown, Join, Leave, Play, Slap
from slapkit.card import Match
from slapkit.engine.effects import punish, take_pile
from slapkit.engine.ending import settle_ending
from slapkit.engine.legality import legal_moves, matches_in, reason_to_ignore
from slapkit.engine.lockouts import lift_if_nobody_may_slap
from slapkit.engine.mutable_state import MutableState, thaw
from slapkit.engine.payments import remove
from slapkit.engine.playing import play
from slapkit.engine.slapping import settle_race, slap
from slapkit.engine.turns import make_skips, rescue_turn
from slapkit.errors import IllegalAction, RulesError
from slapkit.events import (
    CooldownEnded,
    CooldownStarted,
    Event,
    GameWon,
    Ignored,
    Joined,
    Left,
    Taken,
    TimeCalled,
    TurnPassed,
)
from slapkit.patterns.pairs import find_matches
from slapkit.rules import Rules
from slapkit.state import FoulKind, State

Matches: TypeAlias = tuple[Match, ...]
Moves: TypeAlias = tuple[Action, ...]

_COLLECTED, _LOST_RACE = Taken.COLLECTED, Taken.LOST_RACE
_ignored = shared(Ignored)
_turn_passed = cache(TurnPassed)
_slapping_facts = attrgetter("tick", "pile", "owners", "top_player", "owed_to", "slapped")


def step(
    rules: Rules, state: State, matches: Matches, moves: Moves, action: Action
) -> tuple[State, Matches, Moves, tuple[Event, ...]]:
    """Return the next state, its matches, its legal moves, and the action's events.

    The caller passes the current matches and moves back in, so each is worked out only once.
    """
    # The first of the moves is known to be legal.
    if not (moves and action is moves[0]) and (reason := reason_to_ignore(rules, state, action)):
        return state, matches, moves, (_ignored(action.seat, reason),)

    table = thaw(state)
    events: list[Event] = []
    try:
        if type(action) is Play and action.seat == table.turn:
            play(rules, table, action, matches, events)
        else:
            _act_without_a_card(rules, table, action, matches, events)
            if table.slapped:
                settle_race(rules, table, events)
            rescue_turn(rules, table, events)
    except IllegalAction as error:  # The action itself was legal, so a plug-in raised this.
        raise RulesError(f"a plug-in in these rules went wrong: {error}") from error
    if rules.triggers:
        make_skips(table, events)
    if table.lockouts:
        lift_if_nobody_may_slap(rules, table, events)

    if rules.own_piles or not rules.slap_when_owed:
        if _slapping_facts(table) != _slapping_facts(state):
            matches = matches_in(rules, table)
    elif table.pile is not state.pile:
        matches = find_matches(rules._prefilter, table.pile)
    # Under plain rules, nobody can win while there is a pile or every seat has a hand.
    may_end = rules._has_other_endings or table.gone or not (table.pile or all(table.hands))
    if may_end and (won := settle_ending(rules, state, table, action, matches, events)):
        table.winner, table.ending = won
        table.turn = table.challenge = table.owed_to = None
        matches = matches if rules.slap_when_owed else matches_in(rules, table)
        events.append(GameWon(won[0]))
    elif table.turn != state.turn:
        events.append(_turn_passed(table.turn))
    table.__class__ = State  # This freezes it, without a copy.
    return table, matches, legal_moves(table), tuple(events)


def _act_without_a_card(
    rules: Rules, table: MutableState, action: Action, matches: Matches, events: list[Event]
) -> None:
    seat = action.seat
    if type(action) is Slap:
        slap(rules, table, seat, matches, events)
    elif type(action) is Collect:
        take_pile(rules, table, seat, _LOST_RACE if table.slapped else _COLLECTED, events)
    elif type(action) is Play:
        punish(rules, table, FoulKind.OUT_OF_TURN, seat, table.turn, events)
    elif type(action) is Blunder:
        punish(rules, table, FoulKind.BLUNDER, seat, None, events)
    elif type(action) is Leave:
        remove(rules, table, Left(seat), events)
    elif type(action) is Join:
        table.hands, table.reserves = (*table.hands, ()), (*table.reserves, ())
        table.scores += (0,) if rules.points_to_win else ()
        events.append(Joined(seat, action.name))
    elif type(action) is Cooldown:
        table.cooling = table.cooling | {seat} if action.on else table.cooling - {seat}
        events.append(CooldownStarted(seat) if action.on else CooldownEnded(seat))
    elif type(action) is CallTime:
        table.time_called = True
        events += [] if action.final else [TimeCalled(seat)]
