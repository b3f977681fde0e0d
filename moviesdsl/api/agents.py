"""A ruleset as the libraries for learning agents want it: numbered actions, vectors and returns."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moviesdsl.api.rules import Rules
from moviesdsl.engine.core.stepping import Entry
from moviesdsl.engine.core.types import Sort
from moviesdsl.engine.machine.positions import Position
from moviesdsl.players.knowledge.sampling import known_cards
from moviesdsl.players.seats import bots_for

RETURNS = ("win", "score")


class AgentGame:
    """Players count from 0, and leave out any seats that the rules play themselves."""

    def __init__(self, rules: Rules, players: int | None, returns: str, max_turns: int) -> None:
        """Raises ValueError."""
        if returns not in RETURNS:
            raise ValueError(f'`returns` is "win" or "score", not {returns!r}.')
        if players is not None and (type(players) is not int or players < 1):
            raise ValueError(f"`players` is how many there are, such as 2, not {players!r}.")
        if type(max_turns) is not int or max_turns < 1:
            raise ValueError(f"`max_turns` is a whole number from 1 up, not {max_turns!r}.")
        self.title, self._programs = rules.title, rules._rules.programs
        self.module, self.stepping = self._programs.module, self._programs.module.stepping()
        self.names = [seat.name for seat in bots_for(players, self.module)]
        self.sides = self.module.seating.sides(len(self.names))
        self.returns, self.max_turns = returns, max_turns
        self.notes = self.stepping.notes
        self.action_names = _told_apart(self.stepping.action_names)
        self._seats = len(self.sides.of_seats)
        self._observing = self._programs.stepped(True).observing(self._seats)
        taken = self.action_names if self.stepping.has_long_answers else []
        self.observation_names = [*self._observing.names, *(f"chose {name}" for name in taken)]

    def warn_of_bounds(self) -> None:
        if self.notes:
            lines = "\n".join(f"  {note}" for note in self.notes)
            warnings.warn(f"Not every answer in {self.title} is an action:\n{lines}", stacklevel=3)

    def start(self, is_followed: bool) -> Position:
        """If it `is_followed`, each seat's history is kept."""
        is_followed |= self.stepping.can_learn_cards
        return self._programs.position(self.names, self.max_turns, is_followed=is_followed)

    def observe(self, position: Position, player: int) -> NDArray[np.float32]:
        found = position.ask((Entry.OBSERVE, seat := player + 1))
        if self.stepping.has_long_answers and position.mover == seat:
            first = len(self._observing.names)
            found += (n for action in position.answer_so_far() for n in (first + action, 1))
        if self.stepping.can_learn_cards:
            found += (n for place in self._known_places(position, seat) for n in (place, 1))
        return np.bincount(found[::2], found[1::2], len(self.observation_names)).astype(np.float32)

    def _known_places(self, position: Position, seat: int) -> list[int]:
        places = []
        for field, holder, card in known_cards(self.module, position, seat):
            first, stride = self._observing.cards_at[field]
            holder = (holder + 1 - seat) % self._seats if field.holder is Sort.PLAYER else holder
            places.append(first + holder * stride + card)
        return places

    def describe(self, position: Position, player: int) -> str:
        """Gives the parts of an observation that are not 0."""
        vector = self.observe(position, player)
        named = ((self.observation_names[place], vector[place]) for place in np.flatnonzero(vector))
        return "; ".join(
            name if number == 1 and "=" in name else f"{name}: {number:.0f}"
            for name, number in named
        )

    def returns_of(self, position: Position) -> list[float]:
        """For a game that is over. One that ran out of turns has no winner, and gives 0 each."""
        players, places = range(len(self.names)), position.places
        if self.returns == "score":
            return [float(score) for score in position.scores[: len(players)]]
        winners = [seat for seat, place in enumerate(places) if place == 1]
        if not winners:
            return [0.0 for _ in players]
        share, fair = 1 / self.sides.among(winners), 1 / self.sides.count
        return [share * (player in winners) - fair for player in players]


def _told_apart(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    return [
        f"{name} (#{number})" if counts[name] > 1 else name for number, name in enumerate(names)
    ]
