package family

// Pigeonhole says that holes+1 pigeons sit in that many holes, no two in one.
//
// Its proof is Cook's, by extended resolution: new variables seat one pigeon
// fewer in one hole fewer, and so on down. It has about holes^4/4 lemmas, of
// which 4*holes^3/3 are RAT.
func Pigeonhole(holes int32) (Formula, Proof) {
	top := level{holes: holes}
	return top.clauses(), func(add, remove Sink) {
		for old := top; old.holes > 1; old = old.next() {
			reduction := old.reduction()
			add.each(reduction)
			add.each(old.next().clauses())
			remove.each(reduction)
			remove.each(old.clauses())
		}
		add()
	}
}

// A level is one pigeonhole formula of the proof. Its variables come after base.
type level struct{ holes, base int32 }

func (l level) sits(pigeon, hole int32) int32 { return l.base + pigeon*l.holes + hole + 1 }

func (l level) next() level { return level{holes: l.holes - 1, base: l.sits(l.holes, l.holes-1)} }

func (l level) clauses() Formula {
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

// reduction defines the next level: a pigeon keeps its hole or, if that was the
// last, takes the last pigeon's. Then come the lemmas from which the next
// level's clauses follow by RUP.
func (l level) reduction() Formula {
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
