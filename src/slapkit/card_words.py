"""Cards, lists and matches in words, in any language."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from slapkit.card import Card, Cards, name_in
from slapkit.errors import InvalidValue


class CardWords:
    """Writes with some rules' `card_names`, and a function that translates English.

    Attributes:
        card_names: Those names, translated.
    """

    def __init__(self, card_names: Mapping[str, str], gettext: Callable[[str], str] = str) -> None:
        self.gettext = gettext
        self.card_names = {key: gettext(name) for key, name in card_names.items()}

    def own_name(self, card: Card) -> str | None:
        """Return what the rules call a card, if they have a name for it."""
        return name_in(self.card_names, card)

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

    def match(self, said: Sequence[str | Cards], cards: Cards) -> str:
        """Name a match of these cards, given the `say` of each pattern that is part of it."""
        words = [each for each in said if isinstance(each, str)]
        if len(words) == len(said):
            # A name that a user chose may be in their own catalogue, with spaces for underscores.
            return self.listed([each and self.gettext(each) for each in dict.fromkeys(words)])
        if len(said) == 1 and not isinstance(said[0], str):
            cards = said[0]
        comma = "," * any(map(self.own_name, cards))
        # Translators: A match that has neither a name nor any cards.
        return f"{comma} ".join(map(self.card, cards)) or self.gettext("match")

    def _filled(self, translated: str, **blanks: object) -> str:
        try:
            return translated.format(**blanks)
        except (LookupError, ValueError, AttributeError):
            allowed = ", ".join(f"{{{name}}}" for name in blanks)
            raise InvalidValue(
                f"the translation {translated!r} has a mistyped blank: it may use {allowed}"
            ) from None
