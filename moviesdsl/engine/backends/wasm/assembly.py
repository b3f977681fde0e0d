"""Puts a program's functions together with the runtime, as one module of WebAssembly text."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.engine.backends.wasm import recall
from moviesdsl.engine.backends.wasm.addresses import (
    MEMORY,
    MOST_SEATS,
    SLOT,
    Addresses,
    is_global,
    wasm_type,
)
from moviesdsl.engine.backends.wasm.collector import Collector
from moviesdsl.engine.backends.wasm.functions import FunctionWriter
from moviesdsl.engine.backends.wasm.image import Constants, empty_table
from moviesdsl.engine.backends.wasm.operations import FACES_KNOWN, Operations, global_name
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.effects import Effects, reachable
from moviesdsl.engine.core.form import Apply, Function, parts_of, statements_in
from moviesdsl.engine.core.module import Module
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, WORD, Field, Role, list_of
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.primitives import words

_FRESH = {layout.STEPS: limits.STEPS_PER_TURN, layout.QUESTIONS_LEFT: limits.QUESTIONS_PER_TURN}


@cache
def _runtime() -> str:
    folder = Path(__file__).parent
    return "".join((folder / name).read_text("ascii") for name in ("containers.wat", "text.wat"))


def _word_letters() -> bytes:
    """What `words` makes of each ASCII character, found by asking it."""
    found = (words(f"a{chr(code)}a") for code in range(128))
    return bytes(32 if len(w) > 1 else ord(w[0][1]) if len(w[0]) > 2 else 255 for w in found)


class Assembly:
    def __init__(self, module: Module, seats: int, roots: list[Function]) -> None:
        """The roots have been through the passes. Raises DoesNotFit."""
        if seats > MOST_SEATS:
            raise DoesNotFit
        self.module, functions = module, reachable(roots)
        values = (it.value for function in functions for it in statements_in(function.body))
        parts = [part for value in values for part in parts_of(value) if type(part) is Apply]
        self.uses = {part.op for part in parts}
        fields = [part.detail for part in parts if isinstance(part.detail, Field)]
        watched = dict.fromkeys(it for f in functions if f.recalled for it in f.recalled.fields)
        changes = {
            it: Field(f"changes_{n}", INT, None, Role.SCRATCH) for n, it in enumerate(watched)
        }
        self.at = Addresses(module, seats, [*fields, *changes.values()])
        self.constants = Constants(module, self.at, Op.WORDS in self.uses)
        self.empty_table = empty_table(module, self.constants)
        self.names = {
            function: f"$f{number}_{re.sub('[^A-Za-z0-9]+', '_', function.name)[:30]}"
            for number, function in enumerate(functions)
        }
        effects, is_playing_out = Effects(), Op.RESEED in self.uses
        self._functions = [
            FunctionWriter(
                f, self.names, effects, Operations(self.constants, is_playing_out, changes)
            ).code()
            for f in functions
        ]
        for function, name in self.names.items():
            if recalled := function.recalled:
                table = self.constants.add(bytes(recall.table_bytes(recalled)))
                self._functions.append(recall.recalling(function, name, table, self.at, changes))

    def text(self, entry: str) -> str:
        """Writes the whole module. `entry` is the code that exports `run`."""
        at, constants = self.at, self.constants
        kept = [field for field in at.fields if is_global(field)]
        declared = (
            f"(global {global_name(f)} (mut {wasm_type(f.type)}) ({wasm_type(f.type)}.const 0))"
            for f in kept
        )
        fresh = (
            f"(global.set {global_name(f)} ({wasm_type(f.type)}.const {_FRESH.get(f, 0)}))"
            for f in kept
            if f.role is Role.RUNNING
        )
        numbers = range(FACES_KNOWN) if Op.FACE_OF in self.uses else ()
        faces = constants.slot([*map(self.module.faces.numbered, numbers)], list_of(WORD))
        return f"""(module
        (import "host" "words" (func $host_words (param i32 i32 i32) (result i32)))
        (import "host" "tidy" (func $host_tidy (param i32 i32 i32) (result i32)))
        (import "host" "power" (func $host_power (param i64 i64) (result i64)))
        (memory (export "memory") {at.pages} {at.pages})
        (global $word_letters i32 (i32.const {constants.add(_word_letters())}))
        (global $unseen (mut i32) (i32.const 0))
        {" ".join(f"(global ${s}_quick (mut i64) (i64.const 0))" for s in ("dice", "luck", "bot"))}
        {" ".join(declared)}
        (func $face_of (param $number i64) (result i32)
          (if (i64.ge_u (local.get $number) (i64.const {FACES_KNOWN})) (then unreachable))
          (i32.load offset={faces + 8} (i32.shl (i32.wrap_i64 (local.get $number)) (i32.const 3))))
        (func $restore (local $used i32)
          (local.set $used (i32.load (i32.const {at.saved_heap})))
          (call $copy (i32.const {at.table}) (i32.const {at.saved_position})
            (i32.const {at.position_bytes}))
          (call $copy (i32.const {at.heap}) (i32.const {at.saved_heap + 16}) (local.get $used))
          (call $use_heap (i32.const {at.heap}) (local.get $used))
          (global.set $unseen (i32.const 0)) {" ".join(fresh)})
        {_runtime()} {Collector(at).code()} {_stashing(at) if Op.STASH in self.uses else ""} {entry}
        {" ".join(self._functions)})"""


def _stashing(at: Addresses) -> str:
    """A stashed position is the bytes that its heap uses, its table, and then that heap."""
    table = at.position_bytes
    to_address = (
        f"(local.set $at (i32.add (i32.shl (local.get $at) (i32.const 3)) (i32.const {MEMORY})))"
    )
    its_table = f"(i32.add (local.get $at) (i32.const {SLOT}))"
    its_heap = f"(i32.add (local.get $at) (i32.const {SLOT + table}))"
    return f"""(func $stash (param $at i32) (result i64) (local $used i32) {to_address}
      (call $collect)
      (if (i32.ge_u (global.get $top) (i32.const {at.other_heap})) (then (call $collect)))
      (local.set $used (i32.sub (global.get $top) (i32.const {at.heap})))
      (i32.store (local.get $at) (local.get $used))
      (call $copy {its_table} (i32.const {at.table}) (i32.const {table}))
      (call $copy {its_heap} (i32.const {at.heap}) (local.get $used))
      (i64.extend_i32_u
        (i32.shr_u (i32.add (local.get $used) (i32.const {SLOT + table})) (i32.const 3))))
    (func $fetch (param $at i32) {to_address}
      (i32.store (i32.const {at.saved_heap}) (i32.load (local.get $at)))
      (call $copy (i32.const {at.saved_position}) {its_table} (i32.const {table}))
      (call $copy (i32.const {at.saved_heap + 16}) {its_heap} (i32.load (local.get $at))))"""
