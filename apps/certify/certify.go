// Package certify turns a claim into formulas for the kernel to refute, or into
// something for an evaluator to confirm, and records the outcome.
//
// Trust: a [Meaning] is trusted to say what its claim comes to. Each names the
// code that it rests on.
package certify

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
)

// An Obligation is a formula that must have no solution.
type Obligation struct {
	Name, Says string
	Formula    func() dimacs.Formula
}

// A Meaning is what a claim comes to: its Obligations or, if it has a Confirm, that.
type Meaning struct {
	Says    string
	Trusted []string // beyond what every verdict rests on

	Obligations []Obligation

	// Confirm checks the support of a record, by Rule. That is nil if there is none.
	Confirm func(ctx context.Context, support io.Reader, reading evidence.Reading) error
	Rule    evidence.Rule

	Supported bool // Confirm reads a support
}

// A Kind reads the subjects of a claim, in their order, and returns its meaning.
// The same function serves the command that makes the claim, and replay.
type Kind struct {
	Name    evidence.Kind
	Roles   []string
	Meaning func(subjects []evidence.Input, parameters map[string]string) (Meaning, error)

	// Parameters lists those that Meaning reads. A claim may have no other.
	Parameters []string
}

// Taking returns the kind with more parameters.
func (k Kind) Taking(parameters ...string) Kind {
	k.Parameters = slices.Concat(k.Parameters, parameters)
	return k
}

// Claim returns a claim of the kind.
func (k Kind) Claim(parameters map[string]string, subjects ...evidence.File) evidence.Claim {
	subjects = slices.Clone(subjects)
	for i := range subjects {
		subjects[i].Role = k.Roles[i]
	}
	return evidence.Claim{Kind: k.Name, Subjects: subjects, Parameters: parameters}
}

// Open begins the case for a claim of the kind.
func (k Kind) Open(parameters map[string]string, subjects ...evidence.Input) (*Case, error) {
	meaning, err := k.Meaning(subjects, parameters)
	var files []evidence.File
	for _, subject := range subjects {
		files = append(files, subject.File)
	}
	return &Case{Claim: k.Claim(parameters, files...), Meaning: meaning}, err
}

// A Place is given a file that a tool has made, and says where it will be written.
type Place func(data []byte) evidence.Input

// Nowhere is the Place for a file that is not to be written.
func Nowhere(data []byte) evidence.Input {
	return evidence.Input{File: evidence.File{Digest: evidence.Sum(data)}, Data: data}
}

// A Case is a claim and, once it has been made, the records that establish it.
// Close it when they have been written.
type Case struct {
	Claim evidence.Claim
	Meaning
	Records []evidence.Record // the claim's own comes first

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
func (c *Case) Record(part *Obligation) evidence.Record {
	record := evidence.Record{Claim: c.Claim, Says: c.Says, Rule: c.Rule, Trusted: slices.Concat(base, c.Trusted)}
	switch {
	case part != nil:
		record.Part, record.Says, record.Rule = part.Name, part.Says, evidence.Refutation
	case c.Confirm == nil:
		record.Rule = evidence.Parts
		for _, obligation := range c.Obligations {
			record.Premises = append(record.Premises, c.Claim.Only(obligation.Name).ID())
		}
	}
	return record
}

// Support returns the record with a checked answer for its support. The Case will close that.
func (c *Case) Support(record evidence.Record, answer *solve.Answer) evidence.Record {
	c.answers, record.Support = append(c.answers, answer), &answer.File
	return record
}

// An Unmet error says that an obligation has a solution.
type Unmet struct {
	Obligation
	Model solve.Model
}

func (u *Unmet) Error() string {
	return fmt.Sprintf("the obligation %q fails (that %s)", u.Name, u.Says)
}

// Refute has the solver and the kernel refute an obligation, and returns its record.
func (c *Case) Refute(ctx context.Context, solver solve.Solver, obligation Obligation) (evidence.Record, error) {
	answer, err := solve.Formula(ctx, solver, obligation.Formula(), solve.Options{})
	if err != nil {
		return evidence.Record{}, err
	}
	if answer.Satisfiable {
		answer.Close()
		return evidence.Record{}, &Unmet{obligation, answer.Model}
	}
	return c.Support(c.Record(&obligation), answer), nil
}

// Discharge refutes every obligation, each with its own solver or, if there are
// too few, with the last. It fills in the Records.
func (c *Case) Discharge(ctx context.Context, solvers ...solve.Solver) error {
	records := []evidence.Record{c.Record(nil)}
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

// Evaluate confirms a claim that needs no support, and fills in the Records.
func (c *Case) Evaluate(ctx context.Context) error {
	if err := c.Confirm(ctx, nil, evidence.Reading{}); err != nil {
		return err
	}
	c.Records = []evidence.Record{c.Record(nil)}
	return nil
}
