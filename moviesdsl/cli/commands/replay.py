"""`movies replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import complain, show, show_json
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.options import Option, whole_number


def run(
    logs: Annotated[list[str], typer.Argument(metavar="LOG...", help="Logs, or folders of them.")],
    seat: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Show only what this seat saw.")
    ] = None,
    until: Annotated[
        int | None,
        Option(
            metavar="TURN", read=whole_number(0), help="Stop after this turn, and show the table."
        ),
    ] = None,
    other: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="RULES",
            help="What if the game had been played by these rules?",
            autocompletion=options.complete_rules,
        ),
    ] = None,
    query: Annotated[
        str | None,
        typer.Option(
            "--why", metavar="WHAT", help='Explain a number, as in "rent B2" or "score Ann".'
        ),
    ] = None,
    stacked: options.With = None,
    settings: options.Set = None,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Play logs again and verify them, or see how they would go under other rules.

    Example: movies replay game.json --set card_price=25k
    """
    from moviesdsl.cli.show_replay import Viewing

    names = options.files_in(logs, ".json")
    is_single = names == logs and len(logs) == 1
    viewing = Viewing(seat, until, other, stacked or [], options.read_settings(settings), query)
    viewing.is_spoken, viewing.has_transcript = is_single and not as_json, not quiet
    if is_single:
        report = viewing.of(Path(names[0]))
        if as_json:
            show_json(report)
        raise typer.Exit(1 if report.get("difference") else 0)
    reports = []
    for name in names:
        try:
            report = viewing.of(Path(name))
            reports.append({"log": name, "ok": not report.get("difference"), "result": report})
            line = viewing.summary(report)
        except Mistake as slip:
            reports.append(
                {"log": name, "ok": False, "errors": [d.as_json() for d in slip.diagnostics]}
            )
            complain(slip)
            line = "refused"
        if not as_json:
            show(f"{'ok' if reports[-1]['ok'] else 'FAILED':<8}{name}: {line}")
    failed = sum(not report["ok"] for report in reports)
    show_json(reports) if as_json else show(f"{len(reports) - failed} passed, {failed} failed")
    raise typer.Exit(1 if failed else 0)
