"""Finds an equilibrium of a game with secrets, by counterfactual regret minimization.

It works on the sequence form. A sequence is one answer at one information set, which is all the
positions that a side cannot tell apart; sequence 0 stands for having answered nothing yet.
"""

from __future__ import annotations

from time import monotonic
from typing import NamedTuple

import numpy as np

from moviesdsl.engine.core.stepping import CHANCE, OVER
from moviesdsl.engine.machine.graphs import Graph
from moviesdsl.engine.machine.nodes import Ints, Reals, Watch
from moviesdsl.players.solving.payoffs import Payoffs
from moviesdsl.players.solving.solution import Solution, Summary, keys_of

_CLOSE_ENOUGH = 1e-6  # of the range of values
_MOST_ITERATIONS, _FEWEST_ITERATIONS, _BETWEEN_MEASURES = 20_000, 400, 25
_BUDGET = 1_000_000_000  # endings looked at, in all
_COST_OF_A_LEVEL = 3_000  # likewise
# Brown and Sandholm's discounted CFR, which is CFR+ with its discounts tuned.
_GAIN_POWER, _LOSS_SHARE, _AVERAGE_POWER = 1.5, 0.5, 2
_RARELY = 2e-4  # an answer that is given less often than this is only left over from early on


def _spans(counts: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths, gives which run each item is in, and how far it is along."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


class _Level(NamedTuple):
    """Information sets that are the same number of a side's own answers deep."""

    sequences: Ints
    owners: Ints  # for each of those, its set's place in this level
    starts: Ints  # for each set, the place of its first among them
    parents: Ints  # for each set, the sequence that leads to it


class _Side:
    def __init__(self, histories: Ints, counts: Ints) -> None:
        """Takes those of each information set."""
        self.histories, self.counts, self.firsts = histories, counts, np.cumsum(counts) - counts + 1
        self.size, self.parents = int(counts.sum()) + 1, np.zeros(len(counts), np.int64)
        self.sets, self.ways = _spans(counts)  # of each sequence but the first
        self.levels: list[_Level] = []

    def find_levels(self) -> None:
        reached = np.arange(self.size) == 0
        while len(sets := np.flatnonzero(reached[self.parents] & ~reached[self.firsts])):
            counts = self.counts[sets]
            owners, ways = _spans(counts)
            sequences = self.firsts[sets][owners] + ways
            self.levels.append(
                _Level(sequences, owners, np.cumsum(counts) - counts, self.parents[sets])
            )
            reached[sequences] = True

    def shares(self, weights: Reals) -> Reals:
        """Gives each sequence its share of its set's weight, or an even one if that is none."""
        totals = np.bincount(self.sets, weights[1:], len(self.counts))[self.sets]
        even = 1 / self.counts[self.sets]
        return np.append(1.0, np.divide(weights[1:], totals, out=even, where=totals > 0))

    def plan(self, shares: Reals) -> Reals:
        """Gives the chance that the side's own answers make up each sequence."""
        plan = shares.copy()
        for sequences, owners, _, parents in self.levels:
            plan[sequences] *= plan[parents][owners]
        return plan

    def regrets(self, gains: Reals, shares: Reals | None) -> tuple[float, Reals]:
        """Gives the value of these shares, or of the best, and each answer's gain over it."""
        gains, regrets = gains.copy(), np.zeros(self.size)
        for sequences, owners, starts, parents in reversed(self.levels):
            own = gains[sequences]
            if shares is None:
                values = np.maximum.reduceat(own, starts)
            else:
                values = np.add.reduceat(own * shares[sequences], starts)
            regrets[sequences] = own - values[owners]
            np.add.at(gains, parents, values)
        return float(gains[0]), regrets


class SequenceForm:
    def __init__(self, graph: Graph, payoffs: Payoffs) -> None:
        """The graph has been through `flow`, without sharing choices."""
        movers, counts, histories = graph.movers, graph.counts, graph.histories
        self._payoffs, self.sides = payoffs, list[_Side]()
        set_of = np.zeros(graph.nodes, np.int64)
        for seat in (1, 2):
            own = np.flatnonzero(movers == seat)
            found, first, set_of[own] = np.unique(
                histories[own], return_index=True, return_inverse=True
            )
            self.sides.append(_Side(found, counts[own[first]]))
        self._walk(graph, set_of)
        for side in self.sides:
            side.find_levels()

    def _walk(self, graph: Graph, set_of: Ints) -> None:
        """Finds each side's sequence at each node, and so a term for each way to an end."""
        movers, counts, firsts, targets = graph.movers, graph.counts, graph.firsts, graph.targets
        sequences, is_met = np.zeros((2, graph.nodes), np.int64), np.arange(graph.nodes) == 0
        wave, terms = np.zeros(1, np.int64), []
        while len(wave):
            owners, ways = _spans(counts[wave])
            sources = wave[owners]
            reached, onward = targets[firsts[sources] + ways], sequences[:, sources]
            for place, side in enumerate(self.sides):
                is_own = movers[sources] == place + 1
                sets = set_of[sources[is_own]]
                side.parents[sets] = onward[place, is_own]
                onward[place, is_own] = side.firsts[sets] + ways[is_own]
            chances = graph.mass[sources] / np.where(movers[sources] == CHANCE, counts[sources], 1)
            ends = movers[reached] == OVER
            terms.append((onward[:, ends], reached[ends], chances[ends]))
            sequences[:, reached] = onward
            wave = np.unique(reached[~(ends | is_met[reached])])
            is_met[wave] = True
        ways_there, endings, self._chances = (
            np.concatenate(it, -1) for it in zip(*terms, strict=True)
        )
        self._endings, self._ways_there = self._payoffs.nodes.searchsorted(endings), ways_there
        # Terms that differ only in chance are added up once, and not at each iteration.
        pairs, places = np.unique(
            ways_there[0] * self.sides[1].size + ways_there[1], return_inverse=True
        )
        self._pairs = np.divmod(pairs, self.sides[1].size)
        self._worths = np.bincount(places, self._chances * self._payoffs.values[self._endings])
        self._weights = np.bincount(places, self._chances)

    @property
    def cost(self) -> int:
        """That of one iteration."""
        return len(self._worths) + sum(
            it.size + _COST_OF_A_LEVEL * len(it.levels) for it in self.sides
        )

    def gains(self, side: int, other_plan: Reals, is_chance_alone: bool = False) -> Reals:
        """Gives what each of a side's sequences brings it at once, against that plan."""
        worths = self._weights if is_chance_alone else self._worths * (1, -1)[side]
        own, other = self._pairs[side], self._pairs[1 - side]
        return np.bincount(own, worths * other_plan[other], self.sides[side].size).astype(
            np.float64
        )

    def plans(self, shares: list[Reals]) -> list[Reals]:
        return [side.plan(each) for side, each in zip(self.sides, shares, strict=True)]

    def bounds(self, shares: list[Reals]) -> list[float]:
        """Gives what the first side is sure of, and the most that the second's play allows it."""
        plans = self.plans(shares)
        most, least = (self.sides[n].regrets(self.gains(n, plans[1 - n]), None)[0] for n in (0, 1))
        return [-least, most]

    def best_replies(self, shares: list[Reals]) -> list[Reals]:
        """Gives each side's answers that are best against the other's, with even shares."""
        plans, found = self.plans(shares), []
        for place, side in enumerate(self.sides):
            regrets = side.regrets(self.gains(place, plans[1 - place]), None)[1]
            found.append(side.shares((regrets >= 0).astype(np.float64)))
        return found

    def solution(self, summary: Summary, shares: list[Reals]) -> Solution:
        plans, rows = self.plans(shares), []
        chances = self._chances * plans[0][self._ways_there[0]] * plans[1][self._ways_there[1]]
        self._payoffs.sum_up(
            summary,
            np.bincount(self._endings, chances, len(self._payoffs.nodes)).astype(np.float64),
        )
        for place, side in enumerate(self.sides):
            losses = -side.regrets(self.gains(place, plans[1 - place]), None)[1][1:]
            reach = self._reach(place, plans[1 - place], shares[place])[side.sets]
            costs = np.divide(losses, reach, out=np.zeros(len(reach)), where=reach > 0)
            rows.append((keys_of(side.histories[side.sets], side.ways), shares[place][1:], costs))
        return Solution.of(summary, *map(np.concatenate, zip(*rows, strict=True)))

    def _reach(self, place: int, other_plan: Reals, shares: Reals) -> Reals:
        """Gives how likely chance and the other side make each information set."""
        side, mass = self.sides[place], self.gains(place, other_plan, is_chance_alone=True)
        for sequences, _, starts, parents in reversed(side.levels):
            np.add.at(mass, parents, np.add.reduceat(mass[sequences] * shares[sequences], starts))
        return mass[side.firsts]


def equilibrium(
    graph: Graph, payoffs: Payoffs, summary: Summary, watch: Watch, deadline: float
) -> Solution:
    """`deadline` is by the monotonic clock."""
    graph.find_loops()
    graph.flow(shares_choices=False)
    form = SequenceForm(graph, payoffs)
    shares = [side.shares(np.zeros(side.size)) for side in form.sides]
    if all(side.levels for side in form.sides):
        shares = _minimize_regret(
            form, shares, summary, _CLOSE_ENOUGH * (payoffs.most - payoffs.least), watch, deadline
        )
    else:  # one side has nothing to decide, so the other need only make the best reply
        shares = form.best_replies(shares)
    summary.bounds = low, high = form.bounds(shares)
    summary.is_exact = high - low <= payoffs.tolerance
    summary.exploitability = max(0.0, high - low) / 2 if -1 in payoffs.signs else None
    return form.solution(summary, shares)


def _minimize_regret(
    form: SequenceForm,
    shares: list[Reals],
    summary: Summary,
    close_enough: float,
    watch: Watch,
    deadline: float,
) -> list[Reals]:
    """Gives the least exploitable play that it comes upon, even if it is interrupted."""
    regrets, totals = ([np.zeros(side.size) for side in form.sides] for _ in range(2))
    iterations = min(max(_BUDGET // form.cost, _FEWEST_ITERATIONS), _MOST_ITERATIONS)
    plans, best, least_gap = form.plans(shares), [*shares], np.inf
    try:
        for turn in range(1, iterations + 1):
            for place, side in enumerate(form.sides):
                own = (
                    regrets[place]
                    + side.regrets(form.gains(place, plans[1 - place]), shares[place])[1]
                )
                kept = turn**_GAIN_POWER / (turn**_GAIN_POWER + 1)
                regrets[place] = own * np.where(own > 0, kept, _LOSS_SHARE)
                shares[place] = side.shares(np.maximum(own, 0))
                plans[place] = side.plan(shares[place])
                totals[place] += plans[place] * float(turn) ** _AVERAGE_POWER
            if turn % _BETWEEN_MEASURES == 0:
                average = [side.shares(it) for side, it in zip(form.sides, totals, strict=True)]
                pure = [
                    side.shares(it * (it > _RARELY))
                    for side, it in zip(form.sides, average, strict=True)
                ]
                for found in (average, pure):
                    low, high = form.bounds(found)
                    best, least_gap = (
                        (found, high - low) if high - low < least_gap else (best, least_gap)
                    )
                if least_gap <= close_enough or monotonic() > deadline:
                    break
                watch(turn / iterations)
    except KeyboardInterrupt:
        summary.is_interrupted = True
    return best
