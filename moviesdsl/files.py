"""The one place where files are read and written: rule files, scenarios and logs alike."""

import codecs
import contextlib
import os
import re
import stat
from pathlib import Path

from moviesdsl.diagnostics import Source, Span, mistake

# UTF-32 comes first because its mark begins with UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_NOT_PLAIN_TEXT = {
    b"{\\rtf": "rich text (RTF)",
    b"PK\x03\x04": "a word-processor document or an archive",
    b"%PDF": "a PDF",
}
_SAVE_AS_TEXT = "Save it again as plain text in UTF-8. In TextEdit, use Format > Make Plain Text."

ODD_SPACES = "\u00a0\u2007\u2009\u202f\u3000"
DASHES = "−–—"
_JSON = re.compile(r'\s*\{\s*(["“”])')
_PASTED_INTO_JSON = re.compile(rf'"(?:[^"\\\n]|\\.)*+"|[{ODD_SPACES}{DASHES}]')


def read_source(
    path: Path, most_bytes: int, name: str = "", asked_at: Span | None = None
) -> Source:
    """Read a regular file, whatever its byte-order mark and line endings."""
    name = name or str(path)
    try:
        # Looked at before it is opened: opening a pipe or a device may never return.
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise mistake(asked_at, f"{name} is not an ordinary file.", "Give a file's name.")
        with path.open("rb") as file:
            data = file.read(min(facts.st_size, most_bytes) + 1)
    except FileNotFoundError:
        raise mistake(asked_at, f"There is no file {name}.", "Check its name and folder.") from None
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", None) or "that is not a possible name"
        raise mistake(asked_at, f"I cannot read {name}: {reason}.") from None
    if len(data) > most_bytes:
        message = f"{name} is over the limit of {most_bytes // 1_000_000} MB."
        raise mistake(asked_at, message, "Check that it is the right file, or split it up.")
    text = _with_plain_newlines(_decode(data, name))
    return Source(name, _as_plain_json(text) if _JSON.match(text) else text)


def _decode(data: bytes, name: str) -> str:
    for opening, what in _NOT_PLAIN_TEXT.items():
        if data.startswith(opening):
            raise mistake(Source(name, "").whole(), f"This file is {what}.", _SAVE_AS_TEXT)
    encoding = next((known for mark, known in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:2].count(0) == 1:  # UTF-16 without its mark
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        text = _with_plain_newlines(data.decode(encoding, "replace"))
        start = text.find("\ufffd")
        raise mistake(
            Span(Source(name, text), start, start + 1),
            "I cannot tell what this character is: the file is in an old encoding, or damaged.",
            _SAVE_AS_TEXT,
        ) from None


def _with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _as_plain_json(text: str) -> str:
    """Undoes what an editor or a chat window does to a log, and leaves its strings alone."""
    if (opening := _JSON.match(text)) and opening[1] != '"':
        text = text.replace("“", '"').replace("”", '"')
    if any(character in text for character in ODD_SPACES + DASHES):
        plain = dict.fromkeys(ODD_SPACES, " ") | dict.fromkeys(DASHES, "-")
        text = _PASTED_INTO_JSON.sub(lambda found: plain.get(found[0], found[0]), text)
    end = text.rfind("\n}") + 2
    return text[:end] if end > 1 and re.fullmatch(r"(?:\s*+#.*+)++\s*", text[end:]) else text


def write_safely(path: Path, text: str) -> None:
    """Write beside the file, then rename: whatever happens, the old or the new one is whole."""
    target = path.resolve()  # through a link, not over it
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(text.encode("utf-8", "replace"))
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as problem:
        cure = "Check that the folder exists, that you may write there, and that the disk has room."
        raise mistake(None, f"I could not save {path}: {problem.strerror}.", cure) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
