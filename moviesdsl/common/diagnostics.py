"""Places in files, and messages about them. Every stage reports mistakes through these types."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

_WIDEST_EXCERPT = 160
_MOST_REPORTED = 100
# Control characters, and the marks that reverse the direction of what follows them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def tidy(text: str) -> str:
    """Typed text as it is kept: on one line, with nothing in it that a terminal would obey."""
    return printable(" ".join(text.split()))


@dataclass(eq=False)
class Source:
    name: str
    text: str = field(repr=False)
    first_line: int = 1
    is_guessed: bool = False  # its file was not Unicode, so its letters may be the wrong ones

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def whole(self) -> Span:
        return Span(self, 0, len(self.text))


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start) - 1 + self.source.first_line

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - self.source.first_line] + 1

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.line}"

    def through(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)


class Label(NamedTuple):
    """A second place that bears on a mistake, perhaps in another file."""

    span: Span
    message: str


class Fix(NamedTuple):
    """An edit that carries out a cure."""

    title: str
    text: str
    span: Span | None = None  # what it replaces, if not what the message marks
    word: str = ""  # if set, it replaces only this word of that


class Cure(str):
    """A cure's words, with the edits that they describe. `fixes.py` makes the usual ones."""

    fixes: tuple[Fix, ...] = ()

    @classmethod
    def of(cls, words: str, *fixes: Fix) -> Cure:
        cure = cls(words)
        cure.fixes = (*getattr(words, "fixes", ()), *fixes)
        return cure

    def __add__(self, more: str) -> Cure:
        return Cure.of(f"{self}{more}", *self.fixes, *getattr(more, "fixes", ()))


@dataclass(frozen=True)
class Diagnostic:
    span: Span | None
    message: str
    cure: str = ""
    labels: tuple[Label, ...] = ()
    severity: str = "error"  # or "warning", or "note" for what is probably meant

    @property
    def fixes(self) -> list[tuple[str, Span, str]]:
        """Each one's title, what it replaces, and with what."""
        found = []
        for fix in self.cure.fixes if isinstance(self.cure, Cure) else ():
            span = fix.span or self.span
            if span and fix.word in span.text:
                start = span.start + span.text.index(fix.word)
                word = Span(span.source, start, start + len(fix.word))
                found.append((fix.title, word if fix.word else span, fix.text))
        return found

    def __str__(self) -> str:
        lines = _excerpt(self.span, self.severity, self.message)
        for label in self.labels:
            lines += _excerpt(label.span, "note", label.message)
        lines += [f"  {line}" for line in self.cure.splitlines()]
        return printable("\n".join(lines))

    def to_json(self) -> dict[str, object]:
        return {
            **_place_as_json(self.span),
            "severity": self.severity,
            "message": self.message,
            "cure": self.cure,
            "notes": [{**_place_as_json(span), "message": text} for span, text in self.labels],
        }


def _place_as_json(span: Span | None) -> dict[str, object]:
    if span is None:
        return {"file": None, "line": None, "column": None}
    return {"file": span.source.name, "line": span.line, "column": span.column}


def _excerpt(span: Span | None, severity: str, message: str) -> list[str]:
    if span is None:
        return [f"{severity}: {message}"]
    offset = span.column - 1
    line = span.source.text[span.start - offset :].partition("\n")[0]
    skipped = max(0, offset - _WIDEST_EXCERPT // 2) if len(line) > _WIDEST_EXCERPT else 0
    line, offset = line[skipped : skipped + _WIDEST_EXCERPT].replace("\t", " "), offset - skipped
    marked = line[offset : offset + span.end - span.start].rstrip()
    return [
        f"{span.place}:{span.column}: {severity}: {message}",
        f"{span.line:>5} | {line}".rstrip(),
        f"      | {' ' * width(line[:offset])}{'^' * max(1, width(marked))}",
    ]


def width(text: str) -> int:
    """In columns of a terminal or an editor."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import

    return int(wcswidth(printable(text).replace("\t", " ")))


class Mistake(Exception):
    """Something the user gave is wrong. Printed, it says what, where, and how to mend it."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def mistake(span: Span | None, message: str, cure: str = "", *labels: Label) -> Mistake:
    return Mistake(Diagnostic(span, message, cure, labels))


class Report:
    """Collects diagnostics, so that one run can show every independent mistake."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span | None, str], Diagnostic] = {}
        self.errors = 0

    def add(self, *diagnostics: Diagnostic) -> None:
        for diagnostic in diagnostics:
            key = (diagnostic.span, diagnostic.message)
            if key not in self._found:
                self._found[key] = diagnostic
                self.errors += diagnostic.severity == "error"
        if self.errors >= _MOST_REPORTED:
            enough = Diagnostic(None, f"I stopped after {_MOST_REPORTED} mistakes.")
            raise TooManyMistakes(*self.diagnostics, enough)

    def caught(self, slip: Mistake) -> None:
        if isinstance(slip, TooManyMistakes):
            raise slip
        self.add(*slip.diagnostics)

    def error(self, span: Span | None, message: str, cure: str = "", *labels: Label) -> None:
        self.add(Diagnostic(span, message, cure, labels))

    def warn(self, span: Span | None, message: str, cure: str = "", *labels: Label) -> None:
        self.add(Diagnostic(span, message, cure, labels, "warning"))

    def note(self, span: Span | None, message: str, cure: str = "", *labels: Label) -> None:
        self.add(Diagnostic(span, message, cure, labels, "note"))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Grouped by file, then from top to bottom."""
        files: dict[Source | None, list[Diagnostic]] = {}
        for found in self._found.values():
            files.setdefault(found.span.source if found.span else None, []).append(found)
        return [
            found
            for in_file in files.values()
            for found in sorted(in_file, key=lambda d: d.span.start if d.span else 0)
        ]

    def raise_errors(self) -> None:
        if self.errors:
            raise Mistake(*self.diagnostics)


class Unheard(Report):
    """For a reading whose mistakes no one will see, so that no number of them ends it."""

    def add(self, *diagnostics: Diagnostic) -> None:
        self.errors += sum(diagnostic.severity == "error" for diagnostic in diagnostics)


class TooManyMistakes(Mistake):
    """Ends the checking of a file that is probably not a rule file at all."""


def closest(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    from difflib import get_close_matches  # slow to import, and needed only after a mistake

    by_lower = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower()[:100], by_lower, 1, likeness)
    return by_lower[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    match = closest(word, known)
    if not match:
        return otherwise
    return Cure.of(f"Did you mean `{match}`?", Fix(f"Write `{match}`", match, word=word))


def listing(items: Iterable[str], last: str = "and", most: int = 0) -> str:
    """`a, b and c`, cut short after `most` items."""
    words = list(items)
    if most and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def quoted(names: Iterable[str], last: str = "and") -> str:
    return listing((f"`{name}`" for name in names), last, most=20)


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"
