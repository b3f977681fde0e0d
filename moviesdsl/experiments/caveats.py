"""What must be said of any runs before their figures can be believed."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import listing
from moviesdsl.experiments.clock import clock_notes
from moviesdsl.experiments.results import Run


def caveats(runs: Sequence[Run]) -> list[str]:
    """Says that games were copies, or that the clock was assumed, if either is so."""
    labels: dict[str, list[str]] = {}
    for run in runs:
        if run.repeats:
            labels.setdefault(run.repeats, []).append(run.rules)
    lines = [
        sentence if len(names) == len(runs) else f"{listing(names, most=4)}: {sentence}"
        for sentence, names in labels.items()
    ]
    return lines + clock_notes(run.seconds_per_turn for run in runs)


def guesses(runs: Sequence[Run]) -> list[str]:
    """Names the questions that no strategy answered, not even one that was learned."""
    return list(dict.fromkeys(f"`{name}`" for run in runs for name in run.no_strategy))


def owning_to_guesses(sentence: str, runs: Sequence[Run]) -> str:
    """Adds to a finding that it rests on guesses, if it does."""
    if not (guessed := guesses(runs)):
        return sentence
    cure = ", so try --best or --adapt" if runs[-1].has_bot else ", so try --best"
    return (
        f"{sentence} But the bots guessed at "
        f"{listing(guessed, most=3)}{'' if runs[-1].is_by_best else cure}."
    )
