"""Reading the rules' own names for cards, where a built-in part takes a rank or a card."""

import re
from collections.abc import Mapping
from typing import Any

from slapkit._support.checks import shown
from slapkit.card import is_code
from slapkit.errors import RulesError
from slapkit.formats.data.errors import plain_name
from slapkit.formats.data.registry import BUILT_IN_KINDS
from slapkit.rules.packs import meant

_TAKE_RANKS = {"chances", "cancel", "ranks", "shape", "slot"}
_WORD = re.compile(r"[^\s,/]+")
_GROUP_OF_CARDS = re.compile(r"red|black|\*[CDHS]?", re.IGNORECASE)


def with_names_read(data: Any, names: Mapping[str, str]) -> Any:
    """Return the settings of some rules, with a code in place of each name."""
    if isinstance(data, list):
        return [with_names_read(item, names) for item in data]
    if not isinstance(data, dict):
        return data
    built_in = plain_name(str(data.get("kind", "face_cards"))) in BUILT_IN_KINDS
    ranks = [key for key in data if built_in and plain_name(str(key)) in _TAKE_RANKS]
    return {key: (_codes if key in ranks else with_names_read)(data[key], names) for key in data}


def _codes(data: Any, names: Mapping[str, str]) -> Any:
    if isinstance(data, list):
        return [_codes(item, names) for item in data]
    if isinstance(data, dict):
        read = {meant(key, names): value for key, value in data.items()}
        if len(read) < len(data):
            raise RulesError(f"{shown(list(data))} has one rank twice: keep one")
        return read
    if not isinstance(data, str) or all(map(_is_standard, _WORD.findall(data))):
        return data
    if (one_name := meant(data, names)) != data:
        return one_name
    return _WORD.sub(lambda word: word[0] if _is_standard(word[0]) else meant(word[0], names), data)


def _is_standard(word: str) -> bool:
    """Whether slapkit itself writes this word in stored rules, so that no name may replace it."""
    return is_code(word) or bool(_GROUP_OF_CARDS.fullmatch(word))
