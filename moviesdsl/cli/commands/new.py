"""`movies new`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.new_file import write_rules
from moviesdsl.common.diagnostics import printable
from moviesdsl.common.shell import command
from moviesdsl.engine.loader import load, way_to
from moviesdsl.reports.rulebook.template import first_variant


def run(
    name: Annotated[str, typer.Argument(metavar="NAME", help="NAME.rules is the file to write.")],
    base: Annotated[
        str,
        typer.Option(
            "--extends",
            metavar="RULES",
            help="The rules to change. If left out, official.",
            autocompletion=options.complete_rules,
        ),
    ] = "official",
) -> None:
    """Start a house rule: write a variant that already runs, with examples to try.

    Example: movies new double-rent --extends official
    """
    path = Path(name if name.lower().endswith(".rules") else f"{name}.rules")
    title = " ".join(path.name[: -len(".rules")].replace("-", " ").replace("_", " ").split())
    if not title or printable(name) != name or "\n" in name:
        raise typer.BadParameter("Give it a name, such as double-rent.", param_hint="NAME")
    loaded = load(base)
    base = way_to(base, path.parent)
    write_rules(path, first_variant(title.title(), command(path), base, loaded))
