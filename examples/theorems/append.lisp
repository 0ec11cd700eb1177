(check-thm
 (implies (and (< (len x) 4) (< (len y) 4))
          (equal (len (append x y)) (+ (len x) (len y)))))

(check-thm
 (implies (< (len x) 4)
          (equal (append x nil) x)))

(check-thm
 (implies (true-listp x)
          (equal (append x nil) x)))
