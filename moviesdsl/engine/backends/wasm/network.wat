;; Runs a value network on an observation. `network.py` lays the network out.
;; A term is where a row of weights starts, and what to multiply it by.

(func $term (param $terms i32) (param $row i32) (param $by f32) (result i32)
  (i32.store (local.get $terms) (local.get $row))
  (f32.store offset=4 (local.get $terms) (local.get $by))
  (i32.add (local.get $terms) (i32.shl (f32.ne (local.get $by) (f32.const 0)) (i32.const 3))))

;; Adds up the terms, from the first to `$last`, 32 floats at a time.
(func $sum_terms (param $last i32) (param $bytes i32)
  (local $offset i32) (local $at i32) (local $row i32) (local $by v128)
  {each:(local $sum# v128)}
  (loop $blocks
    {each:(local.set $sum# (v128.const i32x4 0 0 0 0))}
    (local.set $at (i32.const {terms}))
    (loop $terms
      (local.set $row (i32.add (i32.load (local.get $at)) (local.get $offset)))
      (local.set $by (v128.load32_splat offset=4 (local.get $at)))
      {each:(local.set $sum# (f32x4.relaxed_madd
        (v128.load offset=@ (local.get $row)) (local.get $by) (local.get $sum#)))}
      (br_if $terms (i32.lt_u
        (local.tee $at (i32.add (local.get $at) (i32.const 8))) (local.get $last))))
    {each:(v128.store offset=@ (i32.add (local.get $offset) (i32.const {sums})) (local.get $sum#))}
    (br_if $blocks (i32.lt_u
      (local.tee $offset (i32.add (local.get $offset) (i32.const 128))) (local.get $bytes)))))

;; Takes the last sums through a rectifier and a layer, whose first row is its bias.
(func $layer (param $row i32) (param $taken i32) (param $given i32)
  (local $terms i32) (local $at i32) (local $unit i32)
  (local.set $terms (call $term (i32.const {terms}) (local.get $row) (f32.const 1)))
  (loop $units
    (i32.store (local.get $terms) (local.tee $row (i32.add (local.get $row) (local.get $given))))
    (i32.store offset=4 (local.get $terms)
      (local.tee $unit (i32.load offset={sums} (local.get $at))))
    (local.set $terms (i32.add (local.get $terms)
      (i32.shl (i32.gt_s (local.get $unit) (i32.const 0)) (i32.const 3))))
    (br_if $units (i32.lt_u
      (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $taken))))
  (call $sum_terms (local.get $terms) (local.get $given)))

;; Adds up the pairs by their places, and gives the end of a list of the places that it met.
(func $gather (param $pairs i32) (result i32) (local $end i32) (local $met i32) (local $at i32)
  (local.set $end (i32.add (local.get $pairs) (i32.shl (i32.load (local.get $pairs)) (i32.const 3))))
  (local.set $met (i32.const {met}))
  (block $done (loop $more
    (br_if $done (i32.ge_u (local.get $pairs) (local.get $end)))
    (local.set $at (i32.load16_u offset={places}
      (i32.shl (i32.load offset=8 (local.get $pairs)) (i32.const 1))))
    (i32.store (local.get $met) (local.get $at))
    (local.set $met (i32.add (local.get $met) (i32.shl (i32.and
      (i32.ne (local.get $at) (i32.const 0))
      (i32.eqz (i32.load offset={totals_met} (local.get $at)))) (i32.const 2))))
    (i32.store offset={totals_met} (local.get $at) (i32.const 1))
    (f32.store offset={totals} (local.get $at) (f32.add (f32.load offset={totals} (local.get $at))
      (f32.convert_i64_s (i64.load offset=16 (local.get $pairs)))))
    (local.set $pairs (i32.add (local.get $pairs) (i32.const 16)))
    (br $more)))
  (local.get $met))

;; Each place has knots, with a row for each. A number between two takes a share of both rows.
(func $first_layer (param $met i32)
  (local $terms i32) (local $at i32) (local $number f32) (local $knot i32) (local $share f32)
  (local.set $terms (call $term (i32.const {terms}) (i32.load (i32.const {rows})) (f32.const 1)))
  (block $done (loop $places
    (br_if $done (i32.eq (local.get $met) (i32.const {met})))
    (local.set $at (i32.load (local.tee $met (i32.sub (local.get $met) (i32.const 4)))))
    (local.set $number (f32.load offset={totals} (local.get $at)))
    (i32.store offset={totals} (local.get $at) (i32.const 0))
    (i32.store offset={totals_met} (local.get $at) (i32.const 0))
    ;; A knot is its number, 1 over the gap to the next or else 0, and where its row is.
    (local.set $knot (i32.load (i32.add (i32.load (i32.const {knots})) (local.get $at))))
    (block $found (loop $knots
      (br_if $found (i32.eqz (i32.load offset=4 (local.get $knot))))
      (br_if $found (f32.lt (local.get $number) (f32.load offset=12 (local.get $knot))))
      (local.set $knot (i32.add (local.get $knot) (i32.const 12)))
      (br $knots)))
    (local.set $share (f32.mul (f32.sub (local.get $number) (f32.load (local.get $knot)))
      (f32.load offset=4 (local.get $knot))))
    (local.set $share (select (local.get $share) (f32.const 0)
      (f32.gt (local.get $share) (f32.const 0))))
    (local.set $terms (call $term
      (call $term (local.get $terms) (i32.load offset=8 (local.get $knot))
        (f32.sub (f32.const 1) (local.get $share)))
      (i32.load offset=20 (local.get $knot)) (local.get $share)))
    (br $places)))
  (call $sum_terms (local.get $terms) (i32.const {first_bytes})))

;; As (1 + x/1024) to the power of 1024, for x up to 0.
(func $exp (param $x f32) (result f64) (local $power f64) (local $times i32)
  (local.set $power (f64.add (f64.const 1) (f64.mul (f64.const 0x1p-10)
    (f64.promote_f32 (f32.max (local.get $x) (f32.const -30))))))
  (loop $more
    (local.set $power (f64.mul (local.get $power) (local.get $power)))
    (br_if $more (i32.lt_u
      (local.tee $times (i32.add (local.get $times) (i32.const 1))) (i32.const 10))))
  (local.get $power))

(func $judge (param $pairs i32)
  (local $at i32) (local $bytes i32) (local $top f32) (local $whole f64) (local $share f64)
  (call $first_layer (call $gather (local.get $pairs)))
  (call $layer (i32.load offset=4 (i32.const {rows})) (i32.const {first_bytes}) (i32.const {second_bytes}))
  (call $layer (i32.load offset=8 (i32.const {rows})) (i32.const {second_bytes}) (i32.const {last_bytes}))
  (local.set $bytes (i32.shl (i32.load (i32.const {seats})) (i32.const 2)))
  (local.set $top (f32.load (i32.const {sums})))
  ;; With a softmax, the outputs are shares of `unit`. Without, each is the first, times that.
  (if (i32.load (i32.const {has_softmax})) (then
    (loop $more
      (local.set $top (f32.max (local.get $top) (f32.load offset={sums} (local.get $at))))
      (br_if $more (i32.lt_u
        (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $bytes))))
    (local.set $at (i32.const 0))
    (loop $more
      (local.set $share (call $exp (f32.sub (f32.load offset={sums} (local.get $at)) (local.get $top))))
      (f64.store offset={outputs} (i32.shl (local.get $at) (i32.const 1)) (local.get $share))
      (local.set $whole (f64.add (local.get $whole) (local.get $share)))
      (br_if $more (i32.lt_u
        (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $bytes))))))
  (local.set $at (i32.const 0))
  (loop $more
    (i64.store offset={outputs} (i32.shl (local.get $at) (i32.const 1)) (i64.trunc_sat_f64_s
      (f64.mul (f64.promote_f32 (f32.load (i32.const {unit}))) (select
        (f64.div (f64.load offset={outputs} (i32.shl (local.get $at) (i32.const 1))) (local.get $whole))
        (f64.promote_f32 (local.get $top))
        (i32.load (i32.const {has_softmax}))))))
    (br_if $more (i32.lt_u
      (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $bytes)))))
