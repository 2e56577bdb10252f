"""Playing many games between bots, to see what a rule does."""

from slapkit.simulation.report import Report
from slapkit.simulation.runner import simulate

__all__ = ["Report", "simulate"]
