package check

// This file turns what readers and engines find into rejections.

import (
	"context"
	"errors"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/trace"
	"github.com/lratify/lratify/internal/diagnose"
)

// errNoEmptyClause says that a strict check came to the end of the proof.
var errNoEmptyClause = errors.New("no empty clause")

// A failure is why a proof with no hints fails, and what it had done by then.
type failure struct {
	cause error // a *format.Flaw, fast.ErrNoConflict or errNoEmptyClause
	past  format.Past
}

func (f *failure) Error() string { return f.cause.Error() }

// A plainRejection is the answer if working out the details is cut short.
type plainRejection struct {
	Rejection
	result Result
}

// reject leaves alone an error that is no fault of the proof's reasoning.
func (r *run) reject(ctx context.Context, err error) error {
	switch err := err.(type) {
	case *fast.Failure:
		r.symptoms.formula = err.Formula.Clauses
		return r.diagnose(ctx, &failure{cause: err.Unwrap(), past: err.Past})
	case *failure:
		return r.diagnose(ctx, err)
	case *format.Foreign:
		rejection := r.blame(err.Position, 0, err.Clause, ForeignClause)
		rejection.ID = err.ID
		rejection.note("the proof may be for another formula")
		rejection.Reproducer = foreignReproducer(r.result.Format, rejection.Lemma)
		return rejection
	case *trace.BadLink:
		rejection := r.blame(err.Position, 0, err.Clause, HintAbsent)
		if rejection.ID, rejection.ClauseID = err.ID, err.Antecedent; err.Cycle {
			rejection.Cause = Cycle
		}
		rejection.Reproducer = linkReproducer(err)
		return rejection
	}
	return err
}

func (r *run) blame(at Position, number int64, lemma []format.Lit, cause Cause) *Rejection {
	r.noteLemma(number, at)
	return &Rejection{File: r.ProofName, Position: at, Step: number, Lemma: r.variables.Export(lemma), Cause: cause}
}

// stopsShort rejects a proof for how it ends, at its last lemma.
func (r *run) stopsShort(cause Cause) *Rejection {
	return &Rejection{File: r.ProofName, Position: r.last, Step: r.result.Stats.Lemmas, Cause: cause, Reproducer: newReproducer(nil)}
}

func (r *run) diagnose(ctx context.Context, f *failure) *Rejection {
	rejection := r.stopsShort(NoConflict)
	var lemma, candidate []format.Lit
	if flaw, ok := f.cause.(*format.Flaw); ok {
		lemma, candidate = flaw.Lemma.Clause, flaw.Candidate
		if rejection = r.blame(flaw.Lemma.Position, flaw.Lemma.Number, lemma, NotRUP); len(lemma) > 0 {
			rejection.Cause = NotRAT
		}
	} else if f.cause == errNoEmptyClause {
		rejection.Cause = NoEmptyClause
	}

	if len(lemma) > 0 {
		rejection.Clause = canonical(r.variables.Export(candidate))
	}
	r.rejected.Store(&plainRejection{Rejection: *rejection, result: r.result})

	report := diagnose.Lemma(ctx, f.past, lemma, candidate)
	if report.Holds {
		rejection.note("unit propagation conflicts, so the empty clause would complete the proof")
	}
	if rejection.Step == 0 && !report.Holds {
		rejection.note("the file has no lemmas; was the solver asked to write a proof there?")
	}
	if report.Candidate != nil {
		rejection.Clause = canonical(r.variables.Export(report.Candidate))
	}
	rejection.Reached, rejection.CandidateReached = r.variables.Export(report.Reached), r.variables.Export(report.CandidateReached)
	for _, clause := range report.Missing {
		rejection.Deleted = append(rejection.Deleted, Deletion{Position: clause.Deleted, Clause: canonical(r.variables.Export(clause.Literals))})
	}
	rejection.Reproducer = r.dratReproducer(rejection.Cause, lemma, report)

	if !r.backward() && rejection.Step > 0 && int(rejection.Step) <= len(r.symptoms.lemmas) {
		r.symptoms.formula = f.past.Live
	}
	r.symptoms.annotate(ctx, rejection, r.formula.Variables)
	return rejection
}
