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
	if !s.refuted() {
		return s, nil
	}
	s.needed, err = uses(result)
	return s, err
}

// refuted reports whether the proof is a refutation, and so has a trimmed form.
func (s *Story) refuted() bool { return s.Err == nil && s.Result.Verdict == check.Verified }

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
	lemma.Trimmed = s.refuted() && !needed
	if s.options.RUPOnly && lemma.Rule != RUP && lemma.Rule != Fails {
		lemma.Outcome = append(lemma.Outcome, fmt.Sprintf("But --rup allows only RUP, so a lemma that needs %s fails.", lemma.Rule))
		lemma.Rule = Fails
	}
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

// WhyNoLemma returns the reason, for a story that has no lemma to tell.
func (s *Story) WhyNoLemma() string {
	switch {
	case s.Result.Format == check.Model:
		return "This is a model, and has no lemmas."
	case s.refuted():
		return "The formula holds the empty clause, so it needs no lemma."
	case s.Err == nil:
		return "The proof adds no lemma."
	}
	return "The proof fails before its first lemma."
}

// Lemmas yields the explanations of a span. With layers set, they also say what
// each layer did. It is an error if the proof ends before the span.
func (s *Story) Lemmas(ctx context.Context, span Span, layers bool) iter.Seq2[*Lemma, error] {
	return func(yield func(*Lemma, error) bool) {
		if _, err := s.tell(ctx, span, detail{layers: layers}, func(lemma *Lemma) bool { return yield(lemma, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

// A detail says how much is told beside the words.
type detail struct {
	layers bool
	focus  int64 // if not 0, only lemmas near this one have the layers' reads of all the live clauses counted
}

// tell yields the lemmas of a span. If that reaches the end of a derivation, it returns the deletions that no lemma follows.
func (s *Story) tell(ctx context.Context, span Span, d detail, yield func(*Lemma) bool) (deletions []string, _ error) {
	if s.Result.Format == check.Model {
		return nil, nil
	}
	formula, variables := format.Number(s.formula)
	file, err := codec.Open(s.options.ProofName, bytes.NewReader(s.proof), s.Result.Format, formula.Size)
	n := newNarrator(s, formula, variables, d)
	if err != nil || n == nil {
		return nil, err
	}
	last, ended := int64(0), false
	for step, err := range file.Steps(formula, variables, s.options.Strict || s.options.Derivation) {
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err != nil:
			return nil, nil // the check has met it too, or has stopped before it
		case !step.Adds():
			n.delete(step, last+1 >= span.First)
			continue
		case step.Number > span.Last:
			return nil, nil
		case step.Number < span.First:
			n.assume(step, step.Number+1 == span.First)
		default:
			if lemma, err := n.explain(ctx, step); err != nil || !yield(lemma) {
				return nil, err
			}
		}
		last, ended = step.Number, step.Ends()
	}
	// The check tries the empty clause for a proof that leaves it out. A derivation can do without.
	leftOut := !ended && (!s.options.Derivation || s.refuted())
	if leftOut {
		last++
	}
	switch {
	case span.First > last && span != All:
		return nil, noLemmaAfter(last)
	case ended || last > span.Last:
		return nil, nil
	case !leftOut:
		return n.deletions, nil
	}
	lemma, err := n.explain(ctx, &format.Step{Number: last})
	if err == nil {
		yield(lemma)
	}
	return nil, err
}

func noLemmaAfter(last int64) error {
	if last == 0 {
		return fmt.Errorf("%w in this proof", ErrNoLemma)
	}
	return fmt.Errorf("%w of that number: the last is %d", ErrNoLemma, last)
}

// litsOf returns clauses of signed numbers as the layers hold them.
func litsOf[C ~[]N, N ~int32](clauses []C) (lits [][]format.Lit) {
	for _, clause := range clauses {
		lits = append(lits, format.Lits(clause))
	}
	return lits
}
