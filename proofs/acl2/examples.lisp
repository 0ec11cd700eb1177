; The theorem is not vacuous: some formulas have refutations, some have
; solutions, and wrong proofs are refused. ACL2 settles most of these by running
; the translated Go.
;
; A step is (nil CLAUSE) to add a lemma, or (t CLAUSE) to delete a clause.

(in-package "ACL2")
(include-book "theorems")

;;; An unsatisfiable formula

(defconst *example*
  '((1 2 -3) (-1 -2 3) (2 3 -4) (-2 -3 4)
    (1 3 4) (-1 -3 -4) (1 -2 -4) (-1 2 4)))

(defconst *rup*
  '((nil (-1 2)) (nil (-1)) (nil (2)) (nil ())))

(defconst *rat*
  '((nil (-1)) (nil (2)) (nil ())))

(defconst *rup-deletions*
  '((nil (-1 2)) (t (-1 2 4))
    (nil (-1)) (t (-1 -2 3)) (t (-1 -3 -4)) (t (-1 2))
    (nil (2)) (t (1 2 -3)) (t (2 3 -4))
    (nil ())))

(defconst *rat-deletions*
  '((nil (-1)) (t (-1 -2 3)) (t (-1 -3 -4)) (t (-1 2 4))
    (nil (2)) (t (1 2 -3)) (t (2 3 -4))
    (nil ())))

(defthm example-is-refuted
  (and (formulap *example*)
       (refutationp *rup* *example*)
       (refutationp *rat* *example*)
       (refutationp *rup-deletions* *example*)
       (refutationp *rat-deletions* *example*))
  :rule-classes nil)

; The first lemma of *rat* does need the RAT rule.
(defthm rat-goes-beyond-rup
  (and (not (spec.RUP *example* '(-1)))
       (spec.RAT *example* '(-1) -1))
  :rule-classes nil)

(defthm example-has-no-solution
  (not (exists-solution *example*))
  :hints (("Goal" :use (:instance main-theorem (f *example*) (r *rat-deletions*))))
  :rule-classes nil)

;;; A satisfiable formula

; The example without its first clause.
(defconst *satisfiable* (cdr *example*))

(defthm satisfiable-has-a-solution
  (exists-solution *satisfiable*)
  :hints (("Goal" :use (:instance exists-solution-suff
                         (f *satisfiable*)
                         (assignment '(-1 -2 3 4)))))
  :rule-classes nil)

; So spec refuses every proof for it, whatever r may be.
(defthm satisfiable-has-no-refutation
  (not (refutationp r *satisfiable*))
  :hints (("Goal" :use (satisfiable-has-a-solution
                        (:instance main-theorem (f *satisfiable*)))
                  :in-theory (disable refutationp)))
  :rule-classes nil)

;;; Wrong proofs of the unsatisfiable formula

(defthm deleting-a-needed-clause-is-refused
  (not (refutationp '((nil (-1)) (t (1 3 4)) (nil (2)) (nil ())) *example*))
  :rule-classes nil)

(defthm early-empty-clause-is-refused
  (not (refutationp '((nil ())) *example*))
  :rule-classes nil)

(defthm missing-empty-clause-is-refused
  (not (refutationp '((nil (-1)) (nil (2))) *example*))
  :rule-classes nil)

; Assuming 0 false is a conflict at once, since 0 is its own negation.
(defthm zero-as-a-literal-is-refused
  (not (refutationp '((nil (0)) (nil ())) *example*))
  :rule-classes nil)
