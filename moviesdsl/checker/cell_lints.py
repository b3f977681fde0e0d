"""Points out the cells of a spreadsheet that may not be read as their author meant.

Each remark is made once for a column, and none is made of one whose kind the deck declares.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from moviesdsl.amounts import read_percentage
from moviesdsl.checker.cells import TICKS, Amount, Column, amount_in, in_ascii_digits
from moviesdsl.diagnostics import Report, plural
from moviesdsl.kinds import MONEY, NUMBER, TEXT, YES_NO
from moviesdsl.syntax import tree as t
from moviesdsl.syntax.sheet_layout import how_to_declare
from moviesdsl.syntax.sheets import means_copies

_EXPONENT = re.compile(r"-?[0-9]+([.,][0-9]+)?[eE][-+]?[0-9]+")


def lint_column(column: Column, report: Report) -> None:
    _blanks(column, report)
    if column.kind == NUMBER:
        _spelling(column, report)
    elif column.kind == MONEY:
        _signs_of_money(column, report)
    elif column.kind == TEXT and column.is_inferred and column.filled:
        _nearly_values(column, report)


def lint_quantities(columns: list[Column], report: Report) -> None:
    """Points out a column such as `Qty`, in a sheet that has no `copies`."""
    for column in columns:
        if column.is_inferred and column.kind != MONEY and means_copies(column.name):
            if any(re.search(r"\d", cell.text) for cell in column.cells):
                report.note(
                    column.heading.span,
                    f"Each row is one card: the column `{column.name}` does not repeat it.",
                    "If it says how many of each card, rename it `copies`.\n"
                    f"If not, {_as_it_is(column)}.",
                )


def _as_it_is(column: Column) -> str:
    return how_to_declare(column.name, column.kind.written)


def _quote(cell: t.Cell) -> str:
    return f"{cell.place}: `{cell.text[:40]}`"


def _blanks(column: Column, report: Report) -> None:
    blanks = [cell for cell in column.cells if not cell.text]
    if not blanks or column.blank is None:
        return
    value = "no" if column.blank is False else column.blank
    message = f"{blanks[0].place} is empty, and is read as {value}."
    if len(blanks) > 1:
        message += f" So it is with {plural(len(blanks) - 1, 'other cell')} of the column."
    report.note(blanks[0].span, message, f"If that is meant, {_as_it_is(column)}.")


def _first(column: Column, test: Callable[[Amount], object]) -> t.Cell | None:
    """The first cell that holds an amount which passes this test."""
    amounts = ((cell, amount_in(cell.text, column.currency)) for cell in column.filled)
    return next((cell for cell, amount in amounts if amount and test(amount)), None)


def _spelling(column: Column, report: Report) -> None:
    """Points out what is lost, or added, when the cells become numbers."""
    cure = f"If that is meant, {_as_it_is(column)}."
    if column.is_inferred:
        cure += f"\nTo keep the cells as they are written, put `{column.name}: text` there instead."
    if cell := _first(column, lambda amount: re.match("0[0-9]", amount.digits)):
        report.warn(cell.span, f"{_quote(cell)} is read as a number, without its first 0.", cure)
    if cell := _first(column, lambda amount: amount.scale == 1_000_000):
        unit = "\nIf `m` is a unit, take it out of the cells, and end the heading with `(m)`."
        report.warn(cell.span, f"{_quote(cell)} is read as millions.", cure + unit)
    elif cell := _first(column, lambda amount: amount.scale == 1_000):
        report.note(cell.span, f"{_quote(cell)} is read as thousands.", cure)
    if cell := next((each for each in column.filled if each.text.startswith("(")), None):
        report.note(cell.span, f"{_quote(cell)} is read as a number below zero.", cure)
    if column.is_inferred:
        if cell := next((each for each in column.filled if each.text.startswith("+")), None):
            report.note(cell.span, f"{_quote(cell)} is read as a number, without its `+`.", cure)


def _signs_of_money(column: Column, report: Report) -> None:
    """Points out `50¢` among `$2`, since a game has only one kind of money."""
    amounts = (amount_in(cell.text, column.currency) for cell in column.filled)
    unit = next((amount.unit for amount in amounts if amount and amount.unit), "")
    if cell := _first(column, lambda amount: amount.unit not in ("", unit)):
        message = f"{_quote(cell)} is counted as if it were in `{unit}`, like the cells above."
        cure = f"Write them all in one kind of money. If they are, {_as_it_is(column)}."
        report.warn(cell.span, message, cure)


def _nearly_values(column: Column, report: Report) -> None:
    """Points out a column of text that looks like numbers, or like yes and no."""

    def is_number(text: str) -> bool:
        return bool(amount_in(text, column.currency)) or read_percentage(text) is not None

    filled, if_text = column.filled, f"If it is text, {_as_it_is(column)}."
    words = [cell for cell in filled if not is_number(cell.text)]
    is_odd_on_top = words == column.cells[:1] and len(filled) > 2
    is_ticks = all(cell.text.lower() in TICKS for cell in filled) and not column.is_first
    if is_ticks or (words and all(is_number(in_ascii_digits(cell.text)) for cell in filled)):
        kind = YES_NO if is_ticks else NUMBER
        cure = f"{if_text}\nIf not, put `{column.name}: {kind.written}` there instead."
        report.note(words[0].span, f"{_quote(words[0])} is read as text, not as {kind}.", cure)
    elif words and all(_EXPONENT.fullmatch(cell.text) for cell in words):
        cure = f"If it is a number, have the spreadsheet show all of its digits.\n{if_text}"
        report.warn(words[0].span, f"{_quote(words[0])} makes the whole column text.", cure)
    elif not words:
        is_share = read_percentage(filled[0].text) is not None
        odd = next(it for it in filled if (read_percentage(it.text) is not None) != is_share)
        message = f"{_quote(odd)} is not like the cells above, so the whole column is text."
        report.warn(odd.span, message, f"Put `%` after all of them, or none. {if_text}")
    # The first column names the cards, and some names are numbers.
    elif len(words) <= len(filled) / 2 and (is_odd_on_top or not column.is_first):
        message = f"{_quote(words[0])} is not a number, so the whole column is text."
        cure = f"If it is a slip, mend it. If it stands for 0, empty the cell.\n{if_text}"
        if is_odd_on_top:
            cure += "\nIf this row has the headings, remove what is above it."
        report.warn(words[0].span, message, cure)
