(check-thm
 (implies (and (natp n) (< n 8) (true-listp x) (< (len x) 3))
          (< (* n (len x)) 15)))
