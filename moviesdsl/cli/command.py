"""Makes a Typer command of a module's `run`, and an exit status of what that gives or raises."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from importlib import import_module
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args, get_type_hints

import typer

from moviesdsl.cli.help_page import PlainHelp
from moviesdsl.cli.output import complain
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.options import BadOption, Option

INTERRUPTED = 130  # the exit status that shells give to Ctrl-C


@cache
def load_command(name: str) -> Any:
    """Imports `commands/NAME.py`. A parameter that is a dataclass gives an option per field."""
    run = import_module(f"moviesdsl.cli.commands.{name}").run
    own = _parameters(run)
    groups: dict[str, Any] = {it.name: it.annotation for it in own if is_dataclass(it.annotation)}
    members = {group: _parameters(kind) for group, kind in groups.items()}
    flat = [member for each in own for member in members.get(each.name, [each])]

    def call(given: dict[str, Any]) -> int | None:
        made = {
            group: kind(**{member.name: given.pop(member.name) for member in members[group]})
            for group, kind in groups.items()
        }
        return run(**given, **made)  # type: ignore[no-any-return]

    def callback(**given: Any) -> None:
        raise typer.Exit(_status_of(lambda: call(given)))

    callback.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    callback.__annotations__ = {each.name: each.annotation for each in flat}
    one = typer.Typer(add_completion=False, rich_markup_mode=None)
    one.command(name, cls=PlainHelp, help=run.__doc__)(callback)
    return typer.main.get_command(one)


def _parameters(taker: Any) -> list[Parameter]:
    hints = get_type_hints(taker, include_extras=True)
    return [
        each.replace(kind=Parameter.KEYWORD_ONLY, annotation=_for_typer(name, hints[name]))
        for name, each in signature(taker).parameters.items()
    ]


def _for_typer(name: str, hint: Any) -> Any:
    kind, *notes = get_args(hint) or [hint]
    if not (notes and isinstance(option := notes[0], Option)):
        return hint

    def parse(written: str) -> object:
        try:
            return option.read and option.read(written)
        except BadOption as bad:
            raise typer.BadParameter(str(bad)) from None

    flag, parser = f"--{name.rstrip('_').replace('_', '-')}", parse if option.read else None
    return Annotated[
        kind, typer.Option(flag, help=option.help, metavar=option.metavar, parser=parser)
    ]


def _status_of(work: Callable[[], int | None]) -> int:
    try:
        try:
            return work() or 0
        finally:
            sys.stdout.flush()
    except BadOption as bad:
        raise typer.BadParameter(str(bad), param_hint=bad.option or None) from None
    except Mistake as slip:
        complain(slip)
    except MemoryError:
        complain("error: This needs more memory than there is. Look for a list that keeps growing.")
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python would complain when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return 1
