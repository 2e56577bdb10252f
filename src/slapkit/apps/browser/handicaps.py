"""Suggesting handicaps that give the people at a table an equal chance in races."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from slapkit import Game, TooFewRaces, suggest_handicaps

_ACTIONS_KEPT = 6_000  # About ten games of Egyptian Rat Screw, or hundreds of Slappy.


class Played(NamedTuple):
    """A game, and the id of the person in each seat, or `None` for a bot. Names can change."""

    game: Game
    lineup: list[str | None]


def latest(games: Sequence[Played]) -> list[Played]:
    """Drop the oldest games, so that a suggestion is quick to make, and follows the players."""
    kept = list(games)
    while sum(len(each.game.log) + 1 for each in kept[1:]) >= _ACTIONS_KEPT:
        del kept[0]
    return kept


def offer(games: Sequence[Played], people: Sequence[str]) -> dict[str, Any]:
    """Return each person's handicap by id or, if it is too early, how many races are needed."""
    ids = [[who or f"bot {seat}" for seat, who in enumerate(each.lineup)] for each in games]
    try:
        seconds = suggest_handicaps([each.game for each in games], players=people, ids=ids)
    except TooFewRaces as error:
        return {"suggested": None, "races_needed": error.needed}
    return {"suggested": {who: round(seconds[who], 2) for who in people}, "races_needed": 0}
