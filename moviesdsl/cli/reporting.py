"""Shows an experiment at the terminal: its progress, and then its JSON or its report."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from moviesdsl.cli.command import INTERRUPTED
from moviesdsl.cli.output import complain, is_terminal, show, show_json, tell
from moviesdsl.cli.progress import Progress
from moviesdsl.common import json_form
from moviesdsl.experiments.observer import Observer, ShowProgress
from moviesdsl.reports.document import Document
from moviesdsl.reports.draw.strips import BLOCKS, PLAIN_BLOCKS
from moviesdsl.reports.draw.text import Screen, text_lines
from moviesdsl.reports.files import save_report

Result = TypeVar("Result")
_NARROWEST, _WIDEST = 30, 120
_COLOURS = {"warning": "yellow", "heading": "bold"}


class Terminal(Observer):
    def tell(self, text: str) -> None:
        tell(text)

    def warn(self, text: str) -> None:
        complain(text)

    @contextmanager
    def progress(self, doing: str, games: int | None = None) -> Iterator[ShowProgress]:
        with Progress(doing, games) as progress:
            yield progress.show


def present(
    result: Result,
    report: Callable[[Result], Document] | None,
    as_json: bool,
    plot: Path | None = None,
    html: Path | None = None,
) -> None:
    """Prints the result and saves its files. `report` is None if there is nothing to report."""
    if as_json:
        show_json(json_form.as_json(result))
    if report is None or (as_json and not (plot or html)):
        return
    document = report(result)
    try:
        for line in [] if as_json else text_lines(document, _screen()):
            show(line.text, _COLOURS.get(line.role, ""))
    finally:  # a reader such as `head` may have seen enough, and the files are still wanted
        save_report(document, plot, html, Terminal())


def exit_status(stopped_by: BaseException | None) -> int:
    if isinstance(stopped_by, KeyboardInterrupt):
        return INTERRUPTED
    return 1 if stopped_by else 0


def _screen() -> Screen:
    encoding = sys.stdout.encoding or "utf-8"
    blocks = PLAIN_BLOCKS if b"?" in BLOCKS.encode(encoding, "replace") else BLOCKS
    if not is_terminal(sys.stdout):
        return Screen(blocks=blocks)
    return Screen(min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST), True, blocks)
