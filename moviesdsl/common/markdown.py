"""Text as CommonMark that renders as that text and nothing else."""

from __future__ import annotations

import re

# Only where a sign could act, so that the Markdown stays easy to read as it is.
_INLINE = re.compile(
    r"[\\`*<~]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # inside a word, `_` is no emphasis
    r"|&(?=#?\w+;)"
    r"|\](?=[(:])"
    r"|#(?=#*$)"  # would close a heading
)
_OPENS_BLOCK = re.compile(r"^(\d+(?=[.)])|(?=[#>+-]))")


def inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", " ".join(text.split()))


def paragraph(text: str) -> str:
    return _OPENS_BLOCK.sub(r"\1\\", inline(text))


def with_code(text: str) -> str:
    """What is between backticks stays code."""
    return re.sub(
        r"\\`(.*?)\\`", lambda span: code(re.sub(r"\\(.)", r"\1", span[1])), paragraph(text)
    )


def code(text: str) -> str:
    text = " ".join(text.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{text}{padding}{fence}"
