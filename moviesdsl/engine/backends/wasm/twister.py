"""CPython's Mersenne Twister, on which released seeds depend.

Seeding a stream is a chain of 1,247 multiplications, which takes longer than a short game. So
sixteen streams are seeded together, in four vectors, and then set apart. A stream
makes its numbers 24 at a time, as they are needed.
"""

from __future__ import annotations

from functools import cache
from itertools import accumulate, product
from struct import pack

from moviesdsl.engine.backends.wasm.addresses import (
    FIRST_STATE,
    LUCKS,
    SEEDING,
    STREAM_BYTES,
    STREAMS,
)
from moviesdsl.engine.machine.primitives import INCREMENT, MULTIPLIER

SEEDED_TOGETHER = 16
BOTH_STREAMS = ("dice", "luck")
_WORDS, _MIDDLE, _ROW = 624, 397, 64
_READY_BYTES = 192  # 48 words, of which the state holds a whole number
_VECTORS = range(4)


@cache
def first_state() -> bytes:
    def following(word: int, place: int) -> int:
        return (1812433253 * (word ^ word >> 30) + place) & 0xFFFF_FFFF

    return pack(f"<{_WORDS}I", *accumulate(range(1, _WORDS), following, initial=19650218))


def _all(number: int) -> str:
    return f"(v128.const i32x4 {number} {number} {number} {number})"


def _steps(row: str, factor: str, start: str, finish: str, added: str) -> str:
    """One step of each chain. `{n}` is the vector, and `{offset}` its place in a row."""
    chain = "(local.get $chain{n})"
    mixed = (
        f"(i32x4.mul (local.get ${factor}) (v128.xor {chain} (i32x4.shr_u {chain} (i32.const 30))))"
    )
    word = f"(local.tee $chain{{n}} ({finish} (v128.xor {start} {mixed}) {added}))"
    step = f"(v128.store offset={{offset}} {row} {word})"
    return "\n".join(step.format(n=n, offset=SEEDING + 16 * n) for n in _VECTORS)


def _seeding(used: tuple[str, ...]) -> str:
    """Writes `init_by_array`, for keys of one word or two."""
    row, first_row = "(local.get $row)", f"(i32.const {_ROW})"
    own, own_first = (f"(v128.load offset={{offset}} {each})" for each in (row, first_row))

    def first_pass(parity: str) -> str:
        shared = f"(v128.load32_splat offset={FIRST_STATE} (i32.shr_u {row} (i32.const 4)))"
        steps = _steps(
            row, "first", "(local.get $start)", "i32x4.add", f"(local.get ${parity}{{n}})"
        )
        return f"""(local.set $start {shared}) {steps}
          (local.set $row (i32.add {row} (i32.const {_ROW})))"""

    keys = "\n".join(
        f"""(local.set $key (i64.add (i64.shl (i64.add (local.get $seed) (i64.const {game}))
          (i64.const 2)) (i64.const {BOTH_STREAMS.index(name)})))
        (i64.store32 offset={SEEDING + 4 * lane} (i32.const 0) (local.get $key))
        (i64.store32 offset={SEEDING + _ROW + 4 * lane} (i32.const 0)
          (call $second_key (local.get $key)))"""
        for lane, (game, name) in enumerate(product(range(SEEDED_TOGETHER // len(used)), used))
    )
    starts = "\n".join(
        f"""(local.set $even{n} (v128.load (i32.const {SEEDING + 16 * n})))
        (local.set $odd{n} (v128.load (i32.const {SEEDING + _ROW + 16 * n})))
        (local.set $chain{n} (v128.load32_splat (i32.const {FIRST_STATE})))"""
        for n in _VECTORS
    )
    vectors = " ".join(f"(local ${v}{n} v128)" for v in ("chain", "even", "odd") for n in _VECTORS)
    zeroth = " ".join(
        f"(v128.store (i32.const {SEEDING + 16 * n}) {_all(2**31)})" for n in _VECTORS
    )
    return f"""
    (func $second_key (param $key i64) (result i64)
      (select (i64.add (i64.shr_u (local.get $key) (i64.const 32)) (i64.const 1)) (local.get $key)
        (i64.gt_u (local.get $key) (i64.const 0xFFFFFFFF))))
    (func $seed_streams (param $seed i64)
      (local $key i64) (local $row i32) (local $start v128) (local $place v128)
      (local $first v128) (local $second v128) {vectors}
      {keys} {starts}
      (local.set $first {_all(1664525)}) (local.set $second {_all(1566083941)})
      (local.set $row {first_row})
      (loop $more {first_pass("even")} {first_pass("odd")}
        (br_if $more (i32.lt_u {row} (i32.const {(_WORDS - 1) * _ROW}))))
      {first_pass("even")}
      {_steps(first_row, "first", own_first, "i32x4.add", "(local.get $odd{n})")}
      (local.set $row (i32.const {2 * _ROW})) (local.set $place {_all(2)})
      (loop $more {_steps(row, "second", own, "i32x4.sub", "(local.get $place)")}
        (local.set $place (i32x4.add (local.get $place) {_all(1)}))
        (br_if $more (i32.lt_u (local.tee $row (i32.add {row} (i32.const {_ROW})))
          (i32.const {_WORDS * _ROW}))))
      {_steps(first_row, "second", own_first, "i32x4.sub", _all(1))}
      {zeroth} (call $set_streams_apart))"""


def _setting_apart() -> str:
    def shuffle(words: tuple[int, ...], one: str, other: str) -> str:
        lanes = " ".join(str(4 * word + byte) for word in words for byte in range(4))
        return f"(i8x16.shuffle {lanes} (local.get ${one}) (local.get ${other}))"

    def square(n: int) -> str:
        code = [
            f"(local.set $r{r} (v128.load offset={SEEDING + r * _ROW + 16 * n} (local.get $row)))"
            for r in _VECTORS
        ]
        for half, words in enumerate([(0, 4, 1, 5), (2, 6, 3, 7)]):
            code.append(f"(local.set $a {shuffle(words, 'r0', 'r1')})")
            code.append(f"(local.set $b {shuffle(words, 'r2', 'r3')})")
            for odd, pair in enumerate([(0, 1, 4, 5), (2, 3, 6, 7)]):
                stream = STREAMS + (4 * n + 2 * half + odd) * STREAM_BYTES
                code.append(
                    f"(v128.store offset={stream} (local.get $at) {shuffle(pair, 'a', 'b')})"
                )
        return "\n".join(code)

    vectors = " ".join(f"(local ${name} v128)" for name in ("r0", "r1", "r2", "r3", "a", "b"))
    return f"""(func $set_streams_apart (local $row i32) (local $at i32) {vectors}
      (loop $more {" ".join(map(square, _VECTORS))}
        (local.set $row (i32.add (local.get $row) (i32.const {4 * _ROW})))
        (br_if $more (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16)))
          (i32.const {4 * _WORDS})))))"""


def _twisting() -> str:
    """Writes `$twist`, four words at a time. The first four are copied past the end, to wrap."""

    def tempered(shift: str, by: int, mask: int = 0) -> str:
        moved = f"(i32x4.{shift} (local.get $y) (i32.const {by}))"
        moved = f"(v128.and {moved} {_all(mask)})" if mask else moved
        return f"(local.set $y (v128.xor (local.get $y) {moved}))"

    here = "(i32.add (local.get $state) (local.get $at))"
    return f"""(func $twist (param $state i32) (param $at i32) (param $to i32) (result i32)
      (local $y v128) (local $end i32)
      (local.set $end (i32.add (local.get $at) (i32.const {_READY_BYTES})))
      (loop $more
        (local.set $y (v128.bitselect (v128.load {here}) (v128.load offset=4 {here}) {_all(2**31)}))
        (local.set $y (v128.xor
          (v128.xor (i32x4.shr_u (local.get $y) (i32.const 1)) (v128.and {_all(0x9908B0DF)}
            (i32x4.shr_s (i32x4.shl (local.get $y) (i32.const 31)) (i32.const 31))))
          (v128.load (i32.add {here}
            (select (i32.const {4 * _MIDDLE}) (i32.const {4 * (_MIDDLE - _WORDS)})
              (i32.lt_u (local.get $at) (i32.const {4 * (_WORDS - _MIDDLE)})))))))
        (v128.store {here} (local.get $y))
        (if (i32.eqz (local.get $at))
          (then (v128.store offset={4 * _WORDS} (local.get $state) (local.get $y))))
        {tempered("shr_u", 11)} {tempered("shl", 7, 0x9D2C5680)}
        {tempered("shl", 15, 0xEFC60000)} {tempered("shr_u", 18)}
        (v128.store (local.get $to) (v128.or (i64x2.shr_u (local.get $y) (i32.const 38))
          (i64x2.shl (v128.and (local.get $y) (v128.const i64x2 0xFFFFFFE0 0xFFFFFFE0))
            (i32.const 21))))
        (local.set $to (i32.add (local.get $to) (i32.const 16)))
        (br_if $more (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16)))
          (local.get $end))))
      (select (i32.const 0) (local.get $at) (i32.eq (local.get $at) (i32.const {4 * _WORDS}))))"""


_READY = {"dice": LUCKS, "luck": LUCKS + 256}


@cache
def twister(used: tuple[str, ...]) -> str:
    """Writes these streams. `$start_streams` takes a game's place among those seeded together."""
    streams = [
        f"""(global ${name}_state (mut i32) (i32.const 0))
        (global ${name}_at (mut i32) (i32.const 0))
        (global ${name}_next (mut i32) (i32.const 0))
        (func $refill_{name} (result i32)
          (global.set ${name}_at
            (call $twist (global.get ${name}_state) (global.get ${name}_at) (i32.const {ready})))
          (i32.const 0))"""
        for name, ready in _READY.items()
    ]
    starts = [
        f"""(global.set ${name}_state (i32.add (i32.const {STREAMS + place * STREAM_BYTES})
          (i32.mul (local.get $game) (i32.const {len(used) * STREAM_BYTES}))))
        (global.set ${name}_at (i32.const 0))
        (global.set ${name}_next (i32.const {_READY_BYTES}))"""
        for place, name in enumerate(used)
    ]
    start = f"(func $start_streams (param $game i32) {' '.join(starts)})"
    return "\n".join([_seeding(used), _setting_apart(), _twisting(), *streams, start])


def next_of_twister(name: str) -> str:
    return f"""(block (result i64)
      (if (i32.eq (local.tee $p (global.get ${name}_next)) (i32.const {_READY_BYTES}))
        (then (local.set $p (call $refill_{name}))))
      (global.set ${name}_next (i32.add (local.get $p) (i32.const 8)))
      (i64.load offset={_READY[name]} (local.get $p)))"""


def next_of_quick(name: str) -> str:
    return f"""(block (result i64)
      (global.set ${name}_quick (i64.add (i64.const {INCREMENT})
        (i64.mul (global.get ${name}_quick) (i64.const {MULTIPLIER}))))
      (i64.shr_u (global.get ${name}_quick) (i64.const 11)))"""
