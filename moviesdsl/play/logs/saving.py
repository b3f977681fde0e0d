"""Where games are saved, and which was the last to be left unfinished."""

from __future__ import annotations

import contextlib
import os
import re
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Diagnostic, Mistake, mistake
from moviesdsl.common.files import read_source, real_path, write_safely
from moviesdsl.play.logs.log import is_log, read_log
from moviesdsl.play.logs.log_file import LogFile
from moviesdsl.play.logs.sequels import Sequels

_REMEMBERED = 20


def data_folder() -> Path:
    return Path(os.environ.get("MOVIES_DATA") or user_data_path("movies", appauthor=False))


def last_resorts() -> list[Path]:
    """Folders for a game that is ending, and could be saved nowhere else."""
    folders = [Path()]
    with contextlib.suppress(OSError):
        folders.append(Path(tempfile.gettempdir()))
    return folders


def sequels() -> Sequels:
    return Sequels(data_folder() / "carried-on.txt", Path(".movies-carried-on"))


def _new_name(folder: Path, title: str) -> Path:
    """Claims a name in the folder that no other game has, or will be given."""
    words = "-".join(re.findall("[a-z0-9]+", title.lower()))[:40] or "game"
    stem = f"{words}-{time.strftime('%Y%m%d-%H%M')}"
    for number in count(1):
        path = folder / (f"{stem}-{number}.json" if number > 1 else f"{stem}.json")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except OSError:
            if os.path.lexists(path):
                continue
        return path  # if it could not be made, saving will say so
    raise AssertionError


def keep_in(folder: Path, title: str, text: str) -> LogFile:
    """Saves a log under a new name. Raises Mistake."""
    file = LogFile(_new_name(folder, title))
    try:
        file.write(text)
    except Mistake:
        file.close()
        with contextlib.suppress(OSError):  # the empty file that held its name
            file.path.unlink()
        raise
    return file


def with_refuge(problem: Diagnostic, kept_in: Path) -> Diagnostic:
    return replace(problem, cure=f"{problem.cure}\nThis game is kept in {kept_in} instead.")


def check_may_overwrite(path: Path) -> None:
    is_empty = os.path.isfile(path) and os.path.getsize(path) == 0
    if os.path.exists(path) and not is_empty and not is_log(path):
        raise mistake(
            None, f"{path} is not a log, so I will not write over it.", "Give --log another name."
        )


def _remembered() -> list[str]:
    with contextlib.suppress(Mistake):
        return read_source(data_folder() / "recent.txt", limits.FILE_BYTES).text.splitlines()
    return []


def remember(path: Path) -> None:
    """Notes a log, so that `resume` finds it outside the data folder. It may fail quietly."""
    name = str(real_path(path))
    recent = [*(other for other in _remembered() if other != name), name][-_REMEMBERED:]
    with contextlib.suppress(OSError, Mistake):
        data_folder().mkdir(parents=True, exist_ok=True)
        write_safely(data_folder() / "recent.txt", "".join(f"{line}\n" for line in recent))


def saved_logs() -> Iterator[Path]:
    """Yields the latest copy of each game that it knows of, the last one played first."""
    saves = [
        path
        for path in {*data_folder().glob("*.json"), *map(Path, _remembered())}
        if os.path.isfile(path)
    ]
    met, carried_on = set[Path](), sequels()
    for path in sorted(saves, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True):
        latest = carried_on.of(path) or path
        if real_path(latest) not in met:
            met.add(real_path(latest))
            yield latest


def last_played() -> Path:
    if path := next(saved_logs(), None):
        return path
    raise mistake(None, "No game has been saved.", "Name a log, as in `movies review game.json`.")


def last_unfinished() -> Path:
    for path in saved_logs():
        with contextlib.suppress(Mistake):
            if read_log(path).result["status"] == "unfinished":
                return path
    raise mistake(
        None,
        "There is no unfinished game to resume.",
        "Name its log, as in `movies resume game.json`.",
    )
