"""Bots in real time: what each means to do, and when."""

from collections.abc import Mapping
from random import Random

from slapkit import Action, Game, Slap
from slapkit.bots import Bot

FOLLOW_THROUGH = 0.3
"""A slap due this soon still lands when the pile has gone, which gives the race a runner-up."""


class Plans:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._plans: dict[Action, float] = {}
        self._moment: object = None

    @property
    def deadline(self) -> float | None:
        return min(self._plans.values(), default=None)

    def update(self, game: Game, bots: Mapping[int, Bot], now: float, tempo: float) -> None:
        """Ask the bots that have nothing in mind. `tempo` multiplies their delays."""
        state = game.state
        # Plans outlive a foul. Otherwise a stream of wrong slaps would keep every bot waiting.
        moment = state.tick, state.turn, state.owed_to
        self._plans = {
            action: due
            for action, due in self._plans.items()
            if action.seat in bots
            and (moment == self._moment or (type(action) is Slap and due < now + FOLLOW_THROUGH))
        }
        self._moment = moment
        busy = {action.seat for action in self._plans if action == action.aimed_at(state.tick)}
        for seat, bot in bots.items():
            if seat not in busy and (intent := bot.decide(game.view(seat), self._rng)):
                self._plans[intent.action.aimed_at(state.tick)] = now + intent.delay * tempo

    def take_due(self, now: float) -> list[Action]:
        """Remove and return the actions whose time has come, the earliest first."""
        due = [action for action, time in self._plans.items() if time <= now]
        return sorted(due, key=self._plans.pop)
