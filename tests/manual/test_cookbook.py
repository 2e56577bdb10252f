"""Each entry of the cookbook, read from the page and shown at work in a small deal."""

import re
from collections import Counter

import pytest

from docs.playground import cookbook, mixing
from slapkit import (
    Challenge,
    Game,
    IllegalAction,
    Play,
    Reason,
    Slap,
    cards,
    deck,
    events,
    loads_rules,
    presets,
)
from slapkit.challenges import FaceCards, NoChallenge
from slapkit.patterns import AnyPair, Count, Doubles
from slapkit.penalties import Burn, Eject, Lockout, NoPenalty, TakePile
from tests.support.helpers import ERS, hands, played_at_random, run, table, text

PAGE = cookbook.PAGE.read_text(encoding="utf-8")
ENTRIES = {entry.title: entry for entry in cookbook.entries().values()}
HEADINGS = re.findall(r"^### (.*)", PAGE, re.MULTILINE)
FREE = NoPenalty()


def defined_by(heading):
    """Return the names that an entry defines. Every entry has `rules`."""
    if (entry := ENTRIES[heading]).language == "toml":
        return {"rules": loads_rules(mixing.file_for(entry))}
    exec(entry.code, names := {"__name__": __name__})
    return names


def stock(rules):
    return Counter((rules.pack or deck()) * rules.decks + cards(["JK"] * rules.jokers))


def outcome(game, keys):
    """Read some facts about a game, with cards as text."""
    state = game.state
    facts = {
        "hands": hands(game),
        "piles": "|".join(map(text, state.piles)),
        **{name: text(getattr(state, name)) for name in ("pile", "pool", "burned", "discards")},
        "matches": [match.name for match in game.matches],
        "slappers": game.slappers,
    }
    return {key: facts[key] if key in facts else getattr(state, key) for key in keys}


def otherwise(dealt, script, rules, expected):
    try:
        return outcome(table(dealt, script, rules), expected) != expected
    except IllegalAction as error:
        return error.reason is Reason.NOT_IN_RULES  # The host's action needs the rule.


def deal(dealt, script, without=None, **expected):
    """Check how a deal turns out, and that it does not with the changes in `without`."""

    def check(rules, **_):
        assert Counter(cards(dealt.replace("|", " "))) <= stock(rules), "not in this game's pack"
        assert outcome(table(dealt, script, rules), expected) == expected
        if without:
            assert otherwise(dealt, script, rules.evolve(**without), expected)

    return check


def slap(good, bad, name=None, foul=""):
    """Check that slapping each `good` pile is right, and slapping each `bad` one is a foul.

    With a `name`, only the pattern of that name is in play. A `foul` is one in the whole game.
    """

    def is_foul(rules, pile):
        played = cards(pile)
        assert Counter(played) <= stock(rules), "not in this game's pack"
        hands = [played[0::2] + cards("5S"), played[1::2] + cards("5D")]
        game = Game.from_hands(rules.evolve(challenge=NoChallenge(), missed_slap=FREE), hands)
        game = run(game, " ".join(f"p{n % 2}" for n in range(len(played))))
        assert text(game.state.pile) == pile
        (outcome, *_) = game.slap(0).events
        assert type(outcome) is not events.Ignored
        return type(outcome) is events.Fouled

    def check(rules, **_):
        alone = rules
        if name:
            (part,) = (part for part in rules.pattern.parts if part.name == name)
            alone = rules.evolve(pattern=part)
        assert [pile for pile in good.split("|") if is_foul(alone, pile)] == []
        assert [pile for pile in bad.split("|") if not is_foul(alone, pile)] == []
        assert not foul or is_foul(rules, foul)

    return check


def chances(**by_card):
    """Check that each card, led against plain cards, wins the pile after that many of them."""

    def check(rules, **_):
        for name, count in by_card.items():
            lead = {"joker": "JK", "two": "2S", "three": "3S"}.get(name, f"{name}S")
            assert cards(lead)[0] in stock(rules)
            game = table(f"{lead} 9C|4D 5D 6D 7D 8D 9D", "p0" + " p1" * count, rules)
            assert (game.state.owed_to, len(game.state.pile)) == (0 if count else None, count + 1)
            assert game.state.challenge is None

    return check


def sized(players, sizes, pile=0):
    """Check the sizes of the hands and of the pile, which plain ERS does not give."""

    def shape(rules):
        state = Game.deal(rules, players, seed=1).state
        return [len(hand) for hand in state.hands], len(state.pile)

    def check(rules, **_):
        assert shape(rules) == (sizes, pile) != shape(ERS)

    return check


def shuffles(kept):
    """Check that winning a pile mixes a hand, all but its first `kept` cards."""

    def check(rules, **_):
        won = "2C 4C 7H KD QD JD 10D|3C 5C 7S 9D", "p0 p1 p0 p1 p0 p1 s0"
        mixed, plain = (table(*won, each).state.hands[0] for each in (rules, ERS))
        assert (Counter(mixed), mixed[:kept]) == (Counter(plain), plain[:kept])
        assert mixed[kept : kept + 4] != plain[kept : kept + 4]

    return check


def a_slap_that_names_its_card_is_excused(rules, **_):
    game = table("7H 2C 3C|7S 4D", "p0 p1 p0", rules).slap(1, seen=2)
    assert game.events == (events.Ignored(1, Reason.LATE),)


def the_fine_grows_as_the_table_shrinks(rules, **_):
    for players, each in {7: 1, 6: 1, 5: 2, 4: 3, 3: 4, 2: 4}.items():
        game = Game.from_hands(rules, [deck()[:20]] + ["9S"] * (players - 1)).play(0).slap(0)
        assert [len(hand) for hand in game.state.hands[1:]] == [1 + each] * (players - 1)


def two_left_play_one_more_pile(rules, apply, **_):
    game = plain = table("2C 7H 3C|4D|5S 7S 6S", "", rules)
    for seat, called in [(0, False), (1, True), (2, True), (0, True), (2, True)]:
        game, plain = apply(game, Play(seat)), plain.play(seat)
        assert (game.state.time_called, game.over) == (called, False)
    assert (game.slap(2).winner, plain.slap(2).winner) == (2, None)


def plays_on_with_its_pile(in_order):
    def check(rules, **_):
        first = "2C 3C 4C 5C 6C 7C 8C"
        game = table(f"{first}|9D 10D JD QD KD AD 9H 10H", "p0 p1 " * 7 + "p0", rules)
        again = text(game.state.piles[0] + game.state.hands[0])
        assert (sorted(again.split()), again == first) == (first.split(), in_order)

    return check


def no_slaps_for_thirty_seconds(host, **_):
    host.submit(Play(0, seen=0), at=1.0)
    for at in (2.0, 31.0, 34.0):
        host.submit(Slap(0, seen=1), at=at)
        host.advance(at + 0.9)
    slaps = [entry for entry in host.game.log if entry.action == Slap(0, seen=1)]
    assert [int(entry.at) for entry in slaps] == [2, 34]


def fifty_points_win(rules, **_):
    game = table(PAIR, "p0 p1", rules)
    for score, winner in [(47, None), (48, 1)]:
        state = game.state.evolve(scores=(0, score))
        assert Game.from_state(rules, state).slap(1).winner == winner


def sixty_four_cards_with_words(rules, **_):
    dealt = [card for hand in Game.deal(rules, 4).state.hands for card in hand]
    assert Counter(map(rules.name_of, dealt)) == {
        **dict.fromkeys(["taco", "cat", "goat", "cheese", "pizza"], 11),
        **dict.fromkeys(["gorilla", "groundhog", "narwhal"], 3),
    }
    assert table("3C 2C|2D 5D", "p0", rules).narrate()[0].endswith("plays goat.")


def no_eights_nines_or_tens(rules, **_):
    ranks = {card.rank for hand in Game.deal(rules, 2, seed=1).state.hands for card in hand}
    assert {card.rank for card in deck()} - ranks == {"8", "9", "10"}


def the_turn_goes_down_the_seats(rules, game, **_):
    assert (game.play(0).turn, Game.deal(rules, 4).play(0).turn) == (3, 1)


def the_best_bottom_card_leads(rules, highest_starts, **_):
    for dealt, first in {"2C KC|3D AD|AS 2S": 1, "AC 5C 9C|2D 3D|2S 6S 9S": 2}.items():
        assert highest_starts(table(dealt, "", rules)).turn == first


# After `p0` nothing matches, and seat 1 has the turn.
THREE = "2C 3C|4D 5D 6D 7D|8S 9S"
NO_FINE = {"wrong_slap": FREE}
NO_BLUNDERS = {"blunder": FREE}
NO_TRIGGERS = {"triggers": ()}
USUAL_CHANCES = {"challenge": FaceCards()}
# After `p0 p1` the pile is a double, and seat 0 has the turn again.
PAIR = "7H 2C|7S 3D"
# After `p0 p1 p2` the pile is a double, and seat 0 has no cards.
EMPTY = "2C|7H 3D|7S 4S"
# After `p0 p1 p2` the top cards of seats 0 and 2 match.
TOPS = "7H 2C|8S 3D|7S 4D"
# After `p0 p1 p1` the queen has won the pile, which is a double.
OWED = "QS 2C|3H 3S 8D"

CHECKS = {
    "Doubles": [slap("2C 7H 7S", "7H 8S|7H 2C 7S|7H 7S 2C", "doubles")],
    "Sandwich": [slap("7H 2C 7S", "7H 7S|7H 2C 9D 7S", "sandwich")],
    "Book, or double sandwich": [slap("7H 2C 9D 7S", "7H 2C 7S|7H 2C 9D 4D 7S", "book")],
    "Triple": [slap("7H 7S 7D", "2C 7H 7S|7H 2C 7S", "triple", foul="2C 7H 7S")],
    "Colour doubles": [slap("7H 7D|7C 7S", "7H 7S|7H 8D", "colour_doubles", foul="2C 7H 7S")],
    "Marriage": [slap("QH KS|KS QH", "KH KS|QH 2C KS", "marriage")],
    "Suited marriage": [slap("QH KH|KS QS", "QH KD|JH QH", "suited_marriage", foul="QH KD")],
    "Divorce": [slap("QD 5C KH|KH 5C QD", "QD KH|KD 5C KH", "divorce")],
    "Top-bottom": [slap("4S 9D 2C 4H|4S 4H", "4S|9D 4S 2C 4H", "top_bottom")],
    "Top-bottom, three or more": [
        slap("4S 9D 4H|4S 9D 2C 4H", "4S 4H|9D 4S 4H", "long_top_bottom")
    ],
    "Tens": [slap("4C 6D|5C 5H|AH 9C", "4C 7D|4C 2D 6D|KC 10D", "sum_to_ten")],
    "Tens, no aces": [slap("2C 8D|3C 7D|4C 6D|5C 5H", "AH 9C", "tens", foul="AH 9C")],
    "Ten sandwich": [slap("3D 8S 7C", "3D 7C|3D 8S 6C", "ten_sandwich")],
    "Ten round a letter": [slap("3D KS 7C|3D AS 7C", "3D 8S 7C|3D KS 6C", "ten_round_a_letter")],
    "Sixty-nine": [slap("6C 9D|9D 6C", "6C 6D|6C 2C 9D", "sixty_nine")],
    "Jokers": [slap("JK|2C JK", "JK 2C|JS", "joker")],
    "Jacks": [slap("JS|2C JH", "JS 2C|QS", "jack")],
    "Chosen rank": [slap("10S|2C 10H", "10S 2C|JS", "chosen_rank")],
    "Dark queen": [slap("2C QS", "QC|KS", "dark_queen")],
    "Run of two": [slap("4S 5H|5H 4S", "4S 6H|4S 4H", "run_of_two")],
    "Run of three": [slap("4S 5D 6H|6H 5D 4S", "4S 5D|4S 6H 5D|KH AD 2C", "run")],
    "Run of three, ace high": [
        slap("QS KH AD|AD KH QS|AD 2C 3S 4H", "AD 2C 3S|3S 2C AD|4H 3S 2C AD|KH AD 2C", "high_run")
    ],
    "Run of three, round the corner": [slap("KH AD 2C|4S 5D 6H", "KH AD 3C", "corner_run")],
    "Run of four": [slap("9C 8D 7S 6H", "8D 7S 6H|QS KH AD 2C", "run_of_four")],
    "Run of four, round the corner": [
        slap("QS KH AD 2C|9C 8D 7S 6H", "KH AD 2C", "corner_run_of_four")
    ],
    "Flush of two": [slap("2H 9H", "2H 9D", "flush_of_two")],
    "Flush of three": [slap("2H 9H KH", "2D 9H KH", "flush")],
    "Flush of four": [slap("2H 9H KH 4H", "2D 9H KH 4H", "flush_of_four")],
    "Jokers wild in doubles": [slap("7H JK|JK 7H", "JK|JK 7H 2C", "wild_doubles")],
    "Jokers wild in runs": [
        slap(
            "4S JK 6H|JK 5D 6H|2H JK 9H|JK JK 9H|4S 5D 6H",
            "4S JK 7H|4S JK|4S 9D 6H",
            "wild_run_or_flush",
        )
    ],
    "Wild card changes the target": [slap("2C JS|JK 2C QS", "2C QS|JK 2C JS")],
    "Buried match": [slap("7H 7S 2C 9D|7H 2C 7S 9D|7H 7S", "7H 2C 9D 7S", "buried")],
    "Counting aloud": [
        slap("AS|9C 4D 3H", "9C 4D 4H|9C AS", "count"),
        deal("9C 2C 4C|2D AD", "p0 p1 s0 p1", matches=["count"], pile="AD"),
    ],
    "Not your own card": [
        deal(PAIR, "p0 p1 s1", NO_TRIGGERS, pile="7H 7S", slappers=(0,)),
        deal("7H 7D 2C|7S 3D", "p0 p1 p0", slappers=(1,)),
    ],
    "Burn one": [
        deal("7H 2C 3C|7S 4D 5D", "p0 p1 p0 s1", NO_FINE, burned="4D", pile="7H 7S 2C"),
        a_slap_that_names_its_card_is_excused,
        deal(THREE, "p0 s1", NO_FINE, hands="3C|5D 6D 7D|8S 9S", burned="4D", pile="2C"),
    ],
    "Burn several": [
        deal(THREE, "p0 s1", {"wrong_slap": Burn()}, hands="3C|7D|8S 9S", burned="6D 5D 4D"),
        deal(THREE, "p0 s2", hands="3C|4D 5D 6D 7D|"),
    ],
    "Burned cards count": [
        deal("2C 3C 9C|5H 7D|4S 6S", "p0 s2", {"wrong_slap": Burn()}, pile="4S 2C"),
        deal(
            "2C 3C|5H 7D|9S 9H", "p0 s2 p1 p2", NO_FINE, matches=["top_bottom"], pile="9S 2C 5H 9H"
        ),
    ],
    "Side burn pile": [
        deal("7H 2C|7S 3D|8S 9S", "p0 s2 p1 s0", NO_FINE, hands="2C 7H 7S 8S|3D|9S"),
        deal("JH 2C|7S 3D|8S 9S", "p0 s2 p1 c0", {"wrong_slap": Burn()}, discards="8S"),
    ],
    "Pay the last player": [deal(THREE, "p0 s1", NO_FINE, hands="3C 4D|5D 6D 7D|8S 9S")],
    "Pay everyone": [deal(THREE, "p0 s1", NO_FINE, hands="3C 5D|6D 7D|8S 9S 4D")],
    "Pay everyone, scaled": [the_fine_grows_as_the_table_shrinks],
    "Sit out the pile": [
        deal(PAIR, "p0 s0 p1 s0", NO_FINE, pile="7H 7S", slappers=(1,)),
        deal("7H 2C 4C|7S 2D 3D", "p0 s0 p1 s1 p1 p0", slappers=(0, 1)),
    ],
    "Sit out five cards": [
        deal(
            "7H 2C 4C|7S 3D 2D 4D",
            "p0 s0 p1 s1 p1 p0 p1",
            {"wrong_slap": Lockout(5)},
            slappers=(1,),
        ),
        deal("7H 2C 2H|7S 3D 2D 4D", "p0 s0 p1 s1 p1 p0 p1 p0", slappers=(0, 1)),
    ],
    "Out for good": [
        deal(EMPTY, "p0 p1 s0", {"wrong_slap": Burn()}, gone={0}),
        deal(EMPTY, "p0 p1 s1", gone=set()),
    ],
    "Three strikes": [
        deal(THREE, "p0 s1 s1", gone=set(), hands="3C|4D 5D 6D 7D|8S 9S"),
        deal(THREE, "p0 s1 s1 s1", NO_FINE, gone={1}),
    ],
    "Forfeit the pile": [
        deal(PAIR, "p0 s1", NO_FINE, hands="2C 7H|7S 3D"),
        deal(PAIR, "p0 s0", NO_FINE, hands="2C|7S 3D 7H"),
    ],
    "Pick up the pile": [
        deal(PAIR, "p0 s1", NO_FINE, hands="2C|7S 3D 7H"),
    ],
    "Cover it and take it": [deal("AH 2C|7S 3D", "p0 p1", {"missed_slap": FREE}, pile="", turn=1)],
    "Wrong word or hesitation": [deal(PAIR, "p0 b1", NO_BLUNDERS, hands="2C|7S 3D 7H")],
    "Out of turn burns": [deal(THREE, "p0 p2", {"out_of_turn": FREE}, burned="8S", turn=1)],
    "Out of turn sits out": [deal(PAIR, "p0 p0 p1", {"out_of_turn": FREE}, slappers=(1,))],
    "Face-card challenges": [
        chances(J=1, Q=2, K=3, A=4, two=0),
        deal("QS 2C|4D JD 5D", "p0 p1 p1", {"challenge": NoChallenge()}, challenge=Challenge(1, 1)),
    ],
    "Joker gives five": [chances(joker=5, J=1, Q=2, K=3, A=4)],
    "Reversed chances": [chances(A=1, K=2, Q=3, J=4)],
    "Ace, two, three": [chances(A=1, two=2, three=3, J=0, Q=0, K=0)],
    "Ace low": [chances(A=1, J=2, Q=3, K=4)],
    "Face value": [
        deal(f"{n}C JC|KD QD", "p0", USUAL_CHANCES, challenge=Challenge(0, n)) for n in range(2, 11)
    ],
    "Ten stops it": [
        deal("JS 2C|10D 3D", "p0 p1", USUAL_CHANCES, challenge=None, owed_to=None, pile="JS 10D")
    ],
    "The debt passes on": [
        deal("KS 2C|4D|8S 9S", "p0 p1", USUAL_CHANCES, turn=2, challenge=Challenge(0, 2))
    ],
    "Answer your own picture": [
        deal("QS 2C 3C 9C|4D 5D", "p0 p0 p0", USUAL_CHANCES, pile="QS 2C 3C", owed_to=1),
        deal("JS KC 3C|4D 5D", "p0 p0", turn=0, challenge=Challenge(1, 3)),
    ],
    "A slap beats the challenge": [
        deal(OWED, "p0 p1 p1 s1", {"slap_when_owed": False}, hands="2C|8D QS 3H 3S")
    ],
    "No slap on the last chance": [
        deal(OWED, "p0 p1 p1 s1", {"slap_when_owed": True}, owed_to=0, pile="QS 3H 3S")
    ],
    "Reverse": [deal("2C 3C|JK 4D|8S 9S", "p0 p1", NO_TRIGGERS, turn=0, clockwise=False)],
    "Gesture first": [
        deal("KS 2C|4D 5D", "p0", matches=["salute"]),
        deal("KS 2C|4D 5D", "p0 b1", NO_BLUNDERS, hands="2C|4D 5D KS"),
    ],
    "Say the word": [deal(PAIR, "p0 p1 b1", NO_BLUNDERS, burned="3D", pile="7H 7S")],
    "Two hands": [
        deal("2C 3C|2D 5D", "p0 p1", matches=["count", "doubles", "two_hands"]),
        deal(PAIR, "p0 p1", matches=["doubles"]),
        deal("2C 3C|2D 5D", "p0 p1 b1", NO_BLUNDERS, hands="3C|5D 2C 2D"),
    ],
    "Own piles": [deal("7H 2C|8S 3D", "p0 p1 p0", piles="7H 2C|8S")],
    "Two piles match": [
        deal("7H 2C|8S 3D|7S 4D", "p0 p1 p2", matches=["any_pair"]),
        deal("7H 2C|8S 7D", "p0 p1 p0 p1", matches=[]),
    ],
    "Identical cards": [
        deal("3H 2C|3H 2D", "p0 p1", matches=["identical"]),
        deal("3H 2C|3S 2D", "p0 p1", matches=[]),
    ],
    "Exactly five": [
        deal("2D 2C|4C 2C|3D 2C", "p0 p1 p2", matches=["suit_total"]),
        deal("2D 2C|AD 2C|3D 2C", "p0 p1 p2", matches=[]),
    ],
    "Win the matching piles": [
        deal(TOPS, "p0 p1 p2 s1", {"contest": "first_wins"}, piles="|8S|", hands="2C|3D 7H 7S|4D")
    ],
    "Duel": [
        deal(TOPS, "p0 p1 p2 s0", {"contest": "first_wins"}, hands="2C|3D|4D 7H 7S"),
        deal(TOPS, "p0 p1 p2", slappers=(0, 2)),
    ],
    "Match by colour for now": [
        deal("7H 2C|KS 3D|4H 4D", "p0 p1 p2", matches=["same_suit"], slappers=(0, 2)),
        deal("7H 2C|KS 3D|7C 4D", "p0 p1 p2", matches=[]),
        deal("7H 2C|8H 3D|7C 4D", "p0 p1 p2", matches=["same_rank"], slappers=(0, 2)),
    ],
    "All grab": [
        deal("7H 2C|AS 3D|4H", "p0 p1 s0", {"pattern": AnyPair()}, pool="7H", piles="|AS|", turn=0)
    ],
    "Own pile to the pool": [deal(TOPS, "p0 p1 s0", NO_FINE, pool="7H", piles="|8S|")],
    "Shuffle your pile": [plays_on_with_its_pile(in_order=False)],
    "Turn over your pile": [plays_on_with_its_pile(in_order=True)],
    "Cover it and pay for it": [
        deal(
            "AH 2C 3C 4C|7S 3D|5S 6S 8S",
            "p0 p1",
            {"missed_slap": TakePile()},
            hands="4C|3D AH 7S 5S 6S 2C 3C|8S",
        )
    ],
    "Timed lockout": [no_slaps_for_thirty_seconds],
    "Points": [
        deal("2C 7H 4C|3D 7S 5D", "p0 p1 p0 p1 s1", NO_TRIGGERS, scores=(0, 4), winner=None),
        fifty_points_win,
    ],
    "Lose a point": [deal(PAIR, "p0 s1", NO_FINE, scores=(0, -1))],
    "Classroom Snap": [
        deal("AC 2C|AD 3D", "p0 p1", matches=["rhyme"]),
        deal("AC 2C|2D 3D", "p0 p1", matches=[]),
    ],
    "Menagerie": [deal(TOPS, "p0 p1 p2 b0", NO_BLUNDERS, pool="7H")],
    "Animals": [
        deal("3H 2C|3H 2D", "p0 p1", matches=["identical"]),
        deal("3H 2C|JS 2D", "p0 p1", matches=["pig"]),
        deal("3H 2C|QS 2D", "p0 p1", matches=["monkey"]),
        deal("3C 2C|KS 2D", "p0 p1", matches=["elephant"]),
        deal("3C 2C|2H 2D|QS AC|KS AD", "p0 p1 p2 p3", matches=[]),
    ],
    "Slowest takes the pile": [
        deal(
            "7H 2C|7S 3D|8S",
            "p0 p1 s0 s2",
            {"contest": "first_wins"},
            hands="2C|3D 7H 7S|8S",
            turn=1,
        )
    ],
    "Winner leads": [deal(PAIR, "p0 p1 s1", {"lead": "in_turn"}, hands="2C|3D 7H 7S", turn=1)],
    "The turn goes on": [deal("7H 2C|7S 3D|8S", "p0 p1 s0", {"lead": "winner"}, turn=2)],
    "Left of the winner leads": [deal("7H 2C|7S 3D|8S", "p0 p1 s0", NO_TRIGGERS, turn=1)],
    "Shuffle the pile": [shuffles(kept=4)],
    "Shuffle the hand": [shuffles(kept=0)],
    "All the cards": [
        deal("2C|4D 5D 9D", "p0", {"goal": "last_with_cards"}, winner=None),
        deal("2C|4D 5D 9D", "p0 p1 c1", winner=1, hands="|5D 9D 2C 4D"),
    ],
    "Last with cards": [deal("2C|4D 5D", "p0", {"goal": "all_cards"}, winner=1, pile="2C")],
    "Time limit": [
        deal(PAIR, "p0 t1 p1", winner=None),
        deal(PAIR, "p0 t1 p1 s1", {"time_limit": None}, winner=1, hands="2C|3D 7H 7S"),
    ],
    "Two left": [two_left_play_one_more_pile],
    "First out wins": [deal(EMPTY, "p0", {"goal": "all_cards"}, winner=0)],
    "Out, then slap": [
        deal(EMPTY, "p0", {"goal": "first_out"}, winner=None),
        deal(EMPTY, "p0 p1 p2 s1 s0", winner=None),
        deal(EMPTY, "p0 p1 p2 s0", winner=0),
    ],
    "One loser": [
        deal("2C|4D|8S 9S", "p0", {"goal": "first_out"}, finished=(0,), winner=None),
        deal("2C|4D|8S 9S", "p0 p1", finished=(0, 1), winner=0),
    ],
    "Teams": [
        deal("7H 2C|7S|3D|", "p0 p1 s0", NO_TRIGGERS, winner=0),
        deal("7H 2C|7S|3D|4D", "p0 p1 s0", winner=None),
    ],
    "Triple wins": [
        deal("7H 7D 2C|7S 3D", "p0 p1 p0 s1", NO_TRIGGERS, winner=1),
        deal(PAIR, "p0 p1 s1", winner=None),
    ],
    "Slap back in": [
        deal("2C|4D 9D", "p0 p1 p1 c1", winner=1),
        deal("2C 3C|4D", "p0 p1 p0 c0", winner=0),
        deal("2C|7D 7H 9D", "p0 p1", {"slap_in": False}, turn=1, owed_to=None),
        deal("2C|7D 7H 9D", "p0 p1 p1 s0", hands="2C 7D 7H|9D"),
        deal(EMPTY, "p0 p1 p2 s0", {"slap_in": False}, hands="2C 7H 7S|3D|4S"),
    ],
    "No way back": [deal(EMPTY, "p0 p1 p2 s0", {"slap_in": True}, hands="|3D|4S")],
    "One more jack": [
        deal("2C|JH 3D|7S 4S", "p0 p1 s2", NO_TRIGGERS, gone={0}),
        deal("2C|JH 3D|7S 4S", "p0 p1 s0", gone=set(), hands="2C JH|3D|7S 4S"),
    ],
    "In until the pile goes": [
        deal(EMPTY, "p0 p1 p2 s1", NO_TRIGGERS, gone={0}),
        deal(EMPTY, "p0 p1 p2 s0", gone=set(), hands="2C 7H 7S|3D|4S"),
    ],
    "Newcomers": [deal(PAIR, "p0 j2 p1 s2", {"joining": False}, hands="2C|3D|7H 7S", turn=2)],
    "Quitter's cards under the pile": [
        deal("7H 2C|7S 3D|8S", "p0 l2 p1 s1", {"share_on_leaving": True}, hands="2C|3D 8S 7H 7S|")
    ],
    "Quitter's cards shared": [
        deal(THREE, "l1", {"share_on_leaving": False}, hands="2C 3C 5D 7D||8S 9S 4D 6D")
    ],
    "Two jokers": [deal("JK 2C|JK 3C", "p0", pile="JK")],
    "More decks": [sized(8, [13] * 8)],
    "Equal hands": [sized(5, [10] * 5)],
    "Leftovers start the pile": [sized(5, [10] * 5, pile=2)],
    "Forty cards": [sized(4, [10] * 4), no_eights_nines_or_tens],
    "Anticlockwise": [the_turn_goes_down_the_seats],
    "Highest bottom card starts": [the_best_bottom_card_leads],
    "Slapjack, open return": [
        deal("2C 3C|4D 5D", "p0 s1", NO_FINE, hands="3C 4D|5D"),
        deal("2C|4D 5D|JS 9S", "p0 p1 s0 p2 s0", {"wrong_slap": Eject()}, hands="2C 4D JS|5D|9S"),
    ],
    "Nervioso, or Heart Attack": [
        deal("9C 3C|2D 5D", "p0 p1 s0", hands="3C|5D 9C 2D"),
        deal(PAIR, "p0 p1 s0", {"pattern": Count() | Doubles()}, hands="2C 7H 7S|3D"),
    ],
    "Five words": [
        sixty_four_cards_with_words,
        deal("3C|2D 5D|4S 4H", "p0 p1 s1 s0", hands="|5D|4S 4H 3C 2D", winner=None),
        deal("3C|KD 5D|4S 4H", "p0 p1 b2", NO_BLUNDERS, hands="|5D|4S 4H 3C KD"),
        deal("3C|KD 5D|4S 4H", "p0 p1 s0", {"goal": "all_cards"}, winner=0),
    ],
    "Lunch thief": [
        slap("7H 7S|JH 2C JS|2C JK", "7H 2C|KC KD"),
        deal("KC 2C|4D 5D 6D 7D", "p0 p1", owed_to=0),
        deal("KH 2C|4D 5D 6D 7D", "p0 p1 p1 p1 c0", hands="2C KH 4D 5D 6D|7D"),
        deal("KH 2C|4D KD 6D", "p0 p1 p1", challenge=Challenge(1, 2)),
    ],
}


def test_every_entry_is_a_heading_some_words_and_one_block():
    assert list(ENTRIES) == HEADINGS
    assert PAGE.count("```") == 2 * (len(HEADINGS) + 1)  # And the worked mix.


def test_every_check_has_an_entry():
    assert CHECKS.keys() - set(HEADINGS) == set()


def test_no_rule_is_there_twice():
    codes = Counter(entry.code for entry in ENTRIES.values())
    changed = Counter(
        defined_by(title)["rules"]
        for title, e in ENTRIES.items()
        if e.language == "toml" and not set(e.games[:1]) & set(e.default_in)
    )
    assert max(codes.values()) == max(changed.values()) == 1


@pytest.mark.parametrize("heading", HEADINGS)
def test_an_entry_is_marked_as_the_default_if_it_changes_nothing(heading):
    entry, rules = ENTRIES[heading], defined_by(heading)["rules"]
    assert rules.name != "custom"
    if entry.language == "toml":
        assert entry.games or entry.is_whole_game
        for game in entry.games:
            unchanged = loads_rules(mixing.file_for(entry, game)) == presets.ALL[game]()
            assert unchanged == (game in entry.default_in), game


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_entry_does_what_it_says(heading):
    assert CHECKS.get(heading), "add a deal to CHECKS that shows this entry at work"
    for check in CHECKS[heading]:
        check(**defined_by(heading))


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_entry_plays_from_a_real_deal_with_no_warning(heading):
    rules = defined_by(heading)["rules"]
    assert rules.warnings() == ()
    assert rules.describe()
    assert played_at_random(Game.deal(rules, 3, seed=1), 100).log
