"""What a seat may do (rulings 5, 6, 14, 18, 29, 41, 47, 49, 51, 57, 58 and 71)."""

from functools import cache
from itertools import filterfalse

from slapkit._support.checks import check, seat_among, shown
from slapkit.actions import ALL_ACTIONS, Action, Blunder, CallTime, Collect, Join, Play, Slap
from slapkit.card import Match
from slapkit.engine.mutable_state import HAND, RESERVE
from slapkit.engine.own_piles import DUEL, in_duels, is_duel, tops
from slapkit.errors import IllegalAction, InvalidType, Reason
from slapkit.limits import MAX_SEATS
from slapkit.patterns.pairs import find_matches
from slapkit.rules import Rules
from slapkit.state import State

_NOBODY: frozenset[int] = frozenset()
# For each of the host's actions: the setting that allows it, and how to tell that it is set.
_NEEDS: dict[type[Action], tuple[str, str]] = {
    Join: ("joining", "joining"),
    CallTime: ("time_limit", "time_limit"),
    Blunder: ("blunder", "_has_blunders"),
}


def barred(rules: Rules, state: State) -> frozenset[int]:
    """Return the seats that the rules do not let slap. A cooldown is not one of the rules."""
    if all(state.hands) and not state.lockouts and not state.slapped:
        return _NOBODY
    seats = state.gone.union(state.slapped, [lockout.seat for lockout in state.lockouts])
    if not rules.slap_in and not all(state.hands):
        empty = set(filterfalse(state.holds_cards, range(len(state.hands))))
        seats |= empty.difference(claimants(state), [state.top_player], state.owners or ())
    return seats


def may_slap(rules: Rules, state: State, seat: int) -> bool:
    """Whether a seat is allowed to slap, whatever is on the pile."""
    if seat in state.cooling:
        return False
    if state.hands[seat] and not state.lockouts and not state.slapped:
        return True
    return seat not in barred(rules, state)


def slappers(rules: Rules, state: State, matches: tuple[Match, ...]) -> tuple[int, ...]:
    """Return the seats whose slap would be good."""
    seats = good_slaps(rules, state, matches)
    return tuple(filterfalse(state.cooling.__contains__, seats)) if state.cooling else seats


def good_slaps(rules: Rules, state: State, matches: tuple[Match, ...]) -> tuple[int, ...]:
    """Return the seats whose slap would be good, if they were not in a cooldown."""
    if not matches or state.winner is not None:
        return ()
    seats, left_out = range(len(state.hands)), barred(rules, state)
    if rules.contest is DUEL and all(map(is_duel, matches)):
        left_out |= set(seats) - in_duels(rules, state, matches)
    return tuple(filterfalse(left_out.__contains__, seats) if left_out else seats)


def laggards(rules: Rules, state: State) -> tuple[int, ...]:
    """Under `LAST_TAKES`, return the seats that have not slapped yet, in playing order."""
    last = state.slapped[0] if state.top_player is None else state.top_player
    return tuple(filterfalse(barred(rules, state).__contains__, state.seats_after(last)))


def out_of_reach(rules: Rules, state: State) -> bool:
    """Whether the rules forbid slapping this pile because it is owed to a seat."""
    return not rules.slap_when_owed and state.owed_to is not None and not state.slapped


def matches_in(rules: Rules, state: State) -> tuple[Match, ...]:
    """Return the matches that can be slapped in this position."""
    if out_of_reach(rules, state) or (rules.own_piles and state.top_player is None):
        return ()
    return find_matches(rules._prefilter, tops(rules, state))


def claimants(state: State) -> tuple[int, ...]:
    """Return the seat, if any, that owns the challenge or is owed the pile."""
    if state.challenge is not None:
        return (state.challenge.owner,)
    return () if state.owed_to is None else (state.owed_to,)


def legal_moves(state: State) -> tuple[Action, ...]:
    """Return the plays, or the collect, that the seat with the turn can make."""
    seat = state.turn
    if seat is None:
        return ()
    if seat == state.owed_to:
        return _collecting(seat)
    if not state.reserves[seat]:
        return _playing_from_hand(seat)
    from_reserve = _playing_from_reserve(seat)
    return _playing_from_hand(seat) + from_reserve if state.hands[seat] else from_reserve


_collecting = cache(lambda seat: (Collect(seat),))
_playing_from_hand = cache(lambda seat: (Play(seat, HAND),))
_playing_from_reserve = cache(lambda seat: (Play(seat, RESERVE),))


def reason_to_ignore(rules: Rules, state: State, action: Action) -> Reason | None:
    """Return why an action is ignored, or `None` if it is not. Raise if it is impossible."""
    if type(action) not in ALL_ACTIONS:
        check.instance(action, "the action", Action, "use Play, Slap, Collect or Leave")
        raise InvalidType(f"the action must be a Play, a Slap or the like, not {shown(action)}")
    seat = action.seat
    if seat >= len(state.hands) and type(action) is not Join:
        seat_among(seat, len(state.hands))
    if type(action) in _NEEDS:
        rule, test = _NEEDS[type(action)]
        if not getattr(rules, test):
            message = f"these rules have no {rule}, so they do not allow {action.kind}"
            raise IllegalAction(Reason.NOT_IN_RULES, message)
    if (seen := getattr(action, "seen", None)) is not None and seen != state.tick:
        return Reason.LATE
    if type(action) is Slap:
        return _reason_to_ignore_slap(rules, state, seat)

    if state.winner is not None:
        raise IllegalAction(Reason.GAME_OVER, "the game is over: deal a new one")
    if type(action) is Join:
        _check_new_seat(state, seat)
    if seat in state.gone:
        raise IllegalAction(Reason.GONE, f"seat {seat} is out of the game, and can do nothing more")
    if type(action) is Play:
        if seat == state.owed_to:
            raise IllegalAction(Reason.MUST_COLLECT, f"seat {seat} must collect the pile first")
        _check_source(state, action)
    elif type(action) is Collect and seat != state.owed_to:
        owed = "nobody" if state.owed_to is None else f"seat {state.owed_to}"
        raise IllegalAction(Reason.NOT_OWED, f"seat {seat} cannot collect: {owed} is owed the pile")
    elif type(action) is CallTime and state.time_called and not action.final:
        raise IllegalAction(Reason.TIME_CALLED, "time has already been called")
    return None


def _reason_to_ignore_slap(rules: Rules, state: State, seat: int) -> Reason | None:
    if state.winner is not None:
        return Reason.GAME_OVER
    if not state.pile:
        return Reason.EMPTY_PILE
    if rules.own_piles and state.top_player is None:
        return Reason.NO_NEW_CARD
    if may_slap(rules, state, seat):
        return Reason.PILE_OWED if out_of_reach(rules, state) else None
    if seat in state.gone:
        return Reason.GONE
    if seat in state.slapped:
        return Reason.ALREADY_SLAPPED
    return Reason.LOCKED_OUT if state.locked_out(seat) or seat in state.cooling else Reason.NO_CARDS


def _check_new_seat(state: State, seat: int) -> None:
    if (seats := len(state.hands)) == MAX_SEATS:
        raise IllegalAction(Reason.NO_SUCH_SEAT, f"a game can have at most {MAX_SEATS:,} seats")
    if seat != seats:
        raise IllegalAction(Reason.NO_SUCH_SEAT, f"a newcomer takes seat {seats}, not seat {seat}")


def _check_source(state: State, play: Play) -> None:
    seat = play.seat
    if not state.holds_cards(seat):
        raise IllegalAction(Reason.NO_CARDS, f"seat {seat} has no cards to play")
    # With neither a hand nor a reserve, a seat that holds cards is about to refill its hand.
    has_hand = state.hands[seat] or not state.reserves[seat]
    if play.source and not (has_hand if play.source is HAND else state.reserves[seat]):
        other = RESERVE if play.source is HAND else HAND
        message = f"the {play.source} of seat {seat} is empty: play from its {other}"
        raise IllegalAction(Reason.EMPTY_SOURCE, message)
