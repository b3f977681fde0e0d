"""Cuts a typed line into words and quoted texts, keeping what stood between them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from moviesdsl.common.amounts import AFTER_A_COMMA, DOLLARS, IN_LAKHS, Currency
from moviesdsl.common.wording import Wording
from moviesdsl.engine.answers.quoting import IN_QUOTES, unquote

_PIECE = re.compile(
    rf"(?P<quoted>{IN_QUOTES.pattern})(?=[\s,:=]|$)"
    # No number starts with a zero, so these lakhs cannot be several numbers.
    rf"|[-+−–]?\$?(?=[\d,]*,0){IN_LAKHS}(?=[\s,:=]|$)"
    r"|(?:[^\s,=:]|:(?=[^\s,=])|(?<=\d),(?=\d{3}\b))+"
    r"|\S"
)
# A `:` or `=` with nothing after it separates nothing, so it is a piece like any other sign.
_BETWEEN = re.compile(r"(?:\s*,|(?:\s*=|:)(?=\s*\S))?\s*")


@dataclass
class Fragment:
    written: str
    start: int = 0
    is_quoted: bool = False
    after: str = " "  # the separator and spaces that follow it
    is_decimals: bool = False  # as `00` is in `1,00`, where it is no amount of its own

    @property
    def text(self) -> str:
        return unquote(self.written) if self.is_quoted else self.written

    @property
    def is_label(self) -> bool:
        """Whether it labels what follows, as `props` does in `props: 3` and `props = 3`."""
        return self.after.strip() in (":", "=")

    def amount(self, currency: Currency) -> int | None:
        return None if self.is_decimals else currency.read(self.text)

    def says(self, word: str) -> bool:
        return not self.is_quoted and self.written.lower() == word.lower()

    def means(self, word: str, wording: Wording) -> bool:
        """One of the table's words, as usual or reworded."""
        return self.says(word) or self.says(wording(word))


def pieces_of(line: str, currency: Currency = DOLLARS) -> list[Fragment]:
    pieces, at = [], 0
    pattern = (
        _PIECE if currency == DOLLARS else re.compile(f"{currency.spaced_pattern}|{_PIECE.pattern}")
    )
    while found := pattern.search(line, at):
        between = _BETWEEN.match(line, found.end())
        after = between[0] if between else ""
        is_decimals = AFTER_A_COMMA.match(line, found.start()) is not None
        is_quoted = found["quoted"] is not None
        pieces.append(Fragment(found[0], found.start(), is_quoted, after, is_decimals))
        at = found.end() + len(after)
    return pieces


def as_typed(pieces: list[Fragment]) -> str:
    """Joins the pieces with the separators between them, but not one after the last."""
    if len(pieces) < 2:
        return pieces[0].text if pieces else ""
    return "".join(piece.written + piece.after for piece in pieces[:-1]) + pieces[-1].written
