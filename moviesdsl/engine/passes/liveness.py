"""Finds the locals whose values may yet be read."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from moviesdsl.engine.core import form
from moviesdsl.engine.core.form import Const, Local, Statement, Value, parts_of
from moviesdsl.engine.core.operations import Op

Live = frozenset[Local]
_NONE: Live = frozenset()


def locals_in(*values: Value | None) -> list[Local]:
    return [part for value in values for part in parts_of(value) if type(part) is Local]


class Liveness:
    def __init__(
        self,
        body: list[Statement],
        reads: Callable[[Statement], Iterable[Local]] = lambda it: locals_in(it.value),
    ) -> None:
        self._reads = reads
        self.across: dict[Statement, Live] = {}  # for each step, all but the one that it sets
        self.at_start = self._block(body, _NONE, _NONE, is_final=True)

    def _block(self, body: list[Statement], live: Live, at_break: Live, is_final: bool) -> Live:
        for it in reversed(body):
            if type(it) is form.Set or type(it) is form.Do:
                if type(it) is form.Set:
                    live -= {it.local}
                elif type(it) is form.Do and it.value.op is Op.FAIL:
                    live = _NONE
                if is_final:
                    self.across[it] = live
            elif type(it) is form.If:
                one, other = (
                    self._block(way, live, at_break, is_final) for way in (it.body, it.otherwise)
                )
                live = one | other
            elif type(it) is form.Each or type(it) is form.While:
                live = self._loop(it, live, is_final)
            else:
                live = at_break if type(it) is form.Break else _NONE
            live = live.union(self._reads(it))
        return live

    def _loop(self, loop: form.Each | form.While, after: Live, is_final: bool) -> Live:
        """A second pass finds nothing new at its head, so only one that is to be noted is made."""
        if isinstance(loop, form.Each):
            head, its_own = after, {loop.local}
        else:
            is_endless = isinstance(loop.value, Const) and loop.value.value
            head, its_own = (_NONE if is_endless else after).union(self._reads(loop)), set()
        head |= self._block(loop.body, head, after, is_final=False) - its_own
        if is_final:
            self._block(loop.body, head, after, is_final=True)
        return head
