"""What a function can do, by itself or through anything that it calls."""

from __future__ import annotations

from collections.abc import Iterable

from moviesdsl.engine.core.form import Apply, Each, Function, While, parts_of, statements_in
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import Field, Role

CALLING = (Op.CALL, Op.CALL_AS, Op.ATTEMPT)
_LOOPING = (Op.HAS_ITEM, Op.RANGE)


def actions_of(function: Function) -> list[Apply]:
    """The operations at the top of its statements, which are all that can have an effect."""
    tops = (statement.value for statement in statements_in(function.body))
    return [top for top in tops if type(top) is Apply and top.op.effect is not Effect.NONE]


def reachable(roots: Iterable[Function]) -> list[Function]:
    found = list(dict.fromkeys(roots))
    known = set(found)
    for function in found:
        for action in actions_of(function):
            if action.op in CALLING and action.detail not in known:
                known.add(action.detail)
                found.append(action.detail)
    return found


def has_loop(function: Function) -> bool:
    every = [*statements_in(function.body)]
    parts = (part for it in every for part in parts_of(it.value) if type(part) is Apply)
    return any(type(it) in (Each, While) for it in every) or any(it.op in _LOOPING for it in parts)


def fields_read(function: Function) -> set[Field]:
    return {
        part.detail
        for each in reachable([function])
        for statement in statements_in(each.body)
        for part in parts_of(statement.value)
        if type(part) is Apply and part.op is Op.GET
    }


def fields_set(roots: Iterable[Function]) -> set[Field]:
    actions = (action for function in reachable(roots) for action in actions_of(function))
    return {action.detail for action in actions if action.op is Op.SET}


_STOPPED_BY = {Op.CALL: Effect.NONE, Op.CALL_AS: Effect.LOOKS, Op.ATTEMPT: Effect.UNSEEN}


class Effects:
    def __init__(self) -> None:
        self._known: dict[Function, Effect] = {}

    def of(self, function: Function) -> Effect:
        """Gives a function's effects, as its caller sees them."""
        if function not in self._known:
            self._survey(function)
        return self._known[function]

    def _survey(self, root: Function) -> None:
        found, calls = {root: Effect.NONE}, list[tuple[Function, Apply]]()
        waiting = [root]
        for function in waiting:
            own = set()
            for action in actions_of(function):
                if action.op in CALLING:
                    calls.append((function, action))
                    if action.detail not in found and action.detail not in self._known:
                        found[action.detail] = Effect.NONE
                        waiting.append(action.detail)
                elif not (action.op is Op.SET and action.detail.role is Role.SCRATCH):
                    own.add(action.op.effect)
            for effect in own - {Effect.FILLS}:
                found[function] |= effect
        has_changed = True
        while has_changed:  # functions may call one another in a circle
            has_changed = False
            for caller, call in reversed(calls):
                inner = found[call.detail] if call.detail in found else self._known[call.detail]
                if (whole := found[caller] | (inner & ~_STOPPED_BY[call.op])) != found[caller]:
                    found[caller], has_changed = whole, True
        self._known |= found
