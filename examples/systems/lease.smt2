; A server grants a lease for 10 seconds. The grant reaches the client within 2, and the
; client then holds the lease for at most 7. It must never hold a lease that has run out.
(set-logic HORN)

; now is the time, granted is when the server last granted, and until is when the client will stop.
(declare-fun state (Real Real Real Bool Bool) Bool)

(assert (state 0 0 0 false false))

; Time passes, but not beyond a deadline.
(assert (forall ((now Real) (granted Real) (until Real) (sent Bool) (held Bool) (later Real))
  (=> (and (state now granted until sent held) (< now later)
           (=> sent (<= later (+ granted 2))) (=> held (<= later until)))
      (state later granted until sent held))))

; The server grants a lease.
(assert (forall ((now Real) (granted Real) (until Real))
  (=> (state now granted until false false) (state now now until true false))))

; The grant arrives.
(assert (forall ((now Real) (granted Real) (until Real) (held Bool))
  (=> (state now granted until true held) (state now granted (+ now 7) false true))))

; The client gives up any lease that it has.
(assert (forall ((now Real) (granted Real) (until Real) (sent Bool) (held Bool))
  (=> (state now granted until sent held) (state now granted until sent false))))

(assert (forall ((now Real) (granted Real) (until Real) (sent Bool))
  (=> (state now granted until sent true) (< now (+ granted 10)))))
(check-sat)
