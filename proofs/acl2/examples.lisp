; The theorems are not vacuous: some formulas have refutations, some have
; solutions, and wrong proofs are refused. ACL2 settles most of these by running
; the translated Go.
;
; A step is (nil CLAUSE) or (nil CLAUSE WITNESS) to add a lemma, or (t CLAUSE) to
; delete a clause. A witness is (TRUE-LITERALS MAPPINGS), and a mapping is (FROM TO).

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

; The first lemma of *rat* does need RAT, which is SR by one true literal.
(defthm rat-goes-beyond-rup
  (and (not (spec.RUP *example* '(-1)))
       (spec.SR *example* '(-1) '((-1) ())))
  :rule-classes nil)

(defthm example-has-no-solution
  (not (exists-solution *example*))
  :hints (("Goal" :use (:instance main-theorem (f *example*) (r *rat-deletions*))))
  :rule-classes nil)

; So the example meets the hypotheses of completeness.
(defthm example-has-a-refutation
  (exists-refutation *example*)
  :hints (("Goal" :use (example-has-no-solution
                        (:instance spec-complete (f *example*)))))
  :rule-classes nil)

;;; Proofs with witnesses

; Four pigeons do not fit in three holes. Variables 1 to 3 put the first pigeon
; in each hole, 4 to 6 the second, and so on.
(defconst *pigeons*
  '((1 2 3) (4 5 6) (7 8 9) (10 11 12)
    (-1 -4) (-1 -7) (-1 -10) (-4 -7) (-4 -10) (-7 -10)
    (-2 -5) (-2 -8) (-2 -11) (-5 -8) (-5 -11) (-8 -11)
    (-3 -6) (-3 -9) (-3 -12) (-6 -9) (-6 -12) (-9 -12)))

; The first pigeon need not be in the last hole: the witness gives it the first
; hole to itself. Nor need the second, and the rest is RUP.
(defconst *pr*
  '((nil (-3) ((-3 1 -4 -7 -10) ()))
    (nil (-6) ((-6 4 -1 -7 -10) ()))
    (nil (-1))
    (nil ())))

; The same lemmas, by swapping each of those pigeons with the last.
(defconst *sr*
  '((nil (-3) (() ((1 10) (10 1) (2 11) (11 2) (3 12) (12 3))))
    (nil (-6) (() ((4 10) (10 4) (5 11) (11 5) (6 12) (12 6))))
    (nil (-1))
    (nil ())))

(defthm pigeons-are-refuted
  (and (formulap *pigeons*)
       (refutationp *pr* *pigeons*)
       (refutationp *sr* *pigeons*))
  :rule-classes nil)

; Their first lemma is neither RUP nor RAT.
(defthm witnesses-go-beyond-rat
  (not (spec.Redundant *pigeons* '(-3) nil))
  :rule-classes nil)

(defthm pigeons-have-no-solution
  (not (exists-solution *pigeons*))
  :hints (("Goal" :use (:instance main-theorem (f *pigeons*) (r *sr*))))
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

;;; Wrong witnesses

; This one makes both the lemma and the formula true.
(defthm contradictory-witness-is-refused
  (not (spec.Redundant '((1)) '(-1) '((-1 1) ())))
  :rule-classes nil)

; The identity keeps every clause of the formula, but does not mend the lemma.
(defthm identity-is-refused
  (not (spec.Redundant '((1)) '(-1) '(() ((1 1)))))
  :rule-classes nil)

; The two pigeons trade only their places in the last hole.
(defthm partial-swap-is-refused
  (not (spec.Redundant *pigeons* '(-3) '(() ((3 12) (12 3)))))
  :rule-classes nil)
