"""The worth of each option: how often good play takes it, and what taking it gains or loses."""

from __future__ import annotations

from collections import defaultdict
from statistics import fmean

from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.format_value import show
from moviesdsl.experiments.audit.results import OptionWorth
from moviesdsl.players.opinions import Opinion

_MOST_OPTIONS = 64  # with more, they are amounts or things of the moment, and have no names
_FEWEST_OFFERS = 30  # to say `never` or `always`
_RARELY = 0.005  # which is shown as 0%
_NOT_OPTIONS = ("yes or no", "player", "text")  # families


class Worths:
    def __init__(self) -> None:
        # By question and option: whether it was taken, and its lead on the average of the others.
        self._offers = defaultdict[int, dict[str, list[tuple[bool, float]]]](dict)

    def hear(self, asked: Asked, opinion: Opinion) -> None:
        question, table = asked.question, asked.table
        if not asked.is_listed or question.kind.family in _NOT_OPTIONS:
            return
        values: dict[str, float] = {}
        for answer, value in zip(*opinion, strict=True):
            name = (
                question.way_out or "pass" if answer is PASS else show(table, answer, question.kind)
            )
            values.setdefault(name, value)
        offers = self._offers[table.program.questions.index(question)]
        for place, (name, value) in enumerate(values.items() if len(values) > 1 else ()):
            lead = value - fmean(it for other, it in values.items() if other != name)
            offers.setdefault(name, []).append((not place, lead))

    def of(self, question: int) -> list[OptionWorth]:
        """Gives the most often taken first."""
        offers, found = self._offers[question], []
        for name, each in offers.items() if len(offers) <= _MOST_OPTIONS else ():
            taken = fmean(was_taken for was_taken, _ in each)
            verdict = "never" if taken < _RARELY else "always" if taken > 1 - _RARELY else "depends"
            verdict = verdict if len(each) >= _FEWEST_OFFERS else "unclear"
            found.append(OptionWorth(name, verdict, len(each), taken, fmean(it for _, it in each)))
        return sorted(found, key=lambda it: (-it.taken, -it.worth))
