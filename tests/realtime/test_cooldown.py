"""The cooldown after a wrong slap: when it starts, how long it lasts, and what it never does."""

import json

import pytest

from slapkit import Host, InvalidValue, Leave, LogError, dumps, load, loads, presets
from slapkit import events as ev
from slapkit.apps.browser import rule_sheet
from slapkit.patterns import Doubles
from slapkit.penalties import Burn, ForfeitPile, Lockout
from tests.realtime.test_host import stored
from tests.support.helpers import _ACTIONS, ROOT, SLAPPY, of_kind, table

LONG = "2C 3C 4C 5C 6C 7C 8C 9C|JD QD KD 10D JD QD KD 10D"
SNAP, IRISH = presets.snap(), presets.irish_snap()
OLD = ROOT / "tests/fixtures/release-0.4.0-cooldowns"


def hosted(game, script, pace=1.0, **settings):
    """Submit words such as `p0`, with a restore before each. Return the host, and seat 0's news."""
    host, told = Host(game, now=0, **settings), []
    for step, word in enumerate(script.split(), 1):
        action = _ACTIONS[word[0]](int(word[1:]))
        action = action if isinstance(action, Leave) else action.aimed_at(host.game.state.tick)
        cursor = host.news(0).cursor
        (host := stored(host, game=host.game)).submit(action, at=step * pace)
        told.append(host.news(0, cursor))
    return host, told


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        (table("7H 2C|8S 4D", "p0"), 3),
        (table("7H 2C|8S 4D|2D|3D", "p0"), 5),
        (table("7H 2C|8S 4D|2D|3D", "p0 l3"), 4),
        (table("7H 2C|8S 4D", "p0", wrong_slap=Burn()), 0),
        (table("7H 2C|8S 4D", "p0", wrong_slap=Lockout(1)), 0),
        (table("7H|8S 4D|2C 3C", "p0", wrong_slap=Burn(), slap_in=True), 4),
        (table("7H 2C|8S 4D", "p1", presets.classic_snap(), first=1), 3),
        (table("7H 2C|8S 4D", "p0", presets.classic_snap()), 3),
        (table("7H 2C 5C|8S 4D", "p0 p1 p0", presets.classic_snap()), 0),
        (table("7H 2C|8S 4D", "p0", IRISH), 3),
        (table("7H 2C|8S 4D", "p0 p1", IRISH), 0),
        (table("7H 2C|8S 4D", "p0", presets.totem()), 3),
        (table("7H 2C|8S 4D", "p0 p1", presets.totem()), 0),
    ],
)
def test_a_first_wrong_slap_starts_a_cooldown_if_it_cost_nothing(game, cards):
    def after(**settings):
        host, (news,) = hosted(game, "s0", **settings)
        assert of_kind(news.events, ev.Fouled)
        assert (host.news(1).cooldown_cards, host.news(None).cooldown_cards) == (0, 0)
        return news.cooldown_cards, news.cooldown, 0 in news.view.cooling

    assert after() == (cards, 0, cards > 0)
    assert (after(cooldown=30), after(cooldown=0)) == ((0, 30, True), (0, 0, False))


@pytest.mark.parametrize("pace", [0.01, 100])
def test_it_lasts_the_same_cards_at_any_pace_and_the_next_card_may_be_slapped(pace):
    _, told = hosted(table(LONG, rules=SNAP, wrong_slap=SNAP.blunder), "p0 s0 p1 p0 p1 p0", pace)
    left = [(news.cooldown_cards, news.view.may_slap) for news in told]
    assert left == [(0, True), (3, False), (2, False), (1, False), (0, False), (0, True)]
    assert told[-1].narrate() == ("You play 4♣.", "You may slap again.")


def test_the_last_card_of_it_cannot_be_slapped_and_the_one_after_can():
    game = table("2C 3C 7C 4C|9D 3D 2D", "p0", pattern=Doubles())
    *_, news = hosted(game, "s0 p1 p0 p1 s0")[1]
    assert (bool(news.view.matches), news.events) == (True, ())
    game = table("2C 3C 7C 4C|9D 7D 2D", "p0", pattern=Doubles())
    assert hosted(game, "s0 p1 p0 p1 p0 s0")[0].game.events[0].how == "slapped"


@pytest.mark.parametrize(
    ("rules", "hands", "script", "cards"),
    [
        (SNAP, LONG, "p0 s0 s0", 3),
        (SNAP, LONG, "p0 p1 s0 p0 p1 s0", 3),
        (SNAP, LONG, "p0 s1 s0", 0),
        (SNAP, "2C 3C 4C 5C 6C 7C|2D 9D", "p0 s0 p1 s1 p1 s0", 0),
        (presets.bataille_corse(), "JC 3C 4C 5C 6C|2D 9D", "p0 s0 p1 c0 p0 s0", 0),
        (SNAP.evolve(wrong_slap=Burn() + ForfeitPile()), LONG, "p0 s0 p1 s0", 3),
        (SNAP.evolve(wrong_slap=Lockout(1)), LONG, "p0 s0 p1 s0", 0),
    ],
)
def test_a_second_wrong_slap_since_a_pile_was_won_starts_one(rules, hands, script, cards):
    *_, news = hosted(table(hands, rules=rules), script)[1]
    assert (news.events[0].foul, news.cooldown_cards) == ("wrong_slap", cards)


def test_no_other_foul_starts_one():
    (news,) = hosted(table(LONG, "p0"), "p0", cooldown=30)[1]
    assert (news.events[0].foul, news.view.cooling) == ("out_of_turn", frozenset())


def test_seconds_run_in_your_own_turn_but_not_in_a_pause():
    host, _ = hosted(table(LONG, "p0 p1", SNAP), "s0", cooldown=5)
    host.pause(3)
    host.resume(100)
    assert (host.game.turn, host.news(0).cooldown, host.deadline) == (0, 3, 103)
    host.advance(103)
    assert host.game.narrate(you=0) == ("You may slap again.",)


def test_the_rules_own_lockout_is_the_whole_penalty():
    host, _ = hosted(table("7H 2C|7S 4D", wrong_slap=Lockout(cards=1)), "p0 s0 p1 s0")
    assert host.game.events[0].how == "slapped"


def test_it_never_ends_a_game():
    host, _ = hosted(table("2C 7H|7S 4D 9D", rules=SLAPPY), "p0 s0 p1 p0")
    assert (host.game.over, host.game.slappers) == (False, (1,))
    assert host.game.play(1).winner == 1


def test_it_goes_with_its_seat_and_its_game():
    game = table("2C 3C|4D 5D|6H 7H", "p0")
    assert hosted(game, "s0 l0")[1][-1].cooldown_cards == 0
    assert hosted(game, "s0 l1 l2")[1][-1].cooldown_cards == 0
    (host := hosted(game, "s0")[0]).rematch(at=2)
    assert (host.news(0).cooldown_cards, host.news(0).view.cooling) == (0, frozenset())


def test_a_seat_that_loses_a_race_while_it_sits_out_is_told_why():
    game = table("9H 7H 3C|7S 4D 5D", rules=IRISH)
    *_, news = hosted(game, "p0 s0 p0 p1 s0 s1")[1]
    assert news.narrate()[-1].startswith("You were sitting out and could not slap")
    assert "last to slap" in hosted(game, "p0 s0 p0 p1 s1", cooldown=0)[1][-1].narrate()[-1]


def test_the_apps_state_the_rule_where_there_is_slapping():
    assert "one more than there are players" in rule_sheet(SNAP)
    assert rule_sheet(beggar := presets.beggar_my_neighbour()) == beggar.describe()


def test_a_stored_count_below_zero_is_refused():
    snapshot = hosted(table(LONG, "p0"), "s0")[0].snapshot()
    snapshot["referee"]["times"]["sitting_out"] = [[0, -1]]
    with pytest.raises(InvalidValue, match="below 0"):
        Host.restore(snapshot)


def old(name):
    return Host.restore(json.loads((OLD / f"{name}.json").read_text("utf-8")), now=0)


def test_a_cooldown_that_an_earlier_release_stored_runs_out_in_the_seats_own_turn():
    host = old("own_turn")
    assert (host.game.turn, host.deadline) == (0, pytest.approx(host.news(0).cooldown))
    host.advance(3)
    assert host.game.may_slap(0)
    host.receive(0, {"kind": "slap", "seen": host.game.state.tick}, at=4)
    assert host.news(0).cooldown_cards == 3, "it remembers the earlier wrong slap"


def test_a_paused_race_and_a_second_game_that_an_earlier_release_stored_go_on():
    (host := old("paused_race")).resume(50)
    host.advance(60, catch_up=True)
    assert (of_kind(host.game.history(), ev.PileWon)[0].seat, host.game.may_slap(2)) == (1, True)
    (host := old("second_game")).advance(1000, catch_up=True)
    assert (host.news(0).game_number, sum(host.wins), loads(dumps(host.game))) == (1, 2, host.game)
    host.rematch(at=1000)
    assert host.turn_left(1000) == 10


def test_a_log_in_which_a_cooldown_ended_the_game_replays_as_it_was_played():
    game = load(OLD / "lost_in_a_cooldown.jsonl")
    assert (game.winner, game.ending, game.moves) == (1, "cards", ())
    assert loads(dumps(game)) == [*game.replay()][-1] == game
    with pytest.raises(LogError, match="the rules give"):
        loads(dumps(game).replace('"game_won", "seat": 1', '"game_won", "seat": 0'))
