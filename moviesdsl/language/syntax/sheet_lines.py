"""Cuts a spreadsheet into rows and cells, once for each separator that it might have."""

from __future__ import annotations

import csv
import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Source, Span

_SEPARATORS = "\t;,"  # where two would do, the earlier is less likely to be part of a cell
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))


class SheetLine(NamedTuple):
    """One row of the sheet, which has something in it."""

    number: int
    span: Span
    cells: list[str]

    @property
    def filled(self) -> list[int]:
        return [place for place, cell in enumerate(self.cells) if cell]

    def cell(self, place: int) -> str:
        """Its text, which is empty beyond the end of the row."""
        return self.cells[place] if place < len(self.cells) else ""

    def span_of(self, place: int) -> Span:
        text, start, end = self.span.text, 0, 0
        for cell in self.cells[: place + 1]:
            found = text.find(cell, end)
            start, end = (found, found + len(cell)) if found >= 0 else (end, end)
        if not self.cell(place):
            start = end
        return Span(self.span.source, self.span.start + start, self.span.start + end)


class SheetReading(NamedTuple):
    source: Source
    separator: str
    lines: list[SheetLine]
    broken_at: SheetLine | None  # where a quote was left open


def readings_of(source: Source) -> list[SheetReading]:
    """One for each usual separator, or just for the one that the first line names."""
    hint = _EXCEL_HINT.match(source.text)
    return [_read(source, each, bool(hint)) for each in (hint[1] if hint else _SEPARATORS)]


def _read(source: Source, separator: str, skips_first: bool) -> SheetReading:
    starts = [*source.line_starts, len(source.text) + 1][skips_first:]
    texts = (source.text[a:b] for a, b in pairwise(starts))
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    lines, number, read = list[SheetLine](), 1, 0
    try:
        for cells in reader:
            span = Span(source, starts[read], starts[reader.line_num] - 1)
            cells = [" ".join(cell.translate(_INVISIBLE).split()) for cell in cells]
            cells = [unicodedata.normalize("NFC", cell) for cell in cells]
            if any(cells):
                lines.append(SheetLine(number, span, cells))
            number, read = number + 1, reader.line_num
    except csv.Error:
        broken = SheetLine(number, Span(source, starts[read], starts[read + 1] - 1), [])
        return SheetReading(source, separator, lines, broken)
    return SheetReading(source, separator, lines, None)
