"""Bad input is refused where it is written, with the cause and the remedy."""

import pickle

import pytest

import slapkit
from slapkit import Challenge, Game, Locked, SlapkitError, bots, challenges, patterns, penalties
from tests.support.helpers import ERS, SLAPPY, table

NAMES = {
    **vars(patterns),
    **vars(penalties),
    **vars(challenges),
    **vars(bots),
    **{name: getattr(slapkit, name) for name in slapkit.__all__},
    "ERS": ERS,
    "SLAPPY": SLAPPY,
    "game": table("2C 3C|9D 4D", "p0"),
}

BAD_VALUES = {
    "cards('AS XX')": "unknown card 'XX'",
    "Card('JK', 'S')": "joker has no suit",
    "deck(101)": "at most 100",
    "Game.deal(ERS, 1)": "between 2 and 52",
    "Game.deal(SLAPPY, 10)": "between 2 and 9",
    "Game.deal(ERS.evolve(decks=100), 10**12)": "between 2 and 1,000",
    "Game.deal(ERS, 2, dealer=0, first=0)": "not both",
    "Game.deal(ERS, 2, first=2)": "seats are 0 to 1",
    "Game.from_hands(ERS, ['2C', ''])": "two seats must hold cards",
    "Game.from_hands(ERS, ['', '2C', '3C'])": "seat 0 has the turn",
    "Game.from_hands(ERS, ['2C'] * 1001)": "2 to 1,000 seats",
    "Game.from_hands(ERS, ['2C', '3C'], reserves=['4C'])": "2 hands but 1 reserves",
    "Game.from_hands(ERS, ['2C', '3C'], names=['Ada'])": "2 seats but 1 name",
    r"Game.deal(ERS, 2, seed='\udcff')": "not valid Unicode",
    r"Schedule(seed='\ud800')": "not valid Unicode",
    r"save(game, 'a\0.jsonl')": "no path can have",
    r"load_rules('\ud800.toml')": "no path can have",
    "Play(-1)": "counted from 0",
    "Play(0, 'sleeve')": "Source.HAND or Source.RESERVE",
    "Slap(0, seen=-1)": "at least 0",
    "game.view(2)": "seats are 0 to 1",
    "game.may_slap(-1)": "counted from 0",
    "game.history_for(5)": "seats are 0 to 1",
    "game.rewind(2)": "rewind at most 1",
    "game.rewind(-1)": "at least 0",
    "Run(1)": "Run: length must be at least 2",
    "Sandwich(0)": "at least 1",
    "OnTop('K X')": "a slot is a rank",
    "OnTop(' ')": "at least one slot",
    "all_of([])": "at least one pattern",
    "Doubles().named('')": "blank",
    "Burn(0)": "Burn: count must be at least 1",
    "Lockout(0)": "at least 1",
    "FromNth(0, Burn())": "at least 1",
    "FaceCards(cancel=['J'])": "both challenge and cancel",
    "FaceCards({'J': 0})": "at least 1",
    "FaceCards({'Z': 1})": "unknown rank",
    "FaceCards({'T': 1, '10': 2})": "twice",
    "ERS.evolve(decks=101)": "at most 100",
    "ERS.evolve(hand_size=27)": "too few for two players",
    "ERS.evolve(goal='fun')": "Goal.ALL_CARDS or",
    "HumanLike(miss=1.5)": "at most 1",
    "HumanLike(reaction=float('nan'))": "finite",
    "autoplay(game, [HumanLike()])": "needs as many bots",
}

BAD_TYPES = {
    "cards(7)": "list or a tuple",
    "cards(Card.parse('AS'))": "put it in a list",
    "Play(True)": "whole number",
    "game.slap('0')": "whole number",
    "game.view(False)": "whole number",
    "game.apply(Play)": r"write Play\(",
    "game.apply('play')": "use Play, Slap",
    "game.apply(Action(0))": "must be a Play",
    "game.state.evolve(hand=())": "it has hands",
    "game.state.evolve(hands='2C 3C')": "one for each seat",
    "Game(ERS, 2)": "Game.deal",
    "Game.deal(presets.ers, 2)": "call a preset",
    "Game.deal(ERS, 'Ada')": "players",
    "Game.deal(ERS, True)": "players",
    "Game.deal(ERS, [1, 2])": "must be text",
    "Game.deal(ERS, 2, seed=1.5)": "whole number or text",
    "Game.from_state(ERS, game)": "must be a State",
    "Rules(pattern=Doubles)": r"write Doubles\(",
    "Rules(pattern=[Doubles(), Joker()])": "any_of",
    "Rules(pattern=lambda pile: True)": "@predicate",
    "Doubles() | Sandwich": r"write Sandwich\(",
    "Doubles | Sandwich()": r"write Doubles\(",
    "Rules(pattern=Doubles | Sandwich)": "instances were meant",
    "save('game.jsonl', game)": "must be a Game",
    "from_data(View, {})": "the type comes second",
    "printable(None)": "takes text",
    "load(None)": "text or a Path",
    "load_rules(None)": "text or a Path",
    "simulate(ERS, [HumanLike()] * 2, games=1, seed=1, executor=2)": "ProcessPoolExecutor",
    "Rank.TEN > Rank.NINE": "compare rank.number",
    "Doubles() + Joker()": r"join patterns with \|",
    "Burn() | Eject()": r"join penalties with \+",
    "Schedule().update(game, [HumanLike()], now=0)": "by seat",
    "Doubles() & 'joker'": "must be a Pattern",
    "predicate(3)": "needs a function",
    "Burn() + Lockout": r"write Lockout\(",
    "OncePerCard(Burn)": r"write Burn\(",
    "Burn(1.5)": "whole number",
    "Burn(True)": "whole number",
    "FaceCards(['J'])": "map ranks to counts",
    "ERS.evolve(wrong_slap=[Burn()])": r"join penalties with \+",
    "ERS.evolve(challenge=FaceCards)": r"write FaceCards\(",
    "ERS.evolve(slap_in='no')": "True or False",
    "ERS.evolve(slapin=True)": "slap_in",
    "presets.ers(strict='no')": "True or False",
    "autoplay(game, [HumanLike, HumanLike])": r"HumanLike\(\)",
}


@pytest.mark.parametrize(
    ("code", "words", "familiar"),
    [(*case, ValueError) for case in BAD_VALUES.items()]
    + [(*case, TypeError) for case in BAD_TYPES.items()],
)
def test_bad_input_is_refused(code, words, familiar):
    with pytest.raises(SlapkitError, match=words) as caught:
        eval(code, NAMES)
    assert isinstance(caught.value, familiar)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"turn": 3}, "turn names seat 3"),
        ({"turn": None}, "must have the turn"),
        ({"hands": ["3C", "", "5S"]}, "must hold cards"),
        ({"winner": 0}, "has a winner"),
        ({"winner": 1, "turn": None}, "cannot have won"),
        ({"gone": {2}}, "must hold no cards"),
        ({"gone": {0}, "hands": ["", "9D", "5S"]}, "top_player must name a seat in play"),
        ({"owed_to": 0}, "is owed the pile, so it has the turn"),
        ({"challenge": Challenge(1, 2)}, "its own challenge"),
        ({"challenge": Challenge(0, 0)}, "no chances left"),
        ({"pile": ""}, "the pile is empty"),
        ({"pile": "", "top_player": None, "hands": ["", "9D", ""]}, "already won"),
        ({"lockouts": [Locked(0), Locked(0, 2)]}, "only one lockout"),
    ],
)
def test_a_state_that_makes_no_sense_is_refused(changes, words):
    state = table("2C 3C|9D|5S", "p0").state.evolve(**changes)
    with pytest.raises(slapkit.InvalidValue, match=words):
        Game.from_state(ERS, state)
