"""What the grammar allows on each side of a keyword, for tools that cannot run the parser."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from moviesdsl.language.syntax.parse_table import STARTS, lark_parser, terminals

EDGE = "_NL"  # the start or the end of a line
_LAYOUT = {"_INDENT", "_DEDENT", "_BROKEN"}
_Rule = tuple[str, list[str]]


class Neighbours(NamedTuple):
    """Keywords and signs are given as they are spelt, and other tokens by their grammar's name."""

    before: frozenset[str]
    after: frozenset[str]


def neighbours() -> dict[str, Neighbours]:
    rules = _rules()
    before, after = _following([(name, parts[::-1]) for name, parts in rules]), _following(rules)
    return {
        word: Neighbours(frozenset(before[word]), frozenset(after[word]))
        for word in sorted(terminals())
        if word.isalpha()
    }


def spellings_of(rule: str) -> list[str]:
    """Lists the words of a rule that is only a choice of words."""
    return [parts[0] for name, parts in _rules() if name == f"<{rule}>"]


def _rules() -> list[_Rule]:
    """Lists the rules, with names in angle brackets, since one may be the same as a keyword."""
    spelt = {name: text for text, name in terminals().items()} | dict.fromkeys(_LAYOUT, EDGE)
    return [
        (
            f"<{rule.origin.name}>",
            [spelt.get(p.name, p.name) if p.is_term else f"<{p.name}>" for p in rule.expansion],
        )
        for rule in lark_parser().rules
    ]


def _following(rules: Sequence[_Rule]) -> dict[str, set[str]]:
    """The textbook's FOLLOW sets, for tokens too. An empty string in `first` is a missing part."""
    first = {part: {part} for _, parts in rules for part in parts}
    first |= {name: set() for name, _ in rules}
    follow: dict[str, set[str]] = defaultdict(set, {f"<{start}>": {EDGE} for start in STARTS})
    size = -1
    while size < (size := sum(map(len, [*first.values(), *follow.values()]))):
        for name, parts in rules:
            rest = {""}  # how what comes after this part can start
            for part in reversed(parts):
                follow[part] |= (rest - {""}) | follow[name] if "" in rest else rest
                rest = (first[part] - {""}) | rest if "" in first[part] else first[part]
            first[name] |= rest
    return follow
