; Quotients and remainders, by divisors of both signs.
(set-logic ALL)
(declare-const n Int)
(declare-const x Real)
(assert (or (distinct n (+ (* (- 3) (div n (- 3))) (mod n 3)))
            (> (mod (abs n) 4) 3)
            (and (is_int x) (< (to_real (to_int x)) x))
            (and ((_ divisible 6) n) (= (mod n 2) 1))))
(check-sat)
