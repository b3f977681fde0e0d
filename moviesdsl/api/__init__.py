"""The Python API. These names are public, through `moviesdsl`; no other module's are."""

from moviesdsl.api.game import Game, Question, Result, replay
from moviesdsl.api.measuring import Comparison, Simulation
from moviesdsl.api.rules import Rules, compare, load
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.illegal import Illegal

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
