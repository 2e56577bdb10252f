"""How one action changes a position. The engine knows no game by name."""

from slapkit.engine.dealing import check_position, deal, fitted_to, lay_out, ready_to_start
from slapkit.engine.legality import barred, legal_moves, matches_in, may_slap, slappers
from slapkit.engine.own_piles import in_duels, top_owners, tops
from slapkit.engine.step import step

__all__ = [
    "barred",
    "check_position",
    "deal",
    "fitted_to",
    "in_duels",
    "lay_out",
    "legal_moves",
    "matches_in",
    "may_slap",
    "ready_to_start",
    "slappers",
    "step",
    "top_owners",
    "tops",
]
