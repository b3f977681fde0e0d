"""How things stand, in a form that can be compared between two sets of rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from moviesdsl.common.kinds import DIRECTION, NUMBER, PLAYER, YES_NO, Kind
from moviesdsl.common.wording import Wording
from moviesdsl.engine.answers.views import AsData
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.state import Table


class Fact(NamedTuple):
    shown: str
    plain: Any = None  # with no wording or style of money, where the two rules differ in those

    def is_same_as(self, other: Fact) -> bool:
        return self.shown == other.shown if self.plain is None else self.plain == other.plain


Facts = dict[str, Fact]


@dataclass
class Teller:
    is_told_alike: bool

    def facts(self, table: Table) -> Facts:
        """Gives all state, by the names that a scenario would use."""
        values = {"current": (table.current, PLAYER), "round": (table.round, NUMBER)}
        values |= {"direction": (table.direction, DIRECTION)} if table.direction else {}
        for holder in table.holders:
            prefix = f"{name}." if (name := getattr(holder, "name", "")) else ""
            for slot in holder.slots:
                if not (slot.is_deck or slot.is_top):
                    values[prefix + slot.name] = getattr(holder, slot.attribute), slot.kind
        values |= {f"{player.name}.out": (player.out, YES_NO) for player in table.seats}
        return {name: self._fact(table, *each) for name, each in values.items()}

    def about(self, asked: Asked) -> Facts:
        pairs = zip(asked.question.parameters[1:], asked.arguments[1:], strict=True)
        return {name: self._fact(asked.table, it, kind) for (name, kind, *_), it in pairs if name}

    def _fact(self, table: Table, value: Any, kind: Kind) -> Fact:
        try:
            shown = show(table, value, kind)
            if self.is_told_alike:
                return Fact(shown)
            return Fact(shown, [_Plain(table.program.wording)(value)])
        except Fault:
            return Fact("too long to show")


class _Plain(AsData):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording

    def __call__(self, value: Any, depth: int = 0) -> Any:
        if isinstance(value, str):
            return self._wording.original(value)
        return super().__call__(value, depth)
