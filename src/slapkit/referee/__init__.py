"""`Referee`: settling races for the pile fairly, whatever each seat's connection."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, final

import attrs

from slapkit._support.checks import check, seconds_by_seat
from slapkit._support.frozen import Immutable
from slapkit.actions import Action
from slapkit.errors import IllegalAction, InvalidValue, Reason
from slapkit.game import Game, marked
from slapkit.limits import MAX_MESSAGE
from slapkit.referee.arbitration import RACING, Arbiter
from slapkit.referee.state import LEAST_PAUSE, Race, Showing, Timing

if TYPE_CHECKING:
    from slapkit.formats import Plugin


__all__ = ["Race", "Referee", "Timing"]


@final
@attrs.frozen(init=False, repr=False)
class Referee(Immutable):
    """Applies actions in the order that players made them, not the order that they arrived.

    A `Host` has a referee inside it, and is simpler to use. A referee is immutable and has no
    clock, thread or socket: you pass times, in seconds, from any clock that never runs backwards.
    Here the player with the slower connection reacts sooner, and wins:

    >>> from slapkit import Game, Slap, presets
    >>> game = Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"]).play(0).play(1)
    >>> referee = Referee(game, now=0.0, lag={0: 0.02, 1: 0.25})
    >>> referee = referee.submit(Slap(0, seen=2), at=0.32, reaction=0.30)
    >>> referee = referee.submit(Slap(1, seen=2), at=0.50, reaction=0.27)
    >>> referee.race.winner, round(referee.race.margin, 3)
    (1, 0.03)

    Args:
        game: The game to run. Its pile counts as shown at `now`.
        now: The time.
        lag: Each seat's *allowance*: the longest that a message may take to reach it and come
            back. It can be at most `max_lag`. A seat that is left out has none.
        max_lag: The largest allowance. It limits what a client can gain by lying.
        collect_after: Collect an owed pile for its seat after this many seconds.
        play_after: Play or collect for a seat that has done nothing for this many seconds.
        slap_window: While there is a match, a play or a collect counts as taking at least this
            long. It stops a player from removing a match before the others have seen it.
        time_used: The seconds that have been played already, which count towards `time_limit`.
        handicaps: Seconds to add to each slap of some seats, to even the game.
        timed: Keep the time of each action in the game's log, as a `Host` does.
    """

    _arbiter: Arbiter

    def __init__(
        self,
        game: Game,
        *,
        now: float,
        lag: Mapping[int, float] | None = None,
        max_lag: float = 0.3,
        collect_after: float | None = None,
        play_after: float | None = None,
        slap_window: float = 0.0,
        time_used: float = 0.0,
        handicaps: Mapping[int, float] | None = None,
        timed: bool = False,
    ) -> None:
        seats = len(check.instance(game, "the game", Game).names)
        now, max_lag = check.number(now, "now"), check.number(max_lag, "max_lag", 0)
        if collect_after is not None:
            collect_after = check.number(collect_after, "collect_after", 0)
        if play_after is not None:
            play_after = check.number(play_after, "play_after", LEAST_PAUSE)
        time_used, limit = check.number(time_used, "time_used", 0), game.rules.time_limit
        if limit is not None and game.state.time_called:  # It may have been called early.
            limit = min(limit, time_used)
        lags = seconds_by_seat({} if lag is None else lag, "lag", [0.0] * seats)
        if (longest := max(lags)) > max_lag:
            raise InvalidValue(
                f"the lag of seat {lags.index(longest)} is {longest:g} seconds, but max_lag is "
                f"{max_lag:g}: raise max_lag to make up for it, or pass no more"
            )
        arbiter = Arbiter(
            game=marked(game, timed=True) if check.flag(timed, "timed") else game,
            now=now,
            paused=False,
            lag=lags,
            max_lag=max_lag,
            collect_after=collect_after,
            play_after=play_after,
            slap_window=check.number(slap_window, "slap_window", 0),
            showing=Showing(now, game.state.tick, game.state.tick),
            turn_at=now,
            ends_at=None if limit is None else now + limit - time_used,
            held=(),
            ignored=frozenset(),
            running=(),
            result=None,
            handicaps=()
            if handicaps is None
            else seconds_by_seat(handicaps, "handicaps", [0.0] * seats),
            dealt_at=now - time_used if timed else None,
        )
        self.__attrs_init__(arbiter)

    def submit(
        self, action: Action, *, at: float, reaction: float | None = None, note: str | None = None
    ) -> "Referee":
        """Do what fell due before `at`, then take an action that arrived at that time.

        While the pile matches, the action is held until no quicker one can still be on its way.
        Otherwise it is applied at once. A slap that was aimed at an earlier pile still counts, if
        it would have been good on that pile and on every pile since.

        Args:
            action: A play, slap or collect with its `seen`, a leave, or one of the host's
                actions, which are never held.
            at: When it arrived.
            reaction: The client's own measure of the time from showing the pile to acting. It is
                believed as far as the seat's allowance explains the rest of the elapsed time.
            note: Text to keep with the action in a timed log.

        Raises:
            IllegalAction: If the action could not happen at a table, or is a play, slap or
                collect during a pause. One that was already on its way in a race is held.
        """
        at, arbiter = check.number(at, "at"), self._arbiter
        reaction = checked_reaction(arbiter, action, at, reaction, note)
        arbiter = self._at(at, "at").settled(inclusive=False)
        return referee_of(arbiter.receive(action, reaction, at, note=note).settled(inclusive=True))

    def advance(self, now: float) -> "Referee":
        """Do whatever has fallen due by `now`."""
        return referee_of(self._at(now, "now").settled(inclusive=True))

    def with_lag(self, lag: Mapping[int, float]) -> "Referee":
        """Change the allowances of some seats, keeping the others. `deadline` may move.

        These are measurements, so one that is above `max_lag` counts as `max_lag`.
        """
        most = self._arbiter.max_lag
        allowances = tuple([min(each, most) for each in seconds_by_seat(lag, "lag", self.lag)])
        return referee_of(attrs.evolve(self._arbiter, lag=allowances, races=()))

    def pause(self, at: float) -> "Referee":
        """Do what has fallen due by `at`, and then stop time. Held actions go on waiting.

        >>> from slapkit import Game, presets
        >>> referee = Referee(Game.deal(presets.ers(), 2), now=0.0, play_after=10).pause(4.0)
        >>> referee.deadline, referee.resume(500.0).deadline
        (None, 506.0)
        """
        return referee_of(attrs.evolve(self._at(at, "at").settled(inclusive=True), paused=True))

    def resume(self, at: float) -> "Referee":
        """Start time again where it stopped. `at` may come from a new clock.

        If the referee is not paused, this is `advance`.
        """
        at, arbiter = check.number(at, "at"), self._arbiter
        if self.paused:
            arbiter = arbiter.after_a_pause(at - self.now).moved_to(at)
        return referee_of(referee_of(arbiter)._at(at, "at").settled(inclusive=True))

    def snapshot(self) -> dict[str, Any]:
        """Return JSON-ready data that `restore` goes on from. It holds every hidden card.

        It has the position and the race in progress but no history, so it does not grow.

        >>> from slapkit import Game, presets
        >>> referee = Referee(Game.deal(presets.ers(), 2).play(0), now=0.0)
        >>> again = Referee.restore(referee.snapshot())
        >>> again.game.state == referee.game.state, len(again.game.log)
        (True, 0)
        """
        from slapkit.referee.snapshots import snapshot_of  # Imported late: it is slow to load.

        return snapshot_of(self._arbiter)

    @classmethod
    def restore(
        cls, snapshot: object, *, game: Game | None = None, plugins: "Iterable[Plugin]" = ()
    ) -> "Referee":
        """Return the referee that a snapshot was taken of.

        Args:
            snapshot: What `snapshot` returned.
            game: The game with its history. Without it, the log starts empty.
            plugins: Your own parts that the rules may name.

        Raises:
            InvalidValue: If the snapshot is damaged, or `game` is in another position.
        """
        from slapkit.referee.snapshots import restored

        return referee_of(restored(snapshot, game, plugins))

    @property
    def game(self) -> Game:
        """The game so far. Held actions are not in it yet."""
        return self._arbiter.game

    @property
    def deadline(self) -> float | None:
        """When to call `advance` next, or `None` if nothing is waiting."""
        return self._arbiter.deadline

    @property
    def race(self) -> Race | None:
        """How the latest race for a matching pile went, or `None` before the first."""
        return self._arbiter.result.race if self._arbiter.result else None

    @property
    def races(self) -> tuple[Race, ...]:
        """The races that were settled by the call that returned this referee, in order.

        To get every race once, read this after each call.
        """
        return self._arbiter.races

    @property
    def paused(self) -> bool:
        """Whether time has been stopped."""
        return self._arbiter.paused

    @property
    def time_left(self) -> float | None:
        """The seconds from `now` until time is called, or `None` if the rules have no limit."""
        return self._arbiter.time_left

    @property
    def now(self) -> float:
        """The latest time that this referee was given, or when it was paused."""
        return self._arbiter.now

    @property
    def shown_at(self) -> float:
        """When the current pile was shown. Reactions to it are counted from then."""
        return self._arbiter.showing.at

    @property
    def lag(self) -> tuple[float, ...]:
        """Each seat's allowance, which is at most `max_lag`."""
        return self._arbiter.lag

    @property
    def handicaps(self) -> tuple[float, ...]:
        """The seconds that are added to each seat's slaps."""
        given = self._arbiter.handicaps
        return given + (0.0,) * (len(self.lag) - len(given))

    def _at(self, time: float, name: str) -> Arbiter:
        time = check.number(time, name)
        if self.paused:
            time = self.now
        if time < self.now:
            raise InvalidValue(
                f"time cannot run backwards, but {name} is {time} and the referee has been given "
                f"{self.now}: use one monotonic clock, or pause before you change clocks"
            )
        return self._arbiter.at(time)

    def __repr__(self) -> str:
        return f"<Referee at {self.now}, holding {len(self._arbiter.held)}: {self.game!r}>"


def checked_reaction(
    arbiter: Arbiter, action: Action, at: float, reaction: float | None, note: str | None
) -> float | None:
    """Refuse what `submit` cannot take, whatever the game says. Return `reaction` as a float."""
    check.instance(action, "the action", Action, "use Play, Slap, Collect or Leave")
    if isinstance(action, RACING) and action.seen is None:
        raise InvalidValue(
            "a referee needs seen on every play, slap and collect, to tell a late slap from a "
            "wrong one: pass the tick of the view that the player acted on"
        )
    if isinstance(action, RACING) and arbiter.paused and not arbiter.was_on_its_way(action, at):
        raise IllegalAction(Reason.PAUSED, "the game is paused: resume it first")
    for what, text in (("note", note), ("name", getattr(action, "name", None))):
        if text is not None and len(check.text(text, what)) > MAX_MESSAGE:
            raise InvalidValue(f"a {what} can be at most {MAX_MESSAGE:,} characters")
    if note is not None and arbiter.dealt_at is None:
        raise InvalidValue("only a timed log keeps notes: pass timed=True to the Referee")
    return None if reaction is None else check.number(reaction, "reaction")


def arbiter_of(referee: Referee) -> Arbiter:
    """Return all that a referee knows. A host works on that directly."""
    return referee._arbiter


def referee_of(arbiter: Arbiter) -> Referee:
    """Return the public face of an arbiter."""
    referee = object.__new__(Referee)
    referee.__attrs_init__(arbiter)
    return referee
