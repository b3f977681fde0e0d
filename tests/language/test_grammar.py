"""The grammar has no conflicts, and takes few words away from those who write rules."""

import re

import lark
import pytest
from snippets import check

from moviesdsl.language.syntax.parse_table import GRAMMAR, STARTS
from moviesdsl.language.syntax.scanner import RESERVED

TEXT = GRAMMAR.read_text(encoding="utf-8")
SOFT = sorted(set(re.findall(r'"([a-z]+)"', TEXT)) - RESERVED)


def test_it_builds_strictly():
    parser = lark.Lark(TEXT, parser="lalr", lexer="basic", start=STARTS, strict=True)
    assert parser.rules


@pytest.mark.slow
@pytest.mark.parametrize("word", SOFT)
def test_a_soft_keyword_is_a_name(word):
    check(f"""
    {word} += 1
    current.{word} = {word} * 2
    for {word} in [current.{word}]:
        say "{{{word}}}"  #> 4
table has:
    {word} = 1
player has:
    {word} = 0
""")


@pytest.mark.parametrize("word", ["class", "def", "g", "self", "len", "None", "found", "lambda"])
def test_a_word_of_python_is_a_name(word):
    check(f"""
    let {word} = 2
    say "{{sum({word} for n in 1 to 2)}}"  #> 4
""")


@pytest.mark.parametrize("word", ["when", "to", "roll", "none"])
def test_a_reserved_word_is_not(word):
    check(f"    let {word} = 1  #! `{word}`")
