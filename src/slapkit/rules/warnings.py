"""Warnings about rules that are legal, but probably a mistake. Plug-ins are never run here."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement as pairs_of

from slapkit._support.checks import shown
from slapkit._support.part import Part, all_parts, parts_within
from slapkit.card import Cards, Rank
from slapkit.challenges import NoChallenge
from slapkit.effects import For, GivePile, Lock, Pay, Pool, Score, Win
from slapkit.patterns import (
    BUILT_IN,
    AddToTen,
    AnyPair,
    Anywhere,
    Count,
    Flush,
    Joker,
    Never,
    OnTop,
    Pattern,
    Run,
    SuitTotal,
    TopBottom,
)
from slapkit.patterns.base import Not, any_of
from slapkit.patterns.pairs import Pair
from slapkit.patterns.predicates import Predicate
from slapkit.patterns.top_cards import fits
from slapkit.penalties import (
    Burn,
    Discard,
    GiveCards,
    Lockout,
    LosePoints,
    PayEach,
    Penalty,
    PoolPile,
)
from slapkit.rules.fields import SHEDDING, Contest, Goal, Lead, Refill, RuleFields
from slapkit.rules.sheet import has_part
from slapkit.state import FoulKind, Place
from slapkit.triggers import OnPileWon, OnPlay, OnSlap, Trigger


def warnings_about(rules: RuleFields) -> tuple[str, ...]:
    """Return a sentence for each likely mistake, without repeats."""
    topics = (
        _about_the_cards,
        _about_shedding,
        _about_contest,
        _about_own_piles,
        _about_points,
        _about_ending,
    )
    return tuple(dict.fromkeys(warning for topic in topics for warning in topic(rules)))


def _about_ending(rules: RuleFields) -> Iterator[str]:
    after_piles = [e for t in rules.triggers if isinstance(t, OnPileWon) for e in t.effect]
    if any(isinstance(effect, Pay) and effect.to is Place.PILE for effect in after_piles):
        timed = rules.time_limit is not None
        by_goal = rules.goal is Goal.ALL_CARDS and not rules.points_to_win
        if (by_goal and not timed) if rules.own_piles else (by_goal or timed):
            yield (
                "Games may never end, as all_cards and a time_limit both wait for an empty pile, "
                "and an on_pile_won trigger pays a card straight back to it: pay to burned instead."
            )
    nothing_wins = rules.pattern == Never() and rules.challenge == NoChallenge()
    if nothing_wins and not rules.triggers and rules.refill is not Refill.NEVER:
        yield "Games cannot end, as nothing wins cards and hands keep refilling: add a pattern."
    if rules.time_limit or rules.points_to_win or has_part(rules, Win):
        return
    if rules.goal is Goal.SLAP_OUT and rules.pattern == Never():
        yield "Games cannot end, as slap_out needs a match to slap: set goal to first_out."
    elif rules.goal is Goal.SLAP_OUT and not (rules.slap_in or rules.own_piles):
        yield "Most games will not end, as slap_out needs a slap with no cards: set slap_in."
    for trigger in rules.triggers:
        if isinstance(trigger, OnPlay) and GivePile() in trigger.effect:
            by_one_card = type(trigger.pattern) in (OnTop, Joker)
            if by_one_card and sum(trigger.pattern([card]) for card in rules._stock) > 1:
                yield (
                    "Games may never end, as a card that gives its own player the pile always "
                    "returns to their hand: set a time_limit."
                )
    slapped = any_of(filter(_built_in, rules.pattern.parts))
    taker_leads = rules.lead is Lead.WINNER and rules.contest is not Contest.DUEL
    if taker_leads and all(slapped([card]) for card in set(rules._stock)):
        yield (
            "Most games will not end, as the first card of every pile matches, and whoever takes "
            "it must play next: narrow the pattern, such as by joining it to another with &."
        )


def _built_in(part: Part) -> bool:
    return all(
        type(each).__module__.startswith("slapkit.") and not isinstance(each, Predicate)
        for each in all_parts((part,))
    )


def _about_shedding(rules: RuleFields) -> Iterator[str]:
    if rules.goal not in SHEDDING:
        return
    for foul in FoulKind:
        cost = rules.penalty_for(foul)
        pools = rules.own_piles and has_part(cost, PoolPile)
        if pools or has_part(cost, GiveCards, Discard, Burn, PayEach):
            yield (
                f"The penalty in {foul} takes cards from the offender, which is a reward when the "
                "goal is to shed them: try take_pile."
            )
    if rules.contest in (Contest.FIRST_WINS, Contest.WINS_MATCHED) and rules.pattern != Never():
        yield (
            "The first to slap wins the pile, which nobody wants when the goal is to shed cards: "
            f"set contest to {'duel' if rules.own_piles else 'last_takes'}."
        )


def _about_contest(rules: RuleFields) -> Iterator[str]:
    if (contest := rules.contest) not in (Contest.LAST_TAKES, Contest.DUEL):
        return
    if contest is Contest.LAST_TAKES and has_part(rules, Lockout, Lock):
        yield "A lockout is a reward under last_takes: a seat that may not slap cannot be last."
    if has_part(rules, OnSlap):
        yield f"An on_slap trigger never fires under {contest}, where no slap wins the pile."
    if rules.goal not in SHEDDING:
        yield (
            f"Under {contest} the slowest player gets the cards, which helps them to the goal "
            f"{rules.goal}: try first_out."
        )


def _about_own_piles(rules: RuleFields) -> Iterator[str]:
    if not rules.own_piles:
        if has_part(rules, Pool, PoolPile):
            yield "Pooling a pile does nothing, as there is only one pile: set own_piles."
        return
    for pattern in _wanted((rules.pattern, *rules.triggers)):
        if isinstance(pattern, Count | TopBottom):
            needs = "counts the cards" if isinstance(pattern, Count) else "reads the bottom card"
            yield (
                f"The pattern {shown(pattern)} {needs} of one pile, but with own_piles it sees "
                "only the top card of each: drop it, or turn own_piles off."
            )


def _about_points(rules: RuleFields) -> Iterator[str]:
    if rules.points_to_win is None:
        if has_part(rules, Score, LosePoints):
            yield "Scoring or losing points does nothing, as no score is kept: set points_to_win."
        return
    parts = [part for part in all_parts(rules) if isinstance(part, Trigger | Penalty | Score)]
    gains = any(part.points > 0 for part in parts if isinstance(part, Score))
    if not gains and all(map(_built_in, parts)):
        yield "Nobody can reach points_to_win, as nothing scores: add a trigger that scores."


def _about_the_cards(rules: RuleFields) -> Iterator[str]:
    stock = Stock(rules._stock)
    for pattern in _wanted((rules.pattern, *rules.triggers)):
        if not stock.can_show(pattern):
            joker = isinstance(pattern, Joker)
            why = "there are no jokers: set jokers" if joker else "these cards cannot make it"
            yield f"The pattern {shown(pattern)} can never match, as {why}."
    for key, name in rules.card_names.items():
        if not any(fits(card, key) for card in stock.cards):
            yield f"The name {shown(name)} is for {key}, which is not in the pack: add or drop it."
    for effect in all_parts(rules.triggers):
        if isinstance(effect, Pay | GivePile | For):
            seat = effect.who if isinstance(effect, For) else effect.to
            if isinstance(seat, int) and seat > 1:
                yield (
                    f"The effect {effect.kind} names seat {seat}, so it stops any game of fewer "
                    f"than {seat + 1:,} players."
                )


def _wanted(value: object) -> Iterator[Pattern]:
    """Yield each single built-in pattern in the value, except those under a `~`."""
    for part in parts_within(value):
        if isinstance(part, Pattern) and type(part) in BUILT_IN.values():
            yield part
        elif not isinstance(part, Not):
            yield from _wanted(part)


class Stock:
    """All the cards of a game, counted in the ways that patterns need."""

    def __init__(self, cards: Cards) -> None:
        self.size, self.cards = len(cards), Counter(cards)
        self.ranks = Counter(card.rank for card in cards)
        self.suits = Counter(card.suit for card in cards if card.suit)
        self.numbers = Counter(card.rank.number for card in cards)

    def can_show(self, pattern: Pattern) -> bool:
        """Return false if no pile of these cards can match. True is not a promise."""
        match pattern:
            case Joker():
                return Rank.JOKER in self.ranks
            case Pair():
                return -pattern._index <= self.size and any(
                    other in pattern._partners(top) and self.ranks[other] > (other is top)
                    for top, other in pairs_of(self.ranks, 2)
                )
            case Flush():
                return max(self.suits.values(), default=0) >= pattern.length
            case Run():
                return self._has_run(pattern.length, pattern.wrap)
            case AddToTen():
                lowest = sorted(filter(None, self.numbers.elements()))[: pattern.min_cards]
                return len(lowest) == pattern.min_cards and sum(lowest) <= 10
            case OnTop():
                slots = Counter(pattern.shape.split())
                return slots.total() <= self.size and all(
                    sum(n for card, n in self.cards.items() if fits(card, slot)) >= times
                    for slot, times in slots.items()
                )
            case Count():
                return any(rank in self.ranks for rank in pattern.ranks.split())
            case AnyPair():
                rank, suit, card = self.ranks.values(), self.suits.values(), self.cards.values()
                return max({"rank": rank, "suit": suit, "card": card}[pattern.by], default=0) > 1
            case SuitTotal():
                totals: Counter[object] = Counter()
                for each in self.cards.elements():
                    if (value := each.rank.number or 0) <= min(10, pattern.total):
                        totals[each.suit] += value
                return max(totals.values(), default=0) >= pattern.total
            case Anywhere():
                return any(fits(card, pattern.slot) for card in self.cards)
        return True

    def _has_run(self, length: int, wrap: bool) -> bool:
        starts = range(13 if wrap else 15 - length) if length <= self.size else ()
        return any(
            Counter((start + step) % 13 + 1 for step in range(length)) <= self.numbers
            for start in starts
        )
