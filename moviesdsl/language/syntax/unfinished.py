"""Reads a file that is still being typed: each line is kept as far as it fits, and then finished.

So a broken header keeps its block. The tree is a guess, good for looking names up and never for
messages or play.
"""

from __future__ import annotations

from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Source, Span, Unheard
from moviesdsl.language.syntax import messages, tree
from moviesdsl.language.syntax.error_context import Stuck
from moviesdsl.language.syntax.layout import BRACKETS, SourceLine, outline
from moviesdsl.language.syntax.parse_table import ParserState, terminals
from moviesdsl.language.syntax.parser import Reader, ended, fit
from moviesdsl.language.syntax.scanner import Token, scan_unfinished_line

CARET = "caret_ǂ"  # a word that no one writes, to stand where the cursor is
_MENDS_PER_LINE = 12
_FILLERS = {"NAME": "_", "NUMERAL": "1", "_QUOTE": '"'}


class Caret(NamedTuple):
    before: list[Token]  # on its line
    position: ParserState | None  # in the grammar; None inside a text


def parse_unfinished(source: Source) -> tuple[tree.File, Caret | None]:
    """Parses it as best it can. There is no caret unless CARET stands outside a comment."""
    reader = _Finisher("file", Unheard())
    return reader.file(source), reader.caret


def last_line(region: Span) -> list[Token]:
    """Gives the tokens of the last line, with any lines that it carries on from."""
    lines = outline(region, Unheard(), scan_unfinished_line)
    while lines and lines[-1].under:
        lines = lines[-1].under
    return lines[-1].tokens if lines else []


def keywords_at(position: ParserState) -> dict[str, str]:
    """Finds each keyword that can come here, with all that has to follow it: `instead of`."""
    found = {}
    for word in filter(str.isalpha, position.spellings()):
        phrase, following = word, position.after(terminals()[word])
        while following and not any(map(following.takes, (*_FILLERS, "_NL"))):
            only, *others = following.spellings() or [""]
            if others or not (only.isalpha() or only == ":"):
                break
            phrase += only if only == ":" else f" {only}"
            following = following.after(terminals()[only])
        found[word] = phrase
    return found


class _Finisher(Reader):
    caret: Caret | None = None

    def lines(self, region: Span) -> list[SourceLine]:
        return outline(region, self.report, scan_unfinished_line)

    def under(self, line: SourceLine) -> bool:
        if line.under or self.position.takes("_BROKEN"):
            return super().under(line)
        return all(self.mark(each, line.span) for each in ("_INDENT", "_BROKEN", "_DEDENT"))

    def line(self, line: SourceLine) -> bool:
        tokens, position, fitted = self._mended(line)
        if (at := _caret_among(tokens)) is not None:
            here: ParserState | None = self.position
            for terminal in fitted[:at]:
                here = here and here.after(terminal)
            self.caret = Caret(tokens[:at], here if tokens[at].type == "word" else None)
        if not fitted:
            return False
        taken = list(zip(fitted, tokens, strict=False))
        last = taken[-1][1].span
        for _ in range(4 * limits.NESTING):
            if taken[-1][0] == "_NL":
                self.position = position
                self.accepted += taken
                return True
            terminal, following = _way_on(position, bool(line.under))
            if following is None:
                break
            position = following
            spelt = next((text for text, name in terminals().items() if name == terminal), "")
            filler = Token(
                terminal, _FILLERS.get(terminal, spelt), last._replace(start=last.end), 1
            )
            taken.append((terminal, filler))
        return False

    def _mended(self, line: SourceLine) -> tuple[list[Token], ParserState, list[str]]:
        """Its tokens, where those that fit lead, and their terminals."""
        tokens = ended(line)
        position, fitted = fit(self.position, tokens)
        for _ in range(_MENDS_PER_LINE):
            stuck, caret = len(fitted), _caret_among(tokens)
            if stuck >= len(tokens) - 1 or (caret is not None and stuck >= caret):
                break
            _, mended = messages.explain(
                Stuck(tokens, stuck, position, self.position, bool(line.under))
            )
            if caret is not None and (not mended or _caret_among(mended) is None):
                mended = tokens[:stuck] + tokens[stuck + 1 :]
            if not mended:
                break
            tokens = mended
            position, fitted = fit(self.position, tokens)
        return tokens, position, fitted


def _caret_among(tokens: list[Token]) -> int | None:
    return next((at for at, token in enumerate(tokens) if CARET in token.text), None)


def _way_on(position: ParserState, has_block: bool) -> tuple[str, ParserState | None]:
    """The terminal that brings the end of the line nearest."""
    named = terminals()
    closers = [named[sign] for sign in BRACKETS.values()]
    ends = [*closers, "_UNQUOTE", *([named[":"]] if has_block else []), "_NL"]
    joints = [named[word] for word in (":", "=", "else", "to", "when", "in")]
    for terminal in (*ends, *_FILLERS, *joints):
        if following := position.after(terminal):
            return terminal, following
    terminal = named.get(next(iter(position.spellings()), ""), "")
    return terminal, position.after(terminal)
