"""Puts a game's stepping through the passes that let it stop, and finds what it has to keep."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.network import Parts, Thinking
from moviesdsl.engine.core.stepping import Entry, Observing, Stepping, Use
from moviesdsl.engine.passes.publicity import Publicity
from moviesdsl.engine.passes.relevance import Relevance
from moviesdsl.engine.passes.resumable import CountLoops, Resumable
from moviesdsl.engine.passes.stopping import PutStops

_FOR_SEARCH = (Entry.SEARCH, Entry.SAMPLE, Entry.ROLL_OUT)
_FOR_SECRETS = (Entry.WATCH, Entry.RERUN, Entry.MATCHES, Entry.SEEN, Entry.SPOTS)
_TO_FIND_A_POSITION = (Entry.START, Entry.RERUN, Entry.WATCH, Entry.SCORES)


def _is_wanted(entry: Entry, use: Use, has_hidden: bool) -> bool:
    if use is Use.AGENTS:
        return entry not in _FOR_SEARCH and (has_hidden or entry not in _FOR_SECRETS)
    return use is Use.SEARCH or entry in _TO_FIND_A_POSITION


class Stepped:
    def __init__(
        self, stepping: Stepping, unwatched: Callable[[list[Function]], list[Function]], use: Use
    ) -> None:
        self._stepping, self._use = stepping, use
        self._thinking: Thinking | None = stepping.thinking() if use is Use.NETWORK else None
        wanted = {
            entry: it
            for entry, it in stepping.entries.items()
            if _is_wanted(entry, use, stepping.has_hidden)
        }
        parts = [*self._thinking.parts] if self._thinking else []
        roots = [stepping.play, stepping.wait, *wanted.values(), *parts, *stepping.events]
        roots = unwatched([*map(PutStops(stepping, use), roots)])
        self._play, wait, *rest = map(CountLoops(*roots[:2]), roots)
        entries, rest = dict(zip(wanted, rest, strict=False)), rest[len(wanted) :]
        self._events = dict(zip(rest[len(parts) :], stepping.events.values(), strict=True))
        self._relevance = (
            None if use is Use.SEARCH else Relevance(self._play, wait, entries[Entry.SCORES])
        )
        self._resumable = Resumable(
            self._play, wait, self._relevance.across if self._relevance else lambda _: {}
        )
        self._entries = {entry: self._resumable(function) for entry, function in entries.items()}
        self._parts = [*map(self._resumable, rest[: len(parts)])]
        saved = (field for frame in self._resumable.saved for field in (frame.site, *frame.fields))
        self.fields = [*stepping.kept, *saved]  # those that it adds to the table
        self.observing = cache(self._observing)
        self.hides_locals = False  # from observations, once one has been laid out

    def entries(self, seats: int) -> dict[Entry, Function]:
        if not self._relevance:
            return self._entries
        if self._thinking:
            return self._entries | self._thinking.entries(
                Parts(*self._parts), self.observing(seats).function
            )
        key = self._stepping.key(self._relevance.fields, self._resumable.saved)
        return self._entries | {Entry.KEY: key, Entry.OBSERVE: self.observing(seats).function}

    def _observing(self, seats: int) -> Observing:
        assert self._relevance
        publicity = Publicity(self._play, self._events)
        frames = self._resumable.shown(publicity.functions, publicity.is_public)
        self.hides_locals = frames != self._resumable.shown(publicity.functions, lambda _: True)
        if self._thinking:
            seen_scores = Parts(*self._parts).seen_scores
            return self._stepping.inputs(seats, self._relevance.fields, frames, seen_scores)
        return self._stepping.observing(seats, self._relevance.fields, frames)
