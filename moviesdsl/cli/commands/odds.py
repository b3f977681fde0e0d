"""`movies odds`."""

from __future__ import annotations

from typing import Annotated

import typer

from moviesdsl.cli.options import Json, Set, With, complete_rules
from moviesdsl.cli.output import tell
from moviesdsl.cli.reporting import Terminal, present
from moviesdsl.experiments.odds.run import OddsOptions, odds
from moviesdsl.experiments.options import Html, Plot, check_report_files
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.reports.odds import odds_report


def run(
    rules: Annotated[
        str,
        typer.Argument(
            metavar="RULES",
            help="A .rules file, a name from `movies list`, or a game's log.",
            autocompletion=complete_rules,
        ),
    ],
    expression: Annotated[
        str,
        typer.Argument(
            metavar="EXPRESSION", help="A condition or a number, in quotes. It may roll and draw."
        ),
    ],
    stacked: With = None,
    settings: Set = None,
    *,
    options: OddsOptions,
    plot: Plot = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Work out the chance of a condition, or of each value of a number.

    Example: movies odds game.json "Ann.out" --as Ann --turns 4
    """
    check_report_files(plot, html)
    try:
        found = odds(RulesSpec(rules).plus(stacked, settings), expression, options, Terminal())
    except KeyboardInterrupt:
        tell("Stopped before the odds were worked out.")
        raise
    present(found, odds_report, as_json, plot, html)
