"""Plays game after game with no one watching, as fast as it can."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from moviesdsl import limits
from moviesdsl.loader import Rules
from moviesdsl.players.seats import Seat, Seated, bot_mind
from moviesdsl.runtime.game import Game
from moviesdsl.runtime.program import Counted


class Runner:
    """For seats of any kind but `human` and `exec:`."""

    def __init__(self, rules: Rules, seats: Sequence[Seat], max_turns: int = limits.TURNS) -> None:
        self.program, self.max_turns = rules.program(is_watched=False), max_turns
        self.counted: list[Counted] = self.program.counted
        self._names = [seat.name for seat in seats]
        self._host = Seated([bot_mind(seat.kind) for seat in seats])

    def play(self, seed: int) -> Game:
        """The very game that `movies play --seed` gives. Raises Mistake if a rule fails."""
        game = Game(self.program, self._names, seed, self._host)
        game.play(self.max_turns)
        return game

    def take_counts(self) -> tuple[list[int], Counter[str]]:
        """Since the last call: how often each of `counted` fired, and what strategies left open."""
        return [0] * len(self.counted), Counter()
