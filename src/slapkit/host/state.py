"""All that a host knows, as one immutable value, and how each call changes it.

The referee and the bots' plans run on *play time*: the seconds of play since the deal. That is the
caller's time minus `offset`. So a pause only has to change `offset` when it ends.
"""

import math
from collections.abc import Callable, Mapping
from typing import TypeAlias

import attrs

from slapkit._support.checks import check
from slapkit._support.frozen import quick_evolver
from slapkit.actions import Action, Join, Slap
from slapkit.bots import Bot
from slapkit.errors import IllegalAction, InvalidValue
from slapkit.game import Game, resumed
from slapkit.host.bot_plans import BotPlans, Question
from slapkit.host.news import Feed
from slapkit.referee import Referee, arbiter_of
from slapkit.referee.arbitration import Arbiter
from slapkit.rules import Rules

Tempo: TypeAlias = float | Callable[[Game], float]

_PLAY_AFTER_IN_A_TIMED_GAME = 10.0
_ROUND_TRIPS_KEPT = 8
_LONGEST_STEP_BACK = 60.0
_SETTINGS = ("paused", "max_lag", "collect_after", "slap_window", "show_delay", "cooldown")


@attrs.frozen(kw_only=True)
class Evening:
    """What lasts from one game to the next at a table.

    Attributes:
        seed: The host's seed, for repeatable deals.
        earlier_wins: The games that each seat won before this one.
        first: The seat that played first in this game.
        clockwise: The direction that this game began in.
        people: The seats that a person has had. A bot in one of them is a stand-in.
        auto_play_after: Whether each game's rules decide `play_after`.
    """

    seed: str | None = None
    earlier_wins: tuple[int, ...] = ()
    first: int = 0
    clockwise: bool = True
    people: frozenset[int] = frozenset()
    auto_play_after: bool = False


def usual_play_after(rules: Rules) -> float | None:
    """Under a time limit, the player who is ahead must not be able to win by sitting still."""
    return None if rules.time_limit is None else _PLAY_AFTER_IN_A_TIMED_GAME


@attrs.frozen(kw_only=True, eq=False, weakref_slot=False)
class HostState:
    """A host at one moment. Each method returns a new one, and only `with_bots_asked` calls a bot.

    Attributes:
        offset: The caller's time minus play time.
        last_tempo: What `tempo` last gave, if it is a function.
        question: The latest question for the bots, if some have not answered it.
        just_restored: Whether it has been given no time since it was restored.
        errors: What bots did wrong during the current call, for the host to raise or to log.
    """

    arbiter: Arbiter
    offset: float
    evening: Evening
    feed: Feed
    bots: Mapping[int, Bot]
    plans: BotPlans
    tempo: Tempo
    last_tempo: float = 1.0
    question: Question | None = None
    round_trips: Mapping[int, tuple[float, ...]] = attrs.Factory(dict)
    just_restored: bool = False
    errors: tuple[Exception, ...] = ()

    @property
    def game(self) -> Game:
        """The game so far."""
        return self.arbiter.game

    @property
    def wins(self) -> tuple[int, ...]:
        """The games that each seat has won, this one included."""
        game, seats = self.game, range(len(self.game.names))
        earlier = self.evening.earlier_wins + (0,) * len(seats)
        return tuple([earlier[seat] + (seat == game.winner) for seat in seats])

    @property
    def due(self) -> float | None:
        """When the referee or a bot acts next, in play time."""
        times = () if self.arbiter.paused else (self.arbiter.deadline, self.plans.deadline)
        return min((time for time in times if time is not None), default=None)

    @property
    def deadline(self) -> float | None:
        """When something is due, or a bot is to be asked again, on the caller's clock."""
        times = [self.due]
        if not self.arbiter.paused:
            times.append(self.question.retry_at if self.question else None)
            times.append(self.arbiter.now if self.plans.is_behind(self.game, self.bots) else None)
        if (due := min((time for time in times if time is not None), default=None)) is None:
            return None
        deadline = due + self.offset
        while deadline - self.offset < due:  # Rounding must not make `advance` come too early.
            deadline = math.nextafter(deadline, math.inf)
        return deadline

    def play_time(self, time: float, name: str) -> float:
        """Check a time on the caller's clock, and convert it. Play time never runs backwards."""
        time, last = check.number(time, name) - self.offset, self.arbiter.now
        if self.arbiter.paused:
            return last
        if time < last - _LONGEST_STEP_BACK:
            raise InvalidValue(
                f"{name} is {last - time:,.0f} seconds before the last time that the host was "
                "given: to change to a new clock, call pause() and then resume(now)"
            )
        return max(time, last)

    def with_arbiter(self, arbiter: Arbiter, **changes: object) -> "HostState":
        """Take on what the referee has decided."""
        feed = self.feed
        if arbiter.races and arbiter.game is not self.game:
            feed = feed.with_races(arbiter.game, arbiter.races[len(self.arbiter.races) :])
        return changed(self, arbiter=arbiter, feed=feed, just_restored=False, **changes)

    def at(self, now: float) -> "HostState":
        """Move the clock on, and do nothing else."""
        return self.with_arbiter(self.arbiter.at(max(now, self.arbiter.now)))

    def after_what_is_due(self, *, inclusive: bool = True) -> "HostState":
        """Make the referee's actions and the bots' planned ones, up to now.

        Each action is ranked by when it was due, so a late call decides no race. But it happens
        now, so that people get their full time to see its card. Without `inclusive`, the referee's
        actions for this very instant wait, as a message that has just arrived may beat them.
        """
        arbiter, plans, errors = self.arbiter, self.plans, self.errors
        while not arbiter.paused and (due := plans.deadline) is not None and due <= arbiter.now:
            if (held := arbiter.next_due()) is not None and held[0] <= due:
                arbiter = arbiter.released(held[1])
                continue
            plans = plans.draft() if plans is self.plans else plans
            if (action := plans.pop_due(due)) is not None:
                try:
                    arbiter = self._with_a_bots_action(arbiter, plans, action, due)
                except IllegalAction as error:
                    plans.drop(action.seat)
                    errors += (error,)
        return self.with_arbiter(arbiter.settled(inclusive=inclusive), plans=plans, errors=errors)

    def _with_a_bots_action(
        self, arbiter: Arbiter, plans: BotPlans, action: Action, due: float
    ) -> Arbiter:
        game, seat = arbiter.game, action.seat
        is_slap, before = isinstance(action, Slap), self.game
        if not is_slap and (game.state.tick, game.moves) != (before.state.tick, before.moves):
            return arbiter  # The game has moved on since it chose. It will be asked again.
        after = arbiter.receive(action, None, due, stand_in=seat in self.evening.people)
        if after is arbiter and seat == game.turn and not plans.has_plan(seat):
            plans.drop(seat)  # Its action was dropped, so it still has its turn to take.
        return after

    def with_action(
        self, action: Action, reaction: float | None, arrived: float, note: str | None
    ) -> "HostState":
        """Give the referee an action that no bot made."""
        state = self.with_arbiter(self.arbiter.receive(action, reaction, arrived, note=note))
        return state if isinstance(action, Join) else state._with_person(action.seat)

    def settled(self) -> "HostState":
        """Make the referee's actions that are due."""
        return self.with_arbiter(self.arbiter.settled(inclusive=True))

    def paused(self) -> "HostState":
        """Stop time."""
        return changed(self, arbiter=self.arbiter.changed(paused=True))

    def resumed(self, at: float) -> "HostState":
        """Go on from where time stopped, which is `at` on the caller's clock."""
        offset, arbiter = at - self.arbiter.now, self.arbiter
        arbiter = arbiter.after_a_pause(offset - self.offset) if arbiter.paused else arbiter
        return self.with_arbiter(arbiter, offset=offset)

    def with_bot(self, seat: int, bot: Bot | None) -> "HostState":
        """Put a bot in a seat or, with `None`, give the seat to a person."""
        if bot is self.bots.get(seat):
            return self._with_person(seat)
        bots = {each: self.bots[each] for each in self.bots if each != seat}
        (plans := self.plans.draft()).drop(seat)
        state = changed(self, bots=bots if bot is None else bots | {seat: bot}, plans=plans)
        # The person may come back on another connection, so a bot wipes the round trips.
        return state.with_round_trips(seat, self.round_trips.get(seat, ()) if bot is None else ())

    def with_round_trips(self, seat: int, trips: tuple[float, ...]) -> "HostState":
        """Set a seat's latest round trips, and the lag that the referee makes up for."""
        trips, arbiter = trips[-_ROUND_TRIPS_KEPT:], self.arbiter
        counted = [] if seat in self.bots else sorted(trips)
        # Add no margin, because a client that lies would gain it.
        allowance = counted[-2] if len(counted) > 2 else max(counted, default=0.0)
        lag = (*arbiter.lag[:seat], min(allowance, arbiter.max_lag), *arbiter.lag[seat + 1 :])
        round_trips = {s: each for s, each in {**self.round_trips, seat: trips}.items() if each}
        state = changed(self, arbiter=arbiter.changed(lag=lag), round_trips=round_trips)
        return state._with_person(seat)

    def _with_person(self, seat: int) -> "HostState":
        if seat in self.bots or seat in (people := self.evening.people):
            return self
        return changed(self, evening=attrs.evolve(self.evening, people=people | {seat}))

    def with_next_game(
        self, game: Game | None, handicaps: Mapping[int, float] | None
    ) -> "HostState":
        """Start another game now, and keep all that lasts from one game to the next."""
        old, evening, feed = self.arbiter, self.evening, self.feed.for_the_next_game()
        if game is None:
            rules, names = old.game.rules, old.game.names
            seed = None if evening.seed is None else f"{evening.seed}/game {feed.game_number}"
            game = Game.deal(
                rules, names, seed=seed, dealer=evening.first, clockwise=evening.clockwise
            )
        elif check.instance(game, "the game", Game).log or game.over:
            raise InvalidValue(
                "a rematch needs a game that has not begun: deal one, or make a new Host"
            )
        # The tick runs on, so that a move that is still on its way from the old game is late.
        game = resumed(game.rules, game.state.evolve(tick=old.game.state.tick + 1), game.names)
        seats = len(game.names)
        fresh = arbiter_of(Referee(game, now=0.0, handicaps=handicaps, timed=True))
        (plans := self.plans.draft()).drop(*plans.seats)
        return HostState(
            arbiter=fresh.changed(
                lag=(old.lag + fresh.lag)[:seats],
                handicaps=old.handicaps[:seats] if handicaps is None else fresh.handicaps,
                play_after=usual_play_after(game.rules)
                if evening.auto_play_after
                else old.play_after,
                **{name: getattr(old, name) for name in _SETTINGS},
            ),
            offset=self.offset + old.now,
            evening=attrs.evolve(
                evening,
                earlier_wins=self.wins[:seats],
                first=game.turn or 0,
                clockwise=game.state.clockwise,
                people=evening.people.intersection(range(seats)),
            ),
            feed=feed,
            bots={seat: bot for seat, bot in self.bots.items() if seat < seats},
            plans=plans,
            tempo=self.tempo,
            last_tempo=self.last_tempo,
            round_trips={seat: trips for seat, trips in self.round_trips.items() if seat < seats},
        )

    def with_bots_asked(self, retry_after: float) -> "HostState":
        """Show the bots anything that is new, and ask again any that raised."""
        arbiter, question, errors = self.arbiter, self.question, self.errors
        if not (is_new := self.plans.is_behind(self.game, self.bots)) and question is None:
            return self
        plans, tempo = self.plans.draft(), self.last_tempo if callable(self.tempo) else self.tempo
        if is_new or question is None:
            unanswered = question.unanswered if question else frozenset()
            question = plans.new_question(max(arbiter.now, arbiter.showing.at))
            question = attrs.evolve(question, unanswered=unanswered) if unanswered else question
            if callable(self.tempo):
                try:
                    tempo = check.number(self.tempo(self.game), "tempo", 0)
                except Exception as error:
                    errors += (error,)
        plans.ask(self.game, self.bots, question, tempo)
        retry = Question(
            question.at, question.seed, frozenset(plans.errors), arbiter.now + retry_after
        )
        return changed(
            self,
            plans=plans,
            last_tempo=tempo,
            question=retry if plans.errors else None,
            errors=(*errors, *plans.errors.values()),
        )


changed = quick_evolver(HostState)
"""Returns a copy of a host's state with some fields changed."""
