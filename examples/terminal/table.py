"""One person and some bots, in real time. It knows nothing of screens or clocks."""

from dataclasses import dataclass

from slapkit import Action, Collect, Game, Match, Play, Rank, Referee, Slap, Source, Taken, View
from slapkit.bots import Bot, Schedule
from slapkit.events import PileWon

YOU = 0
LINGER = 2.0  # Seconds for which a pile that has gone in a flash stays on show, while play waits.
HURRY = 0.15  # Nobody wants to sit through the bots' ending.


@dataclass(frozen=True)
class Taking:
    """A pile that stays on show, with what the person's view has by now forgotten about it."""

    won: PileWon
    view: View  # Just after it was taken.
    matches: tuple[Match, ...] = ()
    call: Rank | None = None


class Table:
    """Times are seconds of play. Each action adds the person's view of it to `news`."""

    def __init__(self, game: Game, bot: Bot, seed: int | None, time_used: float = 0.0) -> None:
        self.referee = Referee(game, now=0.0, time_used=time_used)
        self.view = game.view(YOU)
        self.news: list[View] = []
        self.taking: Taking | None = None
        self._bots = {seat: bot for seat in range(len(game.names)) if seat != YOU}
        self._schedule = Schedule(seed=seed)
        self._aim = self.view.tick  # The pile on show, which is what the person's keys are for.
        self._linger_until = 0.0
        self._plan()

    @property
    def watching(self) -> bool:
        """Whether the person has nothing left to do but watch the bots."""
        view = self.view
        cards = view.hand_sizes[YOU] + view.reserve_sizes[YOU]
        could_slap = view.may_slap or view.rules.slap_in or YOU in view.slapped
        return YOU in view.gone or not (cards or could_slap or view.moves)

    @property
    def time_used(self) -> float | None:
        """How much of the rules' time limit has gone, if they have one."""
        limit, left = self.view.rules.time_limit, self.referee.time_left
        return None if limit is None or left is None else max(0.0, limit - left)

    def wait(self, seconds: float) -> None:
        """Let time pass and the bots act, unless the game is paused or over."""
        if self.referee.paused or self.view.over:
            return
        self._adopt(self.referee.advance(self.referee.now + seconds))
        if self.referee.now >= self._linger_until and not self.view.over:
            self.taking = None
        # A bot acts now rather than when it was due, so a stalled terminal skips no cards.
        while action := self._schedule.pop_due(self.referee.now):
            self._submit(action)

    def pause(self) -> None:
        self._adopt(self.referee.pause(self.referee.now))

    def resume(self) -> None:
        # A schedule has no pause. Going on from the very time that we stopped keeps its plans good.
        self._adopt(self.referee.resume(self.referee.now))

    def shown(self) -> None:
        """Note that the screen is up to date."""
        if not self.taking:
            self._aim = self.view.tick

    def play(self, source: Source | None) -> None:
        """Play a card, in turn or not, or take a pile that is owed. May raise `IllegalAction`."""
        # In an open race the pile is owed to a seat that has yet to slap: to collect is to lose.
        if not (self.taking or self.view.slapped or self.view.over):
            move = Collect(YOU) if self.view.owed_to == YOU else Play(YOU, source)
            self._submit(move.aimed_at(self._aim))

    def slap(self) -> None:
        """Slap the pile on show. If a bot has just taken it, that is late rather than wrong."""
        if not self.view.over:
            self._submit(Slap(YOU, seen=self._aim))

    def _submit(self, action: Action) -> None:
        self._adopt(self.referee.submit(action, at=self.referee.now))

    def _adopt(self, referee: Referee) -> None:
        # Nobody has lag, so nothing is held: a call applies one action, or none.
        changed, self.referee = referee.game is not self.referee.game, referee
        if not changed:
            return
        before, self.view = self.view, referee.game.view(YOU)
        self.news.append(self.view)
        for event in self.view.events:
            if isinstance(event, PileWon) and event.how is not Taken.COLLECTED:
                known = (before.matches, before.call) if event.pile == before.pile else ()
                self.taking = Taking(event, self.view, *known)
                self._linger_until = referee.now + LINGER * self._tempo()
        self._plan()

    def _tempo(self) -> float:
        return HURRY if self.watching else 1.0

    def _plan(self) -> None:
        start = max(self.referee.now, self._linger_until)
        self._schedule.update(self.referee.game, self._bots, now=start, tempo=self._tempo())
