"""Puts a stop wherever the host or the dice were."""

from __future__ import annotations

from moviesdsl.engine.core import form
from moviesdsl.engine.core.form import Apply, Statement, as_value
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import Stepping
from moviesdsl.engine.passes.rewriting import Rewrite, Step


class PutStops(Rewrite):
    def __init__(self, stepping: Stepping) -> None:
        super().__init__()
        self._stepping = stepping

    def step(self, step: Step, top: Apply) -> list[Statement]:
        stepping = self._stepping
        if top.op is Op.ASK:
            return [self.calling(step, stepping.answers[top.detail], *top.arguments[2:])]
        if top.op is Op.CHANCE and isinstance(step, form.Set):
            if top.detail.is_in_order:  # the shuffle settled it
                return [form.Set(step.span, step.local, as_value(0))]
            options = top.arguments[1]
            return [self.calling(step, stepping.chance(options.type), options)]
        if top.op is Op.PICK:
            return [self.calling(step, stepping.pick, *top.arguments)]
        if top.op is Op.LUCK:
            return [self.calling(step, stepping.count_question)]
        return super().step(step, top)
