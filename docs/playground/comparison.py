"""Some rules simulated beside a preset, as the rows of a table."""

from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from docs.playground.drafts import rules_in
from slapkit import Report, presets, simulate
from slapkit.bots import HumanLike

MAX_ACTIONS = 5_000  # Over an hour at the table.
QUICKER = HumanLike(reaction=0.45)

Cell = dict[str, Any]


def compare(
    toml: str,
    preset: str,
    players: int,
    games: int,
    one_is_quicker: bool,
    on_progress: Callable[[int], object],
) -> dict[str, Any]:
    """Play both sets of rules. Progress counts the games of both."""
    bots = [QUICKER if one_is_quicker else HumanLike()] + [HumanLike()] * (players - 1)
    reports = [
        simulate(
            rules,
            bots,
            games=games,
            seed=1,
            max_actions=MAX_ACTIONS,
            on_progress=lambda done, before=games * at: on_progress(before + done),
            measure=lambda game: {"over": game.over},
        )
        for at, rules in enumerate([rules_in(toml), presets.ALL[preset]()])
    ]
    yours, theirs = (_sections(report, one_is_quicker) for report in reports)
    sections = {
        title: [
            [label, yours[title].get(label), theirs[title].get(label)]
            for label in yours[title] | theirs[title]
        ]
        for title in yours
    }
    return {
        "names": [report.rules.name for report in reports],
        "sections": {title: rows for title, rows in sections.items() if rows},
        "notes": list(_notes(reports[0])),
    }


def _sections(report: Report, one_is_quicker: bool) -> dict[str, dict[str, Cell]]:
    piles = {
        "By a slap": report.piles_by_slap,
        "By a challenge": report.piles_by_challenge,
        "By being last to slap": report.piles_by_lost_race,
        "By losing a duel": report.piles_by_lost_duel,
        "Given by a penalty or trigger": report.piles_given,
        "With nobody left to play": report.piles_unopposed,
    }
    return {
        "Length in minutes": _lengths(report),
        "Wins, with 95% intervals": _wins(report, one_is_quicker),
        "How piles are won, in an average game": _counts(
            {k: n for k, n in piles.items() if n}, report
        ),
        "What is slapped, in an average game": _counts(dict(report.piles_by_pattern), report),
    }


def _lengths(report: Report) -> dict[str, Cell]:
    games = zip(report.seconds, report.rows, strict=True)
    minutes = [seconds / 60 for seconds, row in games if row["over"]]
    if not minutes:
        return {}
    figures = {"Mean": report.mean_minutes, "Median": median(minutes), "Longest": max(minutes)}
    return {label: {"text": f"{figure:.1f}"} for label, figure in figures.items()}


def _wins(report: Report, one_is_quicker: bool) -> dict[str, Cell]:
    def share(count: int, of: int, aside: str = "") -> Cell:
        return {"text": f"{count / of:.0%}", "aside": aside, "share": count / of}

    rows = {}
    if report.finished:
        for seat, (low, high) in enumerate(report.win_intervals):
            label = f"Bot {seat + 1}{', the quicker' if one_is_quicker and not seat else ''}"
            rows[label] = share(
                report.wins[seat], report.finished, f"{low * 100:.0f} to {high:.0%}"
            )
        rows["Whoever played first"] = share(report.first_player_wins, report.finished)
    if report.unfinished:
        rows["Games that did not end"] = share(report.unfinished, report.games)
    return rows


def _counts(counts: dict[str, int], report: Report) -> dict[str, Cell]:
    total = sum(counts.values())
    return {
        name.replace("_", " "): {
            "text": f"{count / report.games:,.1f}",
            "share": count / (total or 1),
        }
        for name, count in counts.items()
    }


def _notes(report: Report) -> Iterator[str]:
    if report.unfinished:
        yield (
            f"Under your rules, {report.unfinished:,} of {report.games:,} games had no winner "
            f"after {MAX_ACTIONS:,} moves, and are left out of the lengths and the bots' wins. "
            "A time limit ends a long game."
        )
    if report.piles_by_pattern and not any(count for _, count in report.piles_by_pattern):
        yield "Under your rules no slap ever decided a pile. Can the patterns match?"
