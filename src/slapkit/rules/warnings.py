"""Warnings about rules that are legal, but probably a mistake.

Each rests on what the parts declare. Where a part leaves something unknown, there is no warning.
"""

from collections.abc import Iterator

from slapkit._support.checks import shown
from slapkit._support.part import all_parts
from slapkit.card import Card, Rank
from slapkit.effects import For, GivePile, Lock, Pay, Pool, Score, Win
from slapkit.events import Played, Taken
from slapkit.patterns.base import Pattern
from slapkit.patterns.inspecting import single_patterns
from slapkit.patterns.top_cards import fits
from slapkit.rules.declared_effects import can_happen, is_unknown, may_happen
from slapkit.rules.fields import SHEDDING, Contest, Goal, Lead, Refill, RuleFields
from slapkit.state import FoulKind, Place

_NEEDS_ONE_PILE = {"bottom_card": "reads the bottom card", "pile_size": "counts the cards"}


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
    if rules.time_limit:
        return
    pays_back = any(
        trigger.fires_if is True
        and {Taken.SLAPPED, Taken.COLLECTED}.issubset(trigger.fires_on or ())
        and any(type(each) is Pay and each.to is Place.PILE for each in trigger.possible_effects)
        for trigger in rules.triggers
    )
    if pays_back and rules.goal is Goal.ALL_CARDS and not rules.points_to_win:
        yield (
            "Games may never end, as all_cards waits for an empty pile, and a trigger pays a card "
            "straight back to each won pile: pay to burned instead."
        )
    no_challenge, unknown = rules.challenge.limited_to(rules._stock).does_nothing, is_unknown(rules)
    nothing_wins = no_challenge and not rules._has_slapping
    if nothing_wins and rules.refill is not Refill.NEVER and not (rules.triggers or unknown):
        yield "Games cannot end, as nothing wins cards and hands keep refilling: add a pattern."
    may_win = any(... in each.possible_effects for each in rules.triggers)
    if rules.points_to_win or may_win or can_happen(rules, Win()):
        return
    if rules.goal is Goal.SLAP_OUT and not rules._has_slapping:
        yield "Games cannot end, as slap_out needs a match to slap: set goal to first_out."
    elif rules.goal is Goal.SLAP_OUT and not (rules.slap_in or rules.own_piles):
        yield "Most games will not end, as slap_out needs a slap with no cards: set slap_in."
    for trigger in rules.triggers:
        gives = GivePile() in trigger.possible_effects and Played in (trigger.fires_on or ())
        if gives and _passing_alone(trigger.fires_if, rules) > 1:
            yield (
                "Games may never end, as a card that gives its own player the pile always "
                "returns to their hand: set a time_limit."
            )
    taker_leads = rules.lead is Lead.WINNER and rules.contest is not Contest.DUEL
    if taker_leads and _passing_alone(rules.pattern, rules) == rules._deck_size:
        yield (
            "Most games will not end, as the first card of every pile matches, and whoever takes "
            "it must play next: narrow the pattern, such as by joining it to another with &."
        )


def _passing_alone(test: Pattern | bool | None, rules: RuleFields) -> int:
    """Count the cards of the rules that are sure to pass a test when they are alone in the pile."""
    passing = set(test.matches_alone or ()) if isinstance(test, Pattern) else set()
    return sum(test is True or card in passing for card in rules._stock)


def _single_patterns(rules: RuleFields) -> Iterator[Pattern]:
    for pattern in (rules.pattern, *(trigger.fires_if for trigger in rules.triggers)):
        yield from single_patterns(pattern) if isinstance(pattern, Pattern) else ()


def _about_shedding(rules: RuleFields) -> Iterator[str]:
    if rules.goal not in SHEDDING:
        return
    sheds = (Pay, Pool) if rules.own_piles else Pay
    for foul in FoulKind:
        if any(isinstance(effect, sheds) for effect in rules.penalty_for(foul).possible_effects):
            yield (
                f"The penalty in {foul} takes cards from the offender, which is a reward when the "
                "goal is to shed them: try take_pile."
            )
    if rules.contest in (Contest.FIRST_WINS, Contest.WINS_MATCHED) and rules._has_slapping:
        yield (
            "The first to slap wins the pile, which nobody wants when the goal is to shed cards: "
            f"set contest to {'duel' if rules.own_piles else 'last_takes'}."
        )


def _about_contest(rules: RuleFields) -> Iterator[str]:
    if (contest := rules.contest) not in (Contest.LAST_TAKES, Contest.DUEL):
        return
    if contest is Contest.LAST_TAKES and can_happen(rules, Lock()):
        yield "A lockout is a reward under last_takes: a seat that may not slap cannot be last."
    for trigger in rules.triggers:
        if set(trigger.fires_on or ()) == {Taken.SLAPPED}:
            yield (
                f"The trigger {trigger.kind} never fires under {contest}, where no slap wins the "
                "pile."
            )
    if rules.goal not in SHEDDING:
        yield (
            f"Under {contest} the slowest player gets the cards, which helps them to the goal "
            f"{rules.goal}: try first_out."
        )


def _about_own_piles(rules: RuleFields) -> Iterator[str]:
    if not rules.own_piles:
        if can_happen(rules, Pool()):
            yield "Pooling a pile does nothing, as there is only one pile: set own_piles."
        return
    for pattern in _single_patterns(rules):
        if needs := _NEEDS_ONE_PILE.get(pattern.reads or ""):
            yield (
                f"The pattern {shown(pattern)} {needs} of one pile, but with own_piles it sees "
                "only the top card of each: drop it, or turn own_piles off."
            )


def _about_points(rules: RuleFields) -> Iterator[str]:
    if rules.points_to_win is None and can_happen(rules, Score(1), Score(-1)):
        yield "Scoring or losing points does nothing, as no score is kept: set points_to_win."
    elif rules.points_to_win and not may_happen(rules, Score(1)):
        yield "Nobody can reach points_to_win, as nothing scores: add a trigger that scores."


def _about_the_cards(rules: RuleFields) -> Iterator[str]:
    stock, joker = rules._stock, Card(Rank.JOKER)
    for pattern in _single_patterns(rules):
        if not (pattern.does_nothing or pattern.can_match(stock)):
            why = "these cards cannot make it"
            if joker not in stock and joker in (pattern.matches_alone or ()):
                why = "there are no jokers: set jokers"
            yield f"The pattern {shown(pattern)} can never match, as {why}."
    for key, name in rules.card_names.items():
        if not any(fits(card, key) for card in set(stock)):
            yield f"The name {shown(name)} is for {key}, which is not in the pack: add or drop it."
    exact = [each.possible_effects for each in rules.triggers if each.fires_if is not None]
    for effect in all_parts(tuple(exact)):
        if isinstance(effect, Pay | GivePile | For):
            seat = effect.who if isinstance(effect, For) else effect.to
            if isinstance(seat, int) and seat > 1:
                yield (
                    f"The effect {effect.kind} names seat {seat}, so it stops any game of fewer "
                    f"than {seat + 1:,} players."
                )
