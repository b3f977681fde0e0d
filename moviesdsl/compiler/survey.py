"""What each function can lead to: secrets, recursion, and work that must be charged as steps.

A function pays for none of these unless it needs to.
"""

from __future__ import annotations

from moviesdsl import limits
from moviesdsl.checker import typed as t
from moviesdsl.compiler.weaving import Weaver

# Work is measured in nodes of the tree. A loop's every pass costs a step, or more if it is long.
NODES_PER_STEP = 256
_MOST_UNCHARGED = 4 * NODES_PER_STEP


class Survey:
    def __init__(self, weaver: Weaver, routines: list[t.Routine]) -> None:
        self.weaver = weaver
        # Unwatched, questions are not counted: each costs enough steps to reach that limit as soon.
        self._question = (
            weaver.is_counting * NODES_PER_STEP * limits.STEPS_PER_TURN // limits.QUESTIONS_PER_TURN
        )
        self.recursive: set[t.Function] = set()
        self._circling: set[t.Function] = set()
        self._weights: dict[t.Function, int] = {}
        self._heights: dict[t.Function, int] = {}
        self._callers: dict[t.Function, list[t.Function]] = {}
        self._secretive: set[t.Function] = set()
        self._path: dict[t.Function, None] = {}
        entries = [weaver.function(routine) for routine in routines]
        for entry in entries:
            self._visit(entry)
        if max(self._heights.values(), default=0) > limits.NESTED_CALLS:
            self.recursive.update(entries)

    def reads_secrets(self, function: t.Function) -> bool:
        self._visit(function)
        return function in self._secretive

    def is_in_a_circle(self, function: t.Function) -> bool:
        self._visit(function)
        return function in self._circling or function in self.recursive

    def entry_charge(self, function: t.Function) -> int:
        self._visit(function)
        weight = self._weights[function]
        is_charged = weight > _MOST_UNCHARGED + 32 * self._question or function in self.recursive
        return 1 + weight // NODES_PER_STEP if is_charged else 0

    def pass_charge(self, *body: t.Part) -> int:
        return 1 + self._weight(list(t.walk(*body))) // NODES_PER_STEP

    def _weight(self, parts: list[t.Part]) -> int:
        callees = [self.weaver.function(part.target) for part in parts if isinstance(part, t.Call)]
        uncharged = [c for c in callees if c not in self._path and not self.entry_charge(c)]
        questions = self._question * sum(isinstance(part, t.Ask) for part in parts)
        return len(parts) + questions + sum(self._weights[callee] for callee in uncharged)

    def _visit(self, function: t.Function) -> None:
        if function in self._weights:
            return
        if function in self._path:
            path = list(self._path)
            self._circling.update(path[path.index(function) :])
            self.recursive.update(
                f for f in path[path.index(function) :] if f in self.weaver.entries
            )
            return
        self._path[function] = None
        parts, height = list(t.walk(*function.body)), 0
        for part in parts:
            if isinstance(part, t.Call):
                callee = self.weaver.function(part.target)
                self._callers.setdefault(callee, []).append(function)
                self._visit(callee)
                height = max(height, self._heights.get(callee, 0))
                if callee in self._secretive:
                    self._mark_secretive(function)
            elif _may_show_a_secret(part):
                self._mark_secretive(function)
        self._weights[function] = self._weight(parts)
        self._heights[function] = height + (function in self.weaver.entries)
        del self._path[function]

    def _mark_secretive(self, function: t.Function) -> None:
        if function not in self._secretive:
            self._secretive.add(function)
            for caller in self._callers.get(function, []):
                self._mark_secretive(caller)


def is_hidden(field: t.Field) -> bool:
    """What is left in a deck would give away what has been dealt face down."""
    return field.is_secret or field.cards is not None


def _may_show_a_secret(part: t.Part) -> bool:
    if isinstance(part, t.Op) and part.name == "text":  # through a record's `shown as`
        return any(piece.kind.item or piece.kind.family == "record" for piece in part.arguments)
    return isinstance(part, t.Read) and is_hidden(part.field)
