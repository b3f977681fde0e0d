"""Shares a budget among the questions. One that yields nothing next gets twice the games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt

from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import FOR_CONFIRMING
from moviesdsl.players.learning.question_search import QuestionSearch

# Shares of the budget: the first looks together find what is plain, and no later one may starve
# the other questions, though a form's may be somewhat longer.
_FIRST_LOOKS, _LONGEST_LOOK, _LONGER_FOR_A_FORM = 1 / 20, 1 / 7, 1.5
_FEWEST_FIRST_LOOKS = 7  # to share that among, so that a lone question also starts small
_MOST_GAMES_IN_A_FIRST_LOOK = 20_000  # what is plain shows in so many, whatever the budget
_FEW_QUESTIONS = 3  # with fewer, there are hardly any to starve
_DISCOUNT = 3  # for a look that found something, so that its question is soon looked at again
# The share of games that a question's answers change. Even one that has changed none gets a turn.
_LEAST_STAKES, _MOST_STAKES = 0.003, 0.3
_NOVELTY_IF_GUESSED, _NOVELTY_IN_A_VARIANT = 6, 3  # what was just invented matters most


def take_turns(
    searches: Sequence[QuestionSearch],
    budget: Budget,
    until: float,
    look_at: Callable[[QuestionSearch, float], bool],
) -> None:
    """Looks at each in turn. `look_at` is given some games, and says whether it found anything."""
    first = _FIRST_LOOKS / max(_FEWEST_FIRST_LOOKS, len(searches))
    first = min(first, _MOST_GAMES_IN_A_FIRST_LOOK / budget.games(1))
    longest = _LONGEST_LOOK * (2 if len(searches) < _FEW_QUESTIONS else 1)
    looks, used = dict.fromkeys(searches, first), dict.fromkeys(searches, 0.0)

    def backlog(search: QuestionSearch) -> float:
        after_next = used[search] + looks[search] * search.breadth
        return after_next / _importance(search) if used[search] else 0.0

    while looks and (left := until - budget.spent) > first:
        search, before = min(looks, key=backlog), budget.spent
        wanted = min(looks[search] * search.breadth, _LONGER_FOR_A_FORM * longest)
        share = min(wanted, left / (1 + FOR_CONFIRMING))
        if look_at(search, budget.games(share)):
            used[search] += (budget.spent - before) / _DISCOUNT
        else:
            looks[search] *= 2
            used[search] += max(share, budget.spent - before)
        if looks[search] > longest:
            del looks[search]


def _importance(search: QuestionSearch) -> float:
    topic, seen = search.topic, search.stakes
    stakes = _MOST_STAKES if seen is None else min(_MOST_STAKES, seen + _LEAST_STAKES)
    novelty = _NOVELTY_IN_A_VARIANT if topic.is_in_variant else 1
    novelty = novelty if topic.has_usual else _NOVELTY_IF_GUESSED
    return stakes * sqrt(search.breadth) * novelty
