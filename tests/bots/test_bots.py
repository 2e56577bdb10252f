import copy
import pickle
from collections import Counter
from fractions import Fraction
from random import Random
from statistics import mean, median, stdev

import attrs
import pytest

from slapkit import CallTime, Game, InvalidValue, Play, Slap, Source, View, presets, simulate
from slapkit import events as ev
from slapkit.bots import Bot, HumanLike, Intent, Schedule, autoplay
from slapkit.patterns import Doubles, SumToTen
from slapkit.penalties import Burn, Discard
from tests.support.helpers import ERS, SLAPPY, of_kind, table


def decisions(bot, view):
    rng = Random(0)
    return [bot.decide(view, rng) for _ in range(4000)]


class Diarist:
    def __init__(self):
        self.views = []

    def decide(self, view, rng):
        self.views.append(view)
        return HumanLike().decide(view, rng)


class Fixed:
    def __init__(self, intent):
        self.intent = intent

    def decide(self, view, rng):
        return self.intent


@pytest.mark.parametrize("name", presets.ALL)
def test_bots_finish_every_preset_and_a_seed_repeats_it(name):
    start = Game.deal(presets.ALL[name](), 3, seed=5)
    games = list(autoplay(start, [HumanLike()] * 3, seed=5))
    assert games[-1].over
    assert [len(game.log) for game in games] == list(range(1, len(games) + 1))
    assert games[-1] == list(autoplay(start, [HumanLike()] * 3, seed=5))[-1]


def test_autoplay_stops_at_max_actions():
    start = Game.deal(ERS, 2, seed=1)
    assert [len(list(autoplay(start, [HumanLike()] * 2, max_actions=n))) for n in (0, 9)] == [0, 9]


def test_a_bot_is_shown_its_own_view_after_every_action():
    bot = Diarist()
    *_, end = autoplay(Game.deal(SLAPPY, 2, seed=1), [HumanLike(), bot], seed=1)
    assert bot.views == [game.view(1) for game in end.replay()]
    assert isinstance(bot, Bot)
    assert type(bot.views[0]) is View


def test_reaction_spread_and_miss_are_what_they_say():
    view = table("7H 2C|7S 3D", "p0 p1", presets.snap()).view(1)
    slaps = [i.delay for i in decisions(HumanLike(reaction=0.4, spread=0.1, miss=0.25), view) if i]
    assert len(slaps) == pytest.approx(3000, abs=100)
    assert (mean(slaps), stdev(slaps)) == pytest.approx((0.4, 0.1), abs=0.01)


def test_a_wrong_slap_is_rolled_once_for_each_card():
    game = table("2C 3C|9D", "p0")
    assert sum(map(bool, decisions(HumanLike(wrong=0.1), game.view(0)))) == pytest.approx(
        400, abs=70
    )
    assert not any(decisions(HumanLike(wrong=1), game.slap(1).view(0)))


def test_a_bot_chooses_between_hand_and_reserve():
    view = table("2C|9D", reserves="3C|").view(0)
    sources = Counter(i.action.source for i in decisions(HumanLike(reserve=0.25), view))
    assert sources[Source.RESERVE] == pytest.approx(1000, abs=100)


def test_the_quicker_bot_wins_the_races_and_a_dead_heat_favours_nobody():
    def piles_slapped(*reactions):
        bots = [HumanLike(reaction=r, spread=0, miss=0) for r in reactions]
        ends = [list(autoplay(Game.deal(ERS, 2, seed=s), bots, seed=s))[-1] for s in range(8)]
        return Counter(e.seat for g in ends for e in of_kind(g.history(), ev.PileWon) if e.matches)

    assert set(piles_slapped(0.5, 0.4)) == {1}
    level = piles_slapped(0.5, 0.5)
    assert level[0] / level.total() == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize(
    ("answer", "words"),
    [(None, "must take its turn"), (Intent(Slap(1)), "its own seat"), (Play(0), "an Intent")],
)
def test_a_bot_that_breaks_the_protocol_is_named(answer, words):
    with pytest.raises(InvalidValue, match=f"seat 0.*{words}"):
        next(autoplay(table("2C|9D"), [Fixed(answer), Fixed(None)]))


def test_a_scheduled_bot_keeps_its_plan_through_other_seats_fouls():
    game, schedule = table("2C 3C|9D", "p0"), Schedule()
    for now in (0.0, 0.4, 0.8):
        schedule.update(game, {1: HumanLike(wrong=0)}, now=now)
        game = game.slap(0)
    assert (schedule.deadline, schedule.pop_due(0.9)) == (1.0, None)
    assert (schedule.pop_due(1.0), schedule.deadline) == (Play(1, Source.HAND, seen=1), None)


@pytest.mark.parametrize(("follow_through", "lands"), [(0, None), (0.3, Slap(1, seen=2))])
def test_a_scheduled_slap_is_dropped_with_its_pile_unless_it_follows_through(follow_through, lands):
    game, schedule = table("7H 2C|7S 3D", "p0 p1"), Schedule(follow_through=follow_through)
    bots = {1: HumanLike(reaction=0.5, spread=0, miss=0)}
    schedule.update(game, bots, now=0)
    schedule.update(game.slap(0), bots, now=0.4)
    assert schedule.pop_due(9) == lands


def test_a_scheduled_bot_is_shown_every_action_once_and_can_be_unseated():
    bot, schedule, game = Diarist(), Schedule(), table("2C 3C 6C|9D 5D", "p0 p1 p0")
    for moment in (game.rewind(3), game, game):
        schedule.update(moment, {1: bot}, now=0, tempo=2)
    assert bot.views == [moment.view(1) for moment in game.replay()]
    assert schedule.deadline is not None
    schedule.update(game, {}, now=0)
    assert schedule.deadline is None


STEADY = {"reaction": 0.5, "spread": 0, "miss": 0, "wrong": 0}


def last_delay(bot, game, seat):
    intents = [bot.decide(moment.view(seat), Random(0)) for moment in game.replay()]
    assert intents[-1].action == Slap(seat)
    return intents[-1].delay


@pytest.mark.parametrize(
    ("script", "seat", "face_out", "delay"),
    [
        ("p0 p1", 0, True, 0.125),
        ("p0 p1", 1, True, 0.5),
        ("p0 r1", 0, True, 0.5),
        ("p0 p1", 0, False, 0.5),
    ],
)
def test_a_bot_slaps_sooner_only_at_a_card_that_was_in_view(script, seat, face_out, delay):
    game = table("7H 2C|7S 3D", script, SLAPPY, reserves="4C|7D", hands_face_out=face_out)
    assert last_delay(HumanLike(anticipation=0.25, **STEADY), game, seat) == delay


@pytest.mark.parametrize(("memory", "delay"), [(0, 0.5), (0.5, 0.5), (0.9, 0.25)])
def test_a_bot_slaps_sooner_at_a_card_that_it_remembers(memory, delay):
    bot, game = HumanLike(memory=memory, **STEADY), table("7H 7D 2C 3C|7S", "p0 p1 s1 p1 p0 p1")
    for _ in range(2):  # One bot can play one game after another.
        assert last_delay(bot, game.rewind(), 0) == 0.5
        assert last_delay(bot, game, 0) == delay


def test_what_a_bot_remembers_goes_with_a_copy_and_is_none_of_its_settings():
    bot, game = HumanLike(memory=1, **STEADY), table("7H 7D 2C 3C|7S", "p0 p1 s1 p1 p0 p1")
    last_delay(bot, game.rewind(), 0)
    for twin in (copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))):
        assert twin.decide(game.view(0), Random(0)).delay == 0.25
    assert {HumanLike(**attrs.asdict(bot)), bot} == {HumanLike(memory=1, **STEADY)}


def test_a_subclass_can_change_a_default_and_add_checks_of_its_own():
    @attrs.frozen(kw_only=True)
    class Dreamy(HumanLike):
        miss: float = 0.5

        def __attrs_post_init__(self):
            super().__attrs_post_init__()

    assert simulate(SLAPPY, [Dreamy(memory=1)] * 2, games=2, seed=1).finished == 2
    with pytest.raises(InvalidValue, match="miss"):
        Dreamy(miss=7)


def test_a_bot_with_a_memory_can_sit_down_in_mid_game():
    game = table("7H 2C|7S 3D", "p0 p1")
    assert HumanLike(memory=1, **STEADY).decide(game.view(0), Random(0)) == Intent(Slap(0), 0.5)


@pytest.mark.parametrize(
    ("script", "reserve", "sources"),
    [
        ("p0 p1 p0", 0.5, "hand"),
        ("p0 p1 p0 p1", 0.5, "reserve"),
        ("", 1, "reserve"),
        ("p0 p1 p0 p1", 0, "hand"),
    ],
)
def test_in_slappy_a_bot_saves_its_reserve_for_a_big_pile(script, reserve, sources):
    game = table("2C 9C 5H|6S 3D 4D", script, SLAPPY, reserves="4C|7D")
    intents = decisions(HumanLike(reserve=reserve, wrong=0), game.view(game.turn))
    assert {intent.action.source for intent in intents} == {sources}


def test_a_bot_that_looks_beats_one_that_does_not_and_only_if_hands_face_out():
    def wins(rules):
        return simulate(rules, [HumanLike(), HumanLike(anticipation=1)], games=300, seed=1).wins[0]

    assert wins(SLAPPY) > 175
    assert 125 < wins(SLAPPY.evolve(hands_face_out=False)) < 175


def test_a_bot_cannot_act_as_the_host():
    with pytest.raises(InvalidValue, match="to play, slap, collect or leave"):
        next(autoplay(table("2C|9D", time_limit=9), [Fixed(Intent(CallTime(0))), Fixed(None)]))


def test_numbers_of_any_type_are_stored_plain():
    assert type(HumanLike(pace=Fraction(1, 2)).pace) is type(Intent(Slap(0), 1).delay) is float
    for wrong in ({"memory": 1.5}, {"anticipation": -1}, {"pace": True}):
        with pytest.raises(InvalidValue, match=next(iter(wrong))):
            HumanLike(**wrong)


@pytest.mark.parametrize("penalty", [Burn(3), Discard(3)])
def test_face_down_cards_count_towards_a_big_pile(penalty):
    game = table("2C 9C 5H 8H 10H|6S 3D", "p0 s0", SLAPPY, reserves="4C|7D", wrong_slap=penalty)
    intents = decisions(HumanLike(wrong=0), game.view(1))
    assert {intent.action.source for intent in intents} == {"reserve"}


@pytest.mark.parametrize("skew", [0, 1, 2])
def test_skew_is_the_skewness_of_the_times_and_keeps_their_mean_and_spread(skew):
    view, bot = table("7H 2C|7S 3D", "p0 p1", presets.snap()).view(1), HumanLike(skew=skew, miss=0)
    times = [intent.delay for intent in decisions(bot, view)]
    middle, spread = mean(times), stdev(times)
    assert (middle, spread) == pytest.approx((0.5, 0.12), abs=0.006)
    assert mean(((time - middle) / spread) ** 3 for time in times) == pytest.approx(skew, abs=0.3)
    assert (median(times) < middle - 0.01) == (skew > 0)


def test_a_match_costs_its_effort_and_the_easiest_of_several_counts():
    pattern = Doubles().named("easy") | SumToTen().named("hard")
    bot = HumanLike(effort={"hard": 0.2, "not in these rules": 9}, **STEADY)
    games = [table(hands, "p0 p1", pattern=pattern) for hands in ("7H|7S", "7H|3S", "5H|5S")]
    assert [last_delay(bot, game, 1) for game in games] == pytest.approx([0.5, 0.7, 0.5])


def test_by_default_a_sum_is_slower_than_a_double_unless_the_bot_is_steady():
    def gap(**settings):
        views = [table(hands, "p0 p1").view(1) for hands in ("7H 2C|7S", "7H 2C|3S")]
        double, sum_to_ten = (HumanLike(miss=0, **settings).decide(v, Random(0)) for v in views)
        return sum_to_ten.delay - double.delay

    assert (gap(), gap(effort={}), gap(spread=0)) == pytest.approx((0.15, 0, 0))


def test_effort_is_a_setting_like_the_others():
    bot = HumanLike(effort={"run": 1, "flush": Fraction(1, 2)})
    assert {bot, HumanLike(**attrs.asdict(bot)), eval(repr(bot))} == {bot}
    assert bot.effort == (("flush", 0.5), ("run", 1.0))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"skew": 3}, "skew in HumanLike must be at most 2"),
        ({"effort": 0.1}, "seconds by match name"),
        ({"effort": "run"}, "seconds by match name"),
        ({"effort": {"run": -1}}, "effort for 'run' must be at least 0"),
        ({"effort": {Doubles(): 1}}, "name in effort must be text"),
    ],
)
def test_bad_settings(settings, words):
    with pytest.raises(InvalidValue, match=words):
        HumanLike(**settings)


def test_a_bot_keeps_nothing_of_one_games_rules_for_the_next():
    bot, snap = HumanLike(miss=0), table("7H|7S", "p0 p1", presets.snap()).view(1)
    bot.decide(table("7H|7S", "p0 p1").view(1), Random(0))
    assert b"Sandwich" not in pickle.dumps(bot)
    assert bot.decide(snap, Random(0)) == HumanLike(miss=0).decide(snap, Random(0))


def test_a_bot_drops_its_plan_to_play_when_it_loses_the_turn_though_the_pile_is_the_same():
    game, schedule = table("2C 3C|9D|5H 6H", "p0", wrong_slap=Burn(), slap_in=True), Schedule()
    schedule.update(game, {1: HumanLike(wrong=0)}, now=0)
    assert schedule.deadline == 1
    schedule.update(game.slap(1), {1: HumanLike(wrong=0)}, now=0.5)
    assert schedule.deadline is None


def test_a_handicap_in_autoplay_can_lose_the_quicker_bot_its_race():
    game = table("7H 2C|7S 3D", "p0 p1")
    bots = [HumanLike(**STEADY), HumanLike(**STEADY | {"reaction": 0.6})]
    first = [next(autoplay(game, bots, handicaps=each)).events[0].seat for each in ({}, {0: 0.2})]
    assert first == [0, 1]
