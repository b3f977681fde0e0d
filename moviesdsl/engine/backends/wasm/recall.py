"""Keeps the results of a function that `passes/memoize.py` has marked, in a small table.

Giving a result again also charges the steps, counts the firings and uses up the heap that working
it out did, so no game can tell.
"""

from __future__ import annotations

from collections.abc import Mapping

from moviesdsl.engine.backends.wasm.addresses import SLOT, Addresses, is_in_heap, wasm_type
from moviesdsl.engine.backends.wasm.operations import global_name
from moviesdsl.engine.core.form import Function, Recalled
from moviesdsl.engine.core.types import Field, Sort

_ROW_BITS = 8
# A row's slots. The rest are arguments, and then firings.
_STAMP, _RESULT, _STEPS, _SEATS, _REST = range(5)
_AND_THEN = "(if (result i32) {} (then {}) (else (i32.const 0)))"
_MIXERS = (0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F)


def _row_bytes(recalled: Recalled) -> int:
    return SLOT * (_REST + len(recalled.parameters) + len(recalled.counters))


def table_bytes(recalled: Recalled) -> int:
    return _row_bytes(recalled) << _ROW_BITS * bool(recalled.parameters)


def recalling(
    function: Function, name: str, table: int, at: Addresses, changes: Mapping[Field, Field]
) -> str:
    """A function of this name, in front of the real one, which has `_afresh` added to it.

    `changes` has what counts the changes to each field. A result holds while those add up the same.
    """
    recalled = function.recalled
    assert recalled

    def load(slot: int, type: str = "i64") -> str:
        return f"({type}.load offset={table + SLOT * slot} (local.get $row))"

    def store(slot: int, code: str, type: str = "i64") -> str:
        return f"({type}.store offset={table + SLOT * slot} (local.get $row) {code})"

    types, gives = [wasm_type(each.type) for each in function.parameters], wasm_type(function.gives)
    given = [f"(local.get {place})" for place in range(len(types))]
    keys = [(types[place], given[place]) for place in recalled.parameters]
    mixed, stamp = "(i32.const 0)", "(global.get $era)"
    # A list is often made again with the same items, so it goes by those.
    are_lists = [function.parameters[place].type.sort is Sort.LIST for place in recalled.parameters]
    for (type, argument), is_list, mixer in zip(keys, are_lists, _MIXERS, strict=False):
        word = f"(i32.wrap_i64 {argument})" if type == "i64" else argument
        word = f"(call $hash_items {argument})" if is_list else word
        mixed = f"(i32.add {mixed} (i32.mul {word} (i32.const {mixer})))"
    for field in recalled.fields:
        stamp = f"(i64.add {stamp} (global.get {global_name(changes[field])}))"
    is_kept = f"(i64.eq {load(_STAMP)} (local.get $stamp))"
    if recalled.has_viewer:
        is_kept = f"(i32.and {is_kept} (i64.ne (i64.and {load(_SEATS)} {given[0]}) (i64.const 0)))"
    for slot, ((type, argument), is_list) in enumerate(zip(keys, are_lists, strict=True), _REST):
        is_same = (
            f"({'call $same_items' if is_list else f'{type}.eq'} {load(slot, type)} {argument})"
        )
        is_kept = (_AND_THEN if is_list else "(i32.and {} {})").format(is_kept, is_same)
    counters = {
        slot: f"(i32.const {at.counts + SLOT * counter})"
        for slot, counter in enumerate(recalled.counters, _REST + len(keys))
    }
    room = (
        f"(i32.shl (i32.load {load(_RESULT, gives)}) (i32.const {3 if function.gives.item else 0}))"
    )
    refire = (f"(i64.store {c} (i64.add (i64.load {c}) {load(s)}))" for s, c in counters.items())
    note_firings = (
        store(s, f"(i64.sub (i64.load {c}) (local.get $fired{s}))") for s, c in counters.items()
    )
    give_again = f"""(global.set $steps
          (local.tee $steps (i64.sub (local.get $steps) {load(_STEPS)})))
        (if (i64.lt_s (local.get $steps) (i64.const 0)) (then unreachable))
        {" ".join(refire)}
        {_USE_UP.format(room) if is_in_heap(function.gives) else ""}"""
    work_out = f"(local.set $result (call {name}_afresh {' '.join(given)}))"
    keep = f"""{store(_STAMP, "(local.get $stamp)")} {store(_RESULT, "(local.get $result)", gives)}
        {store(_STEPS, "(i64.sub (local.get $steps) (global.get $steps))")}
        {" ".join(store(slot, key, type) for slot, (type, key) in enumerate(keys, _REST))}
        {" ".join(note_firings)}"""
    if recalled.has_viewer:
        fewer = "(global.set $looked_at_by (i64.and {} {}))".format
        so_far = "(global.get $looked_at_by)"
        give_again += fewer(so_far, load(_SEATS))
        work_out = f"""(local.set $seats {so_far})
          (global.set $looked_at_by (i64.const -1)) {work_out}"""
        keep = f"""(if (i32.eqz (global.get $unseen)) (then {keep} {store(_SEATS, so_far)}))
          {fewer("(local.get $seats)", so_far)}"""
    return f"""(func {name} (param {" ".join(types)}) (result {gives})
      (local $row i32) (local $stamp i64) (local $result {gives}) (local $steps i64)
      (local $seats i64)
      {" ".join(f"(local $fired{slot} i64)" for slot in counters)}
      (local.set $row (i32.mul (i32.shr_u {mixed} (i32.const {32 - _ROW_BITS}))
        (i32.const {_row_bytes(recalled)})))
      (local.set $stamp {stamp}) (local.set $steps (global.get $steps))
      (if {is_kept} (then {give_again} (return {load(_RESULT, gives)})))
      {" ".join(f"(local.set $fired{s} (i64.load {c}))" for s, c in counters.items())}
      {work_out} {keep} (local.get $result))"""


# Python counts only a copy of more than 32 items towards what is held.
_USE_UP = """(if (i32.gt_u {0} (i32.const 256))
  (then (drop (call $allocate (i32.and {0} (i32.const -8))))))"""
