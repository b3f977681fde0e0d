"""Solutions that have been found before. Nothing that happens to their folder can stop a run."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from moviesdsl.common.cache import cache_folder
from moviesdsl.common.fingerprint import digest_of, fingerprint
from moviesdsl.engine.machine.program import Program
from moviesdsl.players.kept_arrays import UNUSABLE, keep_arrays
from moviesdsl.players.solving.solution import Solution, Summary

_MOST_BYTES = 2**30  # beyond this, those that were solved longest ago are dropped


class Store:
    """For one game at one table. `names` are those that it was solved with."""

    def __init__(self, program: Program, names: list[str]) -> None:
        self._key = digest_of([program.content(), names, fingerprint()])[:32]

    def _path(self, ending: str) -> Path:
        return cache_folder("solved") / f"{self._key}-{ending}"

    def _path_for(self, is_for_score: bool) -> Path:
        return self._path("score.npz" if is_for_score else "win.npz")

    def latest_aim(self) -> bool | None:
        """Whether it was last solved for score; None if it has not been solved."""
        times: dict[bool, float] = {}
        for is_for_score in (False, True):
            with suppress(*UNUSABLE):
                times[is_for_score] = self._path_for(is_for_score).stat().st_mtime
        return max(times, key=times.__getitem__, default=None)

    def recall(self, is_for_score: bool) -> Solution | None:
        with suppress(*UNUSABLE), np.load(self._path_for(is_for_score)) as kept:
            summary = Summary(**json.loads(str(kept["summary"])))
            return Solution(summary, kept["keys"], kept["values"], kept["details"])
        return None

    def keep(self, solution: Solution) -> None:
        summary, arrays = solution.summary, vars(solution)
        with suppress(*UNUSABLE):
            told = {"summary": json.dumps(asdict(summary))}
            keep_arrays(self._path_for(summary.is_for_score), arrays | told, _MOST_BYTES)

    def prefer(self, is_for_score: bool) -> None:
        with suppress(*UNUSABLE):
            self._path_for(is_for_score).touch()

    @property
    def is_too_big_to_wait_for(self) -> bool:
        with suppress(*UNUSABLE):
            return self._path("big").exists()
        return False

    def note_too_big_to_wait_for(self) -> None:
        with suppress(*UNUSABLE):
            self._path("big").touch()
