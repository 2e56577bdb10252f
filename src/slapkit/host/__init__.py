"""`Host`: one object for a live game's referee, bots, pauses and news."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias, cast, final

import attrs

from slapkit._support.checks import check, seat_among, seconds_by_seat
from slapkit.actions import Action, Join, Slap
from slapkit.bots import Bot, Schedule
from slapkit.bots.protocol import as_bots
from slapkit.errors import IllegalAction, InvalidValue, SlapkitError
from slapkit.formats import Plugin, dumps, loads
from slapkit.formats.data.registry import as_plugins
from slapkit.formats.snapshots import HOST
from slapkit.game import Game, resumed
from slapkit.host.news import Feed, News, read_message
from slapkit.host.snapshots import Evening, StoredHost, restore_bots, store_bots, with_old_cooldowns
from slapkit.referee import Referee, checked_reaction
from slapkit.referee.arbitration import Arbiter

__all__ = ["Host", "News"]

Tempo: TypeAlias = float | Callable[[Game], float]

_RETRY_AFTER = 0.5  # When to ask again a bot that raised.
_FOLLOW_THROUGH = 0.3
_ROUND_TRIPS_KEPT = 8
_SETTINGS = (
    "paused",
    "max_lag",
    "collect_after",
    "play_after",
    "slap_window",
    "show_delay",
    "cooldown",
)
_LONGEST_STEP_BACK = 60.0
_MOST_STEPS_IN_A_CALL = 100_000  # Bots with no delay could play an endless game in no time.


@final
class Host:
    """Runs live games at one table, between people and bots: fair races, deadlines and news.

    A host has no clock, thread or socket. You pass it each message with the time, in seconds, and
    call `advance` when its `deadline` comes. After either, send each seat its `news`.

    If one of your own parts or bots raises an exception, nothing is lost. Make the same call again,
    and the host goes on from where it was.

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
        seed: Seeds the bots' randomness and the deal of each `rematch`. Keep it from the players.
        lag: A first measurement of some seats' round trips, each at most `max_lag`.
        max_lag: The longest round trip that is made up for in a race. It limits what a client
            can gain by lying.
        collect_after: Collect an owed pile for its seat after this many seconds. `None` waits.
        play_after: Play or collect for a seat that has done nothing for this many seconds.
        slap_window: While there is a match, a play or a collect counts as taking at least this
            long. It stops a player from removing a match before the others have seen it.
        time_used: The seconds that have been played already, if the log does not say.
        handicaps: Seconds to add to each slap of some seats, to even the game.
        cooldown: After a wrong slap, drop that seat's slaps for this many seconds. They do not
            pass during the seat's own turn. By default it is 3, but only after a wrong slap that
            cost no card, or if the seat keeps slapping its own cards wrongly.
        tempo: Multiplies the bots' delays, so 2 is twice as slow. It may be a function of the game.
        show_delay: The seconds that your app takes to show a card. Bots' delays and people's
            reactions count from the end of that.
        wins: The games that some seats won before this one, if you keep logs and no snapshot.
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
        show_delay: float = 0.0,
        wins: Mapping[int, int] | None = None,
    ) -> None:
        seats = len(check.instance(game, "the game", Game).names)
        times = (
            entry.at for entry in reversed(game.log if game._timed else ()) if entry.at is not None
        )
        played = max(check.number(time_used, "time_used", 0), next(times, 0.0))
        referee = Referee(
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
        self._arbiter = attrs.evolve(
            referee._arbiter,
            cooldown=None if cooldown is None else check.number(cooldown, "cooldown", 0),
            show_delay=check.number(show_delay, "show_delay", 0),
        )
        self._offset, self._just_restored = check.number(now, "now") - played, False
        self._round_trips: dict[int, tuple[float, ...]] = {}
        self._bots = _as_bots_by_seat(bots, seats)
        self._schedule = Schedule(seed=seed, follow_through=_FOLLOW_THROUGH)
        earlier_wins = _as_wins_by_seat(wins, seats)
        self._feed = Feed(game_number=sum(earlier_wins))
        self._evening = Evening(
            seed=None if seed is None else check.seed(seed),
            earlier_wins=earlier_wins,
            first=game.start.turn or 0,
            clockwise=game.start.clockwise,
            people=frozenset(range(seats)).difference(self._bots),
        )
        self.tempo, self._last_tempo = tempo, 1.0
        for seat, trip in enumerate(
            seconds_by_seat({} if lag is None else lag, "lag", [0] * seats)
        ):
            if trip > self._arbiter.max_lag:
                raise InvalidValue(
                    f"the lag of seat {seat} is {trip:g} seconds, but max_lag is "
                    f"{self._arbiter.max_lag:g}: raise max_lag to make up for it, or pass no more"
                )
            if trip:
                self.note_round_trip(seat, trip)
        self._adopt(self._arbiter)

    @property
    def game(self) -> Game:
        """The game so far, with a timed log. It holds every hidden card."""
        return self._arbiter.game

    @property
    def referee(self) -> Referee:
        """The referee as it is now. Its times are seconds of play, like those in the log."""
        return Referee._with(self._arbiter)

    @property
    def bots(self) -> dict[int, Bot]:
        """A copy of the table of bots, by seat. Change it with `set_bot`."""
        return dict(self._bots)

    @property
    def paused(self) -> bool:
        """Whether time has been stopped."""
        return self._arbiter.paused

    @property
    def wins(self) -> tuple[int, ...]:
        """The games that each seat has won at this table, this one included once it is over."""
        earlier, game = self._evening.earlier_wins, self.game
        earlier += (0,) * len(game.names)
        return tuple([earlier[seat] + (seat == game.winner) for seat in range(len(game.names))])

    @property
    def deadline(self) -> float | None:
        """When to call `advance` next, or `None` if nothing will happen until a person acts."""
        due = self._due
        if self._schedule.seats != self._bots.keys() and not self.paused:
            due = min(self._arbiter.now + _RETRY_AFTER, math.inf if due is None else due)
        if due is None:
            return None
        deadline = due + self._offset
        while deadline - self._offset < due:  # Rounding must not make `advance` come too early.
            deadline = math.nextafter(deadline, math.inf)
        return deadline

    @property
    def tempo(self) -> Tempo:
        """Multiplies the bots' delays. Setting it does not change what they have already planned.

        A snapshot keeps only a function's last value, so set the function again after `restore`.
        """
        return self._tempo

    @tempo.setter
    def tempo(self, tempo: Tempo) -> None:
        self._tempo: Tempo = tempo if callable(tempo) else check.number(tempo, "tempo", 0)

    def time_left(self, now: float) -> float | None:
        """Return the seconds until time is called, or `None` if the rules have no time limit."""
        passed, left = self._play_time(now, "now") - self._arbiter.now, self.referee.time_left
        return left if left is None or self.game.over else max(0.0, left - passed)

    def turn_left(self, now: float) -> float | None:
        """Return the seconds until the host moves for the seat that has the turn, if it will."""
        now, ends_at = self._play_time(now, "now"), self._arbiter.turn_ends_at
        return None if ends_at is None else max(0.0, ends_at - now)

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
                Nothing has changed.
        """
        now = self._play_time(at, "at")
        arrived = check.number(at, "at") - self._offset if self.paused else now
        reaction = checked_reaction(self._arbiter, action, arrived, reaction, note)
        # Nothing is adopted until the action has been accepted.
        arbiter, schedule = self._after_what_is_due(now, before_a_message=True)
        arbiter = arbiter.receive(action, reaction, arrived, note=note).settled(inclusive=True)
        if not isinstance(action, Join) and action.seat not in self._bots:
            self._note_person(action.seat)
        # A bot's mistake must not look like a refusal. `advance` asks it again, and raises then.
        self._adopt(arbiter, schedule, SlapkitError)

    def advance(self, now: float, *, catch_up: bool = False) -> None:
        """Do what is due: decide races, let bots act, and move for seats that take too long.

        Args:
            now: The time.
            catch_up: Do each thing at the moment when it fell due, as if you had called at every
                deadline. This is for a server with no timers. Without it, a late call plays a
                card now, and the next one after the usual delay, so that people see each card.
        """
        now, catch_up = self._play_time(now, "now"), check.flag(catch_up, "catch_up")
        for _ in range(_MOST_STEPS_IN_A_CALL):
            due = self._due
            until = min(due, now) if catch_up and due is not None else now
            self._adopt(*self._after_what_is_due(until))
            if self._arbiter.now == now and ((due := self._due) is None or due > now):
                break

    def pause(self, at: float | None = None) -> None:
        """Do what is due, and then stop time for everything, until `resume`.

        Args:
            at: The time. The default is the last time that the host was given, which suits a host
                that has just been restored after a restart.
        """
        if at is not None:
            self._play_time(at, "at")
        try:
            if at is not None:
                self.advance(at)
        finally:  # Even if a part or a bot has raised.
            self._arbiter = attrs.evolve(self._arbiter, paused=True, races=())

    def resume(self, at: float) -> None:
        """Go on from where the pause stopped. `at` may come from a new clock.

        If the game is not paused, this is the same as `advance`. But straight after `restore`, it
        goes on from the moment of the snapshot, so the time in between does not count.
        """
        at = check.number(at, "at")
        if self.paused or self._just_restored:
            self._offset = at - self._arbiter.now
            self._arbiter = attrs.evolve(self._arbiter, paused=False)
            self._adopt(*self._after_what_is_due(self._arbiter.now))
        else:
            self.advance(at)

    def rematch(
        self, *, at: float, game: Game | None = None, handicaps: Mapping[int, float] | None = None
    ) -> Game:
        """Start the next game, and return the last one. If that is not over, it counts for nobody.

        The bots, with what they have learnt, and the handicaps, round trips and `wins` all stay, by
        seat. So do the settings, and a pause.

        >>> from slapkit import Game, Leave, presets
        >>> host = Host(Game.deal(presets.ers(), 2), now=0.0)
        >>> host.submit(Leave(0), at=5.0)
        >>> host.rematch(at=9.0).winner
        1
        >>> host.wins, host.game.turn, host.news(0).game_number
        ((0, 1), 1, 1)

        Args:
            at: The time.
            game: A new game, for other rules or players. By default, the same rules are dealt to
                the same names, and the next seat plays first.
            handicaps: New handicaps, by seat, in place of all the old ones.
        """
        now, evening = self._play_time(at, "at"), self._evening
        old = self._arbiter.at(now).settled(inclusive=True)  # The winning move may have fallen due.
        feed = self._feed.for_the_next_game()
        if game is None:
            names, clockwise = old.game.names, evening.clockwise
            seed = None if evening.seed is None else f"{evening.seed}/game {feed.game_number}"
            game = Game.deal(
                old.game.rules, names, seed=seed, dealer=evening.first, clockwise=clockwise
            )
        elif check.instance(game, "the game", Game).log or game.over:
            raise InvalidValue(
                "a rematch needs a game that has not begun: deal one, or make a new Host"
            )
        # The tick runs on, so that a move that is still on its way from the old game is late.
        game = resumed(game.rules, game.state.evolve(tick=old.game.state.tick + 1), game.names)
        seats = len(game.names)
        fresh = Referee(game, now=0.0, handicaps=handicaps, timed=True)._arbiter
        arbiter = attrs.evolve(
            fresh,
            lag=(old.lag + fresh.lag)[:seats],
            handicaps=old.handicaps[:seats] if handicaps is None else fresh.handicaps,
            **{name: getattr(old, name) for name in _SETTINGS},
        )
        self._arbiter = old
        self._evening = Evening(
            seed=evening.seed,
            earlier_wins=self.wins[:seats],
            first=game.turn or 0,
            clockwise=game.state.clockwise,
            people=evening.people.intersection(range(seats)),
        )
        self._bots = {seat: bot for seat, bot in self._bots.items() if seat < seats}
        self._round_trips = {s: trips for s, trips in self._round_trips.items() if s < seats}
        self._schedule._ask_again(*self._schedule.seats)
        self._arbiter, self._feed, self._offset = arbiter, feed, self._offset + now
        self._adopt(arbiter)
        return old.game

    def set_bot(self, seat: int, bot: Bot | None, *, at: float) -> None:
        """Put a bot in a seat, as when a player loses the connection. `None` gives it back."""
        seat = seat_among(seat, len(self.game.names))
        as_bots([] if bot is None else [bot])
        self._play_time(at, "at")
        if seat not in self._schedule.seats:  # Its bot has raised, and must not raise again here.
            self._bots.pop(seat, None)
        self.advance(at)
        if bot is None:
            self._note_person(seat)
        if bot is not self._bots.get(seat):
            self._schedule._ask_again(seat)
            self._bots.pop(seat, None)
            if bot is not None:
                self._bots[seat] = bot
                self._round_trips.pop(seat, None)  # The person may come back on another connection.
        self._update_lag(seat)
        self._adopt(self._arbiter)

    def note_round_trip(self, seat: int, seconds: float) -> None:
        """Give one measurement of how long a message takes to reach a seat and come back.

        Measure when the seat connects, and then about once a second. In a race, the host makes up
        for the second longest of the last eight, so one slow measurement changes nothing.
        """
        seat = seat_among(seat, len(self.game.names))
        trips = (*self._round_trips.get(seat, ()), check.number(seconds, "a round trip", 0))
        self._round_trips[seat] = trips[-_ROUND_TRIPS_KEPT:]
        if seat not in self._bots:
            self._note_person(seat)
        self._update_lag(seat)

    def news(self, seat: int | None, cursor: object = None) -> News:
        """Return the table as a seat sees it, and what has happened since a cursor.

        It changes nothing. Its times are as of the last time that the host was given.

        Args:
            seat: Who is to be told. `None` is a spectator.
            cursor: The `cursor` of the last news that this client got. `None` asks for everything
                since the deal, and so does a cursor from before a `rematch`. If the host cannot go
                back that far, or the cursor is from another table, the news has only the present
                position, and its `missing` is true.
        """
        game, referee, arbiter = self.game, self.referee, self._arbiter
        view, found = game.view(seat), self._feed.since(cursor, game)
        updates = found or []
        cooling = [ends for seat, ends in arbiter.cooldowns if seat == view.seat and not game.over]
        turn_ends_at = arbiter.turn_ends_at
        return News(
            view=view,
            events=tuple(event for update in updates for event in update.events),
            races=tuple(race for update in updates for race in update.races),
            race=referee.race,
            cursor=self._feed.cursor(game),
            missing=found is None,
            paused=referee.paused,
            time_left=referee.time_left,
            cooldown=self._seconds_until(cooling[0]) if cooling else 0.0,
            played_for=tuple(each.played_for for each in updates if each.played_for is not None),
            turn_left=None if turn_ends_at is None else self._seconds_until(turn_ends_at),
            stand_ins=tuple(sorted(self._evening.people.intersection(self._bots))),
            game_number=self._feed.game_number,
            wins=self.wins,
        )

    def snapshot(self, *, log: bool = False) -> dict[str, Any]:
        """Return JSON-ready data that `restore` goes on from. It holds every hidden card.

        It has the position, the settings, the tally, the bots and the latest news, and does not
        grow as games go on. To have a bot of your own keep its memory, give it `getstate()`, which
        returns JSON-ready data, and `setstate(state)`.

        Args:
            log: Include this game's log, so that there is only one thing to store. The snapshot
                then grows with the game.
        """
        if check.flag(log, "log") and self.game._record.lacks_start:
            raise InvalidValue(
                "this host was restored without its log: pass it to restore as game="
            )
        stored = StoredHost(
            bots=store_bots(self._bots),
            news=self._feed.stored(self.game),
            offset=self._offset,
            tempo=self._last_tempo if callable(self._tempo) else self._tempo,
            round_trips=tuple(self._round_trips.items()),
            evening=self._evening,
            log=dumps(self.game) if log else None,
        )
        parts = {"referee": self.referee.snapshot(), "schedule": self._schedule._snapshot(None)}
        return HOST.sealed(stored) | parts

    @classmethod
    def restore(
        cls,
        snapshot: object,
        *,
        bots: Mapping[int, Bot] | None = None,
        game: Game | None = None,
        plugins: Iterable[Plugin] = (),
        now: float | None = None,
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
            game: The game with its log, if the snapshot has none. Without either, the log starts
                empty, so it holds just the entries that you have not stored yet.
            plugins: Your own parts that the rules may name.
            now: Go on from the moment of the snapshot, which is `now` on a new clock. Use it after
                a restart. Without it, the old clock goes on, and the time in between counts.

        Raises:
            InvalidValue: If the snapshot is damaged, or `game` is in another position.
        """
        host, now = object.__new__(cls), None if now is None else check.number(now, "now")
        with HOST.opened(snapshot, StoredHost) as stored:
            referee, schedule = map(cast("dict[str, Any]", snapshot).get, HOST.inner)
            if game is None and stored.log is not None:
                game = loads(stored.log, plugins=(plugins := as_plugins(plugins)))
            arbiter = Referee.restore(referee, game=game, plugins=plugins)._arbiter
            if arbiter.dealt_at is None:
                raise InvalidValue("its referee is not timed, so it is not a host's")
            host._arbiter, seats = with_old_cooldowns(arbiter, stored), len(arbiter.game.names)
            host._schedule = Schedule.restore(schedule, game=host.game)
            host._feed = Feed.restored(stored.news, host.game)
            host._offset = (
                check.number(stored.offset, "offset") if now is None else now - arbiter.now
            )
            host.tempo = host._last_tempo = stored.tempo
            host._round_trips, host._just_restored = dict(stored.round_trips), now is None
            for seat, trips in stored.round_trips:
                seconds_by_seat({seat: min(trips, default=-1)}, "a round trip", [0] * seats)
            with_bots = {seat_among(seat, seats) for bot in stored.bots for seat in bot.seats}
            if not with_bots >= host._schedule.seats:
                raise InvalidValue("its bots are not those that its schedule has plans for")
            host._evening = stored.evening or Evening(people=frozenset(range(seats)) - with_bots)
            host._bots = restore_bots(stored.bots, _as_bots_by_seat(bots, seats))
        return host

    def __repr__(self) -> str:
        return f"<Host at {self._arbiter.now:.1f} s{', paused' * self.paused}: {self.game!r}>"

    @property
    def _due(self) -> float | None:
        """When the referee or a bot acts next, in play time."""
        times = () if self.paused else (self.referee.deadline, self._schedule.deadline)
        return min((time for time in times if time is not None), default=None)

    def _seconds_until(self, time: float) -> float:
        return round(max(0.0, time - self._arbiter.now), 3)

    def _play_time(self, time: float, name: str) -> float:
        time, last = check.number(time, name) - self._offset, self._arbiter.now
        if self.paused:
            return last
        if time < last - _LONGEST_STEP_BACK:
            raise InvalidValue(
                f"{name} is {last - time:,.0f} seconds before the last time that the host was "
                "given: to change to a new clock, call pause() and then resume(now)"
            )
        return max(time, last)

    def _after_what_is_due(
        self, now: float, before_a_message: bool = False
    ) -> tuple[Arbiter, Schedule]:
        """Work out the referee's actions and the bots' plans up to now, and change nothing.

        Each action is ranked by when it was due, so a late call decides no race. But it happens
        now, so that people get their full time to see its card.
        """
        arbiter, schedule = self._arbiter.at(max(now, self._arbiter.now)), self._schedule
        while not arbiter.paused and (due := schedule.deadline) is not None and due <= now:
            if (held := arbiter.next_due()) is not None and held[0] <= due:
                arbiter = arbiter.released(held[1])
                continue
            schedule = schedule._draft() if schedule is self._schedule else schedule
            if (action := schedule.pop_due(due)) is not None:
                try:
                    arbiter = self._with_a_bots_action(arbiter, schedule, action, due)
                except IllegalAction:
                    # Ask it again, or it would try the same action for ever. Its mistake must not
                    # refuse a person's message, so then it is left for `advance` to raise.
                    (schedule if before_a_message else self._schedule)._ask_again(action.seat)
                    if not before_a_message:
                        raise
        return arbiter.settled(inclusive=not before_a_message), schedule

    def _with_a_bots_action(
        self, arbiter: Arbiter, schedule: Schedule, action: Action, due: float
    ) -> Arbiter:
        game, seat = arbiter.game, action.seat
        is_slap, before = isinstance(action, Slap), self.game
        if not is_slap and (game.state.tick, game.moves) != (before.state.tick, before.moves):
            return arbiter  # The game has moved on since it chose. It will be asked again.
        after = arbiter.receive(action, None, due, stand_in=seat in self._evening.people)
        if after is arbiter and seat == game.turn and seat not in schedule._plans.by_seat:
            schedule._ask_again(seat)  # Its action was dropped, so it still has its turn to take.
        return after

    def _adopt(
        self,
        arbiter: Arbiter,
        schedule: Schedule | None = None,
        *quietly: type[Exception],
    ) -> None:
        """Take on what has been worked out, and show the bots anything that is new."""
        game, schedule = arbiter.game, schedule or self._schedule
        is_new = schedule._game is not game or schedule.seats != self._bots.keys()
        if is_new and callable(self._tempo):
            self._last_tempo = check.number(self._tempo(game), "tempo", 0)
        if game is not self.game:
            self._feed.add_races(game, arbiter.races)
        self._arbiter, self._schedule, self._just_restored = arbiter, schedule, False
        if is_new:
            tempo = self._last_tempo if callable(self._tempo) else self._tempo
            with suppress(*quietly):
                schedule.update(
                    game, self._bots, now=max(arbiter.now, arbiter.showing.at), tempo=tempo
                )

    def _note_person(self, seat: int) -> None:
        if seat not in (people := self._evening.people):
            self._evening = attrs.evolve(self._evening, people=people | {seat})

    def _update_lag(self, seat: int) -> None:
        # Add no margin, because a client that lies would gain it.
        trips = [] if seat in self._bots else sorted(self._round_trips.get(seat, ()))
        allowance = trips[-2] if len(trips) > 2 else max(trips, default=0.0)
        self._arbiter = self.referee.with_lag({seat: allowance})._arbiter


def _as_bots_by_seat(bots: Mapping[int, Bot] | None, seats: int) -> dict[int, Bot]:
    if bots is None:
        return {}
    check.instance(bots, "bots", Mapping, "give them by seat, as in {1: HumanLike()}")  # type: ignore[type-abstract]
    return dict(
        zip([seat_among(seat, seats) for seat in bots], as_bots(bots.values()), strict=True)
    )


def _as_wins_by_seat(wins: Mapping[int, int] | None, seats: int) -> tuple[int, ...]:
    if wins is None:
        return ()
    check.instance(wins, "wins", Mapping, "give them by seat, as in {1: 2}")  # type: ignore[type-abstract]
    given = {seat_among(seat, seats): check.whole(won, "wins") for seat, won in wins.items()}
    return tuple(given.get(seat, 0) for seat in range(seats))
