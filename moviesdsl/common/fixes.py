"""Cures that an editor can carry out: each gives a message's words together with their edit."""

from __future__ import annotations

from moviesdsl.common.diagnostics import Cure, Fix, Span


def write(text: str, at: Span | None = None, words: str = "Write `{}`.") -> Cure:
    """Puts `text` in place of `at`, or else of what the message marks."""
    return Cure.of(words.format(text), Fix(f"Write `{text}`", text, at))


def meant(text: str, at: Span | None = None) -> Cure:
    return write(text, at, "Did you mean `{}`?")


def removing(span: Span) -> Fix:
    return Fix(f"Remove `{span.text.strip()}`", "", span)


def removing_line(span: Span) -> Fix:
    lines = whole_lines(span)
    end = min(lines.end + 1, len(span.source.text))
    return Fix("Remove this line", "", lines._replace(end=end))


def in_front(span: Span, word: str) -> Fix:
    return Fix(f"Put `{word}` in front", f"{word} ", span._replace(end=span.start))


def line_after(span: Span, line: str) -> Fix:
    end = whole_lines(span).end
    return Fix(f"Add `{line}`", f"\n{line}", Span(span.source, end, end))


def new_block(span: Span, header: str, line: str) -> Fix:
    """At the end of the span's file, since a header may come any number of times."""
    text = span.source.text
    end = Span(span.source, len(text.rstrip()), len(text))
    return Fix(f"Add `{line}` under `{header}`", f"\n\n{header}\n    {line}\n", end)


def under(span: Span, header: str) -> Fix:
    """For a line that is not inside any block."""
    return Fix(f"Put it under `{header}`", f"{header}\n    {span.text}", span)


def indenting(span: Span, indent: str, title: str) -> Fix:
    """Starts the span's first line with `indent`, and moves its other lines as far."""
    lines = whole_lines(span)
    old = lines.text[: len(lines.text) - len(lines.text.lstrip())]
    moved = [
        indent + line.removeprefix(old) if line.strip() and line.startswith(old) else line
        for line in lines.text.split("\n")
    ]
    return Fix(title, "\n".join(moved), lines)


def whole_lines(span: Span) -> Span:
    text = span.source.text
    end = text.find("\n", span.end)
    return Span(span.source, text.rfind("\n", 0, span.start) + 1, len(text) if end < 0 else end)
