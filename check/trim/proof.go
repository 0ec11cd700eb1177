package trim

import (
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/lifetime"
	"github.com/lratify/lratify/internal/spool"
)

// A Proof is the needed part of a refutation. Close it when done.
type Proof struct {
	CoreSize int // how many of the formula's clauses it needs
	Size     int // how many of the proof's lemmas, with the empty clause

	store           *spool.Store
	formula, lemmas *spool.Log
	variables       *format.Variables
	largest         int         // of the formula's variables
	size            format.Slot // of the formula

	// By slot: the last lemma that uses the clause, or 0 if none does; and the last
	// that uses a unit which was inferred from it.
	lastUse, lastSupport []format.Slot

	endangered         []bool       // by literal: some SR lemma endangers it
	firstSR            []format.Lit // the first of those lemmas
	witnesses, renames bool         // one has a witness, and one a witness that PR does not allow

	stated map[format.Slot]bool // the inferred units that the DRAT proof cannot leave out
}

// leavesOut reports whether the DRAT proof leaves a lemma to propagation.
func (p *Proof) leavesOut(lemma *format.Step) bool { return lemma.Inferred() && !p.stated[lemma.Slot] }

// HasWitnesses reports whether a needed lemma has a witness. The proof is then written as DPR
// and LPR or, if a witness sends a literal to a literal, as DSR and LSR.
func (p *Proof) HasWitnesses() bool { return p.witnesses }

// Close removes the temporary file, if there is one. A nil Proof can be closed too.
func (p *Proof) Close() error {
	if p == nil {
		return nil
	}
	return p.store.Close()
}

// Export returns a clause as the formula and the proof write it.
func (p *Proof) Export(clause []format.Lit) []int32 { return p.variables.Export(clause) }

// Numbers appends a clause as Export gives it, but with new variables under the least free numbers.
func (p *Proof) Numbers(literals []int32, clause []format.Lit) []int32 {
	return p.variables.Numbers(literals, clause)
}

// KernelLiteral returns a literal as the kernel has it, which differs for a sparse formula.
func (p *Proof) KernelLiteral(l format.Lit) format.Lit { return p.variables.Compaction.Expand(l) }

// An Original is a clause of the formula, as it stands there.
type Original struct {
	ID     ID
	Clause []format.Lit
	Needed bool
}

// Formula yields every clause of the formula. Each is valid until the next.
func (p *Proof) Formula() iter.Seq2[*Original, error] {
	return func(yield func(*Original, error) bool) {
		var original Original
		for record, err := range p.formula.All() {
			if err != nil {
				yield(nil, err)
				return
			}
			original.ID++
			original.Clause, _ = spool.Unpack(original.Clause[:0], record)
			original.Needed = p.lastUse[original.ID-1] != 0
			if !yield(&original, nil) {
				return
			}
		}
	}
}

// Steps yields the trimmed proof with its hints, for a kernel that holds the whole
// formula. It first frees the clauses outside the core, frees every other clause
// after its last use, and ends with the empty clause. No lemma repeats a literal.
func (p *Proof) Steps() format.Steps { return p.stepsWith(slices.Clone(p.lastUse)) }

// stepsWith is Steps, with each clause freed after the lemma that the table gives.
func (p *Proof) stepsWith(expiry []format.Slot) format.Steps {
	schedule := lifetime.New(expiry, int(p.size), func(slot format.Slot) format.Slot { return slot })
	return format.Stream(func(sink format.Sink, more func() bool) error {
		schedule.Start(sink)
		var d decoder
		slot := p.size - 1
		for record, err := range p.lemmas.All() {
			if err != nil || !more() {
				return err
			}
			if slot++; p.lastUse[slot] != 0 {
				lemma := d.decode(slot, record)
				lemma.Cases = slices.DeleteFunc(lemma.Cases, func(hints []format.Slot) bool { return p.lastUse[hints[0]] < slot })
				schedule.Add(slot, lemma, sink)
			}
		}
		return nil
	})
}
