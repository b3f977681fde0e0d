"""Lets a game that a host is running wait for it, and go on later from that very place."""

from __future__ import annotations

from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.form import TRUE, Apply, Function, Local, Statement, do, get
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import IS_REFUSED, IS_RESUMING, IS_SUSPENDED
from moviesdsl.engine.core.types import INT, NONE
from moviesdsl.engine.passes.resumable import CountLoops, Resumable
from moviesdsl.engine.passes.rewriting import Rewrite, Step, doing

_MAY_WAIT = (Op.ASK, Op.CHANCE, Op.WAIT, Op.TURNING_UP)


def suspendable(set_up: Function, play_turns: Function) -> Function:
    """Gives a function that takes the last turn, and plays on from wherever the table is."""
    last_turn = Local("last_turn", INT)
    body: list[Statement] = [
        form.If(None, ~get(layout.IS_SET_UP), [do(None, Op.CALL, detail=set_up)], []),
        form.If(
            None,
            get(layout.ENDING).length.same(0),
            [do(None, Op.CALL, last_turn, detail=play_turns)],
            [],
        ),
    ]
    waiting: list[Statement] = [
        do(None, Op.SET, ~get(IS_RESUMING), detail=IS_SUSPENDED),
        do(None, Op.SET, False, detail=IS_RESUMING),
    ]
    wait = Function("wait", [], NONE, lambda: waiting)
    play = _AskAgain(wait)(Function("play", [last_turn], NONE, lambda: body))
    counting = CountLoops(play, wait)
    return Resumable(counting(play), counting(wait), lambda _: {})(counting(play))


class _AskAgain(Rewrite):
    """Where the host has nothing to give yet, the game waits, and then turns to it again."""

    def __init__(self, wait: Function) -> None:
        super().__init__()
        self._wait = wait

    def step(self, step: Step, top: Apply) -> list[Statement]:
        if top.op not in _MAY_WAIT:
            return super().step(step, top)
        taken, given = [Local("given", it.type) for it in top.arguments], Local("given", top.type)
        asking = Apply(top.op, [*taken], top.type, top.detail)
        has_result = isinstance(step, form.Set)
        loop: list[Statement] = [
            form.Set(None, given, asking) if has_result else form.Do(None, asking),
            form.If(None, ~get(IS_REFUSED), [form.Return(None, given if has_result else None)], []),
            do(None, Op.CALL, detail=self._wait),
        ]
        gives = top.type if has_result else NONE
        function = Function(
            top.op.name.lower(), taken, gives, lambda: [form.While(None, TRUE, loop)]
        )
        return [doing(step, Apply(Op.CALL, top.arguments, gives, function))]
