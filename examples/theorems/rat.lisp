; The checker's own RAT rule, on small formulas. The first conjecture says that it
; is sound: a solution can be mended so that it satisfies the lemma too. The second
; says the same of a rule that skips a candidate, and is false.

; A literal is a nonzero integer. An assignment lists the true ones.
(defun literalp (l n)
  (and (integerp l) (<= (- n) l) (<= l n) (not (equal l 0))))

(defun clausep (c size n)
  (if (consp c)
      (and (not (zp size)) (literalp (car c) n) (clausep (cdr c) (- size 1) n))
    (null c)))

(defun formulap (f count size n)
  (if (consp f)
      (and (not (zp count)) (clausep (car f) size n) (formulap (cdr f) (- count 1) size n))
    (null f)))

; A has one literal for each of the variables N, ..., 1.
(defun completep (a n)
  (if (zp n)
      (null a)
    (and (or (equal (car a) n) (equal (car a) (- n)))
         (completep (cdr a) (- n 1)))))

(defun satisfied (c a)
  (and (consp c)
       (or (member (car c) a) (satisfied (cdr c) a))))

(defun solution (f a)
  (or (atom f)
      (and (satisfied (car f) a) (solution (cdr f) a))))

(defun negation (c)
  (if (consp c) (cons (- (car c)) (negation (cdr c))) nil))

(defun without (l c)
  (cond ((atom c) nil)
        ((equal l (car c)) (without l (cdr c)))
        (t (cons (car c) (without l (cdr c))))))

; The literals of C that are not false, once each.
(defun remaining (c a)
  (cond ((atom c) nil)
        ((or (member (- (car c)) a) (member (car c) (cdr c))) (remaining (cdr c) a))
        (t (cons (car c) (remaining (cdr c) a)))))

; One round of unit propagation, which reports whether it meets a conflict.
(defun conflict (f a)
  (and (consp f)
       (let ((left (remaining (car f) a)))
         (or (atom left)
             (conflict (cdr f) (if (atom (cdr left)) (cons (car left) a) a))))))

(defun rup (f c)
  (or (satisfied c (negation c))
      (conflict f (negation c))))

(defun resolvents-rup (candidates f lemma)
  (or (atom candidates)
      (and (implies (member (- (car lemma)) (car candidates))
                    (rup f (append lemma (without (- (car lemma)) (car candidates)))))
           (resolvents-rup (cdr candidates) f lemma))))

(defun rat (f lemma) (resolvents-rup f f lemma))
(defun careless-rat (f lemma) (resolvents-rup (cdr f) f lemma))

(defun mend (a lemma)
  (if (satisfied lemma a)
      a
    (cons (car lemma) (without (- (car lemma)) a))))

(defun small (f lemma a)
  (and (formulap f 2 2 3) (clausep lemma 2 3) (consp lemma) (completep a 3)))

(check-thm
 (implies (and (small f lemma a) (solution f a) (rat f lemma))
          (solution (cons lemma f) (mend a lemma))))

(check-thm
 (implies (and (small f lemma a) (solution f a) (careless-rat f lemma))
          (solution (cons lemma f) (mend a lemma))))
