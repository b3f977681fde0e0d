"""What is kept of many games. Tallies merge, and do not grow with the number of games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from operator import and_, indexOf, ne, sub
from typing import Any

from moviesdsl.common.kinds import Sides
from moviesdsl.common.statistics import FINE, Differences, Sums, in_fine_parts
from moviesdsl.engine.core.module import NOT_SHOWN
from moviesdsl.engine.machine.outcomes import Outcome, Outcomes
from moviesdsl.experiments.repeats import MOST_COUNTED
from moviesdsl.experiments.shape import MEASURES

MOST_VALUES = 1_000  # of a tracked expression that is no number; the rest are only counted
Teams = Sequence[tuple[int, ...]]  # the seats of each


@cache
def whole_win(seats: int) -> int:
    """Any number of winners can share this evenly."""
    return lcm(*range(1, seats + 1))


def _whole(*tables: Sides) -> int:
    return lcm(*(whole_win(sides.count) * sides.team_size for sides in tables))


def _shares(winners: tuple[int, ...], sides: Sides, whole: int) -> list[int]:
    """Each seat's share of the win, which is that of its team."""
    share = whole // max(1, sides.among(winners))
    return [share if seat in winners else 0 for seat in range(len(sides.of_seats))]


def _in_order(shares: list[int], opener: int) -> list[int]:
    return shares[opener:] + shares[:opener]


def _of_teams(shares: list[int], sides: Sides, teams: Teams) -> list[int]:
    """These seats may not be partners here, and then it is how often one of them wins."""
    return [sum(shares[seat] for seat in team) // sides.team_size for team in teams]


def _team_scores(outcomes: Outcomes, teams: Teams) -> list[list[int]]:
    members = (zip(*(outcomes.scores[seat] for seat in team), strict=True) for team in teams)
    return [list(map(sum, games)) for games in members]


def _merge_each(ours: Iterable[Sums], theirs: Iterable[Sums]) -> None:
    for mine, other in zip(ours, theirs, strict=True):
        mine.merge(other)


def _shown(column: list[int], unit: int) -> Sums:
    """Adding them all and then taking some away leaves the loops to C."""
    sums = Sums.of(column, unit)
    sums.add(NOT_SHOWN, -column.count(NOT_SHOWN))
    return sums


class Tally:
    """The games of one trial. Only `games`, `digests` and the counts hold unfinished ones."""

    def __init__(self, sides: Sides, teams: Teams = ()) -> None:
        seats, whole = len(sides.of_seats), _whole(sides)
        self.games = 0
        self.digests: list[int] = []  # of a batch's games, until it is merged
        self._distinct = set[int]()
        self.unfinished_seed: int | None = None
        self.turns, self.rounds, self.endings = Counter[int](), Counter[int](), Counter[str]()
        self.shared = 0
        # By seat, then in the order of play, and then by team.
        self.wins = [Sums(unit=whole) for _ in range(2 * seats + len(teams))]
        self.scores = [Sums() for _ in range(seats + len(teams))]  # by seat, and then by team
        self.shape = [Sums(unit=each.unit) for each in MEASURES]
        self.scoring_slip = ""  # why the scores could not be read in mid-game
        self.numbers: dict[int, Sums] = {}  # this and the next two: by place among the tracked
        self.extremes: dict[int, tuple[int | Fraction, int | Fraction]] = {}
        self.texts: dict[int, Counter[str]] = {}
        self.fired, self.unanswered = Counter[int](), Counter[str]()

    @classmethod
    def of(cls, outcomes: Outcomes, sides: Sides, teams: Teams = ()) -> Tally:
        tally, finished = cls(sides, teams), outcomes.where(outcomes.endings)
        tally.games, tally.digests = len(outcomes.seeds), outcomes.digests
        if finished is not outcomes:
            tally.unfinished_seed = outcomes.seeds[outcomes.endings.index("")]
        if not finished.seeds:
            return tally
        tally.turns, tally.rounds = Counter(finished.turns), Counter(finished.rounds)
        tally.endings = Counter(finished.endings)
        wins = Counter(zip(finished.winners, finished.openers, strict=True))
        for (won, opener), times in wins.items():
            tally.shared += times if sides.among(won) > 1 else 0
            shares = _shares(won, sides, tally.wins[0].unit)
            shares += _in_order(shares, opener) + _of_teams(shares, sides, teams)
            for sums, share in zip(tally.wins, shares, strict=True):
                sums.add(share, times)
        tally.scores = [
            Sums.of(column) for column in finished.scores + _team_scores(finished, teams)
        ]
        if finished.shape:
            tally.shape = [_shown(each.column(finished), each.unit) for each in MEASURES]
        for place, column in enumerate(finished.tracked):
            if isinstance(column[0], str):
                tally.texts[place] = Counter(column)
            elif column[0] is not None:
                tally.numbers[place] = Sums.of([*map(in_fine_parts, column)], FINE)
                tally.extremes[place] = min(column), max(column)
        return tally

    @property
    def finished(self) -> int:
        return self.scores[0].count

    @property
    def distinct_games(self) -> int:
        """How many different ones have been merged into this, up to `MOST_COUNTED`."""
        return min(len(self._distinct), MOST_COUNTED)

    def merge(self, later: Tally) -> None:
        self.games += later.games
        if len(self._distinct) < MOST_COUNTED:
            self._distinct.update(later.digests)
        self.shared += later.shared
        if self.unfinished_seed is None:
            self.unfinished_seed = later.unfinished_seed
        self.turns.update(later.turns)
        self.rounds.update(later.rounds)
        self.endings.update(later.endings)
        self.fired.update(later.fired)
        self.unanswered.update(later.unanswered)
        self.scoring_slip = self.scoring_slip or later.scoring_slip
        _merge_each(self.wins + self.scores + self.shape, later.wins + later.scores + later.shape)
        for place, sums in later.numbers.items():
            self.numbers.setdefault(place, Sums(unit=FINE)).merge(sums)
            both = self.extremes.get(place, ()) + later.extremes[place]
            self.extremes[place] = min(both), max(both)
        for place, texts in later.texts.items():
            kept = self.texts.setdefault(place, Counter())
            for text, times in texts.items():
                if text in kept or len(kept) < MOST_VALUES:
                    kept[text] += times


def _differing(before: Outcomes, after: Outcomes) -> int:
    """What only one ruleset can track is no difference between their games."""
    pairs = zip(before.tracked, after.tracked, strict=True)
    shared = [pair for pair in pairs if all(column.count(None) < len(column) for column in pair)]
    old, new = (
        zip(*each[1:-4], *each.scores, *(pair[side] for pair in shared), strict=True)
        for side, each in enumerate((before, after))
    )
    return sum(map(ne, old, new))


def _gains(before: list[int], after: list[int]) -> Differences:
    return Differences.of(list(map(sub, after, before)))


class ChangeTally:
    """Differences from the first trial, seed by seed, over the games that both finished."""

    def __init__(self, before: Sides, after: Sides, teams: Teams = ()) -> None:
        self.before, self.after, self.teams = before, after, teams
        seats, whole = len(after.of_seats), _whole(before, after)
        # Where each seat was before. The house's go by their names, and may be new.
        house = {name: seat for seat, name in enumerate(before.house, before.guests)}
        self._places = [*range(after.guests), *map(house.get, after.house)]
        self.unfinished = Differences(is_rate=True)  # over all games
        self.turns, self.rounds = Differences(), Differences()
        # These two are laid out as in the later trial's tally.
        self.wins = [Differences(unit=whole, is_rate=True) for _ in range(2 * seats + len(teams))]
        self.scores = [Differences() for _ in range(seats + len(teams))]
        # Each is over the games that show it under both.
        self.shape = [Differences(unit=each.unit, is_rate=each.is_rate) for each in MEASURES]
        # What the length, the wins and the shape were before, over the same games.
        self.old_turns, self.old_wins = Sums(), [Sums(unit=whole) for _ in self.wins]
        self.old_unfinished = 0  # over all games
        self.old_shape = [Sums(unit=each.unit) for each in MEASURES]
        self.numbers: dict[int, Differences] = {}  # this and the next: by place among the tracked
        self.new_texts = Counter[int]()  # in how many games it was another
        self.differing = self.new_winners = 0
        self.example: tuple[Outcome, Outcome] | None = None  # the first whose winner changed

    @classmethod
    def of(
        cls, before: Outcomes, after: Outcomes, was: Sides, now: Sides, teams: Teams = ()
    ) -> ChangeTally:
        change = cls(was, now, teams)
        change.differing = _differing(before, after)
        was_over, is_over = (list(map(bool, each.endings)) for each in (before, after))
        change.unfinished = Differences.of(list(map(sub, was_over, is_over)), is_rate=True)
        change.old_unfinished = was_over.count(False)
        both = list(map(and_, was_over, is_over))
        old, new = before.where(both), after.where(both)
        if not old.seeds:
            return change
        change.turns, change.rounds = _gains(old.turns, new.turns), _gains(old.rounds, new.rounds)
        change.old_turns = Sums.of(old.turns)
        change._add_wins(old, new)
        scores = [None if place is None else old.scores[place] for place in change._places]
        pairs = zip(
            [*scores, *_team_scores(old, teams)], new.scores + _team_scores(new, teams), strict=True
        )
        change.scores = [
            _gains(first, second) if first else Differences() for first, second in pairs
        ]
        for place, measure in enumerate(MEASURES if old.shape else ()):
            games = zip(measure.column(old), measure.column(new), strict=True)
            shown = [(a, b) for a, b in games if a != NOT_SHOWN != b]
            change.shape[place].merge(Differences.of([b - a for a, b in shown]))
            change.old_shape[place].merge(Sums.of([a for a, _ in shown]))
        for place, columns in enumerate(zip(old.tracked, new.tracked, strict=True)):
            change._track(place, list(zip(*columns, strict=True)))
        return change

    def _add_wins(self, old: Outcomes, new: Outcomes) -> None:
        """A seat that was not there won nothing."""
        places, whole = self._places, self.wins[0].unit

        def differ(won: tuple[int, ...], now_won: tuple[int, ...]) -> bool:
            return {*won} != {places[seat] for seat in now_won}

        wins = Counter(zip(old.winners, old.openers, new.winners, new.openers, strict=True))
        for (won, opener, now_won, now_opener), times in wins.items():
            self.new_winners += times if differ(won, now_won) else 0
            was, now = _shares(won, self.before, whole), _shares(now_won, self.after, whole)
            first = [0 if place is None else was[place] for place in places]
            first += (_in_order(was, opener) + [0] * len(now))[: len(now)]
            first += _of_teams(was, self.before, self.teams)
            now += _in_order(now, now_opener) + _of_teams(now, self.after, self.teams)
            for sums, gain in zip(self.wins, map(sub, now, first), strict=True):
                sums.add(gain, times)
            for before, share in zip(self.old_wins, first, strict=True):
                before.add(share, times)
        if self.new_winners:
            game = indexOf(map(differ, old.winners, new.winners), True)
            self.example = old.game(game), new.game(game)

    def _track(self, place: int, pairs: list[tuple[Any, Any]]) -> None:
        types = {type(value) for value in pairs[0]}
        if types == {str}:
            self.new_texts[place] = sum(old != new for old, new in pairs)
        elif types == {bool} or types <= {int, Fraction}:
            gains = [in_fine_parts(new - old) for old, new in pairs]
            self.numbers[place] = Differences.of(gains, FINE, is_rate=types == {bool})

    def merge(self, later: ChangeTally) -> None:
        _merge_each(
            [self.unfinished, self.turns, self.rounds, *self.wins, *self.scores, *self.shape],
            [later.unfinished, later.turns, later.rounds, *later.wins, *later.scores, *later.shape],
        )
        _merge_each(
            [self.old_turns, *self.old_wins, *self.old_shape],
            [later.old_turns, *later.old_wins, *later.old_shape],
        )
        for place, sums in later.numbers.items():
            self.numbers.setdefault(place, Differences(unit=FINE, is_rate=sums.is_rate)).merge(sums)
        self.new_texts.update(later.new_texts)
        self.differing += later.differing
        self.old_unfinished += later.old_unfinished
        self.new_winners += later.new_winners
        self.example = self.example or later.example
