"""Reads the values that `sweep --vary` asks for."""

from __future__ import annotations

import re
from collections.abc import Sized
from math import prod

from moviesdsl.common.amounts import DOLLARS, Currency, read_range
from moviesdsl.common.kinds import PERCENTAGE
from moviesdsl.common.options import BadOption

_MOST_VALUES = 100


def read_vary(vary: list[str], currency: Currency) -> list[list[str]]:
    """Gives for each `--vary` a NAME=VALUE for each of its values."""
    if len(vary) > 2:
        raise _wrong("Vary one or two things at a time, and fix the others with --set.")
    sides = [_varied(each, currency) for each in vary]
    if len(vary) > len(names := {side[0].partition("=")[0] for side in sides}):
        raise _wrong(f"`{names.pop()}` is varied twice. Put all of its values in one --vary.")
    if (cells := prod(map(len, sides))) > _MOST_VALUES:
        raise _wrong(f"That is {cells:,} pairs of values, and the limit is {_MOST_VALUES}.")
    return sides


def _varied(vary: str, currency: Currency) -> list[str]:
    name, equals, written = (part.strip() for part in vary.partition("="))
    if not (name and equals and written):
        raise _wrong(
            "Give a name and its values, like card_price=10k,20k or card_price=10k:40k:5k."
        )
    is_range = ":" in written and not re.search(r"[{(]", written)
    values = _range(written, currency) if is_range else _listed(written, currency)
    return [f"{name}={value}" for value in values]


def _check_count(values: Sized) -> None:
    if len(values) > _MOST_VALUES:
        raise _wrong(f"That is {len(values):,} values, and the limit is {_MOST_VALUES}.")


def _split_outside_brackets(written: str) -> list[str]:
    """At its commas, but for those within a list, a map or a record."""
    values, depth = list[str](), 0
    for part in written.split(","):
        if depth > 0:
            values[-1] += f",{part}"
        else:
            values.append(part)
        depth += sum(map(part.count, "[{(")) - sum(map(part.count, "]})"))
    return [each.strip() for each in (written.split(",") if depth else values)]


def _listed(written: str, currency: Currency) -> list[str]:
    _check_count(values := _split_outside_brackets(written))
    for value in values:
        if not value:
            raise _wrong(f"`{written}` has an empty value. Put one between each two commas.")
        if re.fullmatch(rf"(00|0\d{{2,}})\s?{currency.unit_pattern}?", value.lower()):
            raise _wrong("Commas separate the values here, so write 10000 or 10k, not 10,000.")
    return values


def _range(written: str, currency: Currency) -> list[str]:
    whole, kind = read_range(written, currency)
    if len(whole) != 3 or ("," in written and currency == DOLLARS and kind != PERCENTAGE):
        example = (
            "percentages, like 1%:10%:1%" if "%" in written else "whole numbers, like 10k:40k:5k"
        )
        raise _wrong(f"`{written}` is not FROM:TO:STEP. Use {example}.")
    start, end, step = whole
    if not step:
        raise _wrong("A step of 0 would never get anywhere.")
    values = range(start, end + (1 if step > 0 else -1), step)
    if not values:
        steps, last = (DOLLARS.figure(each, kind) for each in (step, end))
        raise _wrong(f"The range `{written}` is empty: steps of {steps} lead away from {last}.")
    _check_count(values)
    return [DOLLARS.figure(value, kind) for value in values]


def _wrong(message: str) -> BadOption:
    return BadOption(message, "--vary")
