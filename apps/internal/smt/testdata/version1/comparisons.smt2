; Identities of comparison and overflow.
(set-logic QF_BV)
(declare-const x (_ BitVec 3))
(declare-const y (_ BitVec 3))
(assert (not (and
  (= (bvule x y) (or (bvult x y) (= y x)) (bvuge y x) (not (bvugt x y)))
  (= (bvsle x y) (or (bvslt x y) (= x y)))
  (= (bvuaddo x y) (bvusubo (bvadd x y) x))
  (= (bvnego x) (bvssubo #b000 x) (bvsdivo x #b111) (bvsmulo x #b111))
  (= (bvsaddo x x) (bvsmulo x #b010))
  (= (bvumulo x #b010) (bvuaddo x x)))))
(check-sat)
