"""Random games under rules that 0.1.0 had, written with only the names that it had.

`tests/golden/random-games.txt` is what this printed under 0.1.0.
"""

import json
from hashlib import sha256
from random import Random

from slapkit import Game, Goal, Lead, Rules, to_data
from slapkit import patterns as pat
from slapkit import penalties as pen
from slapkit.challenges import FaceCards, NoChallenge
from slapkit.testing.random_play import random_action

PATTERNS = [
    *(pat.Doubles(), pat.Sandwich(), pat.Marriage(True), pat.TopBottom(), pat.SumToTen(1, False)),
    *(pat.AddToTen(2), pat.Run(2), pat.Run(3, True, False), pat.Joker(), pat.Flush(2)),
    *(pat.OnTop("K/QS *", True), (pat.Flush(2) & ~pat.Run(2)).named("x"), pat.Never()),
]
PENALTIES = [
    *(pen.NoPenalty(), pen.GiveCards(2), pen.Discard(), pen.Burn(), pen.Burn(2, True)),
    *(pen.Lockout(), pen.Lockout(2), pen.FromNth(3, pen.Eject()), pen.OncePerCard(pen.Burn())),
    pen.WhenEmpty(pen.Eject()),
]
KEYS = """
    hands reserves pile burned discards turn clockwise top_player challenge owner chances owed_to
    winner tick gone lockouts fouls recent kind seat source card cards count to foul against
    by_challenge reason matches name positions hand_sizes reserve_sizes burned_size discard_size
    fronts may_slap moves events
"""
CHALLENGES = [NoChallenge(), FaceCards(), FaceCards({"J": 1, "JK": 5, "2": 2}, ["10"], True)]


def digest(number):
    """Sum up where the cards are, what happens and what each seat sees, at every step of a game."""
    rng = Random(number)

    def pick(*options):
        return options[int(rng.random() * len(options))]

    rules = Rules(
        pattern=pick(*PATTERNS) | pick(*PATTERNS) | pick(*PATTERNS),
        challenge=pick(*CHALLENGES),
        wrong_slap=pick(*PENALTIES) + pick(*PENALTIES),
        out_of_turn=pick(*PENALTIES),
        missed_slap=pick(*PENALTIES),
        slap_in=pick(False, True),
        lead=pick(*Lead),
        goal=pick(Goal.ALL_CARDS, Goal.LAST_WITH_CARDS),
        jokers=pick(0, 4),
        hand_size=pick(None, 1, 3, 5),
        reserve_size=pick(0, 0, 2),
        hands_face_out=pick(False, True),
    )
    game = Game.deal(rules, pick(2, 3, 5), seed=number, dealer=1, clockwise=pick(False, True))
    moments = []
    while len(game.log) < 120 and not game.over:
        game = game.apply(random_action(game, rng))
        moments += [game.state, game.matches, game.slappers, game.moves, game.events]
    return sha256(json.dumps(facts(to_data([moments, game.views()]))).encode()).hexdigest()[:16]


def facts(data):
    """Keep only the keys that 0.1.0 had, since a later release may add more."""
    if isinstance(data, dict):
        return {key: facts(data[key]) for key in sorted(data.keys() & KEYS.split())}
    return [*map(facts, data)] if isinstance(data, list) else data


if __name__ == "__main__":
    print(*map(digest, range(400)), sep="\n")
