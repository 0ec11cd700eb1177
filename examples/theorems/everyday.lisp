; Lemmas as they would be written for ACL2.

(defthm floor-and-mod
  (implies (and (unsigned-byte-p 16 x) (unsigned-byte-p 16 y))
           (equal (+ (* y (floor x y)) (mod x y)) x))
  :rule-classes nil)

(defthm low-byte
  (implies (unsigned-byte-p 16 x)
           (equal (logand x 255) (mod x 256))))

(defthm assoc-finds-the-keys
  (implies (and (alistp a) (< (len a) 4))
           (iff (assoc-equal k a) (member-equal k (strip-cars a))))
  :hints (("Goal" :induct (len a))))

; False: one byte has no opposite.
(defthm abs-of-a-byte
  (implies (signed-byte-p 8 x)
           (signed-byte-p 8 (abs x))))
