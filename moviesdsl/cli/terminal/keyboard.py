"""The line that people type on: completion, history, hidden typing, and a clock for pauses."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle


class Resized(Exception):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self.typed = typed


class _Words(Completer):
    """Whole answers from the start of the line, and single words after that."""

    def __init__(self) -> None:
        self.answers: list[str] = []
        self.words: list[str] = []

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        line = document.text_before_cursor.lstrip()
        whole = [answer for answer in self.answers if answer.lower().startswith(line.lower())]
        last = line if whole else line.rpartition(" ")[2]
        for word in whole or [word for word in self.words if word.lower().startswith(last.lower())]:
            yield Completion(word, -len(last))


class Keyboard:
    def __init__(self) -> None:
        # We place the cursor ourselves, and not every terminal answers when asked where it is.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._completer = _Words()
        self._open: PromptSession[str] = PromptSession(
            history=InMemoryHistory(),
            completer=self._completer,
            complete_style=CompleteStyle.READLINE_LIKE,
        )
        # A session of its own, so that no secret reaches the other's history or clipboard.
        self._hidden: PromptSession[str] = PromptSession(history=DummyHistory(), is_password=True)
        for session in (self._open, self._hidden):
            session.app.before_render += self._watch_size
        self._size = self._open.output.get_size()

    def _watch_size(self, app: Application[str]) -> None:
        if app.output.get_size() != self._size and app.is_running and not app.is_done:
            app.exit(exception=Resized(app.current_buffer.text))

    def offer(self, answers: list[str], words: list[str]) -> None:
        self._completer.answers, self._completer.words = answers, words

    def line(
        self, mark: str, typed: str = "", is_hidden: bool = False, seconds: float | None = None
    ) -> str:
        """Raises Resized, EOFError or KeyboardInterrupt."""
        session = self._hidden if is_hidden else self._open
        self._size, app = session.output.get_size(), session.app

        async def time_out() -> None:
            await asyncio.sleep(seconds or 0)
            if (
                not app.current_buffer.text and not app.is_done
            ):  # once someone types, the game waits
                app.exit(result="")

        def start() -> None:
            if seconds is not None:
                app.create_background_task(time_out())

        try:
            return session.prompt(mark, default=typed, pre_run=start)
        finally:
            self._hidden.clipboard.set_text("")
            self._hidden.history = self._hidden.default_buffer.history = DummyHistory()
