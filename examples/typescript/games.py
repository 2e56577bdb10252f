"""Write a host's real news as TypeScript, so that the compiler checks them against the types."""

import json
from contextlib import suppress
from random import Random

from slapkit import (
    CallTime,
    Game,
    Host,
    IllegalAction,
    Join,
    Leave,
    Play,
    Slap,
    events,
    presets,
    to_data,
)
from slapkit.effects import For, Pay, Reverse, Score, Shuffle, Skip, Win
from slapkit.patterns import OnTop
from slapkit.penalties import Burn, Eject, FromNth, GiveCards, Lockout, LosePoints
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
RULES += [
    presets.classic_snap().evolve(hand_size=3),
    presets.totem().evolve(pack="A 2 3"),
    presets.fruit_bell().evolve(
        points_to_win=30,
        wrong_slap=LosePoints(),
        triggers=[OnPileWon([Score(per_card=True), For("others", Pay(1))])],
    ),
]


def random_action(game, rng):
    seat = rng.randrange(len(game.names))
    rare = [*[Slap(seat), Play(seat)] * 4, Leave(seat), CallTime(seat), Join(len(game.names), "Di")]
    return rng.choice(rare if rng.random() < 0.25 else [*game.moves, *map(Slap, game.slappers)])


def hosted(game, rng):
    """Play at random for a while. Return the game, and the news that seat 0 had each second."""
    host = Host(game, now=0)
    news = [host.news(0)]
    for now in range(1, 40):
        if not host.game.over:
            action = random_action(host.game, rng).aimed_at(host.game.state.tick)
            with suppress(IllegalAction):
                host.submit(action, at=now)
            host.advance(now + 0.9)
            news.append(host.news(0, news[-1].cursor))
    return host.game, news


def games_with_every_event():
    unseen = {getattr(events, name) for name in events.__all__} - {events.Event}
    for seed in range(500):
        game, news = hosted(Game.deal(RULES[seed % len(RULES)], 4, seed=seed), Random(seed))
        if (new := unseen.intersection(map(type, game.history()))) or seed < len(RULES):
            unseen -= new
            yield news
        if not unseen and seed >= len(RULES):
            return
    raise SystemExit(f"no game had {unseen}")


print('import type { News } from "./news.js";')
print(f"export const games: News[][] = {json.dumps(to_data(list(games_with_every_event())))};")
