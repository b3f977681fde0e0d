"""The few things that are easiest said in Python, and that every back end must agree on."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

from moviesdsl.common import limits

# Knuth's MMIX generator, for bots and playouts, as the Mersenne Twister is slow to seed.
MULTIPLIER, INCREMENT = 6364136223846793005, 1442695040888963407
ALL_64_BITS = 2**64 - 1
FIRST_DIGEST = 1  # from 0, answers of 0 at the start of a game would leave no trace
_GOLDEN = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, which spreads bits well
INSIDE_WORDS = "-‐'’"  # any other punctuation is between two


class QuickStream:
    def __init__(self, state: int) -> None:
        self.state = state

    def random(self) -> float:
        self.state = (self.state * MULTIPLIER + INCREMENT) & ALL_64_BITS
        return (self.state >> 11) / 2**53


def mix(one: int, other: int) -> int:
    """Gives what `$mix` in the native engine's `containers.wat` does."""
    mixed = (one + _GOLDEN) * MULTIPLIER & ALL_64_BITS
    mixed = ((mixed ^ mixed >> 32) + other) * _GOLDEN & ALL_64_BITS
    return ((mixed ^ mixed >> 29) * MULTIPLIER & ALL_64_BITS) >> 12


def power(number: int, luck: int) -> int:
    return int(number ** (luck / 2**53))


@lru_cache(maxsize=4096)
def text_hash(text: str) -> int:
    """Gives what `$hash` in the native engine's `containers.wat` does."""
    raw, key = text.encode("utf-8", "surrogatepass"), 0
    for start in range(0, len(raw), 8):
        rotated = (key << 29 | key >> 35) & ALL_64_BITS
        key = (rotated ^ int.from_bytes(raw[start : start + 8], "little")) * _GOLDEN & ALL_64_BITS
    return ((key ^ key >> 32) * _GOLDEN & ALL_64_BITS) >> 32


def words(text: str) -> list[str]:
    return _words(text) if len(text) <= limits.ANSWER_CHARACTERS else _words.__wrapped__(text)


@lru_cache(maxsize=4096)
def _words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).casefold()
    marks = [each for each in set(folded) if unicodedata.category(each)[0] == "P"]
    return folded.translate({ord(c): "" if c in INSIDE_WORDS else " " for c in marks}).split()
