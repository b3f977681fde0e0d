"""A log on disk that one program at a time may write, and only if no other has changed it."""

from __future__ import annotations

import contextlib
import os
import stat
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO

from locket import LockError, lock_file

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import mistake
from moviesdsl.common.files import beside, bytes_in, create, write_safely
from moviesdsl.play.logs import journal


def fingerprint(path: Path) -> bytes:
    """Gives a digest of the game that is saved there. It is empty if there is none."""
    log = bytes_in(path, limits.LOG_BYTES)
    return sha256(log + journal.steps_after(path, log)).digest() if log else b""


def holding(path: Path | None) -> AbstractContextManager[LogFile | None]:
    """Locks a log, if there is one, for the length of a `with`."""
    return contextlib.closing(LogFile(path)) if path else contextlib.nullcontext()


class LogFile:
    def __init__(self, path: Path, last_seen: bytes | None = None) -> None:
        """Holds the lock until it is closed. Raises Mistake if another program has it."""
        self.path, self.size = path, 0
        self._heading = b""
        self._journal: BinaryIO | None = None
        self._lock_path = beside(path, "lock")
        # The system lets go of it when a program dies, so a crash leaves no game locked.
        self._lock: Any = lock_file(str(self._lock_path), timeout=0)
        try:
            self._lock.acquire()
        except LockError:
            raise mistake(
                None,
                f"{path} is in use: that game is being played in another window or program.",
                "Carry on there, or `quit` there first.",
            ) from None
        except (OSError, ValueError):  # saving will say what is wrong, unless only locks are
            self._lock = None
        self._hash = sha256()  # of the log and the steps that we have written
        self.fingerprint = fingerprint(path) if last_seen is None else last_seen

    @property
    def is_changed_by_another(self) -> bool:
        return fingerprint(self.path) not in (self.fingerprint, b"")

    def write(self, text: str) -> None:
        """Saves it whole. If it cannot or must not, it raises Mistake and changes nothing."""
        if self.is_changed_by_another:
            raise mistake(
                None,
                f"Something else has changed {self.path}, so I will not write over it.",
                "Give each game a log of its own.",
            )
        write_safely(self.path, text)
        written = text.encode("utf-8", "replace")
        self._hash, self._heading = sha256(written), journal.heading(written)
        self.size, self.fingerprint = len(written), self._hash.digest()
        self._close_journal()
        with contextlib.suppress(OSError):
            journal.journal_of(self.path).unlink()

    def append(self, place: int, lines: list[str], turns: int) -> None:
        """Adds a step to the journal, where it outlives any crash. Raises OSError."""
        if self._journal is None:
            mode = stat.S_IMODE(self.path.stat().st_mode)
            self._journal = create(journal.journal_of(self.path), mode, buffering=0)
            self._journal.write(self._heading)
        step = journal.step(place, lines, turns)
        written = self._journal.write(step)
        self._hash.update(step[:written])
        self.fingerprint = self._hash.digest()
        if written < len(step):
            raise OSError("The disk is full.")

    def sync(self) -> None:
        """Flushes the journal to the disk, so that it outlives a power cut too."""
        if self._journal:
            with contextlib.suppress(OSError):
                os.fsync(self._journal.fileno())

    def _close_journal(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None

    def close(self) -> None:
        self._close_journal()
        lock, self._lock = self._lock, None
        if lock is None:
            return
        try:  # while it is still held, so that it cannot be the next program's
            self._lock_path.unlink()
        except OSError:  # Windows deletes no open file, which makes the other order safe
            lock.release()
            with contextlib.suppress(OSError):
                self._lock_path.unlink()
        else:
            lock.release()
