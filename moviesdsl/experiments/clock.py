"""What figures assume of the clock. Bots take no time, so `minutes` is only a count of turns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from moviesdsl.common.diagnostics import listing
from moviesdsl.engine.loader import Rules
from moviesdsl.language.checker import typed

_SETTING = "seconds_per_turn"


def clock_figures(rules: Rules) -> dict[str, Any]:
    """Gives the seconds in a turn if anything reads `minutes`: None where they are worked out."""
    if not (rules.ruleset.has_clock and rules.ruleset.turn_seconds):
        return {}
    call = rules.ruleset.turn_seconds.formula
    assert isinstance(call, typed.Call) and isinstance(call.target, typed.Routine)
    routine = call.target
    formula = routine.body.formula if routine.body and not routine.modifiers else None
    return {_SETTING: formula.value if isinstance(formula, typed.Const) else None}


def clock_notes(runs: Sequence[dict[str, Any]]) -> list[str]:
    """One sentence, or none if no run reads the clock."""
    seconds = list(dict.fromkeys(run[_SETTING] for run in runs if _SETTING in run))
    if not seconds:
        return []
    if None in seconds:
        return [f"`minutes` is not timed: it assumes that each turn takes `{_SETTING}` seconds."]
    each = listing((f"{number:,}" for number in seconds), "or", most=4)
    unit = "second" if seconds == [1] else "seconds"
    return [
        f"`minutes` is not timed: it assumes {each} {unit} a turn. "
        f"Set `{_SETTING}` to your table's pace."
    ]
