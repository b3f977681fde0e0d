"""Plays as training has found best."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.positions import Call, Position
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.thinking import Mind, Thinker
from moviesdsl.players.network.skill import Skill, Style
from moviesdsl.players.network.thought import DEEP, Thought
from moviesdsl.players.opinions import Opinion
from moviesdsl.players.search import BUDGET, POSITIONS, search_answer, strongest

_SEARCH_BUDGET = BUDGET // 3  # which takes about as long as the usual positions
_AHEAD, _AHEAD_WITH_SECRETS = 1, 6  # answers
# Positions for an answer in a run of many games. Each takes about as long as the rest of the work.
_IN_A_HURRY = {_AHEAD: 300, _AHEAD_WITH_SECRETS: 1_000, DEEP: 2_000}
_SLIPS = 0.08
_MOSTLY_SKILL = 0.1  # with fewer of its answers followed by a throw, it searches to that throw


class Player:
    def __init__(self, program: Program, names: list[str], skill: Skill) -> None:
        """The skill may be for these rules with other strategies. Raises DoesNotFit."""
        self.skill, self.strategy = skill, strongest(program.strategies)
        self._thinker: Thinker = program.thinker((*names, *program.seating.house))
        network = self._thinker.packed(skill.among(self._thinker.names))
        self._mind, tally = Mind(network, program.strategy_numbers[self.strategy]), skill.tally
        sides = program.seating.sides(len(names)).count
        is_deep = sides <= 2 and tally.before_chance < _MOSTLY_SKILL * tally.sights
        ahead = _AHEAD_WITH_SECRETS if skill.has_hidden else DEEP if is_deep else _AHEAD
        self.in_a_hurry = _IN_A_HURRY[ahead]
        self._thought = Thought(
            self._thinker, self._mind, self.strategy, ahead, sides == 1, skill.has_hidden
        )

    def _style_at(self, asked: Asked, style: Style | None = None) -> Style:
        """Even where the strategy is best, it does not guess at what that says nothing of."""
        style = style or self.skill.style
        if style is not Style.STRATEGY or asked.question.has_strategy:
            return style
        return Style.NETWORK if self.skill.tally.decided else Style.SEARCH

    @property
    def trusts_network(self) -> bool:
        return self.skill.style is Style.NETWORK

    def follows_strategy_at(self, asked: Asked) -> bool:
        return self._style_at(asked) is Style.STRATEGY

    def thinks_at(self, asked: Asked) -> bool:
        """Whether the network answers that."""
        return self._style_at(asked) is Style.NETWORK

    def answer(self, asked: Asked, positions: int = POSITIONS, style: Style | None = None) -> Any:
        match self._style_at(asked, style):
            case Style.NETWORK:
                return self._thought.answer(asked, positions)
            case Style.SEARCH:
                return search_answer(asked, budget=_SEARCH_BUDGET * positions / POSITIONS)
        return asked.seat_answer(self.strategy)

    def appraise(self, position: Position, call: Call) -> list[int] | None:
        """Calls APPRAISE. Some answers are at random, or a game with no dice has only one line."""
        with suppress(DoesNotFit):
            return self._thinker.think(self._mind._replace(explores=_SLIPS), position, call)
        return None

    def opinion(self, asked: Asked, positions: int = POSITIONS) -> Opinion | None:
        """Gives the network's, whatever its style. There is none where it does not weigh."""
        return self._thought.opinion(asked, positions)
