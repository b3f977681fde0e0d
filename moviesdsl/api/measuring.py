"""`simulate` and `compare` for programs and notebooks."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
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
from moviesdsl.reports.comparison import comparison_report
from moviesdsl.reports.document import Document
from moviesdsl.reports.draw.page import fragment
from moviesdsl.reports.draw.text import Screen, text_lines
from moviesdsl.reports.files import save_report
from moviesdsl.reports.simulation import simulation_report

Seats = Sequence[str] | int | None  # each as `--players` has it, or just how many


class _Measured:
    """What a result can do, beyond holding its fields."""

    _first: results.Run
    _options: StudyOptions
    _document: Document

    @classmethod
    def _of(
        cls, result: object, first: results.Run, document: Document, options: StudyOptions
    ) -> Self:
        if first.stopped_by:  # a part must not be taken for the whole
            raise first.stopped_by
        save_report(document, options.plot, options.html, Observer())
        measured = cls.__new__(cls)
        vars(measured).update(vars(result), _first=first, _options=options, _document=document)
        return measured

    def as_json(self) -> dict[str, Any]:
        """Gives what the command prints with `--json`."""
        return dict(json_form.as_json(self))

    def rows(self) -> list[dict[str, Cell]]:
        """Gives a row for each game, with the columns of `--csv`.

        The games are played again, so that a result holds no memory for them until it is asked.
        """
        return list(simulation.games_of(self._first.study, self._options.jobs or 1))

    def __repr__(self) -> str:
        return "\n".join(line.text for line in text_lines(self._document, Screen()))

    def _repr_html_(self) -> str:
        return fragment(self._document)


class Simulation(_Measured, results.Run):
    """What `Rules.simulate` found. Its fields are named as the keys of its JSON."""


class Comparison(_Measured, results.Comparison):
    """What `compare` found. Each of its `runs` after the first has a `change` from that."""


def simulate(spec: RulesSpec, given: dict[str, Any]) -> Simulation:
    (spec,), options = _read([spec], given)
    run = simulation.simulate(spec, options, Observer())
    return Simulation._of(run, run, simulation_report(run), options)


def compare(specs: list[RulesSpec], given: dict[str, Any]) -> Comparison:
    specs, options = _read(specs, given)
    found = simulation.compare(specs, options, Observer())
    return Comparison._of(found, found.runs[0], comparison_report(found), options)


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
