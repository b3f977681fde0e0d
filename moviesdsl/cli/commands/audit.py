"""`movies audit`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from moviesdsl.cli.options import Json, RulesArgument, Set, With
from moviesdsl.cli.reporting import Terminal, exit_status, present
from moviesdsl.common.options import Option, read_games
from moviesdsl.experiments.audit.run import FEWEST_GAMES_FOR_BEST, audit
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.reports.audit import audit_report

_GAMES = (
    "About the most games to judge an answer by. If left out, three minutes' worth. "
    f"With under {FEWEST_GAMES_FOR_BEST:,} it does without `best`, unless you add --best."
)


@dataclass(frozen=True)
class AuditOptions(StudyOptions):
    games: Annotated[int | None, Option(_GAMES, "N", read_games)] = None

    def has_training(self) -> bool:
        return True


def run(
    rules: RulesArgument,
    stacked: With = None,
    settings: Set = None,
    *,
    options: AuditOptions,
    as_json: Json = False,
) -> int:
    """Find out whether each choice is a real one, and look for loopholes.

    Example: movies audit reroll --players 2
    """
    found = audit(RulesSpec(rules).plus(stacked, settings), options, Terminal())
    files = (options.plot, options.html) if found.run.games else (None, None)
    present(found, audit_report, as_json, *files)
    return exit_status(found.stopped_by)
