"""The names of seats, cards and matches, in a language."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from slapkit._support.checks import check
from slapkit._support.english import spoken
from slapkit.card import Card, Match, name_in
from slapkit.errors import InvalidValue
from slapkit.patterns import BUILT_IN
from slapkit.rules import Rules

if TYPE_CHECKING:
    from gettext import NullTranslations


# With no rules to ask, a match is taken to be a built-in pattern's. Their `say` reads no field.
_BUILT_IN = [(kind, (object.__new__(cls),)) for kind, cls in BUILT_IN.items()]


class Wording:
    """Names things with a `gettext` translations object, or in English."""

    def __init__(
        self, translations: "NullTranslations | None" = None, rules: Rules | None = None
    ) -> None:
        if translations is None:
            from gettext import NullTranslations  # Only words should pay for this import.

            translations = NullTranslations()
        self.gettext, self.ngettext = translations.gettext, translations.ngettext
        names = {} if rules is None else check.instance(rules, "the rules", Rules).card_names
        self._rules = rules
        self._card_names = {key: self.gettext(name) for key, name in names.items()}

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

    def own_name(self, card: Card) -> str | None:
        """Return what the rules call a card, if they have a name for it."""
        return name_in(self._card_names, card)

    def card(self, card: Card) -> str:
        """Write a card by its name in the rules, or as it is printed in this language's packs."""
        if name := self.own_name(card):
            return name
        _ = self.gettext
        # Translators: The letters on an ace, a jack, a queen, a king and a joker.
        letters = {"A": _("A"), "J": _("J"), "Q": _("Q"), "K": _("K"), "JK": _("JK")}
        return letters.get(card.rank, card.rank) + (card.suit.symbol if card.suit else "")

    def listed(self, items: Iterable[str]) -> str:
        """Write ``a, b and c``."""
        *rest, last = items
        if not rest:
            return last
        # Translators: Ends a list of cards or of matches.
        return self._filled(self.gettext("{others} and {last}"), others=", ".join(rest), last=last)

    def matches(self, matches: Iterable[Match], pile: Sequence[Card]) -> str:
        """Name each different match once."""
        return self.listed(dict.fromkeys(self._match(match, pile) for match in matches))

    def _match(self, match: Match, pile: Sequence[Card]) -> str:
        cards = tuple([pile[at] for at in match.positions if at < len(pile)])
        speakers = _BUILT_IN if self._rules is None else self._rules._speakers
        makers = [parts for name, parts in speakers if name == match.name]
        if len(makers) > 1:  # Such as two of one class, with different options.
            makers = [parts for parts in makers if all(part(pile) for part in parts)]
        said = [part.say(cards, self._card_names) for part in (*makers, ())[0]]
        if (shown := next((each for each in said if not isinstance(each, str)), None)) is not None:
            comma = "," * any(map(self.own_name, shown))
            # Translators: A match that has neither a name nor any cards.
            return f"{comma} ".join(map(self.card, shown)) or self.gettext("match")
        # A name that a user chose may be in their own catalogue, with spaces for underscores.
        words = dict.fromkeys(map(str, said or [spoken(match.name)]))
        return self.listed([each and self.gettext(each) for each in words])

    def _filled(self, translated: str, **blanks: object) -> str:
        try:
            return translated.format(**blanks)
        except (LookupError, ValueError, AttributeError):
            allowed = ", ".join(f"{{{name}}}" for name in blanks)
            raise InvalidValue(
                f"the translation {translated!r} has a mistyped blank: it may use {allowed}"
            ) from None


def _look(name: str) -> str:
    """Return what a reader sees of a name, without invisible characters or extra spaces."""
    letters = unicodedata.normalize("NFKC", name)
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())
