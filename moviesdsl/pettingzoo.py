"""Any ruleset as a PettingZoo environment."""

from __future__ import annotations

import os
from collections.abc import Mapping
from random import Random
from typing import Any

from moviesdsl.api.agents import AgentGame, Held, load_for_agents
from moviesdsl.common import limits
from moviesdsl.common.extras import how_to_install
from moviesdsl.engine.core.stepping import CHANCE, OVER, PASS
from moviesdsl.engine.machine.asking import next_luck
from moviesdsl.engine.machine.game import streams_of

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"This needs PettingZoo, which is not installed. {how_to_install('pettingzoo')}"
    ) from missing

__all__ = ["env"]
_RENDER_MODES = ["ansi", "human"]


def env(
    *rules: str | os.PathLike[str],
    players: int | None = None,
    set: Mapping[str, str | int] | None = None,
    returns: str = "win",
    max_turns: int = limits.TURNS,
    render_mode: str | None = None,
) -> Any:
    """Gives an `AECEnv`. The rules and `set` are as for `load`. Raises Mistake or ValueError."""
    if render_mode not in (None, *_RENDER_MODES):
        raise ValueError(f'`render_mode` is "ansi", "human" or None, not {render_mode!r}.')
    return _Environment(load_for_agents(rules, set, players, returns, max_turns), render_mode)


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, game: AgentGame, render_mode: str | None) -> None:
        super().__init__()
        self._held, self.render_mode = Held(game, game.start()), render_mode
        self.metadata = {
            "name": game.title,
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.action_names, self.observation_names = game.action_names, game.observation_names
        self.notes = game.notes
        self.possible_agents = [f"player_{number}" for number in range(len(game.names))]
        self._players = {agent: number for number, agent in enumerate(self.possible_agents)}
        count, size = len(game.action_names), len(game.observation_names)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-(2.0**53), 2.0**53, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._dice, self._whims = Random(), Random()
        self.reset()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the dice that it does in `movies play`."""
        if seed is not None:
            self._dice, self._whims = map(Random, streams_of(int(seed)))
        self._held.position, self.agents = self._held.game.start(), [*self.possible_agents]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._play_chance()
        # No game may be over at a reset, so one that asks nothing starts with a pass.
        self._is_idle = self._held.position.mover == OVER

    def observe(self, agent: str) -> dict[str, Any]:
        player, mask = self._players[agent], np.zeros(len(self.action_names), np.int8)
        if self._held.position.mover == player + 1:
            mask[self._held.position.actions] = 1
        elif self._is_idle and player == 0:
            mask[PASS] = 1
        return {
            "observation": self._held.game.observe(self._held.position, player),
            "action_mask": mask,
        }

    def history(self, agent: str) -> int:
        """Gives a digest of all that this agent has seen and done."""
        return self._held.position.history(self._players[agent] + 1)

    def step(self, action: int | None) -> None:
        """An illegal action raises ValueError, and changes nothing."""
        if not self.agents:
            raise ValueError("The game is over. Call `reset` for another.")
        position = self._held.position
        if self._is_idle:
            if action != PASS:
                raise ValueError(f"{action} is not among the legal actions, which are [{PASS}].")
            self._is_idle = False
        elif position.mover == OVER:
            self._was_dead_step(action)
            return
        else:
            position.apply(action)  # type: ignore[arg-type]
            self._play_chance()
        if position.mover == OVER:
            returns = dict(zip(self.agents, self._held.game.returns_of(position), strict=True))
            self.rewards, self._cumulative_rewards = returns, dict(returns)
            ended = self.terminations if position.places else self.truncations
            ended.update(dict.fromkeys(self.agents, True))

    def _play_chance(self) -> None:
        position = self._held.position
        while position.mover < OVER:
            position.throw(next_luck(self._dice if position.mover == CHANCE else self._whims))
        self.agent_selection = self.possible_agents[max(0, position.mover - 1)]

    def render(self) -> str | None:
        """Gives or prints what the agent whose move it is can see."""
        text = self._held.game.describe(self._held.position, self._players[self.agent_selection])
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Does nothing: it holds no window or file."""
