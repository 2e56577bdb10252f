"""What a host's bots plan to do. One bot's exception changes nothing for the others."""

from collections.abc import Mapping
from copy import copy
from random import Random
from typing import Any, NamedTuple, Self

import attrs

from slapkit.bots import Bot, Intent, Schedule
from slapkit.game import Game
from slapkit.view import View


@attrs.frozen
class Question:
    """Asking the bots about a position. Asked again, it gets the answers that it would have got.

    Attributes:
        at: The time that their delays count from.
        seed: Seeds a generator for each seat, so that no bot's draws depend on another's.
        unanswered: The seats whose bots raised.
        retry_at: When to ask those again.
    """

    at: float
    seed: int
    unanswered: frozenset[int] = frozenset()
    retry_at: float = 0.0


class _WithOwnGenerator(NamedTuple):
    bot: Bot
    seed: int

    def decide(self, view: View, rng: Random, /) -> Intent | None:
        return self.bot.decide(view, Random(self.seed))


class BotPlans(Schedule):
    """A schedule that is changed only as a fresh `draft`, and never once a host has stored it."""

    errors: Mapping[int, Exception] = {}

    def draft(self) -> Self:
        """Return a copy to change."""
        draft = copy(self)
        draft._late, draft._plans, draft.errors = list(self._late), copy(self._plans), {}
        draft._plans.by_seat, draft._plans.rng = dict(self._plans.by_seat), copy(self._plans.rng)
        return draft

    def is_behind(self, game: Game, bots: Mapping[int, Bot]) -> bool:
        """Whether there is a position, or a bot, that it has not been given."""
        return self._seats != bots.keys() or (bool(bots) and self._game is not game)

    def has_plan(self, seat: int) -> bool:
        """Whether a seat's bot means to act on this pile."""
        return seat in self._plans.by_seat

    def drop(self, *seats: int) -> None:
        """Forget what some seats' bots planned, so that they are asked afresh."""
        self._ask_again(*seats)

    def new_question(self, at: float) -> Question:
        """Draw the seed for asking about a new position."""
        return Question(at, self._plans.rng.getrandbits(40))

    def ask(self, game: Game, bots: Mapping[int, Bot], question: Question, tempo: float) -> None:
        """Ask each bot that has not answered for this position. Keep their `errors`."""
        if not self._seats and self._game is not game:  # No bot has anything to catch up on.
            self._game = self._position = None
        if self._game is game:
            self._seats -= question.unanswered
        seeded = {seat: _WithOwnGenerator(bots[seat], question.seed << 10 | seat) for seat in bots}
        self.update(game, seeded, now=question.at, tempo=tempo)

    def stored(self) -> dict[str, Any]:
        """Return a snapshot without the position, which the host's referee has."""
        return self._snapshot(None)

    def _report(self, errors: Mapping[int, Exception]) -> None:
        self.errors = errors
