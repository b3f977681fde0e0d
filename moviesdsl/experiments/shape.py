"""The four measures of a game's shape, and how each is put. `lower/shape.py` works them out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.engine.core.module import WHOLE_GAME
from moviesdsl.experiments.digits import RATE, columns, estimate, rough


class Measure(NamedTuple):
    key: str
    title: str
    kind: str  # how it is printed
    unit: int = 1  # what stands for 1
    needs_leader: bool = True

    @property
    def is_rate(self) -> bool:
        return self.key == "comebacks"


MEASURES = (
    Measure("comebacks", "Comebacks", RATE),
    Measure("decided", "Decided", RATE, WHOLE_GAME),
    Measure("lead_changes", "Lead changes", "number"),
    Measure("first_out", "First out", RATE, WHOLE_GAME, needs_leader=False),
)
NO_SCORING = "the rules have no `scoring:` lines"


def shape_sentence(shape: dict[str, Any], finished: int, has_teams: bool) -> str:
    leader, winner = ("leading team", "winning team") if has_teams else ("leader", "winner")
    comebacks, decided, changes, first_out = (shape[each.key]["mean"] for each in MEASURES)
    parts = []
    if comebacks is not None:
        parts.append(f"the {leader} at halfway loses {comebacks * 100:.0f} games in 100")
    elif changes is not None:
        parts.append("no one leads alone at halfway")
    if decided is not None:
        parts.append(f"the {winner} takes the lead for good {decided:.0%} of the way through")
    if changes is not None:
        times = (
            f"changes hands {_counted(changes, 'time')} a game"
            if changes
            else "never changes hands"
        )
        parts.append(f"the lead {times}")
    if shape["no_leader"]:
        parts.append(f"there is no leader, since {shape['no_leader']}")
    if first_out is None:
        parts.append("no one is knocked out")
    else:
        games = shape["first_out"]["games"]
        some = f"in the {plural(games, 'game')} where anyone is knocked out, " * (games < finished)
        parts.append(f"{some}the first player is out {first_out:.0%} of the way through")
    sentence = "; ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}."


def shape_lines(shape: dict[str, Any], finished: int, has_teams: bool) -> list[str]:
    rows = [
        [each.title, estimate(shape[each.key], each.kind), f"{shape[each.key]['games']:,}"]
        for each in MEASURES
        if shape[each.key]["games"]
    ]
    table = columns([["Shape", "Average", "Games that show it"], *rows]) if rows else []
    return [shape_sentence(shape, finished, has_teams), *table]


def shape_notes(runs: Sequence[dict[str, Any]]) -> list[str]:
    """What the tables of a comparison leave unsaid."""
    reasons = [run["shape"]["no_leader"] for run in runs]
    if len(set(reasons)) == 1:
        notes = [f"There is no leader, since {reasons[0]}."] * bool(reasons[0])
    else:
        named = zip((run["rules"] for run in runs), reasons, strict=True)
        notes = [f"{name}: There is no leader, since {why}." for name, why in named if why]
    outs = [run["shape"]["first_out"]["games"] for run in runs]
    if any(outs) and outs != [run["games"] - run["unfinished"] for run in runs]:
        counts = (f"{out:,} under {run['rules']}" for out, run in zip(outs, runs, strict=True))
        notes.append(f"Games in which anyone is knocked out: {listing(counts, most=6)}.")
    return notes


def shape_change(measure: Measure, gain: float) -> str:
    """A clause for the sentence of a comparison."""
    if measure.key == "lead_changes":
        return f"a game has {_counted(abs(gain), 'more' if gain > 0 else 'fewer', 'lead change')}"
    size = rough(abs(gain) * 100)
    if measure.is_rate:
        return f"the leader at halfway loses {size} {'more' if gain > 0 else 'fewer'} games in 100"
    what = "the winner leads for good" if measure.needs_leader else "the first player is out"
    return f"{what} {size}% of a game {'later' if gain > 0 else 'sooner'}"


def _counted(count: float, *words: str) -> str:
    return " ".join([rough(count), *words]) + "s" * (rough(count) != "1")
