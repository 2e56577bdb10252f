"""One or more tests for each ruling from 30 on."""

from hashlib import sha256
from random import Random

import attrs
import pytest

from slapkit import (
    Blunder,
    CallTime,
    Challenge,
    Contest,
    Extras,
    FoulKind,
    Game,
    Goal,
    IllegalAction,
    Join,
    Lead,
    Locked,
    Place,
    Rank,
    Reason,
    Rules,
    RulesError,
    Taken,
    Trigger,
    cards,
    presets,
)
from slapkit import events as ev
from slapkit.effects import GivePile, Lock, Pay, Remove, RemoveEmpty, Reverse, Shuffle, Skip, Win
from slapkit.patterns import Count, Doubles, OnTop
from slapkit.penalties import Burn, Discard, ForfeitPile, Lockout, PayEach, TakePile
from slapkit.triggers import OnPileWon, OnPlay, OnSlap
from tests.support.helpers import ERS, hands, of_kind, run, table, text

PLAIN = Rules(pattern=Doubles())
LAST = PLAIN.evolve(contest=Contest.LAST_TAKES)
FOUR = "7H 2C|7S 3C|4C 5C|6C 9C"


def on_eight(deal, script, *effects, rules=PLAIN, **changes):
    return table(deal, script, rules, triggers=[OnPlay(OnTop("8"), effects)], **changes)


def refusal(game, action):
    with pytest.raises(IllegalAction) as caught:
        game.apply(action)
    return caught.value.reason


@attrs.frozen
class Spy(Trigger):
    cues: list = attrs.field(factory=list, eq=False)

    def effects(self, cue):
        self.cues.append(cue)
        return ()


def test_30_effects_happen_in_order_for_the_seat():
    game = on_eight("8H 2C 3C 4C|9D", "p0", Pay(1, 1), Pay(1, Place.DISCARDS), Lock())
    assert (hands(game), text(game.state.discards)) == ("4C|9D 2C", "3C")
    assert game.state.lockouts == (Locked(0),)


def test_30_some_do_nothing_for_a_gone_seat():
    game = on_eight(
        "8H 2C|9D|5S", "p0", Remove(), Remove(), Lock(), Shuffle(True), Win(), Reverse()
    )
    assert (game.state.lockouts, game.winner, game.turn) == ((), None, 2)
    assert game.state.secret == game.start.secret
    assert len(of_kind(game.events, ev.Ejected)) == 1


def test_30_the_last_seat_is_never_removed():
    game = table("7H 2C|7S", "p0 p1 s0", PLAIN, triggers=[OnPileWon([RemoveEmpty(), Remove()])])
    assert (game.winner, game.state.gone, hands(game)) == (0, {1}, "2C 7H 7S|")


def test_30_the_last_seat_but_one_can_be_removed():
    assert on_eight("8H 2C|9D", "p0", Remove()).winner == 1


def test_30_cards_for_a_gone_seat_are_discarded():
    game = on_eight("8H 2C 3C|9D|5S", "l2 p0", Pay(1, 2))
    assert (hands(game), text(game.state.discards)) == ("3C|9D|", "2C")
    assert game.events[1].to is Place.DISCARDS


def test_31_each_trigger_sees_what_those_before_it_did():
    spy = Spy()
    game = table("2C 3C|8H 4D 5D", "p0 p1", triggers=[OnPlay(OnTop("8"), GivePile()), spy])
    first, taken, played = spy.cues
    assert (first.previous, text(first.pile), first.state.turn) == (None, "2C", 0)
    assert (taken.event.how, text(taken.pile), taken.previous) == (Taken.GIVEN, "2C 8H", None)
    assert (played.event, text(played.pile), played.previous) == (game.events[0], "2C 8H", 0)
    assert (played.state.pile, taken.state.turn) == ((), 1)


def test_31_previous_is_nobody_once_that_seat_is_gone():
    spy = Spy()
    table("2C|8H 4D|5D", "p0 p1", triggers=[OnPlay(OnTop("8"), RemoveEmpty()), spy])
    assert spy.cues[1].previous is None


def test_31_triggers_come_after_the_challenge_and_before_a_missed_slap():
    triggers = [OnPlay(OnTop("K"), Reverse())]
    game = table("7H KC 2C|7S 3D", "p0 p1 p0", triggers=triggers, missed_slap=Burn())
    kinds = [event.kind for event in game.events]
    assert kinds[:4] == ["played", "challenge_started", "reversed", "fouled"]


@pytest.mark.parametrize(
    ("deal", "script", "rules", "fires"),
    [
        ("7H 2C|7S 3C", "p0 p1 s0", ERS, True),
        ("5C 2C|5S 3C", "p0 p1 s0", ERS, False),
        ("JH 2C|7S 3C", "p0 p1 c0", ERS, False),
        ("7H 2C|7S 3C", "p0 p1 s0", LAST, False),
    ],
)
def test_31_on_slap_needs_its_pattern_and_a_winning_slap(deal, script, rules, fires):
    game = table(deal, script, rules, triggers=[OnSlap(OnTop("7"), Reverse()), OnPileWon(Lock())])
    assert (not game.state.clockwise, len(game.state.lockouts)) == (fires, 1)


def test_32_a_given_pile_is_taken_as_by_collect_and_the_turn_moves_once():
    costs = {"wrong_slap": Burn(), "out_of_turn": Discard()}
    game = on_eight("2C 3C 4C 5C|8H 9D|6S", "p0 s0 p0 p1", GivePile(2), **costs)
    assert (hands(game), text(game.state.discards), game.turn) == ("5C|9D|6S 3C 2C 8H", "4C", 2)
    assert on_eight("8H 2C|9D|6S", "p0", GivePile(), lead=Lead.IN_TURN).turn == 1


def test_32_it_does_nothing_twice_for_a_gone_seat_or_with_no_pile():
    twice = on_eight("8H 2C 3C|9D", "p0", GivePile(1), Pay(1, Place.PILE), GivePile())
    assert (hands(twice), text(twice.state.pile), twice.turn) == ("3C|9D 8H", "2C", 1)
    assert text(on_eight("8H 2C|9D|6S", "l2 p0", GivePile(2)).state.pile) == "8H"
    assert table("2C|9D", "p1", out_of_turn=TakePile()).state.tick == 0


def test_32_the_turn_is_rescued_from_a_taker_that_is_then_emptied():
    assert on_eight("8H|9D|6S", "p0", GivePile(), Pay(1, 2)).turn == 1


def test_32_a_taken_pile_that_is_laid_down_again_is_owed_if_nobody_holds_cards():
    game = on_eight("2C|8H", "p0 p1", GivePile(), Pay(9, Place.PILE))
    assert (text(game.state.pile), game.events[-2]) == ("8H 2C", ev.PileOwed(0, False))


def test_33_the_turn_moves_the_new_way():
    game = on_eight("8H 2C|3C|8S 4C", "p0", Reverse())
    assert (game.turn, game.state.clockwise, game.events[1]) == (2, False, ev.Reversed(0, False))
    assert game.play(2).turn == 0


@pytest.mark.parametrize(("count", "turn"), [(1, 3), (2, 0), (3, 1), (10**9, 3), (2**53 - 1, 3)])
def test_34_a_skip_passes_over_holders_and_may_come_back_round(count, turn):
    assert on_eight("8H 2C|3C||4C", "p0", Skip(count)).turn == turn


def test_34_the_event_says_on_whose_card_turns_were_skipped():
    assert ev.Skipped(1, 2) in on_eight("2C 3C|8H 4C|5C", "p0 p1", Skip(2)).events


def test_34_skips_add_up_and_wait_for_the_turn():
    assert on_eight("8H 2C|3C|5C|4C|6C", "p0", Skip(), Reverse(), Skip(2)).turn == 1
    assert table(FOUR, "p0 p1 s3", PLAIN, triggers=[OnPileWon(Skip())]).turn == 0


def test_34_in_a_challenge_the_chances_go_along_and_the_owner_is_passed_over():
    game = on_eight("KH 2C|3C 4C|8S 5C", "p0 p1", Skip(), rules=ERS)
    assert game.turn == 1
    game = on_eight("KH 2C|8C 4C|8S 5C", "p0 p1", Skip(), rules=ERS)
    assert (game.turn, game.play(2).turn, game.play(2).state.challenge) == (2, 1, Challenge(0, 1))


def test_34_nothing_is_skipped_while_the_pile_is_owed():
    game = on_eight("JH 2C|8C 4C|5C", "p0 p1", Skip(), rules=ERS)
    assert (game.turn, of_kind(game.events, ev.Skipped)) == (0, [])


def fisher_yates(pile, secret):
    draw, pile = Random(secret).random, list(cards(pile))
    for last in reversed(range(1, len(pile))):
        chosen = int(draw() * (last + 1))
        pile[last], pile[chosen] = pile[chosen], pile[last]
    return text(pile)


@pytest.mark.parametrize(("whole", "kept"), [(False, 2), (True, 0)])
def test_35_a_shuffle_is_the_deals_own_seeded_with_the_secret(whole, kept):
    game = table("2C 4C 7H 8D 9D|3C 7S 5S", "", PLAIN, triggers=[OnPileWon(Shuffle(whole))])
    state = game.state.evolve(pile="KC QC JC 6C 6D", secret="abc", hands=["8D 9D", "5S"])
    game = Game.from_state(game.rules, state).slap(0)
    hand = ["8D", "9D", "KC", "QC", "JC", "6C", "6D"]
    assert (
        text(game.state.hands[0]).split() == hand[:kept] + fisher_yates(hand[kept:], "abc").split()
    )
    assert text(game.state.hands[0]).split() != hand
    assert game.state.secret == sha256(b"abc").hexdigest()
    assert game.events[1] == ev.Shuffled(0, 7 - kept)


def test_35_a_shuffle_leaves_other_hands_alone_whatever_the_secret():
    game = on_eight("2C 3C|8H 4C|5C|6C", "p0", Shuffle(True))
    game = Game.from_state(game.rules, game.state.evolve(secret="\ud800"))
    assert hands(game.play(1)) == "3C|4C|5C|6C"


def test_35_only_a_seat_that_won_a_pile_in_this_action_has_one_to_shuffle():
    for effects in [(Shuffle(),), (GivePile(1), Shuffle())]:
        game = on_eight("8H 2C 3C 4C|9D", "p0", *effects)
        assert (text(game.state.hands[0]), of_kind(game.events, ev.Shuffled)) == ("2C 3C 4C", [])


def test_35_a_deal_draws_a_secret_only_under_triggers_and_the_cards_are_the_same():
    rules = ERS.evolve(triggers=[OnPileWon(Shuffle())])
    first, again, other = (Game.deal(rules, 2, seed=seed).state for seed in (1, 1, 2))
    assert first.secret == again.secret != other.secret
    assert first.secret == "959a6c2276d92687d95fd922a9885231d05a83de0d3e1c1c9b2c69753e0b390e"
    assert first.evolve(secret="") == Game.deal(ERS, 2, seed=1).state
    assert Game.deal(rules, 2).state.secret != Game.deal(rules, 2).state.secret


def test_36_empty_seats_go_unless_nobody_holds_cards():
    game = table(
        "7H 2C|7S||4C", "p0 p1 s2", PLAIN, slap_in=True, triggers=[OnPileWon(RemoveEmpty())]
    )
    assert game.state.gone == {1}
    assert on_eight("2C|8H", "p0 p1", RemoveEmpty(), slap_in=True).state.gone == set()


def test_37_the_first_claim_that_stands_wins():
    assert on_eight("8H 2C|9D", "p0", Win()).winner == 0
    both = [OnPlay(OnTop("8"), [GivePile(1), Win()]), OnPileWon(Win())]
    assert table("8H 2C|9D|5S", "p0", triggers=both).winner == 1
    both[1] = OnPileWon([Win(), Remove()])
    assert table("8H 2C|9D|5S", "p0", triggers=both).winner == 0


def test_37_a_claim_beats_other_endings_but_not_a_seat_that_has_finished():
    assert on_eight("8H|9D", "p0", GivePile(1), Win()).winner == 0
    assert on_eight("2C|8H 3C|9D", "p0 p1", Win(), goal=Goal.ONE_LOSER).winner == 0
    assert on_eight("8H|3C|9D", "p0", Win(), goal=Goal.ONE_LOSER).state.finished == ()


def test_37_with_no_card_left_anywhere_the_seat_that_would_be_owed_wins():
    burn_all = [OnPileWon(Pay(9, Place.BURNED))]
    game = table("7H|7S|", "p0 p1 s0", PLAIN, slap_in=True, triggers=burn_all)
    assert (game.winner, of_kind(game.events, ev.PileOwed)) == (1, [])


def test_38_take_pile_and_forfeit_pile():
    assert hands(table("2C 3C|9D|5S", "p0 s2", wrong_slap=TakePile())) == "3C|9D|5S 2C"
    assert hands(table("2C 3C|9D|5S", "p0 s1", wrong_slap=ForfeitPile())) == "3C 2C|9D|5S"
    assert hands(table("2C 3C||5S", "p0 s0", wrong_slap=ForfeitPile())) == "3C||5S 2C"
    alone = table("2C|3C 4C 5C|6C|", "l2 p0 p1 s1", wrong_slap=ForfeitPile(), slap_in=True)
    assert of_kind(alone.events, ev.PileWon)[0].seat == 3


def test_38_pay_each_goes_round_the_holders_as_they_were():
    game = table("2C|4D 5D 6D 7D|8S|9S", "p0 s1", wrong_slap=PayEach(2), clockwise=False)
    assert hands(game) == "||8S 6D 7D|9S 4D 5D"
    alone = table("2C|4D 5D 6D", "p0 s1", wrong_slap=PayEach(2))
    assert text(alone.state.discards) == "4D 5D"


def test_39_a_lasting_lockout_outlasts_a_pile_but_not_its_cards():
    game = table("7H 2C 3C|7S 4D|5S 6S", "p0 s2 p1 s0", wrong_slap=Lockout(3, lasting=True))
    assert game.state.lockouts == (Locked(2, 2, lasting=True),)
    assert run(game, "p0 p1").state.lockouts == ()
    assert table("7H 2C|7S", "p0 s0 s1", wrong_slap=Lockout(9, True)).state.lockouts == ()
    for make in (Lockout, Lock):
        with pytest.raises(RulesError, match="needs cards"):
            make(lasting=True)


def test_39_no_event_says_that_a_won_pile_lifted_a_lasting_lockout():
    game = table("7H 2C 3C|7S 4D|5S 6S", "p0 s2", wrong_slap=Lockout(3, lasting=True))
    assert game.events[1] == ev.LockedOut(2, 3, lasting=True)
    assert of_kind(run(game, "p1 s0").events, ev.LockoutLifted) == []


def test_40_a_blunder_wrongs_nobody_and_costs_what_the_rules_say():
    game = table("2C 3C|9D|5S", "p0 b1", blunder=Burn())
    assert (game.events[0], hands(game), game.turn) == (
        ev.Fouled(1, FoulKind.BLUNDER, None),
        "3C||5S",
        2,
    )


def test_41_a_good_slap_opens_a_race_and_a_second_is_ignored():
    game = table(FOUR, "p0 p1 s3", LAST)
    assert (game.state.slapped, game.state.tick, text(game.state.pile)) == ((3,), 2, "7H 7S")
    assert (game.slappers, game.may_slap(3), game.view(3).may_slap) == ((0, 1, 2), False, False)
    assert game.slap(3).events == (ev.Ignored(3, Reason.ALREADY_SLAPPED),)


def test_41_no_card_is_burned_face_up_during_a_race():
    game = table(FOUR, "p0 p1 s3 p0", LAST, out_of_turn=Burn(face_up=True))
    assert (text(game.state.pile), text(game.state.burned), game.state.tick) == ("7H 7S", "2C", 2)
    assert table(FOUR, "p0 p1 s3 p0", LAST, out_of_turn=TakePile()).state.slapped == ()


def test_42_the_debt_passes_along_the_laggards_and_the_last_takes_the_pile():
    game = table(FOUR, "p0 p1 s3", LAST)
    assert (game.state.owed_to, game.events[1]) == (2, ev.PileOwed(2, False, in_race=True))
    assert game.slap(2).state.owed_to == 0
    assert of_kind(game.slap(0).events, ev.PileOwed) == []
    for script, loser in [("s2 s0", 1), ("c2", 2), ("l0 s1", 2)]:
        (taken,) = of_kind(run(game, script).events, ev.PileWon)
        assert (taken.seat, taken.how, taken.matches) == (loser, Taken.LOST_RACE, ())


def test_42_a_race_ends_the_challenge_and_the_right_to_slap_that_came_with_it():
    game = table("KH|7S 7D 3C|4C", "p0 p1 p1 s2", contest=Contest.LAST_TAKES)
    assert [e.kind for e in game.events[:3]] == ["slapped", "challenge_ended", "pile_won"]
    assert (game.events[1].seat, game.events[2].seat) == (0, 1)


def test_42_with_no_top_player_the_order_starts_after_the_first_slapper():
    assert table(FOUR + "|8D", "p0 p1 l1 s3 s0", LAST).state.owed_to == 4


def test_42_with_no_laggard_the_latest_slapper_takes_the_pile():
    locked = table("7H 2C|7S 3C|4C", "p0 s0 s2 p1 s1", LAST, wrong_slap=Lockout())
    assert hands(locked) == "2C|3C 7H 7S|4C"


def test_42_the_turn_is_rescued_from_a_leader_that_a_trigger_empties():
    game = table("7H 2C|7S 3C|4C", "p0 p1 s0 s2", LAST, triggers=[OnPileWon(Pay(9, 0))])
    assert (hands(game), game.turn) == ("2C 3C 7H 7S||4C", 2)


def test_43_a_seat_is_not_clear_while_it_has_a_claim_or_the_pile_matches():
    out = {"goal": Goal.FIRST_OUT}
    assert not table("2C 9C|2D", "p0 p1", **out).over
    assert not table("JC|3D 4D", "p0", **out).over
    assert not table("JC|3D 4D", "p0 p1", **out).over
    assert table("JC|KD 4D|5S", "p0 p1", **out).winner == 0


def test_43_of_several_clear_seats_the_first_is_found_from_the_turn():
    assert table("7H 2C|7S|7D|3C 4C|5C", "p0 p1 p2 p3", PLAIN, goal="first_out").winner == 1
    reverse = [OnPlay(OnTop("3"), Reverse())]
    game = table("7H 2C|7S|7D|3C 4C|5C", "p0 p1 p2 p3", PLAIN, goal="first_out", triggers=reverse)
    assert (game.state.clockwise, game.winner) == (False, 2)


def test_44_the_first_clear_seat_wins_while_others_hold_cards():
    game = table("2C|3D 4D", "p0", presets.irish_snap())
    assert (game.winner, hands(game)) == (0, "|3D 4D")
    assert Game.from_state(game.rules, game.state).over


def test_45_clear_seats_finish_until_one_is_left():
    game = table("2C 5C|3D|4S 6S", "p0 p1", PLAIN, goal=Goal.ONE_LOSER)
    assert (game.state.finished, game.state.gone, game.over) == ((1,), {1}, False)
    game = run(game, "p2 p0")
    assert (game.state.finished, game.winner) == ((1, 0), 1)
    assert table("2C|3D", "l0", PLAIN, goal=Goal.ONE_LOSER).winner == 1


def test_45_a_last_card_that_makes_a_match_gets_its_race():
    game = table("7H 2C|7S|4C 5C", "p0 p1", PLAIN, goal=Goal.ONE_LOSER)
    assert (game.state.finished, game.play(2).state.finished) == ((), (1,))


def test_45_lockouts_lift_if_the_only_seat_that_could_slap_finishes():
    rules = PLAIN.evolve(goal=Goal.ONE_LOSER, wrong_slap=Lockout())
    game = table("2C 5C|3D|4S 6S", "p0 s0 s2 p1", rules)
    assert (game.state.finished, game.state.lockouts) == ((1,), ())


@pytest.mark.parametrize("rules", [PLAIN, LAST])
def test_46_an_empty_seat_wins_by_the_first_good_slap(rules):
    game = table("2C|7H 3D|7S 4D", "p0 p1 p2", rules, goal=Goal.SLAP_OUT, slap_in=True)
    assert (game.over, game.slap(0).winner) == (False, 0)
    assert not run(game, "s1 s0").over


def test_47_an_owed_pile_can_be_put_out_of_reach():
    game = table("QS 2C|3H 3S 8D|4C", "p0 p1 p1", slap_when_owed=False)
    assert (game.matches, game.slappers) == ((), ())
    assert game.slap(1).events == (ev.Ignored(1, Reason.PILE_OWED),)
    assert game.leave(0).slappers == (1, 2)
    assert table(FOUR, "p0 p1 s3", LAST, slap_when_owed=False).slappers == (0, 1, 2)


def test_48_a_leavers_cards_are_dealt_round_the_holders():
    share = {"share_on_leaving": True, "reserves": "|5D|||"}
    game = table("2C|2D 3D 4D||6S|7S", "l1", clockwise=False, **share)
    assert hands(game) == "2C 2D 5D|||6S 4D|7S 3D"
    assert {card for event in game.view(0).events[1:] for card in event.cards} == {None}
    alone = table("2C|3D 4D|", "p0 l1", slap_in=True, share_on_leaving=True)
    assert text(alone.state.burned) == "4D 3D"


def test_48_a_seat_that_has_shared_out_its_cards_is_gone():
    game = table("KC 2C|3D|4S", "p0 l0", share_on_leaving=True)
    assert (game.state.gone, game.state.challenge) == ({0}, None)


def test_49_a_newcomer_takes_the_next_seat_and_can_slap_in():
    start = table("7H 2C|7S 3D", "p0 p1", slap_in=True, joining=True)
    game = start.join("Cy").slap(2)
    assert (game.names[2], hands(game), game.turn) == ("Cy", "2C|3D|7H 7S", 2)
    assert (game.rewind(2), game.continues(start)) == (start, True)
    assert {refusal(start, Join(seat, "Cy")) for seat in (1, 3)} == {Reason.NO_SUCH_SEAT}
    full = Game.from_hands(start.rules, ["2C"] * 999).join("Last")
    assert refusal(full, Join(1000, "One more")) is Reason.NO_SUCH_SEAT


@pytest.mark.parametrize("changes", [{"slap_in": False}, {"goal": Goal.SLAP_OUT}])
def test_49_joining_needs_slap_in_and_a_goal_of_holding_cards(changes):
    with pytest.raises(RulesError, match="joining needs"):
        ERS.evolve(**{"joining": True, "slap_in": True} | changes)


def test_50_the_pile_in_hand_is_played_out_and_a_tie_plays_another():
    game = table("7H 5C 2C 9C|7S 5D", "p0 t0", PLAIN, time_limit=60)
    assert (game.state.time_called, game.over) == (True, False)
    assert run(game, "p1 s0").winner == 0
    assert not run(game, "p1 s1").over
    assert run(game, "p1 s1 p1 p0 s1").winner == 1


def test_50_reserves_count_and_a_shedding_goal_wants_the_fewest():
    assert table("2C 3C|4D", "t0", reserves="|5D 6D", time_limit=1).winner == 1
    assert table("2C 3C|4D|", "l2 t0", goal=Goal.SLAP_OUT, time_limit=1).winner == 1
    finished = table("2C|7H 3D|7S 4D", "p0 t1 p1 p2", PLAIN, goal=Goal.ONE_LOSER, time_limit=1)
    assert (finished.over, finished.slap(1).winner) == (False, 0)


def test_51_each_of_the_hosts_actions_is_told_in_an_event():
    game = table("2C 3C|9D", "p0", time_limit=9, slap_in=True, joining=True)
    assert game.join("Cy").events == (ev.Joined(2, "Cy"),)
    assert game.call_time().events == (ev.TimeCalled(1),)


def test_51_the_hosts_actions_need_their_rule_before_anything_else():
    game = table("2C 3C|9D|5S", "p0 l2")
    for action in (Join(3, "Cy"), CallTime(0), Blunder(0), Blunder(2, seen=9)):
        assert refusal(game, action) is Reason.NOT_IN_RULES
    game = table(
        "2C 3C|9D|5S", "p0 l2 t0", blunder=Burn(), time_limit=9, slap_in=True, joining=True
    )
    assert game.blunder(2, seen=9).events == (ev.Ignored(2, Reason.LATE),)
    assert (refusal(game, Blunder(2)), refusal(game, CallTime(2))) == (Reason.GONE,) * 2
    assert refusal(game, CallTime(1)) is Reason.TIME_CALLED
    for action in (Join(3, "Cy"), CallTime(0), Blunder(0)):
        assert refusal(game.leave(1), action) is Reason.GAME_OVER


def test_52_the_count_cycles_and_starts_again_with_each_pile():
    count = Count("a 2, K")
    assert [count.call(n) for n in (1, 3, 4)] == [Rank.ACE, Rank.KING, Rank.ACE]
    assert (count("5C 5D 5H AS"), count("5C 5D 5H 2S")) == (True, False)
    near = Count(within=1)
    assert [near(card) for card in ("KS", "AS", "2S", "3S", "QS")] == [True] * 3 + [False] * 2
    assert Count(within=10**9)("7S")
    game = table("5C 3C|2D 9D", "p0 p1", presets.irish_snap())
    assert [moment.view(0).call for moment in run(game, "s0 p1").replay()] == [
        None,
        "A",
        "2",
        None,
        "A",
    ]


def test_53_a_pack_comes_before_decks_and_jokers():
    rules = PLAIN.evolve(pack="KH 7 JK KH", decks=2, jokers=1)
    assert text(rules.pack) == "KH 7C 7D 7H 7S JK KH"
    dealt = sum(Game.deal(rules, 3, seed=1).state.hands, ())
    assert sorted(map(str, dealt)) == sorted(map(str, rules.pack * 2 + cards("JK")))
    assert rules.player_range[-1] == 15


def test_54_extras_are_the_last_cards_of_the_stock():
    dealt, away, pile = (Game.deal(ERS.evolve(extras=e), 5, seed=1).state for e in Extras)
    assert away.hands == pile.hands == tuple(hand[:10] for hand in dealt.hands)
    assert (away.pile, pile.pile) == ((), (dealt.hands[0][10], dealt.hands[1][10]))
    assert (pile.top_player, pile.tick) == (None, 0)
    assert Game.deal(ERS.evolve(extras="pile", hand_size=3), 5).state.pile == ()
    reserved = Game.deal(ERS.evolve(extras="pile", reserve_size=2), 5).state
    assert len({*sum(reserved.hands + reserved.reserves, reserved.pile)}) == 52
