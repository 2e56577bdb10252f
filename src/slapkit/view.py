"""What one seat may know. It is built up from public facts, never by deleting secrets."""

from collections.abc import Iterable

import attrs

from slapkit._records import quick_builder
from slapkit.actions import Action
from slapkit.card import Card, Cards
from slapkit.engine import legal_moves, may_slap
from slapkit.events import CardsMoved, Event, PileWon
from slapkit.match import Match
from slapkit.render.narration import narrate
from slapkit.rules import Rules
from slapkit.state import Challenge, FoulCount, Locked, Place, State


@attrs.frozen
class View:
    """The table as one seat sees it. It is safe to send to that seat.

    >>> from slapkit import Game, presets
    >>> game = Game.from_hands(presets.slappy(), ["7H 2C", "KS 9D"])
    >>> game.view(0).fronts
    (None, Card.parse('KS'))
    """

    seat: int | None
    """Whose view this is. `None` is a spectator, who sees no hand."""
    rules: Rules
    """The rules being played."""
    names: tuple[str, ...]
    """Each seat's name."""
    pile: Cards
    """The face-up cards, bottom first."""
    hand_sizes: tuple[int, ...]
    """How many cards are in each hand."""
    reserve_sizes: tuple[int, ...]
    """How many cards are in each reserve."""
    burned_size: int
    """How many cards lie face down under the pile."""
    discard_size: int
    """How many cards are in the discards."""
    fronts: tuple[Card | None, ...]
    """Each hand's next card, where this seat can see it."""
    turn: int | None
    """Who must play or collect. `None` once the game is over."""
    clockwise: bool
    """Whether play goes up the seat numbers."""
    top_player: int | None
    """Who played the top card."""
    challenge: Challenge | None
    """The running challenge."""
    owed_to: int | None
    """Who may collect the pile."""
    winner: int | None
    """Who won the game."""
    tick: int
    """What an action aimed at this pile passes as `seen`."""
    gone: frozenset[int]
    """The seats that have left or been ejected."""
    lockouts: tuple[Locked, ...]
    """The lockouts in force."""
    fouls: tuple[FoulCount, ...]
    """The fouls made so far."""
    matches: tuple[Match, ...]
    """Why the pile can be slapped, if it can."""
    may_slap: bool
    """Whether this seat is entitled to slap, match or no match."""
    moves: tuple[Action, ...]
    """This seat's legal actions, slaps aside. Empty when it does not have the turn."""
    events: tuple[Event, ...]
    """What the last action caused, with hidden cards left out."""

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


_view = quick_builder(View)


def views_for(
    seats: Iterable[int | None],
    rules: Rules,
    names: tuple[str, ...],
    state: State,
    matches: tuple[Match, ...],
    events: tuple[Event, ...],
) -> tuple[View, ...]:
    """Build several seats' views, working out what they have in common once."""
    hand_sizes = tuple(map(len, state.hands))
    reserve_sizes = tuple(map(len, state.reserves))
    no_fronts = (None,) * len(names)
    events = public(events)
    views = []
    for seat in seats:
        view = _view(
            seat,
            rules,
            names,
            state.pile,
            hand_sizes,
            reserve_sizes,
            len(state.burned),
            len(state.discards),
            _fronts(state, seat) if rules.hands_face_out and seat is not None else no_fronts,
            state.turn,
            state.clockwise,
            state.top_player,
            state.challenge,
            state.owed_to,
            state.winner,
            state.tick,
            state.gone,
            state.lockouts,
            state.fouls,
            matches,
            seat is not None and may_slap(rules, state, seat),
            legal_moves(state) if seat == state.turn else (),
            events,
        )
        views.append(view)
    return tuple(views)


def _fronts(state: State, viewer: int) -> tuple[Card | None, ...]:
    return tuple([h[0] if h and seat != viewer else None for seat, h in enumerate(state.hands)])


def public(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Retell events with only their face-up cards. No seat sees a card that moves face down."""
    for event in events:
        if type(event) in _MAY_HOLD_SECRETS:
            return tuple(map(_face_up_only, events))
    return events


_MAY_HOLD_SECRETS = frozenset({PileWon, CardsMoved})


def _face_up_only(event: Event) -> Event:
    if isinstance(event, CardsMoved) and event.to is not Place.PILE:
        return CardsMoved(event.seat, (None,) * len(event.cards), event.source, event.to)
    if isinstance(event, PileWon) and len(event.cards) > len(event.pile):
        discards = len(event.cards) - event.burned - len(event.pile)
        cards = (None,) * event.burned + event.pile + (None,) * discards
        return PileWon(event.seat, cards, event.pile, event.burned, event.matches)
    return event
