"""Options that both the command line and the Python API take, and readers for their values."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Annotated, NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import listing

_MOST_JOBS = 1_024


class Option(NamedTuple):
    """Put in `Annotated`, it makes a parameter or a field an option of the same name."""

    help: str
    metavar: str | None = None
    read: Callable[[str], object] | None = None  # raises BadOption


class BadOption(ValueError):
    """Says what is wrong with an option's value, and what would do."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option  # as it is typed, such as `--vary`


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


def _refusal(written: str, wanted: str) -> BadOption:
    return BadOption(f"`{written}` will not do. Give {wanted}.")


read_games = whole_number(1, 10**12)
read_seed = whole_number(-limits.NUMBER, limits.NUMBER)
Players = Annotated[
    str | None, Option("Who plays, as in Ann,Bo=bot,random; or just how many.", "SEATS")
]
Seed = Annotated[int | None, Option("The same seed gives the same dice.", "N", read_seed)]
MaxTurns = Annotated[int, Option("Stop, unfinished, after this many turns.", "N", whole_number(0))]
Jobs = Annotated[
    int | None,
    Option("How many cores to use, if not all of them.", "N", whole_number(1, _MOST_JOBS)),
]
