"""The unfinished games that the lobby offers to carry on."""

from __future__ import annotations

import contextlib
import time
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from moviesdsl.common.diagnostics import Mistake, listing, plural
from moviesdsl.engine.loader import parse
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.saving import saved_logs
from moviesdsl.web.requests import Json

_MOST_READ, _MOST_LISTED = 40, 6


class SavedGame(NamedTuple):
    path: Path
    title: str
    about: str

    @property
    def key(self) -> str:
        """Stands for its path, which no page is sent, and none may name."""
        return sha256(bytes(self.path)).hexdigest()[:16]

    def as_json(self) -> Json:
        return {"key": self.key, "title": self.title, "about": self.about}


class SavedGames:
    def __init__(self) -> None:
        self.listed: list[SavedGame] = []
        self._read: dict[tuple[Path, int], SavedGame | None] = {}

    def refresh(self) -> bool:
        """Gives whether the list has changed. It reads only logs that have."""
        before, earlier, self._read = self.listed, self._read, {}
        for path in islice(saved_logs(), _MOST_READ):
            with contextlib.suppress(OSError):
                key = path, path.stat().st_mtime_ns
                self._read[key] = earlier[key] if key in earlier else _summary(*key)
        self.listed = [*filter(None, self._read.values())][:_MOST_LISTED]
        return self.listed != before


def _summary(path: Path, nanoseconds: int) -> SavedGame | None:
    try:
        log = read_saved(path)
    except Mistake:
        return None
    headings = (parse(each.name, each.text)[0].heading for each in log.files)
    game, *variants = [each.name.text for each in headings if each] or ["A game"]
    when = time.localtime(nanoseconds / 10**9)
    about = (
        f"{listing(seat.name for seat in log.seats)}, after {plural(log.result['turns'], 'turn')}. "
        f"{when.tm_mday} {time.strftime('%B, %H:%M', when)}."
    )
    title = f"{game}, with {listing(variants)}" if variants else game
    return SavedGame(path, title, about) if log.stopped else None
