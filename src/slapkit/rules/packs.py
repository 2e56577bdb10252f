"""Games with their own cards: packs other than the usual 52, and what players call the cards."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import cycle, islice
from typing import TypeVar

from slapkit._support.checks import check_rule, shown
from slapkit.card import Card, Cards, CardsLike, Rank, Suit, is_code
from slapkit.errors import InvalidValue, RulesError
from slapkit.limits import MAX_CARD_NAME, MAX_PACK

T = TypeVar("T")


def as_pack(pack: CardsLike | Mapping[str, int] | None) -> Cards | None:
    """Read a pack that is text. `read_pack` reads any other, once the cards' names are known."""
    if pack is None or isinstance(pack, Mapping):
        return pack  # type: ignore[return-value]
    items = pack.replace(",", " ").split() if isinstance(pack, str) else pack
    listed = check_rule.ordered(items, "the cards of a pack", MAX_PACK)
    if not listed:
        raise RulesError("the pack is empty: list its cards, or leave it out for the usual 52")
    if not isinstance(pack, str):
        return listed
    return tuple([card for item in listed for card in _cards_for(item, in_words=False)])


def read_pack(pack: Iterable[Card | str], card_names: Mapping[str, str]) -> Cards | None:
    """Read a pack's cards, ranks and names. A rank alone means that rank in all four suits."""
    if isinstance(pack, Mapping):
        return written_out(pack, card_names)
    return tuple([card for item in pack for card in _cards_for(meant(item, card_names))])


def meant(word: T, card_names: Mapping[str, str]) -> T | str:
    """Return the code of the card or rank that has this name. A name comes before English."""
    if not isinstance(word, str) or is_code(word):
        return word
    folded = {key: name.casefold() for key, name in card_names.items()}
    named = [key for key in folded if folded[key] == word.strip().casefold() and key[0] != "*"]
    if len(named) > 1:
        raise RulesError(
            f"{shown(word)} could mean {' or '.join(named)}: write the one that you mean"
        )
    if not named and not set(folded.values()).isdisjoint(_english_in(word)):
        raise RulesError(
            f"{shown(word)} has a word that card_names uses too: write a code, such as 'KH' or '*H'"
        )
    return named[0] if named else word


def _english_in(text: str) -> list[str]:
    """Return the English words for a rank or a suit in "king of hearts" or in "*hearts"."""
    match text.casefold().replace("_", " ").replace("*", " * ").split():
        case [rank, "of", suit]:
            return [word for word in (rank, suit) if len(word) > 2]
        case ["*", suit] if len(suit) > 1:
            return [suit]
    return []


def written_out(counts: Mapping[str, int], card_names: Mapping[str, str]) -> Cards | None:
    """Read a pack that is given as the number of each card, rank or name."""
    pack: list[Card] = []
    for key, count in counts.items():
        count = check_rule.whole(count, f"the number of {shown(key)} in the pack", 0, MAX_PACK)
        pack += islice(cycle(_cards_called(key, card_names)), count)
        if len(pack) > MAX_PACK:
            raise RulesError(f"the cards of a pack can be at most {MAX_PACK:,}")
    return as_pack(pack)


def _cards_called(key: str, card_names: Mapping[str, str]) -> Cards:
    named = [each for each, name in card_names.items() if name == key and each[0] != "*"]
    try:
        cards = _cards_for(key, in_words=False) if named else _cards_for(meant(key, card_names))
    except RulesError as error:
        if not named:
            raise type(error)(f"{error}, or a name that card_names gives to one of those") from None
    else:
        if not named or [*map(_cards_for, named)] == [cards]:
            return cards
        named.append(key)
    if len(named) > 1:
        raise RulesError(
            f"{shown(key)} in the pack could mean {' or '.join(named)}: write the one that you mean"
        )
    return _cards_for(named[0])


def written(pack: Cards) -> str:
    """Write a pack in the shortest text that `as_pack` reads back."""
    words, at = [], 0
    while at < len(pack):
        four = _cards_for(pack[at].rank)
        whole_rank = pack[at : at + len(four)] == four
        words.append(pack[at].rank if whole_rank else pack[at].code)
        at += len(four) if whole_rank else 1
    return " ".join(words)


def _cards_for(item: Card | str, in_words: bool = True) -> Cards:
    if isinstance(item, Card):
        return (item,)
    check_rule.text(item, "a card in a pack, if it is not slapkit's own Card(rank, suit),")
    if in_words or is_code(item):
        with suppress(InvalidValue):
            return (Card.parse(item),)
        with suppress(InvalidValue):
            return tuple(Card(Rank.parse(item), suit) for suit in Suit)
    raise RulesError(
        f"unknown card or rank {shown(item)} in the pack: write cards, such as 'AS' or 'JK', or a "
        "rank, such as '7', for all four of it"
    )


class CardNames(Mapping[str, str]):
    """A mapping that cannot change, so that rules stay immutable and hashable."""

    __slots__ = ("_pairs",)

    def __init__(self, pairs: tuple[tuple[str, str], ...] = ()) -> None:
        self._pairs = pairs

    def __getitem__(self, key: str) -> str:
        return dict(self._pairs)[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs))

    def __repr__(self) -> str:
        return repr(dict(self._pairs))


def as_card_names(names: Mapping[str, str]) -> Mapping[str, str]:
    """Check a mapping of names, and spell each of its keys in the standard way."""
    if isinstance(names, CardNames):
        return names
    remedy = "map cards, ranks or suits to names, as in {'A': 'taco', '*D': 'bananas'}"
    tidy: dict[str, str] = {}
    for given, name in check_rule.instance(names, "card_names", Mapping, remedy).items():  # type: ignore[type-abstract]
        if (key := _key(given)) in tidy:
            raise RulesError(f"card_names names {key} twice: keep one")
        if not check_rule.text(name, f"the name of {key} in card_names").strip():
            raise RulesError(f"the name of {key} in card_names cannot be blank")
        if len(name) > MAX_CARD_NAME:
            raise RulesError(f"a name in card_names can be at most {MAX_CARD_NAME} characters")
        tidy[key] = name
    return CardNames(tuple(tidy.items()))


def _key(key: object) -> str:
    if isinstance(key, Card):
        return key.code
    text = check_rule.text(key, "a key of card_names").strip()
    with suppress(InvalidValue):
        return f"*{Card(Rank.ACE, text[1:]).suit}" if text[:1] == "*" else Card.parse(text).code
    with suppress(InvalidValue):
        return Rank.parse(text).value
    with suppress(InvalidValue):
        if len(text) > 1:  # A word for a suit cannot be taken for a rank.
            return f"*{Suit(text)}"
    raise RulesError(
        f"unknown key {shown(key)} in card_names: write a card (5D), a rank (A) or a suit (*D)"
    )
