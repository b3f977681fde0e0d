"""Playouts in Python, for where nothing quicker can be had."""

from __future__ import annotations

from copy import copy
from typing import Any

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import Memory
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.copying import Twins, copy_table
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.program import Runnable
from moviesdsl.engine.machine.state import Table


class PythonPlayouts:
    speed = 1

    def __init__(self, compiled: Runnable, entry: Function) -> None:
        self._entry = compiled.code(entry)

    def twin(self) -> PythonPlayouts:
        return copy(self)

    def load(self, start: Table, fields: dict[Field, Any]) -> None:
        self._table, self._memory = copy_table(start), [0] * Memory.SIZE
        twins = Twins(self._table)
        given = {field.attribute: twins.filled(value) for field, value in fields.items()}
        vars(self._table).update(given, memory=self._memory, saved=start)

    def run(self, *arguments: int) -> bool:
        try:
            self._entry(self._table, *arguments)
        except (Fault, RecursionError):
            return False
        return True

    def recall(self, first: int, count: int) -> list[int]:
        return self._memory[first : first + count]

    def remember(self, first: int, numbers: list[int]) -> None:
        self._memory[first : first + len(numbers)] = numbers
