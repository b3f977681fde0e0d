"""Goes through a log, and keeps each moment that a review may want to play on from."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from moviesdsl.engine.answers.format_answer import spell, spell_outcome
from moviesdsl.engine.core.layout import EVERYONE
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.events import Event, as_now
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.game import Chance, Game
from moviesdsl.engine.machine.state import Player, Table
from moviesdsl.experiments.review.alternatives import alternatives
from moviesdsl.play.logs.replay import Onlooker
from moviesdsl.players.knowledge import Knowledge, holders_of

_LINES_OF_A_THROW = 3
_Place = tuple[Field, int]  # a secret, and which of its holders


class Fork(NamedTuple):
    """A turn as far as some event, as someone saw it."""

    knowledge: Knowledge
    events: list[Event]


@dataclass(eq=False)
class Decision:
    turn: int  # 0 is the set-up
    seat: int  # from 0
    question: str
    prompt: str
    answers: list[str]  # first the one that was given
    forks: list[Fork]  # one for each
    is_private: bool  # the question or its answer is not for everyone's ears
    secrets: dict[_Place, Any]  # what the seat knew and others did not

    @property
    def is_pass(self) -> bool:
        return self.forks[0].events[-1].value is PASS


@dataclass(eq=False)
class Throw:
    """Rolls or draws in the open, with no question between them."""

    turn: int
    seat: int  # whose turn it was
    forks: list[Fork]  # before and after
    outcomes: list[tuple[str, str]] = field(default_factory=list)
    said: list[str] = field(default_factory=list)


class Positions(Onlooker):
    """The position after each turn, from the set-up on."""

    looks_back = True

    def __init__(self) -> None:
        self.starts: list[Table] = []

    def turn_begins(self, game: Game) -> None:
        assert game.turn_start
        self.starts.append(game.turn_start)


def between_turns(start: Table) -> Fork:
    return Fork(Knowledge(start, start, None), [])


def secrets_on(table: Table) -> dict[_Place, tuple[Any, int]]:
    """Each one's value, and the seats that have seen it."""
    return {
        (secret, number): (getattr(holder, secret.attribute), getattr(holder, seen_by.attribute))
        for secret in table.program.playouts().secrets
        if (seen_by := secret.seen_by)
        for number, holder in enumerate(holders_of(table, secret))
    }


class Moments(Onlooker):
    """The throws of these turns, and the decisions of these seats in them."""

    looks_back = True

    def __init__(
        self, turns: Container[int], seats: Container[int], seed: int, on_turn: Callable[[], None]
    ) -> None:
        self._turns, self._seats, self._seed, self._on_turn = turns, seats, seed, on_turn
        self.decisions: list[Decision] = []
        self.throws: list[Throw] = []

    def begin(self, game: Game) -> None:
        self._game, self._start, self._turn = game, game.turn_start or game.position(), 0
        self._unplaced: list[tuple[int, dict[_Place, tuple[Any, int]]]] = []
        self._went_into: dict[int, list[_Place]] = {}  # for each hidden event
        self._throw: Throw | None = None
        self._told_of: Throw | None = None

    @property
    def _events(self) -> list[Event]:
        """Those of this turn, before the one in hand."""
        return self._game.events

    def turn_begins(self, game: Game) -> None:
        self.begin(game)
        self._turn = game.table.turn
        self._on_turn()

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        if self._told_of and audience is None and len(self._told_of.said) < _LINES_OF_A_THROW:
            self._told_of.said.append(text)

    def overheard(self, what: Asked | Chance, outcome: Any) -> None:
        if self._turn not in self._turns:
            return
        self._place_hidden_events(what.table)
        if isinstance(what, Asked):
            self._note_answer(what, outcome)
        else:
            self._note_chance(what, outcome)

    def overheard_house(self, asked: Asked, answer: Any) -> None:
        self.overheard(asked, answer)

    def _note_answer(self, asked: Asked, answer: Any) -> None:
        if asked.player.seat - 1 in self._seats:
            self._note_decision(asked, Event.answering(asked, answer))
        if asked.question.is_secret:
            self._unplaced.append((len(self._events), secrets_on(asked.table)))
        self._throw, self._told_of = None, self._told_of if answer is PASS else None

    def _note_decision(self, asked: Asked, event: Event) -> None:
        random = Random(f"{self._seed} {self._turn} {len(self._events)}")
        if not (others := alternatives(asked, event.value, random)):
            return
        prompt, seen = asked.question.name, self._fork(asked.table, asked.player)
        with suppress(Fault):  # bots are never shown it, so it may not have been tried
            prompt = asked.prompt
            asked.limits(asked.question.blanks[0], asked.new_form())  # to note any secrets in it
        answers = {spell(asked, event.value): event.value, **others}
        decision = Decision(
            self._turn,
            event.seat - 1,
            asked.question.name,
            prompt,
            list(answers),
            [
                seen._replace(events=[*seen.events, event._replace(value=v)])
                for v in answers.values()
            ],
            asked.is_sealed or asked.has_read_secrets,
            {
                place: as_now(value)
                for place, (value, seen_by) in secrets_on(asked.table).items()
                if seen_by & asked.player.bit and seen_by != EVERYONE
            },
        )
        self.decisions.append(decision)

    def _note_chance(self, chance: Chance, place: int) -> None:
        event = chance.event(place)
        if event.is_hidden or chance.is_veiled:
            self._throw = None
            self._unplaced.append((len(self._events), secrets_on(chance.table)))
        else:
            if self._throw is None:
                before, current = self._fork(chance.table, None), chance.table.current
                self._throw = self._told_of = Throw(self._turn, current.seat - 1, [before, before])
                self.throws.append(self._throw)
            after = self._throw.forks[1]
            self._throw.forks[1] = after._replace(events=[*after.events, event])
            self._throw.outcomes.append((chance.name, spell_outcome(chance, place)))

    def _place_hidden_events(self, table: Table) -> None:
        """Finds the secret that each went into, since whoever sees that knows of it."""
        if not self._unplaced:
            return
        now, waiting = secrets_on(table), []
        for number, before in self._unplaced:
            value = self._events[number].value
            holding = [
                place
                for place, (held, _) in now.items()
                if held == value or (isinstance(held, list) and value in held)
            ]
            changed = [place for place in holding if before[place][0] != now[place][0]]
            self._went_into[number] = changed or holding
            if not holding:  # the rest of its list may be to come
                waiting.append((number, before))
        self._unplaced = waiting

    def _fork(self, table: Table, viewer: Player | None) -> Fork:
        knowledge = Knowledge(self._start, table, viewer)
        events = knowledge.as_known(self._events, table)
        now = secrets_on(table) if self._went_into else {}
        for number, places in self._went_into.items():
            is_seen = places and all(now[place][1] & knowledge.bit for place in places)
            if is_seen and not knowledge.has_copies(self._events[number]):
                events[number] = self._events[number]
        return Fork(knowledge, events)
