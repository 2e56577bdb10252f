"""Reinforcement learning: a PettingZoo environment for any rules. It needs the extra `rl`."""

try:
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    hint = "slapkit.rl needs PettingZoo: install slapkit with the extra `rl`"
    raise ModuleNotFoundError(hint, name=error.name) from error

from slapkit.rl.environment import SlapEnv, parallel_env
from slapkit.rl.observations import Choice, observe
from slapkit.rl.policy_bot import as_bot

__all__ = ["Choice", "SlapEnv", "as_bot", "observe", "parallel_env"]
