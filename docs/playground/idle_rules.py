"""Why a cookbook rule that is ticked does nothing in some game.

slapkit's own warnings, which the page also shows, cover patterns that the cards cannot make.
"""

from collections.abc import Iterator

from docs.playground.mixing import PLAIN, HouseRule, house_rules, ticked
from slapkit import Goal, Rules
from slapkit.challenges import NoChallenge
from slapkit.patterns import Never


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
