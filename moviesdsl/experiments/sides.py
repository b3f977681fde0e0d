"""Teams and the house, as figures hold them. A game that has neither gets none of these keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from moviesdsl.common.diagnostics import listing
from moviesdsl.common.kinds import Sides

Figures = dict[str, Any]
HOUSE = "house"  # in place of a kind of player


def team_name(members: Iterable[str]) -> str:
    return listing(members, most=4)


def team_figures(team: Sequence[int], names: Sequence[str]) -> Figures:
    members = [names[seat] for seat in team]
    return {"name": team_name(members), "members": members}


def seating_figures(sides: Sides, names: Sequence[str]) -> Figures:
    found = {"teams": [team_figures(team, names) for team in sides.teams], "house": [*sides.house]}
    return {key: value for key, value in found.items() if value}


def guests(run: Figures) -> list[Figures]:
    return list(run["seats"][: len(run["seats"]) - len(run.get("house", []))])


def house(run: Figures) -> list[Figures]:
    return list(run["seats"][len(guests(run)) :])


def house_names(runs: Iterable[Figures]) -> list[str]:
    return list(dict.fromkeys(name for run in runs for name in run.get("house", [])))


def own_teams(run: Figures) -> list[Figures]:
    """The others are those of the rulesets that it is compared with."""
    return [team for team in run.get("teams", []) if team["plays_together"]]


def seat_label(seat: Figures) -> str:
    return f"{seat['name']} ({seat['kind']})"


def fair_share(run: Figures) -> float:
    """Of a seat that is not the house's."""
    return float(run.get("fair_share", 1 / len(run["seats"])))


def fair_share_in_order(run: Figures) -> float | None:
    """There is none if a place in the order of play may be the house's."""
    return None if "house" in run else fair_share(run)


def fair_share_note(run: Figures) -> str:
    """Empty where it is plainly one seat's share."""
    parts = ["partners share their team's wins"] * bool(own_teams(run))
    parts += ["the house's wins are left out of the sharing"] * ("house" in run)
    if not parts or len(guests(run)) == 1:
        return ""
    return f"A fair share is {fair_share(run):.1%}, since {' and '.join(parts)}."


def place_taken(figures: Figures, players: int) -> str:
    """As in `one seat of 4`, for the side that `learn` or `audit` plays."""
    noun, count = ("team", len(figures["teams"])) if "teams" in figures else ("seat", players)
    if "house" not in figures:
        return f"one {noun} of {count}"
    place = f"one {noun} of {count}" if count > 1 else f"the one {noun}"
    return f"{place} beside {listing(figures['house'])}"


def seated_against(kind: str, against: str, sides: Sides, seat: int = 0) -> list[str]:
    """Each guest's kind, where this seat and its partners are of the first."""
    return [kind if sides.among((seat, n)) == 1 else against for n in range(sides.guests)]
