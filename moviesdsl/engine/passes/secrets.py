"""Gives the functions that a seat runs, if they read secrets, a viewer and a way to give up."""

from __future__ import annotations

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.effects import Effects
from moviesdsl.engine.core.form import Apply, Function, If, Local, Statement, apply, do, get
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import SEATS
from moviesdsl.engine.passes.rewriting import Rewrite, Step, doing

VIEWER = Local("viewer", SEATS)


class Secrets(Rewrite):
    """The rules themselves may read anything: for them a look is at most noted as a source."""

    def __init__(self, notes_sources: bool) -> None:
        super().__init__()
        self.notes_sources, self.guarded = notes_sources, _Guarded(self)

    def step(self, step: Step, top: Apply) -> list[Statement]:
        if top.op is Op.LOOK:
            source = apply(Op.SOURCE, *top.arguments, detail=top.detail)
            more = apply(Op.MERGE_SOURCES, get(layout.READS), source)
            noting = do(step.span, Op.SET, more, detail=layout.READS)
            return [noting] if self.notes_sources else []
        if top.op is Op.CALL_AS:
            if self.guarded.needs_viewer(top.detail):
                attempt = Apply(Op.ATTEMPT, top.arguments, top.type, self.guarded(top.detail))
                return [doing(step, attempt)]
            return [self.calling(step, top.detail, *top.arguments[1:])]
        return super().step(step, top)


class _Guarded(Rewrite):
    def __init__(self, unguarded: Rewrite) -> None:
        super().__init__()
        self._unguarded, self._effects = unguarded, Effects()

    def needs_viewer(self, function: Function) -> bool:
        return Effect.LOOKS in self._effects.of(function)

    def __call__(self, function: Function) -> Function:
        """Gives a version of the function that takes the viewer first."""
        guarded = super().__call__(function)
        guarded.name = f"guarded {function.name}"
        guarded.parameters = [VIEWER, *function.parameters]
        return guarded

    def step(self, step: Step, top: Apply) -> list[Statement]:
        if top.op is Op.LOOK:
            give_up: list[Statement] = [do(step.span, Op.UNSEEN)]
            if top.detail.seen_by is None:  # no one sees what is left in a deck
                return give_up
            seen_by = get(top.detail.seen_by, *top.arguments)
            check = If(step.span, ~apply(Op.OVERLAP, seen_by, VIEWER), give_up, [])
            # So that a result which is kept can serve any seat that could have worked it out.
            fewer = apply(Op.COMMON, get(layout.LOOKED_AT_BY), seen_by)
            return [check, do(step.span, Op.SET, fewer, detail=layout.LOOKED_AT_BY)]
        if top.op is Op.CALL and self.needs_viewer(top.detail):
            return [self.calling(step, top.detail, VIEWER, *top.arguments)]
        return self._unguarded.step(step, top)
