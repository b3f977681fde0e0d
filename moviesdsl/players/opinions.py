"""What a strong player makes of each answer to a question."""

from __future__ import annotations

from typing import Any, NamedTuple


class Opinion(NamedTuple):
    answers: list[Any]  # those that it weighed. The first is its own
    # In shares of the win, or a lone side's points. Only their differences may mean anything.
    values: list[float]

    @property
    def lead(self) -> float | None:
        """Gives what its own answer gains on the best of the others."""
        return self.values[0] - max(self.values[1:]) if self.values[1:] else None
