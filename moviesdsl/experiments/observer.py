"""How an experiment tells of its work, since it prints nothing itself."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

ShowProgress = Callable[[float], None]


class Observer:
    """Ignores all that it is told. A front that wants to hear overrides the methods."""

    def tell(self, text: str) -> None:
        """Hears a remark on the run, such as that it was stopped."""

    def warn(self, text: str) -> None:
        """Hears of a problem that is not raised, such as a warning about the rules."""

    def progress(
        self, doing: str, games: int | None = None
    ) -> AbstractContextManager[ShowProgress]:
        """Opens a long stage, to be told how many of `games` are done, or else what share."""
        return nullcontext(lambda _: None)
