"""The table as text, from one seat's view. A `Text` is never read as markup."""

import math

from rich.table import Table as Grid
from rich.text import Text

from slapkit import Summary, View, printable

from .table import Taking

CARD_WIDTH = 7  # With the gap before it.


def pile(view: View, taking: Taking | None, width: int) -> Text:
    """Draw the pile, bottom first. `view.matches` is not used: spotting them is the game."""
    cards, call = (taking.won.pile, taking.call) if taking else (view.pile, view.call)
    winning = {at for match in taking.matches for at in match.positions} if taking else set()
    if not cards:
        return Text("\n\n The pile is empty.", "dim")
    # When there is no room for all, keep the cards that patterns read.
    wanted = dict.fromkeys([len(cards) - 1, *sorted(winning), 0, *reversed(range(len(cards)))])
    kept = sorted(list(wanted)[: max(1, width // CARD_WIDTH)])
    rows = [Text(), Text(), Text(), Text()]
    for at in kept:
        gap = "…" if at and at - 1 not in kept else " "
        face = f"{cards[at]!s:^6}"
        paper = "#ffd700" if at in winning else "#909090" if taking else "#ffffff"
        style = f"bold {'#b00000' if cards[at].red else '#000000'} on {paper}"
        for row, before, line in zip(rows, f" {gap} ", (" " * 6, face, " " * 6), strict=False):
            row.append(before).append(line, style)
        # The marks say it again, for a terminal with no colour.
        rows[3].append(" ^^^^^^" if at in winning else " " * CARD_WIDTH, "bold #ffd700")
    over_the_top = "" if call is None else f"Call {call}".rjust(CARD_WIDTH * len(kept))
    return Text("\n").join([Text(over_the_top, "bold cyan"), *rows])


def counts(view: View) -> Text:
    sizes = {"pile": len(view.pile), "burned": view.burned_size, "discards": view.discard_size}
    return Text(", ".join(f"{place} {size}" for place, size in sizes.items() if size))


def clock(view: View, time_left: float | None) -> Text:
    if time_left is None or view.over:
        return Text()
    if view.time_called:
        return Text("Time is up: last pile", "bold #ff80ff")
    minutes, seconds = divmod(math.ceil(time_left), 60)
    return Text(f"{minutes}:{seconds:02} left", "bold")


def direction(view: View) -> Text:
    """The arrow is the way that the turn moves through the list of seats."""
    return Text("↓ clockwise" if view.clockwise else "↑ anticlockwise")


def seats(view: View, height: int) -> Text:
    """List the seats. At a crowded table, list the viewer and those whose turn is near."""
    count, room = len(view.names), max(3, height - 1)
    listed = list(range(count))
    if count > room:
        focus = view.turn or 0
        first = max(1, min(focus - 1, count - (room - 2)))
        listed = [0, *range(first, first + room - 2)]
    rules = view.rules
    heading = " Hand" + " Res." * bool(rules.reserve_size) + " Next" * rules.hands_face_out
    rows = [Text(" " * 15 + heading, "dim"), *(_seat(view, seat) for seat in listed)]
    if len(listed) < count:
        rows.append(Text(f"  and {count - len(listed)} more", "dim"))
    return Text("\n").join(rows)


def _seat(view: View, seat: int) -> Text:
    # In an open race the turn only says who would have to collect, so it is not shown.
    row = Text(
        "#" if seat in view.slapped else ">" if seat == view.turn and not view.slapped else " "
    )
    row.append("!" if any(lock.seat == seat for lock in view.lockouts) else " ", "bold #ff8080")
    row.append(printable(view.names[seat]), "bold cyan" if seat == view.seat else "")
    row.truncate(15, overflow="ellipsis", pad=True)
    if seat in view.finished:
        return row.append(f"  finished ({view.finished.index(seat) + 1})", "green")
    if seat in view.gone:
        return row.append("  out", "dim")
    row.append(f"{view.hand_sizes[seat]:>5}")
    if view.rules.reserve_size:
        row.append(f"{view.reserve_sizes[seat]:>5}")
    if front := view.fronts[seat]:
        row.append(f"{front!s:>5}", "#ff8080" if front.red else "")
    return row


def standings(view: View, summary: Summary) -> Grid:
    """List the seats from first to last, with what each did."""
    grid = Grid(box=None, padding=(0, 1, 0, 0), header_style="dim")
    grid.add_column(justify="right")
    grid.add_column(width=13, no_wrap=True)
    for heading in ("Played", "Piles slapped", "Other piles", "Biggest", "Fouls"):
        grid.add_column(heading, justify="right", no_wrap=True)
    grid.add_column("Most slaps", width=11, no_wrap=True)
    for place, seat in enumerate(summary.places, 1):
        did = summary.seats[seat]
        figures = did.cards_played, did.piles_by_slap, did.piles_collected, did.biggest_pile
        fouls = sum(count for _, count in did.fouls)
        favourite = did.patterns[0][0] if did.patterns else ""
        cells = place, view.names[seat], *figures, fouls, favourite
        style = "bold cyan" if seat == view.seat else ""
        grid.add_row(*(Text(printable(str(cell))) for cell in cells), style=style)
    return grid
