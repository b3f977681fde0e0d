"""Teams and the house, as results hold and name them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moviesdsl.common.diagnostics import listing
from moviesdsl.common.kinds import Sides

HOUSE = "house"  # in place of a kind of player


@dataclass
class Team:
    name: str
    members: list[str]


def team_name(members: Iterable[str]) -> str:
    return listing(members, most=4)


def named_teams(teams: Iterable[Sequence[int]], names: Sequence[str]) -> tuple[Team, ...]:
    """Takes the seats of each team, and the name of each seat."""
    members = ([names[seat] for seat in team] for team in teams)
    return tuple(Team(team_name(each), each) for each in members)


def place_taken(teams: Sequence[Team], house: Sequence[str], players: int) -> str:
    """Names the side that `learn` or `audit` plays, as in `one seat of 4`."""
    noun, count = ("team", len(teams)) if teams else ("seat", players)
    if not house:
        return f"one {noun} of {count}"
    place = f"one {noun} of {count}" if count > 1 else f"the one {noun}"
    return f"{place} beside {listing(house)}"


def seated_against(kind: str, against: str, sides: Sides, seat: int = 0) -> list[str]:
    """Gives each guest's kind, where this seat and its partners are of the first."""
    return [kind if sides.among((seat, n)) == 1 else against for n in range(sides.guests)]
