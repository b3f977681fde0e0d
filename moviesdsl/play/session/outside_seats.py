"""The outside programs that hold seats in a game."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.json_form import as_json
from moviesdsl.engine.machine.game import Game
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.session.secrets import result_seen
from moviesdsl.players.outside import OutsideBot
from moviesdsl.players.seats import EXEC, Seat


class OutsideSeats(dict[str, OutsideBot]):
    def start(self, seats: Sequence[Seat], seconds_to_reply: float) -> None:
        for name, kind in seats:
            if kind.startswith(EXEC):
                self[name] = OutsideBot(name, kind.removeprefix(EXEC), seconds_to_reply)

    def hear(self, text: str, audience: Sequence[Player] | None) -> None:
        for program in self.values():
            program.hear(text, audience)

    def dismiss(self, finished: Game | None) -> None:
        """Ends each program, and tells it the result if there is a finished game."""
        for name in list(self):
            self.pop(name).close(as_json(result_seen(finished, name)) if finished else None)
