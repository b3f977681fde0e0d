"""Standard output and standard error: plain when piped, and never a vehicle for escape codes."""

from __future__ import annotations

import contextlib
import io
import json
import os
import re
import sys
from typing import TextIO

from moviesdsl.cli import windows
from moviesdsl.common.diagnostics import printable
from moviesdsl.common.json_form import as_json

_COLOURS = {
    "red": "31",
    "green": "32",
    "yellow": "33",
    "magenta": "35",
    "cyan": "36",
    "dim": "2",
    "bold": "1",
    "white on black": "97;40",
}
_SYNTAX = {
    "keyword": "magenta",
    "constant": "cyan",
    "number": "cyan",
    "text": "green",
    "escape": "green",
    "hole": "green",
    "comment": "dim",
}
# A line of rules under its message, as `diagnostics.py` lays it out. Logs and tables stay plain.
_EXCERPT = re.compile(r"^(.*\.rules:\d+:\d+: .*\n *\d+ \| )(.*)", re.MULTILINE | re.IGNORECASE)
_SEVERITY = re.compile(r"^(.*?)\b(error|warning|note):", re.MULTILINE)


def prepare_streams() -> None:
    """Pipes and files are UTF-8 whatever the locale; a console keeps its own encoding."""
    if (
        sys.getfilesystemencoding() == "ascii"
        and not sys.flags.utf8_mode
        and sys.stdout is sys.__stdout__
    ):
        # In a C locale, only a fresh start lets Python read arguments and file names as UTF-8.
        with contextlib.suppress(OSError):
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    if windows.is_windows():
        sys.stdout, sys.stderr = (
            windows.with_broken_pipes(stream) if stream and not stream.isatty() else stream
            for stream in (sys.stdout, sys.stderr)
        )
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def has_colour(stream: TextIO) -> bool:
    if not is_terminal(stream) or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return not windows.is_windows() or windows.switch_on_escape_codes(stream.fileno())


def painted(text: str, colour: str, stream: TextIO) -> str:
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if colour and has_colour(stream) else text


def show(text: object = "", colour: str = "") -> None:
    """A result."""
    print(painted(printable(str(text)), colour, sys.stdout))


def tell(text: object = "", end: str = "\n") -> None:
    """A prompt, an error or progress."""
    sys.stdout.flush()
    print(printable(str(text)), end=end, file=sys.stderr, flush=True)


def with_severities(text: object, stream: TextIO) -> str:
    colours = {"error": "red", "warning": "yellow", "note": "cyan"}
    return _SEVERITY.sub(
        lambda found: found[1] + painted(f"{found[2]}:", colours[found[2]], stream),
        _EXCERPT.sub(lambda found: found[1] + _as_rules(found[2], stream), printable(str(text))),
    )


def _as_rules(line: str, stream: TextIO) -> str:
    if not has_colour(stream):
        return line
    from moviesdsl.language.colour.lexer import coloured_parts

    parts = coloured_parts(line)
    return "".join(painted(part, _SYNTAX.get(sort, ""), stream) for sort, part in parts)


def complain(diagnostics: object) -> None:
    sys.stdout.flush()
    print(with_severities(diagnostics, sys.stderr), file=sys.stderr, flush=True)


def show_json(value: object) -> None:
    print(json.dumps(as_json(value)))
