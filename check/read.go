package check

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/trace"
)

// ReadFormula returns the clauses of a DIMACS file, as the proved tokenizer reads
// them, and the number of variables that its header gives. Its errors are those of [Run].
func ReadFormula(name string, file io.Reader, lenientHeader bool) (clauses [][]int32, variables int, err error) {
	checker, err := load(name, file, lenientHeader)
	if err != nil {
		return nil, 0, err
	}
	var clause []format.Lit
	for slot := range format.Slot(checker.Slots()) {
		clause = clauseIn(checker, slot, clause)
		clauses = append(clauses, format.Numbers(make([]int32, 0, len(clause)), clause))
	}
	variables, _ = checker.Header()
	return clauses, variables, nil
}

// A Reading is a formula and a proof that have been opened, and not checked.
type Reading struct {
	Formula   format.Formula
	Variables *format.Variables

	// Moves yields the proof's steps, once. Each is valid until the next.
	Moves iter.Seq2[*Move, error]
}

// A Move is a step of a proof in any format.
type Move struct {
	format.Step
	ID    int64          // what a hinted proof calls the lemma
	Cited [][]format.Lit // the live clauses that its hints name, in their order
}

// Read opens a formula and a proof, for tools that show a proof.
func Read(formula, proof io.Reader, options Options) (*Reading, error) {
	options.Threads = 1
	r := &run{Options: options, reporter: new(reporter)}
	checker, err := load(cmp.Or(options.FormulaName, "formula"), formula, options.LenientHeader)
	if err != nil {
		return nil, err
	}
	if err := r.open(checker, proof); err != nil {
		return nil, err
	}
	return &Reading{Formula: r.formula, Variables: r.variables, Moves: r.moves}, nil
}

func (r *run) moves(yield func(*Move, error) bool) {
	switch r.result.Format {
	case LRAT:
		r.hintedMoves(lrat.Resolve(lrat.Read(r.proof, r.variables, r.formula.Size), r.formula.Size), yield)
	case Trace:
		if t, err := trace.Read(r.proof, r.variables, format.NewLookup(r.formula)); err != nil {
			yield(nil, err)
		} else {
			r.hintedMoves(t.Steps(r.formula.Size, !r.backward()), yield)
		}
	default:
		for step, err := range r.readSteps() {
			if err != nil {
				yield(nil, err)
			} else if !yield(&Move{Step: *step}, nil) {
				return
			}
		}
	}
}

func (r *run) hintedMoves(steps format.HintedSteps, yield func(*Move, error) bool) {
	live := map[format.Slot][]format.Lit{}
	for slot := range format.Slot(r.formula.Size) {
		live[slot] = clauseIn(r.kernel, slot, nil)
	}
	for step, err := range steps {
		if err != nil {
			yield(nil, err)
			return
		}
		for _, slot := range step.Deleted {
			if !yield(&Move{Step: format.Step{Number: step.Number - 1, Delete: true, Clause: live[slot]}}, nil) {
				return
			}
			delete(live, slot)
		}
		move := &Move{Step: format.Step{Position: step.Position, Number: step.Number, Clause: step.Clause}, ID: step.ID}
		for _, slot := range slices.Concat(step.Hints, slices.Concat(step.Cases...)) {
			if clause, ok := live[slot]; ok {
				move.Cited = append(move.Cited, clause)
			}
		}
		replaced, replaces := live[step.Slot]
		live[step.Slot] = slices.Clone(step.Clause)
		if !yield(move, nil) || replaces && !yield(&Move{Step: format.Step{Number: step.Number, Delete: true, Clause: replaced}}, nil) {
			return
		}
	}
}
