"""The codes and signs of the world's currencies, from the Unicode CLDR."""

from __future__ import annotations

from contextlib import suppress
from functools import cache

# These are nothing but money, and are known without the wait for CLDR, which lacks some of them.
USUAL_SIGNS = {"rs", "रु", "रू", "rp", "kč", "lei", "руб", "грн", "лв", "円", "元", "원"}


def is_code(unit: str) -> bool:
    """Whether it is a currency's code, in capitals, as `INR` is."""
    if not (len(unit) == 3 and unit.isascii() and unit.isupper()):
        return False
    from babel.core import get_global  # slow, and few games need it

    return unit in get_global("all_currencies")


def is_currency(unit: str) -> bool:
    """Whether it is a currency's code or sign, in small letters and with no full stop."""
    return unit in USUAL_SIGNS or is_code(unit.upper()) or unit in _signs_at_home()


def has_thousandths(unit: str) -> bool:
    """Whether this money is written to three decimal places, as dinars are."""
    if not is_code(code := _code_of(unit)):
        return False
    from babel.numbers import get_currency_precision

    return get_currency_precision(code) == 3


def _code_of(unit: str) -> str:
    is_plain = unit in USUAL_SIGNS or is_code(unit.upper())
    return unit.upper() if is_plain else _signs_at_home().get(unit, "")


@cache
def _signs_at_home() -> dict[str, str]:
    """The code for the sign that each country gives its own money."""
    from babel import Locale, UnknownLocaleError
    from babel.core import get_global
    from babel.numbers import get_territory_currencies

    signs = {}
    for country in get_global("territory_currencies"):
        for language in ("und", "en"):
            with suppress(UnknownLocaleError, ValueError):
                symbols = Locale.parse(f"{language}_{country}").currency_symbols
                for code in get_territory_currencies(country):
                    sign = symbols.get(code, code).strip("\u200e\u200f")
                    signs[sign.lower().removesuffix(".")] = code
    return signs
