"""`simulate` and `compare` for programs and notebooks."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, get_args, get_origin, get_type_hints

from moviesdsl.common import json_form
from moviesdsl.common.diagnostics import did_you_mean, quoted
from moviesdsl.common.options import BadOption
from moviesdsl.experiments import results, simulation
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.rows import Cell
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.study import Study
from moviesdsl.reports.comparison import comparison_report
from moviesdsl.reports.document import Document
from moviesdsl.reports.draw.page import fragment
from moviesdsl.reports.draw.text import Screen, text_lines
from moviesdsl.reports.files import save_report
from moviesdsl.reports.simulation import simulation_report

Seats = Sequence[str] | int | None  # each as `--players` has it, or just how many


class _Measured(ABC):
    """What a result can do, beyond holding its fields."""

    _study: Study
    _jobs: int

    @classmethod
    def _of(cls, result: object, study: Study, options: StudyOptions) -> Self:
        measured = cls.__new__(cls)
        vars(measured).update(vars(result), _study=study, _jobs=options.jobs or 1)
        return measured

    @abstractmethod
    def _report(self) -> Document: ...

    def as_json(self) -> dict[str, Any]:
        """Gives what the command prints with `--json`."""
        return dict(json_form.as_json(self))

    def rows(self) -> list[dict[str, Cell]]:
        """Gives a row for each game, with the columns of `--csv`.

        The games are played again, so that a result holds no memory for them until it is asked.
        """
        return list(simulation.games_of(self._study, self._jobs))

    def __repr__(self) -> str:
        return "\n".join(line.text for line in text_lines(self._report(), Screen()))

    def _repr_html_(self) -> str:
        return fragment(self._report())


class Simulation(_Measured, results.Run):
    """The games of one ruleset. Its fields are named as the keys of its JSON."""

    def _report(self) -> Document:
        return simulation_report(self)


class Comparison(_Measured, results.Comparison):
    """What `compare` found. Each of its `runs` after the first has a `change` from that."""

    runs: list[Simulation]  # type: ignore[assignment]

    def _report(self) -> Document:
        return comparison_report(self)


def simulate(spec: RulesSpec, given: dict[str, Any]) -> Simulation:
    (spec,), options = _read([spec], given)
    found = _whole(simulation.simulate(spec, options, Observer()), options)
    save_report(found._report(), options.plot, options.html, Observer())
    return found


def compare(specs: list[RulesSpec], given: dict[str, Any]) -> Comparison:
    specs, options = _read(specs, given)
    compared = simulation.compare(specs, options, Observer())
    found = Comparison._of(compared, compared.runs[0].study, options)
    found.runs = [_whole(run, options) for run in compared.runs]
    save_report(found._report(), options.plot, options.html, Observer())
    return found


def _whole(run: results.Run, options: StudyOptions) -> Simulation:
    """Raises whatever stopped it, so that a part of the games is not taken for them all."""
    if run.stopped_by:
        raise run.stopped_by
    tracks = tuple(each.expression for each in run.tracked if each.kind)
    return Simulation._of(run, replace(run.study, trials=(run.trial,), tracks=tracks), options)


def _read(specs: list[RulesSpec], given: dict[str, Any]) -> tuple[list[RulesSpec], StudyOptions]:
    """Checks each option as the command line would. One that is None is left out."""
    given = {name.removesuffix("_"): value for name, value in given.items() if value is not None}
    stacked, settings = _texts(given.pop("with", ())), given.pop("set", ())
    if isinstance(settings, Mapping):
        settings = [f"{name}={value}" for name, value in settings.items()]
    if "players" in given:
        given["players"] = ",".join(_texts(given["players"])) or "0"
    hints = get_type_hints(StudyOptions, include_extras=True)
    for name in (name for name in given if name not in hints):
        known = [*hints, "with_", "set"]
        cure = did_you_mean(name, known, f"The options are {quoted(known)}.")
        raise TypeError(f"There is no option `{name}`. {cure}")
    # Where workers are spawned, each would run an unguarded script again from its top.
    values: dict[str, Any] = {"jobs": 1}
    values |= {name: _value(name, hints[name], value) for name, value in given.items()}
    return [spec.plus(stacked, _texts(settings)) for spec in specs], StudyOptions(**values)


def _value(name: str, hint: object, value: Any) -> object:
    kind, option = get_args(hint)
    if option.read:
        try:
            return option.read(str(value))
        except BadOption as bad:
            raise ValueError(f"{name}: {bad}") from None
    if Path in get_args(kind):
        return Path(value)
    return _texts(value) if any(get_origin(it) is list for it in get_args(kind)) else value


def _texts(value: object) -> list[str]:
    """Takes one for a list of one."""
    items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return [os.fspath(it) if isinstance(it, os.PathLike) else str(it) for it in items]
