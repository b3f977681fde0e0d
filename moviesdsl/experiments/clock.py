"""What figures assume of the clock. Bots take no time, so `minutes` is only a count of turns."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum

from moviesdsl.common.diagnostics import listing
from moviesdsl.engine.loader import Rules
from moviesdsl.language.checker import typed

_SETTING = "seconds_per_turn"


class Clock(Enum):
    UNREAD = "nothing reads `minutes`"


Pace = int | Clock | None  # the seconds in a turn; None where the rules work them out


def pace_of(rules: Rules) -> Pace:
    if not (rules.ruleset.has_clock and rules.ruleset.turn_seconds):
        return Clock.UNREAD
    call = rules.ruleset.turn_seconds.formula
    assert isinstance(call, typed.Call) and isinstance(call.target, typed.Routine)
    routine = call.target
    formula = routine.body.formula if routine.body and not routine.modifiers else None
    seconds = formula.value if isinstance(formula, typed.Const) else None
    return seconds if isinstance(seconds, int) else None


def clock_notes(paces: Iterable[Pace]) -> list[str]:
    """Gives one sentence, or none if no rules read the clock."""
    seconds = list(dict.fromkeys(pace for pace in paces if pace is not Clock.UNREAD))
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
