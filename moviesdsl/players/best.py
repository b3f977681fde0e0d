"""The seat `best`, and hints. Both play perfectly where a game has been solved."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from moviesdsl.common.cache import has_cached
from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.machine.asking import NO_ANSWER, Asked
from moviesdsl.engine.machine.state import Table
from moviesdsl.players.search import search_answer, strongest, usual_answer, with_own_luck

if TYPE_CHECKING:
    from moviesdsl.players.network.player import Player
    from moviesdsl.players.solving.perfect import Move, Perfect


def perfect_at(table: Table, may_solve: bool = False) -> Perfect | None:
    if not (may_solve or has_cached("solved")):  # which spares loading numpy
        return None
    from moviesdsl.players.solving.known import perfect_play

    return perfect_play(table.program, [player.name for player in table.guests], may_solve)


def perfect_move(asked: Asked, may_solve: bool = False) -> Move | None:
    perfect = perfect_at(asked.table, may_solve)
    return perfect.pick(asked, with_own_luck(asked).luck) if perfect else None


def trained_at(table: Table) -> Player | None:
    from moviesdsl.players.network.known import trained_player

    return trained_player(table.program, [player.name for player in table.guests])


def best_answer(asked: Asked) -> Any:
    if move := perfect_move(asked, may_solve=True):
        return move.answer
    player = trained_at(asked.table)
    return player.answer(asked) if player else search_answer(asked)


def hint(asked: Asked) -> Any:
    """Perfect play; or else the ruleset's strongest strategy, or a search where that is silent."""
    if move := perfect_move(asked):
        return move.answer
    answer = usual_answer(with_own_luck(asked), strongest(asked.table.program.strategy_numbers))
    return search_answer(asked) if answer is NO_ANSWER else answer


def line_behind_hint(asked: Asked) -> Span | None:
    """Finds the strategy's line that `hint` follows, if it follows one."""
    if asked.unseen_parameters() or perfect_move(asked):
        return None
    return with_own_luck(asked).line_answering(strongest(asked.table.program.strategy_numbers))
