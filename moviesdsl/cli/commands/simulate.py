"""`movies simulate`."""

from __future__ import annotations

from moviesdsl.cli.options import Json, RulesArgument, Set, With
from moviesdsl.cli.reporting import Terminal, exit_status, present
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.simulation import simulate
from moviesdsl.reports.simulation import simulation_report


def run(
    rules: RulesArgument,
    stacked: With = None,
    settings: Set = None,
    *,
    options: StudyOptions,
    as_json: Json = False,
) -> int:
    """Play many games, and report who wins and how long they run.

    Example: movies simulate official --with jackpot --games 2000
    """
    found = simulate(RulesSpec(rules).plus(stacked, settings), options, Terminal())
    present(found, simulation_report if found.games else None, as_json, options.plot, options.html)
    return exit_status(found.stopped_by)
