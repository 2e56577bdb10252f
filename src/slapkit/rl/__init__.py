"""A PettingZoo environment for any rules. It needs the extra `rl`."""

from slapkit.rl.environment import Choice, SlapEnv, parallel_env

__all__ = ["Choice", "SlapEnv", "parallel_env"]
