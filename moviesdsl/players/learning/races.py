"""Tries policies against one another on the same seeds, to find which is better."""

from __future__ import annotations

from math import ceil, inf, log, log2

from moviesdsl.common.statistics import Differences
from moviesdsl.engine.core.policy_vm import WHOLE_WIN, Count
from moviesdsl.players.learning.game_pool import TRAPPED, GamePool, Numbers, PolicyGames, PolicyJob
from moviesdsl.players.learning.policy import Policy

PRICE = 0.002  # the share of games that a line, or a test in it, must win to be worth reading
_THINNING = 2.5  # of the field, at each stage
_LAST_FIELD = 1.2  # entries, so that the last stage still has two or three to tell apart
_USUAL_GAIN = 0.04  # a noisy figure much larger than this is discounted
_HALF_A_WIN_SQUARED = 0.25  # as if one game more had changed, or no change yet would look certain
_CHANGES_IF_LIVELY = 8  # games changed by one entry, which show that the question comes up
# Slow lines would use up the games of all that comes after them. A little slower is free.
_PRICE_OF_TWICE_AS_SLOW, _FREE_SLOWNESS, _SLOWEST = 0.01, 1.5, 4
# A first heat only has to find what is slow or fails, so it gets few games and a small share.
_GAMES_IN_A_HEAT, _HEATS_IN_A_RACE = 8, 10
_LOOKS = 4  # at a test, which can stop at each
# Standard errors at which a test stops early: behind, ahead of what is needed, and either way.
_PLAINLY_BEHIND, _PLAINLY_AHEAD, _PLAIN = -1, 1.5, 3
_HARMLESS = -0.5  # standard errors: in doubt, the shorter policy is taken


class Challenger:
    """A policy, and what it has gained on another in shares of a win."""

    def __init__(self, base: Policy, policy: Policy) -> None:
        self.policy, self.price_of_length = policy, PRICE * (policy.length - base.length)
        self.gains = Differences(unit=WHOLE_WIN)
        self.steps = self.steps_of_base = 0
        self.has_failed = False
        self.counts: Numbers | None = None

    def add(self, base: PolicyGames, own: PolicyGames) -> None:
        self.has_failed |= own.fails_more_than(base)
        gains = (own.rows - base.rows)[(own.rows != TRAPPED) & (base.rows != TRAPPED)]
        self.gains.merge(Differences.of(gains.tolist()))
        self.steps, self.steps_of_base = self.steps + own.steps, self.steps_of_base + base.steps
        self.counts = own.counts if self.counts is None else self.counts + own.counts

    @property
    def slowness(self) -> float:
        return self.steps / self.steps_of_base if self.steps_of_base else 1.0

    @property
    def price(self) -> float:
        """What it must gain to be worth having."""
        doublings = log2(max(1, self.slowness / _FREE_SLOWNESS))
        return self.price_of_length + _PRICE_OF_TWICE_AS_SLOW * doublings

    @property
    def gain(self) -> float:
        return self.gains.mean or 0.0

    @property
    def error(self) -> float:
        return self.gains.standard_error(_HALF_A_WIN_SQUARED)

    @property
    def promise(self) -> float:
        return self.gain / (1 + (self.error / _USUAL_GAIN) ** 2) - self.price

    def has_answered(self, question: int) -> bool:
        return self.counts is not None and self.counts[question, Count.BY_A_LINE] > 0


def heat(pool: GamePool, base: Policy, field: list[Challenger], games: float) -> list[Challenger]:
    """Plays them all on the same fresh seeds, and gives those that have made no rule fail."""
    seeds, policies = pool.seeds(games), [base, *(each.policy for each in field)]
    first, *others = pool.play(*(PolicyJob(each, seeds) for each in policies))
    for each, played in zip(field, others, strict=True):
        each.add(first, played)
    return [each for each in field if not each.has_failed]


def race(pool: GamePool, base: Policy, field: list[Challenger], games: float) -> list[Challenger]:
    """Ranks them by successive halving: each stage has as many games, and drops most of them."""
    few = min(_GAMES_IN_A_HEAT, games / _HEATS_IN_A_RACE / (len(field) + 1))
    field = [each for each in heat(pool, base, field, few) if each.slowness < _SLOWEST]
    dropped = list[Challenger]()
    stages = max(1, ceil(log(max(1, len(field)) / _LAST_FIELD, _THINNING)))
    for _ in range(stages):
        if not field:
            break
        cost = 1 + sum(max(1, each.slowness) for each in field)
        field = heat(pool, base, field, games / stages / cost)
        # One that changes nothing would otherwise outlast those that are merely unlucky.
        is_lively = any(each.gains.changed >= _CHANGES_IF_LIVELY for each in field)
        field.sort(
            key=lambda it: (is_lively and not it.gains.changed and it.price >= 0, -it.promise)
        )
        kept = max(2, ceil(len(field) / _THINNING))
        field, dropped = field[:kept], field[kept:] + dropped
    return field + dropped


def _lead(
    pool: GamePool, base: Policy, one: Challenger, games: float, low: float, high: float
) -> float:
    """Measures its gain less its price, in standard errors. It stops early beyond either end."""
    for _ in range(_LOOKS):
        if not heat(pool, base, [one], games / _LOOKS / 2):
            return -inf
        if not low <= (lead := (one.gain - one.price) / one.error) <= high:
            break
    return lead


def is_better(pool: GamePool, base: Policy, one: Challenger, games: float, errors: float) -> bool:
    """Whether it wins on fresh seeds, by so many standard errors."""
    return _lead(pool, base, one, games, _PLAINLY_BEHIND, errors + _PLAINLY_AHEAD) > errors


def is_harmless(pool: GamePool, base: Policy, one: Challenger, games: float) -> bool:
    """Whether a shorter policy does as well as far as can be told, given what it saves."""
    return _lead(pool, base, one, games, -_PLAIN, _PLAIN) > _HARMLESS
