"""Turns offsets into the editor's lines and columns, and back.

pygls has its own, but it also breaks lines at form feeds and the like, which editors do not.
"""

from __future__ import annotations

from bisect import bisect_right

from lsprotocol import types as lsp

from moviesdsl.common.diagnostics import Source, Span

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class PositionCodec:
    def __init__(self, encoding: str = "utf-16") -> None:
        self._codec, self._bytes = _UNITS[encoding]

    def width(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._bytes

    def offset(self, source: Source, position: lsp.Position) -> int:
        """Finds a position. Past the end of a line is its end; inside a character is its start."""
        if position.line >= len(source.line_starts):
            return len(source.text)
        offset, units = source.line_starts[position.line], position.character
        for character in source.text[offset : offset + units].partition("\n")[0]:
            if (units := units - self.width(character)) < 0:
                break
            offset += 1
        return offset

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self._at(span.source, span.start), self._at(span.source, span.end))

    def _at(self, source: Source, offset: int) -> lsp.Position:
        line = bisect_right(source.line_starts, offset) - 1
        return lsp.Position(line, self.width(source.text[source.line_starts[line] : offset]))
