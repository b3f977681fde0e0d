"""The figures of a run that have an average, each with its name in a report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from moviesdsl.experiments.digits import RATE, Style, ordinal, style_of, tracked_kind
from moviesdsl.experiments.figures import Figures, averaged_tracks, has_own_order
from moviesdsl.experiments.shape import MEASURES
from moviesdsl.experiments.sides import fair_share, fair_share_in_order, guests, house_names

_NOT_THERE: Figures = {"mean": None, "interval": None}


class _Called(NamedTuple):
    """A step to a house seat, which not every run has, or has in the same place."""

    name: str


class NamedFigure(NamedTuple):
    name: str
    path: tuple[str | int | _Called, ...]  # a run and its change have one shape, so it serves both

    def found(self, figures: Any) -> Figures:
        try:
            for step in self.path:
                if isinstance(step, _Called):
                    figures = next(seat for seat in figures[::-1] if seat["name"] == step.name)
                else:
                    figures = figures[step]
        except (StopIteration, IndexError):
            return dict(_NOT_THERE)
        return dict(figures)

    def kind(self, run: Figures) -> str:
        match self.path:
            case ("tracked", _):
                return tracked_kind(self.found(run))
            case ("shape", key):
                return next(each.kind for each in MEASURES if each.key == key)
            case ("seats" | "teams", _, "score"):
                return run["score_kind"] or ""
            case ("seats" | "teams" | "openers", _):
                return RATE
        return "number"

    def style(self, run: Figures) -> Style:
        return style_of(self.kind(run), run)

    def fair_share(self, run: Figures) -> float | None:
        """If it is a rate of winning, and not the house's."""
        match self.path:
            case ("seats", int()):
                return fair_share(run)
            case ("openers", int(place)) if place < len(run["openers"]):
                return fair_share_in_order(run)
            case ("teams", _):
                return float(self.found(run)["fair_share"])
        return None


def seat_figures(names: Sequence[str], house: Sequence[str]) -> list[NamedFigure]:
    """Each one's wins, under its name alone."""
    return [
        *(NamedFigure(name, ("seats", place)) for place, name in enumerate(names)),
        *(NamedFigure(name, ("seats", _Called(name))) for name in house),
    ]


def team_wins(teams: Sequence[str]) -> list[NamedFigure]:
    return [NamedFigure(name, ("teams", place)) for place, name in enumerate(teams)]


def standard_figures(
    names: Sequence[str], teams: Sequence[str], house: Sequence[str]
) -> Iterator[NamedFigure]:
    """Those of any game between guests, teams and house seats of these names."""
    sides = [(each, "") for each in team_wins(teams)]
    sides += [(each, "s") for each in seat_figures(names, house)]
    for unit in ("turns", "rounds"):
        yield NamedFigure(unit.capitalize(), (unit,))
    for (name, path), ending in sides:
        yield NamedFigure(f"{name} win{ending}", path)
    for place in range(len(names) + len(house)):
        yield NamedFigure(f"{ordinal(place + 1)} to play wins", ("openers", place))
    for (name, path), ending in sides:
        yield NamedFigure(f"{name} score{ending}", (*path, "score"))
    for each in MEASURES:
        yield NamedFigure(each.title, ("shape", each.key))


def telling_figures(runs: Sequence[Figures]) -> Iterator[NamedFigure]:
    """Those that say something under one of these runs, and then what was tracked."""
    names = [seat["name"] for seat in guests(runs[-1])]
    teams = [team["name"] for team in runs[-1].get("teams", [])]
    for each in standard_figures(names, teams, house_names(runs)):
        match each.path:
            case ("seats", int()) if teams:  # it is its team's
                continue
            case ("openers", int(place)) if not has_own_order(runs) or place >= max(
                len(run["openers"]) for run in runs
            ):
                continue
            case ("shape", _) if not any(each.found(run)["games"] for run in runs):
                continue
        if any(map(each.kind, runs)):
            yield each
    for place in averaged_tracks(runs):
        yield NamedFigure(runs[0]["tracked"][place]["expression"], ("tracked", place))
