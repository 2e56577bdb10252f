"""What one seat may know. Only chosen facts are copied in, so a new secret is hidden by default."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from slapkit._support.frozen import explains_its_arguments, quick_copier
from slapkit.actions import Action
from slapkit.card import Card, Match, Rank, rule_rank
from slapkit.engine import barred, in_duels, top_owners, tops
from slapkit.errors import InvalidType
from slapkit.events import Event, as_shown
from slapkit.narration import narrate
from slapkit.rules import Rules
from slapkit.state import State
from slapkit.view_fields import ViewFields

if TYPE_CHECKING:
    from gettext import NullTranslations


@explains_its_arguments(InvalidType)
class View(ViewFields):
    """The table as one seat sees it. It is safe to send to that seat.

    >>> from slapkit import Game, presets
    >>> game = Game.from_hands(presets.slappy(), ["7H 2C", "KS 9D"])
    >>> game.view(0).fronts
    (None, Card.parse('KS'))

    Attributes:
        seat: Whose view this is. `None` is a spectator, who sees no hand.
        rules: The rules being played.
        names: Each seat's name.
        pile: Every face-up card, bottom first.
        hand_sizes: How many cards are in each hand.
        reserve_sizes: How many cards are in each reserve.
        burned_size: How many cards lie face down under the pile.
        discard_size: How many cards are in the discards.
        fronts: Each hand's next card, where this seat can see it.
        turn: Who must play or collect. `None` once the game is over.
        clockwise: Whether play goes up the seat numbers.
        top_player: Who played the top card.
        challenge: The running challenge.
        owed_to: The seat that is due to pick up the pile, if any.
        winner: Who won the game.
        tick: How many times the face-up cards have changed. Pass it as an action's `seen`.
        gone: The seats that have left, been ejected or finished.
        lockouts: The lockouts in force.
        fouls: The fouls made so far.
        matches: Why the pile can be slapped, if it can.
        may_slap: Whether this seat is allowed to slap, whether or not there is a match.
        moves: The plays, or the collect, that this seat can make. Empty if it is not its turn.
        events: What the last action caused, with hidden cards left out.
        slapped: Under `Contest.LAST_TAKES`, the seats that have slapped this match, in order.
        finished: Under `Goal.ONE_LOSER`, the seats that have got rid of their cards, in order.
        time_called: Whether time is up, so that the game ends when the current pile is won.
        call: The rank that was said aloud for the top card, if a pattern has a `call`.
        piles: With `own_piles`, each seat's face-up pile, bottom first.
        pool: With `own_piles`, the face-up cards that are nobody's, bottom first.
        tops: The cards that patterns read. A match's positions are indexes into these. With one
            pile they are that pile, and stored data leaves them out.
        top_owners: With `own_piles`, whose pile each of `tops` is on. `None` is the pool.
        in_duel: Under `Contest.DUEL`, whether this seat's top card matches another seat's.
        owners: With `own_piles`, whose pile each card of `pile` is on. `None` is the pool.
        scores: Each seat's points, if the rules have `points_to_win`.
        cooling: The seats that a host does not let slap for now, after a wrong slap.
        ending: Why the game ended, or `None` while it goes on.
    """

    __slots__ = ()

    def narrate(
        self, *, you: int | None = None, translations: "NullTranslations | None" = None
    ) -> tuple[str, ...]:
        """Tell the last action in sentences. The arguments are those of `slapkit.narrate`."""
        return narrate(
            self.events,
            self.names,
            you=you,
            translations=translations,
            rules=self.rules,
            ending=self.ending,
        )

    def _repr_svg_(self) -> str:
        from slapkit.svg.tables import draw_table  # Imported late, to keep start-up quick.

        return draw_table(self)


# A field of the state is copied into a view only if `ViewFields` has a field with the same name.
_view = quick_copier(View, State)


def views_for(
    seats: Iterable[int | None],
    rules: Rules,
    names: tuple[str, ...],
    state: State,
    matches: tuple[Match, ...],
    moves: tuple[Action, ...],
    events: tuple[Event, ...],
) -> list[View]:
    """Build some seats' views of one moment. They share all that they have in common."""
    hands, reserves = (*map(len, state.hands),), (*map(len, state.reserves),)
    may_not_slap, events, no_fronts = barred(rules, state), as_shown(events), (None,) * len(names)
    own = state.owners is not None
    cards, piles = (tops(rules, state), state.piles) if own else (state.pile, ())
    duelling = in_duels(rules, state, matches) if own and matches else ()
    pool, owners = (state.pool, top_owners(rules, state)) if own else ((), ())
    call = _call(rules, len(cards)) if rules._callers and cards else None
    views = []
    for seat in seats:
        view = _view(
            state,
            seat,
            rules,
            names,
            hands,
            reserves,
            len(state.burned),
            len(state.discards),
            _fronts(state, seat) if rules.hands_face_out else no_fronts,
            matches,
            seat is not None and seat not in may_not_slap and seat not in state.cooling,
            moves if seat == state.turn else (),
            events,
            call,
            piles,
            pool,
            cards,
            owners,
            seat in duelling,
        )
        views.append(view)
    return views


def _call(rules: Rules, n: int) -> Rank | None:
    calls = (pattern.call(n) for pattern in rules._callers)
    return next(map(rule_rank, filter(None, calls)), None)


def _fronts(state: State, viewer: int | None) -> tuple[Card | None, ...]:
    hands = enumerate(state.hands)
    return tuple([hand[0] if hand and viewer not in (seat, None) else None for seat, hand in hands])
