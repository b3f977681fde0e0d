"""How much may be played, counted in games or in steps, and never by the clock."""

from __future__ import annotations

from math import inf

from moviesdsl.players.learning.game_pool import GamePool


class Budget:
    def __init__(self, pool: GamePool, games: float = inf, steps: float = inf) -> None:
        """Counts from now on, until either limit is reached."""
        self._pool, self._games, self._steps = pool, games, steps
        self._games_before, self._steps_before = pool.games, pool.steps
        self.steps_per_game = pool.steps_per_game

    @property
    def played(self) -> int:
        return self._pool.games - self._games_before

    @property
    def spent(self) -> float:
        """The share of the budget that has been used."""
        steps = self._pool.steps - self._steps_before
        return max(self.played / self._games, steps / self._steps)

    def part(self, share: float) -> Budget:
        """Gives one that counts from now on. What it spends is spent of this one too."""
        return Budget(self._pool, self._games * share, self._steps * share)

    def games(self, share: float) -> float:
        return share * min(self._games, self._steps / self.steps_per_game)
