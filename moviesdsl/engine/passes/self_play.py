"""Puts the program's own seats where the host was, so that whole games run without one."""

from __future__ import annotations

from dataclasses import replace

from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.form import Apply, Function, Local, Statement, apply, as_value, do, get
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.policy_vm import PolicyVm
from moviesdsl.engine.core.types import INT
from moviesdsl.engine.passes.rewriting import Rewrite, Step, doing


def _as_it_falls(step: Step, chance: Apply) -> list[Statement]:
    if chance.detail.is_in_order and isinstance(step, form.Set):
        return [form.Set(step.span, step.local, as_value(0))]
    luck = Local("luck", INT)
    place = Apply(Op.SCALE, [luck, chance.arguments[1].length], INT)
    return [form.Set(step.span, luck, apply(Op.THROW)), doing(step, place)]


class SeatBots(Rewrite):
    """Each seat answers by its own strategy, and the dice stand as they fall."""

    def __init__(self, strategies: set[int]) -> None:
        super().__init__()
        self._only = as_value(min(strategies)) if len(strategies) == 1 else None

    def _by_seat(self, function: Function) -> Function:
        """Fixes the strategy where all seats are alike, so that the others are folded away."""
        if self._only is None:
            return self(function)
        strategy, *others = function.parameters
        start, rest = form.Set(None, strategy, self._only), self(function)
        taken = [Local("unused", INT), *others]
        return replace(function, parameters=taken, make_body=lambda: [start, *rest.body])

    def step(self, step: Step, top: Apply) -> list[Statement]:
        if top.op is Op.ASK:
            luck, _, options, *given = top.arguments
            arguments = [get(layout.STRATEGY, given[0]), luck, options, *given]
            by_seat = self._by_seat(top.detail.answering.by_seat)
            return [doing(step, Apply(Op.CALL, arguments, top.type, by_seat))]
        if top.op is Op.CHANCE:
            return _as_it_falls(step, top)
        return super().step(step, top)


class UsePolicyVm(Rewrite):
    """Each seat answers by lines that are held in memory."""

    def __init__(self, vm: PolicyVm) -> None:
        super().__init__()
        self.vm = vm

    def step(self, step: Step, top: Apply) -> list[Statement]:
        if top.op is Op.ASK:
            luck, _, *rest = top.arguments
            return [self.calling(step, self.vm.answers[top.detail], luck, *rest)]
        if top.op is Op.CHANCE:
            ways = as_value(0) if top.detail.is_in_order else top.arguments[1].length
            return [self.calling(step, self.vm.fall, ways)]
        if top.op is Op.PICK:
            return [self.calling(step, self.vm.fall, *top.arguments)]
        if top.op is Op.CHECK_MEMORY:
            return [do(None, Op.CALL, *top.arguments, detail=self(self.vm.turn)), step]
        return super().step(step, top)
