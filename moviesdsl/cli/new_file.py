"""Writes a file that a command makes for its user, and never over one that is there."""

from __future__ import annotations

from pathlib import Path

from moviesdsl.cli.output import show
from moviesdsl.common.diagnostics import mistake
from moviesdsl.common.shell import command


def write_new(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise mistake(None, f"There is already a file {path}.", "Choose another name.") from None
    except OSError as problem:
        raise mistake(
            None, f"I could not write {path}: {problem.strerror}.", "Check the folder."
        ) from None


def write_rules(path: Path, text: str) -> None:
    write_new(path, text)
    show(f"Wrote {path}. Open it in any text editor, then:\n  {command('movies', 'play', path)}")
