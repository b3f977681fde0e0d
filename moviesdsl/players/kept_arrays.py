"""Arrays in the cache folder. They are never pickled, so a file there cannot run any code."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from moviesdsl.common.files import replace_file

UNUSABLE = (OSError, RuntimeError, ValueError, TypeError, KeyError, EOFError, BadZipFile)


def keep_arrays(path: Path, arrays: dict[str, Any], room: int) -> None:
    """Drops the oldest files beside it, beyond so many bytes in all. Raises any of UNUSABLE."""
    np.savez(data := BytesIO(), **arrays)
    replace_file(path, data.getvalue(), None)
    for each in sorted(path.parent.iterdir(), key=lambda it: -it.stat().st_mtime):
        room -= each.stat().st_size
        if room < 0 and each != path:
            each.unlink()
