"""The rule sheet that the apps show: the game's rules, and then the host's rule for wrong slaps."""

from slapkit import Rules

SITTING_OUT = (
    "After a wrong slap that cost you nothing, or your second wrong slap since a pile was last "
    "won, you sit out the next few cards: one more than there are players."
)
_SECTION = f"""Sitting out
  {SITTING_OUT}
  While you sit out, your slaps do not count. You still play a card in your turn.
  It costs nothing to take back the one card that you have just played, or to put it in a pool.
  If the penalty already stops you from slapping, you do not sit out as well."""


def rule_sheet(rules: Rules) -> str:
    """Return `rules.describe()`, followed by the rule for a `Host`'s default cooldown.

    >>> from slapkit import presets
    >>> "Sitting out" in rule_sheet(presets.ers())
    True
    """
    return rules.describe() + f"\n\n{_SECTION}" * (not rules.pattern.does_nothing)
