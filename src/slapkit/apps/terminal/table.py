"""One person and some bots at a `Host`, and the pile that is on show. It has no screen or clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from slapkit import Action, Collect, Event, Game, Host, News, Play, Slap, Source, Taken, View
from slapkit.bots import HumanLike, Rival
from slapkit.events import Ignored, OpenMatchWon, PileWon

YOU = 0
LINGER = 2.0  # Seconds for which a pile that has gone in a flash stays on show, while play waits.
HURRY = 0.15  # Nobody wants to sit through the bots' ending.


@dataclass(frozen=True)
class Taking:
    """A pile that stays on show after it has gone."""

    won: PileWon | OpenMatchWon
    news: News  # That told of it.
    before: View | None  # The table as it was, unless the pile changed in the same moment.
    until: float


class Table:
    """Keeps the person's `view` up to date, and adds what happens to `news`.

    There is a bot for every seat. The one for the person's seat is their stand-in.
    """

    def __init__(self, game: Game, bots: Sequence[HumanLike | Rival], **options: Any) -> None:
        self._pace, self._now, self._stand_in = bots[1].pace, 0.0, bots[YOU]
        self.host = Host(
            game,
            now=self._now,
            bots={seat: bots[seat] for seat in range(1, len(game.names))},
            tempo=self._tempo,
            # These two protect people from each other, and there is only one here.
            collect_after=None,
            slap_window=0.0,
            **options,
        )
        self.latest = self.host.news(YOU)
        self.news: list[News] = []
        self.taking: Taking | None = None
        self._slapped: int | None = None
        self._aim = self.view.tick  # The pile on show, which is what the person's keys are for.

    @property
    def view(self) -> View:
        return self.latest.view

    @property
    def watching(self) -> bool:
        """Whether the person has nothing left to do but watch the bots."""
        return _is_watching(self.view)

    @property
    def stood_in(self) -> bool:
        """Whether a bot is playing for the person."""
        return YOU in self.latest.stand_ins

    def wait(self, seconds: float) -> None:
        """Let time pass and the bots act, unless the game is paused."""
        self._now += seconds
        self.host.advance(self._now)
        if self.taking and self.host.referee.now >= self.taking.until and not self.view.over:
            self.taking = None
        self._read_news()

    def pause(self) -> None:
        self.host.pause(self._now)

    def resume(self) -> None:
        self.host.resume(self._now)

    def hand_over(self) -> None:
        """Let a bot play for the person, or take the seat back."""
        self.host.set_bot(YOU, None if self.stood_in else self._stand_in, at=self._now)
        self._read_news()

    def rematch(self) -> None:
        """Deal again. Newcomers may have made the table too big, and then they are left out."""
        rules, names = self.view.rules, self.view.names
        most = rules.player_range[-1]
        smaller = Game.deal(rules, names[:most]) if len(names) > most else None
        self.host.rematch(at=self._now, game=smaller)
        self.resume()
        self.taking, self.news = None, []
        self._read_news()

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
        """Slap the pile on show, once. If a bot has just taken it, that is late, and not wrong."""
        if not self.view.over and (self._aim != self._slapped or self.view.good_slap):
            self._slapped = self._aim
            self._submit(Slap(YOU, seen=self._aim))

    def _submit(self, action: Action) -> None:
        self.host.submit(action, at=self._now)
        self._read_news()

    def _read_news(self) -> None:
        before, news = self.view, self.host.news(YOU, self.latest.cursor)
        self.latest = news
        if news.events:
            self.news.append(news)
        if won := _sudden_win(news.events):
            until = self.host.referee.now + LINGER * (HURRY if self.watching else 1.0)
            self.taking = Taking(won, news, before if won.tops == before.tops else None, until)

    def _tempo(self, game: Game) -> float:
        """Hurry the bots for a watcher, and hold their next card back while a pile is on show."""
        recent = (entry.events for entry in reversed(game.log))
        last = next((events for events in recent if not isinstance(events[0], Ignored)), ())
        tempo = 1 + LINGER / self._pace if _sudden_win(last) else 1.0
        return tempo * HURRY if _is_watching(game.view(YOU)) else tempo


def _sudden_win(events: tuple[Event, ...]) -> PileWon | OpenMatchWon | None:
    """Find the event that cleared cards away without warning, as a slap does."""
    for event in reversed(events):
        if isinstance(event, OpenMatchWon) or (
            isinstance(event, PileWon) and event.how is not Taken.COLLECTED
        ):
            return event
    return None


def _is_watching(view: View) -> bool:
    cards = view.hand_sizes[YOU] + view.reserve_sizes[YOU] or (view.piles and view.piles[YOU])
    could_slap = view.may_slap or view.rules.slap_in or YOU in (*view.slapped, *view.cooling)
    return YOU in view.gone or not (cards or could_slap or view.moves)
