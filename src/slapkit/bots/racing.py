"""Bots against each other, with no waiting."""

from collections.abc import Iterable, Iterator
from random import Random

from slapkit._support.checks import check
from slapkit.bots.protocol import Bot, Intent, as_bots, bot_randomness, wrong_answer
from slapkit.errors import InvalidValue
from slapkit.game import Game


def autoplay(
    game: Game, bots: Iterable[Bot], *, seed: int | str | None = None, max_actions: int = 100_000
) -> Iterator[Game]:
    """Let one bot to a seat play on, and yield the game after each action.

    Every bot is asked after every action, and the quickest acts. Chance settles a dead heat.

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
    """
    seated = as_bots(bots)
    seats = len(check.instance(game, "the game", Game).names)
    if len(seated) != seats:
        raise InvalidValue(
            f"the game has {seats} seats, so it needs as many bots, not {len(seated)}"
        )
    return _race(
        game, seated, bot_randomness(seed), check.whole(max_actions, "max_actions", most=None)
    )


def _race(game: Game, bots: tuple[Bot, ...], rng: Random, max_actions: int) -> Iterator[Game]:
    seats = tuple(range(len(bots)))
    for played in range(max_actions + 1):
        quickest, level = None, 1
        for seat, view in enumerate(game._views(seats)):
            if (intent := bots[seat].decide(view, rng)) is None:
                continue
            if type(intent) is not Intent or intent.action.seat != seat:
                raise wrong_answer(seat, intent)
            if quickest is None or intent.delay < quickest.delay:
                quickest, level = intent, 1
            elif intent.delay == quickest.delay and rng.randrange(level := level + 1) == 0:
                quickest = intent
        if played:
            yield game
        if game.over or played == max_actions:
            return
        if quickest is None:
            raise InvalidValue(f"no bot will act: the one in seat {game.turn} must take its turn")
        game = game.apply(quickest.action)
