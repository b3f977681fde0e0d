"""One core function as WebAssembly text.

A function that gives up at a secret sets `$unseen` and returns, as does each caller in turn, up to
the ATTEMPT.
"""

from __future__ import annotations

from collections.abc import Mapping

from moviesdsl.engine.backends.wasm.addresses import SLOT, wasm_type
from moviesdsl.engine.backends.wasm.operations import Operations, is_harmless
from moviesdsl.engine.core import form
from moviesdsl.engine.core.effects import CALLING, Effects
from moviesdsl.engine.core.form import Apply, Const, Function, Local, Statement, blank
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import NONE

_MOST_UNROLLED = 24  # statements


class FunctionWriter:
    def __init__(
        self,
        function: Function,
        names: Mapping[Function, str],
        effects: Effects,
        values: Operations,
    ) -> None:
        self.function, self.names, self.effects, self.values = function, names, effects, values
        self._blocks: dict[form.Inlined, str] = {}
        gives = function.gives
        self._result = "" if gives == NONE else f"(result {wasm_type(gives)})"
        self._give_up = "(return)" if gives == NONE else f"(return ({wasm_type(gives)}.const 0))"

    def code(self) -> str:
        function, values = self.function, self.values
        taken = [
            f"(param {values.local(each)} {wasm_type(each.type)})" for each in function.parameters
        ]
        body = self._block(function.body)
        own = [f"(local {name} {wasm_type(each.type)})" for each, name in values.locals.items()]
        return f"""(func {self.names[function]}{"_afresh" if function.recalled else ""}
          {" ".join(taken)} {self._result}
          (local $p i32) (local $x i64) (local $y i64) {" ".join(own[len(taken) :])}
          {body} {"unreachable" if self._result else ""})"""

    def _block(self, body: list[Statement]) -> str:
        return "\n".join(map(self._statement, body))

    def _statement(self, it: Statement) -> str:
        value = self.values.value
        if type(it) is form.Set or type(it) is form.Do:
            return self._step(it.local if type(it) is form.Set else None, it)
        if type(it) is form.If:
            if code := self._without_a_branch(it):
                return code
            otherwise = f"(else {self._block(it.otherwise)})" if it.otherwise else ""
            return f"(if {value(it.value)} (then {self._block(it.body)}) {otherwise})"
        if type(it) is form.Each:
            return self._each(it)
        if type(it) is form.While:
            test, body = value(it.value), self._block(it.body)
            if type(it.value) is Const and it.value.value:
                return f"(block $out (loop $again {body} (br $again)))"
            return f"(if $out {test} (then (loop $again {body} (br_if $again {test}))))"
        if type(it) is form.Inlined:
            label = self._blocks[it] = f"$b{len(self._blocks)}"
            return f"(block {label} {self._block(it.body)})"
        if type(it) is form.Leave:
            return f"(br {self._blocks[it.inlined]})"
        if type(it) is form.Break:
            return "(br $out)"
        return f"(return {value(it.value) if it.value and self._result else ''})"

    def _without_a_branch(self, it: form.If) -> str:
        """A wrong guess at a branch costs dozens of instructions, and dice cause many."""
        only, values = it.body[0] if len(it.body) == 1 else None, self.values
        if type(only) is not form.Set or it.otherwise:
            return ""
        if type(only.value) is Apply and only.value.op is Op.PUSH:
            return (
                values.pushed_if(it.value, only.value)
                if is_harmless(only.value.arguments[1])
                else ""
            )
        if not is_harmless(only.value):
            return ""
        ways = " ".join(map(values.value, (only.value, only.local, it.value)))
        return f"(local.set {values.local(only.local)} (select {ways}))"

    def _each(self, it: form.Each) -> str:
        values = self.values
        at, last = values.temporary(it.value), values.temporary(it.value)
        inside = [*form.statements_in(it.body)]
        is_innermost = not any(type(each) in (form.Each, form.While) for each in inside)
        if it.count and it.count * len(inside) <= _MOST_UNROLLED and is_innermost:
            load, body = f"{wasm_type(it.local.type)}.load", self._block(it.body)
            passes = (
                f"(local.set {values.local(it.local)} ({load} offset={SLOT * n} (local.get {at})))"
                f" {body}"
                for n in range(1, it.count + 1)
            )
            return f"(local.set {at} {values.value(it.value)}) (block $out {' '.join(passes)})"
        item = f"({wasm_type(it.local.type)}.load offset=8 (local.get {at}))"
        return f"""(local.set {last} (i32.add (local.tee {at} {values.value(it.value)})
            (i32.shl (i32.load (local.get {at})) (i32.const 3))))
          (if $out (i32.ne (local.get {at}) (local.get {last})) (then (loop $again
            (local.set {values.local(it.local)} {item}) {self._block(it.body)}
            (br_if $again (i32.ne (local.get {last})
              (local.tee {at} (i32.add (local.get {at}) (i32.const 8))))))))"""

    def _step(self, local: Local | None, step: form.Set | form.Do) -> str:
        top, values, then = step.value, self.values, ""
        if type(top) is Apply and top.op is Op.UNSEEN:
            return f"(global.set $unseen (i32.const 1)) {self._give_up}"
        if type(top) is Apply and top.op in CALLING:
            code = f"(call {self.names[top.detail]} {' '.join(map(values.value, top.arguments))})"
            if top.detail.gives == NONE and local:
                code = f"(block (result i32) {code} (i32.const 0))"
            if top.op is Op.ATTEMPT and local:
                cleared = f"(local.set {values.local(local)} {values.value(blank(local.type))})"
                then = (
                    f"(if (global.get $unseen) (then (global.set $unseen (i32.const 0)) {cleared}))"
                )
            elif Effect.UNSEEN in self.effects.of(top.detail):
                then = f"(if (global.get $unseen) (then {self._give_up}))"
        else:
            code = values.value(top)
        return f"(local.set {values.local(local)} {code}) {then}" if local else f"{code} {then}"
