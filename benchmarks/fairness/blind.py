"""Whole games in which everyone makes mistakes, and seat 0 adds a trick. Times are in seconds."""

import heapq
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, product
from random import Random
from typing import NamedTuple

from benchmarks.fairness.races import REACTION
from slapkit import Game, Host, SlapkitError, presets
from slapkit.events import CooldownEnded, CooldownStarted, Fouled, Played

LINK, BETWEEN_KEYS, LONGEST_GAME = 0.040, 0.15, 4 * 3600
MISTAKES = 0.03  # The share of the cards that make no match at which each player slaps anyway.
PRESETS = [name for name, preset in presets.ALL.items() if not preset().pattern.does_nothing]


class Trick(NamedTuple):
    own: bool = False  # Slap straight behind each of your own cards, without looking.
    others: bool = False  # Slap each of the others' cards as soon as it is shown.
    least_pile: int = 1  # Do those only if the card makes at least this many face up.
    hammer: bool = False  # Press the slap key all the time.
    pace: float = 1.0  # The time that you take to play a card.
    pace_while_out: float | None = None


TRICKS = {
    "honest": Trick(),
    "hurrying": Trick(pace=0.2),
    "hammering": Trick(hammer=True),
    "own cards": Trick(own=True),
    "own, waiting": Trick(own=True, pace_while_out=5.0),
    "own, hurrying": Trick(own=True, pace=0.2),
    "others' cards": Trick(others=True),
    "own, big piles": Trick(own=True, least_pile=8),
    "others', big piles": Trick(others=True, least_pile=8),
    "all, big piles": Trick(own=True, others=True, least_pile=8),
}


def played(rules, seats, trick, seed, **settings):
    """Play one game, and return it. It may not be over. Everyone slaps each match that they see."""
    game, rng, order = Game.deal(rules, seats, seed=seed, first=seed % seats), Random(seed), count()
    host = Host(game, now=0.0, lag=dict.fromkeys(range(seats), LINK), **settings)
    now, next_key, on_the_way, ticks, last_turn = 0.0, BETWEEN_KEYS, [], [(-1.0, None)], None

    def send(at, seat, kind, seen, reaction):
        message = {"kind": kind, "seen": seen, "reaction": reaction}
        heapq.heappush(on_the_way, (at, next(order), seat, message))

    while not (game := host.game).over and now < LONGEST_GAME:
        state, mistaken = game.state, set()
        if (tick := state.tick) != ticks[-1][1]:
            ticks.append((now, tick))
            slapping = set()
            if state.top_player is not None:
                mistaken = {seat for seat in range(seats) if rng.random() < MISTAKES}
                if trick.others and state.top_player and len(state.pile) >= trick.least_pile:
                    send(now + LINK, 0, "slap", tick, 0.0)
        for seat in sorted({*game.slappers, *mistaken} - slapping):
            reaction = rng.uniform(*REACTION)
            send(now + LINK + reaction, seat, "slap", tick, reaction + now - ticks[-1][0])
            slapping.add(seat)
        if (turn := (tick, game.turn, game.moves[0].kind)) != last_turn:
            _, seat, kind = last_turn = turn
            own = trick if seat == 0 else Trick()
            pace = (seat in state.cooling and own.pace_while_out) or own.pace
            send(now + LINK + pace, seat, kind, tick, pace)

        deadline = host.deadline
        now = min(
            filter(None, [deadline, on_the_way and on_the_way[0][0], trick.hammer * next_key])
        )
        if now == deadline:
            host.advance(now)
        elif on_the_way and now == on_the_way[0][0]:
            _, _, seat, message = heapq.heappop(on_the_way)
            with suppress(SlapkitError):  # Such as a slap from a seat that has just gone out.
                host.receive(seat, message, at=now)
            if trick.own and (seat, message["kind"]) == (0, "play"):
                if len(state.pile) + 1 >= trick.least_pile:
                    send(now, seat, "slap", message["seen"] + 1, 0.0)
        else:
            shown, seen = next(each for each in reversed(ticks) if each[0] + LINK <= now)
            if seen is not None:
                send(now, 0, "slap", seen, now - LINK - shown)
            next_key += BETWEEN_KEYS * rng.uniform(0.8, 1.2)
    return game


def mistakes_in(game):
    """Count seat 0's wrong slaps, and the cards that it sat out because of them."""
    wrong, cards, sitting_out = 0, 0, False
    for event in game.history():
        if isinstance(event, Played):
            cards += sitting_out
        elif event.seat == 0 and isinstance(event, CooldownStarted | CooldownEnded):
            sitting_out = isinstance(event, CooldownStarted)
            cards -= not sitting_out  # The card that ends it may be slapped.
        elif event.seat == 0 and isinstance(event, Fouled):
            wrong += event.foul == "wrong_slap"
    return wrong, cards


def results(games, name, seats, trick, **settings):
    """Return the games that seat 0 won, those that did not end, and its cards out per mistake."""
    rules = presets.ALL[name]()
    ends = (played(rules, seats, TRICKS[trick], seed, **settings) for seed in range(games))
    winners, wrong, cards = zip(*[(game.winner, *mistakes_in(game)) for game in ends], strict=True)
    return winners.count(0), winners.count(None), sum(cards) / max(1, sum(wrong))


def _row(games, table):
    cells = [results(games, *table, trick) for trick in TRICKS]
    shares = [f"{won / games:.0%}" + f" ({left} unfinished)" * bool(left) for won, left, _ in cells]
    return f"| `{table[0]}` | {table[1]} | {cells[0][2]:.1f} | {' | '.join(shares)} |"


def report(games=100):
    yield f"Games won by seat 0, of {games}:\n"
    yield f"| Preset | Seats | Cards out for a mistake | {' | '.join(TRICKS)} |"
    yield "|---" * (3 + len(TRICKS)) + "|"
    with ProcessPoolExecutor() as pool:
        yield from pool.map(partial(_row, games), product(PRESETS, (2, 4)))
