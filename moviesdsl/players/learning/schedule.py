"""Shares a budget among the questions. One that yields nothing next gets twice the games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt

from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import FOR_CONFIRMING
from moviesdsl.players.learning.question_search import QuestionSearch

# Shares of the budget.
_FIRST_LOOKS, _LONGEST_LOOK = 1 / 20, 1 / 7
_MOST_GAMES_IN_A_FIRST_LOOK = 20_000


def take_turns(
    searches: Sequence[QuestionSearch],
    budget: Budget,
    until: float,
    look_at: Callable[[QuestionSearch, float], bool],
) -> None:
    """`look_at` is given a number of games, and says whether it found anything."""
    first = min(_FIRST_LOOKS / max(7, len(searches)), _MOST_GAMES_IN_A_FIRST_LOOK / budget.games(1))
    longest = _LONGEST_LOOK * (2 if len(searches) < 3 else 1)
    looks, used = dict.fromkeys(searches, first), dict.fromkeys(searches, 0.0)

    def backlog(search: QuestionSearch) -> float:
        return (
            (used[search] + looks[search] * search.breadth)
            / _importance(search)
            * bool(used[search])
        )

    while looks and (left := until - budget.spent) > first:
        search, before = min(looks, key=backlog), budget.spent
        share = min(looks[search] * search.breadth, 1.5 * longest, left / (1 + FOR_CONFIRMING))
        if look_at(search, budget.games(share)):
            used[search] += (budget.spent - before) / 3
        else:
            looks[search] *= 2
            used[search] += max(share, budget.spent - before)
        if looks[search] > longest:
            del looks[search]


def _importance(search: QuestionSearch) -> float:
    """What was just invented matters most: a variant's own question, or one that bots guess at."""
    stakes = 0.3 if search.stakes is None else min(0.3, search.stakes + 0.003)
    novelty = 6 if not search.topic.has_usual else 3 if search.topic.is_in_variant else 1
    return stakes * sqrt(search.breadth) * novelty
