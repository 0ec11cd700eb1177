; Generated from the Go package spec by `make prove`. Do not edit.

(in-package "ACL2")
(include-book "go")
(set-ignore-ok t)
(set-irrelevant-formals-ok t)

; A Literal is a variable, such as 3, or its negation, -3.

; A Clause says that at least one of its literals is true.
; Their order and repeats mean nothing. The empty clause is false.

; A Formula says that all of its clauses are true.

; An Assignment lists the literals that are true. A literal is false if its
; negation is listed, and a variable may be left without a value.

; A Mapping sends a literal to another, and so its negation to the other's negation.
(defun spec.Mapping_From (fields) (nth 0 fields))
(defun spec.Mapping_To (fields) (nth 1 fields))
(defun spec.Build_Mapping (field0 field1) (list field0 field1))

; A Witness is a substitution: it makes some literals true and their negations false, sends
; some to other literals, and leaves the rest as they are. All of this happens at once.
;
; With no mappings, SR is propagation redundancy (PR). With one true literal and nothing
; else, it is RAT (resolution asymmetric tautology), and that literal is the pivot.
(defun spec.Witness_True (fields) (nth 0 fields))
(defun spec.Witness_Mappings (fields) (nth 1 fields))
(defun spec.Build_Witness (field0 field1) (list field0 field1))

; A Step adds a clause to the formula, or deletes one. An added clause is
; called a lemma.
(defun spec.Step_Delete (fields) (nth 0 fields))
(defun spec.Step_Clause (fields) (nth 1 fields))
(defun spec.Step_Witness (fields) (nth 2 fields))
(defun spec.Build_Step (field0 field1 field2) (list field0 field1 field2))

; A Proof is a list of steps, each acting on the formula that the last one left.

; The loop of WellFormed, and what follows it.
(defun spec.WellFormed_loop (todo_)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (if (== literal (negate32 literal))
            nil
            (spec.WellFormed_loop todo_)))
      t))

; WellFormed reports whether every literal differs from its negation, which 0
; and the least int32 do not.
(defun spec.WellFormed (clause)
  (spec.WellFormed_loop clause))

; The loop of Consistent, and what follows it.
(defun spec.Consistent_loop (todo_ assignment)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (if (contains assignment (negate32 literal))
            nil
            (spec.Consistent_loop todo_ assignment)))
      t))

; Consistent reports whether no variable has both values.
(defun spec.Consistent (assignment)
  (spec.Consistent_loop assignment assignment))

; The loop of Satisfied, and what follows it.
(defun spec.Satisfied_loop (todo_ assignment)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (if (contains assignment literal)
            t
            (spec.Satisfied_loop todo_ assignment)))
      nil))

; Satisfied reports whether some literal of the clause is true.
(defun spec.Satisfied (clause assignment)
  (spec.Satisfied_loop clause assignment))

; The loop of Solution, and what follows it.
(defun spec.Solution_loop (todo_ assignment)
  (if (consp todo_)
      (let ((clause (car todo_)) (todo_ (cdr todo_)))
        (if (not (spec.Satisfied clause assignment))
            nil
            (spec.Solution_loop todo_ assignment)))
      (spec.Consistent assignment)))

; Solution reports whether the assignment is consistent and satisfies every
; clause. A formula that has no solution is unsatisfiable.
(defun spec.Solution (formula assignment)
  (spec.Solution_loop formula assignment))

; The loop of Negation, and what follows it.
(defun spec.Negation_loop (todo_ assignment)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (let ((assignment (append assignment (list (negate32 literal)))))
          (spec.Negation_loop todo_ assignment)))
      assignment))

; Negation returns the assignment that makes every literal of the clause false.
(defun spec.Negation (clause)
  (let ((assignment (list)))
    (spec.Negation_loop clause assignment)))

; The loop of Remaining, and what follows it.
(defun spec.Remaining_loop (todo_ assignment left)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (if (and (not (contains assignment (negate32 literal))) (not (contains left literal)))
            (let ((left (append left (list literal))))
              (spec.Remaining_loop todo_ assignment left))
            (spec.Remaining_loop todo_ assignment left)))
      left))

; Remaining returns the literals of the clause that are not false, once each.
(defun spec.Remaining (clause assignment)
  (let ((left (list)))
    (spec.Remaining_loop clause assignment left)))

; The loop of Conflict, and what follows it.
(defun spec.Conflict_loop (todo_ assignment)
  (if (consp todo_)
      (let ((clause (car todo_)) (todo_ (cdr todo_)))
        (if (== (len (spec.Remaining clause assignment)) 0)
            t
            (spec.Conflict_loop todo_ assignment)))
      (not (spec.Consistent assignment))))

; Conflict reports whether the assignment makes all of some clause false, or
; contradicts itself.
(defun spec.Conflict (formula assignment)
  (spec.Conflict_loop formula assignment))

; The loop of assignUnits, and what follows it.
(defun spec.assignUnits_loop (todo_ assignment)
  (if (consp todo_)
      (let ((clause (car todo_)) (todo_ (cdr todo_)))
        (let ((left (spec.Remaining clause assignment)))
          (if (and (== (len left) 1) (not (contains assignment (item left 0))))
              (let ((assignment (append assignment (list (item left 0)))))
                (spec.assignUnits_loop todo_ assignment))
              (spec.assignUnits_loop todo_ assignment))))
      assignment))

; assignUnits goes through the formula once. A clause with just one literal
; remaining is a unit: that literal has to be true.
(defun spec.assignUnits (formula assignment)
  (spec.assignUnits_loop formula assignment))

; The loop of Propagate, and what follows it.
(defun spec.Propagate_loop (todo_ formula assignment)
  (if (consp todo_)
      (let ((todo_ (cdr todo_)))
        (let ((extended (spec.assignUnits formula assignment)))
          (if (== (len extended) (len assignment))
              assignment
              (let ((assignment extended))
                (spec.Propagate_loop todo_ formula assignment)))))
      assignment))

; Propagate is unit propagation: it assigns units until no new one appears.
; A clause gives at most one, so a round for each clause is enough.
(defun spec.Propagate (formula assignment)
  (spec.Propagate_loop formula formula assignment))

; RUP (reverse unit propagation) reports whether assuming the lemma false leads
; to a conflict by unit propagation. Such a lemma follows from the formula.
(defun spec.RUP (formula lemma)
  (spec.Conflict formula (spec.Propagate formula (spec.Negation lemma))))

; The loop of Substitute, and what follows it.
(defun spec.Substitute_loop (todo_ literal)
  (if (consp todo_)
      (let ((mapping (car todo_)) (todo_ (cdr todo_)))
        (if (== (spec.Mapping_From mapping) literal)
            (spec.Mapping_To mapping)
            (if (== (spec.Mapping_From mapping) (negate32 literal))
                (negate32 (spec.Mapping_To mapping))
                (spec.Substitute_loop todo_ literal))))
      literal))

; Substitute returns where a literal is sent by the first mapping of its variable, if there is any.
(defun spec.Substitute (literal mappings)
  (spec.Substitute_loop mappings literal))

; The loop of Image, and what follows it.
(defun spec.Image_loop (todo_ witness image)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (if (not (contains (spec.Witness_True witness) (negate32 literal)))
            (let ((image (append image
                                 (list (spec.Substitute literal (spec.Witness_Mappings witness))))))
              (spec.Image_loop todo_ witness image))
            (spec.Image_loop todo_ witness image)))
      image))

; Image returns what the witness makes of a clause in which it makes no literal
; true: the false literals are left out, and the others are substituted.
(defun spec.Image (clause witness)
  (let ((image (list)))
    (spec.Image_loop clause witness image)))

; imageFollows reports whether the witness makes the clause true, or else
; assuming both its image and the lemma false leads to a conflict by unit propagation.
(defun spec.imageFollows (formula lemma witness clause)
  (or (spec.Satisfied clause (spec.Witness_True witness))
      (spec.RUP formula (append lemma (spec.Image clause witness)))))

; The loop of within, and what follows it.
(defun spec.within_loop (todo_ whole)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (if (not (contains whole literal))
            nil
            (spec.within_loop todo_ whole)))
      t))

; within reports whether every literal of part is in whole.
(defun spec.within (part whole)
  (spec.within_loop part whole))

; The loop of Valid, and what follows it.
(defun spec.Valid_loop (todo_ witness)
  (if (consp todo_)
      (let ((mapping (car todo_)) (todo_ (cdr todo_)))
        (if (not (spec.WellFormed (list (spec.Mapping_From mapping) (spec.Mapping_To mapping))))
            nil
            (spec.Valid_loop todo_ witness)))
      (spec.Consistent (spec.Witness_True witness))))

; Valid reports whether the witness gives no variable both values, and maps only to literals.
(defun spec.Valid (witness)
  (spec.Valid_loop (spec.Witness_Mappings witness) witness))

; The loop of SR, and what follows it.
(defun spec.SR_loop (todo_ formula lemma witness)
  (if (consp todo_)
      (let ((clause (car todo_)) (todo_ (cdr todo_)))
        (if (and (not (spec.within clause (spec.Image clause witness)))
                 (not (spec.imageFollows formula lemma witness clause)))
            nil
            (spec.SR_loop todo_ formula lemma witness)))
      (and (spec.Valid witness) (spec.imageFollows formula lemma witness lemma))))

; SR (substitution redundancy) reports whether, with the lemma assumed false, the images of the
; lemma and of every clause follow. Such a lemma need not follow from the formula, but the
; witness turns a solution that falsifies it into one that does not.
(defun spec.SR (formula lemma witness)
  (spec.SR_loop formula formula lemma witness))

; OrPivot returns the witness or, if that is empty, the one that makes the pivot true.
(defun spec.OrPivot (witness pivot)
  (if (and (== (len (spec.Witness_True witness)) 0)
           (== (len (spec.Witness_Mappings witness)) 0))
      (spec.Build_Witness (list pivot) (spec.Witness_Mappings witness))
      witness))

; Redundant reports whether a proof may add the lemma: it is RUP, or it is SR by its witness.
(defun spec.Redundant (formula lemma witness)
  (and (spec.WellFormed lemma)
       (or (spec.RUP formula lemma)
           (and (> (len lemma) 0) (spec.SR formula lemma (spec.OrPivot witness (item lemma 0)))))))

; The loop of Without, and what follows it.
(defun spec.Without_loop (todo_ i formula clause)
  (if (consp todo_)
      (let ((other (car todo_)) (todo_ (cdr todo_)))
        (if (and (spec.within clause other) (spec.within other clause))
            (append (slice-to formula i) (slice-from formula (int64 (+ i 1))))
            (spec.Without_loop todo_ (+ i 1) formula clause)))
      formula))

; Without returns the formula less one copy of the clause, if it has any.
(defun spec.Without (formula clause)
  (spec.Without_loop formula 0 formula clause))

; Apply returns the formula after the step.
(defun spec.Apply (formula step)
  (if (spec.Step_Delete step)
      (spec.Without formula (spec.Step_Clause step))
      (append formula (list (spec.Step_Clause step)))))

; The loop of derivesEmpty, and what follows it.
(defun spec.derivesEmpty_loop (todo_ formula)
  (if (consp todo_)
      (let ((step (car todo_)) (todo_ (cdr todo_)))
        (if (and (not (spec.Step_Delete step))
                 (not (spec.Redundant formula (spec.Step_Clause step) (spec.Step_Witness step))))
            nil
            (if (and (not (spec.Step_Delete step)) (== (len (spec.Step_Clause step)) 0))
                t
                (let ((formula (spec.Apply formula step)))
                  (spec.derivesEmpty_loop todo_ formula)))))
      nil))

; derivesEmpty reports whether the proof adds the empty clause, and only
; redundant lemmas up to there. Later steps do not count.
(defun spec.derivesEmpty (formula proof)
  (spec.derivesEmpty_loop proof formula))

; The loop of Refutation, and what follows it.
(defun spec.Refutation_loop (todo_ formula proof)
  (if (consp todo_)
      (let ((clause (car todo_)) (todo_ (cdr todo_)))
        (if (== (len clause) 0)
            t
            (spec.Refutation_loop todo_ formula proof)))
      (spec.derivesEmpty formula proof)))

; Refutation reports whether the proof refutes the formula, which is to say
; that the formula holds the empty clause or the proof derives it.
(defun spec.Refutation (formula proof)
  (spec.Refutation_loop formula formula proof))
