package fast

import "github.com/lratify/lratify/format"

// Lenient is a Forward that reads a proof as Backward does: a lemma may have any
// pivot, and deleting the reason for a fact is put off until Relent.
type Lenient struct {
	*Forward
	spared []slot // live, but no longer in the index
}

// NewLenient returns an engine for a formula that has no empty clause.
func NewLenient(formula format.Formula) *Lenient {
	l := &Lenient{Forward: NewForward(formula)}
	l.anyPivot = true
	return l
}

// Delete is [Forward.Delete], unless the clause is a reason or the conflict. It
// then returns no slot, though not nil, which stands for an absent clause.
func (l *Lenient) Delete(clause []format.Lit) []format.Slot {
	s := l.index.take(clause, &l.propagator)
	switch {
	case s == noSlot:
		return nil
	case l.spares(s):
		l.spared = append(l.spared, s)
		return []slot{}
	}
	return l.release(s)
}

// Spares reports whether Delete would put the clause's deletion off.
func (l *Lenient) Spares(clause []format.Lit) bool {
	s := *l.index.find(clause, &l.propagator)
	return s != noSlot && l.spares(s)
}

func (l *Lenient) spares(s slot) bool { return s == l.conflict || l.implied(s) != noLit }

// Assume makes a clause live with no check, and with no step for the kernel.
func (l *Lenient) Assume(clause []format.Lit) {
	set, hash := l.admit(clause)
	l.add(l.allocate(), set, hash)
}

// Relent carries out the deletions that were put off, and returns the slots to
// free. The live clauses are then those of a strict reading, so a lemma that has
// failed is worth another try.
func (l *Lenient) Relent() (freed []format.Slot) {
	for _, s := range l.spared {
		freed = append(freed, l.release(s)...)
	}
	l.spared = l.spared[:0]
	return freed
}
