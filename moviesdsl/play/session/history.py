"""A game's entries so far. It never changes, so any number of copies of a game can share it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from moviesdsl.play.logs.log import Entry


@dataclass(frozen=True, eq=False, repr=False)
class History:
    earlier: History | None = None
    latest: tuple[Entry, ...] = ()
    length: int = 0

    def plus(self, entries: list[Entry]) -> History:
        return History(self, tuple(entries), self.length + len(entries)) if entries else self

    def latest_first(self) -> Iterator[Entry]:
        link: History | None = self
        while link:
            yield from reversed(link.latest)
            link = link.earlier

    def since(self, place: int) -> list[Entry]:
        """It costs as much as it gives, however long the game is."""
        parts, link = [], self
        while link.earlier and link.length > place:
            parts.append(link.latest[max(0, place - link.earlier.length) :])
            link = link.earlier
        return [entry for part in reversed(parts) for entry in part]
