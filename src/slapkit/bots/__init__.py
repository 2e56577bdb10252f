"""Players that decide from views alone, and ways to run them."""

from slapkit.bots.human import HumanLike
from slapkit.bots.memory import Memory
from slapkit.bots.protocol import Bot, Intent
from slapkit.bots.racing import autoplay
from slapkit.bots.schedule import Schedule

__all__ = ["Bot", "HumanLike", "Intent", "Memory", "Schedule", "autoplay"]
