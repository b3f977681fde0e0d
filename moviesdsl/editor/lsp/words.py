"""Finds a word in text that may not be readable as rules."""

from __future__ import annotations

from moviesdsl.common.diagnostics import Source, Span


def word_at(source: Source, offset: int) -> Span:
    """Gives the whole of the word that the cursor touches. It is empty if it touches none."""
    text = source.text
    start = end = min(offset, len(text))
    while start and _is_in_word(text[start - 1]):
        start -= 1
    while end < len(text) and _is_in_word(text[end]):
        end += 1
    return Span(source, start, end)


def _is_in_word(character: str) -> bool:
    return f"a{character}".isidentifier()
