"""What a slap wins or costs, under each `Contest` (rulings 15, 41, 42, 46, 61 and 62)."""

from itertools import filterfalse

from slapkit.card import Match
from slapkit.engine.effects import punish, take_pile
from slapkit.engine.legality import laggards, slappers
from slapkit.engine.mutable_state import MutableState
from slapkit.engine.own_piles import DUEL, in_duels, is_duel, owners_in, pool_pile, tops
from slapkit.events import (
    ChallengeEnded,
    DuelWon,
    Event,
    OpenMatchWon,
    PileOwed,
    Slapped,
    Taken,
    WinClaimed,
)
from slapkit.rules import Contest, Goal, Rules
from slapkit.state import FoulKind

_SLAP_OUT, _FIRST_WINS, _SLAPPED = Goal.SLAP_OUT, Contest.FIRST_WINS, Taken.SLAPPED


def slap(
    rules: Rules, table: MutableState, seat: int, matches: tuple[Match, ...], events: list[Event]
) -> None:
    """Carry out a slap that is not ignored: reward it if it is good, and punish it if not."""
    if not matches or (rules.contest is DUEL and seat not in slappers(rules, table, matches)):
        punish(rules, table, FoulKind.WRONG_SLAP, seat, table.top_player, events)
        return
    slaps_out = rules.goal is _SLAP_OUT and not table.slapped and not table.holds_cards(seat)
    if rules.contest is _FIRST_WINS:
        take_pile(rules, table, seat, _SLAPPED, events, matches)
    elif rules.contest is Contest.WINS_MATCHED:
        take_pile(rules, table, seat, _SLAPPED, events, matches, owners_in(rules, table, matches))
    elif rules.contest is Contest.LAST_TAKES:
        table.slapped += (seat,)
        events.append(Slapped(seat, matches))
    elif duels := tuple([m for m in matches if seat in in_duels(rules, table, (m,))]):
        _win_duels(rules, table, seat, duels, events)
    else:
        _win_open_match(rules, table, seat, tuple(filterfalse(is_duel, matches)), events)
    if slaps_out:
        events.append(WinClaimed(seat))


def _win_duels(
    rules: Rules, table: MutableState, seat: int, duels: tuple[Match, ...], events: list[Event]
) -> None:
    owners = owners_in(rules, table, duels)
    rivals = tuple([other for other in table.seats_after(seat)[:-1] if other in owners])
    events.append(DuelWon(seat, duels, tops(rules, table), rivals))
    take_pile(rules, table, rivals[0], Taken.LOST_DUEL, events, only=owners | {None})


def _win_open_match(
    rules: Rules, table: MutableState, seat: int, matches: tuple[Match, ...], events: list[Event]
) -> None:
    events.append(OpenMatchWon(seat, matches, tops(rules, table)))
    tick = table.tick
    pool_pile(table, seat, events)
    if table.challenge is not None:
        events.append(ChallengeEnded(table.challenge.owner))
    table.challenge = table.owed_to = table.top_player = None
    table.turn, table.tick = seat, tick + 1


def settle_race(rules: Rules, table: MutableState, events: list[Event]) -> None:
    """Under `LAST_TAKES`, give the pile to the one seat that has not slapped.

    While several have not, the pile is owed to the first of them, so that play cannot get stuck.
    """
    if table.challenge is not None:
        events.append(ChallengeEnded(table.challenge.owner))
    debtor, table.challenge, table.owed_to = table.owed_to, None, None
    waiting = laggards(rules, table)
    if len(waiting) > 1:
        table.turn = table.owed_to = waiting[0]
        if waiting[0] != debtor:
            events.append(PileOwed(waiting[0], by_challenge=False, in_race=True))
        return
    takers = (*waiting, *reversed(table.slapped), *table.seats_after(table.slapped[0]))
    taker = next(seat for seat in takers if seat not in table.gone)
    take_pile(rules, table, taker, Taken.LOST_RACE, events)
