"""How to colour a line, as regular expressions that mean the same to Python and to Oniguruma.

A soft word is coloured only between tokens that the grammar allows on each side of that keyword.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from moviesdsl.language.syntax.neighbours import EDGE, neighbours, spellings_of
from moviesdsl.language.syntax.parse_table import terminals
from moviesdsl.language.syntax.scanner import NUMERAL, QUOTES, RESERVED


class TokenPattern(NamedTuple):
    sort: str
    pattern: str


class Region(NamedTuple):
    """It ends with its line at the latest, so a missing quote spoils no other."""

    sort: str
    opener: str
    closer: str
    inside: str  # a key of `patterns()`


_WORD = r"[^\W\d]\w*"
_PUNCTUATION = set("()[]{},.:")


@cache
def patterns() -> dict[str, list[TokenPattern | Region]]:
    """For each place, what to try in order. A line starts in `code`."""
    constants = spellings_of("constant")
    signs = {text for text in terminals() if not text.isalpha()} - _PUNCTUATION
    texts = [
        # As in the scanner, a curly quote closes a straight one only if no straight one follows.
        Region("text", opener, '"|”(?!.*")' if closers == '"' else f"[{closers}]", "text")
        for opener, closers in QUOTES.items()
    ]
    return {
        "code": [
            TokenPattern("comment", "#.*"),
            *texts,
            Region("plain", r"\{", r"\}", "code"),
            TokenPattern("plain", rf"\.[ \t]*{_WORD}"),
            TokenPattern("number", NUMERAL),
            TokenPattern("constant", _any_word(constants)),
            TokenPattern("keyword", _any_word(RESERVED.difference(constants))),
            *(TokenPattern("keyword", pattern) for pattern in _soft_words()),
            TokenPattern("call", rf"{_WORD}(?=\()"),
            TokenPattern("plain", _WORD),
            TokenPattern("operator", _any_of(map(re.escape, signs))),
        ],
        "text": [TokenPattern("escape", r"\\."), Region("hole", r"\{", r"\}", "code")],
    }


def _any_of(choices: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(set(choices), key=lambda each: (-len(each), each)))})"


def _any_word(words: Iterable[str]) -> str:
    return rf"\b{_any_of(words)}\b"


def _soft_words() -> Iterator[str]:
    for word, (before, after) in neighbours().items():
        if word in RESERVED:
            continue
        if EDGE in before:
            yield rf"^[ \t]*{word}\b{_ahead(after)}"
        elif before & {"(", ")"} and after - {EDGE}:  # a long line may carry on with it
            yield rf"^[ \t]*{word}\b{_ahead(after - {EDGE})}"
        if before - {EDGE}:
            yield rf"\b(?={word}\b){_behind(before - {EDGE})}{word}{_ahead(after)}"


def _ahead(tokens: frozenset[str]) -> str:
    classes = {
        EDGE: "(?:#|$)",
        "NAME": rf"(?!{_any_word(RESERVED)})[^\W\d]",
        "NUMERAL": NUMERAL,
        "_QUOTE": f"[{''.join(QUOTES)}]",
    }
    choices = (
        classes.get(token) or re.escape(token) + (r"\b" if token.isalpha() else "(?!=)")
        for token in tokens
    )
    # A bracket that touches a word makes it a name.
    return rf"(?![(\[])(?=[ \t]*{_any_of(choices)})"


def _behind(tokens: frozenset[str]) -> str:
    """Matches what comes before, with one space at most: Python looks back a fixed width."""
    not_reserved = "".join(rf"(?<!\b{word} )" for word in sorted(RESERVED))
    classes = {
        "NAME": rf"(?<=\w ){not_reserved}",
        "NUMERAL": r"(?<=[0-9kKmM] )",
        "_UNQUOTE": f"(?<=[{''.join(QUOTES.values())}] )",
    }

    def spelt(token: str) -> str:
        sign = re.escape(token)
        return rf"(?<=\b{token} )" if token.isalpha() else f"(?<={sign})|(?<={sign} )"

    return _any_of(classes.get(token) or spelt(token) for token in tokens)
