package family

// Pigeonhole says that holes+1 pigeons sit in that many holes, no two in one.
//
// Its proof is Cook's, by extended resolution: new variables seat one pigeon
// fewer in one hole fewer, and so on down. It has about holes^4/4 lemmas, of
// which 4*holes^3/3 are RAT.
func Pigeonhole(holes int32) (Formula, Proof) {
	top := loft{holes: holes}
	return top.clauses(), func(yield func(Step) bool) {
		for old := top; old.holes > 1; old = old.next() {
			kept, scaffold := old.next().clauses(), old.reduction()
			for _, part := range []struct {
				delete  bool
				clauses Formula
			}{{false, scaffold}, {false, kept}, {true, scaffold}, {true, old.clauses()}} {
				for _, clause := range part.clauses {
					if !yield(Step{Delete: part.delete, Clause: clause}) {
						return
					}
				}
			}
		}
		yield(Step{})
	}
}

// A loft is one level of the proof. Its variables come after base.
type loft struct{ holes, base int32 }

func (l loft) sits(pigeon, hole int32) int32 { return l.base + pigeon*l.holes + hole + 1 }

func (l loft) next() loft { return loft{holes: l.holes - 1, base: l.sits(l.holes, l.holes-1)} }

func (l loft) clauses() Formula {
	var f Formula
	for pigeon := range l.holes + 1 {
		var somewhere []int32
		for hole := range l.holes {
			somewhere = append(somewhere, l.sits(pigeon, hole))
			for other := range pigeon {
				f = append(f, []int32{-l.sits(other, hole), -l.sits(pigeon, hole)})
			}
		}
		f = append(f, somewhere)
	}
	return f
}

// reduction defines the next loft: a pigeon keeps its hole or, if that was the
// last, takes the last pigeon's. Then come the lemmas from which the next
// loft's clauses follow by RUP.
func (l loft) reduction() Formula {
	var definitions, lemmas Formula
	next := l.next()
	for pigeon := range l.holes {
		for hole := range next.holes {
			sits, stays := next.sits(pigeon, hole), l.sits(pigeon, hole)
			evicted, vacated := l.sits(pigeon, next.holes), l.sits(l.holes, hole)
			definitions = append(definitions,
				[]int32{sits, -stays}, []int32{sits, -evicted, -vacated},
				[]int32{-sits, stays, evicted}, []int32{-sits, stays, vacated})
			for other := range pigeon {
				lemmas = append(lemmas, []int32{-next.sits(other, hole), -sits, stays})
			}
		}
	}
	return append(definitions, lemmas...)
}
