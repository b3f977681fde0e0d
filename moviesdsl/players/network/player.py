"""Plays as training has found best."""

from __future__ import annotations

from typing import Any

from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.thinking import Mind
from moviesdsl.players.network.skill import Skill, Style
from moviesdsl.players.network.thought import DEEP, Thought
from moviesdsl.players.search import BUDGET, search_answer, strongest

_POSITIONS, _SEARCH_BUDGET = 40_000, BUDGET // 3  # each takes under a tenth of a second
_AHEAD, _AHEAD_WITH_SECRETS = 1, 6  # answers
_MOSTLY_SKILL = 0.1  # with fewer of its answers followed by a throw, it searches to that throw


class Player:
    def __init__(self, program: Program, names: list[str], skill: Skill) -> None:
        """Raises DoesNotFit."""
        self.skill, self._strategy = skill, strongest(program.strategies)
        thinker, sides = (
            program.thinker((*names, *program.seating.house)),
            program.seating.sides(len(names)),
        )
        mind = Mind(thinker.packed(skill.weights), program.strategy_numbers[self._strategy])
        is_deep = (
            sides.count <= 2 and skill.tally.before_chance < _MOSTLY_SKILL * skill.tally.sights
        )
        ahead = _AHEAD_WITH_SECRETS if skill.has_hidden else DEEP if is_deep else _AHEAD
        self._thought = Thought(
            thinker, mind, self._strategy, ahead, sides.count == 1, skill.has_hidden
        )

    def answer(self, asked: Asked, style: Style | None = None, effort: float = 1.0) -> Any:
        match style or self.skill.style:
            case Style.NETWORK:
                return self._thought.answer(asked, round(_POSITIONS * effort))
            case Style.SEARCH:
                return search_answer(asked, budget=_SEARCH_BUDGET * effort)
        return asked.seat_answer(self._strategy)
