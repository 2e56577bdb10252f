"""Simulation reports as a table, as JSON, or as CSV with a row for each game."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from slapkit._support.english import counted, printable, spoken
from slapkit.game import Game
from slapkit.results.summary import summary

if TYPE_CHECKING:
    from slapkit.simulation import Report

_FIGURES = """
    games wins win_intervals first_player_wins unfinished unfinished_examples
    mean_cards mean_cards_error median_cards p95_cards
    mean_seconds mean_seconds_interval mean_minutes
    piles_by_slap piles_by_challenge piles_unopposed piles_by_lost_race piles_by_lost_duel
    piles_given
"""


def as_json(report: "Report", seed: int) -> dict[str, object]:
    """Return a report's figures under the names that `Report` gives them."""
    return {
        "name": report.rules.name,
        "seed": seed,
        **{name: getattr(report, name) for name in _FIGURES.split()},
        "piles_by_pattern": dict(report.piles_by_pattern),
        "fouls": dict(report.fouls),
        "histogram": report.histogram,
    }


def as_table(labels: Sequence[str], reports: Sequence["Report"], seed: int) -> Iterator[str]:
    """Yield the lines of a table with a column for each report."""
    columns = [_sections(report) for report in reports]
    rows = [["", *map(printable, labels)]]
    for title in columns[0]:
        rows.append([title])
        for name in dict.fromkeys(name for column in columns for name in column[title]):
            rows.append([f"  {name}", *(column[title].get(name, "-") for column in columns)])
    full = [row for row in rows if len(row) > 1]
    widths = [max(map(len, cells)) for cells in zip(*full, strict=True)]

    yield f"{counted(reports[0].games, 'game')} each, {len(reports[0].wins)} players, seed {seed}"
    yield ""
    for first, *cells in rows:
        aligned = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=False))
        yield "   ".join([first.ljust(widths[0]), *aligned]).rstrip()


def rarer_piles(report: "Report") -> dict[str, int]:
    """Count the piles taken in ways that most rules do not have, leaving out any zero."""
    ways = {
        "by slapping last": report.piles_by_lost_race,
        "by losing a duel": report.piles_by_lost_duel,
        "given": report.piles_given,
    }
    return {way: count for way, count in ways.items() if count}


def _sections(report: "Report") -> dict[str, dict[str, str]]:
    def each(count: int) -> str:
        return f"{count / report.games:,.2f}"

    def share(wins: int) -> str:
        return f"{wins / report.finished:.1%}" if report.finished else "-"

    def figure(number: float | None) -> str:
        return "-" if number is None else f"{number:,.1f}"

    seats = enumerate(zip(report.wins, report.win_intervals, strict=True))
    return {
        "Games": {"finished": f"{report.finished:,}", "unfinished": f"{report.unfinished:,}"},
        "Wins (95% interval)": {
            **{
                f"seat {seat}": f"{share(wins)} ({low * 100:.1f}-{high * 100:.1f})"
                for seat, (wins, (low, high)) in seats
            },
            "first to play": share(report.first_player_wins),
        },
        "Minutes": {"mean": figure(report.mean_minutes)},
        "Seconds": {
            "mean": figure(report.mean_seconds),
            "95% interval": "-".join(map(figure, report.mean_seconds_interval or [None])),
        },
        "Cards played": {
            "mean": figure(report.mean_cards),
            "median": figure(report.median_cards),
            "95th percentile": figure(report.p95_cards),
        },
        "Piles taken a game": {
            "by slap": each(report.piles_by_slap),
            "by challenge": each(report.piles_by_challenge),
            "unopposed": each(report.piles_unopposed),
            **{how: each(count) for how, count in rarer_piles(report).items()},
        },
        "Patterns slapped a game": {
            printable(spoken(name)): each(count) for name, count in report.piles_by_pattern
        },
        "Fouls a game": {spoken(kind): each(count) for kind, count in report.fouls},
    }


if TYPE_CHECKING:
    from slapkit.simulation import Report

_WORD_AND_NUMBERS = re.compile(r"([^\W\d]{3,})\W*\d[\W\d]*")
# In English, French, German, Spanish, Italian and Portuguese. "Sept 2" and "mai-26" are dates too.
_MONTHS = (
    " january february march april may june july august september october november december"
    " janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
    " märz mrz juni juli oktober dezember enero febrero marzo abril mayo junio julio agosto"
    " septiembre octubre noviembre diciembre gennaio febbraio aprile maggio giugno luglio settembre"
    " ottobre dicembre janeiro fevereiro março maio junho julho setembro outubro novembro dezembro"
)


def row_for(game: Game) -> dict[str, object]:
    """Return the columns that describe one game."""
    seats = summary(game).seats
    return {
        "first": game.start.turn,
        "winner": game.winner,
        "cards": sum(seat.cards_played for seat in seats),
        "piles_by_slap": sum(seat.piles_by_slap for seat in seats),
        "piles_collected": sum(seat.piles_collected for seat in seats),
        "fouls": sum(count for seat in seats for _, count in seat.fouls),
        "biggest_pile": max(seat.biggest_pile for seat in seats),
    }


def as_csv(labels: Sequence[str], reports: Sequence["Report"]) -> str:
    """Return the rows of some reports, under one line of headings."""
    text = io.StringIO()
    # Names are always quoted, as some spreadsheets also split cells at a semicolon.
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["rules", "game", "seconds", *reports[0].rows[0]])
    for label, report in zip(labels, reports, strict=True):
        for number, (seconds, row) in enumerate(zip(report.seconds, report.rows, strict=True)):
            writer.writerow([_as_text(label), number, seconds, *row.values()])
    return text.getvalue()


def _as_text(name: str) -> str:
    """Stop a spreadsheet from taking a name for a formula, a number, a date or a truth value."""
    name = printable(name)
    dated = _WORD_AND_NUMBERS.fullmatch(word := name.lower().strip())
    misread = word in ("true", "false") or (dated and f" {dated[1]}" in _MONTHS)
    return name if name[:1].isalpha() and not misread else f"'{name}"
