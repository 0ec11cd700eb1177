; Everyday lemmas of a first course. The comment on the first line of each is its answer.
(in-package "ACL2")
(include-book "arithmetic-5/top" :dir :system)

(defund bytes-p (x)
  (declare (xargs :guard t))
  (if (consp x) (and (unsigned-byte-p 8 (car x)) (bytes-p (cdr x))) (null x)))

(defun sum (x) (if (consp x) (+ (first x) (sum (rest x))) 0))
(defun triangle (n) (if (zp n) 0 (+ n (triangle (1- n)))))
(local (in-theory (enable bytes-p)))

; Lists.
(defthm cadr-of-list (equal (cadr (list a b c)) b) :rule-classes nil) ; TRUE
(defthmd third-is-nth (equal (third x) (nth 2 x)) :hints (("Goal" :expand (nth 2 x)))) ; TRUE
(thm (equal (cddr (list* a b c)) c) :otf-flg t) ; TRUE
(thm (equal (cadr x) (cdar x))) ; FALSE
(thm (implies (and (true-listp x) (< (len x) 5)) (equal (reverse (reverse x)) x))) ; TRUE
(thm (implies (< (len x) 5) (equal (len (reverse x)) (len x)))) ; TRUE
(thm (implies (< (len x) 3) (true-listp (reverse x)))) ; FALSE
(thm (implies (< (len x) 3) (equal (length x) (len x)))) ; FALSE
(thm (implies (and (natp n) (<= n (len x)) (< (len x) 5)) (equal (append (take n x) (nthcdr n x)) x))) ; TRUE
(thm (implies (and (natp n) (< n 5) (< (len x) 5)) (equal (append (take n x) (nthcdr n x)) x))) ; FALSE
(thm (implies (and (consp x) (< (len x) 5)) (equal (car (last x)) (nth (1- (len x)) x)))) ; TRUE
(thm (implies (< (len x) 4) (not (member-equal e (remove-equal e x))))) ; TRUE
(thm (implies (< (len x) 4) (not (member-equal e (remove1-equal e x))))) ; FALSE
(thm (implies (< (len x) 4) (no-duplicatesp-equal (remove-duplicates-equal x)))) ; TRUE
(thm (implies (and (< (len x) 3) (< (len y) 3)) (subsetp-equal x (union-equal x y)))) ; TRUE
(thm (implies (and (nat-listp x) (< (len x) 4)) (integer-listp x))) ; TRUE
(thm (equal (assoc-equal k (acons k v a)) (cons k v))) ; TRUE
(thm (implies (and (alistp a) (< (len a) 4)) (iff (assoc-equal k a) (member-equal k (strip-cars a))))) ; TRUE
(thm (implies (< (len a) 4) (iff (assoc-equal k a) (member-equal k (strip-cars a))))) ; FALSE
(thm (implies (< (len a) 3) (equal (cdr (assoc k (put-assoc-equal k v a))) v))) ; TRUE
(thm (booleanp (xor p q))) ; TRUE
(thm (implies (stringp x) (atom x))) ; TRUE
(thm (implies (stringp x) (stringp x))) ; TRUE
(thm (implies (stringp (car x)) (stringp (reverse (first x))))) ; TRUE
(thm (not (stringp (+ x y)))) ; TRUE
(thm (implies (stringp x) (stringp y))) ; FALSE
(thm (implies (stringp x) (stringp (if z x y)))) ; FALSE
(thm (or (consp x) (symbolp x) (integerp x) (stringp x))) ; UNBOUNDED
(thm (implies (< (len x) 4) (no-duplicatesp (remove-duplicates x)))) ; TRUE
(thm (implies (< (len x) 4) (true-listp (remove-duplicates x)))) ; FALSE
(thm (implies (stringp x) (equal (length x) 0))) ; FALSE
(thm (implies (natp x) (rationalp (1- x)))) ; TRUE
(thm (implies (rationalp x) (natp x))) ; FALSE

; Integers.
(thm (implies (and (signed-byte-p 16 x) (signed-byte-p 16 y)) (equal (+ (max x y) (min x y)) (+ x y)))) ; TRUE
(thm (implies (and (signed-byte-p 8 x) (signed-byte-p 8 y)) (<= (abs (+ x y)) (+ (abs x) (abs y))))) ; TRUE
(thm (implies (signed-byte-p 8 x) (signed-byte-p 8 (abs x)))) ; FALSE
(thm (implies (integerp x) (natp (abs x)))) ; TRUE
(thm (equal (max x y) (max y x))) ; FALSE
(thm (implies (unsigned-byte-p 16 x) (equal (1- (1+ x)) x))) ; TRUE
(thm (implies (unsigned-byte-p 16 x) (iff (evenp x) (oddp (1+ x))))) ; TRUE
(thm (implies (and (natp n) (< n 12)) (equal (triangle n) (/ (* n (1+ n)) 2)))) ; TRUE
(thm (implies (and (natp n) (< n 9)) (equal (expt 3 (1+ n)) (* 3 (expt 3 n))))) ; TRUE

; Division.
(thm (implies (and (unsigned-byte-p 16 x) (unsigned-byte-p 16 y)) (equal (+ (* y (floor x y)) (mod x y)) x))) ; TRUE
(thm (implies (and (unsigned-byte-p 16 x) (unsigned-byte-p 16 y) (< 0 y)) (< (mod x y) y))) ; TRUE
(thm (implies (and (unsigned-byte-p 16 x) (unsigned-byte-p 16 y)) (< (mod x y) y))) ; FALSE
(thm (implies (unsigned-byte-p 16 x) (equal (+ (* 10 (floor x 10)) (mod x 10)) x))) ; TRUE
(thm (implies (and (unsigned-byte-p 8 x) (unsigned-byte-p 8 y)) (equal (mod (+ (mod x 7) y) 7) (mod (+ x y) 7)))) ; TRUE
(thm (implies (signed-byte-p 8 x) (equal (floor x 2) (truncate x 2)))) ; FALSE
(thm (implies (signed-byte-p 8 x) (equal (+ (floor x 2) (ceiling x 2)) x))) ; TRUE
(thm (implies (integerp x) (unsigned-byte-p 8 (mod x 256)))) ; TRUE
(thm (integerp (floor x y))) ; TRUE

; Bits.
(thm (implies (and (unsigned-byte-p 16 x) (unsigned-byte-p 16 y)) (equal (+ (logand x y) (logior x y)) (+ x y)))) ; TRUE
(thm (implies (and (unsigned-byte-p 32 x) (unsigned-byte-p 32 y)) (equal (logxor x y y) x))) ; TRUE
(thm (implies (unsigned-byte-p 16 x) (equal (logand x 255) (mod x 256)))) ; TRUE
(thm (implies (unsigned-byte-p 16 x) (equal (logior (ash (floor x 256) 8) (logand x 255)) x))) ; TRUE
(thm (implies (and (unsigned-byte-p 16 x) (natp n) (< n 16)) (equal (ash x (- n)) (floor x (expt 2 n))))) ; TRUE
(thm (implies (unsigned-byte-p 8 x) (iff (logbitp 7 x) (<= 128 x)))) ; TRUE
(thm (implies (and (unsigned-byte-p 8 x) (< 0 x)) (equal (logcount (logand x (1- x))) (1- (logcount x))))) ; TRUE
(thm (implies (and (unsigned-byte-p 8 x) (unsigned-byte-p 8 y)) (unsigned-byte-p 8 (+ x y)))) ; FALSE
(thm (implies (unsigned-byte-p 8 x) (unsigned-byte-p 8 (lognot x)))) ; FALSE
(thm (unsigned-byte-p 8 (logand x 255))) ; TRUE
(thm (implies (and (bytes-p x) (<= (len x) 4)) (unsigned-byte-p 10 (sum x)))) ; TRUE

; Exercises on functions of one's own.
(defun rev (x) (if (endp x) nil (append (rev (cdr x)) (list (car x)))))
(defun fact (n) (if (zp n) 1 (* n (fact (1- n)))))
(defun digits (n) (if (zp n) nil (cons (mod n 2) (digits (floor n 2)))))
(defun undigits (x) (if (endp x) 0 (+ (car x) (* 2 (undigits (cdr x))))))

(defun euclid (a b)
  (declare (xargs :measure (nfix b)))
  (if (zp b) a (euclid b (mod a b))))

(defthm rev-is-revappend ; TRUE
  (implies (< (len x) 5)
           (equal (rev x) (revappend x nil))))

(defthm rev-of-append ; FALSE
  (implies (and (<= (len x) 3) (<= (len y) 3))
           (equal (rev (append x y)) (append (rev x) (rev y)))))

(defthm fact-is-even ; TRUE
  (implies (and (natp n) (<= 2 n) (< n 7))
           (evenp (fact n))))

(defthm undigits-of-digits ; TRUE
  (implies (unsigned-byte-p 8 n)
           (equal (undigits (digits n)) n))
  :hints (("Goal" :induct (digits n))))

(defthm euclid-divides ; TRUE
  (implies (and (posp a) (posp b) (< a 16) (< b 16))
           (equal (mod a (euclid a b)) 0))
  :rule-classes :rewrite)

(defthm half-of-sum ; FALSE
  (implies (and (natp x) (natp y) (< x 30) (< y 30))
           (equal (floor (+ x y) 2) (+ (floor x 2) (floor y 2)))))

; Each hypothesis bounds its own conclusion.
(thm (and (implies (and (bytes-p x) (< (len x) 3)) (< (sum x) 511)) ; TRUE
          (implies (and (< (triangle n) 7) (natp n) (< n 6)) (< n 4))))
(thm (and (implies (and (bytes-p x) (< (len x) 3)) (< (sum x) 511)) ; FALSE
          (implies (and (bytes-p y) (< (len y) 4)) (< (sum y) 511))))

; These are false, but only where there is a fraction or a complex number.
(thm (implies (and (<= 0 x) (< x 4)) (integerp (mod x 2)))) ; UNBOUNDED
(thm (implies (and (< 0 x) (< x 4)) (<= 1 (abs x)))) ; UNBOUNDED
(thm (implies (and (< 0 x) (< x 4)) (equal (floor x 1) x))) ; UNBOUNDED
(thm (implies (and (< 0 x) (< x 4)) (or (evenp x) (evenp (1+ x))))) ; UNBOUNDED
(thm (implies (rationalp x) (integerp x))) ; UNBOUNDED
(thm (implies (signed-byte-p 3 n) (integerp (expt 2 n)))) ; UNBOUNDED
