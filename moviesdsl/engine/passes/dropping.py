"""Drops what a use has no need of. Whatever led up to it stays, with its checks and charges."""

from __future__ import annotations

from moviesdsl.engine.core.form import Apply, Do, Set, Statement
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import SOURCES
from moviesdsl.engine.passes.rewriting import Rewrite

RECEIPTS = frozenset({Op.OPEN_RECEIPT, Op.NOTE_STEP, Op.CLOSE_RECEIPT})
COUNTERS = frozenset({Op.COUNT})
NARRATION = frozenset({Op.SAY, Op.WAIT, Op.FORCED, Op.TURNING_UP, Op.TURN_BEGINS, Op.CLOCK})


class Drop(Rewrite):
    def __init__(self, operations: frozenset[Op], sources_too: bool = False) -> None:
        super().__init__()
        self.operations, self.sources_too = operations, sources_too

    def step(self, step: Set | Do) -> list[Statement]:
        top = step.value
        if type(top) is Apply and top.op in self.operations:
            # With no one at the table, the time is as simulated.
            return [Set(step.span, step.local, top.arguments[0])] if type(step) is Set else []
        stored = top.arguments[-1] if type(top) is Apply and top.op is Op.SET else top
        return [] if self.sources_too and stored.type == SOURCES else super().step(step)
