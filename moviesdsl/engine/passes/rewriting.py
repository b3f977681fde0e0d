"""What the passes share: each function is rewritten once, when it is first needed."""

from __future__ import annotations

from dataclasses import replace

from moviesdsl.engine.core.effects import CALLING
from moviesdsl.engine.core.form import Apply, Do, Each, Function, If, Set, Statement, Value, While
from moviesdsl.engine.core.operations import Op

Step = Set | Do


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
            if (type(it) is Set or type(it) is Do) and type(it.value) is Apply:
                new += self.step(it, it.value)
            elif type(it) is If:
                new.append(If(it.span, it.value, self.block(it.body), self.block(it.otherwise)))
            elif type(it) is Each:
                new.append(Each(it.span, it.local, it.value, self.block(it.body)))
            elif type(it) is While:
                new.append(While(it.span, it.value, self.block(it.body)))
            else:
                new.append(it)
        return new

    def step(self, step: Step, top: Apply) -> list[Statement]:
        """Gives what takes the place of a statement that has this operation at its top."""
        if top.op in CALLING:
            return [doing(step, Apply(top.op, top.arguments, top.type, self(top.detail)))]
        return [step]

    def calling(self, step: Step, function: Function, *arguments: Value) -> Statement:
        """Gives the same statement, calling this function, rewritten, in place of its operation."""
        return doing(step, Apply(Op.CALL, [*arguments], step.value.type, self(function)))


def doing(step: Step, action: Apply) -> Statement:
    """Gives the same statement, with another operation."""
    return Set(step.span, step.local, action) if isinstance(step, Set) else Do(step.span, action)
