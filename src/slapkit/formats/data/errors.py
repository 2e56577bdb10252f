"""Saying what is wrong with plain data, where it is, and what may have been meant."""

import difflib
import inspect
import json
import re
from collections.abc import Collection, Mapping
from functools import cache
from types import SimpleNamespace
from typing import Any

from slapkit import presets
from slapkit._support.checks import shown
from slapkit._support.english import with_article
from slapkit.card import Rank
from slapkit.challenges import ChallengePolicy
from slapkit.effects import Effect, RemoveEmpty, Reverse, Score, Shuffle, Skip, Win
from slapkit.errors import InvalidValue
from slapkit.patterns import Pattern
from slapkit.penalties import Penalty
from slapkit.triggers import Trigger


class Problem(InvalidValue):
    """A mistake in plain data. Public functions turn it into one of the public errors."""

    def within(self, step: str | int) -> "Problem":
        """Add the key or index that leads to the problem, as it passes up through the data."""
        inner = f".{self.where}" if self.where and self.where[0] != "[" else self.where
        self.path = (step, *self.path)
        self.where = (f"[{step}]" if isinstance(step, int) else step) + inner
        return self


class UnknownName(Problem):
    """A kind, a key or a word that this release does not have."""


def expected(what: str, data: object) -> Problem:
    """Describe a value of the wrong type."""
    found = json.dumps(data) if data is None or isinstance(data, bool) else shown(data)
    return Problem(f"expected {what}, not {found}")


def misplaced_setting(key: str) -> Problem:
    """Describe a setting of the rules that was found inside one of their tables."""
    return Problem(
        f"{key!r} is a setting of the rules, and this table has no such key. In TOML, each line "
        "below a [heading] belongs to that table: move this line above the first heading",
        path=(key,),
    )


def key_at_fault(cls: Any, keywords: Mapping[str, object]) -> tuple[str, ...]:
    """Find the key that its field's converter or validator refuses, or else the last one given."""
    fields = [
        field
        for field in getattr(cls, "__attrs_attrs__", ())
        if keywords.get(field.alias, field.default) != field.default
    ]
    for field in fields:
        value, stand_in = keywords[field.alias], SimpleNamespace(**keywords)
        try:
            value = field.converter(value) if inspect.isfunction(field.converter) else value
            if field.validator:
                field.validator(stand_in, field, value)
        except (ValueError, TypeError):
            return (field.alias,)
        except AttributeError:  # A plug-in's validator may need the real object.
            continue
    return tuple([field.alias for field in fields[-1:]])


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
    raise UnknownName(
        f"unknown {what} {shown(name)}: {hint}", path=(name,) if what == "key" else ()
    )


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
