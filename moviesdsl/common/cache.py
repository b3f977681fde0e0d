"""Where work that can be done again is kept."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def _path(name: str) -> Path:
    top = os.environ.get("MOVIES_CACHE") or user_cache_path("movies", appauthor=False)
    return Path(top).absolute() / name


def cache_folder(name: str) -> Path:
    """Makes it if need be. Raises OSError, or RuntimeError if there is no home folder."""
    _path(name).mkdir(mode=0o700, parents=True, exist_ok=True)
    return _path(name)


def has_cached(name: str) -> bool:
    with suppress(OSError, RuntimeError):
        return any(_path(name).iterdir())
    return False
