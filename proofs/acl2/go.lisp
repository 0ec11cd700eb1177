; What Go's operations mean. This book is trusted.
;
; A slice is a list, and so is a struct: of its fields, in their order. Where Go
; would panic, or has no such value, any result will do.

(in-package "ACL2")

; x == y, for integers.
(defun == (x y)
  (equal (ifix x) (ifix y)))

; The least int32 is its own negation.
(defun negate32 (x)
  (if (equal (abs x) (expt 2 31)) x (- x)))

; Sums wrap around.
(defun int64 (x)
  (- (mod (+ x (expt 2 63)) (expt 2 64)) (expt 2 63)))

; slices.Contains(xs, x)
(defun contains (xs x)
  (and (consp xs)
       (or (equal (car xs) x) (contains (cdr xs) x))))

; xs[i]
(defun item (xs i)
  (nth i xs))

; xs[:n]
(defun slice-to (xs n)
  (if (and (consp xs) (posp n))
      (cons (car xs) (slice-to (cdr xs) (- n 1)))
      nil))

; xs[n:]
(defun slice-from (xs n)
  (if (and (consp xs) (posp n))
      (slice-from (cdr xs) (- n 1))
      xs))
