"""Whether a seat can speak up with an optional question, as far as anyone at the table can tell."""

from __future__ import annotations

from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.core.module import Precondition, Question, Route
from moviesdsl.engine.machine.faults import Fault, Unseen
from moviesdsl.engine.machine.state import Player, Space, Table


class When(Enum):
    NOW = "now"
    EARLIER = "earlier"  # its chance in this turn has gone by, and an undo would bring it back
    NEXT_CHANCE = "next chance"
    OWN_TURN = "own turn"
    NOTHING_TO_PICK = "nothing to pick"
    NOT_ALLOWED = "not allowed"
    OTHER_PHASE = "other phase"
    NEVER = "never"  # under these rules and settings

    @property
    def is_open(self) -> bool:
        return self in (When.NOW, When.EARLIER, When.NEXT_CHANCE, When.OWN_TURN)


class Opening(NamedTuple):
    when: When
    rule: Span | None = None  # of what does not allow it, or else of what will ask it


def unmet(table: Table, route: Route, player: Player, space: Space | None) -> Precondition | None:
    """Finds the first that is plainly not so. One that needs a secret, or fails, may yet be."""
    for each in sorted(route.preconditions, key=lambda it: not it.is_constant):
        with suppress(Fault, Unseen):
            if not table.call_as(None, each.holds, player, space):
                return each
    return None


def opening(table: Table, player: Player, name: str) -> Opening:
    """Gives the best that any of the ways to the question offers, leaving out going back."""
    found = [
        _by(table, player, question, route)
        for question in table.program.questions
        if question.name == name
        for route in question.routes()
    ]
    return min(found, key=lambda it: list(When).index(it.when), default=Opening(When.NEVER))


def _by(table: Table, player: Player, question: Question, route: Route) -> Opening:
    failed = unmet(table, route, player, None)
    if failed and failed.is_constant:
        return Opening(When.NEVER)
    if question.is_secret:  # the game could not stop for it, should this turn out wrong
        return Opening(When.NEXT_CHANCE)
    if route.phase and table.phase and route.phase is not table.phase:
        return Opening(When.OTHER_PHASE, route.span)
    if failed:
        is_a_list = failed.holds.gives.item is not None
        return Opening(When.NOTHING_TO_PICK if is_a_list else When.NOT_ALLOWED, failed.span)
    if question.listed and len(question.parameters) == 1:
        with suppress(Fault, Unseen):
            if not table.call_as(None, question.listed, player):
                return Opening(When.NOTHING_TO_PICK)
    is_another = route.is_for_current and table.current is not player
    return Opening(When.OWN_TURN if is_another else When.NEXT_CHANCE, route.span)
