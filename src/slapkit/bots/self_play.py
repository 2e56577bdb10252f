"""Bots against each other, with no waiting."""

import math
from collections.abc import Iterable, Iterator, Mapping
from random import Random

from slapkit._support.checks import check, seconds_by_seat
from slapkit.actions import OVERTIME, Cooldown
from slapkit.bots.plans import Plans
from slapkit.bots.protocol import Bot, as_bots, bot_randomness
from slapkit.errors import InvalidValue
from slapkit.game import Game


def autoplay(
    game: Game,
    bots: Iterable[Bot],
    *,
    seed: int | str | None = None,
    max_actions: int = 100_000,
    handicaps: Mapping[int, float] | None = None,
) -> Iterator[Game]:
    """Let bots play a game, one in each seat, and yield the game after each action.

    Each bot says what it will do and how long that takes. The quickest action happens, with no real
    waiting, and a tie is decided at random. Time is called at the rules' `time_limit`, and
    the game is ended a minute later if it is still going.

    >>> from slapkit import presets
    >>> from slapkit.bots import HumanLike
    >>> start = Game.deal(presets.slappy(), 3, seed=1)
    >>> *_, end = autoplay(start, [HumanLike()] * 3, seed=1)
    >>> end.over
    True

    Args:
        game: Where to start. It is not among the games yielded.
        bots: One for each seat.
        seed: Seeds the randomness that the bots are given.
        max_actions: When to stop without a winner, since some games never end.
        handicaps: Seconds to add to each slap of some seats, to even the game.
    """
    seated = as_bots(bots)
    seats = len(check.instance(game, "the game", Game).names)
    if len(seated) != seats:
        raise InvalidValue(
            f"the game has {seats} seats, so it needs as many bots, not {len(seated)}"
        )
    max_actions = check.whole(max_actions, "max_actions", most=None)
    added = () if handicaps is None else seconds_by_seat(handicaps, "handicaps", [0.0] * seats)
    moments = timed_play(game, seated, bot_randomness(seed), max_actions, added)
    return (moment for _, moment in moments)


def timed_play(
    game: Game,
    bots: tuple[Bot, ...],
    rng: Random,
    max_actions: int,
    handicaps: tuple[float, ...] = (),
) -> Iterator[tuple[float, Game]]:
    """Yield the seconds since the start, and the game, after each action."""
    plans, now = Plans(rng, handicaps), 0.0
    limit = 0.0 if game.state.time_called else game.rules.time_limit or math.inf
    for played in range(max_actions + 1):
        plans.ask(bots, game, now)
        if played:
            yield now, game
        if game.over or played == max_actions:
            return
        final = game.state.time_called
        call_at = limit + OVERTIME * final
        # As under a referee, time is called ahead of a plan that is due at the same instant.
        if game.state.cooling:  # The game has come from a host, and no clock here would end this.
            game = game.apply(Cooldown(min(game.state.cooling), False))
        elif (plan := plans.pop(math.nextafter(call_at, 0))) is not None:
            now, game = max(now, plan[0]), game.apply(plan[1])
        elif plans.by_seat:
            now, game = max(now, call_at), game.call_time(final=final)
        else:
            raise InvalidValue(f"no bot will act: the one in seat {game.turn} must take its turn")
