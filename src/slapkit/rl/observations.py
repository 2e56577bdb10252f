"""What an agent can choose, and what it observes: a view as numbers from 0 to 1.

The numbers leave out `matches` and `in_duel`, which are the answer.
"""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slapkit._support.checks import check
from slapkit.actions import Action, Source
from slapkit.card import Card, Rank, Suit, deck
from slapkit.errors import InvalidValue
from slapkit.events import Event, OpenMatchWon, PileWon, Played
from slapkit.game import Game
from slapkit.limits import MAX_PACK
from slapkit.view import View

ENDS_A_STEP = Played, PileWon, OpenMatchWon
"""After one of these events, every agent chooses again."""


class Choice(IntEnum):
    """What an agent does in a step. When it has the turn, its card is played for it.

    Attributes:
        WAIT: Do not slap.
        SLAP: Slap the pile as it is.
        COMMIT: Slap the next card as it lands, without looking. This beats any other slap.
        RESERVE_WAIT: `WAIT`, and play from the reserve.
        RESERVE_SLAP: `SLAP`, and play from the reserve.
        RESERVE_COMMIT: `COMMIT`, and play from the reserve.
    """

    WAIT = 0
    SLAP = 1
    COMMIT = 2
    RESERVE_WAIT = 3
    RESERVE_SLAP = 4
    RESERVE_COMMIT = 5


def card_landed(events: tuple[Event, ...]) -> bool:
    """Whether an action played a card."""
    return any(type(event) is Played for event in events)


def slap_part(choice: int) -> int:
    """Return the part of a choice that is about slapping: `WAIT`, `SLAP` or `COMMIT`."""
    return choice % 3


def move_for(choice: int, moves: tuple[Action, ...]) -> Action:
    """Return the legal move that is nearest to a choice."""
    return moves[-1 if choice >= Choice.RESERVE_WAIT else 0]


def slaps_allowed(view: View, *, sitting_out: bool = False) -> tuple[bool, bool, bool]:
    """Return whether the seat may `WAIT`, `SLAP` and `COMMIT`."""
    if sitting_out:
        return True, False, view.may_slap and bool(view.pile)
    # With own piles, slaps are ignored from when cards are taken until the next card lands.
    something_to_slap = view.top_player is not None if view.piles else bool(view.pile)
    return True, view.may_slap and something_to_slap, view.may_slap


def mask(view: View, *, sitting_out: bool = False) -> list[bool]:
    """Return whether each `Choice` is allowed."""
    sources = [getattr(move, "source", Source.HAND) for move in view.moves] or [Source.HAND]
    slaps = slaps_allowed(view, sitting_out=sitting_out)
    return [source in sources and slap for source in Source for slap in slaps]


_FACES: dict[Card | None, list[bool]] = {
    card: [card.rank is rank for rank in Rank] + [card.suit is suit for suit in Suit]
    for card in deck(jokers=1)
}
_FACES[None] = [False] * (len(Rank) + len(Suit))


def observe(view: View, *, depth: int = 5) -> dict[str, Any]:
    """Return what the environment would show this seat: its `observation` and `action_mask`.

    >>> from slapkit import Game, presets
    >>> seen = observe(Game.deal(presets.snap(), 2).view(0))
    >>> seen["observation"].shape, seen["action_mask"].tolist()
    ((186,), [1, 0, 1, 0, 0, 0])

    Args:
        view: A seat's view.
        depth: How many of the pile's top cards to include.
    """
    check.instance(view, "a view", View, "pass game.view(seat)")
    if view.seat is None:
        raise InvalidValue("a spectator has no observation: pass a seat's view")
    numbers = encode(view, view.seat, check.whole(depth, "depth", 1, MAX_PACK))
    return {"observation": numbers, "action_mask": np.array(mask(view), np.int8)}


def whole_table(game: Game, depth: int) -> NDArray[np.float32]:
    """Encode what a spectator sees, and then the next card of each hand and of each reserve."""
    stacks = *game.state.hands, *game.state.reserves
    hidden = [bit for stack in stacks for bit in _FACES[stack[0] if stack else None]]
    return np.concatenate([encode(game.view(None), 0, depth), hidden], dtype=np.float32)


def encode(view: View, seat: int, depth: int) -> NDArray[np.float32]:
    """Encode the top cards, the bottom card, the table, and each seat from this one on."""
    tops, challenge = view.tops, view.challenge  # With one pile, the tops are the whole pile.
    seats, stock = len(view.names), view.rules._deck_size
    numbers: list[float] = []
    for down in range(1, depth + 1):
        numbers += _FACES[tops[-down] if down <= len(tops) else None]
    numbers += _FACES[tops[0] if tops else None]
    numbers += [view.call is rank for rank in Rank]
    numbers += [size / stock for size in (len(view.pile), view.burned_size, view.discard_size)]
    numbers += [_squashed(challenge.chances if challenge else 0), view.clockwise, view.time_called]

    roles = view.turn, view.top_player, view.owed_to, challenge and challenge.owner
    groups = view.gone, [each.seat for each in view.lockouts], view.slapped, view.finished
    in_order = *range(seat, seats), *range(seat)
    for other in in_order:
        numbers += _FACES[view.fronts[other]]
        numbers += [view.hand_sizes[other] / stock, view.reserve_sizes[other] / stock]
        numbers += [other == role for role in roles] + [other in group for group in groups]
        numbers.append(_squashed(sum(each.count for each in view.fouls if each.seat == other)))

    if view.piles:
        for pile in (view.pool, *(view.piles[other] for other in in_order)):
            numbers += [*_FACES[pile[-1] if pile else None], len(pile) / stock]
    if target := view.rules.points_to_win:
        numbers += [min(1, max(0, (view.scores[other] / target + 1) / 2)) for other in in_order]
    return np.array(numbers, np.float32)


def _squashed(count: int) -> float:
    return count / (count + 1)
