"""`movies resume`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.game_options import reopen
from moviesdsl.cli.output import tell
from moviesdsl.cli.terminal.play_game import TerminalOptions, play_game
from moviesdsl.play.logs.log_file import holding
from moviesdsl.play.logs.saving import last_unfinished
from moviesdsl.play.resuming import reseated, turns_to_allow


def run(
    *,
    saved: Annotated[
        Path | None, typer.Argument(metavar="[LOG]", help="By default, the last unfinished game.")
    ] = None,
    mended: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="RULES",
            help="Carry on under these rules, if the game so far fits them.",
            autocompletion=options.complete_rules,
        ),
    ] = None,
    game: TerminalOptions,
) -> int:
    """Carry on a game as if it had never stopped. --players hands seats to others.

    Example: movies resume game.json --players Bo=bot
    """
    path = saved or last_unfinished()
    with holding(game.log or path) as file:  # before it is read, so that it cannot go stale
        rules, log = reopen(path, game, mended)
        words = rules.ruleset.wording
        if saved is None:
            tell(words("Resuming {file}", file=path))
        if not log.stopped and not game.log:
            tell(words("This game is already over."))
        log = reseated(log, rules, game.players, game.dice)
        game.max_turns = turns_to_allow(log, game.max_turns)
        target = file if game.log or log.stopped else None
        return play_game(rules, log, target, game, comes_from=path)
