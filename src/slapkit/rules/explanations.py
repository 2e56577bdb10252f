"""Which rule made each match of a pile."""

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from slapkit._support.english import spoken
from slapkit.card import Cards, Match
from slapkit.card_words import CardWords
from slapkit.patterns.base import AllOf, AnyOf, Pattern, alternatives, scan
from slapkit.rules.fields import RuleFields


class _Origin(NamedTuple):
    """A match, and where it came from. If `&` joined several, `pieces` has each of them."""

    match: Match
    pattern: Pattern
    pieces: tuple[tuple[Pattern, Match, Cards], ...]
    cards: Cards

    def words(self, words: CardWords) -> str:
        said = [_said(*piece, words.card_names) for piece in self.pieces]
        return words.match(said, self.cards)


def _said(pattern: Pattern, match: Match, cards: Cards, names: Mapping[str, str]) -> str | Cards:
    has_words = pattern.nameless or type(pattern).say is not Pattern.say
    return pattern.say(cards, names) if has_words else spoken(match.name)


@attrs.frozen
class Explanation:
    """Why a pile can be slapped. `Rules.explain` returns one for each match.

    Attributes:
        match: The match.
        pattern: The part that made this match, without any conditions that `&` joins to it. A
            pattern that you have `named` counts as one part.
        words: What narration calls the match, in English.
        rule: The sentence of the rule sheet that allows this slap, conditions included.
    """

    match: Match
    pattern: Pattern
    words: str
    rule: str
    _origin: _Origin = attrs.field(eq=False, repr=False)


def explanations(rules: RuleFields, pile: Cards) -> tuple[Explanation, ...]:
    """Explain each match. An empty pile has none, as in a game."""
    names, english = rules.card_names, CardWords(rules.card_names)
    return tuple(
        Explanation(each.match, each.pattern, each.words(english), rule.describe_with(names), each)
        for rule in (alternatives(rules.pattern) if pile else ())
        for each in _origins(rule, pile)
    )


def _origins(pattern: Pattern, pile: Cards) -> list[_Origin]:
    if isinstance(pattern, AnyOf):
        return [each for member in pattern.members for each in _origins(member, pile)]
    found = [(match, tuple(pile[at] for at in match.positions)) for match in scan(pattern, pile)]
    if not (found and isinstance(pattern, AllOf)):
        return [
            _Origin(match, pattern, ((pattern, match, cards),), cards) for match, cards in found
        ]
    answers = [(member, _origins(member, pile)) for member in pattern.members]
    sides = [side for side in answers if any(each.cards for each in side[1])]
    if len(sides) < 2:
        return (sides or answers)[0][1]
    pieces = tuple(piece for _, origins in sides for each in origins for piece in each.pieces)
    ((match, cards),) = found
    return [_Origin(match, AllOf(tuple(member for member, _ in sides)), pieces, cards)]
