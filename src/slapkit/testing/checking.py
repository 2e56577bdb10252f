"""`check_rules`: finding faults in plug-ins by playing random games."""

import copy
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

import attrs

from slapkit._support.checks import check
from slapkit._support.english import counted
from slapkit._support.frozen import fields_of
from slapkit._support.part import Part, all_parts, is_built_in
from slapkit.actions import Action
from slapkit.card import codes
from slapkit.challenges import NoChallenge
from slapkit.engine.legality import out_of_reach
from slapkit.errors import IllegalAction, LogError, SlapkitError
from slapkit.formats import dumps, loads
from slapkit.formats.data.registry import plugins_in
from slapkit.game import Game, resumed
from slapkit.patterns.base import Pattern, alternatives
from slapkit.patterns.predicates import Predicate
from slapkit.penalties import NoPenalty
from slapkit.rules import Rules
from slapkit.state import FoulKind
from slapkit.testing.declarations import Watcher
from slapkit.testing.random_play import careful_action, random_action

_IMPURE = "a plug-in is impure"
_MOST_PLAYERS = 5
_FAULTS_TO_COMPARE = 8
_MOST_SHORTENING_TRIALS = 400
_WHOLE_GAMES = 5
_ACTIONS_PER_CARD = 100


class RulesCheckFailed(SlapkitError, AssertionError):
    """`check_rules` found a fault. The message ends with code that plays a short game to it."""


def check_rules(rules: Rules, *, games: int = 60, seed: int = 0, max_actions: int = 200) -> None:
    """Play random games, in which players also foul and leave, and fail if a plug-in is faulty.

    A plug-in is faulty if it raises, reports positions outside the pile, gives two answers to the
    same question, changes as it is used, is different after being saved and loaded, or declares
    something that a game contradicts.

    Up to five whole games are then played without mistakes. You get a `UserWarning` if most of
    them do not end, or if a plug-in never did anything. That is not a failure, since you may want
    such rules, and a rare pattern may not have come up.

    >>> from slapkit import presets
    >>> check_rules(presets.slapjack(), games=5)

    Args:
        rules: Rules that contain the plug-ins to check.
        games: How many random games to play.
        seed: The same seed plays the same games.
        max_actions: The most actions in each random game.

    Raises:
        RulesCheckFailed: With the problem, and the shortest game that was found to show it.
    """
    __tracebackhide__ = True  # pytest then points at the caller's test.
    check.instance(rules, "the rules", Rules, "put the plug-in in some, as in ers().evolve(...)")
    seed = check.whole(seed, "seed", most=None)
    max_actions = check.whole(max_actions, "max_actions", 1, None)
    sizes = rules.player_range[: _MOST_PLAYERS - 1]
    faults: list[_Fault] = []
    watcher = Watcher(rules)
    idle = _idle_tests(rules, watcher)
    for number in range(check.whole(games, "games", 1)):
        trial = _Trial(rules, watcher, sizes[number % len(sizes)], seed + number)
        if fault := trial.at_random(max_actions):
            faults.append(fault)
        elif idle:
            idle = {name: acts for name, acts in idle.items() if not acts(trial.games)}
        if len(faults) == _FAULTS_TO_COMPARE:
            break
    longest = _ACTIONS_PER_CARD * max(rules._deck_size, 52)
    ended: list[bool] = []
    while not faults and max(ended.count(True), ended.count(False)) <= _WHOLE_GAMES // 2:
        trial = _Trial(rules, watcher, sizes[len(ended) % len(sizes)], seed + len(ended))
        fault, played = trial.carefully(longest)
        faults += filter(None, [fault])
        ended.append(played < longest)
    if faults:
        faults.sort(key=lambda fault: len(fault.actions))
        fault = min(map(_shortened, faults[:3]), key=lambda fault: len(fault.actions))
        raise RulesCheckFailed(fault.explained()) from fault.cause
    for name in idle:
        advice = " ".join(rules.warnings()) or "Check its code or, if it is rare, pass more games."
        never = f"The plug-in {name} never did anything in {counted(games, 'game')}."
        warnings.warn(f"{never} {advice}", stacklevel=2)
    if not ended[-1]:
        advice = " ".join(rules.warnings()) or "Check that the goal can be met, or set time_limit."
        endless = f"{ended.count(False)} of {len(ended)} games did not end in {longest:,} actions."
        endless += " Nobody made a mistake in them."
        warnings.warn(f"{endless} {advice}", stacklevel=2)


def _idle_tests(rules: Rules, watcher: Watcher) -> dict[str, Callable[[list[Game]], bool]]:
    """For each plug-in, return a test of whether it made any difference to a game."""
    others: list[tuple[Part, dict[str, Any]]] = [(rules.challenge, {"challenge": NoChallenge()})]
    others += [(rules.penalty_for(kind), {kind.value: NoPenalty()}) for kind in FoulKind]
    others += [(t, {"triggers": [o for o in rules.triggers if o is not t]}) for t in rules.triggers]
    tests = {
        repr(part): partial(_goes_differently, rules.evolve(**without))
        for part, without in others
        if any(not isinstance(each, Pattern) and _is_own(each) for each in all_parts((part,)))
        and not part.does_nothing
    }
    for part in watcher.watched:
        if isinstance(part, Pattern) and _is_own(part) and not part.does_nothing:
            tests[repr(part)] = partial(_has_answered, watcher, part)
    return dict(tests)


def _is_own(part: Part) -> bool:
    return isinstance(part, Predicate) or not is_built_in(type(part))


def _has_answered(watcher: Watcher, part: Part, games: list[Game]) -> bool:
    return any(each == part and id(each) in watcher.answered for each in watcher.watched)


def _goes_differently(rules: Rules, games: list[Game]) -> bool:
    game = resumed(rules, games[0].state, games[0].names)
    with suppress(IllegalAction):
        for entry in games[-1].log:
            if (game := game.apply(entry.action)).events != entry.events:
                break
        else:
            return False
    return True


@attrs.frozen
class _Fault:
    trial: "_Trial"
    actions: tuple[Action, ...]
    problem: str
    detail: str
    cause: Exception | None = None

    def explained(self) -> str:
        lines = [
            f"{self.problem}: {self.detail}",
            f"It shows in this game of {counted(len(self.actions), 'action')}:",
            "    from slapkit import *",
            f"    game = Game.deal(rules, {self.trial.players}, seed={self.trial.seed})",
            *(f"    game = game.apply({action!r})" for action in self.actions),
        ]
        return "\n".join(lines)


@attrs.frozen
class _Trial:
    rules: Rules
    watcher: Watcher
    players: int
    seed: int
    games: list[Game] = attrs.Factory(list)  # The moments of its latest game.

    def at_random(self, max_actions: int) -> _Fault | None:
        rng = Random(self.seed)
        return self._play(lambda game, _: random_action(game, rng), max_actions)

    def carefully(self, max_actions: int) -> tuple[_Fault | None, int]:
        """Play without mistakes, and return any fault and the number of actions."""
        rng, played = Random(self.seed), 0

        def choose(game: Game, index: int) -> Action:
            nonlocal played
            played = index + 1
            return careful_action(game, rng)

        return self._play(choose, max_actions, thorough=False), played

    def scripted(self, actions: Sequence[Action], thorough: bool) -> _Fault | None:
        return self._play(lambda _, index: actions[index], len(actions), thorough)

    def _play(
        self, choose: Callable[[Game, int], Action], length: int, thorough: bool = True
    ) -> _Fault | None:
        # A plug-in that changes as it is used must change only a copy.
        fields = [field for field in fields_of(self.rules) if field.init]
        copies = {
            str(field.alias): copy.deepcopy(getattr(self.rules, field.name)) for field in fields
        }
        games = self.games
        games[:] = [Game.deal(attrs.evolve(self.rules, **copies), self.players, seed=self.seed)]
        actions: list[Action] = []
        try:
            while len(actions) < length and not games[-1].over:
                actions.append(choose(games[-1], len(actions)))
                games.append(games[-1].apply(actions[-1]))
            if not thorough:
                return None
            flaw = (
                self._impurity(games, actions)
                or _missed_match(games)
                or self._loss_in_storage(games[-1])
                or self._false_declaration(games[-1])
            )
        except Exception as error:
            problem = f"a plug-in causes {type(error).__name__}"
            return _Fault(self, tuple(actions), problem, str(error), error)
        return flaw and _Fault(self, tuple(actions), *flaw)

    def _impurity(self, games: list[Game], actions: list[Action]) -> tuple[str, str] | None:
        # Repeat the actions in reverse order, to catch a plug-in that remembers earlier calls.
        for index in reversed(range(len(actions))):
            first, again = games[index + 1], games[index].apply(actions[index])
            for what in ("matches", "events", "state"):
                if (was := getattr(first, what)) != (now := getattr(again, what)):
                    return _IMPURE, f"action {index + 1} gave the {what} {was}, and then {now}"
        if games[-1].rules != self.rules:
            return _IMPURE, "it changed as the game was played, or does not equal its own copy"
        return None

    def _false_declaration(self, game: Game) -> tuple[str, str] | None:
        contradiction = self.watcher.contradiction_in(game)
        return ("a declaration is false", contradiction) if contradiction else None

    def _loss_in_storage(self, game: Game) -> tuple[str, str] | None:
        problem = "a plug-in does not survive a save and a load"
        try:
            hash(game.rules)
        except TypeError as error:
            return _IMPURE, f"it must be frozen and hold only immutable values ({error})"
        try:
            loaded = loads(dumps(game), plugins=set(plugins_in(game.rules)))
        except LogError as error:
            return problem, str(error)
        return None if loaded == game else (problem, "the game that comes back is not equal")


def _missed_match(games: list[Game]) -> tuple[str, str] | None:
    """Check that the engine, which skips patterns that cannot match, missed no match."""
    for game in games:
        no_new_card = game.rules.own_piles and game.state.top_player is None
        if (pile := game.tops) and not (no_new_card or out_of_reach(game.rules, game.state)):
            own = tuple(m for part in alternatives(game.rules.pattern) for m in part.matches(pile))
            if own != game.matches:
                detail = f"on {codes(pile)} it answers {own}, but the game has {game.matches}"
                return "the engine and the pattern disagree", detail
    return None


def _shortened(fault: _Fault) -> _Fault:
    """Leave out runs of actions, long ones first, while the same problem still shows."""
    trials, span = 0, len(fault.actions)
    while span and fault.actions and trials < _MOST_SHORTENING_TRIALS:
        for end in range(len(fault.actions), 0, -1 if span <= 4 else -span):
            trials += 1
            fewer = fault.actions[: max(0, end - span)] + fault.actions[end:]
            shorter = fault.trial.scripted(fewer, thorough=fault.cause is None)
            if shorter and shorter.problem == fault.problem:
                fault = shorter
                break
        else:
            span = span - 1 if span <= 4 else max(4, span // 2)
    return fault
