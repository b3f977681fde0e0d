"""Networks that have been trained. Nothing that happens to their folder can stop a run."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from moviesdsl.common.cache import cache_folder
from moviesdsl.common.fingerprint import digest_of, fingerprint
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.thinking import Weights
from moviesdsl.players.kept_arrays import UNUSABLE, keep_arrays
from moviesdsl.players.network.skill import Skill, Style, Tally

_MOST_BYTES = 2**28


class Store:
    """For one game at one table."""

    def __init__(self, program: Program, names: list[str], is_second: bool = False) -> None:
        self._family = digest_of([program.title, len(names), is_second, fingerprint()])[:16]
        self._own = digest_of([program.content(), names])[:32]
        self._variants = len(program.variants)

    def _path(self) -> Path:
        return cache_folder("trained") / f"{self._family}-{self._variants}-{self._own}.npz"

    def recall(self) -> Skill | None:
        with suppress(*UNUSABLE):
            return _read(self._path())
        return None

    def relative(self) -> Skill | None:
        """Finds one that is trained for the same game under other rules: the base, if it can."""
        with suppress(*UNUSABLE):
            paths = sorted(self._path().parent.glob(f"{self._family}-*.npz"))
            return next((it for it in map(_read, paths) if it and it.done == 1), None)
        return None

    def keep(self, skill: Skill) -> None:
        weights = skill.weights
        told = {name: getattr(skill, name) for name in ("inputs", "done", "has_hidden", "share")}
        told |= {"tally": asdict(skill.tally), "knots": [it.tolist() for it in weights.knots]}
        told |= {"style": skill.style, "places": weights.places, "outputs": weights[3:]}
        layers = {f"layer{n}": it for n, it in enumerate(weights.layers)}
        with suppress(*UNUSABLE):
            keep_arrays(self._path(), {"told": np.array(json.dumps(told)), **layers}, _MOST_BYTES)


def _read(path: Path) -> Skill | None:
    with suppress(*UNUSABLE), np.load(path) as kept:
        told = json.loads(str(kept["told"]))
        knots = [np.array(it, np.float32) for it in told["knots"]]
        layers = [kept[f"layer{n}"] for n in range(3)]
        weights = Weights(told["places"], knots, layers, *told["outputs"])
        tally, style = Tally(**told["tally"]), Style(told["style"])
        return Skill(
            weights, told["inputs"], tally, told["done"], told["has_hidden"], style, told["share"]
        )
    return None
