"""The usual cooldown: which wrong slaps start it, and how the cards count it down."""

from typing import TypeAlias

from slapkit.events import LockedOut, PileWon, Taken
from slapkit.game import Game
from slapkit.rules.fields import SHEDDING
from slapkit.state import State

CardsLeft: TypeAlias = tuple[tuple[int, int], ...]
"""Each seat in a cooldown, and how many more cards it must sit out.

At 0, the cooldown ends when the next card is played.
"""


def cards_to_sit_out(before: State, after: Game, seat: int, *, again: bool) -> int:
    """Return how many cards a wrong slap makes a seat sit out, which may be none.

    `again` says whether the seat has already slapped wrongly since a pile was last won.
    """
    if any(type(event) is LockedOut and event.seat == seat for event in after.events):
        return 0
    seats = len(after.names) - len(after.state.gone)
    return seats + 1 if again or _cost_no_card(before, after, seat) else 0


def after_a_card(sitting_out: CardsLeft) -> CardsLeft:
    """Count one card. It ends the cooldown of any seat that had none left to sit out."""
    return tuple([(seat, left - 1) for seat, left in sitting_out if left])


def won_a_pile(game: Game) -> bool:
    """Whether the last action ended a pile by a slap or a collect, and not by handing it over."""
    return any(type(event) is PileWon and event.how is not Taken.GIVEN for event in game.events)


def _cost_no_card(before: State, after: Game, seat: int) -> bool:
    """Whether a wrong slap was free. The card that the seat has just played does not count."""
    gained = _cards_owned(after.state, seat) - _cards_owned(before, seat)
    if after.rules.goal in SHEDDING:
        return gained <= (before.owners is None and before.top_player == seat)
    pooled = (before.owners or ()).count(seat) == 1 and seat not in (after.state.owners or ())
    return gained >= -pooled


def _cards_owned(state: State, seat: int) -> int:
    return len(state.hands[seat]) + len(state.reserves[seat]) + (state.owners or ()).count(seat)
