"""Taking the pile, asking triggers and penalties, and carrying out their effects.

These are rulings 16, 17, 19, 23, 30 to 37, 40, 65 and 67. They share a module because each can lead
to the others. `Skip` and `Win` only add an event here. `step` acts on those when the action ends.
"""

from slapkit._support.checks import shown
from slapkit._support.frozen import quick_builder, shared
from slapkit._support.part import Part
from slapkit.card import Cards, Match
from slapkit.effects import (
    Effect,
    For,
    GivePile,
    Lock,
    Pay,
    Pool,
    Remove,
    RemoveEmpty,
    Reverse,
    Sanction,
    Score,
    Shuffle,
    Skip,
    Who,
    Win,
)
from slapkit.engine.lockouts import lift_lockouts, lock_out
from slapkit.engine.mutable_state import MutableState, frozen_copy
from slapkit.engine.own_piles import pick_up, pool_pile, tops
from slapkit.engine.payments import pay, remove
from slapkit.engine.shuffling import reshuffled
from slapkit.engine.turns import next_holder
from slapkit.errors import RulesError, RulesTypeError
from slapkit.events import (
    Ejected,
    Event,
    Fouled,
    PileWon,
    Played,
    Reversed,
    Scored,
    Shuffled,
    Skipped,
    Taken,
    WinClaimed,
)
from slapkit.limits import MAX_WHOLE
from slapkit.penalties import Foul, sanctions_of
from slapkit.rules import Lead, Rules
from slapkit.state import FoulKind, Locked
from slapkit.triggers import Cue, effects_of

_WINNER, _LOST = Lead.WINNER, (Taken.LOST_RACE, Taken.LOST_DUEL)
_pile_won = quick_builder(PileWon)
_cue = quick_builder(Cue)
_foul = quick_builder(Foul)
_fouled = shared(Fouled)


def take_pile(
    rules: Rules,
    table: MutableState,
    seat: int,
    how: Taken,
    events: list[Event],
    matches: tuple[Match, ...] = (),
    only: set[int | None] | None = None,
) -> None:
    """Give the pile to a seat. If it won the pile by a slap, it gets the discards too.

    With own piles, `only` names the owners of the piles to give, if not all of them.
    """
    piles_of: tuple[int | None, ...] = ()
    if table.owners is None:
        pile = shown_cards = table.pile
        table.pile = ()
    else:
        piles_of = tuple([each for each in dict.fromkeys(table.owners) if not only or each in only])
        shown_cards, pile = tops(rules, table), pick_up(table, set(piles_of))
    won = table.burned + pile
    if matches:
        won += table.discards
        table.discards = ()
    burned, sat_out = len(table.burned), seat in table.cooling and how in _LOST
    event = _pile_won(seat, won, pile, burned, matches, how, shown_cards, piles_of, sat_out)
    events.append(event)
    table.put_under_hand(seat, won)

    if table.top_player is None or rules.lead is _WINNER:
        table.turn = seat
    else:
        table.turn = next_holder(table, table.top_player)
    table.burned = table.slapped = ()
    table.top_player = table.challenge = table.owed_to = None
    table.tick += 1
    if table.lockouts:
        lift_lockouts(table, events, even_lasting=False)
    if table.fouls:
        table.forget_recent_fouls()
    if rules.triggers:
        ask_triggers(rules, table, event, event.tops, None, events)


def pile_taken(events: list[Event]) -> PileWon | None:
    """Return this action's `PileWon` event, if it has one yet. It never has two."""
    return next((event for event in events if type(event) is PileWon), None)


def ask_triggers(
    rules: Rules,
    table: MutableState,
    event: Played | PileWon,
    pile: Cards,
    previous: int | None,
    events: list[Event],
) -> None:
    """Ask each trigger in turn, and carry out its effects before asking the next."""
    for trigger in rules.triggers:
        cue = _cue(event, pile, None if previous in table.gone else previous, frozen_copy(table))
        for effect in effects_of(trigger, cue):
            carry_out(rules, table, event.seat, effect, trigger, events, cue.previous)


def carry_out(
    rules: Rules,
    table: MutableState,
    seat: int,
    effect: Effect,
    author: Part,
    events: list[Event],
    previous: int | None = None,
) -> None:
    """Make one effect happen for a seat. `author` is the trigger or penalty that asked for it."""
    match effect:
        case Pay(to=int(other)) | GivePile(to=int(other)) if other >= len(table.hands):
            raise RulesError(f"{author!r} gives cards to seat {other}, which does not exist")
        case For(who=int(other)) if other >= len(table.hands):
            raise RulesError(f"{author!r} has an effect for seat {other}, which does not exist")
        case For(who=who, effect=inner):
            if isinstance(inner, Pay) and inner.to is None:
                inner = Pay(inner.count, seat)
            for other in _chosen(table, seat, who, previous):
                if other not in table.gone:
                    carry_out(rules, table, other, inner, author, events)
        case Pay() | Lock() | Remove() | Shuffle() | Win() | Score() if seat in table.gone:
            pass
        case Pay(count=count, to=to):
            pay(table, seat, count, seat if to is None else to, events)
        case Pool():
            pool_pile(table, seat, events)
        case Score(points=points, per_card=per_card):
            _score(
                rules, table, seat, points * (_taken_by(seat, events) if per_card else 1), events
            )
        case Lock(cards=cards, lasting=lasting):
            lock_out(table, Locked(seat, cards, lasting), events)
        case Remove():
            if len(table.gone) < len(table.hands) - 1:
                remove(rules, table, Ejected(seat), events)
        case GivePile(to=to):
            taker = seat if to is None else to
            if table.pile and taker not in table.gone and not pile_taken(events):
                take_pile(rules, table, taker, Taken.GIVEN, events)
        case Reverse():
            table.clockwise = not table.clockwise
            events.append(Reversed(seat, table.clockwise))
        case Skip(count=count):
            events.append(Skipped(seat, count))
        case Shuffle(whole_hand=whole_hand):
            _shuffle(table, seat, whole_hand, events)
        case RemoveEmpty():
            _remove_empty(rules, table, events)
        case Win():
            events.append(WinClaimed(seat))
        case _:
            raise RulesTypeError(
                f"{author!r} must answer with effects from slapkit.effects, not {shown(effect)}"
            )


def _chosen(
    table: MutableState, seat: int, who: int | Who, previous: int | None
) -> tuple[int, ...]:
    match who:
        case Who.OTHERS:
            return table.seats_after(seat)[:-1]
        case Who.NEXT:
            return table.other_holders(seat)[:1]
        case Who.PREVIOUS:
            return () if previous is None else (previous,)
    return (who,)


def _taken_by(seat: int, events: list[Event]) -> int:
    """Count the cards that a seat has taken with a pile in this action."""
    taken = pile_taken(events)
    return len(taken.cards) if taken and taken.seat == seat else 0


def _score(rules: Rules, table: MutableState, seat: int, points: int, events: list[Event]) -> None:
    if rules.points_to_win is None or not points:
        return
    points = _storable(points)
    total = _storable(table.scores[seat] + points)
    table.scores = (*table.scores[:seat], total, *table.scores[seat + 1 :])
    events.append(Scored(seat, points, total))
    if points > 0 and total >= rules.points_to_win:
        events.append(WinClaimed(seat))


def _storable(number: int) -> int:
    return max(-MAX_WHOLE, min(number, MAX_WHOLE))


def _shuffle(table: MutableState, seat: int, whole_hand: bool, events: list[Event]) -> None:
    hand = table.hands[seat]
    count = len(hand) if whole_hand else min(_taken_by(seat, events), len(hand))
    kept = len(hand) - count
    back, table.secret = reshuffled(hand[kept:], table.secret)
    table.hands = (*table.hands[:seat], hand[:kept] + back, *table.hands[seat + 1 :])
    if count:
        events.append(Shuffled(seat, count))


def _remove_empty(rules: Rules, table: MutableState, events: list[Event]) -> None:
    present = [seat for seat in range(len(table.hands)) if seat not in table.gone]
    empty = [seat for seat in present if not table.holds_cards(seat)]
    if empty != present:
        for seat in empty:
            remove(rules, table, Ejected(seat), events)


def punish(
    rules: Rules,
    table: MutableState,
    kind: FoulKind,
    seat: int,
    against: int | None,
    events: list[Event],
) -> None:
    """Record a foul, ask its penalty for sanctions, and carry them out."""
    nth, repeat = table.count_foul(seat, kind)
    events.append(_fouled(seat, kind, against))
    penalty = rules.penalty_for(kind)
    for sanction in sanctions_of(
        penalty, _foul(kind, seat, against, nth, repeat, frozen_copy(table))
    ):
        if not isinstance(sanction.effect if isinstance(sanction, For) else sanction, Sanction):
            raise RulesTypeError(
                f"{penalty!r} must answer with GivePile, Pay, Lock, Remove, Pool, Score, or a For "
                f"of one of those, not {shown(sanction)}"
            )
        carry_out(rules, table, seat, sanction, penalty, events)
