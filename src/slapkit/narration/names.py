"""The names of seats and matches, and whole sentences, in a language."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from slapkit._support.checks import check
from slapkit._support.english import spoken
from slapkit.card import Cards, Match
from slapkit.card_words import CardWords
from slapkit.rules import Rules

if TYPE_CHECKING:
    from gettext import NullTranslations


class Wording(CardWords):
    """Names things with a `gettext` translations object, or in English."""

    def __init__(
        self, translations: "NullTranslations | None" = None, rules: Rules | None = None
    ) -> None:
        if translations is None:
            from gettext import NullTranslations  # Only words should pay for this import.

            translations = NullTranslations()
        names = {} if rules is None else check.instance(rules, "the rules", Rules).card_names
        super().__init__(names, translations.gettext)
        self.ngettext, self._rules = translations.ngettext, rules

    def sentence(self, english: str, count: int, **blanks: str) -> str:
        """Translate one of the sentences in `sentences.py`, and fill in its blanks."""
        one, many = english.replace("(s)", ""), english.replace("(s)", "s")
        translated = self.gettext(one) if one == many else self.ngettext(one, many, count)
        if translated in (one, many):  # It is untranslated, so English chooses the plural.
            translated = one if count == 1 else many
        return self._filled(translated, count=count, **blanks)

    def seats(self, names: Sequence[str]) -> list[str]:
        """Return a label for each seat: its name, with its number if that is needed to know it."""
        # Translators: Stands for a player whose name is blank.
        blank = self.gettext("Seat {number}")
        # Translators: Tells apart two players who have the same name.
        numbered = self.gettext("{name} (seat {number})")
        fill = self._filled
        plain = [name if _look(name) else fill(blank, number=n) for n, name in enumerate(names)]
        labels = list(plain)
        for _ in names:  # A numbered label can itself be another player's name.
            uses = Counter(map(_look, labels))
            if len(uses) == len(labels):
                break
            labels = [
                label if uses[_look(label)] == 1 else fill(numbered, name=plain[n], number=n)
                for n, label in enumerate(labels)
            ]
        return labels

    def matches(self, matches: Iterable[Match], pile: Cards) -> str:
        """Name each different match once."""
        explained = self._rules.explain(pile) if self._rules else ()
        words = []
        for match in matches:
            said = [each._origin.words(self) for each in explained if each.match == match]
            words += said or [self._unexplained(match, pile)]
        return self.listed(dict.fromkeys(words))

    def _unexplained(self, match: Match, pile: Cards) -> str:
        """Name a match when there are no rules to ask, or they lack the plug-in that made it."""
        cards = tuple([pile[at] for at in match.positions if at < len(pile)])
        is_a_noun = match.name not in ("on_top", "anywhere")  # "Slaps the on top" is not English.
        return self.match([spoken(match.name) if is_a_noun else cards], cards)


def _look(name: str) -> str:
    """Return what a reader sees of a name, without invisible characters or extra spaces."""
    letters = unicodedata.normalize("NFKC", name)
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())
