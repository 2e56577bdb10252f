"""The referee's promises, under any rules and whatever arrives."""

import json
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from slapkit import IllegalAction, Referee, Slap, Taken, dumps, loads, testing
from slapkit import events as ev
from slapkit.patterns import OnTop
from tests.support.helpers import of_kind

MAX_LAG = 0.25
TIMES = st.sampled_from([0, 0.0625, 0.125, 0.25, 0.5])  # Exact in binary.


class Hosts(RuleBasedStateMachine):
    """Two hosts get the same calls. One keeps its referee, and the other keeps only text."""

    @initialize(
        game=testing.games(testing.rules(allow_own_piles=True), max_actions=10), data=st.data()
    )
    def start(self, game, data):
        if data.draw(st.booleans()) and not game.over:  # Races are what matter, so make many.
            rules = game.rules.evolve(pattern=game.rules.pattern | OnTop("red"))
            game = game.deal(rules, len(game.start.hands), seed=data.draw(st.integers(0, 9)))
        self.window, self.races, self.before = data.draw(TIMES), [], len(game.log)
        self.referee = Referee(
            game,
            now=0,
            lag={seat: min(data.draw(TIMES), MAX_LAG) for seat in range(len(game.names))},
            max_lag=MAX_LAG,
            collect_after=data.draw(st.none() | TIMES),
            play_after=data.draw(st.sampled_from([None, 0.5, 2])),
            slap_window=self.window,
            time_used=(game.rules.time_limit or 0) * 0.9375,
        )
        self.log, self.snapshot = dumps(game), json.dumps(self.referee.snapshot())

    def call(self, name, *arguments, **keywords):
        restored = Referee.restore(json.loads(self.snapshot))
        try:
            after = getattr(self.referee, name)(*arguments, **keywords)
        except IllegalAction:  # What fell due may have changed what is legal.
            return
        restored = getattr(restored, name)(*arguments, **keywords)
        assert (restored.races, restored.race) == (after.races, after.race)
        assert (restored.deadline, restored.time_left) == (after.deadline, after.time_left)
        assert after.game.continues(self.referee.game)
        self.referee, self.snapshot = after, json.dumps(restored.snapshot())
        self.log += dumps(restored.game, since=0)
        self.races += after.races

    @rule(
        data=st.data(), wait=TIMES, reaction=st.none() | TIMES, stale=st.sampled_from([0, 0, 0, 1])
    )
    def submit(self, data, wait, reaction, stale):
        game = self.referee.game
        choices = [testing.actions(game)]
        choices += [st.sampled_from([*map(Slap, game.slappers), *game.moves])] * (not game.over)
        action = data.draw(st.one_of(choices[::-1])).aimed_at(max(0, game.state.tick - stale))
        self.call("submit", action, at=self.referee.now + wait, reaction=reaction)

    @precondition(lambda self: self.referee.game.slappers)
    @rule(data=st.data(), wait=TIMES, reaction=TIMES)
    def slap(self, data, wait, reaction):
        game = self.referee.game
        slap = Slap(data.draw(st.sampled_from(game.slappers)), seen=game.state.tick)
        self.call("submit", slap, at=self.referee.now + wait, reaction=reaction)

    @rule(wait=TIMES)
    def advance(self, wait):
        self.call("advance", self.referee.now + wait)

    @rule(lag=TIMES)
    def change_lag(self, lag):
        self.call("with_lag", {0: lag})

    @rule(clock=st.sampled_from([-64, 0, 1024]))
    def pause_and_resume_on_a_new_clock(self, clock):
        self.call("pause", self.referee.now)
        paused = self.referee
        self.call("advance", paused.now + 100)
        assert (self.referee.game, self.referee.deadline) == (paused.game, None)
        self.call("resume", clock)
        assert self.referee.time_left == paused.time_left

    @invariant()
    def the_stored_log_is_that_of_the_unbroken_game(self):
        assert self.log == dumps(self.referee.game)

    @invariant()
    def nothing_happens_before_the_deadline_and_something_does_at_it(self):
        referee = self.referee
        if (deadline := referee.deadline) is None:
            assert referee.advance(referee.now + 1000).game == referee.game
            assert repr(referee).split("holding ")[1].startswith("0")
            return
        if deadline > referee.now:
            assert referee.advance((referee.now + deadline) / 2).game == referee.game
        due = referee.advance(deadline)
        assert due.game != referee.game or due.deadline != deadline

    @invariant()
    def no_action_is_held_for_longer_than_lag_and_the_window_explain(self):
        later = self.referee.advance(self.referee.now + MAX_LAG + self.window)
        assert "holding 0" in repr(later)

    @invariant()
    def every_slapped_pile_is_told_once_as_a_race_that_its_taker_won(self):
        assert max(Counter(race.tick for race in self.races).values(), default=0) <= 1
        taken = of_kind(self.referee.game.history(self.before), ev.PileWon)
        slapped = [event.seat for event in taken if event.how is Taken.SLAPPED]
        if self.referee.game.rules.contest in ("first_wins", "wins_matched"):
            assert [race.winner for race in self.races if race.slapped] == slapped

    def teardown(self):
        if hasattr(self, "log"):
            assert loads(self.log) == self.referee.game


TestHosts = Hosts.TestCase
TestHosts.settings = settings(max_examples=60, stateful_step_count=25)
pytest.mark.slow(TestHosts)
