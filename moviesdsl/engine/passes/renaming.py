"""Copies statements with locals of their own, to inline a function or to unroll a loop."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Container

from moviesdsl.engine.core import form
from moviesdsl.engine.core.form import Apply, Function, Local, Statement, Value


class _Copy(ABC):
    def __init__(self) -> None:
        self.whole, self.is_left_early = form.Inlined(None, []), False
        self._locals: dict[Value, Local] = {}
        self._blocks: dict[form.Inlined, form.Inlined] = {}

    def enclosed(self, body: list[Statement]) -> list[Statement]:
        self.whole.body = body
        return [self.whole] if self.is_left_early else body

    def leaving(self) -> Statement:
        self.is_left_early = True
        return form.Leave(None, self.whole)

    def local(self, local: Local) -> Local:
        if local not in self._locals:
            self._locals[local] = Local(local.name, local.type)
        return self._locals[local]

    def value(self, value: Value) -> Value:
        if type(value) is Apply:
            return self._apply(value)
        return self.local(value) if type(value) is Local else value

    def _apply(self, value: Apply) -> Apply:
        return Apply(value.op, [*map(self.value, value.arguments)], value.type, value.detail)

    @abstractmethod
    def exit(self, it: form.Return | form.Break, is_last: bool, loops: int) -> list[Statement]:
        """Gives what takes its place. `loops` is how many of the copy's own are around it."""

    def block(self, body: list[Statement], is_last: bool, loops: int = 0) -> list[Statement]:
        new: list[Statement] = []
        for it in body:
            ends = is_last and it is body[-1]
            if type(it) is form.Set:
                new.append(form.Set(None, self.local(it.local), self.value(it.value)))
            elif type(it) is form.Do:
                new.append(form.Do(None, self._apply(it.value)))
            elif type(it) is form.If:
                ways = self.block(it.body, ends, loops), self.block(it.otherwise, ends, loops)
                new.append(form.If(None, self.value(it.value), *ways))
            elif type(it) is form.Each:
                item, items = self.local(it.local), self.value(it.value)
                new.append(form.Each(None, item, items, self.block(it.body, False, loops + 1)))
            elif type(it) is form.While:
                test = self.value(it.value)
                new.append(form.While(None, test, self.block(it.body, False, loops + 1)))
            elif type(it) is form.Inlined:
                new.append(block := self._blocks.setdefault(it, form.Inlined(None, [])))
                block.body = self.block(it.body, False, loops)
            elif type(it) is form.Leave:
                new.append(form.Leave(None, self._blocks.get(it.inlined, it.inlined)))
            else:
                assert isinstance(it, form.Return | form.Break)
                new += self.exit(it, ends, loops)
        return new


class _Call(_Copy):
    def __init__(self, result: Local | None) -> None:
        super().__init__()
        self._result = result

    def exit(self, it: form.Return | form.Break, is_last: bool, loops: int) -> list[Statement]:
        if type(it) is form.Break:
            return [form.Break(None)]
        new: list[Statement] = []
        if self._result and it.value:
            new.append(form.Set(None, self._result, self.value(it.value)))
        return new if is_last else [*new, self.leaving()]


def inlined(function: Function, given: list[Value], result: Local | None) -> list[Statement]:
    copy, taken = _Call(result), zip(function.parameters, given, strict=True)
    start: list[Statement] = [form.Set(None, copy.local(each), value) for each, value in taken]
    return start + copy.enclosed(copy.block(function.body, is_last=True))


class _Passes(_Copy):
    def __init__(self, own: Container[Value]) -> None:
        super().__init__()
        self._own = own

    def one(self, loop: form.Each, item: Value) -> list[Statement]:
        self._locals, self._blocks = {}, {}
        return [form.Set(None, self.local(loop.local), item), *self.block(loop.body, False)]

    def local(self, local: Local) -> Local:
        return super().local(local) if local in self._own else local

    def exit(self, it: form.Return | form.Break, is_last: bool, loops: int) -> list[Statement]:
        if type(it) is form.Break:
            return [form.Break(None) if loops else self.leaving()]
        return [form.Return(None, it.value and self.value(it.value))]


def unrolled(loop: form.Each, items: list[Value], own: Container[Value]) -> list[Statement]:
    """Writes its body out for each item. Each pass has its `own` locals, and shares the rest."""
    copy = _Passes(own)
    return copy.enclosed([statement for item in items for statement in copy.one(loop, item)])
