"""A row for each game, as values or as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from moviesdsl.common.amounts import WHOLE, read_percentage
from moviesdsl.common.diagnostics import printable
from moviesdsl.common.kinds import PERCENTAGE
from moviesdsl.common.statistics import plain_number
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.outcomes import Outcomes
from moviesdsl.experiments.study import Study, Trial

Cell = str | float | None


@lru_cache(maxsize=1024)
def text_cell(text: str) -> str:
    """A spreadsheet would run `=...` as a formula, and turn `1-2` into a date."""
    text = printable(text)
    first = text.lstrip()[:1]
    is_risky = text[:1].isspace() or first.isdigit() or first in tuple("=+-@$＝＋－＠")
    return f"'{text}" if is_risky else text


def _tracked_cell(value: str | int | Fraction | None) -> Cell:
    return value if value is None or isinstance(value, str) else plain_number(value)


def _setting_cell(rules: Rules, name: str) -> Cell:
    setting = next(each for each in rules.settings if each.name.text == name)
    typed = setting.value.text
    if rules.routine_set_by(setting).kind == PERCENTAGE:
        return plain_number(Fraction(read_percentage(typed) or 0, WHOLE))
    amount = rules.ruleset.currency.read(typed)
    return typed if amount is None else amount


def _score_cells(study: Study, trial: Trial, scores: Sequence[int]) -> Sequence[Cell]:
    """Leaves a house seat's empty under rules that lack it."""
    guests, house = len(trial.seats), trial.sides.house
    own = dict(zip(house, scores[guests:], strict=True))
    return [*scores[:guests], *(own.get(name) for name in study.house)]


def as_csv(rows: Iterable[Sequence[Cell]]) -> str:
    written = io.StringIO()
    csv.writer(written).writerows(
        [text_cell(cell) if type(cell) is str else cell for cell in row] for row in rows
    )
    return written.getvalue()


def heading(study: Study) -> list[str]:
    names = ["game", "seed", "rules", "status", "ending", "turns", "rounds", "opener", "winners"]
    names += [f"{seat.name} score" for seat in study.trials[0].seats]
    names += [f"{name} score" for name in study.house]
    # A reader that goes by name would lose one of two columns called `turns`.
    names += [f"tracked {text}" if text in names else text for text in study.tracks]
    names += [f"set {name}" if name in names else name for name in study.varied]
    return names


def rows(
    study: Study, rules: Sequence[Rules], games: range, played: Sequence[Outcomes]
) -> Iterator[list[Cell]]:
    """Goes game by game, so that the same seed under each ruleset is on neighbouring rows."""
    varied = [[_setting_cell(each, name) for name in study.varied] for each in rules]
    seats, has_house = [trial.names for trial in study.trials], bool(study.house)
    return (
        [
            number + 1,
            game.seed,
            trial.label,
            "finished" if game.ending else "unfinished",
            game.ending,
            game.turns,
            game.rounds,
            names[game.opener],
            ", ".join([names[seat] for seat in game.winners]),
            *(_score_cells(study, trial, game.scores) if has_house else game.scores),
            *map(_tracked_cell, game.tracked),
            *cells,
        ]
        for number, *outcomes in zip(games, *map(Outcomes.games, played), strict=True)
        for trial, names, cells, game in zip(study.trials, seats, varied, outcomes, strict=True)
    )
