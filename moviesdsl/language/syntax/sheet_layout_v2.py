"""The layout of a spreadsheet as languages 1 and 2 found it, wrongly at times.

Only their logs use this, and they depend on all of it. Never mend it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection

from moviesdsl.language.syntax.sheet_layout import Layout
from moviesdsl.language.syntax.sheet_lines import SheetLine, SheetReading


def find_layout_v2(readings: list[SheetReading], columns: Collection[str]) -> Layout:
    reading = max(readings, key=lambda each: _fitness(each.lines, columns))
    return Layout(reading, _header_place(reading.lines, columns), name_of=_as_name)


def _as_name(heading: str) -> str:
    """Turns a heading into a name: `Box office (€)` is `box_office`."""
    if heading.endswith((")", "]")):
        heading = re.sub(r"(?<=\w)\s*[(\[].*", "", heading)
    return "_".join(re.findall(r"\w+", heading)).lower()


def _known(line: SheetLine, columns: Collection[str]) -> int:
    return len({*map(_as_name, line.cells)} & {*map(str.lower, columns)})


def _fitness(lines: list[SheetLine], columns: Collection[str]) -> tuple[int, int, int]:
    if not lines:
        return 0, 0, 0
    place = _header_place(lines, columns)
    header, width = lines[place], len(lines[place].cells)
    alike = sum(len(line.cells) == width for line in lines[place:]) if width > 1 else 0
    return _known(header, columns), alike * _is_header(header), len(lines)


def _is_header(line: SheetLine) -> bool:
    return all(_as_name(line.cells[at]).isidentifier() for at in line.filled)


def _header_place(lines: list[SheetLine], columns: Collection[str]) -> int:
    """Finds the row of headings. Anything above it is a title."""
    known = [_known(line, columns) for line in lines[:50]]
    if any(known):
        return known.index(max(known))
    widths = Counter(len(line.filled) for line in lines[1:])
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    for place, line in enumerate(lines[:-1]):
        following = lines[place + 1]
        is_apart = place == 0 and following.number > line.number + 1
        # A title can be as wide as the table. Then the next row has words where cards have numbers.
        is_title = _is_header(following) and (
            (is_apart and usual == 1)
            or any(_holds_numbers(lines[place + 2 :], at) for at in following.filled)
        )
        if len(line.filled) >= usual and not is_title:
            return place
    return 0


def _holds_numbers(lines: list[SheetLine], at: int) -> bool:
    cells = ["".join(line.cells[at : at + 1]) for line in lines[:20]]
    return bool(cells) and not any(_as_name(cell).isidentifier() for cell in cells)
