; Identities of the operators that work bit by bit, or move bits.
(set-logic QF_BV)
(declare-const x (_ BitVec 3))
(declare-const y (_ BitVec 3))
(assert (not (and
  (= (bvnand x y) (bvor (bvnot x) (bvnot y)))
  (= (bvxnor x y) (bvxor (bvand y x) (bvnor x y)))
  (= (bvcomp x y) (ite (distinct x y) #b0 #b1))
  (= ((_ rotate_left 1) x) ((_ rotate_right 2) x) ((_ extract 4 2) ((_ repeat 2) x)))
  (= ((_ zero_extend 4) x) (concat #x0 x))
  (= (bvashr x y) ((_ extract 2 0) (bvlshr ((_ sign_extend 7) x) ((_ zero_extend 7) y))))
  (= (bvshl x y) (bvmul x (bvshl (_ bv1 3) y))))))
(check-sat)
