"""One request for a line of typing."""

from __future__ import annotations

from dataclasses import dataclass, field

from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.state import Player


@dataclass
class Prompt:
    who: Player | None  # None at a pause, or for a die, when anyone may type
    text: str
    how: str = ""
    choices: dict[str, str] = field(default_factory=dict)  # each, and what it would mean
    is_secret: bool = False
    asked: Asked | None = None
    objection: str = ""  # to the last try, kept off the screen because others can see it
    seconds: float | None = None  # after this long with nothing typed, it is an empty line
    is_before_an_answer: bool = False  # a line that is of no use here is for the next question

    @property
    def addressed(self) -> str:
        return f"{self.who.name}: {self.text}" if self.who else self.text
