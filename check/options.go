package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"time"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/forward"
)

// Options tune [Run] and [NewSession]. The zero value gives the defaults.
type Options struct {
	// Engine finds the hints of a DRAT or FRAT proof. Flat and Spec imply Strict.
	// LRAT and TraceCheck bring their own, and go straight to the kernel.
	Engine Engine

	// Finder matters only when a DRAT or FRAT proof is checked backward, which is
	// with neither Strict nor Derivation.
	Finder Finder

	// Strict takes DRAT to the letter: every lemma is checked, the pivot is the
	// first literal, every deletion counts, and the empty clause must be in the
	// proof or the formula. The proof streams.
	//
	// Otherwise Run checks only the lemmas that the conflict needs, on any
	// pivot. It accepts whatever Strict does.
	Strict bool

	// Derivation checks every lemma as the proof streams, and needs no refutation.
	// Unless Strict is set too, it is otherwise as accepting as the default.
	Derivation bool

	// Goal is a second DIMACS file, and implies Derivation. Its clauses must be live once every step is taken, unless
	// the formula is refuted. The kernel then confirms that the goal is satisfiable if the formula is.
	Goal io.Reader

	// Derive asks for Result.Derived, and implies Derivation. Neither it nor Goal goes with the Spec engine.
	Derive bool

	// LenientHeader takes the clauses of the formula and the goal as they are, whatever counts their headers give.
	LenientHeader bool

	// Alone takes an IDRUP or LIDRUP proof with no interactions, and so takes its inputs and its
	// queries on trust. Run then does not read the formula.
	Alone bool

	// RUPOnly rejects a lemma that needs RAT, or its witness.
	RUPOnly bool

	// IgnoreDeletions skips the deletions of a DRAT or FRAT proof.
	IgnoreDeletions bool

	// Trim asks for Result.Proof. It does not go with the Spec engine.
	Trim bool

	// Threads is how many to use; 0 means all cores that the proof can keep busy.
	// No more are used than there are cores, or 8 if that is more.
	Threads int

	// Format overrides the detection of the proof's format. With DRAT or LRAT no lemma has a witness.
	Format Format

	// FormulaName, ProofName and GoalName are used in errors.
	FormulaName, ProofName, GoalName string

	// Progress, if set, is called now and then, never from two goroutines at
	// once and never after Run has returned. It should be quick.
	Progress func(Progress)

	// Warn, if set, is told of oddities, on the same terms as Progress.
	Warn func(Warning)
}

// backward reports whether only the needed lemmas are checked.
func (o *Options) backward() bool { return !o.Strict && !o.Derivation }

// hasGoal reports whether the kernel is to confirm what is live at the end.
func (o *Options) hasGoal() bool { return o.Goal != nil || o.Derive }

// threadsAlwaysAllowed is how many threads may be asked for on any machine. More
// than the cores gain nothing, and each has a copy of the live clauses.
const threadsAlwaysAllowed = 8

// withDefaults fills in what the zero values stand for, and what one option implies for another.
func (o Options) withDefaults() (Options, error) {
	switch {
	case o.Threads < 0 || o.Engine > Spec || !o.Format.Valid():
		return o, fmt.Errorf("check: invalid options: engine %d, format %d, %d threads", o.Engine, o.Format, o.Threads)
	case o.Finder > Lanes:
		return o, fmt.Errorf("check: invalid options: finder %d", o.Finder)
	case o.Trim && o.Engine == Spec:
		return o, errors.New("check: the spec engine finds no hints, so it cannot trim")
	case o.hasGoal() && o.Engine == Spec:
		return o, errors.New("check: the spec engine gives the kernel no steps, so it can confirm no goal")
	case o.Threads == 0 && runtime.GOMAXPROCS(0) == 1:
		o.Threads = 1
	}
	o.Threads = min(o.Threads, max(runtime.NumCPU(), threadsAlwaysAllowed))
	o.Strict = o.Strict || o.Engine != Fast
	o.Derivation = o.Derivation || o.hasGoal()
	o.FormulaName, o.ProofName, o.GoalName = cmp.Or(o.FormulaName, "formula"), cmp.Or(o.ProofName, "proof"), cmp.Or(o.GoalName, "goal")
	return o, nil
}

// endProof deals with a proof that is checked forward, and ends without the empty clause.
func (o *Options) endProof(driver *forward.Driver) error {
	switch {
	case !o.Strict && driver.Conclude(), o.Derivation:
		return nil
	case o.Strict:
		return driver.Fail(format.ErrNoEmptyClause)
	}
	return driver.Fail(format.ErrNoConflict)
}

// A Result is what a check found out.
type Result struct {
	Verdict Verdict
	Format  Format // Auto if the proof was not reached
	Binary  bool   // the proof's encoding
	Stats   Stats

	// DeletionsHonoured says that a check which was not strict took every deletion
	// to the letter all the same, since a lemma failed otherwise.
	DeletionsHonoured bool

	// Proof is the needed part of a verified proof, if Options.Trim is set.
	// The caller must close it.
	Proof *trim.Proof

	// Live yields the clauses at the end of a DRAT or FRAT proof that the fast or
	// flat engine has checked forward. It is nil otherwise.
	Live iter.Seq[[]int32]

	// GoalConfirmed says that a theorem covers Options.Goal and Derived: each is satisfiable if the formula is.
	GoalConfirmed bool

	// Derived is a DIMACS file of the clauses that are live at the end, if Options.Derive is set. The
	// kernel has confirmed these bytes as it would a goal. After a refutation it has just the empty clause.
	Derived []byte
}

// Stats count what was read and checked, up to the verdict.
type Stats struct {
	Variables int `json:"variables"` // the largest that the formula uses
	Clauses   int `json:"clauses"`

	Lemmas    int64 `json:"lemmas"`     // read, the empty clause included
	Checked   int64 `json:"checked"`    // the lemmas that were checked and hold
	RATLemmas int64 `json:"rat_lemmas"` // those of them that needed RAT

	// WitnessLemmas counts those that needed their witness. They are not among RATLemmas.
	WitnessLemmas int64 `json:"witness_lemmas,omitempty"`

	Hints int64 `json:"hints"` // that the kernel was given

	// CoreClauses is how many of the formula's clauses the refutation uses.
	// It is 0 if the proof was checked forward and not trimmed.
	CoreClauses int `json:"core_clauses,omitempty"`

	// GoalClauses and DerivedClauses count those of Options.Goal and Result.Derived.
	GoalClauses    int `json:"goal_clauses,omitempty"`
	DerivedClauses int `json:"derived_clauses,omitempty"`

	// Queries is nil unless the check was of an incremental solver's answers.
	Queries *Queries `json:"queries,omitempty"`

	Duration time.Duration `json:"-"`
}

// Queries counts the queries whose answers were confirmed, and those that have none.
type Queries struct {
	Satisfiable   int64 `json:"satisfiable"`
	Unsatisfiable int64 `json:"unsatisfiable"`
	Unknown       int64 `json:"unknown"`
}
