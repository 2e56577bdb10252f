"""The seats, the clock and the places as text, from one seat's view."""

import math
from collections.abc import Sequence, Sized
from statistics import median

from rich.table import Table as Grid
from rich.text import Text

from slapkit import Card, Contest, Rules, SeatSummary, Summary, View, printable

SEATS_WIDTH = 31  # Inside the border that app.tcss draws.


def counts(view: View) -> Text:
    sizes = {"pool": len(view.pool)} if view.rules.own_piles else {"pile": len(view.pile)}
    sizes |= {"burned": view.burned_size, "discards": view.discard_size}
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
    goal = f", {points} to win" if (points := view.rules.points_to_win) else ""
    return Text(("↓ clockwise" if view.clockwise else "↑ anticlockwise") + goal)


def seats(view: View, height: int) -> Text:
    """List the seats. At a crowded table, list the viewer and those whose turn is near."""
    count, room = len(view.names), max(3, height - 1)
    listed = list(range(count))
    if count > room:
        focus = view.turn or 0
        first = max(1, min(focus - 1, count - (room - 2)))
        listed = [0, *range(first, first + room - 2)]
    columns = _columns(view)
    heading = " " * _name_width(columns) + "".join(f"{name:>5}" for name in columns)
    rows = [Text(heading, "dim"), *(_seat(view, seat, columns) for seat in listed)]
    if len(listed) < count:
        rows.append(Text(f"  and {count - len(listed)} more", "dim"))
    return Text("\n").join(rows)


def _columns(view: View) -> dict[str, Sequence[int | Card | None]]:
    """Return the columns that these rules need, each with a value for every seat."""
    columns: dict[str, Sequence[int | Card | None]] = {
        "Hand": view.hand_sizes,
        "Res.": view.reserve_sizes if view.rules.reserve_size else (),
        "Pile": [len(pile) for pile in view.piles],
        "Pts": view.scores,
        "Next": view.fronts if view.rules.hands_face_out else (),
    }
    return {name: values for name, values in columns.items() if values}


def _name_width(columns: Sized) -> int:
    return min(15, SEATS_WIDTH - 5 * len(columns))


def _seat(view: View, seat: int, columns: dict[str, Sequence[int | Card | None]]) -> Text:
    # In an open race the turn only says who would have to collect, so it is not shown.
    row = Text(
        "#" if seat in view.slapped else ">" if seat == view.turn and not view.slapped else " "
    )
    row.append(
        "!" if seat in (*view.cooling, *(lock.seat for lock in view.lockouts)) else " ",
        "bold #ff8080",
    )
    row.append(printable(view.names[seat]), "bold cyan" if seat == view.seat else "")
    row.truncate(_name_width(columns), overflow="ellipsis", pad=True)
    if seat in view.finished:
        return row.append(f"  finished ({view.finished.index(seat) + 1})", "green")
    if seat in view.gone:
        return row.append("  out", "dim")
    for values in columns.values():
        row.append(_cell(values[seat], view.rules))
    return row


def _cell(value: int | Card | None, rules: Rules) -> Text:
    if isinstance(value, Card) and (name := rules.name_of(value)):
        cell = Text(printable(f" {name}"))
        cell.truncate(5, overflow="ellipsis", pad=True)
        return cell
    red = isinstance(value, Card) and value.red
    return Text(f"{'' if value is None else value!s:>5}", "#ff8080" if red else "")


def tally(view: View, wins: Sequence[int]) -> Text:
    won = [f"{view.names[seat]}: {counted(n, 'game')}" for seat, n in enumerate(wins) if n]
    return Text(printable(f"Won so far. {'. '.join(won)}."))


def how_you_did(did: SeatSummary) -> Text:
    """Give the best and the usual time of a seat's slaps, and the matches that it let pass."""
    said = []
    if times := did.slap_times:
        said.append(f"Your best slap: {min(times):.2f} s. Usually: {median(times):.2f} s.")
    if did.chances:
        said.append(f"You missed {did.missed} of {counted(did.chances, 'match', 'es')}.")
    return Text(" ".join(said))


def counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count} {noun}{plural * (count != 1)}"


def standings(view: View, summary: Summary) -> Grid:
    """List the seats from first to last, with what each did."""
    grid = Grid(box=None, padding=(0, 1, 0, 0), header_style="dim")
    grid.add_column(justify="right")
    grid.add_column(width=13, no_wrap=True)
    duels = view.rules.contest is Contest.DUEL
    slaps = ("Good slaps", "Piles taken") if duels else ("Piles slapped", "Other piles")
    for heading in ("Played", *slaps, "Points" if view.scores else "Biggest", "Fouls"):
        grid.add_column(heading, justify="right", no_wrap=True)
    grid.add_column("Most slaps", width=11, no_wrap=True)
    for place, seat in enumerate(summary.places, 1):
        did = summary.seats[seat]
        best = did.score if view.scores else did.biggest_pile
        figures = did.cards_played, did.piles_by_slap + did.duels_won, did.piles_collected, best
        fouls = sum(count for _, count in did.fouls)
        favourite = did.patterns[0][0].replace("_", " ") if did.patterns else ""
        cells = place, view.names[seat], *figures, fouls, favourite
        style = "bold cyan" if seat == view.seat else ""
        grid.add_row(*(Text(printable(str(cell))) for cell in cells), style=style)
    return grid
