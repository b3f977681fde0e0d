"""Answers a question of a real game, by a network and a look ahead."""

from __future__ import annotations

from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from moviesdsl.common import limits
from moviesdsl.engine.core.stepping import WHOLE_REWARD, Entry
from moviesdsl.engine.machine.asking import NO_ANSWER, Asked
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.thinking import Mind, Thinker
from moviesdsl.players.knowledge.sampling import Knowledge
from moviesdsl.players.search import Shortlist, Trial, chosen, considered, rows_of, trials_of

DEEP = -1  # in place of so many answers ahead
_COST_OF_A_POSITION = 12  # in the units of `Counter.SPENT`
_MOST_SAMPLED = 6  # answers, of those that look best at a glance
_LEAST_FOR_SAMPLING = 400  # positions, with fewer of which the dice would decide
_LEEWAY = WHOLE_REWARD // 50  # among answers that are this close, with no dice, luck picks
_ALL_BUT_SURE = range(WHOLE_REWARD // 50, WHOLE_REWARD - WHOLE_REWARD // 50)


class Thought(NamedTuple):
    thinker: Thinker
    mind: Mind
    strategy: str
    ahead: int  # how many more answers it plays out before the network judges, or DEEP
    is_alone: bool
    has_hidden: bool

    def answer(self, asked: Asked, positions: int) -> Any:
        """Looks at about so many positions."""

        def pick(among: Shortlist) -> Any:
            with suppress(DoesNotFit):
                return self._best(among, positions)
            return NO_ANSWER

        return considered(asked, self.strategy, pick, self.has_hidden)

    def _best(self, among: Shortlist, positions: int) -> Any:
        answers, budget = among.answers, positions * _COST_OF_A_POSITION
        if self.has_hidden:
            trials = self._tried(among, answers, budget, self.ahead, among.own)
            return answers[chosen(trials, among.own)] if trials[0].samples else NO_ANSWER
        values = self.values(among, budget if self.ahead == DEEP else 0)
        if self.ahead == DEEP and not self.is_alone and max(values) in _ALL_BUT_SURE:
            values = [it + among.random.randrange(_LEEWAY) for it in values]
        ranked = sorted(range(len(answers)), key=lambda place: -values[place])
        if self.ahead > 0 and positions >= _LEAST_FOR_SAMPLING:
            ranked = ranked[:_MOST_SAMPLED]
            trials = self._tried(among, [answers[it] for it in ranked], budget, self.ahead, 1)
            return answers[ranked[chosen(trials, 1) if trials[0].samples else 0]]
        return answers[ranked[0]]

    def values(self, among: Shortlist, budget: int) -> list[int]:
        """It is for a game with nothing hidden."""
        return self._call(
            among.knowledge,
            among.random,
            rows_of(among.asked, among.answers),
            Entry.DEEPEN,
            budget,
            _LEEWAY,
        )[1:]

    def _tried(
        self, among: Shortlist, answers: list[Any], budget: int, ahead: int, usual: int
    ) -> list[Trial]:
        bounds = max(1, budget), limits.NUMBER // 2**16, ahead, usual
        rows = rows_of(among.asked, answers)
        return trials_of(
            self._call(among.knowledge, among.random, rows, Entry.THINK, *bounds)
        ).trials

    def _call(
        self,
        knowledge: Knowledge,
        random: Random,
        rows: list[tuple[int, ...]],
        entry: Entry,
        *bounds: int,
    ) -> list[int]:
        root, rerun = (knowledge.root, knowledge.rerun) if self.has_hidden else knowledge.as_it_is
        call = rerun.call(entry, random.getrandbits(48), *bounds, answers=rows)
        return self.thinker.think(self.mind, root, call)
