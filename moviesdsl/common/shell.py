"""Writes a command for someone to paste, so that their shell takes every word as mere text."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import PurePath

_PLAIN_EVERYWHERE = re.compile(r"--?[a-z][a-z-]*|-\d+|[\w./][\w./:=+-]*")
_PLAIN_IN_POSIX = re.compile(r"[\w./,:@+-][\w./,:=@%+-]*")
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\][\w./\\:=+-]*")
# What either cmd.exe or PowerShell still obeys between double quotes.
_LIVE_IN_QUOTES = re.compile(r'["“”„$`%!]|\\\Z')


def command(*words: str | PurePath, shell: str = "") -> str:
    """Give a file's name as a path, so that it cannot be taken for an option.

    `shell` is a program's name, such as `cmd`. By default it is the one that started us.
    """
    texts = [_file(word) if isinstance(word, PurePath) else word for word in words]
    return " ".join(
        text if _PLAIN_EVERYWHERE.fullmatch(text) else _QUOTING.get(shell or _shell(), _posix)(text)
        for text in texts
    )


def _file(path: PurePath) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)


@cache
def _shell() -> str:
    from shellingham import detect_shell

    try:
        return str(detect_shell()[0])
    except (OSError, RuntimeError):
        return "powershell" if sys.platform == "win32" else "sh"


def _posix(text: str) -> str:
    if _PLAIN_IN_POSIX.fullmatch(text):
        return text
    # A backslash goes outside the quotes too, because fish obeys it inside them.
    return "'" + re.sub(r"['\\]", r"'\\\g<0>'", text) + "'"


def _for_any_windows_shell(text: str) -> str | None:
    """Preferred, since a command may be pasted into another window than the one it came from."""
    if _PLAIN_ON_WINDOWS.fullmatch(text):
        return text
    return None if _LIVE_IN_QUOTES.search(text) or not text else f'"{text}"'


def _for_the_program(text: str) -> str:
    """On Windows a program splits its own command line, by the rules of the C runtime."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""') + '"'


def _cmd(text: str) -> str:
    # Quotes do not stop %NAME%, so the quotes are escaped too. A caret after % spoils the name.
    escaped = re.sub(r'[()%!^"<>&|]|(?<=%).', r"^\g<0>", _for_the_program(text))
    return _for_any_windows_shell(text) or escaped


def _verbatim(text: str) -> str:
    """PowerShell takes curly quotes for straight ones."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


def _powershell_7(text: str) -> str:
    return _for_any_windows_shell(text) or _verbatim(text)


def _powershell_5(text: str) -> str:
    """The one that comes with Windows hands a program its words without escaping them."""
    is_mangled = '"' in text or text.endswith("\\") or not text
    return _verbatim(_for_the_program(text)) if is_mangled else _powershell_7(text)


_QUOTING: dict[str, Callable[[str], str]] = {
    "cmd": _cmd,
    "powershell": _powershell_5,
    "pwsh": _powershell_7,
}
