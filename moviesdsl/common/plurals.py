"""Which form of a word goes with which number, by the Unicode CLDR's rules for each language."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

T = TypeVar("T")

ENGLISH = "en"
MILLION = 1_000_000
_EXAMPLES = 4  # of each form: enough to show how it goes on
_WHOLE_NUMBER = re.compile(r"-?(\d+|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})")


class UnknownLanguage(Exception):
    pass


@dataclass(frozen=True)
class PluralRule:
    """A language's forms for whole numbers, from 0, in the order of the first number to need each.

    Past 100, CLDR goes only by the last two digits, or for whole thousands by the three before
    those. So two tables hold all of it, and either engine can look a number up in them.
    """

    name: str  # of the language, in English
    small: tuple[int, ...]  # the form for each number below 200
    thousands: tuple[int, ...]  # for a million, and then for each thousand below it
    examples: tuple[tuple[int, ...], ...]  # the first few numbers that take each form

    def form_for(self, number: int) -> int:
        size = abs(number)
        if size and size % 1000 == 0:
            return self.thousands[size // 1000 % 1000]
        return self.small[size if size < 100 else 100 + size % 100]

    @property
    def fewest(self) -> int:
        """How many forms must be given. One that is only for millions may be left out."""
        return len(self.examples) - (self.examples[-1][0] == MILLION)

    def completed(self, forms: Sequence[T]) -> list[T]:
        """With the form for a thousand in place of one that was left out."""
        missing = len(self.examples) - len(forms)
        return [*forms, *(forms[self.form_for(1000)] for _ in range(missing))]

    def describe(self) -> list[str]:
        """The numbers that take each form, such as `2, 3, 4, 22 ...`."""
        if len(self.examples) == 1:
            return ["any number"]
        return [
            ", ".join(map(str, each)) + (" ..." if len(each) == _EXAMPLES else "")
            for each in self.examples
        ]


class Forms(NamedTuple):
    """A word or a line, in each form of its language."""

    language: str
    texts: tuple[str, ...]

    def for_count(self, count: object) -> str:
        """The count may be written out, as `1,000`. Anything else, such as `0.5`, goes like 2."""
        is_whole = _WHOLE_NUMBER.fullmatch(str(count))
        number = int(re.sub(r"\D", "", str(count))) if is_whole else 2
        return self.texts[plural_rule(self.language).form_for(number)]


@cache
def plural_rule(language: str) -> PluralRule:
    """For a code such as `ru` or `pt-BR`. Raises UnknownLanguage if CLDR has no such language."""
    if language == ENGLISH:
        return _tabulated("English", lambda number: "one" if number == 1 else "other")
    from babel import Locale, UnknownLocaleError  # slow, and few games need it

    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError, TypeError):
        raise UnknownLanguage(language) from None
    return _tabulated(locale.get_language_name("en") or language, locale.plural_form)


def _tabulated(name: str, category_of: Callable[[int], str]) -> PluralRule:
    thousands = range(1000, MILLION, 1000)
    numbers = [*range(1, 200), 0, *thousands, *range(MILLION, (_EXAMPLES + 1) * MILLION, MILLION)]
    taking: dict[str, list[int]] = {}
    for number in numbers:
        taking.setdefault(category_of(number), []).append(number)
    forms = {number: form for form, each in enumerate(taking.values()) for number in each}
    return PluralRule(
        name,
        tuple(forms[number] for number in range(200)),
        tuple(forms[number] for number in (MILLION, *thousands)),
        tuple(tuple(each[:_EXAMPLES]) for each in taking.values()),
    )
