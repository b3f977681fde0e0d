"""Numbers and money, as people type them and as we print them."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass
from functools import cached_property

from moviesdsl.common import limits
from moviesdsl.common.kinds import MONEY, NUMBER, PERCENTAGE, Kind

SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
SIGNS = "$€£¥"  # any of these marks money in a rule file
PER_CENT = 100  # a percentage is kept in hundredths of one per cent
WHOLE = 100 * PER_CENT  # 100%, as it is kept
IN_LAKHS = r"[1-9]\d?(?:,\d\d)+,\d{3}(?!,?\d)"  # as in 12,34,567
ZERO_THOUSANDS = re.compile(r"\D*0\d{0,2},\d{3}(?!\d)")  # as in 0,500, which may be a half
AFTER_A_COMMA = re.compile(r"(?<=\d,)0\d")  # the end of 1,00, which is no number of its own
_AMOUNT = re.compile(
    rf"([-+−–]?)\$?([-−]?)((?!0)\d{{1,3}}(?:,\d{{3}})+|{IN_LAKHS}|\d+)(?:\.(\d+)(?=[km]))?([km]?)"
)
_PERCENTAGE = re.compile(r"([-+−–]?)(\d{1,12})(?:[.,](\d{1,2}))?\s*%")
_IN_GROUPS = re.compile(r"(?<![\w.])[1-9]\d{0,2}(?:\s\d{3})+\b")
_EXAMPLE = re.compile(r"(\D*)\d{1,3}(?:([.,'’\s])\d{3}(?:\2\d{3})*|\d{3,})(\D*)")
_EXAMPLE_IN_LAKHS = re.compile(rf"(\D*){IN_LAKHS}(\D*)")


def read_amount(typed: str) -> int | None:
    """The whole number meant by `25000`, `$25,000`, `25k` or `-1.5m`; None for anything else."""
    return _read(_AMOUNT, typed)


def _read(pattern: re.Pattern[str], typed: str) -> int | None:
    found = pattern.fullmatch(typed.strip().lower()) if len(typed) < 80 else None
    if found is None:
        return None
    sign, inner_sign, whole, decimals, scale = found.groups("")
    digits = re.sub(r"\D", "", whole) + decimals
    amount, left_over = divmod(int(digits) * SCALES[scale], 10 ** len(decimals))
    if left_over or amount > limits.NUMBER or (sign and inner_sign):
        return None
    return int(amount if sign + inner_sign in ("", "+") else -amount)


def read_percentage(typed: str) -> int | None:
    """As it is kept: 750 for `7.5%`."""
    if not (found := _PERCENTAGE.fullmatch(typed.strip())):
        return None
    sign, whole, decimals = found.groups("")
    return int(whole + decimals.ljust(2, "0")) * (1 if sign in ("", "+") else -1)


@dataclass(frozen=True)
class Currency:
    """How a game writes its money."""

    before: str = "$"
    thousands: str = ","
    after: str = ""
    group: int = 3  # the digits between two marks, above the last three; 2 for lakhs and crores

    @classmethod
    def like(cls, example: str) -> Currency | None:
        """From a whole amount of a thousand or more, such as `€1.000` or `₹1,00,000`."""
        if found := _EXAMPLE_IN_LAKHS.fullmatch(example.strip()):
            currency = cls(found[1], ",", found[2], group=2)
        elif found := _EXAMPLE.fullmatch(example.strip()):
            currency = cls(found[1], found[2] or "", found[3])
        else:
            return None
        return None if re.search("[-+−–{}]", currency.before + currency.after) else currency

    def as_json(self) -> dict[str, str | int]:
        """The fields by name, with `group` only for lakhs."""
        return {key: it for key, it in asdict(self).items() if key != "group" or self.has_lakhs}

    @property
    def has_lakhs(self) -> bool:
        return self.group == 2

    @property
    def point(self) -> str:
        return "." if self.thousands in (",", "'", "’", "") else ","

    @property
    def units(self) -> list[str]:
        return [unit for unit in (self.before.strip(), self.after.strip()) if unit]

    def digits(self, size: float, decimals: int = 0) -> str:
        plain = f"{size:,.{decimals}f}" if decimals or type(size) is not int else f"{size:,}"
        if self.has_lakhs:
            whole, point, part = plain.replace(",", "").partition(".")
            plain = re.sub(r"(?<=\d)(?=(\d\d)*\d{3}$)", ",", whole) + point + part
        return plain.translate({ord(","): self.thousands, ord("."): self.point})

    def show(self, amount: float, decimals: int = 0) -> str:
        sign = "-" if amount < 0 else ""
        return f"{sign}{self.before}{self.digits(abs(amount), decimals)}{self.after}"

    def shortened(self, text: str) -> str:
        """With `$25k` for each `$25,000` in it."""
        before, mark, after = map(re.escape, (self.before, self.thousands, self.after))
        start = before or rf"(?<!\d)(?<!\d{mark})"
        end = after or rf"\b(?!{mark}\d)"
        return re.sub(rf"({start}\d{{1,3}}){mark}000(?={end})", r"\1k", text)

    def percentage(self, kept: int) -> str:
        whole, part = divmod(abs(kept), PER_CENT)
        decimals = f"{self.point}{part:02}".rstrip("0") if part else ""
        return f"{'-' if kept < 0 else ''}{whole}{decimals}%"

    def figure(self, number: int, kind: Kind) -> str:
        if kind == PERCENTAGE:
            return self.percentage(number)
        return self.show(number) if kind == MONEY else str(number)

    def read(self, typed: str) -> int | None:
        """With or without its unit. Dollars as a rule file writes them will always do."""
        amount = None if self == DOLLARS else _read(self._typed, typed)
        is_in_dollars = self == DOLLARS or "$" in typed
        if amount is None and is_in_dollars:
            return read_amount(re.sub(r"(?<=\d)\.00$", "", typed.strip()))
        return amount

    def with_cents(self, line: str) -> str | None:
        """The first number in the line that is not whole, such as `1,500.50`."""
        cents = rf"{re.escape(self.point)}(?!00?\b)\d\d?(?![\dkKmM]|[.,]\d)"
        found = re.search(rf"(?<![\d.,])(?:{self._grouped}|\d+){cents}", line)
        return found[0] if found else None

    @cached_property
    def unit_pattern(self) -> str:
        """`1 credit` will do for `1 credits`, and `kr` for `kr.`."""
        each = (re.sub(r"(?<=\w)(s|\\\.)$", r"\1?", re.escape(u.lower())) for u in self.units)
        return f"(?:{'|'.join(each) or '(?!)'})"

    @cached_property
    def spaced_pattern(self) -> str:
        """Amounts that would be taken for several words, but cannot be meant as several."""
        unit, end = self.unit_pattern, r"(?=[\s,:=]|$)"
        number = rf"(?:{self._grouped}|\d+(?:[.,]\d+[km]|[km])?)"
        ways = [rf"{unit}\s?{number}{self._no_cents}?", rf"{number}{self._no_cents}?\s?{unit}"]
        ways += [rf"{number}{self._no_cents}"]
        if self.is_spaced:
            ways.append(r"[1-9]\d{0,2}(?:\s\d{3})*\s0\d\d(?:\s\d{3})*")
        if self.point == ",":
            ways.append(r"\d+,\d\d?[km]")
        if self.has_lakhs:
            ways.append(IN_LAKHS)
        return rf"(?i:[-+−–]?(?:{'|'.join(ways)})){end}"

    def joined(self, line: str) -> str:
        """Closes up what could be one amount or several: `1 500` or `1,20,500`, as money has it."""
        if self.thousands == ",":
            return re.sub(rf"(?<![\w.])(?<!\d,){IN_LAKHS}", lambda it: it[0].replace(",", ""), line)
        return _IN_GROUPS.sub(lambda it: "".join(it[0].split()), line) if self.is_spaced else line

    @property
    def is_spaced(self) -> bool:
        return self.thousands.isspace()

    @property
    def _no_cents(self) -> str:
        """As in `€1.500,00`, `€1.500,-` and `₹1,500.00`."""
        return "(?:,00|,-)" if self.point == "," else r"(?:\.00)"

    @property
    def _mark(self) -> str:
        if self.thousands in ("'", "’"):
            return "['’]"
        return r"\s" if self.is_spaced else re.escape(self.thousands)

    @property
    def _grouped(self) -> str:
        in_threes = rf"[1-9]\d{{0,2}}(?:{self._mark}\d{{3}})+"
        return f"{in_threes}|{IN_LAKHS}" if self.thousands == "," else in_threes

    @cached_property
    def _typed(self) -> re.Pattern[str]:
        unit = self.unit_pattern
        # `1,500k` is left unread, since it is 1,500 to some and 1,500,000 to others.
        return re.compile(
            rf"([-+−–]?)(?:{unit}\s?)?([-−]?)({self._grouped}|\d+)"
            rf"(?:[.,](?!\d{{3}}\D)(\d+)(?=[km])|{self._no_cents})?([km]??)(?:\s?{unit})?"
        )


DOLLARS = Currency()


def read_range(typed: str, currency: Currency) -> tuple[list[int], Kind]:
    """The numbers between colons, as in `10k:40k` or `0:5%`. There are none if any is wrong."""
    kind, parts = PERCENTAGE if "%" in typed else NUMBER, typed.split(":")
    read = read_percentage if kind == PERCENTAGE else currency.read
    numbers = [0 if part.strip() == "0" else read(part) for part in parts]
    return [] if None in numbers else [number or 0 for number in numbers], kind


def money(amount: int) -> str:
    """As a rule file writes it."""
    return DOLLARS.show(amount)
