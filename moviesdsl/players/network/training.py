"""Trains a network by self-play. One round is played while the last is learned from."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from math import cos, pi

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from moviesdsl.common import limits
from moviesdsl.engine.core.network import Part, Room
from moviesdsl.engine.core.stepping import WHOLE_REWARD
from moviesdsl.engine.machine.primitives import mix
from moviesdsl.engine.machine.thinking import Floats, Mind, Played, Thinker, Weights
from moviesdsl.players.network.encoding import Encoding
from moviesdsl.players.network.experience import Experience, experience
from moviesdsl.players.network.model import Model
from moviesdsl.players.network.skill import Tally
from moviesdsl.players.pool import Pool

_BATCHES, _BUDGET = 4, 1_000_000  # in a round, and in the units of `Counter.SPENT` for each
_FEWEST_ROUNDS, _FEWEST_STEPS = 100, 12  # or a small budget would be spent before it had learned
_LAST_TURN = 1_000
_SIGHTS_FOR_A_GAME = (Room.END - Room.SIGHTS) // 16  # on average
# How many answers a return looks ahead, which is 1 / (1 - λ). News of the end has to travel back
# through the whole game, so a long one needs more.
_LEAST_REACH, _SHORT_GAME, _ANSWERS_FOR_EACH_MORE = 1.43, 45, 8
_MINIBATCH, _ROUNDS_REMEMBERED, _USES = 128, 8, 3  # the last is of each sight, on average
_RATES, _EXPLORING = (2e-3, 2e-5), (0.2, 0.05)  # at first and at last
_WILD, _WILD_ONCE_IN = 0.6, 8  # batches, as people reach positions that good play never would
_REFITS = 0.03, 0.15  # when the inputs are chosen again, as better play meets other positions
_FOR_FITTING, _ROUNDS_FOR_FITTING = 12_000, 8  # sights


class Trainer:
    def __init__(
        self, thinker: Thinker, seats: int, is_alone: bool, strategy: int, tally: Tally, seed: int
    ) -> None:
        self._thinker, self._seats, self._is_alone = thinker, seats, is_alone
        self._seed = (
            tally.games + seed * 2**32
        )  # so that training which is carried on meets other games
        self._strategy, self._random = strategy, np.random.default_rng(self._seed)
        self.model = Model(Encoding([], []), seats, 1.0 if is_alone else None, self._random)
        self._tally, self._rounds, self._keeps = tally, 0, 1.0
        self._memory = deque[tuple[Floats, Floats]](maxlen=_ROUNDS_REMEMBERED)
        self._first_result: object = None
        self._reach, self._most = _LEAST_REACH, limits.NUMBER  # the most games in a batch

    def train(
        self, progress: Callable[[], float], jobs: int, start: Weights | None, games: int | None
    ) -> None:
        """Goes on until `progress` gives 1, which takes about so many `games` if they are counted.

        The places of `start` are this game's, or -1.
        """
        self._most = max(1, games // _FEWEST_ROUNDS // _BATCHES) if games else limits.NUMBER
        with threadpool_limits(1, "blas"), closing(Pool(range(min(jobs, _BATCHES)))) as pool:
            met = self._gathered(pool, start)
            if not met.sights.size:
                return
            self._refit(met, start)
            refits = deque(it for it in _REFITS if it > progress())
            playing = self._play(pool, _EXPLORING[0])
            while (done := progress()) < 1:
                batches, left = [*playing], (1 + cos(pi * done)) / 2
                playing = self._play(pool, _between(_EXPLORING, left))
                met = self._noted(batches, 1 - 1 / self._reach)
                if refits and done > refits[0]:
                    refits.popleft()
                    self._refit(self._gathered(pool, self.model.weights()), self.model.weights())
                self._learn(met, _between(_RATES, left))

    def _play(
        self, pool: Pool[int], explores: float, weights: Weights | None = None
    ) -> Iterator[Played]:
        network = self._thinker.packed(weights or self.model.weights())
        self._rounds += 1

        def play(_: int, job: tuple[int, float]) -> Played:
            seed, its = job
            mind = Mind(network, self._strategy, its / caution, keeps)
            return self._thinker.self_play(mind, (seed, self._most, _BUDGET, _LAST_TURN), pool.stop)

        caution = (self._reach / _LEAST_REACH) ** 0.5  # since exploring cuts a return short
        keeps, first = self._keeps, self._rounds * _BATCHES
        numbers = range(first, first + _BATCHES)
        jobs = [(mix(self._seed, it), explores if it % _WILD_ONCE_IN else _WILD) for it in numbers]
        return pool.map(play, jobs)

    def _gathered(self, pool: Pool[int], weights: Weights | None) -> Experience:
        """Plays enough to see which numbers vary, and how far."""
        usable = weights if weights and min(weights.places, default=0) >= 0 else None
        batches: list[Played] = []
        for _ in range(_ROUNDS_FOR_FITTING):
            batches += (more := [*self._play(pool, _EXPLORING[0], usable)])
            self._keep_fewer(more)
            if sum(int((it.rows[:, Part.SIGHT] > 0).sum()) for it in batches) > _FOR_FITTING:
                break
        return self._noted(batches, 1.0)

    def _keep_fewer(self, batches: list[Played]) -> None:
        """A long game's sights would not fit, and are much alike."""
        each = sum(len(it.sights) for it in batches) / sum(it.begun for it in batches)
        self._keeps = min(1.0, self._keeps * _SIGHTS_FOR_A_GAME / max(1.0, each))

    def _noted(self, batches: list[Played], trace: float) -> Experience:
        met, tally = experience(batches, trace), self._tally
        self._keep_fewer(batches)
        answers = sum(len(it.rows) for it in batches) / sum(it.begun for it in batches)
        self._reach = _LEAST_REACH + max(0, answers - _SHORT_GAME) / _ANSWERS_FOR_EACH_MORE
        for batch in batches:
            tally.games += batch.begun
            tally.played_out += batch.played_out
            tally.ended += batch.ended
        if len(met.results):
            self._first_result = (
                met.results[0] if self._first_result is None else self._first_result
            )
            tally.decided += int((met.results != self._first_result).any(axis=1).sum())
        tally.sights += met.sights.size
        tally.before_chance += met.before_chance
        return met

    def _refit(self, met: Experience, old: Weights | None) -> None:
        encoding = Encoding.fitted(met.sights, len(self._thinker.names))
        unit = float(np.sqrt(np.mean(met.targets**2))) or 1.0 if self._is_alone else None
        self.model = Model(encoding, self._seats, unit, self._random)
        self.model.means[:] = encoding.columns(self._table(met)).mean(axis=0)
        if old:
            self.model.take_over(old, old.places)
        self._memory.clear()

    def _table(self, met: Experience) -> Floats:
        return met.sights.table(self.model.encoding.places, len(self._thinker.names))

    def _learn(self, met: Experience, rate: float) -> None:
        targets = (
            met.targets[:, :1] / self.model.unit if self.model.unit else _as_shares(met.targets)
        )
        self._memory.append((self._table(met), targets.astype(np.float32)))
        table, wanted = (np.concatenate(it) for it in zip(*self._memory, strict=True))
        steps = max(_FEWEST_STEPS, met.sights.size * _USES // _MINIBATCH) if len(table) else 0
        for picked in self._random.integers(max(1, len(table)), size=(steps, _MINIBATCH)):
            self.model.learn(table[picked], wanted[picked], rate)


def _between(ends: tuple[float, float], left: float) -> float:
    return ends[1] + (ends[0] - ends[1]) * left


def _as_shares(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Partners each get the whole win, and when everyone is out no one does."""
    values = values + 1 / WHOLE_REWARD
    shares: NDArray[np.float64] = values / values.sum(axis=1, keepdims=True)
    return shares
