"""Lists positions in Python, where one that is waiting is a copy of the table."""

from __future__ import annotations

import numpy as np

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.graph import Room, Routine
from moviesdsl.engine.core.types import Field, Role
from moviesdsl.engine.machine.copying import copy_position, copy_table
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.engine.machine.state import Table, too_deep

_NOMINAL_LENGTH = 64  # of a stashed position, in slots


class PythonWorkspace:
    speed = 1

    def __init__(
        self, routines: dict[Routine, Function], room: Room, root: Table, fields: list[Field]
    ) -> None:
        """`fields` are those that stopping adds to the table."""
        self.memory = np.zeros(room.end, np.int64).data.cast("B")  # untouched pages take no room
        self._routines, self._origin, self._stashed = routines, root, dict[int, Table]()
        self._added = frozenset(it.attribute for it in fields if it.role is Role.POSITION)
        self._table = copy_table(root)
        self._bare = vars(self._table) | {
            "memory": self.memory.cast("q"),
            "reals": self.memory.cast("d"),
            "restore": self._restore,
            "stash": self._stash,
            "fetch": self._fetch,
        }
        self._restore()

    def load(self, root: Table) -> None:
        self._origin = root

    def run(self, routine: Routine, *arguments: int) -> bool:
        program = self._table.program
        with explaining(program):
            try:
                program.runnable.code(self._routines[routine])(self._table, *arguments)
            except RecursionError as problem:
                raise too_deep(problem) from None
        return True

    def _restore(self) -> None:
        vars(self._table).clear()
        vars(self._table).update(self._bare)
        copy_position(self._origin, self._table, self._added.intersection(vars(self._origin)))

    def _stash(self, place: int) -> int:
        self._stashed[place] = copy_table(self._table, self._added.intersection(vars(self._table)))
        return _NOMINAL_LENGTH

    def _fetch(self, place: int) -> None:
        self._origin = self._stashed[place]
