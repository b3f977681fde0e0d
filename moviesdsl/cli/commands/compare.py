"""`movies compare`."""

from __future__ import annotations

from typing import Annotated

import typer

from moviesdsl.cli.options import Json, Set, With, complete_rules
from moviesdsl.cli.reporting import Terminal, exit_status, present
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.simulation import compare
from moviesdsl.reports.comparison import comparison_report


def run(
    rules: Annotated[
        list[str],
        typer.Argument(
            metavar="RULES RULES...",
            help="The first is what the others are compared with.",
            autocompletion=complete_rules,
        ),
    ],
    stacked: With = None,
    settings: Set = None,
    *,
    options: StudyOptions,
    as_json: Json = False,
) -> int:
    """Find out what a variant changes, by playing each ruleset on the same seeds.

    Example: movies compare official jackpot
    """
    found = compare([RulesSpec(it).plus(stacked, settings) for it in rules], options, Terminal())
    first = found.runs[0]
    present(found, comparison_report if first.games else None, as_json, options.plot, options.html)
    return exit_status(first.stopped_by)
