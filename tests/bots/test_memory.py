from collections import Counter
from itertools import permutations
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slapkit import Game, InvalidValue, Rules, cards, presets, testing
from slapkit import events as ev
from slapkit.bots import HumanLike, Memory
from slapkit.effects import Shuffle
from slapkit.patterns import Doubles, OnTop
from slapkit.penalties import Burn, Discard, GiveCards, PayEach
from slapkit.testing.random_play import random_action
from slapkit.triggers import OnPileWon, OnPlay
from tests.engine.test_cost import steps_in
from tests.support.helpers import ERS, SLAPPY, all_cards, hands, played_at_random, table, text

ANY_RULES = testing.rules(allow_own_piles=True)
# Cards go face down from one shuffled hand to another, which is the hardest case.
MUDDLE = Rules(
    pattern=Doubles(),
    pack="A 2 3",
    wrong_slap=PayEach(),
    out_of_turn=Burn() + Discard(),
    triggers=[OnPlay(OnTop("A/2"), Shuffle(whole_hand=True)), OnPileWon(Shuffle())],
)


def remembered(game, seat=0):
    memory = Memory()
    for moment in game.replay():
        memory.see(moment.view(seat))
    return memory


def next_cards(game, seat=0):
    return " ".join(card.code if card else "?" for card in remembered(game, seat).next_cards)


def samples(game, count):
    memory, rng = remembered(game), Random(0)
    return Counter(hands(memory.sample(rng)) for _ in range(count))


def test_it_knows_the_order_of_a_won_pile():
    game = table("7H 2C 3C 4C|7S", "p0 p1 s1")
    assert (next_cards(game), next_cards(game.play(1))) == ("? 7H", "? 7S")


def test_it_follows_cards_that_are_paid_face_down_from_a_known_place():
    game = table("7H 2C 3C|7S", "p0 p1 s1 p1 p0 s1", wrong_slap=GiveCards()).play(0)
    assert next_cards(game) == "7S ?"


def test_it_remembers_a_front_card_that_was_burned_and_came_back():
    game = table("7H 7D|2C 7S", "p0 s1 p1 s1", SLAPPY, wrong_slap=Burn(), reserves="3C|4C")
    assert (next_cards(game, 0), next_cards(game, 1)) == ("? 2C", "7D ?")
    assert next_cards(game, None) == "? ?"


def test_after_a_shuffle_it_knows_which_cards_but_not_their_order():
    game = table("7H 2C 3C 4C|5S 7S", "p0 p1 p0 p1 s1", triggers=[OnPileWon(Shuffle())])
    assert next_cards(game) == "? ?"
    orders = Counter(deal.partition("|")[2] for deal in samples(game, 2400).elements())
    assert orders.keys() == {text(order) for order in permutations(cards("7H 5S 2C 7S"))}
    assert 60 < min(orders.values()) <= max(orders.values()) < 140


def test_it_knows_the_last_of_some_shuffled_cards():
    game = table("7H 2C 3C|7S", "p0 p1 s1 p1", triggers=[OnPileWon(Shuffle())])
    assert remembered(game).next_cards[1] == game.state.hands[1][0]


def test_unseen_cards_are_dealt_evenly_from_the_rest_of_the_pack():
    game = Game.deal(ERS.evolve(pack="2C 3C 4C 5C 6C", hand_size=2), 2, seed=1).play(0)
    deals = samples(game, 2400)
    assert len(deals) == 4 * 3 * 2
    assert 60 < min(deals.values()) <= max(deals.values()) < 140


def test_a_sample_has_a_secret_of_its_own():
    game = Game.deal(MUDDLE, 2, seed=1)
    secrets = {remembered(game).sample(Random(seed)).state.secret for seed in range(3)}
    assert len(secrets - {"", game.state.secret}) == 3


def test_hands_that_were_chosen_never_lead_to_a_wrong_claim():
    game = table("2C 9H 3C|2C 9H 9H 9H", "p0 p1 p0", pack="2C 3C 4C", pattern=OnTop("K"))
    assert next_cards(game) == "? ?"
    assert remembered(game).sample(Random(0)).view(0).hand_sizes == (1, 3)


def test_it_recovers_from_taking_a_card_for_a_copy_that_the_pack_lacks():
    game = table(
        "7S 2C 3C|7H|9D 7H 4D",
        "p0 p1 s1 p1 p0 p2 p1 p0 p2 p0",
        lead="in_turn",
        out_of_turn=GiveCards(),
        triggers=[OnPileWon(Shuffle()), OnPlay(OnTop("9/4"), Shuffle(whole_hand=True))],
    )
    assert remembered(game).sample(Random(0)).view(0) == attrs.evolve(game.view(0), events=())


def test_a_newcomer_remembers_from_the_view_in_which_it_sat_down():
    game = table("7H 2C 3C|7S 9D 4D", "p0", slap_in=True, joining=True).join("Cy")
    memory = Memory()
    for moment in (game, game.play(1), game.play(1).slap(2)):
        memory.see(moment.view(2))
    assert memory.next_cards == (None, None, *cards("7H"))
    with pytest.raises(InvalidValue, match="from the deal on"):
        Memory().see(game.view(0))


def check_every_moment(game, seat):
    memory, rng = Memory(), Random(0)
    for moment in game.replay():
        memory.see(view := moment.view(seat))
        for claimed, hand in zip(memory.next_cards, moment.state.hands, strict=True):
            assert claimed is None or claimed == hand[0]
        sample = memory.sample(rng)
        assert sample.view(seat) == attrs.evolve(view, events=())
        assert all_cards(sample.state) <= Counter(game.rules._stock)


@given(testing.games(ANY_RULES, max_actions=120), st.sampled_from([0, 1, None]))
@settings(max_examples=60)
def test_it_never_claims_a_wrong_card_and_a_sample_looks_like_the_table(game, seat):
    check_every_moment(game, seat)


@pytest.mark.parametrize("seed", range(30))
def test_that_holds_when_shuffled_hands_are_mixed(seed):
    rules = MUDDLE.evolve(decks=1 + seed % 2, hands_face_out=seed % 3 == 0)
    check_every_moment(played_at_random(Game.deal(rules, 4, seed=seed), 150, seed), 0)


@given(testing.games(max_actions=40), st.integers(0, 99))
def test_a_skipped_view_is_an_error_that_loses_nothing(game, seed):
    if game.over:
        return
    rng, memory = Random(seed), remembered(game)
    skipped = game.apply(random_action(game, rng))
    later = skipped.apply(random_action(skipped, rng))
    if not isinstance(skipped.events[0], ev.Ignored | ev.TimeCalled) and not skipped.state.slapped:
        with pytest.raises(InvalidValue, match="every view"):
            memory.see(later.view(0))
    memory.see(skipped.view(0))
    memory.see(later.view(0))
    assert memory.next_cards == remembered(later).next_cards


def test_a_view_can_be_shown_twice_but_not_another_seats_or_games():
    game = table("2C 3C|9D 4D", "p0")
    memory = remembered(game)
    memory.see(game.view(0))
    other = table("2C 3C|9D 4D", "p0 p1", presets.snap())
    for view in (game.play(1).view(1), game.rewind().view(0), other.view(0)):
        with pytest.raises(InvalidValue, match="does not follow"):
            memory.see(view)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("Memory().see(game.play(0).view(0))", "from the deal on"),
        ("Memory().see(game)", "pass game.view"),
        ("Memory().next_cards", "call see"),
        ("remembered(game).sample(7)", "must be a Random"),
    ],
)
def test_bad_input(code, words):
    with pytest.raises(InvalidValue, match=words):
        eval(code, globals() | {"game": table("2C|9D")})


@pytest.mark.parametrize("script", ["p0 p1 p0", "p0 p1 s0"])
def test_another_deal_is_refused_even_at_the_next_action(script):
    memory = remembered(table("7H 3C|7S 4D", "p0 p1"))
    with pytest.raises(InvalidValue, match="does not follow"):
        memory.see(table("8H 3C|8S 4D", script).view(0))


@pytest.mark.parametrize("rules", [ERS, ERS.evolve(triggers=[OnPileWon(Shuffle())])])
def test_remembering_costs_each_seat_no_more_at_a_big_table(rules):
    def steps_to_remember_a_view(decks, seats):
        game = played_at_random(Game.deal(rules.evolve(decks=decks), seats, seed=1), 100)
        first, *views = [moment.view(0) for moment in game.replay()]

        def steps_for(bot, rng):
            bot.decide(first, rng)  # Sitting down counts the cards, once.
            return steps_in(lambda: [bot.decide(view, rng) for view in views]) / len(views)

        return steps_for(HumanLike(memory=0.8), Random(0)) - steps_for(HumanLike(), Random(0))

    assert steps_to_remember_a_view(10, 40) < 1.2 * steps_to_remember_a_view(1, 4)


def test_a_sample_has_the_tables_names_and_reserves():
    sample = remembered(Game.deal(SLAPPY, ["Ada", "Bo"], seed=1).play(0)).sample(Random(0))
    assert (sample.names, sample.view(0).reserve_sizes) == (("Ada", "Bo"), (3, 3))


def test_it_works_out_the_last_unseen_card_of_the_pack():
    game = Game.deal(ERS.evolve(pack="2C 3C 5C 6C"), 2, seed=1).play(0).play(1).play(0)
    assert remembered(game).next_cards == (None, game.state.hands[1][0])
