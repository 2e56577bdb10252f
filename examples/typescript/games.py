"""Write real messages as TypeScript, so that the compiler checks them against the types."""

import json
from random import Random

from slapkit import Game, events, presets, to_data
from slapkit.effects import Reverse, Shuffle, Skip, Win
from slapkit.patterns import OnTop
from slapkit.penalties import Burn, Eject, FromNth, GiveCards, Lockout
from slapkit.testing.random_play import random_action
from slapkit.triggers import OnPileWon, OnPlay

BUSY = presets.bataille_corse().evolve(
    hand_size=3,
    slap_in=True,
    joining=True,
    time_limit=60,
    wrong_slap=Lockout(1) + GiveCards() + FromNth(2, Eject()),
    out_of_turn=Burn(face_up=True),
    triggers=[
        OnPlay(OnTop("8"), [Reverse(), Skip()]),
        OnPlay(OnTop("JK"), Win()),
        OnPileWon(Shuffle()),
    ],
)
RULES = [BUSY, presets.slappy(), presets.irish_snap().evolve(hand_size=2, goal="one_loser")]


def games_with_every_event():
    unseen = {getattr(events, name) for name in events.__all__} - {events.Event}
    for seed in range(500):
        game, rng = Game.deal(RULES[seed % len(RULES)], 4, seed=seed), Random(seed)
        while not game.over and len(game.log) < 40:
            game = game.apply(random_action(game, rng))
        if new := unseen.intersection(map(type, game.history())):
            unseen -= new
            yield [{"view": each.view(0), "events": each.view(0).events} for each in game.replay()]
    if unseen:
        raise SystemExit(f"no game had {unseen}")


print('import type { Message } from "./client.js";')
print(f"export const games: Message[][] = {json.dumps(to_data(list(games_with_every_event())))};")
