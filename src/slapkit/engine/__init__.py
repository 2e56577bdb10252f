"""How one action changes a position. The engine knows no game by name."""

from slapkit.engine.dealing import deal, lay_out
from slapkit.engine.legality import entitled_to_slap, legal_moves, may_slap
from slapkit.engine.sense import check_sense
from slapkit.engine.step import step

__all__ = [
    "check_sense",
    "deal",
    "entitled_to_slap",
    "lay_out",
    "legal_moves",
    "may_slap",
    "step",
]
