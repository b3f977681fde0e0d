"""The seat `best`, and hints. Both go by a solution if there is one, or else by training."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from moviesdsl.common.cache import has_cached
from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.machine.asking import NO_ANSWER, Asked
from moviesdsl.engine.machine.state import Table
from moviesdsl.players.opinions import Opinion
from moviesdsl.players.search import (
    BUDGET,
    POSITIONS,
    search_answer,
    strongest,
    usual_answer,
    with_own_luck,
)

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


def trained_at(table: Table, is_second: bool = False) -> Player | None:
    from moviesdsl.players.network.known import trained_player

    return trained_player(table.program, [player.name for player in table.guests], is_second)


def best_answer(asked: Asked, positions: int = POSITIONS, is_second: bool = False) -> Any:
    if move := perfect_move(asked, may_solve=True):
        return move.answer
    if player := trained_at(asked.table, is_second):
        return player.answer(asked, positions)
    return search_answer(asked, budget=BUDGET * positions / POSITIONS)


def trained_opinion(asked: Asked) -> Opinion | None:
    """Gives the network's, where `best` would go by that."""
    player = trained_at(asked.table) if has_cached("trained") else None
    return player.opinion(asked) if player and player.thinks_at(asked) else None


def hint(asked: Asked) -> Any:
    """Perfect play, the network, the ruleset's strongest strategy or a search, in that order."""
    if move := perfect_move(asked):
        return move.answer
    if opinion := trained_opinion(asked):
        return opinion.answers[0]
    answer = usual_answer(with_own_luck(asked), strongest(asked.table.program.strategy_numbers))
    return search_answer(asked) if answer is NO_ANSWER else answer


def line_behind_hint(asked: Asked) -> Span | None:
    """Finds the line that a hint follows, if it follows the strategy."""
    if asked.unseen_parameters():
        return None
    return with_own_luck(asked).line_answering(strongest(asked.table.program.strategy_numbers))
