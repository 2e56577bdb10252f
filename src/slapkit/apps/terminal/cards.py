"""The face-up cards as text. A match is marked only after it is won: spotting it is the game."""

import textwrap

from rich.cells import cell_len
from rich.text import Text

from slapkit import Card, Contest, Match, Rank, Rules, Suit, View, printable
from slapkit.apps.terminal.table import Taking
from slapkit.events import PileWon

NARROWEST, WIDEST = 6, 16  # Of a card, without the gap before it.
GOLD = "#ffd700"


def face_up(view: View, taking: Taking | None, width: int) -> Text:
    """Draw the cards on the table or, for a moment, those that have just been taken."""
    return (_own_piles if view.rules.own_piles else _one_pile)(view, taking, width)


def _one_pile(view: View, taking: Taking | None, width: int) -> Text:
    cards, call = view.pile, view.call
    matches: tuple[Match, ...] = ()
    if taking and isinstance(taking.won, PileWon):
        cards, call = taking.won.pile, None
        if taking.before:
            call, matches = taking.before.call, taking.before.matches
    if not cards:
        return Text("\n\n The pile is empty.", "dim")
    winning = {at for match in matches for at in match.positions}
    size = _card_width(view.rules)
    # When there is no room for all, keep the cards that patterns read.
    wanted = dict.fromkeys([len(cards) - 1, *sorted(winning), 0, *reversed(range(len(cards)))])
    kept = sorted(list(wanted)[: max(1, width // (size + 1))])
    rows = [Text(), Text(), Text(), Text()]
    for at in kept:
        gap = "…" if at and at - 1 not in kept else " "
        lines = _card(cards[at], view.rules, size, _paper(at in winning, taking))
        # The marks say it again, for a terminal with no colour.
        marks = Text(("^" if at in winning else " ") * size, f"bold {GOLD}")
        for row, margin, line in zip(rows, f" {gap}  ", [*lines, marks], strict=True):
            row.append(margin).append(line)
    said = Text()
    if call is not None:
        said = Text(printable(f"Call {view.rules.name_of(call) or call}"), "bold cyan")
        said.truncate(width, overflow="ellipsis")
        said.pad_left(max(0, rows[0].cell_len - said.cell_len))
    return Text("\n").join([said, *rows])


def _own_piles(view: View, taking: Taking | None, width: int) -> Text:
    """Draw the top of each pile in a place of its own, so that the eye knows where to look."""
    matches: tuple[Match, ...] = ()
    if taking and taking.before:
        view, matches = taking.before, taking.before.matches
    tops = dict(zip(view.top_owners, view.tops, strict=True))
    marks: dict[int | None, str] = {}
    if view.pool:  # In a game with duels it is not among the tops, as it matches nothing.
        tops[None] = view.pool[-1]
    for match in matches:
        duel = view.rules.contest is Contest.DUEL and len(match.positions) > 1
        marks |= {view.top_owners[at]: "duel" if duel else "" for at in match.positions}
    places = [*range(len(view.names)), None]
    size = min(max(10, _card_width(view.rules)), width // len(places) - 1)
    if size < NARROWEST:
        return _crowd(view, [(each, tops[each]) for each in places if each in tops], marks, taking)
    rows = [Text() for _ in range(5)]
    for place in places:
        owner = "Pool" if place is None else "You" if place == view.seat else view.names[place]
        lines = [Text(" " * size), _centred("·", size, "dim"), Text(" " * size)]
        if place in tops:
            idle = place not in view.top_owners
            paper = _paper(place in marks, taking or idle)
            lines = _card(tops[place], view.rules, size, paper)
        under = _centred("new" * (place is not None and place == view.top_player), size, "dim")
        if place in marks:
            under = Text(marks[place].center(size, "^"), f"bold {GOLD}")
        label = _centred(owner, size, "bold cyan" if place == view.seat else "")
        for row, line in zip(rows, [label, *lines, under], strict=True):
            row.append(" ").append(line)
    return Text("\n").join(rows)


def _crowd(
    view: View, tops: list[tuple[int | None, Card]], marks: dict[int | None, str], taking: object
) -> Text:
    """List every top card in little space, since any of them may be part of a match."""
    text = Text()
    for place, card in tops:
        label = "Pool:" if place is None else "You:" if place == view.seat else ""
        face = printable(view.rules.name_of(card) or str(card))
        ink = _ink(card, view.rules, _paper(place in marks, taking))
        text.append(label, "bold cyan").append(face, ink)
        text.append("^ " if place in marks else " ")
    return text


def _card(card: Card, rules: Rules, size: int, paper: str) -> list[Text]:
    """Return a card's three lines. A card that has a name shows nothing else."""
    lines = textwrap.wrap(rules.name_of(card) or str(card), size, max_lines=3, placeholder="…")
    lines = ["", *lines, ""] if len(lines) == 1 else [*lines, ""]
    return [_centred(line, size, _ink(card, rules, paper)) for line in lines[:3]]


def _card_width(rules: Rules) -> int:
    """Make room for the longest name, so that the cards keep their size all through a game."""
    faces = [Card(rank, suit) for rank in Rank if rank is not Rank.JOKER for suit in Suit]
    names = [rules.name_of(face) or "" for face in (*(rules.pack or faces), Rank.JOKER)]
    return min(WIDEST, max(NARROWEST, *map(cell_len, names)))


def _paper(winning: bool, faded: object) -> str:
    return GOLD if winning else "#909090" if faded else "#ffffff"


def _ink(card: Card, rules: Rules, paper: str) -> str:
    red = card.red and not rules.name_of(card)
    return f"bold {'#b00000' if red else '#000000'} on {paper}"


def _centred(words: str, size: int, style: str) -> Text:
    text = Text(printable(words), style)  # A `Text` is never read as markup.
    text.truncate(size, overflow="ellipsis")
    text.align("center", size)
    return text
