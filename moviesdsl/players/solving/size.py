"""Guesses how many positions a game has, from a few games played at random."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from math import log10
from random import Random
from typing import Any, NamedTuple, Protocol, cast

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.core.graph import Goal
from moviesdsl.engine.core.types import INT
from moviesdsl.engine.machine.positions import Position
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Player, Record, Space
from moviesdsl.engine.machine.walking import Walker
from moviesdsl.players.solving.solution import Summary

_MOST_WORK = 150_000  # numbers, in all the keys that it looks at
_MOST_STEPS, _LONGEST_GAME = 4_000, 1_500


class Walk(Protocol):
    @property
    def mover(self) -> int: ...

    @property
    def ways(self) -> int: ...

    def copy(self) -> Walk: ...

    def step(self, way: int) -> Walk: ...

    def key(self) -> Sequence[int]: ...

    def parts(self) -> Iterable[tuple[Hashable, Hashable]]:
        """Gives each by a name. Any that it leaves out is taken to be absent."""


class ByActions:
    """Answers a part at a time, for a game whose whole answers are too many to list."""

    def __init__(self, position: Position) -> None:
        self._position = position

    @property
    def mover(self) -> int:
        return self._position.mover

    @property
    def ways(self) -> int:
        return len(self._position.actions) or 1

    def key(self) -> Sequence[int]:
        return self._position.key()

    def parts(self) -> Iterable[tuple[Hashable, Hashable]]:
        return enumerate(self.key())

    def copy(self) -> ByActions:
        return ByActions(self._position.clone())

    def step(self, way: int) -> ByActions:
        for action in self._position.actions[way : way + 1]:
            self._position.apply(action)
        return self


class ByAnswers(Walker):
    def parts(self) -> Iterator[tuple[Hashable, Hashable]]:
        """Goes by the state that the rules declare, and by the numbers that they have in hand."""
        for place, holder in enumerate(self.table.holders):
            for field in holder.fields:
                if field in self.lister.relevant:
                    yield from _parts_of((place, field), getattr(holder, field.attribute))
        in_hand = (it for it in self.lister.fields if it.type == INT and it in self.lister.relevant)
        yield "in hand", tuple(map(self.get, in_hand))


def _parts_of(name: Hashable, value: Any) -> Iterator[tuple[Hashable, Hashable]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _parts_of((name, _plain(key)), item)
    elif isinstance(value, list):
        yield from (((name, item), n) for item, n in Counter(map(_plain, value)).items())
    else:
        yield name, _plain(value)


def _plain(value: Any) -> Hashable:
    """Gives what is the same for one thing in any copy of the table, or for records, nothing."""
    if isinstance(value, list | dict | Record):
        return None
    return value.name if isinstance(value, Player | Space) else cast("Hashable", value)


def plain_walk(program: Program, names: list[str], summary: Summary | None) -> Walk:
    goal = Goal(deals_when_shown=bool(summary and summary.deals_when_shown))
    return ByAnswers(program.lister(goal), names).start()


class Size(NamedTuple):
    digits: float  # the logarithm of the number of positions
    goes_round: bool  # some game came back to a position
    has_no_end: bool  # no game ended


def size_of(first: Walk, has_secrets: bool = False) -> Size:
    """It can be out by a factor of several thousand either way.

    Each part of the state is taken to vary by itself, as much as it is seen to. But there are no
    more positions than ways to play, which Knuth's method estimates; and with secrets, each counts.
    """
    values: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    random, trees, steps, seen, work = Random(0), list[float](), 0, 0, 0
    goes_round = has_ended = False
    while steps < _MOST_STEPS and work < _MOST_WORK:
        walker, met, ways = first.copy(), set[tuple[int, ...]](), 0.0
        with suppress(Mistake):
            for _ in range(_LONGEST_GAME):
                steps, ways = steps + 1, ways + log10(walker.ways)
                if not walker.step(random.randrange(walker.ways)).mover or work > _MOST_WORK:
                    break
                key = tuple(walker.key())
                goes_round, work, seen = goes_round or key in met, work + len(key), seen + 1
                met.add(key)
                for part, value in walker.parts():
                    values[part][value] += 1
        trees.append(ways)
        has_ended |= not walker.mover
    tree = max(trees) + log10(sum(10 ** (it - max(trees)) for it in trees) / len(trees))
    counts = (n for it in values.values() for n in (*it.values(), seen - it.total()) if n)
    entropy = sum(n / seen * log10(seen / n) for n in counts)
    return Size(tree if has_secrets else min(tree, entropy), goes_round, not has_ended)
