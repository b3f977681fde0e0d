;; The heap, lists and maps. `addresses.py` gives their layout.

(global $top (mut i32) (i32.const 0))  ;; of the heap
(global $end (mut i32) (i32.const 0))

(func $allocate (param $bytes i32) (result i32)
  (local $at i32)
  (local.set $at (global.get $top))
  (global.set $top (i32.add (local.get $at) (local.get $bytes)))
  (if (i32.gt_u (global.get $top) (global.get $end)) (then unreachable))
  (local.get $at))

;; It may write up to 15 bytes too many, so it is only for the newest thing in the heap.
;; `memory.copy` calls out to the host, which costs more than most of our copies do.
(func $copy (param $to i32) (param $from i32) (param $bytes i32)
  (local $i i32)
  (loop $more
    (v128.store (i32.add (local.get $to) (local.get $i))
      (v128.load (i32.add (local.get $from) (local.get $i))))
    (br_if $more
      (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 16))) (local.get $bytes)))))

;; A new list with that many of these items, and that much room.
(func $list_from (param $items i32) (param $length i32) (param $room i32) (result i32)
  (local $new i32) (local $i i32)
  (local.set $new (global.get $top))
  (global.set $top
    (i32.add (local.get $new) (i32.add (i32.shl (local.get $room) (i32.const 3)) (i32.const 8))))
  (if (i32.gt_u (global.get $top) (global.get $end)) (then unreachable))
  (i32.store (local.get $new) (local.get $length))
  (i32.store offset=4 (local.get $new) (local.get $room))
  (local.set $length (i32.shl (local.get $length) (i32.const 3)))
  (loop $more
    (v128.store offset=8 (i32.add (local.get $new) (local.get $i))
      (v128.load (i32.add (local.get $items) (local.get $i))))
    (br_if $more
      (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 16))) (local.get $length))))
  (local.get $new))

(func $grow (param $list i32) (result i32)
  (call $list_from (i32.add (local.get $list) (i32.const 8)) (i32.load (local.get $list))
    (i32.add (i32.shl (i32.load (local.get $list)) (i32.const 1)) (i32.const 4))))

(func $push (param $list i32) (param $item i64) (result i32)
  (local $length i32)
  (local.set $length (i32.load (local.get $list)))
  (if (i32.eq (local.get $length) (i32.load offset=4 (local.get $list)))
    (then (local.set $list (call $grow (local.get $list)))))
  (i64.store offset=8 (i32.add (local.get $list) (i32.shl (local.get $length) (i32.const 3)))
    (local.get $item))
  (i32.store (local.get $list) (i32.add (local.get $length) (i32.const 1)))
  (local.get $list))

(func $range (param $first i64) (param $length i32) (result i32)
  (local $new i32) (local $at i32)
  (local.set $new (local.tee $at
    (call $allocate (i32.add (i32.shl (local.get $length) (i32.const 3)) (i32.const 8)))))
  (i32.store (local.get $new) (local.get $length))
  (i32.store offset=4 (local.get $new) (local.get $length))
  (block $done (loop $more
    (br_if $done (i32.eq (local.tee $at (i32.add (local.get $at) (i32.const 8))) (global.get $top)))
    (i64.store (local.get $at) (local.get $first))
    (local.set $first (i64.add (local.get $first) (i64.const 1)))
    (br $more)))
  (local.get $new))

;; Going through them all is quicker than the wrong guess at a branch that stopping costs.
(func $has_item (param $list i32) (param $item i64) (result i32)
  (local $at i32) (local $found i32)
  (if (local.tee $at (i32.shl (i32.load (local.get $list)) (i32.const 3))) (then
    (loop $more
      (local.set $found (i32.or (local.get $found)
        (i64.eq (local.get $item) (i64.load (i32.add (local.get $list) (local.get $at))))))
      (br_if $more (local.tee $at (i32.sub (local.get $at) (i32.const 8)))))))
  (local.get $found))

(func $slice (param $list i32) (param $from i32) (param $to i32) (result i32)
  (call $list_from
    (i32.add (i32.add (local.get $list) (i32.const 8)) (i32.shl (local.get $from) (i32.const 3)))
    (local.tee $to (i32.sub (local.get $to) (local.get $from)))
    (local.get $to)))

(func $concatenate (param $one i32) (param $other i32) (result i32)
  (local $first i32) (local $second i32) (local $new i32)
  (local.set $first (i32.load (local.get $one)))
  (local.set $second (i32.load (local.get $other)))
  (if (i32.le_u (i32.add (local.get $first) (local.get $second)) (i32.const 32)) (then
    (if (i32.eqz (local.get $first)) (then (return (local.get $other))))
    (if (i32.eqz (local.get $second)) (then (return (local.get $one))))))
  (local.set $new (call $list_from (i32.add (local.get $one) (i32.const 8)) (local.get $first)
    (i32.add (local.get $first) (local.get $second))))
  (i32.store (local.get $new) (i32.add (local.get $first) (local.get $second)))
  (call $copy
    (i32.add (i32.add (local.get $new) (i32.const 8)) (i32.shl (local.get $first) (i32.const 3)))
    (i32.add (local.get $other) (i32.const 8))
    (i32.shl (local.get $second) (i32.const 3)))
  (local.get $new))

(func $delete_item (param $list i32) (param $place i32)
  (local $last i32)
  (local.set $last (i32.add (local.get $list) (i32.shl (i32.load (local.get $list)) (i32.const 3))))
  (i32.store (local.get $list) (i32.sub (i32.load (local.get $list)) (i32.const 1)))
  (local.set $place
    (i32.add (i32.add (local.get $list) (i32.const 8)) (i32.shl (local.get $place) (i32.const 3))))
  (block $done (loop $more
    (br_if $done (i32.ge_u (local.get $place) (local.get $last)))
    (i64.store (local.get $place) (i64.load offset=8 (local.get $place)))
    (local.set $place (i32.add (local.get $place) (i32.const 8)))
    (br $more))))

(func $hash_items (param $list i32) (result i32)
  (local $at i32) (local $hash i32)
  (if (local.tee $at (i32.shl (i32.load (local.get $list)) (i32.const 3))) (then (loop $more
    (local.set $hash (i32.add (i32.rotl (local.get $hash) (i32.const 7))
      (i32.load (i32.add (local.get $list) (local.get $at)))))
    (br_if $more (local.tee $at (i32.sub (local.get $at) (i32.const 8)))))))
  (local.get $hash))

;; The very same ones, in the same order.
(func $same_items (param $one i32) (param $other i32) (result i32)
  (local $at i32) (local $differences i64)
  (if (i32.eq (local.get $one) (local.get $other)) (then (return (i32.const 1))))
  (if (i32.ne (i32.load (local.get $one)) (i32.load (local.get $other)))
    (then (return (i32.const 0))))
  (if (local.tee $at (i32.shl (i32.load (local.get $one)) (i32.const 3))) (then (loop $more
    (local.set $differences (i64.or (local.get $differences)
      (i64.xor (i64.load (i32.add (local.get $one) (local.get $at)))
        (i64.load (i32.add (local.get $other) (local.get $at))))))
    (br_if $more (local.tee $at (i32.sub (local.get $at) (i32.const 8)))))))
  (i64.eqz (local.get $differences)))

;; ---- Maps. A small one is searched. A large one gets an index when it is first looked in:
;; a mask, how many of the keys are in it so far, and then places from 1, by open addressing.

(func $new_map (result i32)
  (local $map i32)
  (local.set $map (call $allocate (i32.const 96)))
  (i32.store (local.get $map) (i32.const 0))
  (i32.store offset=4 (local.get $map) (i32.add (local.get $map) (i32.const 16)))
  (i32.store offset=8 (local.get $map) (i32.add (local.get $map) (i32.const 56)))
  (i32.store offset=12 (local.get $map) (i32.const 0))
  (i64.store offset=16 (local.get $map) (i64.const 0x4_0000_0000))
  (i64.store offset=56 (local.get $map) (i64.const 0x4_0000_0000))
  (local.get $map))

(func $hash (param $key i64) (param $is_text i32) (result i32)
  (local $at i32) (local $end i32)
  (if (local.get $is_text) (then
    (local.set $at (i32.wrap_i64 (local.get $key)))
    (local.set $end (i32.add (local.get $at) (i32.load offset=4 (local.get $at))))
    (local.set $key (i64.const 0))
    (block $done (loop $more
      (br_if $done (i32.ge_u (local.get $at) (local.get $end)))
      (local.set $key (i64.mul (i64.const 0x9E3779B97F4A7C15)
        (i64.xor (i64.rotl (local.get $key) (i64.const 29)) (i64.load offset=16 (local.get $at)))))
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (br $more)))))
  (local.set $key (i64.xor (local.get $key) (i64.shr_u (local.get $key) (i64.const 32))))
  (i32.wrap_i64
    (i64.shr_u (i64.mul (local.get $key) (i64.const 0x9E3779B97F4A7C15)) (i64.const 32))))

;; The cell of the index that has this key's place, or that would.
(func $cell (param $index i32) (param $keys i32) (param $key i64) (param $is_text i32) (result i32)
  (local $hash i32) (local $cell i32) (local $other i64)
  (local.set $hash (call $hash (local.get $key) (local.get $is_text)))
  (loop $more
    (local.set $cell (i32.add (i32.add (local.get $index) (i32.const 8))
      (i32.shl (i32.and (local.get $hash) (i32.load (local.get $index))) (i32.const 2))))
    (if (i32.eqz (i32.load (local.get $cell))) (then (return (local.get $cell))))
    (local.set $other
      (i64.load (i32.add (local.get $keys) (i32.shl (i32.load (local.get $cell)) (i32.const 3)))))
    (if (if (result i32) (local.get $is_text)
        (then (call $text_equal (i32.wrap_i64 (local.get $key)) (i32.wrap_i64 (local.get $other))))
        (else (i64.eq (local.get $key) (local.get $other))))
      (then (return (local.get $cell))))
    (local.set $hash (i32.add (local.get $hash) (i32.const 1)))
    (br $more))
  unreachable)

(func $index_of (param $map i32) (param $is_text i32) (result i32)
  (local $index i32) (local $length i32) (local $cells i32) (local $done i32) (local $keys i32)
  (local.set $index (i32.load offset=12 (local.get $map)))
  (local.set $length (i32.load (local.get $map)))
  (local.set $keys (i32.load offset=4 (local.get $map)))
  (if (i32.or (i32.eqz (local.get $index))
      (i32.gt_u (i32.shl (local.get $length) (i32.const 1)) (i32.load (local.get $index)))) (then
    (local.set $cells (i32.shl (i32.const 1) (i32.sub (i32.const 34) (i32.clz (local.get $length)))))
    (local.set $index
      (call $allocate (i32.add (i32.shl (local.get $cells) (i32.const 2)) (i32.const 8))))
    (memory.fill (local.get $index) (i32.const 0)
      (i32.add (i32.shl (local.get $cells) (i32.const 2)) (i32.const 8)))
    (i32.store (local.get $index) (i32.sub (local.get $cells) (i32.const 1)))
    (i32.store offset=12 (local.get $map) (local.get $index))))
  (local.set $done (i32.load offset=4 (local.get $index)))
  (block $all (loop $more
    (br_if $all (i32.ge_u (local.get $done) (local.get $length)))
    (local.set $done (i32.add (local.get $done) (i32.const 1)))
    (i32.store
      (call $cell (local.get $index) (local.get $keys)
        (i64.load (i32.add (local.get $keys) (i32.shl (local.get $done) (i32.const 3))))
        (local.get $is_text))
      (local.get $done))
    (br $more)))
  (i32.store offset=4 (local.get $index) (local.get $done))
  (local.get $index))

;; Eight times the key's place from 1, which is its offset in the lists; 0 if it has none.
(func $find (param $map i32) (param $key i64) (param $is_text i32) (result i32)
  (local $keys i32) (local $at i32) (local $found i32)
  (local.set $keys (i32.load offset=4 (local.get $map)))
  (if (i32.gt_u (i32.load (local.get $map)) (i32.const 32)) (then
    (return (i32.shl
      (i32.load (call $cell (call $index_of (local.get $map) (local.get $is_text))
        (local.get $keys) (local.get $key) (local.get $is_text)))
      (i32.const 3)))))
  (local.set $at (i32.shl (i32.load (local.get $map)) (i32.const 3)))
  ;; It does not stop early, as `$has_item` does not.
  (if (i32.and (i32.eqz (local.get $is_text)) (i32.ne (local.get $at) (i32.const 0))) (then
    (loop $more
      (local.set $found (select (local.get $at) (local.get $found)
        (i64.eq (local.get $key) (i64.load (i32.add (local.get $keys) (local.get $at))))))
      (br_if $more (local.tee $at (i32.sub (local.get $at) (i32.const 8)))))
    (return (local.get $found))))
  (block $done (loop $more
    (br_if $done (i32.eqz (local.get $at)))
    (br_if $done (call $text_equal (i32.wrap_i64 (local.get $key))
      (i32.load (i32.add (local.get $keys) (local.get $at)))))
    (local.set $at (i32.sub (local.get $at) (i32.const 8)))
    (br $more)))
  (local.get $at))

(func $put_entry (param $map i32) (param $key i64) (param $is_text i32) (param $value i64)
  (local $at i32)
  (if (local.tee $at (call $find (local.get $map) (local.get $key) (local.get $is_text))) (then
    (i64.store (i32.add (i32.load offset=8 (local.get $map)) (local.get $at)) (local.get $value))
    (return)))
  (i32.store offset=4 (local.get $map)
    (call $push (i32.load offset=4 (local.get $map)) (local.get $key)))
  (i32.store offset=8 (local.get $map)
    (call $push (i32.load offset=8 (local.get $map)) (local.get $value)))
  (i32.store (local.get $map) (i32.add (i32.load (local.get $map)) (i32.const 1))))

;; If the key is not new, the two maps share their keys and their index.
(func $with_entry (param $map i32) (param $key i64) (param $is_text i32) (param $value i64)
    (result i32)
  (local $new i32) (local $at i32) (local $length i32) (local $room i32)
  (local.set $at (call $find (local.get $map) (local.get $key) (local.get $is_text)))
  (local.set $length (i32.load (local.get $map)))
  (local.set $room (i32.add (local.get $length) (i32.eqz (local.get $at))))
  (v128.store (local.tee $new (call $allocate (i32.const 16))) (v128.load (local.get $map)))
  (i32.store offset=8 (local.get $new)
    (call $list_from (i32.add (i32.load offset=8 (local.get $map)) (i32.const 8))
      (local.get $length) (local.get $room)))
  (if (local.get $at) (then
    (i64.store (i32.add (i32.load offset=8 (local.get $new)) (local.get $at)) (local.get $value))
    (return (local.get $new))))
  (i32.store offset=4 (local.get $new) (call $push
    (call $list_from (i32.add (i32.load offset=4 (local.get $map)) (i32.const 8))
      (local.get $length) (local.get $room))
    (local.get $key)))
  (drop (call $push (i32.load offset=8 (local.get $new)) (local.get $value)))
  (i32.store (local.get $new) (local.get $room))
  (i32.store offset=12 (local.get $new) (i32.const 0))
  (local.get $new))

;; ---- Numbers. Every product is kept within 2^53, so that a thousand can be added unchecked.

(func $check_product (param $one i64) (param $other i64)
  (if (f64.gt (f64.abs (f64.mul (f64.convert_i64_s (local.get $one))
      (f64.convert_i64_s (local.get $other)))) (f64.const 0x1p53))
    (then unreachable)))

(func $mix (param $one i64) (param $other i64) (result i64)
  (local.set $one (i64.mul (i64.add (local.get $one) (i64.const 0x9E3779B97F4A7C15))
    (i64.const 6364136223846793005)))
  (local.set $one (i64.mul (i64.const 0x9E3779B97F4A7C15) (i64.add (local.get $other)
    (i64.xor (local.get $one) (i64.shr_u (local.get $one) (i64.const 32))))))
  (i64.shr_u (i64.mul (i64.const 6364136223846793005)
    (i64.xor (local.get $one) (i64.shr_u (local.get $one) (i64.const 29)))) (i64.const 12)))

(func $divide (param $number i64) (param $by i64) (result i64)
  (local $whole i64)
  (local.set $whole (i64.div_s (local.get $number) (local.get $by)))
  (i64.sub (local.get $whole) (i64.extend_i32_u (i32.and
    (i64.lt_s (i64.xor (local.get $number) (local.get $by)) (i64.const 0))
    (i64.ne (i64.mul (local.get $whole) (local.get $by)) (local.get $number))))))
