"""The colours as a TextMate grammar, which VS Code and many other editors read."""

from __future__ import annotations

from moviesdsl.language.colour.patterns import Region, TokenPattern, patterns

SCOPE = "source.movies"
_SCOPES = {
    "comment": "comment.line.number-sign",
    "text": "string.quoted.double",
    "escape": "constant.character.escape",
    "hole": "meta.embedded.line",  # which themes give the colour of code again
    "number": "constant.numeric",
    "constant": "constant.language",
    "keyword": "keyword.control",
    "operator": "keyword.operator",
    "call": "entity.name.function",
}
_BRACE = {"0": {"name": "punctuation.section.embedded.movies"}}


def textmate_grammar() -> dict[str, object]:
    return {
        "name": "Movies rules",
        "scopeName": SCOPE,
        "fileTypes": ["rules"],
        "patterns": [{"include": "#code"}],
        "repository": {
            place: {"patterns": [_rule(each) for each in rules]}
            for place, rules in patterns().items()
        },
    }


def _rule(rule: TokenPattern | Region) -> dict[str, object]:
    named = {} if rule.sort == "plain" else {"name": f"{_SCOPES[rule.sort]}.movies"}
    if isinstance(rule, TokenPattern):
        return {**named, "match": rule.pattern}
    return {
        **named,
        **({"captures": _BRACE} if rule.sort == "hole" else {}),
        "begin": rule.opener,
        "end": f"{rule.closer}|$",
        "patterns": [{"include": f"#{rule.inside}"}],
    }
