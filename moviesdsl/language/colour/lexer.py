"""The colours as a Pygments lexer, which `pyproject.toml` registers for other programs too."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pygments import token
from pygments.lexer import RegexLexer

_TOKENS = {
    "comment": token.Comment.Single,
    "text": token.String,
    "escape": token.String.Escape,
    "hole": token.String.Interpol,
    "number": token.Number,
    "constant": token.Keyword.Constant,
    "keyword": token.Keyword,
    "operator": token.Operator,
    "call": token.Name.Function,
    "plain": token.Text,
}


class RulesLexer(RegexLexer):
    name = "Movies rules"
    aliases = ("movies", "rules")
    filenames = ("*.rules",)

    @classmethod
    def get_tokendefs(cls) -> dict[str, list[Any]]:
        # Pygments imports every plug-in to look for any lexer, so the grammar waits until now.
        from moviesdsl.language.colour.patterns import Region, TokenPattern, patterns

        def state(place: str) -> list[Any]:
            rules = [
                (rule.pattern, _TOKENS[rule.sort])
                if isinstance(rule, TokenPattern)
                else (rule.opener, _TOKENS[rule.sort], rule.sort + rule.opener)
                for rule in patterns()[place]
            ]
            return [*rules, (r"(?s:.)", _TOKENS["text" if place == "text" else "plain"])]

        regions = [r for rules in patterns().values() for r in rules if isinstance(r, Region)]
        return {"root": state("code")} | {
            sort + opener: [(f"{closer}|$", _TOKENS[sort], "#pop"), *state(inside)]
            for sort, opener, closer, inside in regions
        }


def coloured_parts(text: str) -> Iterator[tuple[str, str]]:
    """All of the text, in runs, each after its sort: `keyword`, `text`, `plain` and so on."""
    sorts = {kind: sort for sort, kind in _TOKENS.items()}
    tokens = RulesLexer().get_tokens_unprocessed(text)
    for kind, run in groupby(tokens, lambda each: each[1]):
        if part := "".join(each[2] for each in run):
            yield sorts[kind], part
