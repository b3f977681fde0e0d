"""What a strong player makes of each answer to a question."""

from __future__ import annotations

from typing import Any, NamedTuple


class Opinion(NamedTuple):
    answers: list[Any]  # those that it weighed. The first is its own
    # In shares of the win, or a lone side's points. Only their differences may mean anything.
    values: list[float]

    @property
    def runner_up(self) -> int | None:
        """Gives the place of the best of the others."""
        return max(range(1, len(self.values)), key=self.values.__getitem__, default=None)
