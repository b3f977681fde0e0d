"""`movies rules`, `movies words` and `movies new`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import show, show_json
from moviesdsl.common.diagnostics import mistake, printable
from moviesdsl.common.shell import command


def run(
    rules: options.RulesArgument,
    stacked: options.With = None,
    settings: options.Set = None,
    only_changes: Annotated[
        bool, typer.Option("--changes", help="Only what differs from the game, to hand round.")
    ] = False,
    only_names: Annotated[
        bool, typer.Option("--names", help="All that a variant can change or hook.")
    ] = False,
    as_json: options.Json = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it to this new file, as Markdown.")
    ] = None,
) -> None:
    """Print the rulebook in force. Piped, it is Markdown.

    Example: movies rules jackpot --with loans --changes
    """
    from moviesdsl.cli.print_rulebook import as_markdown, show_book
    from moviesdsl.reports.rulebook.book import changes, rulebook
    from moviesdsl.reports.rulebook.names import names

    if only_changes and only_names:
        raise typer.BadParameter("Choose --changes or --names, not both.")
    if out and as_json:
        raise typer.BadParameter("Choose --out or --json, not both.")
    write = names if only_names else changes if only_changes else rulebook
    book = write(options.load_rules(rules, stacked, settings))
    if out:
        _write_new(out, f"{as_markdown(book)}\n")
        show(f"Wrote {out}.")
    elif as_json:
        show_json(asdict(book))
    else:
        show_book(book)


def words(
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
    from moviesdsl.common.plurals import UnknownLanguage
    from moviesdsl.engine.loader import way_to
    from moviesdsl.reports.rulebook.words import every_line

    if out and out.suffix.lower() != ".rules":
        raise typer.BadParameter("Give a name that ends in .rules.", param_hint="--out")
    loaded = options.load_rules(rules, stacked, None)
    bases = [way_to(name, out.parent if out else Path()) for name in (rules, *(stacked or []))]
    try:
        text = every_line(loaded, bases, language)
    except UnknownLanguage:
        message = f"I know no language `{language}`. Give its usual code, such as ru or pt-BR."
        raise typer.BadParameter(message, param_hint="--language") from None
    _write_rules(out, f"{text}\n") if out else show(text)


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="NAME.rules is the file to write.")],
    base: Annotated[
        str,
        typer.Option(
            "--extends",
            metavar="RULES",
            help="The rules to change.",
            autocompletion=options.complete_rules,
        ),
    ] = "official",
) -> None:
    """Start a house rule: write a variant that already runs, with examples to try.

    Example: movies new double-rent --extends official
    """
    from moviesdsl.engine.loader import load, way_to
    from moviesdsl.reports.rulebook.template import first_variant

    path = Path(name if name.lower().endswith(".rules") else f"{name}.rules")
    title = " ".join(path.name[: -len(".rules")].replace("-", " ").replace("_", " ").split())
    if not title or printable(name) != name or "\n" in name:
        raise typer.BadParameter("Give it a name, such as double-rent.", param_hint="NAME")
    loaded = load(base)
    base = way_to(base, path.parent)
    _write_rules(path, first_variant(title.title(), command(path), base, loaded))


def _write_new(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise mistake(None, f"There is already a file {path}.", "Choose another name.") from None
    except OSError as problem:
        raise mistake(
            None, f"I could not write {path}: {problem.strerror}.", "Check the folder."
        ) from None


def _write_rules(path: Path, text: str) -> None:
    _write_new(path, text)
    show(f"Wrote {path}. Open it in any text editor, then:\n  {command('movies', 'play', path)}")
