import gc
import pickle
import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import attrs
import pytest

from slapkit import FoulKind, Game, InvalidValue, SimulationError, State, presets, simulate
from slapkit import events as ev
from slapkit.bots import HumanLike
from slapkit.penalties import TakePile
from tests.support.helpers import ERS, SLAPPY, of_kind, python, table
from tests.support.plugins import HOUSE_RULES

PAIR = [HumanLike(wrong=0.1)] * 2
SHORT = HOUSE_RULES.evolve(hand_size=5)


class Tiring:
    """Slows down the more that it has seen, so a memory kept between games would show."""

    def __init__(self):
        self.seen = 0

    def decide(self, view, rng):
        self.seen += 1
        return HumanLike(reaction=0.3 + self.seen / 100).decide(view, rng)


class FaintsAtJokers:
    def decide(self, view, rng):
        if view.tick == 1 and view.pile[0].rank == "JK":
            raise KeyError("a joker")
        return HumanLike().decide(view, rng)


def test_the_report_is_what_its_games_add_up_to():
    report = simulate(ERS.evolve(hand_size=6), PAIR, games=60, seed=1, max_actions=25)
    games = [report.game(number) for number in range(60)]
    finished = [game for game in games if game.over]
    lengths = sorted(len(of_kind(game.history(), ev.Played)) for game in finished)
    assert 10 < report.unfinished == 60 - len(finished) < 50
    assert report.unfinished_examples == tuple(n for n, g in enumerate(games) if not g.over)[:10]
    assert report.wins == tuple(sum(game.winner == seat for game in games) for seat in (0, 1))
    assert report.first_player_wins == sum(game.winner == game.start.turn for game in games)
    assert dict(report.histogram) == Counter(lengths)
    assert report.mean_cards == pytest.approx(statistics.mean(lengths))
    assert report.mean_cards_error == pytest.approx(statistics.stdev(lengths) / len(lengths) ** 0.5)
    assert report.median_cards == statistics.median(lengths)
    within = [n for n in lengths if sum(m <= n for m in lengths) >= 0.95 * len(lengths)]
    assert report.p95_cards == within[0]

    history = [event for game in games for event in game.history()]
    piles = of_kind(history, ev.PileWon)
    assert dict(report.piles_by_pattern) == Counter(m.name for p in piles for m in p.matches)
    assert report.piles_by_slap == sum(bool(pile.matches) for pile in piles)
    assert report.piles_by_slap + report.piles_by_challenge + report.piles_unopposed == len(piles)
    assert report.piles_by_challenge > report.piles_unopposed
    fouls = Counter(event.foul for event in of_kind(history, ev.Fouled))
    assert dict(report.fouls) == {kind: fouls[kind] for kind in FoulKind if kind != "blunder"}


def test_intervals_are_wilsons():
    report = attrs.evolve(simulate(SLAPPY, PAIR, games=1, seed=1), games=100, wins=(80, 20))
    assert report.win_intervals[0] == pytest.approx((0.7112, 0.8666), abs=1e-4)
    assert attrs.evolve(report, wins=(100, 0)).win_intervals[1] == (
        0,
        pytest.approx(0.037, abs=1e-3),
    )


def test_with_no_finished_game_there_are_no_figures():
    report = simulate(ERS, PAIR, games=3, seed=1, max_actions=5)
    assert (report.unfinished, report.wins, report.win_intervals[0]) == (3, (0, 0), (0, 1))
    assert {report.mean_cards, report.median_cards, report.p95_cards} == {None}


def test_the_report_is_the_same_whatever_the_workers():
    bots, options = [Tiring(), HumanLike()], {"games": 130, "seed": "s"}
    alone = simulate(SHORT, bots, **options)
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, mp_context=get_context("spawn"))):
        with pool:
            assert simulate(SHORT, bots, executor=pool, **options) == alone
    assert (bots[0].seen, hash(alone)) == (0, hash(simulate(SHORT, bots, **options)))
    assert alone.histogram != simulate(SHORT, bots, games=130, seed="t").histogram


def test_an_error_reaches_the_caller_with_the_games_number():
    rules = SLAPPY.evolve(reserve_size=0)
    sound = simulate(rules, PAIR, games=200, seed=1)
    first = next(n for n in range(200) if sound.game(n).log[0].events[0].card.rank == "JK")
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        for executor in (None, pool):
            with pytest.raises(SimulationError, match=f"game {first} failed: KeyError") as caught:
                simulate(rules, [FaintsAtJokers()] * 2, games=200, seed=1, executor=executor)
            assert caught.value.number == first


def test_progress_is_reported_and_an_interrupt_cancels_the_rest():
    done, submitted = [], []
    simulate(SLAPPY, PAIR, games=105, seed=1, on_progress=done.append)
    assert (done == sorted(set(done)), len(done) > 10, done[-1]) == (True, True, 105)

    class Watched(ThreadPoolExecutor):
        def submit(self, *arguments):
            submitted.append(super().submit(*arguments))
            return submitted[-1]

    def interrupt(done):
        raise KeyboardInterrupt

    with Watched(1) as pool, pytest.raises(KeyboardInterrupt):
        simulate(ERS, PAIR, games=10**9, seed=1, executor=pool, on_progress=interrupt)
    assert len(submitted) < 300
    assert submitted[-1].cancelled()


def test_memory_does_not_grow_with_the_number_of_games():
    blocks = {}

    def measure(done):
        if done in (1000, 3000):
            gc.collect()  # Which also empties Python's free lists.
            blocks[done] = sys.getallocatedblocks()

    simulate(ERS.evolve(hand_size=1), PAIR, games=3000, seed=1, max_actions=6, on_progress=measure)
    assert blocks[3000] - blocks[1000] < 500, "keeping anything for each game would take 2,000"


@pytest.mark.slow
def test_random_beggar_my_neighbour_deals_match_an_independent_simulator():
    # Over ten million deals, that found 254.7 cards a game and 49.75% for the first player.
    report = simulate(presets.beggar_my_neighbour(), PAIR, games=1000, seed=1)
    assert report.mean_cards == pytest.approx(254.7, abs=3 * report.mean_cards_error)
    assert report.first_player_wins / 1000 == pytest.approx(0.4975, abs=3 * 0.0158)


@pytest.mark.slow
def test_equal_bots_win_equally_often_only_with_the_lead_rotated():
    options = {"games": 2000, "seed": 1}
    rotated = simulate(SLAPPY, PAIR, **options)
    assert all(low < 0.5 < high for low, high in rotated.win_intervals)
    assert simulate(SLAPPY, PAIR, rotate_lead=False, **options).win_intervals[0][1] < 0.5


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        (PAIR, {"games": 0}, "at least 1"),
        (PAIR * 5, {}, "2 and 9"),
        (PAIR[0], {}, "each seat"),
        ([], {}, "2 and 9"),
        (PAIR, {"on_progress": True}, "on_progress must be a function"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(bots, options, words):
    with pytest.raises(InvalidValue, match=words):
        simulate(SLAPPY, bots, **{"games": 1, "seed": 1} | options)


def winner_and_length(game):
    return {"winner": game.winner, "actions": len(game.log)}


def test_rows_are_in_order_on_any_executor_and_only_when_asked_for():
    run = partial(simulate, presets.slappy(), [HumanLike()] * 3, games=120, seed=1)
    report = run(measure=winner_and_length)
    assert report.rows == tuple(winner_and_length(report.game(n)) for n in range(120))
    with ProcessPoolExecutor(2) as pool:
        assert run(measure=winner_and_length, executor=pool) == report
    assert (run().rows, run().seconds, run().mean_seconds) == ((), (), report.mean_seconds)


def test_a_bad_measure_is_named():
    run = partial(simulate, presets.slappy(), [HumanLike()] * 2, games=1, seed=1)
    with pytest.raises(SimulationError, match="what measure returns must be a Mapping"):
        run(measure=lambda game: game.winner)
    with pytest.raises(InvalidValue, match="measure must be a function"):
        run(measure="winner")


def test_a_report_tells_the_ways_of_taking_a_pile_apart_and_lists_blunders_where_they_apply():
    rules = presets.irish_snap().evolve(blunder=TakePile())
    report = simulate(rules, [HumanLike(wrong=0.05)] * 3, games=10, seed=1)
    ways = Counter(e.how for n in range(10) for e in report.game(n).history() if hasattr(e, "how"))
    assert (report.piles_by_lost_race, report.piles_given) == (ways["lost_race"], ways["given"])
    assert min(report.piles_by_lost_race, report.piles_given) > report.piles_by_slap == 0
    assert dict(report.fouls)["blunder"] == 0


@pytest.mark.extras
def test_a_predicate_from_a_notebook_can_be_sent_to_a_worker_that_lacks_it(tmp_path):
    notebook = """
import cloudpickle, pickle, sys
from slapkit.patterns import predicate
@predicate
def red(pile): return pile[-1].red
assert pickle.loads(pickle.dumps(red)) == red and repr(red) == "red"
open(sys.argv[1], "wb").write(cloudpickle.dumps(red))
"""
    assert python("-c", notebook, tmp_path / "sent").returncode == 0
    red = pickle.loads((tmp_path / "sent").read_bytes())
    assert (red("2H"), red("2S"), red.kind) == (True, False, "red")


def test_the_mean_length_in_seconds_leaves_out_unfinished_games():
    rules = ERS.evolve(hand_size=6)
    report = simulate(rules, PAIR, games=60, seed=1, max_actions=25, measure=winner_and_length)
    games = zip(report.seconds, report.rows, strict=True)
    seconds = [length for length, row in games if row["winner"] is not None]
    assert 10 < len(seconds) < 50
    assert report.mean_seconds == pytest.approx(statistics.mean(seconds))


@pytest.mark.parametrize(("games", "p95"), [(1, 1), (10, 10), (20, 19), (21, 20), (100, 95)])
def test_the_95th_percentile_covers_at_least_95_percent_of_the_games(games, p95):
    one_of_each = tuple((cards, 1) for cards in range(1, games + 1))
    report = simulate(SLAPPY, PAIR, games=1, seed=1)
    assert attrs.evolve(report, games=games, histogram=one_of_each).p95_cards == p95


def test_the_interval_for_the_seconds_is_two_standard_errors_of_the_finished_games():
    report = simulate(SLAPPY, PAIR, games=120, seed=1, max_actions=30, measure=winner_and_length)
    games = zip(report.seconds, report.rows, strict=True)
    seconds = [length for length, row in games if row["winner"] is not None]
    mean, margin = report.mean_seconds, 1.96 * statistics.stdev(seconds) / len(seconds) ** 0.5
    assert report.unfinished > 0
    assert report.mean_seconds_interval == pytest.approx((mean - margin, mean + margin), abs=1e-3)
    assert simulate(SLAPPY, PAIR, games=1, seed=1).mean_seconds_interval is None


def endgame(number):
    return State(hands=["JH 2C", "3C"] if number % 3 else ["3C", "JH 2C"], turn=int(not number % 3))


def test_start_gives_each_game_its_position():
    report = simulate(ERS, [HumanLike(wrong=0)] * 2, games=9, seed=1, start=endgame)
    assert (report.wins, report.first_player_wins, report.histogram) == ((6, 3), 9, ((2, 9),))
    assert [report.game(number).start for number in range(9)] == [*map(endgame, range(9))]


def test_what_was_played_before_the_start_is_not_counted():
    game = Game.from_hands(ERS, ["2C JH 4C", "9D 3C"], names=["Ada", "Bo"]).play(0).play(1)
    report = simulate(ERS, [HumanLike(wrong=0)] * 2, games=1, seed=1, start=lambda number: game)
    assert (report.histogram, report.game(0).names) == (((2, 1),), ("Ada", "Bo"))


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (table("2C|3C"), "start must be a function"),
        (lambda number: "2C|3C", "a Game or a State"),
        (lambda number: table("2C|3C", rules=SLAPPY), "return game.state"),
        (lambda number: table("2C|3C|4C"), "3 seats, so it needs as many bots, not 2"),
        (lambda number: table("2C|3C", "l0"), "already over"),
    ],
)
def test_a_bad_start_is_refused_before_any_game(start, words):
    with pytest.raises(InvalidValue, match=words):
        simulate(ERS, PAIR, games=1, seed=1, start=start)


def test_a_handicap_evens_out_a_faster_bot():
    run = partial(simulate, SLAPPY.evolve(hands_face_out=False), games=200, seed=1)
    bots = [HumanLike(reaction=0.3), HumanLike(reaction=0.6)]
    assert 80 < run(bots, handicaps={0: 0.3}).wins[0] < 120 < run(bots).wins[0]


def test_every_game_of_a_batch_is_counted():
    report = simulate(SLAPPY, PAIR, games=200, seed=1, measure=lambda game: {"game": game})
    games = [row["game"] for row in report.rows]
    assert report.wins == tuple(sum(game.winner == seat for game in games) for seat in (0, 1))
    assert report.first_player_wins == sum(game.winner == game.start.turn for game in games)
    assert dict(report.histogram) == Counter(len(of_kind(g.history(), ev.Played)) for g in games)
    assert [game.start.turn for game in games] == [0, 1] * 100


def test_a_simulation_neither_changes_its_bots_nor_depends_on_them_afterwards():
    bots = [Tiring(), HumanLike(memory=1)]
    report = simulate(SLAPPY, bots, games=2, seed=1, measure=lambda game: {"game": game})
    bots[0].seen = 500
    assert report.game(1) == report.rows[1]["game"]
    assert report._experiment.bots[1].getstate() == {"memories": []}
    assert report.mean_seconds_interval is not None
    with pytest.raises(InvalidValue, match="a game's number must be at most 1"):
        report.game(2)


def test_a_seat_that_won_every_game_has_an_interval_that_ends_at_exactly_one():
    report = simulate(SLAPPY, PAIR, games=1, seed=1, max_actions=1)
    for games in range(1, 40):
        swept = attrs.evolve(report, games=games, unfinished=0, wins=(games, 0))
        assert (swept.win_intervals[0][1], swept.win_intervals[1][0]) == (1, 0)
