"""An answer that can be given without end is of use only to a player who knows when to stop.

The learner seldom finds that, since it passes over lines that are slow to play.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from moviesdsl.players.learning import races
from moviesdsl.players.learning.ideas import Ideas
from moviesdsl.players.learning.policy import NO_LIMIT, Line, Policy, Test
from moviesdsl.players.learning.practice import Practice
from moviesdsl.players.learning.study import PRICE, Study

_HEATS = (4, 400), (24, 12), (100, 3)  # games, and how many lines play them
_MOST_CLUES = 40


def stopping_in_time(practice: Practice, study: Study, start: Policy) -> races.Entry | None:
    """The best line found that gives such an answer only up to a point."""

    def entered(line: Line) -> races.Entry:
        return races.entry(start, start.with_lines(study.topic.number, (line,)), PRICE)

    plain = {move: entered(Line(move)) for move in Ideas(study.profile, Random(0)).plain()}
    races.play(practice, start, list(plain.values()), _HEATS[0][0])
    endless = [move for move, entry in plain.items() if entry.has_failed]
    field = [entered(Line(move, (test,))) for test in _limits(study) for move in endless]
    for games, most in _HEATS:
        if field := field[:most]:
            races.play(practice, start, field, games)
            field = sorted((it for it in field if not it.has_failed), key=lambda it: -it.gain)
    return races.Entry(field[0].policy, field[0].price_of_length) if field else None


def _limits(study: Study) -> Iterator[Test]:
    """At the edge of what ordinary play reaches, and well beyond it."""
    for clue in study.profile.conditions[:_MOST_CLUES]:
        if rungs := study.profile.ladders.get(clue):
            top, bottom = rungs[-1], rungs[0]
            for reach in dict.fromkeys((top, top + abs(top))):
                yield Test(clue, -NO_LIMIT, reach - 1)
            yield Test(clue, bottom, NO_LIMIT)
