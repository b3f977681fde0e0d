"""`movies audit`."""

from __future__ import annotations

from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli import simulate_compare_sweep as simulating
from moviesdsl.cli.option_values import whole_number
from moviesdsl.common import limits

_PLAIN_GAMES = 1_000


def audit(
    rules: options.RulesArgument,
    stacked: options.With = None,
    settings: options.Set = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            parser=whole_number(1, 10**12),
            help="About the most games to judge an answer by. If left out, two minutes' worth.",
        ),
    ] = None,
    players: options.Players = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    max_turns: options.MaxTurns = limits.TURNS,
    track: simulating.Track = None,
    csv: simulating.Csv = None,
    excel: simulating.Excel = False,
    plot: simulating.Plot = None,
    html: simulating.Html = None,
    scheduler: simulating.Scheduler = None,
    engine: simulating.Engine = "native",
    adapt: simulating.Adapt = False,
    learn_games: simulating.LearnGames = None,
    as_json: options.Json = False,
) -> None:
    """Find out whether each choice is a real one, and look for loopholes.

    Example: movies audit reroll --players 2
    """
    from moviesdsl.cli.run_audit import run_audit
    from moviesdsl.cli.run_study import Entrant, Request

    request = Request(
        games=games or _PLAIN_GAMES,
        players=players,
        seed=seed,
        jobs=jobs,
        max_turns=max_turns,
        tracks=track,
        csv=csv,
        for_excel=excel,
        plot=plot,
        html=html,
        scheduler=scheduler,
        engine=engine,
        adapts=adapt,
        learn_games=learn_games,
        as_json=as_json,
    )
    run_audit(Entrant(rules, rules, stacked or [], settings or []), request, games)
