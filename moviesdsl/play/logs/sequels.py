"""Notes where a game went on when it left its log behind, so that the stale log can say so."""

from __future__ import annotations

import contextlib
import json
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.files import bytes_in, real_path, write_safely
from moviesdsl.play.logs.log import is_log
from moviesdsl.play.logs.log_file import fingerprint

_MOST_KEPT = 200


class Sequels:
    """They go by a log's contents, so a copy of it is known too, until it is played on."""

    def __init__(self, *files: Path) -> None:
        """Each note goes in the first of these that can be written."""
        self._files = files

    def note(self, stale: bytes, sequel: Path) -> None:
        """Notes where the log with the fingerprint `stale` went on. It may fail quietly."""
        for file in self._files if stale else ():
            pairs = [*_read(file).items(), (stale.hex(), str(real_path(sequel)))]
            with contextlib.suppress(OSError, Mistake):
                file.parent.mkdir(parents=True, exist_ok=True)
                write_safely(file, json.dumps(pairs[-_MOST_KEPT:]))
                return

    def of(self, log: Path) -> Path | None:
        """Finds the latest log that this one's game went on in, if it went on in another."""
        known = {stale: sequel for file in self._files for stale, sequel in _read(file).items()}
        line = [real_path(log)]
        while sequel := known.get(fingerprint(line[-1]).hex()):
            if Path(sequel) in line or not is_log(Path(sequel)):
                break
            line.append(Path(sequel))
        return line[-1] if line[1:] else None


def _read(file: Path) -> dict[str, str]:
    with contextlib.suppress(ValueError, TypeError, RecursionError):
        pairs = json.loads(bytes_in(file, limits.FILE_BYTES))
        return {str(stale): str(sequel) for stale, sequel in pairs}
    return {}
