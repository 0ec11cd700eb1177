package check

// This file checks the answers of an incremental solver against its proof.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/idrup"
	"github.com/lratify/lratify/internal/trusted"
)

// keptNumbers is how many variables of an incremental proof keep their numbers in the engine and
// the kernel. The others are numbered as they come, so that numbers which are skipped cost little.
const keptNumbers = 1 << 14

// A queryChecker matches the steps of a proof with the user's calls, and has each answer confirmed.
type queryChecker struct {
	*Session
	queries        *trusted.Queries
	callsFromSteps bool         // there is no file of calls
	call           trusted.Call // the user's next
	hints          *hintChecker // nil unless the steps bring their own

	literals []int32 // of the latest step, as the files write them
	counts   Queries

	open      bool // a query has yet to end
	satisfied bool // the last one was satisfiable
	asked     int64
	last      Position // of the latest step
}

// checkQueries checks a proof against a user's interactions. If there is no file of those, the proof gives them.
func checkQueries(ctx context.Context, queries *trusted.Queries, proof proofSource, options Options, o *observer) (Result, error) {
	s := &Session{options: options, observer: o}
	if options.Trim || options.Derivation {
		return Result{}, &InputError{File: options.FormulaName, Cause: errors.New("these are queries and not one formula, so there is no refutation to trim, and no derivation")}
	}
	if err := s.start(queries.Kernel); err != nil {
		return Result{}, err
	}
	s.variables = format.NewVariables(keptNumbers)
	q := &queryChecker{Session: s, queries: queries, callsFromSteps: options.Alone}
	s.blamer.variables, s.verifier.stats.Queries = s.variables, &q.counts
	file, err := q.openProof(proof)
	if err != nil {
		return s.conclude(ctx, Unknown, err)
	}
	s.result.Format, s.result.Binary, s.blamer.format = file.Format, file.Binary, file.Format
	verdict := Unknown
	if err = q.follow(ctx, file, proof.again == nil); err == nil {
		err = cmp.Or(file.Finish(), q.end())
	}
	if err == nil {
		verdict = queries.Verdict()
	}
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		if rejection.Reproducer = nil; q.open {
			rejection.Query = q.asked
		}
	}
	return s.conclude(ctx, verdict, err)
}

func (q *queryChecker) openProof(proof proofSource) (*codec.File, error) {
	given := q.options.Format
	if given != Auto && given != IDRUP && given != LIDRUP {
		return nil, &InputError{File: q.options.FormulaName, Cause: errors.New("these are queries, whose proof is IDRUP or LIDRUP, and not " + given.Title())}
	}
	file, err := codec.Open(q.options.ProofName, proof, cmp.Or(given, IDRUP), 0)
	if err != nil || given != Auto {
		return file, err
	}
	if err := q.queries.Peek(&q.call); err != nil {
		return nil, err
	}
	file.TellIDs(q.queries.FirstInput())
	return file, nil
}

// follow takes the steps of the proof to its end. A stream may pause after each answer.
func (q *queryChecker) follow(ctx context.Context, file *codec.File, isStream bool) error {
	file.Variables = q.variables
	steps, offer := idrup.Read(file.Scanner, idrup.Options{Linear: file.Format == LIDRUP, Cubes: q.queries.Cubes(), Pauses: isStream}), q.confirm
	ids := &slotIDs{}
	if file.Format == LIDRUP {
		q.hints = newHintChecker(q.Session, ids.of)
		q.hints.resolutionOnly, offer = true, q.offerRUP
	} else {
		steps = fast.Incremental(ctx, pipelined(q.Session, steps), fast.Options{Threads: q.options.Threads, Finder: fast.Finder(q.options.Finder)})
		if q.options.Threads != 1 {
			steps = ahead.Reallocate(steps, 0)
		}
	}
	for step, err := range threaded(q.Session, steps) {
		if err != nil {
			return q.blamer.reject(ctx, err, q.verifier.last)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if step.Kind == format.Free || step.Kind == format.AddRUP {
			err = q.take(step, offer)
		} else {
			err = q.takeCall(step)
		}
		if err != nil {
			return err
		}
		if step.ID != 0 {
			ids.set(step.Slot, step.ID)
		}
	}
	return nil
}

// offerRUP offers a lemma that has its own hints. The kernel accepts one whose hints stall if it is RAT
// for want of any candidate, and then bars its pivot. No other lemma here does that.
func (q *queryChecker) offerRUP(lemma *format.Step) error {
	err := q.hints.offer(lemma)
	if err == nil && len(lemma.Clause) > 0 && q.kernel.IsBarred(lemma.Clause[0]) {
		return q.hints.reject(lemma, nil, flat.Stalled, format.NoSlot)
	}
	return err
}

// takeCall takes a step that the user has seen too: an input, a query or an answer.
func (q *queryChecker) takeCall(step *format.Step) error {
	if step.Kind == format.Pause {
		return nil
	}
	q.literals = q.variables.ExportTo(q.literals[:0], step.Clause)
	literals, counts := q.literals, &q.counts
	if q.last = step.Position; step.Kind == format.Input || step.Kind == format.Query {
		if err := q.match(step, literals); err != nil {
			return err
		}
	}
	var err error
	var count *int64
	switch step.Kind {
	case format.Input:
		if err = q.queries.Input(step.Slot, q.kernel.expanded(inOrder(step.Clause, literals, q.call.Literals))); err == nil {
			q.verifier.noteInput(step, literals)
		}
	case format.Query:
		err = q.queries.Ask()
		q.open, q.asked = true, q.asked+1
	case format.Satisfiable:
		err, count = q.queries.Satisfiable(literals), &counts.Satisfiable
	case format.Unsatisfiable:
		for i := range literals {
			literals[i] *= -1
		}
		q.verifier.stats.Hints += int64(len(step.Hints))
		err, count = q.queries.Unsatisfiable(literals, q.kernel.expanded(step.Clause), step.Hints), &counts.Unsatisfiable
	default:
		err, count = q.queries.Unknown(), &counts.Unknown
	}
	if err != nil {
		return q.blame(step, err)
	}
	if count != nil {
		*count++
		q.verifier.stats.Queries = counts
		q.open, q.satisfied = false, step.Kind == format.Satisfiable
	}
	return nil
}

// match makes sure that the user's next call is the step's input or query, as a set.
func (q *queryChecker) match(step *format.Step, literals []int32) error {
	letter := byte('i')
	if step.Kind == format.Query {
		letter = 'q'
	}
	if q.callsFromSteps && q.program == nil { // a program's own literals have been told already, and not by way of the numbering
		if err := q.queries.Tell(letter, literals); err != nil {
			return &InputError{File: q.options.ProofName, Position: step.Position, Cause: err}
		}
	}
	if err := q.queries.Peek(&q.call); err != nil {
		return err
	}
	if given := q.call.Literals; q.call.Letter == letter && (slices.Equal(given, literals) || slices.Equal(format.Set(given), format.Set(literals))) {
		return nil
	}
	return q.mismatch(step)
}

// inOrder returns a clause in the order in which the user gave it. The literals are the clause as the files write it.
func inOrder(clause []format.Lit, literals, given []int32) []format.Lit {
	if slices.Equal(literals, given) {
		return clause
	}
	numbering, ordered := map[int32]format.Lit{}, make([]format.Lit, len(given))
	for i, l := range literals {
		numbering[l] = clause[i]
	}
	for i, l := range given {
		ordered[i] = numbering[l]
	}
	return ordered
}

// end makes sure that the user's calls end where the proof does. Once a cube is satisfiable, the rest need no answer.
func (q *queryChecker) end() error {
	if q.open {
		return &Rejection{File: q.options.ProofName, Position: q.last, Cause: NoConclusion}
	}
	for {
		switch err := q.queries.Peek(&q.call); {
		case err != nil || q.call.Letter == 0:
			return err
		case q.call.Letter != 'q' || !q.queries.Cubes() || !q.satisfied:
			return q.mismatch(nil)
		}
		if err := cmp.Or(q.queries.Ask(), q.queries.Unknown()); err != nil {
			return err
		}
		q.verifier.stats.Queries.Unknown++
	}
}
