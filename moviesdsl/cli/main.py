"""Lists the commands, and turns what they raise into messages and an exit status."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from moviesdsl import __version__
from moviesdsl.cli import (
    audit,
    check,
    editor,
    format_rules,
    host,
    learn,
    list_rules,
    lsp,
    play_resume,
    replay,
    review,
    rules_new,
    simulate_compare_sweep,
    standings,
    test_scenarios,
    tune,
    windows,
)
from moviesdsl.cli.help_page import PlainHelp
from moviesdsl.cli.output import complain, prepare_streams, show
from moviesdsl.common.diagnostics import Mistake

app = typer.Typer(
    name="movies",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"movies {__version__}")
        raise typer.Exit


@app.callback()
def _movies(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play board games by your own house rules, and find out what those rules do."""


def _guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            try:
                command(**options)
            finally:
                sys.stdout.flush()
        except Mistake as slip:
            complain(slip)
            raise typer.Exit(1) from None
        except MemoryError:
            complain(
                "error: This needs more memory than there is. Look for a list that keeps growing."
            )
            raise typer.Exit(1) from None
        except KeyboardInterrupt:
            raise typer.Exit(130) from None
        except BrokenPipeError:
            # Whoever was reading has seen enough. Python would complain when it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    return run


_COMMANDS: dict[str, Callable[..., None]] = {
    "play": play_resume.play,
    "host": host.host,
    "resume": play_resume.resume,
    "replay": replay.replay,
    "review": review.review,
    "standings": standings.standings,
    "check": check.check,
    "format": format_rules.format_rules,
    "lsp": lsp.lsp,
    "editor": editor.editor,
    "rules": rules_new.rules,
    "new": rules_new.new,
    "words": rules_new.words,
    "list": list_rules.list_shipped,
    "test": test_scenarios.test,
    "simulate": simulate_compare_sweep.simulate,
    "compare": simulate_compare_sweep.compare,
    "sweep": simulate_compare_sweep.sweep,
    "tune": tune.tune,
    "audit": audit.audit,
    "learn": learn.learn,
}
for _name, _command in _COMMANDS.items():
    app.command(_name, cls=PlainHelp)(_guarded(_command))


def main() -> None:
    # Most of what we make lives until we exit, so looking for garbage often only wastes time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    prepare_streams()
    # Typer prepares every command that it knows of, and only one is going to run.
    wanted = [command for command in app.registered_commands if [command.name] == sys.argv[1:2]]
    app.registered_commands = wanted or app.registered_commands
    app(
        windows.expand_file_names(sys.argv[1:]) if windows.is_windows() else None,
        prog_name="movies",
    )
