"""What the passes share: each function is rewritten once, when it is first needed."""

from __future__ import annotations

from dataclasses import replace

from moviesdsl.engine.core.effects import CALLING
from moviesdsl.engine.core.form import Apply, Do, Each, Function, If, Set, Statement, While


class Rewrite:
    """Changes nothing but whom calls go to, until a subclass says what else."""

    def __init__(self) -> None:
        self._done: dict[Function, Function] = {}

    def __call__(self, function: Function) -> Function:
        if function not in self._done:
            self._done[function] = replace(function, make_body=lambda: self.body(function))
        return self._done[function]

    def body(self, function: Function) -> list[Statement]:
        return self.block(function.body)

    def block(self, body: list[Statement]) -> list[Statement]:
        new: list[Statement] = []
        for it in body:
            if type(it) is Set or type(it) is Do:
                new += self.step(it)
            elif type(it) is If:
                new.append(If(it.span, it.value, self.block(it.body), self.block(it.otherwise)))
            elif type(it) is Each:
                new.append(Each(it.span, it.local, it.value, self.block(it.body)))
            elif type(it) is While:
                new.append(While(it.span, it.value, self.block(it.body)))
            else:
                new.append(it)
        return new

    def step(self, step: Set | Do) -> list[Statement]:
        call = step.value
        if type(call) is Apply and call.op in CALLING:
            return [doing(step, Apply(call.op, call.arguments, call.type, self(call.detail)))]
        return [step]


def doing(step: Set | Do, action: Apply) -> Statement:
    """The same statement, with another operation."""
    return Set(step.span, step.local, action) if isinstance(step, Set) else Do(step.span, action)
