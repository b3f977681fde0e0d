"""Trains `best` in a process of its own, while people play against it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.programs import why_not_native
from moviesdsl.players.seats import Seat, is_best

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

    from moviesdsl.experiments.study import Trial


def seats_best(rules: Rules, seats: Sequence[Seat]) -> bool:
    return any(is_best(seat.kind, rules.ruleset.strategies) for seat in seats)


def is_ready(rules: Rules, seats: Sequence[Seat]) -> bool:
    """Whether `best` is trained, or the game is solved. A small game is solved now."""
    from moviesdsl.players.network.known import trained_player  # both are slow to import
    from moviesdsl.players.solving.known import perfect_play

    program, names = rules.program(), [seat.name for seat in seats]
    return bool(perfect_play(program, names, may_solve=True) or trained_player(program, names))


class Background:
    """What it learns is kept as it goes, so a training that is cut short is carried on later."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._table: tuple[str, int] | None = None

    def train_for(self, rules: Rules, seats: Sequence[Seat]) -> bool:
        """Says whether it is training, as it does if a person sits with `best`."""
        is_wanted = seats_best(rules, seats) and any(seat.kind == "human" for seat in seats)
        table = (rules.program().content(), len(seats)) if is_wanted else None
        if table != self._table:
            self.close()
            if table and not why_not_native():
                self._start(rules, seats)
                self._table = table
        return bool(self._process)

    def _start(self, rules: Rules, seats: Sequence[Seat]) -> None:
        import multiprocessing

        from moviesdsl.experiments.rules_spec import RulesSpec
        from moviesdsl.experiments.study import Trial
        from moviesdsl.experiments.workers import starting_workers

        trial = Trial.of(RulesSpec(rules.ruleset.title), rules, [*seats])
        context = multiprocessing.get_context("spawn")  # it is not safe to fork among threads
        process = context.Process(target=_train, args=(trial,), daemon=True)
        with suppress(OSError), starting_workers("spawn"):  # the game can do without it
            process.start()
            self._process = process

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
        self._process = self._table = None


def _train(trial: Trial) -> None:
    from moviesdsl.experiments.workers import become_a_worker, core_count
    from moviesdsl.players.network.known import train
    from moviesdsl.players.network.skill import Course

    become_a_worker()
    if hasattr(os, "nice"):
        os.nice(10)  # the table comes first
    rules, names = trial.rules([]), [seat.name for seat in trial.seats]
    with suppress(DoesNotFit, Mistake):
        if rules.ruleset.questions and not is_ready(rules, trial.seats):
            train(
                rules.program(), names, Course(), core_count(), lambda: nullcontext(lambda _: None)
            )
