"""Puts a stop wherever the host or the dice were, and lets the seats overhear the rules."""

from __future__ import annotations

from moviesdsl.engine.core import form
from moviesdsl.engine.core.form import Apply, Problem, Statement, blank, do
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import ACTION, DONE, HAS_TOUCHED, OWN_LUCK, Stepping, Use
from moviesdsl.engine.passes.rewriting import Rewrite, Step
from moviesdsl.engine.passes.self_play import SeatBots

_NO_ACTIONS = Problem("This program is only for imagined games, and offers no actions.", "")


def _touch() -> Statement:
    return do(None, Op.SET, True, detail=HAS_TOUCHED)


class PutStops(Rewrite):
    def __init__(self, stepping: Stepping, use: Use) -> None:
        super().__init__()
        self._use, self._result, has_actions = use, stepping.result, use is Use.AGENTS
        self._hooks = hooks = stepping.hooks
        self._is_watched = stepping.has_hidden if has_actions else stepping.is_watched
        self._never = [hooks.is_in_tree if use is Use.NETWORK else hooks.is_thinking]
        self._never += [hooks.is_imagined] if has_actions else []
        if has_actions and not stepping.has_hidden:
            self._never += [hooks.is_rerunning, hooks.is_watching]
        self._hidden = [it for field in stepping.hidden for it in (field, field.top) if it]
        self._viewers = {field.seen_by for field in self._hidden}

    def block(self, body: list[Statement]) -> list[Statement]:
        kept: list[Statement] = []
        for it in body:
            kept += it.otherwise if type(it) is form.If and it.value in self._never else [it]
        return super().block(kept)

    def step(self, step: Step, top: Apply) -> list[Statement]:
        hooks, op, given = self._hooks, top.op, top.arguments
        if op is Op.CALL and top.detail in hooks.weighing and self._use is Use.NETWORK:
            # No game takes this way, but it is the one by which `Relevance` finds the stop.
            return [self.calling(step, hooks.weighing[top.detail], *given)]
        if op is Op.CALL and top.detail in hooks.only_for_agents and self._use is Use.SEARCH:
            return [
                do(None, Op.FAIL, detail=_NO_ACTIONS),
                *(
                    [form.Set(None, step.local, blank(top.type))]
                    if isinstance(step, form.Set)
                    else []
                ),
            ]
        if (
            op is Op.CALL and self._result and top.detail is self._result
        ):  # it never stops, even for its dice
            return [self.calling(step, SeatBots(set())(self._result))]
        if op is Op.ASK:
            return [self.calling(step, hooks.ask[top.detail], *given[1:])]
        if op is Op.FORCED:
            return [self.calling(step, hooks.forced[top.detail], *given)]
        if op is Op.CHANCE:
            return [self.calling(step, hooks.chance(top.detail, given[1].type), given[1])]
        if op is Op.PICK or op is Op.CLOCK:
            return [self.calling(step, hooks.pick if op is Op.PICK else hooks.clock, *given)]
        if op is Op.LUCK and top.detail is not OWN_LUCK:
            return [self.calling(step, hooks.count_question)]
        if op is Op.TURN_BEGINS:
            return [self.calling(step, hooks.pause)]
        if op is Op.CHECK_MEMORY:
            return [do(None, Op.CALL, *given, detail=self(hooks.spend)), step]
        heard = hooks.ears.hearing(top)
        if heard and op is not Op.SET and self._is_watched:
            return [self._if_watching(self.calling(step, *heard))]
        if heard and top.detail in self._viewers:
            return [_touch(), self._if_watching(self.calling(step, *heard)), step]
        if op is Op.LOOK or (op is Op.SET and top.detail in self._hidden):
            return [_touch(), step]
        return super().step(step, top)

    def _if_watching(self, step: Statement) -> Statement:
        return form.If(
            None, self._hooks.is_watching, [do(None, Op.SET, DONE, detail=ACTION), step], []
        )
