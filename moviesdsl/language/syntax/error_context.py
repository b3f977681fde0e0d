"""A line that does not fit the grammar, as the advisers see it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from moviesdsl.common.diagnostics import Cure, Diagnostic, Fix, Span
from moviesdsl.common.fixes import whole_lines
from moviesdsl.language.syntax.parse_table import ParserState, terminals
from moviesdsl.language.syntax.scanner import Token

Advice = tuple[Diagnostic, list[Token] | None]


@dataclass
class Stuck:
    tokens: list[Token]
    index: int  # of the first token that does not fit
    position: ParserState
    line_start: ParserState
    has_block: bool

    @property
    def token(self) -> Token:
        return self.tokens[self.index]

    @property
    def at_end(self) -> bool:
        return self.token.type == "_NL"

    @property
    def in_statements(self) -> bool:
        return self.line_start.takes(terminals()["let"])

    @property
    def at_top(self) -> bool:
        return self.line_start.takes(terminals()["settings"])

    @property
    def in_formulas(self) -> bool:
        return self.line_start.takes(terminals()["new"])

    @property
    def in_fields(self) -> bool:
        return self.line_start.takes(terminals()["secret"]) and not self.at_top

    @property
    def in_modifiers(self) -> bool:
        named = self.line_start.after("NAME")
        return named is not None and named.takes(terminals()["*="]) and not self.in_statements

    @property
    def texts(self) -> list[str]:
        """The text of every token, leaving out what is inside quotes."""
        return ["" if token.type == "WORDS" else token.text for token in self.tokens]

    def span(self, first: int, last: int = -1) -> Span:
        return self.tokens[first].span.through(self.tokens[last].span)

    def written(self, first: int, last: int = -1) -> str:
        """These tokens as they were typed."""
        return self.span(first, last).text

    def matched(self, first: int, found: re.Match[str]) -> Span:
        """Gives the span of a match at the start of `written(first)`."""
        span = self.tokens[first].span
        return span._replace(end=span.start + found.end())

    def text(self, offset: int) -> str:
        """Gives the text of the token this far from the one that does not fit."""
        index = self.index + offset
        inside = 0 <= index < len(self.tokens) and self.tokens[index].type != "WORDS"
        return self.tokens[index].text if inside else ""

    def takes(self, spelling: str) -> bool:
        return self.position.takes(terminals().get(spelling, spelling))

    def advise(self, message: str, cure: str, index: int | None = None) -> Advice:
        token = self.token if index is None else self.tokens[index]
        return Diagnostic(token.span, message, cure), None

    def mend(self, message: str, cure: str, index: int, removed: int, added: str) -> Advice:
        span = self.tokens[index].span.through(self.tokens[index + max(removed - 1, 0)].span)
        new = [Token("word" if text.isalpha() else "sign", text, span) for text in added.split()]
        mended = [*self.tokens[:index], *new, *self.tokens[index + removed :]]
        gone = span if removed else span._replace(end=span.start)
        return Diagnostic(span, message, Cure.of(cure, _spaced(gone, added))), mended


def _spaced(gone: Span, added: str) -> Fix:
    """Makes a fix that takes in the spaces on both sides, so that the line is spaced as usual."""
    line, text = whole_lines(gone), gone.source.text
    before, after = text[line.start : gone.start].rstrip(), text[gone.end : line.end].lstrip()
    left = " " if before and added not in (":", ".", "") and before[-1] not in "([{" else ""
    right = " " if after and added != "." and after[0] != ":" and (added or before) else ""
    start = line.start + len(before) if before else gone.start
    title = f"Write `{added}`" if gone.text else f"Add `{added}`"
    span = Span(gone.source, start, line.end - len(after))
    return Fix(title if added else f"Remove `{gone.text}`", left + added + right, span)
