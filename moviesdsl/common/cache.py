"""Where work that can be done again is kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    """Makes it if need be. Raises OSError, or RuntimeError if there is no home folder."""
    top = os.environ.get("MOVIES_CACHE") or user_cache_path("movies", appauthor=False)
    folder = Path(top).absolute() / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
