"""What the cells of a spreadsheet hold. One that could be read in two ways is refused."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.amounts import DOLLARS, SCALES, Currency, read_percentage
from moviesdsl.common.diagnostics import Diagnostic, Mistake, did_you_mean, listing, mistake
from moviesdsl.common.kinds import MONEY, NUMBER, PERCENTAGE, TEXT, YES_NO, Kind, Word
from moviesdsl.common.wording import Wording
from moviesdsl.language.checker.builtins import SWITCH
from moviesdsl.language.checker.currency_signs import has_thousandths, is_currency
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.typed import Const, Expression
from moviesdsl.language.linker.symbols import KINDS
from moviesdsl.language.syntax import tree as t
from moviesdsl.language.syntax.sheet_layout import how_to_declare

_DIGITS = re.compile(r"(\D*?)([0-9](?:[0-9.,'’ ]*[0-9])?)(?:([.,])-+|([kKmM])\b)?(\D*)")
_CODES = {"usd", "eur", "gbp", "jpy", "chf", "cad", "aud", "sek", "nok", "dkk", "kr", "kr.", "zł"}
# In threes, or as in India, where only the last group has three.
_WHOLE = re.compile(
    r"[0-9]+|[1-9][0-9]{0,2}(\D)[0-9]{3}(?:\1[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
)
NO_CENTS = re.compile(r" ?/[-–=]$")  # as in 500/-
_MOST_SLIPS = 5  # for each column
TICKS = dict.fromkeys(("x", "y", "✓", "✔", "✔\ufe0f", "✅", "☑"), True) | {"n": False}
_YES_OR_NO = SWITCH | TICKS | {"1": True, "0": False}


class CellAmount(NamedTuple):
    is_negative: bool
    digits: str  # with their marks
    scale: int
    unit: str


def amount_in(text: str, currency: Currency, is_money: bool = False) -> CellAmount | None:
    """Reads an amount. More is taken for a sign of money where the cell is known to be money."""
    if is_money:
        text = NO_CENTS.sub("", text)
    is_bracketed = text.startswith("(") and text.endswith(")")  # as accountants write a loss
    if not (found := _DIGITS.fullmatch(text[1:-1].strip() if is_bracketed else text)):
        return None
    before, digits, _, scale, after = found.groups("")
    signs = re.findall("[-+−–]", before)
    units = [unit.lower() for unit in (re.sub("[-+−–]", "", before).strip(), after.strip()) if unit]
    if len(signs) + is_bracketed > 1 or len(units) > 1 or len(digits) > 40:
        return None
    if units and not _is_unit(units[0], currency):
        units = [units[0].removesuffix(".")]
        # One letter after a number may be a scale, as in `5L`, and `$.50` is half a dollar.
        is_doubtful = re.fullmatch("[a-z]", after.strip(" .").lower()) or _ends_in_sign(units[0])
        if not is_money or is_doubtful or not is_currency(units[0]):
            return None
    is_negative = is_bracketed or signs not in ([], ["+"])
    return CellAmount(is_negative, digits, SCALES[scale.lower()], "".join(units))


def _ends_in_sign(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"


def _is_unit(unit: str, currency: Currency) -> bool:
    is_sign = _ends_in_sign(unit) and re.fullmatch(r"[a-z]{0,2}.", unit)
    return bool(is_sign or unit in _CODES or re.fullmatch(currency.unit_pattern, unit))


def _points_shown(digits: str) -> set[str]:
    """The decimal point, if these digits leave no doubt of it."""
    marks = re.findall("[.,]", digits)
    if not marks:
        return set()
    if marks.count(marks[-1]) > 1:
        return {"." if marks[-1] == "," else ","}
    is_open = len(marks) == 1 and re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", digits)
    return set() if is_open else {marks[-1]}


def _points_in(amounts: list[CellAmount | None]) -> set[str]:
    return {point for amount in amounts if amount for point in _points_shown(amount.digits)}


def in_ascii_digits(text: str) -> str:
    """Writes the digits of any script as 0 to 9."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


class DeckColumn(NamedTuple):
    heading: t.Name
    cells: list[t.Cell]
    kind: Kind
    is_inferred: bool  # its cells decided its kind
    is_first: bool
    currency: Currency
    wording: Wording

    def amount(self, text: str) -> CellAmount | None:
        return amount_in(text, self.currency, self.kind == MONEY)

    def as_worded(self, text: str) -> bool | None:
        """What the cell says, if it has the game's own word for yes or for no."""
        for word in ("yes", "no"):
            if word in self.wording.changes and self.wording.is_typed(word, text):
                return word == "yes"
        return None

    @property
    def name(self) -> str:
        return self.heading.text

    @property
    def filled(self) -> list[t.Cell]:
        return [cell for cell in self.cells if cell.text]

    @property
    def blank(self) -> int | bool | None:
        """What an empty cell is read as, in a column of numbers or of yes and no."""
        if self.kind == YES_NO:
            return False
        if self.kind.is_number or self.kind == PERCENTAGE:
            return 1 if self.name == "copies" else 0
        return None


class Cells:
    def __init__(self, scope: Scope, deck: t.Deck) -> None:
        self.scope, self.currency = scope, scope.checker.ruleset.currency
        header, *rows = deck.rows
        self.headings = [cell for cell in header.cells if isinstance(cell, t.Name)]
        cells = [[cell for cell in row.cells if isinstance(cell, t.Cell)] for row in rows]
        self.columns = [list(column) for column in zip(*cells, strict=True)]

    def _amounts(self, column: list[t.Cell]) -> list[CellAmount | None]:
        return [amount_in(cell.text, self.currency) for cell in column]

    def column(self, place: int, kind: Kind | None) -> DeckColumn:
        """Gives the column in this place. With no kind, its cells decide it."""
        heading, cells = self.headings[place], self.columns[place]
        settled = kind or self._kind_of(cells)
        wording = self.scope.checker.ruleset.wording
        return DeckColumn(heading, cells, settled, kind is None, place == 0, self.currency, wording)

    def values(self, columns: list[DeckColumn]) -> list[list[Expression]]:
        """What each column holds. Raises Mistake with the first few slips of every column."""
        found, slips = list[list[Expression]](), list[Diagnostic]()
        for column in columns:
            points = self._points(column) if column.kind.is_number else set()
            found.append([])
            wrong: list[Diagnostic] = []
            for cell in column.cells:
                try:
                    found[-1].append(self._value(cell, column, points))
                except Mistake as slip:
                    wrong += slip.diagnostics
            slips += wrong[:_MOST_SLIPS]
        if slips:
            raise Mistake(*slips)
        return found

    def _points(self, column: DeckColumn) -> set[str]:
        """What the column shows the decimal point to be, or else the sheet's other numbers."""
        return _points_in([column.amount(it.text) for it in column.cells]) or self._points_of_sheet

    @cached_property
    def _points_of_sheet(self) -> set[str]:
        numbers = [each for each in map(self._amounts, self.columns) if all(each)]
        return _points_in([amount for column in numbers for amount in column])

    def _kind_of(self, column: list[t.Cell]) -> Kind:
        filled = [cell for cell in column if cell.text]
        amounts, texts = self._amounts(filled), {cell.text.casefold() for cell in filled}
        if filled and all(amounts):
            return MONEY if any(each and each.unit for each in amounts) else NUMBER
        if filled and all(read_percentage(text) is not None for text in texts):
            return PERCENTAGE
        if filled and texts <= {"yes", "no", "true", "false"}:
            return YES_NO
        for symbol in self.scope.layer.visible(KINDS).values() if filled else ():
            kind = self.scope.checker.kinds.kind_of(symbol)
            if symbol.sort == "choice" and texts <= self._members(kind).keys():
                return kind
        return TEXT

    def _members(self, kind: Kind) -> dict[str, Word]:
        checker = self.scope.checker
        words = checker.kinds.members(checker.linked.symbols[kind.identity])
        label = checker.ruleset.wording.label
        return {
            spelt.casefold(): word
            for word in words
            for spelt in (label(word.label), word.label, word.name)
        }

    def _value(self, cell: t.Cell, column: DeckColumn, points: set[str]) -> Expression:
        text, span, kind = cell.text, cell.span, column.kind
        if kind == TEXT and (text or not column.is_first):
            return self.scope.check(t.Text(span, [text] if text else []))
        if kind.family == "choice":
            members = self._members(kind)
            if text.casefold() in (*members, "", "none"):
                return Const(span, kind, members.get(text.casefold()))
            names = listing(dict.fromkeys(word.label for word in members.values()), "or", most=20)
            raise _wrong(cell, f"is not {kind}", did_you_mean(text, members, f"Write {names}."))
        if not text and column.blank is not None:
            return Const(span, kind, column.blank)
        if not text:
            raise mistake(span, f"{cell.place} is empty.", f"Put {kind} there, or remove the row.")
        if kind == YES_NO and text.lower() in _YES_OR_NO:
            return Const(span, kind, _YES_OR_NO[text.lower()])
        if kind == YES_NO and (is_yes := column.as_worded(text)) is not None:
            return Const(span, kind, is_yes)
        if kind == PERCENTAGE and (share := read_percentage(in_ascii_digits(text))) is not None:
            return Const(span, kind, share)
        if kind.is_number and (amount := column.amount(in_ascii_digits(text))):
            try:
                return Const(span, kind, self._number(cell, amount, kind, points))
            except Mistake as slip:
                raise _or_text(slip, column) from None
        if kind.family in ("face", "die", "phase"):
            is_number = text.isascii() and text.isdigit() and len(text) < 10
            return self.scope.check(
                t.Number(span, int(text), False) if is_number else t.Name(span, text), kind
            )
        raise _wrong(cell, f"is not {kind}", _what_to_write(column))

    def _number(self, cell: t.Cell, amount: CellAmount, kind: Kind, points: set[str]) -> int:
        digits = amount.digits
        point = "".join(_points_shown(digits))
        if not point and (marks := re.findall("[.,]", digits)):
            if amount.scale > 1 or not self._marks_thousands(marks[0], cell, amount, kind, points):
                raise _unclear(cell, digits, marks[0], kind == MONEY and not points)
        whole, _, decimals = digits.partition(point or "/")
        if not _WHOLE.fullmatch(whole) or re.search(r"\D", decimals):
            raise _wrong(cell, "is not a number", "Write it in plain digits, such as 25000.")
        number, left_over = divmod(
            int(re.sub(r"\D", "", whole) + decimals) * amount.scale, 10 ** len(decimals)
        )
        if left_over:
            raise _wrong(cell, "is not a whole number", "Round it, or count in smaller units.")
        if number > limits.NUMBER:
            raise _wrong(cell, f"is over the limit of {limits.NUMBER:,}", "Use a smaller number.")
        return int(-number if amount.is_negative else number)

    def _marks_thousands(
        self, mark: str, cell: t.Cell, amount: CellAmount, kind: Kind, points: set[str]
    ) -> bool:
        if points:
            return mark not in points
        is_foreign = amount.unit and not _is_unit(amount.unit, self.currency)
        if is_foreign and has_thousandths(amount.unit):
            return False
        if amount.unit:  # other money is not written to three decimal places
            return True
        if mark == cell.separator:  # where it is the decimal point, files use semicolons
            return True
        return kind == MONEY and self.currency != DOLLARS and mark == self.currency.thousands


def _what_to_write(column: DeckColumn) -> str:
    if column.kind == YES_NO:
        yes, no = map(column.wording.label, ("yes", "no"))
        cure = f"Write `{yes}` or `{no}` there, or leave it empty."
        if (yes, no) == ("yes", "no"):
            cure += (
                "\nTo use your own words, add a `wording:` block to the rules, "
                'with lines such as `"yes" = "ja"` and `"no" = "nee"`.'
            )
        return cure
    if column.kind == MONEY:
        shown = column.currency.show(200_000)
        return f"Write the amount in full, such as `200000` or `{shown}`, or leave it empty."
    return f"Put {column.kind} there" + ("." if column.blank is None else ", or leave it empty.")


def _unclear(cell: t.Cell, digits: str, mark: str, is_money: bool) -> Mistake:
    cure = "Save it with no mark between the thousands."
    if is_money:
        cure += f'\nOr say how money is written, as in `money shown as "€1{mark}000"`.'
    small = digits.rstrip("0").rstrip(mark)
    return _wrong(cell, f"could be {digits.replace(mark, '')} or {small}", cure)


def _or_text(slip: Mistake, column: DeckColumn) -> Mistake:
    """Adds the other cure, where only the look of its cells made the column one of numbers."""
    if not column.is_inferred:
        return slip
    more = f"\nIf the column is text, {how_to_declare(column.name, 'text')}."
    return Mistake(*(replace(each, cure=each.cure + more) for each in slip.diagnostics))


def _wrong(cell: t.Cell, what: str, cure: str) -> Mistake:
    return mistake(cell.span, f"{cell.place}: `{cell.text[:40]}` {what}.", cure)
