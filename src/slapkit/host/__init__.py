"""`Host`: one object for a live game's referee, bots, pauses and news."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, final

import attrs

from slapkit._support.checks import check, seat_among, seconds_by_seat
from slapkit.actions import Action, Slap
from slapkit.bots import Bot, Schedule
from slapkit.bots.protocol import as_bots
from slapkit.errors import InvalidValue
from slapkit.events import Fouled
from slapkit.formats import Plugin
from slapkit.formats.snapshots import HOST
from slapkit.game import Game
from slapkit.host.news import Feed, News, StoredFeed, read_message
from slapkit.host.stored_bots import StoredBot, restore_bots, store_bots
from slapkit.penalties import NoPenalty
from slapkit.referee import Referee
from slapkit.state import FoulKind

__all__ = ["Host", "News"]

Tempo: TypeAlias = float | Callable[[Game], float]

_COOLDOWN_FOR_FREE_SLAPS = 3.0
_FOLLOW_THROUGH = 0.3
_ROUND_TRIPS_KEPT = 8
_LONGEST_STEP_BACK = 60.0
_MOST_STEPS_IN_A_CALL = 100_000  # Bots with no delay could play an endless game in no time.


@attrs.frozen
class _Stored:
    referee: object
    schedule: object
    bots: tuple[StoredBot, ...]
    news: StoredFeed
    offset: float
    tempo: float
    cooldown: float
    cooling_until: tuple[tuple[int, float], ...]
    round_trips: tuple[tuple[int, tuple[float, ...]], ...]


@final
class Host:
    """Runs one live game between people and bots: fair races, deadlines, pauses and news.

    A host has no clock, thread or socket. You pass it each message with the time, in seconds, and
    call `advance` when its `deadline` comes. After either, send each seat its `news`.

    >>> from slapkit import Game, presets
    >>> from slapkit.bots import HumanLike
    >>> game = Game.from_hands(presets.ers(), ["2C 5D", "9D 4C"], names=["Ada", "Bo"])
    >>> host = Host(game, now=100.0, bots={1: HumanLike(wrong=0)})
    >>> host.receive(0, {"kind": "play", "seen": 0}, at=102.0)
    >>> host.deadline
    103.0
    >>> host.advance(103.0)
    >>> host.news(0).narrate()
    ('You play 2♣.', 'Bo plays 9♦.')

    Args:
        game: The game to run. If its log is timed, the host goes on from its last time.
        now: The time, on any clock. Use the same clock until you `resume` with another.
        bots: The bots, by seat. People have the other seats.
        seed: Seeds the randomness that the bots are given.
        lag: A first measurement of some seats' round trips. See `note_round_trip`.
        max_lag: The longest round trip that is made up for in a race. It limits what a client
            can gain by lying.
        collect_after: Collect an owed pile for its seat after this many seconds. `None` waits.
        play_after: Play or collect for a seat that has done nothing for this many seconds.
        slap_window: While there is a match, a play or a collect counts as taking at least this
            long. It stops a player from removing a match before the others have seen it.
        time_used: The seconds that have been played already, if the log does not say.
        handicaps: Seconds to add to each slap of some seats, to even the game.
        cooldown: After a wrong slap, drop that seat's slaps for this many seconds. The default is
            3 if the rules have no penalty for a wrong slap, and otherwise 0.
        tempo: Multiplies the bots' delays, so 2 is twice as slow. It may be a function of the game.
    """

    # The referee and the schedule both run on *play time*: the seconds of play since the deal. It
    # is the caller's time minus `_offset`. So a pause only has to change `_offset` when it ends.

    def __init__(
        self,
        game: Game,
        *,
        now: float,
        bots: Mapping[int, Bot] | None = None,
        seed: int | str | None = None,
        lag: Mapping[int, float] | None = None,
        max_lag: float = 0.3,
        collect_after: float | None = 2.0,
        play_after: float | None = None,
        slap_window: float = 0.5,
        time_used: float = 0.0,
        handicaps: Mapping[int, float] | None = None,
        cooldown: float | None = None,
        tempo: Tempo = 1.0,
    ) -> None:
        seats = len(check.instance(game, "the game", Game).names)
        times = (
            entry.at for entry in reversed(game.log if game._timed else ()) if entry.at is not None
        )
        played = max(check.number(time_used, "time_used", 0), next(times, 0.0))
        self._referee = Referee(
            game,
            now=played,
            max_lag=max_lag,
            collect_after=collect_after,
            play_after=play_after,
            slap_window=slap_window,
            time_used=played,
            handicaps=handicaps,
            timed=True,
        )
        if cooldown is None:
            cooldown = _COOLDOWN_FOR_FREE_SLAPS if game.rules.wrong_slap == NoPenalty() else 0.0
        self._offset = check.number(now, "now") - played
        self._cooldown = check.number(cooldown, "cooldown", 0)
        self._cooling_until: dict[int, float] = {}
        self._round_trips: dict[int, tuple[float, ...]] = {}
        self._bots = _as_bots_by_seat(bots, seats)
        self._schedule = Schedule(seed=seed, follow_through=_FOLLOW_THROUGH)
        self._feed = Feed()
        self.tempo = tempo
        for seat, trip in enumerate(
            seconds_by_seat({} if lag is None else lag, "lag", [0] * seats)
        ):
            if trip:
                self.note_round_trip(seat, trip)
        self._ask_bots()

    @property
    def game(self) -> Game:
        """The game so far, with a timed log. It holds every hidden card."""
        return self._referee.game

    @property
    def referee(self) -> Referee:
        """The referee as it is now. Its times are seconds of play, like those in the log."""
        return self._referee

    @property
    def bots(self) -> dict[int, Bot]:
        """A copy of the table of bots, by seat. Change it with `set_bot`."""
        return dict(self._bots)

    @property
    def paused(self) -> bool:
        """Whether time has been stopped."""
        return self._referee.paused

    @property
    def deadline(self) -> float | None:
        """When to call `advance` next, or `None` if nothing will happen until a person acts."""
        if (due := self._due) is None:
            return None
        deadline = due + self._offset
        while deadline - self._offset < due:  # Rounding must not make `advance` come too early.
            deadline = math.nextafter(deadline, math.inf)
        return deadline

    @property
    def tempo(self) -> Tempo:
        """Multiplies the bots' delays. Setting it does not change what they have already planned.

        A snapshot keeps a number, but not a function: set that again after `restore`.
        """
        return self._tempo

    @tempo.setter
    def tempo(self, tempo: Tempo) -> None:
        self._tempo: Tempo = tempo if callable(tempo) else check.number(tempo, "tempo", 0)

    def time_left(self, now: float) -> float | None:
        """Return the seconds until time is called, or `None` if the rules have no time limit."""
        passed, left = self._play_time(now, "now") - self._referee.now, self._referee.time_left
        return left if left is None or self.game.over else max(0.0, left - passed)

    def receive(self, seat: int, data: object, *, at: float) -> None:
        """Take a message from a client, such as `{"kind": "slap", "seen": 4, "reaction": 0.3}`.

        Args:
            seat: The sender's seat. Take it from the connection. A seat in the data is ignored.
            data: A play, slap, collect or leave, as a dict or as JSON text. `seen` is the `tick`
                of the view that the player acted on. `reaction`, which may be left out, is the
                seconds from showing that view to the player's action.
            at: When it arrived.

        Raises:
            SlapkitError: If the data is bad, or the action is impossible. Nothing has changed.
        """
        action, reaction = read_message(seat_among(seat, len(self.game.names)), data)
        if (seen := getattr(action, "seen", None) or 0) > self.game.state.tick:
            raise InvalidValue(f"seen is {seen:,}, but no view has had that tick yet")
        self.submit(action, at=at, reaction=reaction)

    def submit(
        self, action: Action, *, at: float, reaction: float | None = None, note: str | None = None
    ) -> None:
        """Take an action from your own code. It may be a `Join`, a `CallTime` or a `Blunder`.

        Args:
            action: What happens. A play, slap or collect needs its `seen`.
            at: When it arrived.
            reaction: The seconds from showing the pile to the action, if they were measured.
            note: Text to keep with the action in the log, such as why a player left.

        Raises:
            IllegalAction: If the action is impossible, or is a play, slap or collect in a pause.
        """
        now = self._play_time(at, "at")
        after = self._referee.submit(action, at=now, reaction=reaction, note=note)
        if (bots_due := self._schedule.deadline) is not None and bots_due <= now:
            self._run_until(now, catch_up=False)
            after = self._referee.submit(action, at=now, reaction=reaction, note=note)
        self._adopt(self._referee.advance(now) if self._is_cooling(action, now) else after)

    def advance(self, now: float, *, catch_up: bool = False) -> None:
        """Do what is due: decide races, let bots act, and move for seats that take too long.

        Args:
            now: The time.
            catch_up: Do each thing at the moment when it fell due, as if you had called at every
                deadline. This is for a server with no timers. Without it, a late call plays a
                card now, and the next one after the usual delay, so that people see each card.
        """
        self._run_until(self._play_time(now, "now"), check.flag(catch_up, "catch_up"))

    def pause(self, at: float | None = None) -> None:
        """Do what is due, and then stop time for everything, until `resume`.

        Args:
            at: The time. The default is the last time that the host was given, which suits a host
                that has just been restored after a restart.
        """
        if at is not None:
            self.advance(at)
        self._adopt(self._referee.pause(self._referee.now))

    def resume(self, at: float) -> None:
        """Go on from where the pause stopped. `at` may come from a new clock.

        If the game is not paused, this is the same as `advance`.
        """
        if self.paused:
            self._offset = check.number(at, "at") - self._referee.now
            self._adopt(self._referee.resume(self._referee.now))
        else:
            self.advance(check.number(at, "at"))

    def set_bot(self, seat: int, bot: Bot | None, *, at: float) -> None:
        """Put a bot in a seat, as when a player loses the connection. `None` gives it back."""
        seat = seat_among(seat, len(self.game.names))
        as_bots([] if bot is None else [bot])
        self.advance(check.number(at, "at"))
        if bot is self._bots.get(seat):
            return
        self._bots.pop(seat, None)
        self._ask_bots()  # This drops the plans of the bot that was there.
        if bot is not None:
            self._bots[seat] = bot
            self._round_trips.pop(seat, None)  # The person may come back on another connection.
            self._ask_bots()
        self._update_lag(seat)

    def note_round_trip(self, seat: int, seconds: float) -> None:
        """Give one measurement of how long a message takes to reach a seat and come back.

        Measure when the seat connects, and then about once a second. In a race, the host makes up
        for the second longest of the last eight, so one slow measurement changes nothing.
        """
        seat = seat_among(seat, len(self.game.names))
        trips = (*self._round_trips.get(seat, ()), check.number(seconds, "a round trip", 0))
        self._round_trips[seat] = trips[-_ROUND_TRIPS_KEPT:]
        self._update_lag(seat)

    def news(self, seat: int | None, cursor: object = None) -> News:
        """Return the table as a seat sees it, and what has happened since a cursor.

        It changes nothing. Its times are as of the last time that the host was given.

        Args:
            seat: Who is to be told. `None` is a spectator.
            cursor: The `cursor` of the last news that this client got. `None` asks for everything
                since the deal. If the host cannot go back that far, or the cursor is from another
                game, the news has only the present position, and its `missing` is true.
        """
        game, referee = self.game, self._referee
        view, found = game.view(seat), self._feed.since(cursor, game)
        updates = found or []
        cooling_until = 0.0 if view.seat is None else self._cooling_until.get(view.seat, 0.0)
        return News(
            view=view,
            events=tuple(event for update in updates for event in update.events),
            races=tuple(race for update in updates for race in update.races),
            race=referee.race,
            cursor=self._feed.cursor(game),
            missing=found is None,
            paused=referee.paused,
            time_left=referee.time_left,
            cooldown=round(max(0.0, cooling_until - referee.now), 3),
            played_for=tuple(each.played_for for each in updates if each.played_for is not None),
        )

    def snapshot(self) -> dict[str, Any]:
        """Return JSON-ready data that `restore` goes on from. It holds every hidden card.

        It has the position, the settings, the bots and the latest news, but not the log. So it
        does not grow as the game goes on. To have a bot of your own keep its memory, give it
        `getstate()`, which returns JSON-ready data, and `setstate(state)`.
        """
        stored = _Stored(
            None,
            None,
            store_bots(self._bots),
            self._feed.stored(self.game),
            self._offset,
            1.0 if callable(self._tempo) else self._tempo,
            self._cooldown,
            tuple(self._cooling_until.items()),
            tuple(self._round_trips.items()),
        )
        parts = {"referee": self._referee.snapshot(), "schedule": self._schedule.snapshot()}
        return HOST.sealed(stored) | parts

    @classmethod
    def restore(
        cls,
        snapshot: object,
        *,
        bots: Mapping[int, Bot] | None = None,
        game: Game | None = None,
        plugins: Iterable[Plugin] = (),
    ) -> "Host":
        """Return the host that a snapshot was taken of.

        >>> from slapkit import Game, presets
        >>> from slapkit.bots import HumanLike
        >>> host = Host(Game.deal(presets.ers(), 2), now=0.0, bots={0: HumanLike()})
        >>> Host.restore(host.snapshot()).deadline
        1.0

        Args:
            snapshot: What `snapshot` returned.
            bots: Your own bots, by seat. Built-in ones are made again from the snapshot, unless
                you pass them. The snapshot decides which seats have a bot.
            game: The game with its log. Without it, the log starts empty, so it holds just the
                entries that you have not stored yet.
            plugins: Your own parts that the rules may name.

        Raises:
            InvalidValue: If the snapshot is damaged, or `game` is in another position.
        """
        host = object.__new__(cls)
        with HOST.opened(snapshot, _Stored) as stored:
            host._referee = Referee.restore(stored.referee, game=game, plugins=plugins)
            if not host.game._timed:
                raise InvalidValue("its referee is not timed, so it is not a host's")
            host._schedule = Schedule.restore(stored.schedule, game=host.game)
            host._feed = Feed.restored(stored.news, host.game)
            host._offset, host.tempo = check.number(stored.offset, "offset"), stored.tempo
            host._cooldown = check.number(stored.cooldown, "cooldown", 0)
            host._cooling_until = dict(stored.cooling_until)
            host._round_trips = dict(stored.round_trips)
            seats = len(host.game.names)
            for seat, trips in stored.round_trips:
                seconds_by_seat({seat: min(trips, default=-1)}, "a round trip", [0] * seats)
            with_bots = {seat_among(seat, seats) for bot in stored.bots for seat in bot.seats}
            if with_bots != host._schedule.seats:
                raise InvalidValue("its bots are not those that its schedule has plans for")
            host._bots = restore_bots(stored.bots, _as_bots_by_seat(bots, seats))
        return host

    def __repr__(self) -> str:
        return f"<Host at {self._referee.now:.1f} s{', paused' * self.paused}: {self.game!r}>"

    @property
    def _due(self) -> float | None:
        """The deadline, in play time."""
        times = () if self.paused else (self._referee.deadline, self._schedule.deadline)
        return min((time for time in times if time is not None), default=None)

    def _play_time(self, time: float, name: str) -> float:
        time, last = check.number(time, name) - self._offset, self._referee.now
        if self.paused:
            return last
        if time < last - _LONGEST_STEP_BACK:
            raise InvalidValue(
                f"{name} is {last - time:,.0f} seconds before the last time that the host was "
                "given: to change to a new clock, call pause() and then resume(now)"
            )
        return max(time, last)

    def _run_until(self, now: float, catch_up: bool) -> None:
        for _ in range(_MOST_STEPS_IN_A_CALL):
            if (due := self._due) is None or due > now:
                break
            on_time = max(due, self._referee.now)
            if due == self._referee.deadline:
                self._adopt(self._referee.advance(on_time if catch_up else now))
            elif action := self._schedule.pop_due(due):
                racing = (
                    self.game.slappable or type(action) is Slap
                )  # A late timer must not decide.
                self._act_for_bot(action, on_time if catch_up or racing else now)
        self._adopt(self._referee.advance(now))

    def _act_for_bot(self, action: Action, now: float) -> None:
        game = self.game
        self._adopt(self._referee.advance(now))
        if self.game is not game and type(action) is not Slap:
            return  # The timer was so late that the referee has moved on. The bot has a new plan.
        if not self._is_cooling(action, now):
            self._adopt(self._referee.submit(action, at=now))
        elif action.seat == self.game.turn:
            # It chose to slap instead of taking its turn. It cannot, so it takes its turn.
            move = self.game.moves[0].aimed_at(self.game.state.tick)
            self._adopt(self._referee.submit(move, at=now))

    def _is_cooling(self, action: Action, now: float) -> bool:
        return type(action) is Slap and now < self._cooling_until.get(action.seat, 0.0)

    def _adopt(self, referee: Referee) -> None:
        before, self._referee = self.game, referee
        if referee.game is before:
            return
        self._feed.add_races(referee.game, referee.races)
        for event in referee.game.history(len(before.log)):
            if isinstance(event, Fouled) and event.foul is FoulKind.WRONG_SLAP:
                self._cooling_until[event.seat] = referee.now + self._cooldown
        self._ask_bots()

    def _ask_bots(self) -> None:
        tempo = self._tempo(self.game) if callable(self._tempo) else self._tempo
        self._schedule.update(self.game, self._bots, now=self._referee.now, tempo=tempo)

    def _update_lag(self, seat: int) -> None:
        # Any padding would be a gift to a client that claims a reaction of zero.
        trips = [] if seat in self._bots else sorted(self._round_trips.get(seat, ()))
        allowance = trips[-2] if len(trips) > 2 else max(trips, default=0.0)
        self._referee = self._referee.with_lag({seat: allowance})


def _as_bots_by_seat(bots: Mapping[int, Bot] | None, seats: int) -> dict[int, Bot]:
    if bots is None:
        return {}
    check.instance(bots, "bots", Mapping, "give them by seat, as in {1: HumanLike()}")  # type: ignore[type-abstract]
    return dict(
        zip([seat_among(seat, seats) for seat in bots], as_bots(bots.values()), strict=True)
    )
