package check

import (
	"context"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/diagnose"
)

// A blamer turns what readers and engines find into rejections.
type blamer struct {
	file      string
	format    Format
	variables *format.Variables
	largest   int // of the formula's variables
	symptoms  symptoms

	strict, backward bool

	// early, if set, is shown a rejection before its details are worked out.
	early func(*Rejection)
}

// reject leaves alone an error that is no fault of the proof's reasoning.
func (b *blamer) reject(ctx context.Context, err error, last lastLemma) error {
	switch err := err.(type) {
	case *format.Failure:
		return b.diagnose(ctx, err, last)
	case *format.Foreign:
		rejection := b.blame(&err.Step, ForeignClause)
		rejection.note("the proof may be for another formula")
		rejection.Reproducer = foreignReproducer(b.format, rejection.Lemma)
		return rejection
	case *format.Misstep:
		rejection := &Rejection{File: b.file, Position: err.Step.Position, Cause: misstepCauses[err.Fault], ClauseID: err.Step.ID}
		if err.Step.ID == 0 && err.Fault != format.NoConclusion {
			rejection.Clause = canonical(b.variables.Export(err.Step.Clause))
		}
		return rejection
	case *format.BadLink:
		rejection := b.blame(&err.Step, HintAbsent)
		if rejection.ClauseID = err.Antecedent; err.Cycle {
			rejection.Cause = Cycle
		}
		rejection.Reproducer = linkReproducer(err)
		return rejection
	}
	return err
}

var misstepCauses = map[format.Fault]Cause{format.NotActive: NotActive, format.NotWeakened: NotWeakened, format.IDInUse: IDInUse, format.NoConclusion: NoConclusion}

func (b *blamer) blame(lemma *format.Step, cause Cause) *Rejection {
	if lemma.Kind == format.Unsatisfiable {
		return &Rejection{File: b.file, Position: lemma.Position, Core: b.variables.Export(format.Negate(lemma.Clause)), Cause: cause}
	}
	return &Rejection{File: b.file, Position: lemma.Position, Step: lemma.Number, ID: lemma.ID, Lemma: b.variables.Export(lemma.Clause),
		Witness: exportWitness(lemma.Witness, b.variables), Cause: cause}
}

// stopsShort rejects a proof for how it ends, at its last lemma.
func (b *blamer) stopsShort(cause Cause, last lastLemma) *Rejection {
	return &Rejection{File: b.file, Position: last.Position, Step: last.Number, Cause: cause, Reproducer: newReproducer(nil)}
}

func (b *blamer) diagnose(ctx context.Context, failure *format.Failure, last lastLemma) *Rejection {
	export := b.variables.Export
	rejection := b.stopsShort(NoConflict, last)
	lemma := new(format.Step)
	if flaw, ok := failure.Cause.(*format.Flaw); ok {
		if rejection, lemma = b.blame(&flaw.Lemma, NotRUP), &flaw.Lemma; len(lemma.Clause) > 0 && !flaw.OnlyRUP {
			if rejection.Cause, rejection.Clause = NotRAT, canonical(export(flaw.Candidate)); len(lemma.Witness) > 0 {
				rejection.Cause = NotSR
			}
		}
	} else if failure.Cause == format.ErrNoEmptyClause {
		rejection.Cause = NoEmptyClause
	}
	if plain := *rejection; b.early != nil {
		b.early(&plain)
	}

	report := diagnose.Explain(ctx, failure)
	if report.Holds {
		rejection.note("unit propagation conflicts, so the empty clause would complete the proof")
	} else if rejection.Step == 0 && rejection.Core == nil {
		rejection.note("the file has no lemmas; was the solver asked to write a proof there?")
	}
	if len(report.Candidate) > 0 {
		rejection.Clause = canonical(export(report.Candidate))
	}
	rejection.Reached, rejection.CandidateReached = export(report.Reached), export(report.CandidateReached)
	for _, clause := range report.Missing {
		rejection.Deleted = append(rejection.Deleted, Deletion{Position: clause.Position, Clause: canonical(export(clause.Literals))})
	}
	rejection.Reproducer = b.dratReproducer(rejection.Cause, lemma, report)

	// A proof that streams has let go of the formula. But if it fails among its opening
	// lemmas, the live clauses will do in its place.
	formula := failure.Formula
	if !b.backward && rejection.Step > 0 && int(rejection.Step) <= len(b.symptoms.lemmas) {
		formula = failure.Live
	}
	b.symptoms.annotate(ctx, rejection, formula, b.largest)
	return rejection
}
