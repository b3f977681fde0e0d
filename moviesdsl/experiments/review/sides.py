"""A review's chances by side. Partners have the same ones, so a team is drawn and named once."""

from __future__ import annotations

from typing import Any, NamedTuple

Figures = dict[str, Any]


class Side(NamedTuple):
    name: str
    seats: list[int]
    members: list[str]

    def chance(self, point: Figures) -> Figures:
        """A team is out only when all of its members are."""
        each = [point["seats"][seat] for seat in self.seats]
        return {**each[0], "out": all(it["out"] for it in each)}

    def verb(self, of_one: str, of_several: str) -> str:
        return of_several if len(self.seats) > 1 else of_one


def bounds(chance: Figures) -> tuple[float, float]:
    """The ends of its interval, or just the chance where it has none."""
    low, high = chance["interval"] or (chance["mean"], chance["mean"])
    return low, high


def sides_of(figures: Figures) -> list[Side]:
    names = [seat["name"] for seat in figures["seats"]]
    teams = [(team["name"], team["members"]) for team in figures.get("teams", [])]
    alone = [(name, [name]) for name in names if all(name not in members for _, members in teams)]
    return [Side(name, [*map(names.index, members)], members) for name, members in teams + alone]


def side_of(figures: Figures, player: str) -> Side:
    return next(side for side in sides_of(figures) if player in side.members)
