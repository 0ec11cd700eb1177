// Package trim keeps the steps that the kernel accepts, and afterwards gives
// out those that the refutation needs: as a core, or as a smaller proof.
//
// Trust: none. What it writes is a proof like any other, for a checker to check.
package trim

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
	"github.com/lratify/lratify/internal/table"
)

// An ID numbers a clause from 1: first the formula's, then the lemmas. In the steps of
// a Proof no slot is used twice, and the slot of a clause is one less than its ID.
type ID uint32

// MaxClauses is how many clauses a formula and a proof may have between them.
const MaxClauses = math.MaxUint32 - 1

// budget is how many bytes stay in memory. The rest go to a temporary file.
const budget = 16 << 20

// A Recorder is shown a formula and then each lemma that goes to the kernel.
// A lemma's record is its number and kind, its clause and its hints. That of an SR lemma has its
// witness before the hints, and after them its own hints and its cases.
type Recorder struct {
	proof *Proof
	slots []format.Slot // by the kernel's slot: the clause's slot in the Proof
	next  format.Slot   // in the Proof
	units []bool        // by literal: whether it has been a unit clause

	// overturning has the SR lemmas that endanger a literal which was once a unit clause.
	overturning map[format.Slot]bool

	record []byte
	list   []format.Slot
	set    []format.Lit
}

// NewRecorder returns a Recorder, which must be closed or finished.
func NewRecorder(formula format.Formula, variables *format.Variables) (*Recorder, error) {
	store := spool.NewStore(budget)
	p := &Proof{store: store, formula: store.NewLog(), lemmas: store.NewLog(), variables: variables, largest: int(variables.Compaction.Expand(format.Lit(2*formula.Variables)) >> 1), size: format.Slot(formula.Size)}
	r := &Recorder{proof: p, overturning: map[format.Slot]bool{}}
	for clause := range formula.Clauses {
		r.noteUnit(clause)
		r.slots, r.next, r.record = append(r.slots, r.next), r.next+1, spool.Pack(r.record[:0], clause)
		if err := p.formula.Add(r.record); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// Close gives up the recording.
func (r *Recorder) Close() { _ = r.proof.Close() } // nothing in the file is wanted

// Record notes a lemma, and passes over a deletion. Each hint names a live clause, even after the conflict.
func (r *Recorder) Record(step *format.Step) error {
	switch {
	case !step.Adds():
		return nil
	case r.next == MaxClauses:
		return &format.LimitError{What: "too many clauses to trim", Limit: MaxClauses}
	case step.Kind == format.AddSR && slices.ContainsFunc(endangered(nil, step), r.wasUnit):
		r.overturning[r.next] = true
	}
	r.set = withoutRepeats(r.set, step.Clause)
	r.noteUnit(r.set)
	r.record = spool.Pack(append(binary.AppendUvarint(r.record[:0], uint64(step.Number)), byte(step.Kind)), r.set)
	if step.Kind == format.AddSR {
		r.record = spool.PackWitness(r.record, step.Witness)
	}
	if r.cite(step.Hints); step.Kind == format.AddSR {
		r.cite(step.Own)
	}
	for _, hints := range step.Cases {
		r.cite(hints)
	}
	table.Extend(&r.slots, int(step.Slot)+1)
	r.slots[step.Slot], r.next = r.next, r.next+1
	return r.proof.lemmas.Add(r.record)
}

// endangered appends the literals that an SR lemma endangers.
func endangered(literals []format.Lit, lemma *format.Step) []format.Lit {
	if len(lemma.Witness) == 0 && len(lemma.Clause) > 0 {
		return append(literals, lemma.Clause[0].Not())
	}
	return slices.AppendSeq(literals, lemma.Witness.Endangered)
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
		r.list[i] = r.slots[slot]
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

// A decoder turns records into lemmas, in buffers that it reuses.
type decoder struct {
	lemma format.Step
	hints spool.Hints
}

func (d *decoder) decode(slot format.Slot, record []byte) *format.Step {
	number, record := spool.Number(record)
	d.lemma.Slot, d.lemma.Number, d.lemma.Kind = slot, int64(number), format.Kind(record[0])
	d.lemma.Clause, record = spool.Unpack(d.lemma.Clause[:0], record[1:])
	if d.lemma.Witness = d.lemma.Witness[:0]; d.lemma.Kind == format.AddSR {
		d.lemma.Witness, record = spool.UnpackWitness(d.lemma.Witness, record)
	}
	d.hints.Unpack(&d.lemma, record)
	return &d.lemma
}
