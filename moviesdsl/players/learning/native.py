"""Refuses to learn where wasmtime cannot be loaded, with the cure for this computer."""

from __future__ import annotations

import platform
import struct
import sysconfig
from importlib.util import find_spec

from moviesdsl.common.diagnostics import mistake
from moviesdsl.engine.programs import why_not_native

_PROCESSORS = ("x86_64", "amd64", "aarch64", "arm64")  # that wasmtime is built for


def require_native() -> None:
    """Raises Mistake unless wasmtime loads. In Python, learning would take hours."""
    if reason := why_not_native():
        message = f"`learn`, `audit` and --adapt need wasmtime, which cannot be loaded ({reason})."
        raise mistake(None, message, f"{_cure()}\nEverything else works without it, more slowly.")


def _cure() -> str:
    processor = platform.machine().lower()
    if struct.calcsize("P") < 8:
        return "This Python is 32-bit. Install a 64-bit one, and set `movies` up again with it."
    if processor == "arm64" and sysconfig.get_platform() == "win-amd64":
        return "This Python is for x64. Install the ARM64 one, and set `movies` up again with it."
    if processor not in _PROCESSORS:
        return "It is made only for x64 and ARM64 processors, so use a computer that has one."
    if not find_spec("wasmtime"):
        return "Install it with `pip install wasmtime`."
    return "It is installed, but may be damaged. Try `pip install --force-reinstall wasmtime`."
