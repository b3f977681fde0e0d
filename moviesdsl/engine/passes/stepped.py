"""Puts a game's stepping through the passes that let it stop, and finds what it has to keep."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.stepping import Entry, Observing, Stepping
from moviesdsl.engine.passes.publicity import Publicity
from moviesdsl.engine.passes.relevance import Relevance
from moviesdsl.engine.passes.resumable import CountLoops, Resumable
from moviesdsl.engine.passes.stopping import PutStops

_FOR_SEARCH = (Entry.SEARCH, Entry.SAMPLE, Entry.ROLL_OUT)
_FOR_SECRETS = (Entry.WATCH, Entry.RERUN, Entry.MATCHES, Entry.SEEN, Entry.SPOTS)


class Stepped:
    def __init__(
        self,
        stepping: Stepping,
        unwatched: Callable[[list[Function]], list[Function]],
        has_actions: bool,
    ) -> None:
        """It has actions, or else is for search and review. Both would compile slowly."""
        self._stepping, self._has_actions = stepping, has_actions
        unwanted = (
            [*_FOR_SEARCH, *(() if stepping.has_hidden else _FOR_SECRETS)] if has_actions else []
        )
        wanted = {entry: it for entry, it in stepping.entries.items() if entry not in unwanted}
        roots = [stepping.play, stepping.wait, *wanted.values(), *stepping.events]
        roots = unwatched([*map(PutStops(stepping, has_actions), roots)])
        self._play, wait, *rest = map(CountLoops(*roots[:2]), roots)
        entries = dict(zip(wanted, rest, strict=False))
        self._events = dict(zip(rest[len(entries) :], stepping.events.values(), strict=True))
        self._relevance = (
            Relevance(self._play, wait, entries[Entry.SCORES]) if has_actions else None
        )
        self._resumable = Resumable(
            self._play, wait, self._relevance.across if self._relevance else lambda _: {}
        )
        self._entries = {entry: self._resumable(function) for entry, function in entries.items()}
        saved = (field for frame in self._resumable.saved for field in (frame.site, *frame.fields))
        self.fields = [*stepping.kept, *saved]  # those that it adds to the table
        self.observing = cache(self._observing)
        self.hides_locals = False  # from observations, once one has been laid out

    def entries(self, seats: int) -> dict[Entry, Function]:
        if not self._relevance:
            return self._entries
        key = self._stepping.key(self._relevance.fields, self._resumable.saved)
        return self._entries | {Entry.KEY: key, Entry.OBSERVE: self.observing(seats).function}

    def _observing(self, seats: int) -> Observing:
        assert self._relevance
        publicity = Publicity(self._play, self._events)
        frames = self._resumable.shown(publicity.functions, publicity.is_public)
        self.hides_locals = frames != self._resumable.shown(publicity.functions, lambda _: True)
        return self._stepping.observing(seats, self._relevance.fields, frames)
