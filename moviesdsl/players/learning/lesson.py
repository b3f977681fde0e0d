"""What was learned, as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

STRATEGY = "learned"


class LearnedLine(NamedTuple):
    question: str
    text: str  # as a rule file has it, in one line or in steps
    sentence: str


class Studied(NamedTuple):
    name: str
    asked: float  # how often one seat is asked it in a game
    has_strategy: bool  # whether `bot` has a line for it
    left_alone: str = ""  # why it was not studied, if it was not


@dataclass
class Lesson:
    lines: list[LearnedLine] = field(default_factory=list)  # in the order that they are tried
    questions: list[Studied] = field(default_factory=list)
    habits: list[str] = field(default_factory=list)  # how a table of learners differs from bots
    games: int = 0
    is_interrupted: bool = False
    obstacle: str = ""  # why nothing could be learned, if it could not


def lines_text(lines: Sequence[LearnedLine]) -> str:
    body = []
    for line in lines:
        first, *rest = line.text.splitlines()
        sentence = f'    "{line.sentence}"'
        body += [first, sentence, *rest] if first.endswith(":") else [first, *rest, sentence]
    return "".join(f"    {each}\n" for each in body)


def strategy_text(lines: Sequence[LearnedLine], name: str = STRATEGY) -> str:
    opening = '"Where no line here applies, it plays as `bot` does."'
    return f"strategy {name}:\n    {opening}\n{lines_text(lines)}"
