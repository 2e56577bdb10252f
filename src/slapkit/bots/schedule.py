"""Bots in real time, beside people."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from slapkit._support.checks import check
from slapkit.actions import Action, Slap
from slapkit.bots.protocol import Bot, Intent, as_bots, bot_randomness, wrong_answer
from slapkit.game import Game


class _Plan(NamedTuple):
    due: float
    action: Action
    options: object


class Schedule:
    """What each bot means to do, and when. Like a bot, it has a memory; it has no clock.

    Call `update` whenever the game changes, and `pop_due` at `deadline`. A bot keeps its plan for
    as long as the pile and its own options stay the same, so a stream of fouls cannot stall it.

    >>> from slapkit import presets
    >>> from slapkit.bots import HumanLike
    >>> game = Game.from_hands(presets.ers(), ["2C", "9D"]).play(0)
    >>> schedule = Schedule(seed=1)
    >>> schedule.update(game, {1: HumanLike(pace=1.5)}, now=10.0)
    >>> schedule.deadline, schedule.pop_due(11.0), schedule.pop_due(11.5)
    (11.5, None, Play(seat=1, source=Source.HAND, seen=1))

    Args:
        seed: Seeds the randomness that the bots are given.
        follow_through: A slap that is due within this many seconds still lands after the pile has
            changed. It is ignored as late, but gives a `Race` its runner-up.
    """

    def __init__(self, *, seed: int | str | None = None, follow_through: float = 0.0) -> None:
        self._rng = bot_randomness(seed)
        self._follow_through = check.number(follow_through, "follow_through", 0)
        self._plans: list[_Plan] = []
        self._game: Game | None = None
        self._seats: set[int] = set()

    @property
    def deadline(self) -> float | None:
        """When the next action falls due, or `None` if no bot means to act."""
        return min((plan.due for plan in self._plans), default=None)

    def pop_due(self, now: float) -> Action | None:
        """Take the earliest action that has fallen due. It carries its `seen`."""
        plan = min(self._plans, key=lambda plan: plan.due, default=None)
        if plan is None or plan.due > now:
            return None
        self._plans.remove(plan)
        return plan.action

    def update(
        self, game: Game, bots: Mapping[int, Bot], *, now: float, tempo: float = 1.0
    ) -> None:
        """Show the bots every action since the last update, and note what they mean to do.

        Args:
            game: The game as it stands.
            bots: The bots by seat. Seats can be added and dropped from one update to the next.
            now: The time that their delays count from.
            tempo: Multiplies their delays.
        """
        now, tempo = check.number(now, "now"), check.number(tempo, "tempo", 0)
        check.instance(bots, "bots", Mapping, "give them by seat, as in {1: HumanLike()}")  # type: ignore[type-abstract]
        as_bots(bots.values())
        for moment in self._skipped(game):
            for seat in self._seats.intersection(bots):
                bots[seat].decide(moment.view(seat), self._rng)
        to_ask = [seat for seat in bots if game is not self._game or seat not in self._seats]
        self._game, self._seats = game, set(bots)
        self._plans = [plan for plan in self._plans if self._stands(plan, game, now)]
        for seat in to_ask:
            intent = bots[seat].decide(game.view(seat), self._rng)
            if intent is None:
                continue
            if not isinstance(intent, Intent) or intent.action.seat != seat:
                raise wrong_answer(seat, intent)
            options = _options(game, seat)
            if not game.over and all(plan.options != options for plan in self._plans):
                action = intent.action.aimed_at(game.state.tick)
                self._plans.append(_Plan(now + intent.delay * tempo, action, options))

    def _skipped(self, game: Game) -> Iterator[Game]:
        """Yield the moments between the last update's game and this one."""
        if (moment := self._game) is None or not game.continues(moment):
            self._plans = []
            return
        for entry in game.log[len(moment.log) : -1]:
            moment = moment.apply(entry.action)
            yield moment

    def _stands(self, plan: _Plan, game: Game, now: float) -> bool:
        if plan.action.seat not in self._seats:
            return False
        if plan.options == _options(game, plan.action.seat):
            return True
        return isinstance(plan.action, Slap) and max(0, plan.due - now) < self._follow_through


def _options(game: Game, seat: int) -> object:
    moves = game.moves if seat == game.turn else ()
    return seat, game.state.tick, game.over, moves, game.may_slap(seat)
