"""Has a game note its standings between turns, where no host is there to do so."""

from __future__ import annotations

from moviesdsl.engine.core.effects import Effects
from moviesdsl.engine.core.form import Apply, Function, Statement, do
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.passes.dropping import COUNTERS, Drop
from moviesdsl.engine.passes.rewriting import Rewrite, Step


class _Uncounted(Drop):
    """A modifier that only we set off has not fired. The rest is shared, with its kept results."""

    def __init__(self) -> None:
        super().__init__(COUNTERS)
        self._effects = Effects()

    def __call__(self, function: Function) -> Function:
        is_counting = Effect.COUNTS in self._effects.of(function)
        return super().__call__(function) if is_counting else function


class Follow(Rewrite):
    def __init__(self, note: Function) -> None:
        super().__init__()
        self._note = self(_Uncounted()(note))

    def step(self, step: Step, top: Apply) -> list[Statement]:
        if top.op is Op.TURN_BEGINS:
            return [do(None, Op.CALL, detail=self._note), step]
        return super().step(step, top)
