; Arithmetic implies an equality of arguments, and congruence one of results.
(set-logic QF_UFLIA)
(declare-const x Int)
(declare-const y Int)
(declare-fun f (Int) Int)
(assert (< x (+ y 1) (+ x 2)))
(assert (< (f (+ x 1)) (f (+ 1 y))))
(check-sat)
