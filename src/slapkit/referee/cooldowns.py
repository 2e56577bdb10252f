"""Which wrong slaps start a host's usual cooldown."""

from slapkit.game import Game
from slapkit.rules.fields import SHEDDING
from slapkit.state import FoulKind, State

USUAL_COOLDOWN = 3.0


def cost_no_card(before: State, after: Game, seat: int) -> bool:
    """Whether a wrong slap was free. The card that the seat has just played does not count."""
    gained = _cards_owned(after.state, seat) - _cards_owned(before, seat)
    if after.rules.goal in SHEDDING:
        return gained <= (before.owners is None and before.top_player == seat)
    pooled = (before.owners or ()).count(seat) == 1 and seat not in (after.state.owners or ())
    return gained >= -pooled


def was_a_guess(before: State, seat: int) -> bool:
    """Whether a wrong slap was the seat's first at a card that it has just played itself."""
    again = any(f.recent and (f.seat, f.kind) == (seat, FoulKind.WRONG_SLAP) for f in before.fouls)
    return before.top_player == seat and not again


def _cards_owned(state: State, seat: int) -> int:
    return len(state.hands[seat]) + len(state.reserves[seat]) + (state.owners or ()).count(seat)
