"""A host over several games: rematches, the tally, clocks, stand-ins and saving."""

import json
import pickle

import pytest
from jsonschema import Draft202012Validator

from slapkit import (
    Ending,
    Game,
    Host,
    InvalidValue,
    Leave,
    News,
    Play,
    SlapkitError,
    TooFewRaces,
    dumps,
    from_data,
    json_schema,
    loads,
    presets,
    suggest_handicaps,
    summary,
    to_data,
)
from slapkit.bots import HumanLike, Rival
from slapkit.effects import Score, Win
from slapkit.patterns import OnTop
from slapkit.results.handicaps import _races_of
from slapkit.triggers import OnPileWon, OnPlay
from tests.realtime.test_host import MATCHED, OPEN, STEADY, stored
from tests.realtime.test_host_defaults import play, slap
from tests.support.helpers import ERS, SLAPPY, table
from tests.support.plugins import HOUSE_RULES, CountedAloud


def evening(rules, games, host=None, restore=False):
    bots = {0: Rival(), 1: HumanLike(memory=0.5), 2: HumanLike()}
    host = host or Host(Game.deal(rules, ["Ada", "Bo", "Cy"], seed=1), now=0, bots=bots, seed=1)
    played = []
    for number in range(games):
        if number:
            host.rematch(at=number * 1e4)
        if restore:
            host = Host.restore(json.loads(json.dumps(host.snapshot(log=True))))
        host.advance((number + 1) * 1e4, catch_up=True)
        played.append(host.game)
    return host, played


@pytest.mark.parametrize("name", presets.ALL)
def test_every_preset_is_played_again_with_the_next_seat_first(name):
    rules = presets.ALL[name]().evolve(time_limit=15)
    host, games = evening(rules, 4)
    assert [game.start.turn for game in games] == [0, 1, 2, 0]
    assert len({game.start.hands for game in games}) == 4
    assert host.wins == tuple(sum(game.winner == seat for game in games) for seat in range(3))
    assert (host.news(None).wins, host.news(None).game_number) == (host.wins, 3)
    assert loads(dumps(games[-1])) == games[-1]
    assert evening(rules, 4, restore=True)[1] == games


def test_snapshots_do_not_grow_with_the_number_of_games():
    def size(games):
        host, _ = evening(SLAPPY, games)
        host.rematch(at=1e6)
        return len(json.dumps(host.snapshot(log=True)))

    assert size(40) < 1.1 * size(2)


def test_a_game_that_is_not_over_counts_for_nobody_and_the_settings_stay():
    host = Host(OPEN, now=0, bots={1: STEADY}, lag={0: 0.1}, handicaps={0: 0.2}, play_after=7)
    host.pause(0.5)
    host.rematch(at=3, game=Game.deal(SLAPPY, 3, seed=1))
    assert (host.wins, host.bots, host.paused) == ((0, 0, 0), {1: STEADY}, True)
    assert (host.referee.lag, host.referee.handicaps) == ((0.1, 0, 0), (0.2, 0, 0))
    host.resume(10)
    assert (host.game.rules, host.news(0).turn_left) == (SLAPPY, 7)
    with pytest.raises(InvalidValue, match="a game that has not begun"):
        host.rematch(at=11, game=OPEN)


def test_an_old_cursor_gets_the_new_game_and_an_old_move_is_late():
    host = Host(Game.deal(ERS, 2, seed=1), now=0, seed=1)
    cursor = host.news(1).cursor
    host.rematch(at=1)
    host.receive(1, {"kind": "play", "seen": 0}, at=1.1)
    assert host.game.state.pile == ()
    play(host, 1, 2)
    news = stored(host).news(1, cursor)
    assert (news.missing, news.events) == (False, host.game.history_for(1))


@pytest.mark.parametrize(
    ("game", "ending", "said"),
    [
        (table("7H 2C|7S", "p0 p1 s0"), Ending.CARDS, "Seat 0 wins the game."),
        (table("7H|8S 2C", "p0", goal="first_out"), Ending.SHED, "got rid of every card"),
        (
            table("7H 2C|7S 3C", "p0 p1 s0", points_to_win=1, triggers=[OnPileWon(Score())]),
            Ending.POINTS,
            "has enough points",
        ),
        (table("7H 2C|7S 3C", "p0 t0 p1 s0", time_limit=9), Ending.TIME, "Time has run out"),
        (table("7H|8S", "l1"), Ending.FORFEIT, "the only player left"),
        (table("7H 2C|8S", "p0", triggers=[OnPlay(OnTop("7"), Win())]), Ending.CLAIM, "special"),
    ],
)
def test_a_game_says_why_it_ended(game, ending, said):
    assert (game.ending, game.view(1).ending, loads(dumps(game)).ending) == (ending,) * 3
    assert (game.rewind().ending, stored(Host(game, now=0)).game.ending) == (None, ending)
    assert said in game.narrate()[-1]
    assert said in Host(game, now=0).news(None).narrate()[-1]


def test_the_turns_clock_is_in_the_news():
    host = Host(table("QH 2C|3S 4D 5C"), now=0, play_after=10)
    host.advance(4)
    assert (host.news(1).turn_left, Host(OPEN, now=0).news(0).turn_left) == (6, None)
    for at, seat in enumerate([0, 1, 1], 5):
        play(host, seat, at)
    assert host.news(None).turn_left == 2, "collect_after"


def test_bots_and_reactions_count_from_when_a_card_has_been_shown():
    host = Host(table("7H 2C|7S 9D", "p0"), now=0, show_delay=0.25, bots={0: STEADY})
    play(host, 1, 1)
    assert host.deadline == 1.25 + STEADY.reaction
    slap(host := stored(host), 1, 1.5)
    assert (host.referee.race.winner, host.game.log[0].reaction) == (1, 0.25)


@pytest.mark.parametrize("paused", [False, True])
def test_a_restored_host_goes_on_from_its_moment_on_a_new_clock(paused):
    host = Host(table("2C 5D|9D 4C", "p0", time_limit=60), now=1000, bots={1: STEADY})
    host.advance(1000.25)
    if paused:
        host.pause()
    again, resumed = stored(host, now=5), stored(host)
    resumed.resume(5)
    assert (again.paused, again.deadline) == (paused, None if paused else 5.75)
    assert (resumed.deadline, resumed.time_left(5)) == (5.75, 59.75)


def test_the_figures_need_the_log():
    host = Host(MATCHED, now=0)
    slap(host, 0, 0.3)
    assert summary(Host.restore(host.snapshot(log=True)).game) == summary(host.game)
    for lacking in (summary, lambda game: Host(game, now=0).snapshot(log=True)):
        with pytest.raises(InvalidValue, match="log"):
            lacking(stored(host).game)


def test_a_stand_ins_moves_are_marked_and_are_not_the_persons_reactions():
    host = Host(MATCHED, now=0, bots={0: HumanLike(miss=1, wrong=0, pace=9)})
    host.set_bot(1, STEADY, at=0)
    host.advance(1, catch_up=True)
    assert (host.game.log[2].stand_in, host.news(0).stand_ins) == (True, (1,))
    assert loads(dumps(host.game)).narrate()[-1] == "A bot made this move for Seat 1."
    assert summary(host.game).seats[1].reactions == ()
    host.submit(Leave(0), at=1)
    assert not host.game.log[-1].stand_in


def hosted(seed, names=("Mum", "Kit"), reactions=(0.45, 0.6), stand_in=None, **settings):
    bots = {seat: HumanLike(reaction=each) for seat, each in enumerate(reactions)}
    game = Game.deal(ERS.evolve(time_limit=200), names, seed=seed)
    host = Host(game, now=0, bots={} if stand_in else bots, seed=seed, **settings)
    for seat in bots if stand_in else ():
        host.set_bot(seat, stand_in, at=0)
    host.advance(300, catch_up=True)
    return host.game


def test_a_stand_in_does_not_move_a_suggested_handicap():
    games = [hosted(seed) for seed in range(4)]
    assert suggest_handicaps([*games, hosted(9, stand_in=HumanLike(reaction=0.3))]) == (
        suggest_handicaps(games)
    )


def test_a_suggestion_takes_off_the_handicap_that_a_game_was_played_with():
    games = [hosted(seed, handicaps={0: 0.4}) for seed in range(8)]
    assert suggest_handicaps(games) == {"Mum": pytest.approx(0.15, abs=0.06), "Kit": 0}


def test_a_player_with_a_handicap_had_that_much_less_time_to_slap():
    host = Host(table("7H 2C|7S 9D", "p0"), now=0, handicaps={0: 0.4})
    play(host, 1, 0)
    slap(host, 0, 0.3)
    slap(host, 1, 0.6)
    host.advance(1)
    assert list(_races_of(host.game)) == [(0, 0.3, pytest.approx(0.2)), (1, 0.6, 0.6)]


def test_a_race_over_several_cards_is_left_out_of_a_suggestion():
    def over_two_cards():
        host = Host(table("7H 2C|7S 4C|7D 8C", "p0", presets.snap()), now=0, slap_window=0)
        play(host, 1, 1)
        play(host, 2, 1.2)
        slap(host, 0, 1.5)
        return host.game

    with pytest.raises(InvalidValue, match="0 of 0 timed races"):
        suggest_handicaps([over_two_cards()], players=["Seat 0"])


def test_handicaps_can_be_asked_for_some_players_whose_names_differ():
    games = [hosted(seed, ["Mum", "Kit", "Bot"], (0.45, 0.55, 3)) for seed in range(4)]
    with pytest.raises(InvalidValue, match="'Bot' has slapped"):
        suggest_handicaps(games)
    assert set(suggest_handicaps(games, players=["Mum", "Kit"])) == {"Mum", "Kit"}
    with pytest.raises(InvalidValue, match="2 players in one game are called 'Al'"):
        suggest_handicaps([hosted(1, ["Al", "Al"])])


def test_a_client_reads_what_it_knows_of_newer_news():
    host = Host(Game.deal(HOUSE_RULES, 2, seed=1), now=0)
    play(host, 0, 1)
    data = to_data(host.news(0))
    data["weather"] = data["view"]["weather"] = data["events"][0]["weather"] = "fine"
    data["events"].append({"kind": "sneezed", "seat": 0})
    news = from_data(data, News)
    assert (news.events, news.view.pile) == (host.news(0).events, host.game.state.pile)
    Draft202012Validator(json_schema(News)).validate(data)


@pytest.mark.parametrize(
    "message",
    [
        {"kind": "slap", "seen": 2, "reaction": 0.3},
        {"kind": "play", "seen": 2, "source": "hand", "reaction": None},
        to_data(Play(0, seen=2)),
        {"kind": "leave"},
        {"kind": "slap"},
        {"kind": "slap", "seen": None},
        {"kind": "slap", "seen": 2, "reaction": "quick"},
        {"kind": "slap", "seen": 2, "note": "hi"},
        {"kind": "call_time"},
        {"kind": "cooldown", "on": False},
    ],
    ids=str,
)
def test_the_schema_of_a_message_is_what_receive_takes(message):
    try:
        Host(MATCHED, now=0).receive(0, message, at=1)
        taken = True
    except SlapkitError:
        taken = False
    assert Draft202012Validator(json_schema("message")).is_valid(message) == taken


def test_ids_follow_a_player_whose_name_changes():
    games = [hosted(seed) for seed in range(4)]
    swapped = [*games[:2], *(hosted(seed, ["Kit", "Mum"]) for seed in (2, 3))]
    by_id = suggest_handicaps(swapped, ids=[["Mum", "Kit"]] * 4)
    assert by_id == suggest_handicaps(games) != suggest_handicaps(swapped)
    with pytest.raises(InvalidValue, match="a label for each of its seats"):
        suggest_handicaps(games, ids=[["Mum"]] * 4)


def test_too_few_races_says_how_many_are_needed():
    host = Host(table("7H 2C|7S 4C", "p0"), now=0, slap_window=0)
    play(host, 1, 1)
    slap(host, 0, 1.5)
    with pytest.raises(TooFewRaces) as caught:
        suggest_handicaps([host.game])
    assert pickle.loads(pickle.dumps(caught.value)).needed == 19


def test_a_host_takes_a_tally_and_a_rematch_takes_new_handicaps():
    host = Host(Game.deal(ERS, 2).leave(0), now=0, wins={0: 2}, handicaps={0: 0.1}, play_after=5)
    host.rematch(at=1, handicaps={1: 0.3})
    assert (stored(host).wins, host.referee.handicaps) == ((2, 1), (0, 0.3))
    assert host.turn_left(3) == 3
    with pytest.raises(InvalidValue, match="wins"):
        Host(host.game, now=0, wins={0: -1})


def test_a_messages_reaction_decides_a_race():
    host = Host(MATCHED, now=0, lag={0: 0.3, 1: 0.3})
    host.receive(0, {"kind": "slap", "seen": 2, "reaction": 0.45}, at=0.5)
    host.receive(1, {"kind": "slap", "seen": 2, "reaction": 0.35}, at=0.6)
    host.advance(1)
    assert (host.referee.race.winner, host.referee.race.margin) == (1, pytest.approx(0.1))


def test_a_rematch_keeps_the_names_and_the_direction():
    host = Host(Game.deal(ERS, ["Ada", "Bo", "Cy"], first=1, clockwise=False), now=0)
    firsts = []
    for at in range(3):
        host.rematch(at=at)
        firsts.append(host.game.turn)
    assert (host.game.names, host.game.state.clockwise) == (("Ada", "Bo", "Cy"), False)
    assert (firsts, host.turn_left(3)) == ([0, 2, 1], None)


def test_a_snapshot_with_its_log_takes_plug_ins():
    host = Host(table("2C 5D|9D 4C", "p0", pattern=CountedAloud()), now=0)
    assert Host.restore(host.snapshot(log=True), plugins=[CountedAloud]).game == host.game
