"""Games between bots, whose secrets stand in for those that someone has not seen."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import Any

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.game import Game
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Table
from moviesdsl.players.knowledge import LONGEST_STAND_IN, Bots

GROUPS = 16  # for measuring; half as many games again are for screening
_SHARES = GROUPS + GROUPS // 2
_MOST = 16 * _SHARES
_WORK = 12_000  # turns and questions, beyond which each share has only one game


class _StandIn(Bots):
    looks_back = True

    def __init__(self) -> None:
        self.starts: list[Table] = []
        self.questions = 0

    def answer(self, asked: Asked) -> Any:
        self.questions += 1
        return super().answer(asked)

    def turn_begins(self, game: Game) -> None:
        assert game.turn_start
        self.starts.append(game.turn_start)


class StandIns:
    """A few stand-ins can be lopsided. So they come in groups, and the groups have to agree."""

    def __init__(self, program: Program, names: list[str], seed: int, turns: int) -> None:
        self._program, self._names, self._seed = program, names, seed
        self._turns = min(turns, LONGEST_STAND_IN)

    def at(self, turn: int, group: int | None) -> list[Table]:
        """Those of no group are for screening."""
        games = self._games
        kept = len(games) * GROUPS // _SHARES
        chosen = games[kept:] if group is None else games[:kept][group::GROUPS]
        return [starts[min(max(turn, 1), len(starts)) - 1] for starts in chosen if starts]

    @cached_property
    def _games(self) -> list[list[Table]]:
        games, work = list[list[Table]](), 0
        while len(games) % _SHARES or (work < _WORK and len(games) < _MOST):
            stand_in = _StandIn()
            with suppress(Mistake):
                Game(self._program, self._names, self._seed + len(games), stand_in).run(self._turns)
            games.append(stand_in.starts)
            work += len(stand_in.starts) + stand_in.questions
        return games
