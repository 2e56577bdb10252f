"""What a referee knows, and the rules that move it on. Times are in seconds."""

from typing import TypeAlias

import attrs

from slapkit.actions import Action, Leave, Slap
from slapkit.errors import IllegalAction, Reason
from slapkit.events import Ignored
from slapkit.game import Game
from slapkit.referee.race import Race, Timing

Repeat: TypeAlias = tuple[int, str, Reason | None]


@attrs.frozen
class Claim:
    """An action that waits for its moment.

    Attributes:
        allowance_used: How much of its elapsed time was put down to lag.
    """

    timing: Timing
    allowance_used: float

    @property
    def seat(self) -> int:
        """Who made it."""
        return self.timing.action.seat


@attrs.frozen(kw_only=True)
class Clock:
    """A game, with the times and waiting actions that go with it.

    Attributes:
        shown_at: When the current tick began.
        turn_at: When the seat that has the turn was last given something to do.
        stragglers: The seats that could have slapped in the last race, and have not been heard
            from.
    """

    game: Game
    now: float
    lag: tuple[float, ...]
    collect_after: float | None
    play_after: float | None
    shown_at: float
    turn_at: float
    held: tuple[Claim, ...] = ()
    ignored: frozenset[Repeat] = frozenset()
    race: Race | None = None
    race_shown_at: float = 0.0
    stragglers: frozenset[int] = frozenset()

    def receive(self, action: Action, reaction: float | None) -> "Clock":
        """Take an action that arrives now: apply it, hold it or drop it."""
        after = self.game.apply(action)
        if isinstance(after.events[0], Ignored):
            return self._with_straggler(action, reaction)._moved_to(after, action)
        if isinstance(action, Leave):
            held = tuple(claim for claim in self.held if claim.seat != action.seat)
            return attrs.evolve(self, held=held)._moved_to(after, action)
        if not self.game.slappable:
            return self._moved_to(after, action)
        if any(_repeat(claim.timing.action) == _repeat(action) for claim in self.held):
            return self
        return attrs.evolve(self, held=(*self.held, self._claim(action, reaction, self.shown_at)))

    def settled(self, *, inclusive: bool) -> "Clock":
        """Do what fell due before now or, if `inclusive`, up to and at now."""
        clock = self
        while (due := clock.next_due()) is not None:
            time, claim = due
            if time > clock.now or (time == clock.now and not inclusive):
                break
            clock = clock._released(claim)
        return clock

    def next_due(self) -> tuple[float, Claim] | None:
        """Return the best waiting action, and the time when nothing on its way could beat it."""
        claims = (*self.held, *self._automatic())
        if not claims:
            return None
        best = min(claims, key=self._order)
        lags = [self.lag[seat] for seat in self._unheard_from()] if self.game.slappable else []
        return best.timing.at + (max(lags, default=0.0) - best.allowance_used), best

    def _claim(self, action: Action, reaction: float | None, shown_at: float) -> Claim:
        elapsed, lag = self.now - shown_at, self.lag[action.seat]
        least = max(0.0, elapsed - lag)
        if reaction is None or reaction <= least:
            return Claim(Timing(action, least, self.now), min(lag, elapsed))
        credited = min(reaction, elapsed)
        return Claim(Timing(action, credited, self.now), elapsed - credited)

    def _automatic(self) -> tuple[Claim, ...]:
        """Return the move that will be made for the seat that has the turn, unless it acts."""
        state = self.game.state
        pauses = [self.play_after, None if state.owed_to is None else self.collect_after]
        pause = min((pause for pause in pauses if pause is not None), default=None)
        if pause is None or self.game.over:
            return ()
        at = self.turn_at + pause
        move = self.game.moves[0].aimed_at(state.tick)
        return (Claim(Timing(move, at - self.shown_at, at), 0.0),)

    def _order(self, claim: Claim) -> tuple[float, int]:
        """Rank by credited time, then in playing order after the top card's player."""
        state = self.game.state
        turn = state.turn or 0
        order = state.seats_after(turn if state.top_player is None else state.top_player)
        place = -1 if state.top_player is None and claim.seat == turn else order.index(claim.seat)
        return claim.timing.credited, place

    def _unheard_from(self) -> set[int]:
        could_act = {*self.game.slappers, self.game.turn}
        heard = {claim.seat for claim in self.held}
        return {seat for seat in could_act if seat is not None} - heard

    def _released(self, claim: Claim) -> "Clock":
        """Apply one waiting action. If the pile stays as it was, the others wait on."""
        action = claim.timing.action
        rest = attrs.evolve(self, held=tuple(other for other in self.held if other is not claim))
        try:
            after = self.game.apply(action)
        except IllegalAction:  # An earlier action took the seat's last card, or ended the game.
            return rest
        if self.game.slappable and after.state.tick != self.game.state.tick:
            firsts = {claim.seat: claim.timing}
            for other in sorted(rest.held, key=self._order):
                firsts.setdefault(other.seat, other.timing)
            rest = attrs.evolve(
                rest,
                race=Race(self.game.state.tick, tuple(firsts.values())),
                race_shown_at=self.shown_at,
                stragglers=frozenset(self.game.slappers).difference(firsts),
            )
        return rest._moved_to(after, action)

    def _moved_to(self, game: Game, action: Action) -> "Clock":
        """Adopt the game that an action led to."""
        if isinstance(event := game.events[0], Ignored):
            if (repeat := _repeat(action, event.reason)) in self.ignored:
                return self
            return attrs.evolve(self, game=game, ignored=self.ignored | {repeat})
        before, after = self.game.state, game.state
        clock = attrs.evolve(self, game=game)
        if (after.tick, after.turn, after.owed_to) != (before.tick, before.turn, before.owed_to):
            clock = attrs.evolve(clock, turn_at=self.now)
        if after.tick != before.tick:
            clock = attrs.evolve(clock, shown_at=self.now, ignored=frozenset())
        if after.tick != before.tick or game.over:
            overtaken, clock = sorted(self.held, key=self._order), attrs.evolve(clock, held=())
            for claim in overtaken:
                if claim.seat not in after.gone:
                    clock = clock._released(claim)
        return clock

    def _with_straggler(self, action: Action, reaction: float | None) -> "Clock":
        """Add a slap to the race that it was too late for."""
        if self.race is None or action.seat not in self.stragglers:
            return self
        if not isinstance(action, Slap) or action.seen != self.race.tick:
            return self
        winner, *others = self.race.timings
        timing = self._claim(action, reaction, self.race_shown_at).timing
        # An allowance that has grown since must not make the loser look the quicker.
        others.append(attrs.evolve(timing, credited=max(timing.credited, winner.credited)))
        timings = (winner, *sorted(others, key=lambda each: each.credited))
        stragglers = self.stragglers - {action.seat}
        return attrs.evolve(self, race=Race(self.race.tick, timings), stragglers=stragglers)


def _repeat(action: Action, reason: Reason | None = None) -> Repeat:
    """Return what an action has in common with its repeats, however `seen` or `source` vary."""
    return action.seat, type(action).__name__, reason
