"""Notes where a game went on when it left its log behind, so that the stale log can say so."""

from __future__ import annotations

import contextlib
import json
from pathlib import Path

from moviesdsl import limits
from moviesdsl.diagnostics import Mistake
from moviesdsl.files import bytes_in, real_path, write_safely
from moviesdsl.logs.log import is_log
from moviesdsl.logs.log_file import fingerprint

_MOST_KEPT = 200


class Sequels:
    """They go by a log's contents, so a copy of it is known too, until it is played on."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "carried-on.txt"

    def _read(self) -> dict[str, str]:
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            pairs = json.loads(bytes_in(self._path, limits.FILE_BYTES))
            return {str(stale): str(sequel) for stale, sequel in pairs}
        return {}

    def note(self, stale: Path, sequel: Path) -> None:
        """It may fail quietly."""
        if not (left := fingerprint(stale)) or real_path(stale) == real_path(sequel):
            return
        pairs = [*self._read().items(), (left.hex(), str(real_path(sequel)))][-_MOST_KEPT:]
        with contextlib.suppress(OSError, Mistake):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_safely(self._path, json.dumps(pairs))

    def of(self, log: Path) -> Path | None:
        """The latest log that this one's game went on in, if it has gone any further there."""
        known, own = self._read(), fingerprint(log).hex()
        met, latest, sequel = {own}, None, known.get(own)
        while sequel and is_log(path := Path(sequel)):
            if (found := fingerprint(path).hex()) in met:
                break
            met.add(found)
            latest, sequel = path, known.get(found)
        return latest
