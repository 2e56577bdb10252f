"""How a referee decides which actions wait, and when each is applied."""

import math
from bisect import insort
from collections.abc import Iterator
from functools import partial
from operator import attrgetter, is_not
from typing import Any

import attrs

from slapkit._support.frozen import quick_evolver
from slapkit.actions import OVERTIME, Action, CallTime, Collect, Cooldown, Leave, Play, Slap
from slapkit.errors import IllegalAction, Reason
from slapkit.events import Fouled, Ignored, PileWon, Played, Taken, TimeCalled
from slapkit.game import Game, still_racing, with_times
from slapkit.log import Entry
from slapkit.referee.cooldowns import after_a_card, cards_to_sit_out, won_a_pile
from slapkit.referee.state import Claim, Race, RefereeState, Result, Showing, Timing, target_of
from slapkit.state import FoulKind

RACING = Play | Slap | Collect

_LOST = Taken.LOST_RACE, Taken.LOST_DUEL
# A pile could go on matching for ever, and a snapshot must not grow.
_MOST_SHOWINGS = 32


@attrs.frozen(kw_only=True)
class Arbiter(RefereeState):
    """A game together with its referee's state. Each method returns a new one.

    Attributes:
        races: The races that have been decided during the current call to the referee.
    """

    game: Game
    races: tuple[Race, ...] = attrs.field(default=(), eq=False)

    def changed(self, **changes: object) -> "Arbiter":
        """Return a copy with some fields changed."""
        return _changed(self, **changes)

    @property
    def deadline(self) -> float | None:
        """When the next action is due, or now if that has passed."""
        due = self.next_due()
        return None if due is None else max(due[0], self.now)

    @property
    def time_left(self) -> float | None:
        """The seconds until time is called, if the rules have a limit."""
        if self.ends_at is None:
            return None
        return 0.0 if self.game.state.time_called else max(0.0, self.ends_at - self.now)

    def at(self, now: float) -> "Arbiter":
        """Move the clock on, and do nothing else."""
        passed, game, ends_at = now - self.now, self.game, self.ends_at
        if not (passed or self.races):
            return self
        if ends_at is not None and game.over:  # The time that was left stays as it was.
            ends_at += passed
        return self.changed(now=now, ends_at=ends_at, races=())

    def receive(self, action: Action, reaction: float | None, at: float, **marks: Any) -> "Arbiter":
        """Take an action that arrived `at`: apply it, hold it or drop it. `marks` go in the log."""
        if isinstance(action, Slap) and action.seat in self.cooling:
            return self
        if (showing := self._still_good_for(action)) is not None:
            action = action.aimed_at(self.game.state.tick)
            if self._is_beaten_by_a_slap(action):
                return self
        after = self.game.apply(action)
        if isinstance(after.events[0], Ignored):
            arbiter, timing = self._with_straggler(action, reaction, at)
            return arbiter._with_applied(after, action, timing, **marks)
        if isinstance(action, Leave):
            held = tuple(claim for claim in self.held if claim.seat != action.seat)
            return self.changed(held=held)._with_applied(after, action, None, **marks)
        if showing is None or not self.game.slappable or not isinstance(action, RACING):
            return self._with_applied(after, action, None, **marks)
        if (action.seat, action.kind) in map(attrgetter("key"), self.held):
            return self
        claim = self.after_the_window(self.claim(action, reaction, showing, at))
        insort(queue := list(self.held), attrs.evolve(claim, **marks), key=self.order)
        return self.changed(held=tuple(queue))

    def was_on_its_way(self, action: Action, at: float) -> bool:
        """Whether an action that arrives in a pause is part of a race that the pause cut short."""
        game, seat = self.game, action.seat
        racing = seat in game.slappers if isinstance(action, Slap) else seat == game.turn
        in_time = racing and self.lag[seat] > 0 and 0 <= at - self.now <= self.lag[seat]
        return in_time and game.slappable and self._still_good_for(action) is not None

    def settled(self, *, inclusive: bool) -> "Arbiter":
        """Do what fell due before now or, if `inclusive`, up to and at now."""
        arbiter = self
        while (due := arbiter.next_due()) is not None:
            time, claim = due
            if time > arbiter.now or (time == arbiter.now and not inclusive):
                break
            arbiter = arbiter.released(claim)
        return arbiter

    def next_due(self) -> tuple[float, Claim] | None:
        """Return the next action to apply, and the time when nothing on its way could beat it."""
        if self.paused or (turn := self.game.turn) is None:
            return None
        due = []
        if (best := self._quickest()) is not None:
            due.append((best.timing.at + (self._longest_wait(turn) - best.allowance_used), best))
        for time, action in self._by_the_clock(turn):
            due.append((time, Claim(Timing(action, 0.0, time), 0.0)))
        return min(due, key=lambda each: each[0], default=None)

    @property
    def turn_ends_at(self) -> float | None:
        """When the seat that has the turn will have taken too long."""
        state = self.game.state
        waits = self.play_after, None if state.owed_to is None else self.collect_after
        wait = min((each for each in waits if each is not None), default=None)
        return None if wait is None or state.turn is None else self.turn_at + wait

    def _by_the_clock(self, turn: int) -> Iterator[tuple[float, Action]]:
        """Yield the referee's own actions, with their times: cooldowns, and calling time."""
        state, cooling = self.game.state, self.cooling
        for seat in sorted(state.cooling ^ cooling):
            yield -math.inf, Cooldown(seat, seat in cooling)
        for seat, ends in self.cooldowns:
            yield ends, Cooldown(seat, False)
        final = state.time_called
        if self.ends_at is not None and not (final and self.held):  # An open race is decided first.
            yield self.ends_at + OVERTIME * final, CallTime(turn, final=final)

    def _quickest(self) -> Claim | None:
        best = min((*self.held[:1], *self._automatic()), key=self.order, default=None)
        if best is None or isinstance(best.timing.action, Slap) or not self.handicaps:
            return best
        # A handicap ranks a slap only against other slaps, and not against a play or a collect.
        slaps = [claim for claim in self.held if isinstance(claim.timing.action, Slap)]
        unevened = [self.order(claim.with_timing(handicap=0.0)) for claim in slaps]
        return slaps[0] if slaps and min(unevened) < self.order(best) else best

    def order(self, claim: Claim) -> tuple[float, int]:
        """Rank a claim by its time. Ties go in playing order after the top card's player."""
        state = self.game.state
        step = 1 if state.clockwise else -1
        first = state.turn or 0 if state.top_player is None else state.top_player + step
        return claim.timing.total, (claim.seat - first) * step % len(state.hands)

    def _still_good_for(self, action: Action) -> Showing | None:
        """Return the pile that an action was aimed at, unless the action has come too late."""
        if not isinstance(action, Slap) or action.seen == self.game.state.tick:
            return target_of(action, [self.showing])
        showing = target_of(action, (*self.earlier, self.showing))
        return None if showing is None or action.seat in showing.spoilt_for else showing

    def _automatic(self) -> tuple[Claim, ...]:
        """Return the move that will be made for the seat that has the turn, unless it acts."""
        if (at := self.turn_ends_at) is None:
            return ()
        showing, move = self.showing, self.game.moves[0].aimed_at(self.game.state.tick)
        timing = Timing(move, max(0.0, at - showing.at), at, offset=showing.offset)
        claim = Claim(timing, 0.0, automatic=True)
        return (self.after_the_window(claim) if self.game.slappable else claim,)

    def _longest_wait(self, turn: int) -> float:
        """Return the largest lag among the seats whose action may still be on its way."""
        if not self.game.slappable:
            return self.lag[turn]
        unheard = {*self.game.slappers, turn}.difference(map(attrgetter("settles_seat"), self.held))
        return max(map(self.lag.__getitem__, unheard), default=0.0)

    def _is_beaten_by_a_slap(self, action: Action) -> bool:
        """Whether this is a play under `LAST_TAKES` that comes after the first slap."""
        racing = self.game.state.slapped != ()
        return racing and isinstance(action, Play) and action.seat < len(self.lag)

    def released(self, claim: Claim) -> "Arbiter":
        """Apply an action that is due. If the pile stays as it was, the others wait on."""
        action, timing = claim.timing.action, claim.timing
        rest = self.changed(held=tuple(filter(partial(is_not, claim), self.held)))
        if self._is_beaten_by_a_slap(action):
            return rest
        try:
            after = self.game.apply(action)
        except IllegalAction:  # An earlier action took the seat's last card, or ended the game.
            return rest
        racing = isinstance(action, RACING)
        return rest._with_applied(
            after,
            action,
            timing if racing and not claim.automatic else None,
            timing if racing and self.game.slappable else None,
            automatic=claim.automatic,
            note=claim.note,
            stand_in=claim.stand_in,
        )

    def _with_applied(
        self,
        after: Game,
        action: Action,
        logged: Timing | None,
        in_race: Timing | None = None,
        **marks: Any,
    ) -> "Arbiter":
        """Adopt the game after an action. Drop the action if it only repeats one that did nothing.

        The log gets the times in `logged`, and the open race gets those in `in_race`.
        """
        first, arbiter = after.events[0], self
        if self.dealt_at is not None:
            if logged is not None:
                reaction, lag = round(logged.credited, 3), round(logged.lag, 3)
                marks |= {"reaction": reaction, "lag": lag, "handicap": logged.handicap}
            entry = Entry(action, after.events, at=round(self.now - self.dealt_at, 3), **marks)
            after = with_times(self.game, after, entry)
        if not isinstance(first, Ignored | Fouled):
            return self._with_game(after, in_race)
        if isinstance(first, Fouled) and first.foul is FoulKind.WRONG_SLAP:
            arbiter = self._after_a_wrong_slap(after, first.seat)
        costless = arbiter.cooling == self.cooling and isinstance(action, RACING)
        if costless and after.state.position == self.game.state.position:
            reason: Reason | None = getattr(first, "reason", None)
            if (repeat := (action.seat, action.kind, reason)) in self.ignored:
                return self
            arbiter = arbiter.changed(ignored=self.ignored | {repeat})
        return arbiter._with_game(after)

    def _after_a_wrong_slap(self, after: Game, seat: int) -> "Arbiter":
        """Start a cooldown, if this wrong slap calls for one."""
        if self.cooldown is not None:
            started = ((seat, self.now + self.cooldown),) if self.cooldown else ()
            return self.changed(cooldowns=self.cooldowns + started)
        cards = cards_to_sit_out(self.game.state, after, seat, again=seat in self.slapped_wrongly)
        return self.changed(
            sitting_out=self.sitting_out + ((seat, cards),) * bool(cards),
            slapped_wrongly=self.slapped_wrongly | {seat},
        )

    def _with_game(self, game: Game, timing: Timing | None = None) -> "Arbiter":
        """Adopt the game that an action led to. `timing` is given if it took part in a race."""
        before, after, kinds = self.game.state, game.state, set(map(type, game.events))
        lag, turn_at = self.lag + (0.0,) * (len(game.names) - len(self.lag)), self.turn_at
        shown_at, ends_at = self.now + self.show_delay * (Played in kinds), self.ends_at
        if TimeCalled in kinds and ends_at is not None:
            ends_at = min(ends_at, self.now)  # Time may be called early.
        cooled = after.gone | before.cooling - after.cooling
        cooldowns = tuple([pair for pair in self.cooldowns if pair[0] not in cooled])
        sitting_out = tuple([pair for pair in self.sitting_out if pair[0] not in cooled])
        if kinds & {Played, PileWon} or (after.turn, after.owed_to) != (
            before.turn,
            before.owed_to,
        ):
            turn_at = shown_at
        running = self.running if timing is None else (*self.running, timing)
        arbiter = self.changed(
            game=game,
            lag=lag,
            turn_at=turn_at,
            running=running,
            ends_at=ends_at,
            cooldowns=cooldowns,
            sitting_out=after_a_card(sitting_out) if Played in kinds else sitting_out,
            slapped_wrongly=frozenset()
            if PileWon in kinds and won_a_pile(game)
            else self.slapped_wrongly,
        )
        if after.top_player != before.top_player:  # That changes the order of ties.
            arbiter = arbiter.changed(held=tuple(sorted(self.held, key=arbiter.order)))
        if after.tick == before.tick and (self.game.over or not game.over):
            return arbiter
        if still_good := still_racing(self.game.slappers, game):
            return arbiter.changed(running=self.running)._with_race_kept_open(
                still_good, Played in kinds
            )

        if running:
            result = self._result(game, running)
            arbiter = arbiter.changed(result=result, races=(*self.races, result.race))
        if after.tick != before.tick:
            showing = Showing(shown_at, after.tick, after.tick)
            arbiter = arbiter.changed(showing=showing, earlier=(), ignored=frozenset())
        return arbiter.changed(held=(), running=())._too_late(self.held)

    def _with_race_kept_open(self, still_good: set[int], new_card: bool) -> "Arbiter":
        """Keep a race open although the pile has changed.

        That happens when some seats' slaps were good on the old pile, and are good on the new one.
        """
        tick, others = self.game.state.tick, frozenset(range(len(self.lag))) - still_good
        showings = [
            attrs.evolve(each, spoilt_for=each.spoilt_for | others)
            for each in (*self.earlier, self.showing)
        ]
        if new_card:
            shown_at = self.now + self.show_delay
            showings.append(Showing(shown_at, tick, tick, max(0.0, shown_at - showings[0].at)))
        *earlier, showing = showings
        del earlier[1 : 1 - _MOST_SHOWINGS]

        held, late = [], []
        for claim in self.held:
            action = claim.timing.action
            if claim.seat in still_good if isinstance(action, Slap) else not new_card:
                held.append(claim.with_timing(action=action.aimed_at(tick)))
            else:
                late.append(claim)
        arbiter = self.changed(
            showing=attrs.evolve(showing, last_tick=tick),
            earlier=tuple(earlier),
            held=tuple(held),
            ignored=frozenset() if new_card else self.ignored,
        )
        return arbiter._too_late(tuple(late))

    def _too_late(self, claims: tuple[Claim, ...]) -> "Arbiter":
        """Apply actions that were overtaken, so that the log says that they were ignored."""
        arbiter = self
        for claim in claims:
            if claim.seat not in self.game.state.gone:
                arbiter = arbiter.released(claim)
        return arbiter

    def _result(self, after: Game, applied: tuple[Timing, ...]) -> Result:
        firsts: dict[int, Timing] = {}
        slappers = frozenset(self.game.slappers)
        # A slap by a seat that is not in the duel was never in the race.
        held = [c.timing for c in self.held if c.seat in slappers or c.key[1] != Slap.kind]
        for timing in (*applied, *held):
            firsts.setdefault(timing.action.seat, timing)
        lost = (e.seat for e in after.events if isinstance(e, PileWon) and e.how in _LOST)
        tick = (*self.earlier, self.showing)[0].first_tick
        race = Race(tick, tuple(firsts.values()), next(lost, None))
        return Result(race, self.showing, slappers.difference(firsts), self.earlier)

    def _with_straggler(
        self, action: Action, reaction: float | None, at: float
    ) -> tuple["Arbiter", Timing | None]:
        """If an action is a slap that was too late for the latest race, add it to that race."""
        result = self.result
        if result is None or not isinstance(action, Slap) or action.seat not in result.stragglers:
            return self, None
        if (showing := target_of(action, (*result.earlier, result.showing))) is None:
            return self, None
        timing = self.claim(action, reaction, showing, at).timing
        late = result.with_straggler(timing)
        races = tuple(late.race if race is result.race else race for race in self.races)
        return self.changed(result=late, races=races), timing


_changed = quick_evolver(Arbiter)
