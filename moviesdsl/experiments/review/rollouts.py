"""Plays on from forks, on every core. Nothing depends on how many cores there are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.engine.core.module import Memory
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.playouts import Playouts
from moviesdsl.experiments.review.moments import Fork
from moviesdsl.experiments.review.stand_ins import StandIns
from moviesdsl.players.pool import Pool

_MISFITS_BEFORE_GIVING_UP = 40  # if no sample has fitted
_COST_OF_A_MISFIT = 20  # in Python; it takes as long natively


class Job(NamedTuple):
    """Forks to be played on from, all on the same samples and the same dice."""

    forks: list[Fork]
    seed: int
    allowance: float  # for all of them, in the units of `Memory.SPENT`
    most: int  # samples
    group: int | None = None  # of stand-ins


@dataclass
class Played:
    shares: list[list[list[int]]]  # of the win: for each fork, for each seat, for each sample
    games: int = 0
    cut_short: int = 0
    spent: int = 0


class RolloutPool:
    def __init__(self, playouts: Playouts, seats: int, stand_ins: StandIns, jobs: int) -> None:
        self.speed, self.seats, self._stand_ins = playouts.speed, seats, stand_ins
        engines = [playouts]
        with suppress(DoesNotFit):  # there may be no memory for more
            for _ in range(jobs - 1 if self.speed > 1 else 0):
                engines.append(playouts.twin())
        self._pool, self._loading = Pool(engines), Lock()
        self.horizon = limits.TURNS
        self.games = self.cut_short = 0
        self.after_each: Callable[[Job], None] = lambda _: None

    def close(self) -> None:
        self._pool.close()

    def play(self, jobs: Iterable[Job]) -> Iterator[Played]:
        jobs = list(jobs)
        if any(job.forks[0].knowledge.needs_stand_ins for job in jobs):
            self._stand_ins.at(1, None)  # they are played here, where Ctrl-C is heard
        for job, played in zip(jobs, self._pool.map(self._run, jobs), strict=True):
            self.games += played.games
            self.cut_short += played.cut_short
            self.after_each(job)
            yield played

    def _run(self, playouts: Playouts, job: Job) -> Played:
        played = Played([])
        most, allowance = min(job.most, (Memory.SIZE - Memory.SHARES) // self.seats), job.allowance
        found: list[dict[int, list[int]]] = []
        for fork in job.forks:
            # The first sets the number of samples, unless another costs far more.
            share = allowance / len(job.forks) * (2 if found else 1)
            found.append(self._samples(playouts, fork, job._replace(most=most), share, played))
            most = max(found[-1], default=0) + 1
        shared = [sample for sample in found[0] if all(sample in each for each in found[1:])]
        played.shares = [
            [[each[sample][seat] for sample in shared] for seat in range(self.seats)]
            for each in found
        ]
        return played

    def _samples(
        self, playouts: Playouts, fork: Fork, job: Job, allowance: float, played: Played
    ) -> dict[int, list[int]]:
        """Each seat's share in each sample, but for those that do not lead to this fork."""
        knowledge, events = fork
        found: dict[int, list[int]] = {}
        stand_ins = (
            self._stand_ins.at(knowledge.start.turn, job.group) if knowledge.needs_stand_ins else []
        )
        try:
            with self._loading:
                last = [event.value for event in events[-1:]]
                playouts.load(knowledge.start, knowledge.fields(events, last, [False], stand_ins))
        except DoesNotFit:
            return found
        tried = spent = 0
        while tried < job.most and not self._pool.stop.is_set():
            bounds = job.most - tried, self.horizon - 1, int(allowance)
            is_whole = playouts.run(job.seed + tried, *bounds)
            spent, done = playouts.recall(Memory.SPENT, 2)
            shares = playouts.recall(Memory.SHARES, done * self.seats)
            for number in range(done):
                found[tried + number] = shares[number * self.seats : (number + 1) * self.seats]
            tried += done + 1
            allowance -= _COST_OF_A_MISFIT * self.speed
            if is_whole or (spent >= allowance if found else tried >= _MISFITS_BEFORE_GIVING_UP):
                break
        played.games += len(found)
        played.cut_short += playouts.recall(Memory.CUT_SHORT, 1)[0]
        played.spent += spent
        return found
