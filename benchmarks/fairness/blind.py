"""Whole games of each preset, in which seat 0 also slaps without looking. Times are in seconds."""

import heapq
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, product
from random import Random

from benchmarks.fairness.races import REACTION
from slapkit import Game, Host, SlapkitError, presets

LINK, PACE, BETWEEN_KEYS, LONGEST_GAME = 0.040, 1.0, 0.15, 4 * 3600
TRICKS = "honest", "blind", "hammer", "patient"


def cooldown_left(host, now):
    host.advance(now)
    return host.news(0, cursor="").cooldown  # With no valid cursor, no events are gathered.


def winner(rules, seats, trick, seed, **settings):
    """Play one game. Every player slaps each match that they see, and seat 0 adds its trick.

    - honest: has none.
    - blind: sends a slap straight behind each of its own cards.
    - hammer: presses the slap key all the time.
    - patient: is blind, and holds each card back for as long as its cooldown has left.

    Return `None` if the game does not end.
    """
    game, rng, order = Game.deal(rules, seats, seed=seed, first=seed % seats), Random(seed), count()
    host = Host(game, now=0.0, lag=dict.fromkeys(range(seats), LINK), **settings)
    now, next_key, on_the_way, ticks, last_turn = 0.0, BETWEEN_KEYS, [], [(-1.0, None)], None

    def send(at, seat, kind, seen, reaction):
        message = {"kind": kind, "seen": seen, "reaction": reaction}
        heapq.heappush(on_the_way, (at, next(order), seat, message))

    while not (game := host.game).over and now < LONGEST_GAME:
        tick = game.state.tick
        if tick != ticks[-1][1]:
            ticks.append((now, tick))
            slapping = set()
        for seat in sorted(set(game.slappers) - slapping):
            reaction = rng.uniform(*REACTION)
            send(now + LINK + reaction, seat, "slap", tick, reaction + now - ticks[-1][0])
            slapping.add(seat)
        if (turn := (tick, game.turn, game.moves[0].kind)) != last_turn:
            _, seat, kind = last_turn = turn
            waits = seat == 0 and trick == "patient" and kind == "play"
            pace = max(PACE, cooldown_left(host, now) + 0.01 if waits else 0)
            send(now + LINK + pace, seat, kind, tick, pace)

        times = [host.deadline, on_the_way and on_the_way[0][0], trick == "hammer" and next_key]
        now = min(time for time in times if time)
        if now == host.deadline:
            host.advance(now)
        elif on_the_way and now == on_the_way[0][0]:
            _, _, seat, message = heapq.heappop(on_the_way)
            with suppress(SlapkitError):  # Such as a slap from a seat that has just gone out.
                host.receive(seat, message, at=now)
            if seat == 0 and message["kind"] == "play" and trick in ("blind", "patient"):
                send(now, seat, "slap", message["seen"] + 1, 0.0)
        else:
            shown, seen = next(each for each in reversed(ticks) if each[0] + LINK <= now)
            if seen is not None:
                send(now, 0, "slap", seen, now - LINK - shown)
            next_key += BETWEEN_KEYS * rng.uniform(0.8, 1.2)
    return game.winner


def results(games, name, seats, trick, **settings):
    """Return how many games seat 0 won, and how many did not end."""
    rules = presets.ALL[name]()
    winners = [winner(rules, seats, trick, seed, **settings) for seed in range(games)]
    return winners.count(0), winners.count(None)


def _row(games, table):
    cells = [results(games, *table, trick) for trick in TRICKS]
    shares = [f"{won / games:.0%}" + f" ({left} unfinished)" * bool(left) for won, left in cells]
    return f"| `{table[0]}` | {table[1]} | {' | '.join(shares)} |"


def report(games=100):
    yield f"Games won by seat 0, of {games}:\n\n| Preset | Seats | {' | '.join(TRICKS)} |"
    yield "|---" * (2 + len(TRICKS)) + "|"
    with ProcessPoolExecutor() as pool:
        yield from pool.map(partial(_row, games), product(presets.ALL, (2, 4)))
