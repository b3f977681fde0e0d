"""Decides which separator a spreadsheet has, which row holds its headings, and their names.

The headings are the first row of full width. One above it is a title only on evidence, and
evidence that leaves room for doubt comes with a message.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from moviesdsl.common.diagnostics import Diagnostic
from moviesdsl.language.syntax.sheet_lines import SheetLine, SheetReading

_ROWS_SEARCHED = 50  # for the headings
_ROWS_SAMPLED = 20  # for what a column holds
_MOST_WORDS = 3  # in a heading, where it has to be told from half a sentence
_USUAL_HEADINGS = {"name", "title", "card", "id", "copies"}
# These only raise a doubt. More words in the set above would change how sheets are read.
_LIKELY_HEADINGS = _USUAL_HEADINGS | {
    *("text", "type", "colour", "color", "suit", "effect", "description", "category"),
    *("naam", "titel", "tekst", "karte", "nom", "titre", "texte", "nombre", "nome", "texto"),
    *("nazwa", "tytuł", "opis", "название", "имя", "текст", "नाम", "विवरण", "名称", "名前"),
}
_DATE = re.compile(r"\b(19|20)\d\d\b")
_VALUE = re.compile(r"[\W_]*\d[\W\d]*(?:[km]|[a-z]{2,3}\.?)?|yes|no|true|false", re.IGNORECASE)


def column_name(heading: str) -> str:
    """What the rules call a column: `Box office (€)` is `box_office`."""
    words, is_after_word = [""], False
    for character in heading:
        if character in "([" and is_after_word and heading.endswith((")", "]")):
            break
        if _is_letter(character) or (words[-1] and _is_accent(character)):
            words[-1] += character
            is_after_word = True
        else:
            words.append("")
            is_after_word = is_after_word and character == " "
    return "_".join(word for word in words if word).lower()


def _is_letter(character: str) -> bool:
    return character.isalnum() or character == "_"


def _is_accent(character: str) -> bool:
    """Whether it is an accent or a vowel sign, and not the selector that makes an emoji."""
    return unicodedata.category(character) in ("Mn", "Mc") and not "\ufe00" <= character <= "\ufe0f"


class Layout(NamedTuple):
    reading: SheetReading
    header_place: int  # among the reading's lines
    doubt: Diagnostic | None = None
    name_of: Callable[[str], str] = column_name

    @property
    def table(self) -> list[SheetLine]:
        """The headings, and then the cards."""
        return self.reading.lines[self.header_place :]


def find_layout(
    readings: list[SheetReading], named: Collection[str], used: Collection[str]
) -> Layout:
    """Picks a reading and its headings, which any columns `named` by the rules settle."""
    known = {name.lower() for name in named}
    best = max((_layout(each, known) for each in readings), key=lambda it: _fitness(it, known))
    whole_lines = next((each for each in readings if _is_one_column(each.lines)), None)
    if whole_lines and _may_be_sentences(best) and not _known_in(best.table[0], known):
        return _table_or_sentences(best, _layout(whole_lines, known))
    if known:
        return best
    return _with_doubt_of_headings(_as_the_rules_use_it(best, set(used)), set(used))


def _as_the_rules_use_it(layout: Layout, used: set[str]) -> Layout:
    """The first row is a title after all, if the rules read fields that only the second names."""
    lines, place = layout.reading.lines, layout.header_place
    if len(layout.table) < 3 or not _could_be_headings(lines[place + 1]):
        return layout
    if _known_in(lines[place + 1], used) <= _known_in(lines[place], used):
        return layout
    if not _words_over_values(lines, place + 1):
        return layout
    return Layout(layout.reading, place + 1, _wide_title(lines, place))


def _with_doubt_of_headings(layout: Layout, used: set[str]) -> Layout:
    """Over a table that is all text, no number shows that the first row is only a title."""
    lines, place = layout.reading.lines, layout.header_place
    if layout.doubt or len(layout.table) < 3 or _words_over_values(lines, place + 1):
        return layout
    first, second = layout.table[:2]
    likely = _LIKELY_HEADINGS | used
    if _known_in(first, likely) or not (_could_be_headings(first) and _could_be_headings(second)):
        return layout
    is_dated = any(_DATE.search(cell) for cell in first.cells)
    signs = _known_in(second, likely) + sum([is_dated, _is_apart(lines, place)])
    if not signs or len(second.filled) < max(2, len(first.filled)):
        return layout
    message = (
        f"I took row {first.number} for the headings, "
        f"so row {second.number}, with `{second.cells[second.filled[0]][:40]}`, is a card."
    )
    cure = (
        f"If row {first.number} is a title, remove it.\n"
        f"If it has the headings, {how_to_declare(_names_in(first)[0], 'text')}."
    )
    severity = "warning" if signs > 1 else "note"
    return layout._replace(doubt=Diagnostic(first.span, message, cure, severity=severity))


def _fitness(layout: Layout, known: set[str]) -> tuple[int, int, int]:
    """Scores a layout by named columns, then rows as wide as the headings, then rows read."""
    if not layout.table:
        return 0, 0, 0
    header, lines = layout.table[0], layout.reading.lines
    width = len(header.cells)
    alike = [line for line in lines if len(line.cells) == width > 1]
    # A row counts for half if its separators might be punctuation.
    weight = sum(1 if _is_prose(line, layout.reading.separator) else 2 for line in alike)
    return _known_in(header, known), weight, len(lines)


def _layout(reading: SheetReading, known: set[str]) -> Layout:
    lines = reading.lines
    ranks = [(_known_in(line, known), len(line.filled)) for line in lines[:_ROWS_SEARCHED]]
    if any(count for count, _ in ranks):
        return Layout(reading, ranks.index(max(ranks)))
    if len(lines) < 2:
        return Layout(reading, 0)
    place = _first_of_full_width(lines)
    if signs := _signs_of_a_title(reading, place):
        doubt = _wide_title(lines, place) if signs == 1 else None
        return Layout(reading, place + 1, doubt)
    # A row with a number in it is a card, if the row above is headings with one left out.
    while place and _has_value(lines[place]) and not _is_plainly_a_title(lines, place - 1):
        place -= 1
    if place == 0 or _is_apart(lines, place - 1):
        return Layout(reading, place)
    return Layout(reading, place, _narrow_title(lines, place))


# ---- Titles


def _first_of_full_width(lines: list[SheetLine]) -> int:
    usual = _commonest(len(line.filled) for line in lines[1:])
    # Where most cards leave cells blank, a title fills as many as they do.
    has_columns = _commonest(len(line.cells) for line in lines[1:]) > 1
    if has_columns and any(len(line.filled) > 1 for line in lines[:-1]):
        usual = max(usual, 2)
    return next((place for place, line in enumerate(lines[:-1]) if len(line.filled) >= usual), 0)


def _signs_of_a_title(reading: SheetReading, place: int) -> int:
    """How many reasons there are to think that a row of full width is a title even so."""
    lines = reading.lines
    line, following = lines[place : place + 2]
    if place + 2 >= len(lines) or not _could_be_headings(following):
        return 0
    is_narrow = (
        len(following.filled) == _commonest(len(it.filled) for it in lines[place + 1 :]) == 1
    )
    is_apart, heads_values = _is_apart(lines, place), bool(_words_over_values(lines, place + 1))
    if not (heads_values or (is_narrow and is_apart)):
        return 0
    is_phrase = _is_prose(line, reading.separator) and not all(
        _is_prose(each, reading.separator) for each in lines[place + 1 :]
    )
    signs = [is_apart, is_phrase, is_narrow and heads_values, _has_value(line)]
    return max(0, sum(signs) + _has_usual_heading(following) - _has_usual_heading(line))


def _is_plainly_a_title(lines: list[SheetLine], place: int) -> bool:
    line = lines[place]
    if _is_apart(lines, place):
        return True
    is_at_the_left = line.filled[0] <= lines[place + 1].filled[0]
    return len(line.filled) == 1 and is_at_the_left and not _has_usual_heading(line)


def _is_apart(lines: list[SheetLine], place: int) -> bool:
    """Whether an empty row follows this one. Some programs put one after every row."""
    numbers = [line.number for line in lines[place : place + 3]]
    return len(numbers) == 3 and numbers[1] - numbers[0] > numbers[2] - numbers[1]


def _wide_title(lines: list[SheetLine], place: int) -> Diagnostic:
    title, header = lines[place : place + 2]
    cure = "If it is a title, remove it."
    if _could_be_headings(title):
        mixed = [at for at in _words_over_values(lines, place + 1) if title.cell(at)]
        name = column_name(title.cells[(mixed or title.filled)[0]])
        cure += f"\nIf it has the headings, {how_to_declare(name, 'text')}."
    return _title_doubt(title, header, cure)


def _narrow_title(lines: list[SheetLine], place: int) -> Diagnostic | None:
    """Any doubt about a row just above the headings, which might be headings with gaps."""
    is_plain = _is_plainly_a_title(lines, place - 1)
    if _has_usual_heading(lines[place]) or (is_plain and _words_over_values(lines, place)):
        return None
    cure = "If it is a title, put an empty row under it. If it has the headings, add those missing."
    return _title_doubt(lines[place - 1], lines[place], cure, "note" if is_plain else "warning")


def _title_doubt(
    title: SheetLine, header: SheetLine, cure: str, severity: str = "warning"
) -> Diagnostic:
    first = header.cells[header.filled[0]][:40]
    message = (
        f"I took row {title.number} for a title, "
        f"so row {header.number}, with `{first}`, has the headings and is no card."
    )
    return Diagnostic(title.span, message, cure, severity=severity)


def how_to_declare(name: str, kind: str) -> str:
    """The part of a cure that tells how to give a column its kind."""
    return f"end the `deck` line with a colon, and indent `{name}: {kind}` under it"


# ---- One column, whose cells have commas


def _may_be_sentences(layout: Layout) -> bool:
    """Whether the separators that were found all look like punctuation in a single column."""
    reading, place = layout.reading, layout.header_place
    return (
        place > 0
        and _is_one_column(reading.lines[:place])
        and _is_prose(reading.lines[place], reading.separator)
        and all(len(it.cells) == 1 or _is_prose(it, reading.separator) for it in layout.table)
        and (_splits_a_number(layout.table) or not _words_over_values(reading.lines, place))
    )


def _table_or_sentences(table: Layout, sentences: Layout) -> Layout:
    header, heading = table.table[0], sentences.table[0]
    is_brief = _could_be_headings(header) and all(
        len(cell.split()) <= _MOST_WORDS and not cell.endswith((".", "!", "?"))
        for cell in header.cells
    )
    if not is_brief:
        return sentences
    name = column_name(heading.cells[0])
    cure = (
        f"If row {heading.number} is a title, remove it.\n"
        f"If it heads the only column, {how_to_declare(name, 'text')}."
    )
    if all(len(line.cells) == len(header.cells) for line in table.table):
        return table._replace(doubt=_title_doubt(heading, header, cure))
    message = f"I read one column, so all of row {header.number} is one cell."
    return sentences._replace(doubt=Diagnostic(header.span, message, cure, severity="warning"))


def _splits_a_number(lines: list[SheetLine]) -> bool:
    return any(re.search(r"\d,\d{3}", line.span.text) for line in lines)


def _is_one_column(lines: list[SheetLine]) -> bool:
    return bool(lines) and all(len(line.cells) == 1 for line in lines)


def _is_prose(line: SheetLine, separator: str) -> bool:
    """Whether each separator has a space after it, or is inside a number."""
    mark = re.escape(separator)
    bare = re.sub(rf"{mark} |(?<=\d),(?=\d)", "", line.span.text)
    return len(line.cells) > 1 and separator not in bare


# ---- What a row looks like


def _names_in(line: SheetLine) -> list[str]:
    return [column_name(line.cells[at]) for at in line.filled]


def _known_in(line: SheetLine, known: set[str]) -> int:
    return len(known.intersection(_names_in(line))) if known else 0


def _has_usual_heading(line: SheetLine) -> bool:
    return bool(_known_in(line, _USUAL_HEADINGS))


def _could_be_headings(line: SheetLine) -> bool:
    names = _names_in(line)
    return len(set(names)) == len(names) and all(name.isidentifier() for name in names)


def _has_value(line: SheetLine) -> bool:
    return any(_VALUE.fullmatch(cell) for cell in line.cells)


def _words_over_values(lines: list[SheetLine], place: int) -> list[int]:
    """The columns where this row has a word, and those below have numbers, or yes and no."""
    line, below = lines[place], lines[place + 1 : place + 1 + _ROWS_SAMPLED]
    found = []
    for at in line.filled:
        word, cells = line.cells[at], [each.cell(at) for each in below if each.cell(at)]
        # A card's `X` is no word.
        is_word = sum(map(str.isalpha, word)) > 1 or not word.isascii()
        if is_word and not _VALUE.fullmatch(word) and cells and all(map(_VALUE.fullmatch, cells)):
            found.append(at)
    return found


def _commonest(widths: Iterable[int]) -> int:
    """The greatest, of those that are equally common."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))
