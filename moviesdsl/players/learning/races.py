"""Tries policies against one another on the same seeds, to find which is better."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, log, log2, sqrt

import numpy as np

from moviesdsl.engine.core.policy_vm import WHOLE_WIN, Count
from moviesdsl.players.learning.game_pool import TRAPPED, GamePool, Job, Numbers, Played
from moviesdsl.players.learning.policy import Policy, length

_THINNING = 2.5  # of the field, at each stage
_USUAL_GAIN = 0.04  # a noisy figure much larger than this is discounted
_LOOKS = 4
# Slow lines would use up the games of all that comes after them.
_PRICE_OF_TWICE_AS_SLOW, _SLOWEST = 0.01, 4
_GAMES_IN_A_HEAT = 8


@dataclass
class Entry:
    """What a policy has gained on another, in shares of a win."""

    policy: Policy
    price_of_length: float
    games: int = 0
    changed: int = 0
    total: float = 0.0
    squares: float = 0.0
    steps: int = 0
    steps_of_base: int = 0
    has_failed: bool = False
    counts: Numbers | None = None

    def add(self, base: Played, own: Played) -> None:
        # Where the rules are too much for the engine now and then, that is no one's doing.
        is_trapped, was_trapped = own.rows == TRAPPED, base.rows == TRAPPED
        self.has_failed |= bool(is_trapped.sum() > 3 * was_trapped.sum())
        gains = (own.rows - base.rows)[~is_trapped & ~was_trapped]
        self.games += len(gains)
        self.steps, self.steps_of_base = self.steps + own.steps, self.steps_of_base + base.steps
        self.changed += int(np.count_nonzero(gains))
        self.total += int(gains.sum()) / WHOLE_WIN
        self.squares += int((gains * gains).sum()) / WHOLE_WIN**2
        self.counts = own.counts if self.counts is None else self.counts + own.counts

    @property
    def slowness(self) -> float:
        return self.steps / self.steps_of_base if self.steps_of_base else 1.0

    @property
    def price(self) -> float:
        """What it must gain to be worth having."""
        return self.price_of_length + _PRICE_OF_TWICE_AS_SLOW * log2(max(1, self.slowness / 1.5))

    @property
    def gain(self) -> float:
        return self.total / max(1, self.games)

    @property
    def error(self) -> float:
        games = max(1, self.games)
        return sqrt(max(0.0, self.squares + 0.25 - self.total**2 / games)) / games

    @property
    def promise(self) -> float:
        return self.gain / (1 + (self.error / _USUAL_GAIN) ** 2) - self.price

    def has_answered(self, question: int) -> bool:
        return self.counts is not None and self.counts[question, Count.BY_A_LINE] > 0


def entry(base: Policy, policy: Policy, price: float) -> Entry:
    longer = sum(map(length, policy.lines)) - sum(map(length, base.lines))
    return Entry(policy, price * longer)


def play(pool: GamePool, base: Policy, field: list[Entry], games: float) -> None:
    seeds = pool.seeds(games)
    first, *others = pool.play(*(Job(each, seeds) for each in [base, *(e.policy for e in field)]))
    for each, played in zip(field, others, strict=True):
        each.add(first, played)


def race(pool: GamePool, base: Policy, entries: list[Entry], games: float) -> list[Entry]:
    """From the best down. Each stage has as many games, and drops most of the field."""
    play(pool, base, entries, min(_GAMES_IN_A_HEAT, games / 10 / (len(entries) + 1)))
    field = [each for each in entries if each.slowness < _SLOWEST and not each.has_failed]
    dropped = list[Entry]()
    stages = max(1, ceil(log(max(1, len(field)) / 1.2, _THINNING)))
    for _ in range(stages if field else 0):
        play(pool, base, field, games / stages / (1 + sum(max(1, e.slowness) for e in field)))
        field = [each for each in field if not each.has_failed]
        # One that changes nothing would otherwise outlast those that are merely unlucky.
        is_lively = max((each.changed for each in field), default=0) >= 8
        field.sort(
            key=lambda each: (is_lively and not each.changed and each.price >= 0, -each.promise)
        )
        kept = max(2, ceil(len(field) / _THINNING))
        field, dropped = field[:kept], field[kept:] + dropped
        if not field:
            break
    return field + dropped


def is_better(pool: GamePool, base: Policy, entry: Entry, games: float, sureness: float) -> bool:
    """On fresh seeds, and by so many standard errors. It stops early where the answer is plain."""
    for _ in range(_LOOKS):
        play(pool, base, [entry], games / _LOOKS / 2)
        margin = (entry.gain - entry.price) / entry.error
        if entry.has_failed or margin < -1 or margin > sureness + 1.5:
            break
    return not entry.has_failed and margin > sureness


def is_harmless(pool: GamePool, base: Policy, entry: Entry, games: float) -> bool:
    """Whether a shorter policy does as well as far as can be told, given what it saves."""
    for _ in range(_LOOKS):
        play(pool, base, [entry], games / _LOOKS / 2)
        margin = (entry.gain - entry.price) / entry.error
        if entry.has_failed or abs(margin) > 3:
            break
    return not entry.has_failed and margin > -0.5
