"""Lessons that `--adapt` has learned before. Nothing that happens to this folder can stop a run."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.cache import cache_folder
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.files import bytes_in, write_safely
from moviesdsl.common.fingerprint import digest_of, fingerprint
from moviesdsl.engine.loader import Rules
from moviesdsl.players.learning.lesson import LearnedLine, Lesson, Studied
from moviesdsl.players.seats import Seat, names_that_matter


def _folder() -> Path:
    return cache_folder("learned")


def lesson_key(rules: Rules, seats: Sequence[Seat], budget: int | None) -> str:
    names = names_that_matter(seats, rules.ruleset)
    return digest_of([rules.content(), names, budget, fingerprint()])


def recall(key: str) -> Lesson | None:
    with suppress(OSError, RuntimeError, ValueError, TypeError):
        digest, kept = json.loads(bytes_in(_folder() / f"{key}.json", limits.FILE_BYTES))
        if digest == digest_of([key, kept]):
            kept["lines"] = [LearnedLine(*each) for each in kept["lines"]]
            kept["questions"] = [Studied(*each) for each in kept["questions"]]
            return Lesson(**kept)
    return None


def remember(key: str, lesson: Lesson) -> None:
    kept = asdict(lesson)
    with suppress(OSError, RuntimeError, Mistake):
        write_safely(_folder() / f"{key}.json", json.dumps([digest_of([key, kept]), kept]))


def keep_variant(text: str) -> str | None:
    """A file that holds it. It is named by its content, so a printed command stays true."""
    for folder in (_folder, lambda: Path(tempfile.mkdtemp(prefix="movies-"))):
        with suppress(OSError, RuntimeError, Mistake):
            path = folder() / f"{digest_of(text)[:16]}.rules"
            if bytes_in(path, limits.FILE_BYTES) != text.encode("utf-8", "replace"):
                write_safely(path, text)
            return str(path)
    return None
