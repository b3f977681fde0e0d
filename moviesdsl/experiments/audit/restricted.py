"""Restricted play (Jaffe and others, 2012): what a seat loses when it may not choose freely.

Every way of answering one question is played on the same seeds, none of which the search saw.
"""

from __future__ import annotations

from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from moviesdsl.common.statistics import DOUBT, Differences, Sums
from moviesdsl.engine.core.policy_vm import WHOLE_WIN, Count, Mode
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.game_pool import GamePool, Numbers, PolicyJob
from moviesdsl.players.learning.mutations import Mutations
from moviesdsl.players.learning.policy import BY_CHANCE, PASS, Policy, PolicyLine
from moviesdsl.players.learning.question_search import QuestionSearch
from moviesdsl.players.learning.wording import instruction

_DOUBT = 0.01  # that an audit makes any claim at all about choices that do nothing
_LOOKS = 3
_FEWEST_GAMES = 40
_LEFT_OUT = -1  # in place of a share of the win, for a game that failed or did not end


class Way(NamedTuple):
    """A way of answering, in words."""

    verb: str
    rest: str
    adverb: str = "always "

    @property
    def advice(self) -> str:
        return f"{self.adverb}{self.verb}{self.rest}"

    @property
    def doing(self) -> str:
        return f"{self.adverb}{self.verb.removesuffix('e')}ing{self.rest}"


FREELY = Way("choose", " freely", "")
TAKING = Way("take", " it up, with any answer")


class Restrictions:
    """The ways of answering one question, and how each has done."""

    def __init__(self, search: QuestionSearch, best: Policy) -> None:
        self.search, self.topic = search, search.topic
        mutations, number = Mutations(search.profile, Random(0)), search.topic.number
        moves = {Way(*instruction(self.topic, it)): it for it in mutations.plain()}
        is_optional = self.topic.question.is_optional
        if not (is_optional and mutations.is_yes_or_no):
            way_out = self.topic.question.way_out
            but = f" without '{way_out}'" if way_out else ""
            moves[TAKING if is_optional else Way("answer", f" at random{but}", "")] = BY_CHANCE
        self.ways = {FREELY: best} | {
            way: best.with_lines(number, (PolicyLine(move),)) for way, move in moves.items()
        }
        # For a question that is taken up or not: the ways that always do, and that never do.
        self.taking: Way | None = None
        self.leaving: Way | None = None
        if mutations.is_yes_or_no:
            self.taking, self.leaving = [*moves][:2]
        elif is_optional:
            self.taking, self.leaving = TAKING, next(it for it in moves if moves[it] == PASS)
        self.shares: dict[Way, Numbers] = {way: np.zeros(0, np.int64) for way in self.ways}
        self.unfinished = dict.fromkeys(self.ways, 0)
        self.failing: set[Way] = set()  # a rule fails, or a turn never ends
        self.asked = self.taken_up = 0.0
        self.steps_per_seed = 0.0
        self.doubt = DOUBT

    @property
    def tests(self) -> int:
        return len(self.ways) * (len(self.ways) - 1) // 2

    def watch(self, pool: GamePool, games: float) -> None:
        (played,) = pool.play(PolicyJob(self.ways[FREELY], pool.seeds(games), Mode.WATCH))
        counts = played.counts[self.topic.number].tolist()
        self.asked = played.asked(pool.sides.team_size)[self.topic.number]
        self.taken_up = counts[Count.TAKEN_UP] / max(1, counts[Count.ASKED])

    def play(self, pool: GamePool, games: float) -> None:
        seeds, ways = pool.seeds(games), [it for it in self.ways if it not in self.failing]
        policies = list(dict.fromkeys(self.ways[way] for way in ways))
        played = dict(
            zip(policies, pool.play(*(PolicyJob(it, seeds) for it in policies)), strict=True)
        )
        self.steps_per_seed = sum(each.steps for each in played.values()) / len(seeds)
        rows, free = {}, played[self.ways[FREELY]]
        self.failing |= {it for it in ways if played[self.ways[it]].fails_more_than(free)}
        for way in ways:
            its = played[self.ways[way]]
            rows[way] = np.where(its.has_result, its.rows, _LEFT_OUT)
            self.unfinished[way] += its.unfinished
        # In one step, so that Ctrl-C cannot leave them of different lengths.
        self.shares |= {it: np.concatenate([self.shares[it], rows[it]]) for it in ways}

    def wins(self, way: Way) -> Sums:
        shares = self.shares[way]
        return Sums.of(shares[shares != _LEFT_OUT].tolist(), WHOLE_WIN)

    def loss(self, way: Way, beside: Way = FREELY) -> Differences:
        its, other = self.shares[way], self.shares[beside]
        losses = (other - its)[(its != _LEFT_OUT) & (other != _LEFT_OUT)]
        return Differences.of(losses.tolist(), WHOLE_WIN, is_rate=True)

    @property
    def sound(self) -> list[Way]:
        return [way for way in self.ways if way not in self.failing]

    def loses_to(self, way: Way, other: Way) -> bool:
        interval = self.loss(way, other).interval(self.doubt)
        return interval is not None and interval[0] > 0

    def losers(self) -> list[Way]:
        return [it for it in self.sound if any(self.loses_to(it, other) for other in self.sound)]

    @property
    def is_settled(self) -> bool:
        """Whether more games could not change the verdict."""
        losers = self.losers()
        if not self.taking:
            return bool(losers)
        rest = [it for it in (self.taking, self.leaving) if it in self.sound and it not in losers]
        others = [it for it in self.sound if it not in losers]
        is_same = all(not self.loss(*pair).changed for pair in combinations(others, 2))
        return not rest or (bool(losers) and is_same)

    @property
    def verdict(self) -> str:
        losers = self.losers()
        if not losers:
            return "unclear"
        if self.taking == TAKING or self.taking in self.failing:
            # A poor answer says nothing against a good one, so it goes by what the best play does.
            if self.leaving in losers:
                mostly = 0.5 if self.taking in self.failing else 0.95  # it has to stop somewhere
                return "always" if self.taken_up >= mostly else "depends"
            return "never" if not self.taken_up or FREELY in losers else "unclear"
        if self.taking and self.leaving and (self.taking in losers) != (self.leaving in losers):
            verdict, other = (
                ("never", self.leaving) if self.taking in losers else ("always", self.taking)
            )
            # To be the one right answer, it must not even seem to lose to a free choice.
            interval = self.loss(other).interval()
            return "depends" if interval and interval[0] > 0 else verdict
        return "depends" if not self.taking or self.taking in losers else "unclear"


def play_restricted(pool: GamePool, budget: Budget, questions: list[Restrictions]) -> None:
    """In a few looks, so that the games go to the questions that are still in doubt."""
    for each in questions:
        each.doubt = _DOUBT / _LOOKS / sum(other.tests for other in questions)
        each.watch(pool, max(_FEWEST_GAMES, min(500, budget.games(0.02 / len(questions)))))
    for share in (0.15, 0.4, 1.0):
        left = share - budget.spent
        weights = {it: 1 + it.topic.is_in_variant for it in questions if not it.is_settled}
        for each, weight in weights.items():
            ways = len(each.sound)
            if each.steps_per_seed:
                budget.steps_per_game = each.steps_per_seed / ways
            games = budget.games(left * weight / sum(weights.values())) / ways
            each.play(pool, max(_FEWEST_GAMES, games))
