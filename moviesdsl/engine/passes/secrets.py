"""Gives the functions that a seat runs, if they read secrets, a viewer and a way to give up."""

from __future__ import annotations

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.effects import Effects
from moviesdsl.engine.core.form import Apply, Do, Function, If, Local, Set, Statement, apply, get
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import NONE, SEATS
from moviesdsl.engine.passes.rewriting import Rewrite, doing

VIEWER = Local("viewer", SEATS)


class Secrets(Rewrite):
    """The rules themselves may read anything: for them a look is at most noted as a source."""

    def __init__(self, notes_sources: bool) -> None:
        super().__init__()
        self.notes_sources, self.guarded = notes_sources, _Guarded(self)

    def step(self, step: Set | Do) -> list[Statement]:
        top = step.value
        if type(top) is Apply and top.op is Op.LOOK:
            source = apply(Op.SOURCE, *top.arguments, detail=top.detail)
            more = apply(Op.MERGE_SOURCES, get(layout.READS), source)
            noting = Do(step.span, Apply(Op.SET, [more], NONE, layout.READS))
            return [noting] if self.notes_sources else []
        if type(top) is Apply and top.op is Op.CALL_AS:
            if self.guarded.needs_viewer(top.detail):
                attempt = Apply(Op.ATTEMPT, top.arguments, top.type, self.guarded(top.detail))
                return [doing(step, attempt)]
            return [doing(step, Apply(Op.CALL, top.arguments[1:], top.type, self(top.detail)))]
        return super().step(step)


class _Guarded(Rewrite):
    def __init__(self, unguarded: Rewrite) -> None:
        super().__init__()
        self._unguarded, self._effects = unguarded, Effects()

    def needs_viewer(self, function: Function) -> bool:
        return Effect.LOOKS in self._effects.of(function)

    def __call__(self, function: Function) -> Function:
        """It takes the viewer first."""
        guarded = super().__call__(function)
        guarded.name, guarded.parameters = (
            f"guarded {function.name}",
            [VIEWER, *function.parameters],
        )
        return guarded

    def step(self, step: Set | Do) -> list[Statement]:
        top = step.value
        if type(top) is Apply and top.op is Op.LOOK:
            give_up: list[Statement] = [Do(step.span, Apply(Op.UNSEEN, [], NONE))]
            if top.detail.seen_by is None:  # no one sees what is left in a deck
                return give_up
            seen_by = get(top.detail.seen_by, *top.arguments)
            check = If(step.span, ~apply(Op.OVERLAP, seen_by, VIEWER), give_up, [])
            # So that a result which is kept can serve any seat that could have worked it out.
            fewer = apply(Op.COMMON, get(layout.LOOKED_AT_BY), seen_by)
            return [check, Do(step.span, Apply(Op.SET, [fewer], NONE, layout.LOOKED_AT_BY))]
        if type(top) is Apply and top.op is Op.CALL and self.needs_viewer(top.detail):
            arguments = [VIEWER, *top.arguments]
            return [doing(step, Apply(Op.CALL, arguments, top.type, self(top.detail)))]
        return self._unguarded.step(step)
