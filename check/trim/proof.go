package trim

import (
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
)

// A Proof is the needed part of a refutation. Close it when done.
type Proof struct {
	CoreSize int // how many of the formula's clauses it needs
	Size     int // how many of the proof's lemmas, with the empty clause

	store           *spool.Store
	formula, lemmas *spool.Log
	variables       *format.Variables
	largest         int // of the formula's variables
	size            ID  // of the formula

	// By ID: the last lemma that uses the clause, or 0 if none does; and the last
	// that uses a unit which was inferred from it.
	lastUse, lastSupport []ID

	clashes []format.Lit // the negated pivots of the RAT lemmas
	someRAT []format.Lit // the first of those lemmas

	overturn ID          // the first RAT lemma that goes against an earlier unit, or 0
	stated   map[ID]bool // the inferred units that are in use across such a lemma
}

// leavesOut reports whether the DRAT proof leaves a lemma to propagation.
func (p *Proof) leavesOut(lemma *Lemma) bool { return lemma.Inferred && !p.stated[lemma.ID] }

// Close removes the temporary file, if there is one.
func (p *Proof) Close() error { return p.store.Close() }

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
			original.Needed = p.lastUse[original.ID] != 0
			if !yield(&original, nil) {
				return
			}
		}
	}
}

// A Lemma is a needed step. It holds once the formula's other clauses are
// deleted, and every clause is deleted when it expires.
type Lemma struct {
	ID       ID
	Number   int64        // which of the proof's lemmas it is; 0 if an engine made it up
	Clause   []format.Lit // with no repeats
	Inferred bool         // a unit that the proof left to propagation
	RAT      bool         // on Clause[0]
	Hints    []ID
	Cases    [][]ID // a candidate, then its hints; in order of the candidates
	Expired  []ID   // the clauses that this lemma is the last to use

	overturns bool
}

// Lemmas yields the needed lemmas, the last of them the empty clause. Each is
// valid until the next.
func (p *Proof) Lemmas() iter.Seq2[*Lemma, error] { return p.lemmasWith(p.lastUse) }

// lemmasWith is Lemmas, with each clause expiring as the table says.
func (p *Proof) lemmasWith(expiry []ID) iter.Seq2[*Lemma, error] {
	return func(yield func(*Lemma, error) bool) {
		// The clauses that expire together are linked through next.
		first, next := make([]ID, len(expiry)-int(p.size)), make([]ID, len(expiry))
		for id, by := range slices.Backward(expiry[:len(expiry)-1]) {
			if by != 0 {
				next[id], first[by-p.size] = first[by-p.size], ID(id)
			}
		}
		var d decoder
		id := p.size
		for record, err := range p.lemmas.All() {
			if err != nil {
				yield(nil, err)
				return
			}
			if id++; p.lastUse[id] == 0 {
				continue
			}
			lemma := d.decode(id, record)
			lemma.Cases = slices.DeleteFunc(lemma.Cases, func(hints []ID) bool { return p.lastUse[hints[0]] < id })
			slices.SortFunc(lemma.Cases, slices.Compare)
			for expired := first[id-p.size]; expired != 0; expired = next[expired] {
				lemma.Expired = append(lemma.Expired, expired)
			}
			if !yield(lemma, nil) {
				return
			}
		}
	}
}

// A decoder turns records into lemmas, in buffers that it reuses.
type decoder struct {
	lemma Lemma
	ids   []ID
}

func (d *decoder) decode(id ID, record []byte) *Lemma {
	l := &d.lemma
	head, record := spool.Number(record)
	kind := head & 3
	l.Number, l.overturns = int64(head>>2), kind == overturning
	l.ID, l.RAT, l.Inferred, l.Cases, l.Expired = id, kind == byRAT || l.overturns, kind == inferred, l.Cases[:0], l.Expired[:0]
	l.Clause, record = spool.Unpack(l.Clause[:0], record)
	l.Hints, record = spool.Unpack(l.Hints[:0], record)
	for d.ids = d.ids[:0]; len(record) > 0; {
		start := len(d.ids)
		d.ids, record = spool.Unpack(d.ids, record)
		l.Cases = append(l.Cases, d.ids[start:])
	}
	return l
}
