"""For each shape of answer, the simple ways to find one, and the small changes to a way."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, product
from random import Random
from typing import TypeVar

import numpy as np

from moviesdsl.common.kinds import MONEY, YES_NO
from moviesdsl.engine.core.policy_vm import MOST_TERMS, Style
from moviesdsl.language.checker.typed import Const
from moviesdsl.players.learning.policy import ALL, Part, Test
from moviesdsl.players.learning.profile import Profile
from moviesdsl.players.learning.round_numbers import nearest, percent, stepped

MOST_PLAIN = _MOST_PAIRED = 6  # more would crowd the other moves out of a small race
_MOST_LEVELS = 12  # steps in a range, if each is to be tried
_FILTERS = 4  # cuts of a feature to try at first; adjustments find those in between
# The rest only steer the search, and play decides. They mix small steps, which refine a move,
# with large ones, which get out of a rut.
_AFRESH = 0.15  # the chance that a change starts again from a simple move
_FACTORS = (0.3, 0.5, 0.7, 0.85, 1.2, 1.5, 2, 3)  # to scale an amount or a weight by
_LEVELS = (0.1, 0.3, 0.03, 0.5, 0.75, 0.2, 0.01)  # of a range, whose top is seldom a good bid
_SECOND_WEIGHTS = (0.1, 0.3, 1, 3)  # of a new term in a rank, beside the first
_SIZES_IN_OTHER_TERMS = (0.7, 1, 1, 1.4)  # of an amount, as it goes by another feature
_PERCENTAGES = (50, 75, 100, 125, 150, 200)  # of a feature, as a person would put a price
_SHIFTS, _TRANSFERS = (0.1, 0.3, 0.6), (0.02, 0.05, 0.1, 0.2)  # of an amount, and of a range
_NUMBERS_TO_PICK = (1, 1, 2, 3, 4, 5, ALL)
# A draw from 0 to 1 picks the first sort of change that it is below and that can be made.
_MOVE_FILTER, _NEW_FILTER, _REWEIGH, _ADD_TO_RANK = 0.15, 0.3, 0.6, 0.85
_SCALE, _REBASE, _PERCENTAGE, _SHIFT = 0.4, 0.55, 0.7, 0.85
_RECOUNT, _CHANGE_ALL, _BY_A_FEATURE = 0.25, 0.2, 0.5  # each has a draw of its own
_Item = TypeVar("_Item")


class BlankMutations:
    """The ways to fill one blank. For text, and for what the rules fill in, there are none."""

    def __init__(self, profile: Profile, place: int, random: Random) -> None:
        self.profile, self.place, self.random = profile, place, random
        self.topic, self.piece = profile.topic, profile.topic.pieces[place]
        self.features = profile.of_piece[place]
        self.named = [feature for feature in self.piece.named if profile.usual_spread(feature)]

    @property
    def openness(self) -> float:
        """How often there is anything to choose."""
        return 0.0

    def least(self) -> Part:
        return Part()

    def plain(self) -> list[Part]:
        return []

    def _by_a_feature(self) -> Iterator[Part]:
        return iter(())

    def _changed(self, part: Part) -> Part:
        return self.any()

    @cached_property
    def simple(self) -> list[Part]:
        plain, others = self.plain(), list(self._by_a_feature())
        return list(dict.fromkeys(plain + others if len(plain) <= MOST_PLAIN else others + plain))

    def any(self) -> Part:
        return self._early(self.simple or [self.least()])

    def changed(self, part: Part) -> Part:
        is_afresh = part.style is not Style.WORKED_OUT or self.random.random() < _AFRESH
        return self.any() if is_afresh else self._changed(part)

    def _early(self, items: list[_Item]) -> _Item:
        """Picks by chance, with a liking for the first, which are the plainest."""
        return items[int(len(items) * self.random.random() ** 2)]

    def _sign(self) -> int:
        return self.random.choice((-1, 1))

    def _is_condition(self, feature: int) -> bool:
        return self.topic.features[feature].kind == YES_NO

    def _typical(self, name: str) -> int:
        return int(np.median(self.profile.sampled(self.place, name)))


class _YesOrNo(BlankMutations):
    openness = 1.0

    def plain(self) -> list[Part]:
        return [Part(1), Part(0)]


def _named(feature: int) -> Part:
    return Part(tests=(Test(feature, 1),), style=Style.NAMED)


class _One(BlankMutations):
    _fewest_to_choose_from = 2

    @property
    def openness(self) -> float:
        has_choice = self.profile.sampled(self.place, "options") >= self._fewest_to_choose_from
        return float(has_choice.mean()) if "among" in self.piece.limits else 0.0

    @property
    def _can_filter(self) -> bool:
        """A form has no way to go on from a blank with nothing in it."""
        return not self.topic.is_form

    def plain(self) -> list[Part]:
        return [*map(_named, self.named)]

    def least(self) -> Part:
        at_hand = filter(self.profile.always_holds_of_one, self.piece.named)
        return next(map(_named, at_hand), Part())

    def _ranked(self, size: int) -> Iterator[Part]:
        for feature in self.features:
            if not self._is_condition(feature):
                yield from (Part(size, ((feature, sign),)) for sign in (100, -100))

    def _filters(self, feature: int) -> list[Test]:
        rungs = self.profile.ladders[feature]
        rungs = rungs[len(rungs) // (2 * _FILTERS) :: max(1, len(rungs) // _FILTERS)]
        return [
            test
            for rung in rungs
            for test in (Test(feature, rung), Test(feature, highest=rung - 1))
        ]

    def _by_a_feature(self) -> Iterator[Part]:
        for feature in filter(self._is_condition, self.features if self._can_filter else ()):
            yield from (Part(tests=(test,)) for test in self._filters(feature))
        yield from self._ranked(0)
        yield Part()
        # A short form is a list of whole answers, and two of its blanks may count only together.
        conditions = [*filter(self._is_condition, self.features)][:_MOST_PAIRED]
        is_short_form = self.topic.question.record and self._can_filter
        for one, other in combinations(conditions if is_short_form else (), 2):
            for holds, weight in product((Test(one, 1), Test(one, highest=0)), (100, -100)):
                yield Part(0, ((other, weight),), (holds,))

    def _changed(self, part: Part) -> Part:
        features, chance = self.features + self.named[:MOST_PLAIN], self.random.random()
        if not features:
            return self.any()
        feature = self._early(features)
        if chance < _NEW_FILTER and self._can_filter:
            feature = part.tests[0].feature if part.tests and chance < _MOVE_FILTER else feature
            return part._replace(
                tests=(self.random.choice(self._filters(feature) or [Test(feature, 1)]),)
            )
        weights: dict[int, float] = dict(part.terms)
        if len(weights) > 1 and chance < _REWEIGH:
            weights[self.random.choice([*weights])] *= self.random.choice(_FACTORS)
        elif weights and chance < _ADD_TO_RANK:
            weights, spread = dict(part.terms[:2]), self.profile.usual_spread
            size = abs(part.terms[0][1]) * spread(part.terms[0][0]) / spread(feature)
            weights[feature] = self._sign() * self.random.choice(_SECOND_WEIGHTS) * (size or 100)
        else:
            weights = {feature: self._sign()}
        least = min(map(abs, weights.values()))  # whole numbers, since a rank is rounded
        terms = tuple(
            (feature, 100 * nearest(weight / least)) for feature, weight in weights.items()
        )
        return part._replace(terms=terms)


class _Several(_One):
    _can_filter, _fewest_to_choose_from = True, 1

    def plain(self) -> list[Part]:
        return [Part(0), Part(ALL)]

    def least(self) -> Part:
        return Part()

    def _by_a_feature(self) -> Iterator[Part]:
        sizes = [self._typical("answer"), 1, int(self.profile.sampled(self.place, "answer").max())]
        for size in dict.fromkeys(filter(None, [1, *sizes] if self.topic.is_form else sizes)):
            yield Part(size)
            yield from self._ranked(size)
        for feature in self.features:
            yield from (Part(ALL, tests=(test,)) for test in self._filters(feature))

    def _changed(self, part: Part) -> Part:
        if not part.constant or self.random.random() < _RECOUNT:
            return part._replace(constant=self.random.choice(_NUMBERS_TO_PICK))
        return super()._changed(part)


class _Number(BlankMutations):
    def __init__(self, profile: Profile, place: int, random: Random) -> None:
        super().__init__(profile, place, random)
        self.lowest, self.highest, self.step = map(self._typical, ("lowest", "highest", "step"))
        self.is_money = MONEY in (self.piece.kind, self.piece.kind.items)

    @property
    def openness(self) -> float:
        return float((self.profile.sampled(self.place, "highest") > self.lowest).mean())

    def _amount(self, constant: int, *terms: tuple[int, int]) -> Part:
        """Makes an amount, kept within whichever of its limits a strategy can write."""
        limits, terms = self.piece.limits, tuple(term for term in terms if term[1])
        lowest = limits["lowest"].value if "lowest" in limits else None
        if not terms and isinstance(lowest, Const) and constant <= self.lowest:
            return Part(self.lowest)
        return Part(
            constant,
            terms,
            is_capped="highest" in limits,
            is_floored=bool(lowest) and (bool(terms) or not isinstance(lowest, Const)),
            is_stepped=bool(lowest) and "step" in limits,
        )

    def least(self) -> Part:
        return self._amount(self.lowest)

    def plain(self) -> list[Part]:
        least, most = self.piece.lowest, self.piece.highest
        return [
            self.least() if least is None else Part(0, ((least, 100),)),
            self._amount(self.highest) if most is None else Part(0, ((most, 100),)),
        ]

    @cached_property
    def _bases(self) -> list[int]:
        """The features that an amount could be a multiple of: those of its own kind first."""
        features = [*self.features, *self.profile.conditions]
        bases = [n for n in features if not self._is_condition(n) and self.profile.usual_size(n)]
        bases.sort(
            key=lambda feature: (self.topic.features[feature].kind == MONEY) != self.is_money
        )
        return bases

    @cached_property
    def _levels(self) -> list[int]:
        span = self.highest - self.lowest
        levels = (nearest(self.lowest + max(self.step, span * share)) for share in _LEVELS)
        is_short = span <= _MOST_LEVELS * self.step
        every = range(self.lowest, self.highest + 1, max(1, self.step)) if is_short else ()
        return list(dict.fromkeys([*levels, *every]))

    def _by_a_feature(self) -> Iterator[Part]:
        yield from map(self._amount, self._levels)
        for feature in self._bases:
            size = self.profile.usual_size(feature)
            is_alike = (self.topic.features[feature].kind == MONEY) == self.is_money
            if is_alike and (feature in self.features or abs(size) <= 2 * abs(self.highest)):
                weights = (50, 125) if feature in self.features else (50, 100)
                yield from (self._amount(0, (feature, n if size > 0 else -n)) for n in weights)

    def _term(self, feature: int, size: float) -> tuple[int, int]:
        """Makes a term that comes to about so much."""
        return feature, percent(size / (self.profile.usual_size(feature) or 1))

    def _changed(self, part: Part) -> Part:
        random, sizes = self.random, (self.profile.usual_size(n) * w / 100 for n, w in part.terms)
        size = abs(part.constant + sum(sizes))
        if not size:
            return self.any()
        chance, factor = random.random(), random.choice(_FACTORS)
        if chance < _SCALE or not self._bases:
            constant = nearest(part.constant * factor)
            if constant == part.constant and not part.terms:
                constant = stepped(constant, 1 if factor > 1 else -1)
            terms = ((feature, percent(weight * factor / 100)) for feature, weight in part.terms)
            return self._amount(constant, *terms)
        feature = self._early(self._bases)
        if chance < _REBASE:
            return self._amount(0, self._term(feature, size * random.choice(_SIZES_IN_OTHER_TERMS)))
        if chance < _PERCENTAGE:
            weight = random.choice(_PERCENTAGES)
            return self._amount(
                0, (feature, weight if self.profile.usual_size(feature) > 0 else -weight)
            )
        if chance < _SHIFT or len(part.terms) > 1:
            shift = self._sign() * max(self.step, size * random.choice(_SHIFTS))
            return self._amount(nearest(part.constant + shift), *part.terms)
        kept = [(other, percent(weight / 200)) for other, weight in part.terms if other != feature]
        return self._amount(nearest(part.constant / 2), *kept, self._term(feature, size / 2))


class _Spread(_Number):
    @property
    def openness(self) -> float:
        return super().openness if "among" in self.piece.limits else 0.0

    def _by_a_feature(self) -> Iterator[Part]:
        keys, legal = self._typical("options") or 1, self.profile.sampled(self.place, "answer")
        favoured = [*self.named, *filter(self._is_condition, self.features)]
        for total in dict.fromkeys([int(legal.max()), self._typical("answer"), int(legal.min())]):
            yield self._amount(total // keys)
            evens = total // keys // 2, total // max(1, keys - 1)
            for rest in dict.fromkeys((max(0, self.lowest), *evens, self.lowest)):
                yield from (self._amount(rest, (n, 100 * (total - rest * keys))) for n in favoured)
            for feature in self.features:
                if not self._is_condition(feature):
                    yield self._amount(0, self._term(feature, total / keys))

    def _changed(self, part: Part) -> Part:
        """Mostly, some is moved from one thing to another, since the total is often fixed."""
        random, weights = self.random, dict(part.terms)
        if not self.named or random.random() < _CHANGE_ALL:
            features = [feature for feature in self.features if feature not in weights]
            if features and len(weights) < 2 and random.random() < _BY_A_FEATURE:
                term = self._term(self._early(features), self._sign() * random.choice(self._levels))
                return self._amount(part.constant, *part.terms, term)
            return self._amount(part.constant + self._sign() * self.step, *part.terms)
        share = random.choice(_TRANSFERS)
        amount = max(self.step, nearest((self.highest - self.lowest) * share))
        pair = random.sample(self.named, min(2, len(self.named)))
        signs = random.choice(((1, -1), (1, -1), (1, -1), (1, 0), (-1, 0)))
        for feature, sign in zip(pair, signs, strict=False):
            weights[feature] = weights.get(feature, 0) + 100 * sign * amount
        changed = self._amount(part.constant, *sorted(weights.items()))
        return changed if len(changed.terms) <= MOST_TERMS else part


_SHAPES = {
    "yes or no": _YesOrNo,
    "one": _One,
    "several": _Several,
    "number": _Number,
    "spread": _Spread,
}


def mutations_for(profile: Profile, place: int, random: Random) -> BlankMutations:
    return _SHAPES.get(profile.topic.pieces[place].style, BlankMutations)(profile, place, random)
