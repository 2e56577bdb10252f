"""`Rival`, and handicaps from timed logs. `benchmarks/even_games.py` has the full figures."""

import json
from random import Random

import pytest

from benchmarks.even_games import hosted, person, played
from slapkit import (
    Game,
    Host,
    InvalidValue,
    Slap,
    dumps,
    loads,
    presets,
    suggest_handicaps,
    summary,
)
from slapkit.bots import HumanLike, Rival
from tests.support.helpers import ERS, table


def shown(bot, game, seat=0):
    for moment in game.replay():
        bot.decide(moment.view(seat), Random(0))
    return bot


@pytest.mark.parametrize("reaction", [0.35, 1.2])
def test_a_rival_finds_its_opponents_level_and_keeps_it_between_games(reaction):
    rival = Rival()
    for seed in range(8):
        played([rival, person(reaction)], seed)
    assert rival.level == pytest.approx(reaction, rel=0.15)


@pytest.mark.parametrize("share", [0.3, 0.7])
def test_share_is_the_share_of_races_that_it_wins(share):
    rival, won, races = Rival(share), 0, 0
    for seed in range(12):
        ours, theirs = summary(played([rival, person(0.7)], seed)).seats
        won, races = won + ours.piles_by_slap, races + ours.piles_by_slap + theirs.piles_by_slap
    assert won / races == pytest.approx(share, abs=0.06)


@pytest.mark.parametrize("name", [name for name in presets.ALL if name != "beggar_my_neighbour"])
@pytest.mark.parametrize("reaction", [0.35, 0.9])
def test_rivals_find_the_level_at_any_game_with_slapping_and_do_not_race_each_other(name, reaction):
    rules, rivals, actions = presets.ALL[name](), [Rival(), Rival()], 0
    while actions < 4000:
        actions += len(played([*rivals, person(reaction)], actions, rules, max_actions=1000).log)
    assert [rival.level for rival in rivals] == [pytest.approx(reaction, rel=0.3)] * 2


def test_a_rival_catches_up_with_a_new_opponent():
    rival = Rival()
    for seed, reaction in enumerate([0.4] * 5 + [1.0] * 5):
        played([rival, person(reaction)], seed)
    assert rival.level == pytest.approx(1.0, rel=0.2)


def test_it_learns_from_races_and_not_from_the_cards_held():
    ahead, behind = (
        table(f"7H {a}|7S {b}", "p0 p1 s0") for a, b in [("2C " * 20, "3C"), ("2C", "3C " * 20)]
    )
    assert shown(Rival(), ahead).level == shown(Rival(), behind).level > Rival().level
    assert shown(Rival(), ahead, seat=1).level < Rival().level


def test_it_learns_nothing_from_a_race_that_it_could_not_join():
    duel = table("7H 2C|7S 3C|9D 4C", "p0 p1 s0", presets.totem())
    for game in (table("7H 2C|7S 3C|", "p0 p1 s0"), duel):
        assert shown(Rival(), game, seat=2).level == Rival().level


def test_a_hosts_snapshot_keeps_a_rival_and_its_level():
    host = Host(Game.deal(ERS, 2, seed=1), now=0, bots={0: Rival(0.4), 1: person(0.4)}, seed=1)
    host.advance(40, catch_up=True)
    again = Host.restore(json.loads(json.dumps(host.snapshot())), game=host.game)
    assert (again.bots[0].share, again.bots[0].level) == (0.4, host.bots[0].level)
    assert again.bots[0].level != Rival().level
    for each in (host, again):
        each.advance(100, catch_up=True)
    assert again.game == host.game


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Rival(1), "share in Rival must be at most 0.95"),
        (lambda: Rival("easy"), "share in Rival must be a number"),
        (lambda: Rival(reaction=0), "reaction in Rival must be at least 0.1"),
        (lambda: Rival().setstate({"reaction": -1}), "not what a Rival stored"),
        (lambda: Rival().setstate({"reaction": 1, "certainty": -1}), "not what a Rival stored"),
        (lambda: Rival().setstate(None), "not what a Rival stored"),
        (lambda: suggest_handicaps(["game.jsonl"]), "load each log first"),
        (lambda: suggest_handicaps([played([HumanLike()] * 2, 1)]), "too few races.* a Host ran"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises(InvalidValue, match=words):
        make()


UNEQUAL = [HumanLike(reaction=0.5), HumanLike(reaction=0.7)]


def test_ten_games_suggest_the_difference_between_two_players():
    games = [loads(dumps(hosted(UNEQUAL, seed))) for seed in range(10)]
    assert suggest_handicaps(games) == {"Adult": pytest.approx(0.2, abs=0.035), "Child": 0}


def test_a_suggestion_allows_for_the_handicap_that_was_played_with():
    games = [hosted(UNEQUAL, seed, handicaps={0: 0.2}) for seed in range(3)]
    assert suggest_handicaps(games)["Adult"] == pytest.approx(0.2, abs=0.035)


def only_winning_slaps(races):
    """Players who never slap once they have lost, so that the log has only the winners' times."""
    rng, games = Random(1), []
    for _ in range(races):
        start = Game.from_hands(ERS, ["7H 2C", "7S 3C"], names=["Adult", "Child"]).play(0)
        host = Host(start, now=0)
        host.submit(start.moves[0].aimed_at(1), at=0)
        time, seat = min((rng.gauss(mean, 0.12), seat) for seat, mean in enumerate([0.5, 0.65]))
        host.submit(Slap(seat, seen=2), at=time)
        games.append(host.game)
    return games


def test_a_log_of_only_the_winning_slaps_does_not_hide_the_difference():
    # The means of the winning times differ by only about 0.05 s.
    assert suggest_handicaps(only_winning_slaps(400))["Adult"] == pytest.approx(0.15, abs=0.03)


def test_too_few_races_are_said_to_be():
    with pytest.raises(InvalidValue, match=r"too few races to tell: 'Adult' .* of 12 timed races"):
        suggest_handicaps(only_winning_slaps(12))


def test_a_rival_can_be_stored_after_a_long_streak_and_not_with_a_wild_level():
    rival, lost = Rival(), table("7H 2C|7S 3C", "p0 p1 s1")
    rival.setstate({"reaction": 0.5, "certainty": 99})
    for _ in range(12):
        shown(rival, lost)
    Rival().setstate(state := json.loads(json.dumps(rival.getstate())))
    assert state["certainty"] < 99 // 4
    with pytest.raises(InvalidValue, match="at most 5"):
        rival.setstate({"reaction": 6})


def test_among_three_a_win_counts_twice_as_much_as_a_loss():
    won, lost = (shown(Rival(), table("7H 2C|7S 3C|4C", f"p0 p1 s{seat}")) for seat in (0, 1))
    # The win is also a change of result, which halves the step.
    assert won.level / Rival().level == pytest.approx(Rival().level / lost.level)
