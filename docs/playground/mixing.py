"""Ticking the cookbook's rules onto any game, and off again.

Nothing remembers what was ticked. A box is ticked if the rules have its rule, however it came.
"""

import tomllib
from contextlib import suppress
from functools import cache
from typing import Any

import attrs

from docs.playground.cookbook import Entry, entries
from slapkit import (
    InvalidValue,
    Pattern,
    Penalty,
    Rules,
    RulesError,
    from_data,
    loads_rules,
    presets,
)
from slapkit.challenges import FaceCards
from slapkit.patterns import Never, any_of
from slapkit.penalties import NoPenalty

PLAIN = Rules(pattern=Never())


class HouseRule:
    """What one entry changes."""

    def __init__(self, entry: Entry) -> None:
        self.entry, table = entry, tomllib.loads(entry.code)
        game, changed = presets.ALL[entry.game](), loads_rules(file_for(entry))
        dropped = [each["name"] for each in table.pop("drop_patterns", ())]
        self.drops = [unnamed(part) for part in game.pattern.parts if part.name in dropped]
        self.adds = _patterns(from_data(table.pop("add_patterns", []), Pattern))
        self.triggers = changed.triggers[len(game.triggers) :]
        table.pop("add_triggers", None)
        self.challenge = None
        if keys := table.pop("challenge", None):
            self.challenge = {key: getattr(changed.challenge, key) for key in keys if key != "kind"}
        self.settings = {key: getattr(changed, key) for key in table}

    def is_in(self, rules: Rules) -> bool:
        patterns = [*map(unnamed, rules.pattern.parts)]
        return (
            all(unnamed(part) in patterns for part in self.adds)
            and not any(part in patterns for part in self.drops)
            and all(trigger in rules.triggers for trigger in self.triggers)
            and all(_has(getattr(rules, key), value) for key, value in self.settings.items())
            and (self.challenge is None or self._is_in_policy(rules.challenge))
        )

    def added_to(self, rules: Rules) -> Rules:
        kept = [part for part in _patterns(rules.pattern) if unnamed(part) not in self.drops]
        new = [part for part in self.adds if unnamed(part) not in map(unnamed, kept)]
        return rules.evolve(
            pattern=any_of(kept + new),
            triggers=[*dict.fromkeys(rules.triggers + self.triggers)],
            challenge=self._challenge_for(rules),
            **{key: _joined(getattr(rules, key), value) for key, value in self.settings.items()},
        )

    def taken_from(self, rules: Rules, game: Rules) -> Rules:
        """Go back to what the preset `game` has or, if that is this rule, to the plainest rules."""
        instead = PLAIN if self.is_in(game) else game
        parts = [p for p in _patterns(rules.pattern) if unnamed(p) not in map(unnamed, self.adds)]
        changes = {
            key: _without(getattr(rules, key), value, getattr(instead, key))
            for key, value in self.settings.items()
        }
        if self.challenge:
            usual = instead.challenge if isinstance(instead.challenge, FaceCards) else FaceCards()
            undone = {key: getattr(usual, key) for key in self.challenge}
            changes["challenge"] = attrs.evolve(rules.challenge, **undone)
        elif self.challenge is not None:
            changes["challenge"] = instead.challenge
        triggers = [trigger for trigger in rules.triggers if trigger not in self.triggers]
        rules = rules.evolve(pattern=any_of(parts), triggers=triggers, **changes)

        # What it dropped comes back, unless another rule drops that too.
        others = [house_rules()[anchor] for anchor in ticked(rules)]
        back = [part for part in self.drops if not any(part in other.drops for other in others)]
        parts += [part for part in game.pattern.parts if unnamed(part) in back]
        return rules.evolve(pattern=any_of(parts))

    def _is_in_policy(self, policy: object) -> bool:
        return isinstance(policy, FaceCards) and all(
            getattr(policy, key) == value for key, value in self.challenge.items()
        )

    def _challenge_for(self, rules: Rules) -> Any:
        if self.challenge is None:
            return rules.challenge
        policy = rules.challenge if isinstance(rules.challenge, FaceCards) else FaceCards()
        return attrs.evolve(policy, **self.challenge)


@cache
def house_rules() -> dict[str, HouseRule]:
    """Return the entries that can be ticked, by anchor."""
    return {
        anchor: HouseRule(entry)
        for anchor, entry in entries().items()
        if entry.language == "toml" and not entry.is_whole_game
    }


def file_for(entry: Entry) -> str:
    """Return the whole file that a reader would make of one entry."""
    if entry.is_whole_game:
        return entry.code
    needed = [entries()[anchor].code for anchor in entry.needs]
    return "\n".join([f'extends = "{entry.game}"', *needed, entry.code])


def ticked(rules: Rules) -> list[str]:
    return [anchor for anchor, rule in house_rules().items() if rule.is_in(rules)]


def given_way(before: Rules, after: Rules, anchor: str) -> str:
    """Say which rules were taken out to make room for one, or return "" if none was."""
    lost = [f"“{entries()[each].title}”" for each in ticked(before) if each not in ticked(after)]
    return f"“{entries()[anchor].title}” has taken the place of {' and '.join(lost)}." * bool(lost)


def tick(rules: Rules, anchor: str, game: Rules) -> Rules:
    """Add a rule and those that it needs. A rule that sets the same thing gives way."""
    try:
        return _with(rules, anchor, game)
    except RulesError:
        for other in ticked(rules):
            with suppress(InvalidValue):
                _with(untick(rules, other, game), anchor, game)
                break
        else:
            raise
    new, old = entries()[anchor].title, entries()[other].title
    raise RulesError(f"“{new}” cannot be played with “{old}”, so untick that first")


def _with(rules: Rules, anchor: str, game: Rules) -> Rules:
    rule = house_rules()[anchor]
    for other in house_rules().values():
        if any(unnamed(part) in other.drops for part in rule.adds) and other.is_in(rules):
            rules = other.taken_from(rules, game)
    for needed in (house_rules()[each] for each in rule.entry.needs):
        # A game that has three jokers does not need two.
        if all(getattr(rules, key) == getattr(PLAIN, key) for key in needed.settings):
            rules = needed.added_to(rules)
    return _in_order_of(game, rule.added_to(rules))


def untick(rules: Rules, anchor: str, game: Rules) -> Rules:
    rule = house_rules()[anchor]
    if rule.is_in(rules := rule.taken_from(rules, game)):
        raise InvalidValue("a game needs some rule here, so tick another one in its place")
    return _in_order_of(game, rules)


def _in_order_of(game: Rules, rules: Rules) -> Rules:
    """Put the preset's own patterns first, so that the file names only the others."""
    parts = _patterns(rules.pattern)
    first = [part for part in game.pattern.parts if part in parts]
    return rules.evolve(pattern=any_of(first + [part for part in parts if part not in first]))


def _patterns(pattern: Pattern) -> list[Pattern]:
    return [part for part in pattern.parts if part != Never()]


def unnamed(pattern: Any) -> Any:
    """Slappy's "twins" are doubles."""
    return unnamed(pattern.pattern) if pattern.kind == "named" else pattern


# Penalties for one mistake add up, unless they are of one kind. Other settings are replaced.
_MOVE_THE_PILE = {"take_pile", "forfeit_pile", "pool_pile"}  # The first leaves none for a second.


def _costs(penalty: Any) -> tuple[Penalty, ...]:
    return () if penalty == NoPenalty() else getattr(penalty, "members", (penalty,))


def _in_order(costs: list[Penalty]) -> Penalty:
    return sum(costs[1:], costs[0]) if costs else NoPenalty()


def _has(present: Any, value: Any) -> bool:
    if isinstance(value, Penalty):
        return all(cost in _costs(present) for cost in _costs(value))
    return bool(present == value)


def _joined(present: Any, value: Any) -> Any:
    if not isinstance(value, Penalty):
        return value
    kinds = {cost.kind for cost in _costs(value)}
    kinds |= _MOVE_THE_PILE if kinds & _MOVE_THE_PILE else set()
    return _in_order([*(cost for cost in _costs(present) if cost.kind not in kinds), value])


def _without(present: Any, value: Any, instead: Any) -> Any:
    if not isinstance(value, Penalty):
        return instead
    return _in_order([cost for cost in _costs(present) if cost not in _costs(value)])
