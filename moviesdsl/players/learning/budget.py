"""How much may be played, counted in games or in steps, and never by the clock."""

from __future__ import annotations

from math import inf

from moviesdsl.players.learning.practice import Practice


class Budget:
    def __init__(self, practice: Practice, games: float = inf, steps: float = inf) -> None:
        """From now on, until either is reached."""
        self._practice, self._games, self._steps = practice, games, steps
        self._games_before, self._steps_before = practice.games, practice.steps
        self.steps_per_game = practice.steps_per_game

    @property
    def played(self) -> int:
        return self._practice.games - self._games_before

    @property
    def spent(self) -> float:
        """As a share."""
        steps = self._practice.steps - self._steps_before
        return max(self.played / self._games, steps / self._steps)

    def games(self, share: float) -> float:
        return share * min(self._games, self._steps / self.steps_per_game)
