"""Cards, the text that stands for them, and `Match`, which is what a pattern finds among them."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, NoReturn, TypeAlias, TypeVar, cast

import attrs

from slapkit._support.checks import as_int, check, shown
from slapkit._support.frozen import Immutable, Word
from slapkit.errors import InvalidType, InvalidValue, RulesError, RulesTypeError
from slapkit.limits import MAX_DECKS, MAX_JOKERS

Method = TypeVar("Method", bound=Callable[..., Any])

_NUMBER_HINT = (
    "games number their ranks differently, so if the ace is 1 or 14, use Rank.from_number"
)
_ANY_SUIT = ". If your game has no suits, give every card the same one"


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
        """Read a rank's code or its English word, in any letter case. `T` stands for `10`.

        >>> Rank.parse("t"), Rank.parse("Queen")
        (Rank.TEN, Rank.QUEEN)
        """
        if not isinstance(text, str):
            hint = _NUMBER_HINT if as_int(text) is not None else "for an enum, pass its name"
            raise InvalidType(f'a rank must be text, such as "J", not {shown(text)}: {hint}')
        if (rank := _RANKS.get(tidy := _tidy(text)) or _RANK_WORDS.get(tidy)) is None:
            hint = "use A, 2 to 10, J, Q, K or JK, or a word such as queen"
            hint = _NUMBER_HINT if tidy.isdigit() else hint
            hint = "that is a suit, and the rank comes first" if tidy in _SUITS else hint
            raise InvalidValue(f"unknown rank {shown(text)}: {hint}")
        return rank

    @classmethod
    def from_number(cls, n: int) -> "Rank":
        """Return the rank for a number from 1 to 14. The jack is 11, and 1 and 14 are both the ace.

        >>> Rank.from_number(12), Rank.from_number(14)
        (Rank.QUEEN, Rank.ACE)
        """
        return tuple(cls)[(check.whole(n, "a rank's number", 1, 14) - 1) % 13]

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        return cls.parse(cast("str", value))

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

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        if isinstance(value, str) and (suit := _SUITS.get(_tidy(value))):
            return suit
        error = InvalidValue if isinstance(value, str) else InvalidType
        raise error(f"a suit must be C, D, H or S, or a word such as hearts, not {shown(value)}")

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
    >>> card == Card(Rank.TEN, Suit.HEARTS) == Card("Ten", "Hearts")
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
        if (rank := Rank.parse(rank)) is Rank.JOKER and suit is not None:
            raise InvalidValue('a joker has no suit: write Card("Joker")')
        suit = None if suit is None else Suit(suit)
        if rank is not Rank.JOKER and not suit:
            raise InvalidValue(f'a card needs a suit, as in Card("{rank}", "Hearts"){_ANY_SUIT}')
        return _CARDS[rank + (suit or "")]

    def __init__(self, rank: Rank | str, suit: Suit | str | None = None) -> None:
        pass

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read one card, as a code such as `AS`, `10h`, `TH`, `A♠` or `JK`, or in English.

        >>> Card.parse("queen of hearts"), Card.parse("10_of_Clubs"), Card.parse("Joker")
        (Card.parse('QH'), Card.parse('10C'), Card.parse('JK'))
        """
        if not isinstance(text, str):
            hint = "make slapkit's own with Card(rank, suit), as in Card('Queen', 'Hearts')"
            hint += f". For a number, {_NUMBER_HINT}" * (as_int(text) is not None)
            raise InvalidType(f"a card must be a Card or text, not {shown(text)}: {hint}")
        if (card := _CARDS.get(tidy := _tidy(text)) or _in_words(tidy)) is None:
            raise InvalidValue(f"unknown card {shown(text)}: {_what_to_write(tidy)}")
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

    One text of several cards must use codes. The texts in a list may also be English words.

    >>> cards("AS 10H JK")
    (Card.parse('AS'), Card.parse('10H'), Card.parse('JK'))
    """
    if isinstance(text, Card):
        raise InvalidType(f"expected several cards, not the one card {text}: put it in a list")
    if isinstance(text, str):
        return tuple([card_for_code(code) for code in text.replace(",", " ").split()])
    items = check.ordered(text, "cards")
    return tuple([item if type(item) is Card else Card.parse(item) for item in items])


def card_for_code(code: str) -> Card:
    """Read a card as logs and texts of several cards write it. English words are refused."""
    if isinstance(code, str) and (card := _CARDS.get(_tidy(code))):
        return card
    check.text(code, "a card")
    raise InvalidValue(
        f"unknown card {shown(code)}: write a rank (A, 2 to 10, J, Q, K) and then a suit "
        "(C, D, H, S), such as 'AS' or '10H', or 'JK' for a joker, with spaces or commas "
        "between cards. Cards in words go in a list, as in ['queen of hearts']"
    )


def is_code(text: str) -> bool:
    """Whether text is the code of a card or a rank, and not its English name."""
    return (tidy := _tidy(text)) in _CARDS or tidy in _RANKS


def as_card(card: Card | str) -> Card:
    """Return a card, or read its text. Another program's card is refused."""
    return card if type(card) is Card else Card.parse(cast("str", card))


def some_hidden(items: Iterable[Card | str | None]) -> tuple[Card | None, ...]:
    """Read cards among which `None` stands for one that is face down."""
    if isinstance(items, str):
        return cards(items)
    return tuple(
        [None if item is None else as_card(item) for item in check.ordered(items, "cards")]
    )


def checks_its_cards(method: Method) -> Method:
    """Make a method refuse another program's cards in its first argument, which is `cards`."""
    read = cards

    @wraps(method)
    def checked(self: object, cards: CardsLike, *others: object, **keywords: object) -> object:
        return method(self, read(cards), *others, **keywords)

    return cast("Method", checked)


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
    try:
        return Rank.parse(text)
    except InvalidValue as error:
        raise (RulesError if isinstance(text, str) else RulesTypeError)(str(error)) from None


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


def _in_words(tidy: str) -> Card | None:
    match tidy.replace("_", " ").split():
        case ["JOKER"]:
            return _JOKER
        case [rank, "OF", suit] if suit in _SUITS:
            return _CARDS.get(_RANK_WORDS.get(rank, rank) + _SUITS[suit])
    return None


def _what_to_write(tidy: str) -> str:
    first = (tidy.replace("_", " ").split() or [""])[0]
    if tidy in _RANKS or tidy in _RANK_WORDS:
        return f"it has no suit: write one, as in 'AS' or 'queen of hearts'{_ANY_SUIT}"
    if "." in tidy or "/" in tidy:
        return "if it is a file's name, leave out the folder and the extension"
    if first in _SUITS or tidy[1:] + tidy[:1] in _CARDS:
        return "the rank comes before the suit, as in 'AS' or 'queen of hearts'"
    if tidy.rstrip("CDHS").isdigit() or (first.isdigit() and first not in _RANKS):
        return f"write a code such as 'AS', or Card(rank, suit). Note that {_NUMBER_HINT}"
    return (
        "write a rank (A, 2 to 10, J, Q, K) and then a suit (C, D, H, S), such as 'AS' or '10H', "
        "or 'JK' for a joker, with spaces or commas between cards. One card may be in words, such "
        "as 'queen of hearts'"
    )


def _mint(rank: Rank, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    return card


RANK_NUMBERS: dict[Rank, int] = {rank: n for n, rank in enumerate(Rank, 1) if rank != "JK"}

_RANKS = {rank.value: rank for rank in Rank} | {"T": Rank.TEN}
_RANK_WORDS = {rank.name: rank for rank in Rank}
_SUITS = {word: suit for suit in Suit for word in (suit.value, suit.name, suit.name[:-1])}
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
