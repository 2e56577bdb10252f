import copy
import json
from random import Random

import pytest
from hypothesis import given, settings

from slapkit import (
    Game,
    InvalidValue,
    Play,
    Slap,
    Source,
    State,
    dumps,
    loads,
    presets,
    simulate,
    testing,
)
from slapkit import events as ev
from slapkit.bots import HumanLike, Intent, autoplay
from slapkit.patterns import AnyPair, Never
from slapkit.penalties import Eject, ForfeitPile, Lockout
from tests.support.helpers import ERS, SLAPPY, hands, of_kind, python, table

np = pytest.importorskip("numpy")
zoo = pytest.importorskip("pettingzoo.test")
from slapkit.rl import Choice, SlapEnv, as_bot, observe, parallel_env  # noqa: E402

pytestmark = pytest.mark.extras
WAIT, SLAP, COMMIT, RESERVE_WAIT, *_ = Choice


def at(game, seed=0, **options):
    env = parallel_env(game.rules, len(game.names), **options)
    env.reset(seed=seed)
    env.game = game
    return env


def step(env, *choices):
    return env.step(dict(zip(env.possible_agents, choices, strict=True)))


@pytest.mark.parametrize("name", presets.ALL)
def test_pettingzoos_own_tests(name):
    zoo.parallel_api_test(parallel_env(presets.ALL[name](), 3, max_steps=150), num_cycles=200)
    zoo.parallel_seed_test(lambda: parallel_env(presets.ALL[name](), 3), num_cycles=100)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{"flat": True}, {"bots": {1: HumanLike(memory=0.5)}}])
def test_pettingzoos_own_tests_of_the_options_and_the_state(options):
    from pettingzoo.test.state_test import state_test
    from pettingzoo.utils import parallel_to_aec

    def new():
        return parallel_env(presets.slapjack(), 3, max_steps=150, **options)

    zoo.parallel_api_test(new(), num_cycles=200)
    zoo.parallel_seed_test(new, num_cycles=100)
    state_test(parallel_to_aec(new()), new(), num_cycles=30)


@given(testing.rules(allow_own_piles=True))
@settings(max_examples=40)
def test_any_rules_play_within_their_spaces_to_a_zero_sum_end_and_a_log_that_replays(rules):
    env, rng = (
        parallel_env(rules, min(3, rules.player_range[-1]), max_steps=40),
        np.random.default_rng(0),
    )
    env.reset(seed=0)
    returns = {}
    while env.agents:
        seen, rewards, ended, cut, _ = step(env, *rng.integers(6, size=env.max_num_agents))
        assert all(env.observation_space(agent).contains(seen[agent]) for agent in seen)
        assert env.state_space.contains(env.state())
        assert all(bool(rewards[agent]) == ended[agent] + cut[agent] for agent in seen)
        returns |= rewards
    assert (sum(returns.values()) == pytest.approx(0)) == env.game.over
    assert loads(dumps(env.game)) == env.game


def test_a_tie_is_settled_by_the_seed_and_the_loser_pays_nothing():
    game, results = table("7H 2C|7S 9D", "p0 p1", presets.snap()), []
    for seed in (*range(200), 0):
        step(env := at(game, seed), SLAP, SLAP)
        results.append(hands(env.game))
    assert set(results) == {"2C 7H 7S|9D", "2C|9D 7H 7S"}
    assert 80 < results.count(results[0]) < 120
    assert results[-1] == results[0]


def test_a_commitment_slaps_the_next_card_for_better_or_worse():
    step(env := at(table("7H 2C 3C|7S 9D", "p0", presets.snap())), COMMIT, WAIT)
    assert hands(env.game) == "2C 3C 7H 7S|9D"
    step(env, WAIT, COMMIT)
    assert hands(env.game) == "3C 7H 7S|"


def test_the_last_hand_takes_the_pile_and_the_winner_is_rewarded():
    env = at(table("7H 3C|7S|2C", "p0 p1", presets.irish_snap()))
    _, rewards, *_ = step(env, WAIT, SLAP, SLAP)
    assert (hands(env.game), list(rewards.values())) == ("3C 7H 7S||2C", [-0.5, 1, -0.5])


def test_agents_that_only_slap_cannot_stall_it():
    env = parallel_env(SLAPPY, 2, max_steps=5000)
    env.reset(seed=1)
    while env.agents:
        step(env, SLAP, SLAP)
    assert env.game.over


@pytest.mark.parametrize("rules", [presets.irish_snap(), ERS.evolve(wrong_slap=ForfeitPile())])
@pytest.mark.parametrize("choice", [SLAP, COMMIT])
def test_nor_can_one_whose_wrong_slaps_send_the_first_card_back(rules, choice):
    env = parallel_env(rules, 2, max_steps=30)
    env.reset(seed=1)
    while env.agents:
        step(env, choice, SLAP if env.game.slappable else WAIT)
    assert {event.seat for event in of_kind(env.game.history(), ev.Played)[-9:]} == {0, 1}


def test_a_masked_slap_is_not_made_though_the_lockout_lifts_in_that_step():
    env = at(table("2C 3C 4C|9D 5D 6D", "p0", wrong_slap=Lockout(1)))
    env.game = env.game.slap(0)
    step(env, COMMIT, WAIT)
    assert len(of_kind(env.game.history(), ev.Fouled)) == 1


def test_an_agent_chooses_its_source_and_the_mask_says_what_there_is():
    env = at(table("2C|9D", rules=SLAPPY, reserves="4C 5C|7D"))
    masks = [[*each["action_mask"]] for each in step(env, WAIT, RESERVE_WAIT)[0].values()]
    assert masks == [[1, 1, 1, 0, 0, 0], [1] * 6]
    masks = [[*each["action_mask"]] for each in step(env, WAIT, RESERVE_WAIT)[0].values()]
    assert (masks[0], hands(env.game)) == ([0, 0, 0, 1, 1, 1], "|9D")


def test_time_is_called_at_a_second_a_step():
    env = at(table("2C 3C 4C|9D 5D 6D", time_limit=2))
    called = [
        step(env, WAIT, WAIT) and len(of_kind(env.game.history(), ev.TimeCalled)) for _ in "abc"
    ]
    assert called == [0, 1, 1]


def observed(game, seat):
    seen = step(at(game), *[WAIT] * len(game.names))[0][f"player_{seat}"]
    return [*seen["observation"], *seen["action_mask"]]


def test_an_observation_gives_away_neither_a_match_nor_a_hidden_card():
    usual = observed(table("7H 2C|7S 9D", "p0"), 0)
    assert usual == observed(table("7H 2C|7S 9D", "p0", pattern=Never()), 0)
    assert usual == observed(table("7H KC|7S JD", "p0"), 0)
    assert usual != observed(table("7H 2C|8S 9D", "p0"), 0)
    front = [observed(table(f"7H {card}|7S 9D", "", SLAPPY), 1) for card in ("2C", "3C")]
    assert front[0] != front[1]


def test_an_observation_is_relative_to_the_seat():
    one, other = table("2C 3C|4C|5C 6C 7C"), table("5C 6C 7C|2C 3C|4C", first=1)
    assert observed(one, 0) == observed(other, 1) != observed(other, 0)


def test_the_names_and_numbers_that_trained_agents_rely_on_stay():
    env = parallel_env(rules=ERS, players=2, max_steps=9, depth=5, render_mode=None)
    assert isinstance(env, SlapEnv)
    assert env.observation_space("player_0")["observation"].shape == (186,)
    names = ["WAIT", "SLAP", "COMMIT", "RESERVE_WAIT", "RESERVE_SLAP", "RESERVE_COMMIT"]
    assert [Choice[name] for name in names] == list(range(6))


def test_it_renders(capsys):
    game = Game.from_hands(ERS, ["2C 3C", "9D"], names=["Ada", "Bo"])
    step(env := at(game, render_mode="ansi"), WAIT, WAIT)
    assert env.render() == "Ada plays 2♣.\nPile: 2♣\nCards: Ada 1, Bo 1"
    step(at(game, render_mode="human"), WAIT, WAIT)
    assert capsys.readouterr().out == env.render() + "\n"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("parallel_env(ERS, 1)", "between 2 and 52"),
        ("parallel_env(ERS, 2, render_mode='rgb_array')", "render_mode"),
        ("parallel_env(ERS, 2).step({})", "call reset"),
        ("env.step({'player_0': 0})", "a choice for each"),
        ("env.step({'player_0': 0, 'player_1': 0, 'player_2': 0})", "a choice for each"),
        ("parallel_env(ERS, 2, bots=[HumanLike()])", "by seat"),
        ("parallel_env(ERS, 2, bots={0: HumanLike})", "an instance"),
        ("parallel_env(ERS, 2, bots=dict.fromkeys([0, 1], HumanLike()))", "a seat for an agent"),
        ("parallel_env(ERS, 2, reaction=2)", "at most 1"),
        ("observe(env.game)", "pass game.view"),
        ("observe(env.game.view(None))", "spectator"),
        ("as_bot('model.zip')", "a function of an observation"),
        ("as_bot(lambda seen: 0.7).decide(env.game.view(0), None)", "a policy's choice"),
        ("as_bot(len).setstate([[0, 9]])", "not what a policy's bot stored"),
        ("as_bot(len).setstate([1])", "not what a policy's bot stored"),
        ("step(env, 0, 6)", "player_1 must be at most 5"),
    ],
)
def test_bad_input(code, words):
    with pytest.raises(InvalidValue, match=words):
        eval(code, globals() | {"env": at(table("2C|9D"))})


def test_nothing_else_imports_numpy():
    code = "from slapkit import *; import slapkit.cli, sys; print('numpy' in sys.modules)"
    assert python("-c", code).stdout == "False\n"


@pytest.mark.parametrize("choice", [SLAP, COMMIT])
def test_stalling_pays_no_more_than_losing(choice):
    env, truncated = parallel_env(presets.irish_snap(), 2, max_steps=300), 0
    for seed in range(3):
        env.reset(seed=seed)
        while env.agents:
            _, rewards, _, cut, _ = step(env, choice, SLAP if env.game.slappable else WAIT)
        assert rewards["player_0"] == -1
        truncated += cut["player_0"]
    assert truncated or choice == SLAP


def deals(env):
    return [env.reset() and env.game.state.hands for _ in range(2)]


def test_copies_deal_different_games_unless_they_were_seeded():
    env = parallel_env(ERS, 2)
    for _ in range(2):  # Before its first game, and after one.
        assert deals(copy.deepcopy(env)) != deals(copy.deepcopy(env))
        env.reset()
    env.reset(seed=1)
    first, second = deals(copy.deepcopy(env))
    assert first != second
    assert [first, second] == deals(env)


def test_np_random_decides_the_games():
    envs = [parallel_env(ERS, 2) for _ in range(3)]
    for env, seed in zip(envs, (5, 5, 6), strict=True):
        env.np_random = np.random.default_rng(seed)
    first, same, other = map(deals, envs)
    assert first == same != other


def test_an_ejected_agent_is_terminated_with_its_loss_while_the_rest_play_on():
    env = at(table("2C 3C|9D 4D|5H 6H", "p0", wrong_slap=Eject()))
    _, rewards, ended, *_ = step(env, WAIT, WAIT, SLAP)
    assert ([*rewards.values()], [*ended.values()]) == ([0, 0, -0.5], [False, False, True])
    assert [*step(env, WAIT, WAIT, SLAP)[0]] == env.agents == ["player_0", "player_1"]


def test_the_state_has_the_cards_that_no_agent_sees():
    states = [at(table(f"2C|{card} 4D")).state().tolist() for card in ("9D", "9D", "KS")]
    assert states[0] == states[1] != states[2]


def test_flat_observations_hold_the_same():
    game = table("7H 2C|7S 9D", "p0")
    usual = step(at(game), WAIT, WAIT)[0]["player_1"]
    flat, *_, infos = step(at(game, flat=True), WAIT, WAIT)
    assert flat["player_1"].tolist() == usual["observation"].tolist()
    assert infos["player_1"]["action_mask"].tolist() == usual["action_mask"].tolist()


@pytest.mark.parametrize("name", ["slappy", "slapjack"])
def test_supersuit_makes_a_vector_of_different_games_and_plays_them_to_their_ends(name):
    supersuit = pytest.importorskip("supersuit")
    rules, ejects = presets.ALL[name]().evolve(pack="A 2 J Q", reserve_size=0), name == "slapjack"
    env = parallel_env(rules, 4, max_steps=40, bots={3: HumanLike()}, flat=ejects)
    env = supersuit.black_death_v3(env) if ejects else env
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2)
    vector.reset()
    first, second = (each.par_env.unwrapped.game.state.hands for each in vector.vec_envs)
    rng, rewards = np.random.default_rng(0), []
    for _ in range(100):
        rewards += vector.step(rng.integers(2, size=6))[1].tolist()
    assert first != second
    assert np.count_nonzero(rewards) >= 12


def steady(reaction=0.5, **settings):
    return HumanLike(reaction=reaction, spread=0, miss=0, wrong=0, **settings)


@pytest.mark.parametrize(("reaction", "winners"), [(0.4, {1}), (0.5, {0, 1}), (0.6, {0})])
def test_an_agent_races_a_bot_with_its_reaction(reaction, winners):
    won = set()
    for seed in range(12):
        env = at(table("7H 2C|7S 9D", "p0 p1"), seed, bots={1: steady(reaction)})
        step(env, SLAP)
        won |= {event.seat for event in of_kind(env.game.history(), ev.PileWon)}
        assert not of_kind(env.game.history(), ev.Fouled)
    assert (won, env.possible_agents) == (winners, ["player_0"])


def test_a_commitment_beats_any_bot():
    step(env := at(table("7H 2C|7S 9D", "p0"), bots={1: steady(0)}), COMMIT)
    assert hands(env.game) == "2C 7H 7S|9D"


@pytest.mark.parametrize(
    ("pace", "piles"), [(0.1, [1, 2, 3, 4]), (1, [1, 2, 3, 4]), (1.5, [1, 1, 2, 3])]
)
def test_an_agent_sees_every_card_whatever_the_bots_pace(pace, piles):
    env = at(table("2C 3C 4C|9D 5D 9H", rules=presets.snap()), bots={1: steady(pace=pace)})
    assert [step(env, WAIT) and len(env.game.state.pile) for _ in range(4)] == piles


def test_an_agent_that_loses_to_a_bot_gets_a_losers_share():
    env = parallel_env(SLAPPY, 3, bots={0: HumanLike(), 2: HumanLike()})
    env.reset(seed=1)
    while env.agents:
        rewards = step(env, WAIT)[1]
    assert (env.game.over, rewards) == (True, {"player_1": -0.5})


def test_observe_gives_what_the_environment_gives():
    seen = step(env := at(table("7H 2C|7S 9D", "p0", SLAPPY), depth=2), WAIT, WAIT)[0]["player_1"]
    again = observe(env.game.view(1), depth=2)
    assert {key: [*seen[key]] for key in seen} == {key: [*again[key]] for key in again}


def slaps_doubles(seen):
    top, second = seen["observation"][:14], seen["observation"][18:32]
    return SLAP if top @ second else WAIT


def test_a_policy_plays_the_same_game_as_a_bot_as_it_does_as_an_agent():
    start, slow = Game.deal(presets.snap().evolve(pack="A 2 3"), 2, seed=1), steady(0.7)
    env = at(start, bots={1: slow})
    while env.agents:
        step(env, slaps_doubles(observe(env.game.view(0))))
    *_, end = autoplay(start, [as_bot(slaps_doubles), slow])
    assert list(end.history()) == list(env.game.history())
    assert end.winner == 0


def test_a_policy_is_not_copied_for_each_game():
    class Counting:
        calls = 0

        def __call__(self, seen):
            self.calls += 1
            return np.int64(WAIT)

    policy = Counting()
    assert simulate(SLAPPY, [as_bot(policy), HumanLike()], games=3, seed=1).finished == 3
    assert policy.calls > 10


def intents(bot, game, seat):
    found = []
    for moment in game.replay():
        state, bot = bot.getstate(), as_bot(bot.policy, reaction=0.3, pace=2)
        bot.setstate(json.loads(json.dumps(state)))
        found.append(bot.decide(moment.view(seat), Random(0)))
    return found


def test_a_policys_bot_slaps_once_and_then_takes_its_turn_though_it_is_stored():
    game = table("2C 3C|9D 4D", "p0 s1", reserves="5C|6D")
    slap, play = Intent(Slap(1), 0.3), Intent(Play(1, Source.RESERVE), 2)
    assert intents(as_bot(lambda seen: Choice.RESERVE_SLAP), game, 1) == [None, slap, play]


def test_a_policys_commitment_slaps_the_next_card_at_once():
    slap, play = Intent(Slap(1), 0), Intent(Play(1, Source.HAND), 2)
    game = table("2C 3C|9D 4D", "p0 s1 p1")
    assert intents(as_bot(lambda seen: COMMIT), game, 1) == [None, slap, play, slap]


def test_with_own_piles_the_observation_has_the_tops_and_then_each_seats_pile():
    game = table("7H 2C 5C|9S 3C 6C|KD 4C 8C", "p0 p1 p2 p0 s2", presets.classic_snap())
    numbers = observe(game.view(1), depth=4)["observation"]
    tops, piles = numbers[:72].reshape(4, 18), numbers[-76:].reshape(4, 19)
    assert [[*card.nonzero()[0]] for card in tops] == [[1, 14], [8, 17], [12, 15], []]
    assert [[*pile[:18].nonzero()[0]] for pile in piles] == [[12, 15], [8, 17], [], [1, 14]]
    assert piles[:, 18] * 52 == pytest.approx([1, 1, 0, 2])


def test_an_observation_does_not_say_who_is_in_a_duel():
    games = [
        table("7H 2C|7S 3C|9D 4C", "p0 p1", presets.totem(), pattern=p)
        for p in (AnyPair(), Never())
    ]
    assert [game.view(0).in_duel for game in games] == [True, False]
    for seat in range(3):
        duel, none = ([*map(list, observe(game.view(seat)).values())] for game in games)
        assert duel == none


def test_scores_are_observed_from_this_seat_on():
    state = State(hands=["2C", "3C", "4C"], scores=[-9, 0, 2])
    game = Game.from_state(ERS.evolve(points_to_win=4), state)
    assert observe(game.view(1))["observation"][215:].tolist() == [0.5, 0.75, 0]


def test_a_commitment_slaps_the_card_after_a_refill():
    game = table("7H|9S 7S 2C", "p0 p1", presets.classic_snap())
    step(env := at(game), WAIT, COMMIT)
    assert [type(entry.action) for entry in env.game.log[2:]] == [Play, Slap]
    assert intents(as_bot(lambda seen: COMMIT), game.play(0), 1)[-1] == Intent(Slap(1), 0)


def test_a_slap_is_masked_until_a_card_lands_though_other_piles_still_show():
    game = table("7H 2C|9S 3C|7D 4C", "p0 p1 p2 s0", presets.classic_snap())
    assert observe(game.view(1))["action_mask"].tolist() == [1, 0, 1, 0, 0, 0]


def test_a_reset_can_start_from_a_position():
    start = table("7H 2C|7S 9D", "p0 p1")
    env = parallel_env(start.rules, 2, bots={1: steady(0.9)})
    env.reset(seed=1, options={"start": start})
    assert env.game.state == start.state
    step(env, SLAP)
    assert hands(env.game) == hands(start.slap(0))
    env.reset(options={"unknown": 1})
    assert env.game.state.pile == ()
    for wrong in (Game.deal(SLAPPY, 2), Game.deal(start.rules, 3), start.leave(0), "7H"):
        with pytest.raises(InvalidValue, match="start must be"):
            env.reset(options={"start": wrong})
