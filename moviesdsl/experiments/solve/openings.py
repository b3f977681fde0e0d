"""Finds the first decision in real games, so that it is told as a player would meet it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from moviesdsl.engine.answers.format_answer import say
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.game import Chance, Game, Host, Stopped
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Player
from moviesdsl.experiments.solve.results import FirstMove, Opening
from moviesdsl.play.session.secrets import secrets_of
from moviesdsl.players.solving.perfect import Perfect

MOST_SHOWN = 6
_SEEDS, _TURNS, _LINES = 60, 200, 2


class _UntilAsked(Host):
    looks_back = True

    def __init__(self) -> None:
        self.asked: Asked | None = None
        self.lines: list[tuple[str, Sequence[Player] | None]] = []
        self.has_met_chance = False

    def answer(self, asked: Asked) -> Any:
        self.asked = asked
        raise Stopped

    def chance(self, chance: Chance) -> int:
        self.has_met_chance = True
        return chance.fated

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        self.lines.append((text, audience))


def openings(program: Program, names: list[str], perfect: Perfect) -> list[Opening]:
    """Gives those that it comes upon, up to one more than are shown."""
    found: dict[tuple[str, ...], Opening] = {}
    for seed in range(_SEEDS):
        Game(program, names, seed, host := _UntilAsked()).run(_TURNS)
        if asked := host.asked:
            heard = [text for text, to in host.lines if to is None or asked.player in to]
            after = [*heard[-_LINES:], *secrets_of(asked.table, asked.player)]
            prompt = asked.question.label
            with suppress(Fault):
                prompt = asked.heading
            if (key := (asked.player.name, prompt, *after)) not in found:
                moves = sorted(perfect.moves(asked), key=lambda it: (-it.share, it.cost))
                told = [
                    FirstMove(say(asked, it.answer), it.share, it.cost, it.value) for it in moves
                ]
                found[key] = Opening(asked.player.name, after, prompt, told)
        if len(found) > MOST_SHOWN or not (host.has_met_chance or program.seating.house):
            break
    return [found[key] for key in sorted(found) if found[key].moves]
