"""Whether what was typed can stand for a name.

Capitals, spacing and Unicode form are forgiven, and a name's own punctuation may be left out.
A sign that was typed is never ignored, and a number is never taken for another.
"""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from moviesdsl.common.diagnostics import printable

# One sign as different keyboards give it. The last two only choose between a glyph and its emoji.
_SAME_SIGN = str.maketrans("‘’“”−–", "''\"\"--", "\ufe0e\ufe0f")
_MEANINGFUL = "#%&*@-"  # punctuation to Unicode, but `C#` is not `C`


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def lowered(text: str) -> str:
    return composed(composed(text).lower())


def folded(text: str) -> str:
    return composed(composed(text).casefold().translate(_SAME_SIGN))


class Outline(NamedTuple):
    letters: str  # with digits and accents
    gaps: list[str]  # the spaces and signs before each of them, and after the last

    @classmethod
    def of(cls, text: str) -> Outline:
        letters, gaps = "", [""]
        for character in folded(text):
            if unicodedata.category(character)[0] in "LMN":
                letters += character
                gaps.append("")
            else:
                gaps[-1] += character
        return cls(letters, gaps)


def begins(typed: Outline, name: Outline) -> bool:
    """Whether what was typed is a beginning of the name, or the whole of it."""
    end = len(typed.letters)
    if not name.letters.startswith(typed.letters):
        return False
    if _is_between_digits(name, end) and not name.gaps[end]:
        return False
    return _signs(name.gaps[end]).startswith(_signs(typed.gaps[end])) and all(
        _gap_fits(typed.gaps[place], name, place) for place in range(end)
    )


def is_whole(typed: Outline, name: Outline) -> bool:
    """Whether it is all of the name: `Mamma Mia` is `Mamma Mia!`, but `Sword` is no `Sword+`."""
    if typed.letters != name.letters or not begins(typed, name):
        return False
    left_out = _signs(name.gaps[-1])[len(_signs(typed.gaps[-1])) :]
    return all(
        typed.letters and unicodedata.category(sign)[0] != "S" and sign not in _MEANINGFUL
        for sign in left_out
    )


def _signs(gap: str) -> str:
    return gap.replace(" ", "")


def _is_between_digits(name: Outline, place: int) -> bool:
    return 0 < place < len(name.letters) and name.letters[place - 1 : place + 1].isdigit()


def _gap_fits(typed: str, name: Outline, place: int) -> bool:
    gap = name.gaps[place]
    if _signs(typed) not in _signs(gap):
        return False
    if _is_between_digits(name, place):
        if gap == "," and re.match(r"\d{3}", name.letters[place:]):  # between thousands
            return typed != " "
        return bool(typed) == bool(gap) and (gap not in (".", "/") or gap in typed)
    starts_number = name.letters[place].isdigit() and (place == 0 or len(gap) > 1)
    return not (starts_number and gap.endswith(("-", "."))) or _signs(typed).endswith(gap[-1])
