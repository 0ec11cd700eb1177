// Package trim keeps the steps that the kernel accepts, and afterwards gives
// out those that the refutation needs: as a core, or as a smaller proof.
//
// Trust: none. What it writes is a proof like any other, for a checker to check.
package trim

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
	"github.com/lratify/lratify/internal/table"
)

// An ID numbers a clause from 1: first the formula's, then the lemmas.
type ID uint32

// MaxClauses is how many clauses a formula and a proof may have between them.
const MaxClauses = math.MaxUint32 - 1

// budget is how many bytes stay in memory. The rest go to a temporary file.
const budget = 16 << 20

// A lemma's record is its kind and number, its clause, its hints and then its cases.
const (
	byRUP = iota
	byRAT
	inferred    // by RUP, and a unit that the proof does not have
	overturning // by RAT, on a literal that was once a unit's negation
)

// A Recorder is shown a formula and then each lemma that goes to the kernel.
type Recorder struct {
	proof *Proof
	ids   []ID // by slot
	last  ID
	units []bool // by literal: whether it has been a unit clause

	record []byte
	list   []ID
	set    []format.Lit
}

// NewRecorder returns a Recorder, which must be closed or finished.
func NewRecorder(formula format.Formula, variables *format.Variables) (*Recorder, error) {
	store := spool.NewStore(budget)
	p := &Proof{store: store, formula: store.NewLog(), lemmas: store.NewLog(), variables: variables, largest: int(variables.Compaction.Expand(format.Lit(2*formula.Variables)) >> 1), size: ID(formula.Size)}
	r := &Recorder{proof: p}
	for clause := range formula.Clauses {
		r.last++
		r.noteUnit(clause)
		r.ids, r.record = append(r.ids, r.last), spool.Pack(r.record[:0], clause)
		if err := p.formula.Add(r.record); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// Close gives up the recording.
func (r *Recorder) Close() { _ = r.proof.Close() } // nothing in the file is wanted

// Record notes a lemma. Each hint names a live clause, even after the conflict.
func (r *Recorder) Record(step *format.Hinted) error {
	if r.last == MaxClauses {
		return &format.LimitError{What: "too many clauses to trim", Limit: MaxClauses}
	}
	kind := uint64(byRUP)
	switch {
	case step.RAT && len(step.Clause) > 0 && r.wasUnit(step.Clause[0].Not()):
		kind = overturning
	case step.RAT:
		kind = byRAT
	case step.Number == 0 && len(step.Clause) == 1:
		kind = inferred
	}
	r.set = withoutRepeats(r.set, step.Clause)
	r.noteUnit(r.set)
	r.record = spool.Pack(binary.AppendUvarint(r.record[:0], uint64(step.Number)<<2|kind), r.set)
	r.cite(step.Hints)
	for _, hints := range step.Cases {
		r.cite(hints)
	}
	table.Extend(&r.ids, int(step.Slot)+1)
	r.last++
	r.ids[step.Slot] = r.last
	return r.proof.lemmas.Add(r.record)
}

func (r *Recorder) noteUnit(clause []format.Lit) {
	if len(clause) == 0 || slices.ContainsFunc(clause, func(l format.Lit) bool { return l != clause[0] }) {
		return
	}
	table.Extend(&r.units, int(clause[0])+1)
	r.units[clause[0]] = true
}

func (r *Recorder) wasUnit(l format.Lit) bool { return int(l) < len(r.units) && r.units[l] }

func (r *Recorder) cite(hints []format.Slot) {
	r.list = slices.Grow(r.list[:0], len(hints))[:len(hints)]
	for i, slot := range hints {
		r.list[i] = r.ids[slot]
	}
	r.record = spool.Pack(r.record, r.list)
}

// withoutRepeats puts the clause's literals in buffer: its first, which may be
// a pivot, and then the rest in order of their variables.
func withoutRepeats(buffer, clause []format.Lit) []format.Lit {
	if buffer = append(buffer[:0], clause...); len(clause) < 2 {
		return buffer
	}
	slices.Sort(buffer[1:])
	rest := slices.DeleteFunc(slices.Compact(buffer[1:]), func(l format.Lit) bool { return l == clause[0] })
	return buffer[:1+len(rest)]
}

// Finish works out what the last lemma, the empty clause, needs. If it fails,
// the Recorder must still be closed.
func (r *Recorder) Finish(ctx context.Context) (*Proof, error) {
	p := r.proof
	p.lastUse, p.lastSupport = make([]ID, r.last+1), make([]ID, r.last+1)
	p.lastUse[r.last], p.stated = r.last, map[ID]bool{}
	var d decoder
	cursor := p.lemmas.Backward()
	for id := r.last; id > p.size; id-- {
		record, err := cursor.Next()
		if err != nil {
			return nil, err
		}
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		if p.lastUse[id] != 0 {
			p.need(d.decode(id, record))
		}
	}
	for _, by := range p.lastUse[1 : p.size+1] {
		if by != 0 {
			p.CoreSize++
		}
	}
	return p, nil
}

// need marks what a needed lemma uses. All later lemmas have been seen to.
func (p *Proof) need(lemma *Lemma) {
	if lemma.overturns {
		p.overturn = lemma.ID
	}
	// What the unit rests on might stand in the way of that lemma, so it cannot stay.
	if lemma.Inferred && p.overturn != 0 && p.overturn <= max(p.lastUse[lemma.ID], p.lastSupport[lemma.ID]) {
		p.stated[lemma.ID] = true
	}
	if !p.leavesOut(lemma) {
		p.Size++
	}
	if lemma.RAT {
		p.clashes, p.someRAT = append(p.clashes, lemma.Clause[0].Not()), append(p.someRAT[:0], lemma.Clause...)
	}
	// A case counts only if its candidate is still needed, perhaps by another case.
	lists, waiting := [][]ID{lemma.Hints}, map[ID][]ID{}
	for _, hints := range lemma.Cases {
		if p.lastUse[hints[0]] != 0 {
			lists = append(lists, hints[1:])
		} else {
			waiting[hints[0]] = hints[1:]
		}
	}
	for i := 0; i < len(lists); i++ {
		for _, id := range lists[i] {
			if p.lastUse[id] == 0 {
				p.lastUse[id] = lemma.ID
				if hints, ok := waiting[id]; ok {
					lists = append(lists, hints)
				}
			}
		}
	}
	if p.leavesOut(lemma) {
		for _, id := range lemma.Hints {
			p.lastSupport[id] = max(p.lastSupport[id], p.lastSupport[lemma.ID], p.lastUse[lemma.ID])
		}
	}
}
