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

// A dialogue matches the steps of a proof with the user's calls, and has each answer confirmed.
type dialogue struct {
	*Session
	queries *trusted.Queries
	told    bool         // the calls are not in a file, but are taken from the steps
	call    trusted.Call // the user's next
	hints   *hintChecker // nil unless the steps bring their own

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
	d := &dialogue{Session: s, queries: queries, told: options.Alone}
	s.blamer.variables, s.verifier.stats.Queries = s.variables, &d.counts
	file, err := d.openProof(proof)
	if err != nil {
		return s.conclude(ctx, Unknown, err)
	}
	s.result.Format, s.result.Binary, s.blamer.format = file.Format, file.Binary, file.Format
	verdict := Unknown
	if err = d.follow(ctx, file, proof.again == nil); err == nil {
		err = cmp.Or(file.Finish(), d.end())
	}
	if err == nil {
		verdict = queries.Verdict()
	}
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		if rejection.Reproducer = nil; d.open {
			rejection.Query = d.asked
		}
	}
	return s.conclude(ctx, verdict, err)
}

func (d *dialogue) openProof(proof proofSource) (*codec.File, error) {
	given := d.options.Format
	if given != Auto && given != IDRUP && given != LIDRUP {
		return nil, &InputError{File: d.options.FormulaName, Cause: errors.New("these are queries, whose proof is IDRUP or LIDRUP, and not " + given.Title())}
	}
	file, err := codec.Open(d.options.ProofName, proof, cmp.Or(given, IDRUP), 0)
	if err != nil || given != Auto {
		return file, err
	}
	if err := d.queries.Peek(&d.call); err != nil {
		return nil, err
	}
	file.TellIDs(d.queries.FirstInput())
	return file, nil
}

// follow takes the steps of the proof to its end. A stream may pause after each answer.
func (d *dialogue) follow(ctx context.Context, file *codec.File, isStream bool) error {
	file.Variables = d.variables
	steps, offer := idrup.Read(file.Scanner, idrup.Options{Linear: file.Format == LIDRUP, Cubes: d.queries.Cubes(), Pauses: isStream}), d.confirm
	ids := &slotIDs{}
	if file.Format == LIDRUP {
		d.hints = newHintChecker(d.Session, ids.of)
		d.hints.resolutionOnly, offer = true, d.offerRUP
	} else {
		steps = fast.Incremental(ctx, pipelined(d.Session, steps), fast.Options{Threads: d.options.Threads, Finder: fast.Finder(d.options.Finder)})
		if d.options.Threads != 1 {
			steps = ahead.Reallocate(steps, 0)
		}
	}
	for step, err := range threaded(d.Session, steps) {
		if err != nil {
			return d.blamer.reject(ctx, err, d.verifier.last)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if step.Kind == format.Free || step.Kind == format.AddRUP {
			err = d.take(step, offer)
		} else {
			err = d.converse(step)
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
func (d *dialogue) offerRUP(lemma *format.Step) error {
	err := d.hints.offer(lemma)
	if err == nil && len(lemma.Clause) > 0 && d.kernel.IsBarred(lemma.Clause[0]) {
		return d.hints.reject(lemma, nil, flat.Stalled, format.NoSlot)
	}
	return err
}

// converse takes a step that the user has seen too: an input, a query or an answer.
func (d *dialogue) converse(step *format.Step) error {
	if step.Kind == format.Pause {
		return nil
	}
	d.literals = d.variables.ExportTo(d.literals[:0], step.Clause)
	literals, counts := d.literals, &d.counts
	if d.last = step.Position; step.Kind == format.Input || step.Kind == format.Query {
		if err := d.match(step, literals); err != nil {
			return err
		}
	}
	var err error
	var count *int64
	switch step.Kind {
	case format.Input:
		if err = d.queries.Input(step.Slot, d.kernel.expanded(inOrder(step.Clause, literals, d.call.Literals))); err == nil {
			d.verifier.noteInput(step, literals)
		}
	case format.Query:
		err = d.queries.Ask()
		d.open, d.asked = true, d.asked+1
	case format.Satisfiable:
		err, count = d.queries.Satisfiable(literals), &counts.Satisfiable
	case format.Unsatisfiable:
		for i := range literals {
			literals[i] *= -1
		}
		d.verifier.stats.Hints += int64(len(step.Hints))
		err, count = d.queries.Unsatisfiable(literals, d.kernel.expanded(step.Clause), step.Hints), &counts.Unsatisfiable
	default:
		err, count = d.queries.Unknown(), &counts.Unknown
	}
	if err != nil {
		return d.blame(step, err)
	}
	if count != nil {
		*count++
		d.verifier.stats.Queries = counts
		d.open, d.satisfied = false, step.Kind == format.Satisfiable
	}
	return nil
}

// match makes sure that the user's next call is the step's input or query, as a set.
func (d *dialogue) match(step *format.Step, literals []int32) error {
	letter := byte('i')
	if step.Kind == format.Query {
		letter = 'q'
	}
	if d.told && d.program == nil { // a program's own literals have been told already, and not by way of the numbering
		if err := d.queries.Tell(letter, literals); err != nil {
			return &InputError{File: d.options.ProofName, Position: step.Position, Cause: err}
		}
	}
	if err := d.queries.Peek(&d.call); err != nil {
		return err
	}
	if given := d.call.Literals; d.call.Letter == letter && (slices.Equal(given, literals) || slices.Equal(format.Set(given), format.Set(literals))) {
		return nil
	}
	return d.mismatch(step)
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
func (d *dialogue) end() error {
	if d.open {
		return &Rejection{File: d.options.ProofName, Position: d.last, Cause: NoConclusion}
	}
	for {
		switch err := d.queries.Peek(&d.call); {
		case err != nil || d.call.Letter == 0:
			return err
		case d.call.Letter != 'q' || !d.queries.Cubes() || !d.satisfied:
			return d.mismatch(nil)
		}
		if err := cmp.Or(d.queries.Ask(), d.queries.Unknown()); err != nil {
			return err
		}
		d.verifier.stats.Queries.Unknown++
	}
}
