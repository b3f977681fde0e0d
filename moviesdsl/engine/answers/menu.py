"""A list of choices that may be answered by a choice's number in it."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection
from typing import Any

from moviesdsl.common.amounts import DOLLARS, Currency
from moviesdsl.common.wording import COMMANDS, Wording
from moviesdsl.engine.answers.format_answer import say
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_typed
from moviesdsl.engine.answers.quoting import quote
from moviesdsl.engine.machine.asking import PASS, Asked


def is_a_command(line: str, words: Wording) -> bool:
    """Whether it is one just as the help page spells it, which no option can take over."""
    usual = (*COMMANDS, "steps", "cancel")
    return line.strip() in ("?", *usual, *map(words.label, usual))


def to_type(asked: Asked, answer: Any) -> str:
    """An answer as `say` gives it, but in quotes if it would be taken for a command."""
    line = say(asked, answer)
    return quote(line) if answer is not PASS and is_a_command(line, asked.words) else line


def is_numbered(choices: Collection[str], currency: Currency) -> bool:
    return not any(
        currency.read(choice.strip('"') if currency != DOLLARS else choice) is not None
        for choice in choices
    )


def read_from_menu(asked: Asked, line: str, choices: Collection[str]) -> Any:
    """Reads a line as `read_typed` does, or as a number among `choices`, from `to_type`."""
    typed = line.strip()
    number = int(typed) if re.fullmatch(r"\d{1,9}", typed) else 0
    if not (0 < number <= len(choices) and is_numbered(choices, asked.table.program.currency)):
        return read_typed(asked, line)
    numbered = list(choices)[number - 1]
    named = [choice for choice in choices if re.match(rf'"?{number}(?![.,]?\d)', choice)]
    with contextlib.suppress(Illegal):
        named.append(to_type(asked, read_typed(asked, line)))
    if rivals := [choice for choice in dict.fromkeys(named) if choice != numbered]:
        raise Illegal(
            asked.words(
                "`{typed}` could be {choice}, which is number {number} in the list, or {rivals}. "
                "Type the name of the one that you mean.",
                typed=typed,
                choice=numbered,
                number=number,
                rivals=asked.words.listing(rivals, "or", most=10),
            )
        )
    return next(option for option in [*asked.options, PASS] if to_type(asked, option) == numbered)
