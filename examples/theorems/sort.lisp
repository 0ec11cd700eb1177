; Insertion sort orders its input and keeps every element. With up to five numbers
; below 256, and one more to count, that is over 2^48 cases.

; X is a proper list of at most K naturals, each below M.
(defun small-list-p (x k m)
  (if (consp x)
      (and (not (zp k))
           (natp (car x))
           (< (car x) m)
           (small-list-p (cdr x) (- k 1) m))
    (null x)))

(defun insert (e x)
  (if (and (consp x) (< (car x) e))
      (cons (car x) (insert e (cdr x)))
    (cons e x)))

(defun isort (x)
  (if (consp x)
      (insert (car x) (isort (cdr x)))
    nil))

(defun orderedp (x)
  (or (atom (cdr x))
      (and (<= (car x) (car (cdr x)))
           (orderedp (cdr x)))))

(defun how-many (e x)
  (cond ((atom x) 0)
        ((equal e (car x)) (+ 1 (how-many e (cdr x))))
        (t (how-many e (cdr x)))))

(check-thm
 (implies (and (small-list-p x 5 256) (natp e) (< e 256))
          (and (orderedp (isort x))
               (equal (how-many e (isort x)) (how-many e x)))))
