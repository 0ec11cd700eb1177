; Identities of arithmetic.
(set-logic QF_BV)
(declare-const x (_ BitVec 3))
(declare-const y (_ BitVec 3))
(assert (not (and
  (= (bvsub x y) (bvadd x (bvneg y)))
  (= x (bvadd (bvmul (bvudiv x y) y) (bvurem x y)))
  (= x (bvadd (bvmul y (bvsdiv x y)) (bvsrem x y)))
  (=> (bvsgt y #b000) (bvsge (bvsmod x y) #b000))
  (= (bvmul #b110 x) (bvneg (bvadd x x))))))
(check-sat)
