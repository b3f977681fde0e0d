"""How many games came out, as any back end reports it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress
from threading import Event
from typing import Any, NamedTuple, Protocol

from moviesdsl.common.kinds import PERCENTAGE, YES_NO, Kind


def is_summed(kind: Kind) -> bool:
    """Whether a tracked value is kept as it is. Anything else is kept as text."""
    return kind.is_number or kind in (YES_NO, PERCENTAGE)


_PLAIN = 6  # the fields before the scores, each of which is one figure


class Outcome(NamedTuple):
    """One game. Seats count from 0."""

    seed: int
    ending: str  # empty if it is unfinished
    turns: int
    rounds: int
    opener: int
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    # Each is a number, yes or no, or text; None if the game is unfinished or its rules lack it.
    tracked: tuple[Any, ...]
    shape: tuple[int, ...] = ()  # as `Following.figures` gives it, if the game was followed
    digest: int = 0  # the same for games that went the same way, move for move


class Outcomes(NamedTuple):
    """The same, a column at a time, which leaves the loops over games to C."""

    seeds: list[int]
    endings: list[str]
    turns: list[int]
    rounds: list[int]
    openers: list[int]
    winners: list[tuple[int, ...]]
    scores: list[list[int]]  # for each seat
    tracked: list[list[Any]]
    shape: list[list[int]]
    digests: list[int]

    @classmethod
    def empty(cls, seats: int, tracks: int, shapes: int = 0) -> Outcomes:
        groups: list[Any] = [[[] for _ in range(count)] for count in (seats, tracks, shapes)]
        return cls._make([[], [], [], [], [], [], *groups, []])

    def _columns(self) -> list[list[Any]]:
        plain: list[list[Any]] = [*self[:_PLAIN]]
        return [*plain, *self.scores, *self.tracked, *self.shape, self.digests]

    def add(self, game: Outcome) -> None:
        figures = (*game[:_PLAIN], *game.scores, *game.tracked, *game.shape, game.digest)
        for column, figure in zip(self._columns(), figures, strict=True):
            column.append(figure)

    def extend(self, later: Outcomes) -> None:
        for column, more in zip(self._columns(), later._columns(), strict=True):
            column += more

    def where(self, is_kept: list[Any]) -> Outcomes:
        if all(is_kept):
            return self
        kept = Outcomes.empty(len(self.scores), len(self.tracked), len(self.shape))
        for column, whole in zip(kept._columns(), self._columns(), strict=True):
            column += compress(whole, is_kept)
        return kept

    def game(self, place: int) -> Outcome:
        fields: list[Any] = [*self]
        groups = (tuple(column[place] for column in group) for group in fields[_PLAIN:-1])
        plain = (column[place] for column in fields[:_PLAIN])
        return Outcome._make([*plain, *groups, self.digests[place]])

    def games(self) -> Iterator[Outcome]:
        blank = [()] * len(self.seeds)
        groups = (zip(*group, strict=True) if group else blank for group in self[_PLAIN:-1])
        return map(Outcome, *self[:_PLAIN], *groups, self.digests)


class Batches(Protocol):
    """What plays whole games between the program's own seats."""

    def play(self, seeds: range, max_turns: int, outcomes: Outcomes, counts: list[int]) -> int:
        """Gives how many it played, from the first. If none, that game is for Python to play."""

    def reseated(self, strategies: Sequence[int], stop: Event) -> Batches:
        """The same code with a memory of its own. It must have been made for these strategies.

        Its `play` ends early once `stop` is set.
        """
