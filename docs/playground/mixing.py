"""Ticking the cookbook's rules onto a game, and off again.

The cookbook says which games each rule is for, and which rules it needs or cannot be played with.
Nothing here works that out. A box is ticked if the rules have its rule, however it came.
"""

import tomllib
from collections.abc import Iterator
from functools import cache

import attrs

from docs.playground.cookbook import Entry, entries
from slapkit import ChallengePolicy, InvalidValue, Pattern, Rules, from_data, loads_rules, presets
from slapkit.patterns import Never, any_of

_THINGS = {
    "wrong_slap": "the penalty for a wrong slap",
    "out_of_turn": "the penalty for playing out of turn",
    "blunder": "the penalty for a blunder",
    "challenge.chances": "the chances in a challenge",
    "slap_when_owed": "whether the last card of a challenge can be slapped",
    "lead": "who plays after a pile is taken",
    "goal": "how the game is won",
    "slap_in": "whether a player with no cards may slap",
    "share_on_leaving": "what happens to the cards of a player who leaves",
    "extras": "what happens to the leftover cards",
    "refill": "what happens when a hand is empty",
}


class HouseRule:
    """What one entry changes."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.title, table = entry, f"“{entry.title}”", tomllib.loads(entry.code)
        game, changed = presets.ALL[entry.games[0]](), loads_rules(file_for(entry))
        dropped = [each["name"] for each in table.pop("drop_patterns", ())]
        self.drops = [part for part in game.pattern.parts if part.name in dropped]
        self.adds = _patterns(from_data(table.pop("add_patterns", []), Pattern))
        self.triggers = changed.triggers[len(game.triggers) :][: len(table.pop("add_triggers", ()))]
        keys = [f"challenge.{key}" for key in table.pop("challenge", ())] + [*table]
        self.settings = {key: _setting(changed, key) for key in keys}

    def is_in(self, rules: Rules) -> bool:
        parts = rules.pattern.parts
        return (
            all(part in parts for part in self.adds)
            and not any(part in parts for part in self.drops)
            and all(trigger in rules.triggers for trigger in self.triggers)
            and all(_setting(rules, key) == value for key, value in self.settings.items())
        )

    def added_to(self, rules: Rules) -> Rules:
        kept = [part for part in _patterns(rules.pattern) if part not in self.drops]
        pattern, triggers = dict.fromkeys(kept + self.adds), rules.triggers + self.triggers
        rules = rules.evolve(pattern=any_of([*pattern]), triggers=[*dict.fromkeys(triggers)])
        return _with_settings(rules, self.settings)

    def taken_from(self, rules: Rules, game: Rules) -> Rules:
        """Put back what the preset `game` has in this rule's place."""
        parts = [part for part in _patterns(rules.pattern) if part not in self.adds] + self.drops
        triggers = [trigger for trigger in rules.triggers if trigger not in self.triggers]
        rules = rules.evolve(pattern=any_of(parts), triggers=triggers)
        return _with_settings(rules, {key: _setting(game, key) for key in self.settings})

    def clash_with(self, other: "HouseRule") -> str:
        """Say why two rules cannot both be played, or return "" if they can."""
        for key in self.settings.keys() & other.settings.keys():
            return f"both set {_THINGS.get(key, key)}"
        for part in set(self.drops) & {*other.drops, *other.adds} | {*self.adds} & {*other.drops}:
            return f"both decide whether {part.name.replace('_', ' ')} can be slapped"
        declared = self.entry.not_with.get(other.entry.anchor)
        return declared or other.entry.not_with.get(self.entry.anchor, "")


@cache
def house_rules() -> dict[str, HouseRule]:
    """Return the entries that can be ticked, by anchor."""
    return {
        anchor: HouseRule(entry)
        for anchor, entry in entries().items()
        if entry.language == "toml" and not entry.is_whole_game
    }


def file_for(entry: Entry, game: str | None = None) -> str:
    """Return the whole file that a reader would make of one entry."""
    if entry.is_whole_game:
        return entry.code
    needed = [entries()[anchor].code for anchor in entry.needs]
    return "\n".join([f'extends = "{game or entry.games[0]}"', *needed, entry.code])


class Boxes:
    """The boxes for some rules. `game` is the preset that they vary, or `None` for a new game."""

    def __init__(self, rules: Rules, game: str | None) -> None:
        self.rules, self.game = rules, game
        offered = {a: rule for a, rule in house_rules().items() if game in rule.entry.games}
        present = {anchor: rule for anchor, rule in offered.items() if rule.is_in(rules)}
        self._added = [rule for rule in present.values() if game not in rule.entry.default_in]
        self.ticked = {
            anchor: rule
            for anchor, rule in present.items()
            if rule in self._added or not any(map(rule.clash_with, self._added))
        }

    def locked(self) -> dict[str, str]:
        """Return the reason for each box that cannot be changed now, by its anchor."""
        reasons = {anchor: next(self._reasons(anchor), "") for anchor in house_rules()}
        return {anchor: reason for anchor, reason in reasons.items() if reason}

    def changed(self, anchor: str, on: bool) -> Rules:
        """Return the rules with a box unticked, or ticked together with those that it needs."""
        rule, rules = house_rules()[anchor], self.rules
        if on == (anchor in self.ticked):
            return rules
        if reason := next(self._reasons(anchor), ""):
            raise InvalidValue(f"{rule.title}: {reason[0].lower()}{reason[1:-1]}")
        game = presets.ALL[self.game]()
        if on:
            for each in (*rule.entry.needs, anchor):
                rules = house_rules()[each].added_to(rules)
        else:
            rules = rule.taken_from(rules, game)
        # With the preset's own patterns first, the file names only the others.
        parts = _patterns(rules.pattern)
        first = [part for part in game.pattern.parts if part in parts]
        return rules.evolve(pattern=any_of([*dict.fromkeys(first + parts)]))

    def replaced_by(self, anchor: str) -> str:
        """Say which of the game's own rules give way to one, or return "" if none does."""
        rule = house_rules()[anchor]
        return " ".join(
            f"{rule.title} has taken the place of {other.title}, because {why}."
            for other in self.ticked.values()
            if other is not rule and (why := rule.clash_with(other))
        )

    def _reasons(self, anchor: str) -> Iterator[str]:
        rule = house_rules()[anchor]
        if self.game not in rule.entry.games:
            *others, last = [presets.ALL[name]().name for name in rule.entry.games]
            yield f"It was written for {', '.join(others)}{' and ' * bool(others)}{last}."
        elif anchor in self.ticked:
            if self.game in rule.entry.default_in and not rule.adds:
                yield "It is part of this game. Tick another rule in its place, or use the form."
            for other in self.ticked.values():
                if anchor in other.entry.needs:
                    yield f"{other.title} needs it, so untick that first."
        else:
            for each in {*rule.entry.needs} - self.ticked.keys():
                for reason in self._reasons(each):
                    yield f"It needs {house_rules()[each].title}. {reason}"
            for other in self.ticked.values():
                if (why := rule.clash_with(other)) and not self._gives_way(other):
                    yield f"It cannot be played with {other.title}, because {why}."

    def _gives_way(self, other: HouseRule) -> bool:
        """Whether a rule is the game's own, and no rule that was added needs it."""
        needed = any(other.entry.anchor in each.entry.needs for each in self._added)
        return other not in self._added and not needed


def _patterns(pattern: Pattern) -> list[Pattern]:
    return [part for part in pattern.parts if part != Never()]


def _setting(rules: Rules, key: str) -> object:
    outer, _, inner = key.partition(".")
    return getattr(getattr(rules, outer), inner, None) if inner else getattr(rules, outer)


def _with_settings(rules: Rules, settings: dict[str, object]) -> Rules:
    changes = {}
    for key, value in settings.items():
        outer, _, inner = key.partition(".")
        if inner == "kind":
            value = from_data(value, ChallengePolicy)
        elif inner and not hasattr(rules.challenge, inner):
            raise InvalidValue("these rules have no challenges to change")
        elif inner:
            value = attrs.evolve(rules.challenge, **{inner: value})
        changes[outer] = value
    return rules.evolve(**changes)
