"""Real time: settling races for the pile fairly, whatever each seat's connection."""

from slapkit.referee.race import Race, Timing
from slapkit.referee.referee import Referee

__all__ = ["Race", "Referee", "Timing"]
