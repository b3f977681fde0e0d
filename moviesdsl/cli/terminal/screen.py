"""The front as a full screen. It is the terminal's spare one, so nothing reaches the scrollback."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from rich.align import Align
from rich.panel import Panel
from rich.text import Text

from moviesdsl.cli.draw_table import new_console, whole_table
from moviesdsl.cli.styled_text import plain
from moviesdsl.cli.terminal.form_prompts import form_in
from moviesdsl.cli.terminal.frames import frame, page_lines, with_names
from moviesdsl.cli.terminal.front import Front, Quit
from moviesdsl.cli.terminal.keyboard import Keyboard, Resized, between_keys
from moviesdsl.cli.terminal.prompt import Prompt
from moviesdsl.common.diagnostics import printable
from moviesdsl.common.wording import COMMANDS
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS, Asked
from moviesdsl.engine.machine.privacy import shows_secrets
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.session.secrets import is_anonymous

_MOST_NEWS = 200
_LONGEST_PAUSE = 6  # in lines


class Screen(Front):
    def __init__(self, people: Collection[str], pace: float) -> None:
        super().__init__(people)
        self.pace, self.console, self.keyboard = pace, new_console(), Keyboard()
        self._news: list[str] = []
        self._fresh = 0  # how many lines have come since anyone typed
        self._unread = 0  # and since the last pause
        self._has_waited = False
        self._finale: list[str] = []  # said since the last turn ended
        self._standings: list[str] = []
        self._notices: list[str] = []
        self._looking: Player | None = None  # who has the screen to themselves
        self._is_open = False

    # ---- Listening

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        hearers = [player.name for player in audience or [] if player.name in self.people]
        if audience is not None and not hearers:
            return
        if audience is not None and len(hearers) < len(self.people):
            text = self.for_peeking(hearers)
        self._add_news(text)
        (self._standings if self.game.ending else self._finale).append(text)

    def _add_news(self, text: str) -> None:
        self._news = [*self._news[-_MOST_NEWS:], text]
        self._fresh, self._unread, self._has_waited = self._fresh + 1, self._unread + 1, False

    def tell_of_forced_move(self, line: str) -> None:
        self._add_news(line)
        self._pause(None, "")

    def interrupt(self) -> None:
        between_keys(super().interrupt)

    def mark(self) -> list[str]:
        return self._news

    def rewind(self, mark: list[str]) -> None:
        super().rewind(mark)
        self._news, self._finale, self._has_waited = mark, [], False

    def turn_begins(self) -> None:
        self._finale = []
        if self.session.is_catching_up:
            self._fresh = self._unread = 0
        elif self.game.table.current.name not in self.people:
            self._pause(None, "")

    # ---- Pauses

    def chance_to_speak(self, asked: Asked) -> Any:
        """Pauses for anyone to speak up. One pause serves all, until something new is said."""
        reason = "" if self._has_waited else asked.reason_to_wait
        if reason or self.game.table.current.name not in self.people:
            if (answer := self._pause(asked, reason)) is not None:
                return answer
        if not self.session.has_spoken(asked):
            return PASS
        self.is_skipping = False
        return NO_ANSWER

    def _pause(self, asked: Asked | None, reason: str) -> Any:
        """Pauses until Enter if there is a reason, or else while the news is being read."""
        seconds = None if reason else self.pace * min(self._unread, _LONGEST_PAUSE)
        self.is_skipping &= not reason
        if seconds == 0 or self.is_skipping:
            return None
        words = self.words
        prompt = Prompt(
            None,
            reason or words("(Enter hurries on. Start typing, and the game waits.)"),
            asked=asked,
            seconds=seconds,
        )
        while line := self.read(prompt).strip():
            prompt.seconds, prompt.text = None, reason or words("Enter to go on.")
            if words.is_typed("pass", line) or self.speak_up(prompt, line):
                break
            if self.obey(prompt, line):
                if self.is_skipping:
                    break
                continue
            if asked and (answer := form_in(asked, line)) is not PASS:
                return answer
            self.notice(self.nothing_is_asked)
        self._has_waited |= bool(reason)
        return None

    @contextlib.contextmanager
    def covering(self, asked: Asked) -> Iterator[None]:
        # The choices may themselves be secret, as a hand of cards is.
        is_hand = (
            asked.is_sealed
            and asked.question.has_options
            and asked.question.blanks[0].style != "yes or no"
        )
        try:
            if self.is_shared and (is_hand or is_anonymous(asked) or shows_secrets(asked)):
                self._hand_to(asked.player)
                self._looking = asked.player
            yield
        finally:
            if self._looking:
                self._notices = []
            self._looking = None

    def _hand_to(self, player: Player) -> None:
        prompt = Prompt(None, self.looking_away(player))
        while self._looking is not player and (line := self.read(prompt).strip()):
            if self.words.is_typed("quit", line) or self.words.is_typed("undo", line):
                self.obey(prompt, line)

    # ---- Reading and showing

    def read(self, prompt: Prompt) -> str:
        table = self.game.table
        viewer = self._looking or self.only_person
        words, optional = self.words, self.session.optional_questions
        chief = map(words.name, [*optional, "help", "why", "hint", "undo", "quit"])
        footer = words("type: {commands}", commands=", ".join(chief))
        news = [
            (line, place >= len(self._news) - self._fresh) for place, line in enumerate(self._news)
        ]
        names = [player.name for player in table.seats] + [space.name for space in table.board]
        names += [word.label for choice in self.game.program.choices.values() for word in choice]
        commands = [*map(words.identifier, [*optional, *COMMANDS])]
        self.keyboard.offer([*prompt.choices] or commands, [*names, *commands])
        is_hidden = prompt.is_secret and self.is_shared
        while True:
            line = self._type(
                lambda: frame(self.console, table, viewer, news, prompt, self._notices, footer),
                f"{words('(typing is hidden)')} > " if is_hidden else "> ",
                is_hidden,
                prompt.seconds,
            )
            self._notices, self._unread = [], 0
            self._fresh *= prompt.seconds is not None
            if "\n" not in line.rstrip():
                return line
            self.notice(words("That was several lines. Type just one."))

    def _type(
        self,
        lines: Callable[[], list[Text]],
        mark: str,
        is_hidden: bool = False,
        seconds: float | None = None,
    ) -> str:
        typed = ""
        while True:
            if not self._is_open:
                self._is_open = True
                self.console.set_alt_screen(True)
            with self.console:  # written all at once, so that it does not flicker
                self.console.clear()
                for line in lines():
                    self.console.print(line, no_wrap=True, overflow="crop")
            try:
                return self.keyboard.line(printable(mark), typed, is_hidden, seconds)
            except Resized as resized:
                typed = resized.typed
            except EOFError:
                raise Quit from None

    def notice(self, text: str) -> None:
        self._notices.append(text)

    def page(self, lines: list[str], private_to: Player | None = None) -> None:
        if private_to and self.is_shared:
            self._hand_to(private_to)
        self._leaf_through(page_lines(self.console, lines))

    def show_table(self, viewer: Player | None) -> None:
        table, console = self.game.table, self.console
        self._leaf_through(whole_table(table, self._looking or viewer, console, console.width))

    def _leaf_through(self, rows: list[Text]) -> None:
        while rows:
            room = max(1, self.console.height - 1)
            shown, rows = rows[:room], rows[room:]
            mark = self.words("Enter for more, or q" if rows else "Enter to go back")
            line = self._type(shown.copy, f"{mark} > ")
            if self.words.is_typed("quit", line):
                raise Quit
            if line.strip():
                return

    def close(self) -> None:
        console, table = self.console, self.game.table
        if self._is_open:
            console.clear()
            console.set_alt_screen(False)
        if not self.game.ending:
            return
        before = self._news[: len(self._news) - len(self._finale) - len(self._standings)]
        for line in before[-self._fresh :][-console.height :] if self._fresh else ():
            console.print(with_names(table, line))
        if self._finale:
            bill = [plain(line, "" if place else "bold") for place, line in enumerate(self._finale)]
            poster = Text("\n\n", justify="center").join(
                [bill[0], Text("\n").join(bill[1:])] if bill[1:] else bill
            )
            console.print(Panel(Align.center(poster), width=min(console.width, 80), padding=(0, 2)))
        for place, line in enumerate(self._standings):
            console.print(with_names(table, line, "" if place else "bold"))
