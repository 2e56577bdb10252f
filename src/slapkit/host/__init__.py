"""`Host`: one object for a live game's referee, bots, pauses and news."""

import logging
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal, final

from slapkit._support.checks import check, seat_among
from slapkit.actions import Action, CallTime, Leave
from slapkit.bots import Bot
from slapkit.bots.protocol import as_bots, as_bots_by_seat
from slapkit.errors import InvalidValue
from slapkit.formats import Plugin
from slapkit.game import Game
from slapkit.host.bot_plans import BotPlans
from slapkit.host.news import Feed, News, read_message
from slapkit.host.snapshots import restored_state, stored_state
from slapkit.host.state import Evening, HostState, Tempo, changed, usual_play_after
from slapkit.referee import Referee, arbiter_of, checked_reaction, referee_of

__all__ = ["Host", "News"]

_RETRY_AFTER = 0.5  # When to ask again a bot whose exception `advance` has raised.
_FOLLOW_THROUGH = 0.3
_MOST_STEPS_IN_A_CALL = 100_000  # Bots with no delay could play an endless game in no time.

_logger = logging.getLogger("slapkit")


@final
class Host:
    """Runs live games at one table, between people and bots: fair races, deadlines and news.

    A host has no clock, thread or socket. You pass it each message with the time, in seconds, and
    call `advance` when its `deadline` comes. After either, send each seat its `news`.

    If a call raises an exception, it is safe to make the same call again. Only `advance` raises a
    bot's exception. The other calls have already succeeded when they ask the bots, so they log it.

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
        play_after: Play or collect for a seat that has done nothing for this many seconds. `None`
            waits. By default it is 10 if the rules have a `time_limit`, and otherwise `None`.
        slap_window: While there is a match, a play or a collect counts as taking at least this
            long. It stops a player from removing a match before the others have seen it.
        time_used: The seconds that have been played already, if the log does not say.
        handicaps: Seconds to add to each slap of some seats, to even the game.
        cooldown: After every wrong slap, drop that seat's slaps for this many seconds. By default,
            a seat sits out a few cards instead: one more than there are seats in the game. It
            does so after a wrong slap that cost nothing, and after its second or any later wrong
            slap since a pile was last won.
        tempo: Multiplies the bots' delays, so 2 is twice as slow. It may be a function of the game.
        show_delay: The seconds that your app takes to show a card. Bots' delays and people's
            reactions count from the end of that.
        wins: The games that some seats won before this one, if you keep logs and no snapshot.
    """

    _state: HostState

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
        play_after: float | Literal["auto"] | None = "auto",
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
            lag=lag,
            max_lag=max_lag,
            collect_after=collect_after,
            play_after=usual_play_after(game.rules) if play_after == "auto" else play_after,
            slap_window=slap_window,
            time_used=played,
            handicaps=handicaps,
            timed=True,
        )
        bots, earlier_wins = as_bots_by_seat(bots, seats), _as_wins_by_seat(wins, seats)
        state = HostState(
            arbiter=arbiter_of(referee).changed(
                cooldown=None if cooldown is None else check.number(cooldown, "cooldown", 0),
                show_delay=check.number(show_delay, "show_delay", 0),
            ),
            offset=check.number(now, "now") - played,
            evening=Evening(
                seed=None if seed is None else check.seed(seed),
                earlier_wins=earlier_wins,
                first=game.start.turn or 0,
                clockwise=game.start.clockwise,
                people=frozenset(range(seats)).difference(bots),
                auto_play_after=play_after == "auto",
            ),
            feed=Feed(game_number=sum(earlier_wins)),
            bots=bots,
            plans=BotPlans(seed=seed, follow_through=_FOLLOW_THROUGH),
            tempo=_as_tempo(tempo),
        )
        for seat, trip in enumerate(referee.lag):
            state = state.with_round_trips(seat, (trip,)) if trip else state
        self._state = state
        self._store(state)

    @property
    def game(self) -> Game:
        """The game so far, with a timed log. It holds every hidden card."""
        return self._state.game

    @property
    def referee(self) -> Referee:
        """The referee as it is now. Its times are seconds of play, like those in the log."""
        return referee_of(self._state.arbiter)

    @property
    def bots(self) -> dict[int, Bot]:
        """A copy of the table of bots, by seat. Change it with `set_bot`."""
        return dict(self._state.bots)

    @property
    def paused(self) -> bool:
        """Whether time has been stopped."""
        return self._state.arbiter.paused

    @property
    def wins(self) -> tuple[int, ...]:
        """The games that each seat has won at this table, this one included once it is over."""
        return self._state.wins

    @property
    def deadline(self) -> float | None:
        """When to call `advance` next, or `None` if nothing will happen until a person acts."""
        return self._state.deadline

    @property
    def tempo(self) -> Tempo:
        """Multiplies the bots' delays. Setting it does not change what they have already planned.

        A snapshot keeps only a function's last value, so set the function again after `restore`.
        """
        return self._state.tempo

    @tempo.setter
    def tempo(self, tempo: Tempo) -> None:
        self._state = changed(self._state, tempo=_as_tempo(tempo))

    def time_left(self, now: float) -> float | None:
        """Return the seconds until time is called, or `None` if the rules have no time limit."""
        arbiter = self._state.arbiter
        passed, left = self._state.play_time(now, "now") - arbiter.now, arbiter.time_left
        return left if left is None or self.game.over else max(0.0, left - passed)

    def turn_left(self, now: float) -> float | None:
        """Return the seconds until the host moves for the seat that has the turn, if it will."""
        now, ends_at = self._state.play_time(now, "now"), self._state.arbiter.turn_ends_at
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
        state = self._at(at)
        arrived = check.number(at, "at") - state.offset if self.paused else state.arbiter.now
        reaction = checked_reaction(state.arbiter, action, arrived, reaction, note)
        # A broken part must not keep a player at the table, or keep time from being called.
        attempt = _unless_it_raises if isinstance(action, Leave | CallTime) else _always
        state = attempt(partial(HostState.after_what_is_due, inclusive=False), state)
        self._store(attempt(HostState.settled, state.with_action(action, reaction, arrived, note)))

    def advance(self, now: float, *, catch_up: bool = False) -> None:
        """Do what is due: decide races, let bots act, and move for seats that take too long.

        Args:
            now: The time.
            catch_up: Do each thing at the moment when it fell due, as if you had called at every
                deadline. This is for a server with no timers. Without it, a late call plays a
                card now, and the next one after the usual delay, so that people see each card.
        """
        now, catch_up = self._state.play_time(now, "now"), check.flag(catch_up, "catch_up")
        self._ask_bots_again()
        for _ in range(_MOST_STEPS_IN_A_CALL):
            due = self._state.due
            until = min(due, now) if catch_up and due is not None else now
            self._store(self._state.at(until).after_what_is_due(), raising=True)
            if self._state.arbiter.now == now and ((due := self._state.due) is None or due > now):
                break

    def pause(self, at: float | None = None) -> None:
        """Do what is due, and then stop time for everything, until `resume`.

        Args:
            at: The time. The default is the last time that the host was given, which suits a host
                that has just been restored after a restart.
        """
        if at is None:
            self._store(self._state.paused())
        else:
            self._store(_unless_it_raises(HostState.after_what_is_due, self._at(at)).paused())

    def resume(self, at: float) -> None:
        """Go on from where the pause stopped. `at` may come from a new clock.

        If the game is not paused, this is the same as `advance`. But straight after `restore`, it
        goes on from the moment of the snapshot, so the time in between does not count.
        """
        at = check.number(at, "at")
        if self.paused or self._state.just_restored:
            self._ask_bots_again()
            self._store(self._state.at(self._state.arbiter.now).resumed(at).after_what_is_due())
        else:
            self.advance(at)

    def rematch(
        self, *, at: float, game: Game | None = None, handicaps: Mapping[int, float] | None = None
    ) -> Game:
        """Start the next game, and return the last one. If that is not over, nobody gets a win.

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
        old = _unless_it_raises(HostState.after_what_is_due, self._at(at))  # That may end it.
        self._store(old.with_next_game(game, handicaps))
        return old.game

    def set_bot(self, seat: int, bot: Bot | None, *, at: float) -> None:
        """Put a bot in a seat, as when a player loses the connection. `None` gives it back."""
        seat = seat_among(seat, len(self.game.names))
        as_bots([] if bot is None else [bot])
        state = _unless_it_raises(HostState.after_what_is_due, self._at(at))
        self._store(state.with_bot(seat, bot))

    def note_round_trip(self, seat: int, seconds: float) -> None:
        """Give one measurement of how long a message takes to reach a seat and come back.

        Measure when the seat connects, and then about once a second. In a race, the host makes up
        for the second longest of the last eight, so one slow measurement changes nothing.
        """
        seat = seat_among(seat, len(self.game.names))
        trips = (*self._state.round_trips.get(seat, ()), check.number(seconds, "a round trip", 0))
        self._state = self._state.with_round_trips(seat, trips)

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
        state = self._state
        game, arbiter, feed = state.game, state.arbiter, state.feed
        view, found = game.view(seat), feed.since(cursor, game)
        updates, cooled = found or [], None if game.over else view.seat

        def seconds_until(time: float) -> float:
            return round(max(0.0, time - arbiter.now), 3)

        return News(
            view=view,
            events=tuple([event for update in updates for event in update.events]),
            races=tuple([race for update in updates for race in update.races]),
            race=arbiter.result.race if arbiter.result else None,
            cursor=feed.cursor(game),
            missing=found is None,
            paused=arbiter.paused,
            time_left=arbiter.time_left,
            cooldown=next((seconds_until(at) for s, at in arbiter.cooldowns if s == cooled), 0.0),
            cooldown_cards=next((left for s, left in arbiter.sitting_out if s == cooled), 0),
            played_for=tuple([each.played_for for each in updates if each.played_for is not None]),
            turn_left=None if (at := arbiter.turn_ends_at) is None else seconds_until(at),
            stand_ins=tuple(sorted(state.evening.people.intersection(state.bots))),
            game_number=feed.game_number,
            wins=state.wins,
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
        return stored_state(self._state, check.flag(log, "log"))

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
        host._state = restored_state(snapshot, bots, game, plugins, now)
        return host

    def __repr__(self) -> str:
        return f"<Host at {self._state.arbiter.now:.1f} s{', paused' * self.paused}: {self.game!r}>"

    def _at(self, time: float) -> HostState:
        """Begin a call: return the state with its clock moved on to a time of the caller's."""
        now = self._state.play_time(time, "at")
        self._ask_bots_again()
        return self._state.at(now)

    def _ask_bots_again(self) -> None:
        """Let any bot that raised answer before the game moves on.

        If it raises again, it is asked once more as the call ends, and that error is reported.
        """
        if self._state.question:
            self._state = changed(self._state.with_bots_asked(0.0), errors=())

    def _store(self, state: HostState, *, raising: bool = False) -> None:
        """Make a call happen, in one assignment. Then ask the bots, and report their errors."""
        before, self._state = self._state, changed(state, errors=()) if state.errors else state
        try:
            state = state.with_bots_asked(_RETRY_AFTER if raising else 0.0)
        except Exception:  # A part raised while moves were replayed, before any bot saw them.
            self._state = before
            raise
        self._state = changed(state, errors=()) if state.errors else state
        for error in state.errors[raising:]:
            _logger.error("a bot went wrong, and will be asked again", exc_info=error)
        if raising and state.errors:
            raise state.errors[0]


def _always(step: Callable[[HostState], HostState], state: HostState) -> HostState:
    return step(state)


def _unless_it_raises(step: Callable[[HostState], HostState], state: HostState) -> HostState:
    try:
        return step(state)
    except Exception:
        _logger.exception("a part of the rules went wrong in a move that was due")
        return state


def _as_tempo(tempo: Tempo) -> Tempo:
    return tempo if callable(tempo) else check.number(tempo, "tempo", 0)


def _as_wins_by_seat(wins: Mapping[int, int] | None, seats: int) -> tuple[int, ...]:
    if wins is None:
        return ()
    check.instance(wins, "wins", Mapping, "give them by seat, as in {1: 2}")  # type: ignore[type-abstract]
    given = {seat_among(seat, seats): check.whole(won, "wins") for seat, won in wins.items()}
    return tuple(given.get(seat, 0) for seat in range(seats))
