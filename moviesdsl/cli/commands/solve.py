"""`movies solve`."""

from __future__ import annotations

from typing import Annotated

import typer

from moviesdsl.cli.command import INTERRUPTED
from moviesdsl.cli.options import Json, Set, With, complete_rules
from moviesdsl.cli.reporting import Terminal, present
from moviesdsl.common.options import Option, one_of, whole_number
from moviesdsl.engine.core.graph import MOST_NODES
from moviesdsl.engine.machine.nodes import USUAL_LIMIT
from moviesdsl.experiments.options import Html, check_report_files
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.solve.run import compared, solve_all
from moviesdsl.reports.solution import change_report, solution_report

_AIM = "What each side plays for: its share of the win, or its score less the other's."
_POSITIONS = "Give up after this many positions. A million take about 130 MB."


def run(
    rules: Annotated[
        list[str],
        typer.Argument(
            metavar="RULES [RULES]",
            help="A .rules file, or a name from `movies list`. Name two to see what changes.",
            autocompletion=complete_rules,
        ),
    ],
    players: Annotated[
        int | None, Option("How many play, if not two.", "N", whole_number(1))
    ] = None,
    stacked: With = None,
    settings: Set = None,
    for_: Annotated[str, Option(_AIM, "win|score", one_of("win", "score"))] = "win",
    positions: Annotated[int, Option(_POSITIONS, "N", whole_number(1))] = USUAL_LIMIT,
    html: Html = None,
    as_json: Json = False,
) -> int:
    """Find perfect play in a small game: who wins, how often, and the best first moves.

    Example: movies solve examples/pig.rules --set target=30
    """
    check_report_files(None, html)
    if positions > MOST_NODES:
        Terminal().tell(f"note: There is room for at most {MOST_NODES:,} positions.")
    specs = [RulesSpec(it).plus(stacked, settings) for it in rules]
    runs = solve_all(specs, players, for_ == "score", positions, Terminal())
    if len(specs) == 1:
        present(runs[0], solution_report, as_json, html=html)
    else:
        present(compared(runs), change_report, as_json, html=html)
    return INTERRUPTED if runs[-1].interrupted else 0
