"""A face-up pile for each seat: top cards, duels, and moving piles (rulings 56 and 59 to 62)."""

from collections.abc import Container, Iterable
from itertools import compress, count

from slapkit.card import Cards, Match
from slapkit.engine.mutable_state import MutableState
from slapkit.engine.shuffling import reshuffled
from slapkit.events import Event, Pooled, Refilled, Shuffled
from slapkit.rules import Contest, Refill, Rules
from slapkit.state import State

DUEL = Contest.DUEL


def tops(rules: Rules, state: State) -> Cards:
    """Return the cards that patterns read: the one pile, or else the top card of each pile."""
    if state.owners is None:
        return state.pile
    return tuple([state.pile[at] for at in _positions(rules, state.owners)])


def top_owners(rules: Rules, state: State) -> tuple[int | None, ...]:
    """Return whose pile each of the `tops` is on. `None` is the pool."""
    owners = state.owners or ()
    return tuple([owners[at] for at in _positions(rules, owners)])


def _positions(rules: Rules, owners: tuple[int | None, ...]) -> list[int]:
    newest = dict(zip(owners, count()))
    if rules.contest is DUEL:
        newest.pop(None, None)
    return sorted(newest.values())


def is_duel(match: Match) -> bool:
    """Under `DUEL` each top is a different seat's, so any match of two or more cards is a duel."""
    return len(match.positions) > 1


def owners_in(rules: Rules, state: State, matches: Iterable[Match]) -> set[int | None]:
    """Return the owners of the piles whose top cards are in some matches."""
    owners = top_owners(rules, state)
    return {owners[at] for match in matches for at in match.positions}


def in_duels(rules: Rules, state: State, matches: tuple[Match, ...]) -> set[int | None]:
    """Return the seats that are in a duel."""
    return owners_in(rules, state, filter(is_duel, matches)) if rules.contest is DUEL else set()


def pick_up(table: MutableState, piles_of: Container[int | None]) -> Cards:
    """Take some seats' piles off the table, and return their cards in the order of `pile`."""
    owners = table.owners or ()
    stays = [owner not in piles_of for owner in owners]
    taken = tuple([card for card, stay in zip(table.pile, stays, strict=True) if not stay])
    table.pile, table.owners = tuple(compress(table.pile, stays)), tuple(compress(owners, stays))
    return taken


def pool_pile(table: MutableState, seat: int, events: list[Event]) -> None:
    """Put a seat's face-up pile, if it has one, on top of the pool."""
    if table.owners is None or seat not in table.owners:
        return
    cards, pool = pick_up(table, {seat}), table.pool
    table.pile = pool + cards + table.pile[len(pool) :]
    table.owners = (None,) * len(cards) + table.owners
    table.tick += 1
    events.append(Pooled(seat, cards))


def refill(rules: Rules, table: MutableState, seat: int, events: list[Event]) -> None:
    """Make a seat's face-up pile into its hand."""
    cards = pick_up(table, {seat})
    events.append(Refilled(seat, cards))
    if rules.refill is Refill.SHUFFLE:
        cards, table.secret = reshuffled(cards, table.secret)
        events.append(Shuffled(seat, len(cards)))
    table.put_under_hand(seat, cards)
