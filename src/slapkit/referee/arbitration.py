"""How a referee decides which actions wait, and when each is applied."""

from bisect import insort
from operator import attrgetter

import attrs

from slapkit.actions import Action, CallTime, Collect, Leave, Play, Slap
from slapkit.errors import IllegalAction, Reason
from slapkit.events import Fouled, Ignored, PileWon, Played, Taken
from slapkit.game import Game, still_racing, with_times
from slapkit.log import Entry
from slapkit.referee.state import Claim, Race, RefereeState, Result, Showing, Timing, target_of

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

    def receive(self, action: Action, reaction: float | None, note: str | None) -> "Arbiter":
        """Take an action that arrives now: apply it, hold it or drop it."""
        if (showing := self._still_good_for(action)) is not None:
            action = action.aimed_at(self.game.state.tick)
            if self._is_beaten_by_a_slap(action):
                return self
        after = self.game.apply(action)
        if isinstance(after.events[0], Ignored):
            arbiter, timing = self._with_straggler(action, reaction)
            return arbiter._with_ignored(self._logged(after, action, timing, note=note), action)
        if isinstance(action, Leave):
            held = tuple(claim for claim in self.held if claim.seat != action.seat)
            return attrs.evolve(self, held=held)._with_game(self._logged(after, action, note=note))
        if showing is None or not self.game.slappable or not isinstance(action, RACING):
            return self._with_game(self._logged(after, action, note=note))
        if (action.seat, action.kind) in map(attrgetter("key"), self.held):
            return self
        claim, queue = self.after_the_window(self.claim(action, reaction, showing)), list(self.held)
        insort(queue, claim if note is None else attrs.evolve(claim, note=note), key=self.order)
        return attrs.evolve(self, held=tuple(queue))

    def settled(self, *, inclusive: bool) -> "Arbiter":
        """Do what fell due before now or, if `inclusive`, up to and at now."""
        arbiter = self
        while (due := arbiter.next_due()) is not None:
            time, claim = due
            if time > arbiter.now or (time == arbiter.now and not inclusive):
                break
            arbiter = arbiter._released(claim)
        return arbiter

    def next_due(self) -> tuple[float, Claim] | None:
        """Return the next action to apply, and the time when nothing on its way could beat it."""
        if self.paused or (turn := self.game.turn) is None:
            return None
        due = []
        if claims := (*self.held[:1], *self._automatic()):
            best = min(claims, key=self.order)
            due.append((best.timing.at + (self._longest_wait(turn) - best.allowance_used), best))
        if self.ends_at is not None and not self.game.state.time_called:
            due.append((self.ends_at, Claim(Timing(CallTime(turn), 0.0, self.ends_at), 0.0)))
        return min(due, key=lambda each: each[0], default=None)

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
        state, showing = self.game.state, self.showing
        pauses = [self.play_after, None if state.owed_to is None else self.collect_after]
        if (pause := min((each for each in pauses if each is not None), default=None)) is None:
            return ()
        at, move = self.turn_at + pause, self.game.moves[0].aimed_at(state.tick)
        timing = Timing(move, max(0.0, at - showing.at), at, offset=showing.offset)
        claim = Claim(timing, 0.0, automatic=True)
        return (self.after_the_window(claim) if self.game.slappable else claim,)

    def _longest_wait(self, turn: int) -> float:
        """Return the largest lag among the seats whose action may still be on its way."""
        if not self.game.slappable:
            return 0.0
        unheard = {*self.game.slappers, turn}.difference(map(attrgetter("settles_seat"), self.held))
        return max(map(self.lag.__getitem__, unheard), default=0.0)

    def _is_beaten_by_a_slap(self, action: Action) -> bool:
        """Whether this is a play under `LAST_TAKES` that comes after the first slap."""
        racing = self.game.state.slapped != ()
        return racing and isinstance(action, Play) and action.seat < len(self.lag)

    def _released(self, claim: Claim) -> "Arbiter":
        """Apply the quickest waiting action. If the pile stays as it was, the others wait on."""
        action, timing = claim.timing.action, claim.timing
        rest = attrs.evolve(self, held=self.held[1:]) if self.held[:1] == (claim,) else self
        if self._is_beaten_by_a_slap(action):
            return rest
        try:
            after = self.game.apply(action)
        except IllegalAction:  # An earlier action took the seat's last card, or ended the game.
            return rest
        raced = isinstance(action, RACING) and not claim.automatic
        after = self._logged(after, action, timing if raced else None, claim.automatic, claim.note)
        if isinstance(after.events[0], Ignored):
            return rest._with_ignored(after, action)
        in_race = self.game.slappable and isinstance(action, RACING)
        fouled = isinstance(after.events[0], Fouled)
        return rest._with_game(after, timing if in_race and not fouled else None)

    def _logged(
        self,
        after: Game,
        action: Action,
        timing: Timing | None = None,
        automatic: bool = False,
        note: str | None = None,
    ) -> Game:
        """Add the times of the latest action to the log, if the log is timed."""
        if self.dealt_at is None:
            return after
        at = round(self.now - self.dealt_at, 3)
        entry = Entry(action, after.events, at=at, automatic=automatic, note=note)
        if timing is not None:
            reaction, lag = round(timing.credited, 3), round(timing.lag, 3)
            entry = attrs.evolve(entry, reaction=reaction, lag=lag, handicap=timing.handicap)
        return with_times(self.game, after, entry)

    def _with_ignored(self, game: Game, action: Action) -> "Arbiter":
        """Log an action that was ignored, unless the same has been logged on this pile."""
        reason: Reason | None = getattr(game.events[0], "reason", None)
        if (repeat := (action.seat, action.kind, reason)) in self.ignored:
            return self
        return attrs.evolve(self, game=game, ignored=self.ignored | {repeat})

    def _with_game(self, game: Game, timing: Timing | None = None) -> "Arbiter":
        """Adopt the game that an action led to. `timing` is given if it took part in a race."""
        before, after, kinds = self.game.state, game.state, set(map(type, game.events))
        lag, turn_at = self.lag + (0.0,) * (len(game.names) - len(self.lag)), self.turn_at
        if kinds & {Played, PileWon} or (after.turn, after.owed_to) != (
            before.turn,
            before.owed_to,
        ):
            turn_at = self.now
        running = self.running if timing is None else (*self.running, timing)
        arbiter = attrs.evolve(self, game=game, lag=lag, turn_at=turn_at, running=running)
        if after.top_player != before.top_player:  # That changes the order of ties.
            arbiter = attrs.evolve(arbiter, held=tuple(sorted(self.held, key=arbiter.order)))
        if after.tick == before.tick and not game.over:
            return arbiter
        if still_good := still_racing(self.game.slappers, game):
            return attrs.evolve(arbiter, running=self.running)._racing_on(
                still_good, Played in kinds
            )

        if running:
            result = self._result(game, running)
            arbiter = attrs.evolve(arbiter, result=result, races=(*self.races, result.race))
        if after.tick != before.tick:
            showing = Showing(self.now, after.tick, after.tick)
            arbiter = attrs.evolve(arbiter, showing=showing, earlier=(), ignored=frozenset())
        return attrs.evolve(arbiter, held=(), running=())._too_late(self.held)

    def _racing_on(self, still_good: set[int], new_card: bool) -> "Arbiter":
        """Keep a race open. The pile has changed, but some seats' slaps would be good on both."""
        tick, others = self.game.state.tick, frozenset(range(len(self.lag))) - still_good
        showings = [
            attrs.evolve(each, spoilt_for=each.spoilt_for | others)
            for each in (*self.earlier, self.showing)
        ]
        if new_card:
            showings.append(Showing(self.now, tick, tick, self.now - showings[0].at))
        *earlier, showing = showings
        del earlier[1 : 1 - _MOST_SHOWINGS]

        held, late = [], []
        for claim in self.held:
            action = claim.timing.action
            if claim.seat in still_good if isinstance(action, Slap) else not new_card:
                held.append(claim.with_timing(action=action.aimed_at(tick)))
            else:
                late.append(claim)
        arbiter = attrs.evolve(
            self,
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
                arbiter = arbiter._released(claim)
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
        self, action: Action, reaction: float | None
    ) -> tuple["Arbiter", Timing | None]:
        """If an action is a slap that was too late for the latest race, add it to that race."""
        result = self.result
        if result is None or not isinstance(action, Slap) or action.seat not in result.stragglers:
            return self, None
        if (showing := target_of(action, (*result.earlier, result.showing))) is None:
            return self, None
        timing = self.claim(action, reaction, showing).timing
        late = result.with_straggler(timing)
        races = tuple(late.race if race is result.race else race for race in self.races)
        return attrs.evolve(self, result=late, races=races), timing
