"""`movies learn`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from moviesdsl.cli.command import INTERRUPTED
from moviesdsl.cli.options import Json, RulesArgument, Set, With, announced
from moviesdsl.cli.reporting import Terminal, present
from moviesdsl.common.options import BadOption, Jobs, Option, read_games, read_seed, whole_number
from moviesdsl.experiments.learn import FEWEST_GAMES_FOR_BEST, learn
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.simulation import seed_or_any
from moviesdsl.experiments.tutor import Tutor
from moviesdsl.experiments.workers import core_count
from moviesdsl.players.seats import bots_for
from moviesdsl.reports.lesson import lesson_report

_GAMES = (
    "How many games to learn from. If left out, about two minutes' worth, once `best` is trained. "
    f"With under {FEWEST_GAMES_FOR_BEST:,} it does without `best`."
)


def run(
    rules: RulesArgument,
    out: Annotated[Path, Option("The .rules file to write.", "FILE")],
    stacked: With = None,
    settings: Set = None,
    players: Annotated[int | None, Option("How many play.", "N", whole_number(1))] = None,
    games: Annotated[int | None, Option(_GAMES, "N", read_games)] = None,
    seed: Annotated[
        int | None, Option("The same seed learns the same lines.", "N", read_seed)
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> int:
    """Work out how to play well, and write that down as a strategy to read and play against.

    Example: movies learn official --players 2 --out learned.rules
    """
    if out.suffix.lower() != ".rules":
        raise BadOption("Give a name that ends in .rules.", "--out")
    spec = RulesSpec(rules).plus(stacked, settings)
    loaded = announced(spec.load())
    seats = bots_for(players, loaded.ruleset)
    tutor = Tutor(loaded, seats, seed_or_any(seed), games, jobs or core_count())
    found = learn(spec, tutor, out, Terminal())
    present(found, lesson_report, as_json)
    if found.has_failed:
        return 1
    return INTERRUPTED if found.interrupted else 0
