"""One sitting at a game, new or resumed: it seats everyone, and saves however it ends."""

from __future__ import annotations

import contextlib
import signal
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from moviesdsl.cli.output import complain
from moviesdsl.cli.prompts import PlainPrompts
from moviesdsl.diagnostics import Mistake
from moviesdsl.files import write_safely
from moviesdsl.loader import Rules
from moviesdsl.players.outside import OutsideBot
from moviesdsl.players.seats import EXEC, Mind, bot_mind
from moviesdsl.records import saving
from moviesdsl.records.log import BETWEEN_TURNS, MID_TURN, Log
from moviesdsl.records.recorder import Recorder
from moviesdsl.records.replay import settled
from moviesdsl.runtime.asking import Asked
from moviesdsl.runtime.game import Game, Host
from moviesdsl.runtime.state import Player


class Sitting(Host):
    def __init__(self, rules: Rules, log: Log, path: Path | None, front: PlainPrompts) -> None:
        """`log` holds the game so far. It is saved to `path`, or the data folder if it must be."""
        self.rules, self.log, self.path, self.front = rules, log, path, front
        self.fault: Mistake | None = None
        self.was_interrupted = self.could_not_save = self.is_saved = False
        self._outside: list[OutsideBot] = []
        self._minds: list[Mind] = []
        self._saved_entries = -1
        self._recorder = Recorder(log, self)
        self.game = Game(
            rules.program(), [seat.name for seat in log.seats], log.seed, self._recorder
        )

    def play(self, max_turns: int, bot_seconds: float) -> None:
        """Afterwards `log` holds the whole game."""
        is_broken_off = True
        try:
            with _signals_as_ctrl_c():
                self._minds = [self._mind(*seat, bot_seconds) for seat in self.log.seats]
                result = self.game.play(max_turns)
                self._recorder.check_all_followed()
                is_broken_off = False
        except Mistake as fault:
            self.fault, is_broken_off = fault, False
        except KeyboardInterrupt:
            self.was_interrupted = True
        finally:  # even for a closed pipe, or a fault of our own
            with _no_interruptions():
                for bot in self._outside:
                    bot.close(None if is_broken_off or self.fault else result)
                self._close(is_broken_off)

    def _close(self, is_broken_off: bool) -> None:
        if self._recorder.is_catching_up or not self._minds:
            return  # nothing new has happened, and a shorter log must not replace the whole one
        self.log, lines = self._log_now(), self._recorder.lines
        if is_broken_off:
            with contextlib.suppress(Mistake):
                self.log, lines = settled(self.log, self.rules), []
        if self.path or self.front.people or self.fault:
            self._save(self.log, lines)

    def _mind(self, name: str, kind: str, bot_seconds: float) -> Mind:
        if self.log.result.get("status") == "finished":
            return bot_mind("bot")  # no one will be asked anything, so no program is started
        if kind.startswith(EXEC):
            self._outside.append(OutsideBot(name, kind.removeprefix(EXEC), bot_seconds))
            return self._outside[-1]
        return self._ask_person if kind == "human" else bot_mind(kind)

    # ---- As the game's host

    def answer(self, asked: Asked) -> Any:
        return self._minds[asked.player.seat - 1](asked)

    def _ask_person(self, asked: Asked) -> Any:
        self.save_so_far()
        return self.front.answer(asked)

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        for bot in self._outside:
            bot.hear(text, audience)
        self.front.say(text, audience)

    # ---- Saving

    def _log_now(self) -> Log:
        recorder = self._recorder
        stopped = (
            "" if self.game.ending else BETWEEN_TURNS if self.game.is_at_turn_limit else MID_TURN
        )
        return replace(
            self.log, entries=recorder.entries, result=self.game.result().as_json(), stopped=stopped
        )

    def save_so_far(self) -> None:
        if self._saved_entries != len(self._recorder.entries):
            self._saved_entries = len(self._recorder.entries)
            self._save(self._log_now(), self._recorder.lines)

    def _save(self, log: Log, lines: list[str]) -> None:
        path = self.path or saving.new_save(self.rules.ruleset.title)
        try:
            write_safely(path, log.text(lines or None))
        except Mistake as failure:
            if not self.path:  # the empty file that held its name
                with contextlib.suppress(OSError):
                    path.unlink()
            if not self.could_not_save:
                complain(replace(failure.diagnostics[0], severity="warning"))
            self.could_not_save, self.is_saved = True, False
            return
        if not self.is_saved and log.stopped:
            saving.remember(path)
        self.path, self.is_saved = path, True


@contextlib.contextmanager
def _handling(names: Sequence[str], handler: Any) -> Iterator[None]:
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    try:
        before = [(number, signal.signal(number, handler)) for number in numbers]
    except ValueError:  # only the main thread may handle signals
        before = []
    try:
        yield
    finally:
        for number, earlier in before:
            signal.signal(number, earlier)


def _signals_as_ctrl_c() -> contextlib.AbstractContextManager[None]:
    """So that closing the window, or `kill`, saves the game too."""
    return _handling(["SIGTERM", "SIGHUP"], signal.default_int_handler)


def _no_interruptions() -> contextlib.AbstractContextManager[None]:
    return _handling(["SIGINT", "SIGTERM", "SIGHUP"], signal.SIG_IGN)
