"""Finds out quietly whether a very long run of dice will ever end.

A loop that rolls for ever is stopped after a million steps. To save and narrate each of those
would take a hundred times longer than to run them, and leave a log that no one can use.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.machine.game import Chance, Game, Host, Stopped
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.logs.recorder import Recorder
from moviesdsl.play.session.timeline import Timeline

LONG_RUN = 10_000  # outcomes of chance, with no question or new turn among them


class _Rehearsal(Recorder):
    """After the log, it takes the seed's dice and writes nothing, up to a question or a turn."""

    outcomes = 0

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        """Does nothing: narration changes nothing, and the log's is passed over."""

    def chance(self, chance: Chance) -> int:
        if not self.outcomes and self._next_event():
            return super().chance(chance)
        self.outcomes += 1
        return chance.fated

    def turn_begins(self, game: Game) -> None:
        if self.outcomes:
            raise Stopped


class LookAhead:
    def __init__(self) -> None:
        self._run = self._last_at = 0

    def end_run(self) -> None:
        self._run = 0

    def fail_if_doomed(self, timeline: Timeline, max_turns: int) -> None:
        """Counts a throw, and raises the Mistake that ends a long run, unless that is near.

        It may have to play all of it again, so it looks only when that has doubled in length.
        """
        self._run += 1
        if self._run <= LONG_RUN or timeline.length <= 2 * self._last_at:
            return
        self._last_at = timeline.length
        log = replace(timeline.opening, entries=timeline.since_checkpoint())
        rehearsal = _Rehearsal(log, Host())
        try:
            timeline.game_at(timeline.checkpoint, rehearsal).run(max_turns)
        except Mistake:
            if rehearsal.outcomes > LONG_RUN:
                raise
