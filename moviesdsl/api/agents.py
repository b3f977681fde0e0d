"""A ruleset as the libraries for learning agents want it: numbered actions, vectors and returns."""

from __future__ import annotations

import json
import os
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
from numpy.typing import NDArray

from moviesdsl.api.rules import Rules, load
from moviesdsl.engine.core.stepping import Entry, Use
from moviesdsl.engine.core.types import Sort
from moviesdsl.engine.machine.positions import Call, Position
from moviesdsl.players.knowledge.sampling import known_cards
from moviesdsl.players.seats import bots_for

RETURNS = ("win", "score")
_LEFT_OUT = (
    "An observation has nothing that is only said or put in a prompt, and no local that may rest "
    "on something hidden. A seat's history has all of that."
)
_loaded: dict[str, AgentGame] = {}  # by recipe, so that a copy compiles nothing


def load_for_agents(
    rules: Sequence[str | os.PathLike[str]],
    settings: Mapping[str, str | int] | None,
    players: int | None,
    returns: str,
    max_turns: int,
) -> AgentGame:
    """Reads the rules afresh, and warns of what agents will miss. Raises Mistake or ValueError."""
    game = AgentGame(load(*rules, set=settings), players, returns, max_turns)
    named = {name: str(value) for name, value in (settings or {}).items()}
    given = [[os.fspath(each) for each in rules], named, len(game.names), returns, max_turns]
    game.recipe = quote(json.dumps(given), safe="")  # OpenSpiel gives meanings to commas
    _loaded[game.recipe] = game
    if game.notes:
        lines = "".join(f"\n  {note}" for note in game.notes)
        warnings.warn(f"Agents may not have all of {game.title}:{lines}", stacklevel=3)
    return game


def game_for(recipe: str) -> AgentGame:
    if recipe not in _loaded:
        try:
            given = json.loads(unquote(recipe))
        except ValueError:
            raise ValueError("Load this game with `moviesdsl.openspiel.load`.") from None
        with warnings.catch_warnings(action="ignore"):
            return load_for_agents(*given)
    return _loaded[recipe]


class Held:
    """A position that `deepcopy` and `pickle` can take."""

    def __init__(self, game: AgentGame, position: Position) -> None:
        self.game, self.position = game, position

    def __deepcopy__(self, _: object) -> Held:
        return Held(self.game, self.position.clone())

    def __reduce__(self) -> tuple[Any, ...]:
        return _played_again, (self.game.recipe, self.position.calls(), self.position.last_answers)


def _played_again(recipe: str, calls: list[Call], last_answers: dict[int, list[int]]) -> Held:
    position = (game := game_for(recipe)).start().after(calls)
    position.last_answers = last_answers
    return Held(game, position)


class AgentGame:
    """Players count from 0, and leave out any seats that the rules play themselves."""

    recipe = ""  # from which `game_for` loads it again

    def __init__(self, rules: Rules, players: int | None, returns: str, max_turns: int) -> None:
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
        self.action_names = _told_apart(self.stepping.action_names)
        self._seats, stepped = len(self.sides.of_seats), self._programs.stepped(Use.AGENTS)
        self._observing = stepped.observing(self._seats)
        has_gaps = self.module.has_private_lines or stepped.hides_locals
        self.notes = [*self.stepping.notes, *[_LEFT_OUT] * has_gaps]
        self.observation_names = [*self._observing.names]
        self._chosen_at = self._add_actions("chose", self.stepping.has_long_answers)
        self._last_at = self._add_actions("last chose", self.stepping.has_hidden)
        self._first = self._programs.position(self.names, max_turns, is_followed=True)

    def _add_actions(self, verb: str, is_needed: bool) -> int:
        first = len(self.observation_names)
        self.observation_names += [f"{verb} {name}" for name in self.action_names if is_needed]
        return first if is_needed else 0

    def start(self) -> Position:
        return self._first.clone()

    def observe(self, position: Position, player: int) -> NDArray[np.float32]:
        found = position.ask((Entry.OBSERVE, seat := player + 1))
        if self._chosen_at and position.mover == seat:
            found += (n for it in position.answer_so_far() for n in (self._chosen_at + it, 1))
        if self._last_at:
            found += (n for it in position.last_answer(seat) for n in (self._last_at + it, 1))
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
        """For a game that is over. One that ran out of turns has no winner."""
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
