"""Between turns, moves what the position still holds to the other heap.

No rule is running then, so the table is the only root, and the types say where every pointer is.
"""

from __future__ import annotations

from moviesdsl.engine.backends.wasm.addresses import (
    HEAP_BYTES,
    SLOT,
    Addresses,
    is_global,
    is_in_heap,
)
from moviesdsl.engine.core.types import Sort, Type, list_of

_LEAST_GARBAGE = 384 * 1024  # so little that the heap stays in the processor's cache
# What is shared here may be many copies in Python, which stops at five million items. So a list
# counts each time that it is reached, and well before then the game is left to Python.
_MOST_REACHED, _MOST_STEPS_UNCOLLECTED = 2_000_000, 1_000_000
_REACH = f"""(global.set $reached (i32.add (global.get $reached) (i32.add (i32.const 2) (i32.shr_u
    (i32.load (select (i32.load (local.get $old)) (local.get $old)
      (i32.eq (i32.load offset=4 (local.get $old)) (i32.const -1)))) (i32.const {{}})))))
  (if (i32.gt_u (global.get $reached) (i32.const {_MOST_REACHED})) (then unreachable))"""
_SIZES = {
    Sort.LIST: "(i32.add (i32.shl (i32.load (local.get $old)) (i32.const 3)) (i32.const 8))",
    Sort.MAP: "(i32.const 16)",
    Sort.TEXT: "(i32.and (i32.add (i32.load offset=4 (local.get $old)) (i32.const 23))"
    " (i32.const -8))",
}


class Collector:
    def __init__(self, addresses: Addresses) -> None:
        self.at, self._names, self._functions = addresses, dict[Type, str](), list[str]()

    def _move(self, type: Type, holder: str, offset: int) -> str:
        if not is_in_heap(type):
            return ""
        place = f"offset={offset} (local.get ${holder})"
        return f"(i32.store {place} (call {self._mover(type)} (i32.load {place})))"

    def _inside(self, type: Type) -> str:
        if type.record:
            return " ".join(
                self._move(f.type, "new", self.at.offsets[f]) for f in type.record.fields
            )
        if type.key:
            lists = (
                self._move(list_of(type.keys), "new", 4),
                self._move(list_of(type.items), "new", 8),
            )
            return f"{' '.join(lists)} (i32.store offset=12 (local.get $new) (i32.const 0))"
        if not type.item:
            return ""
        fit = "(i32.store offset=4 (local.get $new) (i32.load (local.get $new)))"
        if not is_in_heap(type.item):
            return fit
        return f"""{fit} (local.set $old (i32.add (local.get $new) (local.get $bytes)))
          (block $done (loop $more
            (br_if $done (i32.eq (local.get $new)
              (local.tee $old (i32.sub (local.get $old) (i32.const 8)))))
            {self._move(type.item, "old", 0)} (br $more)))"""

    def _mover(self, type: Type) -> str:
        if type not in self._names:
            name = self._names[type] = f"$move_{len(self._names)}"
            record = type.record
            size = f"(i32.const {SLOT * (1 + len(record.fields))})" if record else _SIZES[type.sort]
            self._functions.append(f"""(func {name} (param $old i32) (result i32)
              (local $new i32) (local $bytes i32)
              {"" if record else _REACH.format(0 if type.item else 3)}
              (if (i32.lt_u (local.get $old) (i32.const {self.at.heap}))
                (then (return (local.get $old))))
              (if (i32.eq (i32.load offset=4 (local.get $old)) (i32.const -1))
                (then (return (i32.load (local.get $old)))))
              (local.set $new (call $allocate (local.tee $bytes {size})))
              (call $copy (local.get $new) (local.get $old) (local.get $bytes))
              (i32.store (local.get $old) (local.get $new))
              (i32.store offset=4 (local.get $old) (i32.const -1))
              {self._inside(type)} (local.get $new))""")
        return self._names[type]

    def _roots(self, sort: Sort | None) -> str:
        at, holders = self.at, self.at.holders(sort)
        fields = [field for field in at.fields if field.holder is sort and not is_global(field)]
        moves = "".join(self._move(field.type, "holder", at.offsets[field]) for field in fields)
        if not (moves and holders):
            return ""
        return f"""(local.set $holder (i32.const {holders[0]})) (loop $more {moves}
          (br_if $more (i32.le_u
            (local.tee $holder (i32.add (local.get $holder) (i32.const {at.sizes[sort]})))
            (i32.const {holders[-1]}))))"""

    def code(self) -> str:
        """Writes `$collect`, and `$use_heap`, which starts on a heap with so many bytes used."""
        at = self.at
        roots = " ".join(map(self._roots, (None, Sort.PLAYER, Sort.SPACE)))
        return f"""{" ".join(self._functions)}
        (global $collect_at (mut i32) (i32.const 0))
        (global $era (mut i64) (i64.const 0))  ;; no result that was kept outlasts its heap
        (global $reached (mut i32) (i32.const 0)) (global $work (mut i64) (i64.const 0))
        (func $use_heap (param $start i32) (param $used i32)
          (global.set $era (i64.add (global.get $era) (i64.const 1)))
          (global.set $reached (i32.const 0))
          (global.set $work (i64.const {_MOST_STEPS_UNCOLLECTED}))
          (global.set $top (i32.add (local.get $start) (local.get $used)))
          (global.set $end (i32.add (local.get $start) (i32.const {HEAP_BYTES})))
          (global.set $collect_at (i32.add (i32.add (global.get $top) (local.get $used))
            (i32.const {_LEAST_GARBAGE}))))
        (func $collect (local $holder i32) (local $start i32)
          (local.set $start (select (i32.const {at.heap}) (i32.const {at.other_heap})
            (i32.gt_u (global.get $end) (i32.const {at.other_heap}))))
          (call $use_heap (local.get $start) (i32.const 0))
          {roots}
          (call $use_heap (local.get $start) (i32.sub (global.get $top) (local.get $start))))"""
