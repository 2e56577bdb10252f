"""The names of seats, cards and matches, in a language."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from slapkit._support.checks import check
from slapkit._support.english import spoken
from slapkit.card import Card, Match
from slapkit.rules import Rules
from slapkit.rules.packs import name_in

if TYPE_CHECKING:
    from gettext import NullTranslations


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
        self._card_names = {key: self.gettext(name) for key, name in names.items()}

    def sentence(self, english: str, count: int, **blanks: str) -> str:
        """Translate one of the sentences in `sentences.py`, and fill in its blanks."""
        one, many = english.replace("(s)", ""), english.replace("(s)", "s")
        translated = self.gettext(one) if one == many else self.ngettext(one, many, count)
        return translated.format(count=count, **blanks)

    def seats(self, names: Sequence[str]) -> list[str]:
        """Return a label for each seat: its name, with its number if that is needed to know it."""
        # Translators: Stands for a player whose name is blank.
        blank = self.gettext("Seat {number}")
        # Translators: Tells apart two players who have the same name.
        numbered = self.gettext("{name} (seat {number})")
        plain = [name if _look(name) else blank.format(number=n) for n, name in enumerate(names)]
        labels = list(plain)
        for _ in names:  # A numbered label can itself be another player's name.
            uses = Counter(map(_look, labels))
            if len(uses) == len(labels):
                break
            labels = [
                label if uses[_look(label)] == 1 else numbered.format(name=plain[n], number=n)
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
        return self.gettext("{others} and {last}").format(others=", ".join(rest), last=last)

    def matches(self, matches: Iterable[Match], pile: Sequence[Card]) -> str:
        """Name each different match once."""
        return self.listed(dict.fromkeys(self._match(match, pile) for match in matches))

    def _match(self, match: Match, pile: Sequence[Card]) -> str:
        known = self._known_matches()
        included = [pile[at] for at in match.positions if at < len(pile)]
        named = any(map(self.own_name, included))
        if match.name == "suit_total" and included:
            if suit := self._card_names.get(f"*{included[0].suit}"):
                return f"{sum(card.rank.number or 0 for card in included)} {suit}"
        by_its_cards = (named and match.name in ("joker", "jack")) or (
            match.name == "any_pair" and len(included) > 2
        )
        pieces = match.name.replace("_or_", "_and_").split("_and_")
        if (
            all(piece in known for piece in pieces)
            and "_or_" not in match.name
            and not by_its_cards
        ):
            return self.listed(dict.fromkeys(known[piece] for piece in pieces))
        if all(piece.replace("not_", "") in (*known, "on_top", "anywhere") for piece in pieces):
            # Nobody says `on_top` or `on_top_and_not_flush`, so show the cards instead.
            cards = included or ([] if "anywhere" in match.name else pile[-1:])
            # Translators: Any match that has no better name.
            return (", " if named else " ").join(map(self.card, cards)) or self.gettext("match")
        # A name that a user chose may be in their own catalogue, with spaces for underscores.
        return match.name and self.gettext(spoken(match.name))

    def _known_matches(self) -> dict[str, str]:
        _ = self.gettext
        return {
            "doubles": _("doubles"),
            "sandwich": _("sandwich"),
            "marriage": _("marriage"),
            "top_bottom": _("top bottom"),
            "sum_to_ten": _("sum to ten"),
            "add_to_ten": _("total of ten"),
            "run": _("run"),
            "joker": _("joker"),
            "flush": _("flush"),
            "count": _("count"),
            "any_pair": _("pair"),
            "suit_total": _("suit total"),
            "special": _("special"),
            "jack": _("jack"),
            "toppy_bottom": _("toppy bottom"),
            "twins": _("twins"),
            "sequence": _("sequence"),
        }


def _look(name: str) -> str:
    """Return what a reader sees of a name, without invisible characters or extra spaces."""
    letters = unicodedata.normalize("NFKC", name)
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())
