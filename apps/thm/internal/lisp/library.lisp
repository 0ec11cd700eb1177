; More of ACL2's functions. A file may define any of these names anew, which does not
; change what the others here mean. A name that opens with % is hidden from files.
;
; Each must agree with ACL2 on every object, inside its guard or not. They may not quote
; a symbol: to number it would renumber a file's own, and so break old records' proofs.

; Truth values.
(defun booleanp (x) (or (equal x t) (equal x nil)))
(defun xor (p q) (not (iff p q)))
(defun /= (x y) (not (equal x y)))
(defun identity (x) x)
(defun force (x) x)
(defun case-split (x) x)

; Numbers. MAX, MIN and ABS give back an argument as it is, even one that is no number.
(defun fix (x) (+ x 0))
(defun ifix (x) (if (integerp x) x 0))
(defun acl2-numberp (x) (or (integerp x) (equal x (fix x))))
(defun posp (x) (and (integerp x) (< 0 x)))
(defun bitp (x) (or (equal x 0) (equal x 1)))
(defun zip (x) (equal (ifix x) 0))
(defun zerop (x) (equal x 0))
(defun plusp (x) (< 0 x))
(defun minusp (x) (< x 0))
(defun 1+ (x) (+ x 1))
(defun 1- (x) (- x 1))
(defun max (x y) (if (< y x) x y))
(defun min (x y) (if (< x y) x y))
(defun abs (x) (if (< x 0) (- x) x))
(defun signum (x) (cond ((< x 0) -1) ((equal x 0) 0) (t 1)))
(defun integer-range-p (low high x) (and (integerp x) (<= low x) (< x high)))

; Division. FLOOR and MOD are primitives.
(defun ceiling (x y) (- (floor (- x) y)))
(defun truncate (x y) (let ((q (floor x y))) (if (< q 0) (ceiling x y) q)))
(defun rem (x y) (if (< (floor x y) 0) (- (mod (- x) y)) (mod x y)))
(defun evenp (x) (equal (mod x 2) 0))
(defun oddp (x) (not (evenp x)))

; Only a fraction rounds two ways. The floor and the ceiling of a complex number are 0.
(defun rationalp (x) (or (integerp x) (< (floor x 1) (ceiling x 1))))

(defun %/ (x y)
  (if (or (equal (fix y) 0) (equal (mod x y) 0))
      (floor x y)
    (%fraction)))

(defun %expt (base n)
  (if (zp n) 1 (* base (%expt base (- n 1)))))

(defun expt (base n)
  (let* ((size (abs (ifix n)))
         (power (if (equal base 2) (ash 1 size) (%expt base size))))
    (if (< (ifix n) 0) (/ power) power)))

; Bits. LOGNOT, BINARY-LOGAND and ASH are primitives, to which a non-integer is 0.
(defun lognand (x y) (lognot (logand x y)))
(defun lognor (x y) (logand (lognot x) (lognot y)))
(defun logandc1 (x y) (logand (lognot x) y))
(defun logandc2 (x y) (logand x (lognot y)))
(defun logorc1 (x y) (lognand x (lognot y)))
(defun logorc2 (x y) (lognand (lognot x) y))
(defun binary-logior (x y) (lognot (lognor x y)))
(defun binary-logxor (x y) (logand (logior x y) (lognand x y)))
(defun binary-logeqv (x y) (lognot (logxor x y)))
(defun logtest (x y) (/= (logand x y) 0))
(defun logbitp (i x) (logtest (ash x (- (nfix i))) 1))

(defun unsigned-byte-p (size x)
  (and (natp size) (integer-range-p 0 (ash 1 size) x)))

(defun signed-byte-p (size x)
  (and (posp size)
       (let ((half (ash 1 (- size 1)))) (integer-range-p (- half) half x))))

(defun integer-length (x)
  (if (or (zip x) (equal x -1)) 0 (+ 1 (integer-length (ash x -1)))))

(defun %logcount (n)
  (if (zp n) 0 (+ (logand n 1) (%logcount (ash n -1)))))

(defun logcount (x) (%logcount (if (< (ifix x) 0) (lognot x) x)))

; Lists.
(defun first (x) (car x))
(defun second (x) (cadr x))
(defun third (x) (caddr x))
(defun fourth (x) (cadddr x))
(defun fifth (x) (first (cddddr x)))
(defun sixth (x) (second (cddddr x)))
(defun seventh (x) (third (cddddr x)))
(defun eighth (x) (fourth (cddddr x)))
(defun ninth (x) (fifth (cddddr x)))
(defun tenth (x) (sixth (cddddr x)))
(defun rest (x) (cdr x))
(defun listp (x) (or (consp x) (null x)))

(defun nthcdr (n x) (if (zp n) x (nthcdr (- n 1) (cdr x))))
(defun take (n x) (if (zp n) nil (cons (car x) (take (- n 1) (cdr x)))))
(defun last (x) (if (consp (cdr x)) (last (cdr x)) x))
(defun butlast (x n) (take (- (len x) (nfix n)) x))
(defun true-list-fix (x) (and (consp x) (cons (car x) (true-list-fix (cdr x)))))
(defun revappend (x onto) (if (consp x) (revappend (cdr x) (cons (car x) onto)) onto))

; Strings, and two functions that take lists as well.
(defun stringp (x) (and (%string-reverse x) t))
(defun reverse (x) (if (consp x) (revappend x nil) (%string-reverse x)))
(defun length (x) (if (consp x) (len x) (%string-length x)))

(defun nat-listp (x) (if (consp x) (and (natp (car x)) (nat-listp (cdr x))) (null x)))
(defun pos-listp (x) (if (consp x) (and (posp (car x)) (pos-listp (cdr x))) (null x)))
(defun integer-listp (x) (if (consp x) (and (integerp (car x)) (integer-listp (cdr x))) (null x)))
(defun symbol-listp (x) (if (consp x) (and (symbolp (car x)) (symbol-listp (cdr x))) (null x)))
(defun boolean-listp (x) (if (consp x) (and (booleanp (car x)) (boolean-listp (cdr x))) (null x)))
(defun atom-listp (x) (if (consp x) (and (atom (car x)) (atom-listp (cdr x))) (null x)))
(defun true-list-listp (x) (if (consp x) (and (true-listp (car x)) (true-list-listp (cdr x))) (null x)))

; Lists as sets.
(defun member-equal (e x) (member e x))
(defun add-to-set-equal (e x) (if (member e x) x (cons e x)))

(defun remove-equal (e x)
  (and (consp x)
       (let ((others (remove-equal e (cdr x))))
         (if (equal e (car x)) others (cons (car x) others)))))

(defun remove1-equal (e x)
  (and (consp x)
       (if (equal e (car x)) (cdr x) (cons (car x) (remove1-equal e (cdr x))))))

(defun remove-duplicates-equal (x)
  (and (consp x)
       (let ((others (remove-duplicates-equal (cdr x))))
         (if (member (car x) (cdr x)) others (cons (car x) others)))))

(defun remove-duplicates (x) ; which takes a string as well
  (if (consp x) (remove-duplicates-equal x) (%string-remove-duplicates x)))

(defun no-duplicatesp-equal (x)
  (or (atom x) (and (not (member (car x) (cdr x))) (no-duplicatesp-equal (cdr x)))))

(defun subsetp-equal (x y)
  (or (atom x) (and (member (car x) y) (subsetp-equal (cdr x) y))))

(defun intersection-equal (x y)
  (and (consp x)
       (let ((others (intersection-equal (cdr x) y)))
         (if (member (car x) y) (cons (car x) others) others))))

(defun set-difference-equal (x y)
  (and (consp x)
       (let ((others (set-difference-equal (cdr x) y)))
         (if (member (car x) y) others (cons (car x) others)))))

(defun union-equal (x y) (append (set-difference-equal x y) y))
(defun intersectp-equal (x y) (consp (intersection-equal x y)))

; Association lists.
(defun acons (key value pairs) (cons (cons key value) pairs))
(defun alistp (x) (if (consp x) (and (consp (car x)) (alistp (cdr x))) (null x)))
(defun strip-cars (pairs) (and (consp pairs) (cons (caar pairs) (strip-cars (cdr pairs)))))
(defun strip-cdrs (pairs) (and (consp pairs) (cons (cdar pairs) (strip-cdrs (cdr pairs)))))

(defun pairlis$ (keys values)
  (and (consp keys) (acons (car keys) (car values) (pairlis$ (cdr keys) (cdr values)))))

(defun assoc-equal (key pairs)
  (and (consp pairs)
       (if (equal key (caar pairs)) (car pairs) (assoc-equal key (cdr pairs)))))

(defun rassoc-equal (value pairs)
  (and (consp pairs)
       (if (equal value (cdar pairs)) (car pairs) (rassoc-equal value (cdr pairs)))))

(defun put-assoc-equal (key value pairs)
  (if (and (consp pairs) (/= key (caar pairs)))
      (cons (car pairs) (put-assoc-equal key value (cdr pairs)))
    (acons key value (cdr pairs))))

(defun remove-assoc-equal (key pairs)
  (and (consp pairs)
       (let ((others (remove-assoc-equal key (cdr pairs))))
         (if (equal key (caar pairs)) others (cons (car pairs) others)))))

; In the logic these differ from the ones above only in their guards.
(defun member-eq (e x) (member e x))
(defun remove (e x) (remove-equal e x))
(defun remove1 (e x) (remove1-equal e x))
(defun no-duplicatesp (x) (no-duplicatesp-equal x))
(defun subsetp (x y) (subsetp-equal x y))
(defun assoc (key pairs) (assoc-equal key pairs))
(defun assoc-eq (key pairs) (assoc-equal key pairs))
(defun rassoc (value pairs) (rassoc-equal value pairs))

; ACL2 does not have these two.
(defun naturalp (x) (natp x))
(defun n- (x y) (nfix (- x y)))
