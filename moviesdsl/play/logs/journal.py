"""What has happened since a log was last written whole, in a file beside it that only grows.

Its first line is the hash of the log that it goes on from. Each other line is
`[place, turns played, entries]`, where the entries replace any from that place on.
It is deleted at each whole save, so one is found only during play, or after a crash.
"""

from __future__ import annotations

import contextlib
import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake, Source
from moviesdsl.common.files import beside, bytes_in
from moviesdsl.play.logs.log import Log, parse_log, read_log
from moviesdsl.play.logs.replay import settled


def journal_of(log: Path) -> Path:
    return beside(log, "journal")


def heading(log: bytes) -> bytes:
    return f"{sha256(log).hexdigest()}\n".encode()


def step(place: int, lines: list[str], turns: int) -> bytes:
    return f"[{place}, {turns}, [{', '.join(lines)}]]\n".encode("utf-8", "replace")


def steps_after(path: Path, log: bytes) -> bytes:
    """Reads the journal's steps. There are none unless it belongs to this very log."""
    journal, first = bytes_in(journal_of(path), limits.LOG_BYTES), heading(log)
    return journal[len(first) :] if journal.startswith(first) else b""


def read_saved(path: Path) -> Log:
    """Reads a log, with whatever its journal adds."""
    log = read_log(path)
    if not (log.stopped and journal_of(path).exists()):
        return log
    steps = steps_after(path, bytes_in(path, limits.LOG_BYTES))
    entries, played = list(log.entries), None
    # A crash may have cut the last line short.
    with contextlib.suppress(ValueError, TypeError, OverflowError, RecursionError):
        for line in steps.split(b"\n"):
            place, turns, added = json.loads(line)
            turns = int(turns)
            entries[place:] = added
            played = min(turns, max(limits.TURNS, len(entries)))
    if played is None:
        return log
    longer = replace(log, entries=entries, result=log.result | {"turns": played})
    longer = parse_log(Source(f"{path} (with {journal_of(path).name})", longer.text()))
    with contextlib.suppress(Mistake):  # whoever replays it will be told
        longer = settled(longer, longer.rules())
    return longer
