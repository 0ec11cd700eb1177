; Two jobs share a machine. One takes 3 hours, the other 2, and both are due at 4.
(set-logic QF_LIA)
(declare-const a Int)
(declare-const b Int)
(assert (and (<= 0 a) (<= 0 b)))
(assert (or (<= (+ a 3) b) (<= (+ b 2) a)))
(assert (and (<= (+ a 3) 4) (<= (+ b 2) 4)))
(check-sat)
