; There are rational solutions, so the refutation needs rounding and new atoms.
(set-logic QF_LIA)
(declare-const x Int)
(declare-const y Int)
(assert (<= 27 (+ (* 11 x) (* 13 y)) 45))
(assert (<= (- 10) (- (* 7 x) (* 9 y)) 4))
(check-sat)
