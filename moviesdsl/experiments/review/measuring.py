"""Finds the few moments that mattered among many that only seem to.

The best-looking of hundreds of noisy figures is mostly noise. So screening only makes a shortlist,
and every figure that is reported comes from fresh samples.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, log
from operator import sub
from random import Random
from typing import NamedTuple

from moviesdsl.common.statistics import DOUBT, Differences, Sums
from moviesdsl.engine.core.stepping import WHOLE_REWARD
from moviesdsl.experiments.review.moments import Decision, Fork, Throw
from moviesdsl.experiments.review.results import Measured
from moviesdsl.experiments.review.rollouts import GROUPS, Job, Played, RolloutPool

# More samples than these would not change what is said.
_MOST_FOR_A_CHANCE, _MOST_IN_A_ROUND, _MOST_TO_CONFIRM = 4_000, 400, 8_000
_DROPPED_TO = 3  # each round keeps about one in so many
_SEEDS_APART = 2**17


@dataclass(eq=False)
class Claim:
    """That a seat is better off at one fork of a moment than at its first."""

    moment: Decision | Throw
    fork: int
    seat: int
    sign: int = 1  # or worse off, if this is -1
    screened: Sums = field(default_factory=lambda: Sums(unit=WHOLE_REWARD))

    @property
    def promise(self) -> float:
        return self.sign * (self.screened.mean or 0)

    @property
    def subjects(self) -> set[Hashable]:
        """Claims that share one say the same thing. A chance to speak up comes again and again."""
        moment = self.moment
        if isinstance(moment, Throw) or not moment.is_pass:
            return {moment}
        return {(moment.question, moment.turn), (moment.question, moment.answers[self.fork])}


class Finding(NamedTuple):
    claim: Claim
    change: Measured
    before: list[float]  # each seat's chance at the first fork
    after: list[float]


class Measurer:
    def __init__(self, pool: RolloutPool, seed: int) -> None:
        self.pool, self._seed = pool, seed

    def _seeds(self, fork: Fork, purpose: str) -> int:
        """The first of many, which rests on the moment alone."""
        moment = f"{self._seed} {purpose} {fork.standpoint.number} {fork.standpoint.events}"
        return Random(moment).getrandbits(39)

    def _in_groups(
        self, each: Sequence[list[Fork]], purpose: str, allowance: float, most: int, parts: int
    ) -> list[list[Played]]:
        jobs = []
        for forks in each:
            count = GROUPS if forks[0].standpoint.is_from_few else parts
            seed, share = self._seeds(forks[0], purpose), allowance / len(each) / count
            jobs.append(
                [Job(forks, seed + n * _SEEDS_APART, share, most // count, n) for n in range(count)]
            )
        played = self.pool.play(job for group in jobs for job in group)
        return [[next(played) for _ in group] for group in jobs]

    def chances(self, forks: list[Fork], allowance: float) -> list[list[Measured] | None]:
        """For each fork, each seat's; None if it could not be played on from."""
        found: list[list[Measured] | None] = []
        played = self._in_groups([[f] for f in forks], "chance", allowance, _MOST_FOR_A_CHANCE, 1)
        for fork, groups in zip(forks, played, strict=True):
            seats = []
            for seat in range(self.pool.seats):
                shares = [group.shares[0][seat] for group in groups]
                sums = Sums.of([share for group in shares for share in group], WHOLE_REWARD)
                if estimate := _estimate(sums, sums.wilson(), fork, shares, DOUBT):
                    low, high = estimate.bounds
                    seats.append(replace(estimate, interval=[max(0.0, low), min(1.0, high)]))
            found.append(seats or None)
        return found

    def shortlist(
        self, claims: list[Claim], allowance: float, keep: int, rivals: Callable[[Claim], Hashable]
    ) -> list[Claim]:
        """By successive halving: the likeliest `keep` among each set of rivals."""
        sets: dict[Hashable, list[Claim]] = {}
        for claim in claims:
            sets.setdefault(rivals(claim), []).append(claim)
        rounds = rounds_for(max(map(len, sets.values()), default=0), keep)
        for number in range(rounds):
            self._screen([c for each in sets.values() for c in each], allowance / rounds, number)
            for each in sets.values():
                each.sort(key=lambda claim: -claim.promise)
                left = rounds - number - 1
                wanted = ceil(keep * (len(each) / keep) ** (left / (left + 1)))
                each[:] = spread(each, wanted, keep)
        return [claim for each in sets.values() for claim in each if claim.promise > 0]

    def _screen(self, claims: list[Claim], allowance: float, number: int) -> None:
        tried: dict[Decision | Throw, list[int]] = {}
        for claim in claims:
            places = tried.setdefault(claim.moment, [0])
            if claim.fork not in places:
                places.append(claim.fork)
        share = allowance / sum(map(len, tried.values()))
        jobs = [
            Job(
                [moment.forks[place] for place in places],
                self._seeds(moment.forks[0], f"screen {number}"),
                share * len(places),
                _MOST_IN_A_ROUND * (number + 1),
            )
            for moment, places in tried.items()
        ]
        played = dict(zip(tried, self.pool.play(jobs), strict=True))
        for claim in claims:
            place = tried[claim.moment].index(claim.fork)
            claim.screened.merge(Sums.of(_gains(played[claim.moment], place, claim.seat)))

    def confirmed(self, claims: list[Claim], allowance: float) -> list[Finding]:
        """Those that hold on fresh samples, allowing for how many are tested. Greatest first."""
        pairs = [[claim.moment.forks[0], claim.moment.forks[claim.fork]] for claim in claims]
        played, found = self._in_groups(pairs, "confirm", allowance, _MOST_TO_CONFIRM, 4), []
        for claim, pair, groups in zip(claims, pairs, played, strict=True):
            gains, doubt = [_gains(group, 1, claim.seat) for group in groups], DOUBT / len(claims)
            sums = Differences.of([gain for each in gains for gain in each], WHOLE_REWARD, True)
            change = _estimate(sums, sums.interval(doubt), pair[0], gains, doubt)
            if change and all(claim.sign * end > 0 for end in change.bounds):
                before, after = (
                    [
                        sum(sum(group.shares[fork][seat]) for group in groups)
                        / (sums.count * WHOLE_REWARD)
                        for seat in range(self.pool.seats)
                    ]
                    for fork in (0, 1)
                )
                found.append(Finding(claim, change, before, after))
        return sorted(found, key=lambda finding: -abs(finding.change.mean))


def rounds_for(claims: int, keep: int) -> int:
    return max(1, ceil(log(claims / keep, _DROPPED_TO))) if claims else 0


def spread(ranked: list[Claim], wanted: int, keep: int) -> list[Claim]:
    """The best of them, without letting one moment's many claims crowd out the other moments."""
    best, taken = [], set[Hashable]()
    for claim in ranked:
        if taken.isdisjoint(claim.subjects):
            best.append(claim)
            taken |= claim.subjects
    if wanted <= keep:
        return best[:wanted]
    return list(dict.fromkeys([*best[: max(wanted // 2, keep)], *ranked]))[:wanted]


def _gains(played: Played, fork: int, seat: int) -> list[int]:
    return list(map(sub, played.shares[fork][seat], played.shares[0][seat]))


def _estimate(
    sums: Sums, interval: list[float] | None, fork: Fork, groups: list[list[int]], doubt: float
) -> Measured | None:
    """With only a few particles, the interval also allows for how far their groups disagree."""
    if sums.mean is None or interval is None:
        return None
    if fork.standpoint.is_from_few:
        means = Sums.of([sum(each) // len(each) for each in groups if each], WHOLE_REWARD)
        if not (between := means.interval(doubt)):
            return None
        interval = [max(-1.0, min(interval[0], between[0])), min(1.0, max(interval[1], between[1]))]
    return Measured(sums.mean, interval, sums.count)
