// Package certify turns a claim into formulas for the kernel to refute, or into
// something for an evaluator to confirm, and records the outcome.
//
// Trust: a [Meaning] is trusted to say what its claim comes to. Each names the
// code that it rests on.
package certify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
)

// An Obligation is a formula that must have no solution.
type Obligation struct {
	Name, Says string
	Formula    func() dimacs.Formula

	// Refuted is set in place of Formula for one in a theory. It checks a certificate.
	Refuted func(ctx context.Context, certificate io.Reader) error
}

// Meaning returns that of the claim that the obligation has no solution.
func (o Obligation) Meaning() Meaning {
	m := OfFormula(func() []byte { return o.Formula().Bytes() }, check.Verified, nil)
	if m.Says = o.Name + ": " + o.Says; o.Refuted != nil {
		m.Confirm = func(ctx context.Context, support io.Reader, _ bundle.Reading) error {
			if support == nil {
				return errors.New("the record names no certificate")
			}
			return o.Refuted(ctx, support)
		}
	}
	return m
}

// A Meaning says what must be checked to establish a claim. If Confirm is set, it must
// succeed. Otherwise the kernel must refute each of the Obligations.
type Meaning struct {
	Says    string
	Trusted []string // beyond what every verdict rests on

	Obligations []Obligation

	// Confirm checks the record's support (its proof or model) by the Rule. The reader is nil
	// if the record has no support.
	Confirm func(ctx context.Context, support io.Reader, reading bundle.Reading) error
	Rule    bundle.Rule

	Supported bool // Confirm reads a support

	// These are set if a part may be split. Subpart returns a part that is not among the Obligations, as its name says
	// what it is. Cover returns what must be refuted for a part to follow from some others.
	Subpart func(name string) (_ Obligation, found bool)
	Cover   func(part string, others []string) (Obligation, error)

	Concurrent bool // several goroutines may check its parts at once
}

// A Kind reads the subjects of a claim, in their order, and returns its meaning.
// The same function serves the command that makes the claim, and replay.
type Kind struct {
	Name    bundle.Kind
	Roles   []string
	Meaning func(subjects []bundle.Input, parameters map[string]string) (Meaning, error)

	// Parameters lists those that Meaning reads. A claim may have no other.
	Parameters []string

	// Refutes says that the claim is that its first subject, a DIMACS file, is unsatisfiable.
	Refutes bool
}

// Taking returns the kind with more parameters.
func (k Kind) Taking(parameters ...string) Kind {
	k.Parameters = slices.Concat(k.Parameters, parameters)
	return k
}

// Claim returns a claim of the kind.
func (k Kind) Claim(parameters map[string]string, subjects ...bundle.Input) bundle.Claim {
	claim := bundle.Claim{Kind: k.Name, Parameters: parameters}
	for i, subject := range subjects {
		subject.Role = k.Roles[i]
		claim.Subjects = append(claim.Subjects, subject.File)
	}
	return claim
}

// Open begins the case for a claim of the kind.
func (k Kind) Open(parameters map[string]string, subjects ...bundle.Input) (*Case, error) {
	meaning, err := k.Meaning(subjects, parameters)
	return &Case{Claim: k.Claim(parameters, subjects...), Meaning: meaning}, err
}

// A Place takes the bytes of a file that a tool has made, arranges for them to be written,
// and returns them with the path that a record should give.
type Place func(data []byte) bundle.Input

// Nowhere is the Place for a file that is not to be written.
func Nowhere(data []byte) bundle.Input {
	return bundle.Input{File: bundle.File{Digest: bundle.Sum(data)}, Data: data}
}

// A Case is a claim with its meaning and, once it is established, the records that say so.
// Close it when they have been written.
type Case struct {
	Claim bundle.Claim
	Meaning
	Records []bundle.Record // the claim's own comes first

	answers []*solve.Answer
}

// Close removes the temporary files of the records' supports.
func (c *Case) Close() {
	for _, answer := range c.answers {
		answer.Close()
	}
}

// base is what every verdict rests on.
var base = []string{"the kernel and the DIMACS parser, which are proved", "the translator, Go and the glue that docs/trust.md lists"}

// Record returns a record of the claim, or of one part, with no support or premise.
func (c *Case) Record(part *Obligation) bundle.Record {
	record := bundle.Record{Claim: c.Claim, Says: c.Says, Rule: c.Rule, Trusted: slices.Concat(base, c.Trusted)}
	switch {
	case part != nil:
		record.Part, record.Says, record.Rule = part.Name, part.Says, bundle.Refutation
	case c.Confirm == nil:
		record.Rule = bundle.Parts
		for _, obligation := range c.Obligations {
			record.Premises = append(record.Premises, c.Claim.Only(obligation.Name).ID())
		}
	}
	return record
}

// Support returns the record with a checked answer for its support. The Case will close that.
func (c *Case) Support(record bundle.Record, answer *solve.Answer) bundle.Record {
	c.answers, record.Support = append(c.answers, answer), &answer.File
	return record
}

// ErrFalse matches every error which says that a claim was checked and fails, as
// opposed to one which says that it could not be checked.
var ErrFalse = errors.New("the claim does not hold")

// Falsef returns an error that says in so many words why a claim fails. It matches [ErrFalse].
func Falsef(text string, args ...any) error { return falseClaim(fmt.Sprintf(text, args...)) }

type falseClaim string

func (f falseClaim) Error() string      { return string(f) }
func (falseClaim) Is(target error) bool { return target == ErrFalse }

// An Unmet error says that an obligation has a solution.
type Unmet struct {
	Obligation
	Model solve.Model
}

func (u *Unmet) Error() string {
	return fmt.Sprintf("the obligation %q fails (that %s)", u.Name, u.Says)
}

// Is matches [ErrFalse].
func (*Unmet) Is(target error) bool { return target == ErrFalse }

// Refute has the solver and the kernel refute an obligation, and returns its record.
func (c *Case) Refute(ctx context.Context, solver solve.Solver, obligation Obligation) (bundle.Record, error) {
	answer, err := solve.Formula(ctx, solver, obligation.Formula(), solve.Options{})
	if err != nil {
		return bundle.Record{}, err
	}
	if answer.Satisfiable {
		answer.Close()
		return bundle.Record{}, &Unmet{obligation, answer.Model}
	}
	return c.Support(c.Record(&obligation), answer), nil
}

// Discharge refutes every obligation, each with its own solver or, if there are
// too few, with the last. It fills in the Records.
func (c *Case) Discharge(ctx context.Context, solvers ...solve.Solver) error {
	records := []bundle.Record{c.Record(nil)}
	for i, obligation := range c.Obligations {
		record, err := c.Refute(ctx, solvers[min(i, len(solvers)-1)], obligation)
		if err != nil {
			return err
		}
		records = append(records, record)
	}
	c.Records = records
	return nil
}

// Establish opens a case for a claim of the kind, and checks it: by evaluation if its
// meaning has a Confirm, and otherwise by refuting its obligations. With an error
// there is no Case to close.
func (k Kind) Establish(ctx context.Context, solver solve.Solver, parameters map[string]string, subjects ...bundle.Input) (*Case, error) {
	c, err := k.Open(parameters, subjects...)
	if err == nil && c.Confirm != nil {
		c.Records, err = []bundle.Record{c.Record(nil)}, c.Confirm(ctx, nil, bundle.Reading{})
	} else if err == nil {
		err = c.Discharge(ctx, solver)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}
