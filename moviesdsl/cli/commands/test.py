"""`movies test`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import show, show_json, with_severities

_DIFF_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


def run(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Scenario files, or folders of them.")
    ],
    update: Annotated[
        bool, typer.Option("--update", help="Write each transcript as the new snapshot.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Run scenarios, and compare their transcripts with snapshots.

    Example: movies test my-scenarios --update
    """
    from moviesdsl.play.logs.scenario import run_scenario

    reports = []
    for name in options.files_in(paths, ".yaml", ".yml"):
        verdict = run_scenario(Path(name), update)
        failures = [failure.as_json() for failure in verdict.failures]
        reports.append(
            {"scenario": name, "ok": verdict.passed, "failures": failures, "diff": verdict.diff}
        )
        if as_json:
            continue
        if verdict.passed:
            show(f"ok      {name}{' (snapshot written)' * verdict.was_updated}")
            continue
        show(f"FAILED  {name}", "red")
        for failure in verdict.failures:
            print(with_severities(failure, sys.stdout))
        for line in verdict.diff:
            show(line, _DIFF_COLOURS.get(line[:1], ""))
        show("If the new transcript is right, keep it with --update.\n" if verdict.diff else "")
    failed = sum(not report["ok"] for report in reports)
    if as_json:
        show_json({"passed": len(reports) - failed, "failed": failed, "scenarios": reports})
    else:
        show(f"{len(reports) - failed} passed, {failed} failed", "red" if failed else "green")
    raise typer.Exit(1 if failed else 0)
