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

; The proof. It is local, so it is no part of the statement, and it comes after
; the definitions, which ACL2 does not let it change.
(local (include-book "soundness"))

; A formula that has a refutation, by RUP, SR and deletion, is unsatisfiable.
; RAT and PR are special cases of SR.
(defthm main-theorem
  (implies (and (formulap f)
                (refutationp r f))
           (not (exists-solution f))))
