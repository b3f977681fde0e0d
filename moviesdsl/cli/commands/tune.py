"""`movies tune`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from moviesdsl.cli.options import Json, RulesArgument, Set, With
from moviesdsl.cli.reporting import Terminal, exit_status, present
from moviesdsl.common.options import Option, read_games
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.tune.tuner import read_goal, tune
from moviesdsl.reports.tuning import tuning_report

_AIM = (
    'What you want, as in turns=60, comebacks=40% or "Red wins=25%". '
    "Anything that --track takes will do as a figure."
)
_WITHIN = "How near is near enough. If left out, 5% of the aim, or 2 points for a share."
_GAMES = (
    "How many games for each value; usually 1,000. The answer is checked in four times as many."
)


@dataclass(frozen=True)
class TuneOptions(StudyOptions):
    games: Annotated[int | None, Option(_GAMES, "N", read_games)] = None


def run(
    rules: RulesArgument,
    vary: Annotated[
        list[str], Option("What to change, and the range to look in.", "NAME=LOW:HIGH")
    ],
    aim: Annotated[list[str], Option(_AIM, "FIGURE=NUMBER")],
    within: Annotated[str | None, Option(_WITHIN, "AMOUNT")] = None,
    stacked: With = None,
    settings: Set = None,
    *,
    options: TuneOptions,
    as_json: Json = False,
) -> int:
    """Find the round value of a setting or cost that meets an aim.

    Example: movies tune official --vary card_price=10k:200k --aim turns=120
    """
    spec = RulesSpec(rules).plus(stacked, settings)
    goal = read_goal(vary, aim, within, spec.load().ruleset.currency)
    found = tune(spec, goal, options, Terminal())
    files = (options.plot, options.html) if found.tried else (None, None)
    present(found, tuning_report, as_json, *files)
    return exit_status(found.stopped_by) or (0 if found.met else 1)
