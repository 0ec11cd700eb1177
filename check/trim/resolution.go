package trim

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/chain"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/words"
)

// A RATError says that a proof is no resolution proof, as it needs a RAT lemma.
type RATError struct{ Lemma []int32 }

func (e *RATError) Error() string {
	return fmt.Sprintf("the proof needs the RAT lemma (%s), which resolution does not derive", words.Join(e.Lemma, " "))
}

// ByResolution reports whether the proof needs no RAT lemma.
func (p *Proof) ByResolution() bool { return p.someRAT == nil }

// A Resolvent is a clause of a resolution proof.
type Resolvent struct {
	ID     ID           // for a clause of the formula, its position there
	Clause []format.Lit // it stays valid

	// Antecedents give exactly the clause when resolved from left to right. A
	// clause of the formula has none.
	Antecedents []ID
}

// Resolution yields the core, and then resolvents up to the empty clause. A lemma
// may stand as a clause with fewer literals. If the proof needs RAT it yields
// only a [*RATError].
func (p *Proof) Resolution() iter.Seq2[Resolvent, error] {
	return func(yield func(Resolvent, error) bool) {
		if !p.ByResolution() {
			yield(Resolvent{}, &RATError{Lemma: p.Export(p.someRAT)})
			return
		}
		live := map[ID]Resolvent{} // by the ID that hints cite
		for original, err := range needing(p, true) {
			if err != nil {
				yield(Resolvent{}, err)
				return
			}
			live[original.ID] = Resolvent{ID: original.ID, Clause: slices.Clone(original.Clause)}
			if !yield(live[original.ID], nil) || len(original.Clause) == 0 {
				return
			}
		}
		c := chain.Chain[ID]{Clause: func(id ID) []format.Lit { return live[id].Clause }}
		latest := p.size
		for lemma, err := range p.Lemmas() {
			if err != nil {
				yield(Resolvent{}, err)
				return
			}
			c.Backtrack(0)
			c.Follow(lemma.Clause, -1, lemma.Hints)
			switch used, literals := c.Needed(nil, 0); len(used) {
			case 0: // a tautology, which no conflict rests on
			case 1:
				live[lemma.ID] = live[used[0]]
			default:
				slices.Reverse(used)
				for i, id := range used {
					used[i] = live[id].ID
				}
				latest++
				live[lemma.ID] = Resolvent{ID: latest, Clause: literals}
				if !yield(Resolvent{ID: latest, Clause: literals, Antecedents: used}, nil) || len(literals) == 0 {
					return
				}
			}
			for _, id := range lemma.Expired {
				delete(live, id)
			}
		}
	}
}

// WriteTrace writes [Proof.Resolution] in TraceCheck's extended format.
func (p *Proof) WriteTrace(w io.Writer) error {
	out := wire.NewWriter(w, false)
	for resolvent, err := range p.Resolution() {
		if err != nil {
			return err
		}
		out.Number(int64(resolvent.ID))
		out.Clause(p.Export(resolvent.Clause))
		for _, id := range resolvent.Antecedents {
			out.Number(int64(id))
		}
		out.Number(0)
		if err := out.End(); err != nil {
			return err
		}
	}
	return out.Flush()
}
