// Package explain tells how a proof's lemmas are justified, in words or as a page.
// It runs the layers themselves, beside a check that gives the verdict.
//
// Trust: none.
package explain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
)

// A Story is a formula and a proof that have been checked.
type Story struct {
	Result check.Result
	Err    error // nil, or why the proof is rejected

	formula   format.Formula
	proof     []byte
	options   check.Options
	rejection *check.Rejection
	needed    map[int64][]int64 // see uses
}

// Open checks a proof. The error is that of [check.Run], unless that is a rejection.
// If there is one, the Story has only the Result.
func Open(ctx context.Context, formula []byte, proof io.Reader, options check.Options) (*Story, error) {
	options.Trim, options.Threads = true, 1 // threads would make the hints differ from run to run
	recorded := &recording{source: proof}
	result, err := check.Run(ctx, bytes.NewReader(formula), recorded, options)
	s := &Story{Result: result, Err: err, options: options}
	if ctx.Err() != nil { // the check may still be reading
		return s, context.Cause(ctx)
	}
	defer result.Proof.Close()
	if s.rejection, _ = errors.AsType[*check.Rejection](err); err != nil && s.rejection == nil {
		return s, err
	}
	if s.proof, err = recorded.whole(); err != nil {
		return s, &check.InputError{File: options.ProofName, Cause: err}
	}
	clauses, _, _ := check.ReadFormula("", bytes.NewReader(formula), options.LenientHeader) // the check has read it
	s.formula = format.FormulaOf(litsOf(clauses)...)
	if s.rejection != nil || result.Verdict == check.Satisfiable {
		return s, nil
	}
	s.needed, err = uses(result)
	return s, err
}

// uses returns the clauses that each needed lemma cites in the trimmed proof. A
// lemma goes by its number, and a clause of the formula by its negated position.
// The empty clause goes by 0 if the proof leaves it out.
func uses(result check.Result) (map[int64][]int64, error) {
	const most = 200 // for one lemma; the page could not draw more
	needed, meaning := map[int64][]int64{}, map[format.Slot][]int64{}
	for lemma, err := range result.Proof.Steps() {
		if err != nil {
			return nil, err
		}
		if !lemma.Adds() {
			continue
		}
		var cited []int64
		for slot := range lemma.Cited {
			if int(slot) < result.Stats.Clauses {
				cited = append(cited, -int64(slot)-1)
			}
			cited = append(cited, meaning[slot]...)
		}
		if cited = format.Set(cited); len(cited) > most {
			cited = slices.Concat(cited[:most/2], cited[len(cited)-most/2:])
		}
		// A unit that the engine inferred is no lemma, and stands for what it cites.
		if meaning[lemma.Slot] = cited; !lemma.Inferred() {
			needed[lemma.Number], meaning[lemma.Slot] = cited, []int64{lemma.Number}
		}
	}
	return needed, nil
}

// A Span is the lemmas from First to Last, counting from 1.
type Span struct{ First, Last int64 }

// ErrNoLemma says that the proof ends before the lemma that was asked for.
var ErrNoLemma = errors.New("there is no lemma")

// All is every lemma.
var All = Span{1, math.MaxInt64}

// Failing returns the number of the lemma that fails, or 0. If the proof fails
// by stopping short, that is the empty clause which it lacks.
func (s *Story) Failing() int64 {
	switch r := s.rejection; {
	case r == nil, s.Result.Format == check.Model:
		return 0
	case r.Lemma == nil:
		return r.Step + 1
	default:
		return r.Step
	}
}

// conclude adds what the check made of the lemma.
func (s *Story) conclude(lemma *Lemma) {
	cited, needed := s.needed[lemma.Number]
	if len(lemma.Literals) == 0 && !needed {
		cited, needed = s.needed[0]
	}
	if needed {
		lemma.Uses = cited
	}
	lemma.Trimmed = s.rejection == nil && !needed
	switch failing := s.Failing(); {
	case lemma.Number == failing:
		if lemma.Rule != Fails {
			lemma.Outcome = []string{"So propagation can justify it, but not in the way that the proof says."}
		}
		lemma.Rule = Fails
		lemma.Outcome = slices.Concat(lemma.Outcome, []string{"The check stops here: " + s.rejection.Error()}, s.rejection.Details())
	case failing > 0 && lemma.Number > failing:
		lemma.Outcome = append(lemma.Outcome, fmt.Sprintf("This says nothing of the formula, as it takes lemma %d on trust, and that fails.", failing))
	case lemma.Rule == Fails && needed:
		lemma.Rule = lemma.attempted
		lemma.Outcome = []string{fmt.Sprintf("The refutation has no more use for a candidate that fails here, so the check deletes it first. The lemma is then %s.", lemma.Rule)}
	case lemma.Rule == Fails && s.rejection == nil:
		lemma.Outcome = append(lemma.Outcome, "The refutation does not need it, so only --strict would mind.")
	case lemma.Trimmed:
		lemma.Outcome = append(lemma.Outcome, "The refutation does not need it, so trimming drops it.")
	}
}

// Lemmas yields the explanations of a span. With layers set, they also say what
// each layer did. It is an error if the proof ends before the span.
func (s *Story) Lemmas(ctx context.Context, span Span, layers bool) iter.Seq2[*Lemma, error] {
	return func(yield func(*Lemma, error) bool) {
		if err := s.tell(ctx, span, layers, yield); err != nil {
			yield(nil, err)
		}
	}
}

func (s *Story) tell(ctx context.Context, span Span, layers bool, yield func(*Lemma, error) bool) error {
	if s.Result.Format == check.Model {
		return nil
	}
	formula, variables := format.Number(s.formula)
	file, err := codec.Open(s.options.ProofName, bytes.NewReader(s.proof), s.Result.Format, formula.Size)
	n := newNarrator(s, formula, variables, layers)
	if err != nil || n == nil {
		return err
	}
	last, ended := int64(0), false
	for step, err := range file.Steps(formula, variables, s.options.Strict) {
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			return nil // the check has met it too, or has stopped before it
		case !step.Adds():
			n.delete(step, last+1 >= span.First)
			continue
		case step.Number > span.Last:
			return nil
		case step.Number < span.First:
			n.assume(step, step.Number+1 == span.First)
		default:
			if lemma, err := n.explain(ctx, step); err != nil || !yield(lemma, nil) {
				return err
			}
		}
		last, ended = step.Number, step.Ends()
	}
	if !ended {
		last++
	}
	switch {
	case span.First > last:
		return fmt.Errorf("%w of that number: the last is %d", ErrNoLemma, last)
	case ended || last > span.Last:
		return nil
	}
	lemma, err := n.explain(ctx, &format.Step{Number: last})
	if err == nil {
		yield(lemma, nil)
	}
	return err
}

// litsOf returns clauses of signed numbers as the layers hold them.
func litsOf[C ~[]N, N ~int32](clauses []C) (lits [][]format.Lit) {
	for _, clause := range clauses {
		lits = append(lits, format.Lits(clause))
	}
	return lits
}
