"""House rules for board games: a rules language, and the means to play and measure it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moviesdsl.api import (
        Comparison,
        Game,
        Illegal,
        Mistake,
        Question,
        Result,
        Rules,
        Simulation,
        compare,
        load,
        replay,
    )

__version__ = "0.1.0"
__all__ = [
    "Comparison",
    "Game",
    "Illegal",
    "Mistake",
    "Question",
    "Result",
    "Rules",
    "Simulation",
    "compare",
    "load",
    "replay",
]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line does not pay for it.
    if name in ("openspiel", "pettingzoo"):
        return import_module(f"moviesdsl.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'moviesdsl' has no attribute {name!r}")
    return getattr(import_module("moviesdsl.api"), name)
