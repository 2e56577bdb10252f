"""Drawing a pile, and the table as one seat sees it."""

from collections.abc import Iterable

from slapkit._support.english import counted, sentence
from slapkit.card import Card, Cards, Match
from slapkit.narration.names import Wording
from slapkit.svg import shapes
from slapkit.svg.shapes import CARD_WIDTH, GOLD, MARGIN
from slapkit.view_fields import ViewFields

LIFT = 10
_STEP = 32
_MOST_CARDS_SHOWN = 12


def _shown_positions(pile: Cards, matches: Iterable[Match]) -> list[int | None]:
    """Return the positions to draw, with `None` for each gap."""
    first_on_top = len(pile) - _MOST_CARDS_SHOWN + 2 if len(pile) > _MOST_CARDS_SHOWN else 0
    wanted = {*range(first_on_top, len(pile)), *_matched_positions(matches), *range(len(pile))[:1]}
    shown: list[int | None] = []
    for position in sorted(wanted):
        shown += [position] if position == 0 or position - 1 in wanted else [None, position]
    return shown


def _matched_positions(matches: Iterable[Match]) -> set[int]:
    return {position for match in matches for position in match.positions}


def _slots(pile: Cards, matches: Iterable[Match]) -> list[tuple[int, int | None]]:
    """Return how far along each shown position lies. A gap stands clear of the card before it."""
    slots, x = [], 0
    for position in _shown_positions(pile, matches):
        x += CARD_WIDTH - _STEP if position is None else 0
        slots.append((x, position))
        x += _STEP
    return slots


def fan_width(pile: Cards, matches: Iterable[Match]) -> int:
    """Return how wide `fan` draws a pile."""
    return max((x for x, _ in _slots(pile, matches)), default=0) + CARD_WIDTH


def fan(x: int, y: int, pile: Cards, matches: tuple[Match, ...], wording: Wording) -> str:
    """Draw a pile from left to right, with its matched cards raised."""
    matched, drawn = _matched_positions(matches), []
    for offset, position in _slots(pile, matches):
        if position is None:
            drawn.append(shapes.text(x + offset + _STEP // 2, y + 55, "…", 20))
        else:
            raised, on_top = position in matched, position == len(pile) - 1
            top = y if raised else y + LIFT
            card = pile[position]
            drawn.append(
                shapes.face(
                    x + offset, top, card, wording.own_name(card), raised, covered=not on_top
                )
            )
    return "".join(drawn) or shapes.space(x, y + LIFT)


def _match_names(pile: Cards, matches: tuple[Match, ...], wording: Wording) -> str:
    """Name the matches, if there are any."""
    return f"Match: {wording.matches(matches, pile)}" if matches else ""


def pile_in_words(pile: Cards, matches: tuple[Match, ...], wording: Wording) -> str:
    """Describe a pile for someone who cannot see it."""
    if not pile:
        return "An empty pile."
    names = [
        "more cards" if position is None else shapes.card_name(pile[position], wording)
        for position in _shown_positions(pile, matches)
    ]
    matched = f" {_match_names(pile, matches, wording)}." if matches else ""
    return f"A pile, from the bottom: {', '.join(names)}.{matched}"


_SEAT_HEIGHT, _SEATS_IN_A_ROW, _STACK_WIDTH = 152, 3, 70


def draw_table(view: ViewFields) -> str:
    """Draw the pile or the pool, what is happening, and then the seats in order."""
    seats, wording = len(view.names), Wording(rules=view.rules)
    across = 2 if seats == 4 else min(seats, _SEATS_IN_A_ROW)
    seat_width = max(2, len(_stacks(view, 0))) * _STACK_WIDTH + MARGIN
    row_width = across * (seat_width + MARGIN) - MARGIN
    pile, matches = view.pile, view.matches
    if view.piles:
        pile, matches = (
            view.pool,
            (Match("", [len(view.pool) - 1]),) if None in _matched(view) else (),
        )
    pile_width = fan_width(pile, matches)
    width = max(row_width, pile_width, 400) + 2 * MARGIN
    conditions = ", ".join(_conditions(view))
    middle, top = width // 2, 218 if conditions else 200
    height = top + -(-seats // across) * (_SEAT_HEIGHT + MARGIN)
    room = width // 8
    found = _match_names(view.tops, view.matches, wording)
    body = [
        shapes.box(0, 0, width, height, shapes.FELT),
        shapes.text(middle, 26, shapes.fitted(view.rules.name, room - 12), 15, bold=True),
        fan(middle - pile_width // 2, 40, pile, matches, wording),
        shapes.text(middle, 150, shapes.fitted(_counts(view), room + 12), 12),
        shapes.text(middle, 168, shapes.fitted(found, room), 13, GOLD, True),
        shapes.text(middle, 187, shapes.fitted(_status(view), room)),
    ]
    if conditions:
        body.append(shapes.text(middle, 205, shapes.fitted(conditions, room + 12), 12))
    short = [shapes.fitted(name, 15) for name in view.names]
    for seat, label in enumerate(wording.seats(short)):
        row, column = divmod(seat, across)
        x = middle - row_width // 2 + column * (seat_width + MARGIN)
        name = short[seat]
        if label != name:  # The seat's number goes first, so that it is never cut off.
            name = shapes.fitted(f"Seat {seat}: {name}".strip(": "), 17)
        body.append(_seat(x, top + row * (_SEAT_HEIGHT + MARGIN), seat_width, view, seat, name))
    return shapes.picture(width, height, _table_in_words(view, wording), "".join(body))


def _matched(view: ViewFields) -> set[int | None]:
    """With own piles, return whose top cards are in a match. `None` is the pool."""
    return {view.top_owners[at] for match in view.matches for at in match.positions}


def _stacks(view: ViewFields, seat: int) -> list[tuple[str, int, Card | None]]:
    """Return the name, the size and the visible card of each stack in front of a seat."""
    stacks = [("hand", view.hand_sizes[seat], view.fronts[seat])]
    if view.rules.reserve_size or any(view.reserve_sizes):
        stacks.append(("reserve", view.reserve_sizes[seat], None))
    if view.piles:
        pile = view.piles[seat]
        stacks.append(("pile", len(pile), pile[-1] if pile else None))
    return stacks


def _seat(x: int, y: int, width: int, view: ViewFields, seat: int, name: str) -> str:
    active, middle = seat in (view.turn, view.winner), x + width // 2
    drawn = [
        shapes.box(x, y, width, _SEAT_HEIGHT, shapes.PANEL, GOLD if active else "none", 2),
        shapes.text(middle, y + 20, name, 14, bold=True),
        shapes.text(middle, y + 143, ", ".join(_notes(view, seat)), 11, GOLD),
    ]
    stacks = _stacks(view, seat)
    for index, (stack, size, card) in enumerate(stacks):
        centre = middle + (2 * index + 1 - len(stacks)) * _STACK_WIDTH // 2
        left, top = centre - CARD_WIDTH // 2, y + 30
        if card:
            matched = stack == "pile" and seat in _matched(view)
            drawn.append(shapes.face(left, top, card, view.rules.name_of(card), matched))
        else:
            drawn.append(shapes.back(left, top) if size else shapes.space(left, top))
        drawn.append(shapes.text(centre, y + 126, f"{stack} {size}", 11))
    return "".join(drawn)


def _notes(view: ViewFields, seat: int) -> list[str]:
    notes = {
        "you": seat == view.seat,
        "slapped": seat in view.slapped,
        "finished": seat in view.finished,
        "gone": seat in view.gone and seat not in view.finished,
        "locked out": any(lockout.seat == seat for lockout in view.lockouts),
    }
    points = [counted(score, "point") for score in view.scores[seat : seat + 1]]
    return points + [note for note, holds in notes.items() if holds]


def _counts(view: ViewFields) -> str:
    counts = {
        "burned": view.burned_size,
        "discarded": view.discard_size,
    }
    middle = [f"{len(view.pile)} in the pile"] if view.pile else []
    if view.piles:  # Said even when it is empty, to explain the empty space.
        middle = [f"{len(view.pool)} in the pool"]
    return ", ".join(middle + [f"{n} {where}" for where, n in counts.items() if n])


def _conditions(view: ViewFields) -> list[str]:
    conditions = {
        f"the call is {view.call and (view.rules.name_of(view.call) or view.call)}": view.call,
        "anticlockwise": not view.clockwise,
        "time is up": view.time_called,
    }
    return [condition for condition, holds in conditions.items() if holds]


def _status(view: ViewFields) -> str:
    labels = Wording().seats(view.names)
    if view.turn is None:
        return "" if view.winner is None else f"{labels[view.winner]} wins"
    player = labels[view.turn]
    if view.slapped:
        return f"{player} has yet to slap"
    if view.challenge:
        return f"{player} has {counted(view.challenge.chances, 'chance')} to answer"
    return f"{player} to {'play' if view.owed_to is None else 'collect'}"


def _face_up(pile: Cards, wording: Wording) -> str:
    on_top = f" with {shapes.card_name(pile[-1], wording)} on top" if pile else ""
    return counted(len(pile), "face-up card") + on_top


def _table_in_words(view: ViewFields, wording: Wording) -> str:
    seats, labels = [], wording.seats(view.names)
    for seat, front in enumerate(view.fronts):
        facts = [f"{counted(view.hand_sizes[seat], 'card')} in hand"]
        facts += [f"{view.reserve_sizes[seat]} in reserve"] if view.reserve_sizes[seat] else []
        facts += [f"showing the {shapes.card_name(front, wording)}"] if front else []
        facts += [_face_up(view.piles[seat], wording)] if view.piles else []
        seats.append(f"{labels[seat]}: {', '.join(facts + _notes(view, seat))}.")
    if view.piles:
        found = _match_names(view.tops, view.matches, wording)
        pile_words = f"The pool: {_face_up(view.pool, wording)}.{f' {found}.' * bool(found)}"
    else:
        pile_words = pile_in_words(view.pile, view.matches, wording)
    news = [*map(sentence, _conditions(view)), f"{_status(view)}."]
    return " ".join([f"{view.rules.name}.", pile_words, *seats, *news])
