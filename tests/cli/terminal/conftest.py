"""A real pseudo-terminal, and what a person would see in it."""

import os
import re
import sys

import pytest
from helpers import ROOT

CLEAR, LISTENING = "\x1b[2J", "\x1b[?2004h"  # the second is sent as a prompt starts reading keys


class Terminal:
    def __init__(self, arguments, environment):
        import pexpect
        import pyte

        self._ended = pexpect.EOF
        self.screen, self.raw, self.is_over = pyte.Screen(80, 24), "", False
        self._stream = pyte.Stream(self.screen)
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR")
        }
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "moviesdsl", *map(str, arguments)],
            cwd=ROOT,
            env=inherited | {"TERM": "xterm", "PYTHONUTF8": "1"} | environment,
            dimensions=(24, 80),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip() + "\n"

    @property
    def typing_line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def wait(self, is_ready):
        while not self.is_over and not is_ready():
            try:
                more = self.child.read_nonblocking(65536, timeout=30)
            except self._ended:
                self.is_over = True
                self.child.close()
                assert "Traceback" not in self.raw, self.raw[-2000:]
            else:
                self.raw += more
                self._stream.feed(more)

    def wait_for_prompt(self, since=0):
        def is_ready():
            _, cleared, frame = self.raw[since:].rpartition(CLEAR)
            return cleared and re.search(r">.*\x1b\[\?25h", frame.partition(LISTENING)[2], re.S)

        self.wait(is_ready)
        return self.text

    def press(self, keys):
        """The next screen, once it is ready for more."""
        since = len(self.raw)
        self.child.send(keys)
        return self.wait_for_prompt(since)

    def type(self, *lines):
        for line in lines:
            self.press(f"{line}\r")
        return self.text

    def resize(self, rows, columns):
        since = len(self.raw)
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self.wait_for_prompt(since)


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    opened = []

    def start(*arguments, has_menu=False, **environment):
        opened.append(Terminal(arguments, environment))
        if not has_menu:
            opened[-1].wait_for_prompt()
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)
