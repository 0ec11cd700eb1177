// Package check decides whether a proof refutes a formula. [Run] checks files. A
// [Session] takes a proof from a Go program, a step at a time.
//
// A step flows one way: from a reader, through an engine that finds its hints if
// it has none, to the kernel, and then perhaps to the outputs.
//
// Trust: this package must give the caller's formula to internal/trusted, and return
// the verdict that it gets there. It cannot make a verdict Verified or Satisfiable itself.
package check

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/tandem"
	"github.com/lratify/lratify/internal/trusted"
)

// Run checks a proof, or a model, against a DIMACS formula. Either may be
// compressed, and the proof may be text or binary.
//
// In place of the formula there may be a user's interactions with an incremental solver, or a file
// of cubes. The proof is then IDRUP or LIDRUP, and the verdict is [Valid] if every answer is right.
//
// The error is nil only if the verdict is [Verified], [Satisfiable], [Valid] or
// [Derivation]. Otherwise it is, or wraps:
//   - a [*Rejection], with the verdict [NotVerified];
//   - an [*InputError], if a file is unreadable or malformed;
//   - a [*LimitError], if the input is too large;
//   - the context's cause, if it ends first;
//   - an [*InternalError], or the error of a failed temporary file.
//
// Run returns as soon as it has its answer or the context ends. It does not
// wait for a Read that is under way, and it closes neither reader. A proof
// that fails may not be found out until more of it, or its end, has been read.
//
// A formula that can seek, or is short, may be read a second time: for a model that
// follows a proof's steps, or to try a proof in another format. So may a proof that can seek.
func Run(ctx context.Context, formula, proof io.Reader, options Options) (Result, error) {
	options, err := options.withDefaults()
	if err != nil {
		return Result{}, err
	}
	start := time.Now()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	o := &observer{onProgress: options.Progress, onWarning: options.Warn}
	defer o.stop()
	source := &trusted.Source{Name: options.FormulaName, File: formula, LenientHeader: options.LenientHeader, Progress: o.reading(ReadingFormula)}
	rewind, isFormula := codec.Rewindable(proof), func() {}
	if rewind == nil && !options.Alone && codec.Rewindable(formula) == nil {
		// They may be the interactions and the proof of a solver that is running.
		var pair *tandem.Pair
		pair, source.File, proof = tandem.New(formula, proof)
		defer pair.Close()
		isFormula = pair.Separate
	}
	steps := proofSource{Reader: trusted.Watch(ctx, proof, o.reading(ReadingProof))}
	if rewind != nil {
		steps.again = func() io.Reader { return trusted.Watch(ctx, rewind(), o.reading(ReadingProof)) }
		steps.Reader = steps.again()
	}
	result, err := guard.Await(ctx, func() (Result, error) {
		if options.Alone {
			return checkQueries(ctx, trusted.NewBuilder().End(), steps, options, o)
		}
		k, queries, err := source.Open(ctx, isFormula)
		switch {
		case err != nil:
			return Result{}, err
		case queries != nil:
			return checkQueries(ctx, queries, steps, options, o)
		}
		return checkFiles(ctx, k, source, steps, options, o)
	})
	_, crashed := errors.AsType[*InternalError](err)
	ended := ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx)))
	if rejected := o.rejected.Load(); rejected != nil && (crashed || ended) {
		result, err = rejected.result, rejected.err // only the details were cut short
	} else if ended {
		err = context.Cause(ctx)
	}
	result.Stats.Duration = time.Since(start)
	return result, err
}

// An outcome is what a check returns.
type outcome struct {
	result Result
	err    error
}

// A proofSource is a proof's file. If it can seek, again returns it anew.
type proofSource struct {
	io.Reader
	again func() io.Reader
}

// checkFiles checks the proof in the format that it seems to have. A short proof that
// fails is then tried in any other that it could have. If it fails there too, the
// first answer stands.
func checkFiles(ctx context.Context, k *trusted.Kernel, formula *trusted.Source, proof proofSource, options Options, o *observer) (Result, error) {
	goal, err := loadGoal(ctx, options)
	if err != nil {
		return Result{}, err
	}
	s := &Session{options: options, observer: o, goal: goal}
	if err := s.start(k); err != nil {
		return Result{}, err
	}
	file, err := codec.Open(options.ProofName, proof, options.Format, s.formula.Size)
	if err != nil {
		s.result.Format = options.Format
		return s.conclude(ctx, Unknown, err)
	}
	if options.Format == Auto && file.Format == IDRUP {
		var first []int32
		if k.Slots() > 0 {
			first = format.Numbers([]int32{}, k.Clause(nil, 0))
		}
		file.TellIDs(first)
	}
	s.blamer.early = func(rejection *Rejection) {
		if file.Seen() == file.Format {
			o.noteRejection(s.resultSoFar(rejection), rejection)
		}
	}
	result, err := checkReadings(ctx, s, formula, file, proof.again)
	if result.Verdict == NotVerified {
		o.noteRejection(result, err)
	}
	if !isFault(result, err) || options.Format != Auto || result.Format == Model {
		return result, err
	}
	s.options.Derivation = false // in a wrong format, steps might hold and mean nothing
	for _, rival := range file.Rivals() {
		if s, err := s.reload(ctx, formula); err == nil {
			if result, err := checkReadings(ctx, s, formula, rival, nil); err == nil {
				return result, nil
			}
		}
	}
	return result, err
}

// isFault reports whether a check has found the proof wrong or malformed.
func isFault(result Result, err error) bool {
	_, malformed := errors.AsType[*InputError](err)
	return malformed || result.Verdict == NotVerified
}

// reload begins another session like this one, with the same kernel if that is as it was loaded.
func (s *Session) reload(ctx context.Context, formula *trusted.Source) (_ *Session, err error) {
	k := s.kernel.Kernel
	if !k.HoldsFile() {
		if k, err = formula.Load(ctx); err != nil {
			return nil, err
		}
	}
	next := &Session{options: s.options, observer: s.observer, goal: s.goal}
	return next, next.start(k)
}
