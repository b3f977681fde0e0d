"""What a back end offers a search: games played out from a position, all inside it."""

from __future__ import annotations

from typing import Any, Protocol

from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.state import Table


class Playouts(Protocol):
    """`lower/playouts.py` says what the fields and the memory mean."""

    speed: int  # roughly, as a multiple of Python's

    def twin(self) -> Playouts:
        """The same code with a memory of its own. They may run at once, but not load at once."""

    def load(self, start: Table, fields: dict[Field, Any]) -> None:
        """Takes a position between two turns, and clears the memory."""

    def run(self, *arguments: int) -> bool:
        """Plays. False if the rules failed, or the sample did not fit, before all were played."""

    def recall(self, first: int, count: int) -> list[int]: ...

    def remember(self, first: int, numbers: list[int]) -> None: ...
