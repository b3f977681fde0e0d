"""Plays one batch of a study. Every worker, here or on another machine, has its own player."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from moviesdsl.common.amounts import WHOLE
from moviesdsl.common.diagnostics import Diagnostic, Mistake
from moviesdsl.common.kinds import PERCENTAGE
from moviesdsl.engine.core.module import Formula
from moviesdsl.engine.machine.outcomes import Outcomes
from moviesdsl.experiments.rows import Cell, as_csv, rows
from moviesdsl.experiments.runner import Runner
from moviesdsl.experiments.study import Study
from moviesdsl.experiments.tally import ChangeTally, Tally


class Failure(NamedTuple):
    """A rule that failed. Its message is text by now, so that it can leave a worker."""

    trial: int
    game: int  # from 1
    seed: int
    message: str


class Breakdown(Mistake):
    """The workers cannot go on. The batches that they have given so far are sound."""

    @classmethod
    def of(cls, message: str, cure: str) -> Breakdown:
        return cls(Diagnostic(None, message, cure))


@dataclass
class Batch:
    tallies: list[Tally] = field(default_factory=list)
    changes: list[ChangeTally] = field(default_factory=list)  # for each trial after the first
    csv: str = ""
    rows: list[list[Cell]] = field(default_factory=list)
    failure: Failure | None = None


class BatchPlayer:
    def __init__(self, study: Study) -> None:
        """Raises Mistake if a tracked expression is wrong."""
        self.study = study
        self.rules = study.rules()
        self.runners = [
            Runner(
                rules,
                trial.seats,
                study.max_turns,
                study.tracks,
                study.engine,
                has_shape=True,
                is_second=study.is_second,
            )
            for rules, trial in zip(self.rules, study.trials, strict=True)
        ]

    def tracked(self, trial: int) -> list[Formula | None]:
        return self.runners[trial].tracked

    def play(self, games: range) -> Batch:
        batch, played = Batch(), list[Outcomes]()
        seeds = range(self.study.first_seed, 2**53)[games.start : games.stop]
        sides, teams = [trial.sides for trial in self.study.trials], self.study.teams
        for trial, runner in enumerate(self.runners):
            outcomes = runner.new_outcomes()
            try:
                runner.play_all(seeds, outcomes)
            except Mistake as slip:
                done = len(outcomes.seeds)
                return Batch(failure=Failure(trial, games[done] + 1, seeds[done], str(slip)))
            for column, formula in zip(outcomes.tracked, runner.tracked, strict=True):
                if formula and formula.kind == PERCENTAGE:
                    column[:] = (kept and Fraction(kept, WHOLE) for kept in column)
            tally = Tally.of(outcomes, sides[trial], teams)
            tally.fired, tally.unanswered = runner.take_counts()
            tally.scoring_slip = runner.scoring_slip
            batch.tallies.append(tally)
            if played:
                batch.changes.append(
                    ChangeTally.of(played[0], outcomes, sides[0], sides[trial], teams)
                )
            if not played or self.study.rows:
                played.append(outcomes)
        if self.study.rows == "csv":
            batch.csv = as_csv(rows(self.study, self.rules, games, played))
        elif self.study.rows == "values":
            batch.rows = list(rows(self.study, self.rules, games, played))
        return batch
