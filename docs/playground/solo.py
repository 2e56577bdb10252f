"""One person against bots, at the browser game's table."""

import time
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

import slapkit
from docs.playground.drafts import rules_in
from slapkit import Game, IllegalAction, InvalidValue, SlapkitError
from slapkit.apps.browser import Table
from slapkit.bots import HumanLike, Rival

YOU = 0
BOTS = {
    "slow": HumanLike(reaction=1.4, spread=0.35, pace=1.5),
    "steady": HumanLike(reaction=0.9, spread=0.225, pace=1.2),
    "quick": HumanLike(reaction=0.5, pace=0.7),
}
LONG_GAME = 2_000
"""The actions after which the page says that a game may never end."""


class Solo:
    """Each request returns what to draw, and how long to wait before the next `advance`.

    A log holds the hidden cards, so the page is given one only when its game has ended.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._table: Table | None = None
        self._cursor: object = None
        # This one plays in every game, so that it keeps its level. Others start as copies of it.
        self._rival = Rival(reaction=0.9, pace=1.2)

    def recall(self, rival: object) -> None:
        """Take what the rival had learnt on an earlier visit. Damaged data is ignored."""
        with suppress(InvalidValue):
            self._rival.setstate(rival)

    def deal(self, toml: str, players: int, bots: str, seed: int | None = None) -> dict[str, Any]:
        names = ["Player", *(f"Bot {number}" for number in range(1, players))]
        game = Game.deal(rules_in(toml), names, seed=seed)
        others = self._rivals(players) if bots == "rival" else [BOTS[bots]]
        options = {"bots": others, "seed": seed, "play_after": "auto"}  # Nobody else waits.
        self._table, self._cursor = Table(game, {YOU: 0.0}, now=self._clock(), **options), None
        return self.advance()

    def act(self, message: dict[str, Any]) -> dict[str, Any]:
        return self._after(lambda table, now: table.act(YOU, message, now))

    def advance(self) -> dict[str, Any]:
        return self._after(lambda table, now: table.host.advance(now))

    def pause(self) -> dict[str, Any]:
        return self._after(lambda table, now: table.host.pause(now))

    def resume(self) -> dict[str, Any]:
        return self._after(lambda table, now: table.host.resume(now))

    def stop(self) -> dict[str, Any]:
        table, self._table = self._table, None
        if not table:
            return {}
        log = slapkit.dumps(table.host.game)
        return {"table": None, "log": log, "rival": self._rival.getstate()}

    def _rivals(self, seats: int) -> list[Rival]:
        rivals = [deepcopy(self._rival) for _ in range(seats)]
        rivals[YOU + 1] = self._rival
        return rivals

    def _after(self, step: Callable[[Table, float], None]) -> dict[str, Any]:
        if not (table := self._table):
            return {}  # The request was on its way as the game ended.
        now, reply = self._clock(), {}
        try:
            step(table, now)
        except IllegalAction as refusal:
            reply["refusal"] = str(refusal)
        except SlapkitError as error:  # Such as a trigger that names a seat which is not there.
            return self.stop() | {"notice": f"These rules stopped the game: {error}"}
        message = table.message_for(YOU, now, self._cursor)
        self._cursor = message["cursor"]
        if table.host.game.over:
            return self.stop() | {"table": message}
        if len(table.host.game.log) > LONG_GAME:
            reply["notice"] = "This game is very long, and may never end. Stop keeps its log."
        wait = None if table.host.deadline is None else max(0.0, table.host.deadline - now)
        return reply | {"table": message, "wait": wait}
