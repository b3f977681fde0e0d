"""Looks for answers that pay only together, by following what `best` does."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import Climber
from moviesdsl.players.learning.exams import fitted
from moviesdsl.players.learning.game_pool import GamePool, Numbers
from moviesdsl.players.learning.policy import Policy
from moviesdsl.players.learning.question_search import QuestionSearch
from moviesdsl.players.learning.schedule import take_turns

_FITTING, _LOOKING, _TIDYING = 0.35, 0.75, 0.8  # the share of the budget at which each stage ends
_FOR_A_TRY, _FEWEST_GAMES = 0.015, 200
_KEPT = 0.75  # of the gain, if a question's lines are to be left out
_MORE_THAN_THE_PARTS = 1.5


class Combination(NamedTuple):
    whole: Policy  # all that was found
    core: Policy  # without the questions that add little
    win_rate: float  # of that
    pays_only_together: bool


def questions_of(policy: Policy) -> list[int]:
    return [number for number, lines in enumerate(policy.lines) if lines]


def combination(
    pool: GamePool, budget: Budget, scripts: list[Numbers], fair: float, seed: int
) -> Combination:
    """Fits lines to the teacher's games, and then improves them at the pool's table."""
    (usual,), random = pool.opponents, Random(seed)
    whole = fitted(pool, scripts, usual, budget.part(_FITTING), random)
    if whole == usual:
        return Combination(usual, usual, fair, False)
    searches = [QuestionSearch(pool, it, random) for it in pool.topics if not it.is_text]
    climber = Climber(pool, budget, searches, whole)
    take_turns(searches, budget, _LOOKING, climber.look_at)
    climber.tidy(_TIDYING)

    def gain_of(policy: Policy) -> float:
        games = max(_FEWEST_GAMES, budget.games(_FOR_A_TRY))
        return (pool.table(policy, usual, games).wins.mean or 0) - fair

    whole = core = climber.policy
    most = gain = gain_of(whole)
    for number in questions_of(whole):
        if len(questions_of(core)) > 1 and most > 0:
            without = gain_of(shorter := core.with_lines(number, ()))
            core, gain = (shorter, without) if without >= _KEPT * most else (core, gain)
    alone = (usual.with_lines(number, core.lines[number]) for number in questions_of(core))
    is_joint = len(questions_of(core)) > 1 and gain > _MORE_THAN_THE_PARTS * sum(
        max(0.0, gain_of(each)) for each in alone
    )
    return Combination(whole, core, fair + gain, is_joint)
