"""Starting positions: dealing one, and checking one that a caller wrote (rulings 2, 53 and 54)."""

import random
from collections.abc import Iterable, Iterator

from slapkit._support.checks import check, seat_among, shown
from slapkit.card import CardsLike, Match
from slapkit.engine.ending import clear_seats, find_winner, likely_ending
from slapkit.engine.legality import laggards
from slapkit.engine.shuffling import new_secret, reshuffled, shuffled
from slapkit.errors import InvalidValue, RulesError
from slapkit.limits import MAX_SEATS
from slapkit.patterns.inspecting import single_patterns
from slapkit.patterns.predicates import Predicate
from slapkit.rules import Contest, Extras, Goal, Refill, Rules
from slapkit.rules.fields import SHEDDING
from slapkit.state import State, StateChanges, playing_order


def deal(
    rules: Rules,
    seats: int,
    seed: int | str | None,
    dealer: int | None,
    first: int | None,
    clockwise: bool,
) -> State:
    """Shuffle, then deal one card at a time, hands before reserves."""
    if seats not in rules.player_range:
        raise RulesError(
            f"these rules deal to between 2 and {rules.player_range[-1]:,} players, "
            f"not {shown(seats)}: change the number of players, or add decks "
            f"(up to {MAX_SEATS:,} seats)"
        )
    check.flag(clockwise, "clockwise")
    if dealer is None:
        first = 0 if first is None else seat_among(first, seats)
    elif first is None:
        first = playing_order(seats, seat_among(dealer, seats), clockwise)[0]
    else:
        raise InvalidValue("give dealer or first, not both: the seat after the dealer plays first")

    # Seeding with text keeps 7 and -7 apart, which Python would otherwise treat alike.
    draw = (random.SystemRandom() if seed is None else random.Random(check.seed(seed))).random
    stock = shuffled(rules._stock, draw)
    reserved = rules.reserve_size * seats
    in_hands = len(stock) - reserved if rules.hand_size is None else rules.hand_size * seats
    extras = 0 if rules.extras is Extras.DEALT else in_hands % seats
    in_hands -= extras
    order = (first, *playing_order(seats, first, clockwise)[:-1])
    places = sorted(range(seats), key=order.__getitem__)
    return State(
        hands=[stock[place:in_hands:seats] for place in places],
        reserves=[stock[in_hands + place : in_hands + reserved : seats] for place in places],
        pile=stock[len(stock) - extras :] if rules.extras is Extras.PILE else (),
        turn=first,
        clockwise=clockwise,
        secret=new_secret(draw) if rules._has_shuffles else "",
    )


def lay_out(
    hands: Iterable[CardsLike], reserves: Iterable[CardsLike] | None, first: int, clockwise: bool
) -> State:
    """Return the starting position for hands that the caller chose."""
    state = State(hands=hands, clockwise=clockwise)
    if reserves is not None:
        state = state.evolve(reserves=reserves)
    check_seats(state)
    holders = sum(map(state.holds_cards, range(len(state.hands))))
    if holders < 2:
        raise InvalidValue(f"at least two seats must hold cards, not {holders}")
    return state.evolve(turn=seat_among(first, len(state.hands)))


def ready_to_start(rules: Rules, state: State) -> State:
    """Check and complete what a new game needs. A stored game goes on as it was played."""
    if rules.contest in (Contest.WINS_MATCHED, Contest.DUEL):
        for part in single_patterns(rules.pattern, conditions=False):
            if isinstance(part, Predicate) and part.cards is None:
                raise RulesError(
                    f"under the contest {rules.contest}, a match's cards decide who wins, but the "
                    f"predicate {part.name} does not say which they are: write @predicate(cards=N) "
                    "for the N newest cards, or subclass Pattern and give each match its positions",
                    path=("pattern",),
                )
    if rules._has_shuffles and not state.secret:
        # The same cards give the same shuffles. Whoever has seen all the cards can predict them.
        return state.evolve(secret=reshuffled((), repr((state.hands, state.reserves)))[1])
    return state


def check_seats(state: State) -> None:
    """Refuse a state with too few or too many seats, or without one reserve for each hand."""
    seats = len(state.hands)
    if not 2 <= seats <= MAX_SEATS:
        raise InvalidValue(f"a game has 2 to {MAX_SEATS:,} seats, not {seats:,}")
    if len(state.reserves) != seats:
        raise InvalidValue(
            f"there are {seats} hands but {len(state.reserves)} reserves: "
            "give each seat one of each, even if it is empty"
        )


def fitted_to(rules: Rules, state: State) -> State:
    """Fill in what a state leaves out and these rules need: empty piles, and scores of zero."""
    check_seats(state)
    seats, changes = len(state.hands), StateChanges()
    if rules.own_piles and state.owners is None:
        changes["owners"] = [None] * len(state.pile)
    if rules.points_to_win and not state.scores:
        changes["scores"] = [0] * seats
    if state.refills != (rules.refill is not Refill.NEVER):
        changes["refills"] = not state.refills
    state = state.evolve(**changes) if changes else state
    _refuse(_layout_problems(rules, state))
    if state.winner is None:
        return state if state.ending is None else state.evolve(ending=None)
    if state.winner < seats and state.ending is None:
        return state.evolve(ending=likely_ending(rules, state, state.winner))
    return state


def _layout_problems(rules: Rules, state: State) -> Iterator[str]:
    if len(state.scores) != (len(state.hands) if rules.points_to_win else 0):
        yield "scores has one number for each seat, and only under rules with points_to_win"
    if (owners := state.owners) is None:
        return
    if not rules.own_piles:
        yield "owners, and so with_piles, is for rules with own_piles"
    if len(owners) != len(state.pile):
        yield "owners needs one item for each card in pile: with_piles writes both"
    if None in owners[owners.count(None) :]:
        yield "the cards of the pool, whose owner is None, must come first in pile"


def _refuse(problems: Iterator[str]) -> None:
    for problem in problems:
        raise InvalidValue(f"this position makes no sense: {problem}")


def check_position(rules: Rules, state: State, matches: tuple[Match, ...]) -> None:
    """Refuse a state that contradicts itself, or in which play could not go on."""
    _refuse(_problems(rules, state, matches))


def _problems(rules: Rules, state: State, matches: tuple[Match, ...]) -> Iterator[str]:
    yield from _seat_problems(state)
    if not state.pile and (state.challenge or (state.owed_to, state.top_player) != (None, None)):
        yield "the pile is empty, so challenge, owed_to and top_player must be None"
    yield from _rule_problems(rules, state, matches)
    if state.winner is not None:
        if (state.turn, state.challenge, state.owed_to) != (None, None, None):
            yield "it has a winner, so turn, challenge and owed_to must be None"
        if state.finished[:1] not in ((), (state.winner,)):
            yield f"seat {state.finished[0]} finished first, so it is the winner"
        if not (
            rules.triggers or rules.points_to_win or rules.goal in SHEDDING or state.time_called
        ):
            for seat in state.other_holders(state.winner):
                yield f"seat {state.winner} cannot have won while seat {seat} holds cards"
        return
    yield from _turn_problems(state)
    if won := find_winner(rules, state, matches):
        yield f"seat {won[0]} has already won, so set winner or keep another seat in the game"
    if rules.goal is Goal.ONE_LOSER:
        for seat in clear_seats(state, matches):
            yield f"seat {seat} is rid of its cards, so it must be finished and gone"
    if state.slapped:
        waiting = laggards(rules, state.evolve(owed_to=None))
        if len(waiting) < 2 or state.owed_to != waiting[0]:
            yield "in an open race, two seats have yet to slap, and the first is owed the pile"


def _rule_problems(rules: Rules, state: State, matches: tuple[Match, ...]) -> Iterator[str]:
    if state.slapped and not (rules.contest is Contest.LAST_TAKES and matches):
        yield "slapped is for a pile that matches, under Contest.LAST_TAKES"
    if state.finished and rules.goal is not Goal.ONE_LOSER:
        yield "finished is for Goal.ONE_LOSER"
    if state.time_called and rules.time_limit is None:
        yield "time_called is for rules that have a time_limit"


def _seat_problems(state: State) -> Iterator[str]:
    in_play = [
        ("turn", state.turn),
        ("top_player", state.top_player),
        ("owed_to", state.owed_to),
        ("winner", None if state.winner in state.finished else state.winner),
        ("challenge", state.challenge.owner if state.challenge else None),
        *(("lockouts", lockout.seat) for lockout in state.lockouts),
        *(("cooling", seat) for seat in state.cooling),
        *(("owners", seat) for seat in dict.fromkeys(state.owners or ())),
    ]
    on_record = [
        *(("gone", seat) for seat in state.gone),
        *(("fouls", f.seat) for f in state.fouls),
        *(("slapped", seat) for seat in state.slapped),
    ]
    for field, seat in in_play + on_record:
        if seat is not None and seat >= len(state.hands):
            yield f"{field} names seat {seat}, but the seats are 0 to {len(state.hands) - 1}"
    for field, seat in in_play:
        if seat in state.gone:
            yield f"{field} must name a seat in play, but seat {seat} is gone"
    for seat in filter(state.holds_cards, state.gone):
        yield f"seat {seat} is gone, so it must hold no cards"
    if not state.gone.issuperset(state.finished):
        yield "a seat that has finished must be gone"
    if any(len(set(seats)) < len(seats) for seats in (state.slapped, state.finished)):
        yield "a seat can be in slapped, or in finished, only once"
    if len({lockout.seat for lockout in state.lockouts}) < len(state.lockouts):
        yield "a seat can have only one lockout"
    if len({(each.seat, each.kind) for each in state.fouls}) < len(state.fouls):
        yield "a seat can have only one count for each kind of foul"


def _turn_problems(state: State) -> Iterator[str]:
    if state.turn is None:
        yield "it has no winner, so some seat must have the turn"
    elif state.owed_to is not None:
        if state.turn != state.owed_to or state.challenge:
            yield f"seat {state.owed_to} is owed the pile, so it has the turn and no challenge runs"
    elif not state.holds_cards(state.turn):
        yield f"seat {state.turn} has the turn, so it must hold cards or be owed the pile"
    elif state.challenge and state.challenge.owner == state.turn:
        yield f"seat {state.turn} cannot answer its own challenge, so give another seat the turn"
    elif state.challenge and not state.challenge.chances:
        yield "a challenge with no chances left is over, so set owed_to instead"
