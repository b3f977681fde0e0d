"""Writes small functions, and those called from one place, into their callers."""

from __future__ import annotations

from collections import Counter

from moviesdsl.engine.core import form
from moviesdsl.engine.core.effects import CALLING, Effects, actions_of, reachable
from moviesdsl.engine.core.form import Apply, Function, Local, Statement, Value, statements_in
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.passes.folding import fold
from moviesdsl.engine.passes.rewriting import Rewrite, Step

# In statements. Compiling takes more than twice as long for a function twice the size.
_SMALL, _LARGEST_CALLED_ONCE, _LARGEST_CALLER = 22, 80, 600
_DEEPEST = 40


class Inline(Rewrite):
    """Each function is folded once its calls are in place, and is measured after that."""

    def __init__(self, roots: list[Function]) -> None:
        super().__init__()
        actions = (action for function in reachable(roots) for action in actions_of(function))
        self._calls = Counter([*roots, *(each.detail for each in actions if each.op in CALLING)])
        self._effects, self._originals = Effects(), dict[Function, Function]()
        self._sizes: dict[Function, int] = {}
        self._open: dict[Function, int] = {}  # each with how much it has grown

    def body(self, function: Function) -> list[Statement]:
        self._open[function] = 0
        body = fold(function.parameters, self.block(function.body), self._is_idle)
        del self._open[function]
        self._sizes[function] = sum(1 for _ in statements_in(body))
        return body

    def _is_idle(self, function: Function) -> bool:
        return not self._effects.of(self._originals[function])

    def step(self, step: Step, call: Apply) -> list[Statement]:
        if call.op not in CALLING:
            return [step]
        callee, done, caller = call.detail, self(call.detail), next(reversed(self._open))
        self._originals[done] = callee
        is_plain = call.op is Op.CALL and not callee.recalled
        if not is_plain or callee in self._open or len(self._open) > _DEEPEST:
            return super().step(step, call)
        body, size = done.body, self._sizes[callee]
        most = _LARGEST_CALLED_ONCE if self._calls[callee] == 1 else _SMALL
        if size > most or self._open[caller] + size > _LARGEST_CALLER:
            return super().step(step, call)
        self._open[caller] += size
        result = step.local if isinstance(step, form.Set) else None
        return _Copy(result).of(done, body, call.arguments)


class _Copy:
    def __init__(self, result: Local | None) -> None:
        self.result, self.whole, self._is_left_early = result, form.Inlined(None, []), False
        self._locals: dict[Value, Local] = {}
        self._blocks: dict[form.Inlined, form.Inlined] = {}

    def of(self, function: Function, body: list[Statement], given: list[Value]) -> list[Statement]:
        taken = zip(function.parameters, given, strict=True)
        start: list[Statement] = [form.Set(None, self._local(each), value) for each, value in taken]
        self.whole.body = self._block(body, is_last=True)
        return start + ([self.whole] if self._is_left_early else self.whole.body)

    def _local(self, local: Value) -> Local:
        if local not in self._locals:
            assert isinstance(local, Local)
            self._locals[local] = Local(local.name, local.type)
        return self._locals[local]

    def _value(self, value: Value) -> Value:
        if type(value) is Apply:
            return self._apply(value)
        return self._local(value) if type(value) is Local else value

    def _apply(self, value: Apply) -> Apply:
        return Apply(value.op, [*map(self._value, value.arguments)], value.type, value.detail)

    def _block(self, body: list[Statement], is_last: bool = False) -> list[Statement]:
        new: list[Statement] = []
        for it in body:
            ends = is_last and it is body[-1]
            if type(it) is form.Set:
                new.append(form.Set(None, self._local(it.local), self._value(it.value)))
            elif type(it) is form.Do:
                new.append(form.Do(None, self._apply(it.value)))
            elif type(it) is form.If:
                ways = self._block(it.body, ends), self._block(it.otherwise, ends)
                new.append(form.If(None, self._value(it.value), *ways))
            elif type(it) is form.Each:
                item, items = self._local(it.local), self._value(it.value)
                new.append(form.Each(None, item, items, self._block(it.body)))
            elif type(it) is form.While:
                new.append(form.While(None, self._value(it.value), self._block(it.body)))
            elif type(it) is form.Inlined:
                new.append(block := self._blocks.setdefault(it, form.Inlined(None, [])))
                block.body = self._block(it.body)
            elif type(it) is form.Leave:
                new.append(form.Leave(None, self._blocks[it.inlined]))
            elif type(it) is form.Return:
                if self.result and it.value:
                    new.append(form.Set(None, self.result, self._value(it.value)))
                if not ends:
                    self._is_left_early = True
                    new.append(form.Leave(None, self.whole))
            else:
                new.append(form.Break(None))
        return new
