"""The largest inputs that slapkit accepts. Anything larger is refused at once."""

from typing import Final

__all__ = [
    "MAX_BYTES",
    "MAX_COUNT",
    "MAX_DECKS",
    "MAX_EFFECTS",
    "MAX_JOKERS",
    "MAX_NESTING",
    "MAX_PACK",
    "MAX_SEATS",
    "MAX_TRIGGERS",
    "MAX_WHOLE",
]

MAX_DECKS: Final = 100
MAX_JOKERS: Final = 1_000
MAX_SEATS: Final = 1_000
MAX_PACK: Final = 52 * MAX_DECKS
"""The cards in a `pack`, times `decks`."""
MAX_COUNT: Final = 1_000
"""The ranks in the cycle of a `Count`."""
MAX_TRIGGERS: Final = 100
MAX_EFFECTS: Final = 1_000
"""The effects that a game's triggers hold between them, or that one trigger answers with."""
MAX_NESTING: Final = 50
MAX_BYTES: Final = 1_000_000
"""The size of a rules file, or of one line of a log."""
MAX_WHOLE: Final = 2**53 - 1
"""Any whole number that may be stored or sent. JavaScript would round a larger one."""
