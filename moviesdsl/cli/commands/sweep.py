"""`movies sweep`."""

from __future__ import annotations

from typing import Annotated

from moviesdsl.cli.options import Json, RulesArgument, Set, With
from moviesdsl.cli.reporting import Terminal, exit_status, present
from moviesdsl.common.options import Option
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.sweep import sweep
from moviesdsl.reports.comparison import comparison_report

_VARY = (
    "The values to try: NAME=A,B,C or NAME=FROM:TO:STEP, with no thousands commas. "
    "Give it twice for a grid."
)


def run(
    rules: RulesArgument,
    vary: Annotated[list[str], Option(_VARY, "NAME=VALUES")],
    stacked: With = None,
    settings: Set = None,
    *,
    options: StudyOptions,
    as_json: Json = False,
) -> int:
    """Try a range of values for a setting, each on the same seeds.

    Example: movies sweep official --vary card_price=10k:40k:10k
    """
    found = sweep(RulesSpec(rules).plus(stacked, settings), vary, options, Terminal())
    first = found.runs[0]
    present(found, comparison_report if first.games else None, as_json, options.plot, options.html)
    return exit_status(first.stopped_by)
