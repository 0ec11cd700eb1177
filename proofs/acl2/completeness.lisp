; The proof of spec-complete in theorems.lisp. An auditor need not read it.
;
; The refutation walks a decision tree that branches on every variable. Each node
; gives a lemma, its path: the literals that were made false on the way to it.
; A leaf's lemma is RUP because the formula has no solution, and any other's
; because its two children come before it. The root's is the empty clause.

(in-package "ACL2")
(include-book "soundness")

; These six repeat theorems.lisp, which ACL2 refuses if they differ.
(defun refutationp (r f)
  (spec.Refutation f r))

(defun-sk exists-solution (f)
  (exists assignment (spec.Solution f assignment)))

(defun additions (lemmas)
  (if (consp lemmas)
      (cons (spec.Build_Step nil (car lemmas) nil) (additions (cdr lemmas)))
      nil))

(defun clause-variables (c)
  (if (consp c)
      (cons (abs (car c)) (clause-variables (cdr c)))
      nil))

(defun variables (f)
  (if (consp f)
      (append (clause-variables (car f)) (variables (cdr f)))
      nil))

(defun-sk exists-refutation (f)
  (exists lemmas (and (formulap lemmas)
                      (subsetp (variables lemmas) (variables f))
                      (refutationp (additions lemmas) f))))

;;; 1. Propagation keeps what is assigned, and makes at least one round

(defthm len-of-append
  (equal (len (append xs ys)) (+ (len xs) (len ys))))

(defthm assign-units-loop-keeps-literals
  (implies (contains assignment literal)
           (contains (spec.assignUnits_loop todo assignment) literal)))

(defthm propagate-loop-keeps-literals
  (implies (contains assignment literal)
           (contains (spec.Propagate_loop rounds formula assignment) literal)))

(defthm assign-units-loop-grows
  (<= (len assignment) (len (spec.assignUnits_loop todo assignment)))
  :rule-classes :linear)

; So Propagate stops early only after a round that has changed nothing.
(defthm same-length-is-same-assignment
  (implies (equal (len (spec.assignUnits_loop todo assignment)) (len assignment))
           (equal (spec.assignUnits_loop todo assignment) assignment))
  :rule-classes nil)

(defthm propagate-loop-keeps-first-round
  (implies (and (contains (spec.assignUnits_loop formula assignment) literal)
                (consp rounds))
           (contains (spec.Propagate_loop rounds formula assignment) literal))
  :hints (("Goal" :use (:instance same-length-is-same-assignment (todo formula))
                  :expand (spec.Propagate_loop rounds formula assignment))))

;;; 2. False clauses

(defun falsified (clause assignment)
  (or (atom clause)
      (and (contains assignment (negate32 (car clause)))
           (falsified (cdr clause) assignment))))

(defthm negation-loop-keeps-literals
  (implies (contains assignment literal)
           (contains (spec.Negation_loop todo assignment) literal)))

(defthm negation-loop-falsifies
  (falsified clause (spec.Negation_loop clause assignment)))

; An assignment only grows, so a false clause stays false.
(defthm append-keeps-falsified
  (implies (falsified clause assignment)
           (falsified clause (append assignment units))))

(defthm propagate-loop-keeps-falsified
  (implies (falsified clause assignment)
           (falsified clause (spec.Propagate_loop rounds formula assignment)))
  :hints (("Goal" :induct (falsified clause assignment))))

(defthm nothing-remains-of-a-false-clause
  (implies (falsified clause assignment)
           (equal (spec.Remaining_loop clause assignment left) left)))

(defthm false-clause-is-a-conflict
  (implies (and (contains formula clause) (falsified clause assignment))
           (spec.Conflict_loop formula assignment)))

;;; 3. A node is RUP once its children are in the formula

; With the path false, a child is a unit unless its literal has a value already.
(defthm assign-units-loop-decides-child
  (implies (and (contains formula (cons literal path))
                (falsified path assignment)
                (not (contains (spec.assignUnits_loop formula assignment) (negate32 literal))))
           (contains (spec.assignUnits_loop formula assignment) literal))
  :hints (("Goal" :induct (spec.assignUnits_loop formula assignment)
                  :in-theory (enable item)))
  :rule-classes nil)

; Whichever value the literal gets, one of the children is false.
(defthm branch-is-rup
  (implies (and (contains formula (cons literal path))
                (contains formula (cons (- literal) path))
                (proper-literal literal))
           (spec.RUP formula path))
  :hints (("Goal" :in-theory (e/d (spec.RUP) (false-clause-is-a-conflict))
                  :cases ((consp formula))
                  :use ((:instance assign-units-loop-decides-child
                          (assignment (spec.Negation path)))
                        (:instance false-clause-is-a-conflict
                          (clause (cons literal path))
                          (assignment (spec.Propagate formula (spec.Negation path))))
                        (:instance false-clause-is-a-conflict
                          (clause (cons (- literal) path))
                          (assignment (spec.Propagate formula (spec.Negation path)))))))
  :rule-classes nil)

;;; 4. A leaf is RUP if the formula has no solution

; Each of the variables is yet to be branched on, or has a literal on the path.
(defun decides (variables todo path)
  (or (atom variables)
      (and (or (contains todo (car variables))
               (contains path (car variables))
               (contains path (- (car variables))))
           (decides (cdr variables) todo path))))

(defthm decides-of-append
  (equal (decides (append xs ys) todo path)
         (and (decides xs todo path) (decides ys todo path))))

(defthm path-literal-is-false
  (implies (and (falsified path assignment) (contains path literal))
           (contains assignment (negate32 literal)))
  :rule-classes nil)

; The literal or its negation is on the path, and so is false.
(defthm decided-literal-has-a-value
  (implies (and (falsified path assignment)
                (or (contains path (abs literal)) (contains path (- (abs literal))))
                (proper-literal literal)
                (not (contains assignment (- literal))))
           (contains assignment literal))
  :hints (("Goal" :use (path-literal-is-false
                        (:instance path-literal-is-false (literal (- literal)))))))

(defthm decided-clause-is-true-or-false
  (implies (and (falsified path assignment)
                (decides (clause-variables clause) nil path)
                (proper-clause clause)
                (not (spec.Satisfied_loop clause assignment)))
           (falsified clause assignment))
  :hints (("Goal" :induct (falsified clause assignment) :in-theory (disable abs))))

; The loop of Conflict ends by checking this.
(defthm inconsistency-is-a-conflict
  (implies (not (spec.Consistent assignment))
           (spec.Conflict_loop formula assignment)))

(defthm decided-formula-is-solved-or-in-conflict
  (implies (and (falsified path assignment)
                (decides (variables formula) nil path)
                (proper-formula formula)
                (not (spec.Solution_loop formula assignment)))
           (spec.Conflict_loop (append formula lemmas) assignment))
  :hints (("Goal" :induct (variables formula)))
  :rule-classes nil)

(in-theory (disable decided-literal-has-a-value decided-clause-is-true-or-false
                    exists-refutation))

; Local, as the proof of main-theorem opens this definition.
(local (in-theory (disable exists-solution)))

; With no conflict, what propagation assigns would be a solution.
(defthm leaf-is-rup
  (implies (and (decides (variables f) nil path)
                (proper-formula f)
                (not (exists-solution f)))
           (spec.RUP (append f lemmas) path))
  :hints (("Goal" :in-theory (e/d (spec.RUP spec.Solution) (exists-solution-suff))
                  :use ((:instance decided-formula-is-solved-or-in-conflict
                          (formula f)
                          (assignment (spec.Propagate (append f lemmas) (spec.Negation path))))
                        (:instance exists-solution-suff
                          (assignment (spec.Propagate (append f lemmas) (spec.Negation path))))))))

;;; 5. Every lemma of the tree is RUP

; The lemmas of the tree that branches on each variable of todo, children first.
(defun decision-tree (todo path)
  (if (consp todo)
      (append (decision-tree (cdr todo) (cons (car todo) path))
              (decision-tree (cdr todo) (cons (- (car todo)) path))
              (list path))
      (list path)))

(defthm tree-contains-its-root
  (contains (decision-tree todo path) path))

; Each lemma is RUP for f with the earlier lemmas.
(defun all-rup (f earlier lemmas)
  (declare (xargs :measure (len lemmas)))
  (or (atom lemmas)
      (and (spec.RUP (append f earlier) (car lemmas))
           (all-rup f (append earlier (list (car lemmas))) (cdr lemmas)))))

(defthm append-is-associative
  (equal (append (append xs ys) zs) (append xs ys zs)))

(defthm append-of-nil
  (implies (true-listp xs)
           (equal (append xs nil) xs)))

(defthm all-rup-of-append
  (implies (and (true-listp earlier) (true-listp xs))
           (equal (all-rup f earlier (append xs ys))
                  (and (all-rup f earlier xs) (all-rup f (append earlier xs) ys))))
  :hints (("Goal" :induct (all-rup f earlier xs))))

; One step of clause-is-proper, for proofs that keep literalp closed.
(defthm literal-is-proper
  (implies (literalp x) (proper-literal x))
  :hints (("Goal" :in-theory (enable proper-literal))))

; The variable moves from todo to the path.
(defthm branching-decides
  (implies (and (decides variables todo path) (consp todo) (proper-literal (car todo)))
           (and (decides variables (cdr todo) (cons (car todo) path))
                (decides variables (cdr todo) (cons (- (car todo)) path))))
  :hints (("Goal" :induct (len variables))))

(defthm parent-is-rup
  (implies (proper-literal literal)
           (spec.RUP (append f earlier
                             (decision-tree todo (cons literal path))
                             (decision-tree todo (cons (- literal) path)))
                     path))
  :hints (("Goal" :use (:instance branch-is-rup
                         (formula (append f earlier
                                          (decision-tree todo (cons literal path))
                                          (decision-tree todo (cons (- literal) path))))))))

; The induction follows the walk, and gathers the lemmas on its way.
(defun follow-tree (todo path earlier)
  (if (consp todo)
      (list (follow-tree (cdr todo) (cons (car todo) path) earlier)
            (follow-tree (cdr todo) (cons (- (car todo)) path)
                         (append earlier (decision-tree (cdr todo) (cons (car todo) path)))))
      (list path earlier)))

; Each subtree leaves the lemma of its root among the earlier ones.
(defthm tree-is-all-rup
  (implies (and (decides (variables f) todo path)
                (clausep todo)
                (true-listp earlier)
                (proper-formula f)
                (not (exists-solution f)))
           (all-rup f earlier (decision-tree todo path)))
  :hints (("Goal" :induct (follow-tree todo path earlier)
                  :in-theory (disable literalp))))

; At the root, every variable is yet to be branched on.
(defthm subset-is-decided
  (implies (subsetp variables todo)
           (decides variables todo path)))

;;; 6. The lemmas are clauses over the formula's variables

(defthm clausep-of-append
  (implies (and (clausep xs) (clausep ys))
           (clausep (append xs ys))))

(defthm formulap-of-append
  (implies (and (formulap xs) (formulap ys))
           (formulap (append xs ys))))

(defthm variables-are-literals
  (implies (formulap f)
           (clausep (variables f))))

(defthm tree-is-a-formula
  (implies (and (clausep todo) (clausep path))
           (formulap (decision-tree todo path))))

(defthm subsetp-of-append
  (equal (subsetp (append xs ys) zs)
         (and (subsetp xs zs) (subsetp ys zs))))

(defthm subsetp-of-cons
  (implies (subsetp xs ys)
           (subsetp xs (cons y ys))))

(defthm subsetp-is-reflexive
  (subsetp xs xs))

(defthm variables-of-append
  (equal (variables (append xs ys))
         (append (variables xs) (variables ys))))

(defthm clause-variables-of-append
  (equal (clause-variables (append xs ys))
         (append (clause-variables xs) (clause-variables ys))))

; A variable is its own variable.
(defthm variables-of-clause-variables
  (implies (clausep c)
           (equal (clause-variables (clause-variables c)) (clause-variables c))))

(defthm variables-of-variables
  (implies (formulap f)
           (equal (clause-variables (variables f)) (variables f))))

(defthm tree-has-no-new-variable
  (implies (and (subsetp (clause-variables todo) variables)
                (subsetp (clause-variables path) variables)
                (clausep todo))
           (subsetp (variables (decision-tree todo path)) variables))
  :hints (("Goal" :induct (decision-tree todo path))))

;;; 7. The theorem

(defthm clause-is-well-formed
  (implies (proper-clause clause)
           (spec.WellFormed_loop clause)))

; Each lemma is accepted, up to the first that is empty.
(defthm all-rup-derives-empty
  (implies (and (all-rup f earlier lemmas) (contains lemmas nil) (proper-formula lemmas))
           (spec.derivesEmpty_loop (additions lemmas) (append f earlier)))
  :hints (("Goal" :induct (all-rup f earlier lemmas)
                  :in-theory (enable spec.Redundant spec.Step_Delete spec.Step_Clause)))
  :rule-classes nil)

; The formula's own empty clause only gives another way to say yes.
(defthm derivation-refutes
  (implies (spec.derivesEmpty_loop proof formula)
           (spec.Refutation_loop todo formula proof)))

(defthm formula-is-a-list
  (implies (formulap f) (true-listp f))
  :rule-classes :forward-chaining)

; The tree branches on the variables of f, and its root is the empty clause.
(defthm unsatisfiable-formula-has-a-refutation
  (implies (and (formulap f) (not (exists-solution f)))
           (exists-refutation f))
  :hints (("Goal" :in-theory (e/d (spec.Refutation) (exists-refutation-suff))
                  :use ((:instance exists-refutation-suff
                          (lemmas (decision-tree (variables f) nil)))
                        (:instance all-rup-derives-empty
                          (earlier nil)
                          (lemmas (decision-tree (variables f) nil)))))))
