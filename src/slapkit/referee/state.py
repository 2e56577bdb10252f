"""All that a referee knows apart from its game, and how each race went. Times are in seconds."""

import math
from bisect import insort
from collections.abc import Iterable
from operator import attrgetter
from typing import Self, TypeAlias

import attrs

from slapkit._support.frozen import OMIT_DEFAULT
from slapkit.actions import Action, Slap
from slapkit.errors import Reason
from slapkit.referee.cooldowns import CardsLeft


@attrs.frozen
class Timing:
    """One action in a race.

    Attributes:
        action: What the seat did.
        credited: The seconds that the referee takes it to have needed, from seeing the pile to
            acting.
        at: When the action arrived.
        reported: True if `credited` is what the client measured. False if it is an estimate,
            because the client gave no time, or gave one that its connection cannot explain.
        lag: How much longer than `credited` the action took to arrive.
        handicap: The seconds that were added to this slap to even the game.
        offset: If cards landed while the pile went on matching, the seconds from the first pile of
            the race to the one that this action was aimed at.
    """

    action: Action
    credited: float
    at: float
    reported: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    lag: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)
    handicap: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)
    offset: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)

    @property
    def total(self) -> float:
        """The time that decides the race: `offset + credited + handicap`. The lowest wins."""
        return self.offset + self.credited + self.handicap


@attrs.frozen
class Race:
    """The result of a race for a pile that matched.

    A slap that arrives after the race was decided is added when it arrives. So `margin` can be
    `None` at first, and have a value a moment later.

    Attributes:
        tick: The tick of the pile on which the race began.
        timings: Each seat's first action, the quickest first.
        loser: Under `Contest.LAST_TAKES` or in a duel, the seat that had to take the cards.
    """

    tick: int
    timings: tuple[Timing, ...]
    loser: int | None = attrs.field(default=None, metadata=OMIT_DEFAULT)

    @property
    def winner(self) -> int:
        """The seat that was quickest."""
        return self.timings[0].action.seat

    @property
    def slapped(self) -> bool:
        """Whether a slap came first. If not, the match was covered or collected first."""
        return isinstance(self.timings[0].action, Slap)

    @property
    def margin(self) -> float | None:
        """By how many seconds the winner beat the next slap, or `None` if no other came."""
        slaps = [timing for timing in self.timings[1:] if isinstance(timing.action, Slap)]
        return slaps[0].total - self.timings[0].total if slaps else None


LEAST_PAUSE = 0.001
"""The shortest `play_after`. At zero, the referee might go on making moves for ever."""

_MOST_SHORT_PAUSES = 8  # A snapshot must not grow.

Repeat: TypeAlias = tuple[int, str, Reason | None]
"""A seat, a kind of action, and why it was ignored, if it was. A second such action is dropped."""


@attrs.frozen
class Claim:
    """An action that is held back until no quicker one can still arrive.

    Attributes:
        timing: The action and its times.
        allowance_used: How long before its arrival the action counts as having been made. A
            handicap or the `slap_window` can make this negative.
        automatic: Whether the referee made it, for a seat that took too long.
        note: The text to keep with it in the log.
        stand_in: Whether a bot made it in a person's seat.
        key: Its seat and its kind.
        settles_seat: The seat, or `None` if it could still send an earlier slap.
    """

    timing: Timing
    allowance_used: float
    automatic: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    note: str | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    stand_in: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    # These are stored so that a race among hundreds of seats can be searched without Python calls.
    key: tuple[int, str] = attrs.field(init=False)
    settles_seat: int | None = attrs.field(init=False)

    @key.default
    def _key(self) -> tuple[int, str]:
        return self.timing.action.seat, self.timing.action.kind

    @settles_seat.default
    def _settles_seat(self) -> int | None:
        # A seat whose play was delayed by the `slap_window` could still slap before that play.
        delayed = not isinstance(self.timing.action, Slap) and self.allowance_used < self.timing.lag
        return None if delayed else self.seat

    @property
    def seat(self) -> int:
        """Who made it."""
        return self.timing.action.seat

    def with_timing(self, **changes: object) -> "Claim":
        """Return this claim with some of its timing changed."""
        return attrs.evolve(self, timing=attrs.evolve(self.timing, **changes))  # type: ignore[arg-type]


@attrs.frozen
class Showing:
    """A pile as the players were shown it. A foul during a race does not start a new showing.

    Attributes:
        at: When it was shown, or will be once the `show_delay` is over.
        first_tick: Its tick then.
        last_tick: Its latest tick.
        offset: The seconds from the first showing of its race to this one.
        spoilt_for: The seats whose slap at this pile does not count. That is because it would have
            been wrong on this pile, or on one that has been shown since.
    """

    at: float
    first_tick: int
    last_tick: int
    offset: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)
    spoilt_for: frozenset[int] = attrs.field(default=frozenset(), metadata=OMIT_DEFAULT)


def target_of(action: Action, showings: Iterable[Showing]) -> Showing | None:
    """Return the showing that an action was aimed at, if it is one of these."""
    seen = getattr(action, "seen", None)
    return next((s for s in showings if seen in range(s.first_tick, s.last_tick + 1)), None)


@attrs.frozen
class Result:
    """The latest race, which a slow slap can still be added to.

    Attributes:
        race: How it went.
        showing: Its last pile.
        stragglers: The seats that could have slapped, and have not been heard from.
        earlier: Its piles before the last.
    """

    race: Race
    showing: Showing
    stragglers: frozenset[int]
    earlier: tuple[Showing, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)

    def with_straggler(self, timing: Timing) -> "Result":
        """Add a slap that arrived after the race was decided."""
        race, timings = self.race, list(self.race.timings)
        # The seat's allowance may have grown since. A beaten slap must not look like the quicker.
        least = timings[-1 if timing.action.seat == race.loser else 0].total
        if timing.total < least:
            credited = least - timing.offset - timing.handicap
            timing = attrs.evolve(timing, credited=credited, reported=False)
        insort(timings, timing, lo=1, key=attrgetter("total"))
        race, stragglers = attrs.evolve(race, timings=tuple(timings)), self.stragglers
        return attrs.evolve(self, race=race, stragglers=stragglers - {timing.action.seat})


@attrs.frozen(kw_only=True)
class RefereeState:
    """A referee's settings, times and held actions.

    Attributes:
        showing: The pile on the table.
        turn_at: When the seat that has the turn was last given something to do.
        ends_at: When time is to be called.
        held: The actions that wait, the quickest first.
        ignored: The actions that have changed nothing on this pile, and need not be logged again.
        running: The actions that have been applied in a race that is still open.
        earlier: The piles before `showing` in the same race, oldest first.
        handicaps: The seconds added to each seat's slaps. Empty if there are none.
        dealt_at: The time that the log's times count from, or `None` if the log is not timed.
        show_delay: The seconds from playing a card to showing it.
        cooldown: The seconds of a cooldown after any wrong slap. `None` gives the usual cooldown,
            which is counted in cards, and follows only some wrong slaps.
        cooldowns: The seats that are in a cooldown of seconds, each with the time when it ends.
        sitting_out: The seats that are in the usual cooldown, each with the cards that are left.
        slapped_wrongly: The seats that have made a wrong slap since a pile was last won.
        short_pauses: When each recent pause began, and how long it was. Only a pause that is
            shorter than `max_lag` is kept, as a message can be on its way all through it.
    """

    now: float
    paused: bool
    lag: tuple[float, ...]
    max_lag: float
    collect_after: float | None
    play_after: float | None
    slap_window: float
    showing: Showing
    turn_at: float
    ends_at: float | None
    held: tuple[Claim, ...]
    ignored: frozenset[Repeat]
    running: tuple[Timing, ...]
    result: Result | None
    earlier: tuple[Showing, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    handicaps: tuple[float, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    dealt_at: float | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    show_delay: float = attrs.field(default=0.0, metadata=OMIT_DEFAULT)
    cooldown: float | None = attrs.field(default=0.0, metadata=OMIT_DEFAULT)
    cooldowns: tuple[tuple[int, float], ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    sitting_out: CardsLeft = attrs.field(default=(), metadata=OMIT_DEFAULT)
    slapped_wrongly: frozenset[int] = attrs.field(default=frozenset(), metadata=OMIT_DEFAULT)
    short_pauses: tuple[tuple[float, float], ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)

    @property
    def cooling(self) -> set[int]:
        """The seats that are in a cooldown of either kind."""
        return {seat for seat, _ in self.cooldowns + self.sitting_out}

    def after_a_pause(self, seconds: float) -> Self:
        """Start time again, after a pause of so many seconds on the caller's clock."""
        recent = [pause for pause in self.short_pauses if self.now - pause[0] <= self.max_lag]
        pauses = (*recent, (self.now, seconds)) if 0 <= seconds <= self.max_lag else ()
        return attrs.evolve(self, paused=False, short_pauses=pauses[-_MOST_SHORT_PAUSES:])

    def _without_pauses(self, seat: int, at: float) -> float:
        """Return when an action would have arrived but for the pauses that began on its way."""
        arrival = at
        for began, seconds in reversed(self.short_pauses):
            if (at := at + seconds) - began <= self.lag[seat] and began <= arrival:
                arrival = at
        return arrival

    def claim(self, action: Action, reaction: float | None, showing: Showing, at: float) -> Claim:
        """Time an action that arrived `at`. Believe `reaction` as far as the seat's lag allows."""
        at = self._without_pauses(seat := action.seat, at)
        elapsed = max(0.0, at - showing.at)
        least = max(0.0, elapsed - self.lag[seat])
        if reaction is None or reaction <= least:
            credited, lag = least, min(self.lag[seat], elapsed)
        else:
            credited = min(reaction, elapsed)
            lag = elapsed - credited
        reported = reaction is not None and math.isclose(credited, reaction, abs_tol=1e-6)
        handicapped = isinstance(action, Slap) and seat < len(self.handicaps)
        handicap = self.handicaps[seat] if handicapped else 0.0
        timing = Timing(action, credited, at, reported, lag, handicap, showing.offset)
        # A card cannot be covered before it has been shown.
        early = 0.0 if isinstance(action, Slap) else max(0.0, showing.at - at)
        return Claim(timing, lag - handicap - early)

    def after_the_window(self, claim: Claim) -> Claim:
        """Credit a play or a collect on a match with at least the `slap_window`."""
        short_by = self.slap_window - claim.timing.credited
        if isinstance(claim.timing.action, Slap) or short_by <= 0:
            return claim
        delayed = claim.with_timing(credited=self.slap_window, reported=False)
        return attrs.evolve(delayed, allowance_used=claim.allowance_used - short_by)

    def moved_to(self, now: float) -> Self:
        """Change to another clock, on which it is `now`. No time passes."""
        shift, result, latest = now - self.now, self.result, now + self.show_delay

        def shifted(*showings: Showing) -> tuple[Showing, ...]:
            return tuple([attrs.evolve(each, at=min(each.at + shift, latest)) for each in showings])

        if result is not None:
            (showing,) = shifted(result.showing)
            result = attrs.evolve(result, showing=showing, earlier=shifted(*result.earlier))
        return attrs.evolve(
            self,
            now=now,
            showing=shifted(self.showing)[0],
            earlier=shifted(*self.earlier),
            turn_at=min(self.turn_at + shift, latest),
            ends_at=None if self.ends_at is None else self.ends_at + shift,
            dealt_at=None if self.dealt_at is None else min(self.dealt_at + shift, now),
            held=tuple(claim.with_timing(at=claim.timing.at + shift) for claim in self.held),
            result=result,
            cooldowns=tuple((seat, ends + shift) for seat, ends in self.cooldowns),
            short_pauses=tuple((began + shift, seconds) for began, seconds in self.short_pauses),
        )
