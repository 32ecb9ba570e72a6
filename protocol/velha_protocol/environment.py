"""A PettingZoo environment for any board. Only this module needs the extra `pettingzoo`."""

import operator
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from velha_protocol.client.engine import Engine
from velha_protocol.ladder import MAX_SKILL, STEP_NODES, step_options
from velha_protocol.messages import Limit
from velha_protocol.rules import DEFAULT_GAME, Color, Game, IllegalMoveError, Position, pegs
from velha_protocol.text import check_range

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    advice = 'install Velha with its PettingZoo extra: pip install ".[pettingzoo]"'
    raise ModuleNotFoundError(f"{error.name} is missing; {advice}", name=error.name) from None

Observation = dict[str, NDArray[np.int8]]

_AGENTS = "player_0", "player_1"
_RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv[str, Observation, SupportsIndex | None]):
    """Two agents play each other. With a `skill`, one agent plays that step of the ladder.

    That agent has `color`, or else a colour drawn for each game.
    """

    def __init__(
        self,
        game: Game | str = DEFAULT_GAME,
        *,
        skill: int | None = None,
        color: Color | str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if skill is None and color is not None:
            raise ValueError("color needs a skill: without one, two agents play both colours")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.metadata = {"name": "velha_v0", "render_modes": _RENDER_MODES}
        self.render_mode = render_mode
        self.position = Position(game)
        self.possible_agents, self.agents = list(_AGENTS if skill is None else _AGENTS[:1]), []
        self._skill = None if skill is None else check_range("skill", skill, 1, MAX_SKILL)
        self._color = Color(color) if color else None
        self._game, self._pegs = self.position.game, pegs(self.position.game)
        self._shape = self._game.length, self._game.width, 2 * self._game.height
        self._rng = Random()
        self._engine: Engine | None = None
        self.action_spaces = {agent: self._actions() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observations() for agent in self.possible_agents}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(operator.index(seed))
        self.position = Position(self._game)
        self.agents = self.possible_agents.copy()
        first = (self._color or self._rng.choice(list(Color))) if self._skill else Color.WHITE
        self._colors = dict(zip(self.agents, (first, first.other), strict=False))
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"color": color.value} for agent, color in self._colors.items()}
        if self._skill:
            self._engine = self._engine or Engine.open("velha-engine")
            self._engine.configure(step_options(self._skill, self._rng))
            self._engine.new_game(self._game)
        self._pass_the_turn()

    def step(self, action: SupportsIndex | None) -> None:
        """Play the peg with this index. `IllegalMoveError` leaves the game as it was."""
        if not self.agents:
            raise RuntimeError("no game is being played: call reset()")
        if self.position.is_over:
            self._was_dead_step(action)
        elif action is None or not 0 <= operator.index(action) < len(self._pegs):
            raise IllegalMoveError(f"an action is from 0 to {len(self._pegs) - 1}, not {action}")
        else:
            self.position.push(self._pegs[action])
            self._pass_the_turn()

    def observe(self, agent: str) -> Observation:
        """The agent's beads level by level, then its opponent's; and the pegs that it may play."""
        own, planes = self._colors[agent], np.zeros(self._shape, np.int8)
        for (x, y, level), color in self.position.beads.items():
            planes[y - 1, x - 1, level - 1 + (0 if color is own else self._game.height)] = 1
        legal = set(self.position.legal_moves() if self.position.turn is own else ())
        mask = np.array([peg in legal for peg in self._pegs], np.int8)
        return {"observation": planes, "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position, end="\n\n")
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine, self.agents = None, []

    def _pass_the_turn(self) -> None:
        """Let the ladder move if it is its turn. Then reward the agents, and select the next."""
        position = self.position
        if self._engine and not position.is_over and position.turn not in self._colors.values():
            position.push(self._engine.play(position, Limit(nodes=STEP_NODES)).move)
        rewards = {position.winner: 1.0, position.winner.other: -1.0} if position.winner else {}
        self.rewards = {agent: rewards.get(color, 0.0) for agent, color in self._colors.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, position.is_over)
        self.agent_selection = self.agents[len(position.moves) % len(self.agents)]
        if self.render_mode == "human":
            self.render()

    def _actions(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self._pegs))

    def _observations(self) -> spaces.Space[Any]:
        planes = spaces.Box(0, 1, self._shape, np.int8)
        mask = spaces.Box(0, 1, (len(self._pegs),), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})
