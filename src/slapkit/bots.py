"""Players that decide from views alone, and a loop that races them."""

from collections.abc import Iterable, Iterator
from functools import cache
from random import Random
from typing import Protocol, runtime_checkable

import attrs

from slapkit._checks import check, shown
from slapkit._records import quick_builder
from slapkit.actions import Action, Slap
from slapkit.errors import InvalidType, InvalidValue
from slapkit.events import Played
from slapkit.game import Game
from slapkit.patterns import Never
from slapkit.view import View, views_for

__all__ = ["Bot", "HumanLike", "Intent", "autoplay"]


@attrs.frozen(weakref_slot=False)
class Intent:
    """What a bot means to do, unless something else happens first."""

    action: Action
    """An action of the bot's own seat."""
    delay: float = 0.0
    """How many seconds it takes to do it."""

    def __attrs_post_init__(self) -> None:
        check.instance(self.action, "an intent's action", Action)
        check.number(self.delay, "an intent's delay", 0)


@runtime_checkable
class Bot(Protocol):
    """Anything with a `decide` method. It may keep whatever memory it likes."""

    def decide(self, view: View, rng: Random, /) -> Intent | None:
        """Say what to do about this view, or `None` to wait.

        A bot is shown a view at the start and after every action, the last included. It must act
        when it has the turn. Draw any randomness from `rng`, so that a seed repeats the game.
        """


_intent = quick_builder(Intent)
_slap = cache(Slap)


@attrs.frozen(kw_only=True)
class HumanLike:
    """A bot that plays at a steady pace, and slaps with a person's delays and mistakes.

    >>> sharp = HumanLike(reaction=0.3, miss=0.02)
    >>> blind = HumanLike(wrong=1.0)
    """

    reaction: float = 0.5
    """The mean number of seconds that it takes to slap."""
    spread: float = 0.12
    """The standard deviation of that time."""
    miss: float = 0.1
    """The chance that it overlooks a match."""
    wrong: float = 0.01
    """The chance that it slaps a newly played card that makes no match."""
    pace: float = 1.0
    """The seconds that it takes to play or collect."""
    reserve: float = 0.5
    """The chance that it plays from its reserve when it has the choice."""

    def __attrs_post_init__(self) -> None:
        for seconds in ("reaction", "spread", "pace"):
            check.number(getattr(self, seconds), f"{seconds}, in seconds,", 0)
        for chance in ("miss", "wrong", "reserve"):
            check.number(getattr(self, chance), f"the chance {chance}", 0, 1)

    def decide(self, view: View, rng: Random, /) -> Intent | None:
        """Slap if it sees a reason to, or else take its turn."""
        if view.matches:
            tempted = rng.random() >= self.miss
        else:
            tempted = rng.random() < self.wrong and _could_be_mistaken(view)
        if tempted and view.may_slap and view.seat is not None and view.winner is None:
            # A bell curve with a standard deviation of 1, and no freak values.
            bell = 2 * (rng.random() + rng.random() + rng.random()) - 3
            delay = self.reaction + self.spread * bell
            return _intent(_slap(view.seat), delay if delay > 0 else 0.0)
        if not (moves := view.moves):
            return None
        from_reserve = len(moves) > 1 and rng.random() < self.reserve
        return _intent(moves[1 if from_reserve else 0], self.pace)


def _could_be_mistaken(view: View) -> bool:
    """Only a card that has just landed fools anyone, and only in a game with slapping."""
    just_played = bool(view.events) and isinstance(view.events[0], Played)
    return just_played and not isinstance(view.rules.pattern, Never)


def autoplay(
    game: Game, bots: Iterable[Bot], *, seed: int | str | None = None, max_actions: int = 100_000
) -> Iterator[Game]:
    """Let one bot to a seat play on, and yield the game after each action.

    Every bot is asked after every action, and the quickest acts. Chance settles a dead heat.

    >>> from slapkit import presets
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
    rng = Random(None if seed is None else f"bots {check.seed(seed)}")
    return _race(game, seated, rng, check.whole(max_actions, "max_actions"))


def as_bots(bots: Iterable[Bot]) -> tuple[Bot, ...]:
    """Pass a list of bots, as a tuple."""
    seated = check.ordered(bots, "bots, one for each seat,")
    for bot in seated:
        if isinstance(bot, type) or not callable(getattr(bot, "decide", None)):
            raise InvalidType(
                f"a bot is an instance with a decide method, such as HumanLike(), not {shown(bot)}"
            )
    return seated


def _race(game: Game, bots: tuple[Bot, ...], rng: Random, max_actions: int) -> Iterator[Game]:
    seats = tuple(range(len(bots)))
    for played in range(max_actions + 1):
        quickest, level = None, 1
        for seat, view in enumerate(views_for(game, seats)):
            if (intent := bots[seat].decide(view, rng)) is None:
                continue
            if type(intent) is not Intent or intent.action.seat != seat:
                raise InvalidValue(
                    f"the bot in seat {seat} must answer with None or an Intent for its own seat, "
                    f"not {shown(intent)}"
                )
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
