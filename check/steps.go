package check

// This file has the methods by which a Go program gives a Session its steps.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/trusted"
)

// These errors say that a [Session] is used out of turn.
var (
	ErrFormulaComplete = errors.New("check: a proof that is to be trimmed has no clause of the formula after its other steps")
	ErrFinished        = errors.New("check: the session is finished")
)

// A program is what a Session needs for steps that come from a Go program.
type program struct {
	began   time.Time
	builder *trusted.Builder // nil once the formula is complete
	clauses format.Slot      // how many it has
	ids     *lrat.IDs
	slotIDs slotIDs

	queryChecker *queryChecker
	engine       queryEngine
	driver       *forward.Driver
	hints        *hintChecker
	step         format.Step // the latest
	added        format.Slot // where the engine has put the latest lemma
	codes        []uint64
	named        []bool // by variable: a later clause or a query has had it

	witnesses wire.WitnessBuilder

	broken error // why the session can take nothing more
}

// NewSession begins a check whose formula and steps the caller adds. It must be
// finished or closed.
//
// Every lemma is checked. So the options Threads, Format, Progress and LenientHeader
// mean nothing here, the engine cannot be Spec, and Goal and Derive are refused.
func NewSession(options Options) (*Session, error) {
	options, err := options.withDefaults()
	if err == nil && options.Engine == Spec {
		err = errors.New("check: the spec engine judges only a whole proof, so it cannot serve a session")
	}
	if err == nil && options.hasGoal() {
		err = errors.New("check: a session has no file of its formula, so it can confirm no goal")
	}
	if err != nil {
		return nil, err
	}
	p := &program{began: time.Now(), builder: trusted.NewBuilder(), ids: lrat.NewIDs(0)}
	return &Session{options: options, observer: &observer{onWarning: options.Warn}, program: p}, nil
}

// AddClause adds a clause of the formula. It may come after other steps, as in incremental solving, unless
// the proof is to be trimmed. But it may not have a variable that the pivot or the witness of an earlier
// lemma has moved. The error is then a [*Rejection], and the session can go on.
//
// The id is what hints and [Session.DeleteID] call the clause. It is positive and
// not in use, or 0 for a clause that needs none. The same goes for a lemma's id.
func (s *Session) AddClause(id int64, clause []int32) error {
	p := s.program
	if p.builder == nil && s.options.Trim {
		return cmp.Or(p.broken, ErrFormulaComplete)
	}
	if p.builder == nil {
		return s.addInput(id, clause)
	}
	if err := cmp.Or(p.broken, p.checkID(id)); err != nil {
		return err
	}
	if err := p.builder.Add(clause); err != nil {
		p.broken = &InputError{File: s.options.FormulaName, Position: Position{Line: int64(p.clauses) + 1}, Cause: err}
		return p.broken
	}
	p.bind(id, p.clauses)
	p.clauses++
	return nil
}

// AddLemma checks a lemma that has no hints, as a step of DRAT, and adds it.
//
// If the lemma does not hold, the error is a [*Rejection]. The lemma is then left out,
// and the session can go on. A position's Line counts the lemmas and deletions from 1.
// Once the empty clause has been added, further steps are not looked at.
func (s *Session) AddLemma(id int64, clause []int32) error {
	return s.AddWitnessedLemma(id, clause, Witness{})
}

// AddWitnessedLemma is [Session.AddLemma] for a step of DPR or DSR. The witness is taken as it is: unlike
// in a file, it does not make the first literal true unless it says so. With an empty one the lemma is a step of DRAT.
func (s *Session) AddWitnessedLemma(id int64, clause []int32, witness Witness) error {
	return s.addLemma(id, clause, witness, s.justify)
}

// AddHintedLemma is [Session.AddLemma] for a step of LRAT. The hints are ids. A
// negative one is a RAT candidate, and is followed by the hints for that candidate.
func (s *Session) AddHintedLemma(id int64, clause []int32, hints []int64) error {
	return s.AddHintedWitnessedLemma(id, clause, Witness{}, hints)
}

// AddHintedWitnessedLemma is [Session.AddWitnessedLemma] for a step of LPR or LSR. The hints are those of
// [Session.AddHintedLemma]. The hints for the lemma's own image follow the negation of its id.
func (s *Session) AddHintedWitnessedLemma(id int64, clause []int32, witness Witness, hints []int64) error {
	p := s.program
	return s.addLemma(id, clause, witness, func(lemma *format.Step) error {
		p.codes = wire.Codes(p.codes[:0], hints)
		p.ids.Cite(lemma, p.codes)
		lemma.Slot = p.driver.NextSlot()
		err := s.take(lemma, p.hints.offer)
		if rejection, ok := errors.AsType[*Rejection](err); ok && rejection.Cause == CandidateMissing && rejection.ClauseID == 0 {
			// The candidate has no id, so the caller could not have given its hints.
			*lemma = format.Step{Position: lemma.Position, Number: lemma.Number, ID: id, Clause: lemma.Clause, Witness: lemma.Witness}
			return s.justify(lemma)
		}
		if p.added = lemma.Slot; err == nil && !lemma.Ends() {
			p.driver.Assume(lemma.Clause)
		}
		return err
	})
}

// Delete deletes one copy of a clause, if there is any.
func (s *Session) Delete(clause []int32) error {
	return s.step(format.Delete, clause, func(step *format.Step) error {
		if s.admits(step) {
			s.program.driver.Apply(step)
		}
		return nil
	})
}

// DeleteID deletes the clause that has an id, if there is one.
func (s *Session) DeleteID(id int64) error {
	p := s.program
	return s.step(format.Delete, nil, func(step *format.Step) error {
		if slot := p.ids.Find(uint64(id)); slot != format.NoSlot && !s.options.IgnoreDeletions {
			step.Clause = append(step.Clause, s.kernel.clause(slot)...)
			p.driver.DeleteAt(step, slot)
		}
		return nil
	})
}

// Finish ends the proof, and returns what [Run] would for the steps that were accepted. If an answer has
// been confirmed, no refutation is needed, and without one the verdict is [Valid].
// The context limits only trimming and the search for a rejection's details.
func (s *Session) Finish(ctx context.Context) (Result, error) {
	defer s.Close()
	err := s.step(format.Add, nil, func(*format.Step) error {
		if s.verifier.stats.Queries != nil {
			if !s.options.Strict {
				s.program.driver.Conclude() // it may fail, as the answers need no refutation
			}
			return nil
		}
		return s.blamer.reject(ctx, s.options.endProof(s.program.driver), s.verifier.last)
	})
	if s.verifier == nil || err == ErrFinished {
		return Result{}, err
	}
	if s.program.driver != nil {
		s.result.Live = s.live(s.program.driver)
	}
	verdict := s.program.queryChecker.queries.Refutation()
	if verdict == Unknown && s.verifier.stats.Queries != nil {
		verdict = s.program.queryChecker.queries.Verdict()
	}
	result, err := s.conclude(ctx, verdict, err)
	result.Stats.Duration = time.Since(s.program.began)
	return result, err
}

// Close gives up a session, and removes any temporary file. After Finish it does nothing.
func (s *Session) Close() {
	if s.program.broken = ErrFinished; s.verifier != nil {
		s.verifier.stopRecording()
	}
}

func (s *Session) addLemma(id int64, clause []int32, witness Witness, check func(*format.Step) error) error {
	p := s.program
	return s.step(format.Add, clause, func(lemma *format.Step) error {
		if err := cmp.Or(p.checkID(id), s.importWitness(lemma, witness)); err != nil {
			return err
		}
		lemma.Number, lemma.ID = s.verifier.last.Number+1, id
		s.verifier.noteLemma(lemma)
		err := check(lemma)
		if rejection, ok := errors.AsType[*Rejection](err); ok && rejection.Cause == NeedsRAT {
			p.broken = err // the kernel has taken it
		}
		if err == nil && p.broken == nil {
			p.bind(id, p.added)
		}
		return err
	})
}

// justify has the engine find a lemma's hints.
func (s *Session) justify(lemma *format.Step) error {
	s.admits(lemma)
	if failure := s.program.driver.Apply(lemma); failure != nil {
		return s.blamer.reject(context.Background(), failure, s.verifier.last)
	}
	return nil
}

// step completes the formula, and then has take do the next step.
func (s *Session) step(kind format.Kind, clause []int32, take func(*format.Step) error) error {
	p := s.program
	var refusal error
	failure := guard.Run(func() error {
		if p.builder != nil && p.broken == nil {
			p.broken = s.startProof()
		}
		if p.broken != nil || s.refuted() && (kind == format.Add || kind == format.Delete) {
			return nil
		}
		p.step = format.Step{Kind: kind, Position: Position{Line: p.step.Position.Line + 1}, Clause: p.step.Clause[:0]}
		if p.step.Clause, refusal = s.importLiterals(p.step.Clause, clause); refusal == nil {
			refusal = take(&p.step)
		}
		return nil
	})
	p.broken = cmp.Or(p.broken, failure)
	return cmp.Or(p.broken, refusal)
}

// importLiterals appends some literals of the latest step, as the kernel numbers them.
func (s *Session) importLiterals(to []format.Lit, literals []int32) ([]format.Lit, error) {
	p := s.program
	p.codes = wire.Codes(p.codes[:0], literals)
	to, err := s.variables.Import(to, p.codes)
	if slices.Contains(literals, 0) {
		err = errors.New("0 is not a literal")
	}
	return to, s.malformed(err)
}

// importWitness gives the latest step a witness. The empty clause has no use for one.
func (s *Session) importWitness(lemma *format.Step, witness Witness) error {
	if len(witness.True)+len(witness.Pairs) == 0 || lemma.Ends() {
		return nil
	}
	numbers := slices.Clone(witness.True)
	for _, pair := range witness.Pairs {
		numbers = append(numbers, pair[:]...)
	}
	literals, err := s.importLiterals(nil, numbers)
	if err != nil {
		return err
	}
	trues := len(witness.True)
	lemma.Witness, err = s.program.witnesses.Build(nil, format.NoLit, literals[:trues], literals[trues:], s.variables)
	return s.malformed(err)
}

// malformed blames the latest step for an error, unless that is nil.
func (s *Session) malformed(err error) error {
	if err == nil {
		return nil
	}
	return &InputError{File: s.options.ProofName, Position: s.program.step.Position, Cause: err}
}

// refuted reports whether the kernel has the empty clause.
func (s *Session) refuted() bool { return s.program.queryChecker.queries.Refutation() == Verified }

// startProof completes the formula.
func (s *Session) startProof() error {
	p := s.program
	p.queryChecker = &queryChecker{Session: s, queries: p.builder.End(), callsFromSteps: true}
	p.builder = nil
	if err := s.start(p.queryChecker.queries.Kernel); err != nil || s.refuted() {
		return err
	}
	p.hints = newHintChecker(s, p.slotIDs.of)
	p.engine = s.newEngine(func(step *format.Step) {
		if p.added = step.Slot; p.broken == nil {
			p.broken = s.take(step, s.confirm)
		}
	})
	p.driver = s.newDriver(p.engine)
	warn := p.driver.Deleting
	p.driver.Deleting = func(step *format.Step, slot format.Slot) {
		if warn(step, slot); p.slotIDs.of(slot) != 0 {
			p.ids.Remove(uint64(p.slotIDs.of(slot)), step.Position)
			p.slotIDs[slot] = 0
		}
	}
	return nil
}

func (p *program) checkID(id int64) error {
	if id < 0 || id > 0 && p.ids.Find(uint64(id)) != format.NoSlot {
		return fmt.Errorf("check: the id %d is negative, or is that of a live clause", id)
	}
	return nil
}

func (p *program) bind(id int64, slot format.Slot) {
	if id != 0 {
		p.ids.Bind(uint64(id), slot)
		p.slotIDs.set(slot, id)
	}
}
