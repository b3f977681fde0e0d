"""Cuts one line of text into tokens.

Lark's own lexer cannot do this job: text in quotes nests, and a slip in a number or a quote needs
a message of its own.
"""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.amounts import IN_LAKHS, SCALES, SIGNS
from moviesdsl.common.diagnostics import Cure, Fix, Mistake, Source, Span, mistake
from moviesdsl.common.fixes import removing, removing_line, write

# Closed: a word that the language gains later is a keyword only where no name could stand.
RESERVED = frozenset(
    {"and", "or", "not", "if", "else", "for", "in", "while", "when", "of", "to", "mod"}
    | {"let", "say", "stop", "roll", "ask", "usual", "yes", "no", "none"}
)

_LAKHS = IN_LAKHS.replace(r"\d", "[0-9]")  # a rule file has no other digits
NUMERAL = rf"[$€£¥]?(?:{_LAKHS}|[0-9]+)(?:(?:\.|,(?=[0-9]{{3}}(?![0-9])))[0-9]+)*(?:[kKmM]\b)?"
_TOKEN = re.compile(
    rf"""[\s\u200b\ufeff]*(?:
        (?P<comment>\#.*)
      | (?P<NUMERAL>{NUMERAL})
      | (?P<word>[^\W\d]\w*)
      | (?P<quote>["“”„«])
      | (?P<sign>[-−–—+*/=!<>]=|\S)
    )""",
    re.VERBOSE,
)
_NUMBER = re.compile(
    rf"([$€£¥]?)([0-9]+|[0-9]{{1,3}}(?:,[0-9]{{3}})+|{_LAKHS})(?:\.([0-9]+))?([km]?)"
)
_HIDDEN_BREAK = re.compile(r"[\x85\u2028\u2029][^\S\x85\u2028\u2029]*+[^\s#]")
_PASTED_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
)
# What closes each. Curly quotes stay text inside straight ones. Editors curl both ends, or just
# the later one.
QUOTES = {'"': '"', "“": '”"', "”": '”"', "„": '“”"', "«": "»"}
_UNITS = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen"}
_ESCAPES = {"n": "\n", '"': '"', "\\": "\\", "{": "{", "}": "}", "”": "”", "“": "“"}


class Token(NamedTuple):
    type: str  # word, sign, or the name of a terminal that the grammar declares
    text: str
    span: Span
    number: int | Fraction = 0


def scan_line(source: Source, start: int, end: int) -> list[Token]:
    """Cuts a line into tokens. Raises Mistake for the first thing on it that is none."""
    if source.text.startswith("```", start, end):
        message = "This line is a chat window's mark for code, and no part of the rules."
        span = Span(source, start, end)
        raise mistake(span, message, Cure.of("Delete it, and its partner.", removing_line(span)))
    scanner = _Scanner(source, start, end)
    scanner.code(depth=0)
    return scanner.tokens


def scan_unfinished_line(source: Source, start: int, end: int) -> list[Token]:
    """The tokens up to the first thing that is none, even inside a `{` that is not closed yet."""
    scanner = _Scanner(source, start, end)
    scanner.needs_closing_braces = False
    with suppress(Mistake):
        scanner.code(depth=0)
    return scanner.tokens


class _Scanner:
    needs_closing_braces = True

    def __init__(self, source: Source, start: int, end: int) -> None:
        self.source, self.text, self.at, self.end = source, source.text, start, end
        self.tokens: list[Token] = []

    def emit(self, token_type: str, text: str, start: int) -> None:
        self.tokens.append(Token(token_type, text, Span(self.source, start, self.at)))

    def code(self, depth: int) -> bool:
        """Scan to the end of the line or, inside a text, to the `}`. Says whether that came."""
        braces = 0
        while found := _TOKEN.match(self.text, self.at, self.end):
            group = found.lastgroup or ""
            start, self.at = found.span(group)
            if group == "word":
                self.word(start)
            elif group == "NUMERAL":
                self.number(Span(self.source, start, self.at))
            elif group == "comment" and (hidden := _HIDDEN_BREAK.search(found[group])):
                raise mistake(
                    Span(self.source, start + hidden.start(), self.at),
                    "This comment holds a line separator, which only some editors show as a break.",
                    "Delete it, and press Return if what follows is a new line.",
                )
            elif group == "quote":
                self.quoted(start, depth + 1)
            elif group == "sign" and found[group] not in "\u200b\ufeff":
                sign = found[group].translate(_PASTED_SIGNS)
                self.emit("sign", sign, start)
                braces += (sign == "{") - (sign == "}")
                if depth and braces < 0:
                    return True
        return False

    def word(self, start: int) -> None:
        # `\w` stops at the accents and vowel signs that many scripts write as separate marks.
        while self.at < self.end and f"a{self.text[self.at]}".isidentifier():
            self.at += 1
        self.emit("word", unicodedata.normalize("NFC", self.text[start : self.at]), start)

    def number(self, span: Span) -> None:
        written = span.text
        found = _NUMBER.fullmatch(written.lower())
        digits = re.sub(r"[.,]", "", written)
        if len(written) > 40:
            raise _too_large(span)
        dollar, whole, decimals, scale = found.groups("") if found else ("", "", "", "")
        if not found or (len(decimals) == 3 and whole != "0" and not scale):
            cure = write(digits, words="For thousands, write `{}`. ")
            cure += "For a fraction, use `/`, as in `9 / 8`."
            if re.fullmatch(r"[$€£¥][0-9]{1,3}([.,][0-9]{3})+", written):
                cure = write(
                    written.replace(".", ","), words="Thousands are marked with commas: `{}`."
                )
            raise mistake(span, f"I cannot be sure what number `{written}` is.", cure)
        sign = self.tokens[-1] if self.tokens else None
        if sign and sign.type == "sign" and unicodedata.category(sign.text[0]) == "Sc":
            raise _odd_money(sign.text, sign.span.through(span), written)
        if "," in whole and not dollar:
            raise mistake(
                span,
                "Only money is written with commas; anywhere else a comma separates two things.",
                write(f"${written}", words="Write `{}` or ")
                + write(written.replace(",", ""), words="`{}`. ")
                + "If you meant separate numbers, put a space after each comma.",
            )
        value = Fraction(
            int(whole.replace(",", "") + decimals) * SCALES[scale], 10 ** len(decimals)
        )
        if value > limits.NUMBER:
            raise _too_large(span)
        if dollar and value.denominator != 1:
            cure = write(f"{dollar}{int(value):,}")
            raise mistake(span, f"Money comes in whole {_UNITS[dollar]}.", cure)
        if dollar and re.match(",[0-9]", self.text[self.at : self.at + 2]):
            raise mistake(
                span._replace(end=self.at + 2),
                "A comma in an amount of money needs three digits after it.",
                "Write it like `$25,000`. If you meant two numbers, put a space after the comma.",
            )
        whole_or_not = int(value) if value.denominator == 1 else value
        self.tokens.append(Token("NUMERAL", written, span, whole_or_not))

    def quoted(self, start: int, depth: int) -> None:
        if depth > limits.NESTING:
            raise too_deep(Span(self.source, start, self.at))
        closers = QUOTES[self.text[start]]
        if closers == '"' and self.text.find('"', self.at, self.end) < 0:
            closers = "”"
        self.emit("_QUOTE", '"', start)
        special = re.compile(rf"\\.|[{{{closers}]")
        while found := special.search(self.text, self.at, self.end):
            words_start, self.at = self.at, found.start()
            if self.at > words_start:
                self.emit("WORDS", self.text[words_start : self.at], words_start)
            self.at = found.end()
            if found[0] in closers:
                self.emit("_UNQUOTE", '"', found.start())
                return
            if found[0] == "{":
                self.interpolation(found.start(), depth)
            else:
                self.emit("WORDS", _ESCAPES.get(found[0][1], found[0]), found.start())
        if rest := self.text[self.at : self.end]:  # for whoever goes on despite the mistake
            self.tokens.append(Token("WORDS", rest, Span(self.source, self.at, self.end)))
        if not self.text[start + 1 : self.end].strip() and self.text[start - 1 : start].strip():
            cure = 'Put a `"` where the text starts, or remove this one.'
            quote = Span(self.source, start, start + 1)
            raise mistake(quote, "This quote has no partner.", Cure.of(cure, removing(quote)))
        span = Span(self.source, start, self.end)
        closed = Fix('Put a `"` at the end of the line', f'{span.text.rstrip()}"')
        cure = Cure.of('Put a `"` where it ends, on the same line.', closed)
        raise mistake(span, "This text has no closing quote.", cure)

    def interpolation(self, start: int, depth: int) -> None:
        self.emit("sign", "{", start)
        is_open = self.needs_closing_braces and self.text.find("}", start, self.end) < 0
        if is_open or not self.code(depth):
            cure = "Put a `}` after the name, as in `{player}`. To print a brace, write `\\{`."
            if name := re.match(r"\{[\w.]*\w", self.text[start : self.end]):
                span = Span(self.source, start, start + name.end())
                cure = Cure.of(cure, Fix(f"Write `{name[0]}}}`", f"{name[0]}}}", span))
            cure = Cure.of(cure, Fix("Print the brace", "\\{"))
            raise mistake(Span(self.source, start, start + 1), "This `{` is never closed.", cure)


def in_quotes(text: str) -> str:
    """Puts text in quotes, as a rule file has to spell it."""
    return '"' + re.sub(r'["\\{}]', r"\\\g<0>", text).replace("\n", r"\n") + '"'


def _odd_money(sign: str, span: Span, digits: str) -> Mistake:
    if sign in SIGNS:
        return mistake(span, "Money has no space after its sign.", write(sign + digits))
    example = "1,00,000" if re.fullmatch(_LAKHS, digits) else "1,000"
    cure = f'Write `${digits}`, and add the line `money shown as "{sign}{example}"`.'
    return mistake(span, "In a rule file, money starts with `$`, `€`, `£` or `¥`.", cure)


def _too_large(span: Span) -> Mistake:
    return mistake(
        span, f"This number is over the limit of {limits.NUMBER:,}.", "Use a smaller one."
    )


def too_deep(span: Span) -> Mistake:
    return mistake(
        span,
        f"This is nested more deeply than the limit of {limits.NESTING}.",
        "Move the inner part to a value or a rule of its own.",
    )
