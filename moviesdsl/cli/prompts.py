"""A person at plain prompts, typed or piped: one line for each answer."""

from __future__ import annotations

import sys
from collections.abc import Collection, Sequence
from typing import Any

from moviesdsl import limits
from moviesdsl.cli.output import is_terminal, show, tell
from moviesdsl.diagnostics import listing
from moviesdsl.runtime.asking import PASS, Asked
from moviesdsl.runtime.game import Stopped
from moviesdsl.runtime.reading import Illegal, after_name, read_typed
from moviesdsl.runtime.spelling import how_to_answer
from moviesdsl.runtime.state import Player


class PlainPrompts:
    """The front of a sitting: what the people at the table hear, and how they answer."""

    def __init__(self, people: Collection[str], has_transcript: bool) -> None:
        self.people, self.has_transcript = people, has_transcript
        self._put_back: str | None = None

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        if audience is None and self.has_transcript:
            show(text)
        elif audience is None and self.people and is_terminal(sys.stdin):
            tell(text)  # they cannot play without it
        elif hearers := [p.name for p in audience or [] if p.name in self.people]:
            tell(f"(to {listing(hearers)}) {text}")

    def line(self) -> str | None:
        """None when the input has ended. Never holds more of a line than an answer may have."""
        line, self._put_back = self._put_back, None
        if line is not None or sys.stdin is None:
            return line
        line = rest = sys.stdin.readline(limits.ANSWER_CHARACTERS + 2)
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(limits.ANSWER_CHARACTERS)
        return line.rstrip("\r\n").lstrip("\ufeff") if line else None

    def answer(self, asked: Asked) -> Any:
        is_script = not is_terminal(sys.stdin)
        while True:
            tell(
                f"{asked.player.name}: {asked.prompt} [{how_to_answer(asked)}]",
                end="\n" if is_script else " ",
            )
            line = self.line()
            if asked.question.is_optional and is_script and not self._is_meant_for(asked, line):
                self._put_back = line
                return PASS
            if line is None:
                raise Stopped
            try:
                return read_typed(asked, line)
            except Illegal as illegal:
                tell(illegal)

    def _is_meant_for(self, asked: Asked, line: str | None) -> bool:
        """A script need not pass on each optional question: a line that is no answer waits."""
        if line is None:
            return False
        if (
            line.strip().lower() in ("", "pass")
            or after_name(asked.question.name, asked.player.name, line) is not None
        ):
            return True
        try:
            return asked.question.new_form is not None and read_typed(asked, line) is not PASS
        except Illegal:
            return False
