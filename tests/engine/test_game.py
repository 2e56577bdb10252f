import copy
import pickle

import attrs
import pytest

import slapkit
from slapkit import Entry, Game, Play, Slap, cards
from slapkit.patterns import Doubles
from slapkit.penalties import Burn, Discard, Lockout
from tests.support.helpers import ERS, SLAPPY, endless, played_at_random, python, reachable, table


def test_games_are_equal_when_rules_names_start_and_actions_are():
    game = table("2C 3C|9D", "p0")
    assert (game, hash(game)) == (table("2C 3C|9D", "p0"), hash(table("2C 3C|9D", "p0")))
    assert game != table("2C 3C|9D", "p0", slap_in=True)
    assert game != table("2C 3C|9D", "s0 p0"), "an ignored action is in the log"
    assert game != Game.from_hands(ERS, ["2C 3C", "9D"], names=["a", "b"]).play(0)


def test_allows_means_no_foul_error_or_ignoring():
    game = table("7H 2C|7S 3D")
    assert [game.allows(a) for a in (Play(0), Play(1), Slap(0), Play(9))] == [True] + [False] * 3
    matched = game.play(0).play(1)
    assert (matched.allows(Slap(1)), matched.allows(matched.moves[0])) == (True, False)


def test_an_empty_pile_is_never_slappable():
    game = table("2C 3C|9D", pattern=~Doubles())
    assert (game.slappable, game.play(0).slappable, game.play(0).slap(1).matches) == (
        False,
        True,
        (),
    )


def test_nobody_is_a_slapper_once_the_game_is_over():
    game = table("7H 2C|7S 3D", "p0 p1 l1")
    assert (game.slappable, game.slappers) == (True, ())


def test_rewind_and_replay_give_the_earlier_games():
    games = [Game.deal(ERS, 3, seed=1)]
    for seed in range(40):
        games.append(played_at_random(games[-1], len(games), seed))
    assert list(games[-1].replay()) == games
    assert [games[-1].rewind(n) for n in (0, 1, 40)] == [games[40], games[39], games[0]]


def test_the_log_is_a_sequence_at_every_length():
    entries = []
    for game in list(endless(300).replay())[1:]:
        entries.append(Entry(game.log[-1].action, game.events))
        assert (len(game.log), game.log[-3:]) == (len(entries), tuple(entries[-3:]))
    assert list(game.log) == [game.log[i] for i in range(300)] == entries
    assert list(reversed(game.log)) == list(game.log[::-1]) == entries[::-1]
    for since in (0, 15, 16, 17, 255, 256, 257, 299, 300, 400):
        assert game.history(since) == sum((entry.events for entry in entries[since:]), ())
    with pytest.raises(IndexError):
        game.log[300]


def test_continues_tells_a_later_moment_from_a_fork():
    games = list(endless(300).replay())
    for n in (0, 1, 16, 255, 256, 290):
        assert games[-1].continues(games[n])
        assert not games[n].continues(games[n + 1])
        assert not games[-1].continues(games[n].slap(0, seen=10**6))
    assert not endless(301).continues(table("2C|3C"))


@pytest.mark.slow
def test_a_million_actions_print_compare_hash_pickle_copy_and_drop():
    game = endless(0)
    ignored = Slap(0)
    for _ in range(1_000_000):
        game = game.apply(ignored)
    twin = pickle.loads(pickle.dumps(game))
    assert "1,000,000 actions" in repr(game)
    assert (twin, hash(twin)) == (game, hash(game))
    assert copy.deepcopy(game).log[-1] == game.log[999_999]


def test_history_is_shared_not_copied():
    game = endless(5000)
    old = {id(item) for item in reachable(game)}
    assert sum(id(item) not in old for item in reachable(game.apply(game.moves[0]))) < 25


def test_nothing_mutable_is_reachable():
    rules = SLAPPY.evolve(wrong_slap=Burn() + Lockout(), challenge=ERS.challenge, hand_size=9)
    game = played_at_random(Game.deal(rules, ["a", "b", "c", "d"], seed=2), 80)
    for item in reachable((game, game.log, game.log[0], game.views())):
        assert not isinstance(item, list | dict | set)
        if attrs.has(type(item)):
            for field in attrs.fields(type(item)):
                with pytest.raises(AttributeError):
                    setattr(item, field.name, None)


def test_a_callers_list_that_changes_later_changes_nothing():
    hands, names = [list(cards("2C 3C")), ["9D"]], ["Ada", "Bo"]
    game = Game.from_hands(ERS, hands, names=names)
    hands[0].clear()
    names.clear()
    assert (game.state.hands[0], game.names) == (cards("2C 3C"), ("Ada", "Bo"))


def test_a_position_leaves_out_the_tick_and_the_fouls():
    state = table("2C 3C|9D", "p0").state
    fouled = table("2C 3C|9D", "p0 s1").state
    assert len({state, fouled, state.evolve(tick=9)}) == 3
    assert len({state.position, fouled.position, state.evolve(tick=9).position}) == 1
    assert state.position != table("2C 3C|9D", "p0 s1", wrong_slap=Lockout()).state.position


def test_the_repr_of_a_state_pastes_back():
    state = table("KC 3C|9D|5S 4S", "p0 s2 l1", wrong_slap=Burn() + Lockout(2)).state
    assert eval(repr(state), vars(slapkit)) == state


def test_a_seat_sees_every_front_but_its_own_and_a_spectator_sees_none():
    game = table("2C|9D|", rules=SLAPPY, reserves="3C|4D|5S")
    assert game.view(0).fronts == (None, *cards("9D"), None)
    assert game.view(None).fronts == table("2C|9D|3S").view(0).fronts == (None,) * 3
    assert (game.view(0).moves, game.view(1).moves) == (game.moves, ())
    assert game.views() == tuple(map(game.view, range(3)))


def test_face_down_cards_are_left_out_of_what_any_seat_is_shown():
    game = table("7H 2C|3D 4D 7S 8D", "p1 p0 s1 p1 s0", wrong_slap=Burn(), out_of_turn=Discard())
    assert game.view(0).events[0].cards == (None, *cards("7H 7S"), None)
    assert game.events[0].cards == cards("4D 7H 7S 3D")
    for seat in (0, 1, None):
        shown = {item for item in reachable(game.history_for(seat)) if type(item) is slapkit.Card}
        assert shown == set(cards("7H 7S"))


def test_playing_imports_nothing_that_it_does_not_need():
    code = "import sys, slapkit as s; s.Game.deal(s.presets.ers(), 2).play(0); print(*sys.modules)"
    loaded = set(python("-c", code).stdout.split())
    assert "slapkit.engine" in loaded
    assert not loaded & {"cattrs", "hypothesis", "slapkit.formats", "slapkit.simulation"}
