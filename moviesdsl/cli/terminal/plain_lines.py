"""The front as plain lines, for piped input or a terminal that can do no more."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Collection, Iterator, Sequence
from getpass import getpass
from typing import Any

from moviesdsl.cli.output import is_terminal, show, tell
from moviesdsl.cli.terminal.form_prompts import form_in
from moviesdsl.cli.terminal.front import Front, Quit
from moviesdsl.cli.terminal.prompt import Prompt
from moviesdsl.common import limits
from moviesdsl.common.diagnostics import printable
from moviesdsl.engine.answers.parse_answer import after_name
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.privacy import shows_secrets
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.session.secrets import is_anonymous


class PlainLines(Front):
    def __init__(self, people: Collection[str], has_transcript: bool) -> None:
        super().__init__(people)
        self.has_transcript = has_transcript
        self._put_back: str | None = None
        self._has_input_ended = False
        self._looking: Player | None = None  # who has the terminal to themselves

    @property
    def is_shared(self) -> bool:
        """Whoever pipes the answers in plays every seat, so has no one to hide them from."""
        return len(self.people) > 1 and is_terminal(sys.stdin)

    def turn_begins(self) -> None:
        """Does not pause, since lines stay to be read."""

    def close(self) -> None:
        """Does nothing, since everything has been printed already."""

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        if self.session.is_going_over:
            return
        if audience is None and self.has_transcript:
            show(text)
        elif audience is None and self.people and is_terminal(sys.stdin):
            tell(text)  # they cannot play without it
        elif hearers := [p.name for p in audience or [] if p.name in self.people]:
            if self.is_shared and len(hearers) < len(self.people):
                tell(self.for_peeking(hearers))
            else:
                names = self.words.listing(hearers)
                tell(self.words("(to {players}) {message}", players=names, message=text))

    def tell_of_forced_move(self, line: str) -> None:
        tell(line)

    def notice(self, text: str) -> None:
        tell(text)

    def page(self, lines: list[str], private_to: Player | None = None) -> None:
        is_handed_over = self.is_shared and private_to not in (None, self._looking)
        with self._shown_only_to(private_to):
            tell("\n".join(lines))
            if is_handed_over:
                self._wait_for_enter(self.words("Enter to go back."))

    def covering(self, asked: Asked) -> contextlib.AbstractContextManager[None]:
        is_covered = self.is_shared and (is_anonymous(asked) or shows_secrets(asked))
        return self._shown_only_to(asked.player if is_covered else None)

    @contextlib.contextmanager
    def _shown_only_to(self, player: Player | None) -> Iterator[None]:
        """Shows things on the spare screen, which has no scrollback, or else scrolls them away."""
        if player in (None, self._looking) or not (player and self.is_shared):
            yield
            return
        from rich.console import Console

        self._wait_for_enter(self.looking_away(player))
        console, before = Console(stderr=True), self._looking
        has_spare = not console.is_dumb_terminal and console.set_alt_screen(True)
        self._looking = player
        try:
            yield
        finally:
            self._looking = before
            if not has_spare:
                tell("\n" * console.height)
            else:
                console.clear()
                console.set_alt_screen(before is not None)

    def _wait_for_enter(self, text: str) -> None:
        if self.words.is_typed("quit", self.read(Prompt(None, text))):
            raise Quit

    def show_table(self, viewer: Player | None) -> None:
        from moviesdsl.cli.draw_table import new_console, whole_table

        lines = whole_table(self.game.table, viewer, new_console(), 80)
        self.page([line.plain.rstrip() for line in lines])

    def read(self, prompt: Prompt) -> str:
        asking, is_typed = _asking(prompt), is_terminal(sys.stdin)
        if is_typed and prompt.is_secret and len(self.people) > 1:
            try:
                return getpass(printable(f"{asking} "))
            except EOFError:
                raise Quit from None
        tell(asking, end=" " if is_typed else "\n")
        if (line := self._line()) is None:
            raise Quit
        return line

    def _line(self) -> str | None:
        """Reads a line, or None at the end. It never holds more of one than an answer may have."""
        line, self._put_back = self._put_back, None
        if line is not None or sys.stdin is None:
            return line
        line = rest = sys.stdin.readline(limits.ANSWER_CHARACTERS + 2)
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(limits.ANSWER_CHARACTERS)
        self._has_input_ended = not line
        return line.rstrip("\r\n").lstrip("\ufeff") if line else None

    def wait(self, prompt: Prompt) -> None:
        """Waits, but a script need not press Enter: a line that is no command is kept for later."""
        if is_terminal(sys.stdin):
            super().wait(prompt)
            return
        prompt.is_before_an_answer = True
        while (line := self.read(prompt)).strip():
            if not self.obey(prompt, line):
                self._put_back = line
                return

    def chance_to_speak(self, asked: Asked) -> Any:
        """Asks, but a script need not pass each time: a line that is no answer is put back."""
        if is_terminal(sys.stdin):
            return self.insist(asked) if asked.reason_to_wait else PASS
        if self._put_back is None and not self._has_input_ended:  # it is about to wait
            tell(_asking(self.prompt_for(asked)), end=" ")
            tell(self.words("(Optional: an empty line passes.)"))
        line = self._line()
        if line is None or not line.strip() or self.words.is_typed("pass", line):
            return PASS
        if (
            rest := after_name(asked.question.name, asked.player.name, line, self.words)
        ) is not None:
            return self.insist(asked, rest.strip())
        if (answer := form_in(asked, line)) is PASS:
            self._put_back = line
        return answer


def _asking(prompt: Prompt) -> str:
    meanings = [f"{choice} ({meaning})" for choice, meaning in prompt.choices.items() if meaning]
    how = ", ".join(meanings) or prompt.how
    return f"{prompt.addressed} [{how}]" if how else prompt.addressed
