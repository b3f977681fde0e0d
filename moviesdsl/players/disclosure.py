"""Finds what a seat has learnt of an outcome or a secret answer, by trying the turn with others.

An outcome can go through any number of locals, rules and records before it is told, if it ever is.
So it is not followed. It is changed, and the seat either sees the difference or does not.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.kinds import FACE, Kind
from moviesdsl.engine.answers.format_answer import how_to_answer
from moviesdsl.engine.answers.views import AsData, describe, is_seen, shown_to, view
from moviesdsl.engine.core.layout import ONLOOKER
from moviesdsl.engine.core.module import ChanceSite, Question
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS, Asked
from moviesdsl.engine.machine.copying import Twins, copy_table
from moviesdsl.engine.machine.events import Event, as_now
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.game import Chance, Game, Host, Stopped
from moviesdsl.engine.machine.sources import Sources, known_to, merge_sources
from moviesdsl.engine.machine.state import Card, Player, Table

_NAMINGS = 2  # one other outcome could be named by coincidence
_MOST_OPTIONS = 128  # a d100 or two packs of cards; no more are tried one by one
_MOST_NOTES = 20  # on a question's options
_EVENTS_REPLAYED = 60_000  # about a second; the earliest outcomes of a longer turn go untried


@dataclass
class _Observation:
    """A turn so far, as one seat met it."""

    heard: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)  # each piece of state that it can see
    view: Any = None
    # The rest is no part of what it saw.
    unseen: list[Any] = field(default_factory=list, compare=False)
    unseen_kinds: set[Kind] = field(default_factory=set, compare=False)
    has_read_unseen: bool = field(default=False, compare=False)
    options: dict[int, list[Any]] = field(default_factory=dict, compare=False)  # by event


class _Rerun(Game):
    """Goes through a turn's events again, with one outcome changed, up to whatever comes next."""

    def __init__(
        self, start: Table, events: list[Event], seat: int, change: dict[int, Any]
    ) -> None:
        super().__init__(start.program, (), 0, Host(), copy_table(start))
        self.table.dice.setstate(start.dice.getstate())  # for shuffles, which are no events
        self._script, self._change, self._next = events, change, 0
        self._viewer = self.table.seats[seat - 1] if seat else None
        self._turns_left = int(start.is_set_up)
        self._reads: Sources = None
        self._found = _Observation()

    def observe(self) -> _Observation:
        found, table, viewer, as_data = self._found, self.table, self._viewer, AsData()
        with suppress(Mistake):
            self.run(table.turn)
        bit = viewer.bit if viewer else ONLOOKER
        found.has_read_unseen = not known_to(merge_sources(self._reads, table.reads)) & bit
        with suppress(Fault, AttributeError):  # in the set-up, some state has no value yet
            for holder in table.holders:
                for slot in (slot for slot in holder.slots if not slot.is_deck):
                    value = getattr(holder, slot.attribute)
                    if is_seen(holder, slot, viewer):
                        found.shown.append(shown_to(table, viewer, value, slot.kind))
                    elif not slot.is_top and value != []:  # the size of a list is no secret
                        found.unseen.append(as_data(value))
                        found.unseen_kinds.add(slot.kind.item or slot.kind)
            found.view = view(table, viewer)
        return found

    def turn_begins(self) -> None:
        self._turns_left -= 1
        if self._turns_left < 0:
            raise Stopped

    def say(self, text: str, audience: Sequence[Player] | None = None) -> None:
        if audience is None or self._viewer in audience:
            self._found.heard.append(text)

    def wait(self, text: str, players: Sequence[Player | None]) -> None:
        self._found.heard.append(text)

    def forced(self, question: Question, answer: Any, round: list[Player], *given: Any) -> None:
        asked = Asked(self.table, question, given, round=round)
        if self._take(asked) and asked.player is self._viewer:
            self._found.heard.append(show(self.table, answer, question.kind))

    def _answer(self, asked: Asked) -> Any:
        self._reads = merge_sources(self._reads, self.table.reads)
        with suppress(Fault):
            self._found.heard += self._read_out(asked)
        if (event := self._take(asked)) is None:
            raise Stopped
        self._found.options[self._next - 1] = _some_answers(asked) if event.is_hidden else []
        event = event._replace(value=self._change.get(self._next - 1, event.value))
        if event.value is NO_ANSWER:
            return asked.seat_answer("bot")
        if event.value is PASS:
            return PASS
        if (answer := asked.conformed(Twins(self.table).filled(event.value))) is NO_ANSWER:
            raise Stopped
        return answer

    def _read_out(self, asked: Asked) -> list[str]:
        if asked.player is self._viewer:
            options = asked.options[:_MOST_NOTES] if asked.is_listed else []
            return [asked.prompt, how_to_answer(asked), *(describe(asked, it) for it in options)]
        if asked.question.is_secret:
            return []
        prompt = asked.prompt
        return [asked.player.name, "" if asked.has_read_secrets else prompt]

    def _take(self, asked: Asked) -> Event | None:
        """The next answer, if it is to this. The change may have done away with rolls before it."""
        for place in range(self._next, len(self._script)):
            if question := (event := self._script[place]).question:
                if question is not asked.question or event.seat != asked.player.seat:
                    return None
                self._next = place + 1
                return event
        return None

    def chance(self, site: ChanceSite, name: str, options: list[Any]) -> int:
        if self._next == len(self._script):
            raise Stopped
        self._reads = merge_sources(self._reads, self.table.reads)
        self.host = self._picking(options) if self._script[self._next].site == site else Host()
        return super().chance(site, name, options)

    def _picking(self, options: list[Any]) -> Host:
        number, self._next = self._next, self._next + 1
        self._found.options[number] = [*map(as_now, options)]
        wanted = [self._change.get(number, self._script[number].value)]
        wanted += [self._script[it].value for it in self._change]  # the two swap places
        for value in map(Twins(self.table).filled, wanted):
            if value in options:
                return _Picking(options.index(value))
        return Host()


@dataclass
class _Picking(Host):
    place: int

    def chance(self, chance: Chance) -> int:
        return self.place


class Disclosure:
    """What one seat knows of a turn's outcomes. Seat 0 is an onlooker."""

    def __init__(self, start: Table, events: list[Event], seat: int) -> None:
        self._start, self._events, self._seat = start, events, seat
        self._reruns_left = _EVENTS_REPLAYED // (len(events) + 1)

    def _observed(self, change: dict[int, Any]) -> _Observation:
        return _Rerun(self._start, self._events, self._seat, change).observe()

    @cached_property
    def _real(self) -> _Observation:
        return self._observed({})

    def possible(self, number: int) -> list[Any]:
        """What that event's outcome may have been. Empty if the seat has no way to narrow it."""
        event = self._events[number]
        is_open = bool(event.site and event.site.is_open)
        self._reruns_left -= _NAMINGS
        if self._reruns_left < 0:
            return [event.value] if is_open else []
        # Each rerun has its own players and spaces, and these must be told apart by identity.
        options, value = Twins(self._start).filled(
            [self._real.options.get(number, []), event.value]
        )
        event = event._replace(value=value)
        if not (others := _others(options, event)):
            return []
        tried = [self._observed({number: other}) for other in others[:_NAMINGS]]
        if all(self._names(event, *pair) for pair in zip(others, tried, strict=False)):
            return [event.value]
        if len(options) > _MOST_OPTIONS or not self._is_narrowed_safely(event):
            return [event.value] if is_open else []
        self._reruns_left -= len(options)
        tried += [self._observed({number: other}) for other in others[_NAMINGS:]]
        if any(each.unseen != self._real.unseen for each in tried) and not is_open:
            return []
        ruled_out = [other for other, it in zip(others, tried, strict=True) if it != self._real]
        alike = [option for option in options if option not in ruled_out] if ruled_out else []
        # The order of a pile is a secret.
        return sorted(alike, key=lambda it: it.place) if isinstance(event.value, Card) else alike

    def _names(self, event: Event, other: Any, changed: _Observation) -> bool:
        """Whether something that the seat saw names the one outcome in place of the other."""
        with suppress(Fault):
            was, now = (_finder(show(self._start, it, event.kind)) for it in (event.value, other))
            pairs = [
                *zip(self._real.heard, changed.heard, strict=False),
                *zip(self._real.shown, changed.shown, strict=False),
            ]
            return any(
                len(was.findall(one)) > len(was.findall(two))
                and len(now.findall(two)) > len(now.findall(one))
                for one, two in pairs
                if one != two
            )
        return False

    def _is_narrowed_safely(self, event: Event) -> bool:
        """Ruling outcomes out would tell of any secret that had a part in it, or in the options."""
        is_among_unseen = event.kind != FACE and event.kind in self._real.unseen_kinds
        return not (self._real.has_read_unseen or event.is_hidden or is_among_unseen)


def _some_answers(asked: Asked) -> list[Any]:
    """Gives enough answers to put others in place of a secret one."""
    if not any(blank.style == "text" for blank in asked.question.blanks):
        with suppress(Fault):
            return asked.first_few(_NAMINGS + 1)
    return []


def _others(options: list[Any], event: Event) -> list[Any]:
    found: list[Any] = []
    for option in options[:_MOST_OPTIONS]:
        if option != event.value and option not in found:
            found.append(option)
    return found


def _finder(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
