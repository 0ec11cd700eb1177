; The functions of ACL2 whose names a file may not define anew. The rest are in library.lisp.
(defun not (p) (if p nil t))
(defun iff (p q) (if p (if q t nil) (if q nil t)))
(defun atom (x) (not (consp x)))
(defun endp (x) (atom x))
(defun null (x) (equal x nil))
(defun eq (x y) (equal x y))
(defun eql (x y) (equal x y))
(defun = (x y) (equal x y))
(defun natp (x) (and (integerp x) (<= 0 x)))
(defun nfix (x) (if (natp x) x 0))
(defun zp (x) (if (integerp x) (<= x 0) t))

(defun true-listp (x)
  (if (consp x) (true-listp (cdr x)) (null x)))

(defun binary-append (x y)
  (if (consp x) (cons (car x) (binary-append (cdr x) y)) y))

(defun member (e x)
  (cond ((atom x) nil)
        ((equal e (car x)) x)
        (t (member e (cdr x)))))

(defun nth (n x)
  (cond ((atom x) nil)
        ((zp n) (car x))
        (t (nth (- n 1) (cdr x)))))

(defun update-nth (n value x)
  (if (zp n)
      (cons value (cdr x))
    (cons (car x) (update-nth (- n 1) value (cdr x)))))
