"""Any ruleset as an OpenSpiel game."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import Any

from moviesdsl.api.agents import AgentGame, Held, game_for, load_for_agents
from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.extras import how_to_install
from moviesdsl.engine.core.stepping import OVER
from moviesdsl.engine.machine.positions import Position
from moviesdsl.players.knowledge.sampling import resample

try:
    import numpy as np
    import pyspiel
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"This needs OpenSpiel, which is not installed. {how_to_install('openspiel')}"
    ) from missing

__all__ = ["load"]
_NAME = "movies"
_LONGEST = 10**8  # moves; the rules allow more, but OpenSpiel counts them in 32 bits
_TRIAL_GAMES, _TRIAL_STEPS = 200, 20_000  # to see whether the scores always add up the same
_Type = pyspiel.GameType


def load(
    *rules: str | os.PathLike[str],
    players: int | None = None,
    set: Mapping[str, str | int] | None = None,
    returns: str = "win",
    max_turns: int = limits.TURNS,
) -> Any:
    """Gives a `pyspiel.Game`. The rules and `set` are as for `moviesdsl.load`.

    Raises Mistake or ValueError.
    """
    return _Game({"rules": load_for_agents(rules, set, players, returns, max_turns).recipe})


def _type_of(
    title: str, fewest: int, most: int, has_hidden: bool, has_chance: bool, utility: Any
) -> Any:
    information = _Type.Information
    return _Type(
        short_name=_NAME,
        long_name=title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC
        if has_chance
        else _Type.ChanceMode.DETERMINISTIC,
        information=information.IMPERFECT_INFORMATION
        if has_hidden
        else information.PERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=most,
        min_num_players=fewest,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"rules": ""},
        default_loadable=False,
    )


@lru_cache(maxsize=16)
def _sum_of_returns(game: AgentGame) -> float | None:
    """Gives what they always add up to, if anything. For scores, that rests on random games."""
    if game.returns == "win":
        return None if game.sides.house else 0.0
    sums, random, steps = set[float](), Random(0), 0
    for _ in range(_TRIAL_GAMES):
        position = game.start()
        try:
            while position.mover != OVER and (steps := steps + 1) < _TRIAL_STEPS:
                position.apply(random.choices(position.actions, position.weights or None)[0])
        except Mistake:
            return None
        if position.mover != OVER:
            return None
        sums.add(sum(game.returns_of(position)))
        if len(sums) > 1:
            return None
    return sums.pop()


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any]) -> None:
        self.rules = game = game_for(params.get("rules", ""))
        self.action_names, self.observation_names = game.action_names, game.observation_names
        self.notes, has_chance = game.notes, game.stepping.has_chance
        total, fair, players = _sum_of_returns(game), 1 / game.sides.count, len(game.names)
        utility = _Type.Utility.GENERAL_SUM if total is None else _Type.Utility.CONSTANT_SUM
        utility = _Type.Utility.ZERO_SUM if total == 0 else utility
        lowest, highest = (
            (-fair, 1 - fair) if game.returns == "win" else (-limits.NUMBER, limits.NUMBER)
        )
        info = pyspiel.GameInfo(
            num_distinct_actions=len(game.action_names),
            max_chance_outcomes=limits.LIST_ITEMS * has_chance,
            num_players=players,
            min_utility=lowest,
            max_utility=highest,
            utility_sum=total,
            max_game_length=_LONGEST,
        )
        kind = _type_of(game.title, players, players, game.stepping.has_hidden, has_chance, utility)
        super().__init__(kind, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, ({"rules": self.rules.recipe},)

    def new_initial_state(self) -> _State:
        return _State(self, self.rules.start())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        kind, own = iig_obs_type, pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind and not (kind.public_info and kind.private_info == own):
            raise ValueError("An observer can only have what is public, with one player's secrets.")
        return _Observer(self.rules, bool(iig_obs_type and iig_obs_type.perfect_recall))


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, position: Position) -> None:
        super().__init__(game)
        self.held = Held(game.rules, position)

    def current_player(self) -> Any:
        mover = self.held.position.mover
        if mover > OVER:
            return mover - 1
        return pyspiel.PlayerId.TERMINAL if mover == OVER else pyspiel.PlayerId.CHANCE

    def is_terminal(self) -> bool:
        return self.held.position.mover == OVER

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.held.position.actions)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        position = self.held.position
        total = sum(position.weights)
        return [
            (it, weight / total)
            for it, weight in zip(position.actions, position.weights, strict=False)
        ]

    def _apply_action(self, action: int) -> None:
        self.held.position.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"outcome {action}" if player < 0 else self.held.game.action_names[action]

    def returns(self) -> list[float]:
        game = self.held.game
        return (
            game.returns_of(self.held.position) if self.is_terminal() else [0.0] * len(game.names)
        )

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        """Its `history()` starts here, since the real one would give the secrets away."""
        game, seed = self.held.game, int(sampler() * 2**48)
        return _State(self.get_game(), resample(game.module, self.held.position, player + 1, seed))

    def __str__(self) -> str:
        game, position = self.held.game, self.held.position
        seen = (
            f"{name}: {game.describe(position, player)}" for player, name in enumerate(game.names)
        )
        return "\n".join([*seen, f"key {hash(position.key()) % 2**64:x}"])


class _Observer:
    def __init__(self, game: AgentGame, has_recall: bool) -> None:
        self._game, self._has_recall = game, has_recall
        self.tensor = None if has_recall else np.zeros(len(game.observation_names), np.float32)
        self.dict = {} if has_recall else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._game.observe(state.held.position, player)

    def string_from(self, state: _State, player: int) -> str:
        position = state.held.position
        seen = self._game.describe(position, player)
        return f"{seen}; history {position.history(player + 1):x}" if self._has_recall else seen


pyspiel.register_game(
    _type_of("Rules from a file", 1, limits.PLAYERS, True, True, _Type.Utility.GENERAL_SUM), _Game
)
