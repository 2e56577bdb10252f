"""Playing a card, and what it does to the challenge (rulings 7 to 13, 31, 55 and 60)."""

from slapkit._support.checks import shown
from slapkit._support.frozen import quick_builder, shared
from slapkit.actions import Play
from slapkit.card import Match
from slapkit.challenges import FaceCards, Flip
from slapkit.engine.effects import ask_triggers, pile_taken, punish
from slapkit.engine.legality import slappers
from slapkit.engine.lockouts import count_down_lockouts
from slapkit.engine.mutable_state import HAND, RESERVE, MutableState
from slapkit.engine.own_piles import refill, tops
from slapkit.engine.turns import owe_pile, pass_turn, rescue_turn
from slapkit.errors import RulesError, RulesTypeError
from slapkit.events import ChallengeEnded, ChallengeStarted, ChanceSpent, Event, Played
from slapkit.rules import Rules
from slapkit.state import Challenge, FoulKind

_flip = quick_builder(Flip)
_played = shared(Played)
_challenge_started = shared(ChallengeStarted)
_chance_spent = shared(ChanceSpent)


def play(
    rules: Rules, table: MutableState, action: Play, matches: tuple[Match, ...], events: list[Event]
) -> None:
    """Play a card: update the challenge, ask triggers, punish a missed slap, and pass the turn."""
    seat, previous = action.seat, table.top_player
    missed_slap = matches and seat in slappers(rules, table, matches)

    if not (table.hands[seat] or table.reserves[seat]):
        refill(rules, table, seat, events)
    source = action.source or (HAND if table.hands[seat] else RESERVE)
    card = table.take(seat, source, 1)[0]
    table.pile = pile = table.pile + (card,)  # noqa: RUF005 - unpacking is slower.
    if table.owners is not None:
        table.owners += (seat,)
    table.top_player = seat
    table.tick += 1
    events.append(played := _played(seat, card, source))
    if table.lockouts:
        count_down_lockouts(table, events)
    if table.fouls:
        table.forget_recent_fouls()

    policy = rules.challenge
    if type(policy) is FaceCards:  # This is what its `after_play` calls, and it needs no `Flip`.
        challenge = policy._after_rank(seat, card.rank, table.challenge)
    else:
        challenge = policy.after_play(_flip(seat, card, pile, table.challenge))
    if challenge is not None or table.challenge is not None:
        _change_challenge(rules, table, seat, challenge, events)
    if rules.triggers:
        ask_triggers(rules, table, played, tops(rules, table), previous, events)
    if missed_slap:
        punish(rules, table, FoulKind.MISSED_SLAP, seat, None, events)
    if table.pile is pile or not pile_taken(events):
        pass_turn(rules, table, seat, events)
    else:
        rescue_turn(rules, table, events)


def _change_challenge(
    rules: Rules, table: MutableState, player: int, challenge: Challenge | None, events: list[Event]
) -> None:
    running, table.challenge = table.challenge, challenge
    if challenge is None:
        if running is not None:
            events.append(ChallengeEnded(running.owner))
        return
    if type(challenge) is not Challenge:
        raise RulesTypeError(
            f"{rules.challenge!r} must answer with a Challenge or None, not {shown(challenge)}"
        )
    owner = challenge.owner
    if owner >= len(table.hands) or owner in table.gone:
        raise RulesError(
            f"{rules.challenge!r} gave a challenge to seat {owner}, who is not in play"
        )
    if running is not None and owner == running.owner:
        events.append(_chance_spent(player, challenge.chances))
    else:
        events.append(_challenge_started(owner, challenge.chances))
    if not challenge.chances:
        owe_pile(table, owner, events)
