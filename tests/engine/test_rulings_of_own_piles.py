"""One or more tests for each ruling from 55 on: own piles, points, and cards with names."""

import pytest

from slapkit import (
    Card,
    Contest,
    Cooldown,
    Game,
    IllegalAction,
    InvalidValue,
    Locked,
    Match,
    Penalty,
    Play,
    Rank,
    Reason,
    Refill,
    Rules,
    RulesError,
    State,
    Taken,
    Trigger,
    cards,
    presets,
    summary,
)
from slapkit import events as ev
from slapkit.challenges import FaceCards
from slapkit.effects import For, GivePile, Lock, Pay, Pool, Remove, Reverse, Score, Who
from slapkit.engine.shuffling import reshuffled
from slapkit.patterns import AnyPair, Anywhere, Count, Doubles, Joker, OnTop, SuitTotal
from slapkit.penalties import Burn, Discard, Eject, Lockout, LosePoints, PoolPile, WhenEmpty
from slapkit.triggers import OnPileWon, OnPlay, OnSlap
from tests.support.helpers import ERS, hands, of_kind, run, table, text

OWN = Rules(pattern=AnyPair(), own_piles=True)
MATCHED = OWN.evolve(contest=Contest.WINS_MATCHED)
DUEL = OWN.evolve(contest=Contest.DUEL, pattern=AnyPair() | Joker())
TURN_OVER = OWN.evolve(refill=Refill.TURN_OVER)
POINTS = Rules(pattern=Doubles(), points_to_win=3, triggers=[OnSlap(Doubles(), Score())])


def position(rules, in_hand, face_up, pool="", **fields):
    """Write hands and piles with `|` between seats. The last seat with a pile played last."""
    state = State(hands=in_hand.split("|"), **fields).with_piles(face_up.split("|"), pool)
    return Game.from_state(rules, state)


def piles(game):
    return "|".join(map(text, game.state.piles)) + f" pool {text(game.state.pool)}".rstrip()


def kinds(game):
    return [event.kind for event in game.events]


class Sanctions(Penalty):
    def __init__(self, *sanctions):
        object.__setattr__(self, "answer", sanctions)

    def sanctions(self, foul):
        return self.answer


def test_55_a_card_goes_on_its_players_pile_and_the_pool_comes_first_in_pile():
    game = table("2C 3C 9C|4D 5D 8D", "p0 p1 p0 s1", OWN, wrong_slap=Burn(face_up=True))
    assert (piles(game), text(game.state.pile)) == ("2C 3C|4D pool 5D", "5D 2C 4D 3C")
    dealt = Game.deal(OWN.evolve(extras="pile"), 3).state
    assert (dealt.pool, dealt.piles) == (dealt.pile, ((), (), ()))
    one_pile = table("2C|3D", "p0")
    assert (one_pile.state.piles, one_pile.state.pool, one_pile.view(0).scores) == ((), (), ())


def test_55_an_owed_pile_is_every_face_up_card():
    game = table("JC 9C|2D 3D", "p0 p1 c0", OWN, challenge=FaceCards())
    assert (hands(game), piles(game)) == ("9C JC 2D|3D", "| pool")


def test_56_patterns_read_the_tops_oldest_first():
    game = position(OWN, "7C|2D|3S", "9H 4C|7D|8S", "KD QD").play(0)
    view = game.view(1)
    assert (text(game.tops), view.top_owners) == ("QD 7D 8S 7C", (None, 1, 2, 0))
    assert (game.matches, view.tops) == ((Match("any_pair", [1, 3]),), game.tops)
    assert game.slap(1).events[0].tops == game.tops
    assert not position(OWN, "2C|3D", "7H 4C|7D").slappable, "a covered card is not read"
    assert table("2C|3D 4D", "p0").tops == cards("2C")


def test_56_a_duel_leaves_the_pool_out():
    assert position(OWN, "2C|3D", "4C|7D", "7H").slappable
    assert not position(DUEL, "2C|3D", "4C|7D", "7H").slappable


def test_56_a_cue_has_the_tops_and_a_challenge_policy_has_the_whole_pile():
    seen = []

    class Watch(Trigger, FaceCards):
        def effects(self, cue):
            seen.append(text(cue.pile))
            return ()

        def after_play(self, flip):
            seen.append(text(flip.pile))

    run(position(OWN.evolve(triggers=[Watch()], challenge=Watch()), "7C|3D", "2H|7D"), "p0 s1")
    assert seen == ["2H 7D 7C", "7D 7C", "7D 7C"]


def test_56_the_call_is_that_of_the_tops():
    game = position(OWN.evolve(pattern=Count()), "9C|3D", "5H 6H 7H|2D")
    assert (game.view(0).call, game.slappable) == ("2", True)


def test_57_nothing_matches_until_a_card_is_played_after_a_take():
    rules = MATCHED.evolve(pattern=Doubles(), wrong_slap=Burn())
    game = position(rules, "2C|3C|4C|5C", "9H|9D|7H|7D").slap(0)
    assert (text(game.tops), game.matches) == ("9H 9D", ())
    assert game.slap(1).events == (ev.Ignored(1, Reason.NO_NEW_CARD),)


def test_58_a_seat_with_only_a_face_up_pile_may_slap_and_is_not_clear():
    assert position(OWN, "|2C||3C", "7H|||7D", turn=1).slappers == (0, 1, 3)
    shedding = table("2C|3D 4D 5D", "p0 p1", OWN, goal="first_out", wrong_slap=PoolPile())
    assert (shedding.over, shedding.slap(0).winner) == (False, 0)
    assert not table("2C|3D 4D", "p0 p1 s0", OWN, wrong_slap=Lockout(), slap_in=True).may_slap(0)


def test_59_pool_puts_the_pile_on_top_of_the_pool_and_changes_nothing_else():
    before = position(OWN.evolve(wrong_slap=PoolPile()), "2C|3C", "4H|5D 6D", "KS")
    game = before.slap(1)
    assert (piles(game), game.events[1]) == ("4H| pool KS 5D 6D", ev.Pooled(1, cards("5D 6D")))
    assert (game.state.tick, game.state.top_player, text(game.tops)) == (1, 1, "6D 4H")
    assert (kinds(game.slap(1)), game.slap(1).state.tick) == (["fouled"], 1)
    assert kinds(table("2C 4C|3D", "p0 s0", wrong_slap=PoolPile())) == ["fouled"]


def test_59_a_seat_that_goes_pools_its_pile_first():
    game = position(OWN, "2C|3C|9C", "4H|5D|6D").leave(1)
    assert (kinds(game), piles(game)) == (["left", "pooled", "cards_moved"], "4H||6D pool 5D")


def test_60_a_pile_is_turned_over_when_its_seat_next_plays():
    game = position(TURN_OVER, "|9D 8D", "2C 3C 4C|5D")
    assert (game.state.cards_held(0), game.moves) == (3, (Play(0, "hand"),))
    after = game.apply(game.moves[0])
    assert (hands(after), piles(after), after.state.tick) == ("3C 4C|9D 8D", "2C|5D pool", 1)
    assert after.events[:2] == (
        ev.Refilled(0, cards("2C 3C 4C")),
        ev.Played(0, cards("2C")[0], "hand"),
    )
    with pytest.raises(IllegalAction, match="the reserve of seat 0 is empty"):
        game.play(0, "reserve")


def test_60_the_reserve_is_played_before_a_refill():
    game = position(TURN_OVER, "|9D", "2C|5D", reserves=["KC", ""])
    assert piles(game.play(0)) == "2C KC|5D pool"
    with pytest.raises(IllegalAction, match="the hand of seat 0 is empty"):
        game.play(0, "hand")


def test_60_a_shuffled_refill_uses_the_secret_which_the_deal_draws():
    rules, face_up = OWN.evolve(refill="shuffle"), "2C 3C 4C 6C 7C 8C"
    game = position(rules, "|9D", f"{face_up}|5D", secret="s").play(0)
    order, secret = reshuffled(cards(face_up), "s")
    assert (game.state.piles[0] + game.state.hands[0], game.state.secret) == (order, secret)
    assert kinds(game)[:3] == ["refilled", "shuffled", "played"]
    assert [bool(Game.deal(each, 2).state.secret) for each in (rules, TURN_OVER)] == [True, False]


def test_60_the_pile_counts_as_held_but_is_never_paid():
    rules = TURN_OVER.evolve(wrong_slap=Discard() + WhenEmpty(Eject()))
    game = position(rules, "|9D", "2C|5D").slap(0)
    assert (kinds(game), piles(game), game.turn) == (["fouled"], "2C|5D pool", 0)


def test_60_a_missed_slap_is_judged_before_the_refill():
    game = position(TURN_OVER, "|9D", "2C 5C|5D").play(0)
    assert [foul.foul for foul in of_kind(game.events, ev.Fouled)] == ["missed_slap"]


def test_60_a_lone_seat_plays_on_only_while_it_has_face_down_cards():
    game = position(TURN_OVER.evolve(slap_in=True), "2C 3C|", "4C|").play(0)
    assert (game.state.owed_to, game.play(0).state.owed_to) == (None, 0)
    assert run(game, "p0 c0").winner == 0


def test_61_the_first_slap_wins_every_pile_or_only_those_that_match():
    def slapped(rules, pool="QS"):
        return position(rules, "2C|3C|4C", "8H 7H|9D|7D", pool, burned="AC", discards="AD").slap(1)

    assert (hands(slapped(OWN)), piles(slapped(OWN))) == (
        "2C|3C AC QS 8H 7H 9D 7D AD|4C",
        "|| pool",
    )
    game = slapped(MATCHED)
    assert (hands(game), piles(game)) == ("2C|3C AC 8H 7H 7D AD|4C", "|9D| pool QS")
    assert (game.events[0].piles_of, game.state.top_player, game.turn) == ((0, 2), None, 1)
    assert piles(slapped(MATCHED, pool="QS 9S")) == "|| pool"
    assert piles(slapped(MATCHED.evolve(pattern=Anywhere("9")))) == "|| pool"


def test_62_the_first_rival_after_the_slapper_takes_the_duels_piles_and_the_pool():
    fired = [OnSlap(AnyPair(), Reverse()), OnPileWon(Lock())]
    rules = DUEL.evolve(triggers=fired)
    game = position(rules, "2C|3C|4C|5C", "7H|9D|7D|7S", "QS", burned="AC", discards="AD").slap(2)
    assert (hands(game), piles(game)) == ("2C|3C|4C|5C AC QS 7H 7D 7S", "|9D|| pool")
    won, taken, locked, _ = game.events
    assert (won.seat, won.rivals, taken.seat, taken.how) == (2, (3, 0), 3, Taken.LOST_DUEL)
    assert (locked, game.turn, text(game.state.discards)) == (ev.LockedOut(3, None), 3, "AD")
    figures = summary(game).seats
    assert (figures[2].duels_won, figures[2].patterns) == (1, (("any_pair", 1),))


def test_62_a_seat_in_two_duels_has_the_rivals_of_both_whatever_they_are_named():
    either = AnyPair() | AnyPair("suit")
    hands_and_piles = "2C|3C|4C|5C|6C", "7H|7D|9H|KS|KC"
    assert position(DUEL.evolve(pattern=either), *hands_and_piles).slap(0).events[0].rivals == (
        1,
        2,
    )
    one = position(DUEL.evolve(pattern=either.named("snap")), *hands_and_piles)
    assert one.slap(0).events[0].rivals == (1, 2)


def test_62_a_seat_outside_the_duel_slaps_wrongly_and_misses_nothing():
    game = position(DUEL, "2C|3C|4C", "9H|7D|7S")
    assert (game.slappers, game.may_slap(0)) == ((1, 2), True)
    assert [(v.in_duel, v.good_slap) for v in game.views()] == [(False, False), *[(True, True)] * 2]
    assert (game.slap(0).events[0].foul, of_kind(game.play(0).events, ev.Fouled)) == (
        "wrong_slap",
        [],
    )
    assert of_kind(run(game, "p0 p1").events, ev.Fouled)[0].foul == "missed_slap"


def test_62_only_a_seat_in_the_duel_stays_in_contention():
    rules = DUEL.evolve(goal="last_with_cards")
    free, locked = (
        position(rules, "7C 2C|7D|", "||9S", lockouts=each) for each in ([], [Locked(1)])
    )
    assert (run(free, "p0 p1").winner, run(locked, "p0 p1").winner) == (None, 0)


@pytest.mark.parametrize(
    ("face_up", "after"), [("9H|4D|JK", "9H||JK pool 4D"), ("9H||JK", "9H||JK pool")]
)
def test_62_an_open_match_pools_the_slappers_pile_and_gives_it_the_turn(face_up, after):
    rules = DUEL.evolve(
        challenge=FaceCards(), triggers=[OnPileWon(Reverse())], wrong_slap=Lockout()
    )
    locked = {"lockouts": [Locked(0)], "owed_to": 2, "turn": 2}
    game = position(rules, "2C|3C|4C", face_up, **locked).slap(1)
    state = game.state
    assert (piles(game), state.tick, state.turn) == (after, 1, 1)
    assert (state.owed_to, state.top_player, game.matches) == (None, None, ())
    assert (state.clockwise, state.locked_out(0), kinds(game)[0]) == (True, True, "open_match_won")


def test_62_a_seat_in_a_duel_wins_the_duel_though_a_match_is_open():
    game = position(DUEL, "2C|3C|4C", "7H|7D|JK")
    assert [kinds(game.slap(seat))[0] for seat in (0, 2)] == ["duel_won", "open_match_won"]


@pytest.mark.parametrize(
    ("changes", "remedy"),
    [
        ({"contest": "wins_matched"}, "set own_piles to true"),
        ({"contest": "duel"}, "set own_piles to true"),
        ({"refill": "turn_over"}, "set own_piles to true"),
        ({"contest": "last_takes", "own_piles": True}, "change one of the two"),
    ],
)
def test_63_rules_that_cannot_be_played_are_refused_with_the_remedy(changes, remedy):
    with pytest.raises(RulesError, match=remedy):
        ERS.evolve(**changes)


def test_64_time_ends_the_game_at_the_next_take_and_face_up_piles_count():
    game = position(MATCHED.evolve(time_limit=9), "2C 3C|4C|5C", "7H|AD 2D 3D 4D|7S").call_time()
    assert (game.over, game.slap(0).winner) == (False, 1)


def test_65_points_are_scored_and_lost_and_enough_of_them_win():
    game = table("7H 7D 2C|7S 7C 3C", "p0 s1 p1 s0", POINTS, wrong_slap=LosePoints(2))
    assert (game.state.scores, game.events[1]) == ((1, -2), ev.Scored(0, 1, 1))
    per_card = [OnPileWon(Score(2, per_card=True)), OnPlay(OnTop("*"), Score(9, per_card=True))]
    game = table("7H 2C|7S 3C", "p0 p1 s1", POINTS, triggers=per_card)
    assert (game.state.scores, game.winner, kinds(game)[2]) == ((0, 4), 1, "win_claimed")


def test_65_a_loss_claims_nothing_and_a_newcomer_starts_at_zero():
    rules = POINTS.evolve(wrong_slap=LosePoints(), slap_in=True, joining=True)
    game = Game.from_state(rules, State(hands=["2C", "3C"], pile="9D", scores=[9, 0])).slap(0)
    assert (game.over, game.join("Cy").state.scores) == (False, (8, 0, 0))


def test_65_a_penalty_can_make_the_winning_score():
    reward = Sanctions(For(Who.OTHERS, Score(3)))
    assert table("2C 9C|3C|4C", "p0 s1", POINTS, triggers=[], wrong_slap=reward).winner == 2


def test_65_score_does_nothing_without_points_or_for_a_gone_seat():
    assert kinds(table("7H 2C|7S 3C", "p0 p1 s0", POINTS, points_to_win=None)) == ["pile_won"]
    gone = [OnPlay(OnTop("7"), [Remove(), Score(5)])]
    assert table("7H|2C|3C", "p0", POINTS, triggers=gone).state.scores == (0, 0, 0)


def test_66_taking_every_card_still_wins_and_places_go_by_points():
    state = State(hands=["2C", "", ""], pile="7H 7S", top_player=0, scores=[-5, 1, 2])
    game = Game.from_state(POINTS, state).slap(0)
    assert (game.winner, summary(game).places, summary(game).seats[0].score) == (0, (0, 2, 1), -4)


@pytest.mark.parametrize("goal", ["all_cards", "first_out"])
def test_66_when_time_is_called_the_most_points_win_whatever_the_goal(goal):
    state = State(hands=["2C", "3C 4C", "5C 6C 7C"], scores=[0, 2, 1])
    assert Game.from_state(POINTS.evolve(time_limit=9, goal=goal), state).call_time().winner == 1


def on_eight(*effects, deal="8H 2C|3C 4C 5C||6C 7C 9C", script="p0"):
    return table(deal, script, Rules(pattern=Doubles()), triggers=[OnPlay(OnTop("8"), effects)])


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        (For(Who.OTHERS, Pay(2)), "2C 3C 4C 6C 7C|5C||9C"),
        (For(Who.NEXT, Pay(1)), "2C 3C|4C 5C||6C 7C 9C"),
        (For(3, Pay(1, 2)), "2C|3C 4C 5C|6C|7C 9C"),
        (For("previous", Pay(1)), "2C|3C 4C 5C||6C 7C 9C"),
        (For(0, Pay(1)), "|3C 4C 5C||6C 7C 9C"),
        (Pay(1), "|3C 4C 5C||6C 7C 9C"),
    ],
)
def test_67_for_has_an_effect_happen_for_other_seats(effect, after):
    assert hands(on_eight(effect)) == after


def test_67_a_killer_card_gives_the_pile_to_the_previous_player():
    game = on_eight(For(Who.PREVIOUS, GivePile()), deal="2H 9C|8S 3C|4C", script="p0 p1")
    assert (hands(game), game.turn) == ("9C 2H 8S|3C|4C", 0)


def test_67_the_seats_are_chosen_once_and_a_gone_one_is_passed_over():
    assert on_eight(For(Who.OTHERS, Reverse())).state.clockwise is False
    assert on_eight(For(1, Remove()), For(Who.OTHERS, Reverse())).state.clockwise is True
    order = [
        event.seat for event in of_kind(on_eight(For("others", Reverse())).events, ev.Reversed)
    ]
    assert order == [1, 2, 3]


def test_67_what_for_cannot_do_is_refused():
    with pytest.raises(RulesError, match="cannot hold another"):
        For(Who.NEXT, For(Who.NEXT, Pool()))
    with pytest.raises(RulesError, match="seat 9, which does not exist"):
        on_eight(For(9, Pool()))
    with pytest.raises(RulesError, match="or a For of one of those"):
        table("2C 3C|4C", "p0 s1", wrong_slap=Sanctions(For(Who.NEXT, Reverse())))


def test_42_with_two_slappers_and_no_laggard_left_the_later_one_takes_the_pile():
    rules = Rules(
        pattern=Doubles(), contest="last_takes", blunder=Sanctions(Lock(), For(1, Lock()))
    )
    assert hands(table("7H 2C|7S 3C|4C|5C", "p0 p1 s3 s0 b2", rules)) == "2C 7H 7S|3C|4C|5C"


def test_68_a_cards_own_name_comes_first_and_names_change_no_outcome():
    rules = ERS.evolve(card_names={"5♦": "the bell", "a": "taco", "*d": "bananas", "JK": "cat"})
    names = [rules.name_of(card) for card in (*cards("5D AC AD 3D 3C JK"), Rank.ACE, Rank.TWO)]
    assert names == ["the bell", "taco", "taco bananas", "3 bananas", None, "cat", "taco", None]
    assert rules.card_names == {"5D": "the bell", "A": "taco", "*D": "bananas", "JK": "cat"}
    assert hash(rules) == hash(rules.evolve(card_names=dict(reversed([*rules.card_names.items()]))))
    assert table("7H|7S 2C", "p0 p1 s0", rules).log == table("7H|7S 2C", "p0 p1 s0").log


def test_69_a_pack_may_count_cards_ranks_and_names():
    rules = ERS.evolve(pack={"5D": 2, "taco": 5, "JK": 1, "K": 1}, card_names={"A": "taco"})
    assert text(rules.pack) == "5D 5D AC AD AH AS AC JK KC"
    counted, written = ERS.evolve(pack={"7": 4, "AS": 2}), ERS.evolve(pack="7 AS AS")
    assert counted == written


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"card_names": {"Z": "zed"}}, "unknown key 'Z'"),
        ({"card_names": {"A": " "}}, "cannot be blank"),
        ({"card_names": {"A": 1}}, "must be text"),
        ({"card_names": {"A": "x" * 101}}, "at most 100"),
        ({"card_names": {"T": "x", "10": "y"}}, "names 10 twice"),
        ({"card_names": ["taco"]}, "must be a Mapping"),
        ({"pack": {"taco": 2}}, "or a name that card_names gives"),
        ({"pack": {"x": 2}, "card_names": {"A": "x", "2": "x"}}, "could mean A or 2"),
        ({"pack": {"K": 2}, "card_names": {"A": "K"}}, "could mean A or K"),
        ({"pack": {"A": -1}}, "at least 0"),
        ({"pack": {"A": 5200, "2": 1}}, "at most 5,200"),
        ({"pack": {}}, "the pack is empty"),
        ({"points_to_win": 0}, "at least 1"),
    ],
)
def test_bad_names_and_packs_are_refused(changes, words):
    with pytest.raises(RulesError, match=words):
        ERS.evolve(**changes)


@pytest.mark.parametrize(
    ("pattern", "pile", "positions"),
    [
        (AnyPair(), "7H 2C 9D 7S 2D 7C", [(0, 3, 5), (1, 4)]),
        (AnyPair(), "7H 2C", []),
        (AnyPair(), "JK 2C JK", [(0, 2)]),
        (AnyPair("suit"), "JK 2C JK 9C", [(1, 3)]),
        (AnyPair("card"), "7H 7S 7H", [(0, 2)]),
        (SuitTotal(), "2D 5C 3D KD", [(0, 2), (1,)]),
        (SuitTotal(), "5H AH", []),
        (SuitTotal(11), "JH 10C AC", [(1, 2)]),
        (Anywhere("K"), "KD 2C", [()]),
        (Anywhere("red/JK"), "2C 3S", []),
    ],
)
def test_the_patterns_that_read_every_top(pattern, pile, positions):
    assert [match.positions for match in pattern.matches(pile)] == positions


@pytest.mark.parametrize(
    ("rules", "fields", "words"),
    [
        (ERS, {"pile": "2D", "owners": [0]}, "is for rules with own_piles"),
        (OWN, {"pile": "2D", "owners": []}, "one item for each card"),
        (OWN, {"pile": "2D 3D", "owners": [0, None]}, "must come first"),
        (OWN, {"pile": "2D", "owners": [5]}, "owners names seat 5"),
        (OWN, {"pile": "2D", "owners": [2], "gone": [2]}, "seat 2 is gone"),
        (ERS, {"scores": [0, 0, 0]}, "only under rules with points_to_win"),
        (POINTS, {"scores": [0]}, "one number for each seat"),
    ],
)
def test_a_position_with_piles_or_scores_that_make_no_sense_is_refused(rules, fields, words):
    with pytest.raises(InvalidValue, match=words):
        Game.from_state(rules, State(hands=["2C", "3C", ""], **fields))


def test_the_fruit_bell_has_fifty_six_cards():
    pack = presets.fruit_bell().pack
    assert (len(pack), [pack.count(Card(rank, "D")) for rank in "A2345"]) == (56, [5, 3, 3, 2, 1])


def test_70_a_final_call_ends_the_game_at_once_and_breaks_a_tie_by_playing_order():
    ahead = table("7H 2C 3C|8S|4C", "p0", time_limit=9).call_time(final=True)
    level = table("7H 2C|8S|4C", "p0 t0", time_limit=9).call_time(final=True)
    assert (ahead.winner, level.turn, level.winner, level.ending) == (0, None, 2, "time")


def test_71_a_seat_in_a_cooldown_may_not_slap_until_it_is_ended():
    game = table("7H 2C|7S 4C", "p0").apply(Cooldown(0, True)).play(1)
    assert (game.slappers, game.slap(0).events[0].reason) == ((1,), "locked_out")
    assert not game.slap(1).may_slap(0)
    assert game.apply(Cooldown(0, False)).slappers == (0, 1)
