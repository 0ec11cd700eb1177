; Strict bounds, fractions, a disequality and an ite.
(set-logic QF_LRA)
(declare-const x Real)
(declare-const y Real)
(declare-const z Real)
(assert (<= 0 (/ x 3) (* 0.5 y) (- (/ x 3) z)))
(assert (>= z 0))
(assert (or (distinct (* 2 x) (* 3 y)) (< (ite (> x y) x y) 0) (< (abs (- x)) x)))
(check-sat)
