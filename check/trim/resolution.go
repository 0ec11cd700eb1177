package trim

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/propagate"
	"github.com/lratify/lratify/internal/words"
)

// A RATError says that a proof is no resolution proof, as it needs a lemma that is not RUP.
type RATError struct {
	Lemma []int32

	witnesses bool // the proof has some
}

func (e *RATError) Error() string {
	rule := "RAT"
	if e.witnesses {
		rule = "SR"
	}
	return fmt.Sprintf("the proof needs the %s lemma (%s), which resolution does not derive", rule, words.Join(e.Lemma, " "))
}

// ByResolution reports whether the proof needs only RUP lemmas.
func (p *Proof) ByResolution() bool { return len(p.firstSR) == 0 }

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
			yield(Resolvent{}, &RATError{Lemma: p.Export(p.firstSR), witnesses: p.witnesses})
			return
		}
		live := map[format.Slot]Resolvent{}
		for original, err := range p.Formula() {
			if err != nil {
				yield(Resolvent{}, err)
				return
			}
			if original.Needed {
				resolvent := Resolvent{ID: original.ID, Clause: slices.Clone(original.Clause)}
				if live[format.Slot(original.ID-1)] = resolvent; !yield(resolvent, nil) || len(original.Clause) == 0 {
					return
				}
			}
		}
		chain := propagate.Propagator{Clause: func(slot format.Slot) []format.Lit { return live[slot].Clause }}
		latest := ID(p.size)
		for step, err := range p.Steps() {
			if err != nil {
				yield(Resolvent{}, err)
				return
			}
			for _, slot := range step.Slots {
				delete(live, slot)
			}
			if !step.Adds() {
				continue
			}
			chain.Backtrack(0)
			chain.Follow(step.Clause, step.Hints)
			switch used, literals := chain.Needed(nil, 0); len(used) {
			case 0: // a tautology, which no conflict rests on
			case 1:
				live[step.Slot] = live[used[0]]
			default:
				latest++
				resolvent := Resolvent{ID: latest, Clause: literals}
				live[step.Slot] = resolvent
				for _, slot := range slices.Backward(used) {
					resolvent.Antecedents = append(resolvent.Antecedents, live[slot].ID)
				}
				if !yield(resolvent, nil) || len(literals) == 0 {
					return
				}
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
