"""Writes small functions, and those called from one place, into their callers."""

from __future__ import annotations

from collections import Counter

from moviesdsl.engine.core import form
from moviesdsl.engine.core.effects import CALLING, Effects, actions_of, reachable
from moviesdsl.engine.core.form import Apply, Function, Statement, size_of
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.passes.facts import Facts
from moviesdsl.engine.passes.folding import fold
from moviesdsl.engine.passes.renaming import inlined
from moviesdsl.engine.passes.rewriting import Rewrite, Step

# In statements. Compiling takes more than twice as long for a function twice the size.
_SMALL, _LARGEST_CALLED_ONCE, _LARGEST_CALLER = 22, 80, 600
_DEEPEST = 40
_QUICKER_THAN_RECALLING = 30  # statements run


class Inline(Rewrite):
    """Each function is folded once its calls are in place, and is measured after that."""

    def __init__(self, roots: list[Function], facts: Facts) -> None:
        super().__init__()
        actions = (action for function in reachable(roots) for action in actions_of(function))
        self._calls = Counter([*roots, *(each.detail for each in actions if each.op in CALLING)])
        self._effects, self._originals = Effects(), dict[Function, Function]()
        self._facts = facts
        self._open: dict[Function, int] = {}  # each with how much it has grown

    def body(self, function: Function) -> list[Statement]:
        self._open[function] = 0
        body, result, work = fold(
            function.parameters, self.block(function.body), self._facts, self._is_idle
        )
        self._facts.results[self(function)] = result
        if work <= _QUICKER_THAN_RECALLING:
            self(function).recalled = None
        del self._open[function]
        return body

    def _is_idle(self, function: Function) -> bool:
        return not self._effects.of(self._originals[function])

    def step(self, step: Step, call: Apply) -> list[Statement]:
        if call.op not in CALLING:
            return [step]
        callee, done, caller = call.detail, self(call.detail), next(reversed(self._open))
        self._originals[done] = callee
        if call.op is not Op.CALL or callee in self._open or len(self._open) > _DEEPEST:
            return super().step(step, call)
        size = size_of(done.body)
        most = _LARGEST_CALLED_ONCE if self._calls[callee] == 1 else _SMALL
        if done.recalled or size > most or self._open[caller] + size > _LARGEST_CALLER:
            return super().step(step, call)
        self._open[caller] += size
        result = step.local if isinstance(step, form.Set) else None
        return inlined(done, call.arguments, result)
