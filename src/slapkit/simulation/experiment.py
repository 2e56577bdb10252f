"""Playing numbered games, and counting what happens in them. This is what workers run."""

import copy
from collections import Counter, deque

import attrs

from slapkit.bots import Bot, autoplay
from slapkit.errors import SimulationError
from slapkit.events import Fouled, PileOwed, PileWon, Played
from slapkit.game import Game
from slapkit.rules import Rules
from slapkit.state import FoulKind

UNFINISHED_EXAMPLES = 10
_COUNTED = frozenset({PileWon, PileOwed, Fouled})


@attrs.define
class Tally:
    """Running counts. All are whole numbers, so it does not matter how games are shared out."""

    wins: Counter[int] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    patterns: Counter[str] = attrs.Factory(Counter)
    fouls: Counter[FoulKind] = attrs.Factory(Counter)
    piles: Counter[str] = attrs.Factory(Counter)
    first_player_wins: int = 0
    unfinished: int = 0
    unfinished_examples: list[int] = attrs.Factory(list)

    def add_game(self, number: int, game: Game) -> None:
        """Count one game that has been played as far as it will be."""
        cards, collected_as = 0, "unopposed"
        for event in game.history():
            if type(event) is Played:
                cards += 1
            elif type(event) not in _COUNTED:
                continue
            elif type(event) is PileWon:
                self.piles["slap" if event.matches else collected_as] += 1
                for name in {match.name for match in event.matches}:
                    self.patterns[name] += 1
            elif type(event) is PileOwed:
                collected_as = "challenge" if event.by_challenge else "unopposed"
            elif type(event) is Fouled:
                self.fouls[event.foul] += 1
        if game.winner is None:
            self._add_unfinished(1, [number])
        else:
            self.wins[game.winner] += 1
            self.lengths[cards] += 1
            self.first_player_wins += game.winner == game.start.turn

    def add(self, later: "Tally") -> None:
        """Count the games of another tally too."""
        for name in ("wins", "lengths", "patterns", "fouls", "piles"):
            getattr(self, name).update(getattr(later, name))
        self.first_player_wins += later.first_player_wins
        self._add_unfinished(later.unfinished, later.unfinished_examples)

    def _add_unfinished(self, count: int, numbers: list[int]) -> None:
        self.unfinished += count
        self.unfinished_examples = (self.unfinished_examples + numbers)[:UNFINISHED_EXAMPLES]


@attrs.frozen
class Experiment:
    """All that decides how each numbered game goes."""

    rules: Rules
    bots: tuple[Bot, ...] = attrs.field(eq=False)
    seed: str
    max_actions: int
    rotate_lead: bool

    def deal(self, number: int) -> Game:
        """Return a game at its start."""
        seats = len(self.bots)
        first = number % seats if self.rotate_lead else 0
        return Game.deal(self.rules, seats, seed=f"{self.seed}/{number}", first=first)

    def play(self, number: int) -> Game:
        """Return a game at its end. Each seat has a new copy of its bot, with no memories."""
        start = self.deal(number)
        bots = [copy.deepcopy(bot) for bot in self.bots]
        games = autoplay(start, bots, seed=f"{self.seed}/{number}", max_actions=self.max_actions)
        return deque(games, maxlen=1)[0]

    def tally(self, numbers: range) -> Tally:
        """Play and count some games."""
        tally = Tally()
        for number in numbers:
            try:
                tally.add_game(number, self.play(number))
            except Exception as error:
                raise SimulationError(number, f"{type(error).__name__}: {error}") from error
        return tally
