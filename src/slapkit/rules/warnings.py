"""Warnings about rules that are legal, but probably a mistake."""

from collections.abc import Iterator
from functools import partial

from slapkit._support.checks import shown
from slapkit._support.part import all_parts, same_rule
from slapkit.card import Card, Rank
from slapkit.challenges import NoChallenge
from slapkit.effects import For, GivePile, Lock, Pay, Pool, Score, Win
from slapkit.patterns.base import Never, scan, single_patterns
from slapkit.patterns.top_cards import fits
from slapkit.rules.fields import SHEDDING, Contest, Goal, Lead, Refill, RuleFields
from slapkit.rules.probing import Probe, answer, reads_whole_pile
from slapkit.state import FoulKind, Place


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
    probe = Probe(rules)
    return tuple(dict.fromkeys(warning for topic in topics for warning in topic(rules, probe)))


def _about_ending(rules: RuleFields, probe: Probe) -> Iterator[str]:
    if rules.time_limit:
        return
    pays_back = any(
        all(
            any(type(each) is Pay and each.to is Place.PILE for each in probe.ask(trigger, cue))
            for cue in probe.collects
        )
        for trigger in rules.triggers
    )
    if pays_back and rules.goal is Goal.ALL_CARDS and not rules.points_to_win:
        yield (
            "Games may never end, as all_cards waits for an empty pile, and a trigger pays a card "
            "straight back to each won pile: pay to burned instead."
        )
    nothing_wins = not rules._has_slapping and same_rule(rules.challenge, NoChallenge())
    if nothing_wins and not rules.triggers and rules.refill is not Refill.NEVER:
        yield "Games cannot end, as nothing wins cards and hands keep refilling: add a pattern."
    # A trigger that was never seen to do anything may be a rare way to win.
    if rules.points_to_win or probe.has(Win) or not all(probe.by_trigger):
        return
    if rules.goal is Goal.SLAP_OUT and not rules._has_slapping:
        yield "Games cannot end, as slap_out needs a match to slap: set goal to first_out."
    elif rules.goal is Goal.SLAP_OUT and not (rules.slap_in or rules.own_piles):
        yield "Most games will not end, as slap_out needs a slap with no cards: set slap_in."
    for trigger in rules.triggers:
        returning = {cue.pile for cue in probe.plays if GivePile() in probe.ask(trigger, cue)}
        if sum((card,) in returning for card in rules._stock) > 1:
            yield (
                "Games may never end, as a card that gives its own player the pile always "
                "returns to their hand: set a time_limit."
            )
    taker_leads = rules.lead is Lead.WINNER and rules.contest is not Contest.DUEL
    if taker_leads and all(answer(scan, rules.pattern, (card,)) for card in set(rules._stock)):
        yield (
            "Most games will not end, as the first card of every pile matches, and whoever takes "
            "it must play next: narrow the pattern, such as by joining it to another with &."
        )


def _about_shedding(rules: RuleFields, probe: Probe) -> Iterator[str]:
    if rules.goal not in SHEDDING:
        return
    sheds = (Pay, Pool) if rules.own_piles else Pay
    for foul in FoulKind:
        if any(isinstance(effect, sheds) for effect in probe.cost_of(foul, to_others=False)):
            yield (
                f"The penalty in {foul} takes cards from the offender, which is a reward when the "
                "goal is to shed them: try take_pile."
            )
    if rules.contest in (Contest.FIRST_WINS, Contest.WINS_MATCHED) and rules._has_slapping:
        yield (
            "The first to slap wins the pile, which nobody wants when the goal is to shed cards: "
            f"set contest to {'duel' if rules.own_piles else 'last_takes'}."
        )


def _about_contest(rules: RuleFields, probe: Probe) -> Iterator[str]:
    if (contest := rules.contest) not in (Contest.LAST_TAKES, Contest.DUEL):
        return
    if contest is Contest.LAST_TAKES and probe.has(Lock):
        yield "A lockout is a reward under last_takes: a seat that may not slap cannot be last."
    for trigger in rules.triggers:
        ask = partial(probe.ask, trigger)
        if any(map(ask, probe.slaps)) and not any(map(ask, (*probe.plays, *probe.collects))):
            yield (
                f"The trigger {trigger.kind} never fires under {contest}, where no slap wins the "
                "pile."
            )
    if rules.goal not in SHEDDING:
        yield (
            f"Under {contest} the slowest player gets the cards, which helps them to the goal "
            f"{rules.goal}: try first_out."
        )


def _about_own_piles(rules: RuleFields, probe: Probe) -> Iterator[str]:
    if not rules.own_piles:
        if probe.has(Pool):
            yield "Pooling a pile does nothing, as there is only one pile: set own_piles."
        return
    for pattern in filter(reads_whole_pile, single_patterns((rules.pattern, *rules.triggers))):
        needs = "reads the bottom card" if pattern.call(1) is None else "counts the cards"
        yield (
            f"The pattern {shown(pattern)} {needs} of one pile, but with own_piles it sees "
            "only the top card of each: drop it, or turn own_piles off."
        )


def _about_points(rules: RuleFields, probe: Probe) -> Iterator[str]:
    gains = any(isinstance(effect, Score) and effect.points > 0 for effect in probe.effects)
    if rules.points_to_win is None and probe.has(Score):
        yield "Scoring or losing points does nothing, as no score is kept: set points_to_win."
    elif rules.points_to_win and not gains and all(probe.by_trigger):
        yield "Nobody can reach points_to_win, as nothing scores: add a trigger that scores."


def _about_the_cards(rules: RuleFields, probe: Probe) -> Iterator[str]:
    stock, joker = rules._stock, Card(Rank.JOKER)
    for pattern in single_patterns((rules.pattern, *rules.triggers)):
        if not pattern.can_match(stock) and not same_rule(pattern, Never()):
            why = "these cards cannot make it"
            if joker not in stock and pattern.can_match((joker,)):
                why = "there are no jokers: set jokers"
            yield f"The pattern {shown(pattern)} can never match, as {why}."
    for key, name in rules.card_names.items():
        if not any(fits(card, key) for card in set(stock)):
            yield f"The name {shown(name)} is for {key}, which is not in the pack: add or drop it."
    for effect in all_parts(rules.triggers):
        if isinstance(effect, Pay | GivePile | For):
            seat = effect.who if isinstance(effect, For) else effect.to
            if isinstance(seat, int) and seat > 1:
                yield (
                    f"The effect {effect.kind} names seat {seat}, so it stops any game of fewer "
                    f"than {seat + 1:,} players."
                )
