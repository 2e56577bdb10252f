"""The table as text, from one seat's view. A `Text` is never read as markup."""

from rich.text import Text

from slapkit import View, printable
from slapkit.events import PileWon

CARD_WIDTH = 7  # With the gap before it.


def pile(view: View, slapped: PileWon | None, width: int) -> Text:
    """Draw the pile, bottom first. `view.matches` is not used: spotting them is the game."""
    cards = slapped.pile if slapped else view.pile
    winning = {at for match in slapped.matches for at in match.positions} if slapped else set()
    if not cards:
        return Text("\n The pile is empty.", "dim")
    # When there is no room for all, keep the cards that patterns read.
    wanted = dict.fromkeys([len(cards) - 1, *sorted(winning), 0, *reversed(range(len(cards)))])
    kept = sorted(list(wanted)[: max(1, width // CARD_WIDTH)])
    rows = [Text(), Text(), Text(), Text()]
    for at in kept:
        gap = "…" if at and at - 1 not in kept else " "
        face = f"{cards[at]!s:^6}"
        paper = "#ffd700" if at in winning else "#909090" if slapped else "#ffffff"
        style = f"bold {'#b00000' if cards[at].red else '#000000'} on {paper}"
        for row, before, line in zip(rows, f" {gap} ", (" " * 6, face, " " * 6), strict=False):
            row.append(before).append(line, style)
        # The marks say it again, for a terminal with no colour.
        rows[3].append(" ^^^^^^" if at in winning else " " * CARD_WIDTH, "bold #ffd700")
    return Text("\n").join(rows)


def counts(view: View) -> Text:
    sizes = {"pile": len(view.pile), "burned": view.burned_size, "discards": view.discard_size}
    return Text(", ".join(f"{place} {size}" for place, size in sizes.items() if size))


def seats(view: View, height: int) -> Text:
    """List the seats. At a crowded table, list the viewer and those whose turn is near."""
    count, room = len(view.names), max(3, height - 1)
    listed = list(range(count))
    if count > room:
        focus = view.turn or view.winner or 0
        first = max(1, min(focus - 1, count - (room - 2)))
        listed = [0, *range(first, first + room - 2)]
    rules = view.rules
    heading = " Hand" + " Res." * bool(rules.reserve_size) + " Next" * rules.hands_face_out
    rows = [Text(" " * 15 + heading, "dim"), *(_seat(view, seat) for seat in listed)]
    if len(listed) < count:
        rows.append(Text(f"  and {count - len(listed)} more", "dim"))
    return Text("\n").join(rows)


def _seat(view: View, seat: int) -> Text:
    row = Text(">" if seat == view.turn else "*" if seat == view.winner else " ")
    row.append("!" if any(lock.seat == seat for lock in view.lockouts) else " ", "bold #ff8080")
    row.append(printable(view.names[seat]), "bold cyan" if seat == view.seat else "")
    row.truncate(15, overflow="ellipsis", pad=True)
    if seat in view.gone:
        return row.append("  out", "dim")
    row.append(f"{view.hand_sizes[seat]:>5}")
    if view.rules.reserve_size:
        row.append(f"{view.reserve_sizes[seat]:>5}")
    if front := view.fronts[seat]:
        row.append(f"{front!s:>5}", "#ff8080" if front.red else "")
    return row
