"""`movies host`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.commands.play import PACE, BotTimeout, Dice, LogPath, Pace
from moviesdsl.common import limits
from moviesdsl.common.options import MaxTurns, Option, Players, Seed, whole_number


def run(
    rules: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULES]",
            help="Leave it out to choose in the browser. With --resume, a log.",
            autocompletion=options.complete_rules,
        ),
    ] = None,
    phones: Annotated[
        bool, typer.Option("--phones", help="Let phones on this network join.")
    ] = False,
    resumes: Annotated[
        bool, typer.Option("--resume", help="Carry on a game; by default the last unfinished one.")
    ] = False,
    players: Players = None,
    seed: Seed = None,
    stacked: options.With = None,
    settings: options.Set = None,
    log_file: LogPath = None,
    max_turns: MaxTurns = limits.TURNS,
    dice: Dice = None,
    pace: Pace = PACE,
    bot_timeout: BotTimeout = limits.REPLY_SECONDS,
    port: Annotated[
        int | None,
        Option(metavar="N", read=whole_number(0, 65_535), help="Listen on this port."),
    ] = None,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="Send phones to this address. It implies --phones."),
    ] = None,
    stays_shut: Annotated[bool, typer.Option("--no-open", help="Do not open the browser.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the last game's result as JSON on stopping.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only the address.")] = False,
) -> None:
    """Put a game on a shared screen, with each player on a phone.

    Example: movies host official --players Ann,Bo,expert --phones
    """
    from moviesdsl.cli import run_host

    if resumes and seed is not None:
        raise typer.BadParameter("A saved game keeps its own seed.", param_hint="--seed")
    if not (rules or resumes) and (stacked or settings):
        message = "Name the rules that --with and --set change, or choose them all in the browser."
        raise typer.BadParameter(message, param_hint="RULES")
    game = run_host.Wanted(players, stacked, settings, log_file, dice, max_turns, pace, bot_timeout)
    door = run_host.Door(phones or bool(address), port, address, not stays_shut, as_json, quiet)
    if resumes:
        run_host.carry_on(Path(rules) if rules else None, game, door)
    else:
        run_host.begin(rules, seed, game, door)
