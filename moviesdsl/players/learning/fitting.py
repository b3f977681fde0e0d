"""Lines that forked games speak for. They are only proposals: it is play that decides.

A fork shows what one other answer gained, at one question. Summed over the forks at which some
lines would have given that answer, this estimates what those lines would gain in a whole game.
The gain is in wins, which is right but noisy, or in score a little later, which is sharp but may
mislead.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.core.policy_vm import (
    MOST_TESTS,
    UNKNOWN_FEATURE,
    WHOLE_WEIGHT,
    WHOLE_WIN,
    RowAt,
)
from moviesdsl.players.learning.game_pool import Numbers
from moviesdsl.players.learning.policy import (
    FALLBACK,
    Lines,
    Move,
    PolicyLine,
    Test,
    length,
    merged,
    replaced,
    tidied,
)
from moviesdsl.players.learning.profile import MOST_RUNGS, ladder

Gains = NDArray[np.float64]
Flags = NDArray[np.bool_]
MOST_LINES = 5  # for one question: a person could not keep more in mind
_BINS = MOST_RUNGS + 2  # the last is for a feature that could not be seen
_DOUBT = 1.0  # standard errors taken off each estimate
_PREFERENCE = 0.1  # the share of its gain that the least plain feature loses
_BEAM = 2  # features tried for each test, since the best may be a fluke
_WORTH_OF_SCORE = 0.5  # in wins, of all the gains and losses in score together


class Survey(NamedTuple):
    moves: list[Move]
    rows: Numbers
    games: int  # that were forked
    horizon: int  # if not 0, its gains are in score, so many turns on


class Fitting:
    def __init__(
        self, surveys: Sequence[Survey], moves: list[Move], features: list[int], price: float
    ) -> None:
        """Each survey has all these moves. `price` is what a line or a test must be worth."""
        self.moves, self.features, self.price = moves, features, price
        rows = np.concatenate([survey.rows for survey in surveys])
        whole = WHOLE_WIN * WHOLE_WEIGHT * sum(survey.games for survey in surveys)
        gains = rows[:, RowAt.GAIN] / whole * rows[:, RowAt.WEIGHT]
        if surveys[0].horizon:
            gains *= _WORTH_OF_SCORE / np.abs(gains).sum()
        self.values = rows[:, RowAt.FEATURES :]
        self.gains = {move: gains * _flags(surveys, move, RowAt.TAKEN) for move in moves}
        self.speaks = {move: ~_flags(surveys, move, RowAt.SILENT) for move in moves}
        self.ladders: dict[int, list[int]] = {}
        self._bins = np.empty((len(rows), len(features)), np.intp)
        for place, feature in enumerate(features):
            column = self.values[:, feature]
            self.ladders[feature] = rungs = ladder(column[column != UNKNOWN_FEATURE])
            bins = np.searchsorted(rungs, column, "right")
            bins[column == UNKNOWN_FEATURE] = _BINS - 1
            self._bins[:, place] = bins + place * _BINS
        self._is_rung = np.arange(MOST_RUNGS) < np.array([[len(self.ladders[c])] for c in features])
        self._plainness = 1 - _PREFERENCE * np.arange(len(features))[:, None] / len(features)

    def _passing(self, tests: Sequence[Test]) -> Flags:
        passing = np.ones(len(self.values), bool)
        for feature, lowest, highest in tests:
            passing &= (self.values[:, feature] >= lowest) & (self.values[:, feature] <= highest)
        return passing

    def _applying(self, line: PolicyLine) -> Flags:
        return self._passing(line.tests) & self.speaks[line.move]

    def _gains_of(self, lines: Sequence[PolicyLine]) -> Gains:
        gains: Gains = self.gains[FALLBACK]
        for line in reversed(lines):
            gains = np.where(self._applying(line), self.gains[line.move], gains)
        return gains

    def _best_tests(self, gains: Gains, tests: tuple[Test, ...], by_contrast: bool) -> list[Test]:
        """Finds the best tests to add. By contrast, one is judged by what a second might find."""
        kept = np.flatnonzero((gains != 0) & self._passing(tests))
        bins, size = self._bins[kept].ravel(), len(self.features) * _BINS
        sides = []
        for weights in (gains[kept], gains[kept] ** 2):
            sums = np.bincount(bins, np.repeat(weights, len(self.features)), size)
            below = sums.reshape(-1, _BINS)[:, :-1].cumsum(axis=1)
            sides.append(np.stack([below[:, -1:] - below[:, :-1], below[:, :-1]]))
        totals, squares = sides[0], np.maximum(sides[1], 0)
        if by_contrast:
            totals = totals - gains[kept].sum() * squares / ((gains[kept] ** 2).sum() or 1)
        scores = totals - _DOUBT * np.sqrt(squares)
        scores = np.where(self._is_rung, np.minimum(scores, scores * self._plainness), -np.inf)
        by_feature = scores.transpose(1, 0, 2).reshape(len(self.features), -1)
        found = []
        for place in np.argsort(-by_feature.max(axis=1), kind="stable")[:_BEAM].tolist():
            is_below, rung = divmod(int(by_feature[place].argmax()), MOST_RUNGS)
            if rungs := self.ladders[feature := self.features[place]]:
                cut = rungs[rung]
                found.append(Test(feature, highest=cut - 1) if is_below else Test(feature, cut))
        return found

    def _with_line(self, lines: Lines, place: int, line: PolicyLine) -> Iterator[Lines]:
        """Puts the line there as it is, and with up to two more tests."""
        reaching = self.speaks[line.move].copy()
        for earlier in lines[:place]:
            reaching &= ~self._applying(earlier)
        gains = (self.gains[line.move] - self._gains_of(lines[place:])) * reaching
        ways = [line.tests]
        if len(line.tests) < MOST_TESTS:
            ways += [(*line.tests, test) for test in self._best_tests(gains, line.tests, False)]
        if not line.tests:
            for first in dict.fromkeys([*ways[1:2], *zip(self._best_tests(gains, (), True))]):
                ways += [(*first, test) for test in self._best_tests(gains, first, False)[:1]]
        for tests in ways:
            yield tidied([*lines[:place], PolicyLine(line.move, merged(tests)), *lines[place:]])

    def _near(self, lines: Lines) -> Iterator[Lines]:
        places = {0, len(lines) - (bool(lines) and not lines[-1].tests)}
        for move in self.moves if len(lines) < MOST_LINES else ():
            for place in places if move != FALLBACK else ():
                yield from self._with_line(lines, place, PolicyLine(move))
        for place, (move, tests) in enumerate(lines):
            rest = replaced(lines, place)
            fewer = [tuple(other for other in tests if other != test) for test in tests]
            for kept in dict.fromkeys([tests, *fewer, ()]):
                yield from self._with_line(rest, place, PolicyLine(move, kept))

    def proposals(self, lines: Lines, most: int) -> list[Lines]:
        """Finds the lines of each length that are likeliest to do better than these."""
        present, scores = self._gains_of(lines), dict[Lines, float]()

        def weigh(others: Iterator[Lines]) -> Lines:
            found = list(dict.fromkeys(others))
            for other in found:
                gains = self._gains_of(other) - present
                doubt = _DOUBT * float(np.sqrt((gains**2).sum()))
                scores[other] = gains.sum() - doubt - self.price * (length(other) - length(lines))
            return max(found, key=scores.__getitem__, default=lines)

        weigh(self._near(weigh(self._near(lines))))
        if lines:
            weigh(self._near(weigh(self._near(()))))
        habits = [(PolicyLine(move),) for move in self.moves if move != FALLBACK]
        weigh(self._near(weigh(iter(habits))))
        ranked = sorted((it for it in scores if it != lines), key=lambda it: -scores[it])
        of_each_length = {length(it): it for it in reversed(ranked)}
        firsts = [it for it in ranked if it in of_each_length.values()][: most // 2]
        return [it for it in dict.fromkeys([*firsts, *ranked]) if scores[it] > -self.price][:most]


def _flags(surveys: Sequence[Survey], move: Move, column: int) -> Flags:
    bits = [survey.rows[:, column] >> survey.moves.index(move) & 1 for survey in surveys]
    return np.concatenate(bits).astype(bool)
