"""A saved game, shown one step at a time."""

import warnings
from typing import Any

import slapkit
from slapkit import Game, InvalidValue, LogError, LogWarning, to_data
from slapkit.apps.browser import Table, message_for

STEADY_PACE = 0.8
"""The seconds between the actions of a log that has no times."""
_NO_PLUGINS = "Plug-ins are Python code, which the playground does not run"


class Replay:
    """Step 0 is the deal, and each later step is the table after one more action."""

    def __init__(self) -> None:
        self._steps: list[Game] = []

    def open(self, log: str) -> dict[str, Any]:
        """Read a log. If it is refused, the one that was open stays open."""
        with warnings.catch_warnings(record=True, action="always", category=LogWarning) as caught:
            try:
                game = slapkit.loads(log, recover=True)
            except LogError as error:
                if error.missing_plugins:
                    raise LogError(f"{error.problem}. {_NO_PLUGINS}", where=error.where) from None
                raise
        if len(game.names) > Table.MAX_PLAYERS:
            raise InvalidValue(
                f"it has {len(game.names):,} players, "
                f"and this table has room for {Table.MAX_PLAYERS}"
            )
        self._steps = list(game.replay())
        times = [0.0]
        for entry in game.log:
            times.append(times[-1] + STEADY_PACE if entry.at is None else max(entry.at, times[-1]))
        return {
            "names": game.names,
            "sheet": game.rules.describe(),
            "times": times,
            "notes": [str(each.message) for each in caught if each.category is LogWarning],
        }

    def frame(self, step: int, since: int, seat: int | None, reveal: bool) -> dict[str, Any]:
        """Return the table at a step, with what happened after the step `since`.

        A newcomer watches as an onlooker until they have joined.
        """
        game = self._steps[min(step, len(self._steps) - 1)]  # A shorter log may have just opened.
        seated = seat is not None and seat < len(game.names)
        message = message_for(game, seat if seated else None, since)
        if not reveal:
            return {"table": message, "hidden": []}
        message["view"]["fronts"] = [
            to_data(hand[0]) if hand else None for hand in game.state.hands
        ]
        return {"table": message, "hidden": _hidden_cards(game)}


def _hidden_cards(game: Game) -> list[tuple[str, list[str]]]:
    state, stacks = game.state, []
    for name, hand, reserve in zip(game.names, state.hands, state.reserves, strict=True):
        stacks += [(name, hand), (f"{name}, reserve", reserve)]
    stacks += [("Burned", state.burned), ("Discarded", state.discards)]
    return [
        (label, [game.rules.name_of(card) or str(card) for card in cards])
        for label, cards in stacks
        if cards
    ]
