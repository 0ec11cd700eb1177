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

; A Step adds a clause to the formula, or deletes one. An added clause is
; called a lemma.
(defun spec.Step_Delete (fields) (nth 0 fields))
(defun spec.Step_Clause (fields) (nth 1 fields))

; A Proof is a list of steps, each acting on the formula that the last one left.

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

; The loop of Resolvent, and what follows it.
(defun spec.Resolvent_loop (todo_ pivot joined)
  (if (consp todo_)
      (let ((literal (car todo_)) (todo_ (cdr todo_)))
        (if (not (== literal (negate32 pivot)))
            (let ((joined (append joined (list literal))))
              (spec.Resolvent_loop todo_ pivot joined))
            (spec.Resolvent_loop todo_ pivot joined)))
      joined))

; Resolvent joins the lemma with a clause that holds the negated pivot,
; leaving that one literal out.
(defun spec.Resolvent (lemma pivot candidate)
  (let ((joined lemma))
    (spec.Resolvent_loop candidate pivot joined)))

; The loop of RAT, and what follows it.
(defun spec.RAT_loop (todo_ formula lemma pivot)
  (if (consp todo_)
      (let ((candidate (car todo_)) (todo_ (cdr todo_)))
        (if (and (contains candidate (negate32 pivot))
                 (not (spec.RUP formula (spec.Resolvent lemma pivot candidate))))
            nil
            (spec.RAT_loop todo_ formula lemma pivot)))
      t))

; RAT (resolution asymmetric tautology) reports whether every resolvent of the
; lemma on the pivot, one of its literals, is RUP. Such a lemma need not follow
; from the formula, but a solution that falsifies it can be mended by making
; the pivot true.
(defun spec.RAT (formula lemma pivot)
  (spec.RAT_loop formula formula lemma pivot))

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

; Redundant reports whether a proof may add the lemma: it is RUP, or RAT on its
; first literal.
(defun spec.Redundant (formula lemma)
  (and (spec.WellFormed lemma)
       (or (spec.RUP formula lemma)
           (and (> (len lemma) 0) (spec.RAT formula lemma (item lemma 0))))))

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
                 (not (spec.Redundant formula (spec.Step_Clause step))))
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
