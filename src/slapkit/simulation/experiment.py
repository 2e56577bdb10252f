"""Playing numbered games, and counting what happens in them. This is what workers run."""

import copy
from collections import Counter, deque
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import attrs

from slapkit._support.checks import check, shown
from slapkit.bots.human_like import HumanLike
from slapkit.bots.protocol import Bot, bot_randomness
from slapkit.bots.self_play import timed_play
from slapkit.errors import InvalidType, InvalidValue, SimulationError
from slapkit.game import Game
from slapkit.results.summary import count_by_seat
from slapkit.rules import Rules
from slapkit.state import FoulKind, State

Measure: TypeAlias = Callable[[Game], Mapping[str, Any]]
Start: TypeAlias = Callable[[int], Game | State]

UNFINISHED_EXAMPLES = 10


@attrs.define
class Tally:
    """Totals over some games. They are whole numbers, so they add up the same in any batches."""

    wins: Counter[int] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    patterns: Counter[str] = attrs.Factory(Counter)
    fouls: Counter[FoulKind] = attrs.Factory(Counter)
    piles: Counter[str] = attrs.Factory(Counter)
    first_player_wins: int = 0
    milliseconds: int = 0
    squared_milliseconds: int = 0
    unfinished: int = 0
    unfinished_examples: list[int] = attrs.Factory(list)
    rows: list[dict[str, Any]] = attrs.Factory(list)
    seconds: list[float] = attrs.Factory(list)

    def add_game(self, number: int, seconds: float, game: Game, measure: Measure | None) -> None:
        """Count one game, whether it ended or was given up."""
        seats = count_by_seat(game.history(), len(game.names))
        for seat in seats:
            self.piles.update(seat.piles)
            self.patterns.update(seat.patterns)
            self.fouls.update(seat.fouls)
        if game.winner is None:
            self._add_unfinished(1, [number])
        else:
            self.wins[game.winner] += 1
            self.lengths[sum(seat.cards_played for seat in seats)] += 1
            self.first_player_wins += game.winner == game.start.turn
            self.milliseconds += round(seconds * 1000)
            self.squared_milliseconds += round(seconds * 1000) ** 2
        if measure is not None:
            remedy = "return one such as {'winner': game.winner}"
            row = check.instance(measure(game), "what measure returns", Mapping, remedy)  # type: ignore[type-abstract]
            self.rows.append(dict(row))
            self.seconds.append(round(seconds, 3))

    def add(self, later: "Tally") -> None:
        """Count the games of another tally too."""
        for name in ("wins", "lengths", "patterns", "fouls", "piles"):
            getattr(self, name).update(getattr(later, name))
        self.first_player_wins += later.first_player_wins
        self.milliseconds += later.milliseconds
        self.squared_milliseconds += later.squared_milliseconds
        self.rows += later.rows
        self.seconds += later.seconds
        self._add_unfinished(later.unfinished, later.unfinished_examples)

    def _add_unfinished(self, count: int, numbers: list[int]) -> None:
        self.unfinished += count
        self.unfinished_examples = (self.unfinished_examples + numbers)[:UNFINISHED_EXAMPLES]


@attrs.frozen
class Experiment:
    """The settings of a simulation. With these and its number, any game can be played again."""

    rules: Rules
    bots: tuple[Bot, ...] = attrs.field(eq=False)
    seed: str
    max_actions: int
    rotate_lead: bool
    start: Start | None = attrs.field(eq=False)
    handicaps: tuple[float, ...]

    def deal(self, number: int) -> Game:
        """Return a game at its start."""
        if self.start is not None:
            return self._game_at(self.start(number))
        seats = len(self.bots)
        first = number % seats if self.rotate_lead and seats else 0
        return Game.deal(self.rules, seats, seed=f"{self.seed}/{number}", first=first)

    def play(self, number: int) -> tuple[float, Game]:
        """Play a game with new copies of the bots. Return its length in seconds, and the game."""
        bots, rng = tuple(map(_fresh, self.bots)), bot_randomness(f"{self.seed}/{number}")
        moments = timed_play(self.deal(number), bots, rng, self.max_actions, self.handicaps)
        return deque(moments, maxlen=1)[0]

    def tally(self, numbers: range, measure: Measure | None) -> Tally:
        """Play and count some games."""
        tally = Tally()
        for number in numbers:
            try:
                tally.add_game(number, *self.play(number), measure)
            except Exception as error:
                raise SimulationError(number, f"{type(error).__name__}: {error}") from error
        return tally

    def _game_at(self, position: object) -> Game:
        """Check what `start` returned, and make it a game with an empty log."""
        if isinstance(position, State):
            game = Game.from_state(self.rules, position)
        elif not isinstance(position, Game):
            raise InvalidType(f"start must return a Game or a State, not {shown(position)}")
        elif position.rules != self.rules:
            raise InvalidValue(
                "start returned a game with other rules: to play its position under the "
                "simulation's rules, return game.state"
            )
        else:
            game = Game.from_state(self.rules, position.state, names=position.names)
        if game.over:
            raise InvalidValue("start returned a game that is already over")
        if len(game.names) != len(self.bots):
            raise InvalidValue(
                f"start returned a game with {len(game.names)} seats, so it needs as many bots, "
                f"not {len(self.bots)}"
            )
        return game


def _fresh(bot: Bot) -> Bot:
    # A copy costs as much as a few cards, and a HumanLike with no memory never changes.
    return bot if type(bot) is HumanLike and not bot.memory else copy.deepcopy(bot)
