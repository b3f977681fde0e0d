"""`movies tune`."""

from __future__ import annotations

from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.commands import simulate as simulating
from moviesdsl.common import limits
from moviesdsl.common.options import Jobs, MaxTurns, Option, Players, Seed, whole_number


def run(
    rules: options.RulesArgument,
    vary: Annotated[
        list[str],
        typer.Option(metavar="NAME=LOW:HIGH", help="What to change, and the range to look in."),
    ],
    aim: Annotated[
        list[str],
        typer.Option(
            metavar="FIGURE=NUMBER",
            help='What you want, as in turns=60, comebacks=40% or "Red wins=25%". '
            "Anything that --track takes will do as a figure.",
        ),
    ],
    within: Annotated[
        str | None,
        typer.Option(
            metavar="AMOUNT",
            help="How near is near enough. If left out, 5% of the aim, or 2 points for a share.",
        ),
    ] = None,
    stacked: options.With = None,
    settings: options.Set = None,
    games: Annotated[
        int,
        Option(
            metavar="N",
            read=whole_number(1, 10**12),
            help="How many games for each value. The answer is checked in four times as many.",
        ),
    ] = 1_000,
    players: Players = None,
    seed: Seed = None,
    jobs: Jobs = None,
    max_turns: MaxTurns = limits.TURNS,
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
    """Find the round value of a setting or cost that meets an aim.

    Example: movies tune official --vary card_price=10k:200k --aim turns=120
    """
    from moviesdsl.cli.run_study import Entrant, Request, check_request
    from moviesdsl.cli.run_tuning import read_goal, run_tuning

    request = Request(
        games=games,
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
    entrant = Entrant(rules, rules, stacked or [], settings or [])
    check_request(request)
    currency = entrant.load().ruleset.currency
    run_tuning(entrant, read_goal(vary, aim, within, currency), request)
