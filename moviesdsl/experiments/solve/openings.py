"""Finds the first decision in real games, so that it is told as a player would meet it."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from moviesdsl.engine.answers.format_answer import say
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.game import Chance, Game, Host, Stopped
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Player
from moviesdsl.experiments.solve.results import FirstMove, Opening, Step
from moviesdsl.play.session.secrets import secrets_of
from moviesdsl.players.solving.perfect import Move, Perfect

MOST_SHOWN = 6
_SEEDS, _TURNS, _LINES, _MOST_STEPS = 60, 200, 2, 3


class _FirstDecision(Host):
    """Plays perfectly from the first question, for as long as only that seat does anything."""

    looks_back = True

    def __init__(self, perfect: Perfect, known: Container[tuple[str, ...]]) -> None:
        self._perfect, self._known = perfect, known
        self.key: tuple[str, ...] = ()
        self.opening: Opening | None = None
        self._lines: list[tuple[str, Sequence[Player] | None]] = []
        self.has_met_chance = False

    def answer(self, asked: Asked) -> Any:
        prompt, name = asked.question.label, asked.player.name
        with suppress(Fault):
            prompt = asked.heading
        heard = [text for text, to in self._lines if to is None or asked.player in to]
        after = [*heard[-_LINES:], *secrets_of(asked.table, asked.player)]
        self.key = self.key or (name, prompt, *after)
        if self.key in self._known or (self.opening and self.opening.seat != name):
            raise Stopped
        moves = sorted(
            self._perfect.moves(asked),
            key=lambda it: (round(it.cost, 3) if it.value is None else it.cost, -it.share),
        )
        if not moves:
            raise Stopped
        if self.opening:
            self.opening.then.append(Step(prompt, say(asked, moves[0].answer)))
        else:
            told = _without_other_orders(asked, moves)
            self.opening = Opening(name, after, prompt, told, [])
        if self._perfect.summary.has_secrets or len(self.opening.then) == _MOST_STEPS:
            raise Stopped
        return moves[0].answer

    def chance(self, chance: Chance) -> int:
        if self.opening:
            raise Stopped
        self.has_met_chance = True
        return chance.fated

    def turn_begins(self, game: Game) -> None:
        if self.opening:
            raise Stopped

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        self._lines.append((text, audience))


def _without_other_orders(asked: Asked, moves: list[Move]) -> list[FirstMove]:
    """A list that does as well in one order as in another is one move."""
    found: dict[object, FirstMove] = {}
    for place, move in enumerate(moves):
        is_a_list = isinstance(move.answer, list) and move.value is not None
        key = (move.cost, *sorted(say(asked, [it]) for it in move.answer)) if is_a_list else place
        first = FirstMove(say(asked, move.answer), 0.0, move.cost, move.value)
        found.setdefault(key, first).share += move.share
    return [*found.values()]


def openings(program: Program, names: list[str], perfect: Perfect) -> list[Opening]:
    """Gives those that it comes upon, up to one more than are shown."""
    found: dict[tuple[str, ...], Opening] = {}
    for seed in range(_SEEDS):
        Game(program, names, seed, host := _FirstDecision(perfect, found)).run(_TURNS)
        if host.opening:
            found[host.key] = host.opening
        if len(found) > MOST_SHOWN or not (host.has_met_chance or program.seating.house):
            break
    return [found[key] for key in sorted(found, key=_with_numbers_in_order)]


def _with_numbers_in_order(texts: tuple[str, ...]) -> list[str]:
    return [re.sub(r"\d+", lambda it: it[0].zfill(16), text) for text in texts]
