"""`movies words`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.new_file import write_rules
from moviesdsl.cli.output import show
from moviesdsl.common.plurals import UnknownLanguage
from moviesdsl.engine.loader import way_to
from moviesdsl.reports.rulebook.words import every_line


def run(
    rules: options.RulesArgument,
    stacked: options.With = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it to this new file.")
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="Leave room for this language's plurals, as in pl.")
    ] = "",
) -> None:
    """Write out every line that a game says, ready to translate or retheme.

    Example: movies words official --out our-words.rules
    """
    if out and out.suffix.lower() != ".rules":
        raise typer.BadParameter("Give a name that ends in .rules.", param_hint="--out")
    loaded = options.load_rules(rules, stacked, None)
    bases = [way_to(name, out.parent if out else Path()) for name in (rules, *(stacked or []))]
    try:
        text = every_line(loaded, bases, language)
    except UnknownLanguage:
        message = f"I know no language `{language}`. Give its usual code, such as ru or pt-BR."
        raise typer.BadParameter(message, param_hint="--language") from None
    if out:
        write_rules(out, f"{text}\n")
    else:
        show(text)
