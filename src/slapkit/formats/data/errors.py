"""Saying what is wrong with plain data, where it is, and what may have been meant."""

import difflib
import inspect
import json
import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from slapkit import presets
from slapkit._support.checks import shown
from slapkit._support.english import with_article
from slapkit.card import Rank
from slapkit.challenges import ChallengePolicy
from slapkit.effects import Effect, RemoveEmpty, Reverse, Score, Shuffle, Skip, Win
from slapkit.patterns import Pattern
from slapkit.penalties import Penalty
from slapkit.triggers import Trigger


class Problem(Exception):
    """A mistake in plain data. Public functions turn it into one of the public errors.

    Each table or list that it passes up through adds a key or an index to its `path`. Give `key` if
    the message already names the key: it then ends the path, but is not printed before the message.
    """

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.path: tuple[str | int, ...] = () if key is None else (key,)
        self._place = ""

    def within(self, step: str | int) -> "Problem":
        """Add the key or index that leads to the problem."""
        self.path = (step, *self.path)
        self._place = (f"[{step}]" if isinstance(step, int) else f".{step}") + self._place
        return self

    def __str__(self) -> str:
        place = self._place.removeprefix(".")
        return f"{place}: {self.args[0]}" if place else str(self.args[0])


def expected(what: str, data: object) -> Problem:
    """Describe a value of the wrong type."""
    found = json.dumps(data) if data is None or isinstance(data, bool) else shown(data)
    return Problem(f"expected {what}, not {found}")


def misplaced_setting(key: str) -> Problem:
    """Describe a setting of the rules that was found inside one of their tables."""
    return Problem(
        f"{key!r} is a setting of the rules, and this table has no such key. In TOML, each line "
        "below a [heading] belongs to that table: move this line above the first heading",
        key,
    )


def key_at_fault(cls: Any, keywords: Mapping[str, object], message: str) -> tuple[str, ...]:
    """Find the key that a converter refuses, or else the first that the message names."""
    changed = []
    for field in getattr(cls, "__attrs_attrs__", ()):
        if (value := keywords.get(field.alias, field.default)) != field.default:
            changed.append(field.alias)
            try:
                if inspect.isfunction(field.converter):
                    field.converter(value)
            except (ValueError, TypeError):
                return (field.alias,)
    return tuple(
        [word for word in re.findall(r"\w+", message) if word in changed][:1] or changed[-1:]
    )


def plain_name(name: str) -> str:
    """Write a name in small letters, with underscores for its spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", name.strip()).lower()


def known_name(
    name: object,
    valid: Collection[str],
    what: str,
    advice: str = "",
    nicknames: Mapping[str, str] | None = None,
) -> str:
    """Return the valid name, however it was spelt. If there is none, raise and suggest one.

    Args:
        name: What was written.
        valid: The valid names.
        what: A noun for the message, such as "preset".
        advice: Words to add at the end of the message.
        nicknames: Other names that people use, each with the words to suggest in its place.
    """
    if not isinstance(name, str):
        raise expected(f"{with_article(what)}, as text", name)
    if name in valid:
        return name
    by_spelling = {plain_name(each): each for each in valid}
    if (spelling := plain_name(name)) in by_spelling:
        return by_spelling[spelling]
    suggestions = {**(nicknames or {}), **{key: repr(each) for key, each in by_spelling.items()}}
    nearest = difflib.get_close_matches(spelling[:100], suggestions, n=1)
    guess = f"did you mean {suggestions[nearest[0]]}? " if nearest else ""
    choices = f"choose from {', '.join(valid)}" if valid else "there are none here"
    hint = f"{guess}{choices.capitalize() if guess else choices}{advice}"
    raise Problem(f"unknown {what} {shown(name)}: {hint}", name if what == "key" else None)


_TENS = "'sum_to_ten' (two cards), or 'add_to_ten' (any number of them)"

# "Did you mean" hints for names that people often write, such as "twins" for `doubles`.
KIND_HINTS: Mapping[type, Mapping[str, str]] = {
    Pattern: {
        **dict.fromkeys(("add_to_10", "sum_to_10", "adds_to_ten", "tens", "10s"), _TENS),
        **dict.fromkeys(("twins", "pair", "pairs", "snap"), "'doubles'"),
        **dict.fromkeys(("sequence", "straight", "stairs", "in_a_row"), "'run'"),
        **dict.fromkeys(("jack", "special"), "'on_top', with a shape such as \"J\""),
        **dict.fromkeys(("hoagie", "big_mac"), "'sandwich', with gap = 2"),
        **{rank.lower(): f"'on_top', with shape = \"{rank}\"" for rank in Rank},
        **dict.fromkeys(("five", "sum_to_five", "add_to_5"), "'suit_total', with total = 5"),
        "same_suit": "'flush' (on one pile), or 'any_pair' with by = \"suit\" (across own piles)",
        "toppy_bottom": "'top_bottom'",
        "none": "'never'",
    },
    ChallengePolicy: {"none": "'no_challenge'", "special_cards": "'face_cards'"},
    Penalty: {
        "none": "'no_penalty'",
        "pay": "'give_cards'",
        "remove": "'eject'",
        "pool": "'pool_pile'",
        "score": "'lose_points'",
    },
    Trigger: {
        **{
            effect.kind: f"'on_play', with a pattern and effect = \"{effect.kind}\""
            for effect in (Reverse, Skip, Win)
        },
        **{
            effect.kind: f"'on_pile_won', with effect = \"{effect.kind}\""
            for effect in (Shuffle, RemoveEmpty, Score)
        },
    },
    Effect: {
        **dict.fromkeys(("burn", "discard", "give_cards"), "'pay', with a count and to"),
        **dict.fromkeys(("steal", "take_cards"), "'for', with who and a 'pay' as its effect"),
        **dict.fromkeys(("points", "lose_points"), "'score'"),
        "eject": "'remove'",
    },
}


@cache
def preset_hints() -> Mapping[str, str]:
    """Return a hint for each preset's full name, such as "Egyptian Rat Screw"."""
    similar = {"halli_galli": "'fruit_bell'", "jungle_speed": "'totem'"}
    return similar | {plain_name(make().name): repr(name) for name, make in presets.ALL.items()}


@cache
def rules_key_hints() -> Mapping[str, str]:
    """Return a hint for each option of a preset, which shows how to write it inside `extends`."""
    return {
        option: f'extends = {{ kind = "{name}", {option} = {str(not each.default).lower()} }}'
        for name, preset in presets.ALL.items()
        for option, each in inspect.signature(preset).parameters.items()
    }
