"""A way of playing, as data: for each question, lines that are tried in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.engine.core.policy_vm import Style, Way

NO_LIMIT = limits.NUMBER


class Test(NamedTuple):
    """Holds if the feature is between these, or is one of them."""

    feature: int
    lowest: int = -NO_LIMIT
    highest: int = NO_LIMIT


class Part(NamedTuple):
    """How one piece of an answer is found."""

    constant: int = 0  # a yes or no, an amount to start from, or how many to pick
    terms: tuple[tuple[int, int], ...] = ()  # each a feature, and its weight in hundredths
    tests: tuple[Test, ...] = ()  # at most one, which an option must pass
    style: Style = Style.WORKED_OUT
    is_capped: bool = False
    is_floored: bool = False
    is_stepped: bool = False


USUAL = Part(style=Style.USUAL)
ALL = 10**6  # as a number to pick


class Move(NamedTuple):
    parts: tuple[Part, ...] = ()
    way: Way = Way.BY_PIECES

    @property
    def features(self) -> list[int]:
        return [each[0] for part in self.parts for each in (*part.terms, *part.tests)]

    @property
    def may_be_silent(self) -> bool:
        return any(part.tests or part.style is not Style.WORKED_OUT for part in self.parts)

    def with_part(self, place: int, part: Part) -> Move:
        return Move((*self.parts[:place], part, *self.parts[place + 1 :]))


PASS, BY_CHANCE, FALLBACK = (Move(way=way) for way in (Way.PASS, Way.BY_CHANCE, Way.FALLBACK))


class PolicyLine(NamedTuple):
    move: Move
    tests: tuple[Test, ...] = ()

    @property
    def features(self) -> list[int]:
        return [*self.move.features, *(test.feature for test in self.tests)]


Lines = tuple[PolicyLine, ...]


class Policy(NamedTuple):
    fallback: str  # the strategy that answers where no line does
    lines: tuple[Lines, ...]  # for each question

    @property
    def length(self) -> int:
        return sum(map(length, self.lines))

    def with_lines(self, question: int, lines: Lines) -> Policy:
        return self._replace(lines=(*self.lines[:question], lines, *self.lines[question + 1 :]))


def length(lines: Iterable[PolicyLine]) -> int:
    """Counts what there is to read. The first feature of a move comes free."""
    return sum(1 + len(line.tests) + max(0, len(line.move.features) - 1) for line in lines)


def replaced(lines: Lines, place: int, *new: PolicyLine) -> Lines:
    return (*lines[:place], *new, *lines[place + 1 :])


def merged(tests: Iterable[Test]) -> tuple[Test, ...]:
    by_feature: dict[int, Test] = {}
    for test in tests:
        other = by_feature.get(test.feature, test)
        ends = max(test.lowest, other.lowest), min(test.highest, other.highest)
        by_feature[test.feature] = Test(test.feature, *ends)
    return tuple(sorted(by_feature.values()))


def tidied(lines: Sequence[PolicyLine]) -> Lines:
    """Drops the lines that say nothing more than the others do."""
    kept: list[PolicyLine] = []
    for move, tests in lines:
        line = PolicyLine(move, merged(tests))
        is_hidden = any(other.move == move and {*other.tests} <= {*line.tests} for other in kept)
        if is_hidden or any(test.lowest > test.highest for test in line.tests):
            continue
        while kept and kept[-1].move == move and not line.tests:
            kept.pop()
        kept.append(line)
        if not line.tests and not move.may_be_silent:
            break
    return tuple(kept)


def unlimited(lines: Lines) -> Iterator[Lines]:
    """Gives each way to stop keeping one amount within one of its limits."""
    for place, (move, tests) in enumerate(lines):
        for n, part in enumerate(move.parts):
            freed = (
                part._replace(is_stepped=False),
                part._replace(is_floored=False),
                part._replace(is_capped=False),
            )
            for other in (each for each in freed if each != part):
                yield replaced(lines, place, PolicyLine(move.with_part(n, other), tests))
