; The proof of main-theorem in theorems.lisp. An auditor need not read it.
;
; A solution of the formula gives a model, in which every variable has a value.
; Each step that spec accepts leaves a formula that still has a model: the same
; one after a deletion or a RUP lemma, and one changed by the witness after an
; SR lemma. The empty clause has no model, so no solution was there to start.
;
; Each Go loop is a recursive function NAME_loop. The pattern is to prove a
; lemma about the loop by induction, restate it for NAME, and disable NAME so
; that later proofs use the lemma in place of the definition.

(in-package "ACL2")
(include-book "spec")

;;; 1. Literals

; The literals that spec.WellFormed lets into a lemma. Nothing is assumed of the
; proof, so they may be integers of any size.
(defun proper-literal (x)
  (and (integerp x)
       (not (equal x 0))
       (not (equal (abs x) (expt 2 31)))))

(defun proper-clause (clause)
  (or (atom clause)
      (and (proper-literal (car clause)) (proper-clause (cdr clause)))))

(defun proper-formula (formula)
  (or (atom formula)
      (and (proper-clause (car formula)) (proper-formula (cdr formula)))))

; The only arithmetic needed; it follows from linear reasoning.
(defthm minus-minus
  (equal (- (- x)) (fix x)))

; Anything else equals its negation, or is no integer and compares as 0.
(defthm well-formed-loop-is-proper
  (implies (spec.WellFormed_loop clause)
           (proper-clause clause)))

; Only the least int32 wraps around, and it is not proper.
(defthm negate32-is-minus
  (implies (proper-literal x)
           (equal (negate32 x) (- x))))

; The definition is symmetric in the sign.
(defthm negation-is-proper
  (implies (proper-literal x)
           (proper-literal (- x))))

; Only 0 is its own negation.
(defthm negation-differs
  (implies (proper-literal x)
           (not (equal x (- x)))))

; Go's == differs from equal only outside the integers.
(defthm ==-is-equal
  (implies (and (integerp x) (integerp y))
           (equal (== x y) (equal x y))))

; What later proofs need to know once the definition is disabled.
(defthm proper-literal-is-a-nonzero-integer
  (implies (proper-literal x)
           (and (integerp x) (not (equal x 0))))
  :rule-classes :compound-recognizer)

(in-theory (disable proper-literal negate32 == int64))

;;; 2. Models

; A model lists the true variables, and all others are false. Unlike an
; assignment, it makes exactly one of a literal and its negation true.
(defun true-literal (literal model)
  (if (< 0 literal)
      (contains model literal)
      (not (contains model (- literal)))))

(defun true-clause (clause model)
  (and (consp clause)
       (or (true-literal (car clause) model) (true-clause (cdr clause) model))))

(defun true-formula (formula model)
  (or (atom formula)
      (and (true-clause (car formula) model) (true-formula (cdr formula) model))))

; The model agrees with an assignment if it makes all of its literals true.
(defun agrees (assignment model)
  (or (atom assignment)
      (and (proper-literal (car assignment))
           (true-literal (car assignment) model)
           (agrees (cdr assignment) model))))

; The model in which the literal is true, and no other variable has changed.
(defun make-true (literal model)
  (if (< 0 literal)
      (cons literal model)
      (remove-equal (- literal) model)))

; A literal and its negation look up the same variable.
(defthm negation-flips-truth
  (implies (proper-literal literal)
           (equal (true-literal (- literal) model)
                  (not (true-literal literal model)))))

; Removal takes out every copy, and nothing else.
(defthm contains-after-remove
  (equal (contains (remove-equal y xs) x)
         (and (not (equal x y)) (contains xs x))))

; By cases on the signs of the two literals.
(defthm truth-after-make-true
  (implies (and (proper-literal literal) (proper-literal chosen))
           (equal (true-literal literal (make-true chosen model))
                  (cond ((equal literal chosen) t)
                        ((equal literal (- chosen)) nil)
                        (t (true-literal literal model))))))

; A consistent assignment that lists a literal does not list its negation.
(defthm consistent-loop-excludes-negation
  (implies (and (spec.Consistent_loop todo assignment)
                (contains todo literal)
                (proper-literal literal))
           (not (contains assignment (- literal)))))

; So, read as a model, it makes true every literal that it lists.
(defthm listed-literal-is-true
  (implies (and (spec.Consistent assignment)
                (contains assignment literal)
                (proper-literal literal))
           (true-literal literal assignment)))

(in-theory (disable true-literal make-true consistent-loop-excludes-negation))

; The Go builds every list with slices.Concat, which is append. Each of these
; predicates looks at one element at a time, so it splits over the two parts.
(defthm contains-of-append
  (equal (contains (append xs ys) x)
         (or (contains xs x) (contains ys x))))

(defthm proper-clause-of-append
  (equal (proper-clause (append xs ys))
         (and (proper-clause xs) (proper-clause ys))))

(defthm proper-formula-of-append
  (equal (proper-formula (append xs ys))
         (and (proper-formula xs) (proper-formula ys))))

(defthm true-clause-of-append
  (iff (true-clause (append xs ys) model)
       (or (true-clause xs model) (true-clause ys model))))

(defthm true-formula-of-append
  (equal (true-formula (append xs ys) model)
         (and (true-formula xs model) (true-formula ys model))))

(defthm agrees-of-append
  (equal (agrees (append xs ys) model)
         (and (agrees xs model) (agrees ys model))))

;;; 3. Unit propagation derives only what is true

; An assignment that agrees with the model lists only true literals.
(defthm false-literal-is-not-listed
  (implies (and (agrees assignment model)
                (not (true-literal literal model)))
           (not (contains assignment literal))))

; The negation of a true literal is false, so it is not listed.
(defthm agreeing-loop-is-consistent
  (implies (and (agrees assignment model) (agrees todo model))
           (spec.Consistent_loop todo assignment)))

(defthm agreeing-assignment-is-consistent
  (implies (agrees assignment model)
           (spec.Consistent assignment)))

(in-theory (disable spec.Consistent))

; One true literal is enough.
(defthm true-member-makes-clause-true
  (implies (and (contains clause literal) (true-literal literal model))
           (true-clause clause model)))

; Remaining drops only false literals and repeats, so a true one is left.
(defthm remaining-loop-is-true
  (implies (and (agrees assignment model)
                (proper-clause todo)
                (or (true-clause todo model) (true-clause left model)))
           (true-clause (spec.Remaining_loop todo assignment left) model)))

; Remaining only copies literals.
(defthm remaining-loop-is-proper
  (implies (and (proper-clause todo) (proper-clause left))
           (proper-clause (spec.Remaining_loop todo assignment left))))

; A true clause has a true literal, so it is not empty.
(defthm true-clause-is-not-empty
  (implies (true-clause clause model)
           (not (equal (len clause) 0))))

; What remains of a true clause is true, and so is not empty.
(defthm something-remains-of-a-true-clause
  (implies (and (agrees assignment model)
                (proper-clause clause)
                (true-clause clause model))
           (not (equal (len (spec.Remaining_loop clause assignment nil)) 0)))
  :hints (("Goal" :use (:instance true-clause-is-not-empty
                         (clause (spec.Remaining clause assignment))))))

; A true clause with a single literal has no other way to be true.
(defthm true-unit-has-a-true-literal
  (implies (and (equal (len clause) 1) (true-clause clause model))
           (true-literal (item clause 0) model)))

; The first literal of a proper clause is proper.
(defthm first-literal-is-proper
  (implies (and (proper-clause clause) (< 0 (len clause)))
           (proper-literal (item clause 0))))

(in-theory (disable item))

; What remains of a true clause is true, so each unit assigned is true.
(defthm assign-units-loop-agrees
  (implies (and (agrees assignment model)
                (proper-formula todo)
                (true-formula todo model))
           (agrees (spec.assignUnits_loop todo assignment) model)))

; Every round keeps the agreement, however many rounds there are.
(defthm propagate-loop-agrees
  (implies (and (agrees assignment model)
                (proper-formula formula)
                (true-formula formula model))
           (agrees (spec.Propagate_loop rounds formula assignment) model)))

; Something remains of every true clause, and the assignment is consistent.
(defthm agreement-has-no-conflict
  (implies (and (agrees assignment model)
                (proper-formula todo)
                (true-formula todo model))
           (not (spec.Conflict_loop todo assignment))))

;;; 4. A RUP lemma is true in every model of the formula

; The negations of the literals of a false clause are all true.
(defthm negation-loop-agrees
  (implies (and (agrees assignment model)
                (proper-clause todo)
                (not (true-clause todo model)))
           (agrees (spec.Negation_loop todo assignment) model)))

; Were the lemma false, propagation would agree with the model: no conflict.
(defthm rup-lemma-is-true
  (implies (and (spec.RUP formula lemma)
                (proper-formula formula)
                (proper-clause lemma)
                (true-formula formula model))
           (true-clause lemma model))
  :hints (("Goal" :use (:instance agreement-has-no-conflict
                         (todo formula)
                         (assignment (spec.Propagate formula (spec.Negation lemma)))))))

(in-theory (disable spec.RUP))

;;; 5. A witness turns one model into another

(in-theory (disable spec.Witness_True spec.Witness_Mappings spec.Build_Witness
                    spec.Mapping_From spec.Mapping_To))

(defun proper-mappings (mappings)
  (or (atom mappings)
      (and (proper-literal (spec.Mapping_From (car mappings)))
           (proper-literal (spec.Mapping_To (car mappings)))
           (proper-mappings (cdr mappings)))))

; Valid checks WellFormed of each mapping, and then Consistent.
(defthm valid-loop-is-proper
  (implies (spec.Valid_loop mappings witness)
           (and (proper-mappings mappings)
                (spec.Consistent (spec.Witness_True witness))))
  :rule-classes nil
  :hints (("Goal" :in-theory (enable proper-literal == negate32))))

(defthm valid-witness-is-proper
  (implies (spec.Valid witness)
           (proper-mappings (spec.Witness_Mappings witness)))
  :hints (("Goal" :use (:instance valid-loop-is-proper
                         (mappings (spec.Witness_Mappings witness))))))

(defthm valid-witness-excludes-negation
  (implies (and (spec.Valid witness)
                (contains (spec.Witness_True witness) literal)
                (proper-literal literal))
           (not (contains (spec.Witness_True witness) (- literal))))
  :hints (("Goal" :use (:instance valid-loop-is-proper
                         (mappings (spec.Witness_Mappings witness)))
                  :in-theory (enable spec.Consistent consistent-loop-excludes-negation))))

(in-theory (disable spec.Valid))

; The result is the literal itself, or comes from a mapping.
(defthm substitute-loop-is-proper
  (implies (and (proper-mappings mappings) (proper-literal literal))
           (proper-literal (spec.Substitute_loop mappings literal))))

; A literal and its negation stop at the same mapping.
(defthm substitute-loop-commutes-with-negation
  (implies (and (proper-mappings mappings) (proper-literal literal))
           (equal (spec.Substitute_loop mappings (- literal))
                  (- (spec.Substitute_loop mappings literal)))))

; The literals that the mappings send elsewhere, up to sign.
(defun sources (mappings)
  (if (consp mappings)
      (cons (spec.Mapping_From (car mappings)) (sources (cdr mappings)))
      nil))

(defthm substitute-loop-keeps-other-literals
  (implies (and (not (contains (sources mappings) literal))
                (not (contains (sources mappings) (- literal)))
                (proper-mappings mappings)
                (proper-literal literal))
           (equal (spec.Substitute_loop mappings literal) literal)))

; Whether the model makes true what the witness makes of the literal.
(defun true-image (literal witness model)
  (cond ((contains (spec.Witness_True witness) literal) t)
        ((contains (spec.Witness_True witness) (- literal)) nil)
        (t (true-literal (spec.Substitute literal (spec.Witness_Mappings witness))
                         model))))

; This is why the witness has to be valid.
(defthm negation-flips-true-image
  (implies (and (spec.Valid witness) (proper-literal literal))
           (equal (true-image (- literal) witness model)
                  (not (true-image literal witness model)))))

; The model in which each of the literals has the value of its image. Images are
; judged in the old model, so all the changes happen at once.
(defun reassign (literals witness model)
  (if (consp literals)
      (let ((literal (car literals))
            (others (reassign (cdr literals) witness model)))
        (cond ((not (proper-literal literal)) others)
              ((true-image literal witness model) (make-true literal others))
              (t (make-true (- literal) others))))
      model))

(defthm truth-after-reassign
  (implies (and (spec.Valid witness) (proper-literal literal))
           (iff (true-literal literal (reassign literals witness model))
                (if (or (contains literals literal) (contains literals (- literal)))
                    (true-image literal witness model)
                    (true-literal literal model))))
  :hints (("Goal" :in-theory (disable true-image))))

; The model that applies the witness first, and then the given model.
(defun compose (witness model)
  (reassign (append (spec.Witness_True witness)
                    (sources (spec.Witness_Mappings witness)))
            witness
            model))

; A literal that the witness does not name is its own image.
(defthm truth-after-compose
  (implies (and (spec.Valid witness) (proper-literal literal))
           (iff (true-literal literal (compose witness model))
                (true-image literal witness model))))

(in-theory (disable compose))

;;; 6. A model that falsifies an SR lemma can be mended

(defthm image-loop-is-proper
  (implies (and (spec.Valid witness) (proper-clause todo) (proper-clause image))
           (proper-clause (spec.Image_loop todo witness image))))

; A true literal of the image comes from a literal that compose makes true.
(defthm true-image-loop-makes-clause-true
  (implies (and (true-clause (spec.Image_loop todo witness image) model)
                (not (true-clause image model))
                (spec.Valid witness)
                (proper-clause todo))
           (true-clause todo (compose witness model)))
  :rule-classes nil)

(defthm true-image-makes-clause-true
  (implies (and (true-clause (spec.Image clause witness) model)
                (spec.Valid witness)
                (proper-clause clause))
           (true-clause clause (compose witness model)))
  :hints (("Goal" :use (:instance true-image-loop-makes-clause-true
                         (todo clause)
                         (image nil)))))

(defthm image-is-proper
  (implies (and (spec.Valid witness) (proper-clause clause))
           (proper-clause (spec.Image clause witness))))

(in-theory (disable spec.Image))

; The literal that Satisfied finds is one that the witness makes true.
(defthm satisfied-by-witness-is-true
  (implies (and (spec.Satisfied_loop clause (spec.Witness_True witness))
                (spec.Valid witness)
                (proper-clause clause))
           (true-clause clause (compose witness model))))

; The lemma joined with the image is RUP, and so true. The lemma is false, so
; the true literal is the image's.
(defthm checked-clause-is-true
  (implies (and (spec.imageFollows formula lemma witness clause)
                (true-formula formula model)
                (not (true-clause lemma model))
                (spec.Valid witness)
                (proper-formula formula)
                (proper-clause lemma)
                (proper-clause clause))
           (true-clause clause (compose witness model)))
  :hints (("Goal" :use (:instance rup-lemma-is-true
                         (lemma (append lemma (spec.Image clause witness))))
                  :in-theory (disable rup-lemma-is-true))))

(in-theory (disable spec.imageFollows))

; The true literal of the part is in the whole. So a true clause that is within
; its image has a true image.
(defthm within-loop-keeps-truth
  (implies (and (spec.within_loop part whole) (true-clause part model))
           (true-clause whole model)))

; Each clause is either within its image or checked.
(defthm sr-loop-keeps-clauses-true
  (implies (and (spec.SR_loop todo formula lemma witness)
                (true-formula todo model)
                (true-formula formula model)
                (not (true-clause lemma model))
                (spec.Valid witness)
                (proper-formula todo)
                (proper-formula formula)
                (proper-clause lemma))
           (true-formula todo (compose witness model))))

; The loop of SR ends by checking these.
(defthm sr-loop-checks-witness-and-lemma
  (implies (spec.SR_loop todo formula lemma witness)
           (and (spec.Valid witness)
                (spec.imageFollows formula lemma witness lemma)))
  :rule-classes :forward-chaining)

; The model after a lemma is added. A true lemma needs no change.
(defun mend (lemma witness model)
  (if (true-clause lemma model)
      model
      (compose (spec.OrPivot witness (item lemma 0)) model)))

; SR is sound for any witness, so it does not matter which one OrPivot picks.
(in-theory (disable spec.OrPivot))

; Redundant checks WellFormed.
(defthm redundant-lemma-is-proper
  (implies (spec.Redundant formula lemma witness)
           (proper-clause lemma)))

; A false lemma is not RUP, so it is SR by the witness that mend applies.
(defthm mended-model-is-a-model
  (implies (and (spec.Redundant formula lemma witness)
                (proper-formula formula)
                (true-formula formula model))
           (and (true-formula formula (mend lemma witness model))
                (true-clause lemma (mend lemma witness model)))))

(in-theory (disable mend spec.Redundant))

; No model, mended or not, makes the empty clause true.
(defthm redundant-lemma-is-not-empty
  (implies (and (spec.Redundant formula lemma witness)
                (proper-formula formula)
                (true-formula formula model))
           (not (equal (len lemma) 0)))
  :hints (("Goal" :use (:instance true-clause-is-not-empty
                         (clause lemma)
                         (model (mend lemma witness model))))))

;;; 7. Deletion keeps a model

; A slice holds only clauses of the formula, wherever it is cut.
(defthm slices-are-proper
  (implies (proper-formula formula)
           (and (proper-formula (slice-to formula n))
                (proper-formula (slice-from formula n)))))

(defthm slices-are-true
  (implies (true-formula formula model)
           (and (true-formula (slice-to formula n) model)
                (true-formula (slice-from formula n) model))))

; Without joins two slices, so it does not matter which clause it leaves out.
(defthm without-loop-is-proper
  (implies (proper-formula formula)
           (proper-formula (spec.Without_loop todo i formula clause))))

(defthm without-loop-is-true
  (implies (true-formula formula model)
           (true-formula (spec.Without_loop todo i formula clause) model)))

;;; 8. A formula that has a model has no refutation

(in-theory (disable spec.Step_Delete spec.Step_Clause spec.Step_Witness))

; The induction follows the proof, and mends the model at each lemma.
(defun follow-proof (proof formula model)
  (if (consp proof)
      (follow-proof (cdr proof)
                    (spec.Apply formula (car proof))
                    (if (spec.Step_Delete (car proof))
                        model
                        (mend (spec.Step_Clause (car proof))
                              (spec.Step_Witness (car proof))
                              model)))
      (list formula model)))

; Every step leaves a proper formula with a model, so no lemma is empty.
(defthm model-prevents-empty-clause
  (implies (and (true-formula formula model) (proper-formula formula))
           (not (spec.derivesEmpty_loop proof formula)))
  :hints (("Goal" :induct (follow-proof proof formula model))))

; Nor is any clause of the formula empty, since all are true.
(defthm model-prevents-refutation
  (implies (and (true-formula formula model)
                (true-formula todo model)
                (proper-formula formula))
           (not (spec.Refutation_loop todo formula proof))))

;;; 9. A solution is a model

; The loop of Solution ends by checking this.
(defthm solution-is-consistent
  (implies (spec.Solution_loop formula assignment)
           (spec.Consistent assignment)))

; The literal that Satisfied finds is listed, and so is true.
(defthm satisfied-clause-is-true
  (implies (and (spec.Satisfied_loop clause assignment)
                (spec.Consistent assignment)
                (proper-clause clause))
           (true-clause clause assignment)))

; Solution checks that every clause is satisfied.
(defthm solution-is-a-model
  (implies (and (spec.Solution_loop formula assignment)
                (proper-formula formula))
           (true-formula formula assignment)))

;;; 10. The theorem

; These three repeat theorems.lisp, which ACL2 refuses if they differ.
(defun literalp (x)
  (and (integerp x)
       (not (equal x 0))
       (< (abs x) (expt 2 31))))

(defun clausep (c)
  (if (consp c)
      (and (literalp (car c)) (clausep (cdr c)))
      (null c)))

(defun formulap (f)
  (if (consp f)
      (and (clausep (car f)) (formulap (cdr f)))
      (null f)))

; A literal lies strictly between -2^31 and 2^31.
(defthm clause-is-proper
  (implies (clausep clause)
           (proper-clause clause))
  :hints (("Goal" :in-theory (enable proper-literal))))

(defthm formula-is-proper
  (implies (formulap formula)
           (proper-formula formula)))

; A solution would be a model, and a model prevents a refutation.
(defthm refuted-formula-has-no-solution
  (implies (and (spec.Refutation formula proof) (formulap formula))
           (not (spec.Solution formula assignment)))
  :hints (("Goal" :use (:instance model-prevents-refutation
                         (todo formula)
                         (model assignment)))))

; With these two closed, main-theorem is one use of the rule above.
(in-theory (disable spec.Refutation spec.Solution))
