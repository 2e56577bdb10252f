"""`Referee`: the public face of real-time play, and the checks on what it is given."""

from collections.abc import Mapping
from typing import final

import attrs

from slapkit._support.checks import check, seat_among
from slapkit._support.records import Immutable
from slapkit.actions import Action, Leave
from slapkit.errors import InvalidValue
from slapkit.game import Game
from slapkit.referee.clock import Clock
from slapkit.referee.race import Race


@final
@attrs.frozen(init=False, repr=False)
class Referee(Immutable):
    """Applies actions in the order that hands moved, not the order that messages arrived.

    It is immutable and has no clock, thread or socket: you pass times, in seconds, from any clock
    that never runs backwards. Here the slower link has the faster hand:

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
        lag: The round trip that each seat is allowed. A seat that is left out is allowed none.
        max_lag: The cap on any allowance, and so on what a lying client can gain.
        collect_after: Collect an owed pile for its seat after this pause.
        play_after: Play or collect for a seat that has stalled for this long.
    """

    _clock: Clock
    _max_lag: float

    def __init__(
        self,
        game: Game,
        *,
        now: float,
        lag: Mapping[int, float] | None = None,
        max_lag: float = 0.3,
        collect_after: float | None = None,
        play_after: float | None = None,
    ) -> None:
        seats = len(check.instance(game, "the game", Game).names)
        now, max_lag = check.number(now, "now"), check.number(max_lag, "max_lag", 0)
        if collect_after is not None:
            collect_after = check.number(collect_after, "collect_after", 0)
        if play_after is not None:
            # With no pause, play might never stop.
            play_after = check.number(play_after, "play_after", 0.001)
        clock = Clock(
            game=game,
            now=now,
            lag=_allowances((0.0,) * seats, {} if lag is None else lag, max_lag),
            collect_after=collect_after,
            play_after=play_after,
            shown_at=now,
            turn_at=now,
        )
        self.__attrs_init__(clock, max_lag)

    def submit(self, action: Action, *, at: float, reaction: float | None = None) -> "Referee":
        """Do what fell due before `at`, then take an action that arrived at that time.

        While the pile matches, the action is held until none still on its way could beat it.
        Otherwise it is applied at once.

        Args:
            action: A play, slap or collect with its `seen`, or a leave.
            at: When it arrived.
            reaction: The client's own measure of the time from showing the pile to acting. It is
                believed as far as the seat's allowance explains the rest of the elapsed time.

        Raises:
            IllegalAction: If the action could not happen at a table.
        """
        check.instance(action, "the action", Action, "use Play, Slap, Collect or Leave")
        if not isinstance(action, Leave) and getattr(action, "seen", None) is None:
            raise InvalidValue(
                "a referee needs seen on every play, slap and collect, to tell a late hand from a "
                "wrong one: pass the tick of the view that the player acted on"
            )
        if reaction is not None:
            reaction = check.number(reaction, "reaction")
        clock = self._at(at, "at").settled(inclusive=False)
        return self._with(clock.receive(action, reaction).settled(inclusive=True))

    def advance(self, now: float) -> "Referee":
        """Do whatever has fallen due by `now`."""
        return self._with(self._at(now, "now").settled(inclusive=True))

    def with_lag(self, lag: Mapping[int, float]) -> "Referee":
        """Change the allowances of some seats, keeping the others. `deadline` may move."""
        allowances = _allowances(self.lag, lag, self._max_lag)
        return self._with(attrs.evolve(self._clock, lag=allowances))

    @property
    def game(self) -> Game:
        """The game so far. Held actions are not in it yet."""
        return self._clock.game

    @property
    def deadline(self) -> float | None:
        """When to call `advance` next, or `None` if nothing is waiting."""
        due = self._clock.next_due()
        return None if due is None else max(due[0], self._clock.now)

    @property
    def race(self) -> Race | None:
        """How the latest race for a matching pile went, or `None` before the first."""
        return self._clock.race

    @property
    def now(self) -> float:
        """The latest time that this referee was given."""
        return self._clock.now

    @property
    def shown_at(self) -> float:
        """When the pile's current tick began, which elapsed times are counted from."""
        return self._clock.shown_at

    @property
    def lag(self) -> tuple[float, ...]:
        """Each seat's allowance, after the cap."""
        return self._clock.lag

    def _at(self, time: float, name: str) -> Clock:
        if (time := check.number(time, name)) < self.now:
            raise InvalidValue(
                f"time cannot run backwards, but {name} is {time} and the referee has been given "
                f"{self.now}: use one monotonic clock"
            )
        return attrs.evolve(self._clock, now=time)

    def _with(self, clock: Clock) -> "Referee":
        referee = object.__new__(Referee)
        referee.__attrs_init__(clock, self._max_lag)
        return referee

    def __repr__(self) -> str:
        return f"<Referee at {self.now}, holding {len(self._clock.held)}: {self.game!r}>"


def _allowances(
    before: tuple[float, ...], lag: Mapping[int, float], max_lag: float
) -> tuple[float, ...]:
    check.instance(lag, "lag", Mapping, "give seconds by seat, as in {0: 0.05}")  # type: ignore[type-abstract]
    allowances = list(before)
    for seat, seconds in lag.items():
        allowances[seat_among(seat, len(before))] = min(check.number(seconds, "lag", 0), max_lag)
    return tuple(allowances)
