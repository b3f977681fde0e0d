"""Reads the spreadsheets that a rule file names, and puts their rows in its decks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake, Report, Source, did_you_mean, mistake
from moviesdsl.common.files import read_spreadsheet, real_path
from moviesdsl.language.syntax import tree as t

Sheets = tuple[tuple[str, str], ...]  # each one's name, as the rules give it, and its text
_ENDINGS = (".csv", ".tsv")
_FIELD = re.compile(r"[.{](\w+)")  # as in `card.cost`, or in the `{cost}` of a `shown as`


def _decks(file: t.File) -> Iterator[t.Deck]:
    for node in file.declarations:
        if isinstance(deck := node.addition if isinstance(node, t.Extension) else node, t.Deck):
            yield deck


def _are_alike(one: t.Deck, other: t.Deck) -> bool:
    return one.name == other.name or (one.card_name or one.name) == other.card_name


def sheets_named(file: t.File) -> dict[str, t.Name]:
    return {deck.sheet.text: deck.sheet for deck in _decks(file) if deck.sheet}


def read_sheets(file: t.File, folder: Path) -> dict[str, Source]:
    return {
        text: read_spreadsheet(_find(name, folder), limits.FILE_BYTES, text, name.span)
        for text, name in sheets_named(file).items()
    }


def _find(name: t.Name, folder: Path) -> Path:
    """Finds a spreadsheet in the folder only, since its text goes into logs and messages."""
    path = folder / name.text.replace("\\", "/")
    real = real_path(path)
    if path.suffix.lower() not in _ENDINGS:
        cure = "In your spreadsheet program, choose Save As or Download, and then CSV."
        raise mistake(name.span, "Cards can be read only from a `.csv` or `.tsv` file.", cure)
    is_inside = real.is_relative_to(real_path(folder)) and not PureWindowsPath(name.text).anchor
    if not is_inside or real.suffix.lower() not in _ENDINGS:
        raise mistake(
            name.span,
            "Cards can be read only from a spreadsheet in this file's folder, or below it.",
            f'Copy it next to this file, and write `from "{path.name}"`.',
        )
    try:
        near = [] if path.exists() else [each.name for each in path.parent.glob("*.[ctCT][sS][vV]")]
    except (OSError, ValueError):
        near = []
    if cure := did_you_mean(path.name, near):
        raise mistake(name.span, f"There is no file {path}.", cure)
    return path


def with_rows(
    file: t.File, sheets: Sheets, earlier: Sequence[t.File], report: Report, language: int
) -> t.File:
    """Fills a file's decks. `earlier` are those it builds on, which may have fixed columns."""
    if not any(deck.sheet for deck in _decks(file)):
        return file
    from moviesdsl.language.syntax.sheets import read_sheet

    done = replace(file, declarations=list(file.declarations))

    def filled(deck: t.Deck, name: t.Name) -> t.Deck:
        alike = (it for each in (*earlier, done) for it in _decks(each) if _are_alike(it, deck))
        header = next((it.rows[0].cells for it in alike if it.rows), [])
        columns = [c.text for c in header if isinstance(c, t.Name) and c.text != "copies"]
        try:
            if (text := dict(sheets).get(name.text)) is None:
                cure = "A log has the spreadsheets in it, unless it has been edited."
                raise mistake(name.span, f"{name.text} did not come with these rules.", cure)
            declared = [column.name.text for column in deck.column_kinds]
            used = _FIELD.findall(deck.span.source.text)
            rows = read_sheet(Source(name.text, text), columns, declared, used, report, language)
            return replace(deck, rows=rows)
        except Mistake as slip:
            report.caught(slip)
            return replace(deck, rows=[t.DeckRow(name.span, [t.Broken(name.span)])])

    for place, node in enumerate(file.declarations):
        match node:
            case t.Deck(sheet=t.Name() as name):
                done.declarations[place] = filled(node, name)
            case t.Extension(addition=t.Deck(sheet=t.Name() as name) as deck):
                done.declarations[place] = replace(node, addition=filled(deck, name))
    return done
