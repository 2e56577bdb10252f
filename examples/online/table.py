"""One table: its seats, its referee and its bots. It has no socket, and is told the time."""

import secrets
from dataclasses import dataclass
from typing import Any

from examples.online.storage import Player, Saved, Store, key_of
from slapkit import Action, Game, Referee, Rules, narrate, printable, to_data
from slapkit.bots import Bot, HumanLike, Schedule

MAX_NAME = 16
PAINT_TIME = 0.04
"""Added to each round trip, for the frame or two that a browser takes to show a card."""
STAND_IN = HumanLike(miss=1.0, wrong=0.0, pace=2.5)
"""Takes the turns of a player who has lost the connection, and never slaps."""


class Refused(Exception):
    """A request that the table turns down. The message is for the player."""


@dataclass(frozen=True)
class Pacing:
    bot: Bot
    stand_in: Bot = STAND_IN
    collect_after: float | None = 2.0
    play_after: float | None = 10.0


class Table:
    def __init__(
        self,
        rules: Rules,
        saved: Saved,
        pacing: Pacing,
        *,
        store: Store | None = None,
        seed: str | None = None,
    ) -> None:
        self.rules = rules
        self.players = list(saved.players)
        self.game = saved.game
        self._deal = saved.deal
        self._pacing, self._store, self._seed = pacing, store, seed
        self._round_trips: dict[int, float] = {}  # Of the seats that are connected.
        self._referee: Referee | None  # None before the first deal, and during a pause.
        self.pause()

    @property
    def playing(self) -> bool:
        return self.game is not None and not self.game.over

    # Seats

    def join(self, name: str) -> tuple[int, str]:
        """Seat a newcomer. Return the seat, and the token that claims it from now on."""
        name = printable(" ".join(name.split()))
        if not 0 < len(name) <= MAX_NAME:
            raise Refused(f"a name has 1 to {MAX_NAME} characters")
        if self.playing:
            raise Refused("a game is under way: you can sit down when it ends")
        free = [seat for seat in range(len(self.players)) if seat not in self._round_trips]
        if not free:
            raise Refused("every seat is taken")
        # The seat of someone who has dropped out goes last, in case they are only reloading.
        seat = min(free, key=lambda seat: self.players[seat] is not None)
        token = secrets.token_urlsafe(32)
        self.players[seat] = Player(name, key_of(token))
        self._save()
        return seat, token

    def seat_of(self, token: str) -> int | None:
        keys = [player and player.key for player in self.players]
        return keys.index(key) if (key := key_of(token)) in keys else None

    def attend(self, round_trips: dict[int, float], now: float) -> None:
        """Say which seats are connected, and how slow each link is."""
        came_or_went = round_trips.keys() != self._round_trips.keys()
        self._round_trips = round_trips
        if self._referee:
            self._referee = self._referee.with_lag(self._allowances())
            if came_or_went:
                self._plan(self._referee.game, now)

    def _allowances(self) -> dict[int, float]:
        measured = {seat: trip + PAINT_TIME for seat, trip in self._round_trips.items()}
        return dict.fromkeys(range(len(self.players)), 0.0) | measured

    # Play

    def deal(self, now: float) -> None:
        """Start a game, with a bot in every seat that nobody is connected to."""
        if self.playing:
            raise Refused("a game is under way")
        self.players = [p if s in self._round_trips else None for s, p in enumerate(self.players)]
        names = [p.name if p else f"Bot {seat + 1}" for seat, p in enumerate(self.players)]
        self.game = Game.deal(self.rules, names, seed=self._seed)
        self._deal = secrets.token_hex(4)
        self._save()
        self.pause()
        self.resume(now)

    def pause(self) -> None:
        self._referee = None
        self._schedule = Schedule(seed=self._seed, follow_through=0.3)

    def resume(self, now: float) -> None:
        if self.game and not self._referee:
            self._referee = Referee(
                self.game,
                now=now,
                lag=self._allowances(),
                collect_after=self._pacing.collect_after,
                play_after=self._pacing.play_after,
            )
            self._plan(self.game, now)

    def act(self, action: Action, now: float, reaction: float | None = None) -> None:
        if not self._referee:
            raise Refused("the cards have not been dealt")
        self._adopt(self._referee.submit(action, at=now, reaction=reaction))

    @property
    def deadline(self) -> float | None:
        """When to call `advance` next."""
        times = (self._referee.deadline, self._schedule.deadline) if self._referee else ()
        return min((time for time in times if time is not None), default=None)

    def advance(self, now: float) -> None:
        if self._referee:
            self._adopt(self._referee.advance(now))
        while action := self._schedule.pop_due(now):
            self.act(action, now)

    def _adopt(self, referee: Referee) -> None:
        self._referee = referee
        if referee.game is not self.game:
            self.game = referee.game
            self._save()  # Before anyone is told, so that a restart takes nothing back.
            self._plan(referee.game, referee.now)

    def _plan(self, game: Game, now: float) -> None:
        bots = {
            seat: self._pacing.stand_in if player else self._pacing.bot
            for seat, player in enumerate(self.players)
            if seat not in self._round_trips
        }
        people = [seat for seat, player in enumerate(self.players) if player]
        if not any(game.state.holds_cards(seat) or game.may_slap(seat) for seat in people):
            tempo = 0.15  # Nobody wants to sit through the bots' ending.
        else:
            tempo = 1.0 if game.state.pile else 1.6  # Leave time to see who won the last pile.
        self._schedule.update(game, bots, now=now, tempo=tempo)

    def _save(self) -> None:
        if self._store:
            self._store.save(Saved(list(self.players), self.game, self._deal))

    # What a seat is told

    def state_for(self, seat: int | None) -> dict[str, Any]:
        """Return the table as a seat may see it. Cards come from its view and nowhere else."""
        race = self._referee.race if self._referee else None
        return {
            "seat": seat,
            "players": [
                player and {"name": player.name, "round_trip": self._shown_trip(each)}
                for each, player in enumerate(self.players)
            ],
            "view": self.game and to_data(self.game.view(seat)),
            "cursor": self.game and [self._deal, len(self.game.log)],
            "race": race
            and {
                "tick": race.tick,
                "winner": race.winner,
                "slapped": race.slapped,
                "margin": race.margin,
                "credited": race.timings[0].credited,
            },
        }

    def news_for(self, seat: int | None, cursor: object) -> dict[str, Any]:
        """Return what has happened since the state that had this cursor."""
        if not self.game:
            return {"events": [], "lines": []}
        match cursor:
            case [self._deal, int(since)] if 0 <= since <= len(self.game.log):
                events = self.game.history_for(seat, int(since))
            case _:
                events = self.game.history_for(seat)
        return {"events": to_data(events), "lines": narrate(events, self.game.names)}

    def _shown_trip(self, seat: int) -> float | None:
        return round(self._round_trips[seat], 2) if seat in self._round_trips else None
