"""Shares a budget among the questions. One that yields nothing next gets twice the games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt

from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import FOR_CONFIRMING
from moviesdsl.players.learning.study import Study

# Shares of the budget.
_FIRST_LOOKS, _LONGEST_LOOK = 1 / 20, 1 / 7
_MOST_GAMES_IN_A_FIRST_LOOK = 20_000


def take_turns(
    studies: Sequence[Study], budget: Budget, until: float, look_at: Callable[[Study, float], bool]
) -> None:
    """`look_at` is given a number of games, and says whether it found anything."""
    first = min(_FIRST_LOOKS / max(7, len(studies)), _MOST_GAMES_IN_A_FIRST_LOOK / budget.games(1))
    longest = _LONGEST_LOOK * (2 if len(studies) < 3 else 1)
    looks, used = dict.fromkeys(studies, first), dict.fromkeys(studies, 0.0)

    def backlog(study: Study) -> float:
        return (used[study] + looks[study] * study.breadth) / _importance(study) * bool(used[study])

    while looks and (left := until - budget.spent) > first:
        study, before = min(looks, key=backlog), budget.spent
        share = min(looks[study] * study.breadth, 1.5 * longest, left / (1 + FOR_CONFIRMING))
        if look_at(study, budget.games(share)):
            used[study] += (budget.spent - before) / 3
        else:
            looks[study] *= 2
            used[study] += max(share, budget.spent - before)
        if looks[study] > longest:
            del looks[study]


def _importance(study: Study) -> float:
    """What was just invented matters most: a variant's own question, or one that bots guess at."""
    stakes = 0.3 if study.stakes is None else min(0.3, study.stakes + 0.003)
    novelty = 6 if not study.topic.has_usual else 3 if study.topic.is_in_variant else 1
    return stakes * sqrt(study.breadth) * novelty
