"""Libraries that are installed only if they are asked for."""

from __future__ import annotations

from importlib.util import find_spec

from moviesdsl.common.diagnostics import mistake


def how_to_install(extra: str) -> str:
    return f'In the folder that you installed from, run: pip install ".[{extra}]"'


def require_extra(module: str, need: str, extra: str) -> None:
    if not find_spec(module):
        raise mistake(None, f"{need}, which is not installed.", how_to_install(extra))
