"""Where the odds are worked out from: the start of a game, or as far as a log has got."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from moviesdsl.engine.core.stepping import NO_FURTHER, TO_ITS_END
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.events import Event, Turn
from moviesdsl.engine.machine.game import Chance, Game, Stopped
from moviesdsl.engine.machine.state import Holder, Slot
from moviesdsl.play.logs.log import Log
from moviesdsl.play.logs.replay import Onlooker, replay
from moviesdsl.players.knowledge.real_games import keys_of, knowledge_at
from moviesdsl.players.knowledge.sampling import Knowledge
from moviesdsl.players.seats import Seat


class RealGame(Onlooker):
    """A log's game, as one seat has seen it. Seat 0 is an onlooker."""

    looks_back = True

    def __init__(self, log: Log, rules: Rules, until: int | None, seat: int) -> None:
        self.seat, self.turns_begun = seat, 0
        self.awaited: Event | None = None  # the question or the throw that it has stopped at
        self.has_sealed_answers = False
        self.turned_up: set[tuple[int, str]] = set()  # by a holder's `id`, and an attribute
        self.game: Game = replay(log, self, until, rules).game

    def turn_begins(self, game: Game) -> None:
        self.turns_begun += 1

    def answer(self, asked: Asked) -> Any:
        self.awaited = Event(asked.question, asked.player.seat, [], None)
        before = asked.round[: asked.round.index(asked.player)] if asked.round else ()
        self.has_sealed_answers = any(player.seat != self.seat for player in before)
        raise Stopped

    def chance(self, chance: Chance) -> int:
        self.awaited = Event(chance.site, 0, [], None)
        raise Stopped

    def turning_up(self, holder: Holder, slot: Slot) -> None:
        self.turned_up.add((id(holder), slot.attribute))

    @property
    def turn(self) -> Turn:
        return self.game.turn

    @property
    def is_between_turns(self) -> bool:
        return self.game.is_at_turn_limit and not self.game.ending

    def knowledge(self, attempt: int = 0) -> Knowledge | None:
        table, events = self.game.table, self.turn.events
        target = NO_FURTHER if self.is_between_turns else TO_ITS_END
        if self.awaited:
            target = keys_of(table, [*events, self.awaited])[-1]
        return knowledge_at(table, self.turn, len(events), target, self.seat, attempt)


@dataclass
class Question:
    """The rules have been checked with the snippet ODDS."""

    rules: Rules
    seats: list[Seat]
    turns: int | None  # to play on; None for all that there are
    real: RealGame | None = None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def strategies(self) -> tuple[int, ...]:
        return tuple(self.rules.program().strategy_numbers[seat.kind] for seat in self.seats)

    @property
    def is_now(self) -> bool:
        return bool(self.real) and self.turns == 0

    @property
    def last_turn(self) -> int | None:
        """One that is under way counts as the first."""
        first = self.real.game.table.turn if self.real else 1
        return None if self.turns is None else first + self.turns - 1
