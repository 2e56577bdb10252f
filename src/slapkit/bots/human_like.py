"""How long a person takes to slap: a skewed time, and longer for some matches than others."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property
from random import Random
from typing import Any, Literal, Self, TypeAlias

import attrs

from slapkit._support.checks import check, shown
from slapkit._support.frozen import quick_builder
from slapkit.actions import Slap, Source
from slapkit.bots.memory import Memory, StoredMemory, restored, stored
from slapkit.bots.protocol import Intent
from slapkit.errors import InvalidType, InvalidValue
from slapkit.events import Played, Refilled
from slapkit.patterns.inspecting import seconds_to_spot
from slapkit.rules import Contest
from slapkit.view import View

Effort: TypeAlias = tuple[tuple[str, float], ...]
EffortLike: TypeAlias = Mapping[str, float] | Effort


def as_effort(effort: Any) -> Effort | None:
    """Return seconds by match name as sorted pairs, which can be hashed and compared."""
    if effort is None:
        return None
    try:
        seconds = dict(effort)
    except (TypeError, ValueError):
        raise InvalidType(
            f"effort must give seconds by match name, as in {{'run': 0.1}}, not {shown(effort)}"
        ) from None
    for name in seconds:
        check.text(name, "a match's name in effort")
        seconds[name] = check.number(seconds[name], f"the effort for {shown(name)}", 0)
    return tuple(sorted(seconds.items()))


_intent = quick_builder(Intent)
_slap = cache(Slap)
# The largest value of each numeric setting. The smallest is 0.
_MOST = {"reaction": math.inf, "spread": math.inf, "pace": math.inf, "skew": 2}
_MOST |= dict.fromkeys(["miss", "wrong", "reserve", "anticipation", "memory"], 1)
_WORTH_A_RESERVE_CARD = 4
# Each pace is longer than its reaction, so that a match is seldom covered before it can be slapped.
_SKILLS = "reaction", "spread", "miss", "wrong", "pace", "anticipation", "memory"
_LEVELS = {
    "easy": (1.6, 0.25, 0.3, 0.03, 2.0, 1.0, 0.0),
    "normal": (1.1, 0.2, 0.15, 0.02, 1.4, 0.75, 0.3),
    "hard": (0.6, 0.12, 0.05, 0.01, 0.9, 0.5, 0.8),
}


@attrs.frozen
class _State:
    memories: tuple[StoredMemory, ...]


@attrs.frozen(kw_only=True, slots=False)
class HumanLike:
    """A bot that plays at a steady pace, and slaps with a person's delays and mistakes.

    It slaps sooner when it knew which card was coming: because the rules show the front card of
    each hand, as Slappy's do, or because it remembers the card from an earlier pile.

    >>> sharp = HumanLike(reaction=0.3, miss=0.02)
    >>> counter = HumanLike(memory=0.8)
    >>> slow_at_sums = HumanLike(effort={"sum_to_ten": 0.4})

    Attributes:
        reaction: The mean number of seconds that it takes to slap two cards of one rank.
        spread: The standard deviation of that time, for any one kind of match.
        miss: The chance that it overlooks a match.
        wrong: The chance that it slaps a newly played card that makes no match.
        pace: The seconds that it takes to play or collect.
        reserve: How readily it plays from its reserve, from never (0) to always (1). If hands face
            outward, it saves the reserve for piles of four or more, as nobody sees those cards
            coming.
        anticipation: The share of its usual time that it takes to slap a match that it saw
            coming. At 1 it pays no attention to the cards to come.
        memory: The chance that it recalls a card that it could know to be next.
        skew: The skewness of its slap times, from 0 to 2. At 0 they make an even bell curve. Above
            that, most slaps are a little faster than the mean and a few are much slower.
        effort: How many seconds longer each match takes to see, by the match's name. `{}` makes
            all matches equal. `None` uses each pattern's `seconds_to_see`, unless `spread` is 0.
    """

    reaction: float = 0.5
    spread: float = 0.12
    miss: float = 0.1
    wrong: float = 0.01
    pace: float = 1.0
    reserve: float = 0.5
    anticipation: float = 0.5
    memory: float = 0.0
    skew: float = 1.5
    effort: EffortLike | None = None

    def __attrs_post_init__(self) -> None:
        # Checked here because a subclass that changes a default would lose an attrs validator.
        for name, most in _MOST.items():
            label = f"{name} in {type(self).__name__}"
            object.__setattr__(self, name, check.number(getattr(self, name), label, 0, most))
        object.__setattr__(self, "effort", as_effort(self.effort))

    @classmethod
    def at_level(cls, level: Literal["easy", "normal", "hard"]) -> Self:
        """Return an opponent for a person, who needs most of a second to spot a match.

        An easy bot takes no notice of the cards to come. A hard one recalls most of them.

        >>> HumanLike.at_level("easy").reaction, HumanLike.at_level("hard").reaction
        (1.6, 0.6)
        """
        if check.text(level, "a level") not in _LEVELS:
            raise InvalidValue(f"a level is 'easy', 'normal' or 'hard', not {shown(level)}")
        return cls(**dict(zip(_SKILLS, _LEVELS[level], strict=True)))  # type: ignore[arg-type]

    @cached_property
    def _memories(self) -> dict[int | None, Memory]:
        """A memory for each seat that the bot is in. It is no field, as fields are settings."""
        return defaultdict(Memory)

    def decide(self, view: View, rng: Random, /) -> Intent | None:
        """Slap if it sees a reason to, or else take its turn."""
        recalled = self.memory and self._could_recall(view) and rng.random() < self.memory
        if view.matches:
            tempted = rng.random() >= self.miss and view.good_slap  # Not in other seats' duels.
        else:
            tempted = rng.random() < self.wrong and _could_be_mistaken(view)
        if tempted and view.may_slap and view.seat is not None and view.winner is None:
            delay = self._reaction_time(rng) + self._effort_for(view)
            if view.matches and (recalled or _was_in_view(view)) and _new_card_matches(view):
                delay *= self.anticipation
            return _intent(_slap(view.seat), delay if delay > 0 else 0.0)
        if not (moves := view.moves):
            return None
        from_reserve = len(moves) > 1 and rng.random() < self._chance_of_reserve(view)
        return _intent(moves[1 if from_reserve else 0], self.pace)

    def getstate(self) -> dict[str, Any]:
        """Return what it remembers, as JSON-ready data. That may include face-down cards."""
        from slapkit.formats.data import to_data  # Only storing should load the formats.

        memories = [stored(each, each._mark) for each in self._memories.values() if each._mark]
        state: dict[str, Any] = to_data(_State(tuple(memories)))
        return state

    def setstate(self, state: object) -> None:
        """Replace what it remembers with a result of `getstate`. Its settings do not change.

        Raises:
            InvalidValue: If the data is damaged. The bot stays as it was.
        """
        from slapkit.formats.data import from_data

        try:
            memories = {each.seat: restored(each) for each in from_data(state, _State).memories}
        except InvalidValue as error:
            raise InvalidValue(f"this is not what {type(self).__name__} stored: {error}") from None
        self._memories.clear()
        self._memories.update(memories)

    def _reaction_time(self, rng: Random) -> float:
        """Draw from a bell curve plus an exponential tail, which is called an ex-Gaussian."""
        # The bell is the sum of three even draws, so it has no freak values.
        share, random = math.cbrt(self.skew / 2), rng.random
        bell = 2 * math.sqrt(1 - share**2) * (random() + random() + random() - 1.5)
        return self.reaction + self.spread * (bell - share * (math.log(1 - random()) + 1))

    def _effort_for(self, view: View) -> float:
        """Return the extra seconds to see the easiest match."""
        if self.effort is not None:
            seconds = dict(self.effort)
            return min([seconds.get(match.name, 0.0) for match in view.matches], default=0.0)
        return seconds_to_spot(view.rules.pattern, view.tops) if view.matches and self.spread else 0

    def _could_recall(self, view: View) -> bool:
        """Take in a view, and say whether it has a match on a card that was known to be next."""
        memory, player = self._memories[view.seat], _player_from_hand(view)
        known = bool(view.matches) and player is not None and memory._next_card(player) is not None
        if memory._go_on(view):
            return known
        memory._start(view)  # The bot has just sat down, or this is a new game.
        return False

    def _chance_of_reserve(self, view: View) -> float:
        if not view.rules.hands_face_out or self.anticipation == 1:
            return self.reserve
        at_stake = _face_up_at_stake(view) + view.burned_size + view.discard_size
        return 2 * self.reserve - (at_stake < _WORTH_A_RESERVE_CARD)


def _player_from_hand(view: View) -> int | None:
    event = view.events[0] if view.events else None
    return event.seat if type(event) is Played and event.source is Source.HAND else None


def _was_in_view(view: View) -> bool:
    return view.rules.hands_face_out and _player_from_hand(view) not in (None, view.seat)


def _new_card_matches(view: View) -> bool:
    """With own piles, a match can be older than the new card. Knowing that card is then no help."""
    return not view.piles or any(len(view.tops) - 1 in match.positions for match in view.matches)


def _face_up_at_stake(view: View) -> int:
    """Count the face-up cards that a match on this seat's next card is sure to move."""
    if view.rules.contest in (Contest.WINS_MATCHED, Contest.DUEL) and view.seat is not None:
        return len(view.piles[view.seat])
    return len(view.pile)


def _could_be_mistaken(view: View) -> bool:
    """Whether a wrong slap is believable: a card has just landed, in a game with slapping."""
    just_played = bool(view.events) and isinstance(view.events[0], Played | Refilled)
    return just_played and view.rules._has_slapping
