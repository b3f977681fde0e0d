"""Points out the cells of a spreadsheet that may not be read as their author meant.

Each remark is made once for a column, and none is made of one whose kind the deck declares.
A row of totals is pointed out whatever is declared.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from moviesdsl.common.amounts import read_percentage
from moviesdsl.common.diagnostics import Report, plural
from moviesdsl.common.kinds import MONEY, NUMBER, TEXT, YES_NO
from moviesdsl.language.checker.cells import (
    NO_CENTS,
    TICKS,
    CellAmount,
    DeckColumn,
    amount_in,
    in_ascii_digits,
)
from moviesdsl.language.checker.currency_signs import USUAL_SIGNS, is_code
from moviesdsl.language.checker.typed import Const, Expression
from moviesdsl.language.syntax import tree as t
from moviesdsl.language.syntax.sheet_layout import how_to_declare
from moviesdsl.language.syntax.sheets import means_copies, means_total

_EXPONENT = re.compile(r"-?[0-9]+([.,][0-9]+)?[eE][-+]?[0-9]+")
# A number with a short word before it, or up to two after it.
_WITH_UNIT = re.compile(
    r"[-+−–]?([^\d\s]{0,4}?) ?[-+−–]?\d(?:[\d.,'’ ]*\d)? ?((?:[^\d\s]+(?: [^\d\s]+)?)?)"
)
_SCALE = re.compile(
    r"(lakh|lac|crore|thousand|million|billion)s?|cr|bn|mln|mld|mio|mrd|tys|tsd|mil"
    r"|हज़?ार|लाख|करोड़|тыс|млн|万|億|亿"
)
_LABEL = re.compile(r"\S+( \S+){0,2}(?<![.!?।。])")  # and not a sentence


def lint_column(column: DeckColumn, report: Report) -> None:
    _blanks(column, report)
    if column.kind == NUMBER:
        _spelling(column, report)
    elif column.kind == MONEY:
        _signs_of_money(column, report)
    elif column.kind == TEXT and column.is_inferred and column.filled:
        _nearly_values(column, report)


def lint_quantities(columns: list[DeckColumn], report: Report) -> None:
    """Points out a column such as `Qty`, in a sheet that has no `copies`."""
    for column in columns:
        if column.is_inferred and column.kind != MONEY:
            texts = [cell.text for cell in column.cells]
            if means_copies(column.name, texts) and any(re.search(r"\d", it) for it in texts):
                report.note(
                    column.heading.span,
                    f"Each row is one card: the column `{column.name}` does not repeat it.",
                    "If it says how many of each card, rename it `copies`.\n"
                    f"If not, {_as_it_is(column)}.",
                )


def lint_totals(columns: list[DeckColumn], values: list[list[Expression]], report: Report) -> None:
    """Points out a last row whose numbers are the sums of their columns."""
    label = next((it.cells[-1].text for it in columns if it.cells[-1].text), "")
    if means_total(label):  # it has been pointed out already
        return
    sums: dict[tuple[int, ...], t.Cell] = {}
    for column, held in zip(columns, values, strict=True):
        if not (column.kind.is_number and column.cells[-1].text):
            continue
        numbers = [
            it.value
            for cell, it in zip(column.cells, held, strict=True)
            if cell.text and isinstance(it, Const) and isinstance(it.value, int)
        ]
        *above, last = numbers
        if numbers == list(range(1, len(numbers) + 1)):
            continue
        if last != sum(above):
            return
        parts = tuple(number for number in above if number)
        # Cards often go 1, 1, 2 or 10, 20, 30.
        if len(parts) > 1 and abs(last) > 3 and parts != (parts[0], 2 * parts[0]):
            sums.setdefault(parts, column.cells[-1])
    if sums:
        cell = next(iter(sums.values()))
        is_likely = sum(map(len, sums)) > 3 and any(abs(sum(parts)) >= 10 for parts in sums)
        (report.warn if is_likely else report.note)(
            cell.span,
            f"{_quote(cell)} is the sum of the cells above, but its row becomes a card.",
            "If it is not a card, remove the row. If it is, move it up.",
        )


def lint_merged(column: DeckColumn, columns: list[DeckColumn], report: Report) -> None:
    """Points out a column that names each group of cards once, as merged cells are saved."""
    is_words = column.kind == TEXT or column.kind.family == "choice"
    starts = [at for at, cell in enumerate(column.cells) if cell.text]
    if column.is_first or not (column.is_inferred and is_words and starts[:1] == [0]):
        return
    texts = {cell.text for cell in column.filled}
    if len(texts) < len(starts) or not all(map(_LABEL.fullmatch, texts)):
        return
    sizes = [end - start for start, end in pairwise([*starts, len(column.cells)])]
    # Groups stand before the cards' names, or are of one size. What is optional does neither.
    names = next((it for it in columns if it.kind == TEXT and it.filled == it.cells), None)
    is_before = names is not None and column.heading.span.start < names.heading.span.start
    is_even = len(sizes) > 1 and len(set(sizes)) == 1 and len(column.cells) >= 6
    if (is_before or is_even) and sizes.count(1) <= len(sizes) / 2:
        blank = next(at for at, cell in enumerate(column.cells) if not cell.text)
        cell, above = column.cells[blank], column.cells[blank - 1].text[:40]
        report.note(
            cell.span,
            f"{cell.place} is empty: it does not take `{above}` from the cell above.",
            "If the cells were merged, unmerge them, and fill in each one.\n"
            f"If they are meant to be empty, {_as_it_is(column)}.",
        )


def _as_it_is(column: DeckColumn) -> str:
    return how_to_declare(column.name, column.kind.written)


def _quote(cell: t.Cell) -> str:
    return f"{cell.place}: `{cell.text[:40]}`"


def _blanks(column: DeckColumn, report: Report) -> None:
    blanks = [cell for cell in column.cells if not cell.text]
    if not blanks or column.blank is None:
        return
    value = "no" if column.blank is False else column.blank
    message = f"{blanks[0].place} is empty, and is read as {value}."
    if len(blanks) > 1:
        message += f" So it is with {plural(len(blanks) - 1, 'other cell')} of the column."
    report.note(blanks[0].span, message, f"If that is meant, {_as_it_is(column)}.")


def _first(column: DeckColumn, test: Callable[[CellAmount], object]) -> t.Cell | None:
    """The first cell that holds an amount which passes this test."""
    amounts = ((cell, column.amount(cell.text)) for cell in column.filled)
    return next((cell for cell, amount in amounts if amount and test(amount)), None)


def _spelling(column: DeckColumn, report: Report) -> None:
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


def _signs_of_money(column: DeckColumn, report: Report) -> None:
    """Points out `50¢` among `$2`, since a game has only one kind of money."""
    amounts = (column.amount(cell.text) for cell in column.filled)
    unit = next((amount.unit for amount in amounts if amount and amount.unit), "")
    if cell := _first(column, lambda amount: amount.unit not in ("", unit)):
        message = f"{_quote(cell)} is counted as if it were in `{unit}`, like the cells above."
        cure = f"Write them all in one kind of money. If they are, {_as_it_is(column)}."
        report.warn(cell.span, message, cure)


def _nearly_values(column: DeckColumn, report: Report) -> None:
    """Points out a column of text that looks like numbers, or like yes and no."""

    def is_number(text: str) -> bool:
        return bool(amount_in(text, column.currency)) or read_percentage(text) is not None

    filled, if_text = column.filled, f"If it is text, {_as_it_is(column)}."
    words = [cell for cell in filled if not is_number(cell.text)]
    is_odd_on_top = words == column.cells[:1] and len(filled) > 2
    is_ticks = not column.is_first and all(
        cell.text.lower() in TICKS or column.as_worded(cell.text) is not None for cell in filled
    )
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
    elif not column.is_first:
        _units(column, words, report)


def _units(column: DeckColumn, words: list[t.Cell], report: Report) -> None:
    """Points out numbers that are text because of a unit, such as `Rs. 90` or `3 gold`."""
    units = [(cell, unit) for cell in words if (unit := _unit_in(cell.text))]
    if len(words) - len(units) > len(column.filled) / 3:
        return
    parts = {part for _, unit in units for part in unit.split()}
    is_money = all(any(map(_marks_money, unit.split())) for _, unit in units)
    # `3 gold` and `2 wood` are not amounts of one thing, but `1 point` and `2 points` are.
    if not (is_money or len({unit[:3].lower() for _, unit in units}) == 1):
        return
    cure = "To count with them, write each in full and in plain digits"
    cure += f", and end the heading with `({min(parts)})`." if len(parts) == 1 else "."
    if is_money:
        cure = "To count with them, write each in full, such as `200000`."
    is_readable = (
        is_money
        and not any(map(_is_scale, parts))
        and all(amount_in(in_ascii_digits(it.text), column.currency, True) for it in words)
    )
    if is_readable:
        cure = f"If it is money, {how_to_declare(column.name, 'money')}."
    cell = units[0][0]
    is_likely = is_readable and not any(map(is_code, parts))  # `TOP 3` has a code in it
    (report.warn if is_likely else report.note)(
        cell.span,
        f"{_quote(cell)} is read as text, so the column is put in order by its letters.",
        f"{cure}\nIf it is text, {_as_it_is(column)}.",
    )


def _unit_in(text: str) -> str:
    """The words round a number. Only money goes before it: `Draw 2` is no amount."""
    if not (found := _WITH_UNIT.fullmatch(text)):
        return ""
    before, after = found.groups()
    is_sound = _marks_money(before) if before else after[:1].isalpha() or _marks_money(after)
    return f"{before} {after}".strip() if is_sound else ""


def _is_scale(word: str) -> bool:
    return bool(_SCALE.fullmatch(word.lower().removesuffix(".")))


def _marks_money(word: str) -> bool:
    return (
        word.lower().removesuffix(".") in USUAL_SIGNS
        or any(unicodedata.category(character) == "Sc" for character in word)
        or bool(NO_CENTS.search(word))
        or _is_scale(word)
        or is_code(word)
    )
