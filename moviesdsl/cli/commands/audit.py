"""`movies audit`."""

from __future__ import annotations

from typing import Annotated

from moviesdsl.cli import options
from moviesdsl.cli.commands import simulate as simulating
from moviesdsl.common import limits
from moviesdsl.common.options import Jobs, MaxTurns, Option, Players, Seed, whole_number

_PLAIN_GAMES = 1_000


def run(
    rules: options.RulesArgument,
    stacked: options.With = None,
    settings: options.Set = None,
    games: Annotated[
        int | None,
        Option(
            metavar="N",
            read=whole_number(1, 10**12),
            help="About the most games to judge an answer by. If left out, two minutes' worth.",
        ),
    ] = None,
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
