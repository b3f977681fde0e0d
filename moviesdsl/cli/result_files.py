"""Files that a long run ends by saving. Whatever would spoil that is refused before it starts."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import typer

from moviesdsl.common.diagnostics import Mistake, listing, mistake

PICTURES = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in PICTURES:
        message = f"Give a name that ends in {listing(PICTURES, 'or')}."
        raise typer.BadParameter(message, param_hint="--plot")
    if not find_spec("matplotlib"):
        raise missing("--plot", "matplotlib", "plot")
    check_place(path)


def check_page(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("Give a name that ends in .html.", param_hint="--html")
    check_place(path)


def check_place(path: Path) -> None:
    is_there = os.path.exists(path)
    has_place = not os.path.isdir(path) and os.path.isdir(path.parent)
    if not (has_place and os.access(path if is_there else path.parent, os.W_OK)):
        cure = "Name a file in a folder that exists, and where you may write."
        raise mistake(None, f"I cannot save {path}.", cure)


def missing(option: str, package: str, extra: str) -> Mistake:
    cure = f'In the folder that you installed from, run: pip install ".[{extra}]"'
    return mistake(None, f"{option} needs {package}, which is not installed.", cure)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as problem:
        cure = "Check that no other program has it open, and that the disk has room."
        raise mistake(None, f"I could not save {path}: {problem.strerror}.", cure) from None
