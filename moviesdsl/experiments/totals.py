"""Gathers a study's batches into one set of tallies."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing

from moviesdsl.common.interrupts import uninterrupted
from moviesdsl.experiments.batch import Batch, Breakdown, Failure
from moviesdsl.experiments.study import Study
from moviesdsl.experiments.tally import ChangeTally, Tally


class Totals:
    """Always of the study's first so many games, so a run cut short is not biased to quick ones."""

    def __init__(self, study: Study, stopped_by: BaseException | None = None) -> None:
        self.tallies = [Tally(trial.sides, study.teams) for trial in study.trials]
        first, *others = (trial.sides for trial in study.trials)
        self.changes = [ChangeTally(first, sides, study.teams) for sides in others]
        self.failure: Failure | None = None
        self.stopped_by = stopped_by  # Ctrl-C, or a Breakdown

    @property
    def games(self) -> int:
        return self.tallies[0].games

    def gather(
        self, batches: Generator[Batch, None, None], then: Callable[[Batch], None] | None = None
    ) -> Totals:
        """Adds batches until they run out, a rule fails, the workers break down or Ctrl-C comes."""
        try:
            with closing(batches):
                for batch in batches:
                    if batch.failure:
                        self.failure = batch.failure
                        break
                    with uninterrupted():
                        for tally, later in zip(self.tallies, batch.tallies, strict=True):
                            tally.merge(later)
                        for change, more in zip(self.changes, batch.changes, strict=True):
                            change.merge(more)
                        if then:
                            then(batch)
        except (Breakdown, KeyboardInterrupt) as stop:
            self.stopped_by = stop
        return self
