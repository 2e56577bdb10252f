"""One person and some bots, in real time. It knows nothing of screens or clocks."""

from slapkit import Action, Collect, Game, Play, Referee, Slap, Source, View
from slapkit.bots import Bot, Schedule
from slapkit.events import PileWon

YOU = 0
LINGER = 2.0  # Seconds for which a slapped pile stays on show, while play waits.


class Table:
    """Times are seconds since the deal. Each action adds the person's view of it to `news`."""

    def __init__(self, game: Game, bot: Bot, seed: int | None) -> None:
        self.referee = Referee(game, now=0.0)
        self.view = game.view(YOU)
        self.news: list[View] = []
        self.slapped: PileWon | None = None
        self._bots = {seat: bot for seat in range(len(game.names)) if seat != YOU}
        self._schedule = Schedule(seed=seed)
        self._aim = self.view.tick  # The pile on show, which is what the person's keys are for.
        self._resume_at = 0.0
        self._plan()

    def wait(self, seconds: float) -> None:
        """Let time pass, and the bots act."""
        self.referee = self.referee.advance(self.referee.now + seconds)
        if self.referee.now >= self._resume_at and not self.view.over:
            self.slapped = None
        # A bot acts now rather than when it was due, so a stalled terminal skips no cards.
        while action := self._schedule.pop_due(self.referee.now):
            self._submit(action)

    def shown(self) -> None:
        """Note that the screen is up to date."""
        if not self.slapped:
            self._aim = self.view.tick

    def play(self, source: Source | None) -> None:
        """Play a card, in turn or not, or take a pile that is owed. May raise `IllegalAction`."""
        if not self.slapped and not self.view.over:
            move = Collect(YOU) if self.view.owed_to == YOU else Play(YOU, source)
            self._submit(move.aimed_at(self._aim))

    def slap(self) -> None:
        """Slap the pile on show. If a bot has just taken it, that is late rather than wrong."""
        if not self.view.over:
            self._submit(Slap(YOU, seen=self._aim))

    def _submit(self, action: Action) -> None:
        before = self.referee.game
        self.referee = self.referee.submit(action, at=self.referee.now)
        # Nobody has lag, so nothing is held: the action is applied, or dropped as a repeat.
        if self.referee.game is not before:
            self.view = self.referee.game.view(YOU)
            self.news.append(self.view)
            for event in self.view.events:
                if isinstance(event, PileWon) and event.matches:
                    self.slapped, self._resume_at = event, self.referee.now + LINGER
        self._plan()

    def _plan(self) -> None:
        start = max(self.referee.now, self._resume_at)
        self._schedule.update(self.referee.game, self._bots, now=start)
