;; Text. What needs Unicode's tables is done here for ASCII, and by the host for the rest.

;; Its bytes are still to be written.
(func $new_text (param $characters i32) (param $bytes i32) (result i32)
  (local $text i32) (local $size i32)
  (local.set $size (i32.and (i32.add (local.get $bytes) (i32.const 23)) (i32.const -8)))
  (local.set $text (call $allocate (local.get $size)))
  (i32.store (local.get $text) (local.get $characters))
  (i32.store offset=4 (local.get $text) (local.get $bytes))
  (i64.store offset=8 (local.get $text) (i64.const 0))
  (local.get $text))

;; Pads the newest text with zeros, so that texts can be compared eight bytes at a time.
(func $end_text (param $text i32) (result i32)
  (i64.store offset=16 (i32.add (local.get $text) (i32.load offset=4 (local.get $text)))
    (i64.const 0))
  (local.get $text))

(func $text_equal (param $one i32) (param $other i32) (result i32)
  (local $at i32)
  (if (i32.eq (local.get $one) (local.get $other)) (then (return (i32.const 1))))
  (if (i64.ne (i64.load (local.get $one)) (i64.load (local.get $other)))
    (then (return (i32.const 0))))
  (block $done (loop $more
    (br_if $done (i32.ge_u (local.get $at) (i32.load offset=4 (local.get $one))))
    (if (i64.ne (i64.load offset=16 (i32.add (local.get $one) (local.get $at)))
        (i64.load offset=16 (i32.add (local.get $other) (local.get $at))))
      (then (return (i32.const 0))))
    (local.set $at (i32.add (local.get $at) (i32.const 8)))
    (br $more)))
  (i32.const 1))

;; UTF-8 sorts as its code points do.
(func $text_before (param $one i32) (param $other i32) (result i32)
  (local $at i32) (local $left i32) (local $right i32)
  (loop $more
    (if (i32.eq (local.get $at) (i32.load offset=4 (local.get $other)))
      (then (return (i32.const 0))))
    (if (i32.eq (local.get $at) (i32.load offset=4 (local.get $one))) (then (return (i32.const 1))))
    (local.set $left (i32.load8_u offset=16 (i32.add (local.get $one) (local.get $at))))
    (local.set $right (i32.load8_u offset=16 (i32.add (local.get $other) (local.get $at))))
    (local.set $at (i32.add (local.get $at) (i32.const 1)))
    (br_if $more (i32.eq (local.get $left) (local.get $right))))
  (i32.lt_u (local.get $left) (local.get $right)))

(func $join (param $texts i32) (param $between i32) (result i32)
  (local $item i32) (local $last i32) (local $sizes i64) (local $text i32) (local $to i32)
  (local $piece i32)
  (if (i32.eq (i32.load (local.get $texts)) (i32.const 1))
    (then (return (i32.load offset=8 (local.get $texts)))))
  (if (i32.eqz (i32.load (local.get $texts)))
    (then (return (call $new_text (i32.const 0) (i32.const 0)))))
  (local.set $last (i32.add (local.get $texts) (i32.shl (i32.load (local.get $texts)) (i32.const 3))))
  ;; Characters and bytes are added up together, as the halves of one number.
  (local.set $sizes (i64.sub (i64.const 0) (i64.load (local.get $between))))
  (local.set $item (local.get $texts))
  (loop $more
    (local.set $item (i32.add (local.get $item) (i32.const 8)))
    (local.set $sizes (i64.add (local.get $sizes)
      (i64.add (i64.load (local.get $between)) (i64.load (i32.load (local.get $item))))))
    (if (i64.ge_u (local.get $sizes) (i64.const 0x100_0000_0000_0000)) (then unreachable))
    (br_if $more (i32.lt_u (local.get $item) (local.get $last))))
  (local.set $text (call $new_text (i32.wrap_i64 (local.get $sizes))
    (i32.wrap_i64 (i64.shr_u (local.get $sizes) (i64.const 32)))))
  (local.set $to (i32.add (local.get $text) (i32.const 16)))
  (local.set $item (local.get $texts))
  (block $done (loop $more
    (local.set $piece (i32.load (local.tee $item (i32.add (local.get $item) (i32.const 8)))))
    (call $copy (local.get $to) (i32.add (local.get $piece) (i32.const 16))
      (i32.load offset=4 (local.get $piece)))
    (local.set $to (i32.add (local.get $to) (i32.load offset=4 (local.get $piece))))
    (br_if $done (i32.eq (local.get $item) (local.get $last)))
    (if (i32.load offset=4 (local.get $between)) (then
      (call $copy (local.get $to) (i32.add (local.get $between) (i32.const 16))
        (i32.load offset=4 (local.get $between)))
      (local.set $to (i32.add (local.get $to) (i32.load offset=4 (local.get $between))))))
    (br $more)))
  (call $end_text (local.get $text)))

(func $digits (param $number i64) (param $has_commas i32) (result i32)
  (local $size i64) (local $rest i64) (local $count i32) (local $text i32) (local $at i32)
  (local $is_negative i32)
  (local.set $is_negative (i64.lt_s (local.get $number) (i64.const 0)))
  (local.set $rest (local.tee $size
    (select (i64.sub (i64.const 0) (local.get $number)) (local.get $number)
      (local.get $is_negative))))
  (loop $more
    (local.set $count (i32.add (local.get $count) (i32.const 1)))
    (br_if $more (i64.ne (local.tee $rest (i64.div_u (local.get $rest) (i64.const 10)))
      (i64.const 0))))
  (local.set $at (i32.add (i32.add (local.get $count) (local.get $is_negative))
    (i32.mul (local.get $has_commas)
      (i32.div_u (i32.sub (local.get $count) (i32.const 1)) (i32.const 3)))))
  (local.set $text (call $new_text (local.get $at) (local.get $at)))
  (i32.store8 offset=16 (local.get $text) (i32.const 45))  ;; a digit takes its place if need be
  (local.set $at (i32.add (local.get $text) (local.get $at)))
  (local.set $count (i32.const 0))
  (loop $more
    (if (i32.and (local.get $has_commas) (i32.eq (local.get $count) (i32.const 3))) (then
      (local.set $count (i32.const 0))
      (i32.store8 offset=16 (local.tee $at (i32.sub (local.get $at) (i32.const 1))) (i32.const 44))))
    (local.set $count (i32.add (local.get $count) (i32.const 1)))
    (i64.store8 offset=16 (local.tee $at (i32.sub (local.get $at) (i32.const 1)))
      (i64.add (i64.rem_u (local.get $size) (i64.const 10)) (i64.const 48)))
    (br_if $more (i64.ne (local.tee $size (i64.div_u (local.get $size) (i64.const 10)))
      (i64.const 0))))
  (call $end_text (local.get $text)))

;; Its pieces between spaces. For each ASCII character the table has what it becomes: a space,
;; another character, or 255 for nothing.
(func $split (param $text i32) (param $table i32) (result i32)
  (local $pieces i32) (local $at i32) (local $end i32) (local $length i32) (local $byte i32)
  (local $to i32)
  (local.set $pieces (call $list_from (i32.const 0) (i32.const 0) (i32.const 4)))
  (local.set $end (i32.add (local.get $text) (i32.load offset=4 (local.get $text))))
  (local.set $at (local.get $text))
  (loop $more
    (local.set $byte (if (result i32) (i32.lt_u (local.get $at) (local.get $end))
      (then (i32.load8_u (i32.add (local.get $table) (i32.load8_u offset=16 (local.get $at)))))
      (else (i32.const 32))))
    (if (i32.eq (local.get $byte) (i32.const 32))
      (then (if (local.get $length) (then
        (local.set $pieces (call $push (local.get $pieces) (i64.extend_i32_u
          (call $end_text (call $new_text (local.get $length) (local.get $length))))))
        (local.set $length (i32.const 0)))))
      (else (if (i32.ne (local.get $byte) (i32.const 255)) (then
        ;; Its bytes go where the next text will be.
        (local.set $to (i32.add (global.get $top) (local.get $length)))
        (if (i32.gt_u (local.get $to) (global.get $end)) (then unreachable))
        (i32.store8 offset=16 (local.get $to) (local.get $byte))
        (local.set $length (i32.add (local.get $length) (i32.const 1)))))))
    (br_if $more (i32.le_u (local.tee $at (i32.add (local.get $at) (i32.const 1))) (local.get $end))))
  (local.get $pieces))

(func $is_ascii (param $text i32) (result i32)
  (i32.eq (i32.load (local.get $text)) (i32.load offset=4 (local.get $text))))

;; The host writes its answer at the top of the heap, and says how many bytes that took.

(func $words (param $text i32) (result i32)
  (if (i32.load offset=8 (local.get $text)) (then (return (i32.load offset=8 (local.get $text)))))
  (if (call $is_ascii (local.get $text))
    (then (return (call $split (local.get $text) (global.get $word_letters)))))
  (call $allocate (call $host_words (local.get $text) (global.get $top) (global.get $end))))

(func $tidy (param $text i32) (result i32)
  (local $at i32) (local $byte i32) (local $before i32)
  (if (i32.load offset=12 (local.get $text)) (then (return (local.get $text))))
  (local.set $before (i32.const 32))
  (block $untidy
    (block $done (loop $more
      (br_if $done (i32.eq (local.get $at) (i32.load offset=4 (local.get $text))))
      (local.set $byte (i32.load8_u offset=16 (i32.add (local.get $text) (local.get $at))))
      (br_if $untidy (i32.gt_u (i32.sub (local.get $byte) (i32.const 32)) (i32.const 94)))
      (br_if $untidy (i32.and (i32.eq (local.get $byte) (i32.const 32))
        (i32.eq (local.get $before) (i32.const 32))))
      (local.set $before (local.get $byte))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br $more)))
    (br_if $untidy (i32.and (i32.ne (local.get $at) (i32.const 0))
      (i32.eq (local.get $before) (i32.const 32))))
    (return (local.get $text)))
  (call $allocate (call $host_tidy (local.get $text) (global.get $top) (global.get $end))))

(func $packed (param $text i32) (result i32)
  (local $length i32)
  (local.set $length
    (i32.shr_u (i32.add (i32.load offset=4 (local.get $text)) (i32.const 7)) (i32.const 3)))
  (call $list_from (i32.add (local.get $text) (i32.const 16)) (local.get $length)
    (local.get $length)))

(func $unpacked (param $list i32) (param $characters i32) (result i32)
  (local $bytes i32) (local $text i32)
  (if (local.tee $bytes (i32.shl (i32.load (local.get $list)) (i32.const 3))) (then
    (local.set $bytes (i32.sub (local.get $bytes) (i32.shr_u
      (i32.wrap_i64 (i64.clz (i64.load (i32.add (local.get $list) (local.get $bytes)))))
      (i32.const 3))))))
  ;; The text that stands for none is one zero.
  (if (i32.lt_u (local.get $bytes) (local.get $characters))
    (then (local.set $bytes (local.get $characters))))
  (local.set $text (call $new_text (local.get $characters) (local.get $bytes)))
  (call $copy (i32.add (local.get $text) (i32.const 16)) (i32.add (local.get $list) (i32.const 8))
    (local.get $bytes))
  (call $end_text (local.get $text)))
