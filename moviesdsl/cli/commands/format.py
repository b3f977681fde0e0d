"""`movies format`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import complain, show, tell
from moviesdsl.common import limits, shell
from moviesdsl.common.diagnostics import Mistake, mistake, plural
from moviesdsl.common.files import read_source, real_path, rewrite
from moviesdsl.common.options import Option
from moviesdsl.common.shipped import shipped


def run(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Rule files, or folders of them.")
    ],
    check: Annotated[bool, Option("Change nothing, and fail if any file is not tidy.")] = False,
) -> int:
    """Tidy the layout of rule files, without changing what they say.

    Example: movies format my-rules.rules
    """
    # A folder is meant even if a shipped ruleset has its name.
    given = [f"./{name}" if name in shipped() and Path(name).is_dir() else name for name in paths]
    tidy, untidy, failed = 0, 0, 0
    for name in dict.fromkeys(options.files_in(given, ".rules")):
        try:
            was_tidy = _tidy(name, check)
        except Mistake as slip:
            complain(f"{slip}\n")
            tell(f"{name}: left as it was")
            failed += 1
            continue
        tidy, untidy = tidy + was_tidy, untidy + (not was_tidy)
        if not was_tidy:
            show(f"{name}: {'not tidy' if check else 'tidied'}")
    if tidy:
        show(f"{plural(tidy, 'file is', 'files are')} tidy already.")
    if check and untidy:
        tell(f"To tidy, run: {shell.command('movies', 'format', *map(Path, paths))}")
    return 1 if failed or (check and untidy) else 0


def _tidy(name: str, only_check: bool) -> bool:
    """Says whether the file was tidy already."""
    from moviesdsl.language.syntax.formatter import formatted

    path = Path(name)
    if name in shipped():
        cure = "Give the name of a file of your own, such as my-rules.rules."
        raise mistake(None, f"`{name}` comes with the program, and is not changed by it.", cure)
    source = read_source(path, limits.FILE_BYTES, may_guess=True)
    if real_path(path).suffix.lower() != ".rules":
        raise mistake(None, f"{name} is not a rule file.", "A rule file's name ends in .rules.")
    text = formatted(source.text, source.name)
    if text != source.text and not only_check:
        rewrite(path, text, limits.FILE_BYTES)
    return text == source.text
