"""Finds out quietly whether a very long run of dice will ever end.

A loop that rolls for ever is stopped after a million steps. To save and narrate each of those
would take a hundred times longer than to run them, and leave a log that no one can use.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.machine.game import Chance, Game, Host, Stopped
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.logs.log import Log
from moviesdsl.play.logs.recorder import Recorder

LONG_RUN = 10_000  # outcomes of chance, with no question or new turn among them


class _Rehearsal(Recorder):
    """After the log, it takes the seed's dice and writes nothing, up to a question or a turn."""

    outcomes = 0

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        """Narration changes nothing, and the log's is passed over."""

    def chance(self, chance: Chance) -> int:
        if not self.outcomes and self._next_event():
            return super().chance(chance)
        self.outcomes += 1
        return chance.fated

    def turn_begins(self, game: Game) -> None:
        if self.outcomes:
            raise Stopped


def fail_now_if_doomed(log: Log, start: Callable[[Host], Game], max_turns: int) -> None:
    """`log` leads from `start` to the next throw. A Mistake that is near is left to be reached."""
    rehearsal = _Rehearsal(log, Host())
    try:
        start(rehearsal).run(max_turns)
    except Mistake:
        if rehearsal.outcomes > LONG_RUN:
            raise
