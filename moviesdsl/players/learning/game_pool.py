"""Plays games between policies on every core, and keeps count of what they have cost.

A game depends only on its seed and its policies, so nothing depends on how many cores there are.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moviesdsl.common import limits
from moviesdsl.common.statistics import Sums
from moviesdsl.engine import programs
from moviesdsl.engine.core import policy_vm
from moviesdsl.engine.core.module import MEMORY_SLOTS
from moviesdsl.engine.core.policy_vm import (
    FORKS_IN_A_GAME,
    At,
    Count,
    FeatureState,
    Mode,
    RowAt,
    Style,
)
from moviesdsl.engine.loader import Rules
from moviesdsl.players.learning.namesakes import introduce, translated
from moviesdsl.players.learning.policy import Move, Policy, PolicyLine
from moviesdsl.players.learning.topics import Topic
from moviesdsl.players.pool import Pool

if TYPE_CHECKING:  # it needs wasmtime, whose absence `start_pool` has to be able to report
    from moviesdsl.engine.backends.wasm.instance import Instance

Numbers = NDArray[np.int64]
TRAPPED = -1  # in place of a share of the win
_STEPS_IN_A_JOB = 5_000_000  # so short that the cores finish together
_TRAPS_IF_TO_BLAME = 3  # times as many as another policy has on the same seeds
_MOST_TRAPS = 3  # in one job, for which no feature is to blame
_ROOM, _ROOM_IN_AN_EXAM = MEMORY_SLOTS - At.RESULTS, At.SCRIPTS - At.RESULTS
LONGEST_SCRIPT = MEMORY_SLOTS - At.SCRIPTS - 1


class PolicyJob(NamedTuple):
    policy: Policy
    seeds: range
    mode: Mode = Mode.PLAY
    topic: Topic | None = None  # to fork
    moves: Sequence[Move] = ()
    features: Sequence[int] = ()  # to note
    horizon: int = 0


@dataclass
class PolicyGames:
    rows: Numbers  # the learner's share of each game, or a row for each fork
    counts: Numbers  # a `Count` for each question
    is_unfinished: NDArray[np.bool_]  # for each of those shares, which is then 0
    games: int = 0
    steps: int = 0
    unfinished: int = 0
    longest: int = 0
    faulty: set[int] = field(default_factory=set)  # features that failed

    @property
    def has_result(self) -> NDArray[np.bool_]:
        """Whether each game ended. The search counts the rest as lost; a report leaves them out."""
        found: NDArray[np.bool_] = (self.rows != TRAPPED) & ~self.is_unfinished
        return found

    @property
    def wins(self) -> Sums:
        return Sums.of(self.rows[self.has_result].tolist(), policy_vm.WHOLE_WIN)

    def fails_more_than(self, other: PolicyGames) -> bool:
        """Where the rules are too much for the engine now and then, that is no one's doing."""
        own, others = ((each.rows == TRAPPED).sum() for each in (self, other))
        return bool(own > _TRAPS_IF_TO_BLAME * others)

    def asked(self, team_size: int) -> list[float]:
        """How often one seat is asked each question in a game."""
        return list((self.counts[:, Count.ASKED] / max(1, self.games * team_size)).tolist())

    @classmethod
    def joined(cls, parts: list[PolicyGames]) -> PolicyGames:
        return cls(
            np.concatenate([part.rows for part in parts]),
            np.sum([part.counts for part in parts], axis=0),
            np.concatenate([part.is_unfinished for part in parts]),
            sum(part.games for part in parts),
            sum(part.steps for part in parts),
            sum(part.unfinished for part in parts),
            max(part.longest for part in parts),
            {feature for part in parts for feature in part.faulty},
        )


class GamePool:
    def __init__(
        self, rules: Rules, topics: list[Topic], names: list[str], seed: int, jobs: int
    ) -> None:
        """Compiles the rules with every feature. Raises DoesNotFit."""
        self.topics, self.sides = topics, rules.ruleset.seating.sides(len(names))
        introduce(topics)
        self._native = programs.policy_vm(
            rules.ruleset, rules.language, [t.typed for t in topics], names
        )
        self._pool = Pool(self._native.start() for _ in range(jobs))
        self.next_seed = seed % 2**20 * 2**30
        self.opponents: list[Policy] = []
        self.scripts: Sequence[Numbers] = ()
        self._longest_script = 0
        self.last_turn = limits.TURNS
        self.games = self.steps = 0
        self.steps_per_game = float(_STEPS_IN_A_JOB // 4)  # of late
        self.after_each: Callable[[], None] = lambda: None

    def close(self) -> None:
        self._pool.close()

    @contextmanager
    def examining(self, scripts: Sequence[Numbers]) -> Iterator[None]:
        """Inside, each game is an exam on one of these. Its marks stand for a share of the win."""
        self.scripts, self._longest_script = scripts, max(map(len, scripts)) + 1
        steps_per_game = self.steps_per_game
        try:
            yield
        finally:
            self.scripts, self.steps_per_game = (), steps_per_game

    def seeds(self, games: float) -> range:
        """Takes at least so many unused seeds, which give each side the same number of games."""
        first, sides = self.next_seed, self.sides.equals
        games = min(games, len(self.scripts) * sides) if self.scripts else games
        self.next_seed += max(1, -(-int(games) // sides)) * sides
        return range(first, self.next_seed)

    def play(self, *jobs: PolicyJob) -> list[PolicyGames]:
        waiting = [self._pool.map(self._run, self._split(job)) for job in jobs]
        found, before = [], (self.games, self.steps)
        for results in waiting:
            parts = []
            for part in results:
                parts.append(part)
                self.games += part.games
                self.steps += part.steps
                self.after_each()
            found.append(PolicyGames.joined(parts))
        if self.games > before[0] and jobs[0].mode is Mode.PLAY:
            self.steps_per_game = (self.steps - before[1]) / (self.games - before[0])
        return found

    def table(
        self, policy: Policy, others: Policy, games: float, mode: Mode = Mode.PLAY
    ) -> PolicyGames:
        """Plays a policy with `others` in every other seat, in place of the usual opponents."""
        opponents, self.opponents = self.opponents, [others]
        (played,) = self.play(PolicyJob(policy, self.seeds(games), mode))
        self.opponents = opponents
        return played

    def fair_share(self, policy: Policy, games: float) -> float:
        """A side's wins at a table of these. The house is no equal, so with one it is measured."""
        if not self.sides.house:
            return 1 / self.sides.count
        return self.table(policy, policy, games).wins.mean or 0.0

    def _split(self, job: PolicyJob) -> list[PolicyJob]:
        forks = FORKS_IN_A_GAME if job.topic else 0
        most = min(
            _STEPS_IN_A_JOB / self.steps_per_game / (1 + forks),
            (_ROOM_IN_AN_EXAM if self.scripts else _ROOM) / _width(job) / max(1, forks) - 1,
            LONGEST_SCRIPT / self._longest_script if self.scripts else inf,
        )
        size = max(1, int(min(most, -(-len(job.seeds) // 2))))
        return [job._replace(seeds=job.seeds[n : n + size]) for n in range(0, len(job.seeds), size)]

    def _run(self, engine: tuple[Instance, memoryview], job: PolicyJob) -> PolicyGames:
        instance, memory = engine[0], np.frombuffer(engine[1], np.int64)
        self._load(memory, job)
        faulty, traps, width = set[int](), 0, _width(job)
        while (left := job.seeds[memory[At.DONE] :]) and not self._pool.stop.is_set():
            if instance.run(left[0], len(left), width, stop=self._pool.stop):
                break
            if feature := int(memory[At.FEATURE_IN_HAND]):
                faulty.add(feature - 1)
                memory[[At.FEATURE_STATES + feature - 1, At.FEATURE_IN_HAND]] = FeatureState.OFF, 0
                memory[At.ROW] = memory[At.FIRST_ROW]
                continue
            traps += 1
            lost = len(job.seeds) - memory[At.DONE] if traps >= _MOST_TRAPS else 1
            if not job.topic:
                memory[memory[At.ROW] :][:lost] = TRAPPED
                memory[At.ROW] += lost
            memory[At.DONE] += lost
        rows = memory[At.RESULTS : memory[At.ROW]].copy()
        counts = memory[At.COUNTS :][: len(self.topics) * Count.SIZE].reshape(-1, Count.SIZE)
        games, steps, unfinished, longest = memory[At.GAMES : At.LONGEST + 1].tolist()
        is_unfinished = np.zeros(0, np.bool_) if job.topic else rows == policy_vm.NO_RESULT
        rows = rows.reshape(-1, width) if job.topic else np.where(is_unfinished, 0, rows)
        return PolicyGames(
            rows, counts.copy(), is_unfinished, games, steps, unfinished, longest, faulty
        )

    def _load(self, memory: Numbers, job: PolicyJob) -> None:
        memory[: At.POLICIES] = 0
        table, places = _Table(self.topics), dict[Policy, int]()
        for policy in dict.fromkeys([job.policy, *self.opponents]):
            places[policy] = table.policy(policy, self._native.strategy_numbers[policy.fallback])
        memory[At.MODE], memory[At.LAST_TURN] = job.mode, self.last_turn
        memory[At.HORIZON] = job.horizon
        memory[At.LEARNER], memory[At.ROW] = places[job.policy], At.RESULTS
        memory[At.OPPONENT_COUNT] = len(self.opponents)
        memory[At.OPPONENTS :][: len(self.opponents)] = [places[each] for each in self.opponents]
        memory[At.FORKED_QUESTION] = job.topic.number if job.topic else -1
        if topic := job.topic:
            moves = [table.line(topic, PolicyLine(move), 0) for move in job.moves]
            memory[At.MOVES :][: len(moves)] = moves
            memory[At.MOVE_COUNT] = len(moves) or FORKS_IN_A_GAME + 1
            for feature in job.features:
                needs_usual = feature in topic.needing_usual
                memory[At.FEATURE_STATES + feature] = (
                    FeatureState.NEEDS_USUAL if needs_usual else FeatureState.ON
                )
        memory[At.POLICIES : At.LEADS][: len(table.numbers)] = table.numbers
        if self.scripts:
            self._load_scripts(memory, job.seeds)

    def _load_scripts(self, memory: Numbers, seeds: range) -> None:
        memory[At.IS_EXAM], memory[At.SCRIPT_OF_SEED] = 1, At.SCRIPTS - seeds[0]
        free, places = At.SCRIPTS + len(seeds), dict[int, int]()
        for offset, seed in enumerate(seeds):
            if (number := seed // self.sides.equals % len(self.scripts)) not in places:
                places[number], script = free, self.scripts[number]
                memory[free:][: len(script)] = script
                free += len(script)
            memory[At.SCRIPTS + offset] = places[number]


def _width(job: PolicyJob) -> int:
    if not job.topic:
        return 1
    return RowAt.FEATURES + (
        job.topic.conditions if job.mode is Mode.FORK else job.topic.sample_size
    )


class _Table:
    """Policies as `engine/core/policy_vm.py` lays them out."""

    def __init__(self, topics: list[Topic]) -> None:
        self.topics, self.numbers = topics, list[int]()
        self._lines: dict[tuple[int, PolicyLine, int], int] = {}

    def _add(self, numbers: list[int]) -> int:
        self.numbers += numbers
        return At.POLICIES + len(self.numbers) - len(numbers)

    def policy(self, policy: Policy, fallback: int) -> int:
        firsts = []
        for topic in self.topics:
            first = 0
            for source in reversed(topic.namesakes):
                for line in reversed(policy.lines[source.number]):
                    first = self.line(topic, translated(line, source, topic), first)
            firsts.append(first)
        return self._add([fallback, *firsts])

    def line(self, topic: Topic, line: PolicyLine, following: int) -> int:
        if (key := (topic.number, line, following)) not in self._lines:
            move, tests = line
            needs_usual = any(part.style is Style.USUAL for part in move.parts)
            needs_usual |= not topic.needing_usual.isdisjoint(line.features)
            numbers = [following, move.way, needs_usual, len(tests)]
            numbers += _flat(tests, policy_vm.TestAt.SIZE * policy_vm.MOST_TESTS)
            for part in move.parts:
                limited = part.is_capped, part.is_floored, part.is_stepped
                numbers += [part.style, part.constant, *limited, len(part.tests), len(part.terms)]
                numbers += _flat(part.tests, policy_vm.TestAt.SIZE)
                numbers += _flat(part.terms, 2 * policy_vm.MOST_TERMS)
            self._lines[key] = self._add(numbers)
        return self._lines[key]


def _flat(groups: Sequence[tuple[int, ...]], size: int) -> list[int]:
    numbers = [number for group in groups for number in group]
    assert len(numbers) <= size
    return numbers + [0] * (size - len(numbers))
