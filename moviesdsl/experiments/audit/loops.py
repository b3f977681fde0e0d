"""An answer that can be given without end is of use only to a player who knows when to stop.

The learner seldom finds that, since it passes over lines that are slow to play.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from moviesdsl.players.learning.game_pool import GamePool
from moviesdsl.players.learning.mutations import Mutations
from moviesdsl.players.learning.policy import NO_LIMIT, Policy, PolicyLine, Test
from moviesdsl.players.learning.question_search import QuestionSearch
from moviesdsl.players.learning.races import Challenger, heat

_HEATS = (4, 400), (24, 12), (100, 3)  # games, and how many lines play them
_MOST_FEATURES = 40  # the plainest, which give the first heat about as many lines as it can take


def stopping_in_time(pool: GamePool, search: QuestionSearch, start: Policy) -> Challenger | None:
    """The best line found that gives such an answer only up to a point."""

    def entered(line: PolicyLine) -> Challenger:
        return Challenger(start, start.with_lines(search.topic.number, (line,)))

    plain = {
        move: entered(PolicyLine(move)) for move in Mutations(search.profile, Random(0)).plain()
    }
    heat(pool, start, list(plain.values()), _HEATS[0][0])
    endless = [move for move, entry in plain.items() if entry.has_failed]
    field = [entered(PolicyLine(move, (test,))) for test in _limits(search) for move in endless]
    for games, most in _HEATS:
        if field := field[:most]:
            field = sorted(heat(pool, start, field, games), key=lambda it: -it.gain)
    return Challenger(start, field[0].policy) if field else None


def _limits(search: QuestionSearch) -> Iterator[Test]:
    """Gives tests at the edge of what ordinary play reaches, and well beyond it."""
    for feature in search.profile.conditions[:_MOST_FEATURES]:
        if rungs := search.profile.ladders.get(feature):
            top, bottom = rungs[-1], rungs[0]
            for reach in dict.fromkeys((top, top + abs(top))):
                yield Test(feature, -NO_LIMIT, reach - 1)
            yield Test(feature, bottom, NO_LIMIT)
