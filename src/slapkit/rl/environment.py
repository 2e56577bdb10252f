"""The environment. All agents choose at once, or else the first to be asked would win races."""

import copy
import math
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from slapkit._support.checks import check, seat_among, shown
from slapkit._support.english import printable
from slapkit.actions import OVERTIME, Slap
from slapkit.bots import Schedule
from slapkit.bots.protocol import Bot, as_bots
from slapkit.errors import InvalidValue
from slapkit.events import Fouled
from slapkit.game import Game
from slapkit.limits import MAX_PACK
from slapkit.narration import narrate
from slapkit.rl.observations import (
    ENDS_A_STEP,
    Choice,
    card_landed,
    encode,
    mask,
    move_for,
    slap_part,
    slaps_allowed,
    whole_table,
)
from slapkit.rules import Rules

ByAgent: TypeAlias = dict[str, Any]


def parallel_env(
    rules: Rules,
    players: int,
    *,
    max_steps: int = 10_000,
    depth: int = 5,
    render_mode: Literal["ansi", "human"] | None = None,
    bots: Mapping[int, Bot] | None = None,
    reaction: float = 0.5,
    flat: bool = False,
) -> "SlapEnv":
    """Return a PettingZoo `ParallelEnv`. The agent in seat 0 is `player_0`, and so on.

    >>> from slapkit import presets
    >>> env = parallel_env(presets.snap(), 2)
    >>> observations, _ = env.reset(seed=1)
    >>> _ = env.step({"player_0": Choice.WAIT, "player_1": Choice.WAIT})
    >>> len(env.game.state.pile), observations["player_0"]["observation"].shape
    (1, (186,))

    Args:
        rules: The game to play.
        players: How many seats, those of the bots included.
        max_steps: When to truncate a game, since some never end. That counts as a loss for all.
        depth: How many of the pile's top cards are observed.
        render_mode: With `"ansi"`, `render` returns text. With `"human"`, each step is printed.
        bots: Bots by seat. Those seats have no agent. Every game gets fresh copies of them.
        reaction: The seconds that an agent's `SLAP` takes in a race with a bot, up to 1.
        flat: Make each observation a plain array, and put its `action_mask` in the agent's info.
    """
    return SlapEnv(
        rules, players, max_steps, depth, render_mode, bots=bots, reaction=reaction, flat=flat
    )


class SlapEnv(ParallelEnv):  # type: ignore[misc]
    """What `parallel_env` returns.

    Attributes:
        game: The game in play, with its log and its hidden cards.
        np_random: The NumPy generator that decides each game. Until you seed or replace it,
            every `reset` makes a new one, so that copies of the environment play different games.
        state_space: The space of what `state` returns.
    """

    metadata: ClassVar = {"name": "slapkit_v0", "render_modes": ["ansi", "human"]}

    def __init__(
        self,
        rules: Rules,
        players: int,
        max_steps: int,
        depth: int,
        render_mode: str | None,
        *,
        bots: Mapping[int, Bot] | None = None,
        reaction: float = 0.5,
        flat: bool = False,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InvalidValue(
                f"render_mode must be 'ansi', 'human' or None, not {shown(render_mode)}"
            )
        self.game = Game.deal(rules, check.whole(players, "players"))
        self.render_mode = render_mode
        self._names = [f"player_{seat}" for seat in range(players)]
        self._bots = _by_seat({} if bots is None else bots, players)
        self._seats = {name: n for n, name in enumerate(self._names) if n not in self._bots}
        self._max_steps = check.whole(max_steps, "max_steps", 1)
        self._depth = check.whole(depth, "depth", 1, MAX_PACK)
        self._reaction = check.number(reaction, "reaction", 0, 1)
        self._flat = check.flag(flat, "flat")
        self.np_random = self._unseeded = np.random.default_rng()
        self._steps, self._told = 0, 0

        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(Choice)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self.state_space = spaces.Box(0, 1, self.state().shape, np.float32)

    def observation_space(self, agent: str) -> Any:
        """Return the space of an `observation` with its `action_mask`, or with `flat` without."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return the space of the numbers in `Choice`."""
        return self.action_spaces[agent]

    def state(self) -> NDArray[np.float32]:
        """Return the whole table as numbers, with the next card of every hand and reserve."""
        return whole_table(self.game, self._depth)

    def reset(self, seed: int | None = None, options: object = None) -> tuple[ByAgent, ByAgent]:
        """Deal a new game. A seed decides it, who starts, every tie, and the games after it.

        With `options={"start": game}`, begin from that game's position in place of a deal. It must
        have this environment's rules and number of seats, and no seat may have left.
        """
        start = options.get("start") if isinstance(options, Mapping) else None
        if start is not None:
            self._check_start(check.instance(start, "start", Game))
        if seed is not None:
            self.np_random = np.random.default_rng(Random(check.seed(seed)).getrandbits(128))
        elif self.np_random is self._unseeded:
            self.np_random = self._unseeded = np.random.default_rng()
        self._rng = rng = Random(self.np_random.bytes(16))
        self._opponents = Opponents(self._bots, rng)
        self.agents, self._steps, self._told = list(self.possible_agents), 0, 0
        # Where a wrong slap gives the pile away, an agent could send back every first card. So
        # after its wrong slap clears a pile of one card, it may not slap until there are two.
        self._sitting_out: set[int] = set()
        first, deal = rng.randrange(len(self._names)), rng.getrandbits(128)
        if start is None:
            self.game = Game.deal(self.game.rules, self._names, seed=deal, first=first)
        else:
            self.game = Game.from_state(
                start.rules, start.state.evolve(cooling=()), names=self._names
            )
        return self._observations_and_infos(self.agents)

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Apply the agents' choices.

        `SLAP` comes first. If nobody took the pile, the next move follows, and then `COMMIT`.

        A masked choice is replaced by the nearest that is allowed. A step counts as a second.
        """
        if self._steps and not self.agents and actions == {}:
            return {}, {}, {}, {}, {}  # As PettingZoo's own environments do, and wrappers expect.
        agents, choices = self.agents, self._checked(actions)
        self._told, self._steps = len(self.game.log), self._steps + 1
        game = self._played(self.game, choices)
        limit = game.rules.time_limit
        final = game.state.time_called
        if limit is not None and self._steps >= limit + OVERTIME * final and not game.over:
            game = game.call_time(final=final)
        self._opponents.show(game)
        self.game = game
        if self.render_mode == "human":
            self.render()

        # A seat that finished by shedding its cards stays, as its reward is not known yet.
        ejected = game.state.gone.difference(game.state.finished)
        ended = {agent: game.over or self._seats[agent] in ejected for agent in agents}
        truncated = {agent: self._steps == self._max_steps and not ended[agent] for agent in agents}
        self.agents = [agent for agent in agents if not ended[agent] and not truncated[agent]]
        # If truncation paid more than a loss, an agent that was losing would learn to stall.
        loss = -1 / (len(self._names) - 1)
        rewards = {
            agent: 0.0
            if agent in self.agents
            else 1.0
            if self._seats[agent] == game.winner
            else loss
            for agent in agents
        }
        observations, infos = self._observations_and_infos(agents)
        return observations, rewards, ended, truncated, infos

    def render(self) -> str | None:
        """Tell the last step and show the table, as a spectator sees them."""
        view = self.game.view(None)
        held = map(sum, zip(view.hand_sizes, view.reserve_sizes, strict=True))
        lines = [
            *narrate(self.game.history(self._told), view.names, rules=view.rules),
            f"{'Tops' if view.piles else 'Pile'}: {' '.join(map(str, view.tops)) or 'empty'}",
            f"Cards: {', '.join(f'{n} {size}' for n, size in zip(view.names, held, strict=True))}",
        ]
        text = "\n".join(map(printable, lines))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def _check_start(self, start: Game) -> None:
        if start.rules != self.game.rules or len(start.names) != len(self._names):
            raise InvalidValue(
                f"start must be a game of this environment's rules, for {len(self._names)} players"
            )
        if start.over or start.state.gone:
            raise InvalidValue("start must be a game that is not over, and that no seat has left")

    def _checked(self, actions: Mapping[str, int]) -> dict[int, int]:
        """Return the choices by seat. Any for an agent that has been terminated is ignored."""
        if not self.agents:
            raise InvalidValue("no game is in play: call reset()")
        if not isinstance(actions, Mapping) or not {*self.agents} <= {*actions} <= {*self._seats}:
            raise InvalidValue(
                f"a step needs a choice for each of {self.agents}, not {shown(actions)}"
            )
        return {
            self._seats[agent]: check.whole(
                actions[agent], f"the choice of {agent}", 0, len(Choice) - 1
            )
            for agent in self.agents
        }

    def _played(self, game: Game, choices: dict[int, int]) -> Game:
        """Play until a card lands or a pile is taken, or for one second of the bots' time."""
        slapping: dict[int, list[int]] = {Choice.SLAP: [], Choice.COMMIT: []}
        for seat, choice in choices.items():
            when, out = slap_part(choice), seat in self._sitting_out
            if when != Choice.WAIT and slaps_allowed(game.view(seat), sitting_out=out)[when]:
                slapping[when].append(seat)

        bots, start = self._opponents, self._opponents.now
        game = bots.act(game, start + self._reaction, racing=True)
        if not self._step_is_over(game):
            game = self._slapped(game, slapping[Choice.SLAP])
        if not self._step_is_over(game):
            game = bots.act(game, start + 1)
        if not self._step_is_over(game) and game.turn in choices:
            game = game.apply(move_for(choices[game.turn], game.moves))
        if game is not self.game and card_landed(game.events):
            if len(game.state.pile) > 1:
                self._sitting_out.clear()
            game = self._slapped(game, slapping[Choice.COMMIT])
        return game

    def _step_is_over(self, game: Game) -> bool:
        if game is self.game:
            return False
        return game.over or any(isinstance(each, ENDS_A_STEP) for each in game.history(self._told))

    def _slapped(self, game: Game, seats: list[int]) -> Game:
        """Slap in a random order. Once the pile has gone, the rest are late, and pay nothing."""
        tick = game.state.tick
        self._rng.shuffle(seats)
        for seat in seats:
            if not game.over and seat not in game.state.gone:
                lone_card = len(game.state.pile) == 1
                game = game.apply(Slap(seat, seen=tick))
                if lone_card and isinstance(game.events[0], Fouled) and not game.state.pile:
                    self._sitting_out.add(seat)
        return game

    def _new_observation_space(self) -> Any:
        numbers = spaces.Box(0, 1, encode(self.game.view(0), 0, self._depth).shape, np.float32)
        allowed = spaces.Box(0, 1, (len(Choice),), np.int8)
        return numbers if self._flat else spaces.Dict(observation=numbers, action_mask=allowed)

    def _observations_and_infos(self, agents: list[str]) -> tuple[ByAgent, ByAgent]:
        observations: ByAgent = {}
        infos: ByAgent = {}
        views = self.game.views()
        for agent in agents:
            view = views[seat := self._seats[agent]]
            numbers = encode(view, seat, self._depth)
            allowed = np.array(mask(view, sitting_out=seat in self._sitting_out), np.int8)
            if self._flat:
                observations[agent], infos[agent] = numbers, {"action_mask": allowed}
            else:
                observations[agent] = {"observation": numbers, "action_mask": allowed}
                infos[agent] = {}
        return observations, infos


def _by_seat(bots: Mapping[int, Bot], seats: int) -> dict[int, Bot]:
    check.instance(bots, "bots", Mapping, "give them by seat, as in {1: HumanLike()}")  # type: ignore[type-abstract]
    as_bots(bots.values())
    if len(bots) >= seats:
        raise InvalidValue("bots must leave a seat for an agent: for bots alone, use simulate")
    return {seat_among(seat, seats): bot for seat, bot in bots.items()}


class Opponents:
    """New copies of some bots for one game, and that game's clock."""

    def __init__(self, bots: Mapping[int, Bot], rng: Random) -> None:
        self._bots = {seat: copy.deepcopy(bot) for seat, bot in bots.items()}
        self._rng = rng
        self._schedule = Schedule(seed=rng.getrandbits(128)) if bots else None
        self.now = 0.0

    def show(self, game: Game) -> None:
        """Show the bots every action that they have not yet seen."""
        if self._schedule is not None:
            self._schedule.update(game, self._bots, now=self.now)

    def act(self, game: Game, until: float, *, racing: bool = False) -> Game:
        """Let the bots act up to some time. Stop early if a card lands or a pile is taken.

        If the agents slap at that very time, say `racing`, and chance decides who is first.
        """
        if self._schedule is None:
            return game
        last = math.nextafter(until, 0) if racing and self._rng.random() < 0.5 else until
        self.show(game)
        while (due := self._schedule.deadline) is not None and due <= last:
            if (action := self._schedule.pop_due(due)) is not None:
                self.now, game = max(self.now, due), game.apply(action)
                if game.over or any(isinstance(event, ENDS_A_STEP) for event in game.events):
                    return game
                self.show(game)
        self.now = until
        return game
