"""Turns a spreadsheet into a deck's table, however it was saved."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress

from moviesdsl.common.diagnostics import Mistake, Report, Source, closest, mistake, plural, quoted
from moviesdsl.language.syntax import tree as t
from moviesdsl.language.syntax.scanner import RESERVED
from moviesdsl.language.syntax.sheet_layout import Layout, column_name, find_layout
from moviesdsl.language.syntax.sheet_layout_v2 import find_layout_v2
from moviesdsl.language.syntax.sheet_lines import SheetLine, readings_of

_TOTAL = re.compile(r"(grand |eind)?(totaa?le?s?|sum|som|summe|somme|gesamt):?", re.IGNORECASE)
_QUANTITY = re.compile(
    r"((card|deck)_)?(qty|quantity|amount|frequency|pcs)|\w+_copies|copies_\w+|how_many"
    r"|((card|deck)_)?(qty|quantity|count|amount|number|num|nr|no|frequency)_(of_cards|in_deck)"
    r"|in_deck|(aantal|anzahl|antal|antall)(_(kaarten|karten|kort))?|menge|stück(zahl)?|stk|stuks"
    r"|cantidad|quantit[éàae]|quantidade|qt[éde]|c[oó]pias|copie|kopien|exempla(i?res|re|ren)"
    r"|(n[uú]mero|nombre|cantidad)_d[ei]_(cart(as|es|e)|c[oó]pias|copie)|ejemplares|unidades"
    r"|ilo[sś][cć](_(kart|sztuk))?|liczba_(kart|sztuk|kopii)|szt|sztuki?|kopie|počet(_karet)?|ks"
    r"|darab|db|määrä|kpl|adet|miktar|jumlah|số_lượng|ποσότητα|כמות|الكمية|العدد|تعداد|จำนวน"
    r"|количество(_карт)?|кол_во|кількість|копии|шт|प्रतिया[ँं]|प्रति|मात्रा|পরিমাণ|எண்ணிக்கை"
    r"|数量|數量|张数|張數|枚数|수량|매수"
)
# These may as well say which card it is.
_NUMBER = re.compile(r"((card|deck)_)?(count|copy|number|num)|liczba|संख्या|সংখ্যা|عدد")


def read_sheet(
    source: Source,
    columns: Collection[str],
    declared: Collection[str],
    used: Collection[str],
    report: Report,
    language: int,
) -> list[t.DeckRow]:
    """The header, then a row for each card.

    `columns` is empty if the sheet is to name them. `declared` are any that the deck gives a kind,
    and `used` are the fields, of anything, that its rule file mentions.
    """
    readings = readings_of(source)
    layout = find_layout(readings, [*columns, *declared], used)
    if language < 3:
        # No old log holds a sheet that was refused then, so such a one can be read as it is today.
        with suppress(Mistake):
            return _as_in_language_2(find_layout_v2(readings, columns), layout, columns, report)
    return _rows(layout, columns, report)


def means_copies(name: str, cells: list[str]) -> bool:
    """Whether this column may say how many there are of each card, and is no serial number."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    is_from_one = len(numbers) > 1 and sorted(numbers) == list(range(1, len(numbers) + 1))
    is_long = len(numbers) > 3  # a few quantities may rise by chance
    if _NUMBER.fullmatch(name):
        return not (is_from_one or (is_long and numbers == sorted(set(numbers))))
    return bool(_QUANTITY.fullmatch(name)) and not (is_from_one and is_long)


def means_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label))


def _as_in_language_2(
    then: Layout, now: Layout, columns: Collection[str], report: Report
) -> list[t.DeckRow]:
    rows = _rows(then, columns, said := Report())
    report.add(*said.diagnostics)
    header = then.table[0]
    if [header] != now.table[:1] or any(then.name_of(it) != column_name(it) for it in header.cells):
        names = quoted(then.name_of(header.cells[at]) for at in header.filled)
        message = f"This game began in an older version, which reads these columns as {names}."
        report.warn(header.span, message, "A new game will read the spreadsheet as we do today.")
    elif now.doubt:
        report.add(now.doubt)
    return rows


def _rows(layout: Layout, columns: Collection[str], report: Report) -> list[t.DeckRow]:
    if line := layout.reading.broken_at:
        cure = 'A cell that starts with `"` ends with one too, and any inside it is doubled.'
        raise mistake(line.span, f"Row {line.number} has a quote out of place.", cure)
    if len(layout.table) < 2:
        raise mistake(
            layout.table[0].span if layout.table else layout.reading.source.whole(),
            "A deck needs a row that names its columns, then at least one card.",
            f"Start with a row such as `{','.join(columns or ['title', 'points'])}`.",
        )
    header, *cards = layout.table
    names = _names(layout, columns, report)
    if layout.doubt:
        report.add(layout.doubt)
    rows = [t.DeckRow(header.span, list(names.values()))]
    for card in cards:
        _check_count(card, header, max(names))
        cells: list[t.Node] = []
        for at in names:
            place = f"Row {card.number}, column `{header.cells[at]}`"
            cells.append(t.Cell(card.span_of(at), card.cell(at), place, layout.reading.separator))
        rows.append(t.DeckRow(card.span, cells))
    _point_out_odd_rows(header, cards, report)
    return rows


def _point_out_odd_rows(header: SheetLine, cards: list[SheetLine], report: Report) -> None:
    """Points out rows that become cards, though they may be something else."""
    if means_total(label := cards[-1].cells[cards[-1].filled[0]]):
        message = f"Row {cards[-1].number} looks like a sum, but it becomes a card, `{label}`."
        cure = "If it is not a card, remove the row. If it is, move it up."
        report.warn(cards[-1].span, message, cure)
    if again := next((card for card in cards if card.cells == header.cells), None):
        message = f"Row {again.number} repeats the headings, but it becomes a card."
        cure = "If it is not a card, remove the row. If it is, change a heading's capitals."
        report.warn(again.span, message, cure)
    bare = [card for card in cards if len(card.filled) == 1]
    if bare and len(header.filled) > 2:
        label = bare[0].cells[bare[0].filled[0]][:40]
        message = f"Row {bare[0].number} has only `{label}`, and becomes a card."
        if len(bare) > 1:
            message += f" So it is with {plural(len(bare) - 1, 'other row')}."
        cure = "If it is a remark or a subheading, remove the row. If not, fill in another cell."
        report.note(bare[0].span, message, cure)


def _names(layout: Layout, columns: Collection[str], report: Report) -> dict[int, t.Name]:
    """The names of the columns that are used, by their places."""
    header = layout.table[0]
    wanted = {name.lower(): name for name in (*columns, "copies")}
    found: dict[str, int] = {}
    others: dict[str, int] = {}
    for at in header.filled:
        heading, name = header.cells[at], layout.name_of(header.cells[at])
        where = f"Row {header.number}, column `{heading}`"
        if columns and name not in wanted:
            others[heading] = at
        elif name in found:
            message = f"{where} is there twice."
            if (twin := header.cells[found[name]]).lower() != heading.lower():
                message = f"{where} would be called `{name}` in the rules, and so would `{twin}`."
            raise mistake(header.span_of(at), message, "Rename one of them.")
        elif not name.isidentifier() or name in RESERVED:
            message = f"{where} cannot be the name of a column."
            raise mistake(header.span_of(at), message, _cure_for_heading(name))
        else:
            found[name] = at
    if missing := [name for name in columns if name.lower() not in found]:
        near = closest(missing[0], others, 0.6)
        raise mistake(
            header.span_of(others[near]) if near else header.span,
            f"Row {header.number} has no column called {quoted(missing, 'or')}.",
            f"Rename `{near}`." if near else f"These cards need {quoted(columns)}.",
        )
    for heading, at in others.items():
        cure = f"Remove it: these cards have only {quoted(columns)}, and any number of `copies`."
        cells = [card.cell(at) for card in layout.table[1:]]
        if means_copies(column_name(heading), cells) and "copies" not in found:
            cure = "If it says how many of each card, rename it `copies`. If not, remove it."
        report.warn(header.span_of(at), f"The column `{heading}` is left out.", cure)
    return {at: t.Name(header.span_of(at), wanted.get(name, name)) for name, at in found.items()}


def _cure_for_heading(name: str) -> str:
    if name in RESERVED:
        return f"`{name}` is one of the language's own words. Rename it, as in `card_{name}`."
    if (parts := re.fullmatch(r"(\d+)_(\D\w*)", name)) and parts[2].isidentifier():
        return f"A name starts with a letter. Rename it, as in `{parts[2]}_{parts[1]}`."
    return (
        "Rename it with a word, such as `points`: a name starts with a letter.\n"
        "If this row is a card, put a row of headings above it."
    )


def _check_count(card: SheetLine, header: SheetLine, last_needed: int) -> None:
    if strays := [at for at in card.filled if not header.cell(at)]:
        raise mistake(
            card.span_of(strays[0]),
            f"Row {card.number}, column {strays[0] + 1}, is under no heading: "
            f"the row has {plural(len(card.filled), 'cell')}, not {len(header.filled)}.",
            'Put "quotes" round a cell that has a separator in it, or give the column a name.',
        )
    if len(card.cells) <= last_needed:
        lacking = next(header.cells[at] for at in header.filled if at >= len(card.cells))
        raise mistake(
            card.span,
            f"Row {card.number} ends before column `{lacking}`: "
            f"it has {plural(len(card.cells), 'cell')}, not {len(header.cells)}.",
            "Give it a cell for each column, or remove the row.",
        )
    if len(card.cells) > len(header.cells) and len(card.filled) < len(header.filled):
        # A stray separator may have pushed the rest along, into a column that was empty.
        message = f"Row {card.number} has {len(card.cells)} cells, not {len(header.cells)}."
        raise mistake(card.span, message, "Remove the separator that is too many.")
