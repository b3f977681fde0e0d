"""The line that people type on: completion, history, hidden typing, and a clock for pauses."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.shortcuts import CompleteStyle

_GAP_IN_A_PASTE = 0.05  # seconds


class Resized(Exception):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self.typed = typed


def between_keys(action: Callable[[], None]) -> None:
    """Acts when the prompt is idle: raising in the midst of its work could hang it for ever."""
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        action()
    else:
        loop.call_soon_threadsafe(action)


class _Unseen(Processor):
    """Not even stars: their number would tell a short ballot from a long one."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation([], lambda place: 0, lambda place: 0)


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
        self._hidden: PromptSession[str] = PromptSession(
            history=DummyHistory(), input_processors=[_Unseen()]
        )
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
        """Reads one line. Raises Resized, EOFError or KeyboardInterrupt."""
        session = self._hidden if is_hidden else self._open
        self._size, app = session.output.get_size(), session.app

        async def time_out() -> None:
            await asyncio.sleep(seconds or 0)
            # Once someone types, the game waits.
            if not app.current_buffer.text and not app.is_done:
                app.exit(result="")

        def start() -> None:
            if seconds is not None:
                app.create_background_task(time_out())

        try:
            return session.prompt(mark, default=typed, pre_run=start) + self._rest_of_paste()
        finally:
            self._hidden.clipboard.set_text("")
            self._hidden.history = self._hidden.default_buffer.history = DummyHistory()

    def _rest_of_paste(self) -> str:
        """Takes the rest of an unmarked paste, or each of its lines would make a move."""
        source = self._open.input
        keys = get_typeahead(source)
        rest = "".join(key.data for key in keys).replace("\r", "\n")
        if "\n" not in rest or not rest.strip():  # only a quick typist
            store_typeahead(source, keys)
            return ""
        with source.raw_mode():
            while keys:
                time.sleep(_GAP_IN_A_PASTE)
                keys = [key for _ in range(64) for key in source.read_keys()]
        return f"\n{rest}"
