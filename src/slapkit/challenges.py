"""Challenges: some cards give the next player a few chances to answer, or lose the pile."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy

import attrs
from typing_extensions import override

from slapkit._support.checks import check_rule, shown
from slapkit._support.english import listed
from slapkit._support.frozen import is_flag, shared
from slapkit._support.part import Part, built_in
from slapkit.card import Card, Cards, Rank, as_card, cards, checks_its_cards, rule_rank
from slapkit.errors import InvalidValue, RulesError, RulesTypeError
from slapkit.state import Challenge

__all__ = ["Challenge", "ChallengePolicy", "FaceCards", "Flip", "NoChallenge"]

PASSING_ON = "If they run out of cards, the next player takes over their chances."

_challenge = shared(Challenge)


@attrs.frozen(weakref_slot=False)
class Flip:
    """The facts about one played card, which `ChallengePolicy.after_play` receives.

    Attributes:
        seat: Who played it.
        card: The card.
        pile: The pile, with the card on top.
        challenge: The challenge that the seat was answering, as it was before the card, or `None`.
    """

    seat: int
    card: Card = attrs.field(converter=as_card)
    pile: Cards = attrs.field(converter=cards)
    challenge: Challenge | None

    def __attrs_post_init__(self) -> None:
        if self.pile and self.pile[-1] is not self.card:
            raise InvalidValue(
                f"the card that was played, {self.card}, must be the last card of the pile. "
                "If your pile has its top card first, pass reversed(pile)"
            )
        if self.challenge and not self.challenge.chances:
            raise InvalidValue("that challenge is over, as it has no chances left: pass None")


class ChallengePolicy(Part):
    """Decides which cards start, answer and end a challenge. Subclass it and write `after_play`.

    Attributes:
        pass_on: What happens when the answering player runs out of cards. If true, the next player
            takes over their chances. If false, the default, the challenger collects the pile.
        does_nothing: Whether it stands for no rule, so that the rule sheet leaves it out.
    """

    __slots__ = ()

    pass_on: bool = False

    @abstractmethod
    def after_play(self, flip: Flip) -> Challenge | None:
        """Return the challenge as it is after the card, or `None` if there is no challenge.

        If its `owner` is `flip.seat`, a new challenge starts and the next seat must answer. If the
        owner is another seat, `flip.seat` plays again. If `chances` is 0, the owner has won, and
        collects the pile.
        """

    @checks_its_cards
    def limited_to(self, cards: Cards) -> "ChallengePolicy":
        """Return this policy without anything that cannot happen in a game of these cards.

        The rule sheet describes the result. The default is the policy itself.
        """
        return self


@built_in
class NoChallenge(ChallengePolicy):
    """No card starts a challenge."""

    does_nothing = True

    @override
    def after_play(self, flip: Flip) -> Challenge | None:
        return None


def _chances(
    chances: Mapping[str, int] | Mapping[Rank, int] | tuple[tuple[Rank, int], ...],
) -> tuple[tuple[Rank, int], ...]:
    pairs = tuple(chances.items()) if isinstance(chances, Mapping) else chances
    if not isinstance(pairs, tuple) or any(type(p) is not tuple or len(p) != 2 for p in pairs):
        raise RulesTypeError(f"chances must map ranks to counts, as {{'J': 1}}, not {shown(pairs)}")
    by_rank: dict[Rank, int] = {}
    for text, count in pairs:
        if (rank := rule_rank(text)) in by_rank:
            raise RulesError(f"chances lists the rank {rank} twice: keep one")
        by_rank[rank] = check_rule.whole(count, f"the chances for {rank}", 1)
    in_rank_order = [(rank, by_rank[rank]) for rank in Rank if rank in by_rank]
    return tuple(sorted(in_rank_order, key=lambda pair: pair[1]))


def _ranks(ranks: Iterable[Rank | str]) -> tuple[Rank, ...]:
    if isinstance(ranks, str):
        ranks = ranks.replace(",", " ").split()
    elif not isinstance(ranks, set | frozenset):
        ranks = check_rule.ordered(ranks, "cancel")
    chosen = set(map(rule_rank, ranks))
    return tuple(rank for rank in Rank if rank in chosen)


@built_in
class FaceCards(ChallengePolicy):
    """After a card of certain ranks, the next player has a few chances to play such a card too.

    >>> FaceCards(chances={"J": 1, "JK": 5}, cancel=["10"])
    FaceCards(chances={'J': 1, 'JK': 5}, cancel=('10',))

    Attributes:
        chances: The chances that each rank gives. Pass a mapping; it is kept as pairs.
        cancel: The ranks that end a challenge with no winner, so that normal play continues.
        pass_on: Whether the next player takes over the chances of one who runs out of cards.
    """

    chances: tuple[tuple[Rank, int], ...] = attrs.field(
        default=_chances({"J": 1, "Q": 2, "K": 3, "A": 4}),
        converter=_chances,
        repr=lambda pairs: repr({rank.value: count for rank, count in pairs}),
    )
    cancel: tuple[Rank, ...] = attrs.field(
        default=(), converter=_ranks, repr=lambda ranks: repr(tuple(map(str, ranks)))
    )
    pass_on: bool = attrs.field(default=False, validator=is_flag)

    def __attrs_post_init__(self) -> None:
        for rank, _ in self.chances:
            if rank in self.cancel:
                raise RulesError(
                    f"the rank {rank} cannot both challenge and cancel: "
                    "take it out of chances or out of cancel"
                )

    @override
    def after_play(self, flip: Flip) -> Challenge | None:
        return self._after_rank(flip.seat, flip.card.rank, flip.challenge)

    def _after_rank(self, seat: int, played: Rank, running: Challenge | None) -> Challenge | None:
        for rank, chances in self.chances:
            if rank is played:
                return _challenge(seat, chances)
        if running is None or played in self.cancel:
            return None
        return _challenge(running.owner, running.chances - 1)

    @override
    @checks_its_cards
    def limited_to(self, cards: Cards) -> ChallengePolicy:
        ranks, limited = {card.rank for card in cards}, copy(self)
        object.__setattr__(limited, "chances", tuple(p for p in self.chances if p[0] in ranks))
        object.__setattr__(limited, "cancel", tuple(r for r in self.cancel if r in ranks))
        return limited if limited.chances else NoChallenge()

    @override
    def describe_with(self, card_names: Mapping[str, str]) -> str:
        if not self.chances:
            return NoChallenge().describe()
        words = {r: f'"{card_names[r]}"' if r in card_names else r.name.lower() for r in Rank}
        gives = listed(f"{words[rank]} {count}" for rank, count in self.chances)
        sentences = [
            "After a challenge card, the next player has a few chances to play one too, which "
            f"starts a new challenge. The number of chances depends on the card: {gives}.",
            "If they fail, the challenger collects the pile, unless a good slap comes first.",
        ]
        if self.cancel:
            cancels = listed((words[rank] for rank in self.cancel), "or")
            sentences.append(f"Any {cancels} ends the challenge, with no winner.")
        if self.pass_on:
            sentences.append(PASSING_ON)
        return " ".join(sentences)
