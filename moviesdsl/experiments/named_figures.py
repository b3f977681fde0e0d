"""The figures of a run that have an average, each with its name in a report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from moviesdsl.common.statistics import Estimate
from moviesdsl.experiments.digits import RATE, ordinal
from moviesdsl.experiments.results import Change, Run, SeatResult, TeamResult, TrackedMean
from moviesdsl.experiments.shape import MEASURES

Topic = Literal["turns", "rounds", "teams", "seats", "house", "openers", "shape", "tracked"]
_NOT_THERE = Estimate(None, None)


class NamedFigure(NamedTuple):
    name: str
    topic: Topic
    place: int = 0  # among those of its topic
    side: str = ""  # whose it is. Not every run has a house seat, or has it in the same place.
    is_score: bool = False

    def found_in(self, run: Run | Change) -> Estimate:
        """Reads it from a run, or its difference from a change."""
        found: object
        match self.topic:
            case "turns" | "rounds":
                found = getattr(run, self.topic)
            case "shape":
                found = MEASURES[self.place].found_in(run.shape)
            case "house":
                found = next((seat for seat in run.seats[::-1] if seat.name == self.side), None)
            case _:
                found = next(iter(getattr(run, self.topic)[self.place :]), None)
        if self.is_score and isinstance(found, SeatResult | TeamResult):
            return found.score
        return found if isinstance(found, Estimate) else _NOT_THERE

    def kind(self, run: Run) -> str:
        """Says how it is printed, or nothing if these rules do not have it."""
        if self.topic == "tracked":
            return run.tracked[self.place].printed_kind
        return self.standard_kind(run.score_kind)

    def standard_kind(self, score_kind: str | None) -> str:
        if self.is_score:
            return score_kind or ""
        if self.topic == "shape":
            return MEASURES[self.place].kind
        return "number" if self.topic in ("turns", "rounds") else RATE

    def fair_share(self, run: Run) -> float | None:
        """Gives one if it is a rate of winning, and not the house's."""
        match None if self.is_score else self.topic:
            case "seats":
                return run.guests_share
            case "openers" if self.place < len(run.openers):
                return run.openers_share
            case "teams":
                return run.teams[self.place].fair_share
        return None


def standard_figures(
    guests: Sequence[str], teams: Sequence[str], house: Sequence[str]
) -> Iterator[NamedFigure]:
    """Gives those of any game between guests, teams and house seats of these names."""
    groups: dict[Topic, Sequence[str]] = {"teams": teams, "seats": guests, "house": house}
    sides = [
        (NamedFigure(name, topic, place, name), "" if topic == "teams" else "s")
        for topic, names in groups.items()
        for place, name in enumerate(names)
    ]
    yield NamedFigure("Turns", "turns")
    yield NamedFigure("Rounds", "rounds")
    for side, ending in sides:
        yield side._replace(name=f"{side.name} win{ending}")
    for place in range(len(guests) + len(house)):
        who = f"{ordinal(place + 1)} to play"
        yield NamedFigure(f"{who} wins", "openers", place, who)
    for side, ending in sides:
        yield side._replace(name=f"{side.name} score{ending}", is_score=True)
    for place, measure in enumerate(MEASURES):
        yield NamedFigure(measure.title, "shape", place)


def telling_figures(runs: Sequence[Run]) -> Iterator[NamedFigure]:
    """Gives those that say something under one of these runs, and then what was tracked."""
    guests, teams = ([side.name for side in sides] for sides in (runs[-1].guests, runs[-1].teams))
    places = max(len(run.openers) for run in runs) if has_own_order(runs) else 0
    for each in standard_figures(guests, teams, house_names(runs)):
        match each.topic:
            case "seats" if teams and not each.is_score:  # it is its team's
                continue
            case "openers" if each.place >= places:
                continue
            case "shape" if not any(MEASURES[each.place].found_in(it.shape).games for it in runs):
                continue
        if any(map(each.kind, runs)):
            yield each
    for place, tracked in enumerate(runs[0].tracked):
        if any(isinstance(run.tracked[place], TrackedMean) for run in runs):
            yield NamedFigure(tracked.expression, "tracked", place)


def house_names(runs: Sequence[Run]) -> list[str]:
    return list(dict.fromkeys(name for run in runs for name in run.house))


def has_own_order(runs: Sequence[Run]) -> bool:
    """Whether the order of play says anything that the seats do not."""
    if len({len(run.own_teams) for run in runs}) > 1:
        return False  # a seat's wins cannot be set beside a team's
    return any(
        seat.mean != opener.mean
        for run in runs
        for seat, opener in zip(run.seats, run.openers, strict=True)
    )
