"""Reads the values of options. Typer's own refusals are in a programmer's words."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

import typer

from moviesdsl.common.diagnostics import listing


def whole_number(least: int, most: float = inf) -> Callable[[str], int]:
    wanted = f"from {least:,} to {most:,}" if most < inf else f"of {least:,} or more"

    def read(written: str) -> int:
        digits, _, decimals = str(written).partition(".")  # a default is not text
        try:
            if not decimals.strip("0") and least <= int(digits) <= most:
                return int(digits)
        except ValueError:
            pass
        raise _refusal(written, f"a whole number {wanted}, in digits only")

    return read


def seconds(least: float, most: float) -> Callable[[str], float]:
    def read(written: str) -> float:
        try:
            if least <= float(written) <= most:
                return float(written)
        except ValueError:
            pass
        raise _refusal(written, f"a number of seconds from {least:,} to {most:,}")

    return read


def one_of(*words: str) -> Callable[[str], str]:
    def read(written: str) -> str:
        if written not in words:
            raise _refusal(written, listing([f"`{word}`" for word in words], "or"))
        return written

    return read


def _refusal(written: str, wanted: str) -> typer.BadParameter:
    return typer.BadParameter(f"`{written}` will not do. Give {wanted}.")
