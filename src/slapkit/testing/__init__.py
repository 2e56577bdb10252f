"""Tools for testing your own rules and plug-ins. They need the extra `testing`."""

from slapkit.testing.checking import RulesCheckFailed, check_rules
from slapkit.testing.strategies import (
    actions,
    cards,
    challenge_policies,
    games,
    patterns,
    penalties,
    piles,
    rules,
)

__all__ = [
    "RulesCheckFailed",
    "actions",
    "cards",
    "challenge_policies",
    "check_rules",
    "games",
    "patterns",
    "penalties",
    "piles",
    "rules",
]
