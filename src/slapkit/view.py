"""What one seat may know. It is built up from public facts, never by deleting secrets."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import attrs

from slapkit._support.records import assignable
from slapkit.actions import Action
from slapkit.card import Card, Cards
from slapkit.engine import entitled_to_slap
from slapkit.events import CardsMoved, Event, PileWon
from slapkit.match import Match
from slapkit.render.narration import narrate
from slapkit.rules import Rules
from slapkit.state import Challenge, FoulCount, Locked, Place, State

if TYPE_CHECKING:
    from slapkit.game import Game


@attrs.frozen(weakref_slot=False)
class View:
    """The table as one seat sees it. It is safe to send to that seat.

    >>> from slapkit import Game, presets
    >>> game = Game.from_hands(presets.slappy(), ["7H 2C", "KS 9D"])
    >>> game.view(0).fronts
    (None, Card.parse('KS'))

    Attributes:
        seat: Whose view this is. `None` is a spectator, who sees no hand.
        rules: The rules being played.
        names: Each seat's name.
        pile: The face-up cards, bottom first.
        hand_sizes: How many cards are in each hand.
        reserve_sizes: How many cards are in each reserve.
        burned_size: How many cards lie face down under the pile.
        discard_size: How many cards are in the discards.
        fronts: Each hand's next card, where this seat can see it.
        turn: Who must play or collect. `None` once the game is over.
        clockwise: Whether play goes up the seat numbers.
        top_player: Who played the top card.
        challenge: The running challenge.
        owed_to: Who may collect the pile.
        winner: Who won the game.
        tick: What an action aimed at this pile passes as `seen`.
        gone: The seats that have left or been ejected.
        lockouts: The lockouts in force.
        fouls: The fouls made so far.
        matches: Why the pile can be slapped, if it can.
        may_slap: Whether this seat is entitled to slap, match or no match.
        moves: This seat's legal actions, slaps aside. Empty when it does not have the turn.
        events: What the last action caused, with hidden cards left out.
    """

    seat: int | None
    rules: Rules
    names: tuple[str, ...]
    pile: Cards
    hand_sizes: tuple[int, ...]
    reserve_sizes: tuple[int, ...]
    burned_size: int
    discard_size: int
    fronts: tuple[Card | None, ...]
    turn: int | None
    clockwise: bool
    top_player: int | None
    challenge: Challenge | None
    owed_to: int | None
    winner: int | None
    tick: int
    gone: frozenset[int]
    lockouts: tuple[Locked, ...]
    fouls: tuple[FoulCount, ...]
    matches: tuple[Match, ...]
    may_slap: bool
    moves: tuple[Action, ...]
    events: tuple[Event, ...]

    @property
    def over(self) -> bool:
        """Whether the game has a winner."""
        return self.winner is not None

    def narrate(self) -> tuple[str, ...]:
        """Tell the last action in sentences."""
        return narrate(self.events, self.names)

    def _repr_svg_(self) -> str:
        from slapkit.render.tables import draw_table  # It imports this module.

        return draw_table(self)


_unfinished_view = assignable(View)


def views_for(game: "Game", seats: Iterable[int | None]) -> list[View]:
    """Build some seats' views, working out what they have in common once."""
    rules, state = game.rules, game.state
    hand_sizes = (*map(len, state.hands),)
    reserve_sizes, no_fronts = _blanks(len(hand_sizes))
    if any(state.reserves):
        reserve_sizes = (*map(len, state.reserves),)
    burned_size, discard_size = len(state.burned), len(state.discards)
    entitled, events = entitled_to_slap(rules, state), public(game.events)
    views = []
    for seat in seats:
        view = _unfinished_view()
        view.seat = seat
        view.rules = rules
        view.names = game.names
        view.pile = state.pile
        view.hand_sizes = hand_sizes
        view.reserve_sizes = reserve_sizes
        view.burned_size = burned_size
        view.discard_size = discard_size
        view.fronts = (
            _fronts(state, seat) if rules.hands_face_out and seat is not None else no_fronts
        )
        view.turn = state.turn
        view.clockwise = state.clockwise
        view.top_player = state.top_player
        view.challenge = state.challenge
        view.owed_to = state.owed_to
        view.winner = state.winner
        view.tick = state.tick
        view.gone = state.gone
        view.lockouts = state.lockouts
        view.fouls = state.fouls
        view.matches = game.matches
        view.may_slap = seat in entitled
        view.moves = game.moves if seat == state.turn else ()
        view.events = events
        view.__class__ = View
        views.append(view)
    return views


@cache
def _blanks(seats: int) -> tuple[tuple[int, ...], tuple[None, ...]]:
    return (0,) * seats, (None,) * seats


def _fronts(state: State, viewer: int) -> tuple[Card | None, ...]:
    return tuple([h[0] if h and seat != viewer else None for seat, h in enumerate(state.hands)])


def public(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Retell events with only their face-up cards. No seat sees a card that moves face down."""
    for event in events:
        if type(event) is CardsMoved or (type(event) is PileWon and event.cards != event.pile):
            return tuple(map(_face_up_only, events))
    return events


def _face_up_only(event: Event) -> Event:
    if isinstance(event, CardsMoved) and event.to is not Place.PILE:
        return CardsMoved(event.seat, (None,) * len(event.cards), event.source, event.to)
    if isinstance(event, PileWon):
        discards = len(event.cards) - event.burned - len(event.pile)
        cards = (None,) * event.burned + event.pile + (None,) * discards
        return PileWon(event.seat, cards, event.pile, event.burned, event.matches)
    return event
