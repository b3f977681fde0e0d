"""One kind of player against a table of another, taking each seat or team in turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import repeat
from threading import Event
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.statistics import Differences, Sums, WinRate
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.outcomes import Outcomes
from moviesdsl.experiments.repeats import Repeated, Repeats
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.runner import Runner
from moviesdsl.experiments.sides import seated_against
from moviesdsl.experiments.study import RuleFailed, first_seed
from moviesdsl.experiments.tally import whole_win
from moviesdsl.players.pool import Pool
from moviesdsl.players.seats import Seat

_BLOCK = 200  # games that a thread plays at a time
_SAMPLE = 10
_SEEDS_FOR_A_SEAT = 10**9


class FailedGame(Exception):
    """A rule failed."""

    def __init__(self, slip: Mistake, game: int, seed: int, seats: Sequence[Seat]) -> None:
        super().__init__(slip)
        self.slip, self.game, self.seed, self.seats = slip, game, seed, seats  # `game` is from 1

    def explained(self, spec: RulesSpec) -> RuleFailed:
        to_watch = spec.play_command(self.seats, self.seed)
        return RuleFailed.of(str(self.slip), self.game, self.seed, to_watch)


@dataclass
class Wins(WinRate):
    games: int  # without the unfinished ones, as in every report
    unfinished: int


@dataclass
class MatchWins(Repeated, Wins):
    fair_share: float | None = field(default=None, kw_only=True)  # if it had to be measured


WinFields = tuple[float | None, list[float] | None, int, int]


def win_fields(wins: Sums, unfinished: int) -> WinFields:
    """Gives the first fields of any kind of `Wins`."""
    return wins.mean, wins.wilson(), wins.count, unfinished


class Match(NamedTuple):
    shares: list[int | None]  # of each game's win; None if it is unfinished
    whole: int  # the share that is a whole win
    turns: int
    repeats: Repeats

    @property
    def win_fields(self) -> WinFields:
        return win_fields(self.wins, self.shares.count(None))

    def result(self) -> MatchWins:
        self.repeats.qualify(found := MatchWins(*self.win_fields))
        return found

    @property
    def wins(self) -> Sums:
        return Sums.of([share for share in self.shares if share is not None], self.whole)

    def gain_over(self, other: Match) -> Differences:
        """Compares them seed by seed, over the games that both finished."""
        pairs = zip(self.shares, other.shares, strict=True)
        gains = [ours - theirs for ours, theirs in pairs if ours is not None and theirs is not None]
        return Differences.of(gains, self.whole, is_rate=True)


class Matches:
    """Compiles once for all the kinds. Every match has the same seeds in the same seats."""

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        kinds: Sequence[str],
        seed: int,
        jobs: int,
        max_turns: int = limits.TURNS,
    ) -> None:
        self._runner = Runner(rules, seats, max_turns, spare_kinds=kinds)
        self.sides = rules.ruleset.seating.sides(len(seats))
        self._first, self._jobs = first_seed(seed), jobs

    def games_within(self, turns: int, kind: str, against: str) -> int:
        """Works out about how many games would take so many turns."""
        sample = self.play(kind, against, _SAMPLE)
        return turns * len(sample.shares) // max(1, sample.turns)

    def play(
        self, kind: str, against: str, games: int, then: Callable[[float], None] | None = None
    ) -> Match:
        """Plays as many from each side, rounding up. `then` hears what share of them is done.

        Raises FailedGame, for the same game whatever the number of jobs.
        """
        sides = self.sides
        each, whole = max(1, -(-games // sides.equals)), whole_win(sides.count)
        blocks = [
            (seat, range(each)[start : start + _BLOCK])
            for start in range(0, each, _BLOCK)
            for seat in range(sides.equals)
        ]
        shares, turns, digests = list[int | None](), 0, set[tuple[int, int]]()
        runner = self._runner.reseated(seated_against(kind, against, sides))
        with closing(Pool(range(self._jobs))) as pool:
            played = pool.map(lambda _, block: self._play(kind, against, *block, pool.stop), blocks)
            for (seat, _), outcomes in zip(blocks, played, strict=True):
                digests.update(zip(repeat(seat), outcomes.digests))
                turns += sum(outcomes.turns)
                shares += [
                    (whole // sides.among(winners) if seat in winners else 0) if ending else None
                    for winners, ending in zip(outcomes.winners, outcomes.endings, strict=True)
                ]
                if then:
                    then(len(shares) / (each * sides.equals))
        repeats = runner.repeats(len(shares), len(digests))._replace(seatings=sides.equals)
        return Match(shares, whole, turns, repeats)

    def seed_won(self, match: Match) -> int | None:
        """Finds a game that it won outright, from the first side."""
        firsts = match.shares[: min(_BLOCK, len(match.shares) // self.sides.equals)]
        return self._first + firsts.index(match.whole) if match.whole in firsts else None

    def _play(self, kind: str, against: str, seat: int, games: range, stop: Event) -> Outcomes:
        """Plays one block from the side whose first seat is `seat`."""
        runner = self._runner.reseated(seated_against(kind, against, self.sides, seat), stop)
        outcomes, first = runner.new_outcomes(), self._first + seat * _SEEDS_FOR_A_SEAT
        seeds = range(first + games.start, first + games.stop)
        try:
            runner.play_all(seeds, outcomes)
        except Mistake as slip:
            done = len(outcomes.seeds)
            game = games[done] * self.sides.equals + seat + 1
            raise FailedGame(slip, game, seeds[done], runner.seats) from None
        return outcomes
