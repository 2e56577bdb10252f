"""Cards, the text that stands for them, and `Match`, which is what a pattern finds among them."""

from collections.abc import Iterable, Mapping
from typing import NoReturn, TypeAlias

import attrs

from slapkit._support.checks import check, check_rule, shown
from slapkit._support.frozen import Immutable, Word
from slapkit.errors import InvalidType, InvalidValue, RulesError
from slapkit.limits import MAX_DECKS, MAX_JOKERS


class Rank(Word):
    """A card's rank. Each member equals its text, so `card.rank == "K"` works."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    JOKER = "JK"

    @classmethod
    def parse(cls, text: str) -> "Rank":
        """Read a rank in either letter case, with `T` standing for `10`.

        >>> Rank.parse("t")
        Rank.TEN
        """
        rank = _RANKS.get(_tidy(check.text(text, 'a rank, such as "10" or "J",')))
        if rank is None:
            raise InvalidValue(f"unknown rank {shown(text)}: use A, 2 to 10, J, Q, K or JK")
        return rank

    @property
    def number(self) -> int | None:
        """The rank's place from ace (1) to king (13), or `None` for a joker."""
        return RANK_NUMBERS.get(self)

    def _refuse_ordering(self, other: object) -> NoReturn:
        # As text, "10" would come before "9" and "K" before "Q".
        raise InvalidType("ranks have no order, as an ace can be high or low: compare rank.number")

    __lt__ = __le__ = __gt__ = __ge__ = _refuse_ordering


class Suit(Word):
    """A card's suit. Each member equals its letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The sign printed on a card, such as `♥`."""
        return "♣♦♥♠"["CDHS".index(self)]


@attrs.frozen(eq=False, init=False, repr=False)
class Card(Immutable):
    """A playing card. Cards with the same rank and suit are equal, and so are two jokers.

    >>> card = Card.parse("th")
    >>> card.rank, card.suit, card.code, str(card)
    (Rank.TEN, Suit.HEARTS, '10H', '10♥')
    >>> card == Card(Rank.TEN, Suit.HEARTS)
    True

    Attributes:
        rank: The card's rank.
        suit: The card's suit, or `None` for a joker.
    """

    rank: Rank
    suit: Suit | None

    # There is only one object for each card, so comparing two cards is as fast as `is`.
    def __new__(cls, rank: Rank | str, suit: Suit | str | None = None) -> "Card":
        """Return the card with this rank and suit."""
        rank = Rank.parse(rank)
        if suit is not None:
            suit = check.choice(_tidy(suit) if isinstance(suit, str) else suit, "a suit", Suit)
        if (rank is Rank.JOKER) != (suit is None):
            raise InvalidValue("a joker has no suit, and every other card needs one")
        return _CARDS[rank + (suit or "")]

    def __init__(self, rank: Rank | str, suit: Suit | str | None = None) -> None:
        pass

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read one card, written like `AS`, `as`, `10H`, `TH`, `A♠` or `JK`."""
        card = _CARDS.get(_tidy(check.text(text, "a card")))
        if card is None:
            raise InvalidValue(
                f"unknown card {shown(text)}: write a rank (A, 2 to 10, J, Q, K) and then a suit "
                "(C, D, H, S), such as 'AS' or '10H', or 'JK' for a joker, with spaces or commas "
                "between cards"
            )
        return card

    @property
    def code(self) -> str:
        """The card in ASCII, such as `10H`."""
        return f"{self.rank}{self.suit or ''}"

    @property
    def red(self) -> bool:
        """Whether the card is a heart or a diamond."""
        return self.suit in (Suit.HEARTS, Suit.DIAMONDS)

    def __str__(self) -> str:
        return f"{self.rank}{self.suit.symbol if self.suit else ''}"

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.rank, self.suit)


Cards: TypeAlias = tuple[Card, ...]
"""Cards in order: a pile from the bottom up, or a hand with its next card first."""

CardsLike: TypeAlias = str | Iterable[Card | str]
"""Cards, or text that stands for them."""


def cards(text: CardsLike) -> Cards:
    """Read cards separated by spaces or commas. A list of cards, or of their texts, works too.

    >>> cards("AS 10H JK")
    (Card.parse('AS'), Card.parse('10H'), Card.parse('JK'))
    """
    if isinstance(text, Card):
        raise InvalidType(f"expected several cards, not the one card {text}: put it in a list")
    items = text.replace(",", " ").split() if isinstance(text, str) else text
    return tuple(
        [item if type(item) is Card else Card.parse(item) for item in check.ordered(items, "cards")]
    )


def deck(decks: int = 1, jokers: int = 0) -> Cards:
    """Return unshuffled decks, followed by `jokers` jokers in all.

    >>> len(deck(2, jokers=3))
    107
    """
    decks = check.whole(decks, "decks", 1, MAX_DECKS)
    jokers = check.whole(jokers, "jokers", 0, MAX_JOKERS)
    return _STANDARD_DECK * decks + (_JOKER,) * jokers


def rule_rank(text: Rank | str) -> Rank:
    """Read a rank for a part of the rules, where a mistake is a `RulesError`."""
    check_rule.text(text, 'a rank, such as "10" or "J",')
    try:
        return Rank.parse(text)
    except InvalidValue as error:
        raise RulesError(str(error)) from None


def codes(pile: Iterable[Card]) -> str:
    """Write cards as the text that `cards` reads."""
    return " ".join(card.code for card in pile)


def name_in(names: Mapping[str, str], card: Card) -> str | None:
    """Return a card's own name, or one made from the names of its rank and suit."""
    if own := names.get(card.code):
        return own
    rank, suit = names.get(card.rank), names.get(f"*{card.suit}")
    return f"{rank or card.rank} {suit}" if suit else rank


def _tidy(text: str) -> str:
    return text.strip().upper().translate(_SUIT_SIGNS)


def _mint(rank: Rank, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    return card


RANK_NUMBERS: dict[Rank, int] = {rank: n for n, rank in enumerate(Rank, 1) if rank != "JK"}

_RANKS = {rank.value: rank for rank in Rank} | {"T": Rank.TEN}
# Phones follow a suit sign with U+FE0F, to draw it as an emoji.
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
# Seeded deals shuffle this order, so it must never change.
_STANDARD_DECK = tuple(_mint(rank, suit) for suit in Suit for rank in RANK_NUMBERS)
_JOKER = _mint(Rank.JOKER, None)
_CARDS = {card.code: card for card in (*_STANDARD_DECK, _JOKER)}
_CARDS |= {f"T{suit}": _CARDS[f"10{suit}"] for suit in Suit}


def _name(name: str) -> str:
    return check.text(name, "a match's name")


def _positions(positions: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(positions, set | frozenset):
        positions = check.ordered(positions, "a match's positions")
    name = "a match's position, counted from the bottom of the pile,"
    return tuple(sorted({check.whole(position, name) for position in positions}))


@attrs.frozen
class Match(Immutable):
    """One reason to slap a pile.

    >>> Match("sandwich", [2, 0])
    Match(name='sandwich', positions=(0, 2))

    Attributes:
        name: What players call it.
        positions: The indexes of the cards that make it, in order. 0 is the bottom of the pile.
    """

    name: str = attrs.field(converter=_name)
    positions: tuple[int, ...] = attrs.field(converter=_positions)
