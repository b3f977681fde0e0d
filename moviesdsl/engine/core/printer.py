"""The core form as text, for snapshots."""

from __future__ import annotations

import json
from collections import Counter

from moviesdsl.engine.core.form import (
    Apply,
    Break,
    Const,
    Do,
    Each,
    Function,
    If,
    Inlined,
    Leave,
    Local,
    Problem,
    Return,
    Set,
    Statement,
    Value,
    While,
)
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import NONE, CardConstant

_SIGNS = {
    Op.ADD: "+",
    Op.SUBTRACT: "-",
    Op.MULTIPLY: "*",
    Op.DIVIDE: "//",
    Op.MODULO: "%",
    Op.LESS: "<",
    Op.AT_MOST: "<=",
    Op.SAME: "is",
    Op.AND: "and",
    Op.OR: "or",
}


def printed(function: Function) -> str:
    printer = _Printer()
    takes = ", ".join(f"{printer.value(each)}: {each.type}" for each in function.parameters)
    gives = f" -> {function.gives}" if function.gives != NONE else ""
    return "\n".join([f"{function.name}({takes}){gives}:", *printer.block(function.body)]) + "\n"


def _constant(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_constant, value))}]"
    if isinstance(value, CardConstant):
        return f"{value.record.name}#{value.place}"
    return str(getattr(value, "name", None) or json.dumps(value, ensure_ascii=False))


class _Printer:
    def __init__(self) -> None:
        self._names: dict[Local, str] = {}
        self._blocks: dict[Inlined, int] = {}
        self._taken = Counter[str]()

    def block(self, body: list[Statement]) -> list[str]:
        return [f"    {line}" for statement in body for line in self.statement(statement)]

    def statement(self, it: Statement) -> list[str]:
        match it:
            case Set():
                return [f"{self.value(it.local)} = {self.value(it.value)}"]
            case Do():
                return [self.value(it.value)]
            case If():
                otherwise = ["else:", *self.block(it.otherwise)] if it.otherwise else []
                return [f"if {self.value(it.value)}:", *self.block(it.body), *otherwise]
            case Each():
                heading = f"for {self.value(it.local)} in {self.value(it.value)}:"
                return [heading, *self.block(it.body)]
            case While():
                return [f"while {self.value(it.value)}:", *self.block(it.body)]
            case Inlined():
                return [
                    f"block {self._blocks.setdefault(it, len(self._blocks))}:",
                    *self.block(it.body),
                ]
            case Leave():
                return [f"leave block {self._blocks[it.inlined]}"]
            case Break():
                return ["break"]
            case Return():
                return [f"return {self.value(it.value)}" if it.value else "return"]

    def value(self, value: Value, is_operand: bool = False) -> str:
        if isinstance(value, Const):
            return _constant(value.value)
        if isinstance(value, Local):
            if value not in self._names:
                times = self._taken[value.name]
                self._names[value] = f"{value.name}{times or ''}"
                self._taken[value.name] += 1
            return self._names[value]
        assert isinstance(value, Apply)
        op, detail = value.op, value.detail
        arguments = [self.value(each, op in _SIGNS) for each in value.arguments]
        if op in _SIGNS:
            joined = f" {_SIGNS[op]} ".join(arguments)
            return f"({joined})" if is_operand else joined
        if op in (Op.GET, Op.SET):
            place = (
                f"{arguments[0] if detail.holder else 'table'}.{detail.name or detail.attribute}"
            )
            return place if op is Op.GET else f"{place} = {arguments[-1]}"
        if op is Op.CALL:
            return f"<{detail.name}>({', '.join(arguments)})"
        named = _constant(detail.message) if isinstance(detail, Problem) else ""
        named = named or getattr(detail, "name", "")
        return f"{op.name.lower()}({', '.join([*filter(None, [named]), *arguments])})"
