"""Why a cookbook rule that is ticked does nothing in some game.

slapkit's own warnings, which the page also shows, cover patterns that the cards cannot make.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from docs.playground.mixing import PLAIN, HouseRule, house_rules, ticked, unnamed
from slapkit import Cards, Goal, Rules, deck
from slapkit.challenges import NoChallenge
from slapkit.patterns import Never

_RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()  # noqa: SIM905


def idle_rules(rules: Rules) -> dict[str, str]:
    """Return the reason for each such rule, by its anchor."""
    reasons = {a: next(_reasons(house_rules()[a], rules), None) for a in ticked(rules)}
    return {anchor: reason for anchor, reason in reasons.items() if reason}


def _reasons(rule: HouseRule, rules: Rules) -> Iterator[str]:
    keys = {key: value for key, value in rule.settings.items() if value != getattr(PLAIN, key)}
    on_slap = [each for each in rule.triggers if each.kind == "on_slap"]
    if keys.keys() & {"blunder", "joining"}:
        yield "This does nothing in the playground. It needs a program of your own."
    if rules.pattern == Never() and (on_slap or keys.keys() & {"missed_slap", "contest"}):
        yield "This does nothing here, because there is nothing to slap."
    if "slap_when_owed" in keys and rules.challenge == NoChallenge():
        yield "This does nothing here, because there are no challenges."
    if "extras" in keys and rules.hand_size is not None:
        yield "This does nothing here, because each hand has a fixed size."
    with_no_cards = "slap_in" in keys or any(
        getattr(value, "kind", "") == "when_empty" for value in keys.values()
    )
    if with_no_cards and rules.goal in (Goal.FIRST_OUT, Goal.ONE_LOSER) and not rules.own_piles:
        yield "This does nothing here, because a player who has no cards has finished."

    piles = _sample_piles(rules.pack or deck(), rules.decks, rules.jokers)
    fitting = [pile for pile in piles if any(each.pattern(pile) for each in on_slap)]
    if fitting and not any(map(rules.pattern, fitting)):
        yield "This does nothing here, because no pile that it waits for can be slapped."
    added = [*map(unnamed, rule.adds)]
    others = [part for part in rules.pattern.parts if unnamed(part) not in added]
    fitting = [pile for pile in piles if any(part(pile) for part in added)]
    for other in others if fitting else ():
        if all(map(other, fitting)):
            name = other.name.replace("_", " ")
            yield f"This adds nothing here, because “{name}” already matches those cards."
    dropped = [pile for pile in piles if any(part(pile) for part in rule.drops)]
    if dropped and all(map(rules.pattern, dropped)):
        yield "This takes nothing away here, because other patterns still match the same cards."
    if rules.own_piles and (fewest := min(map(len, fitting), default=0)) > 2:
        yield f"Only the top card of each pile counts, so this needs at least {fewest} players."


@lru_cache(maxsize=4)
def _sample_piles(pack: Cards, decks: int, jokers: int) -> list[Cards]:
    """Return random piles. Most are from a few neighbouring ranks, so that rare matches occur."""
    rng, cards = Random(0), [*pack * min(decks, 2), *deck(jokers=min(jokers, 2))[52:]]
    windows = [_RANKS[at : at + size] for size in (1, 2, 4) for at in range(13)]
    pools = [[card for card in cards if card.rank in ranks] for ranks in windows] + [cards] * 20
    piles = [rng.sample(pool, min(len(pool), 1 + n % 5)) for pool in pools for n in range(10)]
    ranked = [[c for c in cards if c.rank == rank] for rank in _RANKS * 2]
    runs = [ranked[at : at + size] for size in (3, 4) for at in range(13)]
    piles += [[rng.choice(same) for same in run] for run in runs if all(run)]
    return [tuple(pile) for pile in piles if pile]
