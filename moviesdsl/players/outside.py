"""A seat played by another program, which speaks JSON lines. See `docs/guides/scripting.md`."""

from __future__ import annotations

import contextlib
import json
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import Any

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake, mistake
from moviesdsl.engine.answers.format_answer import how_to_answer, legal_answers, spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_typed
from moviesdsl.engine.answers.views import about, view
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS, Asked
from moviesdsl.engine.machine.state import Player

PROTOCOL = 1
_SECONDS_TO_LEAVE = 0.5  # time to save its notes, with no wait that a person would mind


class OutsideBot:
    def __init__(self, seat: str, command: str, seconds: float) -> None:
        self.seat, self.command, self.seconds = seat, command, seconds
        self._said: list[str] = []
        try:
            words = shlex.split(command, posix=sys.platform != "win32")
            # A group of its own, so that whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                [word.strip('"') for word in words] if sys.platform == "win32" else words or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as problem:
            raise self._failed(
                f"could not be started: {getattr(problem, 'strerror', problem)}"
            ) from None
        self._requests: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        # Even writing can block, if the program never reads; so neither is done on this thread.
        self._courier = Thread(target=self._carry, daemon=True)
        self._courier.start()

    def _carry(self) -> None:
        into, out_of = self._process.stdin, self._process.stdout
        assert into and out_of
        with contextlib.suppress(OSError), out_of, into:
            while request := self._requests.get():
                into.write(request[0])
                into.flush()
                if request[1]:
                    self._replies.put(out_of.readline(limits.REPLY_BYTES + 1))
        self._replies.put(b"")

    def _send(self, message: dict[str, Any], wants_reply: bool) -> None:
        said, self._said = self._said, []
        self._requests.put((f"{json.dumps({**message, 'said': said})}\n".encode(), wants_reply))

    def _failed(self, how: str) -> Mistake:
        return mistake(
            None,
            f"{self.seat}'s program ({self.command}) {how}.",
            "`docs/guides/scripting.md` says what it must do.",
        )

    def hear(self, text: str, audience: Sequence[Player] | None) -> None:
        if audience is None or any(player.name == self.seat for player in audience):
            self._said.append(text)

    def __call__(self, asked: Asked) -> Any:
        if asked.bots_must_pass:
            return PASS
        message, error = request(asked), ""
        for _ in range(limits.ILLEGAL_REPLIES):
            self._send({**message, "error": error or None}, wants_reply=True)
            try:
                return read_typed(asked, _answer_in(self._reply()))
            except Illegal as illegal:
                error = str(illegal)
        raise self._failed(
            f"reached the limit of {limits.ILLEGAL_REPLIES} illegal replies in a row. "
            f"{error.rstrip('.')}"
        )

    def _reply(self) -> bytes:
        try:
            reply = self._replies.get(timeout=self.seconds)
        except Empty:
            raise self._failed(
                f"did not reply within the limit of {self.seconds:g} seconds (--bot-timeout)"
            ) from None
        if len(reply) > limits.REPLY_BYTES:
            raise self._failed("sent a reply over the limit of 1 MB")
        if not reply:
            raise self._failed("stopped before the game was over")
        return reply

    def close(self, result: dict[str, Any] | None) -> None:
        """Ends the program. `result` is that of a finished game, as far as this seat may know."""
        if result:
            end = {"type": "end", "winners": result["winners"], "scores": result["scores"]}
            self._send(end, wants_reply=False)
        self._requests.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_LEAVE)
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(self._process.pid)],
                capture_output=True,
                check=False,
            )
        else:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()


def request(asked: Asked) -> dict[str, Any]:
    question, options = asked.question, legal_answers(asked)
    if options:
        example = options[0]
    else:  # from a stream of its own: the game's would give away the seed
        found = asked.random_answer(Random(asked.table.turn).random)
        example = "" if found is NO_ANSWER else spell(asked, found)
    return {
        "type": "question",
        "protocol": PROTOCOL,
        "game": asked.table.program.title,
        "seat": asked.player.name,
        "question": question.name,
        "optional": question.is_optional,
        "view": view(asked.table, asked.player),
        "prompt": asked.prompt,
        "about": about(asked),
        "options": options,
        "how": how_to_answer(asked),
        "example": example,
    }


def _answer_in(reply: bytes) -> str:
    try:
        data = json.loads(reply)
    except (ValueError, RecursionError):
        data = None
    answer = data.get("answer") if isinstance(data, dict) else None
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if not isinstance(answer, str | int):
        raise Illegal('A reply is one line of JSON, such as {"answer": "yes"}.')
    return str(answer)
