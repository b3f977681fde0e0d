"""What a player must never be shown."""

import re

_CODE = re.compile(
    r"""
    [^\W_]_[^\W_]                               # a name with an underscore
    | [^\W\d]\(                                 # a call
    | [`{}]
    | \.(?:rules|json|csv|py)\b                 # a file
    | \bmovies\ (?:play|host|resume|replay|check|rules|words)\b | (?<![\w-])--[a-z]
    | \b[Tt]ype\ (?:offer|call|claim|why|help|hint|undo)\b | \bEnter\ to\b
    """,
    re.VERBOSE,
)


def code_in(texts):
    return sorted({text for text in texts if _CODE.search(text)})
