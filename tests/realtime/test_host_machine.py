"""A host that is stored after every request gives the same log and news as one in memory."""

import copy
import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from slapkit import Card, Game, Host, Slap, SlapkitError, dumps, limits, loads, testing, to_data
from slapkit.bots import HumanLike, Rival
from slapkit.patterns import OnTop, predicate
from tests.support.helpers import reachable

TIMES = st.sampled_from([0, 0.05, 0.3, 0.7, 2.5])
MOODS = set()  # Whichever of "pattern" and "bot" raises at present.


@predicate(cards=1)
def moody(cards):
    if "pattern" in MOODS:
        raise ZeroDivisionError
    return False


class MoodyBot:
    def decide(self, view, rng):
        if "bot" in MOODS:
            raise ZeroDivisionError
        return HumanLike().decide(view, rng)


BOTS = st.sampled_from(
    [HumanLike(wrong=0.2), HumanLike(memory=0.8, pace=0.4), Rival(), MoodyBot()]
).map(copy.deepcopy)


class Hosts(RuleBasedStateMachine):
    @initialize(
        game=testing.games(testing.rules(allow_own_piles=True), max_actions=4), data=st.data()
    )
    def start(self, game, data):
        if data.draw(st.booleans()):  # Races are what matter, so make many.
            rules = game.rules.evolve(pattern=game.rules.pattern | OnTop("red") | moody)
            game = game.deal(rules, len(game.start.hands), seed=data.draw(st.integers(0, 9)))
        seats = st.integers(0, len(game.names) - 1)
        self.now, self.cursors, self.told, self.number = 1000.1, {}, {}, 0
        self.kept = Host(
            game,
            now=self.now,
            bots=data.draw(st.dictionaries(seats, BOTS, min_size=1)),
            seed=1,
            show_delay=data.draw(st.sampled_from([0, 0.2])),
            play_after=data.draw(st.sampled_from([None, 2])),
            handicaps=data.draw(st.dictionaries(seats, TIMES, max_size=1)),
            time_used=(game.rules.time_limit or 0) * 0.8,
        )
        self.log, self.snapshot = dumps(self.kept.game), json.dumps(self.kept.snapshot())

    def restored(self):
        own = {seat: bot for seat, bot in self.kept.bots.items() if type(bot) is MoodyBot}
        return Host.restore(json.loads(self.snapshot), bots=own, plugins=[moody])

    def call(self, name, *arguments, moods=(), **keywords):
        answers, restored, before = [], self.restored(), self.kept.snapshot()
        for host in (self.kept, restored):
            MOODS.update(moods)
            try:
                answer = getattr(host, name)(*copy.deepcopy(arguments), **keywords)
                answers.append(answer.state if isinstance(answer, Game) else answer)
            except (SlapkitError, ZeroDivisionError) as error:
                answers.append(str(error))
            finally:
                MOODS.clear()
        assert answers[0] == answers[1]
        assert restored.deadline == self.kept.deadline
        if answers[0] and name in ("receive", "submit"):
            assert self.kept.snapshot() == before, "a refused message changes nothing"
        if self.kept.news(None, "").game_number > self.number:
            self.log, self.told, self.number = dumps(restored.game), {}, self.number + 1
        else:
            self.log += dumps(restored.game, since=0)
        self.snapshot = json.dumps(restored.snapshot())

    def seat(self, number):
        return number % len(self.kept.game.names)

    @rule(data=st.data(), wait=TIMES, reaction=st.none() | TIMES, stale=st.sampled_from([0, 0, 1]))
    def act(self, data, wait, reaction, stale):
        game, self.now = self.kept.game, self.now + wait
        sound = st.sampled_from([*map(Slap, game.slappers), *game.moves] or [Slap(0)])
        action = data.draw(sound | testing.actions(game)).aimed_at(max(0, game.state.tick - stale))
        if action.kind in ("play", "slap", "collect"):
            self.call("receive", action.seat, to_data(action) | {"reaction": reaction}, at=self.now)
        else:
            self.call("submit", action, at=self.now, note="by the host")

    @rule(wait=TIMES, catch_up=st.booleans())
    def advance(self, wait, catch_up):
        self.now += 2 * wait
        self.call("advance", self.now, catch_up=catch_up)

    @rule(wait=TIMES, mood=st.sampled_from(["pattern", "bot"]))
    def something_raises_and_the_table_goes_on(self, wait, mood):
        self.now += wait
        self.call("advance", self.now, moods=[mood])
        self.call("advance", self.now)
        game = self.kept.game
        assert game.turn not in self.kept.bots or self.kept.deadline is not None

    @rule()
    def play_again(self):
        wins = self.kept.wins
        self.call("rematch", at=self.now)
        assert self.kept.wins == wins

    @rule(trip=TIMES, reaction=TIMES)
    def pause_while_slaps_are_on_their_way(self, trip, reaction):
        game = self.kept.game
        for number, seat in enumerate(game.slappers):
            self.now += trip * 0.1
            self.call("submit", Slap(seat, seen=game.state.tick), at=self.now, reaction=reaction)
            if not number:
                self.call("pause", self.now)
        if self.kept.paused:
            self.call("resume", self.now)

    @rule(seat=st.integers(0, 5), bot=st.none() | BOTS)
    def change_who_sits(self, seat, bot):
        self.call("set_bot", self.seat(seat), bot, at=self.now)

    @rule(seat=st.integers(0, 5), trip=TIMES)
    def measure(self, seat, trip):
        self.call("note_round_trip", self.seat(seat), trip)

    @rule(wait=TIMES, clock=st.sampled_from([-64.3, 0, 1.7e9]))
    def pause_and_resume_on_a_new_clock(self, wait, clock):
        self.call("pause", self.now + wait)
        game = self.kept.game
        self.call("advance", self.now + 100, catch_up=True)
        assert self.kept.game is game
        self.call("resume", clock)
        self.now = clock

    @rule(seat=st.integers(0, 5))
    def fetch_news(self, seat):
        seat = self.seat(seat)
        news, other = (
            host.news(seat, self.cursors.get(seat)) for host in (self.kept, self.restored())
        )
        entries, told = len(self.kept.game.log), self.told.get(seat, 0)
        assert news.events == self.kept.game.history_for(seat, told)
        assert other == news or (other.missing and entries - told > limits.MAX_STORED_NEWS)
        assert not {each for each in reachable(news) if type(each) is Card} & self.hidden(seat)
        self.cursors[seat], self.told[seat] = news.cursor, entries

    def hidden(self, seat):
        """Return the cards that have not been face up, if the hands are hidden."""
        game = self.kept.game
        if game.rules.hands_face_out:
            return set()
        shown = [(each.state.pile, each.rules) for each in game.replay()]
        shown += [event for event in game.history() if event.kind == "played"]
        dealt = {card for stack in game.start.hands + game.start.reserves for card in stack}
        return dealt - {each for each in reachable(shown) if type(each) is Card}

    @invariant()
    def the_stored_log_and_snapshot_are_those_of_the_unbroken_game(self):
        assert self.log == dumps(self.kept.game)
        ours, theirs = json.loads(json.dumps(self.kept.snapshot())), json.loads(self.snapshot)
        for snapshot in (ours, theirs):
            del snapshot["schedule"]["entries"]  # The length of the log that each one has.
        assert ours == theirs

    def teardown(self):
        if hasattr(self, "log"):
            assert loads(self.log, plugins=[moody]) == self.kept.game
            times = [entry.at for entry in self.kept.game.log if entry.at is not None]
            assert times == sorted(times)


TestHosts = Hosts.TestCase
TestHosts.settings = settings(max_examples=60, stateful_step_count=25)
pytest.mark.slow(TestHosts)
