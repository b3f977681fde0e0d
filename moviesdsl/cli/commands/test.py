"""`movies test`."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import show, show_json, with_severities
from moviesdsl.common.options import Option
from moviesdsl.play.logs.scenario import ScenarioResult, run_scenario

_DIFF_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


@dataclass
class _Tested:
    passed: int
    failed: int
    scenarios: list[ScenarioResult]


def run(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Scenario files, or folders of them.")
    ],
    update: Annotated[bool, Option("Write each transcript as the new snapshot.")] = False,
    as_json: options.Json = False,
) -> int:
    """Run scenarios, and compare their transcripts with snapshots.

    Example: movies test my-scenarios --update
    """
    results = []
    for name in options.files_in(paths, ".yaml", ".yml"):
        results.append(run_scenario(name, update))
        if not as_json:
            _show(results[-1])
    failed = sum(not each.ok for each in results)
    if as_json:
        show_json(_Tested(len(results) - failed, failed, results))
    else:
        show(f"{len(results) - failed} passed, {failed} failed", "red" if failed else "green")
    return 1 if failed else 0


def _show(result: ScenarioResult) -> None:
    if result.ok:
        show(f"ok      {result.scenario}{' (snapshot written)' if result.was_updated else ''}")
        return
    show(f"FAILED  {result.scenario}", "red")
    for failure in result.failures:
        print(with_severities(failure, sys.stdout))
    for line in result.diff:
        show(line, _DIFF_COLOURS.get(line[:1], ""))
    show("If the new transcript is right, keep it with --update.\n" if result.diff else "")
