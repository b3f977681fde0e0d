"""Finds the trained player for a table, or trains one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress

from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.program import Program
from moviesdsl.players.network.coaching import coach, is_trained
from moviesdsl.players.network.player import Player
from moviesdsl.players.network.skill import Skill
from moviesdsl.players.network.store import Store
from moviesdsl.players.solving.known import plain_names

# By the rules' content and the names, in case the cache cannot be written.
_LEARNED: dict[tuple[str, ...], Skill] = {}


def _skill(program: Program, names: list[str]) -> Skill | None:
    return Store(program, names).recall() or _LEARNED.get((program.content(), *names))


def trained_player(program: Program, names: Sequence[str]) -> Player | None:
    """`names` leaves out the house."""
    names = plain_names(program, names)
    key = Player, *names
    if key not in program.kept:
        program.kept[key] = None
        if (skill := _skill(program, names)) and is_trained(skill, None):
            with suppress(DoesNotFit):
                program.kept[key] = Player(program, names, skill)
    player: Player | None = program.kept[key]
    return player


def train(
    program: Program,
    names: Sequence[str],
    games: int | None,
    jobs: int,
    progress: Callable[[], AbstractContextManager[Callable[[float], None]]],
) -> Skill:
    """Does only what is left to do. Raises DoesNotFit."""
    names = plain_names(program, names)
    if not ((skill := _skill(program, names)) and is_trained(skill, games)):
        with progress() as watch:
            skill = _LEARNED[program.content(), *names] = coach(program, names, games, jobs, watch)
        program.kept.pop((Player, *names), None)
    return skill
