"""How many steps each loop and each call costs, and which calls must count their depth.

A function pays for neither unless it needs to.
"""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.engine.lower.hooks import Callee, Hooks
from moviesdsl.language.checker import typed as t

# Work is measured in nodes of the tree. A loop's every pass costs a step, or more if it is long.
_NODES_PER_STEP = 256
_MOST_UNCHARGED = 4 * _NODES_PER_STEP
_NODES_OF_A_COUNTER = 3


class Charges:
    def __init__(self, hooks: Hooks) -> None:
        self.hooks, self._entries = hooks, set(hooks.entries)
        self.recursive: set[Callee] = set()
        self._weights: dict[Callee, int] = {}
        self._heights: dict[Callee, int] = {}
        self._path: dict[Callee, None] = {}
        for entry in hooks.entries:
            self._visit(entry)
        if max(self._heights.values(), default=0) > limits.NESTED_CALLS:
            self.recursive.update(self._entries)

    def on_entry(self, function: Callee) -> int:
        self._visit(function)
        weight = self._weights[function]
        is_charged = weight > _MOST_UNCHARGED or function in self.recursive
        return 1 + weight // _NODES_PER_STEP if is_charged else 0

    def per_pass(self, *body: t.Part) -> int:
        return 1 + self._weight(list(t.walk(*body))) // _NODES_PER_STEP

    def _weight(self, parts: list[t.Part]) -> int:
        callees = [self.hooks.callee(part.target) for part in parts if isinstance(part, t.Call)]
        uncharged = [c for c in callees if c not in self._path and not self.on_entry(c)]
        counters = sum(isinstance(part, t.Op) and part.name == "fire" for part in parts)
        own = len(parts) - counters * _NODES_OF_A_COUNTER
        return own + sum(self._weights[callee] for callee in uncharged)

    def _visit(self, function: Callee) -> None:
        if function in self._weights:
            return
        if function in self._path:
            path = list(self._path)
            self.recursive.update(self._entries.intersection(path[path.index(function) :]))
            return
        self._path[function] = None
        parts, height = list(t.walk(*function.parts)), 0
        for part in parts:
            if isinstance(part, t.Call):
                callee = self.hooks.callee(part.target)
                self._visit(callee)
                height = max(height, self._heights.get(callee, 0))
        self._weights[function] = self._weight(parts)
        self._heights[function] = height + (function in self._entries)
        del self._path[function]
