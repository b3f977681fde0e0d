"""Solves a game: lists its positions, and finds what each is worth."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from enum import Enum, auto
from math import isclose, log10

import numpy as np

from moviesdsl.common.kinds import Sides
from moviesdsl.engine.core.graph import Trouble
from moviesdsl.engine.core.stepping import CHANCE, SHOWS_DICE
from moviesdsl.engine.machine.graphs import Graph, Limit, Troubled, Watch
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.walking import Walker
from moviesdsl.players.solving.equilibrium import equilibrium
from moviesdsl.players.solving.payoffs import Payoffs
from moviesdsl.players.solving.secrecy import Secrecy, secrecy_of
from moviesdsl.players.solving.size import plain_walk, size_of
from moviesdsl.players.solving.solution import Solution, Summary, keys_of

Progress = Callable[[str], AbstractContextManager[Watch]]  # takes what is being done
USUAL_LIMIT = 6_000_000  # positions, which take under 1 GB
_WITH_SECRETS = 3  # so many times fewer positions, as each is gone over many times
_WHEN_TO_GUESS = 0.1  # of the limit
_HOPELESS = 5  # digits beyond the limit, which is more than a guess has been seen to be out by
_EFFORT_WHEN_STOPPED = 0.05
_SETTLED = 100  # tolerances between two bounds


class Why(Enum):
    TOO_BIG = auto()
    MANY_SIDES = auto()
    HOUSE_CAN_WIN = auto()
    PARTNERS_WITH_SECRETS = auto()
    FREE_TEXT = auto()
    TOO_MANY_ANSWERS = auto()
    UNEVEN_LUCK = auto()
    HUGE_NUMBER = auto()


class Unsolvable(Exception):
    def __init__(
        self,
        why: Why,
        summary: Summary | None = None,
        question: int = 0,
        limit: Limit | None = None,
    ) -> None:
        """`limit` is the one that was reached, if it got that far."""
        self.why, self.summary, self.question, self.limit = why, summary, question, limit


def no_progress(_: str) -> AbstractContextManager[Watch]:
    return nullcontext(lambda _: None)


def is_lone(sides: Sides) -> bool:
    return sides.count == 1


def solve(
    program: Program,
    names: list[str],
    is_for_score: bool,
    limit: int,
    progress: Progress = no_progress,
    is_native: bool = True,
) -> Solution:
    """If it is interrupted, it gives the bounds so far. Raises Unsolvable or Mistake."""
    sides = program.seating.sides(len(names))
    if sides.equals > 2:
        raise Unsolvable(Why.MANY_SIDES)
    secrecy = secrecy_of(program, names)
    summary = Summary(is_for_score or is_lone(sides), secrecy is Secrecy.SECRETS)
    summary.has_unshown_dice = secrecy is Secrecy.UNSHOWN_DICE
    if summary.has_secrets and sides.team_size > 1:
        raise Unsolvable(Why.PARTNERS_WITH_SECRETS)
    solver = _Solver(program, names, limit, progress, is_native)
    if len(sides.of_seats) == 1 and not summary.has_secrets:
        rewarded = replace(summary, has_rewards=True)
        if program.lister(rewarded.goal).listing.tallies and (found := solver.solution(rewarded)):
            return found
    found = solver.solution(summary)
    assert found
    return found


class _Solver:
    def __init__(
        self, program: Program, names: list[str], limit: int, progress: Progress, is_native: bool
    ) -> None:
        self._program, self._names, self._limit = program, names, limit
        self._progress, self._is_native = progress, is_native

    def solution(self, summary: Summary) -> Solution | None:
        """Gives None if the score turns out not to be a sum of rewards."""
        root = Walker(self._program.lister(summary.goal), self._names).start()
        root.set(SHOWS_DICE, True)
        graph = Graph(
            root, self._limit // (_WITH_SECRETS if summary.has_secrets else 1), self._is_native
        )
        try:
            self._list(graph, summary)
        except Troubled as troubled:
            if troubled.trouble is Trouble.NOT_A_TALLY:
                return None
            raise Unsolvable(Why[troubled.trouble.name], summary, troubled.question) from None
        if summary.is_interrupted and (summary.has_secrets or summary.is_for_score):
            return Solution(summary)  # a position that was not reached could be worth anything
        payoffs = Payoffs(
            graph, self._program.seating.sides(len(self._names)), summary.is_for_score
        )
        if not payoffs.are_opposed:
            raise Unsolvable(Why.HOUSE_CAN_WIN)
        summary.level, summary.tolerance = payoffs.level, payoffs.tolerance
        summary.has_chance = bool(((graph.movers == CHANCE) & (graph.counts > 1)).any())
        if summary.has_secrets:
            with self._progress("Balancing the two sides' play") as watch:
                return equilibrium(graph, payoffs, summary, watch)
        with self._progress("Working out each position") as watch:
            return _with_no_secrets(graph, payoffs, summary, watch)

    def _list(self, graph: Graph, summary: Summary) -> None:
        has_guessed = self._limit > USUAL_LIMIT  # whoever raises the limit wants it tried

        def watch(share: float) -> None:
            nonlocal has_guessed
            show(share)
            summary.positions = graph.nodes - 1
            if share > _WHEN_TO_GUESS and not (has_guessed or summary.has_rewards):
                has_guessed, size = (
                    True,
                    size_of(plain_walk(self._program, self._names), summary.has_secrets),
                )
                if size.digits > log10(USUAL_LIMIT) + _HOPELESS:
                    raise Unsolvable(Why.TOO_BIG, summary)

        with self._progress("Listing positions") as show:
            try:
                graph.explore(watch)
            except KeyboardInterrupt:
                summary.is_interrupted = True
        summary.positions = graph.nodes - 1  # the first is only where it starts from
        if graph.stopped_by:
            raise Unsolvable(Why.TOO_BIG, summary, limit=graph.stopped_by)


def _with_no_secrets(
    graph: Graph, payoffs: Payoffs, summary: Summary, watch: Watch
) -> Solution | None:
    graph.low[:], graph.high[:] = payoffs.least, payoffs.most
    graph.low[payoffs.nodes] = graph.high[payoffs.nodes] = payoffs.values
    if summary.has_rewards:
        summary.tolerance *= max(1.0, graph.largest_reward)
    try:
        summary.has_loops = graph.find_loops() > 0
        if summary.has_loops and summary.has_rewards and graph.largest_reward:
            return None
        effort = _EFFORT_WHEN_STOPPED if summary.is_interrupted else 1.0
        graph.narrow(payoffs.signs, payoffs.level, summary.tolerance, effort, watch)
        summary.bounds = low, high = [float(graph.low[0]), float(graph.high[0])]
        if summary.is_interrupted or high - low > _SETTLED * summary.tolerance:
            return Solution(summary)
        graph.choose()
        ranks = graph.ranks.astype(np.int32)
        found = Solution.of(summary, keys_of(*graph.marks.T), graph.low, ranks)
        graph.find_loops()
        endless = graph.flow()
    except KeyboardInterrupt:
        summary.is_interrupted = True
        if not summary.has_rewards:
            summary.bounds = [float(graph.low[0]), float(graph.high[0])]
        return Solution(summary)
    payoffs.sum_up(summary, graph.mass[payoffs.nodes], endless)
    if summary.has_rewards:
        summary.scores = [low]
    summary.is_exact = isclose(graph.mass[payoffs.nodes].sum() + endless, 1)
    return found
