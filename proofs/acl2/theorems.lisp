; What is proved about the Go package spec. To audit it, read this book,
; spec.lisp (the translated Go) and go.lisp (what Go's operations mean).

(in-package "ACL2")
(include-book "spec")

; A literal is an int32 other than 0 and -2^31, which are their own negations.
(defun literalp (x)
  (and (integerp x)
       (not (equal x 0))
       (< (abs x) (expt 2 31))))

; A clause is a list of literals.
(defun clausep (c)
  (if (consp c)
      (and (literalp (car c)) (clausep (cdr c)))
      (null c)))

; A formula is a list of clauses.
(defun formulap (f)
  (if (consp f)
      (and (clausep (car f)) (formulap (cdr f)))
      (null f)))

; Go's spec.Refutation accepts r as a proof for f. Nothing is assumed of r.
(defun refutationp (r f)
  (spec.Refutation f r))

; Go's spec.Solution accepts some assignment for f.
(defun-sk exists-solution (f)
  (exists assignment (spec.Solution f assignment)))

; The proof that adds each of the lemmas in turn, with no witness.
(defun additions (lemmas)
  (if (consp lemmas)
      (cons (spec.Build_Step nil (car lemmas) nil) (additions (cdr lemmas)))
      nil))

; The variables of a clause, and of a list of clauses.
(defun clause-variables (c)
  (if (consp c)
      (cons (abs (car c)) (clause-variables (cdr c)))
      nil))

(defun variables (f)
  (if (consp f)
      (append (clause-variables (car f)) (variables (cdr f)))
      nil))

; Some list of clauses over the variables of f refutes it.
(defun-sk exists-refutation (f)
  (exists lemmas (and (formulap lemmas)
                      (subsetp (variables lemmas) (variables f))
                      (refutationp (additions lemmas) f))))

; The proofs. They are local, so they are no part of the statements, and they come
; after the definitions, which ACL2 does not let them change.
(local (include-book "soundness"))
(local (include-book "completeness"))

; A formula that has a refutation, by RUP, SR and deletion, is unsatisfiable.
; RAT and PR are special cases of SR.
(defthm main-theorem
  (implies (and (formulap f)
                (refutationp r f))
           (not (exists-solution f))))

; Conversely, an unsatisfiable formula has a refutation. That needs no deletion,
; no witness and no new variable.
(defthm spec-complete
  (implies (and (formulap f)
                (not (exists-solution f)))
           (exists-refutation f)))
