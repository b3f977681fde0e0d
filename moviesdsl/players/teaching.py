"""`best` as a teacher: it says what it makes of each answer, as well as giving its own."""

from __future__ import annotations

from typing import Any

from moviesdsl.common.statistics import Sums
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.program import Program
from moviesdsl.players.network.bouts import wins
from moviesdsl.players.network.player import Player
from moviesdsl.players.network.skill import Skill
from moviesdsl.players.opinions import Opinion
from moviesdsl.players.search import with_own_luck
from moviesdsl.players.solving.known import perfect_play, plain_names

_PATIENCE, _PATIENCE_WITH_SECRETS = 8_000, 2_000  # answers, which take it about fifteen seconds


class Teacher:
    def __init__(self, program: Program, names: list[str], skill: Skill | None) -> None:
        """With no skill, the game must be solved. Raises DoesNotFit."""
        self.program, self.names, self.skill = program, plain_names(program, names), skill
        self._player = Player(program, self.names, skill) if skill else None
        self._perfect = None if skill else perfect_play(program, names, may_solve=True)
        self.patience = _PATIENCE_WITH_SECRETS if skill and skill.has_hidden else _PATIENCE

    def shares_of(self, strategy: str, program: Program) -> Sums | None:
        """Gives what that wins among seats of `best`, in these rules with the strategy added."""
        try:
            twin = Teacher(program, self.names, self.skill)
        except DoesNotFit:
            return None
        if not (twin._player or twin._perfect):
            return None
        left = twin.patience

        def by_best(asked: Asked) -> Any:
            nonlocal left
            left -= not asked.question.is_optional
            return twin.answer(asked)

        return wins(
            program, self.names, lambda it: it.seat_answer(strategy), by_best, lambda _: left <= 0
        )

    def answer(self, asked: Asked) -> Any:
        if self._player:
            return self._player.answer(asked, self._player.in_a_hurry)
        opinion = self.opinion(asked)
        return opinion.answers[0] if opinion else asked.seat_answer("bot")

    def opinion(self, asked: Asked) -> Opinion | None:
        """It has none where it would only follow a strategy."""
        if player := self._player:
            is_weighed = not player.follows_strategy_at(asked)
            return player.opinion(asked, player.in_a_hurry) if is_weighed else None
        if not (self._perfect and (own := self._perfect.pick(asked, with_own_luck(asked).luck))):
            return None
        moves = sorted(self._perfect.moves(asked), key=lambda it: it.answer != own.answer)
        return Opinion([it.answer for it in moves], [-it.cost for it in moves])
