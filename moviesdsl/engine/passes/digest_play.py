"""Has a game keep a digest of every answer and every outcome of chance.

Nothing else steers a game, so two with the same digest went the same way, move for move.
"""

from __future__ import annotations

from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.form import Apply, Const, Local, Statement, Value, apply, do, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import WORD, Record, Sort, list_of
from moviesdsl.engine.passes.rewriting import Rewrite, Step

_ABSENT = -1  # stands for `none`


class DigestPlay(Rewrite):
    def step(self, step: Step, top: Apply) -> list[Statement]:
        if type(step) is form.Set and top.op is Op.ASK:
            return [step, *_digest(step.local)]
        if type(step) is form.Set and top.op is Op.CHANCE:
            options = top.arguments[1]
            if _is_plain_die(options):  # most throws are of one, and its place is quicker to note
                return [step, _add(step.local)]
            outcome = Local("outcome", options.type.items)
            return [step, form.Set(None, outcome, options.item(step.local)), *_digest(outcome)]
        return super().step(step, top)


def _is_plain_die(options: Value) -> bool:
    """Whether these are known faces, of which no two are alike."""
    if type(options) is not Const or options.type != list_of(WORD):
        return False
    return len(set(map(id, options.value))) == len(options.value)


def _add(number: Value | int) -> Statement:
    return do(None, Op.DIGEST, number)


def _digest(value: Value, within: tuple[Record, ...] = ()) -> list[Statement]:
    """Adds a value part by part, so that two copies of a card count as the same draw."""
    sort, record = value.type.sort, value.type.record
    if sort is Sort.INT:
        return [_add(value)]
    if sort is Sort.BOOL:
        return [_add(select(value, 1, 0))]
    if sort is Sort.TEXT:
        return [_add(apply(Op.TEXT_HASH, value))]
    if sort is Sort.LIST:
        item = Local("item", value.type.items)
        each = _digest(item, within)
        length = _add(value.length)
        return [length, form.Each(None, item, value, each)] if each else [length]
    if sort is Sort.MAP:
        return _digest(value.keys(), within) + _digest(value.values(), within)
    if sort in layout.IDENTITIES and not record:
        parts = _digest(get(layout.IDENTITIES[sort], value))
    elif record and record not in within:  # one that holds its own kind has no last part
        inside = (_digest(get(field, value), (*within, record)) for field in record.fields)
        parts = [_add(0), *(statement for each in inside for statement in each)]
    else:
        return []
    return [form.If(None, value.same(None), [_add(_ABSENT)], parts)]
